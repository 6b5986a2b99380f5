"""Hold the guard in a project against what `enforce` would write now, rule by rule. Nothing is written."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from auditor.auditing.protected import WrittenGuard
from auditor.auditing.results import RuleStanding
from auditor.auditing.scope import Scope
from auditor.policy.protection import ProtectRule
from auditor.policy.remembered import CENTRAL
from auditor.project.errors import AuditError
from auditor.project.resources import RELEASE
from auditor.project.view import Project, Unreadable
from auditor.providers.guard_command import RULES_FILE, starts_guard
from auditor.repair.enforce import format_1
from auditor.repair.enforce.drafts import Drafts
from auditor.repair.enforce.editor import Editor
from auditor.repair.enforce.exceptions import lifting
from auditor.repair.enforce.layers import Layer
from auditor.repair.enforce.manifest import MANIFEST, Manifest, read_manifest
from auditor.repair.enforce.planning import plan
from auditor.repair.enforce.results import Request

_FIRST_RELEASE = "0.1.0"  # whose files do not say what wrote them
_LACKS = "not in the guard that `audit enforce` wrote"
_DIFFERS = "the policy has changed since `audit enforce` ran"


def written_guard(scope: Scope) -> WrittenGuard:
    layer = Layer("project", scope.project)
    written = _parsed(_text(scope.project))
    release = str(written.get("release", _FIRST_RELEASE)) if written else ""
    rules = scope.policy.protect
    try:
        manifest = read_manifest(layer)
        if written and (manifest.schema == 1 or release != RELEASE):
            forbidden = format_1.rules_in_force(scope.project) if manifest.schema == 1 else manifest.rules
            standings = [_in_another_release(rule, forbidden.get(name)) for name, rule in rules.items()]
        else:
            standings = _in_this_release(layer, scope, manifest, written)
    except AuditError as error:
        reason = f"`audit enforce` stops at this: {error}".rstrip(".")
        standings = [RuleStanding(name, "behind", reason) for name in rules]
    return WrittenGuard(release, {standing.name: standing for standing in standings})


def _in_another_release(rule: ProtectRule, forbidden: Sequence[str] | None) -> RuleStanding:
    """That release has its own form for a rule, so only what the rule forbids can be compared."""
    if forbidden is None:
        return RuleStanding(rule.name, "missing", _LACKS)
    if set(forbidden) != set(rule.summary):
        return RuleStanding(rule.name, "behind", _DIFFERS)
    return RuleStanding(rule.name, "behind", "another release of hook-audit wrote the guard", still_stops=True)


def _in_this_release(layer: Layer, scope: Scope, manifest: Manifest, written: Mapping[str, Any]) -> list[RuleStanding]:
    planned = plan(layer, scope.options, Request())
    changes = planned.files
    wanted = _parsed(changes[RULES_FILE].after) if RULES_FILE in changes else written
    changed_files = {path for path in changes if layer.holds(path)} - {
        RULES_FILE,
        layer.own(MANIFEST),
        layer.own(CENTRAL),
    }
    flaw = ""  # of the guard as a whole
    if changed_files:
        flaw = f"{min(changed_files)} is not what `audit enforce` writes"
    elif {**written, "rules": None} != {**wanted, "rules": None}:
        flaw = "the guard has other waivers or platforms than the policy"
    elif config := _config_with_changed_entry(scope, manifest):
        flaw = f"the guard's entry in {config} was changed"
    elif planned.ignored:
        flaw = f"git ignores {planned.ignored[0]}, so other clones lack it"
    found, due = _by_name(written), _by_name(wanted)
    standings = [_standing(name, found.get(name), due.get(name), flaw) for name in scope.policy.protect]
    return [_with_waivers(standing, scope) for standing in standings]


def _with_waivers(standing: RuleStanding, scope: Scope) -> RuleStanding:
    """A rule that the guard lifts for one agent, tool or file is not in force either."""
    current = [waiver for waiver in lifting(scope.policy) if not waiver.expired(scope.options.today)]
    waiver = next((waiver for waiver in current if waiver.rule == standing.name), None)
    if waiver is None or standing.state != "in force":
        return standing
    return RuleStanding(standing.name, "waived", f"only {waiver}: {waiver.reason} (until {waiver.until})")


def _standing(name: str, found: Mapping[str, Any] | None, due: Mapping[str, Any] | None, flaw: str) -> RuleStanding:
    if found is None:
        return RuleStanding(name, "missing", _LACKS)
    if found != due:
        return RuleStanding(name, "behind", _DIFFERS)
    if flaw:
        return RuleStanding(name, "behind", flaw)
    if found.get("answer") == "log":
        return RuleStanding(name, "logs only", "its `answer` is log, so it stops nothing")
    return RuleStanding(name, "in force")


def _config_with_changed_entry(scope: Scope, manifest: Manifest) -> str:
    """An entry whose matcher someone has narrowed still starts the guard, but not for every call."""
    hooks = [entry for entry in manifest.entries if starts_guard(str(entry.value))]
    catalogs = [scope.options.library.catalog(name) for name in manifest.agents]
    present = Editor(Drafts(scope.project), manifest.created, catalogs).present(hooks)
    return next((entry.file for entry in hooks if entry not in present), "")


def _text(project: Project) -> str | None:
    try:
        source = project.read(RULES_FILE)
    except Unreadable:
        return None
    return source.text if source else None


def _parsed(text: str | None) -> dict[str, Any]:
    """Empty for a file that is missing or damaged, and so holds no rule."""
    try:
        data = json.loads(text or "")
        _by_name(data)
    except (ValueError, LookupError, TypeError, AttributeError):
        return {}
    return dict(data)


def _by_name(data: Mapping[str, Any]) -> dict[str, Any]:
    return {rule["name"]: rule for rule in data.get("rules", ())}
