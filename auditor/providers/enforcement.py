"""How an agent starts the guard of `audit enforce`.

The catalog's `guard_entry` says it for most. An agent that needs more than names has a `register` in `enforcing.py`.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Literal, NamedTuple

from auditor.catalog.model import Catalog
from auditor.catalog.registering import GuardEntry, guard_entry, in_tree, managed_layer
from auditor.findings.phrases import listing
from auditor.project.git import below_git_root
from auditor.project.view import Project
from auditor.providers import guard_command
from auditor.providers.guard_command import HOOK, TIMEOUT, GuardCommand, for_double_quotes

LayerName = Literal["project", "user", "managed"]


class ConfigEntry(NamedTuple):
    """One thing to put into a file: an item of the list at `keys`, the setting at `keys`, or lines at the end."""

    file: str
    how: Literal["append", "set", "text"]
    keys: tuple[str, ...]
    value: Any

    @property
    def identity(self) -> str:
        """Equal for equal entries, and fit for a set."""
        return json.dumps(self, sort_keys=True)

    @property
    def starts_guard(self) -> bool:
        return guard_command.starts_guard(str(self.value))


@dataclass(frozen=True)
class GuardSite:
    """One agent in one layer, with the parts of its entry."""

    project: Project  # the folder that is written to: a project, the home folder, or one system's managed tree
    catalog: Catalog  # of the newest version in use
    oldest: Catalog
    platforms: Sequence[str]  # on which the guard must start
    agents: Sequence[str] = ()  # all that get the guard, since some read another's file
    layer: LayerName = "project"
    guard_folder: str = ""  # absolute, outside the project's layer
    python: str = ""

    @cached_property
    def facts(self) -> GuardEntry:
        facts = guard_entry(self.catalog)
        assert facts, "only an agent that can start the guard has a site"
        return facts

    @property
    def windows(self) -> bool:
        return "windows" in self.platforms

    @property
    def file(self) -> str:
        """The config that takes the entry."""
        if self.layer == "project":
            return self.facts.file
        if self.layer == "user":
            return self.facts.user_file
        managed = managed_layer(self.catalog)
        assert managed, "only an agent that has the layer has a site in it"
        return in_tree(f"{managed.folders[self.platforms[0]]}/{managed.file}")

    @property
    def command(self) -> GuardCommand:
        return GuardCommand(self.facts.answer, self.facts.agent or self.catalog.provider, self.platforms, self.python)

    @property
    def hook(self) -> str:
        """Shell text for the path of hook.py, where that needs no search."""
        if self.layer != "project":
            return f'"{for_double_quotes(self.guard_folder)}/hook.py"'
        return f"../{HOOK}" if self.facts.starts_in == "config-folder" else HOOK

    def commands(self) -> dict[str, str]:
        """The handler's command, and the one for Windows where that has a key of its own."""
        facts = self.facts
        if self.windows and facts.windows_key:
            return {facts.command_key: self._for_posix(), facts.windows_key: self._for_powershell()}
        return {facts.command_key: self._for_every_shell() if self.windows else self._for_posix()}

    def settings(self) -> dict[str, Any]:
        """A handler's timeout in the agent's unit, and its fail-closed setting if it has one."""
        settings: dict[str, Any] = {}
        if self.facts.timeout_key:
            in_milliseconds = self.oldest.behaviour.timeout_unit == "milliseconds"
            settings[self.facts.timeout_key] = TIMEOUT * 1000 if in_milliseconds else TIMEOUT
        if switch := self.catalog.fail_closed:
            settings[switch.key] = switch.value
        return settings

    def entry(self, commands: dict[str, str] | None = None) -> ConfigEntry:
        handler = {**self.facts.handler, **(commands or self.commands()), **self.settings()}
        value = {**self.facts.group, "hooks": [handler]} if self.facts.group else handler
        return ConfigEntry(self.file, "append", tuple(self.facts.keys), value)

    def caveats(self) -> Iterator[str]:
        if self.layer == "project":
            yield from lost_when([self.catalog])
            yield from self.facts.defeated_by
        if self._must_search and self.windows and not self.facts.windows_key:
            yield "On Windows, a session that starts in a subfolder does not find the guard, and so refuses every call."

    @property
    def fails_closed(self) -> bool:
        """Whether the agent blocks a call by itself when the hook fails."""
        return bool(self.oldest.fail_closed) or set(self.oldest.failure_modes.values()) == {"closed"}

    @property
    def _must_search(self) -> bool:
        return self.layer == "project" and self.facts.starts_in == "start-folder"

    @property
    def _folder_in_repository(self) -> str:
        return for_double_quotes(below_git_root(self.project.root))

    def _for_posix(self) -> str:
        search, hook = "", self.hook
        if self._must_search:
            search, hook = guard_command.found_through_git(self._folder_in_repository + HOOK)
        return search + (self.command.plain(hook) if self.fails_closed else self.command.closed(hook))

    def _for_powershell(self) -> str:
        if self._must_search:
            return guard_command.powershell_through_git(self.command, self._folder_in_repository + HOOK)
        return self.command.powershell(self.hook)

    def _for_every_shell(self) -> str:
        search = guard_command.change_to_project(self._folder_in_repository) if self._must_search else ""
        if self.fails_closed:
            return search + self.command.plain(self.hook)
        if self.catalog.behaviour.windows_shell == "cmd":
            return search + self.command.closed_beside_cmd(self.hook)
        return search + self.command.closed_beside_powershell(self.hook)


def register(site: GuardSite) -> list[ConfigEntry]:
    """The entries that make the agent start the guard."""
    module = f"auditor.providers.{site.catalog.provider.replace('-', '_')}.enforcing"
    if find_spec(module) is None:
        return [site.entry()]
    entries: list[ConfigEntry] = import_module(module).register(site)
    return entries


def never_loaded(catalog: Catalog, project: Project) -> str:
    """Why the agent does not read this project's hooks at all. Empty where it does."""
    if catalog.behaviour.loads_from == "git-root" and (folder := below_git_root(project.root)):
        return f"{catalog.title} reads hooks only at the git root, and this project is in {folder}"
    return ""


def lost_when(catalogs: Sequence[Catalog]) -> Iterator[str]:
    """The ordinary circumstances in which these agents drop a project's hooks, each with what closes the gap."""
    if titles := [catalog.title for catalog in catalogs if catalog.behaviour.loads_from == "start-folder"]:
        yield f"A start in a subfolder drops the project's hooks on {listing(titles)}: see `audit enforce --user`."
    if titles := [catalog.title for catalog in catalogs if catalog.behaviour.managed_only_switch]:
        yield f'"Managed hooks only" drops the project\'s hooks on {listing(titles)}: see `audit enforce --managed`.'
