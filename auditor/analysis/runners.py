"""Programs that start the command among their arguments, such as `uv run` and `timeout`."""

import re
from typing import NamedTuple

from auditor.analysis.core.values import Text
from auditor.analysis.interpreters import split_options

PACKAGE_RUNNERS = ("npx", "bunx", "pnpm", "npm")
_PLAIN_RUNNERS = ("npx", "bunx", "nohup", "env")  # the command follows their options directly
_RUN_SUBCOMMANDS = {
    "uv": ("run",),
    "poetry": ("run",),
    "pipenv": ("run",),
    "pdm": ("run",),
    "pnpm": ("exec", "dlx"),
    "npm": ("exec",),
}
_UNFOLLOWED_OPTIONS = ("--directory", "-C", "--chdir", "-m", "-i")
_PERL_ALARM = r"alarm shift; ?exec @ARGV(;| or) ?(die|exit [1-9]\d*)"
_DURATION = r"(?P<number>\d{1,6}(\.\d+)?)(?P<unit>[sm]?)"


class Wrapped(NamedTuple):
    command: list[Text]
    time_limit: float | None = None  # in seconds


def is_perl_alarm(argv: list[Text]) -> bool:
    """Whether it is the time limit that macOS has too. After the code come the arguments that `timeout` would take."""
    return argv[:2] == ["perl", "-e"] and len(argv) > 2 and bool(re.fullmatch(_PERL_ALARM, str(argv[2])))


def command_given_to(name: str, arguments: list[Text]) -> Wrapped | None:
    """None where the program is no known runner."""
    if any(word in _UNFOLLOWED_OPTIONS for word in arguments):
        return None
    operands = split_options(arguments).operands
    if name in _PLAIN_RUNNERS:
        return Wrapped(operands)
    if not operands:
        return None
    first, *rest = operands
    if first in _RUN_SUBCOMMANDS.get(name, ()):
        command = split_options(rest).operands
        is_python_script = name == "uv" and command and str(command[0]).endswith(".py")
        return Wrapped(["python3", *command] if is_python_script else command)
    if name in ("timeout", "gtimeout") and (duration := re.fullmatch(_DURATION, str(first))):
        seconds = float(duration["number"]) * (60 if duration["unit"] == "m" else 1)
        if rest and rest[0] == "cat":  # which only the shell's interpreter knows
            return Wrapped(["sh", "-c", 'cat "$@"', *rest], seconds)
        return Wrapped(rest, seconds)
    return None
