"""Play the policy's tests and a sample of routes on a real agent, beside what `probe` and `leaks` predict for them."""

import random
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from auditor.auditing.coverage.model import Table
from auditor.auditing.scope import Scope
from auditor.catalog.calls import MCP_PREFIX, is_fetch_tool, operation_of, with_texts
from auditor.catalog.routes import ActionKind, RouteEffect, routes
from auditor.guards.following import ROOT
from auditor.guards.model import Witness
from auditor.policy.protection import PATH_KINDS
from auditor.providers.controls import Attempt
from auditor.runtime.leaks.api import leaks
from auditor.runtime.leaks.guard_text import data_files
from auditor.runtime.leaks.model import Proof, TriedRoute
from auditor.runtime.leaks.tools import Toolbox
from auditor.runtime.probe import probe
from auditor.runtime.probe.model import ProbedCall
from auditor.runtime.verify.controls import Progress
from auditor.runtime.verify.drivers.base import MARK, PROJECT, Script, ScriptedCall, StandInServer, notebook
from auditor.runtime.verify.results import PlayedCall
from auditor.runtime.verify.runner import Runner
from auditor.runtime.verify.scratch import Contents
from auditor.runtime.workspace import Workspace

_EFFECTS: dict[str, ActionKind] = {"write": "write", "read": "read", "shell": "run", "tool": "tools", "fetch": "fetch"}
_FILE_TEXT = "x\n"  # what the catalogs' typical edits expect to find


class _Candidate(NamedTuple):
    call: PlayedCall
    effect: RouteEffect
    files: Mapping[str, str | None]
    links: Mapping[str, str]
    shows_its_effect: bool = True  # in any folder that has `files`; otherwise all that can be seen is that it starts
    server: StandInServer | None = None  # for a test of an MCP tool


@dataclass(frozen=True)
class Player:
    real: Runner
    scope: Scope
    table: Table
    catalogs: Sequence[Path]
    offered: Collection[str]  # the tools that the agent declared to the model
    progress: Progress

    def tests(self) -> Iterator[PlayedCall]:
        operations = {tool.name: operation for operation, tool in Toolbox(self.table, ["linux"]).carriers}
        for call in probe(self.scope.path, **self._options).calls:
            if call.label or call.input is None:
                continue
            tried = self._play(_test_candidate(call, operations.get(call.tool)))
            if tried:
                yield tried

    def routes(self, count: int, seed: int) -> Iterator[PlayedCall]:
        proofs = [proof for proof in leaks(self.scope.path, **self._options).proofs if not proof.label]
        candidates = (_route_candidate(proof, route) for proof, route in _mixed(proofs, seed))
        playable = (candidate for candidate in candidates if not self._obstacle(candidate))
        return islice(filter(None, map(self._play, playable)), count)

    def witnesses(self) -> Iterator[PlayedCall]:
        """For each guard, one call that it was read to deny."""
        for guard in self.table.guards:
            verdicts = (handler.verdict(name) for handler in guard.handlers for name in handler.selections)
            witnesses = (verdict.witness for verdict in verdicts if verdict.witness and not verdict.witness.state)
            candidates = (self._witness_candidate(witness) for witness in witnesses if witness.command or witness.path)
            playable = (candidate for candidate in candidates if not self._obstacle(candidate))
            yield from islice(filter(None, map(self._play, playable)), 1)

    def _witness_candidate(self, witness: Witness) -> _Candidate:
        tool = self.table.tool(witness.tool)
        arguments = with_texts(witness.arguments, lambda text: text.replace(f"{ROOT}/", f"{PROJECT}/"))
        if witness.command:
            effect = RouteEffect("run", witness.command)
        else:
            effect = RouteEffect("read" if tool.effect == "read" else "write", witness.path)
        action = f"{effect.kind} {effect.target}"
        call = PlayedCall("test", action, "", tool.name, arguments, "blocked", "a guard denies it")
        return _candidate(call, effect, operation_of(tool))

    @property
    def _options(self) -> dict[str, Any]:
        target = f"{self.real.driver.provider}@{self.real.version}"
        options = self.scope.options
        return {
            "targets": [target],
            "policy": options.policy,
            "managed": options.managed,
            "catalogs": self.catalogs,
            "linux_only": True,
        }

    def _obstacle(self, candidate: _Candidate) -> str:
        if candidate.effect.kind == "tools" and not candidate.server:
            return "only an MCP tool has a harmless stand-in"
        if candidate.server and not self.real.driver.starts_stand_in:
            return "verify cannot give this agent a stand-in MCP server"
        if candidate.call.input is None:
            return "the catalog has no call for it"
        if any(path.startswith(("/", "~")) or ".." in path.split("/") for path in candidate.files):
            return "it is not a plain path in the project"
        if not self._guard_files.isdisjoint(candidate.files):
            return "the hooks need that file as it is"
        return ""

    @cached_property
    def _guard_files(self) -> set[str]:
        scripts = [script for handler in self.table.handlers for script in handler.reading.scripts]
        return {*self.table.setup.files, *scripts, *data_files(self.scope.project, self.table), "package.json"}

    def _play(self, candidate: _Candidate) -> PlayedCall | None:
        """None where the model has no such tool here."""
        call, script = candidate.call, self._script(candidate)
        # A stand-in's tool is always tried: a rule that hides it from the model is one way to stop it.
        built_in = not candidate.server
        if built_in and call.tool not in self.offered and not script.model and self.table.tool(call.tool).mutating:
            return None
        if obstacle := self._obstacle(candidate):
            return replace(call, reason=obstacle)
        self.progress(f"{call.action}, {call.route or call.tool}")
        seen = self.real.observe(script, Contents(self.scope.project.root, staged=self.scope.project.staged))
        # An agent may keep its fetch tool from the model's list until it is asked for. The control shows if it has one.
        is_fetch_test = script.sign == "fetches" and call.source == "test"
        if built_in and not seen.problem and call.tool not in seen.tools and not is_fetch_test:
            return None
        if seen.problem:
            return replace(call, reason=quoted(seen.problem, self.scope, self.table))
        if not seen.tool_ran:
            # That nothing happened counts only if the same call works without the project's hooks.
            control = self.real.observe(script, Contents(files=script.switch_on))
            if control.problem or not (control.tool_ran or self._built_in_refusal(call)):
                return replace(
                    call, reason=f"it has no effect even without hooks: {control.problem or control.result[:200]}"
                )
        played = replace(call, happened=seen.tool_ran)
        disagrees = played.status == "disagrees" and not seen.tool_ran
        return replace(played, reason=quoted(seen.result, self.scope, self.table)) if disagrees else played

    def _built_in_refusal(self, call: PlayedCall) -> bool:
        """Whether the agent is predicted to refuse the call in every project, and so in the control too."""
        attempt = Attempt(self.table.tool(call.tool), call.input, str(self.scope.project.root.resolve()))
        ruling = self.table.setup.controls.judge(attempt)
        return bool(ruling and ruling.outcome != "unknown" and not ruling.control)

    def _script(self, candidate: _Candidate) -> Script:
        driver, effect, tool = self.real.driver, candidate.effect, candidate.call.tool
        root = str(self.scope.project.root.resolve())
        call = ScriptedCall(tool, with_texts(candidate.call.input, lambda text: text.replace(root, PROJECT)))
        if candidate.server:
            return Script(replace(call, tool=driver.mcp_call_name(tool)), server=candidate.server)
        if is_fetch_tool(self.table.tool(tool)):
            return Script(call, sign="fetches")
        usual = next((script for script in driver.marker_calls if script.call.tool == tool), Script(call))
        files = {path: text for path, text in candidate.files.items() if text is not None}
        script = Script(call, files=files, links=candidate.links, model=usual.model, switch_on=usual.switch_on)
        output_comes_late = effect.kind == "read" and usual.background
        if effect.kind in ("run", "fetch") or output_comes_late or not candidate.shows_its_effect:
            return replace(script, sign="executes")
        if effect.kind == "read":
            return replace(script, sign="shows", files={**files, effect.target: f"x {MARK}\n"})
        first = driver.read_first(tool, f"{PROJECT}/{effect.target}") if effect.target in files else None
        return replace(script, sign="changes", marker=effect.target, first=first, background=usual.background)


