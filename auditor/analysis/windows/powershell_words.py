"""PowerShell's tokens, and its strings and variables as words of Bash."""

import re

from auditor.analysis.windows.programs import Argument, NotRead, literal

_STRING = r"""'(?:[^']|'')*+'|"(?:[^"`]|`.|"")*+\""""
_TOKEN = re.compile(
    rf"""[ \t\r]+|\#.*|(&&|\|\||[12*]?>&1|[12*]?>[ ]*\$null|[;\n&|{{}}()>]|{_STRING}|\$\([^()]*\)"""
    rf"""|(?:\$\{{[^}}]*\}}|\$\([^()]*\)|{_STRING}|[^\s;&|{{}}()>'"])++|.)"""
)
_STRING_OR_COMMENT = re.compile(rf"(?P<string>{_STRING})|<#(?s:.*?)(?:#>|\Z)|#.*")
_STRING_OR_BARE_TEXT = re.compile(rf"""{_STRING}|[^'"]+""")
# $(command), ${braced}, $bare, `escaped or plain text
_PIECE = re.compile(r"\$\(([^()]*)\)|\$\{([^}]*)\}|\$((?i:env:)?\w+)|`(.)|([^$`]+|.)", re.DOTALL)
_ENVIRONMENT_VARIABLE = re.compile(r"(?i)env:\w+|pwd|home")
_VERBATIM = re.compile(r"""(?<= )--% ([^|'"\n]*)$""")  # after this mark, the rest of the line is arguments
_EMPTY_FOLDER = re.compile(r"\$\{(\w+)\}\$\{\1:\+/\}")  # a folder and its slash, both of which are empty here
_FOLLOWED_COMMANDS = ("git rev-parse --show-toplevel", "git rev-parse --git-common-dir")
_UNREAD_TOKENS = frozenset("&|{()>'\"")


def simplified(command: str) -> str:
    """The command with the arguments after `--%` in quotes, and without a POSIX `${X}${X:+/}`, which is empty."""
    command = _VERBATIM.sub(lambda found: " ".join(f"'{word}'" for word in found[1].split()), command)
    return _EMPTY_FOLDER.sub("", command)


def tokens_of(command: str) -> list[str]:
    """Its operators and words, without white space and comments."""
    return [token for token in _TOKEN.findall(command) if token]


def without_text(source: str) -> str:
    """PowerShell code with its strings emptied and its comments gone. Lines keep their numbers."""

    def emptied(found: re.Match[str]) -> str:
        line_ends = "\n" * found[0].count("\n")
        return f"''{line_ends}" if found["string"] else line_ends

    return _STRING_OR_COMMENT.sub(emptied, source)


def arguments_of(tokens: list[str]) -> list[Argument]:
    """Raises NotRead where an operator or an unclosed quote is among the tokens."""
    if _UNREAD_TOKENS.intersection(tokens):
        raise NotRead
    return [argument_of(token) for token in tokens]


def argument_of(token: str) -> Argument:
    """One word, which may be made of strings in either kind of quotes and of bare text."""
    parts = [_part(written) for written in _STRING_OR_BARE_TEXT.findall(token)]
    text = "".join(part.text for part in parts)
    bash = "".join(part.bash for part in parts)
    last_unset = next((part.unset for part in reversed(parts) if part.unset), "")
    return Argument(text, bash or "''", last_unset)


def _part(written: str) -> Argument:
    if written.startswith("'"):
        text = written[1:-1].replace("''", "'")
        return Argument(text, literal(text))
    if written.startswith('"'):
        return _expanded(written[1:-1].replace('""', '"'))
    return _expanded(written)


def _expanded(text: str) -> Argument:
    """Text outside single quotes. PowerShell fills in `$env:NAME`, but takes `$NAME` for a variable of its own."""
    bash, unset = "", ""
    for command, braced, bare, escaped, plain in _PIECE.findall(text):
        variable = braced or bare
        if command in _FOLLOWED_COMMANDS:
            bash += f'"$({command})"'
        elif command or escaped.isalnum():
            raise NotRead
        elif _ENVIRONMENT_VARIABLE.fullmatch(variable):
            name = variable.upper().removeprefix("ENV:")
            bash += f'"${{{name}}}"'
        elif variable:
            unset = re.split(r"\W", variable)[0]
        else:
            bash += literal(escaped or plain)
    return Argument(text, bash, unset)
