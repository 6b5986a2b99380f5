"""Codex's layers: hooks.json and config.toml in each, the feature flag, MCP servers and switched-off tools."""

import re
from dataclasses import replace

from auditor.catalog.locations import locations
from auditor.catalog.model import Catalog, Event
from auditor.project.source import ParseError, Source
from auditor.project.view import Project
from auditor.providers.codex_cli import controls, worktrees
from auditor.providers.codex_cli.facts import Facts
from auditor.providers.model import Hook, Setup
from auditor.providers.shared.loader import REFUSES_TO_START, Loader, has_guard, members_under, written_hooks
from auditor.providers.shared.plugins import Layout, PluginHooks, with_plugins
from auditor.providers.shared.reader import FileReader, Part
from auditor.providers.shared.setting_types import mistyped_setting
from auditor.providers.shared.shapes import BOOLEAN, TEXT, Flaw, Shape, flaw_in, half_surrogate, one_of, texts
from auditor.syntax.json_text import parse_json
from auditor.syntax.node import Node

_LOCATIONS = locations("codex-cli")
_REQUIREMENTS = "requirements.toml"
PLUGINS = Layout(
    (".codex-plugin/plugin.json",),
    r"\bPLUGIN_ROOT",
    server_files=(".mcp.json",),
    marketplace=".agents/plugins/marketplace.json",
)
_SECONDS = Shape("a whole number of seconds", lambda value: type(value) is int and 0 <= value < 2**63)
_OPTIONAL = {
    "timeout": _SECONDS.or_null(),
    "statusMessage": TEXT.or_null(),
    "additionalContextLimit": _SECONDS._replace(name="a whole number").or_null(),
}
_FOR_WINDOWS = dict.fromkeys(("commandWindows", "command_windows"), TEXT.or_null())
_HANDLERS = {
    "command": ({"command": TEXT}, {**_OPTIONAL, **_FOR_WINDOWS, "async": BOOLEAN}),
    "mcp_tool": ({"tool": TEXT, "server": TEXT}, _OPTIONAL),
}


def load(catalog: Catalog, project: Project) -> list[Setup]:
    own = worktrees.with_doubts(_own_setup(catalog, project), project, lambda main: _own_setup(catalog, main))
    return with_plugins(own, catalog, project, PLUGINS, _read_plugin, _add_server, _strict_json)


def _own_setup(catalog: Catalog, project: Project) -> Setup:
    loader = Loader(catalog, project)
    configs: list[Node] = []
    for path, layer in _LOCATIONS.files.items():
        if path.endswith(".toml"):
            configs += _read_toml(loader, path, layer)
        elif root := loader.parse(path, _strict_json):
            _Reader(loader, layer=layer).read_json(root)
    loader.misplaced(_LOCATIONS.misplaced, _LOCATIONS.project_files[0])
    _apply_flag(loader, configs)
    _add_tools(loader, configs)
    return loader.setup(controls=controls.load(loader, project, configs))


def _read_plugin(loader: Loader, root: Node, hooks: PluginHooks) -> None:
    _Reader(loader, layer="plugin", folder=hooks.plugin.folder, imported=hooks.imported).read_json(root)
    _add_tools(loader, [])


def _add_server(loader: Loader, name: str) -> str:
    return loader.add_server(_sanitised(name), hookable=Facts.of(loader.catalog).mcp_hookable)


def _strict_json(source: Source) -> Node:
    if stray := re.search("[\udc80-\udcff]", source.text):
        raise ParseError("text that is not UTF-8", source.span(stray.start(), stray.start()))
    return parse_json(source)


def _toml(source: Source) -> Node:
    from auditor.syntax.toml_text import parse_toml

    return parse_toml(source, newer=True)


def _read_toml(loader: Loader, path: str, layer: str) -> list[Node]:
    root = loader.parse(path, _toml, effect=REFUSES_TO_START)
    if root is None:
        return []
    reader = _Reader(loader, layer=layer)
    reader.void_effect = REFUSES_TO_START
    types = {} if path.endswith(_REQUIREMENTS) else Facts.of(loader.catalog).setting_types
    if flaw := mistyped_setting(root, types):
        reader.void(flaw)
    reader.outside_hooks(root)
    reader.read_events(root.get("hooks"))
    if not Facts.of(loader.catalog).toml_hooks and reader.hooks:
        flaw = Flaw(root.members["hooks"].at, "this version reads no hooks from config.toml", "Use .codex/hooks.json.")
        reader.drop(flaw, reader.hooks, has_guard(reader.hooks), "file found")
        reader.hooks = []
    return [root] if reader.finish() else []


def _setting(configs: list[Node], *keys: str) -> Node | None:
    return next((node for root in reversed(configs) if (node := root.get(*keys))), None)


def _apply_flag(loader: Loader, configs: list[Node]) -> None:
    names = Facts.of(loader.catalog).feature_flags
    name, flag = next(((name, node) for name in names if (node := _setting(configs, "features", name))), ("", None))
    if flag and flag.value is False:
        loader.switch_off(flag, f"`features.{name}` is false", "Remove the line, or set it to true.")
    elif flag is None and not Facts.of(loader.catalog).on_by_default:
        fix = f"Set `{names[0]} = true` under [features] in .codex/config.toml, or upgrade."
        loader.switch_off(None, "hooks are off by default on this version", fix)
    only_managed = _setting(configs, "allow_managed_hooks_only")
    if only_managed and only_managed.source.path.endswith(_REQUIREMENTS):
        loader.keep_only_managed(only_managed)


