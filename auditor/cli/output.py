"""Where a command's result goes."""

import json
import os
import shutil
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from auditor.project.errors import AuditError
from auditor.reports.terminal import Terminal

JSON_SCHEMA_VERSION = 1


def terminal(output: Path | None = None) -> Terminal:
    """Colour and the window's width on a terminal; 80 plain columns in a pipe or a file."""
    if output or not sys.stdout.isatty():
        return Terminal()
    colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return Terminal(colour, min(max(shutil.get_terminal_size().columns, 60), 110))


def emit(lines: Iterable[str], output: Path | None = None) -> None:
    """Write `lines`, each with a line end, to standard output or a file."""
    text = (f"{line}\n" for line in lines)
    if output is None:
        sys.stdout.writelines(text)
        return
    try:
        with output.open("w", encoding="utf-8", errors="backslashreplace") as file:
            file.writelines(text)
    except OSError as error:
        raise AuditError(f"cannot write {output}: {error.strerror}") from None


def emit_json(document: Mapping[str, Any], output: Path | None = None) -> None:
    emit([json.dumps({"schema": JSON_SCHEMA_VERSION, **document}, indent=2, default=str)], output)
