"""A command for `cmd.exe /c`: programs joined by `&`, `&&` and `||`. Single quotes and `$` are ordinary characters."""

import re

from auditor.analysis.windows.programs import NotRead, Rewritten, Word, literal

_TOKEN = re.compile(r'&&|\|\||[12]?>&[12]|[&|<>()^]|(?:"[^"]*"?|[^\s"&|<>()^])+')
_JOINS = {"&": ";", "&&": "&&", "||": "||"}


def rewrite_cmd(command: str) -> Rewritten:
    result, parts, tokens = Rewritten(), list[str](), list[str]()
    try:
        for token in [*_TOKEN.findall(command), "&"]:
            if token in _JOINS:
                parts += [f"{{ {_simple(result, tokens)}; }}", _JOINS[token]]
                tokens = []
            else:
                tokens.append(token)
        result.script = " ".join(parts)
    except NotRead:
        result.doubt = "its command is not one that is read for cmd.exe"
        if re.search(r"\$\(|; *then\b|(^|[&|;] *)[\[{] ", command):
            result.script = result.fails("cmd.exe cannot read this POSIX shell syntax", "Move it into the guard.", 1)
    return result


def _simple(result: Rewritten, tokens: list[str]) -> str:
    redirections = [token for token in tokens if ">&" in token and '"' not in token]
    words = [_word(token) for token in tokens if token not in redirections]
    name = words[0].text.lower() if words else "if"
    if name in ("if", "for", "set", "call", "start", "{", "[") or {*"|<>()^"} & {*tokens}:
        raise NotRead
    if name == "cd" and any("$(" in word.text for word in words):
        return "false"  # no folder has that name
    if name in ("exit", "echo", "cd"):
        kept = [word.bash for word in words[1:] if word.text.lower() not in ("/b", "/d")]
        return " ".join([name, *kept, *redirections])
    if quoted := next((word for word in words[:2] if word.text.startswith("'")), None):
        return result.fails(f"cmd.exe keeps the single quotes in {quoted.text}", "Use double quotes.", 1)
    return " ".join([result.start(words, "cmd.exe", "%{}%"), *redirections])


def _word(token: str) -> Word:
    text = token.replace('"', "")
    pieces = re.split(r"%(\w+)%", text)
    bash = "".join(f'"${{{piece}}}"' if at % 2 else literal(piece) for at, piece in enumerate(pieces))
    unset = re.search(r"\$\{?(\w+)", text)
    return Word(text, bash or "''", unset[1] if unset else "")
