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
    rules = [
        rule
        for action in actions
        for rule in provider.native_rules(setup, action.kind, action.text, action.exceptions, sandbox=sandbox)
        if present.isdisjoint((str(rule.value), ".".join(rule.keys)))
    ]
    costs = "".join(f" ({cost})" for cost in dict.fromkeys(rule.cost for rule in rules if rule.cost))
    return _worded(list({(rule.file, rule.step): rule for rule in rules}.values())) + costs


def _worded(rules: Sequence[NativeRule]) -> str:
    files = dict.fromkeys(rule.file for rule in rules)
    return "; ".join(f"in {file}, {', '.join(rule.step for rule in rules if rule.file == file)}" for file in files)


def writes_stopped(table: Table, paths: Iterable[str], effect: str) -> bool:
    """Whether native controls keep every default tool of this effect from writing any of the paths."""
    tools = [row.tool for row in table.rows.values() if row.tool.effect == effect and row.coverage != "removed"]
    attempts = [
        Attempt(
            tool,
            {"command": "./script"} if effect == "shell" else {"file_path": path},
            effect=RouteEffect("write", path),
        )
        for path in paths
        for tool in tools
        if tool.availability == "default" and tool.call is not None
    ]
    rulings = map(table.setup.controls.judge, attempts)
    return bool(attempts) and all(ruling and ruling.control and ruling.outcome != "unknown" for ruling in rulings)