def _add_tools(loader: Loader, configs: list[Node]) -> None:
    facts = Facts.of(loader.catalog)
    for feature, tools in facts.tool_switches.items():
        if (switch := _setting(configs, "features", feature)) and switch.value is False:
            loader.removed |= dict.fromkeys(tools, f"features.{feature} is false")
    for feature, name in facts.tool_flags.items():
        if (flag := _setting(configs, "features", feature)) and flag.value is not False:
            loader.enable(name)
        else:
            loader.removed[name] = f"features.{feature} is off"
    if (search := _setting(configs, "web_search")) and search.value == "disabled":
        loader.removed["web_search"] = "web_search is disabled"
    servers = [server for root in configs for server in members_under(root, "mcp_servers").items()]
    for name, server in servers:
        if server.plain("enabled") is not False:
            prefix = _add_server(loader, name).removesuffix("*")
            disabled = (prefix + _sanitised(tool) for tool in texts(server.plain("disabled_tools")))
            loader.removed |= dict.fromkeys(disabled, "the server's disabled_tools has it")


def _sanitised(name: str) -> str:
    return re.sub(r"\W", "_", name, flags=re.ASCII)


def _duplicate_key(node: Node, known: set[str]) -> Flaw | None:
    for key, first in node.shadowed:
        if key in known:
            return Flaw(first.key_at, f"`{key}` is given twice", "Keep one of the two.")
    return None


class _Reader(FileReader):
    """The file is decoded into fixed types, so a wrong type anywhere voids it, while an unknown key is ignored."""

    matcher_shape = TEXT.or_null()

    def read_json(self, root: Node) -> None:
        allowed = Facts.of(self.catalog).file_keys
        if stray := next((key for key in root.members if allowed and key not in allowed), None):
            fix = 'Move it into "hooks": { }.' if stray in self.catalog.events else "Remove the key."
            self.void(Flaw(root.members[stray].key_at, f"it has the top-level key `{stray}`", fix))
        if flaw := flaw_in(root, {"description": TEXT.or_null()} if "description" in allowed else {}):
            self.void(flaw)
        self.outside_hooks(root)
        self.read_events(root.get("hooks"))
        self.finish()

    def voids_file(self, event: Event, part: Part) -> bool:
        return part != "flat handler"

    def events_not_an_object(self, events: Node) -> None:
        super().events_not_an_object(events)
        self.void(Flaw(events.at, "`hooks` is not an object", "Map each event name to a list of groups."))

    def shadowed(self, name: str, node: Node) -> None:
        super().shadowed(name, node)
        if name == "hooks" or name in self.catalog.events:
            self.void(Flaw(node.key_at, f"`{name}` is given twice", "Merge the two."))

    def matcher_flaw(self, group: Node) -> Flaw | None:
        return super().matcher_flaw(group) or _duplicate_key(group, {"matcher", "hooks"})

    def register(self, event: Event, handler: Node, group: Node) -> None:
        if flaw := self._why_skipped(event, handler, group):
            self.drop(flaw, written_hooks(handler, event, group.get("matcher")), event.vetoes)
        else:
            super().register(event, handler, group)

    def _why_skipped(self, event: Event, handler: Node, group: Node) -> Flaw | None:
        """Some handlers parse, and are then skipped alone."""
        facts, kind = Facts.of(self.catalog), handler.get("type")
        if kind is None:
            return None
        if kind.value in facts.skipped_handler_types:
            return Flaw(kind.at, f"Codex skips handlers of type {kind.value}", "Use a command handler.")
        hook = self.read_handler(event, handler, group) if kind.value == "command" else None
        if not isinstance(hook, Hook):
            return None
        if not hook.command.strip():
            return Flaw(kind.at, "Codex skips a blank command", "Give the command.")
        if hook.background and (hook.fail_closed or not facts.async_handlers):
            switch = self.catalog.fail_closed
            reason = f"with `{switch.key}`" if hook.fail_closed and switch else "on this version"
            return Flaw(kind.at, f"Codex skips an async handler {reason}", "Remove `async`.")
        return None

    def read_handler(self, event: Event, handler: Node, group: Node) -> Hook | Flaw:
        if flaw := flaw_in(handler, {"type": one_of(*Facts.of(self.catalog).handler_types)}, required=("type",)):
            return flaw
        kind = handler.plain("type")
        required, optional = _HANDLERS[kind]
        fields = {**required, **optional}
        if switch := self.catalog.fail_closed:
            fields[switch.key] = one_of("block", "continue").or_null()
        if flaw := flaw_in(handler, fields, tuple(required)) or _duplicate_key(handler, {"type", *fields}):
            return flaw
        if half := half_surrogate(handler):
            return Flaw(half.key_at, "a string holds half of a surrogate pair", "Write the character itself.")
        hook = self.hook(event, kind, handler.members[next(iter(required))], handler, group)
        return replace(
            hook,
            command=hook.command if kind == "command" else f"{handler.plain('server')}/{hook.command}",
            timeout=None if hook.timeout is None else max(hook.timeout, 1),
            background=handler.plain("async") is True,
        )
