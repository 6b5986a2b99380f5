"""In a linked worktree, Codex takes the project's hooks from the main checkout."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from auditor.project.git import dot_git
from auditor.project.view import Checkout, Project
from auditor.providers.model import Hook, Setup

_DOUBT = "this is a linked worktree, where Codex loads the main checkout's hooks, and those lack this one"


def with_doubts(setup: Setup, project: Project, load: Callable[[Project], Setup]) -> Setup:
    """The worktree's hooks are still the ones that are audited, since they are what will be merged."""
    main = _in_main_checkout(project.root) if setup.hooks else None
    if main is None:
        return setup
    loaded = {_definition(hook) for hook in load(Checkout(main)).hooks}

    def doubted(hook: Hook) -> Hook:
        return replace(hook, doubt=_DOUBT) if hook.layer == "project" and _definition(hook) not in loaded else hook

    return setup._replace(hooks=tuple(map(doubted, setup.hooks)))


def _definition(hook: Hook) -> tuple[object, ...]:
    return hook.event.name, hook.matcher, hook.command, hook.fail_closed, hook.background


def _in_main_checkout(root: Path) -> Path | None:
    """The same folder there. None outside a linked worktree, and where the repository is bare."""
    found = dot_git(root)
    if found is None or Path(found).is_dir():
        return None
    top = Path(found).parent
    try:
        git_folder = (top / Path(found).read_text("utf-8").removeprefix("gitdir:").strip()).resolve()
    except (OSError, ValueError):
        return None
    if git_folder.parent.parts[-2:] != (".git", "worktrees"):
        return None
    return git_folder.parents[2] / root.resolve().relative_to(top)
