"""Qwen Code's settings layers and skills: hooks, the switch, MCP servers and the rules that remove tools."""

import re
from dataclasses import replace
from typing import Any

from auditor.catalog.locations import locations
from auditor.catalog.model import Catalog, Event, Tool
from auditor.project.view import Project
from auditor.providers.model import Hook, Setup
from auditor.providers.qwen_code.facts import Facts
from auditor.providers.shared.front_matter import OPENS_WITH_HOOKS, front_matter_hooks
from auditor.providers.shared.javascript import as_number, timer_seconds, truthy
from auditor.providers.shared.loader import (
    REFUSES_TO_START,
    Loader,
    items_under,
    lenient_json,
    mentions,
    parse_if_valid,
)
from auditor.providers.shared.plugins import Layout, PluginHooks, with_plugins
from auditor.providers.shared.reader import FileReader
from auditor.providers.shared.servers import agents_servers, listed_servers
from auditor.providers.shared.setting_types import mistyped_setting
from auditor.providers.shared.shapes import FILLED_TEXT, Flaw, flaw_in, is_number, one_of, texts, variables
from auditor.syntax.node import Node

_LOCATIONS = locations("qwen-code")
SETTINGS = _LOCATIONS.project_files[0]
EXTENSIONS = Layout(("qwen-extension.json",), "QWEN_PROJECT_DIR", noun="extension")
_AGENTS = ".qwen/agents"
_TARGETS = {"command": "command", "http": "url", "prompt": "prompt"}
_DEFAULT_SECONDS = {"http": 600, "prompt": 30}
_COUNTS_MILLISECONDS = 1000  # from this value up, even where the unit is seconds
# A permission rule is wider than a matcher.
_ALSO_DENIED = {"run_shell_command": ("monitor",), "edit": ("write_file", "notebook_edit")}


def load(catalog: Catalog, project: Project) -> list[Setup]:
    loader = Loader(catalog, project)
    roots = _read_settings(loader)
    for path, scope in front_matter_files(project).items():
        reader = _Reader(loader, scope=scope)
        reader.read_events(front_matter_hooks(loader, project, path))
        reader.finish()
    loader.misplaced(_LOCATIONS.misplaced, SETTINGS)
    _apply_switches(loader, roots)
    _add_tools(loader, project, list(roots.values()))
    for root in roots.values():
        _remove_tools(loader, root)
    return with_plugins(loader.setup(), catalog, project, EXTENSIONS, _read_extension, _add_server)


def _read_settings(loader: Loader) -> dict[str, Node]:
    """Register each file's hooks, and return its settings by its path."""
    roots = {}
    for path, layer in _LOCATIONS.files.items():
        effect = "overwrites this file with empty settings" if path == SETTINGS else REFUSES_TO_START
        if root := loader.parse(path, lenient_json, effect=effect):
            roots[path] = root
            reader = _Reader(loader, layer=layer)
            if flaw := mistyped_setting(root, Facts.of(loader.catalog).setting_types):
                reader.void(flaw)
            reader.outside_hooks(root)
            reader.read_events(root.get("hooks"))
            reader.finish()
    return roots


def _apply_switches(loader: Loader, roots: dict[str, Node]) -> None:
    by_rank = (*_LOCATIONS.in_layer("managed"), SETTINGS, *_LOCATIONS.in_layer("user"))
    switches = (roots[path].get("disableAllHooks") for path in by_rank if path in roots)
    switch = next(filter(None, switches), None)
    if switch and truthy(switch.value):
        loader.switch_off(switch, "`disableAllHooks` is on", "Remove the key.")
    if not Facts.of(loader.catalog).tool_hooks:
        on_tools = [hook for hook in loader.hooks if hook.event.subject == "tool"]
        loader.switch_off(None, "tool calls fire no hooks on this version", "Upgrade Qwen Code.", on_tools)


def _add_tools(loader: Loader, project: Project, roots: list[Node]) -> None:
    for root in (*roots, parse_if_valid(project, ".mcp.json")):
        for name in listed_servers(root):
            _add_server(loader, name)
    for name in agents_servers(project, _AGENTS, "mcpServers"):
        _add_server(loader, name)
    if any(root.plain("tools", "discoveryCommand") for root in roots):
        # These tools keep the names that the command prints, so only a matcher for any name is sure to select them.
        loader.tools["*"] = Tool("*", "external", availability="conditional", note="from `tools.discoveryCommand`")


