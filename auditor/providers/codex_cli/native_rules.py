"""What to write into Codex's rules and config so that it forbids an action by itself."""

from collections.abc import Sequence

from auditor.catalog.routes import ActionKind
from auditor.matching.commands import CommandPattern
from auditor.matching.gitignore import has_wildcard
from auditor.matching.paths import as_gitignore, is_anchored, place_of
from auditor.providers.codex_cli.controls import CONFIG, IN_PROJECT, RULES, profile_in_use, project_servers
from auditor.providers.codex_cli.rules import pattern_text
from auditor.providers.controls import Controls, NativeRule
from auditor.providers.shared.native_names import mcp_parts

_SANDBOX_COST = "commands then write only inside the project, outside .git, and have no network"
_OWN_PROFILE = "protect"


def rules_for(
    controls: Controls, kind: ActionKind, text: str, exceptions: Sequence[str], sandbox: bool
) -> list[NativeRule]:
    if kind == "run":
        return _command_rules(CommandPattern(text))
    if kind == "tools":
        return _tool_rules(text, controls)
    if kind not in ("read", "write") or exceptions or place_of(text):
        return []
    if profile := profile_in_use(controls):
        return _path_rules(kind, text, profile)
    if sandbox and (rules := _path_rules(kind, text, _OWN_PROFILE)):
        return [
            NativeRule(CONFIG, "set", ("default_permissions",), _OWN_PROFILE, _SANDBOX_COST),
            NativeRule(CONFIG, "set", ("permissions", _OWN_PROFILE, "extends"), ":workspace", _SANDBOX_COST),
            *rules,
        ]
    return []


def _command_rules(command: CommandPattern) -> list[NativeRule]:
    patterns = [pattern_text([[word] for word in spelling.split()]) for spelling in command.prefixes()]
    lines = [f'prefix_rule(pattern={pattern}, decision="forbidden")' for pattern in patterns]
    return [NativeRule(f"{RULES}/protect.rules", "text", (), line) for line in lines]


def _tool_rules(pattern: str, controls: Controls) -> list[NativeRule]:
    """Only for a server that the project defines: a table without its command is not valid."""
    server, tool = mcp_parts(pattern) or ("", "")
    if tool == "*" or server not in project_servers(controls):
        return []
    return [NativeRule(CONFIG, "set", ("mcp_servers", server, "disabled_tools"), [tool])]


def _path_rules(kind: ActionKind, text: str, profile: str) -> list[NativeRule]:
    line = as_gitignore(text)
    path = line.strip("/").removesuffix("/**")
    table = ("permissions", profile, "filesystem", IN_PROJECT)
    if kind == "write":  # Codex does not start with a read-only glob
        return [] if has_wildcard(path) else [NativeRule(CONFIG, "set", (*table, path), "read")]
    paths = [path]
    if not is_anchored(line):
        paths = [f"**/{path.removeprefix('**/')}"]
        # A glob covers only files that exist, and a write rule's entry for the plain name would be more specific.
        if not has_wildcard(path):
            paths.append(path)
    return [NativeRule(CONFIG, "set", (*table, each), "deny") for each in paths]
