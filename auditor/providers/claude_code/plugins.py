"""Claude Code plugins that a repository holds."""

import posixpath
from typing import NamedTuple

from auditor.project.view import Project
from auditor.providers.claude_code.settings import HooksReader
from auditor.providers.shared.loader import Loader, mentions, parse_if_valid
from auditor.providers.shared.shapes import Flaw
from auditor.syntax.node import Node

_MANIFEST = ".claude-plugin/plugin.json"
_DEFAULT_FILE = "hooks/hooks.json"
_MISPLACED = ("hooks.json", ".claude-plugin/hooks.json", ".claude-plugin/hooks/hooks.json")
_OTHER_MANIFESTS = ("gemini-extension.json", ".cursor-plugin", ".codex-plugin")


class Plugin(NamedTuple):
    folder: str
    name: str
    manifest: Node | None

    def path(self, name: str) -> str:
        return posixpath.normpath(posixpath.join(self.folder, name.lstrip("/")))


def find(project: Project) -> list[Plugin]:
    """Plugins at the root, in the usual folders or listed by a marketplace; deeper ones tend to be fixtures."""
    return project.once("claude plugins", lambda: _find(project))


def _find(project: Project) -> list[Plugin]:
    marketplace = parse_if_valid(project, ".claude-plugin/marketplace.json")
    entries = marketplace.get("plugins") if marketplace else None
    listed = [entry.plain("source") for entry in entries.items] if entries else []
    folders = [
        ".",
        "plugin",
        *project.names("plugins"),
        *project.names(".claude/plugins"),
        *(posixpath.normpath(source) for source in listed if isinstance(source, str) and source.startswith(".")),
    ]
    plugins = []
    for folder in dict.fromkeys(folders):
        plugin = Plugin(folder, posixpath.basename(folder), None)
        if project.kind(folder) == "folder" and _is_plugin(project, plugin):
            manifest = parse_if_valid(project, plugin.path(_MANIFEST))
            name = manifest.plain("name") if manifest else None
            plugins.append(Plugin(folder, name if isinstance(name, str) else plugin.name.strip("."), manifest))
    return plugins


def _is_plugin(project: Project, plugin: Plugin) -> bool:
    hooks = plugin.path(_DEFAULT_FILE)
    if project.exists(plugin.path(_MANIFEST)):
        return True
    if not project.exists(hooks) or any(project.exists(plugin.path(other)) for other in _OTHER_MANIFESTS):
        return False
    return mentions(project, hooks, r'CLAUDE_PLUGIN_ROOT|"(Pre|Post)ToolUse"')


def load(loader: Loader, plugin: Plugin) -> None:
    declared = plugin.manifest.get("hooks") if plugin.manifest else None
    parts = (declared.items or [declared]) if declared else []
    paths = [_DEFAULT_FILE, *(part.value for part in parts if isinstance(part.value, str))]
    for path in dict.fromkeys(plugin.path(path) for path in paths):
        if root := loader.parse(path):
            reader = HooksReader(loader, layer="plugin", folder=plugin.folder)
            reader.outside_hooks(root)
            reader.read_events(root.get("hooks"))
            reader.finish()
    for part in parts:
        reader = HooksReader(loader, layer="plugin", folder=plugin.folder)
        if isinstance(part.value, dict):
            reader.read_events(part)
        elif isinstance(part.value, str) and plugin.path(part.value) not in loader.files:
            reader.drop(
                Flaw(part.at, "the manifest names a hooks file that is not there", "Correct the path."), (), False
            )
        else:
            continue
        loader.files.append(part.source.path)
        reader.finish()
    loader.misplaced([plugin.path(path) for path in _MISPLACED], plugin.path(_DEFAULT_FILE))
