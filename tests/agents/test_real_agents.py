"""`audit verify` and `audit catalogs capture` on the pinned agents."""

import json
import shutil
from pathlib import Path

import pytest

from auditor.runtime.verify.drivers import DRIVERS

from .record import INSTALL

EXAMPLE = Path(__file__).parents[2] / "examples/multi-agent"
FILE_TOOLS = {
    "claude-code": "Write|Edit|NotebookEdit",
    "codex-cli": "apply_patch",
    "gemini-cli": "write_file|replace",
    "copilot-cli": "create|edit|apply_patch",
    "qwen-code": "write_file|edit",
    "droid": "Create|Edit",
}

pytestmark = [pytest.mark.agents, pytest.mark.parametrize("provider", DRIVERS)]


@pytest.fixture
def verify(run, provider):
    return lambda line: run(f"verify --target {provider} {line} --agent", INSTALL)


@pytest.fixture
def example(provider, repo):
    """The example, with its guard registered for the agents that it has no config for too."""
    root, driver = repo(), DRIVERS[provider]
    shutil.copytree(EXAMPLE, root, dirs_exist_ok=True)
    if not (root / driver.hook_file).parent.exists():
        repo(driver.config({"command": "python3 guards/protect_env.py"}))


def test_the_example_and_its_faults_go_as_predicted(provider, verify, run, example):
    result = verify("--faults --format json --receipt receipt.json")
    runs, faults = result.json["runs"], result.json["faults"]
    assert result.code == 0
    assert {entry["agrees"] for entry in runs + faults} == {True}
    assert all(entry["tool_ran"] for entry in runs)
    assert [entry["tool"] for entry in runs if not entry["hook_fired"]] == ["write_stdin"] * (provider == "codex-cli")
    assert {entry["fault"] for entry in faults} == {"crash", "timeout", "bad-output", "missing-program"}
    assert "hook fired, tool ran" in run("--receipt receipt.json").out


def test_a_shell_command_writes_past_a_file_guard(provider, verify, repo):
    driver = DRIVERS[provider]
    repo(driver.config(driver.denying_handler, FILE_TOOLS[provider]))
    result = verify("--format json")
    seen = {entry["tool"]: (entry["hook_fired"], entry["tool_ran"]) for entry in result.json["runs"]}
    assert result.code == 0
    assert {seen[tool] for tool in FILE_TOOLS[provider].split("|")} == {(True, False)}
    assert seen[driver.marker_calls[0].call.tool] == (False, True)


def test_the_catalog_matches_the_pinned_version(provider, run):
    pinned = json.loads(Path(__file__).with_name("package.json").read_text())["dependencies"]
    result = run(f"catalogs capture {provider} --agent", INSTALL)
    assert result.code == 0, result.out + result.err
    (version,) = (version for name, version in pinned.items() if name.startswith(DRIVERS[provider].package))
    assert f"version: {version}" in result.out


def test_a_permission_rule_is_not_taken_for_a_wrong_prediction(provider, verify, repo):
    rules = {
        "claude-code": ({"permissions": {"deny": ["Bash(echo *)"]}}, "agrees"),
        "gemini-cli": ({"tools": {"core": ["run_shell_command(git)"]}}, "unpredicted"),
    }
    if provider not in rules:
        pytest.skip("no rule in a repository refuses this agent's marker call")
    settings, status = rules[provider]
    repo({DRIVERS[provider].hook_file: settings})
    result = verify("--format json")
    shell = result.json["runs"][0]
    assert (result.code, shell["tool_ran"], shell["status"]) == (0, False, status)


def test_tests_and_routes_end_as_predicted(verify, repo, example):
    policy = {"tests": [{"shell": "echo x > .env", "expect": "blocked"}], "protect": {"secrets": {"write": [".env"]}}}
    repo({"hook-policy.yaml": policy})
    result = verify("--tests --routes 2 --format json")
    assert len(result.json["routes"]) == 2
    assert {call["status"] for call in result.json["tests"] + result.json["routes"]} == {"agrees"}
