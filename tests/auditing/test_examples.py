"""`audit rules ID` shows an example for the user's agent."""

import pytest


@pytest.mark.parametrize("config", [".gemini/settings.json", ".codex/hooks.json", ".cursor/hooks.json"])
def test_the_example_is_for_the_agent_of_the_working_directory(repo, run, config):
    repo({config: {}})
    out = run("rules dead-matcher").out
    assert (config in out, ".claude" in out) == (True, False)


def test_an_example_that_does_not_hold_on_the_agent_is_not_invented(repo, run):
    out = run("rules fail-open --target gemini-cli").out
    assert out.endswith("This example is for claude-code: there is none for gemini-cli.\n")
    assert '"failClosed": true' in run("rules fail-open --target cursor").out
