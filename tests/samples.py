"""Small configs for tests to build on."""

DENY = "echo no >&2; exit 2"
CLAUDE = ".claude/settings.json"
AGENTS = ".agents/hooks.json"


def handler(command=DENY, **fields):
    return {"type": "command", "command": command, **fields}


def group(matcher="*", *handlers):
    return {"matcher": matcher, "hooks": list(handlers) or [handler()]}


def settings(*groups, event="PreToolUse", **more):
    """The form that Claude Code, Codex and Gemini CLI share. A string stands for a group with that matcher."""
    return {**more, "hooks": {event: [group(entry) if isinstance(entry, str) else entry for entry in groups]}}


def hosted(*matchers, **more):
    check = {"type": "http", "url": "https://policy.example.com/check"}
    return {"gate": {**more, "pre_tool_execution": [group(matcher, check) for matcher in matchers]}}
