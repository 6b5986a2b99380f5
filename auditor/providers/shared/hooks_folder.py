"""The guard of `audit enforce` in .github/hooks. Both engines that read the folder get one entry, so it runs once."""

from auditor.providers.enforcement import Entry, Registration, Site

_FILE = ".github/hooks/hook-audit.json"


def register(site: Site) -> Registration:
    handler = {"type": "command", "bash": site.closed("permissionDecision")}
    if site.windows:
        handler["powershell"] = site.powershell("permissionDecision")
    return Registration(
        [Entry(_FILE, "append", ("hooks", "preToolUse"), handler | site.settings("timeoutSec"))],
        switches=(".github/copilot/settings*.json", ".claude/settings*.json"),  # each can set disableAllHooks
        new_files={_FILE: {"version": 1}},
    )
