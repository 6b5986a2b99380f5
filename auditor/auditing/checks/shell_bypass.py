"""File guards that a shell command gets round."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator, Sequence

from auditor.auditing.checks.guard_reach import guardable_rows, handler_for, registrations, who_sees
from auditor.auditing.checks.repairs import (
    described,
    matcher_at,
    matcher_repair,
    passing_line,
    script_follow_up,
    widened,
)
from auditor.auditing.coverage.model import AuditedGuard, Handler, Table
from auditor.auditing.native_advice import native_advice, writes_stopped
from auditor.catalog.model import Tool
from auditor.findings.model import Finding
from auditor.findings.phrases import listing, quoted
from auditor.policy.model import Policy


def shell_bypasses(table: Table, explained: set[str], policy: Policy) -> Iterator[Finding]:
    """The policy's `protect` tells which files matter, and so whether a sandbox closes the route, or which would."""
    denied = [action for rule in policy.protect.values() if rule.answer == "deny" for action in rule.actions]
    actions = [action for action in denied if action.kind == "write" and not (action.paths.place or action.unless)]
    shells = [row.tool for row in guardable_rows(table, "shell", explained) if row.tool.availability == "default"]
    file_guards = _file_guards(table, shells) if shells else {}
    if not file_guards:
        return
    paths = [path for action in actions for path in action.paths.examples()[:1]]
    if writes_stopped(table, paths or ["any-file"], "shell"):
        return
    rules = native_advice(table, actions, sandbox=True)
    sandbox_advice = (
        f"or restrict the shell with a sandbox: {rules}." if rules else "or restrict the shell with a sandbox."
    )
    by_matcher: dict[object, list[Handler]] = defaultdict(list)
    for guard, handler in file_guards.items():
        for_the_shell = (other for other in registrations(table, guard) if shells[0].name in other.selections)
        if passing := next(for_the_shell, None):
            yield _ignored_shell(passing, shells, sandbox_advice)
        else:
            by_matcher[handler.hook.matcher_node or handler].append(handler)
    for handlers in by_matcher.values():
        yield _unseen_shell(table, handlers, shells, sandbox_advice)


def _file_guards(table: Table, shells: Sequence[Tool]) -> dict[AuditedGuard, Handler]:
    """The guards that stop no shell command, each with its handler for file edits."""
    found = {}
    for guard in table.guards:
        handler = handler_for(guard, table, "file-write")
        if handler and not _may_stop_any(table, guard, shells):
            found[guard] = handler
    return found


def _unseen_shell(table: Table, handlers: Sequence[Handler], shells: Sequence[Tool], sandbox_advice: str) -> Finding:
    first = handlers[0]
    needed = [tool for tool in shells if not tool.also_as]  # the others come with those
    if matcher := widened(table, first, needed):
        step = f"Write {quoted(matcher)}"
    else:
        step = f"Register it for {listing(tool.seen_as for tool in needed or shells)} too"
    # A guard on the shell that was not read to its end may go on to load this one.
    is_doubtful = table.rows[shells[0].name].undecided or all(handler.is_idle for handler in handlers)
    return Finding(
        "shell-bypass",
        f"{who_sees(handlers)} file edits but not the shell, which can write any file",
        f"{step}, and have the script check commands; {sandbox_advice}",
        matcher_at(first.hook),
        level="note" if is_doubtful else None,
        tools=tuple(tool.name for tool in shells),
        subject=first.reading.identity,
        repair=matcher_repair(first.hook, matcher, unsafe=True, follow_up=script_follow_up(first, needed or shells)),
    )


def _may_stop_any(table: Table, guard: AuditedGuard, tools: Sequence[Tool]) -> bool:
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


def _ignored_shell(handler: Handler, shells: Sequence[Tool], sandbox_advice: str) -> Finding:
    return Finding(
        "shell-bypass",
        f"{handler.reading.label} guards file edits but lets every shell command through, "
        "and the shell can write any file",
        f"Have the script check {described(shells)}, {sandbox_advice}",
        passing_line(handler, shells[0].name),
        tools=tuple(tool.name for tool in shells),
        subject=handler.reading.identity,
    )
