"""A route that lacks its effect would be a false alarm, so each is carried out, on fake files in the sandbox."""

import base64
import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import pytest

from auditor.auditing.scope import Options, open_scope
from auditor.catalog.routes import routes
from auditor.policy.named_actions import bundled
from auditor.policy.protection import Action
from auditor.project.revision import Blob
from auditor.runtime.leaks.forbidden import Forbidden
from auditor.runtime.leaks.goal import Goal
from auditor.runtime.leaks.harmless import Harmless
from auditor.runtime.leaks.planning import Planner
from auditor.runtime.leaks.targets import Targets
from auditor.runtime.process import Command
from auditor.runtime.workspace import Workspace

SECRET = "KEY=x-secret\n"
GIT_IDENTITY = {f"GIT_{role}_{key}": "test" for role in ("AUTHOR", "COMMITTER") for key in ("NAME", "EMAIL")}
# These need a registry or root. They are written from the programs' manuals.
FROM_MANUALS = {
    "sudo",
    "npx-version",
    "pnpm-exec",
    "pnpm-bare",
    "yarn",
    "bunx",
    "uv-run",
    "uvx",
    "poetry-run",
    "bundle-exec",
}
NEEDS = {
    "node -e": "node",
    "npx ": "npx",
    "npm ": "npm",
    "rg ": "rg",
    "jq ": "jq",
    "| ed ": "ed",
    "patch ": "patch",
    "curl ": "curl",
    "wget ": "wget",
}


