"""What `audit enforce` writes for Copilot CLI. A repository has no native control over its files or commands."""

from auditor.providers.base import Provider
from auditor.providers.enforcement import Controls, Entry, Wanted, handler_settings

_FILE = ".github/hooks/hook-audit.json"


def controls(provider: Provider, wanted: Wanted) -> Controls:
    handler = {"type": "command", "bash": wanted.limited(wanted.command("permissionDecision"))}
    if wanted.windows:
        handler["powershell"] = wanted.powershell("permissionDecision")
    entry = Entry(_FILE, "item", handler | handler_settings(provider.catalog, "timeoutSec"), ("hooks", "preToolUse"))
    return Controls(
        [entry],
        switches=(".github/copilot/settings*.json", ".claude/settings*.json"),  # each can set disableAllHooks
        new_files={_FILE: {"version": 1}},
    )
