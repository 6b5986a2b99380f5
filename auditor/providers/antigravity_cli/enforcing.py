"""How local Antigravity starts the guard of `audit enforce`."""

from auditor.providers.antigravity_cli.loading import CONFIG_FILES
from auditor.providers.enforcement import NEEDS_PYTHON3, Entry, Registration, Site


def register(site: Site) -> Registration:
    # A hook starts in the folder of its hooks.json.
    group = {
        "matcher": "*",
        "hooks": [{"type": "command", "command": site.command("decision", ".."), **site.settings()}],
    }
    entry = Entry(CONFIG_FILES[0], "append", ("hook-audit", "PreToolUse"), group)
    return Registration([entry], remains=[NEEDS_PYTHON3] if site.windows else [])
