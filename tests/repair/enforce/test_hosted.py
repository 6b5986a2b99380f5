"""`audit enforce` on hosted Antigravity, whose sandbox gets the .agents folder alone."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from enforced_projects import PATH, contents

EXAMPLES = Path(__file__).parents[3] / "examples"
POLICY = "targets: {antigravity: 05-2026}\nprotect:\n  lock: {write: [/deploy/prod.lock], read: [.env]}\n"
LOCK = "/workspace/repo/deploy/prod.lock"


@pytest.fixture
def decision(repo, run, tmp_path):
    """The answer to a call, from a copy of .agents that lies apart from the project."""
    root = repo({"hook-policy.yaml": POLICY})
    assert run("enforce").code == 0
    mounted = shutil.copytree(root / ".agents", tmp_path / "sandbox/.agents")
    (rule,) = json.loads((mounted / "hooks.json").read_text())["hook-audit-hosted"]["pre_tool_execution"]
    command = rule["hooks"][0]["command"].replace("/.agents", str(mounted))

    def answer(name, args, folder="/"):
        payload = json.dumps({"tool_call": {"name": name, "args": args}, "environment_id": "e"})
        environment = {"PATH": PATH, "HOME": str(tmp_path)}
        done = subprocess.run(
            command, shell=True, input=payload, cwd=folder, env=environment, capture_output=True, text=True, check=True
        )
        return json.loads(done.stdout)["decision"]

    return answer


def test_it_holds_under_the_names_of_both_versions(decision):
    calls = [
        ("write_file", "path"),
        ("write_to_file", "TargetFile"),
        ("write_to_file", "path"),
        ("replace_file_content", "TargetFile"),
        ("delete_file", "AbsolutePath"),
    ]
    for name, key in calls:
        assert [decision(name, {key: path}) for path in (LOCK, "/workspace/repo/a.py")] == ["deny", "allow"], name
    assert decision("view_file", {"AbsolutePath": "/workspace/repo/.env"}) == "deny"
    assert decision("write_file", {"path": "/.agents/hook-audit/rules.json"}) == "deny"


def test_code_is_read_in_its_language(decision):
    assert decision("code_execution", {"code": "echo x > deploy/prod.lock", "language": "bash"}) == "deny"
    assert decision("execute_code", {"command": f"rm {LOCK}"}) == "deny"
    assert decision("code_execution", {"code": "ls -la", "language": "bash"}) == "allow"
    assert decision("code_execution", {"code": "print(open('.env').read())", "language": "python"}) == "deny"
    assert decision("code_execution", {"code": "for n in range(3):\n    print(n)", "language": "python"}) == "allow"


@pytest.mark.parametrize("lost", ["rules.json", "hook.py", "auditor/enforcer/main.py"])
def test_a_guard_that_fails_prints_a_deny(decision, tmp_path, lost):
    (tmp_path / "sandbox/.agents/hook-audit" / lost).unlink()
    assert decision("write_file", {"path": "/workspace/a.py"}) == "deny"


def test_it_says_that_a_timeout_approves_and_takes_everything_back(repo, run):
    root = repo({"hook-policy.yaml": POLICY})
    before = contents(root)
    (hosted,) = run("enforce --format json").json["agents"]
    assert any("times out approves" in line for line in hosted["remains"])
    assert run("enforce --check").code == 0
    assert run("enforce --remove").code == 0
    assert contents(root) == before


def test_a_request_that_sends_its_hooks_inline_is_not_locked_out(repo, run):
    root = repo({"hook-policy.yaml": POLICY})
    shutil.copy(EXAMPLES / "antigravity-inline/run_agent.py", root)
    result = run("enforce")
    assert (result.code, (root / ".agents").exists()) == (2, False)
    assert "run_agent.py sends Hosted Antigravity its hooks inline" in result.err


def test_the_project_is_then_ready_for_the_next_version(repo, run):
    repo({"hook-policy.yaml": POLICY})
    run("enforce")
    coverage = run("--preview 09-2026 --format json").coverage()
    assert {coverage[tool] for tool in ("code_execution", "write_to_file", "replace_file_content")} == {"guarded"}
    assert run("deadlines --today 2026-09-20 --format json").json["deadlines"][0]["ready"]
