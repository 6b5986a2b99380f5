"""Write the result of a command in any format."""

from collections.abc import Iterator
from importlib import import_module
from typing import Any, Literal

from auditor.reports.view import View

Command = Literal["audit", "leaks", "deadlines"]  # each is a package here, with the modules that its formats need


def render(command: Command, result: object, report_format: str, view: View) -> Iterator[str]:
    """Only the modules of this one format are imported, for a quick start."""
    if report_format == "text":
        yield from _module(f"{command}.text").render(result, view)
    elif report_format == "json":
        yield from _module(f"{command}.json_report").render(result, view)
    elif report_format in ("markdown", "html"):
        page = _module(f"{command}.page").page(result, view)
        yield from _module(report_format).render(page, view)
    elif report_format == "grid":
        yield from _module("csv").lines(_module(f"{command}.fleet").grid(result).sheet())
    else:
        records = _module(f"{command}.records").records(result)
        yield from _module(report_format).render(records)


def _module(name: str) -> Any:
    return import_module(f"auditor.reports.{name}")
