"""What `audit enforce` writes for Claude Code."""

from collections.abc import Iterator

from auditor.providers.base import Provider
from auditor.providers.claude_code.loading import PROJECT_FILES
from auditor.providers.enforcement import GUARD_FOLDER, Controls, Entry, Wanted, handler_settings

_SETTINGS = PROJECT_FILES[0]
_SANDBOX = {"enabled": True, "allowUnsandboxedCommands": False, "failIfUnavailable": True}
_SANDBOX_COST = (
    "Shell commands can write only in the project and must ask for each network host. Claude Code does not start "
    "where its sandbox cannot: on native Windows, or on Linux without bubblewrap and socat."
)


def controls(provider: Provider, wanted: Wanted) -> Controls:
    # The braces matter: only that form is rewritten for PowerShell.
    handler = {"type": "command", "command": wanted.command("exit", "${CLAUDE_PROJECT_DIR}")}
    if wanted.windows:
        # For the other agents that read this file. They would run `command` in PowerShell, and so deny every call.
        handler["powershell"] = wanted.powershell("exit", ".")
    group = {"matcher": "*", "hooks": [handler | handler_settings(provider.catalog)]}
    native = [Entry(_SETTINGS, "item", rule, ("permissions", "deny")) for rule in _deny_rules(wanted)]
    remains = ["A session that starts in a subfolder loads neither the rules nor the guard."]
    if wanted.sandbox:
        native += [Entry(_SETTINGS, "setting", value, ("sandbox", key)) for key, value in _SANDBOX.items()]
        remains.append("Its sandbox ignores a write pattern with a wildcard, and holds a bare name only at the root.")
    if wanted.windows:
        remains.append("On Windows, `python3` must start Python, not the Microsoft Store.")
    return Controls(
        [Entry(_SETTINGS, "item", group, ("hooks", "PreToolUse"))],
        native,
        switches=PROJECT_FILES,
        sandbox_cost=_SANDBOX_COST if wanted.sandbox else "",
        remains=remains,
    )


def _deny_rules(wanted: Wanted) -> Iterator[str]:
    for path in wanted.paths:
        # The sandbox finds a name in subfolders only behind **/, and takes that wildcard only for reading.
        anywhere = "**/" if path.kind == "read" and not path.pattern.startswith("**/") else ""
        yield f"{'Edit' if path.kind == 'write' else 'Read'}({'/' if path.anchored else anywhere}{path.pattern})"
    for words in wanted.commands:
        yield f"Bash({' '.join(words)} *)"
    yield from (f"Edit(/{path})" for path in (*PROJECT_FILES, f"{GUARD_FOLDER}/**"))
