"""Options that several commands share."""

import os
from datetime import date
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from auditor.project.errors import AuditError


class PlainFormat(StrEnum):
    TEXT = "text"
    JSON = "json"


class Level(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    NOTE = "note"
    NEVER = "never"


Paths = Annotated[
    list[str] | None,
    typer.Argument(metavar="[PATH...]", help="Project folders or config files; - reads a config from standard input."),
]
Recursive = Annotated[bool, typer.Option("--recursive", help="Find the projects below each PATH.")]
Jobs = Annotated[int, typer.Option("--jobs", metavar="N", min=1, help="Processes that share a large fleet.")]
DEFAULT_JOBS = min(os.cpu_count() or 1, 4)  # each costs about 40 MB
FailOn = Annotated[Level, typer.Option("--fail-on", case_sensitive=False, help="The lowest level that exits 1.")]
ProjectPath = Annotated[str, typer.Argument(metavar="[PATH]", help="A project folder or one config file.")]
Targets = Annotated[
    list[str] | None,
    typer.Option("--target", metavar="PROVIDER[@VERSION]", help="Only this agent. Repeatable."),
]
PolicyName = Annotated[
    str | None,
    typer.Option("--policy", metavar="NAME|FILE", help="A preset (default, strict) or a central policy file."),
]
Format = Annotated[PlainFormat, typer.Option("--format", case_sensitive=False, help="Output format.")]
Output = Annotated[Path | None, typer.Option("--output", metavar="FILE", help="Write to a file.")]
Today = Annotated[str | None, typer.Option("--today", metavar="YYYY-MM-DD", help="Judge dates as of this day.")]
CatalogFolders = Annotated[
    list[Path] | None,
    typer.Option("--catalog", metavar="DIR", help="Your own catalog files, laid over the bundled ones."),
]
User = Annotated[bool, typer.Option("--user", help="Also load the home and managed layers.")]
Managed = Annotated[
    Path | None,
    typer.Option("--managed", metavar="DIR", help="Take this tree of `audit enforce --managed` as the managed layer."),
]


def parse_day(text: str | None, option: str = "--today") -> date:
    try:
        return date.fromisoformat(text.strip()) if text else date.today()
    except ValueError:
        raise AuditError(f"{option} takes a date such as 2026-10-05, not {text!r}") from None
