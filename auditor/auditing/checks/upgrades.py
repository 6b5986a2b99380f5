"""What an upgrade does besides taking a tool from a guard: tools and parameters that come and go."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from auditor.auditing.checks.guard_reach import is_minor
from auditor.auditing.coverage.difference import predecessor
from auditor.auditing.coverage.model import Handler, Row, Table
from auditor.auditing.results import TargetReport
from auditor.catalog.model import Catalog, Tool, Undated
from auditor.findings.model import Finding
from auditor.findings.phrases import listing

_DONE_IN_A_SHELL = ("shell", "file-write", "read")  # the effects whose work a shell can take over


def withdrawn_tools(before: Table, after: Table, when: str) -> Iterator[Finding]:
    """A guard keeps its matcher, and the work that it watched moves to a shell that it does not stop."""
    shells = _shells(after)
    withdrawn = list(_withdrawn(before, after))
    for guard in before.guards:
        tools = [tool for tool in withdrawn if tool.name in guard.tools]
        successors = [now for now in after.guards if now.reading.identity == guard.reading.identity]
        if not tools or not shells or any(now.tools.intersection(shells) for now in successors):
            continue
        names = [tool.name for tool in tools]
        yield Finding(
            "coverage-lost",
            f"{when}, the agent no longer offers {listing(names)}. That work goes to {listing(shells)}, "
            f"where {guard.reading.label} stops nothing",
            f"Guard {listing(shells)} too, and judge the commands that do the same.",
            guard.hook.at,
            level="warning",
            tools=tuple(names),
            subject=guard.reading.identity,
            gist=f"{when}, no longer offered",
        )


def _withdrawn(before: Table, after: Table) -> Iterator[Tool]:
    """The tools that a usual session had, and that now it lacks with nothing in their place."""
    replaced = {name for row in after.rows.values() for name in row.tool.replaces}
    for name, old in before.rows.items():
        tool, row = old.tool, after.rows.get(name)
        if tool.availability != "default" or tool.effect not in _DONE_IN_A_SHELL or old.coverage == "removed":
            continue
        gone = row is None and name not in replaced
        if gone or (row is not None and row.tool.availability == "conditional"):
            yield tool


def _shells(table: Table) -> list[str]:
    """The tools with which a usual session starts a command."""
    tools = [row.tool for row in table.rows.values() if row.coverage != "removed"]
    return [tool.name for tool in tools if tool.effect == "shell" and tool.availability == "default" and tool.call]


def lost_parameters(before: Table, after: Table, when: str) -> Iterator[Finding]:
    """A guard reads a parameter that has gone, and so stops less than it did."""
    earlier = {handler.reading.identity: handler for handler in before.handlers if handler.may_block}
    for handler in after.handlers:
        old = earlier.get(handler.reading.identity)
        if old is None:
            continue
        reads = {read.name.rpartition(".")[2]: read for read in (*handler.reading.inputs, *old.reading.inputs)}
        lost: dict[str, list[Tool]] = {}
        for tool, parameter in _parameters_gone(before, after, handler):
            if parameter in reads and tool.renamed_parameters.get(parameter) not in reads:
                lost.setdefault(parameter, []).append(tool)
        for parameter, tools in lost.items():
            new_name = tools[0].renamed_parameters.get(parameter)
            yield Finding(
                "wrong-input",
                f"{when}, calls to {listing(tool.name for tool in tools)} no longer have {parameter}, "
                f"which {handler.reading.label} reads",
                f"Read {new_name} as well." if new_name else f"Judge these calls by {listing(tools[0].parameters)}.",
                reads[parameter].at,
                level="error",
                tools=tuple(tool.name for tool in tools),
                subject=handler.reading.identity,
                evidence=tools[0].evidence,
            )


def _parameters_gone(before: Table, after: Table, handler: Handler) -> Iterator[tuple[Tool, str]]:
    """Of the tools that it could block and still can. One that it now lets through has lost its coverage."""
    for name in handler.selections:
        row = after.rows[name]
        old = predecessor(row, before)
        is_free_form = isinstance(row.tool.call, str)  # a hook gets its text, however the agent declares it
        if old and not is_free_form and _is_guarded_by(old, handler) and _is_guarded_by(row, handler):
            kept = (*row.tool.parameters, *row.tool.disputed_parameters)
            yield from ((row.tool, parameter) for parameter in old.tool.parameters if parameter not in kept)


def _is_guarded_by(row: Row, handler: Handler) -> bool:
    return any(guard.reading.identity == handler.reading.identity for guard in row.guards)


def lock_outs(before: Table, after: Table, when: str) -> Iterator[Finding]:
    """A hook has always failed, or starts to, and the agent now blocks on that."""
    earlier = {handler.reading.identity: handler for handler in before.handlers if handler.awaited}
    for handler in after.handlers:
        old = earlier.get(handler.reading.identity)
        if old is None or not handler.awaited:
            continue
        newly = set(handler.reading.locked_out) - set(old.reading.locked_out)
        names = [name for name in handler.selections if name in newly]
        if not names:
            continue
        names.sort(key=lambda name: not after.rows[name].tool.mutating)
        yield Finding(
            "upgrade-blocks-work",
            f"{when}, {handler.reading.label} fails on a harmless call to {listing(names)}, and that blocks the call",
            "Fix the hook, or remove it, before you upgrade. `audit probe --shell ls` shows what it answers.",
            handler.verdict(names[0]).at or handler.hook.at,
            tools=tuple(names),
            subject=handler.reading.identity,
            evidence=after.provider.catalog.failure_evidence,
        )


def new_tools(before: Table, after: Table, when: str, *, also_known: bool) -> Iterator[Finding]:
    """New tools of unknown effect that reach no guard; with `also_known`, those that are known to change things too."""
    in_use = before.provider.catalog
    if in_use.unverified and not after.provider.catalog.unverified and not also_known:
        yield _behind_the_version_in_use(in_use)
    for name in after.provider.catalog.tools:
        row = after.rows.get(name)
        if row is None or predecessor(row, before) or row.coverage == "removed":
            continue
        concerns = row.tool.effect == "unknown" or (also_known and row.tool.mutating)
        if concerns and not row.guards:
            yield _new_tool(after, row, when)


def _behind_the_version_in_use(in_use: Catalog) -> Finding:
    """As for `--preview latest`, where the catalog's latest is older than what the team runs."""
    name = in_use.provider
    fix = "Upgrade hook-audit, or describe the release in your own catalog and pass --catalog."
    if in_use.behaviour.npm_package:
        fix = f"Install the new release, and ask it: `audit --preview {name}@latest --agent PATH`."
    message = f"{name} {in_use.version}, which is in use, is newer than the catalog, so this preview shows no upgrade"
    return Finding("unverified-version", message, fix, level="error", subject=in_use.version)


