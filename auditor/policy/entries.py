"""The lists of a rule under `protect`, or of a named action, as actions."""

from collections.abc import Iterable, Iterator

from auditor.catalog.routes import ActionKind
from auditor.policy.protection import CALL_KINDS, KINDS, Action, ExampleCall
from auditor.policy.slips import as_meant
from auditor.project.errors import AuditError
from auditor.syntax.node import Node


def listed(node: Node | None) -> list[Node]:
    """A list's items. One value may stand without brackets, and a key with nothing under it is an empty list."""
    if node is None or node.value is None:
        return []
    return node.items if isinstance(node.value, list) else [node]


def read_entries(rule: Node, first: Iterable[Action] = ()) -> tuple[tuple[Action, ...], tuple[Action, ...]]:
    """The actions, after those in `first`, and the `!` entries.

    As in a .gitignore, a `!` pattern limits those before it. A `!` command limits them all, wherever it stands.
    """
    actions = list(first)
    exceptions = []
    for kind in KINDS:
        for entry, is_exception in _entries(kind, listed(rule.get(kind))):
            if not is_exception:
                actions.append(entry)
                continue
            exceptions.append(entry)
            if kind != "run":
                actions = [action.less(entry) for action in actions]
    for entry in exceptions:
        if entry.kind == "run":
            actions = [action.less(entry) for action in actions]
    return tuple(dict.fromkeys(actions)), tuple(exceptions)


def _entries(kind: ActionKind, nodes: Iterable[Node]) -> Iterator[tuple[Action, bool]]:
    for node in nodes:
        written = str(node.value).strip()
        for text in as_meant(kind, _with_line_breaks(node, written).removeprefix("!")):
            if not text:
                raise AuditError(f"{node.at}: {kind} {written!r} names nothing")
            yield Action(kind, text, at=node.at).checked(), written.startswith("!")


def _with_line_breaks(node: Node, value: str) -> str:
    """YAML joins the lines of a list whose dashes were left out. They are kept apart, so that the slip is seen."""
    lines = [line.strip() for line in node.source.text[node.start : node.end].splitlines()]
    is_wrapped_command = any(line.startswith(("--", "|")) for line in lines[1:])
    if " ".join(lines) == value and not is_wrapped_command:
        return "\n".join(lines)
    return value


def read_call(node: Node) -> ExampleCall:
    """Plain text is a shell command."""
    if isinstance(node.value, str):
        return ExampleCall("shell", node.value)
    kinds = [kind for kind in CALL_KINDS if kind in node.members]
    if len(kinds) != 1:
        raise AuditError(f"{node.at}: a test takes either 'write' or 'read' (a path), 'shell', 'tool' or 'fetch'")
    (kind,) = kinds
    if kind != "tool" and "input" in node.members:
        raise AuditError(f"{node.members['input'].key_at}: 'input' goes with 'tool'")
    value = node.plain(kind)
    if kind == "fetch" and "://" not in value:
        value = f"https://{value}"
    return ExampleCall(kind, value, node.plain("input") or {})
