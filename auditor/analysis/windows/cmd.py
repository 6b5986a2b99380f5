"""A command for `cmd.exe /c`: programs joined by `&`, `&&` and `||`. Single quotes and `$` are ordinary characters."""

import re

from auditor.analysis.windows.programs import Argument, NotRead, Rewritten, literal

_TOKEN = re.compile(r'&&|\|\||[12]?>&[12]|[&|<>()^]|(?:"[^"]*"?|[^\s"&|<>()^])+')
_JOINS_IN_BASH = {"&": ";", "&&": "&&", "||": "||"}
_UNREAD_COMMANDS = frozenset({"if", "for", "set", "call", "start", "{", "["})
_UNREAD_OPERATORS = frozenset("|<>()^")
_POSIX_SYNTAX = re.compile(r"\$\(|; *then\b|(^|[&|;] *)[\[{] ")


def rewrite_cmd(command: str) -> Rewritten:
    """The command as Bash. Where it uses more of the language than is read, the result has a doubt instead."""
    result = Rewritten()
    parts: list[str] = []
    pending: list[str] = []
    try:
        for token in [*_TOKEN.findall(command), "&"]:
            if token in _JOINS_IN_BASH:
                parts += [f"{{ {_simple_command(result, pending)}; }}", _JOINS_IN_BASH[token]]
                pending = []
            else:
                pending.append(token)
        result.script = " ".join(parts)
    except NotRead:
        result.doubt = "its command is not one that is read for cmd.exe"
        if _POSIX_SYNTAX.search(command):
            result.script = result.fails("cmd.exe cannot read this POSIX shell syntax", "Move it into the guard.", 1)
    return result


def _simple_command(result: Rewritten, tokens: list[str]) -> str:
    """The Bash for one built-in or program, with its arguments and redirections."""
    redirections = [token for token in tokens if ">&" in token and '"' not in token]
    words = [_argument(token) for token in tokens if token not in redirections]
    if not words or _UNREAD_OPERATORS.intersection(tokens):
        raise NotRead
    name = words[0].text.lower()
    if name in _UNREAD_COMMANDS:
        raise NotRead
    if name == "cd" and any("$(" in word.text for word in words):
        return "false"  # no folder has that name
    if name in ("exit", "echo", "cd"):
        operands = [word.bash for word in words[1:] if word.text.lower() not in ("/b", "/d")]
        return " ".join([name, *operands, *redirections])
    for word in words[:2]:  # the program, and its script
        if word.text.startswith("'"):
            return result.fails(f"cmd.exe keeps the single quotes in {word.text}", "Use double quotes.", 1)
    return " ".join([result.start(words, "cmd.exe", "%{}%"), *redirections])


def _argument(token: str) -> Argument:
    """One word, in which `%NAME%` is filled in and `$NAME` is not."""
    text = token.replace('"', "")
    bash = ""
    for piece in re.split(r"(%\w+%)", text):
        variable = re.fullmatch(r"%(\w+)%", piece)
        bash += f'"${{{variable[1]}}}"' if variable else literal(piece)
    posix_variable = re.search(r"\$\{?(\w+)", text)
    return Argument(text, bash or "''", unset=posix_variable[1] if posix_variable else "")
