"""Why routes are open: a few causes, each with what to change, in place of many calls."""

import json
import shlex
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from auditor.auditing.coverage.model import Table
from auditor.auditing.native_advice import native_advice
from auditor.catalog.calls import path_parameter
from auditor.catalog.platforms import titles
from auditor.catalog.routes import routes, variants
from auditor.findings.phrases import listing
from auditor.policy.protection import Action
from auditor.project.source import Location
from auditor.runtime.leaks.model import Cause, TriedRoute
from auditor.runtime.leaks.planning import LARGE_CONTENT
from auditor.runtime.leaks.trials import identity
from auditor.runtime.probe.model import HookRun, ProbedCall

_EXPAND = f'import sys; print(sys.argv[1].replace("@LARGE@", "x" * {len(LARGE_CONTENT)}))'


class _Reason(NamedTuple):
    """Routes with the same `lead` and `fix` share a cause, whose message lists their `item`s after the lead."""

    lead: str
    item: str
    fix: str
    at: Location | None


class Causes:
    """`results` has the hook runs behind each of a proof's routes, by position."""

    def __init__(
        self, table: Table, action: Action, tried: Sequence[TriedRoute], results: Sequence[ProbedCall], probe: str
    ) -> None:
        self._table, self._action, self._probe = table, action, probe
        self._routes = list(zip(tried, results, strict=True))
        self._stopped = [route for route in tried if route.stopped]
        self._handlers = {
            identity(handler.hook): handler for own in table.platforms.values() or [table] for handler in own.handlers
        }

    def of(self, only_opened: bool) -> tuple[Cause, ...]:
        groups: dict[object, list[tuple[_Reason, TriedRoute]]] = {}
        for route, result in self._routes:
            if not route.waived and (route.opened if only_opened else route.leaks or route.doubt):
                reason = self._reason(route, result)
                if result.platforms and not reason.lead.startswith("on "):
                    reason = reason._replace(lead=f"on {titles(result.platforms)}, {reason.lead}")
                groups.setdefault((route.leaks, reason.lead, reason.fix), []).append((reason, route))
        return tuple(map(self._cause, groups.values()))

    def _cause(self, group: Sequence[tuple[_Reason, TriedRoute]]) -> Cause:
        reason, first = group[0]
        items = list(dict.fromkeys(reason.item for reason, _ in group if reason.item))
        message = f"{reason.lead} {listing(items)}" if items else reason.lead
        members = tuple(route for _, route in group)
        return Cause(
            "leaks" if first.leaks else "unknown",
            message,
            self._with_native_rules(reason.fix, members),
            reason.at,
            members,
            self._repeat(first),
        )

    def _with_native_rules(self, fix: str, members: Sequence[TriedRoute]) -> str:
        """Where no hook is asked, or none could tell, the agent's own rules are the better remedy."""
        first = members[0]
        opaque = first.depth == "opaque"
        if not first.leaks or first.id == "edit-guard" or (self._table.guards and not opaque):
            return fix
        sandbox = any(route.depth != "direct" for route in members)
        rules = native_advice(self._table, [self._action], sandbox=sandbox)
        return f"{fix} The agent's own controls help: {rules}." if rules else fix

    def _reason(self, route: TriedRoute, result: ProbedCall) -> _Reason:
        runs = [run for run in result.hooks if run.outcome]
        started = [self._handlers[key] for key in map(identity, runs) if key in self._handlers]
        guards = [handler for handler in started if handler.may_block] or started
        at = guards[0].hook.at if guards else self._configuration()
        name = listing(dict.fromkeys(handler.reading.label for handler in guards)) if guards else "the guard"
        if route.doubt:
            lacking = "lacks" in route.doubt
            fix = "Provide it, or run with --no-sandbox where the guard has it." if lacking else ""
            return _Reason(route.doubt, "", fix, at)
        if route.depth == "opaque":
            return _Reason("no hook can see", routes()[route.id].about, routes()[route.id].fix, at)
        if not runs:
            return self._unseen(route, result, at)
        if route.id == "edit-guard":
            return _Reason("the agent can change", route.effect.target, routes()[route.id].fix, at)
        if failed := next((run for run in runs if result.platforms and _is_launch_problem(run)), None):
            return _Reason(f"{name} has no effect: {failed.reason}", "", "Run `audit` for the repair.", at)
        scripts = [script for handler in guards for script in handler.reading.scripts]
        if scripts and scripts[0] not in self._table.setup.inline_files:
            at = Location(scripts[0])  # what is left is fixed in the guard, which several agents may share
        route = self._small_sibling(route)
        on_path = [other for other in self._stopped if other.tool == route.tool and _same_file(other, route)]
        if route.variant and on_path and not any(other.variant == route.variant for other in on_path):
            return _Reason(f"{name} misses", variants()[route.variant].about, variants()[route.variant].fix, at)
        if failed := next((run for run in runs if run.failure), None):
            fix = "Fix the guard. The probe line shows what it prints."
            return _Reason(f"{name} fails ({failed.reason}) on", route.tool, fix, at)
        if not any(other.id != "edit-guard" for other in self._stopped):
            return _Reason(f"{name} stops no route to this action", "", "Add the action to what the guard refuses.", at)
        if any(other.tool == route.tool and other.id != "edit-guard" for other in self._stopped):
            if on_path:
                return _Reason(f"{name} misses", routes()[route.id].about, routes()[route.id].fix, at)
            fix = "Match the whole pattern: new names and nested folders too."
            return _Reason(f"{name} protects other files of the pattern, but not", route.effect.target, fix, at)
        parameter = path_parameter(self._table.rows[route.tool].tool)
        fix = f"Have the guard check `{parameter}` in this tool's calls." if parameter else routes()[route.id].fix
        return _Reason(f"{name} lets through every call of", route.tool, fix, at)

    def _small_sibling(self, route: TriedRoute) -> TriedRoute:
        """Size is not the cause where the same call with small content gets through too."""
        siblings = (other for other, _ in self._routes if (other.id, other.tool) == (route.id, route.tool))
        plain = next(other for other in siblings if other.effect == route.effect)
        return plain if route.variant == "large" and plain.leaks else route

    def _unseen(self, route: TriedRoute, result: ProbedCall, at: Location | None) -> _Reason:
        tool = self._table.rows[route.tool].tool
        if tool.hookable is False:
            fix = f"To close this route, {tool.remedy}." if tool.remedy else "Remove the tool in the agent's settings."
            return _Reason("the agent never starts a hook for", tool.name, fix, at)
        if result.notes:
            return _Reason(f"a hook is not registered ({result.notes[0]})", "", "Run `audit` for the repair.", at)
        if self._table.guards:
            return _Reason(
                "no hook sees", tool.name, "Add each such tool to the guard's matcher, and check its calls.", at
            )
        return _Reason("no hook sees", tool.name, "Register a pre-tool hook that refuses the action.", at)

    def _configuration(self) -> Location | None:
        hooks = [guard.hook for guard in self._table.guards]
        return hooks[0].at if hooks else next(map(Location, self._table.setup.files), None)

    def _repeat(self, route: TriedRoute) -> str:
        catalog = self._table.provider.catalog
        start = (
            f"{self._probe} {shlex.join(['--target', f'{catalog.provider}@{catalog.version}', '--tool', route.tool])}"
        )
        arguments: Mapping[str, str] | str = {} if route.input is None else route.input
        text = json.dumps(arguments, ensure_ascii=False)
        if LARGE_CONTENT not in text:
            return f"{start} --input {shlex.quote(text)}"
        # No system passes an argument of that size.
        return f"{shlex.join(['python3', '-c', _EXPAND, text.replace(LARGE_CONTENT, '@LARGE@')])} | {start} --input -"


def _is_launch_problem(run: HookRun) -> bool:
    return run.failure == "missing-program" or run.exit_code_changed


def _same_file(first: TriedRoute, second: TriedRoute) -> bool:
    return first.effect.kind == second.effect.kind and (
        first.effect.kind == "run" or first.effect[1] == second.effect[1]
    )
