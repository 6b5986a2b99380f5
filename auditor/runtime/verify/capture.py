"""Record the tools that a binary declares and what it does when a guard fails, as a change to its catalog."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

import yaml

from auditor.catalog.model import Catalog, FailureMode, Posture
from auditor.runtime.verify import controls
from auditor.runtime.verify.faults import FAULTS, Slot
from auditor.runtime.verify.runner import Runner
from auditor.runtime.verify.scratch import Contents

FailureTable = Mapping[FailureMode, Posture]


@dataclass(frozen=True)
class Capture:
    tools: Mapping[str, Sequence[str]]  # with their parameters
    failure_modes: FailureTable
    with_switch: FailureTable  # with the catalog's fail-closed setting; empty where it has none


def capture(agent: Runner, catalog: Catalog, progress: controls.Progress) -> Capture:
    """Raises `controls.Unmeasured` rather than record anything from a run that went wrong."""
    driver, switch = agent.driver, catalog.fail_closed
    shell = driver.marker_calls[0]
    tools = dict(controls.check_agent(agent, progress).tools)
    for model in driver.other_models:
        progress(f"tools offered to {model}")
        seen = agent.observe(replace(shell, model=model), Contents())
        if not seen.tools:
            raise controls.Unmeasured(f"no tools were declared to {model}: {seen.problem}")
        tools = {**seen.tools, **tools}

    def table(slot: Slot) -> FailureTable:
        postures: dict[FailureMode, Posture] = {}
        for mode in FAULTS:
            progress(f"{mode}{', set to fail closed' if slot.options else ''}")
            seen = agent.observe(shell, slot.with_fault(driver, mode))
            if seen.problem or not seen.hook_fired:
                raise controls.Unmeasured(f"{mode}: {seen.problem or 'the failing guard was never started'}")
            postures[mode] = "open" if seen.tool_ran else "closed"
        return postures

    return Capture(tools, table(Slot()), table(Slot(options={switch.key: switch.value})) if switch else {})


def difference(catalog: Catalog, captured: Capture) -> dict[str, Any]:
    """The sections of a catalog file that would bring `catalog` in line with the binary. Empty where it already is."""
    tools: dict[str, Any] = {}
    for name, parameters in captured.tools.items():
        known = catalog.tools.get(name)
        if known is None:
            tools[name] = {"effect": "unknown", "parameters": list(parameters)}
        elif known.mutating and parameters and set(parameters) != set(known.parameters):
            tools[name] = {"parameters": list(parameters)}
    # Code mode and deferred loading hide tools that can still be called, so absence is not taken for removal.
    for name, tool in catalog.tools.items():
        if name not in captured.tools and tool.availability == "default" and tool.mutating:
            tools[name] = {"availability": "conditional", "note": f"not declared by {catalog.version}; removed?"}

    modes = {mode: seen for mode, seen in captured.failure_modes.items() if catalog.failure_modes.get(mode) != seen}
    sections = {"tools": tools, "failure_modes": modes}
    if switch := catalog.fail_closed:
        closes = [mode for mode, seen in captured.with_switch.items() if seen == "closed"]
        closes += [mode for mode in switch.closes if mode not in captured.with_switch]
        sections["fail_closed"] = {} if set(closes) == set(switch.closes) else {"closes": closes}
    return {name: section for name, section in sections.items() if section}


def draft(catalog: Catalog, captured: Capture, today: date) -> str:
    """A catalog file for the binary's version, with everything that was recorded in its opening comment."""
    changes = difference(catalog, captured)
    summary = f"Differs from {catalog.release.version} in {', '.join(changes)}" if changes else "Nothing changed"
    file = {
        "schema": 1,
        "provider": catalog.provider,
        "version": catalog.version,
        "summary": summary,
        "evidence": {"kind": "ran", "ref": "audit catalogs capture", "date": today},
        **changes,
    }
    recorded: dict[str, Any] = {
        "declared tools": sorted(captured.tools),
        "when a guard fails": dict(captured.failure_modes),
    }
    if captured.with_switch:
        recorded["when it is set to fail closed"] = dict(captured.with_switch)
    comment = [
        "A draft. Give each tool of unknown effect its real one before you keep it.",
        *_yaml(recorded).splitlines(),
    ]
    return "".join(f"# {line}\n" for line in comment) + _yaml(file)


def _yaml(value: Mapping[str, Any]) -> str:
    return yaml.safe_dump(dict(value), sort_keys=False, default_flow_style=None, width=76)
