"""Gemini CLI's settings layers: hooks, switches, MCP servers and the controls that remove tools."""

import re
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import partial
from typing import Any

from auditor.catalog.locations import locations
from auditor.catalog.model import Catalog, Event, Tool
from auditor.project.view import Project
from auditor.providers.gemini_cli import controls
from auditor.providers.gemini_cli.facts import Facts
from auditor.providers.model import Hook, Setup
from auditor.providers.shared.javascript import as_number, timer_seconds, truthy
from auditor.providers.shared.loader import REFUSES_TO_START, Loader, items_under, parse_if_valid, written_hooks
from auditor.providers.shared.plugins import HOOKS_FILE, Layout, PluginHooks, with_plugins
from auditor.providers.shared.reader import FileReader
from auditor.providers.shared.servers import agents_servers, listed_servers
from auditor.providers.shared.setting_types import mistyped_setting
from auditor.providers.shared.shapes import FILLED_TEXT, Flaw, flaw_in, is_number, one_of, texts, variables
from auditor.syntax.json_text import parse_json
from auditor.syntax.node import Node

_LOCATIONS = locations("gemini-cli")
SETTINGS = _LOCATIONS.project_files[0]
EXTENSIONS = Layout(
    ("gemini-extension.json",),
    r'"(Before|After)(Tool|Agent|Model)"|extensionPath',
    reads_claude_format=False,
    manifest_hooks="ignored",
    noun="extension",
)
_DISCOVERED = "discovered_tool_*"
_VARIABLE = re.compile(r"\$(?:[A-Za-z_]\w*|\{\w+(?::-([^}]*))?\})")


def load(catalog: Catalog, project: Project) -> list[Setup]:
    loader = Loader(catalog, project)
    roots = []
    for path, layer in _LOCATIONS.files.items():
        if root := loader.parse(path, partial(parse_json, comments=True), effect=REFUSES_TO_START):
            roots.append(root)
            if (events := root.get("hooks")) and events.value is None:
                loader.switch_off(events, "`hooks` is null, which wipes the lower layers' hooks", "Remove the key.")
            reader = _Reader(loader, layer=layer)
            if flaw := mistyped_setting(root, Facts.of(catalog).setting_types):
                reader.void(flaw)
            reader.outside_hooks(root)
            reader.outside_hooks(root.get("hooksConfig"))
            reader.read_events(events)
            reader.finish()
    extensions = [f"{folder}/hooks/hooks.json" for folder in project.names(".gemini/extensions")]
    loader.misplaced([*_LOCATIONS.misplaced, *extensions], SETTINGS)
    _apply_switches(loader, roots)
    _add_servers(loader, project, roots)
    if (discovery := _setting(roots, "tools.discoveryCommand")) and discovery.value:
        note = "whatever `tools.discoveryCommand` prints"
        loader.tools[_DISCOVERED] = Tool(_DISCOVERED, "external", availability="conditional", note=note)
    _remove_tools(loader, roots)
    for root in roots:
        _apply_policies(loader, project, texts(root.plain("policyPaths")))
    own = loader.setup(controls=controls.load(loader, project, roots))
    return with_plugins(own, catalog, project, EXTENSIONS, _read_extension, _add_server)


def _read_extension(loader: Loader, root: Node, hooks: PluginHooks) -> None:
    reader = _Reader(loader, layer="plugin", folder=hooks.plugin.folder)
    if isinstance(hooks.source, str):
        reader.outside_hooks(root)
        reader.read_events(root.get("hooks"))
    else:
        flaw = Flaw(root.key_at, "hooks in an extension's manifest are never read", f"Move them to {HOOKS_FILE}.")
        event = loader.pre_tool_event
        guards = (root.get("hooks") or root).get(event.name)
        reader.drop(flaw, written_hooks(guards, event) if guards else (), bool(guards), "file found")
    reader.finish()


def _setting(roots: list[Node], path: str) -> Node | None:
    return next((node for root in reversed(roots) if (node := root.get(*path.split(".")))), None)


def _from_all_layers(roots: list[Node], path: str) -> list[Node]:
    return [item for root in roots for item in items_under(root, *path.split("."))]


def _is_on(value: Any) -> bool:
    return value not in (False, 0, "") and str(value).lower() != "false"


def _apply_switches(loader: Loader, roots: list[Node]) -> None:
    for path, default in Facts.of(loader.catalog).switches.items():
        switch = _setting(roots, path)
        if switch and switch.value is not None and not _is_on(switch.value):
            loader.switch_off(switch, f"`{path}` is false", "Remove the key, or set it to true.")
        elif switch is None and not default:
            loader.switch_off(None, "hooks are off by default on this version", f"Set `{path}` to true, or upgrade.")
    path = Facts.of(loader.catalog).disabled_list
    entries = [*_from_all_layers(roots, path), _setting(roots, path)]  # one name works without its list
    for entry in filter(None, entries):
        named = [hook for hook in loader.hooks if (hook.name or hook.command) == entry.value]
        loader.switched_off_entry(entry, str(entry.value), named)
        loader.hooks = [hook for hook in loader.hooks if hook not in named]


