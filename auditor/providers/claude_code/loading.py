"""Claude Code's layers: settings files, front matter, plugins, MCP servers, switches and deny rules."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from auditor.catalog.locations import locations
from auditor.catalog.model import Catalog
from auditor.project.source import Source
from auditor.project.view import Project
from auditor.providers.claude_code import controls, plugins
from auditor.providers.claude_code.conditions import parse_rule, removes
from auditor.providers.claude_code.facts import Facts
from auditor.providers.claude_code.settings import HooksReader, SettingsReader
from auditor.providers.model import Setup
from auditor.providers.shared.front_matter import OPENS_WITH_HOOKS, front_matter_hooks
from auditor.providers.shared.loader import Loader, members_under, mentions, parse_if_valid
from auditor.providers.shared.plugins import Plugin
from auditor.providers.shared.servers import agents_servers, listed_servers
from auditor.providers.shared.shapes import texts, variables
from auditor.syntax.json_text import parse_json
from auditor.syntax.node import Node

_LOCATIONS = locations("claude-code")
PROJECT_FILES = _LOCATIONS.project_files
_MANAGED_FOLDERS = ("/etc/claude-code", "/Library/Application Support/ClaudeCode")

Layers = list[tuple[str, Node]]  # each accepted settings file with its layer, lowest rank first


def load(catalog: Catalog, project: Project) -> list[Setup]:
    """The project's own setup, and one for each plugin that the repository ships without enabling it."""
    loader = Loader(catalog, project)
    layers = _read_settings(loader, project)
    if Facts.of(catalog).front_matter_hooks:
        _read_front_matter(loader, project)
    shipped = _read_plugins(loader, project, layers) if Facts.of(catalog).plugin_hooks else []
    loader.misplaced(
        [path for path in _LOCATIONS.misplaced if not any(path in setup.files for setup in shipped)], PROJECT_FILES[0]
    )
    if shipped and not (loader.hooks or loader.defects or any(root.get("permissions", "deny") for _, root in layers)):
        return shipped
    disabled = {name for _, root in layers for name in texts(root.plain("disabledMcpjsonServers"))}
    _add_servers(
        loader, (name for name in listed_servers(parse_if_valid(project, ".mcp.json")) if name not in disabled)
    )
    _add_servers(loader, agents_servers(project, ".claude/agents", "mcpServers"))
    _apply_switches(loader, layers)
    environment = variables(_merged(layers, "env"))
    if environment.get("CLAUDE_CODE_USE_POWERSHELL_TOOL", "").lower() in ("1", "true"):
        loader.enable("PowerShell")
    if environment:
        loader.hooks = [replace(hook, environment=environment) for hook in loader.hooks]
    _remove_denied_tools(loader, layers)
    return [loader.setup(controls=controls.load(catalog, project, [root for _, root in layers])), *shipped]


def _read_plugins(loader: Loader, project: Project, layers: Layers) -> list[Setup]:
    """An enabled plugin's hooks join the project's. Each other plugin is returned as a setup of its own."""
    switches = _merged(layers, "enabledPlugins")
    shipped = []
    for plugin in plugins.find(project):
        enabled = _is_enabled(loader.catalog, plugin, switches)
        own = loader if enabled else Loader(loader.catalog, project)
        plugins.load(own, plugin)
        _add_servers(own, (f"plugin_{plugin.name}_{name}" for name in plugin.servers(project, [".mcp.json"])))
        if not enabled and own.files:
            _apply_switches(own, layers)
            shipped.append(own.setup(label=f"plugin {plugin.name}".strip(), is_plugin=True))
    return shipped


def _is_enabled(catalog: Catalog, plugin: Plugin, switches: dict[str, Any]) -> bool:
    if Facts.of(catalog).skills_folder_plugins and plugin.folder.rpartition("/")[0] == plugins.SKILLS:
        return switches.get(f"{plugin.name}@skills-dir") is not False
    return any(on and name.partition("@")[0] == plugin.name for name, on in switches.items())