def front_matter_files(project: Project) -> dict[str, str]:
    """The skills and agents that have hooks, each with the calls that those apply to."""
    skills = {
        f"{path}/SKILL.md": f"only once the skill {path.rpartition('/')[2]} is invoked"
        for path in project.names(".qwen/skills")
    }
    agents = {
        path: f"only while the agent {path.rpartition('/')[2].removesuffix('.md')} runs"
        for path in project.names(_AGENTS)
        if path.endswith(".md")
    }
    return {path: scope for path, scope in (skills | agents).items() if mentions(project, path, OPENS_WITH_HOOKS)}


def _read_extension(loader: Loader, root: Node, hooks: PluginHooks) -> None:
    reader = _Reader(loader, layer="plugin", folder=hooks.plugin.folder, imported=hooks.imported)
    reader.read_events(root.get("hooks") or root)
    reader.finish()


def _add_server(loader: Loader, name: str) -> None:
    loader.add_server(re.sub(r"[^\w-]", "_", name, flags=re.ASCII))


def _remove_tools(loader: Loader, root: Node) -> None:
    """Only a rule that names a whole tool removes it."""
    for setting in ("permissions.deny", "tools.exclude"):
        rules = {rule.strip() for rule in texts(root.plain(*setting.split(".")))}
        for name, tool in loader.catalog.tools.items():
            if rules.intersection((name, *tool.aliases)):
                loader.removed |= dict.fromkeys((name, *_ALSO_DENIED.get(name, ())), f"{setting} has it")


class _Reader(FileReader):
    """Settings are not validated: a flawed entry is dropped alone, and a mistyped value is used as it is."""

    void_effect = REFUSES_TO_START

    def __init__(self, loader: Loader, **hook_fields: Any) -> None:
        super().__init__(loader, **hook_fields)
        self._named: dict[object, Hook] = {}

    def matcher_flaw(self, group: Node) -> Flaw | None:
        return None

    def read_event(self, event: Event, node: Node) -> None:
        matcher = next(filter(None, map(_throwing_matcher, node.items)), None)
        if matcher and event.subject != "none":
            self.break_event(event, node, matcher)
        else:
            super().read_event(event, node)

    def read_handler(self, event: Event, handler: Node, group: Node) -> Hook | Flaw:
        if flaw := _handler_flaw(handler):
            return flaw
        kind, name = handler.plain("type"), handler.plain("name")
        hook = self.hook(event, kind, handler.members[_TARGETS[kind]], handler, group)
        seconds = self._seconds(handler.plain("timeout")) if kind == "command" else hook.timeout
        hook = replace(
            hook,
            timeout=_DEFAULT_SECONDS.get(kind) if seconds is None else seconds,
            can_block=False if seconds == 0 and kind == "command" else None,
            background=kind == "command" and handler.plain("async") is True,
            shell="powershell" if handler.plain("shell") == "powershell" else "",
            name=str(name) if truthy(name) else "",
            sequential=group.plain("sequential") is True,
            environment=variables(handler.plain("env")),
            headers=variables(handler.plain("headers")),
        )
        identity = (event.name, hook.name, hook.matcher, repr(group.plain("sequential")))
        if hook.name and self._named.setdefault(identity, hook).command != hook.command:
            what = f"an earlier handler with the same matcher is named {hook.name!r} too"
            return Flaw(handler.members["name"].at, what, "Give each handler a name of its own.")
        return hook

    def _seconds(self, value: Any) -> float | None:
        value = as_number(value)
        if not is_number(value) or not 0 < value < float("inf"):
            return None
        in_seconds = self.behaviour.timeout_unit == "seconds" and value < _COUNTS_MILLISECONDS
        return timer_seconds(value * 1000 if in_seconds else value)


def _throwing_matcher(group: Node) -> Node | None:
    """A matcher that is no string, in a group that registers something."""
    matcher = group.get("matcher")
    if matcher is None or isinstance(matcher.value, str) or not truthy(matcher.value):
        return None
    registers = not all(map(_handler_flaw, items_under(group, "hooks")))
    return matcher if registers else None


def _handler_flaw(handler: Node) -> Flaw | None:
    if flaw := flaw_in(handler, {"type": one_of(*_TARGETS)}, ("type",)):
        return flaw
    target = _TARGETS[handler.plain("type")]
    return flaw_in(handler, {target: FILLED_TEXT}, (target,))
