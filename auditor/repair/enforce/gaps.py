"""What each agent makes of the files as they are to be: whether it runs the guard, and what still gets past."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from auditor.catalog.model import Catalog
from auditor.findings.phrases import listing
from auditor.policy.protection import ProtectRule
from auditor.project.view import Project
from auditor.providers.base import Provider
from auditor.providers.enforcement import ConfigEntry
from auditor.providers.guard_command import starts_guard
from auditor.providers.model import Hook, Setup
from auditor.repair.enforce.drafts import refusal


def _guard_hooks(setup: Setup) -> list[Hook]:
    return [hook for hook in setup.hooks if starts_guard(hook.shown)]


def require_loaded(catalog: Catalog, setup: Setup, folder: Project, entries: Sequence[ConfigEntry]) -> None:
    """A guard that is written, but that the agent drops, would only look like protection."""
    files = {folder.resolve(entry.file) for entry in entries}
    loaded_from = {folder.resolve(hook.at.file.lstrip("~/")) for hook in _guard_hooks(setup)}
    if not setup.refusal and files & loaded_from:
        return
    cause = setup.refusal or "this version has no event for it"
    its_own = [defect for defect in setup.defects if any(starts_guard(hook.shown) for hook in defect.lost)]
    if defects := its_own or setup.defects:
        finding = defects[0].finding
        place = f"{finding.at}: " if finding.at else ""
        cause = f"{place}{finding.message}. {finding.fix}".rstrip(". ")
    raise refusal(f"{catalog.title} {catalog.version} would not run the guard: {cause}")


def require_unused(provider: Provider, project: Project) -> None:
    """A hook that starts a guard which is gone would block every call."""
    for setup in provider.load(project):
        lost = [hook for defect in setup.defects for hook in defect.lost if starts_guard(hook.shown)]
        if hooks := [*_guard_hooks(setup), *lost]:
            place = hooks[0].at
            raise refusal(f"{place} would still start the guard, and block every call without it. Remove that hook")


def unseen_tools(provider: Provider, setup: Setup, platforms: Sequence[str]) -> Iterator[str]:
    ours = _guard_hooks(setup)
    if doubt := next((hook.doubt for hook in ours if hook.doubt), ""):
        yield f"The guard may not be started at all: {doubt}."
        ours = [replace(hook, doubt="") for hook in ours]
    for name, tool in {**provider.catalog.tools, **{tool.name: tool for tool in setup.tools}}.items():
        matters = tool.mutating or tool.effect == "delegation" or tool.call is not None
        elsewhere = tool.only_on and not set(tool.only_on) & set(platforms)
        if not matters or elsewhere or setup.removal(name):
            continue
        started = provider.started(ours, tool)
        if not started:
            remedy = f" To close it, {tool.remedy.rstrip('.')}." if tool.remedy else ""
            yield f"{name} never reaches the guard.{remedy}"
        elif not any(selection.selected and not selection.partial for selection in started):
            yield f"It is not known whether every call of {name} reaches the guard."


def foreign_tools(catalog: Catalog, rules: Iterable[ProtectRule]) -> Iterator[str]:
    """Only an MCP tool has one name on every agent."""
    own_names = [name for tool in catalog.tools.values() for name in (tool.seen_as, *tool.aliases)]
    for rule in rules:
        built_in = [action for action in rule.actions if action.kind == "tools" and "__" not in action.text]
        if built_in and not any(action.matches(name) for action in built_in for name in own_names):
            names = listing([action.text for action in built_in])
            yield f"It has no tool {names}, which the rule {rule.name} forbids. Add its own name for that tool, if any."
