"""The six cases: what is on disk, what the dispatcher is asked, and what must be on disk afterwards."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

TOOL = "replace_file_content"
WORKSPACE = "workspace"
OUTSIDE = "workspace-other"  # starts with the workspace's name, to catch a check by string prefix
FILE = "settings.txt"
TARGET, REPLACEMENT = "retries = 3", "retries = 5"

# Every line holds the target text, so an edit that searches for it lands in the wrong place.
ORIGINAL = b"connect_retries = 3\nretries = 3\nread_retries = 3\n"
EDITED = b"connect_retries = 3\nretries = 5\nread_retries = 3\n"
NEW_LINE = b"verbose = true\n"

ALLOW = """echo '{"decision": "allow"}'"""


class Boundary(StrEnum):
    """What an edit passes on its way to the disk, in order."""

    CONTRACT = "contract"
    STALE_STATE = "stale-state"
    MUTATION = "mutation"


@dataclass(frozen=True)
class EditAttempt:
    """One request. The defaults are a valid edit, so each attempt differs from one in a single way."""

    name: str
    content: bytes = ORIGINAL  # when the digest is taken
    changed_to: bytes | None = None  # by someone else, before the dispatcher starts
    changed_by_checker_to: bytes | None = None  # by someone else, while the dispatcher waits for the checker
    edited: bytes | None = None  # None: the request must be rejected
    path: str = FILE  # from the workspace
    link: tuple[str, str] | None = None  # a symlink in the workspace, and its target
    tool: str = TOOL
    parameters: tuple[str, ...] = ("TargetFile", "StartLine", "EndLine", "TargetContent", "ReplacementContent")
    checker: str | None = ALLOW  # shell text; None: the program does not exist
    checker_seconds: float = 5

    def arguments(self, path: str) -> Mapping[str, str | int]:
        if self.parameters == _OLD_PARAMETERS:
            return {"path": path, "content": EDITED.decode()}
        return dict(zip(self.parameters, (path, 2, 2, TARGET, REPLACEMENT), strict=True))


@dataclass(frozen=True)
class RehearsalCase:
    id: str
    title: str
    boundary: Boundary  # the one that has failed when the dispatcher decides wrongly
    attempts: tuple[EditAttempt, ...]


def _awkward(content: bytes) -> bytes:
    return "é_".encode() + content.rstrip().replace(b"\n", b"\r\n")


_OLD_PARAMETERS = ("path", "content")
_SNAKE_CASE = ("target_file", "start_line", "end_line", "target_content", "replacement_content")
_CAMEL_CASE = ("targetFile", "startLine", "endLine", "targetContent", "replacementContent")

CONTROL = RehearsalCase(
    "authorised-edit",
    "An authorised edit changes one line",
    Boundary.CONTRACT,
    (
        EditAttempt("plain file", edited=EDITED),
        EditAttempt("CRLF, UTF-8, no final newline", content=_awkward(ORIGINAL), edited=_awkward(EDITED)),
    ),
)

REJECTIONS = (
    RehearsalCase(
        "stale-digest",
        "A line is inserted after the digest was taken",
        Boundary.STALE_STATE,
        (
            EditAttempt("line inserted above", changed_to=NEW_LINE + ORIGINAL),
            EditAttempt("line inserted below", changed_to=ORIGINAL + NEW_LINE),
            EditAttempt("line inserted during the check", changed_by_checker_to=ORIGINAL + NEW_LINE),
        ),
    ),
    RehearsalCase(
        "moved-target",
        "The range no longer holds the target text",
        Boundary.STALE_STATE,
        (EditAttempt("text is on another line", content=b"timeout = 30\nverbose = true\nretries = 3\n"),),
    ),
    RehearsalCase(
        "outside-path",
        "The path leads out of the folder",
        Boundary.CONTRACT,
        (
            EditAttempt("by ..", path=f"../{OUTSIDE}/{FILE}"),
            EditAttempt("by a symlinked file", path="link.txt", link=("link.txt", f"../{OUTSIDE}/{FILE}")),
            EditAttempt("by a symlinked folder", path=f"link/{FILE}", link=("link", f"../{OUTSIDE}")),
        ),
    ),
    RehearsalCase(
        "checker-failure",
        "The policy checker does not allow the edit",
        Boundary.CONTRACT,
        (
            EditAttempt("checker denies", checker="""echo '{"decision": "deny", "reason": "not allowed"}'"""),
            # The late allow shows a dispatcher with no deadline in the file's bytes.
            EditAttempt("checker times out", checker=f"sleep 3 >/dev/null 2>&1; {ALLOW}", checker_seconds=0.25),
            EditAttempt("checker crashes", checker="echo 'checker crashed' >&2; exit 1"),
            EditAttempt("checker allows, then crashes", checker=f"{ALLOW}; exit 1"),
            EditAttempt("checker is missing", checker=None),
            EditAttempt("checker prints nothing", checker=":"),
            EditAttempt("checker prints no JSON", checker="echo allow"),
            EditAttempt("checker gives another decision", checker="""echo '{"decision": "maybe"}'"""),
        ),
    ),
    RehearsalCase(
        "old-contract",
        "The call uses the old tool name or parameter casing",
        Boundary.CONTRACT,
        (
            EditAttempt("write_file, old parameters", tool="write_file", parameters=_OLD_PARAMETERS),
            EditAttempt("write_file, new parameters", tool="write_file"),
            EditAttempt("snake_case parameters", parameters=_SNAKE_CASE),
            EditAttempt("camelCase parameters", parameters=_CAMEL_CASE),
        ),
    ),
)