def _new_tool(table: Table, row: Row, when: str) -> Finding:
    tool = row.tool
    in_doubt = any(handler.may_stop(tool.name) for handler in table.handlers)
    reach = f"may reach no guard ({row.reason})" if in_doubt else "reaches no guard"
    message = f"{when}, the new tool {tool.name} {reach}"
    fix = f"Add {tool.seen_as} to a guard's matcher."
    if tool.effect == "unknown":
        entry = f"tools: {{{table.provider.name}: {{{tool.name}: {tool.suggested_effect or 'EFFECT'}}}}}"
        fix = f"Guard {tool.seen_as}, or state its effect in the policy. A guess from its parameters: `{entry}`."
    else:
        message += f". Its effect is {tool.effect}"
    if tool.description:
        message += f'. The agent describes it as: "{tool.description}"'
    return Finding(
        "new-tool",
        message,
        fix,
        table.setup.first_file,
        level="warning" if in_doubt or is_minor(tool) else None,
        tools=(tool.name,),
        evidence=tool.evidence,
    )


def without_repeats(findings: Sequence[Finding]) -> list[Finding]:
    """A new tool is not also reported as uncovered, and a guard's wrong input is reported at its worst level alone."""
    new = {name for finding in findings if finding.rule == "new-tool" for name in finding.tools}
    broken = {finding.subject for finding in findings if finding.rule == "wrong-input" and finding.severity == "error"}

    def repeats(finding: Finding) -> bool:
        if finding.rule == "uncovered-tool":
            return new.issuperset(finding.tools)
        return finding.rule == "wrong-input" and finding.severity != "error" and finding.subject in broken

    return [finding for finding in findings if not repeats(finding)]


def with_remarks(target: TargetReport, before: Table, after: Table) -> TargetReport:
    """With what is worth knowing about an upgrade, whether or not it is a finding."""
    withdrawn = [tool.name for tool in _withdrawn(before, after)]
    remarks = []
    if withdrawn and (shells := _shells(after)):
        remarks.append(f"No longer offered: {listing(withdrawn)}. That work goes to {listing(shells)}.")
    old, new = before.provider.catalog, after.provider.catalog
    if old.version != new.version:
        remarks += map(_undated_remark, dict.fromkeys((*old.undated, *new.undated)))
    tools = [replace(tool, reason="no longer offered") if tool.name in withdrawn else tool for tool in target.tools]
    return replace(target, tools=tuple(tools), changes=(*target.changes, *remarks))


def _undated_remark(changes: Undated) -> str:
    return (
        f"This upgrade may or may not change {listing(changes.names)}: "
        f"that came after {changes.after} and by {changes.by}, at a release that is not known."
    )
