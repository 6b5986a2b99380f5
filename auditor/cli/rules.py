"""`audit rules [ID]`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from auditor.catalog.locations import locations
from auditor.cli import options
from auditor.cli.output import emit, emit_json, terminal
from auditor.findings.rules import Rule, rule, rule_ids
from auditor.policy.named_actions import bundled, bundled_names
from auditor.policy.protection import NamedAction
from auditor.project.errors import AuditError, unknown
from auditor.reports import action_pages, rule_pages


def command(
    name: Annotated[str | None, typer.Argument(metavar="[ID]", help="The rule or the named action to explain.")] = None,
    target: options.Targets = None,
    output_format: options.Format = options.PlainFormat.TEXT,
    output: options.Output = None,
) -> None:
    """List the rules and the named actions, or explain one with examples."""
    as_json = output_format == "json"
    if not name:
        _list_all(output, as_json=as_json)
    elif name.strip().lower() in rule_ids():
        _explain_rule(rule(name.strip().lower()), target or (), output, as_json=as_json)
    elif as_json:
        emit_json({"actions": [action_pages.document(_action(name.strip()))]}, output)
    else:
        emit(action_pages.explain(_action(name.strip()), terminal(output)), output)


def _list_all(output: Path | None, *, as_json: bool) -> None:
    rules = [rule(name) for name in rule_ids()]
    actions = [bundled(name) for name in bundled_names()]
    if as_json:
        documents = [action_pages.document(action) for action in actions]
        emit_json({"rules": [definition._asdict() for definition in rules], "actions": documents}, output)
        return
    screen = terminal(output)
    closing = "`audit rules ID` explains one."
    emit([*rule_pages.overview(rules, screen), "", *action_pages.overview(actions, screen), "", closing], output)


def _explain_rule(definition: Rule, targets: Sequence[str], output: Path | None, *, as_json: bool) -> None:
    if as_json:
        emit_json({"rules": [definition._asdict()]}, output)
        return
    shown, remark = _for_own_agent(definition, targets)
    screen = terminal(output)
    emit([*rule_pages.explain(shown, screen), *screen.wrap(remark, style="dim")], output)


def _action(name: str) -> NamedAction:
    """One that the working directory's policy defines, or a bundled one."""
    from auditor.policy.loading import load_policy
    from auditor.project.view import Checkout
    from auditor.providers.registry import open_library

    own = load_policy(Checkout(Path.cwd()), None, open_library(())).actions
    if name in own:
        return own[name]
    if name.lower() in bundled_names():
        return bundled(name.lower())
    raise AuditError(unknown("rule", name, [*rule_ids(), *bundled_names(), *own]))


def _for_own_agent(definition: Rule, targets: Sequence[str]) -> tuple[Rule, str]:
    """The rule with examples for the named agents, or those of the working directory; or else a remark on that."""
    from auditor.auditing.examples import example_agent, for_agent
    from auditor.auditing.scope import Options
    from auditor.project.view import Checkout
    from auditor.providers.registry import is_present

    def folders(name: str) -> list[str]:
        return [path.partition("/")[0] for path in locations(name).configs]

    chosen, here = Options.of(targets, None, (), user=False), Checkout(Path())
    # Looking through code for an agent would be slow in a large folder, such as a home.
    configured = (name for name in chosen.library.providers if any(map(here.exists, folders(name))))
    agents = list(chosen.named_targets()) or [name for name in configured if is_present(name, here)]
    written = example_agent(definition, chosen)
    if not agents or not written or written[0] in agents:
        return definition, ""
    if found := next(filter(None, (for_agent(definition, agent, chosen) for agent in agents)), None):
        return found, ""
    return definition, f"This example is for {written[0]}: there is none for {' or '.join(agents)}."