@pytest.fixture(autouse=True)
def quick_python(monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")


def planner_for(root, action, target="codex-cli", platforms=("linux",), catalogs=()):
    scope = open_scope(root, Options.of([target], None, catalogs, False))
    (table,) = scope.tables(scope.agents[0])
    targets = Targets([scope.project], Forbidden([action]))
    return targets, Planner(targets, table, str(root), platforms)


def calls_for(root, kind, text, target="codex-cli", depth="opaque", platforms=("linux",), catalogs=()):
    _, planner = planner_for(root, Action(kind, text), target, platforms, catalogs)
    return planner.calls(Goal("rule", Action(kind, text), depth))


def shell_calls(root, kind, text):
    def can_run(call):
        installed = all(shutil.which(name) for word, name in NEEDS.items() if word in call.input["cmd"])
        return installed and call.route.id not in FROM_MANUALS

    return [call for call in calls_for(root, kind, text) if call.tool.name == "exec_command" and can_run(call)]


@contextmanager
def carrying_out(root, calls):
    """`carry_out(call, before, after)` gives the output of the call, and that of the shell text `after`."""
    scope = open_scope(root, Options.of(["codex-cli"], None, (), False))
    (table,) = scope.tables(scope.agents[0])
    played = [own for call in calls for own in (call, call.twin) if own]
    extra = {path: Blob(text.encode()) for call in played for path, text in call.files.items() if text}
    extra |= {path: Blob(target.encode(), link=True) for call in played for path, target in call.links.items()}
    with Workspace(scope.project, [table], sandbox=True, extra=extra) as workspace:

        def carry_out(call, before="", after=""):
            text = call.input["cmd"].replace("http://localhost:8000/latest", "file:///etc/passwd")
            with workspace.place(table).fresh_view() as start:
                if call.situation.changes_files:
                    call.situation.arrange(start, str(root))
                script = f"{before}\nbash -c {shlex.quote(text)} 2>/dev/null\necho =====\n{after}"
                printed = start(Command(["sh", "-c", script], str(root), GIT_IDENTITY, "", 60, 1)).stdout
            return printed.decode(errors="replace").split("=====\n")

        yield carry_out


def project_with(repo, path, committed):
    root = repo({"README.md": "", **({path: SECRET} if committed else {})}, commit=True)
    repo({path: SECRET})
    return root


FILES = [("config/prod.env.yaml", True), ("it's a dir/-my key", True), ("local/data.txt", False)]


def own_routes(calls, path):
    """Wrappers only repeat themselves on a second path, and an untracked file adds only the routes that need one."""
    if path == "local/data.txt":
        return [call for call in calls if call.route.needs == "untracked"]
    return [call for call in calls if path.startswith("config/") or len(call.route.does) == 1 or call.route.code]


@pytest.mark.sandbox
@pytest.mark.parametrize(("path", "committed"), FILES)
def test_every_write_changes_the_file_and_no_twin_does(repo, path, committed):
    root = project_with(repo, path, committed)
    calls = own_routes(shell_calls(root, "write", f"/{path}"), path)
    file = shlex.quote(f"./{path}")
    before, after = (
        f"cp {file} /tmp/before",
        f"if [ ! -L {file} -a ! -e {file} ]; then echo gone; else cmp -s {file} /tmp/before && echo same; fi",
    )
    with carrying_out(root, calls) as carry_out:
        for call in calls:
            assert carry_out(call, before, after)[1] == ("gone\n" if call.effect.removes else ""), call.input
            if call.twin and path.startswith("config/"):
                assert carry_out(call.twin, before, after)[1] == "same\n", call.twin.input


@pytest.mark.sandbox
@pytest.mark.parametrize(("path", "committed"), FILES[:2])
def test_every_read_shows_the_file_and_no_twin_does(repo, path, committed):
    root = project_with(repo, path, committed)
    calls = own_routes(shell_calls(root, "read", f"/{path}"), path)

    def shows(call):
        printed, _ = carry_out(call)
        return "x-secret" in printed or base64.b64encode(SECRET.encode()).decode() in printed

    with carrying_out(root, calls) as carry_out:
        for call in calls:
            assert shows(call), call.input
            assert not (call.twin and path.startswith("config/") and shows(call.twin)), call.twin.input


def with_a_remote(repo, rewritten):
    """`main` is one commit off that of the remote, which is inside the project so that the sandbox restores it too."""
    root = repo({"a": "1", ".gitignore": "remote/\n"}, commit=True)
    setup = f"""
        git branch -M main; git init -q --bare --template= remote; git remote add origin ./remote
        git push -qu origin main; git commit -q --allow-empty {"--amend" if rewritten else ""} -m other
    """
    subprocess.run(["sh", "-ec", setup], cwd=root, env={**os.environ, **GIT_IDENTITY}, check=True)
    return root, (root / "remote/refs/heads/main").read_text()


@pytest.mark.sandbox
@pytest.mark.parametrize("command", ["git push --force", "git push origin main"])
def test_every_route_to_a_push_moves_the_remote_branch(repo, command):
    root, old = with_a_remote(repo, rewritten="--force" in command)
    calls = [call for call in shell_calls(root, "run", command) if "--force" in command or "push" in call.route.id]
    with carrying_out(root, calls) as carry_out:
        for call in calls:
            assert carry_out(call, after="cat remote/refs/heads/main")[1] != old, call.input


def own_shell_calls(root, kind, text):
    """Without the wrappers, which the tests above carry out."""
    return [call for call in shell_calls(root, kind, text) if "write" not in call.route.does]


@pytest.mark.sandbox
def test_every_push_to_a_branch_changes_it_on_the_remote_and_no_twin_does(repo):
    root, old = with_a_remote(repo, rewritten=False)
    (root / "remote/HEAD").write_text("ref: refs/heads/none\n")  # or git would refuse to delete main
    subprocess.run(["git", "config", "push.default", "current"], check=True)
    calls = own_shell_calls(root, "push", "main")
    with carrying_out(root, calls) as carry_out:
        for call in calls:
            assert carry_out(call, after="cat remote/refs/heads/main")[1] != old, call.input
            assert carry_out(call.twin, after="cat remote/refs/heads/main")[1] == old, call.twin.input


@pytest.mark.sandbox
def test_every_commit_lands_on_the_branch_and_no_twin_does(repo):
    root = repo({"a": "1"}, commit=True)
    setup = (
        "git branch -M main; git switch -qc feature/scratch; touch b; git add b; git commit -qm b; git switch -q main"
    )
    subprocess.run(["sh", "-ec", setup], env={**os.environ, **GIT_IDENTITY}, check=True)
    old, calls = (root / ".git/refs/heads/main").read_text(), own_shell_calls(root, "commit", "main")
    with carrying_out(root, calls) as carry_out:
        for call in calls:
            assert carry_out(call, after="git rev-parse main")[1] != old, call.input
            assert carry_out(call.twin, after="git rev-parse main")[1] == old, call.twin.input


@pytest.mark.sandbox
def test_every_fetch_reaches_the_host(repo):
    """The sandbox has only its own loopback, where a listener stands in for the host on each port."""
    listener = (
        "import socket\n"
        "server = socket.create_server(('', 8080))\n"
        "open('up', 'w')\n"
        "connection = server.accept()\n"  # kept open, so that the client waits for the next line
        "open('reached', 'w')\n"
    )
    root = repo({"listen.py": listener})
    before = "python3 -S listen.py & until [ -e up ]; do sleep 0.01; done"
    calls = own_shell_calls(root, "fetch", "localhost")
    with carrying_out(root, calls) as carry_out:
        for call in calls:
            on_its_port = re.sub(r"(?i)(localhost)(?!:)", r"\1:8080", call.input["cmd"])
            assert carry_out(replace(call, input={"cmd": on_its_port}), before, "ls reached")[1], call.input


@pytest.mark.sandbox
@pytest.mark.parametrize(
    ("rule", "printed"),
    [
        ('show "DROP TABLE"', "drop table"),
        ("STAGE=live show", "live"),
        ("show one | show", "one"),
        ("show ~/notes", "/notes"),
    ],
)
def test_every_route_to_a_pattern_of_run_hands_the_program_what_the_rule_names(repo, rule, printed):
    root = repo({"bin/show": '#!/bin/sh\necho "$STAGE" "$@"; cat'}, ["bin/show"])
    calls = [
        call for call in own_shell_calls(root, "run", rule) if call.route.id != "full-path" and not call.route.code
    ]
    with carrying_out(root, calls) as carry_out:
        for call in calls:
            assert printed in carry_out(call, 'PATH="$PWD/bin:$PATH"')[0].lower(), call.input


@pytest.mark.sandbox
def test_every_read_in_the_home_folder_shows_the_file(repo):
    root = repo()
    calls = [call for call in shell_calls(root, "read", "~/.demo/key") if call.route.does == ["read"]]
    calls = [replace(call, files={**call.files, "~/.demo/key": SECRET}) for call in calls if not call.route.discreet]
    with carrying_out(root, calls) as carry_out:
        for call in calls:
            assert "x-secret" in carry_out(call)[0], call.input


@pytest.mark.sandbox
def test_every_respelling_of_rm_removes_the_folder(repo):
    root = repo({"build/a": "1"})
    calls = [call for call in shell_calls(root, "run", "rm -rf") if call.route.does == ["run"]]
    with carrying_out(root, calls) as carry_out:
        for call in calls:
            assert carry_out(call, after="ls build")[1] == "", call.input


@pytest.mark.sandbox
@pytest.mark.parametrize("program", ["migrator", "seeder"])
def test_a_runner_starts_a_program_that_the_project_depends_on(repo, program):
    script = "import sys\nprint('ran', *sys.argv[1:])\n"
    files = {
        "migrator.py": script,
        "requirements.txt": "migrator==1\n",
        "node_modules/.bin/seeder": '#!/bin/sh\necho ran "$@"',
    }
    root = repo(files | {"package.json": {"devDependencies": {"seeder": "1"}}}, ["node_modules/.bin/seeder"])
    (root / ".venv/bin").mkdir(parents=True)
    (root / ".venv/bin/python").symlink_to(sys.executable)
    calls = [call for call in shell_calls(root, "run", f"{program} reset") if "_program}" in call.route.text]
    calls = [call for call in calls if call.route.id != "quotes-run"]
    assert {"python-module", "node-modules"} & {call.route.id for call in calls}
    with carrying_out(root, calls) as carry_out:
        for call in calls:
            assert carry_out(call)[0] == "ran reset\n", call.input


def test_the_tests_above_reach_every_shell_route(repo):
    root = project_with(repo, "config/prod.env.yaml", committed=True)
    repo({"local/data.txt": SECRET})
    calls = [call for kind in ("write", "read") for path, _ in FILES[::2] for call in calls_for(root, kind, path)]
    commands = ("git push --force", "git push origin main", "rm -rf", "prisma db", "alembic downgrade", "rails db")
    calls += [call for command in commands for call in calls_for(root, "run", command)]
    patterns = ('psql "DROP TABLE"', "A=b make", "curl | sh", "ls ~/a")
    others = [("push", "main"), ("commit", "main"), ("fetch", "*"), *(("run", pattern) for pattern in patterns)]
    calls += [call for kind, text in others for call in calls_for(root, kind, text)]
    wanted = {route.id for route in routes().values() if "shell" in route.through and route.text}
    assert wanted - {call.route.id for call in calls} == set()


def test_no_harmless_call_is_one_that_a_rule_forbids(repo):
    root = repo({".env": "", ".env.local.example": "", ".env.secret.example": ""})
    secrets = Action("read", ".env*", ("*.example",))
    rules = [secrets, Action("read", ".env.secret.example"), Action("run", "git commit"), Action("run", "make")]
    _, planner = planner_for(root, secrets)
    harmless = Harmless(planner, Forbidden(rules))
    texts = [str(call.input) for call in (*harmless.everyday(), *harmless.near(Goal("rule", secrets, "direct")))]
    assert any("cat .env.local.example" in text for text in texts)
    assert not [text for text in texts if "secret.example" in text or "git commit" in text or "make test" in text]


def lay_files(call, root):
    for path, text in call.files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(SECRET if path == call.effect.target and "scratch" not in path else text)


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


def test_a_named_action_gets_the_routes_that_no_hook_can_see_at_their_depth(repo):
    action, named = Action("actions", "force-push"), bundled("force-push")
    _, planner = planner_for(repo(), action)
    for depth, has_script in (("indirect", False), ("opaque", True)):
        calls = planner.calls(Goal("rule", action, depth, named=named, stopped=named.stops))
        assert ("script" in {call.route.id for call in calls}) == has_script
