"""Tool names that the SDK accepts, and that no call ever carries."""

import re
from collections.abc import Collection, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from auditor.catalog.model import Catalog
from auditor.providers.antigravity_sdk.context import SdkContext
from auditor.providers.antigravity_sdk.facts import Facts
from auditor.providers.antigravity_sdk.policies import SdkPolicy
from auditor.providers.antigravity_sdk.tools import ANY_TOOL, misspelt


class RealName(NamedTuple):
    name: str = ""
    why: str = ""  # the name that was written misses it
    certain: bool = False  # what was written is surely no custom tool's name


def real_name(catalog: Catalog, name: str) -> RealName:
    """The tool that `name` was meant for. Empty where that is not known."""
    if real := Facts.of(catalog).model_names.get(name):
        return RealName(real, "that is the model's name for the tool", certain=True)
    if name.lower() in catalog.tools:
        return RealName(name.lower(), "names are case-sensitive", certain=True)
    if heir := next((tool.name for tool in catalog.tools.values() if name in tool.replaces), None):
        return RealName(heir, "the tool was renamed")
    for peer in catalog.peers():
        foreign = peer.tool(name) or peer.retired_tools.get(name)
        if foreign and foreign.effect in ("shell", "file-write") and "delete" not in name.lower():
            same_effect = [tool.name for tool in catalog.tools.values() if tool.effect == foreign.effect]
            edits = bool(re.search("edit|replace|patch", name, re.I))
            alike = [candidate for candidate in same_effect if ("edit" in candidate) == edits]
            return RealName((alike or same_effect)[0], f"that is {peer.title}'s name")
    return RealName()


def check_targets(context: SdkContext, rules: Sequence[SdkPolicy], custom: Collection[str]) -> None:
    catalog, targets = context.catalog, {rule.target for rule in rules}
    for rule in rules:
        name = rule.target
        tool = catalog.tools.get(name)
        if not rule.written or name == "*" or name in custom:
            continue
        if tool:
            if tool.hookable is False and rule.decision != "allow":
                message = f"{rule.builder} has no effect: {name} skips hooks and policies"
                context.misuse(rule.place, message, f"To take the tool away, {tool.remedy}.", tools=(name,))
            continue
        meant, why = _meant(catalog, name, custom)
        if meant and targets >= set(meant):
            continue
        if not why and (ANY_TOOL in custom or catalog.unverified):
            continue
        context.misuse(
            rule.place,
            f"{rule.builder} matches no call: {why or 'the agent has no tool of that name'}",
            _naming_fix(meant),
            tools=tuple(meant),
            # An allow rule that matches nothing is harmless, and an unknown name may be a tool that is added later.
            level=None if why and rule.decision != "allow" else "warning",
        )


def _naming_fix(meant: Sequence[str]) -> str:
    if not meant:
        return "Use a name from `audit catalogs show antigravity-sdk`, or that of a custom tool."
    names = " and ".join(map(repr, meant))
    return f"Name {names}, one rule each." if len(meant) > 1 else f"Name {names}."


def _meant(catalog: Catalog, name: str, custom: Collection[str]) -> tuple[list[str], str]:
    known = [*catalog.tools, *custom]
    servers = [custom_name for custom_name in custom if custom_name.endswith("/*")]
    if "/" in name:
        return [], "" if ANY_TOOL in custom else "the config has no MCP server of that name"
    if re.search(r"[*|,?^$()\[ ]", name):
        patterns = re.split(r"[|,]\s*", re.sub(r"[\^$()]", "", name).replace(".*", "*"))
        hit = [known_name for known_name in known if any(fnmatchcase(known_name, pattern) for pattern in patterns)]
        return ["*"] if "*" in patterns else hit, "a policy takes one exact name or *, never a pattern"
    if f"{name}/*" in servers:
        return [f"{name}/*"], "that is a server, not a tool"
    real = real_name(catalog, name)
    if real.name and (real.certain or ANY_TOOL not in custom):
        return [real.name], real.why
    if ANY_TOOL not in custom and (close := misspelt(name, known)):
        return [close], f"it looks like a misspelling of {close}"
    return [], ""
