"""`audit rules [ID]`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from auditor.catalog.locations import locations
from auditor.cli import options
from auditor.cli.output import emit, emit_json, terminal
from auditor.findings.rules import Rule, rule, rule_ids
from auditor.reports import rule_pages


def command(
    rule_id: Annotated[str | None, typer.Argument(metavar="[ID]", help="The rule to explain.")] = None,
    target: options.Targets = None,
    output_format: options.Format = options.PlainFormat.TEXT,
    output: options.Output = None,
) -> None:
    """List the rules, or explain one with a bad and a good example, for the agent that this folder uses."""
    rules = [rule(name) for name in ([rule_id.strip().lower()] if rule_id else rule_ids())]
    if output_format == "json":
        emit_json({"rules": [definition._asdict() for definition in rules]}, output)
    elif rule_id:
        shown, remark = _for_own_agent(rules[0], target or ())
        emit([*rule_pages.explain(shown, terminal(output)), *terminal(output).wrap(remark, style="dim")], output)
    else:
        emit(rule_pages.overview(rules, terminal(output)), output)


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
