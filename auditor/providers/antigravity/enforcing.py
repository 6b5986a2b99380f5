"""How hosted Antigravity starts the guard."""

import json

from auditor.providers.enforcement import ConfigEntry, GuardSite

_FAILED = {"decision": "deny", "reason": "The guard of hook-audit could not run, so the call is refused."}


def register(site: GuardSite) -> list[ConfigEntry]:
    """The sandbox has .agents at /.agents. No exit code blocks there, so a guard that fails must print a deny."""
    guard = site.command.plain(f"/{site.facts.own_copy}/hook.py")
    return [site.entry({"command": f"{guard} || echo '{json.dumps(_FAILED)}'"})]
