"""From the policy to the files as they should be, in memory, and what still gets through."""

import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from auditor.auditing.scope import Agent, Scope, scope_of
from auditor.catalog.model import Catalog
from auditor.policy.protection import Action, ProtectRule, deepest
from auditor.project.errors import AuditError
from auditor.project.git import GitError, git
from auditor.project.source import Source
from auditor.project.view import Project
from auditor.providers.base import Provider
from auditor.providers.enforcement import GUARD_FOLDER, HOOK, Entry, Registration, Site, registrar
from auditor.providers.model import Setup
from auditor.repair.enforce.editor import Editor, refusal
from auditor.repair.enforce.guard_data import rules_text
from auditor.repair.enforce.manifest import MANIFEST, Manifest, digest, read_manifest

GUARD = f"{GUARD_FOLDER}/guard.py"
RULES = f"{GUARD_FOLDER}/rules.json"
_IGNORE = f"{GUARD_FOLDER}/.gitignore"
_OWN_FILES = (HOOK, GUARD, RULES, _IGNORE)
_OWN_RULE = "hook-audit"
_OWN_REASON = "These files enforce the project's rules, so only a person may change them"


@dataclass(frozen=True)
class Enforced:
    """One agent. It has no registration where `enforce` cannot serve it."""

    catalog: Catalog
    registration: Registration | None
    native: tuple[Entry, ...] = ()
    costs: tuple[str, ...] = ()  # to everyday work, where its sandbox is turned on
    remains: tuple[str, ...] = ()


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
    if not agents:
        return Plan(rules, platforms, (), {})
    registrations = _registrations(scope, agents, platforms)
    editor = _editor(scope, manifest, registrations)
    if not rules:
        _edit(editor, manifest.entries, [])
        _put_own_files(editor, manifest, {})
        return Plan(rules, platforms, (), editor.changes)

    # Native rules build on what the user has set, so that must not include what an earlier run wrote.
    undone = _editor(scope, manifest, registrations)
    for entry in manifest.entries:
        undone.remove(entry)
    users_own = _as_edited(scope, undone)
    native = {
        name: _native(users_own, rules, agents[name][-1].provider, registration, sandbox)
        for name, registration in registrations.items()
    }
    wanted = [entry for name, own in registrations.items() for entry in (*own.entries, *(e for e, _ in native[name]))]
    written, overruled = _edit(editor, manifest.entries, wanted)

    own_rule = _own_rule(scope, [entry.file for entry in wanted], registrations)
    files = {file: Path(__file__).with_name(Path(file).name).read_text("utf-8") for file in (HOOK, GUARD)}
    files |= {RULES: rules_text([*rules, own_rule], platforms, scope.options.library), _IGNORE: "__pycache__/\n"}
    named = {
        name: [agent.provider.catalog.version for agent in agents[name] if agent.version_source == "option"]
        for name in registrations
    }
    digests = {file: digest(text) for file, text in files.items()}
    files[MANIFEST] = Manifest(named, sandbox, digests, written, sorted(editor.created)).text()
    _put_own_files(editor, manifest, files)

    after = scope._replace(project=_as_edited(scope, editor))
    results = (
        _result(after, versions, registrations.get(name), native.get(name, []), overruled)
        for name, versions in agents.items()
    )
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


def _registrations(
    scope: Scope, agents: Mapping[str, Sequence[Agent]], platforms: Sequence[str]
) -> dict[str, Registration]:
    if not scope.policy.platforms and (here := {"darwin": "macos", "win32": "windows"}.get(sys.platform)):
        raise refusal(f"hooks for Linux would not work on this machine. Add `platforms: [linux, {here}]` to the policy")
    below = _below_git_root(scope.project.root)
    registrations = {
        name: register(
            Site(
                scope.project, versions[-1].provider.catalog, versions[0].provider.catalog, platforms, below, [*agents]
            )
        )
        for name, versions in agents.items()
        if (register := registrar(name))
    }
    if not registrations:
        raise refusal(f"the hooks of {' and '.join(agents)} cannot start a guard that is in the project")
    return registrations


def _below_git_root(root: Path) -> str:
    try:
        prefix = git(root, "rev-parse", "--show-prefix").decode().rstrip("\n")
    except GitError:
        return ""
    return re.sub(r'["$`\\]', r"\\\g<0>", prefix)  # it stands in double quotes


def _editor(scope: Scope, manifest: Manifest, registrations: Mapping[str, Registration]) -> Editor:
    new_files = {file: value for own in registrations.values() for file, value in own.new_files.items()}
    with_comments = [file for own in registrations.values() for file in own.with_comments]
    return Editor(scope.project, manifest.created, new_files, with_comments)


def _as_edited(scope: Scope, editor: Editor) -> Project:
    return scope.project.with_files(
        {path: Source(path, text) for path, (_, text) in editor.changes.items() if text is not None}
    )


