"""How Droid starts the guard of `audit enforce`."""

from auditor.providers.droid.loading import HOOKS_FILES, SETTINGS
from auditor.providers.enforcement import Entry, Registration, Site
from auditor.providers.shared.loader import mentions


def register(site: Site) -> Registration:
    # Exit 2 is the one deny that no other hook can cancel.
    handler = {"type": "command", "command": site.everywhere("exit", site.git_root), **site.settings()}
    group = {"matcher": "*", "hooks": [handler]}
    # A hooks file hides the one after it, and replaces the settings' hooks for each event that it names.
    file = next(filter(site.project.exists, HOOKS_FILES), HOOKS_FILES[0])
    entry = Entry(file, "append", ("PreToolUse",), group)
    if mentions(site.project, SETTINGS, '"PreToolUse"') and not mentions(site.project, file, '"PreToolUse"'):
        entry = Entry(SETTINGS, "append", ("hooks", "PreToolUse"), group)
    files = (*HOOKS_FILES, SETTINGS)
    subfolder = ["A session that starts in a subfolder does not find the guard, and so refuses every call."]
    remains = [*site.open_on_windows, *(subfolder if site.windows else ())]
    return Registration([entry], switches=files, with_comments=files, remains=remains)
