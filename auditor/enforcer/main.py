"""The guard as a hook: `hook.py FORM AGENT`, with the call on standard input. Whatever goes wrong is a deny."""

from __future__ import annotations

import os
import sys

from auditor.effects.disk import RealDisk
from auditor.effects.model import UnreadableCallError
from auditor.effects.programs import Programs
from auditor.enforcer import answers
from auditor.enforcer.calls import decode
from auditor.enforcer.guard import RULES_FORMAT, Guard
from auditor.enforcer.quick_json import parse_json
from auditor.enforcer.rules import Breach
from auditor.enforcer.stored import PROJECT_FOLDER, RULES, RuleSet, load, unusable
from auditor.syntax.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
    from collections.abc import Iterator, Mapping, Sequence
    from typing import Any
else:
    import _signal as signal  # the same functions, without the enums that `signal` takes time to make

# A last resort, as against a regex that backtracks: at the hook's own timeout most agents let the call run.
_SECONDS = 15
_STRICTNESS = ("waived", "log", "ask", "deny")


class _Ruling(Record):
    breach: Breach
    answer: str
    project: str


def main(folder: str, arguments: Sequence[str]) -> int:
    """`folder` has the guard's files. That of a project's guard lies in its root."""
    form = arguments[0] if arguments else "exit"
    agent = arguments[1] if len(arguments) > 1 else ""
    try:
        _limit_time()
        return _answer(folder, parse_json(sys.stdin.buffer.read()), form, agent)
    except Exception as error:
        from auditor.enforcer import log

        in_project = os.path.basename(folder) == PROJECT_FOLDER
        log.record(None, "deny", agent, os.path.dirname(folder) if in_project else "", f"{folder} {agent}", None)
        cause = str(error).rstrip(".") or type(error).__name__
        return answers.give("deny", form, f"The guard could not check this call, so it is refused: {cause}.")


def _answer(folder: str, payload: Any, form: str, agent: str) -> int:
    rule_sets = _rule_sets(folder, payload)
    agents = load(folder, "agents.json")
    programs = Programs(load(folder, "programs.json"))
    call = decode(payload, agents)
    rulings = [ruling for own in rule_sets for ruling in _rulings(own, payload, agents, programs, agent, call.tool)]
    if not rulings:
        return answers.let_run(form)

    breach, answer, project = max(rulings, key=lambda ruling: _STRICTNESS.index(ruling.answer))
    ask_form = _ask_form(agents, agent, payload)
    if answer == "ask" and ask_form is None:
        answer = "deny"

    from auditor.enforcer import log  # most calls break no rule, and should not pay for it

    log.record(breach.entry, answer, agent, project, f"{folder} {agent}", call.arguments)
    if answer == "ask" and ask_form:
        return answers.give("ask", ask_form, answers.explanation(breach, "ask"))
    if answer == "deny":
        return answers.give("deny", form, answers.explanation(breach, "deny"))
    return answers.let_run(form)


def _rule_sets(folder: str, payload: Any) -> list[RuleSet]:
    data = load(folder, RULES)
    if data.get("schema") != RULES_FORMAT:
        raise unusable(folder, RULES, "is of another release")
    if data.get("layer", "project") == "project":
        return [RuleSet([os.path.dirname(folder)], data)]
    if data["layer"] == "remote":  # the guard lies apart from the project, and the call names no folder
        return [RuleSet([os.getcwd()], data)]
    from auditor.enforcer import layers

    return layers.rule_sets(data, str(payload.get("cwd") or ""))


def _rulings(
    rules: RuleSet, payload: Any, agents: Mapping[str, Any], programs: Programs, agent: str, tool: str
) -> Iterator[_Ruling]:
    platforms = rules.data["platforms"]
    on_windows = "windows" in platforms or os.name == "nt"
    any_case = on_windows or "macos" in platforms or sys.platform == "darwin"
    disk = RealDisk(rules.roots[0], windows=on_windows)
    disk.roots += rules.roots[1:]
    for breach in Guard(rules.data["rules"], agents, programs, any_case).breaches(payload, disk):
        from auditor.enforcer.waivers import is_waived

        waived = is_waived(breach, rules.data.get("waivers", ()), agent, tool, disk)
        yield _Ruling(breach, "waived" if waived else breach.entry.answer, disk.root)


def _ask_form(agents: Mapping[str, Any], agent: str, payload: Mapping[str, Any]) -> str | None:
    """None where an ask would be ignored. One such agent also starts the hooks that were registered for another."""
    if any(field in payload for field in agents["fields_of_those_that_never_ask"]):
        return None
    form: str | None = agents["asks"].get(agent)
    return form


def _limit_time() -> None:
    def give_up(*_: object) -> None:
        raise UnreadableCallError(f"checking it takes over {_SECONDS} s")

    if hasattr(signal, "alarm"):  # Windows has none
        signal.signal(signal.SIGALRM, give_up)
        signal.alarm(_SECONDS)
