"""What `audit enforce` wrote, or would write, and what remains, as text and JSON."""

from collections.abc import Iterator
from typing import Any, Literal

from auditor.catalog.platforms import TITLES, titles
from auditor.findings.phrases import listing
from auditor.project.source import Source
from auditor.repair.diff import unified
from auditor.repair.enforce.drafts import Change
from auditor.repair.enforce.results import Enforced, Plan
from auditor.reports.repairs import painted_diff
from auditor.reports.terminal import Terminal, plural

Mode = Literal["write", "dry-run", "check"]

_NO_AGENT = "No agent's configuration was found. Name the agents with --target, or under `targets` in the policy."
_HEADINGS: dict[Mode, str] = {"write": "Wrote", "dry-run": "Would write", "check": "Behind the policy"}


def document(plan: Plan, mode: Mode) -> dict[str, Any]:
    return {
        "written": mode == "write",
        "up_to_date": bool(plan.agents) and not plan.files,
        "files": [
            {"file": path, "change": _kind(change), "diff": "\n".join([*_diff(path, change), ""])}
            for path, change in sorted(plan.files.items())
        ],
        "removed": [{"rule": name, "actions": list(actions)} for name, actions in plan.removed.items()],
        "kept": [{"policy": central.name, "rules": central.rule_names} for central in plan.kept],
        "dropped": list(plan.dropped),
        "agents": [_agent_document(agent) for agent in plan.agents],
        "remains": list(_remains(plan)),
    }


def _agent_document(agent: Enforced) -> dict[str, Any]:
    return {
        "provider": agent.catalog.provider,
        "version": agent.catalog.version,
        "enforced": agent.has_guard,
        "native": [
            {"file": entry.file, "key": ".".join(entry.keys) or None, "value": entry.value} for entry in agent.native
        ],
        "costs": list(agent.costs),
        "trust": agent.catalog.behaviour.trust or None,
        "remains": list(agent.remains),
    }


def text(plan: Plan, mode: Mode, again: str, terminal: Terminal) -> Iterator[str]:
    """`again` is the command that writes what this run only shows."""
    if plan.lacks_agent:
        yield from terminal.wrap(_NO_AGENT)
        return
    if mode == "dry-run":
        for path, change in sorted(plan.files.items()):
            if not plan.layer.holds(path) or path == plan.layer.own("rules.json"):  # the rest is alike everywhere
                yield from painted_diff(_diff(path, change), terminal)
    if plan.files:
        yield terminal.paint(_HEADINGS[mode], "bold")
        yield from terminal.columns(_file_rows(plan))
        yield ""
    yield from _rule_changes(plan, mode, terminal)
    if mode != "check" and plan.agents:
        for agent in plan.agents:
            yield from _agent(agent, terminal)
        yield terminal.paint("On every agent", "bold")
        for line in _remains(plan):
            yield from terminal.wrap(line, "  open: ")
        yield ""
    yield from terminal.wrap(_conclusion(plan, mode, again), style="bold")


def _kind(change: Change) -> str:
    if change.before is None:
        return "new"
    return "removed" if change.after is None else "changed"


def _diff(path: str, change: Change) -> list[str]:
    return unified(Source(path, change.before or ""), Source(path, change.after or ""))


def _file_rows(plan: Plan) -> list[tuple[str, str]]:
    """The guard's many files share one row."""
    own = [_kind(change) for path, change in plan.files.items() if plan.layer.holds(path)]
    rows = [(path, _kind(change)) for path, change in plan.files.items() if not plan.layer.holds(path)]
    if own:
        kind = own[0] if len(set(own)) == 1 else "changed"
        rows.append((plan.layer.own(""), f"{plural(len(own), 'file')}, {kind}"))
    return sorted(rows)


def _rule_changes(plan: Plan, mode: Mode, terminal: Terminal) -> Iterator[str]:
    if plan.removed:
        yield terminal.paint("No longer forbidden" if mode == "write" else "Would no longer be forbidden", "bold")
        yield from terminal.columns([((name, "yellow"), ", ".join(gone)) for name, gone in plan.removed.items()])
        yield ""
    for central in plan.kept:
        rules = listing(central.rule_names, 8)
        yield from terminal.wrap(
            f"Kept from the central policy {central.name}, as it last was: {rules}. "
            "--policy brings that up to date, and --drop-central removes it."
        )
        yield ""


def _agent(agent: Enforced, terminal: Terminal) -> Iterator[str]:
    catalog = agent.catalog
    title = terminal.paint(f"{catalog.title} {catalog.version}", "bold")
    native = f" and {plural(len(agent.native), 'native setting')}" if agent.native else ""
    yield f"{title}: the guard{native}" if agent.has_guard else title
    for cost in agent.costs:
        yield from terminal.wrap(f"{cost[0].upper()}{cost[1:].rstrip('.')}.", "  cost: ", style="yellow")
    if agent.has_guard and catalog.behaviour.trust:
        yield from terminal.wrap(f"Nothing holds until {catalog.behaviour.trust}.", "  to do: ", style="yellow")
    for line in agent.remains:
        yield from terminal.wrap(line, "  open: ")
    yield ""


def _remains(plan: Plan) -> Iterator[str]:
    if not plan.agents:
        return
    if plan.dropped:
        yield f"Dropped, and so without controls: {', '.join(plan.dropped)}."
    if direct := [rule.name for rule in plan.rules if rule.depth == "direct"]:
        yield f"Inline programs and searches of a whole folder get past {listing(direct, 8)}: set `depth: indirect`."
    yield _unseen(plan)
    if any(action.kind == "read" for rule in plan.rules for action in rule.actions):
        yield "A file that was ever committed can be read from git's history."
    if others := [platform for platform in TITLES if platform not in plan.platforms]:
        yield f"The hooks may not start on {titles(others)}, which the policy's `platforms` leave out."
    if "windows" in plan.platforms:
        yield "On Windows, `python` and `python3` must both start Python, not the Microsoft Store."


def _unseen(plan: Plan) -> str:
    unseen = "No guard sees into a script, encoded text or an MCP server."
    if not any(agent.costs for agent in plan.agents):
        return f"{unseen} `depth: opaque` turns on the sandbox of the agents that have one."
    text = f"{unseen} A sandbox keeps scripts from files, but not from commands, and holds no MCP server."
    if bare := [agent.catalog.title for agent in plan.agents if agent.has_guard and not agent.costs]:
        text += f" {', '.join(bare)}: no sandbox was turned on."
    return text


def _conclusion(plan: Plan, mode: Mode, again: str) -> str:
    if not plan.files:
        return "The controls match the policy." if plan.agents else "There is nothing to remove."
    if mode != "write":
        return f"{plural(len(plan.files), 'file')} would change. Run `{again}`."
    if not plan.agents:
        return "All that `audit enforce` wrote is removed."
    return "Prove it with `audit leaks`, then commit these files."
