"""A capture as a catalog file: what must change for the catalog to be true of the release."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

import yaml

from auditor.catalog import observations
from auditor.catalog.library import Library
from auditor.catalog.model import Catalog, Tool
from auditor.catalog.versions import is_before
from auditor.project.errors import AuditError, nearest
from auditor.project.source import Location
from auditor.providers.model import Hook, HookSelection
from auditor.providers.registry import provider_class
from auditor.runtime.releases.capture import Capture, capture
from auditor.runtime.releases.listening import layout
from auditor.runtime.releases.new_tools import Arrival, suggested_effect, summary
from auditor.runtime.verify.controls import Progress, Unmeasured
from auditor.runtime.verify.drivers.base import Declared, Driver
from auditor.runtime.verify.runner import Runner

Entry = dict[str, Any]


@dataclass(frozen=True)
class Overlay:
    catalog: Catalog  # as it stands, at the release's version
    captured: Capture
    changes: Mapping[str, Entry]  # the sections of a catalog file; empty where the catalog is true already
    payload_change: str  # which no file can be drafted for

    @property
    def differs(self) -> bool:
        return bool(self.changes or self.payload_change)

    def text(self, today: date) -> str:
        """The file, with everything that was recorded in its opening comment."""
        catalog = self.catalog
        file: Entry = {"schema": 1, "provider": catalog.provider, "version": catalog.version}
        file["summary"] = "Nothing changed"
        if self.changes:
            file["summary"] = f"Differs from {catalog.release.version} in {', '.join(self.changes)}"
        if self.changes and catalog.unverified:
            file["after"] = catalog.release.version
        file["evidence"] = {"kind": "ran", "ref": "audit catalogs capture", "date": today}
        return "".join(f"# {line}\n" for line in self._comment()) + _yaml({**file, **self.changes})

    def _comment(self) -> list[str]:
        recorded: Entry = {
            "declared tools": sorted(self.captured.survey.tools),
            "when a guard fails": dict(self.captured.failure_modes),
        }
        if self.captured.with_switch:
            recorded["when it is set to fail closed"] = dict(self.captured.with_switch)
        if self.payload_change:
            recorded["not in this file"] = self.payload_change
        advice = "A draft. Give each tool of unknown effect its real one before you keep it."
        return [advice, *_yaml(recorded).splitlines()]


def captured_overlay(library: Library, agent: Runner, progress: Progress) -> Overlay:
    driver = agent.driver
    catalog = library.catalog(driver.provider, agent.version)
    try:
        captured = capture(agent, catalog, progress)
    except Unmeasured as error:
        raise AuditError(f"{driver.provider} {agent.version} is unmeasured: {error}") from None
    rule_name = catalog.events[driver.event].matcher
    rule = catalog.matchers[rule_name]
    matcher = {field: seen for field, seen in captured.matcher.items() if getattr(rule, field) != seen}
    modes = {mode: seen for mode, seen in captured.failure_modes.items() if catalog.failure_modes.get(mode) != seen}
    sections: dict[str, Entry] = {
        "tools": _tool_changes(catalog, _Baseline.of(library, catalog), captured),
        "matchers": {rule_name: matcher} if matcher else {},
        "failure_modes": {str(mode): seen for mode, seen in modes.items()},
        "fail_closed": _switch_change(catalog, captured),
    }
    changes = {name: section for name, section in sections.items() if section}
    return Overlay(catalog, captured, changes, _payload_change(catalog, driver, captured))


@dataclass(frozen=True)
class _Baseline:
    """The catalog at the last release that was observed, and what that one declared in the same kind of session.

    A catalog lists more than one session gets, so only what was declared then can be missed now.
    """

    listed: Mapping[str, Tool]
    declared: Mapping[str, Sequence[str]]

    @classmethod
    def of(cls, library: Library, catalog: Catalog) -> "_Baseline":
        newest = catalog.release.version if catalog.unverified else catalog.version
        seen = observations.read(observations.bundled_file(catalog.provider))
        earlier = [observed for observed in seen if not is_before(newest, observed.version)]
        if not earlier:
            return cls({}, {})
        return cls(library.catalog(catalog.provider, earlier[-1].version).tools, earlier[-1].tools)

    def expects(self, tool: Tool) -> bool:
        if tool.name in self.listed:
            return tool.name in self.declared and tool.availability != "conditional"
        return tool.availability == "default"

    def expected_parameters(self, tool: Tool) -> list[str]:
        if tool.name not in self.listed:
            return list(tool.parameters)
        withheld = set(self.listed[tool.name].parameters).difference(self.declared.get(tool.name, ()))
        return [name for name in tool.parameters if name not in withheld]


def _tool_changes(catalog: Catalog, baseline: _Baseline, captured: Capture) -> dict[str, Entry]:
    changes = {}
    for name, declared in captured.survey.tools.items():
        if name not in catalog.tools:
            changes[name] = _new_tool(name, declared, captured.arrivals[name])
        elif change := _parameter_change(catalog.tools[name], declared, baseline):
            changes[name] = change
    for name, tool in catalog.tools.items():
        if name not in captured.survey.tools and baseline.expects(tool):
            # Code mode and deferred loading hide tools that can still be called, so absence is not taken for removal.
            changes[name] = {"availability": "conditional", "note": f"not offered by {catalog.version}"}
    return changes


def _new_tool(name: str, declared: Declared, arrival: Arrival) -> Entry:
    entry: Entry = {"effect": "unknown", "suggested_effect": suggested_effect(declared)}
    if declared.description:
        entry["description"] = summary(declared)
    entry["parameters"] = declared.parameters
    if not arrival.hook_name:
        entry["hookable"] = None
    elif arrival.hook_name != name:
        entry["hook_name"] = arrival.hook_name
    if arrival.aliases:
        entry["aliases"] = list(arrival.aliases)
    if arrival.also_as:
        entry["also_as"] = arrival.also_as
    return entry


def _parameter_change(tool: Tool, declared: Declared, baseline: _Baseline) -> Entry:
    if not declared.schema:  # a free-form or a deferred tool
        return {}
    gone = [name for name in baseline.expected_parameters(tool) if name not in declared.parameters]
    gained = [name for name in declared.parameters if name not in tool.parameters]
    if not gone and not gained:
        return {}
    change: Entry = {"parameters": [name for name in (*tool.parameters, *gained) if name not in gone]}
    renamed = _renames(tool, gone, gained)
    if renamed:
        change["renamed_parameters"] = {**tool.renamed_parameters, **renamed}
    if isinstance(tool.call, dict) and not tool.call.keys().isdisjoint(gone):
        call = {renamed.get(name, name): value for name, value in tool.call.items()}
        change["call"] = {name: value for name, value in call.items() if name not in gone}
    return change


def _renames(tool: Tool, gone: Sequence[str], gained: Sequence[str]) -> dict[str, str]:
    """A parameter lives on under a similar name, or as the only new one where a typical call cannot do without it."""
    needed = tool.call if isinstance(tool.call, dict) else {}
    if len(gone) == len(gained) == 1 and gone[0] in needed:
        return {gone[0]: gained[0]}
    guesses = {name: nearest(name, gained) for name in gone}
    return {name: guess for name, guess in guesses.items() if guess}


def _switch_change(catalog: Catalog, captured: Capture) -> Entry:
    if catalog.fail_closed is None:
        return {}
    closes = [mode for mode, seen in captured.with_switch.items() if seen == "closed"]
    closes += [mode for mode in catalog.fail_closed.closes if mode not in captured.with_switch]
    return {} if set(closes) == set(catalog.fail_closed.closes) else {"closes": closes}


def _payload_change(catalog: Catalog, driver: Driver, captured: Capture) -> str:
    call = driver.marker_calls[0].call
    shell = catalog.tools[call.tool]
    hook = Hook(catalog.events[driver.event], "command", "", Location(driver.hook_file))
    provider = provider_class(catalog.provider)(catalog)
    payload = provider.payload(HookSelection(hook, True, shell.seen_as, ""), shell, call.args, "/")
    expected, seen = layout(payload, shell.seen_as), captured.survey.payload
    if seen == expected:
        return ""
    return f"a hook finds the tool's name and the command at `{seen or 'no known place'}`, not at `{expected}`"


def _yaml(value: Mapping[str, Any]) -> str:
    return yaml.safe_dump(dict(value), sort_keys=False, default_flow_style=None, allow_unicode=True, width=76)
