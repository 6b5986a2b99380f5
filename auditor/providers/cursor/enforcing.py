"""How Cursor starts the guard of `audit enforce`."""

from auditor.providers.cursor.loading import CONFIG
from auditor.providers.enforcement import NEEDS_PYTHON3, Entry, Registration, Site


def register(site: Site) -> Registration:
    events = ["preToolUse"] if "preToolUse" in site.catalog.events else []
    if "preToolUse" not in site.oldest.events:
        events += ["beforeShellExecution", "beforeReadFile"]
    handler = {"command": site.command("permission"), **site.settings()}
    return Registration(
        [Entry(CONFIG, "append", ("hooks", event), handler) for event in events],
        new_files={CONFIG: {"version": 1}, ".cursor/cli.json": {"permissions": {"allow": []}}},
        with_comments=(CONFIG,),
        remains=[NEEDS_PYTHON3] if site.windows else [],
    )
