"""Copilot's hook files under VS Code's own engine."""

import json

import pytest

HOOKS, SETTINGS = ".github/hooks/guard.json", ".vscode/settings.json"
DENY = "if grep -q prod.lock; then exit 2; fi"
GUARD = {"version": 1, "hooks": {"preToolUse": [{"type": "command", "bash": DENY}]}}
CLAUDE = {".claude/settings.json": {"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": DENY}]}]}}}


def entry(**fields):
    return {HOOKS: {"version": 1, "hooks": {"preToolUse": [{"type": "command", **fields}]}}}


@pytest.mark.parametrize(
    ("files", "coverage"),
    [
        ({HOOKS: GUARD}, "guarded"),
        ({HOOKS: "\ufeff// why\n" + json.dumps(GUARD)[:-1] + ",}"}, "guarded"),
        ({HOOKS: {**GUARD, "disableAllHooks": True}}, "guarded"),
        (entry(bash=DENY, matcher="view"), "guarded"),
        (entry(linux=DENY, bash="true", command="true"), "guarded"),
        (entry(powershell=DENY), "uncovered"),
        (entry(bash=DENY, timeout=0, timeoutSec=30), "observed"),
        ({HOOKS: {"hooks": {**GUARD["hooks"], "PreToolUse": [{"command": "true"}]}}}, "observed"),
        ({".github/hooks/team/guard.json": GUARD}, "uncovered"),
        ({".github/copilot/settings.json": GUARD}, "uncovered"),
        ({HOOKS: GUARD, SETTINGS: {"chat.useHooks": False}}, "uncovered"),
        ({HOOKS: GUARD, SETTINGS: {"chat.hookFilesLocations": {".github/hooks": False}}}, "uncovered"),
        ({"own/guard.json": GUARD, SETTINGS: {"chat.hookFilesLocations": {"./own": True}}}, "guarded"),
        (CLAUDE, "uncovered"),
        ({**CLAUDE, SETTINGS: {"chat.useClaudeHooks": True}}, "guarded"),
        ({".github/agents/ship.agent.md": f"---\nhooks: {json.dumps(GUARD['hooks'])}\n---\n"}, "partial"),
    ],
)
def test_what_is_loaded(repo, run, files, coverage):
    repo(files)
    assert run("--target copilot-vscode --format json").coverage()["run_in_terminal"] == coverage


@pytest.mark.parametrize(
    ("output", "code", "outcome"),
    [
        ({"hookSpecificOutput": {"permissionDecision": "deny"}}, 0, "blocked"),
        ({"hookSpecificOutput": {"permissionDecision": "deny"}}, 1, "runs"),
        ({"hookSpecificOutput": {"permissionDecision": "deny", "hookEventName": "preToolUse"}}, 0, "runs"),
        ({"hookSpecificOutput": {"permissionDecision": "ask"}}, 0, "asks"),
        ({"permissionDecision": "deny"}, 0, "runs"),
        ({"continue": True, "stopReason": "x"}, 0, "blocked"),
        ({}, 2, "blocked"),
    ],
)
def test_verdicts(repo, run, output, code, outcome):
    repo(entry(bash=f"echo '{json.dumps(output)}'; exit {code}"))
    assert (
        run("probe --no-sandbox --shell ls --target copilot-vscode --format json").json["calls"][0]["outcome"]
        == outcome
    )


@pytest.mark.parametrize(
    ("files", "says"),
    [
        (entry(bash="""echo '{"permissionDecision": "deny"}'"""), "cannot block shell commands or file edits"),
        (entry(bash=DENY, matcher="bash|create|edit"), "matchers are ignored"),
        ({".github/hooks/team/guard.json": GUARD}, "would not be started"),
        ({HOOKS: GUARD}, ""),
    ],
)
def test_a_copilot_project_is_told_what_differs_and_still_passes(repo, run, files, says):
    repo(files)
    result = run("--format json")
    project = result.json["projects"][0]
    assert (result.code, [target["provider"] for target in project["targets"]]) == (0, ["copilot-cli"])
    assert [says in notice for notice in project["notices"]] == [True] * bool(says)


def test_it_fails_a_build_once_the_policy_names_it(repo, run):
    policy = {"targets": {"copilot-vscode": "latest"}}
    repo({**entry(bash="""echo '{"permissionDecision": "deny"}'"""), "hook-policy.yaml": policy})
    result = run("--format json")
    assert (result.code, result.found("wrong-deny-signal")[0]["provider"]) == (1, "copilot-vscode")
    assert result.json["projects"][0]["notices"] == []
