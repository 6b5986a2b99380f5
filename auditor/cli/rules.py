"""`audit rules [ID]`."""

from dataclasses import asdict
from typing import Annotated

import typer

from auditor.cli import options
from auditor.cli.output import emit, emit_json, terminal
from auditor.findings.rules import rule, rule_ids
from auditor.reports import rule_pages


def command(
    rule_id: Annotated[str | None, typer.Argument(metavar="[ID]", help="The rule to explain.")] = None,
    output_format: options.Format = options.PlainFormat.TEXT,
    output: options.Output = None,
) -> None:
    """List the rules, or explain one with a bad and a good example."""
    rules = [rule(name) for name in ([rule_id.strip().lower()] if rule_id else rule_ids())]
    if output_format == "json":
        emit_json({"rules": [asdict(definition) for definition in rules]}, output)
    elif rule_id:
        emit(rule_pages.explain(rules[0], terminal(output)), output)
    else:
        emit(rule_pages.overview(rules, terminal(output)), output)
