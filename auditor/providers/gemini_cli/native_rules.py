"""What to write into Gemini CLI's policy and ignore files so that it forbids an action by itself."""

import json
import re
from collections.abc import Sequence

from auditor.catalog.model import Catalog
from auditor.catalog.routes import ActionKind
from auditor.matching.commands import CommandPattern
from auditor.matching.paths import as_gitignore, is_anchored, place_of
from auditor.providers.controls import NativeRule
from auditor.providers.gemini_cli.controls import IGNORE, POLICIES, SETTINGS, USER_POLICIES
from auditor.providers.gemini_cli.policies import SHELL
from auditor.providers.shared.ignore_files import ignore_rules
from auditor.providers.shared.native_names import host_spellings, mcp_parts

_SANDBOX_COST = "shell commands then write only inside the project, and cannot see what .geminiignore lists"
_WILDCARDS = {"**/": '[^"]*', "**": '[^"]*', "*": '[^"/]*', "?": '[^"/]'}


def rules_for(
    catalog: Catalog, kind: ActionKind, text: str, exceptions: Sequence[str], sandbox: bool
) -> list[NativeRule]:
    if kind == "run":
        return _command_rules(CommandPattern(text))
    if kind == "tools":
        return _tool_rules(text, catalog)
    if kind == "fetch":
        return _host_rules(text)
    if kind not in ("read", "write") or place_of(text):
        return []

    rules = []
    if kind == "read":
        rules += ignore_rules(IGNORE, text, exceptions)
    elif not exceptions and "[" not in text:
        rules += _policy(toolName=["write_file", "replace"], argsPattern=_path_regex(text))
    if sandbox and kind == "write":
        rules += ignore_rules(IGNORE, text, exceptions, "the agent then cannot read these files either")
    if sandbox:
        rules.append(NativeRule(SETTINGS, "set", ("security", "toolSandboxing"), True, _SANDBOX_COST))
    return rules


def _command_rules(command: CommandPattern) -> list[NativeRule]:
    if flags := command.lone_flag_forms():
        return _policy(toolName=SHELL, commandRegex=rf'{command.head} (|[^"&;|\\]* )({"|".join(flags)})[ "]')
    if prefixes := command.prefixes():
        return _policy(toolName=SHELL, commandPrefix=prefixes)
    return []


def _tool_rules(pattern: str, catalog: Catalog) -> list[NativeRule]:
    if pattern in catalog.tools and "*" not in pattern:
        return _policy(toolName=pattern)
    server, tool = mcp_parts(pattern) or ("", "")
    if not server or "_" in server:  # an underscore there can break a rule without a word
        return []
    return _policy(mcpName=server, toolName=tool)


def _host_rules(pattern: str) -> list[NativeRule]:
    """The address is somewhere in the tool's prompt, and there it starts a word."""
    hosts = [re.escape(host).replace(r"\*", '[^/" ]*') for host in host_spellings(pattern)]
    if not hosts:
        return []
    return _policy(toolName="web_fetch", argsPattern=f'[" ]https?://({"|".join(hosts)})[:/" ]')


def _path_regex(text: str) -> str:
    """The root is not known here, so a pattern that is tied to it stops only relative paths."""
    line = as_gitignore(text)
    start = r"(|\./)" if is_anchored(line) else '(|[^"]*/)'
    path = ""
    for part in re.split(r"(\*\*/?|[*?])", line.strip("/")):
        path += _WILDCARDS.get(part) or re.sub(r"[^\w/ -]", r"\\\g<0>", part, flags=re.ASCII)
    return f'"file_path":"{start}{path}["/]'


def _policy(**conditions: object) -> list[NativeRule]:
    fields = {**conditions, "decision": "deny", "priority": 999}
    lines = [f"{name} = {json.dumps(value, ensure_ascii=False)}" for name, value in fields.items()]
    # Naming any folder switches the user's own off, unless that is named too.
    paths = [NativeRule(SETTINGS, "append", ("policyPaths",), path) for path in (POLICIES, USER_POLICIES)]
    return [NativeRule(f"{POLICIES}/protect.toml", "text", (), "\n".join(["[[rule]]", *lines])), *paths]
