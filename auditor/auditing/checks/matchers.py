"""Matchers that do not compile, or that select nothing, with the reason where one is known."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from auditor.auditing.checks.context import Audited
from auditor.auditing.checks.dead_names import Diagnosis, corrected_matcher, diagnose
from auditor.auditing.checks.repairs import matcher_repair, selected_by
from auditor.auditing.coverage.model import Handler, Table
from auditor.findings.model import Finding
from auditor.findings.phrases import listing, quoted
from auditor.matching.dialects import DIALECT_NAMES
from auditor.matching.matcher import aims_at_a_server, read_matcher, words
from auditor.project import limits
from auditor.project.errors import nearest
from auditor.providers.model import Hook


def check(audited: Audited) -> Iterator[Finding]:
    table = audited.table
    checked = set()  # the handlers of one group share a matcher
    for handler in table.handlers:
        hook, node = handler.hook, handler.hook.matcher_node
        if hook.event.subject not in ("tool", "command") or hook.kind == "callable":
            continue
        if hook.matcher and node and node not in checked:
            checked.add(node)
            # A matcher in another agent's settings is written for that agent.
            if not hook.imported and (finding := _matcher_finding(table, handler, hook.matcher)):
                level = finding.level if hook.event.vetoes else "warning"
                yield replace(finding, at=node.at, level=level, subject=f"{hook.event.name} {hook.matcher}")
        if hook.condition and not handler.selections and (finding := _dead_condition(table, hook)):
            yield finding


def _matcher_finding(table: Table, handler: Handler, text: str) -> Finding | None:
    """What is wrong with the handler's matcher `text`, if anything. The caller fills in its place."""
    catalog, hook = table.provider.catalog, handler.hook
    rule = catalog.matchers[hook.event.matcher]
    matcher = read_matcher(rule, text)
    if matcher.error:
        return _invalid_regex(table, hook, text, matcher.error)
    if matcher.everything or hook.event.subject == "command":
        return None
    if hook.condition:
        hook = replace(hook, condition="")  # which has a check of its own
    selects_a_tool = bool(handler.selections or selected_by(table, hook) or aims_at_a_server(catalog, rule, text))
    if hook.event.tools is None:
        return _dead_names(table, hook, text, selects_a_tool)
    if selects_a_tool:
        return None
    shown = listing(dict.fromkeys(hook.event.tools.values()))
    message = f"on {hook.event.name} the matcher is tested against {shown} alone, so {quoted(text)} never matches"
    return Finding("dead-matcher", message, "Remove the matcher, and filter in the script.")


def _dead_names(table: Table, hook: Hook, text: str, selects_a_tool: bool) -> Finding | None:
    """For a valid matcher of tool names, of which some or all select nothing."""
    if not selects_a_tool and (finding := _wrong_syntax(table, hook, text)):
        return finding
    diagnoses = {}
    for word in dict.fromkeys(words(text)[: limits.MATCHER_WORDS_DIAGNOSED]):
        if diagnosis := diagnose(table, hook, word, selects_a_tool):
            diagnoses[word] = diagnosis
    if diagnoses:
        return _diagnosed_names(table, hook, text, diagnoses, selects_a_tool)
    return None if selects_a_tool else _unknown_names(table, hook, text)


def _diagnosed_names(
    table: Table, hook: Hook, text: str, diagnoses: Mapping[str, Diagnosis], selects_a_tool: bool
) -> Finding:
    """The finding for dead words whose cause is known. It is a warning where the rest of the matcher works."""
    meant = [tool for diagnosis in diagnoses.values() for tool in diagnosis.tools]
    names = list(dict.fromkeys(tool.seen_as for tool in meant))
    if not selects_a_tool:
        problem = "selects no tool"
    elif names:
        problem = f"misses {listing(names)}"
    else:
        problem = "has a part that selects no tool"

    corrected = corrected_matcher(table, hook, text, diagnoses)
    if corrected:
        fix = f"Write {quoted(corrected)}."
    elif names:
        fix = f"Name {listing(names)}."
    else:
        fix = "Name a tool that reaches hooks."

    causes = list(dict.fromkeys(diagnosis.why for diagnosis in diagnoses.values()))
    follow_up = f"check that the script handles {listing(names)}" if names else ""
    return Finding(
        "dead-matcher",
        f"the matcher {quoted(text)} {problem}",
        fix,
        label="; ".join(causes[:2]),
        level="warning" if selects_a_tool else None,
        tools=tuple(dict.fromkeys(tool.name for tool in meant)),
        evidence=table.provider.catalog.matchers[hook.event.matcher].evidence,
        repair=matcher_repair(hook, corrected, follow_up=follow_up),
    )


