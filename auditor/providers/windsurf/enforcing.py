"""How Windsurf starts the guard of `audit enforce`: once for each kind of tool."""

from auditor.providers.enforcement import ConfigEntry, GuardSite
from auditor.providers.windsurf.facts import Facts


def register(site: GuardSite) -> list[ConfigEntry]:
    entry = site.entry()
    if site.layer == "project":  # only the first of its files that exists is read
        files = filter(site.project.exists, Facts.of(site.catalog).hooks_files)
        entry = entry._replace(file=next(files, entry.file))
    events = [event.name for event in site.catalog.events.values() if event.vetoes]
    return [entry._replace(keys=("hooks", event)) for event in events]