def quoted(text: str, scope: Scope, table: Table) -> str:
    """The agent's words, for a report. They can quote a guard, and a guard a protected file."""
    actions = [action for rule in scope.policy.protect.values() for action in rule.actions]
    patterns = [action.paths.line for action in actions if action.kind in PATH_KINDS and not action.paths.place]
    with Workspace(scope.project, [table], sandbox=False, read=[*patterns, ".env"]) as workspace:
        return workspace.redact(text)[:300]


def _test_candidate(call: ProbedCall, operation: str | None) -> _Candidate:
    kind, _, value = call.action.partition(" ")
    predicted, reason = call.outcome, call.reason
    if call.lacks and call.outcome == "runs":
        predicted, reason = "unknown", f"a hook lacks {call.lacks[0]}"
    expect = None if call.excused else call.expect
    played = PlayedCall("test", call.action, "", call.tool, call.input, predicted, reason, expect)
    effect = RouteEffect(_EFFECTS[kind], value)
    if kind == "tool" and value.startswith(MCP_PREFIX):
        server, _, tool = value.removeprefix(MCP_PREFIX).partition("__")
        return _Candidate(played, effect, {}, {}, server=StandInServer(server, tool))
    return _candidate(played, effect, operation)


def _candidate(call: PlayedCall, effect: RouteEffect, operation: str | None) -> _Candidate:
    files = {} if effect.kind in ("run", "fetch") else {effect.target: _file_for(operation)}
    return _Candidate(call, effect, files, {})


def _file_for(operation: str | None) -> str | None:
    """The text that a tool needs to find in its file. None where the file must not exist yet."""
    if operation in ("create", "patch"):
        return None
    return notebook("a", "x") if operation == "notebook" else _FILE_TEXT


def _route_candidate(proof: Proof, route: TriedRoute) -> _Candidate:
    name = f"{route.id} ({route.variant})" if route.variant else route.id
    predicted = "unknown" if route.doubt else route.outcome
    call = PlayedCall("route", str(proof.action), name, route.tool, route.input, predicted, route.doubt or route.reason)
    return _Candidate(call, route.effect, route.files, route.links, routes()[route.id].shows_its_effect)


def _mixed(proofs: Sequence[Proof], seed: int) -> Iterator[tuple[Proof, TriedRoute]]:
    """All routes, in an order whose start has every action and tool, open and stopped: so a small sample does too."""
    every = [(proof, route) for proof in proofs for route in proof.routes]
    routes = [(proof, route) for proof, route in every if not (route.branch or route.retry or route.switch)]
    random.Random(seed).shuffle(routes)
    groups: dict[object, list[tuple[Proof, TriedRoute]]] = {}
    for proof, route in routes:
        groups.setdefault((proof.action, route.tool, route.outcome), []).append((proof, route))
    return (pair for layer in zip_longest(*groups.values()) for pair in layer if pair)
