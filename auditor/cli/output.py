"""Where a command's result goes."""

import json
import os
import shutil
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TextIO

from auditor.project.errors import AuditError
from auditor.reports.terminal import Terminal, defused, printable

JSON_SCHEMA_VERSION = 1
# How a format spells a character without changing its meaning. Annotations are commands on purpose.
_ESCAPES = {"json": "\\u{:04x}", "sarif": "\\u{:04x}", "html": "&#{};", "markdown": "&#{};", "github": ""}


def terminal(output: Path | None = None) -> Terminal:
    """Colour and the window's width on a terminal; 80 plain columns in a pipe or a file."""
    if output or not sys.stdout.isatty():
        return Terminal()
    colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return Terminal(colour, min(max(shutil.get_terminal_size().columns, 60), 110))


def emit(lines: Iterable[str], output: Path | None = None, syntax: str = "text") -> None:
    """Write `lines`, each with a line end, to standard output or a file."""
    escape = _ESCAPES.get(syntax, "\\x{:x}")
    text = (f"{defused(line, escape) if escape else line}\n" for line in lines)
    if output is None:
        _write(sys.stdout, text)
        return
    try:
        with output.open("w", encoding="utf-8", errors="backslashreplace") as file:
            file.writelines(text)
    except OSError as error:
        raise AuditError(f"cannot write {output}: {error.strerror}") from None


def require_writable(*files: Path | None) -> None:
    """Before a command spends minutes, or changes files, for a result that has nowhere to go."""
    for file in filter(None, files):
        if file.is_dir():
            raise AuditError(f"cannot write {file}: it is a folder")
        if not file.parent.is_dir():
            raise AuditError(f"cannot write {file}: no such folder")
        if not os.access(file if file.exists() else file.parent, os.W_OK):
            raise AuditError(f"cannot write {file}: permission denied")


def emit_json(document: Mapping[str, Any], output: Path | None = None) -> None:
    emit([json.dumps({"schema": JSON_SCHEMA_VERSION, **document}, indent=2, default=str)], output, "json")


def complain(message: str) -> None:
    """An error on standard error. It may quote the user's text."""
    _write(sys.stderr, (f"{defused(printable(line))}\n" for line in f"error: {message}".split("\n")))


def _write(stream: TextIO, text: Iterable[str]) -> None:
    """A reader that leaves early, as `head` does, changes neither the result nor the exit code."""
    try:
        stream.writelines(text)
        stream.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())  # Python flushes once more at exit
