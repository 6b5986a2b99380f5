"""Which tools a config offers: built-in ones by `capabilities`, custom functions and MCP servers."""

from collections.abc import Collection

from auditor.analysis.configs.values import (
    ABSENT,
    Const,
    Map,
    Slot,
    Unknown,
    Value,
    fields,
    function_in,
    is_none,
    text_of,
)
from auditor.catalog.model import Tool
from auditor.project.errors import nearest
from auditor.providers.antigravity_sdk.context import SdkContext, flattened, sdk_name
from auditor.providers.antigravity_sdk.facts import Facts

ANY_TOOL = "custom:*"  # the row for custom tools and servers whose names are not known


def switched_off(context: SdkContext, capabilities: Value | None, presets: Collection[str]) -> dict[str, str]:
    """Built-in tools that the agent is not offered, each with the reason."""
    facts = Facts.of(context.catalog)
    settings = _settings(context, capabilities)
    everything = context.tool_set("all_tools")
    if settings is None:
        return {}
    enabled, disabled = (_listed(context, settings, key) for key in ("enabled_tools", "disabled_tools"))
    if enabled is not None and disabled is not None:
        message = "`enabled_tools` and `disabled_tools` exclude each other, so this raises ValidationError"
        context.misuse(settings.slots["disabled_tools"].place, message, "Keep one of the two.")
    if enabled is not None:
        kept, why = enabled, "not in enabled_tools"
    elif "lightweight" in presets:
        kept, why = context.tool_set("minimal") or everything, "not in the lightweight preset"
    else:
        kept, why = context.tool_set("default") or everything, "off by default"
    off = {name: why for name in everything if name not in kept} | dict.fromkeys(disabled or (), "in disabled_tools")
    subagents = settings.get("enable_subagents")
    if (isinstance(subagents, Const) and not subagents.value) or (subagents is None and presets):
        off |= dict.fromkeys(facts.subagent_tools, "subagents are off")
    for name, carriers in facts.companion_tools.items():
        if all(carrier in off for carrier in carriers):
            off[name] = f"goes with {' and '.join(carriers)}"
    return off


def _settings(context: SdkContext, capabilities: Value | None) -> Map | None:
    if capabilities is None or is_none(capabilities):
        return Map(ABSENT.place)
    settings = fields(capabilities) if isinstance(capabilities, Map) or sdk_name(capabilities) else None
    if settings is None or settings.rest:
        context.unknown(capabilities.place, "the value of `capabilities`")
        return None
    for key, slot in settings.slots.items():
        known = ("enabled_tools", "disabled_tools", "enable_subagents")
        if key not in (*known, "allowed_subagents") and (meant := misspelt(key, known)):
            context.misuse(slot.place, f"the SDK ignores `{key}`, so it switches nothing off", f"Write `{meant}`.")
    return settings


def _listed(context: SdkContext, settings: Map, key: str) -> list[str] | None:
    value = settings.get(key)
    if value is None or is_none(value):
        return None
    builtin = context.tool_set("all_tools")
    names = context.tool_names(value)
    if names is None:
        context.unknown(value.place, f"the list `{key}`")
        return builtin if key == "enabled_tools" else []
    renamed = [(Facts.of(context.catalog).policy_names.get(name, name), place) for name, place in names]
    for name, place in renamed:
        if name not in builtin and not context.catalog.unverified:
            meant = Facts.of(context.catalog).model_names.get(name) or nearest(name, builtin)
            fix = f"Write {meant!r}." if meant else f"Use one of {', '.join(builtin)}."
            context.misuse(place, f"{name!r} is not a built-in tool, so `{key}` raises ValidationError", fix)
    return [name for name, _ in renamed if name in builtin]


def misspelt(word: object, known: Collection[str]) -> str | None:
    from difflib import get_close_matches

    return next(iter(get_close_matches(str(word).lower(), known, n=1, cutoff=0.75)), None)


def added(config: Map) -> list[Tool]:
    """Custom functions by their names, and one row for each MCP server."""
    names = []
    for key in ("tools", "mcp_servers"):
        given = config.slots.get(key)
        if given is None or is_none(given.value):
            continue
        for slot in flattened(given):
            name = _custom_name(slot) if key == "tools" else server_target(slot.value)
            names.append(name or ANY_TOOL)
    return [external(name) for name in dict.fromkeys(names)]


def external(name: str) -> Tool:
    note = "custom tools whose names are not known" if name == ANY_TOOL else ""
    return Tool(name, "external", availability="conditional", note=note)


def server_target(server: Value | None) -> str | None:
    settings = fields(server)
    name = text_of(settings.get("name")) if settings else None
    return name and f"{name}/*"


def _custom_name(slot: Slot) -> str | None:
    if function := function_in(slot.value):
        return function.name
    # A function from another package, listed by its name.
    named = isinstance(slot.value, Unknown) and type(slot.value) is Unknown and slot.value.last_name
    return named if named and named.islower() and not named.endswith("tools") else text_of(slot.value)
