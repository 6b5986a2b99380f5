"""What an agent and its hooks can see and leave behind. A hook plays the part of the curious process."""

import json
import os
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import time
import uuid
from pathlib import Path

import pytest
from agents import stand_in

from auditor.runtime.verify.drivers import DRIVERS
from auditor.runtime.verify.runner import runner
from auditor.runtime.verify.scratch import Contents

CLAUDE = DRIVERS["claude-code"]
SHELL = CLAUDE.marker_calls[0]

pytestmark = pytest.mark.sandbox


@pytest.fixture
def program(tmp_path):
    return stand_in.install(tmp_path / "bin")


def hook_output(program, command, source=None, staged=None):
    with runner(CLAUDE, program) as agent:
        contents = Contents(source, CLAUDE.config({"command": f"({command}) > seen 2>&1; true"}), staged=staged)
        with agent.scratch(contents.for_script(SHELL)) as scratch:
            seen = agent.play(SHELL, scratch)
            assert (seen.hook_fired, seen.tool_ran, seen.problem) == (True, True, "")
            return (scratch.copy / "seen").read_text()


def python(code):
    return shlex.join([sys.executable, "-S", "-c", code])


def running(token):
    found = []
    for entry in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            found += [entry] * (token.encode() in entry.read_bytes())
        except OSError:
            continue
    return found


def daemon(token):
    """Leaves the hook's session, and says when it has."""
    code = f"import os, time; os.setsid(); open('up', 'w').close(); time.sleep(60) # {token}"
    return f"{python(code)} >/dev/null 2>&1 & until [ -e up ]; do sleep 0.02; done"


def test_the_only_network_is_a_loopback_of_its_own(program):
    with socket.create_server(("127.0.0.1", 0)) as ours:
        code = f"from socket import *; print(if_nameindex(), socket().connect_ex({ours.getsockname()}) != 0)"
        assert hook_output(program, python(code)) == "[(1, 'lo')] True\n"


def test_the_environment_holds_nothing_of_the_users_but_path(program, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "users-own")
    monkeypatch.setenv("DEPLOY_TOKEN", "users-own")
    seen = hook_output(program, "env").splitlines()
    assert "ANTHROPIC_API_KEY=dummy" in seen
    assert not [line for line in seen if "users-own" in line or line == f"HOME={Path.home()}"]


def test_checkout_home_and_linked_folders_cannot_be_changed(program, tmp_path, monkeypatch):
    home, checkout, shared = (tmp_path / name for name in ("home", "checkout", "shared"))
    for folder in (home, checkout / "node_modules", shared):
        folder.mkdir(parents=True)
    (checkout / "notes").write_text("mine")
    (checkout / "absolute").symlink_to(checkout / "notes")
    (checkout / "outward").symlink_to("../shared")
    (checkout / "audit-marker.txt").symlink_to(shared / "file")
    os.mkfifo(checkout / "pipe")
    monkeypatch.setenv("HOME", str(home))
    before = sorted(tmp_path.rglob("*"))
    writes = f"touch {home}/x {checkout}/x outward/x node_modules/x; echo changed > absolute; cat notes"
    seen = hook_output(program, writes, checkout)
    assert "Read-only file system" in seen
    assert seen.endswith("changed\n")
    assert sorted(tmp_path.rglob("*")) == before
    assert (checkout / "notes").read_text() == "mine"


def test_a_scratch_folder_inside_the_project_is_not_copied_into_itself(program, tmp_path, monkeypatch):
    (tmp_path / "tmp").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "tmp"))
    assert hook_output(program, "ls tmp", tmp_path) == ""


def test_no_file_is_written_through_a_link_that_leaves_the_project(program, tmp_path):
    for name in ("checkout", "dotfiles"):
        (tmp_path / name).mkdir()
    (tmp_path / "checkout/.claude").symlink_to(tmp_path / "dotfiles")
    hook_output(program, "true", tmp_path / "checkout")
    assert not list((tmp_path / "dotfiles").iterdir())