def _add_server(loader: Loader, name: str) -> str:
    return loader.add_server(re.sub(r"[^\w.:-]", "_", name, flags=re.ASCII).removeprefix("mcp_"))


def _add_servers(loader: Loader, project: Project, roots: list[Node]) -> None:
    excluded = [entry.value for entry in _from_all_layers(roots, "mcp.excluded")]
    # The docs spell an agent's key `mcpServers`, but the program refuses such an agent.
    in_agents = agents_servers(project, ".gemini/agents", "mcp_servers")
    for name in (*(name for root in roots for name in listed_servers(root)), *in_agents):
        row = _add_server(loader, name)
        if name in excluded:
            loader.removed[row] = "mcp.excluded has the server"


def _remove_tools(loader: Loader, roots: list[Node]) -> None:
    def tool_of(entry: Any) -> str:
        return str(Facts.of(loader.catalog).class_names.get(str(entry), entry))

    # An excluded `tool(arguments)` has no effect, and so names no tool here.
    loader.removed |= {
        tool_of(entry.value): "tools.exclude has it" for entry in _from_all_layers(roots, "tools.exclude")
    }
    if (core := _setting(roots, "tools.core")) and isinstance(core.value, list):
        kept = {tool_of(entry.partition("(")[0]) for entry in texts(core.value)}
        mutating = (name for name, tool in loader.catalog.tools.items() if tool.mutating)
        loader.removed |= {name: "tools.core leaves it out" for name in mutating if name not in kept}


def _apply_policies(loader: Loader, project: Project, paths: list[str]) -> None:
    """A policy rule removes a tool where it denies it outright, and no other rule of any file competes for it."""
    if not paths:
        return
    from auditor.syntax.toml_text import parse_toml

    files = [file for path in paths for file in (project.names(path) or [path]) if file.endswith(".toml")]
    rules = []
    for root in filter(None, (parse_if_valid(project, file, parse_toml) for file in files)):
        written = [rule.value for rule in items_under(root, "rule")]
        # One invalid rule drops its whole file.
        if all(isinstance(rule, dict) and {"toolName", "decision", "priority"} <= rule.keys() for rule in written):
            rules += [rule for rule in written if is_number(rule["priority"])]
    for name in loader.catalog.tools:
        named = [rule for rule in rules if _names_tool(rule["toolName"], name)]
        top = max(named, key=lambda rule: rule["priority"], default=None)
        if top and top["decision"] == "deny" and top.keys() <= {"toolName", "decision", "priority", "denyMessage"}:
            loader.removed[name] = "a policy rule denies it"


def _names_tool(written: Any, tool: str) -> bool:
    patterns = texts(written) or [str(written)]
    return any(fnmatchcase(tool, pattern) for pattern in patterns)


class _Reader(FileReader):
    """Settings are barely validated: a flawed entry is dropped alone, and a mistyped value is used as it is."""

    void_effect = REFUSES_TO_START

    def read_event(self, event: Event, node: Node) -> None:
        groups = [node] if isinstance(node.value, dict) else node.items  # the merge wraps one group in a list
        for group in groups:
            matcher = group.get("matcher")
            throws = matcher and truthy(matcher.value) and not isinstance(matcher.value, str)
            if matcher and throws and event.subject != "none" and group.plain("hooks"):
                self.break_event(event, node, matcher)
                return
        if isinstance(node.value, dict):
            self.read_group(event, node)
        elif node.value is not None:
            super().read_event(event, node)

    def matcher_flaw(self, group: Node) -> Flaw | None:
        return None

    def read_handler(self, event: Event, handler: Node, group: Node) -> Hook | Flaw:
        if flaw := flaw_in(handler, {"type": one_of("command", "plugin"), "command": FILLED_TEXT}, ("type", "command")):
            return flaw
        hook = self.hook(event, "command", handler.members["command"], handler, group)
        seconds = _timeout_seconds(handler.plain("timeout"))
        if hook.matcher and any(found[1] is None for found in _VARIABLE.finditer(hook.matcher)):
            hook = replace(hook, matcher=None, doubt="the matcher is filled in from the environment")
        elif hook.matcher:  # each variable has a default
            hook = replace(hook, matcher=_VARIABLE.sub(r"\1", hook.matcher))
        return replace(
            hook,
            timeout=seconds,
            can_block=False if seconds == 0 else None,
            name=str(handler.plain("name") or ""),
            sequential=group.plain("sequential") is True,
            environment=variables(handler.plain("env")),
        )


def _timeout_seconds(value: Any) -> float | None:
    """The delay that Node's timer makes of a value: one that is no number, or is too large, expires at once."""
    if value is None:
        return None
    if isinstance(value, list) and len(value) == 1:
        value = value[0]
    milliseconds = as_number(value)
    return timer_seconds(milliseconds) if is_number(milliseconds) else 0
