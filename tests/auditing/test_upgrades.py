"""What a preview says about an upgrade, apart from lost coverage."""

import pytest

DENY = "echo no >&2; exit 2"


def settings(matcher="*", command=DENY):
    group = {"matcher": matcher, "hooks": [{"type": "command", "command": command}]}
    return {".claude/settings.json": {"hooks": {"PreToolUse": [group]}}}


@pytest.mark.parametrize("policy", [{}, {"rules": {"unverified-version": "off"}}])
def test_a_preview_of_a_release_that_no_catalog_knows_cannot_pass(repo, run, policy):
    repo(settings() | {"hook-policy.yaml": policy})
    assert run("--target claude-code@9.9.9").code == 0
    result = run("--preview claude-code@9.9.9 --format json")
    assert result.code == 1
    assert [finding["severity"] for finding in result.found("unverified-version")] == ["error"]
