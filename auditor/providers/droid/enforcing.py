"""How Droid starts the guard of `audit enforce`: from the one file whose hooks it does not ignore."""

from auditor.providers.droid.loading import HOOKS_FILES, SETTINGS
from auditor.providers.enforcement import ConfigEntry, GuardSite
from auditor.providers.shared.loader import mentions

_IN_SETTINGS = ("hooks", "PreToolUse")


def register(site: GuardSite) -> list[ConfigEntry]:
    entry = site.entry()
    if site.layer == "managed":
        return [entry._replace(keys=_IN_SETTINGS)]
    # A hooks file hides the one after it, and replaces the settings' hooks for each event that it names.
    file = next(filter(site.project.exists, HOOKS_FILES), entry.file)
    if mentions(site.project, SETTINGS, '"PreToolUse"') and not mentions(site.project, file, '"PreToolUse"'):
        return [entry._replace(file=SETTINGS, keys=_IN_SETTINGS)]
    return [entry._replace(file=file)]
