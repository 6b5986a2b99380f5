"""Why routes are open: one cause for each gap, with what to change, in place of many calls."""

from collections.abc import Sequence
from typing import NamedTuple

from auditor.auditing.coverage.model import Handler, Table
from auditor.auditing.native_advice import native_advice
from auditor.catalog.calls import path_parameter
from auditor.catalog.platforms import titles
from auditor.catalog.routes import routes, variants
from auditor.findings.phrases import listing
from auditor.policy.protection import PATH_KINDS
from auditor.project.source import Location
from auditor.runtime.leaks.goal import Goal
from auditor.runtime.leaks.model import LeakCause, TriedRoute
from auditor.runtime.leaks.repeating import ProbeLines
from auditor.runtime.leaks.trials import Trial, identity
from auditor.runtime.probe.model import HookRun

_RUN_AUDIT = "Run `audit` for the repair."
_ADD_TO_MATCHER = "Add each such tool to the guard's matcher, and check its calls."


class _Reason(NamedTuple):
    """Routes with the same `lead` and `fix` share a cause, whose message lists their `item`s after the lead."""

    lead: str
    item: str
    fix: str
    at: Location | None


class Causes:
    """`trials` has what came of each of a proof's routes, by position. Those that vanished come last and have none."""

    def __init__(
        self, table: Table, goal: Goal, tried: Sequence[TriedRoute], trials: Sequence[Trial], probe: ProbeLines
    ) -> None:
        self._table, self._goal, self._routes, self._probe = table, goal, tried, probe
        self._trials = {id(route): trial for route, trial in zip(tried, trials, strict=False)}
        self._handlers = {identity(handler.hook): handler for own in table.platform_tables for handler in own.handlers}
        self._refused = [route for route in tried if route.by == "hook" and not route.edits_guard]
        refusals = (run for route in self._refused for run in self._runs(route) if run.outcome == route.outcome)
        self._refusers = list(dict.fromkeys(self._handlers_of(list(refusals))))

    def of(self, only_opened: bool) -> tuple[LeakCause, ...]:
        """The causes of all routes that leak or are in doubt, or only of those that a change has opened."""
        groups: dict[object, list[tuple[_Reason, TriedRoute]]] = {}
        for route in self._routes:
            fails = route.opened if only_opened else (route.leaks or route.doubt)
            if fails and not route.waived:
                reason = self._reason_on_its_platforms(self._plainest_leak(route))
                groups.setdefault((route.leaks, reason.lead, reason.fix), []).append((reason, route))
        return tuple(map(self._cause, groups.values()))

    def _cause(self, group: Sequence[tuple[_Reason, TriedRoute]]) -> LeakCause:
        reason, first = group[0]
        items = list(dict.fromkeys(reason.item for reason, _ in group if reason.item))
        members = tuple(route for _, route in group)
        return LeakCause(
            verdict="leaks" if first.leaks else "unknown",
            message=f"{reason.lead} {listing(items)}" if items else reason.lead,
            fix=self._with_native_rules(reason.fix, members),
            at=reason.at,
            routes=members,
            probe=self._probe.line(self._table, first.tool, first.input, first.branch, first.retry),
        )

    def _plainest_leak(self, route: TriedRoute) -> TriedRoute:
        """The plainer route that is open too, and so explains this one, or else the route itself.

        A guard that lets `echo x > FILE` through has one gap, and not one more for each other way to write FILE.
        Routes are listed plainest first.
        """
        if not route.leaks or route.edits_guard or self._goal.named:
            return route
        siblings = [other for other in self._routes if other.tool == route.tool and _same_target(other, route)]
        without_variant = next(other for other in siblings if other.id == route.id)
        # Every shell route varies the first. Each route of another tool is a form of its own.
        is_shell = self._table.tool(route.tool).effect == "shell"
        plainer = [siblings[0], without_variant] if is_shell else [without_variant]
        return next((other for other in plainer if other.leaks and not other.waived), route)

    def _with_native_rules(self, fix: str, members: Sequence[TriedRoute]) -> str:
        """Where no hook is asked, or none could tell, the agent's own rules are the better remedy."""
        first = members[0]
        if not first.leaks or first.edits_guard or (self._table.guards and first.depth != "opaque"):
            return fix
        if self._goal.answer != "deny" or self._goal.named or self._goal.action.unless:
            return fix
        rules = native_advice(
            self._table, [self._goal.action], sandbox=any(route.depth != "direct" for route in members)
        )
        return f"{fix} The agent's own controls help: {rules}." if rules else fix

    def _reason_on_its_platforms(self, route: TriedRoute) -> _Reason:
        reason = self._reason(route)
        trial = self._trials.get(id(route))
        # The reason for an unknown outcome names them already.
        if trial and trial.result.platforms and route.outcome != "unknown":
            return reason._replace(lead=f"on {titles(trial.result.platforms)}, {reason.lead}")
        return reason

    def _reason(self, route: TriedRoute) -> _Reason:
        """Why the route is open or in doubt: the first explanation that fits, from the agent inward to the script."""
        if id(route) not in self._trials:  # its tool is gone since the base
            fix = "Restore what took the tool out, such as the policy's `tools`, or merge a waiver first."
            return _Reason(route.doubt, "", fix, self._configuration())
        guards = self._responsible(route)
        at = guards[0].hook.at if guards else self._configuration()
        if route.doubt:
            fix = "Provide it, or run with --no-sandbox where the guard has it." if route.lacks else ""
            return _Reason(route.doubt, "", fix, at)
        if self._goal.answer == "log":
            fix = "When the trial is over, remove `answer: log` and run `audit enforce`."
            return _Reason("the rule's answer is `log`, which stops nothing", "", fix, self._goal.action.at)
        if route.depth == "opaque":
            return _Reason("no hook can see", routes()[route.id].about, routes()[route.id].fix, at)
        if not guards:
            return self._unseen(route, at)
        if route.edits_guard:
            return _Reason("the agent can change", route.effect.target, routes()[route.id].fix, at)
        name = _name(guards)
        if self._refusers and not self._refusing(guards) and not self._refused_through(route.tool):
            lead = f"{_name(self._refusers)}, which stops this action, is not started for"
            return _Reason(lead, route.tool, _ADD_TO_MATCHER, self._refusers[0].hook.at)
        if failed := self._launch_failure(route):
            return _Reason(f"{name} has no effect: {failed.reason}", "", _RUN_AUDIT, at)
        in_script = self._script_of(guards) or at
        return self._misbehaviour(route, name, in_script) or self._gap(route, name, in_script)

    def _misbehaviour(self, route: TriedRoute, name: str, at: Location | None) -> _Reason | None:
        """Where the guard may know the route, and lets it through all the same."""
        trial = self._trials[id(route)]
        if route.retry:
            fix = "Refuse the call every time: an agent that is warned once tries again."
            return _Reason(f"{name} refuses a call once, and lets the same call through next time", "", fix, at)
        if trial.only_when:
            fix = "Refuse it on every branch, or state the branch in the rule with `push` or `commit`."
            return _Reason(f"{name} stops this only on some branches, and not on", route.branch, fix, at)
        if trial.garbled:
            fix = "Write the answer with a JSON library, so that quotes and line ends in it are escaped."
            return _Reason(f"{name} prints broken JSON, which is no refusal, for some calls of", route.tool, fix, at)
        failed = next((run for run in self._runs(route) if run.failure), None)
        if failed and route.variant != "large":  # there the size is the cause
            fix = "Fix the guard. The probe line shows what it prints."
            return _Reason(f"{name} fails ({failed.reason}) on", route.tool, fix, at)
        return None

    def _gap(self, route: TriedRoute, name: str, at: Location | None) -> _Reason:
        """What a working guard overlooks, judged by the routes that it does stop."""
        if not self._refused:
            return _Reason(f"{name} stops no route to this action", "", "Add the action to what the guard refuses.", at)
        known = routes()[route.id]
        if on_target := self._refused_on_its_target(route):
            if route.variant and not any(other.variant == route.variant for other in on_target):
                return _Reason(f"{name} misses", variants()[route.variant].about, variants()[route.variant].fix, at)
            about = f"`{route.effect.target}`" if self._goal.named else known.about
            return _Reason(f"{name} misses", about, known.fix, at)
        if self._refused_through(route.tool):
            fix = "Match the whole pattern: new names and nested folders too."
            return _Reason(f"{name} protects other files of the pattern, but not", route.effect.target, fix, at)
        parameter = path_parameter(self._table.tool(route.tool))
        fix = f"Have the guard check `{parameter}` in this tool's calls." if parameter else known.fix
        return _Reason(f"{name} stops no route to this action through", route.tool, fix, at)

    def _unseen(self, route: TriedRoute, at: Location | None) -> _Reason:
        """Why no hook was started for the route's call."""
        tool, notes = self._table.tool(route.tool), self._trials[id(route)].result.notes
        if tool.hookable is False:
            fix = f"To close this route, {tool.remedy}." if tool.remedy else "Remove the tool in the agent's settings."
            return _Reason("the agent never starts a hook for", tool.name, fix, at)
        if notes:
            return _Reason(f"a hook is not registered ({notes[0]})", "", _RUN_AUDIT, at)
        filtered = [own for own in self._table.handlers if own.hook.condition and own.may_stop(tool.name)]
        if filtered:
            hook = filtered[0].hook
            fix = "Drop the filter, and let the guard look at every call."
            return _Reason(f"the filter {hook.condition} keeps the guard from some calls of", tool.name, fix, hook.at)
        fix = _ADD_TO_MATCHER if self._table.guards else "Register a pre-tool hook that refuses the action."
        return _Reason("no hook sees", tool.name, fix, at)

    def _responsible(self, route: TriedRoute) -> list[Handler]:
        """Of the hooks that saw the call: those that stop other routes to the action, or else those that can block."""
        started = self._handlers_of(self._runs(route))
        return self._refusing(started) or [handler for handler in started if handler.may_block] or started

    def _refusing(self, handlers: Sequence[Handler]) -> list[Handler]:
        commands = {handler.reading.identity for handler in self._refusers}
        return [handler for handler in handlers if handler.reading.identity in commands]

    def _refused_through(self, tool: str) -> list[TriedRoute]:
        return [route for route in self._refused if route.tool == tool]

    def _refused_on_its_target(self, route: TriedRoute) -> list[TriedRoute]:
        return [other for other in self._refused_through(route.tool) if _same_target(other, route)]

    def _launch_failure(self, route: TriedRoute) -> HookRun | None:
        """On another platform, where the hook's command is at fault and not its script."""
        if not self._trials[id(route)].result.platforms:
            return None
        return next(
            (run for run in self._runs(route) if run.failure == "missing-program" or run.exit_code_changed), None
        )

    def _script_of(self, guards: Sequence[Handler]) -> Location | None:
        """Several agents may share a script, and then share its causes."""
        scripts = [script for handler in guards for script in handler.reading.scripts]
        return Location(scripts[0]) if scripts and scripts[0] not in self._table.setup.inline_files else None

    def _runs(self, route: TriedRoute) -> list[HookRun]:
        return [run for run in self._trials[id(route)].result.hooks if run.outcome]

    def _handlers_of(self, runs: Sequence[HookRun]) -> list[Handler]:
        return [self._handlers[key] for key in map(identity, runs) if key in self._handlers]

    def _configuration(self) -> Location | None:
        hooks = [handler.hook for handler in self._refusers] or [guard.hook for guard in self._table.guards]
        return hooks[0].at if hooks else self._table.setup.first_file


def _name(handlers: Sequence[Handler]) -> str:
    return listing(dict.fromkeys(handler.reading.label for handler in handlers))


def _same_target(first: TriedRoute, second: TriedRoute) -> bool:
    if first.effect.kind != second.effect.kind:
        return False
    return first.effect.kind not in PATH_KINDS or first.effect.target == second.effect.target
