"""Matchers that do not compile, or that select nothing, with the reason where one is known."""

import re
from collections.abc import Iterator
from dataclasses import replace

from auditor.auditing.checks.context import Audited
from auditor.auditing.checks.dead_names import diagnose, rewritten
from auditor.auditing.checks.repairs import matcher_repair, selected_by
from auditor.auditing.coverage.model import Table
from auditor.findings.model import Finding
from auditor.findings.phrases import listing, quoted
from auditor.matching.dialects import DIALECT_NAMES
from auditor.matching.matcher import aims_at_a_server, read_matcher, words
from auditor.project import limits
from auditor.project.errors import nearest
from auditor.providers.model import Hook


def check(audited: Audited) -> Iterator[Finding]:
    table, seen = audited.table, set()
    for handler in table.handlers:
        hook = handler.hook
        if hook.event.subject not in ("tool", "command") or hook.kind == "callable":
            continue
        if hook.matcher and hook.matcher_node and hook.matcher_node not in seen:
            seen.add(hook.matcher_node)
            if finding := _matcher_finding(table, hook, hook.matcher, bool(handler.selections)):
                at, level = hook.matcher_node.at, finding.level if hook.event.vetoes else "warning"
                # A matcher in another agent's settings is written for that agent.
                if not hook.imported:
                    yield replace(finding, at=at, level=level, subject=f"{hook.event.name} {hook.matcher}")
        if hook.condition and not handler.selections and (finding := _condition_finding(table, hook)):
            yield finding


def _matcher_finding(table: Table, hook: Hook, text: str, started: bool) -> Finding | None:
    catalog = table.provider.catalog
    rule = catalog.matchers[hook.event.matcher]
    matcher = read_matcher(rule, text)
    if matcher.error:
        return _invalid(table, hook, text, matcher.error)
    if matcher.everything or hook.event.subject == "command":
        return None
    hook = replace(hook, condition="") if hook.condition else hook
    selects_a_tool = started or bool(selected_by(table, hook)) or aims_at_a_server(catalog, rule, text)
    if hook.event.tools is not None:
        shown = listing(dict.fromkeys(hook.event.tools.values()))
        message = f"on {hook.event.name} the matcher is tested against {shown} alone, so {quoted(text)} never matches"
        return (
            None
            if selects_a_tool
            else Finding("dead-matcher", message, "Remove the matcher, and filter in the script.")
        )
    written = dict.fromkeys(words(text)[: limits.MATCHER_WORDS_DIAGNOSED])
    found = {word: why for word in written if (why := diagnose(table, hook, word, selects_a_tool))}
    if selects_a_tool and not found:
        return None
    if not selects_a_tool and (finding := _whole_matcher(table, hook, text)):
        return finding
    if not found:
        return _unknown(table, hook, text)
    tools = [tool for why in found.values() for tool in why.tools]
    corrected = rewritten(table, hook, text, found)
    names = list(dict.fromkeys(tool.seen_as for tool in tools))
    partly = f"misses {listing(names)}" if names else "has a part that selects no tool"
    return Finding(
        "dead-matcher",
        f"the matcher {quoted(text)} {partly if selects_a_tool else 'selects no tool'}",
        f"Write {quoted(corrected)}."
        if corrected
        else f"Name {listing(names)}."
        if names
        else "Name a tool that reaches hooks.",
        label="; ".join(list(dict.fromkeys(why.why for why in found.values()))[:2]),
        level="warning" if selects_a_tool else None,
        tools=tuple(dict.fromkeys(tool.name for tool in tools)),
        evidence=rule.evidence,
        repair=matcher_repair(
            hook, corrected, follow_up=f"check that the script handles {listing(names)}" if names else ""
        ),
    )


def _invalid(table: Table, hook: Hook, text: str, error: str) -> Finding:
    rule = table.provider.catalog.matchers[hook.event.matcher]
    as_regex = re.sub(r"(?<![.\w)\]])\*+", ".*", text)
    is_glob = as_regex != text and "(" not in text and not read_matcher(rule, as_regex).error
    corrected = as_regex if is_glob and selected_by(table, replace(hook, matcher=as_regex)) else None
    return Finding(
        "invalid-matcher",
        f"the matcher {quoted(text)} is not a valid {DIALECT_NAMES[rule.dialect]}, so it selects no tool",
        f"A matcher is no glob: write {quoted(corrected)}." if corrected else 'List the tool names, as in "a|b".',
        label=error.splitlines()[0][:100] if error else "",
        evidence=rule.evidence,
        repair=matcher_repair(hook, corrected),
    )


def _whole_matcher(table: Table, hook: Hook, text: str) -> Finding | None:
    """A matcher written as a permission rule or a /regex/ literal, neither of which an agent accepts here."""
    message = f"the matcher {quoted(text)} selects no tool"
    names = "|".join(dict.fromkeys(re.sub(r"(?<=\w)(\(.*?\)|:\*[^|]+)(?=\||$)", "", text).split("|")))
    if re.fullmatch(r"[\w|]+", names) and selected_by(table, replace(hook, matcher=names)):
        place = "the handler's `if`" if table.provider.behaviour.conditions else "the script"
        fix = f"Write {quoted(names)}, and test the arguments in {place}."
        label = "permission-rule syntax; a matcher sees only the tool's name"
        return Finding("dead-matcher", message, fix, label=label, level=None if "(" in text else "warning")
    if (inner := re.fullmatch("/(.+)/", text)) and selected_by(table, replace(hook, matcher=inner[1])):
        fix, repair = f"Write {quoted(inner[1])}.", matcher_repair(hook, inner[1])
        return Finding("dead-matcher", message, fix, label="the slashes are taken literally", repair=repair)
    return None


def _unknown(table: Table, hook: Hook, text: str) -> Finding:
    """The catalog is never complete, so a name that is merely unknown proves nothing."""
    tools = [row.tool for row in table.rows.values()]
    finding = Finding("dead-matcher", f"the matcher {quoted(text)} selects no known tool", level="warning")
    for tool in tools:
        if disputed := next((word for word in words(text) if word in tool.disputed_names), None):
            both = f"{text}|{tool.seen_as}"
            label = f"sources disagree on whether hooks see {disputed} or, as documented, {tool.seen_as}"
            evidence = tool.evidence and replace(tool.evidence, kind="disputed")
            fix, repair = f"Name both: {quoted(both)}.", matcher_repair(hook, both)
            return replace(finding, fix=fix, label=label, evidence=evidence, tools=(tool.name,), repair=repair)
    guess = nearest(text[:100], (tool.seen_as for tool in tools))
    own = "If the tool is your own, list it under `tools` in the policy."
    return replace(finding, fix=f"Did you mean {quoted(guess)}? {own}" if guess else own)


def _condition_finding(table: Table, hook: Hook) -> Finding | None:
    selected = selected_by(table, replace(hook, condition=""))
    names_undeclared_tool = re.fullmatch(r"mcp__.+__[\w-]+(\(.*\))?", hook.condition)
    if not selected or selected_by(table, hook) or names_undeclared_tool:
        return None
    node = hook.node.get("if") if hook.node else None
    return Finding(
        "dead-matcher",
        f"the condition {quoted(hook.condition)} fits no tool that the matcher selects",
        f'`if` takes one rule for one tool, such as "{selected[0].name}(...)". Use one handler for each rule.',
        node.at if node else hook.at,
        level=None if hook.event.vetoes else "warning",
        subject=hook.condition,
    )
