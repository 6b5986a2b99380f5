"""From the policy to the files as they should be, in memory, and what still gets through."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from auditor.auditing.omissions import refuse_sparse_checkout
from auditor.auditing.scope import Agent, Options, Scope, scope_of
from auditor.catalog.platforms import TITLES
from auditor.catalog.registering import guard_entry
from auditor.policy.loading import to_remember
from auditor.policy.model import Policy
from auditor.policy.remembered import CENTRAL, remembered_text
from auditor.project.errors import AuditError
from auditor.project.source import Source
from auditor.providers.enforcement import Entry, Site, never_loaded, register
from auditor.providers.guard_command import GUARD_FOLDER
from auditor.providers.registry import provider_class
from auditor.repair.enforce import format_1, gaps
from auditor.repair.enforce.agents import Agents, choose_agents
from auditor.repair.enforce.central import Centrals, choose_centrals
from auditor.repair.enforce.configs import Edited, as_users_wrote, replace_entries
from auditor.repair.enforce.drafts import Drafts, refusal
from auditor.repair.enforce.editor import Editor
from auditor.repair.enforce.layers import Layer
from auditor.repair.enforce.manifest import MANIFEST, Manifest, read_manifest
from auditor.repair.enforce.native import Native, native_entries
from auditor.repair.enforce.ordering import in_safe_order
from auditor.repair.enforce.own_files import digest, guard_folder, put_own_files, put_unless_same
from auditor.repair.enforce.results import Enforced, Plan, Request


def plan(layer: Layer, options: Options, request: Request) -> Plan:
    manifest = read_manifest(layer)
    if manifest.schema == 1:
        manifest = replace(manifest, rules=format_1.rules_in_force(layer.project))
    if request.remove:
        return _removal(layer, manifest, options)

    given = to_remember(options.policy, layer.project, options.library) if options.policy else None
    centrals = choose_centrals(layer, manifest, given, drop=request.drop_central)
    scope = _scope(layer, centrals, options)
    if manifest.schema == 1 and not given and not request.drop_central:
        format_1.refuse_loss_of_central_rules(layer.project, manifest.rules.keys() - scope.policy.protect.keys())
    if not scope.policy.protect:
        if not manifest.digests:
            raise AuditError("the policy has no rules under `protect`. `audit init` suggests some.")
        return _removal(layer, manifest, options)

    agents = choose_agents(scope, manifest, request.drop)
    if agents.versions:
        return _Installation(layer, scope, manifest, agents, request).plan(centrals)
    if request.drop and manifest.digests:
        return _removal(layer, manifest, options)
    return Plan(layer, tuple(scope.policy.protect.values()), lacks_agent=True)


def _scope(layer: Layer, centrals: Centrals, options: Options) -> Scope:
    """The central policies are read as a later run will read them, so that both runs write the same."""
    file = f"{GUARD_FOLDER}/{CENTRAL}"
    project = layer.project.with_files({file: Source(file, remembered_text(centrals.policies))})
    refuse_sparse_checkout(project, options.library, options.named_targets())
    return scope_of(str(project.root), project, replace(options, policy=None))


def _open_editor(layer: Layer, manifest: Manifest, agents: Sequence[str], options: Options) -> Editor:
    catalogs = [options.library.catalog(name) for name in sorted({*manifest.agents, *agents})]
    editor = Editor(Drafts(layer.project), manifest.created, catalogs)
    editor.settle_conflicts(manifest.entries)
    return editor


def _removal(layer: Layer, manifest: Manifest, options: Options) -> Plan:
    editor = _open_editor(layer, manifest, [], options)
    drafts = editor.drafts
    replace_entries(editor, manifest.entries, [])
    for name in manifest.agents:
        gaps.require_unused(provider_class(name)(options.library.catalog(name)), drafts.as_project())
    put_own_files(drafts, manifest, {})
    drafts.put(layer.own(MANIFEST), None)
    steps = in_safe_order(layer, drafts, {}, manifest.joined(Manifest()))
    return Plan(layer, files=drafts.changes, steps=steps, removed=manifest.rules)


class _Installation:
    def __init__(self, layer: Layer, scope: Scope, earlier: Manifest, agents: Agents, request: Request) -> None:
        self.layer, self.scope, self.earlier, self.agents = layer, scope, earlier, agents
        self.sandbox = earlier.sandbox if request.sandbox is None else request.sandbox
        self.platforms = scope.policy.platforms or tuple(TITLES)
        self.obstacles = {name: self._obstacle(versions[-1]) for name, versions in agents.versions.items()}
        served = [name for name, obstacle in self.obstacles.items() if not obstacle]
        if not served:
            raise refusal(". ".join(self.obstacles.values()))
        self.sites = {name: self._site(agents.versions[name], served) for name in served}
        self.hooks = {name: register(site) for name, site in self.sites.items()}

    def _obstacle(self, agent: Agent) -> str:
        """Why the agent can get no guard here. Empty where it can."""
        catalog = agent.provider.catalog
        if guard_entry(catalog) is None:
            return f"The hooks of {catalog.title} cannot start a file of the project"
        if reason := never_loaded(catalog, self.layer.project):
            return f"{reason}: run `audit enforce` at the git root, or `audit enforce --user`"
        return ""

    def _site(self, versions: Sequence[Agent], served: Sequence[str]) -> Site:
        newest, oldest = versions[-1].provider.catalog, versions[0].provider.catalog
        return Site(self.layer.project, newest, oldest, self.platforms, served)

    def plan(self, centrals: Centrals) -> Plan:
        layer, earlier, policy = self.layer, self.earlier, self.scope.policy
        editor = _open_editor(layer, earlier, list(self.sites), self.scope.options)
        native = self._native(editor)
        wanted = [entry for name in self.sites for entry in (*self.hooks[name], *(rule.entry for rule in native[name]))]
        edited = replace_entries(editor, earlier.entries, wanted)

        guard = guard_folder(layer, policy, self._switches(wanted), self.scope.options.library)
        own_files = {layer.own(name): text for name, text in guard.items()}
        if centrals.policies:
            own_files[layer.own(CENTRAL)] = remembered_text(centrals.policies)
        manifest = self._manifest(own_files, edited.ours, editor)
        drafts = editor.drafts
        put_own_files(drafts, earlier, own_files)
        put_unless_same(drafts, layer.own(MANIFEST), manifest.text())

        return Plan(
            layer,
            rules=tuple(policy.protect.values()),
            platforms=self.platforms,
            agents=[self._result(name, drafts, native.get(name, []), edited) for name in self.agents.versions],
            files=drafts.changes,
            steps=in_safe_order(layer, drafts, guard, earlier.joined(manifest)),
            removed=_removed(earlier.rules, manifest.rules),
            kept=[central for central in centrals.kept if central.rule_names],
            dropped=self.agents.dropped,
        )

    def _native(self, editor: Editor) -> dict[str, list[Native]]:
        project = as_users_wrote(editor, self.earlier.entries)
        rules = self.scope.policy.protect.values()
        native = {}
        for name, hooks in self.hooks.items():
            provider, configs = self.agents.versions[name][-1].provider, [entry.file for entry in hooks]
            native[name] = native_entries(project, provider, rules, configs, sandbox=self.sandbox)
        return native

    def _switches(self, entries: Sequence[Entry]) -> list[str]:
        """The files with which an agent could turn its controls off."""
        further = [pattern for site in self.sites.values() for pattern in site.facts.switches]
        return list(dict.fromkeys([*(entry.file for entry in entries), *further]))

    def _manifest(self, own_files: Mapping[str, str], entries: Sequence[Entry], editor: Editor) -> Manifest:
        return Manifest(
            agents={name: self.agents.named_versions(name) for name in self.sites},
            dropped=self.agents.dropped,
            sandbox=self.sandbox,
            rules=_forbidden(self.scope.policy),
            digests={file: digest(file, text) for file, text in own_files.items()},
            entries=list(entries),
            created=sorted(editor.created),
        )

    def _result(self, name: str, drafts: Drafts, native: Sequence[Native], edited: Edited) -> Enforced:
        versions = self.agents.versions[name]
        catalog = versions[-1].provider.catalog
        if obstacle := self.obstacles[name]:
            return Enforced(catalog, has_guard=False, remains=[f"Nothing is enforced. {obstacle}."])
        applied = [rule for rule in native if rule.entry not in edited.overruled]
        costs = list(dict.fromkeys(rule.cost for rule in applied if rule.cost))
        remains = [
            f"{entry.file} has its own value for {'.'.join(entry.keys)}, which stays, and may leave the sandbox open."
            for entry, _ in native
            if entry in edited.overruled and entry.value != []
        ]
        after = drafts.as_project()
        for agent in versions:
            setup = agent.provider.load(after)[0]
            gaps.require_loaded(agent.provider.catalog, setup, after, self.hooks[name])
            remains += gaps.unseen_tools(agent.provider, setup, self.platforms)
        remains += self.sites[name].caveats()
        if costs and (sandbox_gaps := self.sites[name].facts.sandbox_gaps):
            remains.append(sandbox_gaps)
        return Enforced(catalog, True, [rule.entry for rule in applied], costs, list(dict.fromkeys(remains)))


def _forbidden(policy: Policy) -> dict[str, list[str]]:
    return {name: [str(action) for action in rule.actions] for name, rule in policy.protect.items()}


def _removed(before: Mapping[str, Sequence[str]], after: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    removed = {}
    for name, actions in before.items():
        staying = set(after.get(name, ()))
        if gone := [action for action in actions if action not in staying]:
            removed[name] = gone
    return removed
