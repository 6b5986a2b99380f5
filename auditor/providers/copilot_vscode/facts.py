"""The catalog facts that only Copilot in VS Code has."""

from collections.abc import Mapping

from auditor.catalog.behaviour import Behaviour


class Facts(Behaviour):
    other_spellings: Mapping[str, str] = {}
    """Copilot CLI's names for events, each with VS Code's. Claude Code's settings cannot use them."""

    exit_2_blocks: bool = True
    """Exit 2 denies the call."""

    snake_case_payload: bool = True
    """The payload has `hook_event_name` and `session_id`. Otherwise `hookEventName` and `sessionId`."""

    claude_hooks: bool = False
    """Claude Code's settings are read where `chat.useClaudeHooks` is not set."""
