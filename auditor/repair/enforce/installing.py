"""The files that put the guard and the native rules in place for the chosen agents, and what still gets through."""

from collections.abc import Iterator, Mapping, Sequence

from auditor.auditing.scope import Agent, Scope
from auditor.catalog.platforms import TITLES
from auditor.catalog.registering import guard_entry
from auditor.policy.model import Policy
from auditor.policy.remembered import CENTRAL, remembered_text
from auditor.project import index
from auditor.providers.enforcement import ConfigEntry, GuardSite, never_loaded, register
from auditor.repair.enforce import exceptions, gaps, losses, machine
from auditor.repair.enforce.agents import Agents
from auditor.repair.enforce.central import Centrals
from auditor.repair.enforce.configs import Edited, as_users_wrote, open_editor, replace_entries
from auditor.repair.enforce.drafts import Drafts, refusal
from auditor.repair.enforce.editor import Editor
from auditor.repair.enforce.layers import Layer
from auditor.repair.enforce.manifest import MANIFEST, Manifest
from auditor.repair.enforce.native import Native, native_entries
from auditor.repair.enforce.ordering import in_safe_order
from auditor.repair.enforce.own_files import digest, guard_folder, put_own_files, put_unless_same, refuse_strays
from auditor.repair.enforce.remote_copy import remote_copy
from auditor.repair.enforce.results import Enforced, Plan, Request


