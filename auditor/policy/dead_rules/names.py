"""Text under `push`, `commit`, `tools` or `fetch` that names no branch, tool or host."""

import re

from auditor.catalog.library import Library
from auditor.matching.gitignore import stars_match
from auditor.policy.dead_rules.shapes import several
from auditor.policy.model import Policy
from auditor.policy.protection import DeadEntry
from auditor.project.errors import nearest

_REGEX = re.compile(r"[\^$\\()\[\]?]|\.\+|(^|[/_-])\.\*")
_REGEX_FLAW = DeadEntry("it is a regular expression", "List each name. `*` is the only wildcard.")


def branch_flaw(text: str) -> DeadEntry | None:
    if text.startswith(("git ", "-")):
        return DeadEntry(
            "it is part of a command, not a branch", "Name only the branch, or put the command under `run`."
        )
    if found := re.fullmatch(r"(?:(?:refs/remotes/)?(?:origin|upstream)[/ :]|\+|\S*:)(\S+)", text):
        return DeadEntry("a branch is named without its remote or source", f"Write `{found[1]}`.")
    if text == "HEAD":
        return DeadEntry("HEAD is not a branch", "Name the branch, or write `*` for all.")
    if text.startswith("refs/tags/"):
        return DeadEntry("it is a tag, not a branch", "Write `run: [git push --tags]`.")
    return _notation_flaw(text)


def host_flaw(text: str) -> DeadEntry | None:
    if re.fullmatch(r"[\d.]+/\d+", text):
        return DeadEntry("it is a range of addresses", "Use a wildcard, as in `10.*`.")
    if flaw := _notation_flaw(text):
        return flaw
    if found := re.fullmatch(r"([^/:]+)(/.*|:(\d+|\*)(/.*)?)", text):
        return DeadEntry("only the host is compared, not the port or the path", f"Write `{found[1]}`.")
    if text in ("all", "any", "internet", "http", "https"):
        return DeadEntry("it is read as the name of a host", "Write `*` for every host.")
    return None


def tool_flaw(text: str, policy: Policy, library: Library) -> DeadEntry | None:
    if " " in text:
        return DeadEntry("a tool's name has no space", "List each tool, or put a command under `run`.")
    if flaw := _notation_flaw(text):
        return flaw
    if text.startswith("mcp__"):
        return None
    known = _tool_names(policy, library)
    if any(stars_match(text, name) for name in known) or text.startswith("*") or text == "mcp*":
        return None
    if found := re.fullmatch(r"(?:mcp[_.:/-])?([\w-]+?)(?:__+|[.:/])([\w*-]+)|mcp_([^_]+)_(.+)", text):
        server, tool = filter(None, found.groups())
        return DeadEntry("an MCP tool is written mcp__server__tool", f"Write `mcp__{server}__{tool}`.")
    guess = nearest(text, known, likeness=0.8) or f"mcp__*__{text}"
    return DeadEntry("no agent has a tool of that name", f"Write `{guess}`, or declare it under the top-level `tools`.")


def _tool_names(policy: Policy, library: Library) -> set[str]:
    names = {name for tools in policy.tools.values() for name in tools}
    for provider in library.providers:
        catalog = library.catalog(provider)
        for tool in (*catalog.tools.values(), *catalog.retired_tools.values()):
            names.update([tool.name, tool.seen_as, *tool.aliases])
    return {name for name in names if "*" not in name}


def _notation_flaw(text: str) -> DeadEntry | None:
    if _REGEX.search(text):
        return _REGEX_FLAW
    if re.search(r"[| ]", text):
        return several(re.split(r"[| ]", text))
    return None
