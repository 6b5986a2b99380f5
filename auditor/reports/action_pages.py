"""The named actions, for the terminal and as JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

from auditor.policy.protection import ExampleCall, NamedAction
from auditor.reports.terminal import Terminal


def overview(actions: Sequence[NamedAction], terminal: Terminal) -> Iterator[str]:
    yield terminal.paint("Named actions, for `actions` under `protect`", "bold")
    yield from terminal.columns([[action.name, action.means] for action in actions], "")


def explain(action: NamedAction, terminal: Terminal) -> Iterator[str]:
    yield from terminal.wrap(f"action[{action.name}]: {action.means}".removesuffix(": "), rest="  ", style="bold")
    if action.why:
        yield ""
        yield from terminal.wrap(action.why)
    yield from _section("To forbid it", ["protect:", f"  my-rule: {{actions: [{action.name}]}}"], terminal)
    yield from _section("Stops, for example", [_shown(call) for call in action.stops], terminal)
    yield from _section("Allows, for example", [_shown(call) for call in action.runs], terminal)
    yield ""
    yield terminal.paint("Its rules", "bold")
    for key, texts in _rules(action).items():
        yield from terminal.wrap(", ".join(texts), f"  {key}: ")


def document(action: NamedAction) -> dict[str, Any]:
    return {
        "name": action.name,
        "means": action.means,
        "why": action.why,
        "rules": _rules(action),
        "stops": [call._asdict() for call in action.stops],
        "runs": [call._asdict() for call in action.runs],
    }


def _section(heading: str, lines: Sequence[str], terminal: Terminal) -> Iterator[str]:
    if lines:
        yield ""
        yield terminal.paint(heading, "bold")
        yield from (terminal.paint(f"  {line}") for line in lines)


def _shown(call: ExampleCall) -> str:
    return call.value if call.kind == "shell" else f"({call.kind}) {call.value}"


def _rules(action: NamedAction) -> dict[str, list[str]]:
    rules: dict[str, list[str]] = {}
    for entry in action.actions:
        rules.setdefault(entry.kind, []).append(entry.text)
    for entry in action.exceptions:
        rules.setdefault(f"{entry.kind}, except", []).append(entry.text)
    return rules
