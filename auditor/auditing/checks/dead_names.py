"""Why one word of a matcher selects nothing, and what was meant by it."""

import re
from typing import NamedTuple

from auditor.auditing.checks.repairs import matcher_name, selected_by, selects
from auditor.auditing.coverage.model import Table
from auditor.catalog.model import Tool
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
    def missed(tools: list[Tool]) -> tuple[Tool, ...]:
        return tuple(tool for tool in tools if table.provider.select(hook, tool).selected is False)

    found = _reason(table, hook, word, selects_a_tool)
    if found is None or (selects_a_tool and not found.is_typo):
        return None
    if found.tools and not (found := found._replace(tools=missed(list(found.tools)))).tools:
        return None
    return found


def _reason(table: Table, hook: Hook, word: str, selects_a_tool: bool) -> Diagnosis | None:
    catalog = table.provider.catalog
    rule = catalog.matchers[hook.event.matcher]
    tools = [row.tool for row in table.rows.values() if row.tool.hookable is not False]
    if named := [tool for tool in tools if word == tool.seen_as or word in tool.aliases]:
        if rule.also_compared and word != named[0].seen_as and "," not in (hook.matcher or ""):
            own_names = "|".join(matcher_name(table, hook, tool) for tool in named)
            return Diagnosis(f"{word} is an alias, and a regex is not tried on aliases", tuple(named), own_names, True)
        if any(match(rule, word, tool).selected for tool in named):
            # Alone it works. Only a comma or a space beside it is a sure sign that it was meant as a list item.
            listed = re.search(rf"[,\s]{re.escape(word)}(?![\w-])|(?<![\w-]){re.escape(word)}[,\s]", hook.matcher or "")
            return Diagnosis("commas and spaces are taken literally here", tuple(named), word, True) if listed else None
        return Diagnosis(f"under {hook.event.name} the name is {named[0].seen_as}", tuple(named))
    if same := [tool for tool in tools if word.lower() in (name.lower() for name in (tool.seen_as, *tool.aliases))]:
        return Diagnosis(f"names are case-sensitive: {word} is not {same[0].seen_as}", tuple(same[:1]), is_typo=True)
    if server := _server_meant(table, hook, word):
        return server
    if selects_a_tool:
        return None
    if by_model_name := [tool for tool in tools if word == tool.name]:
        return Diagnosis(f"hooks see {word} as {by_model_name[0].seen_as}", tuple(by_model_name))
    if word in table.rows:
        return Diagnosis(f"{word} never reaches a hook")
    if word in catalog.retired_tools:
        successors = [tool for tool in tools if word in tool.replaces]
        became = f"; it became {listing(tool.name for tool in successors)}" if successors else ""
        return Diagnosis(f"{catalog.version} has no {word}{became}", tuple(successors))
    if any(word in tool.disputed_names for tool in tools):
        return None
    for other_agent in catalog.peers():
        if (foreign := other_agent.tool(word) or other_agent.retired_tools.get(word)) and foreign.effect != "other":
            equivalents = [
                tool
                for tool in tools
                if tool.effect == foreign.effect and tool.mutating and tool.availability == "default"
            ]
            return Diagnosis(f"{word} is {other_agent.title}'s name for a tool", tuple(equivalents))
    return None


def _server_meant(table: Table, hook: Hook, word: str) -> Diagnosis | None:
    catalog = table.provider.catalog
    template, form = catalog.behaviour.mcp_name, server_pattern(catalog)
    usual_form = re.fullmatch(r"mcp__(.+?)(?:__(.*))?", word)
    if form is None or usual_form is None:
        return None
    server, tool = usual_form[1], usual_form[2]
    if not catalog.behaviour.mcp_hyphens and "-" in word:
        return Diagnosis("hyphens become underscores in MCP names", (), word.replace("-", "_"), is_typo=True)
    name = template.replace("{server}", server).replace("{tool}", tool or "")
    open_ended = re.search(rf"{re.escape(word)}[.(\[*]", hook.matcher or "")
    if not template.startswith("mcp__"):
        return Diagnosis(f"MCP tools are named {template} here", (), name if tool or open_ended else f"{name}.*")
    rule = catalog.matchers[hook.event.matcher]
    if tool or open_ended or read_matcher(rule, hook.matcher).accepts(f"{name}x"):
        return None
    return Diagnosis(f"{word} is a server, and its tools are named {name}<tool>", (), f"{name}.*", is_typo=True)


def rewritten(table: Table, hook: Hook, text: str, found: dict[str, Diagnosis]) -> str | None:
    """The matcher with each dead word put right, if the agent's rule then selects all that was meant."""

    def corrected(word: re.Match[str]) -> str:
        why = found.get(word[0])
        if why is None:
            return word[0]
        return why.replacement or "|".join(matcher_name(table, hook, tool) for tool in why.tools) or word[0]

    better = re.sub(r"\s*[,|]\s*|\s+", "|", re.sub(r"[\w-]+", corrected, text.strip(), flags=re.ASCII))
    if "(" not in better:
        better = "|".join(dict.fromkeys(better.split("|")))
    meant = [*selected_by(table, hook), *(tool for why in found.values() for tool in why.tools)]
    works = better != text and selects(table, hook, better, [tool for tool in meant if tool.hookable])
    return better if works else None
