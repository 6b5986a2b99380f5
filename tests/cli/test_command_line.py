"""Paths, options and exit codes."""

import io
import json
import subprocess
import sys
from pathlib import Path

import pytest
from samples import AGENTS, CLAUDE, group, handler, hosted, settings

import auditor

CHECKOUT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("--target claude", "Did you mean 'claude-code'?"),
        ("--target claude-code@newest", "2.1."),
        ("--target codex-cli@0.1.0", "starts at 0.114.0"),
        ("--preview 9-2026", "Did you mean '09-2026'?"),
        ("--preview latest --base HEAD", "one at a time"),
        ("--today 25/12/2026", "such as 2026-10-05"),
        ("--catalog nowhere", "nowhere is not a folder"),
        ("--output no/such/folder", "cannot write"),
        ("nowhere", "no such file or folder"),
        ("deadline", "Did you mean `audit deadlines`?"),
        ("rules dead-match", "Did you mean 'dead-matcher'?"),
    ],
)
def test_bad_usage_names_its_cause(repo, run, line, says):
    repo({CLAUDE: settings("*")})
    result = run(line)
    assert result.code == 2
    assert says in result.err


GUARD_THAT_FAILS_OPEN = "import sys\nif 'prod.lock' in sys.stdin.read():\n    sys.exit(2)\n"


@pytest.mark.parametrize(("level", "code"), [("error", 0), ("WARNING", 1), ("note", 1), ("never", 0)])
def test_fail_on(repo, run, level, code):
    repo({CLAUDE: settings(group("*", handler("python3 g.py"))), "g.py": GUARD_THAT_FAILS_OPEN})
    assert run(f"--fail-on {level}").code == code


def test_a_target_with_no_configuration_exits_3(repo, run):
    repo({CLAUDE: settings("*")})
    assert run("--target gemini-cli").code == 3


def test_a_config_file_audits_its_own_agent_from_its_project(repo, run):
    repo({f"app/{CLAUDE}": settings("bash"), f"app/{AGENTS}": hosted("write_file")})
    assert [
        (finding["provider"], finding["file"]) for finding in run(f"app/{CLAUDE} --format json").found("dead-matcher")
    ] == [("claude-code", CLAUDE)]


def test_a_loose_file_needs_a_target_where_agents_share_its_events(repo, run):
    repo({"draft.json": settings("bash")})
    assert "--target" in run("draft.json").err
    assert run("draft.json --target codex-cli --format json").found("dead-matcher")[0]["file"] == "draft.json"


def test_standard_input(repo, run, monkeypatch):
    repo()
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(json.dumps(hosted(".*_file")).encode())))
    assert run("- --format json").found("uncovered-tool")[0]["file"] == "<stdin>"


def test_one_broken_project_does_not_stop_a_fleet(repo, run):
    repo({f"a/{CLAUDE}": settings("bash"), f"b/{CLAUDE}": {}, "b/hook-policy.yaml": "nonsense: 1", "c/README.md": ""})
    assert [run(paths).code for paths in ("a b c", "a c", "c c/.")] == [2, 1, 3]
    assert run("a b c --format json").found("dead-matcher")


def test_a_fleet_shared_between_processes_gives_the_same_report(repo):
    repo({f"p{number}/{CLAUDE}": settings(["bash", "Write", "*"][number % 3]) for number in range(45)})
    repo({"p7/hook-policy.yaml": "nonsense: 1"})
    assert auditor.audit(recursive=True, jobs=2) == auditor.audit(recursive=True)


def test_recursive_finds_projects_and_leaves_dependencies(repo):
    config = settings("*")
    repo({f"{path}/{CLAUDE}": config for path in (".", "a", "deep/b", "node_modules/c")})
    repo({"a/plugins/p/hooks/hooks.json": config, "code/.git/HEAD": ""})
    assert [project.path for project in auditor.audit(recursive=True).projects] == [".", "a", "code", "deep/b"]


def test_recursive_reads_hooks_in_code_outside_any_known_project(repo, run):
    code = "from google.antigravity import Agent\nAgent().register_hook(print)\n"
    repo({f"team/a/{CLAUDE}": settings("*"), "team/b/src/app.py": code})
    assert [project["path"] for project in run("--recursive --format json").json["projects"]] == ["team/a", "team/b"]
    assert run("--recursive").code == 1


def test_rules_explains_one(run):
    assert "shell-bypass" in run("rules").out
    assert '"matcher": "bash"' in run("rules Dead-Matcher").out


def test_a_static_audit_imports_no_runtime(repo):
    code = "import auditor, sys; auditor.audit(); print([m for m in sys.modules if 'runtime' in m and 'auditor' in m])"
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=repo({CLAUDE: settings("*")}), capture_output=True, text=True
    )
    assert done.stdout == "[]\n"


@pytest.mark.tools
def test_an_installed_copy_runs_away_from_the_checkout(tmp_path):
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "env"], check=True)
    commands = tmp_path / "env/bin"
    subprocess.run([commands / "pip", "install", "-qc", CHECKOUT / "constraints.txt", CHECKOUT], check=True)
    example = CHECKOUT / "examples/antigravity-upgrade/before"
    for command in ([commands / "audit"], [commands / "hook-audit"], [commands / "python", "-m", "auditor"]):
        arguments = [example, "--preview", "09-2026", "--policy", "strict"]
        done = subprocess.run([*command, *arguments], cwd=tmp_path, capture_output=True, text=True)
        assert (done.returncode, "coverage-lost" in done.stdout) == (1, True), done.stderr
