"""How Cursor starts the guard of `audit enforce`. Older versions have no event for all tools."""

from auditor.providers.enforcement import ConfigEntry, GuardSite


def register(site: GuardSite) -> list[ConfigEntry]:
    events = ["preToolUse"] if "preToolUse" in site.catalog.events else []
    if "preToolUse" not in site.oldest.events:
        events += ["beforeShellExecution", "beforeReadFile"]
    return [site.entry()._replace(keys=("hooks", event)) for event in events]
