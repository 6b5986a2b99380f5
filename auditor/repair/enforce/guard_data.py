"""The guard's rules.json: the policy's rules, and what the catalogs know of tools and payloads."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from auditor.catalog import calls
from auditor.catalog.library import Library
from auditor.catalog.model import Tool
from auditor.matching.commands import CommandPattern
from auditor.matching.paths import PathPattern
from auditor.policy.protection import Action, ProtectRule
from auditor.project.errors import AuditError
from auditor.project.source import Location
from auditor.providers.base import Provider
from auditor.providers.enforcement import registrar
from auditor.providers.model import Hook
from auditor.providers.registry import provider_class
from auditor.repair.enforce import guard

_PATH, _COMMAND, _ROOT = "/project/the-path", "the-command", "/project"
# For parameters that a catalog lists, but that its typical call leaves out.
_PARAMETERS = {
    "path": re.compile("(?i)(path|file)s?$"),
    "command": re.compile("(?i)^(command|input|chars|patch)$"),
    "folder": re.compile("(?i)^cwd$|dir"),
    "filter": re.compile("(?i)^(include|glob)"),
}
# What MCP servers and new tools usually call them.
_USUAL = {"path": ("path", "paths", "source", "destination"), "command": ("command", "input", "patch")}
_KINDS = ("typing", "shell", "powershell", "write", "search", "read", "other")  # of two tools of one name, the first


def rules_text(rules: Iterable[ProtectRule], platforms: Sequence[str], library: Library) -> str:
    """Every agent is described, in use or not, because some start the hooks in another's config."""
    providers = [provider_class(name)(library.catalog(name)) for name in library.providers if registrar(name)]
    data = {
        "about": "Written by `audit enforce` from the policy. Change the policy, not this file.",
        "platforms": list(platforms),
        "rules": [_rule(rule) for rule in rules],
        **_agent_data(providers),
    }
    return _readable(data) + "\n"


def _readable(value: Any, indent: str = "") -> str:
    """JSON with each short part on one line."""
    flat, inner = json.dumps(value, ensure_ascii=False), indent + "  "
    parts = list(value.values()) if isinstance(value, dict) else value if isinstance(value, list) else []
    if len(flat) < 110 or not any(isinstance(part, dict | list) for part in parts):
        return flat
    keys = [f"{json.dumps(key)}: " for key in value] if isinstance(value, dict) else [""] * len(parts)
    lines = ",\n".join(f"{inner}{key}{_readable(part, inner)}" for key, part in zip(keys, parts, strict=True))
    return f"{flat[0]}\n{lines}\n{indent}{flat[-1]}"


def _rule(rule: ProtectRule) -> dict[str, Any]:
    data: dict[str, Any] = {"name": rule.name, "reason": rule.reason, "depth": rule.depth}
    for action in rule.actions:
        data.setdefault(action.kind, []).append(_command(action) if action.kind == "run" else _pattern(action))
    return data


def _pattern(action: Action) -> dict[str, Any]:
    # `contains` spares the guard most of the regexes, which take longer to compile than to run.
    contains = max(re.split(r"\\.|\[[!^]?\]?[^\]]*\]|[*?/]", action.paths.line), key=len).lower()
    data: dict[str, Any] = {"text": action.text, "contains": contains, "regex": _regex(action.paths)}
    return data | ({"except": [_regex(PathPattern(text)) for text in action.exceptions]} if action.exceptions else {})


def _regex(pattern: PathPattern) -> str:
    from pathspec import GitIgnoreSpec

    regex = GitIgnoreSpec.from_lines([pattern.line], backend="simple").patterns[0].regex
    return str(regex.pattern).replace("?P<ps_d>", "?:") if regex else "(?!)"


def _command(action: Action) -> dict[str, Any]:
    rules = guard.Rules({"rules": [], "platforms": []}, _ROOT)
    pattern = action.command
    try:
        guard.Shell(rules, [_ROOT]).read(pattern.text)
    except ValueError as error:
        raise AuditError(f"{action.at}: the guard cannot read the command {action.text!r}: {error}") from None
    if pattern.simple:
        return {"text": action.text, "spellings": [[_form(pattern)], *([form] for form in _same_effect(pattern))]}
    parts = [_form_of_words(words) for words in rules.commands]
    if not parts:
        raise AuditError(f"{action.at}: {action.text!r} starts no program, so the guard cannot look for it")
    return {"text": action.text, "spellings": [parts]}


def _form_of_words(words: Sequence[str]) -> dict[str, Any]:
    known = [word for word in words[1:] if guard.UNKNOWN not in word]
    return {"program": guard.program_name(words[0]), "subcommand": [], "words": [[word] for word in known]}


def _form(pattern: CommandPattern) -> dict[str, Any]:
    program, *subcommand = pattern.head.split()
    arguments = list(pattern.arguments)
    if not subcommand and not pattern.known.flags and arguments[:1] == pattern.text.split()[1:2]:
        subcommand, arguments = arguments[:1], arguments[1:]  # so that `npm publish` is not `npm run publish`
    flags = [choices for flag in pattern.flags for choices in _choices(pattern, flag)]
    return {
        "program": guard.program_name(program),
        "subcommand": subcommand,
        "words": [*flags, *([word.rstrip("/") or word] for word in arguments)],
    }


