"""What to write into Cursor's permissions and ignore file so that it forbids an action by itself."""

from collections.abc import Sequence

from auditor.catalog.routes import ActionKind
from auditor.matching.commands import CommandPattern
from auditor.matching.paths import place_of, rooted_glob
from auditor.providers.controls import NativeRule
from auditor.providers.cursor.controls import IGNORE, PERMISSIONS
from auditor.providers.shared.ignore_files import ignore_rules
from auditor.providers.shared.native_names import host_spellings, mcp_parts


def rules_for(kind: ActionKind, text: str, exceptions: Sequence[str]) -> list[NativeRule]:
    if kind == "read" and not place_of(text):
        return ignore_rules(IGNORE, text, exceptions)
    rules = [] if exceptions else _permissions(kind, text)
    if not rules:
        return []
    # A file without an allow list is reported to be refused.
    allow_list = NativeRule(PERMISSIONS, "list", ("permissions", "allow"), None)
    return [allow_list, *(NativeRule(PERMISSIONS, "append", ("permissions", "deny"), rule) for rule in rules)]


def _permissions(kind: ActionKind, text: str) -> list[str]:
    if kind == "run":
        return [rule for prefix in CommandPattern(text).prefixes() for rule in _shell_rules(prefix)]
    if kind == "fetch":
        return [f"WebFetch({host})" for host in host_spellings(text)]
    if kind == "tools" and (parts := mcp_parts(text)):
        return [f"Mcp({':'.join(parts)})"]
    if kind in ("read", "write") and place_of(text) != "~/":  # `~` is not documented
        # Here one slash is absolute, and none is the project.
        return [f"{kind.title()}({rooted_glob(text).removeprefix('/')})"]
    return []


def _shell_rules(prefix: str) -> list[str]:
    program, _, rest = prefix.partition(" ")
    if not rest:
        return [f"Shell({program})"]
    # With the star glued on, --force would also refuse --force-with-lease.
    return [f"Shell({program}:{rest})", f"Shell({program}:{rest} *)"]
