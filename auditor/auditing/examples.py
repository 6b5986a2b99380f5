"""A rule's examples, rewritten for another agent. One is offered only if an audit shows that it holds there."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import product
from pathlib import Path
from typing import Any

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


def for_agent(rule: Rule, agent: str, options: Options) -> Rule | None:
    """None where no example for that agent raises the rule and is then cleared."""
    if (written := example_agent(rule, options)) is None or written[0] == agent:
        return written and rule
    if {"args", "change"} & {*rule.bad, *rule.good} or not locations(agent).configs:
        return None
    catalogs = options.library.catalog(written[0]), options.library.catalog(agent)
    for nested, versioned in product((True, False), (False, True)):
        try:
            bad, good = (_rewritten(side, written[1], *catalogs, nested, versioned) for side in (rule.bad, rule.good))
            mended = {**bad, **good, "files": {**bad["files"], **good["files"]}}
            before, after = (_findings(example, agent, options) for example in (bad, mended))
        except (ValueError, AuditError):  # an example that is broken on purpose
            return None
        sound = not any(found.severity == "error" or found.rule in (rule.id, "config-rejected") for found in after)
        if sound and any(found.rule == rule.id for found in before):
            return rule._replace(bad=bad, good=good)
    return None


def _rewritten(
    example: Mapping[str, Any], config: str, source: Catalog, target: Catalog, nested: bool, versioned: bool
) -> dict[str, Any]:
    files = dict(example.get("files", {}))
    if config in files:
        root = json.loads(_PROJECT_VARIABLE.sub("$(git rev-parse --show-toplevel)", files.pop(config)))
        events = {}
        for name, groups in root.get("hooks", {}).items():
            event = source.events.get(name)
            alike = (other for other in target.events.values() if event and other.phase == event.phase)
            name = next((other.name for other in alike if other.tools is None), name)
            events[name] = [entry for group in groups for entry in _entries(group, source, target, nested)]
        text = json.dumps({**({"version": 1} if versioned else {}), **root, "hooks": events}, indent=2)
        files = {locations(target.provider).configs[0]: text, **files}
    return {**example, "files": files}


def _entries(group: dict[str, Any], source: Catalog, target: Catalog, nested: bool) -> Iterator[dict[str, Any]]:
    handlers = [_handler(handler, source, target) for handler in group.get("hooks", ())]
    rest = {key: value for key, value in group.items() if key != "hooks"}
    if isinstance(matcher := rest.get("matcher"), str):
        names = (name for word in matcher.split("|") for name in _tool_names(word, source, target))
        rest["matcher"] = "|".join(dict.fromkeys(names))
    if nested or not handlers:
        yield {**rest, "hooks": handlers} if handlers else rest
    else:
        yield from ({**rest, **handler} for handler in handlers)


def _handler(handler: dict[str, Any], source: Catalog, target: Catalog) -> dict[str, Any]:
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
    return names if word == tool.seen_as else [name.lower() if name[0].isupper() else name.title() for name in names]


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
