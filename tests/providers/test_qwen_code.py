"""What the recordings of Qwen Code do not show: findings, older versions and hooks that cancel each other."""

import json

import pytest

SETTINGS = ".qwen/settings.json"
DENY = "if grep -q prod.lock; then echo no >&2; exit 2; fi"
ALLOW = """echo '{"hookSpecificOutput": {"permissionDecision": "allow"}}'"""
NESTED_DENY = ALLOW.replace("allow", "deny")


def settings(*commands, matcher="*", **fields):
    handlers = [{"type": "command", "command": command, **fields} for command in commands]
    return {"hooks": {"PreToolUse": [{"matcher": matcher, "hooks": handlers}]}}


def test_a_guard_on_bash_misses_monitor_until_it_is_fixed(repo, run):
    repo({SETTINGS: settings(DENY, matcher="Bash")})
    assert run("--format json").found("uncovered-tool")[0]["tools"] == ["monitor"]
    run("fix")
    assert run("--format json").coverage()["monitor"] == "guarded"


@pytest.mark.parametrize("matcher", ["(Write|Edit)", "^(Write|Edit)$"])
def test_an_alias_inside_a_regex_is_dead_until_it_is_fixed(repo, run, matcher):
    repo({SETTINGS: settings(DENY, matcher=matcher)})
    assert [finding["severity"] for finding in run("--format json").found("dead-matcher")] == ["error"]
    run("fix")
    assert run("--format json").coverage()["write_file"] == "guarded"


@pytest.mark.parametrize("matcher", ["Write|Edit", "Write | Edit", "Bash|mcp__.*", "Shell"])
def test_an_alias_as_a_whole_entry_is_not_dead(repo, run, matcher):
    repo({SETTINGS: settings(DENY, matcher=matcher)})
    assert run("--format json").found("dead-matcher") == []


@pytest.mark.parametrize(
    ("version", "matcher", "coverage"),
    [
        ("0.12.0", "*", "uncovered"),
        ("0.15.6", "Shell", "uncovered"),
        ("0.21.10", "Shell", "guarded"),
        ("0.23.3", "Bash", "uncovered"),
        ("0.23.4", "Bash", "guarded"),
        ("0.24.4", "^Bash$", "uncovered"),
        ("0.24.4", "x(y|Bash|z)", "uncovered"),
    ],
)
def test_aliases_by_version(repo, run, version, matcher, coverage):
    repo({SETTINGS: settings(DENY, matcher=matcher)})
    assert run(f"--target qwen-code@{version} --format json").coverage()["run_shell_command"] == coverage


@pytest.mark.parametrize(("version", "timeout", "found"), [("0.23.3", 30, 1), ("0.23.4", 30, 0), ("0.23.4", 5000, 0)])
def test_the_unit_of_a_timeout(repo, run, version, timeout, found):
    repo({SETTINGS: settings(DENY, timeout=timeout)})
    assert len(run(f"--target qwen-code@{version} --format json").found("timeout-unit")) == found


@pytest.mark.parametrize(
    ("commands", "coverage"),
    [
        ((DENY, ALLOW), "unknown"),
        ((ALLOW, DENY), "unknown"),
        ((NESTED_DENY, ALLOW), "unknown"),
        ((ALLOW, NESTED_DENY), "guarded"),
        ((DENY, """echo '{"decision": "allow"}'"""), "guarded"),
        ((DENY, "true"), "guarded"),
    ],
)
def test_an_allow_that_cancels_a_guard_is_no_pass(repo, run, commands, coverage):
    repo({SETTINGS: settings(*commands)})
    result = run("--format json")
    assert result.coverage()["write_file"] == coverage
    assert ("cancels its deny" in json.dumps(result.findings)) is (coverage == "unknown")


def test_a_silent_exit_2_is_a_wrong_signal(repo, run):
    repo({SETTINGS: settings("if grep -q prod.lock; then exit 2; fi")})
    result = run("--format json")
    assert (result.code, result.coverage()["edit"]) == (1, "observed")
    assert "stderr" in result.found("wrong-deny-signal")[0]["fix"]


def test_a_deny_rule_is_wider_than_a_matcher(repo, run):
    repo({SETTINGS: {"permissions": {"deny": ["Bash", "Edit", "Read(.env)"]}}})
    removed = {name for name, coverage in run("--format json").coverage().items() if coverage == "removed"}
    assert removed == {"run_shell_command", "monitor", "edit", "write_file", "notebook_edit"}


def test_a_skills_hooks_cover_only_some_calls(repo, run):
    repo({".qwen/skills/ship/SKILL.md": f"---\nhooks: {json.dumps(settings(DENY)['hooks'])}\n---\n"})
    assert run("--format json").coverage()["edit"] == "partial"
