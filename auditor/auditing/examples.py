"""A rule's examples, rewritten for another agent. One is offered only if an audit shows that it holds there."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from auditor.auditing.engine import audit_scope
from auditor.auditing.scope import Options, scope_of
from auditor.catalog.locations import locations
from auditor.catalog.model import Catalog
from auditor.findings.model import Finding
from auditor.findings.rules import Rule
from auditor.project.errors import AuditError
from auditor.project.source import Source
from auditor.project.view import Kind, Project

_PROJECT_VARIABLE = re.compile(r"\$\{?\w+_PROJECT_DIR\}?")


def example_agent(rule: Rule, options: Options) -> tuple[str, str] | None:
    """The agent that the rule's own example is written for, and its config there."""
    configs = ((name, path) for name in options.library.providers for path in locations(name).configs)
    return next(((name, path) for name, path in configs if path in rule.bad.get("files", ())), None)


class _Layout(NamedTuple):
    """One way in which agents lay out a hooks file."""

    nested: bool  # handlers stand in a list under their matcher, and not beside it
    versioned: bool  # the file starts with `"version": 1`


_LAYOUTS = [_Layout(nested, versioned) for nested in (True, False) for versioned in (False, True)]


def for_agent(rule: Rule, agent: str, options: Options) -> Rule | None:
    """The rule with its examples rewritten for the agent. None where no layout raises the rule and then clears it."""
    written_for = example_agent(rule, options)
    if written_for is None:
        return None
    original_agent, config = written_for
    if original_agent == agent:
        return rule
    if {"args", "change"} & {*rule.bad, *rule.good} or not locations(agent).configs:
        return None
    source, target = options.library.catalog(original_agent), options.library.catalog(agent)
    for layout in _LAYOUTS:
        try:
            bad = _rewritten(rule.bad, config, source, target, layout)
            good = _rewritten(rule.good, config, source, target, layout)
            fixed = {**bad, **good, "files": {**bad["files"], **good["files"]}}
            before, after = _findings(bad, agent, options), _findings(fixed, agent, options)
        except (ValueError, AuditError):  # an example that is broken on purpose
            return None
        is_raised = any(found.rule == rule.id for found in before)
        is_cleared = not any(found.severity == "error" or found.rule in (rule.id, "config-rejected") for found in after)
        if is_raised and is_cleared:
            return rule._replace(bad=bad, good=good)
    return None


def _rewritten(
    example: Mapping[str, Any], config: str, source: Catalog, target: Catalog, layout: _Layout
) -> dict[str, Any]:
    """The example, with the source agent's `config` translated into one for the target agent."""
    files = dict(example.get("files", {}))
    if config in files:
        root = json.loads(_PROJECT_VARIABLE.sub("$(git rev-parse --show-toplevel)", files.pop(config)))
        events = {}
        for name, groups in root.get("hooks", {}).items():
            entries = [entry for group in groups for entry in _entries(group, source, target, layout)]
            events[_event_name(name, source, target)] = entries
        header = {"version": 1} if layout.versioned else {}
        text = json.dumps({**header, **root, "hooks": events}, indent=2)
        files = {locations(target.provider).configs[0]: text, **files}
    return {**example, "files": files}


def _event_name(name: str, source: Catalog, target: Catalog) -> str:
    """The target's general event of the same phase. A name that has none stays as it is."""
    if event := source.events.get(name):
        for other in target.events.values():
            if other.phase == event.phase and other.tools is None:
                return other.name
    return name


def _entries(group: dict[str, Any], source: Catalog, target: Catalog, layout: _Layout) -> list[dict[str, Any]]:
    """One matcher with its handlers, as the target's entries: one group, or one entry for each handler."""
    handlers = [_handler(handler, source, target) for handler in group.get("hooks", ())]
    rest = {key: value for key, value in group.items() if key != "hooks"}
    if isinstance(matcher := rest.get("matcher"), str):
        names = (name for word in matcher.split("|") for name in _tool_names(word, source, target))
        rest["matcher"] = "|".join(dict.fromkeys(names))
    if not handlers:
        return [rest]
    if layout.nested:
        return [{**rest, "hooks": handlers}]
    return [{**rest, **handler} for handler in handlers]


def _handler(handler: dict[str, Any], source: Catalog, target: Catalog) -> dict[str, Any]:
    """The handler, with the target's fail-closed setting in place of the source's."""
    old, new = source.fail_closed, target.fail_closed
    if not (old and new and old.key in handler):
        return handler
    return {**{key: value for key, value in handler.items() if key != old.key}, new.key: new.value}


def _tool_names(word: str, source: Catalog, target: Catalog) -> list[str]:
    """The target's tools of the same effect. A name in the wrong letter case stays in the wrong case."""
    tool = next((tool for tool in source.tools.values() if tool.seen_as.lower() == word.lower()), None)
    if tool is None:
        return [".*" if word == "*" else word]
    usual = (other for other in target.tools.values() if other.availability == "default" and other.hookable)
    names = [other.seen_as for other in usual if other.effect == tool.effect]
    if word == tool.seen_as:
        return names
    return [name.lower() if name[0].isupper() else name.title() for name in names]


def _findings(example: Mapping[str, Any], agent: str, options: Options) -> tuple[Finding, ...]:
    project = _Empty(Path("example")).with_files({path: Source(path, text) for path, text in example["files"].items()})
    for path in example.get("executable", ()):
        project = project.with_executable(path)
    return audit_scope(scope_of("example", project, options, [agent])).findings


class _Empty(Project):
    def _kind(self, path: str) -> Kind:
        return "missing"

    def _content(self, path: str, limit: int) -> bytes:
        return b""

    def _entries(self, folder: str) -> Mapping[str, Kind]:
        return {}

    def _executable(self, path: str) -> bool:
        return False
