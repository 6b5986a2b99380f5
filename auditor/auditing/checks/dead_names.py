"""Why one word of a matcher selects nothing, and what was meant by it."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from auditor.auditing.checks.repairs import matcher_name, selected_by, selects
from auditor.auditing.coverage.model import Table
from auditor.catalog.model import Catalog, Tool
from auditor.findings.phrases import listing
from auditor.matching.matcher import match, read_matcher, server_pattern
from auditor.providers.model import Hook


class Diagnosis(NamedTuple):
    """Why a word of a matcher selects nothing."""

    why: str
    tools: tuple[Tool, ...] = ()  # what was meant
    replacement: str = ""  # the word as it should be, where that is not the names of `tools`
    is_typo: bool = False  # reported even beside names that work, unlike a name for another agent or version


def diagnose(table: Table, hook: Hook, word: str, selects_a_tool: bool) -> Diagnosis | None:
    """What is wrong with one word of the hook's matcher. None where it works, does no harm or is simply unknown."""
    hookable = [row.tool for row in table.rows.values() if row.tool.hookable is not False]
    named = [tool for tool in hookable if word == tool.seen_as or word in tool.aliases]
    if named:
        diagnosis = _misused_name(table, hook, word, named)
    else:
        diagnosis = _wrong_case(word, hookable) or _misspelt_server(table, hook, word)
        if diagnosis is None and not selects_a_tool:
            diagnosis = _name_from_elsewhere(table, word, hookable)
    if diagnosis is None or (selects_a_tool and not diagnosis.is_typo):
        return None
    if not diagnosis.tools:
        return diagnosis
    # Another word of the matcher may select what this one meant.
    missed = tuple(tool for tool in diagnosis.tools if table.provider.select(hook, tool).selected is False)
    return diagnosis._replace(tools=missed) if missed else None


def _misused_name(table: Table, hook: Hook, word: str, named: Sequence[Tool]) -> Diagnosis | None:
    """Why a word that is the name or an alias of these tools may still not select them."""
    rule = table.provider.catalog.matchers[hook.event.matcher]
    matcher = hook.matcher or ""
    if rule.also_compared and word != named[0].seen_as and "," not in matcher:
        own_names = "|".join(matcher_name(table, hook, tool) for tool in named)
        why = f"{word} is an alias, and a regex is not tried on aliases"
        return Diagnosis(why, tuple(named), own_names, is_typo=True)
    if not any(match(rule, word, tool).selected for tool in named):
        return Diagnosis(f"under {hook.event.name} the name is {named[0].seen_as}", tuple(named))
    # Alone it works. Only a comma or a space beside it is a sure sign that it was meant as a list item.
    after_separator = rf"[,\s]{re.escape(word)}(?![\w-])"
    before_separator = rf"(?<![\w-]){re.escape(word)}[,\s]"
    if re.search(f"{after_separator}|{before_separator}", matcher):
        return Diagnosis("commas and spaces are taken literally here", tuple(named), word, is_typo=True)
    return None


def _wrong_case(word: str, tools: Sequence[Tool]) -> Diagnosis | None:
    for tool in tools:
        if any(word.lower() == name.lower() for name in (tool.seen_as, *tool.aliases)):
            return Diagnosis(f"names are case-sensitive: {word} is not {tool.seen_as}", (tool,), is_typo=True)
    return None


def _misspelt_server(table: Table, hook: Hook, word: str) -> Diagnosis | None:
    """For a word such as `mcp__server` or `mcp__server__tool`, where the agent names that server's tools otherwise."""
    catalog = table.provider.catalog
    usual_form = re.fullmatch(r"mcp__(.+?)(?:__(.*))?", word)
    if usual_form is None or server_pattern(catalog) is None:
        return None
    if not catalog.behaviour.mcp_hyphens and "-" in word:
        return Diagnosis("hyphens become underscores in MCP names", replacement=word.replace("-", "_"), is_typo=True)

    server, tool = usual_form.groups(default="")
    template = catalog.behaviour.mcp_name
    name = template.replace("{server}", server).replace("{tool}", tool)
    wildcard_follows = re.search(rf"{re.escape(word)}[.(\[*]", hook.matcher or "")
    only_the_server = not tool and not wildcard_follows
    if not template.startswith("mcp__"):
        return Diagnosis(f"MCP tools are named {template} here", replacement=f"{name}.*" if only_the_server else name)
    matcher = read_matcher(catalog.matchers[hook.event.matcher], hook.matcher)
    if only_the_server and not matcher.accepts(f"{name}x"):
        why = f"{word} is a server, and its tools are named {name}<tool>"
        return Diagnosis(why, replacement=f"{name}.*", is_typo=True)
    return None


def _name_from_elsewhere(table: Table, word: str, hookable: Sequence[Tool]) -> Diagnosis | None:
    """For a name that this agent's hooks never see: the model's own, an earlier version's or another agent's."""
    catalog = table.provider.catalog
    if renamed := [tool for tool in hookable if word == tool.name]:
        return Diagnosis(f"hooks see {word} as {renamed[0].seen_as}", tuple(renamed))
    if word in table.rows:
        return Diagnosis(f"{word} never reaches a hook")
    if word in catalog.retired_tools:
        successors = [tool for tool in hookable if word in tool.replaces]
        became = f"; it became {listing(tool.name for tool in successors)}" if successors else ""
        return Diagnosis(f"{catalog.version} has no {word}{became}", tuple(successors))
    if any(word in tool.disputed_names for tool in hookable):
        return None
    return _other_agents_name(catalog, word, hookable)


def _other_agents_name(catalog: Catalog, word: str, hookable: Sequence[Tool]) -> Diagnosis | None:
    for other_agent in catalog.peers():
        foreign = other_agent.tool(word) or other_agent.retired_tools.get(word)
        if foreign and foreign.effect != "other":
            same_effect = [tool for tool in hookable if tool.effect == foreign.effect]
            equivalents = [tool for tool in same_effect if tool.mutating and tool.availability == "default"]
            return Diagnosis(f"{word} is {other_agent.title}'s name for a tool", tuple(equivalents))
    return None


def corrected_matcher(table: Table, hook: Hook, text: str, diagnoses: Mapping[str, Diagnosis]) -> str | None:
    """The matcher with each dead word put right, if the agent's rule then selects all that was meant."""

    def corrected_word(found: re.Match[str]) -> str:
        word = found[0]
        if word not in diagnoses:
            return word
        names_meant = "|".join(matcher_name(table, hook, tool) for tool in diagnoses[word].tools)
        return diagnoses[word].replacement or names_meant or word

    corrected = re.sub(r"[\w-]+", corrected_word, text.strip(), flags=re.ASCII)
    corrected = re.sub(r"\s*[,|]\s*|\s+", "|", corrected)  # commas and spaces were meant as "or"
    if "(" not in corrected:
        corrected = "|".join(dict.fromkeys(corrected.split("|")))
    if corrected == text:
        return None
    meant = selected_by(table, hook)
    for diagnosis in diagnoses.values():
        meant += diagnosis.tools
    return corrected if selects(table, hook, corrected, [tool for tool in meant if tool.hookable]) else None
