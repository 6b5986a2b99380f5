"""What `audit enforce` asks of an agent. A package answers with `controls(provider, wanted)` in its `enforcing.py`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Literal, NamedTuple

from auditor.catalog.model import Catalog
from auditor.providers.base import Provider

GUARD_FOLDER = ".hook-audit"
GUARD = f"{GUARD_FOLDER}/guard.py"
TIMEOUT = 30  # seconds; the guard gives up, and denies, long before

# Exit 2 with the reason on stderr, or JSON with exit 0, by the key that holds the decision.
DenyForm = Literal["exit", "decision", "permission", "permissionDecision", "hookSpecificOutput"]


class Entry(NamedTuple):
    """One thing to put into a file: in JSON a list's item or a setting at `keys`, in other files some lines."""

    file: str
    kind: Literal["item", "setting", "first lines", "last lines"]
    value: Any
    keys: tuple[str, ...] = ()


class Forbidden(NamedTuple):
    """Paths that a native rule can name: a gitignore pattern that has no exceptions."""

    kind: Literal["write", "read"]
    pattern: str  # with no slash in front
    anchored: bool  # to the project's root; otherwise it holds in every folder
    sandboxed: bool  # its rule asks for the agent's sandbox


@dataclass(frozen=True)
class Wanted:
    paths: Sequence[Forbidden]
    commands: Sequence[Sequence[str]]  # each as plain words
    sandbox: bool
    platforms: Sequence[str]
    oldest: Catalog  # of the versions in use; the provider is the newest
    below_git_root: str  # the project's folder in its repository, with a final slash; empty at the top

    def command(self, form: DenyForm, root: str = "") -> str:
        """For a POSIX shell. `root` is shell text for the project's folder; without it the hook must start there."""
        # -I and -S keep the user's Python set-up, and the time that it takes, out of the guard.
        return f'python3 -I -S "{root}/{GUARD}" {form}' if root else f"python3 -I -S {GUARD} {form}"

    def powershell(self, form: DenyForm, root: str = "") -> str:
        """PowerShell turns a program's exit 2 into 1, and `python3` is often a stub on Windows."""
        return f"{self.command(form, root).replace('python3', 'python', 1)}; if (-not $?) {{ exit 2 }}"

    def limited(self, command: str) -> str:
        """A hang becomes a failure, for agents that let a call run at their own timeout. Only Linux has `timeout`."""
        return f"timeout {TIMEOUT - 10} {command}" if list(self.platforms) == ["linux"] else command

    @property
    def git_root(self) -> str:
        """For agents that set no variable. Outside a repository it is the folder that the hook starts in."""
        return f"$(git rev-parse --show-toplevel 2>/dev/null || pwd)/{self.below_git_root}".rstrip("/")

    @property
    def windows(self) -> bool:
        return "windows" in self.platforms


@dataclass(frozen=True)
class Controls:
    registration: Sequence[Entry]
    native: Sequence[Entry] = ()
    switches: Sequence[str] = ()  # further files with which the agent could turn the guard off
    new_files: Mapping[str, Any] = field(default_factory=dict)  # what a JSON file starts as, if not as {}
    with_comments: Sequence[str] = ()  # JSON files in which the agent accepts comments
    sandbox_cost: str = ""  # set where `native` turns a sandbox on
    remains: Sequence[str] = ()  # what is still open, or left to do, on this agent


def handler_settings(catalog: Catalog, timeout_key: str = "timeout") -> dict[str, Any]:
    """The timeout in the agent's unit, and its fail-closed setting if it has one."""
    settings: dict[str, Any] = {
        timeout_key: TIMEOUT * (1000 if catalog.behaviour.timeout_unit == "milliseconds" else 1)
    }
    return settings | ({catalog.fail_closed.key: catalog.fail_closed.value} if catalog.fail_closed else {})


def enforcer(name: str) -> Callable[[Provider, Wanted], Controls] | None:
    """None for an agent whose hooks cannot start a file of the project."""
    module = f"auditor.providers.{name.replace('-', '_')}.enforcing"
    return import_module(module).controls if find_spec(module) else None
