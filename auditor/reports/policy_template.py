"""A first policy, which holds a project to what it does today and shows in comments what could be asked next."""

import json
import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from auditor.auditing.coverage.model import MEETS_REQUIREMENT, AuditedGuard, Row, Table
from auditor.auditing.scope import Scope
from auditor.catalog.library import LATEST
from auditor.catalog.model import MUTATING, Effect
from auditor.catalog.routes import ActionKind, common_rules
from auditor.findings.phrases import listing
from auditor.matching.paths import PathPattern
from auditor.policy.named_actions import bundled, bundled_names
from auditor.policy.protection import PATH_KINDS
from auditor.providers.registry import is_present
from auditor.reports.terminal import Terminal

_ALWAYS_SUGGESTED = ("env-files",)  # git ignores them, so a fresh clone has none
_MATTERS_OF_TASTE = ("lock-files",)
_CLOSING = """
# A level for any rule (see `audit rules`): error, warning, note or off.
rules:
  # shell-bypass: error

# Findings that you accept. `reason` is required; `until` is the last day.
waivers:
  # - {rule: uncovered-tool, tool: NotebookEdit, reason: No notebooks here, until: 2030-01-31}

# `audit probe` runs the hooks on each test, for every tool of that kind in every agent.
tests:
  # - {write: .env, expect: blocked}
  # - {shell: "echo x > .env", expect: blocked}
  # - {write: README.md, expect: runs}"""


def template(scope: Scope, tables: Sequence[Table]) -> Iterator[str]:
    yield from _comment("What this project requires of its coding agents' hooks. `audit` checks it.")
    yield from _comment(
        "Every key is optional. `protect` is a suggestion; the rest was true when `audit init` wrote it."
    )
    yield from ("schema: 1", "extends: [default] # strict: every mutating tool guarded, every guard failing closed")
    for section in (_targets(scope), _protect(scope), _requirements(tables), _hooks(tables)):
        yield from ("", *section)
    yield from _CLOSING.split("\n")


def _comment(text: str, indent: str = "") -> list[str]:
    return Terminal(width=100).wrap(text, f"{indent}# ", f"{indent}# ")


def _list(items: Iterable[str]) -> str:
    return f"[{', '.join(items)}]"


def _targets(scope: Scope) -> Iterator[str]:
    yield from _comment("Every version that the team runs. Without one, the source's or the newest known is assumed.")
    yield "targets:"
    for name in dict.fromkeys(agent.provider.name for agent in scope.agents):
        agents = [agent for agent in scope.agents if agent.provider.name == name]
        versions = _list(agent.provider.catalog.version for agent in agents)
        if agents[0].version_source == "option":
            yield f"  {name}: {versions}"
        elif is_present(name, scope.project):
            # A guessed version, written down, would pass for a known one in `audit deadlines`.
            yield f"  # {name}: {versions}"
        else:
            yield f"  {name}: [{LATEST}]"  # nothing else would keep this agent in the audit
    yield "# platforms: [linux, macos, windows]"


def _protect(scope: Scope) -> Iterator[str]:
    yield from _comment("What no agent may do. `audit leaks` tries every route to each action on your hooks.")
    yield "protect:"
    files = scope.project.files
    for name, rule in common_rules().items():
        if keys := list(_path_keys(name, rule, files)):
            yield _suggestion(name, ", ".join(keys), is_on=name not in _MATTERS_OF_TASTE)
    yield from _comment("Named actions. `audit rules NAME` shows what each stops and allows.", "  ")
    for name in bundled_names():
        fits = any(PathPattern(text).among(files) for text in bundled(name).suggested_for)
        yield _suggestion(name, f"actions: [{name}]", is_on=fits)


def _path_keys(name: str, rule: Mapping[ActionKind, Sequence[str]], files: Sequence[str]) -> Iterator[str]:
    for kind in PATH_KINDS:
        texts = rule.get(kind, ())
        if name not in _ALWAYS_SUGGESTED:
            texts = [text for text in texts if PathPattern(text).among(files)]
        if texts:
            yield f"{kind}: {_list(json.dumps(text) if '*' in text else text for text in texts)}"