def _native(
    project: Project, rules: Sequence[ProtectRule], provider: Provider, own: Registration, sandbox: bool
) -> list[tuple[Entry, str]]:
    """The agent's own rules for the policy's actions and for the guard's files, each with its cost."""
    actions = [(action, sandbox or rule.depth == "opaque") for rule in rules for action in rule.actions]
    actions.append((Action("write", f"/{GUARD_FOLDER}/**"), any(sandboxed for _, sandboxed in actions)))
    actions += [(Action("write", f"/{entry.file}"), False) for entry in own.entries]
    actions.sort(key=lambda pair: pair[0].kind != "read")  # of two values for one setting, the stricter comes first
    setup = provider.load(project)[0]
    entries: dict[Entry, tuple[Entry, str]] = {}
    for action, sandboxed in actions:
        if action.exceptions:  # a native exception would also cancel other rules, the user's among them
            continue
        for file, how, keys, value, cost in provider.native_rules(setup, action.kind, action.text, sandbox=sandboxed):
            entry = Entry(file, "set", tuple(keys), []) if how == "list" else Entry(file, how, tuple(keys), value)
            entries.setdefault(entry._replace(value=None) if entry.how == "set" else entry, (entry, cost))
    return list(entries.values())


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
            written += [entry] if entry not in written and (entry in earlier or HOOK in str(entry.value)) else []
        elif editor.add(entry):
            written.append(entry)
        else:
            overruled.append(entry)
    editor.prune()
    return written, overruled


def _own_rule(scope: Scope, edited: Sequence[str], registrations: Mapping[str, Registration]) -> ProtectRule:
    files = [*edited, *(file for own in registrations.values() for file in own.switches)]
    files += [re.sub(r"[*?\[]", r"\\\g<0>", file) for file in scope.policy.own_files]
    patterns = dict.fromkeys([f"{GUARD_FOLDER}/**", *files, *filter(None, map(scope.project.resolve, files))])
    depth = deepest(rule.depth for rule in scope.policy.protect.values())
    return ProtectRule(_OWN_RULE, tuple(Action("write", f"/{pattern}") for pattern in patterns), depth, _OWN_REASON)


def _put_own_files(editor: Editor, manifest: Manifest, new: Mapping[str, str]) -> None:
    for file in (*_OWN_FILES, MANIFEST):
        text = editor.text(file)
        if text is not None and file in new and digest(text) == digest(new[file]):
            continue
        if text is not None and file != MANIFEST and digest(text) != manifest.digests.get(file):
            raise refusal(f"{file} was edited by hand. Restore it, or delete it to have it written anew")
        editor.put(file, new.get(file))


def _result(
    after: Scope,
    versions: Sequence[Agent],
    registration: Registration | None,
    native: Sequence[tuple[Entry, str]],
    overruled: Sequence[Entry],
) -> Enforced:
    catalog = versions[-1].provider.catalog
    if registration is None:
        return Enforced(catalog, None, remains=("Nothing is enforced: its hooks cannot start a file of the project.",))
    costs = tuple(dict.fromkeys(cost for entry, cost in native if cost and entry not in overruled))
    remains = [
        f"{entry.file} has its own value for {'.'.join(entry.keys)}, which stays, and may leave the sandbox open."
        for entry, _ in native
        if entry in overruled and entry.value != []
    ]
    for agent in versions:
        setup = agent.provider.load(after.project)[0]
        _check_loaded(agent.provider.catalog, setup, registration)
        remains += _unseen(agent.provider, setup, after.policy.platforms or ("linux",))
    remains += [*registration.remains, registration.sandbox_gaps if costs else ""]
    entries = tuple(entry for entry, _ in native if entry not in overruled)
    return Enforced(catalog, registration, entries, costs, tuple(dict.fromkeys(filter(None, remains))))


def _check_loaded(catalog: Catalog, setup: Setup, registration: Registration) -> None:
    """A guard that is written, but that the agent drops, would only look like protection."""
    files = {entry.file for entry in registration.entries}
    if not setup.refusal and any(HOOK in hook.shown and hook.at.file in files for hook in setup.hooks):
        return
    defects = sorted(setup.defects, key=lambda defect: not any(HOOK in hook.shown for hook in defect.lost))
    cause = setup.refusal or "this version has no event for it"
    if defects:
        finding = defects[0].finding
        cause = f"{f'{finding.at}: ' if finding.at else ''}{finding.message}. {finding.fix}".rstrip(". ")
    raise refusal(f"{catalog.title} {catalog.version} would not run the guard: {cause}")


def _unseen(provider: Provider, setup: Setup, platforms: Sequence[str]) -> Iterator[str]:
    ours = [hook for hook in setup.hooks if HOOK in hook.shown]
    for name, tool in {**provider.catalog.tools, **{tool.name: tool for tool in setup.tools}}.items():
        matters = tool.mutating or tool.effect == "delegation" or tool.call is not None
        elsewhere = tool.only_on and not set(tool.only_on) & set(platforms)
        if not matters or elsewhere or setup.removal(name):
            continue
        if not (started := provider.started(ours, tool)):
            remedy = f" To close it, {tool.remedy.rstrip('.')}." if tool.remedy else ""
            yield f"{name} never reaches the guard.{remedy}"
        elif not any(selection.selected and not selection.partial for selection in started):
            yield f"It is not known whether every call of {name} reaches the guard."
