"""Claude Code plugins that a repository holds."""

from auditor.project.view import Project
from auditor.providers.claude_code.settings import HooksReader
from auditor.providers.shared.loader import Loader, mentions
from auditor.providers.shared.plugins import CLAUDE_MANIFEST, HOOKS_FILE, OTHER_MANIFESTS, Plugin, usual_folders
from auditor.providers.shared.shapes import Flaw

SKILLS = ".claude/skills"
_MISPLACED = ("hooks.json", ".claude-plugin/hooks.json", ".claude-plugin/hooks/hooks.json")


def find(project: Project) -> list[Plugin]:
    return project.once("claude plugins", lambda: _find(project))


def _find(project: Project) -> list[Plugin]:
    folders = [
        *usual_folders(project, ".claude-plugin/marketplace.json"),
        *project.names(".claude/plugins"),
        *(skill for skill in project.names(SKILLS) if project.exists(f"{skill}/{CLAUDE_MANIFEST}")),
    ]
    found = (folder for folder in dict.fromkeys(folders) if project.kind(folder) == "folder")
    return [Plugin.at(project, folder, CLAUDE_MANIFEST) for folder in found if _is_plugin(project, folder)]


def _is_plugin(project: Project, folder: str) -> bool:
    hooks = f"{folder}/{HOOKS_FILE}"
    if project.exists(f"{folder}/{CLAUDE_MANIFEST}"):
        return True
    if not project.exists(hooks) or any(project.exists(f"{folder}/{other}") for other in OTHER_MANIFESTS):
        return False
    return mentions(project, hooks, r'CLAUDE_PLUGIN_ROOT|"(Pre|Post)ToolUse"')


def load(loader: Loader, plugin: Plugin) -> None:
    if plugin.manifest and loader.note_miscased_key(plugin.manifest):
        loader.files.append(plugin.manifest.source.path)
    parts = plugin.declared("hooks")
    paths = [HOOKS_FILE, *(part.value for part in parts if isinstance(part.value, str))]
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
    loader.misplaced([plugin.path(path) for path in _MISPLACED], plugin.path(HOOKS_FILE))
