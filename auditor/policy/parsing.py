"""One policy file, on its own."""

import posixpath
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from datetime import date
from typing import Any

from auditor.catalog.library import Library
from auditor.catalog.routes import routes
from auditor.findings.rules import rule_ids
from auditor.policy.entries import listed, read_call, read_entries
from auditor.policy.model import NamedHook, Policy, PolicyTest, Waiver
from auditor.policy.named_actions import define, look_up
from auditor.policy.protection import NamedAction, ProtectRule
from auditor.project.errors import AuditError, unknown
from auditor.project.source import Location
from auditor.syntax.node import Node


def parse_policy(root: Node, library: Library, defined: Mapping[str, NamedAction]) -> Policy:
    """What a valid file itself says; its `extends` are left to the caller. `defined` has earlier files' actions."""
    providers = library.providers
    actions = {**defined, **{name: define(name, node) for name, node in _members(root.get("actions")).items()}}
    return Policy(
        targets=_targets(root.get("targets"), library),
        platforms=_texts(root.get("platforms")),
        tools={
            provider: tools.value or {} for provider, tools in _keyed(root.get("tools"), "provider", providers).items()
        },
        tests=tuple(map(_test, listed(root.get("tests")))),
        guarded=_texts(root.get("require", "guarded")),
        fail_closed=root.plain("require", "fail_closed"),
        basis=root.plain("require", "basis"),
        protect={name: _protect_rule(name, node, actions) for name, node in _members(root.get("protect")).items()},
        actions=actions,
        hooks={name: _named_hook(name, node, providers) for name, node in _members(root.get("hooks")).items()},
        levels={rule: node.value for rule, node in _keyed(root.get("rules"), "rule", rule_ids()).items()},
        waivers=tuple(_waiver(node, library) for node in listed(root.get("waivers"))),
        waivable=_texts(root.get("waivable")),
        places=dict(_places(root)),
    )


def _texts(node: Node | None) -> tuple[Any, ...]:
    return tuple(dict.fromkeys(str(item.value) for item in listed(node)))


def _members(node: Node | None) -> dict[str, Node]:
    return node.members if node else {}


def _keyed(node: Node | None, what: str, choices: Collection[str]) -> dict[str, Node]:
    for key, member in _members(node).items():
        if key not in choices:
            raise AuditError(f"{member.key_at}: {unknown(what, key, choices)}")
    return _members(node)


def _known(node: Node, what: str, choices: Collection[str]) -> str:
    if node.value not in choices:
        raise AuditError(f"{node.at}: {unknown(what, node.value, choices)}")
    return str(node.value)


def _places(node: Node, *path: str) -> Iterator[tuple[tuple[str, ...], Location]]:
    """Where each key stands, and each item of a list of names."""
    yield path, node.at
    for item in node.items:
        if isinstance(item.value, str):
            yield (*path, item.value), item.at
    for key, member in node.members.items():
        yield from _places(member, *path, key)


def _targets(node: Node | None, library: Library) -> dict[str, tuple[str, ...]]:
    targets = {}
    for provider, given in _keyed(node, "provider", library.providers).items():
        versions = [_version(version, provider, library) for version in listed(given)]
        targets[provider] = tuple(dict.fromkeys(versions))
    return targets


def _version(node: Node, provider: str, library: Library) -> str:
    try:
        library.catalog(provider, str(node.value))
    except AuditError as error:
        raise AuditError(f"{node.at}: {error}") from None
    return str(node.value).strip().lower()


def _test(node: Node) -> PolicyTest:
    call = read_call(node)
    return PolicyTest(call.kind, call.value, node.plain("expect"), node.members[call.kind].at, call.input)


def _protect_rule(name: str, node: Node, own_actions: Mapping[str, NamedAction]) -> ProtectRule:
    if name in rule_ids():
        raise AuditError(
            f"{node.key_at}: {name} is the id of a built-in rule, so a waiver could mean either: rename it"
        )
    named = {}
    implied = []
    for item in listed(node.get("actions")):
        definition = look_up(item, own_actions)
        named[definition.name] = definition
        implied += [replace(action, at=item.at) if definition.is_bundled else action for action in definition.actions]
    actions, exceptions = read_entries(node, implied)
    reason = node.plain("reason", default="").strip()
    return ProtectRule(name, actions, node.plain("depth"), reason, node.plain("answer"), named, exceptions)


def _named_hook(name: str, node: Node, providers: Collection[str]) -> NamedHook:
    return NamedHook(
        name,
        node.plain("command"),
        node.key_at,
        node.plain("role"),
        _texts(node.get("sees")),
        _texts(node.get("after")),
        tuple(_known(provider, "provider", providers) for provider in listed(node.get("providers"))),
    )


def _waiver(node: Node, library: Library) -> Waiver:
    rule, tool, file = node.members["rule"], node.plain("tool"), node.plain("file")
    provider, route, until = node.get("provider"), node.get("route"), node.get("until")
    return Waiver(
        rule.value,
        node.plain("reason").strip(),
        rule.at,
        tool,
        provider=_known(provider, "provider", library.providers) if provider else None,
        file=posixpath.normpath(file.replace("\\", "/")) if file else None,
        until=_day(until) if until else None,
        synonyms=frozenset(_synonyms(tool, library)) if tool else frozenset(),
        route=_known(route, "route", routes()) if route else None,
    )


def _synonyms(hook_name: str, library: Library) -> Iterator[tuple[str, str]]:
    """Each provider whose hooks see a tool under this name, with the model's name for that tool."""
    for provider in library.providers:
        catalog = library.catalog(provider)
        for tool in (*catalog.tools.values(), *catalog.retired_tools.values()):
            if tool.hook_name == hook_name:
                yield provider, tool.name


def _day(node: Node) -> date:
    try:
        return date.fromisoformat(node.value)
    except ValueError as error:
        raise AuditError(f"{node.at}: until is not a day of the calendar ({error})") from None
