"""What `audit enforce` wrote, or would write, and what remains, as text and JSON."""

from collections.abc import Iterator
from typing import Any, Literal

from auditor.project.source import Source
from auditor.providers.enforcement import HOOK
from auditor.repair.diff import unified
from auditor.repair.enforce.manifest import MANIFEST
from auditor.repair.enforce.planning import GUARD, Enforced, Plan
from auditor.reports.repairs import painted_diff
from auditor.reports.terminal import Terminal, plural

Mode = Literal["write", "dry-run", "check"]

_NO_AGENT = "No agent's configuration was found. Name the agents with --target, or under `targets` in the policy."


def document(plan: Plan, mode: Mode) -> dict[str, Any]:
    return {
        "written": mode == "write",
        "up_to_date": bool(plan.agents) and not plan.files,
        "files": [
            {"file": path, "change": _change(*sides), "diff": "\n".join([*_diff(path, *sides), ""])}
            for path, sides in sorted(plan.files.items())
        ],
        "agents": [
            {
                "provider": agent.catalog.provider,
                "version": agent.catalog.version,
                "enforced": agent.registration is not None,
                "native": [
                    {"file": entry.file, "key": ".".join(entry.keys) or None, "value": entry.value}
                    for entry in agent.native
                ],
                "costs": list(agent.costs),
                "trust": agent.catalog.behaviour.trust or None,
                "remains": list(agent.remains),
            }
            for agent in plan.agents
        ],
        "remains": list(_remains(plan)),
    }


def text(plan: Plan, mode: Mode, terminal: Terminal) -> Iterator[str]:
    if plan.rules and not plan.agents:
        yield from terminal.wrap(_NO_AGENT)
        return
    for path, sides in sorted(plan.files.items()) if mode == "dry-run" else ():
        if path not in (HOOK, GUARD, MANIFEST):  # the same in every project, or bookkeeping
            yield from painted_diff(_diff(path, *sides), terminal)
    if plan.files:
        yield terminal.paint({"write": "Wrote", "dry-run": "Would write", "check": "Behind the policy"}[mode], "bold")
        yield from terminal.columns([(path, _change(*sides)) for path, sides in sorted(plan.files.items())])
        yield ""
    if mode != "check" and plan.agents:
        for agent in plan.agents:
            yield from _agent(agent, terminal)
        yield terminal.paint("On every agent", "bold")
        for line in _remains(plan):
            yield from terminal.wrap(line, "  open: ")
        yield ""
    yield from terminal.wrap(_conclusion(plan, mode), style="bold")


def _change(old: str | None, new: str | None) -> str:
    return "new" if old is None else "removed" if new is None else "changed"


def _diff(path: str, old: str | None, new: str | None) -> list[str]:
    return unified(Source(path, old or ""), Source(path, new or ""))


def _agent(agent: Enforced, terminal: Terminal) -> Iterator[str]:
    catalog = agent.catalog
    title = terminal.paint(f"{catalog.title} {catalog.version}", "bold")
    native = f" and {plural(len(agent.native), 'native setting')}" if agent.native else ""
    yield f"{title}: the guard{native}" if agent.registration else title
    for cost in agent.costs:
        yield from terminal.wrap(f"{cost[0].upper()}{cost[1:].rstrip('.')}.", "  cost: ", style="yellow")
    if agent.registration and catalog.behaviour.trust:
        yield from terminal.wrap(f"Nothing holds until {catalog.behaviour.trust}.", "  to do: ", style="yellow")
    for line in agent.remains:
        yield from terminal.wrap(line, "  open: ")
    yield ""


def _remains(plan: Plan) -> Iterator[str]:
    if not plan.agents:
        return
    if direct := [rule.name for rule in plan.rules if rule.depth == "direct"]:
        yield f"Inline programs and searches of a whole folder get past {', '.join(direct)}: set `depth: indirect`."
    bare = [agent.catalog.title for agent in plan.agents if agent.registration and not agent.costs]
    unseen = "No guard sees into a script, encoded text or an MCP server"
    if not any(agent.costs for agent in plan.agents):
        yield f"{unseen}. `depth: opaque` turns on the sandbox of the agents that have one."
    else:
        rest = f" {', '.join(bare)}: no sandbox was turned on." if bare else ""
        yield f"{unseen}. A sandbox keeps scripts from files, but not from commands, and holds no MCP server.{rest}"
    if any(action.kind == "read" for rule in plan.rules for action in rule.actions):
        yield "A file that was ever committed can be read from git's history."
    if plan.platforms == ("linux",):
        yield "This is written for Linux. If anyone works on macOS or Windows, list them under `platforms` first."


def _conclusion(plan: Plan, mode: Mode) -> str:
    if not plan.files:
        return "The controls match the policy."
    if mode != "write":
        return f"{plural(len(plan.files), 'file')} would change. Run `audit enforce`."
    if not plan.rules:
        return "The policy protects nothing, so all that `audit enforce` wrote is removed."
    return "Prove it with `audit leaks`, then commit these files."
