"""From the policy to the files as they should be, in memory, and what still gets through."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from auditor.auditing.coverage.model import Table
from auditor.auditing.scope import Agent, Scope, scope_of
from auditor.catalog.model import Catalog
from auditor.policy.protection import Action, ProtectRule, deepest
from auditor.project.errors import AuditError
from auditor.project.source import Source
from auditor.providers.enforcement import GUARD, GUARD_FOLDER, Controls, Entry, Forbidden, Wanted, enforcer
from auditor.repair.enforce import guard
from auditor.repair.enforce.editor import Editor, refusal
from auditor.repair.enforce.guard_data import rules_text
from auditor.repair.enforce.manifest import MANIFEST, Manifest, digest, read_manifest

RULES = f"{GUARD_FOLDER}/rules.json"
_OWN_RULE = "hook-audit"
_OWN_REASON = "These files enforce the project's rules, so only a person may change them"


@dataclass(frozen=True)
class Enforced:
    """One agent. It has no controls where `enforce` cannot serve it."""

    catalog: Catalog
    controls: Controls | None
    remains: tuple[str, ...]


@dataclass(frozen=True)
class Plan:
    rules: tuple[ProtectRule, ...]
    platforms: tuple[str, ...]
    agents: tuple[Enforced, ...]
    files: Mapping[str, tuple[str | None, str | None]]  # by real path: before and after; None where there is no file


def plan(scope: Scope, *, sandbox: bool | None = None) -> Plan:
    """Without `sandbox`, the last run's choice stands."""
    manifest, rules = read_manifest(scope.project), tuple(scope.policy.protect.values())
    if not rules and not manifest.agents:
        raise AuditError("the policy has no rules under `protect`. `audit init` suggests some.")
    sandbox = manifest.sandbox if sandbox is None else sandbox
    platforms = scope.policy.platforms or ("linux",)
    agents = _agents(scope, manifest)
    controls = {
        name: controls_of(versions[-1].provider, _wanted(scope, versions[0].provider.catalog, platforms, sandbox))
        for name, versions in agents.items()
        if (controls_of := enforcer(name))
    }
    if agents and not controls:
        raise refusal(f"the hooks of {' and '.join(agents)} cannot start a guard that is in the project")
    if not agents:
        return Plan(rules, platforms, (), {})

    new_files = {file: value for own in controls.values() for file, value in own.new_files.items()}
    with_comments = [file for own in controls.values() for file in own.with_comments]
    editor = Editor(scope.project, manifest.created, new_files, with_comments)
    wanted = [entry for own in controls.values() for entry in (*own.registration, *own.native)] if rules else []
    written, overruled = _edit(editor, manifest.entries, wanted)

    own_files: dict[str, str] = {}
    if rules:
        own_files[GUARD] = Path(guard.__file__).read_text("utf-8")
        own_files[RULES] = rules_text([*rules, _own_rule(scope, controls)], platforms, scope.options.library)
    _check_unedited(editor, manifest, own_files)
    if rules:
        named = {
            name: [agent.provider.catalog.version for agent in agents[name] if agent.version_source == "option"]
            for name in controls
        }
        digests = {file: digest(text) for file, text in own_files.items()}
        own_files[MANIFEST] = Manifest(named, sandbox, digests, written, sorted(editor.created)).text()
    for file in (GUARD, RULES, MANIFEST):
        if file not in own_files or digest(editor.text(file) or "") != digest(own_files[file]):
            editor.put(file, own_files.get(file))
    if not rules:
        return Plan(rules, platforms, (), editor.changes)

    laid = {path: Source(path, text) for path, (_, text) in editor.changes.items() if text is not None}
    after = replace(scope, project=scope.project.with_files(laid))
    results = (_result(after, versions, controls.get(name), overruled) for name, versions in agents.items())
    return Plan(rules, platforms, tuple(results), editor.changes)


def _agents(scope: Scope, manifest: Manifest) -> dict[str, list[Agent]]:
    """Each agent at its versions, oldest first. Those of earlier runs stay, since all share one guard."""
    named = scope.options.named_targets()
    versions: dict[str, list[str]] = {agent.provider.name: [] for agent in scope.agents}
    versions |= manifest.agents
    versions |= {name: chosen for name, chosen in named.items() if chosen}
    # A version that the policy names outranks one that an earlier run was given.
    versions |= {name: [] for name in scope.policy.targets if name in versions and not named.get(name)}
    targets = [target for name, chosen in versions.items() for target in [f"{name}@{v}" for v in chosen] or [name]]
    found = scope_of(scope.path, scope.project, replace(scope.options, targets=targets)).agents if targets else ()
    agents: dict[str, list[Agent]] = {}
    for agent in sorted(found, key=lambda agent: (agent.provider.name, _age(scope, agent.provider.catalog))):
        agents.setdefault(agent.provider.name, []).append(agent)
    return agents


def _age(scope: Scope, catalog: Catalog) -> int:
    releases = [release.version for release in scope.options.library.releases(catalog.provider)]
    return releases.index(catalog.release.version)


