"""From the policy and the last run's record to a plan: to install, to remove, or nothing."""

from dataclasses import replace
from pathlib import Path

from auditor.auditing.omissions import refuse_sparse_checkout
from auditor.auditing.scope import Options, Scope, scope_of
from auditor.catalog.platforms import TITLES
from auditor.policy.loading import to_remember
from auditor.policy.remembered import CENTRAL, remembered_text
from auditor.project.errors import AuditError
from auditor.project.source import Source
from auditor.project.view import Project
from auditor.providers.guard_command import GUARD_FOLDER
from auditor.providers.registry import provider_class
from auditor.repair.enforce import format_1, gaps, machine, orphans
from auditor.repair.enforce.agents import choose_agents
from auditor.repair.enforce.central import Centrals, choose_centrals
from auditor.repair.enforce.configs import open_editor, replace_entries
from auditor.repair.enforce.drafts import refusal
from auditor.repair.enforce.installing import Installation
from auditor.repair.enforce.layers import Layer
from auditor.repair.enforce.manifest import MANIFEST, Manifest, read_manifest
from auditor.repair.enforce.ordering import in_safe_order
from auditor.repair.enforce.own_files import put_own_files
from auditor.repair.enforce.results import Plan, Request


class NoRules(AuditError):
    """There is nothing to write, and nothing to take back."""


def plan(layer: Layer, options: Options, request: Request) -> Plan:
    manifest = read_manifest(layer)
    if manifest.schema == 1:
        manifest = replace(manifest, rules=format_1.rules_in_force(layer.project))
    if request.remove and not manifest.digests:
        removal = _removal(layer, orphans.recovered_manifest(layer, options.library), options)
        return replace(removal, unrecorded=bool(removal.files))
    if request.remove:
        return _removal(layer, manifest, options)

    if layer.name == "project" and layer.project.root.resolve() == Path.home().resolve():
        # Agents read these configs in every project, where the hook would find no guard and block each call.
        raise refusal("this is your home folder, and no project. For your own settings, run `audit enforce --user`")

    project = layer.as_agents_see(layer.project)
    given = to_remember(options.policy, project, options.library) if options.policy else None
    centrals = choose_centrals(layer, manifest, given, drop=request.drop_central)
    scope = _scope(project, centrals, options)
    if manifest.schema == 1 and not (given and given.rule_names) and not request.drop_central:
        format_1.refuse_loss_of_central_rules(layer.project, manifest.rules.keys() - scope.policy.protect.keys())
    # The guard of a machine needs no rules of its own, as it also applies those of the project that a call is in.
    if layer.name == "project" and not scope.policy.protect:
        if not manifest.digests:
            raise NoRules("the policy has no rules under `protect`. `audit init` suggests some.")
        return _removal(layer, manifest, options)
    if layer.name == "managed" and layer.system not in (scope.policy.platforms or TITLES):
        return _removal(layer, manifest, options)

    agents = choose_agents(scope, manifest, request.drop, machine.default_agents(layer, scope, request.in_use))
    if agents.versions:
        return Installation(layer, scope, manifest, agents, request).plan(centrals)
    if request.drop and manifest.digests:
        return _removal(layer, manifest, options)
    return Plan(layer, tuple(scope.policy.protect.values()), lacks_agent=True)


def _scope(project: Project, centrals: Centrals, options: Options) -> Scope:
    """The central policies are read as a later run will read them, so that both runs write the same."""
    file = f"{GUARD_FOLDER}/{CENTRAL}"
    project = project.with_files({file: Source(file, remembered_text(centrals.policies))})
    refuse_sparse_checkout(project, options.library, options.named_targets())
    return scope_of(str(project.root), project, replace(options, policy=None))


def _removal(layer: Layer, manifest: Manifest, options: Options) -> Plan:
    editor = open_editor(layer, manifest, [], options.library)
    drafts = editor.drafts
    replace_entries(editor, manifest.entries, [])
    for name in manifest.agents:
        gaps.require_unused(
            provider_class(name)(options.library.catalog(name)), layer.as_agents_see(drafts.as_project())
        )
    put_own_files(drafts, manifest, {})
    drafts.put(layer.own(MANIFEST), None)
    steps = in_safe_order(layer, drafts, {}, manifest.joined(Manifest()))
    return Plan(layer, files=drafts.changes, steps=steps, removed=manifest.rules)
