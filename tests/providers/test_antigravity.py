"""What Antigravity's docs and users leave in doubt."""

import pytest

DENY = {"type": "command", "command": """echo '{"decision": "deny"}'"""}


@pytest.mark.parametrize(
    ("event", "handler", "tool", "coverage"),
    [
        ("PreToolUse", DENY, "invoke_subagent", "unknown"),
        ("PreToolUse", DENY, "browser_click_element", "guarded"),
        ("pre_tool_execution", {"type": "http", "url": "http://example.com/x"}, "code_execution", "unknown"),
        ("pre_tool_execution", {"type": "http", "url": "https://example.com/x"}, "code_execution", "unconfirmed"),
    ],
)
def test_coverage_under_a_guard_for_every_tool(repo, run, event, handler, tool, coverage):
    repo({".agents/hooks.json": {"gate": {event: [{"matcher": "*", "hooks": [handler]}]}}})
    assert run("--format json").coverage()[tool] == coverage
