"""How Windsurf starts the guard of `audit enforce`."""

from auditor.providers.enforcement import Entry, Registration, Site
from auditor.providers.windsurf.facts import Facts
from auditor.providers.windsurf.loading import HOOKS_FILES


def register(site: Site) -> Registration:
    # Only the first of its files that exists is read.
    file = next(filter(site.project.exists, Facts.of(site.catalog).hooks_files), HOOKS_FILES[0])
    handler = {"command": site.closed("exit"), **({"powershell": site.powershell("exit")} if site.windows else {})}
    events = [event.name for event in site.catalog.events.values() if event.vetoes]
    return Registration([Entry(file, "append", ("hooks", event), handler) for event in events], switches=HOOKS_FILES)