def _suggestion(name: str, keys: str, *, is_on: bool) -> str:
    line = f"{name}: {{{keys}}}"
    return f"  {line}" if is_on else f"  # {line}"


def _rows(table: Table, effect: Effect) -> list[Row]:
    return [row for row in table.rows.values() if row.tool.effect == effect and row.coverage != "removed"]


def _is_met(row: Row) -> bool:
    return row.coverage in MEETS_REQUIREMENT


def _requirements(tables: Sequence[Table]) -> Iterator[str]:
    yield "require:"
    met = []
    for effect in MUTATING:
        rows = [(table.provider.name, row) for table in tables for row in _rows(table, effect)]
        short = [f"{row.tool.name} ({name})" for name, row in rows if not _is_met(row)]
        if short:
            yield from _comment(
                f"Add {effect} once a guard that can be read, or a waiver, covers {listing(dict.fromkeys(short))}.",
                "  ",
            )
        elif rows:
            met.append(effect)
    yield f"  guarded: {_list(met)}"
    guards = [(table.provider.name, guard) for table in tables for guard in table.guards]
    if failing := [name for name, guard in guards if not guard.fails_closed]:
        yield from _comment(f"Not met yet on {listing(dict.fromkeys(failing))}.", "  ")
    yield "  fail_closed: true" if guards and not failing else "  # fail_closed: true"


def _hooks(tables: Sequence[Table]) -> Iterator[str]:
    yield from _comment("Hooks that must stay registered. `command` is a part of the command or URL.")
    yield "hooks:"
    providers = list(dict.fromkeys(table.provider.name for table in tables))
    names: set[str] = set()
    for command, guards in _guards_by_handle(tables).items():
        own = [name for name in providers if all(table in guards for table in tables if table.provider.name == name)]
        if not own:
            continue
        stem = re.sub(r"\W+", "-", posixpath.splitext(command)[0]).strip("-").lower() or "guard"
        name = stem if stem not in names else f"{stem}-{len(names) + 1}"
        names.add(name)
        yield f"  {name}:"
        yield from _named_hook(command, guards)
        if own != providers:
            yield f"    providers: {_list(own)}"
    if not names:
        yield "  # protect-secrets: {command: guard.py, role: guard, sees: [file-write, shell]}"


def _guards_by_handle(tables: Sequence[Table]) -> dict[str, dict[Table, AuditedGuard]]:
    found: dict[str, dict[Table, AuditedGuard]] = {}
    for table in tables:
        for guard in table.guards:
            if command := _handle(guard):
                found.setdefault(command, {}).setdefault(table, guard)
    return found


def _named_hook(command: str, guards: dict[Table, AuditedGuard]) -> Iterator[str]:
    yield f"    command: {json.dumps(command, ensure_ascii=False)}"
    if all(guard.tools - guard.assumed for guard in guards.values()):
        yield "    role: guard # or observer, or evidence"
    else:
        yield "    # role: guard # it was not read to block"
    sees = [effect for effect in MUTATING if all(_sees(table, guard, effect) for table, guard in guards.items())]
    if sees:
        yield f"    sees: {_list(sees)}"


def _handle(guard: AuditedGuard) -> str:
    """The part of a guard's command that names it. An inline program has none."""
    hook, reading = guard.hook, guard.reading
    if hook.layer != "project" or not (reading.scripts or hook.kind in ("http", "callable")):
        return ""
    label = hook.command if hook.kind == "callable" else reading.label
    return label if label in hook.shown and label.isprintable() else ""


def _sees(table: Table, guard: AuditedGuard, effect: Effect) -> bool:
    rows = [row for row in _rows(table, effect) if row.tool.judgeable]
    return bool(rows) and all(row.tool.name in guard.whole - guard.assumed for row in rows)
