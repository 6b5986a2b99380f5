"""Copilot CLI's sources: hooks files, its own settings and Claude's."""

import posixpath
import re
from dataclasses import replace

from auditor.catalog.locations import locations
from auditor.catalog.model import Catalog, Event
from auditor.project.source import ParseError, Source
from auditor.project.view import Project
from auditor.providers.copilot_cli.facts import Facts
from auditor.providers.enforcement import never_loaded
from auditor.providers.model import Hook, Setup
from auditor.providers.shared.loader import Loader, layer_of, members_under, mentions, parse_if_valid
from auditor.providers.shared.plugins import COPILOT, PluginHooks, with_plugins
from auditor.providers.shared.reader import FileReader, Part
from auditor.providers.shared.servers import agents_servers, listed_servers
from auditor.providers.shared.setting_types import mistyped_setting
from auditor.providers.shared.shapes import (
    BOOLEAN,
    FILLED_TEXT,
    POSITIVE,
    TEXT,
    TEXT_LIST,
    TEXT_MAP,
    Flaw,
    Shape,
    flaw_in,
    half_surrogate,
    one_of,
    variables,
)
from auditor.syntax.json_text import parse_json
from auditor.syntax.node import Node

_LOCATIONS = locations("copilot-cli")
_FOLDER = ".github/hooks"
OWN_SETTINGS = tuple(path for path in _LOCATIONS.project_files if not path.startswith(_FOLDER))
_CLAUDE_SETTINGS = locations("claude-code").project_files
_USER_SETTINGS = "~/.copilot/settings.json"
_PLUGIN_ROOT = re.compile(r"^\$\{?\w*PLUGIN_ROOT\}?")  # in a plugin's `cwd`, which starts from there anyway
_COMMON = {"timeoutSec": POSITIVE, "timeout": POSITIVE}
_COMMAND = {**_COMMON, "args": TEXT_LIST, "cwd": TEXT, "env": TEXT_MAP}
_HTTPS = Shape("an https:// URL", lambda value: isinstance(value, str) and value.lower().startswith("https://"))


def _json(source: Source) -> Node:
    root = parse_json(source)
    if half := half_surrogate(root):
        raise ParseError("half of a surrogate pair in a string", half.key_at)
    return root


def _is_read(path: str, folder: str = _FOLDER) -> bool:
    return path.endswith(".json") and "/." not in path.removeprefix(folder)


def hook_files(project: Project, folder: str = _FOLDER) -> list[str]:
    """The JSON files that are meant as hooks. The agent also tries a script's data files, and rightly discards them."""
    paths = (path for path in project.walk(folder) if _is_read(path, folder))
    meant = r'(?i)"(hooks|(pre|post)_?ToolUse|sessionStart|sessionEnd)"'
    return sorted(path for path in paths if mentions(project, path, meant) or project.kind(path) != "file")


def further_hook_files(project: Project) -> list[str]:
    """Those in the folders that `hookDirectories` names."""
    settings = (parse_if_valid(project, path) for path in OWN_SETTINGS if mentions(project, path, "hookDirectories"))
    nodes = [node for root in settings if root and (listed := root.get("hookDirectories")) for node in listed.items]
    folders = {posixpath.normpath(node.value) for node in nodes if isinstance(node.value, str)}
    inside = [folder for folder in sorted(folders) if not folder.startswith(("/", "~", "..")) and folder != "."]
    return [path for folder in inside for path in hook_files(project, folder) if not path.startswith(f"{_FOLDER}/")]


def misplaced(project: Project) -> list[str]:
    skipped = (path for path in project.walk(_FOLDER) if path.endswith((".json", ".jsonc")) and not _is_read(path))
    return [*_LOCATIONS.misplaced, *skipped]


