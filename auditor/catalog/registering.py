"""The facts `guard_entry` and `managed_layer`: where, and in what form, an agent is told to start the guard."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeVar

from auditor.catalog.model import Catalog
from auditor.project.errors import AuditError

T = TypeVar("T")

# Exit 2 with the reason on stderr, or JSON with exit 0, by the key that holds the decision.
# `decision-always` is for an agent that takes silence for a failure, and has no prompt that an "allow" could skip.
DenyForm = Literal["exit", "decision", "decision-always", "permission", "permissionDecision"]


class GuardEntry(NamedTuple):
    file: str  # the project's config
    keys: Sequence[str]  # that lead to the list of hooks in it
    answer: DenyForm
    user_file: str = ""  # the user's config, from the home folder
    home_variable: str = ""  # the variable that moves it
    user_defeated_by: Sequence[str] = ()  # what is particular to this agent
    group: Mapping[str, Any] = {}  # where handlers stand in a group's `hooks`, the group's other members
    handler: Mapping[str, Any] = {"type": "command"}  # the handler's fixed members
    command_key: str = "command"
    windows_key: str = ""  # for a PowerShell command, where Windows has a key of its own
    timeout_key: str = "timeout"
    starts_in: Literal["project", "config-folder", "start-folder"] = "project"  # a hook's working folder
    agent: str = ""  # the name that the guard is given, where two agents share one entry
    switches: Sequence[str] = ()  # patterns of further files with which the agent could turn its controls off
    new_files: Mapping[str, Any] = {}  # by file name, what a JSON file starts as, if not as {}
    with_comments: Sequence[str] = ()  # the names of JSON files in which the agent accepts comments
    own_copy: str = ""  # where the agent gets only one folder of the project, the place in it for a copy of the guard
    defeated_by: Sequence[str] = ()  # what no hook of a project can close on this agent
    sandbox_gaps: str = ""  # what is still open where its sandbox is turned on


class ManagedLayer(NamedTuple):
    folders: Mapping[str, str]  # by system
    file: str  # in that folder
    pins: Mapping[str, Any] = {}  # settings without which a project or a user turns the hook off; keys joined by dots
    switch_files: Mapping[str, str] = {}  # by system, where `managed_only_switch` goes, if not into `file`
    native_files: Mapping[str, str] = {}  # a project's file of native rules, with the one that takes them here
    cost: str = ""  # how `file` changes everyday work. It is then written only if the agent is named
    native_cost: str = ""  # and how the native rules do
    defeated_by: Sequence[str] = ()
    local_switch: Mapping[str, str] = {}  # the files with which a developer would turn hooks off, and their text
    bypass_flag: str = ""  # the flags with which they would
    hooks_under_bypass: Literal["all", "managed", "none"] = "none"  # those that still run then


def guard_entry(catalog: Catalog) -> GuardEntry | None:
    """None for an agent whose hooks cannot start the guard."""
    return _typed(GuardEntry, catalog, "guard_entry")


def managed_layer(catalog: Catalog) -> ManagedLayer | None:
    return _typed(ManagedLayer, catalog, "managed_layer")


def in_tree(path: str) -> str:
    """Where a file of a machine is in that system's managed tree."""
    return re.sub("^([A-Za-z]:)?/", "", path)


def entry_for_file(file: str, catalogs: Iterable[Catalog]) -> GuardEntry | None:
    """That of the agent in whose own folder the file is, in any layer."""
    for catalog in catalogs:
        entry, managed = guard_entry(catalog), managed_layer(catalog)
        if entry is None:
            continue
        folders = [entry.file.partition("/")[0], entry.user_file.rpartition("/")[0]]
        if managed:
            folders += map(in_tree, managed.folders.values())
        if any(file.startswith(f"{folder}/") for folder in folders):
            return entry
    return None


def _typed(kind: Callable[..., T], catalog: Catalog, fact: str) -> T | None:
    stated = catalog.behaviour.stated.get(fact)
    try:
        return kind(**stated) if stated else None
    except TypeError as error:
        raise AuditError(f"the catalog of {catalog.provider}: {fact}: {error}") from None