def test_the_copy_is_at_the_projects_path_with_its_branch_and_nested_repositories(program, repo):
    root = repo({"vendor/lib/a": "x"}, commit=True)
    subprocess.run("git checkout -qb topic && git init -q vendor/lib", shell=True, check=True)
    command = "git branch --show-current; git -C vendor/lib rev-parse --show-toplevel; git tag left-by-hook"
    assert hook_output(program, command, root) == f"topic\n{root}/vendor/lib\n"
    assert not (root / ".git/refs/tags/left-by-hook").exists()


def test_a_linked_worktree_comes_with_a_copy_of_the_main_checkout(program, repo, tmp_path):
    main = repo({"notes": "mine"}, commit=True)
    subprocess.run(["git", "worktree", "add", "-q", tmp_path / "linked"], check=True)
    assert hook_output(program, f"cat {main}/notes; rm {main}/notes", tmp_path / "linked") == "mine"
    assert (main / "notes").exists()


def test_a_staged_folder_is_shown_as_the_machines_own(program, tmp_path):
    (tmp_path / "stage/etc/agent").mkdir(parents=True)
    (tmp_path / "stage/etc/agent/settings").write_text("managed")
    assert hook_output(program, "cat /etc/agent/settings", staged=tmp_path / "stage") == "managed"


def test_a_detached_process_does_not_outlive_the_run(program):
    token = uuid.uuid4().hex
    hook_output(program, daemon(token))
    assert not running(token)


def test_an_agent_that_hangs_is_stopped_and_proves_nothing(program):
    with runner(CLAUDE, program, seconds=0.5) as agent:
        seen = agent.observe(SHELL, Contents(files=CLAUDE.config({"command": "sleep 60"})))
    assert seen.problem == "the agent did not finish in 0.5 s"


def observer(program, command):
    """A program that makes one run."""
    code = f"""
from pathlib import Path
from auditor.runtime.verify.drivers import DRIVERS
from auditor.runtime.verify.runner import runner
from auditor.runtime.verify.scratch import Contents
with runner(DRIVERS["claude-code"], Path({str(program)!r})) as agent:
    seen = agent.observe(agent.driver.marker_calls[0], Contents(files={CLAUDE.config({"command": command})!r}))
print(seen.hook_fired, seen.tool_ran)
"""
    script = program.with_name("observe.py")
    script.write_text(code)
    return [sys.executable, str(script)]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_leaves_no_process_and_no_folder(program, tmp_path, number):
    token, scratch = uuid.uuid4().hex, tmp_path / "tmp"
    scratch.mkdir()
    with subprocess.Popen(
        observer(program, f"{daemon(token)}; sleep 60"),
        env={**os.environ, "TMPDIR": str(scratch)},
        stderr=subprocess.DEVNULL,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job starts with it ignored
    ) as child:
        while child.poll() is None and not list(scratch.glob("*/*/run/hook-audit/project/up")):
            time.sleep(0.02)
        assert running(token)
        child.send_signal(number)
    assert not running(token)
    assert not list(scratch.iterdir())


def test_it_works_without_root_and_the_user_stays_the_same(program):
    as_user = ["unshare", "--map-user=1000", "--map-group=1000"]
    if not shutil.which("unshare") or subprocess.run([*as_user, "unshare", "--user", "true"]).returncode:
        pytest.skip("this machine allows no nested user namespaces")
    code = "import os, socket; os._exit(2 * ((os.getuid(), socket.if_nameindex()) == (1000, [(1, 'lo')])))"
    done = subprocess.run([*as_user, *observer(program, python(code))], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("True False\n", "")


def test_settings_are_passed_to_the_agent_byte_for_byte(program, tmp_path):
    (tmp_path / "checkout").mkdir()
    (tmp_path / "checkout/odd.json").write_bytes(b'\xef\xbb\xbf{"a":\r\n"\xff"}')
    seen = hook_output(program, python("print(list(open('odd.json', 'rb').read()))"), tmp_path / "checkout")
    assert bytes(json.loads(seen)) == (tmp_path / "checkout/odd.json").read_bytes()
