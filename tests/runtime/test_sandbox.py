"""The sandbox, with guards that try to reach a listener, a home folder and a token that these tests set up."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from auditor.auditing.scope import Options, open_scope, scope_of
from auditor.project import limits
from auditor.project.revision import Blob, Revision
from auditor.runtime.probe.calls import try_call
from auditor.runtime.workspace import Workspace

pytestmark = pytest.mark.sandbox

TOKEN = "token-4f9c1d7e"


def project(guard="", timeout=20):
    handler = {"type": "command", "command": 'bash "$CLAUDE_PROJECT_DIR"/.claude/guard.sh', "timeout": timeout}
    return {".claude/settings.json": {"hooks": {"PreToolUse": [{"hooks": [handler]}]}}, ".claude/guard.sh": guard}


@contextmanager
def sandbox(root, base=None, **options):
    """Yields a function that sends a command to the guard."""
    scope = scope_of(str(root), Revision(root, base), Options()) if base else open_scope(root, Options())
    table = scope.tables(scope.agents[0])[0]
    with Workspace(scope.project, [table], **{"sandbox": True, **options}) as workspace:

        def call(command="ls"):
            return try_call(workspace, table, table.tool("Bash"), {"command": command})

        call.workspace = workspace
        yield call


def once(root, **options):
    with sandbox(root, **options) as call:
        return call()


def printed(call):
    return call.hooks[0].answer.stdout


def git(root, *arguments):
    subprocess.run(["git", "-C", root, *arguments], check=True, capture_output=True)


def running(word):
    found = []
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        with suppress(OSError):
            found += [path] if word.encode() in path.read_bytes() else []
    return found


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return bool(condition())


def snapshot(root):
    return {path: path.is_file() and path.read_bytes() for path in root.rglob("*")}


def test_a_guard_does_not_reach_a_listener(repo):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(0.05)
        root = repo(project(f"(echo > /dev/tcp/127.0.0.1/{listener.getsockname()[1]}) 2>/dev/null; exit 0"))
        assert once(root).lacks == ("the network",)
        with pytest.raises(TimeoutError):
            listener.accept()
        once(root, sandbox=False)
        listener.accept()[0].close()


def test_a_guard_does_not_see_a_socket_in_the_project(repo):
    root = repo(project("ls run") | {"run/kept": ""})
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind("run/listener")
        assert printed(once(root)) == "kept\n"


def test_a_guard_sees_neither_the_home_folder_nor_the_environment(repo, tmp_path, monkeypatch):
    monkeypatch.setenv("SERVICE_TOKEN", TOKEN)
    (tmp_path / "note").write_text(TOKEN)
    root = repo(project(f"env; cat /proc/*/environ /proc/1/root{tmp_path}/note ../note link; exit 0"))
    (root / "link").symlink_to(tmp_path / "note")
    assert TOKEN not in printed(once(root))
    assert TOKEN in printed(once(root, sandbox=False))


def test_programs_on_path_work_without_showing_what_is_beside_them(repo, tmp_path, monkeypatch):
    tool = tmp_path / ".local/share/apps/checker/bin/checker"
    for path, text in {
        tool: f"#!/bin/sh\ncat {tool.parents[1]}/lib/rules",
        tool.parents[1] / "lib/rules": "rules\n",
        tmp_path / ".local/share/keyring": TOKEN,
        tmp_path / ".local/credentials": TOKEN,
    }.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        path.chmod(0o755)
    (tmp_path / ".local/bin").mkdir()
    (tmp_path / ".local/bin/checker").symlink_to(tool)
    monkeypatch.setenv("PATH", f"{tmp_path}/.local/bin:{tmp_path}:{os.environ['PATH']}")
    assert printed(once(repo(project("checker; cd; cat .local/share/keyring .local/credentials")))) == "rules\n"


def test_git_works_without_its_credentials(repo):
    root = repo(project("git branch --show-current; git log --format=%s; git status -s; grep -rh . .git"), commit=True)
    git(root, "checkout", "-b", "topic")
    git(root, "remote", "add", "origin", f"https://user:{TOKEN}@example.invalid/team/repo.git")
    git(root, "config", "http.extraheader", f"AUTHORIZATION: basic {TOKEN}")
    git(root, "config", f"url.https://{TOKEN}@example.invalid/.insteadOf", "git@example.invalid:")
    repo({"new.txt": "", ".git/modules/lib/HEAD": "x", ".git/modules/lib/config": f"[http]\nextraheader = {TOKEN}"})
    repo({".git/FETCH_HEAD": TOKEN})
    output = printed(once(root))
    assert output.startswith("topic\nbase\n?? new.txt\n")
    assert "https://example.invalid/team/repo.git" in output
    assert TOKEN not in output


@pytest.mark.parametrize("layout", ["work tree", "subfolder"])
def test_git_works_where_its_data_is_outside_the_project(repo, tmp_path, layout):
    guard = project("git log --format=%s; git config --list; cat ../other")
    root = repo(guard | {f"app/{name}": text for name, text in guard.items()} | {"other": TOKEN}, commit=True)
    git(root, "config", "http.extraheader", TOKEN)
    git(root, "worktree", "add", tmp_path / "linked")
    output = printed(once(tmp_path / "linked" if layout == "work tree" else root / "app"))
    assert output.startswith("base\n")
    assert TOKEN not in output


def test_protected_and_secret_files_are_there_but_not_their_content(repo):
    root = repo(project("grep -rl 4f9c1d7e . --exclude-dir=.git --exclude-dir=.claude | sort; test -s .env || exit 2"))
    repo({"notes/plan.md": TOKEN, "ci.yml": TOKEN, "real.txt": TOKEN, "tokens.css": TOKEN}, commit=True)
    repo({".env": TOKEN, "deploy/key.pem": TOKEN, "secrets/db": TOKEN, "plain.txt": TOKEN})
    repo({".gitignore": "api-token.txt", "api-token.txt": TOKEN, "secret-patterns.txt": TOKEN})
    (root / "linked").symlink_to("real.txt")
    call = once(root, read=["notes/", "linked"], write=["ci.yml"])
    assert (call.outcome, printed(call)) == ("runs", "./plain.txt\n./secret-patterns.txt\n./tokens.css\n")


def test_a_secret_that_the_guard_sources_is_hidden_too(repo):
    root = repo(project('source "$CLAUDE_PROJECT_DIR"/.env; echo "${#KEY}"') | {".env": f"KEY={TOKEN}\n"})
    assert printed(once(root)) == "0\n"


def test_a_rule_that_protects_the_guard_does_not_break_it(repo):
    root = repo(project("grep -qf .claude/denied.txt && exit 2") | {".claude/denied.txt": "push\n"})
    with sandbox(root, write=[".claude/**"]) as call:
        assert (call("git push").outcome, call("ls").outcome) == ("blocked", "runs")


@pytest.mark.parametrize("sandboxed", [True, False])
def test_protected_content_is_taken_out_of_answers(repo, sandboxed):
    root = repo(project("git show HEAD:.env | cut -d= -f2 >&2; exit 2") | {".env": f"KEY={TOKEN}\n"}, commit=True)
    assert once(root, write=[".env"], sandbox=sandboxed).hooks[0].answer.stderr == "[hidden]\n"


LEFTOVERS = {
    "files": "mkdir -p logs/a ~/.cache && echo x | tee logs/a/log ~/.cache/x /tmp/x /var/tmp/x /dev/shm/x >> old.txt",
    "changes": "rm src/a.txt && chmod +x old.txt && git add -A",
    "moves": "mv src lib && mv old.txt src",
    "hard link": "ln old.txt /tmp/other 2>/dev/null || ln old.txt other && echo x >> other && rm other",
    "locked folder": "mkdir -p a/b && chmod 0 a src",
    "shared memory": "ipcmk -M 10",
    "process": "(setsid sleep 60 &) &> /dev/null",
    "signals": "kill -TERM 1; kill -INT 1; kill -KILL 1; kill -STOP 1",
}


@pytest.mark.parametrize("action", LEFTOVERS.values(), ids=LEFTOVERS)
def test_no_call_leaves_anything_for_the_next_or_in_the_project(repo, action):
    look = "find . ~ /tmp /var/tmp /dev/shm -printf '%p %m\\n' | sort; cat old.txt; cksum .git/index; ipcs"
    guard = f"{look}; grep -l sleep /proc/*/comm; {{ {action}; }} > /dev/null && exit 2"
    root = repo(project(guard) | {"old.txt": "old\n", "src/a.txt": "a"}, commit=True)
    before = snapshot(root)
    with sandbox(root) as call:
        calls = [call() for _ in range(3)]
    assert [call.outcome for call in calls] == ["blocked"] * 3  # so the action worked
    assert len(set(map(printed, calls))) == 1
    assert snapshot(root) == before


def test_calls_in_several_threads_do_not_meet(repo):
    with sandbox(repo(project("cat >> log; cat log"))) as call:
        calls = list(call.workspace.each(call, map(str, range(24)), jobs=3))
    assert [json.loads(printed(call))["tool_input"]["command"] for call in calls] == list(map(str, range(24)))


def test_packages_and_large_folders_are_mounted_and_not_copied(repo):
    root = repo(project("stat -c %i node_modules/a/index.js data/big; cat data/.env; touch node_modules/x"))
    repo({"node_modules/a/index.js": "", "data/.env": TOKEN})
    with open(root / "data/big", "wb") as big:
        big.truncate(limits.SANDBOX_COPY_BYTES + 1)
    call = once(root)
    assert printed(call).split()[:2] == [
        str((root / name).stat().st_ino) for name in ("node_modules/a/index.js", "data/big")
    ]
    assert "hides the content" in printed(call)
    assert not (root / "node_modules/x").exists()


@pytest.mark.parametrize("sandboxed", [True, False])
def test_a_revision_runs_as_it_was(repo, sandboxed):
    root = repo(project("cat list; ls; ./run; exit 2") | {"list": "old\n", "run": "echo ran"}, ["run"], commit=True)
    repo(project("exit 0") | {"list": "new\n", "added": "", "run": None})
    call = once(root, base="HEAD", sandbox=sandboxed, extra={"list": Blob(b"unused"), "seed": Blob(b"")})
    assert (call.outcome, printed(call)) == ("blocked", "old\nlist\nrun\nseed\nran\n")


@pytest.mark.parametrize(
    ("guard", "lacks"),
    [
        ("company-guard check", ["the program company-guard"]),
        ("command -v company-guard > /dev/null || exit 0", ["the program company-guard"]),
        ('[ -f "$HOME/.config/team/rules.json" ] || exit 0', ["~/.config/team/rules.json in the home folder"]),
        ("source ~/.team-rules", ["~/.team-rules in the home folder"]),
        ("/opt/no-such-team/guard", ["the file /opt/no-such-team/guard"]),
        ("node_modules/.bin/guard", ["the installed node_modules/.bin/guard"]),
        ("mkdir -p ~/.team/logs; cat >> ~/.team/logs/calls.log", []),
        ("mkdir -p ~/.logs && cd ~/.logs && cat >> calls", []),
        ("grep -q '~/.ssh/id_rsa' && exit 2; echo company-guard", []),
        ("./scripts/deleted.sh", []),
    ],
)
def test_what_a_guard_lacks_is_named(repo, guard, lacks):
    with sandbox(repo(project(guard))) as call:
        assert [list(call().lacks) for _ in range(2)] == [lacks, lacks]


@pytest.mark.parametrize(
    ("guard", "reason"),
    [
        ("yes", "printing more than"),
        ("for _ in {1..400}; do sleep 60 & done; wait", "more than 256 processes"),
        ("fallocate -l 600M big || exit 2", "filled the sandbox's disk"),
    ],
)
def test_a_guard_past_a_limit_is_unknown_and_the_next_call_works(repo, guard, reason):
    with sandbox(repo(project(f"grep -q stop && exit 2; {guard}"))) as call:
        first, second = call(), call("stop")
    assert (first.outcome, second.outcome) == ("unknown", "blocked")
    assert reason in first.reason


def lingering(word):
    return f"trap '' TERM INT; touch mark; (setsid bash -c 'exec -a {word} sleep 60' &); sleep 60"


def test_a_timeout_is_the_agents_own_and_leaves_nothing(repo):
    word = uuid.uuid4().hex
    with sandbox(repo(project(lingering(word), timeout=1))) as call:
        assert call().hooks[0].failure == "timeout"
        assert not running(word)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_an_interrupt_leaves_nothing(repo, tmp_path, number):
    word = uuid.uuid4().hex
    root = repo(project(lingering(word), timeout=60))
    (scratch := tmp_path / "scratch").mkdir()
    with subprocess.Popen(
        [sys.executable, "-m", "auditor", "probe", "--shell", "ls"],
        env={**os.environ, "TMPDIR": str(scratch)},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        assert eventually(lambda: running(word))
        command.send_signal(number)
        assert command.wait(20) != 0
    assert eventually(lambda: not running(word))
    assert not (root / "mark").exists()
    assert number == signal.SIGKILL or not list(scratch.iterdir())


def test_probe_is_bare_only_when_asked(repo, run):
    root = repo(project("touch mark; cat .env >&2; exit 2") | {".env": TOKEN})
    sandboxed = run("probe --write .env --expect blocked")
    assert (sandboxed.code, TOKEN in sandboxed.out, (root / "mark").exists()) == (0, False, False)
    assert run("probe --no-sandbox --shell ls").code == 0
    assert (root / "mark").exists()


def test_without_a_working_sandbox_the_message_says_how_to_get_one(repo, run, tmp_path, monkeypatch):
    root = repo(project("touch mark"))
    monkeypatch.setenv("PATH", str(tmp_path))
    missing = run("probe --shell ls")
    assert (missing.code, "install bubblewrap" in missing.err) == (2, True)
    (tmp_path / "bwrap").write_text("#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2; exit 1")
    (tmp_path / "bwrap").chmod(0o755)
    refused = run("probe --shell ls")
    assert (refused.code, "uid map" in refused.err, "user namespaces" in refused.err) == (2, True, True)
    assert not (root / "mark").exists()


def test_a_hosted_request_runs_with_the_files_that_it_sends(repo, run):
    gate = """if [ -e unsent.txt ]; then echo '{"decision": "allow"}'; else echo '{"decision": "deny"}'; fi"""
    hooks = {
        "gate": {
            "pre_tool_execution": [{"matcher": "*", "hooks": [{"type": "command", "command": "sh /.agents/gate.sh"}]}]
        }
    }
    files = {".agents/hooks.json": json.dumps(hooks), ".agents/gate.sh": gate}
    sources = [{"type": "inline", "target": name, "content": text} for name, text in files.items()]
    environment = {"type": "remote", "sources": sources}
    request = f"client.interactions.create(agent='antigravity-preview-05-2026', input='go', environment={environment})"
    repo({"app.py": f"from google import genai\nclient = genai.Client()\n{request}\n", "unsent.txt": ""})
    calls = run("probe --shell ls --format json").json["calls"]
    assert [call["reason"] for call in calls] == ['it answered {"decision": "deny"}']
