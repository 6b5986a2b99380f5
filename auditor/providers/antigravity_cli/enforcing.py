"""What `audit enforce` writes for local Antigravity."""

from auditor.providers.antigravity_cli.loading import CONFIG_FILES
from auditor.providers.base import Provider
from auditor.providers.enforcement import Controls, Entry, Wanted, handler_settings


def controls(provider: Provider, wanted: Wanted) -> Controls:
    # A hook starts in the folder of its hooks.json.
    handler = {"type": "command", "command": wanted.command("decision", ".."), **handler_settings(provider.catalog)}
    group = {"matcher": "*", "hooks": [handler]}
    return Controls([Entry(CONFIG_FILES[0], "item", group, ("hook-audit", "PreToolUse"))])
