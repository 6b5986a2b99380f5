"""Local Antigravity's hooks files: the user's, the project's and its plugins'."""

import posixpath
from collections.abc import Sequence
from fnmatch import fnmatchcase
from functools import partial

from auditor.catalog.locations import locations
from auditor.catalog.model import Catalog, Event
from auditor.findings.model import Finding
from auditor.project.source import Location
from auditor.project.view import Project
from auditor.providers.antigravity_cli.facts import Facts
from auditor.providers.model import Defect, Hook, Setup
from auditor.providers.shared.antigravity.named_groups import LOCAL_EVENTS, NamedGroupReader
from auditor.providers.shared.front_matter import OPENS_WITH_HOOKS
from auditor.providers.shared.loader import Loader, items_under, members_under, mentions, parse_if_valid, written_hooks
from auditor.providers.shared.plugins import Plugin, usual_folders
from auditor.providers.shared.reader import Part
from auditor.providers.shared.shapes import (
    FILLED_TEXT,
    INTEGER,
    TEXT,
    Flaw,
    flaw_in,
    one_of,
    texts,
)
from auditor.syntax.json_text import parse_json
from auditor.syntax.node import Node

_LOCATIONS = locations("antigravity-cli")
CONFIG_FILES = _LOCATIONS.project_files


def load(catalog: Catalog, project: Project) -> Sequence[Setup]:
    loader = Loader(catalog, project)
    usual, *others = CONFIG_FILES
    loading = {
        "user": _LOCATIONS.in_layer("user"),
        # Other tools keep formats of their own in the rarer folders.
        "project": [usual, *(path for path in others if mentions(project, path, LOCAL_EVENTS))],
        "plugin": plugin_files(project),
    }
    for layer, paths in loading.items():
        for path in paths:
            _read_file(loader, path, layer)
    loader.misplaced(misplaced(project), "hooks.json, one folder up")
    for path in project.walk(".agents/agents"):
        if path.endswith(".md") and mentions(project, path, OPENS_WITH_HOOKS):
            message = "the format of an agent's own hooks is not documented, so they are not audited"
            finding = Finding("not-analysed", message, f"Keep guards in {usual}.", Location(path))
            loader.defects.append(Defect(finding, "file accepted"))
    shipped = []
    for path in shipped_files(project):
        own = Loader(catalog, project)
        _read_file(own, path, "plugin")
        plugin = Plugin.at(project, posixpath.dirname(path) or ".", "plugin.json")
        shipped.append(own.setup(label=f"plugin {plugin.name}".strip(), is_plugin=True))
    return [loader.setup(), *shipped] if loader.files or not shipped else shipped


def _read_file(loader: Loader, path: str, layer: str) -> None:
    if root := loader.parse(path, partial(parse_json, bom=Facts.of(loader.catalog).bom_loads)):
        _Reader(loader, layer=layer, folder=posixpath.dirname(path)).read_file(root)


def plugin_files(project: Project) -> list[str]:
    """Of the plugins in the usual folder, and in those that plugins.json names."""
    plugins = []
    for folder in project.top_names.intersection(_LOCATIONS.roots):
        plugins += project.names(f"{folder}/plugins")
        registry = parse_if_valid(project, f"{folder}/plugins.json")
        for entry in items_under(registry, "entries"):
            plugins += _listed_plugins(project, entry)
    return sorted({f"{plugin}/hooks.json" for plugin in plugins if project.kind(plugin) == "folder"})


def _listed_plugins(project: Project, entry: Node) -> list[str]:
    def is_in(key: str, plugin: str) -> bool:
        return any(fnmatchcase(posixpath.basename(plugin), pattern) for pattern in texts(entry.plain(key)))

    path = entry.plain("path")
    if not isinstance(path, str):
        return []
    plugins = [plugin for plugin in project.names(posixpath.normpath(path)) if project.exists(f"{plugin}/plugin.json")]
    if entry.plain("include_only"):
        plugins = [plugin for plugin in plugins if is_in("include_only", plugin)]
    return [plugin for plugin in plugins if not is_in("exclude", plugin)]


def shipped_files(project: Project) -> list[str]:
    """Of the plugins that the repository holds for others to install. Only named groups tell them from Copilot's."""
    folders = (folder for folder in usual_folders(project) if project.exists(f"{folder}/plugin.json"))
    paths = (posixpath.normpath(f"{folder}/hooks.json") for folder in folders)
    return [path for path in paths if _has_named_groups(project, path) and path not in plugin_files(project)]


def _has_named_groups(project: Project, path: str) -> bool:
    groups = members_under(parse_if_valid(project, path))
    return "hooks" not in groups and any(group.get("PreToolUse") for group in groups.values())


def misplaced(project: Project) -> list[str]:
    return [path.replace("/hooks.json", "/hooks/hooks.json") for path in (".agents/hooks.json", *plugin_files(project))]


class _Reader(NamedGroupReader):
    """The engine decodes the file into fixed types, so nearly any flaw voids all of it."""

    matcher_shape = TEXT.or_null()

    def voids_file(self, event: Event, part: Part) -> bool:
        return part != "flat handler"

    def not_a_group(self, name: str, node: Node) -> None:
        super().not_a_group(name, node)
        if node.value is not None:
            fix = 'Remove it, or write {"my-hook": {"PreToolUse": [...]}}.'
            self.void(Flaw(node.key_at, f"the top-level `{name}` is not a hook object", fix))

    def read_event(self, event: Event, node: Node) -> None:
        if node.value is not None:
            super().read_event(event, node)

    def read_group(self, event: Event, group: Node) -> None:
        if event.subject == "tool":
            super().read_group(event, group)
        elif "hooks" in group.members and "command" not in group.members:
            fix = f'Put the handlers directly in the list: "{event.name}": [{{"command": "..."}}].'
            flaw = Flaw(group.members["hooks"].at, f"{event.name} takes handlers, not matcher groups", fix)
            self.void(flaw)
            self.drop(flaw, written_hooks(group, event), serious=False)
        else:
            self.register(event, group, group)

    def read_handler(self, event: Event, handler: Node, group: Node) -> Hook | Flaw:
        if handler.plain("type") == "prompt" and (prompt := handler.get("prompt")) and TEXT.fits(prompt.value):
            return self.hook(event, "prompt", prompt, handler, group, doubt="prompt hooks need a feature flag")
        fields = {"type": one_of("command", "").or_null(), "command": FILLED_TEXT, "timeout": INTEGER.or_null()}
        if flaw := flaw_in(handler, {"type": fields["type"]}) or flaw_in(handler, fields, required=("command",)):
            return flaw
        if stray := next((handler.members[key] for key in ("prompt", "model") if handler.plain(key)), None):
            return Flaw(stray.key_at, "a command handler has `prompt` or `model`", "Remove that key.")
        timeout = handler.plain("timeout") or 0
        command = handler.members["command"]
        return self.hook(event, "command", command, handler, group, timeout=timeout if timeout > 0 else None)