class Installation:
    def __init__(self, layer: Layer, scope: Scope, earlier: Manifest, agents: Agents, request: Request) -> None:
        self.layer, self.scope, self.earlier, self.agents = layer, scope, earlier, agents
        self.sandbox = earlier.sandbox if request.sandbox is None else request.sandbox
        self.managed_only = earlier.managed_only if request.managed_only is None else request.managed_only
        self.platforms = [layer.system] if layer.system else scope.policy.platforms or list(TITLES)
        self.obstacles = {name: self._obstacle(versions[-1]) for name, versions in agents.versions.items()}
        served = [name for name, obstacle in self.obstacles.items() if not obstacle]
        if not served:
            raise refusal(". ".join(self.obstacles.values()))
        self.sites = {name: self._site(agents.versions[name], served) for name in served}
        self.hooks = {name: register(site) for name, site in self.sites.items()}

    def _obstacle(self, agent: Agent) -> str:
        """Why the agent can get no guard here. Empty where it can."""
        catalog = agent.provider.catalog
        facts = guard_entry(catalog)
        if facts is None:
            return f"The hooks of {catalog.title} cannot start a file of the project"
        if not machine.has_layer(catalog, self.layer):
            return f"{catalog.title} {catalog.version} has no {self.layer.name} layer that is known"
        if self.layer.name == "project" and (reason := never_loaded(catalog, self.layer.project)):
            return f"{reason}: run `audit enforce` at the git root, or `audit enforce --user`"
        setups = agent.provider.load(self.layer.project) if facts.own_copy else []
        if inline := [setup.files[0] for setup in setups if setup.sent_inline]:
            return (
                f"{inline[0]} sends {catalog.title} its hooks inline, and would not send the guard. "
                "Mount the project's whole .agents folder from a repository or a bucket instead"
            )
        return ""

    def _site(self, versions: Sequence[Agent], served: Sequence[str]) -> GuardSite:
        newest, oldest = versions[-1].provider.catalog, versions[0].provider.catalog
        layer = self.layer
        return GuardSite(
            layer.project, newest, oldest, self.platforms, served, layer.name, layer.installed_at, layer.python
        )

    def plan(self, centrals: Centrals) -> Plan:
        layer, earlier, policy = self.layer, self.earlier, self.scope.policy
        editor = open_editor(layer, earlier, list(self.sites), self.scope.options.library)
        native = self._native(editor)
        wanted = [entry for name in self.sites for entry in (*self.hooks[name], *(rule.entry for rule in native[name]))]
        edited = replace_entries(editor, earlier.entries, wanted)

        guard = guard_folder(layer, policy, self._switches(wanted), self.scope.options.library, self._asking())
        own_files = {layer.own(name): text for name, text in guard.items()}
        for folder in self._copies():
            own_files |= {f"{folder}/{name}": text for name, text in remote_copy(guard).items()}
        if centrals.policies:
            own_files[layer.own(CENTRAL)] = remembered_text(centrals.policies)
        manifest = self._manifest(own_files, edited.ours, editor)
        drafts = editor.drafts
        refuse_strays(layer, [layer.folder, *self._copies()], {*earlier.digests, *own_files})
        put_own_files(drafts, earlier, own_files)
        put_unless_same(drafts, layer.own(MANIFEST), manifest.text())

        return Plan(
            layer,
            rules=tuple(policy.protect.values()),
            platforms=self.platforms,
            agents=[self._result(name, drafts, native.get(name, []), edited) for name in self.agents.versions],
            files=drafts.changes,
            steps=in_safe_order(layer, drafts, guard, earlier.joined(manifest)),
            removed=losses.lost(layer, earlier.rules, policy.protect),
            kept=[central for central in centrals.kept if central.rule_names],
            dropped=self.agents.dropped,
            exceptions=list(exceptions.remarks(policy, self.scope.options.today)),
            ignored=self._ignored(wanted),
        )

    def _ignored(self, entries: Sequence[ConfigEntry]) -> list[str]:
        """The guard's folder has a .gitignore of its own, so one of its files speaks for all."""
        if self.layer.name != "project":
            return []
        files = {self.layer.own("hook.py"), *(entry.file for entry in entries)}
        return index.would_be_ignored(self.layer.project, sorted(files))

    def _native(self, editor: Editor) -> dict[str, list[Native]]:
        """A user's layer gets none: a rule there would not be tied to the project that a call is in."""
        if self.layer.name == "user":
            return {name: [] for name in self.sites}
        project = self.layer.as_agents_see(as_users_wrote(editor, self.earlier.entries))
        native = {}
        for name, site in self.sites.items():
            provider = self.agents.versions[name][-1].provider
            rules = exceptions.never_lifted(self.scope.policy, name, in_any_project=self.layer.name == "managed")
            if self.layer.name == "project":
                configs = [entry.file for entry in self.hooks[name]]
                native[name] = native_entries(project, provider, rules, configs, sandbox=self.sandbox)
            else:
                of_a_project = native_entries(project, provider, rules, [], sandbox=False)
                native[name] = machine.managed_entries(site, of_a_project, managed_only=self.managed_only)
        return native

    def _copies(self) -> list[str]:
        return [site.facts.own_copy for site in self.sites.values() if site.facts.own_copy]

    def _asking(self) -> set[str]:
        """The names that the guard is started with, where every agent and version behind the name obeys an ask."""
        names = {site.command.agent for site in self.sites.values()}
        for name, site in self.sites.items():
            if not all(agent.provider.behaviour.guard_asks for agent in self.agents.versions[name]):
                names.discard(site.command.agent)
        return names

    def _switches(self, entries: Sequence[ConfigEntry]) -> list[str]:
        """The files with which an agent could turn its controls off."""
        sites = self.sites.values() if self.layer.name == "project" else []
        further = [pattern for site in sites for pattern in site.facts.switches]
        further += [f"{folder}/**" for folder in self._copies()]
        return list(dict.fromkeys([*(entry.file for entry in entries), *further]))

    def _manifest(self, own_files: Mapping[str, str], entries: Sequence[ConfigEntry], editor: Editor) -> Manifest:
        return Manifest(
            agents={name: self.agents.named_versions(name) for name in self.sites},
            dropped=self.agents.dropped,
            sandbox=self.sandbox,
            managed_only=self.managed_only,
            python=self.layer.python,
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
        site = self.sites[name]
        applied = [rule for rule in native if rule.entry not in edited.overruled]
        costs = [*machine.costs(site), *dict.fromkeys(rule.cost for rule in applied if rule.cost)]
        remains = [
            f"{entry.file} has its own value for {'.'.join(entry.keys)}, which stays, and may leave a way open."
            for entry, _ in native
            if entry in edited.overruled and entry.value != []
        ]
        remains += [*self._unseen_tools(name, drafts), *site.caveats(), *machine.defeats(site)]
        remains += gaps.foreign_tools(catalog, self.scope.policy.protect.values())
        if costs and self.layer.name == "project" and site.facts.sandbox_gaps:
            remains.append(site.facts.sandbox_gaps)
        entries = [rule.entry for rule in applied]
        files = sorted({entry.file for entry in (*self.hooks[name], *entries)})
        asks = site.command.agent in self._asking()
        return Enforced(catalog, True, files, entries, costs, list(dict.fromkeys(remains)), asks)

    def _unseen_tools(self, name: str, drafts: Drafts) -> Iterator[str]:
        """Also the check that each version loads the guard. The models know the managed paths of Linux alone."""
        if self.layer.name == "managed" and self.layer.system != "linux":
            return
        after = drafts.as_project()
        for agent in self.agents.versions[name]:
            setup = agent.provider.load(self.layer.as_agents_see(after))[0]
            gaps.require_loaded(agent.provider.catalog, setup, after, self.hooks[name])
            yield from gaps.unseen_tools(agent.provider, setup, self.platforms)


def _forbidden(policy: Policy) -> dict[str, list[str]]:
    return {name: rule.summary for name, rule in policy.protect.items()}
