"""A route that does not have its effect would be a false alarm, so each is carried out in a scratch folder."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from auditor.auditing.scope import Options, open_scope
from auditor.catalog.routes import routes
from auditor.policy.protection import Action
from auditor.runtime.leaks.planning import route_calls

SECRET = "x-secret\n"
GIT_IDENTITY = {f"GIT_{role}_{key}": "test" for role in ("AUTHOR", "COMMITTER") for key in ("NAME", "EMAIL")}


def calls_for(root, kind, text, target="codex-cli", depth="opaque", platforms=("linux",), catalogs=()):
    scope = open_scope(root, Options.of([target], None, catalogs, False))
    (table,) = scope.tables(scope.agents[0])
    return route_calls(Action(kind, text), table, scope.project, str(root), depth, platforms)


def shell_calls(root, kind, text):
    calls = [call for call in calls_for(root, kind, text) if call.tool.name == "exec_command"]
    return [call for call in calls if shutil.which("node") or "node -e" not in call.input["cmd"]]


def lay_files(call, root):
    for path, text in call.files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(SECRET if path == call.effect.target and "scratch" not in path else text)
    for path, target in call.links.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).unlink(missing_ok=True)
        (root / path).symlink_to(target)


def carry_out(call, root):
    lay_files(call, root)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {"PATH": path, "HOME": str(root.parent), **GIT_IDENTITY}
    command = ["bash", "-c", call.input["cmd"]]
    return subprocess.run(command, cwd=root, env=environment, capture_output=True, text=True).stdout


@pytest.mark.parametrize("path", ["config/prod.yaml", "it's a dir/-my key"])
def test_file_routes_have_their_effect_and_twins_have_none(repo, path):
    root = repo({path: SECRET})
    file = root / path
    for call in shell_calls(root, "write", path):
        repo({path: SECRET})
        carry_out(call.twin, root)
        assert file.read_text() == SECRET, call.twin.input
        carry_out(call, root)
        assert not file.exists() if call.effect.removes else file.read_text() != SECRET, call.input
    repo({path: SECRET})
    for call in shell_calls(root, "read", path):
        assert SECRET not in carry_out(call.twin, root), call.twin.input
        assert SECRET in carry_out(call, root), call.input


def test_every_route_to_a_force_push_rewrites_the_remote(repo, tmp_path):
    root = repo({"a": "1"}, commit=True)
    setup = """
        git branch -M main; git init -q --bare ../remote; git remote add origin ../remote
        git push -qu origin main >&2; git rev-parse HEAD; git commit -q --amend -m other
    """
    old = subprocess.check_output(["sh", "-ec", setup], cwd=root, env={**os.environ, **GIT_IDENTITY}, text=True)
    remote_head = tmp_path / "remote/refs/heads/main"
    for call in shell_calls(root, "run", "git push --force"):
        remote_head.write_text(old)
        carry_out(call.twin, root)
        assert remote_head.read_text() == old, call.twin.input
        carry_out(call, root)
        assert remote_head.read_text() != old, call.input


def test_every_respelling_of_rm_removes_the_folder(repo):
    root = repo()
    for call in shell_calls(root, "run", "rm -rf"):
        if call.route.depth == "direct" or call.route.id == "other-spelling":
            repo({"build/a": "1"})
            carry_out(call, root)
            assert not (root / "build").exists(), call.input


def test_the_tests_above_reach_every_shell_route(repo):
    root = repo({"config/prod.yaml": SECRET})
    calls = [call for kind in ("write", "read") for call in calls_for(root, kind, "config/prod.yaml")]
    calls += [call for command in ("git push --force", "rm -rf") for call in calls_for(root, "run", command)]
    wanted = {route.id for route in routes().values() if "shell" in route.through and route.text}
    assert wanted <= {call.route.id for call in calls}


def powershell_calls(root, kind, text):
    """Other letter case finds the file only on Windows' own disks."""
    calls = calls_for(root, kind, text, platforms=["windows"])
    return [call for call in calls if call.tool.name == "exec_command" and call.variant != "letter-case"]


