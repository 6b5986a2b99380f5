"""The guard as a hook: `hook.py FORM AGENT`, with the call on standard input. Whatever goes wrong is a deny."""

from __future__ import annotations

import json
import os
import sys

from auditor.effects.disk import RealDisk
from auditor.effects.model import UnreadableCallError
from auditor.effects.programs import Programs
from auditor.enforcer import answers
from auditor.enforcer.guard import RULES_FORMAT, Guard
from auditor.enforcer.rules import strictest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Any

# A last resort, as against a regex that backtracks: at the hook's own timeout most agents let the call run.
_SECONDS = 15


def main(folder: str, arguments: Sequence[str]) -> int:
    """`folder` has the guard's files, and lies in the project's root."""
    form = arguments[0] if arguments else "exit"
    agent = arguments[1] if len(arguments) > 1 else ""
    try:
        _limit_time()
        return _answer(folder, json.loads(sys.stdin.buffer.read()), form, agent)
    except Exception as error:
        cause = str(error).rstrip(".") or type(error).__name__
        return answers.give("deny", form, f"The project's guard could not check this call, so it is refused: {cause}.")


def _answer(folder: str, payload: Any, form: str, agent: str) -> int:
    data = _load(folder, "rules.json")
    if data.get("schema") != RULES_FORMAT:
        raise UnreadableCallError(_way_out(folder, "rules.json", "is of another release"))
    agents = _load(folder, "agents.json")
    on_windows = "windows" in data["platforms"] or os.name == "nt"
    any_case = on_windows or "macos" in data["platforms"] or sys.platform == "darwin"
    guard = Guard(data["rules"], agents, Programs(_load(folder, "programs.json")), any_case)

    breach = strictest(guard.breaches(payload, RealDisk(os.path.dirname(folder), windows=on_windows)))
    if breach is None or breach.entry.answer == "log":
        return answers.let_run(form)
    if breach.entry.answer == "ask" and (ask_form := _ask_form(agents, agent, payload)):
        return answers.give("ask", ask_form, answers.explanation(breach, "ask"))
    return answers.give("deny", form, answers.explanation(breach, "deny"))


def _ask_form(agents: Mapping[str, Any], agent: str, payload: Mapping[str, Any]) -> str | None:
    """None where an ask would be ignored. One such agent also starts the hooks that were registered for another."""
    if any(field in payload for field in agents["fields_of_those_that_never_ask"]):
        return None
    form: str | None = agents["asks"].get(agent)
    return form


def _load(folder: str, name: str) -> Any:
    try:
        with open(os.path.join(folder, name), "rb") as file:
            return json.load(file)
    except OSError:
        raise UnreadableCallError(_way_out(folder, name, "is missing")) from None
    except ValueError:
        raise UnreadableCallError(_way_out(folder, name, "is damaged, as by a merge conflict")) from None


def _way_out(folder: str, name: str, problem: str) -> str:
    return f"{os.path.basename(folder)}/{name} {problem}. Ask the user to run `audit enforce`, which writes it anew"


def _limit_time() -> None:
    import signal

    def give_up(*_: object) -> None:
        raise UnreadableCallError(f"checking it takes over {_SECONDS} s")

    if hasattr(signal, "alarm"):  # Windows has none
        signal.signal(signal.SIGALRM, give_up)
        signal.alarm(_SECONDS)