def _invalid_regex(table: Table, hook: Hook, text: str, error: str) -> Finding:
    rule = table.provider.catalog.matchers[hook.event.matcher]
    corrected = _glob_as_regex(table, hook, text)
    return Finding(
        "invalid-matcher",
        f"the matcher {quoted(text)} is not a valid {DIALECT_NAMES[rule.dialect]}, so it selects no tool",
        f"A matcher is no glob: write {quoted(corrected)}." if corrected else 'List the tool names, as in "a|b".',
        label=error.splitlines()[0][:100],
        evidence=rule.evidence,
        repair=matcher_repair(hook, corrected),
    )


def _glob_as_regex(table: Table, hook: Hook, text: str) -> str | None:
    """`.*Edit` for `*Edit`, provided that the result is valid and selects a tool."""
    rule = table.provider.catalog.matchers[hook.event.matcher]
    regex = re.sub(r"(?<![.\w)\]])\*+", ".*", text)
    if regex == text or "(" in text or read_matcher(rule, regex).error:
        return None
    return regex if selected_by(table, replace(hook, matcher=regex)) else None


def _wrong_syntax(table: Table, hook: Hook, text: str) -> Finding | None:
    """For a matcher written as a permission rule or a /regex/ literal, neither of which an agent accepts here."""
    message = f"the matcher {quoted(text)} selects no tool"

    without_arguments = re.sub(r"(?<=\w)(\(.*?\)|:\*[^|]+)(?=\||$)", "", text)  # Bash(git *) becomes Bash
    names = "|".join(dict.fromkeys(without_arguments.split("|")))
    if re.fullmatch(r"[\w|]+", names) and selected_by(table, replace(hook, matcher=names)):
        place = "the handler's `if`" if table.provider.behaviour.conditions else "the script"
        fix = f"Write {quoted(names)}, and test the arguments in {place}."
        label = "permission-rule syntax; a matcher sees only the tool's name"
        return Finding("dead-matcher", message, fix, label=label, level=None if "(" in text else "warning")

    if literal := re.fullmatch("/(.+)/", text):
        regex = literal[1]
        if selected_by(table, replace(hook, matcher=regex)):
            label, repair = "the slashes are taken literally", matcher_repair(hook, regex)
            return Finding("dead-matcher", message, f"Write {quoted(regex)}.", label=label, repair=repair)
    return None


def _unknown_names(table: Table, hook: Hook, text: str) -> Finding:
    """For a matcher that names no known tool. Only a warning, since a catalog is never complete."""
    tools = [row.tool for row in table.rows.values()]
    finding = Finding("dead-matcher", f"the matcher {quoted(text)} selects no known tool", level="warning")
    for tool in tools:
        if disputed := [word for word in words(text) if word in tool.disputed_names]:
            both = f"{text}|{tool.seen_as}"
            return replace(
                finding,
                fix=f"Name both: {quoted(both)}.",
                label=f"sources disagree on whether hooks see {disputed[0]} or, as documented, {tool.seen_as}",
                evidence=replace(tool.evidence, kind="disputed") if tool.evidence else None,
                tools=(tool.name,),
                repair=matcher_repair(hook, both),
            )
    fix = "If the tool is your own, list it under `tools` in the policy."
    if guess := nearest(text[:100], (tool.seen_as for tool in tools)):
        fix = f"Did you mean {quoted(guess)}? {fix}"
    return replace(finding, fix=fix)


def _dead_condition(table: Table, hook: Hook) -> Finding | None:
    """For an `if` that rules out every tool that the matcher selects."""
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
