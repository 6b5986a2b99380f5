"""The interpreters that start guards, and how their command lines are laid out."""

import posixpath
import re
from functools import lru_cache
from typing import Literal, NamedTuple

from auditor.analysis.core.values import Text

# `node` follows Node's own rules for modules; `tsx` and `javascript` are more lenient. Empty: one that is not read.
Language = Literal["dash", "bash", "python", "node", "tsx", "javascript", ""]
SHELLS = ("dash", "bash")
JAVASCRIPTS = ("node", "tsx", "javascript")

NOT_EXECUTABLE = 126
NOT_FOUND = 127

_SHORT_FLAGS = re.compile(r"-[a-zA-Z]{1,4}")
_TAKES_VALUE = re.compile(r"-[WXoOsk]|-[a-z]*o|--(with|python|project|package|require|import|loader|signal|kill-after)")


class Interpreter(NamedTuple):
    names: str  # a regex
    language: Language
    inline_flags: tuple[str, ...] = ()  # those that make the first operand the code itself
    missing_script_codes: tuple[int, ...] = (1,)  # the exit codes that it may give


POWERSHELL = Interpreter(r"(pwsh|powershell)(\.exe)?", "", (), (64, NOT_FOUND))
_INTERPRETERS = (
    Interpreter("sh|dash", "dash", ("c",), (2, NOT_FOUND)),  # Bash, where it is `sh`, gives 127
    Interpreter("bash|zsh", "bash", ("c",), (NOT_FOUND,)),
    Interpreter(r"python[\d.]*", "python", ("c",), (2,)),
    Interpreter("node|nodejs", "node", ("e", "--eval")),
    Interpreter("tsx", "tsx", ("e", "--eval")),
    Interpreter("bun|deno|ts-node", "javascript", ("e", "--eval")),
    Interpreter("ruby|perl|php|lua|fish", "", ("c", "e", "r"), (1, 2)),
    POWERSHELL,
)


class OptionsAndOperands(NamedTuple):
    """A program's arguments, split where its options end."""

    options: list[str]  # with their values
    operands: list[Text]

    @property
    def flags(self) -> set[str]:
        """The long options as they are, and the letters of the short ones: `-eu` is `e` and `u`."""
        flags: set[str] = set()
        for option in self.options:
            if _SHORT_FLAGS.fullmatch(option):
                flags.update(option.removeprefix("-"))
            else:
                flags.add(option)
        return flags

    @property
    def short_options(self) -> list[Text]:
        """The options that a shell goes on to apply to its script, with their values."""
        return [option for option in self.options if not option.startswith("--")]


@lru_cache(maxsize=256)
def interpreter_named(program: str) -> Interpreter | None:
    name = posixpath.basename(program)
    return next((interpreter for interpreter in _INTERPRETERS if re.fullmatch(interpreter.names, name)), None)


def split_options(arguments: list[Text]) -> OptionsAndOperands:
    """Options end at the first word that is `-` or does not start with a dash, and is no option's value."""
    end = 0
    while end < len(arguments):
        word = arguments[end]
        if not isinstance(word, str) or not word.startswith("-") or word == "-":
            break
        end += 2 if _TAKES_VALUE.fullmatch(word) else 1
    return OptionsAndOperands([str(word) for word in arguments[:end]], arguments[end:])


@lru_cache(maxsize=256)
def read_shebang(line: str) -> tuple[Language, list[Text]]:
    """The language that a `#!` line names, and the options such as `-eu` that it gives a shell."""
    if " uv run" in line:
        return "python", []
    words = line.removeprefix("#!").split()
    options: list[Text] = [word for word in words if re.fullmatch("-[eu]+", word)]
    for word in words:
        if interpreter := interpreter_named(word):
            return interpreter.language, options
    return "", options