def _wanted(scope: Scope, oldest: Catalog, platforms: Sequence[str], sandbox: bool) -> Wanted:
    paths, commands = [], []
    for rule in scope.policy.protect.values():
        for action in rule.actions:
            # Agents' own rules have no safe form for an exception, an escape or shell syntax. The guard has.
            if action.kind == "run":
                commands += [action.text.split()] if action.command.simple and "*" not in action.text else []
            elif not action.exceptions and not re.search(r"[\\(){}]", action.paths.line):
                sandboxed = sandbox or rule.depth == "opaque"
                paths.append(Forbidden(action.kind, action.paths.line.lstrip("/"), action.paths.anchored, sandboxed))
    sandbox = sandbox or any(rule.depth == "opaque" for rule in scope.policy.protect.values())
    root = scope.project.root.resolve()
    top = next((folder for folder in (root, *root.parents) if (folder / ".git").exists()), root)
    below = "".join(re.sub(r'["$`\\]', r"\\\g<0>", part) + "/" for part in root.relative_to(top).parts)
    return Wanted(paths, commands, sandbox, platforms, oldest, below)


def _edit(editor: Editor, earlier: Sequence[Entry], wanted: Sequence[Entry]) -> tuple[list[Entry], list[Entry]]:
    """The entries that are ours, and those that a setting of the user's overrules."""
    for entry in earlier:
        if entry not in wanted:
            editor.remove(entry)
    written: list[Entry] = []
    overruled = []
    for entry in wanted:
        if editor.has(entry):
            # What the user had already stays the user's, and so outlives the rule.
            written += [entry] if entry not in written and (entry in earlier or GUARD in str(entry.value)) else []
        elif editor.add(entry):
            written.append(entry)
        else:
            overruled.append(entry)
    editor.prune()
    return written, overruled


def _own_rule(scope: Scope, controls: Mapping[str, Controls]) -> ProtectRule:
    files = [entry.file for own in controls.values() for entry in (*own.registration, *own.native)]
    files += [file for own in controls.values() for file in own.switches]
    files += [re.sub(r"[*?\[]", r"\\\g<0>", file) for file in scope.policy.own_files]
    patterns = dict.fromkeys([f"{GUARD_FOLDER}/**", *files, *filter(None, map(scope.project.resolve, files))])
    depth = deepest(rule.depth for rule in scope.policy.protect.values())
    return ProtectRule(_OWN_RULE, tuple(Action("write", f"/{pattern}") for pattern in patterns), depth, _OWN_REASON)


def _check_unedited(editor: Editor, manifest: Manifest, new: Mapping[str, str]) -> None:
    for file in (GUARD, RULES):
        text = editor.text(file)
        if text is not None and digest(text) not in (manifest.digests.get(file), digest(new.get(file, ""))):
            raise refusal(f"{file} was edited by hand. Restore it, or delete it to have it written anew")


def _result(after: Scope, versions: Sequence[Agent], controls: Controls | None, overruled: list[Entry]) -> Enforced:
    catalog = versions[-1].provider.catalog
    if controls is None:
        return Enforced(catalog, None, ("Nothing is enforced: its hooks cannot start a guard that is in the project.",))
    remains = [
        f"{entry.file} has its own value for {'.'.join(entry.keys)}, which stays and weakens the sandbox."
        for entry in overruled
        if entry in controls.native
    ]
    for agent in versions:
        table = after.tables(agent)[0]
        _check_loaded(table, controls)
        remains += _unseen(table, after.policy.platforms or ("linux",))
    return Enforced(catalog, controls, tuple(dict.fromkeys([*remains, *controls.remains])))


def _check_loaded(table: Table, controls: Controls) -> None:
    """A guard that is written, but that the agent drops, would only look like protection."""
    files = {entry.file for entry in controls.registration}
    if not table.setup.refusal and any(GUARD in hook.shown and hook.at.file in files for hook in table.setup.hooks):
        return
    catalog = table.provider.catalog
    defects = sorted(table.setup.defects, key=lambda defect: not any(GUARD in hook.shown for hook in defect.lost))
    cause = table.setup.refusal or "this version has no event for it"
    if defects:
        finding = defects[0].finding
        cause = f"{f'{finding.at}: ' if finding.at else ''}{finding.message}. {finding.fix}".rstrip(". ")
    raise refusal(f"{catalog.title} {catalog.version} would not run the guard: {cause}")


def _unseen(table: Table, platforms: Sequence[str]) -> Iterator[str]:
    ours = [handler for handler in table.handlers if GUARD in handler.hook.shown]
    for name, row in table.rows.items():
        tool = row.tool
        matters = tool.mutating or tool.effect == "delegation" or tool.call is not None
        elsewhere = tool.only_on and not set(tool.only_on) & set(platforms)
        if not matters or elsewhere or row.coverage == "removed":
            continue
        if not any(name in handler.selections for handler in ours):
            remedy = f" To close it, {tool.remedy.rstrip('.')}." if tool.remedy else ""
            yield f"{name} never reaches the guard.{remedy}"
        elif not any(handler.sees_every_call(name) for handler in ours):
            yield f"It is not known whether every call of {name} reaches the guard."
