"""The plugins and extensions that a repository ships. Each is a setup of its own, as its users will install it."""

import posixpath
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from auditor.catalog.model import Catalog
from auditor.project.view import Project
from auditor.providers.model import Setup
from auditor.providers.shared.loader import Loader, Parser, items_under, mentions, parse_if_valid
from auditor.providers.shared.servers import listed_servers
from auditor.syntax.json_text import parse_json
from auditor.syntax.node import Node

HOOKS_FILE = "hooks/hooks.json"
CLAUDE_MANIFEST = ".claude-plugin/plugin.json"
BARE_MANIFEST = "plugin.json"  # many programs have a file of this name
OTHER_MANIFESTS = (
    ".codex-plugin/plugin.json",
    ".cursor-plugin/plugin.json",
    ".factory-plugin/plugin.json",
    ".github/plugin/plugin.json",
    ".plugin/plugin.json",
    "gemini-extension.json",
    "qwen-extension.json",
)
_CLAUDE_EVENTS = r'"(PreToolUse|PostToolUse|SessionStart|UserPromptSubmit|Stop)"'


class Layout(NamedTuple):
    """Where one agent's plugins keep things."""

    manifests: tuple[str, ...]
    own_marks: str  # a regex that only a hooks file written for this agent matches
    reads_claude_format: bool = True
    hooks_files: tuple[str, ...] = (HOOKS_FILE,)
    # The manifest's `hooks`, as paths or inline, replaces those files. Ignored ones are handed over, to be reported.
    manifest_hooks: Literal["read", "ignored", "unknown"] = "read"
    server_files: tuple[str, ...] = ()
    marketplace: str = ""
    noun: str = "plugin"


# The CLI and VS Code install the same plugins.
COPILOT = Layout(
    (".plugin/plugin.json", BARE_MANIFEST, ".github/plugin/plugin.json"),
    r'"((pre|post)ToolUse|sessionStart|bash)"\s*:|COPILOT_PLUGIN_ROOT',
    hooks_files=("hooks.json", HOOKS_FILE, "com.github.copilot/hooks/hooks.json"),
    server_files=(".mcp.json", ".github/mcp.json"),
    marketplace=".github/plugin/marketplace.json",
)


class Plugin(NamedTuple):
    folder: str
    name: str
    manifest: Node | None

    @classmethod
    def at(cls, project: Project, folder: str, manifest_path: str) -> "Plugin":
        manifest = parse_if_valid(project, posixpath.normpath(f"{folder}/{manifest_path}"))
        name = manifest.plain("name") if manifest else None
        return cls(folder, name if isinstance(name, str) else posixpath.basename(folder).strip("."), manifest)

    def path(self, name: str) -> str:
        return posixpath.normpath(posixpath.join(self.folder, name.lstrip("/")))

    def declared(self, key: str) -> list[Node]:
        """The parts of a manifest key that takes a path, an object, or a list of those."""
        node = self.manifest.get(key) if self.manifest else None
        return (node.items or [node]) if node else []

    def servers(self, project: Project, files: Iterable[str]) -> list[str]:
        parts = self.declared("mcpServers")
        paths = (*files, *(part.value for part in parts if isinstance(part.value, str)))
        roots = (*(parse_if_valid(project, self.path(path)) for path in paths), *parts)
        return [name for root in roots for name in listed_servers(root, wrapper_optional=True)]


class PluginHooks(NamedTuple):
    """A hooks file of a plugin, or the hooks in its manifest."""

    plugin: Plugin
    source: str | Node
    imported: bool = False  # the same folder is a Claude Code plugin, and the file is written for that


def usual_folders(project: Project, marketplace: str = "") -> list[str]:
    """The root, the usual folders and those that a marketplace lists. Deeper ones tend to be fixtures."""
    root = parse_if_valid(project, marketplace) if marketplace else None
    entries = items_under(root, "plugins")
    sources = (entry.plain("source", "path") or entry.plain("source") for entry in entries)
    folders = ["."]
    if "plugin" in project.top_names:
        folders.append("plugin")
    if "plugins" in project.top_names:
        folders += project.names("plugins")
    folders += [posixpath.normpath(path) for path in sources if isinstance(path, str) and path[:1] not in "/~"]
    return [folder for folder in dict.fromkeys(folders) if project.kind(folder) == "folder"]


def ships_hooks(project: Project, layout: Layout) -> bool:
    return any(not hooks.imported for found in _find(project, layout) for hooks in found)


def with_plugins(
    own: Setup,
    catalog: Catalog,
    project: Project,
    layout: Layout,
    read: Callable[[Loader, Node, PluginHooks], object],
    add_server: Callable[[Loader, str], object] | None = None,
    parser: Parser = parse_json,
) -> list[Setup]:
    """The project's `own` setup, unless it has none, and one for each plugin. `read` is given each file's root."""
    shipped = []
    for found in _find(project, layout):
        loader, plugin = Loader(catalog, project), found[0].plugin
        for hooks in found:
            root = loader.parse(hooks.source, parser) if isinstance(hooks.source, str) else hooks.source
            if root:
                loader.files.append(root.source.path)
                read(loader, root, hooks)
        loader.hooks = [replace(hook, plugin=plugin.folder) for hook in loader.hooks]
        if add_server:
            for name in plugin.servers(project, layout.server_files):
                add_server(loader, name)
        shipped.append(loader.setup(label=f"{layout.noun} {plugin.name}".strip(), is_plugin=True))
    return [own, *shipped] if own.files or not shipped else shipped


def _find(project: Project, layout: Layout) -> list[list[PluginHooks]]:
    def search() -> Iterator[list[PluginHooks]]:
        for folder in usual_folders(project, layout.marketplace):
            if manifest := next((path for path in layout.manifests if project.exists(f"{folder}/{path}")), None):
                yield list(_hooks_of(project, layout, Plugin.at(project, folder, manifest), manifest))

    return project.once(layout, lambda: list(filter(None, search())))


def _hooks_of(project: Project, layout: Layout, plugin: Plugin, manifest: str) -> Iterator[PluginHooks]:
    """One folder is often a plugin for several agents, and its hooks/hooks.json can suit only some of them."""
    parts = plugin.declared("hooks") if layout.manifest_hooks != "unknown" else []
    others = (path for path in (CLAUDE_MANIFEST, *OTHER_MANIFESTS) if path not in layout.manifests)
    rivals = [path for path in others if project.exists(plugin.path(path))]
    replaced = parts and layout.manifest_hooks == "read"
    names = [part.value for part in parts if isinstance(part.value, str)] if replaced else layout.hooks_files
    for path in filter(project.exists, dict.fromkeys(map(plugin.path, names))):
        contested = rivals and path == plugin.path(HOOKS_FILE)
        if mentions(project, path, layout.own_marks) or not (contested or manifest == BARE_MANIFEST):
            yield PluginHooks(plugin, path)
        elif manifest != BARE_MANIFEST and layout.reads_claude_format and mentions(project, path, _CLAUDE_EVENTS):
            yield PluginHooks(plugin, path, imported=CLAUDE_MANIFEST in rivals)
    if manifest != BARE_MANIFEST or mentions(project, plugin.path(manifest), layout.own_marks):
        yield from (PluginHooks(plugin, part) for part in parts if part.members)