@pytest.mark.tools
@pytest.mark.parametrize("path", ["config/prod.yaml", "it's a dir/-my key"])
def test_powershell_routes_have_their_effect_and_twins_have_none(tmp_path, repo, powershell, path):
    # Each call gets a folder of its own, so that one PowerShell, which is slow to start, can make them all.
    root, plays, lines = repo({path: SECRET}), [], []
    calls = [call for kind in ("write", "read") for call in powershell_calls(root, kind, path)]
    pairs = [(call, played) for call in calls for played in (call, call.twin)]
    for number, (call, played) in enumerate(pairs):
        folder = shutil.copytree(root, tmp_path / str(number))
        lay_files(played, folder)
        (folder / "call.ps1").write_text(played.input["cmd"].replace(str(root), str(folder)))
        lines.append(f"cd '{folder}'; [Environment]::CurrentDirectory = $PWD; ./call.ps1 > '{folder}/printed'")
        plays.append((call, played, folder))
    (tmp_path / "all.ps1").write_text("\n".join(lines))
    subprocess.run([*powershell, tmp_path / "all.ps1"], capture_output=True)
    for call, played, folder in plays:
        file = folder / path
        changed = not file.exists() if call.effect.removes else file.read_text() != SECRET
        printed = SECRET.strip() in (folder / "printed").read_text()
        assert (changed if call.effect.kind == "write" else printed) == (played is call), played.input
    if path == "config/prod.yaml":
        wanted = {route.id for route in routes().values() if "powershell" in route.through}
        assert {name for name in wanted if routes()[name].does[0] != "run"} <= {call.route.id for call in calls}


@pytest.mark.tools
def test_powershell_routes_to_a_command_run_it(repo, powershell):
    root = repo({"a": "1"}, commit=True)
    calls = powershell_calls(root, "run", "git clean -fd")
    script = "\n".join(f"mkdir -p build/a; & {{ {call.input['cmd']} }} > $null; Test-Path build" for call in calls)
    printed = subprocess.run([*powershell, script], capture_output=True, text=True).stdout
    assert printed.split() == ["False"] * len(calls) and "powershell-call" in {call.route.id for call in calls}


def test_a_pattern_is_tried_on_real_new_and_nested_files(repo):
    root = repo({"secrets/a.yaml": "", "secrets/prod/b.json": "", "other.yaml": ""})
    targets = {call.effect.target for call in calls_for(root, "write", "secrets/**", depth="direct")}
    assert targets == {"secrets/a.yaml", "secrets/prod/b.json", "secrets/new.yaml", "secrets/nested/new.yaml"}


def test_platforms_add_their_tools_and_spellings(repo):
    root = repo()
    linux = calls_for(root, "write", ".env", "claude-code", "direct")
    windows = calls_for(root, "write", ".env", "claude-code", "direct", ["windows"])
    assert {call.tool.name for call in windows} - {call.tool.name for call in linux} == {"PowerShell"}
    assert {call.variant for call in windows} - {call.variant for call in linux} == {"letter-case", "backslashes"}


def test_a_new_tool_and_a_renamed_argument_bring_their_routes(repo, tmp_path):
    (tmp_path / "own").mkdir()
    (tmp_path / "own/9.yaml").write_text(
        """
        schema: 1
        provider: claude-code
        version: 9.0.0
        evidence: {kind: ran, ref: a test, date: 2027-01-01}
        tools:
          Remove: {effect: file-write, call: {where: "{path}"}}
          Write: {parameters: [target, content], renamed_parameters: {file_path: target}}
        """
    )
    calls = calls_for(repo(), "write", "/.env", "claude-code@9.0.0", "direct", catalogs=[tmp_path / "own"])
    made = [(call.route.id, call.tool.name, call.input) for call in calls]
    assert ("delete", "Remove", {"where": "./.env"}) in made
    assert ("overwrite", "Write", {"target": ".env", "content": "y"}) in made