def load(catalog: Catalog, project: Project) -> list[Setup]:
    loader = Loader(catalog, project)
    folders = {"managed": project.names("/etc/github-copilot/policy.d"), "user": project.names("~/.copilot/hooks")}
    further = further_hook_files(project) if Facts.of(catalog).hook_directories else []
    for layer, paths in {**folders, "project": [*hook_files(project), *dict.fromkeys(further)]}.items():
        for path in paths:
            if path.endswith(".json") and (root := loader.parse(path, _json)):
                _Reader(loader, layer=layer).read_hooks_file(root)
    if Facts.of(catalog).settings_hooks:
        _read_settings(loader, project)
    if managed := parse_if_valid(project, "/etc/github-copilot/managed-settings.json"):
        loader.keep_only_managed(managed.get(catalog.behaviour.managed_only_switch))
    loader.misplaced(misplaced(project), f"a .json file in {_FOLDER}")
    for path in (".mcp.json", ".github/mcp.json"):
        for name in listed_servers(parse_if_valid(project, path), wrapper_optional=True):
            _add_server(loader, name)
    for name in agents_servers(project, ".github/agents", "mcp-servers"):
        _add_server(loader, name)
    if reason := never_loaded(catalog, project):
        _drop_project_hooks(loader, reason)
    setup = loader.setup()
    if further:
        setup = setup._replace(notices=(*setup.notices, "Hooks in `hookDirectories` load only in a trusted folder."))
    return with_plugins(setup, catalog, project, COPILOT, _read_plugin, _add_server, _json)


def _drop_project_hooks(loader: Loader, reason: str) -> None:
    """The git root's hooks apply in their place, and those lie outside the project."""
    unread = [hook for hook in loader.hooks if hook.layer in ("project", "local")]
    if not unread:
        return
    loader.hooks = [hook for hook in loader.hooks if hook not in unread]
    loader.undetermined = reason
    if own := [hook for hook in unread if not hook.imported]:  # Claude's settings are where Claude needs them
        flaw = Flaw(own[0].at, reason, f"Move the hooks to {_FOLDER} at the git root.")
        loader.never_run(flaw, own, "below the git root", "file found")


def _read_settings(loader: Loader, project: Project) -> None:
    switches = {}  # of the files that are accepted
    for path in (_USER_SETTINGS, *OWN_SETTINGS, *_CLAUDE_SETTINGS):
        root = loader.parse(path, _json) if mentions(project, path, "(?i)hooks") else None
        if root and _SettingsReader(loader, layer=layer_of(path), imported=path in _CLAUDE_SETTINGS).read_settings(
            root
        ):
            switches[path] = root.get("disableAllHooks")
    by_rank = (*reversed(OWN_SETTINGS), *reversed(_CLAUDE_SETTINGS), _USER_SETTINGS)
    switch = next(filter(None, map(switches.get, by_rank)), None)
    if switch and switch.value is True:
        unmanaged = [hook for hook in loader.hooks if hook.layer != "managed"]
        loader.switch_off(switch, "`disableAllHooks` is on", "Remove the key.", unmanaged)


def _read_plugin(loader: Loader, root: Node, hooks: PluginHooks) -> None:
    reader = _Reader(loader, layer="plugin", imported=hooks.imported)
    reader.read_events(root.get("hooks") or root)
    reader.hooks = [replace(hook, folder=hooks.plugin.path(_PLUGIN_ROOT.sub("", hook.folder))) for hook in reader.hooks]
    reader.finish()


def _add_server(loader: Loader, name: str) -> None:
    loader.add_server(re.sub(r"[^\w-]", "-", name, flags=re.ASCII))


