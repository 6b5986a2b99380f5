"""How Kiro starts the guard of `audit enforce`."""

from auditor.providers.enforcement import Entry, Registration, Site
from auditor.providers.kiro.loading import FOLDER

_FILE = f"{FOLDER}/hook-audit.json"


def register(site: Site) -> Registration:
    action = {"type": "command", "command": site.everywhere("exit")}
    hook = {"name": "hook-audit", "trigger": "PreToolUse", "action": action, **site.settings()}
    entry = Entry(_FILE, "append", ("hooks",), hook)
    return Registration([entry], new_files={_FILE: {"version": "v1"}}, remains=site.open_on_windows)
