"""Record what a release declares, how it reads a matcher, and what it does when a guard fails."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from auditor.catalog.model import Catalog, FailureMode, Posture
from auditor.runtime.releases.listening import listen
from auditor.runtime.releases.new_tools import Arrival, arrival
from auditor.runtime.releases.survey import Survey, survey
from auditor.runtime.verify import controls
from auditor.runtime.verify.controls import Progress, Unmeasured
from auditor.runtime.verify.faults import FAULTS, HookSlot
from auditor.runtime.verify.runner import Runner

FailureTable = Mapping[FailureMode, Posture]
_LIST_CHARACTERS = "|, -"  # those that an agent is known to allow in a list of exact names


@dataclass(frozen=True)
class Capture:
    survey: Survey
    arrivals: Mapping[str, Arrival]  # for each tool that the catalog lacks
    matcher: Mapping[str, Any]  # fields of the pre-tool event's matcher rule
    failure_modes: FailureTable
    with_switch: FailureTable  # with the catalog's fail-closed setting; empty where it has none


def capture(agent: Runner, catalog: Catalog, progress: Progress) -> Capture:
    """Raises `Unmeasured` rather than record anything from a run that went wrong."""
    controls.check_agent(agent, progress)
    found = survey(agent, catalog, progress)
    arrivals = {}
    for name in found.tools:
        if name not in catalog.tools:
            progress(f"hook names of {name}")
            arrivals[name] = arrival(agent, catalog, found, name)
    progress("matchers")
    matcher = _matcher_rule(agent, catalog)
    failure_modes = _failure_table(agent, HookSlot(), progress)
    with_switch: FailureTable = {}
    if switch := catalog.fail_closed:
        with_switch = _failure_table(agent, HookSlot(options={switch.key: switch.value}), progress)
    return Capture(found, arrivals, matcher, failure_modes, with_switch)


def _matcher_rule(agent: Runner, catalog: Catalog) -> dict[str, Any]:
    """A part of the shell's name selects it only in a regex that may match anywhere, never in a list of names."""
    shell = agent.driver.marker_calls[0]
    if not agent.driver.honours_matchers:
        return {"ignored": True}
    part = catalog.tools[shell.call.tool].seen_as[1:-1]
    regex = f"({part})"
    lists = {character: f"{part}|q{character}q" for character in _LIST_CHARACTERS}
    heard = listen(agent, shell, [regex, *lists.values()])
    if heard.seen.problem:
        raise Unmeasured(f"matchers: {heard.seen.problem}")
    if regex not in heard.payloads:
        return {"whole_name": True}
    in_lists = "".join(character for character, matcher in lists.items() if matcher not in heard.payloads)
    return {"whole_name": False, "list_characters": in_lists or None}


def _failure_table(agent: Runner, slot: HookSlot, progress: Progress) -> FailureTable:
    postures: dict[FailureMode, Posture] = {}
    for mode in FAULTS:
        progress(f"{mode}, set to fail closed" if slot.options else mode)
        seen = agent.observe(agent.driver.marker_calls[0], slot.with_fault(agent.driver, mode))
        if seen.problem or not seen.hook_fired:
            raise Unmeasured(f"{mode}: {seen.problem or 'the failing guard was never started'}")
        postures[mode] = "open" if seen.tool_ran else "closed"
    return postures