class _Reader(FileReader):
    matcher_shape = FILLED_TEXT
    all_or_nothing = False

    def read_hooks_file(self, root: Node) -> None:
        if "version" in root.members or Facts.of(self.catalog).version_required:
            version = root.get("version")
            if version is None or version.value != 1 or version.value is True:
                self.void(Flaw((version or root).at, "`version` must be the number 1", 'Write "version": 1.'))
        if not isinstance(root.plain("hooks"), dict):
            self.void(
                Flaw((root.get("hooks") or root).at, "it has no `hooks` object", 'Put the events in "hooks": { }.')
            )
        if flaw := flaw_in(root, {"disableAllHooks": BOOLEAN}):
            self.void(flaw)
        self.outside_hooks(root)
        self.read_events(root.get("hooks"))
        if self.finish() and root.plain("disableAllHooks") is True:
            reason = "`disableAllHooks` is on for this file"
            self.loader.switch_off(root.get("disableAllHooks"), reason, "Remove the key.", self.hooks)

    def voids_file(self, event: Event, part: Part) -> bool:
        if part == "event":
            return event.name[0].islower()  # a PascalCase key is converted first, and skipped unless it holds a list
        return self.all_or_nothing or bool(Facts.of(self.catalog).bad_entry_voids_file)

    def matcher_flaw(self, group: Node) -> Flaw | None:
        return None if self.catalog.matchers["default"].ignored else super().matcher_flaw(group)

    def read_group(self, event: Event, group: Node) -> None:
        """A Claude-style group is unpacked into flat entries, which inherit its matcher if that is a string."""
        nested = group.get("hooks") if Facts.of(self.catalog).nested_groups else None
        entries = nested.items if nested and isinstance(nested.value, list) else [group]
        for entry in entries:
            inherits = "matcher" not in entry.members and isinstance(group.plain("matcher"), str)
            holder = group if inherits else entry
            if flaw := self.matcher_flaw(holder):
                self.flawed(event, entry, "group", flaw)
            else:
                self.register(event, entry, holder)

    def read_handler(self, event: Event, handler: Node, group: Node) -> Hook | Flaw:
        kind = handler.plain("type", default="command")
        if kind == "prompt" and event.name.lower() == "sessionstart":
            flaw = flaw_in(handler, {"prompt": TEXT}, ("prompt",))
            return flaw or self.hook(event, kind, handler.members["prompt"], handler, group)
        if flaw := flaw_in(handler, {"type": one_of(*Facts.of(self.catalog).handler_types)}):
            return flaw
        hook = self._http(event, handler, group) if kind == "http" else self._command(event, handler, group)
        if isinstance(hook, Hook) and (seconds := handler.get("timeoutSec")):
            return replace(hook, timeout=seconds.value, timeout_node=seconds)
        return hook

    def _http(self, event: Event, handler: Node, group: Node) -> Hook | Flaw:
        url = _HTTPS if event.vetoes else TEXT
        return flaw_in(handler, {**_COMMON, "url": url}, ("url",)) or self.hook(
            event, "http", handler.members["url"], handler, group, headers=variables(handler.plain("headers"))
        )

    def _command(self, event: Event, handler: Node, group: Node) -> Hook | Flaw:
        known = (*Facts.of(self.catalog).command_keys, "powershell", "exec")
        keys = [key for key in known if key in handler.members]
        if not keys:
            return Flaw(handler.at, "the entry has no command", "Add `bash`.")
        if "exec" in keys and len(keys) > 1:
            return Flaw(handler.members["exec"].key_at, f"it has both `exec` and `{keys[0]}`", "Keep one of the two.")
        return flaw_in(handler, {**_COMMAND, **dict.fromkeys(keys, TEXT)}) or self.hook(
            event,
            "command",
            handler.members[keys[0]],
            handler,
            group,
            arguments=tuple(handler.plain("args", default=())) if keys[0] == "exec" else None,
            shell="pwsh" if keys[0] == "powershell" else "",
            folder=handler.plain("cwd", default=""),
            environment=variables(handler.plain("env")),
        )


class _SettingsReader(_Reader):
    """Hooks inside a settings file are all or nothing."""

    void_effect = "discards this file's hooks"
    all_or_nothing = True

    def read_settings(self, root: Node) -> bool:
        """False where the file is void, its switch included."""
        facts = Facts.of(self.catalog)
        types = facts.claude_setting_types if self.hook_fields["imported"] else facts.setting_types
        if flaw := mistyped_setting(root, types):
            self.void(flaw)
        self.read_events(root.get("hooks"))
        # Claude's settings are written for Claude: losing what cannot block is no reason to fail a build.
        events = map(self.event_named, members_under(root, "hooks"))
        guards = any(event and event.vetoes for event in events)
        return self.finish("warning" if self.hook_fields["imported"] and not guards else None)

    def unknown_event(self, name: str, node: Node) -> None:
        if not self.hook_fields["imported"]:
            super().unknown_event(name, node)
