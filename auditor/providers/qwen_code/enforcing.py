"""How Qwen Code starts the guard of `audit enforce`."""

from auditor.providers.enforcement import Entry, Registration, Site
from auditor.providers.qwen_code.loading import SETTINGS


def register(site: Site) -> Registration:
    # JSON, because PowerShell loses an exit 2.
    handler = {"type": "command", "name": "hook-audit", "command": site.everywhere("permissionDecision")}
    group = {"matcher": "*", "hooks": [handler | site.settings()]}
    entry = Entry(SETTINGS, "append", ("hooks", "PreToolUse"), group)
    return Registration([entry], with_comments=(SETTINGS,), remains=site.open_on_windows)
