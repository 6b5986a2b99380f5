"""Which effects a guard is for, and which tools a finding may ask it to cover."""

from collections.abc import Sequence

from auditor.auditing.coverage.model import AuditedGuard, Handler, Row, Table
from auditor.catalog.model import Effect, Tool
from auditor.findings.phrases import listing


def guardable_rows(table: Table, effect: Effect, explained: set[str]) -> list[Row]:
    """The rows of one effect on which a guard could be put, and about which nothing else is reported."""
    rows = [row for name, row in table.rows.items() if row.tool.effect == effect and name not in explained]
    return [row for row in rows if _can_be_guarded(row) and (not is_minor(row.tool) or _edits_a_named_file(row.tool))]


def _can_be_guarded(row: Row) -> bool:
    if row.coverage == "unknown":
        return bool(row.undecided)  # otherwise it is not known whether a hook sees it
    return row.coverage not in ("removed", "unhookable")


def is_serious_gap(table: Table, handler: Handler, row: Row) -> bool:
    """Whether a guard of this tool's effect certainly leaves a default tool open. Its matcher or its code may."""
    tool = row.tool
    is_hearsay = tool.evidence is not None and tool.evidence.kind in ("reported", "disputed")
    if tool.availability != "default" or row.guards or row.undecided or is_hearsay:
        return False
    if handler.hook.scope or handler.is_idle:
        return False
    guarded = (table.rows[name].tool for name in handler.selections if handler.may_stop(name))
    return any(other.effect == tool.effect and other.availability != "niche" for other in guarded)


def is_minor(tool: Tool) -> bool:
    """Niche, or there by default only on a platform that the policy does not list."""
    return tool.availability == "niche" or (tool.availability != "default" and bool(tool.default_on))


def _edits_a_named_file(tool: Tool) -> bool:
    """A notebook editor is niche, but a guard on paths is as much needed there as on its siblings."""
    return tool.effect == "file-write" and tool.call is not None


def _takes_no_file(tool: Tool) -> bool:
    """True for a tool such as one that makes a worktree, whose calls hold no path for a guard to check."""
    return tool.effect == "file-write" and tool.availability == "niche" and tool.call is None


def guards_effect(table: Table, handler: Handler, effect: Effect) -> bool:
    for name, selection in handler.selections.items():
        tool = table.rows[name].tool
        if not selection.selected or tool.effect != effect or _takes_no_file(tool):
            continue
        if handler.may_stop(name) and not _is_unknown_for_lack_of_facts(handler, tool):
            return True
    return False


def _is_unknown_for_lack_of_facts(handler: Handler, tool: Tool) -> bool:
    """No catalog knows this tool's arguments, so `unknown` says nothing of the hook."""
    return handler.verdict(tool.name).kind == "unknown" and tool.call is None


def blocks_no_known_tool(table: Table, handler: Handler) -> bool:
    """It lets every tool through, except perhaps those whose arguments no catalog knows."""
    left = [table.rows[name].tool for name in handler.selections if handler.may_stop(name)]
    if len(left) == len(handler.selections):
        return not handler.may_block
    return all(_is_unknown_for_lack_of_facts(handler, tool) for tool in left)


def handler_for(guard: AuditedGuard, table: Table, effect: Effect) -> Handler | None:
    return next((handler for handler in guard.handlers if guards_effect(table, handler, effect)), None)


def registrations(table: Table, guard: AuditedGuard) -> list[Handler]:
    """Every pre-tool handler with the guard's command, those that can block nothing included."""
    identity = guard.reading.identity
    return [handler for handler in table.handlers if handler.reading.identity == identity and handler.awaited]


def who_sees(handlers: Sequence[Handler]) -> str:
    labels = dict.fromkeys(handler.reading.label for handler in handlers)
    return f"{listing(labels, 3)} {'sees' if len(labels) == 1 else 'see'}"
