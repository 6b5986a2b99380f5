"""Native rules as the remedy for a finding, and whether a project already has them."""

from collections.abc import Iterable, Sequence

from auditor.auditing.coverage.model import Table
from auditor.catalog.routes import RouteEffect
from auditor.policy.protection import Action
from auditor.providers.controls import Attempt, NativeRule


def native_advice(table: Table, actions: Iterable[Action], *, sandbox: bool) -> str:
    """The rules for these actions that are not there yet, as a clause. Empty where the agent has none."""
    provider, setup = table.provider, table.setup
    if not provider.behaviour.controls_checked:
        return ""
    present = {control.text for control in setup.controls.listed} | set(setup.controls.safeguards)
    missing: list[NativeRule] = []
    for action in actions:
        for rule in provider.native_rules(setup, action.kind, action.text, action.exceptions, sandbox=sandbox):
            if str(rule.value) not in present and ".".join(rule.keys) not in present:
                missing.append(rule)
    costs = dict.fromkeys(rule.cost for rule in missing if rule.cost)
    return _steps_by_file(missing) + "".join(f" ({cost})" for cost in costs)


def _steps_by_file(rules: Sequence[NativeRule]) -> str:
    """Such as "in a.json, add X, add Y; in b.toml, set Z"."""
    clauses = []
    for file in dict.fromkeys(rule.file for rule in rules):
        steps = dict.fromkeys(rule.step for rule in rules if rule.file == file)
        clauses.append(f"in {file}, {', '.join(steps)}")
    return "; ".join(clauses)


def writes_stopped(table: Table, paths: Iterable[str], effect: str) -> bool:
    """Whether native controls keep every default tool of this effect from writing any of the paths."""
    tools = [row.tool for row in table.rows.values() if row.tool.effect == effect and row.coverage != "removed"]
    tools = [tool for tool in tools if tool.availability == "default" and tool.call is not None]
    attempts = []
    for path in paths:
        arguments = {"command": "./script"} if effect == "shell" else {"file_path": path}
        attempts += [Attempt(tool, arguments, effect=RouteEffect("write", path)) for tool in tools]
    rulings = (table.setup.controls.judge(attempt) for attempt in attempts)
    return bool(attempts) and all(ruling and ruling.control and ruling.outcome != "unknown" for ruling in rulings)
