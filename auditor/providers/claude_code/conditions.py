"""Permission-rule syntax, `Tool` or `Tool(pattern)`, as a handler's `if` and as a deny rule."""

import re
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from auditor.catalog.model import Tool
from auditor.providers.model import HookSelection
from auditor.providers.shared.command_lines import split_line, unwrapped

_RULE = re.compile(r"([^()]+)(?:\((.*)\))?", re.S)
_PLAIN_COMMANDS = re.compile(r"[^\"'`$(){}\\\n]*")
# Text in which the shell expands nothing: in single quotes, or in a here-document whose mark is quoted.
_INERT = re.compile(r"<<-?'(\w+)'.*?\n\1$|#[^\n]*\n|'[^']*'", re.S | re.M)
# Substitutions, ${ }, a here-document that expands, case, a function and a list in braces.
_CANNOT_SPLIT = re.compile(r"\$\((?!\()|`|<\(|\$\{|(?<!<)<<-?\w|(^|[;&|\n])\s*case\s.*\sin\s|\w\(\)\s*\{|\{\w*,\w*\}")
_NOT_TRIED = re.compile(r"\{\s|\\[^\n\w;]|\$[^\w(]|\$\d|<<")
_MAY_BE_KNOWN = ("PWD", "OLDPWD", "USER", "LOGNAME", "SHELL", "PATH", "TMPDIR", "HOSTNAME", "UID", "RANDOM", "OSTYPE")
_ASSIGNMENTS = re.compile(r"^(\w+=\S*\s+)+")


class ParsedRule(NamedTuple):
    tool: str
    pattern: str  # empty where the rule takes every call


def parse_rule(rule: str) -> ParsedRule:
    found = _RULE.fullmatch(rule)
    if not found:
        return ParsedRule(rule, "")
    tool, pattern = found.groups()
    return ParsedRule(tool, "" if pattern in (None, "*") else pattern)


def narrowed(selection: HookSelection, tool: Tool, arguments: Any, parses_commands: bool) -> HookSelection:
    """Apply `if` to a hook whose matcher selects the tool."""
    condition = selection.hook.condition
    name, pattern = parse_rule(condition)
    names_server_tool = tool.name.endswith("*") and name.startswith(tool.name[:-1]) and not name.endswith("*")
    named = name in (tool.name, tool.also_as, *tool.aliases) and not name.endswith("*")
    if not (named or names_server_tool) or re.search(r"\)\s*\|\s*\w+\(", condition):
        return selection._replace(
            selected=False, detail=f"`if` is one rule for one tool, and {condition!r} is not for {tool.name}"
        )
    if named and not pattern:
        return selection
    applies = _applies(pattern, arguments, parses_commands) if pattern else None
    if applies is None:
        return selection._replace(partial=f"only calls that fit {condition}")
    return selection if applies else selection._replace(selected=False, detail=f"the call does not fit {condition}")


def _applies(pattern: str, arguments: Any, parses_commands: bool) -> bool | None:
    """None where the call is not known, or needs more of the agent's shell and path rules than is known."""
    if not isinstance(arguments, dict):
        return None
    if isinstance(command := arguments.get("command"), str):
        glob = re.sub(r":\*$", " *", pattern).replace("[", "[[]").replace("?", "[?]")
        if parses_commands:
            return _fits_parsed(glob, command)
        parts = [_ASSIGNMENTS.sub("", part.strip()) for part in re.split(r"&&|[;|]+", command)]
        if any(fnmatchcase(part, glob) or part == glob.removesuffix(" *") for part in parts):
            return True
        return False if _PLAIN_COMMANDS.fullmatch(re.sub(r"'[^']*'", "", command)) else None
    path = arguments.get("file_path") or arguments.get("notebook_path")
    if not isinstance(path, str):
        return None
    if "/" not in pattern.removeprefix("**/"):
        return any(fnmatchcase(part, pattern.removeprefix("**/")) for part in path.split("/"))
    # Which folder the pattern is anchored to depends on its form and the version; a miss at any depth is certain.
    loose = pattern.lstrip("~./").replace("**/", "*")
    return None if fnmatchcase(path, f"*{loose}*") else False


def _fits_parsed(glob: str, command: str) -> bool | None:
    line = split_line(command)
    texts = [" ".join(words) for simple in line.commands for words in unwrapped(simple.words)]
    if any(fnmatchcase(text, glob) or text == glob.removesuffix(" *") for text in texts):
        return True
    live = _INERT.sub("", command)
    assigned = re.findall(r"(\w+)=", live)
    unknown = [name for name in re.findall(r"\$([A-Za-z_]\w*)", live) if name not in (*assigned, "HOME")]
    if _CANNOT_SPLIT.search(live) or any(name not in _MAY_BE_KNOWN for name in unknown):
        return True
    return None if unknown or not line.complete or _NOT_TRIED.search(live) else False


def removes(rule: str, tool: Tool) -> bool:
    """Whether a `permissions.deny` rule takes the whole tool away."""
    name, pattern = parse_rule(rule)
    if pattern:
        return False
    if tool.name.endswith("__*") and name == tool.name.removesuffix("__*"):
        return True
    names = [tool.name, *tool.aliases]
    if tool.name == "Monitor":
        names.append("Bash")
    return any(fnmatchcase(candidate, name.replace("[", "[[]")) for candidate in names)