def _settings_json(source: Source) -> Node | None:
    return parse_json(source, bom=True) if source.text.strip() else None


def _read_settings(loader: Loader, project: Project) -> Layers:
    managed = [
        path
        for folder in _MANAGED_FOLDERS
        for path in (f"{folder}/managed-settings.json", *project.names(f"{folder}/managed-settings.d"))
        if path.endswith(".json")
    ]
    layers = []
    for path, layer in {**_LOCATIONS.files, **dict.fromkeys(managed, "managed")}.items():
        root = loader.parse(path, _settings_json)
        if root and SettingsReader(loader, layer=layer).read_file(root):
            layers.append((layer, root))
    return layers


def _merged(layers: Layers, key: str) -> dict[str, Any]:
    return {name: node.value for _, root in layers for name, node in members_under(root, key).items()}


def front_matter_files(project: Project) -> dict[str, str]:
    """The skills, commands and agents whose front matter may have hooks, each with the calls that those apply to."""
    skills = {
        f"{path}/SKILL.md": f"once the skill {path.rpartition('/')[2]} is invoked"
        for path in project.names(plugins.SKILLS)
    }
    agents = {
        path: f"in the agent {path.rpartition('/')[2].removesuffix('.md')}, in a trusted folder"
        for path in project.walk(".claude/agents")
        if path.endswith(".md")
    }
    commands = {
        path: f"once the command /{path.rpartition('/')[2].removesuffix('.md')} is invoked"
        for path in project.walk(".claude/commands")
        if path.endswith(".md")
    }
    return {
        path: f"only {scope}"
        for path, scope in {**skills, **commands, **agents}.items()
        if mentions(project, path, OPENS_WITH_HOOKS)
    }


def _read_front_matter(loader: Loader, project: Project) -> None:
    for path, scope in front_matter_files(project).items():
        reader = HooksReader(loader, scope=scope)
        reader.void_effect = "discards this front matter's hooks"
        reader.read_events(front_matter_hooks(loader, project, path))
        reader.finish()


def _add_servers(loader: Loader, names: Iterable[str]) -> None:
    for name in names:
        loader.add_server(re.sub(r"[^A-Za-z0-9_-]", "_", name))


def _apply_switches(loader: Loader, layers: Layers) -> None:
    switches = [(layer, root.members["disableAllHooks"]) for layer, root in layers if root.get("disableAllHooks")]
    if not Facts.of(loader.catalog).project_overrides_user_switch:
        switches = [(layer, node) for layer, node in switches if layer != "project" or node.value]
    unmanaged = [hook for hook in loader.hooks if hook.layer != "managed"]
    layer, switch = switches[-1] if switches else ("", None)
    if switch and switch.value:
        lost = None if layer == "managed" else unmanaged
        loader.switch_off(switch, "`disableAllHooks` is on", "Remove the key.", lost)
        return
    for root in (root for layer, root in layers if layer == "managed"):
        fix = "Ask for the hooks to be added to the managed settings."
        if root.plain("allowManagedHooksOnly") is True:
            loader.keep_only_managed(root.get("allowManagedHooksOnly"))
            return
        if "hooks" in texts(root.plain("strictPluginOnlyCustomization")):
            lost = [hook for hook in unmanaged if hook.layer != "plugin"]
            loader.switch_off(root.get("strictPluginOnlyCustomization"), "only plugins may add hooks", fix, lost)
            return


def _remove_denied_tools(loader: Loader, layers: Layers) -> None:
    rules = [rule for _, root in layers for rule in texts(root.plain("permissions", "deny"))]
    whole = [rule for rule in rules if not parse_rule(rule).pattern]
    loader.limit_tools(len(whole))
    for tool in (*loader.catalog.tools.values(), *loader.tools.values()):
        if rule := next((rule for rule in whole if removes(rule, tool)), None):
            loader.removed[tool.name] = f"permissions.deny has {rule}"
    # A rule may also name one tool of a server.
    loader.removed |= {rule: f"permissions.deny has {rule}" for rule in whole if rule.startswith("mcp__")}