def _choices(pattern: CommandPattern, flag: str) -> list[list[str]]:
    """Each flag that the word stands for, with its spellings."""
    if re.fullmatch("-[A-Za-z]{2,3}", flag):
        return [choices for letter in flag[1:] for choices in _choices(pattern, f"-{letter}")]
    spellings = next((pair for pair in pattern.known.flags.items() if flag in pair), None)
    return [list(dict.fromkeys(filter(None, spellings)))] if spellings else [[word] for word in flag.split("=", 1)]


def _same_effect(pattern: CommandPattern) -> Iterator[dict[str, Any]]:
    """The other spellings in routes/programs.yaml, less the arguments that are only examples there."""
    examples = pattern.known.arguments.split()
    for flags, texts in pattern.known.same.items():
        for text in texts if set(flags.split()) <= set(pattern.flags) else ():
            kept, starts = [], []
            for word in text.split():
                if word[1:] in examples or "=" in word:  # +main, or a setting
                    starts.append(word[0] if word[1:] in examples else word.partition("=")[0].lower() + "=")
                elif word not in examples:
                    kept.append(word)
            head = pattern.head.split()
            kept = [*head, *(word for word in kept if word not in head)] if set(head) <= set(kept) else kept
            rest = [*(flag for flag in pattern.flags if flag not in flags.split()), *pattern.arguments]
            yield _form(CommandPattern(" ".join([*kept, *rest]))) | ({"starts": starts} if starts else {})


def _agent_data(providers: Sequence[Provider]) -> dict[str, Any]:
    kinds: dict[str, set[str]] = defaultdict(set)
    keys: dict[str, set[str]] = {role: set(_USUAL.get(role, ())) for role in _PARAMETERS}
    envelopes: dict[tuple[tuple[str, ...], tuple[str, ...]], None] = {}
    for provider in providers:
        for tool in (*provider.catalog.tools.values(), *provider.catalog.retired_tools.values()):
            kind = _kind(tool)
            names = {tool.seen_as, *tool.aliases, *tool.disputed_names}
            for name, tool_at, found in _as_sent(provider, tool):
                names.add(name)
                envelopes[tool_at, _holder(tool_at, found)] = None
                keys["command" if tool.effect == "shell" or _is_patch(tool) else "path"].add(found[-1])
            for name in names if kind else ():
                kinds[name].add(kind)
            if kind != "other":
                listed = (*tool.parameters, *tool.renamed_parameters, *tool.disputed_parameters, tool.file_filter)
                for role, pattern in _PARAMETERS.items():
                    fits = role != "folder" or tool.effect == "shell"
                    keys[role].update(name for name in listed if fits and pattern.search(name))
    chosen = {name: min(found, key=_KINDS.index) for name, found in sorted(kinds.items())}
    # An envelope whose arguments are the payload itself fits any payload, so it is tried last.
    ordered = sorted(envelopes, key=lambda envelope: (not envelope[1], envelope))
    return {
        "envelopes": [{"tool": name, "arguments": arguments} for name, arguments in ordered],
        "arguments": {role: sorted(names) for role, names in keys.items()},
        "tools": {kind: [name for name in chosen if chosen[name] == kind] for kind in _KINDS},
    }


def _is_patch(tool: Tool) -> bool:
    return calls.operation_of(tool) == "patch"


def _kind(tool: Tool) -> str:
    """Empty where the catalog does not describe the call, so that the guard checks whatever paths it finds."""
    operation = calls.operation_of(tool)
    if tool.effect == "shell":  # `typing` may come without a command
        has_other_uses = tool.also_as or "action" in tool.parameters
        return operation if operation in ("shell", "powershell") and not has_other_uses else "typing"
    if tool.effect == "file-write":
        return "write" if operation else ""
    if tool.effect == "read" and operation:
        return "search" if operation == "search" else "read"
    if tool.effect == "read" and not re.search("(?i)list|glob|find|^ls$", tool.name):
        return "search" if any(map(_PARAMETERS["filter"].search, tool.parameters)) else ""
    return "" if tool.effect in ("external", "unknown") else "other"


def _as_sent(provider: Provider, tool: Tool) -> Iterator[tuple[str, tuple[str, ...], tuple[str, ...]]]:
    """For a typical call on each event: the name that the hook is sent, where it is, and where the path or text is."""
    if not calls.operation_of(tool):
        return
    carries_text = tool.effect == "shell" or _is_patch(tool)
    arguments = calls.text_arguments(tool, _COMMAND) if carries_text else calls.file_arguments(tool, _PATH, "y")
    for event in provider.catalog.events.values():
        selection = provider.select(Hook(event, "command", "", Location("")), tool)
        if not event.vetoes or event.protocol == "permission" or selection.selected is False:
            continue
        places = dict(_places(provider.payload(selection, tool, arguments, _ROOT)))
        name = next((name for name in (selection.name, event.name) if name in places), None)
        if name and (found := places.get(_COMMAND if carries_text else _PATH)):
            yield name, places[name], found if isinstance(arguments, dict) or len(found) > 1 else (*found, "input")


def _holder(tool_at: tuple[str, ...], found: tuple[str, ...]) -> tuple[str, ...]:
    """The arguments stand beside the tool's name, or else are part of the payload itself."""
    return found[: len(tool_at)] if len(found) > len(tool_at) else ()


def _places(value: Any, keys: tuple[str, ...] = ()) -> Iterator[tuple[str, tuple[str, ...]]]:
    if isinstance(value, str) and value.startswith("{"):
        value = json.loads(value)
    if isinstance(value, str):
        yield value, keys
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from _places(item, (*keys, key))
    elif isinstance(value, list):
        for item in value:
            yield from _places(item, keys)
