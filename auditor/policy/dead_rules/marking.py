"""Find the dead entries of a policy."""

from dataclasses import replace

from auditor.catalog.library import Library
from auditor.policy.dead_rules.commands import command_flaw
from auditor.policy.dead_rules.names import branch_flaw, host_flaw, tool_flaw
from auditor.policy.dead_rules.paths import path_flaw
from auditor.policy.dead_rules.shapes import shape_flaw
from auditor.policy.model import Policy
from auditor.policy.named_actions import bundled_names
from auditor.policy.protection import COMMAND_KINDS, PATH_KINDS, Action, DeadEntry, ProtectRule
from auditor.project.view import Project


def with_dead_rules_marked(policy: Policy, project: Project, library: Library) -> Policy:
    def marked(entry: Action, rule: ProtectRule) -> Action:
        flaw = None if rule.is_bundled(entry) else _flaw(entry, policy, project, library)
        return replace(entry, dead=flaw) if flaw else entry

    protect = {}
    for name, rule in policy.protect.items():
        actions = tuple(marked(entry, rule) for entry in rule.actions)
        exceptions = tuple(marked(entry, rule) for entry in rule.exceptions)
        if not actions:  # it has only `!` commands, which their author took to mean "do not"
            flaw = DeadEntry("a `!` makes it an exception, and the rule forbids nothing", "Leave the `!` out.")
            actions, exceptions = tuple(replace(entry, dead=flaw) for entry in rule.exceptions), ()
        protect[name] = replace(rule, actions=actions, exceptions=exceptions)
    return policy._replace(protect=protect)


def _flaw(entry: Action, policy: Policy, project: Project, library: Library) -> DeadEntry | None:
    text = entry.text
    if text in entry.exceptions or (entry.kind == "run" and text in entry.unless):
        return DeadEntry("an exception takes all of it back", "Remove one of the two.")
    if entry.kind in PATH_KINDS:
        return path_flaw(entry, project)
    if entry.kind == "run" and text in (*bundled_names(), *policy.actions):
        return DeadEntry("it is a named action, not a command", f"Write `actions: [{text}]`.")
    if flaw := shape_flaw(entry):
        return flaw
    if entry.kind in COMMAND_KINDS:
        return command_flaw(text)
    if entry.kind == "tools":
        return tool_flaw(text, policy, library)
    if entry.kind == "fetch":
        return host_flaw(text)
    return branch_flaw(text)
