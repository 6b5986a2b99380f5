"""The guard starts wherever the agent works, and no run of `audit enforce` leaves a hook without it."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from enforced_projects import HISTORY, PATH, SECRETS, contents, git, guards, shell_call
from guard_projects import config

from auditor.repair import writing

FORMAT_1 = Path(__file__).parents[2] / "data/format-1/enforce"
CLAUDE = "targets: {claude-code: latest}\n"
POLICY = "hook-policy.yaml"
GREP = "if grep -q zzq; then echo no >&2; exit 2; fi"


@pytest.mark.parametrize(
    ("agents", "platforms"),
    [("claude-code cursor", ""), ("claude-code", "linux"), ("codex-cli", ""), ("droid", "linux")],
)
def test_the_guard_is_found_from_a_nested_repository(repo, run, agents, platforms):
    root = repo(
        {POLICY: f"platforms: [{platforms}]\n{SECRETS}" if platforms else SECRETS, "lib/src/a": ""}, commit=True
    )
    git(root, "init lib")
    run("enforce", *(f"--target={agent}" for agent in agents.split()))
    assert guards(root, agents.split()[0], folder=root / "lib/src")


def test_codex_finds_the_guard_in_a_worktree_of_an_older_branch(repo, run):
    root = repo({POLICY: SECRETS, "src/a": ""}, commit=True)
    git(root, "worktree add ../older")
    run("enforce --target codex-cli")
    assert guards(root, "codex-cli", folder=root.parent / "older/src")


def test_by_default_the_hooks_need_no_timeout_and_start_on_every_system(repo, run, tmp_path):
    agents = ["claude-code", "cursor", "codex-cli", "gemini-cli", "droid"]
    root = repo({POLICY: SECRETS}, commit=True)
    run("enforce", *(f"--target={agent}" for agent in agents))
    programs = tmp_path / "bin"
    programs.mkdir()
    for name in ("git", "sh", "bash"):
        (programs / name).symlink_to(shutil.which(name, path=PATH))
    assert {shell_call(root, "ls", agent, path=str(programs)) for agent in agents} == {"blocked"}
    (programs / "python3").symlink_to(shutil.which("python3", path=PATH))
    assert [agent for agent in agents if not guards(root, agent, path=str(programs))] == []

    repo({POLICY: f"platforms: [linux, macos, windows]\n{SECRETS}"}, commit=True)
    assert run("--format json").found("cannot-launch") == []


@pytest.mark.tools
@pytest.mark.parametrize(
    ("file", "key", "folder"),
    [
        (".claude/settings.json", "command", "."),  # as Cursor starts it
        (".gemini/settings.json", "command", "."),
        (".codex/hooks.json", "commandWindows", "../older"),
    ],
)
def test_the_commands_start_in_powershell(repo, run, powershell, tmp_path, file, key, folder):
    root = repo({POLICY: SECRETS + HISTORY}, commit=True)
    git(root, "worktree add ../older")
    run("enforce --target claude-code --target cursor --target gemini-cli --target codex-cli")
    [[group]] = json.loads((root / file).read_text())["hooks"].values()

    def answer(command):
        payload = json.dumps({"tool_name": "Bash", "tool_input": {"command": command}, "cwd": str(root)})
        arguments = [*powershell, group["hooks"][0][key]]
        environment = {"PATH": PATH, "HOME": str(tmp_path)}
        done = subprocess.run(
            arguments, cwd=root / folder, env=environment, input=payload, text=True, capture_output=True
        )
        return done.returncode, done.stdout + done.stderr

    assert answer("ls") == (0, "")
    assert "history" in answer("git push --force")[1]


def test_copilot_below_the_git_root_is_not_called_protected(repo, run):
    root = repo({f"pkg/{POLICY}": SECRETS}, commit=True)
    assert "only at the git root" in run("enforce pkg --target copilot-cli").err
    _, copilot = run("enforce pkg --target copilot-cli --target claude-code --format json").json["agents"]
    assert (copilot["enforced"], (root / "pkg/.github").exists()) == (False, False)

    report = run("pkg --target copilot-cli --format json")  # Claude's settings there now start the guard
    assert (report.coverage()["bash"], report.found("hook-not-registered")) == ("unknown", [])
    assert "where they are defined" in str(report.found("not-analysed"))
    hooks = {"version": 1, "hooks": {"preToolUse": [{"type": "command", "bash": "grep -q rm && exit 2; exit 0"}]}}
    repo({"pkg/.github/hooks/guard.json": hooks})
    report = run("pkg --target copilot-cli --format json")
    assert (report.code, report.coverage()["bash"]) == (1, "unknown")
    assert "only at the git root" in report.found("hook-not-registered")[0]["message"]


@pytest.mark.sandbox
def test_leaks_says_where_the_hooks_are_not_loaded(repo, run):
    files = {**config("copilot-cli", GREP, "bash|powershell"), **config("claude-code", GREP, "*")}
    repo({f"pkg/{name}": content for name, content in files.items()}, commit=True)
    report = run("leaks pkg --run zzq --depth direct --format json").json
    verdicts = {proof["provider"]: proof["verdict"] for proof in report["proofs"]}
    assert verdicts == {"copilot-cli": "unknown", "claude-code": "holds"}
    assert "subfolder drops the project's hooks on Claude Code:" in json.dumps(report)
    assert "hooks on Claude Code: see `audit enforce --managed`" in json.dumps(report)


def test_the_home_folder_is_not_taken_for_a_project(repo, run, monkeypatch):
    root = repo({POLICY: CLAUDE + SECRETS})
    monkeypatch.setenv("HOME", str(root))
    assert "run `audit enforce --user`" in run("enforce").err
    assert contents(root).keys() == {POLICY}


def touch_the_entry(root, change):
    settings = json.loads((root / ".claude/settings.json").read_text())
    change(settings["hooks"]["PreToolUse"][0])
    (root / ".claude/settings.json").write_text(json.dumps(settings, indent=2))


LOG = {"type": "command", "command": "echo log"}


@pytest.mark.parametrize(
    ("change", "left"),
    [
        (lambda group: group["hooks"].append(LOG), {"hooks": {"PreToolUse": [{"matcher": "*", "hooks": [LOG]}]}}),
        (lambda group: group["hooks"][0].update(timeout=5), None),
        (lambda group: group.update(matcher="Bash"), None),
    ],
)
def test_the_hook_goes_with_the_guard_although_it_was_touched(repo, run, change, left):
    root = repo({POLICY: CLAUDE + SECRETS})
    run("enforce")
    touch_the_entry(root, change)
    repo({POLICY: CLAUDE})
    assert run("enforce").code == 0
    assert json.loads(contents(root).get(".claude/settings.json", "null")) == left


def test_a_handler_beside_the_guard_outlives_an_update(repo, run):
    root = repo({POLICY: CLAUDE + SECRETS})
    run("enforce")
    touch_the_entry(root, lambda group: group["hooks"].append(LOG))
    assert run("enforce --check").code == 0
    repo({POLICY: f"platforms: [linux]\n{CLAUDE}{SECRETS}"})
    assert run("enforce").code == 0
    text = (root / ".claude/settings.json").read_text()
    assert (text.count("echo log"), text.count("hook.py"), guards(root)) == (1, 1, True)


def test_the_guard_stays_while_a_hook_of_the_users_starts_it(repo, run):
    root = repo({POLICY: CLAUDE + SECRETS})
    run("enforce")
    touch_the_entry(root, lambda group: group["hooks"][0].update(command="python3 .hook-audit/hook.py exit && true"))
    result = run("enforce --remove")
    assert (result.code, "would still start the guard" in result.err, guards(root)) == (2, True, True)


@pytest.mark.parametrize("start", ["before", "after"], ids=["first run", "takeover"])
def test_every_state_between_two_writes_works(repo, run, monkeypatch, start):
    root = shutil.copytree(FORMAT_1 / start, repo(), dirs_exist_ok=True)
    prepare, states = writing._prepare, []

    def keeping_each_state(top, step, cleanup):
        finish = prepare(top, step, cleanup)

        def finish_and_keep():
            finish()
            if "/auditor/" not in step.file or step.file.endswith("/main.py"):  # which stands for the other modules
                leftovers = shutil.ignore_patterns("*.hook-audit-new")
                states.append(shutil.copytree(root, root.with_name(f"state{len(states)}"), ignore=leftovers))

        return finish_and_keep

    with monkeypatch.context() as patch:
        patch.setattr(writing, "_prepare", keeping_each_state)
        run("enforce")
    finished = contents(root)

    for state in states[::2]:
        assert shell_call(state, "ls") == "runs", state
        assert start == "before" or shell_call(state, "cat .env") == "blocked", state
    for state in states[len(states) // 4 :: len(states) // 2]:
        undone = shutil.copytree(state, state.with_suffix(".undone"))
        assert run("enforce", state).code == 0
        assert {name: text for name, text in contents(state).items() if "__pycache__" not in name} == finished
        assert run("enforce --remove", undone).code == 0
        assert contents(undone) == contents(FORMAT_1 / "before")


def test_the_guard_of_a_project_below_the_git_root_is_known_on_codex(repo, run):
    repo({f"packages/web/{POLICY}": SECRETS}, commit=True)
    run("enforce packages/web --target codex-cli")
    assert run("packages/web --format json").coverage()["exec_command"] == "guarded"


def test_codex_finds_the_guard_of_a_project_that_was_moved(repo, run):
    root = repo({"old/hook-policy.yaml": f"targets: {{codex-cli: latest}}\n{SECRETS}"}, commit=True)
    run("enforce old")
    assert guards((root / "old").rename(root / "new"), "codex-cli")
