"""How Kiro starts the guard of `audit enforce`. Its hooks keep their command in an `action`."""

from auditor.providers.enforcement import ConfigEntry, GuardSite


def register(site: GuardSite) -> list[ConfigEntry]:
    action = {"type": "command", **site.commands()}
    hook = {"name": "hook-audit", "trigger": "PreToolUse", "action": action, **site.settings()}
    return [site.entry()._replace(value=hook)]
