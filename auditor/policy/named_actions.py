"""Named actions: those in actions/, and a team's own, which its policy defines in the same form."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from auditor.policy.entries import listed, read_call, read_entries
from auditor.policy.protection import NamedAction
from auditor.project.errors import AuditError, unknown
from auditor.project.resources import ACTIONS
from auditor.project.source import Source
from auditor.syntax.node import Node
from auditor.syntax.yaml_text import parse_yaml


@cache
def bundled_names() -> list[str]:
    return sorted(path.stem for path in ACTIONS.glob("*.yaml"))


@cache
def bundled(name: str) -> NamedAction:
    path = ACTIONS / f"{name}.yaml"
    return define(name, parse_yaml(Source(str(path), path.read_text("utf-8"))))._replace(is_bundled=True)


def look_up(node: Node, own: Mapping[str, NamedAction]) -> NamedAction:
    """A team's own comes first, so that a policy keeps its meaning when a release adds that name."""
    name = node.value.strip()
    if name in own:
        return own[name]
    name = name.lower().replace("_", "-").replace(" ", "-")
    if name not in bundled_names():
        raise AuditError(f"{node.at}: {unknown('action', node.value, [*own, *bundled_names()])}")
    return bundled(name)


def define(name: str, node: Node) -> NamedAction:
    actions, exceptions = read_entries(node)
    if not actions:
        raise AuditError(f"{node.key_at}: the action {name} forbids nothing: give it a key such as run or write")
    return NamedAction(
        name,
        node.plain("means", default="").strip(),
        node.plain("why", default="").strip(),
        tuple(replace(action, named=name) for action in actions),
        exceptions,
        stops=tuple(map(read_call, listed(node.get("stops")))),
        runs=tuple(map(read_call, listed(node.get("runs")))),
        files=node.plain("files") or {},
        untracked=node.plain("untracked") or {},
        home=node.plain("home") or {},
        suggested_for=node.plain("suggested_for", default=()),
        usable=node.plain("usable", default=()),
    )
