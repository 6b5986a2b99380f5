"""Hook configs that no provider reads. They are reported, so that silence is never taken for a pass."""

from collections.abc import Collection, Iterator
from fnmatch import fnmatchcase
from typing import NamedTuple

from auditor.findings.model import Finding
from auditor.project.source import Location
from auditor.project.view import Project
from auditor.providers.registry import is_agents
from auditor.providers.shared.front_matter import OPENS_WITH_HOOKS
from auditor.providers.shared.loader import mentions


class ConfigPlace(NamedTuple):
    agent: str
    pattern: str  # `*` stands for part of one name
    holds: str = ""  # a regex, where such a file need not have hooks
    provider: str = ""  # reads it once it is named as a target


_HOOKS = r'"hooks"\s*:\s*[{\[]\s*[^\s}\]]'
_PLACES = (
    ConfigPlace("Devin CLI", ".devin/hooks.v1.json"),
    ConfigPlace("Devin CLI", ".devin/config*.json", _HOOKS),
    ConfigPlace("Amazon Q Developer CLI", ".amazonq/cli-agents/*.json", _HOOKS),
    ConfigPlace("Kiro CLI 2.x", ".kiro/agents/*.json", _HOOKS),
    *(ConfigPlace("Cline", f".clinerules/hooks/{event}*") for event in ("Pre", "Post", "Task", "UserPrompt")),
    *(ConfigPlace("OpenCode", f".opencode/plugin*/*.{suffix}") for suffix in ("js", "ts", "mjs")),
    *(
        ConfigPlace("OpenCode", f"{folder}opencode.json*", r'"plugin"\s*:\s*\[\s*[^\s\]]')
        for folder in ("", ".opencode/")
    ),
    ConfigPlace("Goose", ".agents/plugins/*/hooks/hooks.json"),
    ConfigPlace("Kimi Code", ".kimi-code/config.toml", r"\[\[\s*hooks\s*\]\]"),
    ConfigPlace("Kimi Code", "~/.kimi-code/config.toml", r"\[\[\s*hooks\s*\]\]"),
    ConfigPlace("Copilot in VS Code", ".github/agents/*.md", OPENS_WITH_HOOKS, "copilot-vscode"),
    ConfigPlace("Copilot in VS Code", ".vscode/settings.json", r'"chat\.hookFilesLocations"', "copilot-vscode"),
)
# New agents copy one another: a dot folder of their own, with hooks in one of these.
_USUAL_FILES = ("settings.json", "hooks.json", "hooks/*.json", "plugins/*/hooks/hooks.json")
_PRE_TOOL_EVENT = r'(?i)"(pre_?tool_?use|before_?tool)"\s*:\s*\[\s*[^\s\]]'
_OTHER_FOLDERS = (
    ".git",
    ".vscode",
    ".idea",
    ".venv",
    ".rulesync",
    *(place.pattern.partition("/")[0] for place in _PLACES),
)


def unmodelled_configs(project: Project, audited: Collection[str], read: Collection[str]) -> Iterator[Finding]:
    """One finding for each agent with hooks in a file that none of the `audited` providers has `read`."""
    found: dict[tuple[str, str], list[str]] = {}
    for place in (*_PLACES, *_places_of_unknown_agents(project)):
        if place.provider in audited:
            continue
        for path in _matching(project, place.pattern):
            if path not in read and (not place.holds or mentions(project, path, place.holds)):
                found.setdefault((place.agent, place.provider), []).append(path)
    for (agent, provider), paths in found.items():
        yield _finding(agent, provider, paths)


def _places_of_unknown_agents(project: Project) -> Iterator[ConfigPlace]:
    for name in sorted(project.top_names):
        known = name in _OTHER_FOLDERS or is_agents(name)
        if name.startswith(".") and not known and project.kind(name) == "folder":
            for file in _USUAL_FILES:
                yield ConfigPlace(f"the agent that reads {name}", f"{name}/{file}", _PRE_TOOL_EVENT)


def _finding(agent: str, provider: str, paths: list[str]) -> Finding:
    first, *others = paths
    noun = "file" if len(others) == 1 else "files"
    more = f" and {len(others)} more {noun}" if others else ""
    why = "is audited only where it is named" if provider else "hook-audit does not model"
    fix = f"Add {provider} to `targets` in the policy." if provider else "Test them on that agent itself."
    message = f"the hooks in {first}{more} were not audited: they are for {agent}, which {why}"
    return Finding("not-analysed", message, fix, Location(first), level=None if provider else "note", subject=agent)


def _matching(project: Project, pattern: str) -> list[str]:
    if pattern.startswith("~"):
        return [pattern]
    first, *rest = pattern.split("/")
    stem, wild, _ = first.partition("*")
    paths = sorted(name for name in project.top_names if name == first or (wild and name.startswith(stem)))
    for part in rest:
        paths = [path for folder in paths for path in project.names(folder) if fnmatchcase(path, f"*/{part}")]
    return paths
