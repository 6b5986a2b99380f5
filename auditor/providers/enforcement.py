"""How an agent starts the guard of `audit enforce`. A package answers with `register` in its `enforcing.py`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Literal, NamedTuple

from auditor.catalog.model import Catalog
from auditor.project.view import Project

GUARD_FOLDER = ".hook-audit"
HOOK = f"{GUARD_FOLDER}/hook.py"
TIMEOUT = 30  # seconds; the guard gives up, and denies, long before
NEEDS_PYTHON3 = "On Windows, `python3` must start Python, not the Microsoft Store."

# Exit 2 with the reason on stderr, or JSON with exit 0, by the key that holds the decision.
DenyForm = Literal["exit", "decision", "permission", "permissionDecision"]


class Entry(NamedTuple):
    """One thing to put into a file: an item of the list at `keys`, the setting at `keys`, or lines at the end."""

    file: str
    how: Literal["append", "set", "text"]
    keys: tuple[str, ...]
    value: Any


@dataclass(frozen=True)
class Site:
    """Where the guard is to run, with the commands that start it there."""

    project: Project
    catalog: Catalog  # of the newest version in use
    oldest: Catalog
    platforms: Sequence[str]
    below_git_root: str  # the project's folder in its repository, with a final slash; empty at the top
    agents: Sequence[str] = ()  # all that get the guard, since some read another's file

    @property
    def windows(self) -> bool:
        return "windows" in self.platforms

    @property
    def git_root(self) -> str:
        """Shell text for agents that set no variable. Outside a repository it is the folder that the hook starts in."""
        return f"$(git rev-parse --show-toplevel 2>/dev/null || pwd)/{self.below_git_root}".rstrip("/")

    def command(self, form: DenyForm, root: str = "") -> str:
        """`root` is shell text for the project's folder. Without it the hook must start there, in any shell."""
        # -E and -S keep the user's Python set-up, and the time that it takes, out of the guard.
        return f'python3 -E -S "{root}/{HOOK}" {form}' if root else f"python3 -E -S {HOOK} {form}"

    def closed(self, form: DenyForm, root: str = "") -> str:
        """For a POSIX shell, where the agent lets a call run if its hook fails. Only Linux has `timeout`."""
        limit = f"timeout {TIMEOUT - 10} " if list(self.platforms) == ["linux"] else ""
        return f'{limit}{self.command(form, root)} || {{ echo "Refused by {HOOK}" >&2; exit 2; }}'

    def everywhere(self, form: DenyForm, root: str = "") -> str:
        """For an agent that has one command for all platforms, and no POSIX shell on Windows."""
        return self.command(form) if self.windows else self.closed(form, root)

    def powershell(self, form: DenyForm, root: str = "") -> str:
        """PowerShell turns a program's exit 2 into 1, and `python3` is often a stub on Windows."""
        return f"{self.command(form, root).replace('python3', 'python', 1)}; if (-not $?) {{ exit 2 }}"

    def settings(self, timeout_key: str = "timeout") -> dict[str, Any]:
        """A handler's timeout in the agent's unit, and its fail-closed setting if it has one."""
        scale, switch = 1000 if self.oldest.behaviour.timeout_unit == "milliseconds" else 1, self.catalog.fail_closed
        return {timeout_key: TIMEOUT * scale, **({switch.key: switch.value} if switch else {})}

    @property
    def open_on_windows(self) -> list[str]:
        """What `everywhere` leaves open."""
        return [f"{NEEDS_PYTHON3} If it cannot start, calls run unchecked."] if self.windows else []


@dataclass(frozen=True)
class Registration:
    entries: Sequence[Entry]
    switches: Sequence[str] = ()  # patterns of further files with which the agent could turn its controls off
    new_files: Mapping[str, Any] = field(default_factory=dict)  # what a JSON file starts as, if not as {}
    with_comments: Sequence[str] = ()  # JSON files in which the agent accepts comments
    remains: Sequence[str] = ()  # what is still open, or left to do, on this agent
    sandbox_gaps: str = ""  # the same, said only where its sandbox is turned on


def registrar(name: str) -> Callable[[Site], Registration] | None:
    """None for an agent whose hooks cannot start a file of the project."""
    module = f"auditor.providers.{name.replace('-', '_')}.enforcing"
    return import_module(module).register if find_spec(module) else None
