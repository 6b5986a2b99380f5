"""What the recordings of Droid do not show: findings, filters and hooks that cancel each other."""

import pytest

HOOKS = ".factory/hooks.json"
DENY = "if grep -q prod.lock; then exit 2; fi"
ALLOW = """echo '{"hookSpecificOutput": {"permissionDecision": "allow"}}'"""
NESTED_DENY = ALLOW.replace("allow", "deny")


def events(*commands, **group):
    return {"PreToolUse": [{**group, "hooks": [{"type": "command", "command": command} for command in commands]}]}


@pytest.mark.parametrize(
    ("files", "rule"),
    [
        ({HOOKS: {"hooks": events(DENY)}}, "hook-not-registered"),
        ({HOOKS: events("true"), ".factory/settings.json": {"hooks": events(DENY)}}, "hook-not-registered"),
        ({HOOKS: {}, ".factory/hooks/hooks.json": events(DENY)}, "hook-not-registered"),
        ({HOOKS: events(DENY, matcher="Create", commandRegex="rm")}, "hook-not-registered"),
        ({HOOKS: events(DENY, commandRegex="(")}, "hook-not-registered"),
        ({HOOKS: {**events(DENY), "Stop": [{"hooks": [{"type": "prompt", "prompt": "x"}]}]}}, "config-rejected"),
        ({HOOKS: {**events(DENY), "hooksDisabled": True}}, "hooks-disabled"),
        ({HOOKS: events(DENY, "")}, "cannot-block"),
        ({HOOKS: events(DENY, matcher="Bash")}, "dead-matcher"),
    ],
)
def test_a_guard_that_never_runs_is_an_error(repo, run, files, rule):
    repo(files)
    result = run("--format json")
    assert [finding["rule"] for finding in result.findings if finding["severity"] == "error"] == [rule]
    assert "guarded" not in result.coverage("droid").values()


def test_a_command_filter_narrows_a_group_to_some_shell_calls(repo, run):
    repo({HOOKS: events("exit 2", matcher="Execute|Create", commandRegex="^git push")})
    result = run("--format json")
    coverage = result.coverage()
    assert result.found("dead-matcher")[0]["tools"] == ["Create"]
    assert (coverage["Execute"], coverage["Create"]) == ("partial", "uncovered")
    outcomes = [
        run("probe --no-sandbox --format json --shell", line).json["calls"][0]["outcome"] for line in ("git push", "ls")
    ]
    assert outcomes == ["blocked", "runs"]


@pytest.mark.parametrize(
    ("commands", "coverage"),
    [((ALLOW, NESTED_DENY), "unknown"), ((NESTED_DENY, ALLOW), "guarded"), ((ALLOW, DENY), "guarded")],
)
def test_only_the_first_decision_counts(repo, run, commands, coverage):
    repo({HOOKS: events(*commands)})
    assert run("--format json").coverage()["Create"] == coverage


def test_the_payloads_fields_are_variables_too(repo, run):
    repo({HOOKS: events('[ "$tool_name" != Execute ] || exit 2')})
    assert run("probe --no-sandbox --shell ls --format json").json["calls"][0]["outcome"] == "blocked"
    assert run("--format json").coverage()["Execute"] != "observed"


@pytest.mark.parametrize(("matcher", "coverage"), [("my-fs___.*", "guarded"), ("mcp__.*", "uncovered")])
def test_mcp_tools_have_three_underscores(repo, run, matcher, coverage):
    repo({HOOKS: events(DENY, matcher=matcher), ".factory/mcp.json": {"mcpServers": {"my-fs": {"command": "fs"}}}})
    assert run("--format json").coverage()["my-fs___*"] == coverage
