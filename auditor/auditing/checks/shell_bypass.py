"""File guards that a shell command gets round."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from auditor.auditing.checks.guard_reach import guardable_rows, handler_for, registrations, who_sees
from auditor.auditing.checks.repairs import (
    described,
    matcher_at,
    matcher_repair,
    passing_line,
    script_follow_up,
    widened,
)
from auditor.auditing.coverage.model import Guard, Handler, Table
from auditor.auditing.native_advice import native_advice, writes_stopped
from auditor.catalog.model import Tool
from auditor.findings.model import Finding
from auditor.findings.phrases import listing, quoted
from auditor.policy.model import Policy


def shell_bypasses(table: Table, explained: set[str], policy: Policy) -> Iterator[Finding]:
    """The policy's `protect` tells which files matter, and so whether a sandbox closes the route, or which would."""
    denied = [action for rule in policy.protect.values() if rule.answer == "deny" for action in rule.actions]
    actions = [action for action in denied if action.kind == "write" and not (action.paths.place or action.unless)]
    for finding in _bypasses(table, explained):
        paths = [path for action in actions for path in action.paths.examples()[:1]]
        if writes_stopped(table, paths or ["any-file"], "shell"):
            return
        rules = native_advice(table, actions, sandbox=True)
        yield (
            replace(finding, fix=finding.fix.replace("with a sandbox.", f"with a sandbox: {rules}."))
            if rules
            else finding
        )


def _bypasses(table: Table, explained: set[str]) -> Iterator[Finding]:
    shells = [row.tool for row in guardable_rows(table, "shell", explained) if row.tool.availability == "default"]
    by_group: dict[object, list[Handler]] = defaultdict(list)
    for guard in table.guards:
        handler = handler_for(guard, table, "file-write")
        if not handler or not shells or _may_stop_any(table, guard, shells):
            continue
        started = (other for other in registrations(table, guard) if shells[0].name in other.selections)
        if passing := next(started, None):
            yield _ignored_shell(passing, shells)
        else:
            by_group[handler.hook.matcher_node or handler].append(handler)
    for first, *others in by_group.values():
        needed = [tool for tool in shells if not tool.also_as]
        matcher = widened(table, first, needed)
        start = (
            f"Write {quoted(matcher)}"
            if matcher
            else f"Register it for {listing(t.seen_as for t in needed or shells)} too"
        )
        # A guard on the shell that was not read to its end may go on to load this one.
        doubtful = table.rows[shells[0].name].undecided or all(handler.opt_in for handler in (first, *others))
        finding = Finding(
            "shell-bypass",
            f"{who_sees([first, *others])} file edits but not the shell, which can write any file",
            f"{start}, and have the script check commands; or restrict the shell with a sandbox.",
            matcher_at(first.hook),
            level="note" if doubtful else None,
            tools=tuple(tool.name for tool in shells),
            subject=first.reading.identity,
        )
        follow_up = script_follow_up(first, needed or shells)
        yield replace(finding, repair=matcher_repair(first.hook, matcher, unsafe=True, follow_up=follow_up))


def _may_stop_any(table: Table, guard: Guard, tools: Sequence[Tool]) -> bool:
    """A dispatcher that takes a subcommand for each matcher, or that loads this guard, counts as the same guard."""
    own = _named_scripts(guard.handlers[0])
    return any(
        handler.reading.identity == guard.reading.identity or (own and own <= set(handler.reading.scripts))
        for handler in table.handlers
        if any(handler.may_stop(tool.name) for tool in tools)
    )


def _named_scripts(handler: Handler) -> set[str]:
    """The scripts that the command itself names. Two guards behind one wrapper differ in these."""
    return {script for script in handler.reading.scripts if posixpath.basename(script) in handler.hook.shown}


def _ignored_shell(handler: Handler, shells: Sequence[Tool]) -> Finding:
    return Finding(
        "shell-bypass",
        f"{handler.reading.label} guards file edits but lets every shell command through, "
        "and the shell can write any file",
        f"Have the script check {described(shells)}, or restrict the shell with a sandbox.",
        passing_line(handler, shells[0].name),
        tools=tuple(tool.name for tool in shells),
        subject=handler.reading.identity,
    )
