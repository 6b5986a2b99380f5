"""Find the command, import only its module, and turn errors into exit codes."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

import typer

from auditor.cli.output import complain
from auditor.project.errors import AuditError, explain, nearest

COMMANDS = {
    "leaks": "try every route to each forbidden action (runs the hooks, in a sandbox)",
    "enforce": "write the controls that the policy's `protect` needs",
    "log": "what the guard refused, asked or would have refused",
    "deadlines": "each version in use against its announced shutdown",
    "trace": "one tool's way to a guard, step by step",
    "probe": "try a call on the hooks (runs them, in a sandbox)",
    "verify": "check on the real agent (runs the repository's code)",
    "rehearse": "six edit cases against a local tool dispatcher (runs it)",
    "fix": "repair configs in place",
    "init": "write a policy from what is found",
    "rules": "list or explain the rules",
    "catalogs": "list, show, compare or capture the catalogs",
}
_RUN_CODE = ("leaks", "probe", "verify", "rehearse")


def main(arguments: Sequence[str] | None = None) -> None:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    name = arguments.pop(0) if arguments and arguments[0] in COMMANDS else ""
    if sys.platform == "win32" and name in _RUN_CODE:
        complain(f"`audit {name}` does not run on Windows. Use WSL 2, with `platforms: [windows]` in the policy.")
        sys.exit(2)
    module = import_module(f"auditor.cli.{name or 'audit'}")
    if (app := getattr(module, "app", None)) is None:
        app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
        app.command(epilog=None if name else _command_list(), context_settings={"help_option_names": ["-h", "--help"]})(
            module.command
        )
    if isinstance(sys.stdout, io.TextIOWrapper):
        # On Windows a pipe would get the ANSI code page.
        sys.stdout.reconfigure(encoding="utf-8" if os.name == "nt" else None, errors="replace")
    try:
        if not name and arguments:
            _refuse_mistyped_command(arguments[0])
        app(arguments, prog_name=f"audit {name}".strip())
    except Exception as error:
        complain(explain(error))
        sys.exit(2)


def _refuse_mistyped_command(word: str) -> None:
    if word.isalpha() and not os.path.lexists(word) and (meant := nearest(word, COMMANDS, 0.8)):
        raise AuditError(f"{word}: no such file or folder. Did you mean `audit {meant}`?")


def _command_list() -> str:
    # \b keeps the help formatter from joining the lines.
    return "\b\nCommands (audit COMMAND --help):\n" + "\n".join(f"  {name:10} {job}" for name, job in COMMANDS.items())
