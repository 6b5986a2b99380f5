"""Kiro, which was never run: what users' reports settle, and what they leave unknown."""

import pytest

DENY = "if grep -q prod.lock; then echo no >&2; exit 2; fi"
OLD = {"when": {"type": "preToolUse"}, "then": {"type": "runCommand", "command": DENY}}


def hooks(command=DENY, **fields):
    entry = {"name": "guard", "trigger": "PreToolUse", "action": {"type": "command", "command": command}, **fields}
    return {".kiro/hooks/guard.json": {"version": "v1", "hooks": [entry]}}


@pytest.mark.parametrize(
    ("matcher", "guarded"),
    [
        ("shell", {"execute_bash", "control_bash_process"}),
        ("sh?ll", {"execute_bash", "control_bash_process"}),
        ("*_bash", {"execute_bash"}),
        ("fs_*", {"fs_write", "fs_append"}),
        ("shell|write", {"fs_write"}),
        ("@mcp", {"mcp_*"}),
        ("@mcp|@powers", set()),
    ],
)
def test_tags_count_only_outside_a_regex(repo, run, matcher, guarded):
    repo({**hooks(matcher=matcher), "hook-policy.yaml": {"platforms": ["linux"]}})
    coverage = run("--format json").coverage()
    assert {name for name in coverage if coverage[name] in ("guarded", "unconfirmed")} == guarded


@pytest.mark.parametrize(
    ("files", "outcome"),
    [
        (hooks("echo no >&2; exit 2"), "blocked"),
        (hooks("echo no >&2; exit 2", timeout=0), "blocked"),
        (hooks("echo no >&2; exit 2", enabled=False), "runs"),
        (hooks("echo no >&2; exit 2", name=None), "unknown"),
        (hooks("exit 2"), "unknown"),
        (hooks("exit 1"), "runs"),
        (hooks("""echo '{"hookSpecificOutput": {"permissionDecision": "deny"}}'"""), "runs"),
        (hooks(action={"type": "agent", "prompt": "Refuse it"}), "runs"),
    ],
)
def test_verdicts(repo, run, files, outcome):
    repo(files)
    assert run("probe --no-sandbox --shell ls --format json").json["calls"][0]["outcome"] == outcome


def test_a_silent_exit_2_is_no_pass(repo, run):
    repo(hooks("if grep -q prod.lock; then exit 2; fi"))
    assert run("trace execute_bash --format json").json["traces"][0]["can_block"] is None


@pytest.mark.parametrize(
    ("files", "errors"),
    [
        ({".kiro/hooks/guard.kiro.hook": OLD}, ["hook-not-registered"]),
        ({".kiro/hooks/guard.kiro.hook": OLD, **hooks()}, []),
        (hooks(trigger="preToolUse"), ["hook-not-registered"]),
        (hooks(trigger="SomethingNew"), []),
    ],
)
def test_a_guard_that_the_ide_skips(repo, run, files, errors):
    repo(files)
    assert [finding["rule"] for finding in run("--format json").findings if finding["severity"] == "error"] == errors
