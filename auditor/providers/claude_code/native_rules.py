"""What to write into Claude Code's settings so that it forbids an action by itself."""

from collections.abc import Sequence

from auditor.catalog.model import Catalog
from auditor.catalog.routes import ActionKind
from auditor.matching.commands import CommandPattern
from auditor.matching.gitignore import has_wildcard
from auditor.matching.paths import as_gitignore, is_anchored, place_of, rooted_glob
from auditor.providers.claude_code.controls import SAFEGUARDS, SETTINGS
from auditor.providers.claude_code.rules import why_dead
from auditor.providers.controls import NativeRule
from auditor.providers.shared.native_names import host_spellings, mcp_parts

_SANDBOX_COST = "shell commands then write only inside the project, and need approval for each host; Linux needs socat"


def rules_for(
    catalog: Catalog, kind: ActionKind, text: str, exceptions: Sequence[str], sandbox: bool
) -> list[NativeRule]:
    if kind in ("read", "write"):
        rules = _denied(_path_rules("Read" if kind == "read" else "Edit", text, exceptions))
        return [*rules, *_sandbox(kind, text)] if sandbox and rules else rules
    if kind == "run":
        return _denied(_command_rules(CommandPattern(text)))
    if kind == "fetch":
        return _denied([f"WebFetch(domain:{host})" for host in host_spellings(text)])
    if kind == "tools" and (mcp_parts(text) or text == "mcp__*" or text in catalog.tools):
        return _denied([text])
    return []


def _denied(rules: Sequence[str]) -> list[NativeRule]:
    return [NativeRule(SETTINGS, "append", ("permissions", "deny"), rule) for rule in rules if not why_dead(rule)]


def _command_rules(command: CommandPattern) -> list[str]:
    rules = [f"Bash({spelling} *)" for spelling in command.prefixes()]
    for flag in command.lone_flag_forms():
        rules += [f"Bash({command.head} * {flag})", f"Bash({command.head} * {flag} *)"]
    return rules


def _path_rules(tool: str, text: str, exceptions: Sequence[str]) -> list[str]:
    """In the form that means the same to the file tools and to the sandbox."""
    glob = rooted_glob(text)
    excepted = [rooted_glob(exception) for exception in exceptions]
    if any(_form(other) != _form(glob) for other in excepted):
        return []  # an exception cancels only a rule of its own form
    return [f"{tool}({glob})", *(f"{tool}(!{other})" for other in excepted)]


def _form(glob: str) -> str:
    return place_of(glob) or glob[0]


def _sandbox(kind: ActionKind, text: str) -> list[NativeRule]:
    rules = []
    for key, value in SAFEGUARDS.items():
        if key.startswith("sandbox."):
            rules.append(NativeRule(SETTINGS, "set", tuple(key.split(".")), value, _SANDBOX_COST))
    if kind == "write" and not has_wildcard(text) and not is_anchored(as_gitignore(text)):
        # The sandbox takes no wildcard in a write rule, so it can protect only the copy at the root.
        rules += _denied([f"Edit(/{text.strip('/')})"])
    return rules
