"""What to write into Qwen Code's settings so that it forbids an action by itself.

Only where its rule means the same. Its `Read` does not: that also refuses to list a folder.
"""

import re

from auditor.catalog.routes import ActionKind
from auditor.matching.paths import place_of, rooted_glob
from auditor.providers.controls import NativeRule
from auditor.providers.qwen_code.loading import SETTINGS
from auditor.providers.shared.native_names import mcp_parts

_DOMAIN = re.compile(r"\*\.([\w.-]+)")  # its rule for a host always includes the subdomains
_PLAIN_GLOB = re.compile(r"[\w~/.*-]+")


def rules_for(kind: ActionKind, text: str) -> list[NativeRule]:
    rule = _deny_rule(kind, text)
    return [NativeRule(SETTINGS, "append", ("permissions", "deny"), rule)] if rule else []


def _deny_rule(kind: ActionKind, text: str) -> str:
    if kind == "fetch" and (domain := _DOMAIN.fullmatch(text)):
        return f"WebFetch({domain[1]})"
    if kind == "write" and place_of(text) and _PLAIN_GLOB.fullmatch(text):
        return f"Edit({rooted_glob(text)})"
    if kind == "tools":
        server, tool = mcp_parts(text) or ("", "")
        return f"mcp__{server}" if tool == "*" else ""
    return ""
