"""A command for `pwsh -Command`: programs, `exit`, chains, and tests of how the last program ended.

In the script, `$status` is how the last statement ended, and `$last` is PowerShell's `$LASTEXITCODE`.
"""

import re

from auditor.analysis.windows.programs import CLOSING, NOT_FOUND, NotRead, Rewritten, Word, literal
from auditor.project import limits

_STRING = r"""'(?:[^']|'')*+'|"(?:[^"`]|`.|"")*+\""""
_TOKEN = re.compile(
    rf"""[ \t\r]+|\#.*|(&&|\|\||[12*]?>&1|[12*]?>[ ]*\$null|[;\n&|{{}}()>]|{_STRING}|\$\([^()]*\)"""
    rf"""|(?:\$\{{[^}}]*\}}|\$\([^()]*\)|{_STRING}|[^\s;&|{{}}()>'"])++|.)"""
)
_PIECE = re.compile(r"\$\(([^()]*)\)|\$\{([^}]*)\}|\$((?i:env:)?\w+)|`(.)|([^$`]+|.)", re.DOTALL)
_VERBATIM = re.compile(r"""(?<= )--% ([^|'"\n]*)$""")  # after this mark, the rest of the line is arguments
_EMPTY_FOLDER = re.compile(r"\$\{(\w+)\}\$\{\1:\+/\}")  # a folder and its slash, both of which are empty here
_POSIX_SYNTAX = re.compile(r">&2|<|(?:^|[;&|\n])\s*(?:\[\[? |(?:if|while|for) +[^( ])")
_CMDLET = re.compile(
    r"(?i)(get|set|new|test|invoke|start|select|convert\w+|out|join|write|read|import|push|resolve)-\w+"
    r"|try|foreach|switch|function|param|throw|return|while|cat|type|iex|cmd(\.exe)?|[\[$@].*"
)
_TESTS = {"-not $?": '"$status" != 0', "!$?": '"$status" != 0', "! $?": '"$status" != 0', "$?": '"$status" = 0'}
_ENDS = (";", "\n", "}", "&&", "||", "")
_FALL_THROUGH = {"collapsed": '[ "$status" = 0 ] || exit 1', "lost": "exit 0", "last-program": 'exit "$last"'}


class _Unparsable(Exception):
    """PowerShell refuses the whole command. The arguments are the problem and its fix."""


def rewrite_powershell(command: str, exit_rule: str, *, old: bool = False) -> Rewritten:
    """`old` is Windows PowerShell 5.1. Unless the result `exits`, `exit_rule` is yet to be applied to its exit code."""
    result = Rewritten()
    command = _VERBATIM.sub(lambda found: " ".join(f"'{word}'" for word in found[1].split()), command)
    command = _EMPTY_FOLDER.sub("", command)
    try:
        result.script = _Rewriter(command, result, old, 0).script(exit_rule)
    except _Unparsable as error:
        result = Rewritten(exits=True)
        result.script = result.fails(error.args[0], error.args[1], 1)
    except NotRead:
        return Rewritten(exits=bool(re.search(r"(?i)\bexit\b", command)))
    if result.problem and result.programs:  # another program may do the work
        result.doubt, result.problem = result.problem.what, None
    return result


def without_text(source: str) -> str:
    """PowerShell code with its strings emptied and its comments gone. Lines keep their numbers."""
    return re.sub(
        rf"{_STRING}|<#(?s:.*?)(?:#>|\Z)|#.*",
        lambda found: "''" * (found[0][0] in "'\"") + "\n" * found[0].count("\n"),
        source,
    )


class _Rewriter:
    def __init__(self, command: str, result: Rewritten, old: bool, depth: int) -> None:
        if found := _POSIX_SYNTAX.search(without_text(command)):
            shown = found[0].strip(";&|\n ").split()[0]
            raise _Unparsable(f"PowerShell cannot parse this command's `{shown}`", "Move that logic into the guard.")
        self.tokens: list[str] = [token for token in _TOKEN.findall(command) if token][::-1]
        self.result, self.old, self.depth = result, old, depth

    def script(self, exit_rule: str) -> str:
        body = self.block("")
        in_script = self.result.exits or self.depth or exit_rule == "last-program"
        ending = _FALL_THROUGH.get(exit_rule) if in_script else None
        if len(body) == 1 and not self.result.exits and not self.depth:
            ending = None
        return "\n".join(["status=0 last=0", *body, ending or 'exit "$status"'])

    def peek(self) -> str:
        return self.tokens[-1] if self.tokens else ""

    def take(self, wanted: str | None = None) -> str:
        if not self.tokens or wanted not in (None, self.peek()):
            raise NotRead
        return self.tokens.pop()

    def block(self, end: str) -> list[str]:
        statements = []
        self.depth += bool(end)
        if self.depth > limits.SCRIPT_DEPTH:
            raise NotRead
        while self.peek() != end:
            if self.peek() in (";", "\n"):
                self.take()
            else:
                statements.append(self.statement())
        self.depth -= bool(end)
        return statements

    def braces(self) -> str:
        self.take("{")
        body = self.block("}")
        self.take("}")
        return "\n".join(body) or ":"

    def statement(self) -> str:
        if self.peek().lower() == "exit":
            return self.exit(self.words()[1:])
        if self.peek().lower() == "if":
            self.take()
            text = f"if [ {self.test()} ]; then {self.braces()}\n"
            if self.peek().lower() == "else" and self.take():
                text += f"else {self.braces()}\n"
            return text + "fi"
        text = self.pipeline()
        while self.peek() in ("&&", "||"):
            operator = self.take()
            if self.old:
                raise _Unparsable(f"Windows PowerShell 5.1 has no `{operator}`", f"End the command with `{CLOSING}`.")
            self.result.doubt = self.result.doubt or f"`{operator}` needs PowerShell 7, and Windows comes with 5.1"
            text += f'\nif [ "$status" {"=" if operator == "&&" else "!="} 0 ]; then {self.pipeline()}\nfi'
        return text

    def exit(self, operands: list[str]) -> str:
        code = " ".join(operands).lower()
        if not re.fullmatch(r"\d{0,3}|\$lastexitcode", code):
            raise NotRead
        self.result.exits = True
        return 'exit "$last"' if "$" in code else f"exit {code or 0}"

    def test(self) -> str:
        self.take("(")
        words = list(iter(self.take, ")"))
        if len(words) == 2 and words[0].lower() == "test-path":
            return f"-e {_word(words[1]).bash}"
        text = " ".join(words).lower()
        if found := re.fullmatch(r"\$lastexitcode(?: (-(?:eq|ne|gt|ge)) (\d+))?", text):
            return f'"$last" {found[1] or "-ne"} {found[2] or 0}'
        if text not in _TESTS:
            raise NotRead
        return _TESTS[text]

    def words(self) -> list[str]:
        words = []
        while self.peek() not in _ENDS:
            words.append(self.take())
        return words

    def pipeline(self) -> str:
        if self.peek() == "{":  # a value, which is printed and not run
            exits = self.result.exits
            self.braces()
            self.result.exits = exits
            return "echo script block; status=0"
        words = self.words()
        if not words:
            raise NotRead
        first, name = words[0], words[0].lower()
        if found := re.fullmatch(r"(?i)\$\(\s*exit (\d+)\s*\)", first):
            return self.exit([found[1]])
        if name == "[console]::error.writeline" and words[1::2] == ["(", ")"]:
            return f"echo {_word(words[2]).bash} >&2; status=0"
        if re.match(r"""['"]|\$(\{[^}]*\}|[\w:]+)[/\\]|\$\(""", first):
            return self.value(words)
        if name in ("echo", "write-output", "write-host", "write-error", "cd", "set-location"):
            return self.cmdlet(name, _arguments(words[1:]))
        if name == "exit":  # after || or &&, where it is looked up as a program
            return f'echo error >&2; [ "$status" != 0 ] || status={NOT_FOUND}'
        if _CMDLET.fullmatch(first):
            raise NotRead
        return self.program(words[name in ("&", ".") :])

    def value(self, words: list[str]) -> str:
        """A statement that starts with a string or a variable is an expression."""
        fix = 'Start it through its interpreter, or call it as & "PATH".'
        if {"|", "+", "-f"} & {*words} or (words[0].startswith("$(") and len(words) == 1):
            raise NotRead
        if len(words) > 1 or words[0][0] == "$":
            raise _Unparsable("PowerShell cannot parse a command that starts with a quoted path or a variable", fix)
        word = _word(words[0])
        if re.search(r"[/\\]|\.\w+$", word.text) and "{" not in word.text.replace("${", ""):
            self.result.fails("PowerShell only prints a path in quotes, and runs nothing", fix, 0)
        return f"echo {word.bash}; status=0"

    def cmdlet(self, name: str, arguments: list[Word]) -> str:
        text = " ".join(word.bash for word in arguments)
        if name in ("cd", "set-location"):
            if unset := next((word.unset for word in arguments if word.unset), ""):
                self.result.doubt = f"PowerShell does not fill in ${unset}, so the guard's folder is not known"
            return f"cd {text}; status=$?"
        return f"echo {text} >&2; status=1" if name == "write-error" else f"echo {text}; status=0"

    def program(self, tokens: list[str]) -> str:
        redirections = [token for token in tokens if re.match(r"[12*]?>.", token)]
        words = _arguments([token for token in tokens if token not in redirections])
        if not words:
            raise NotRead
        texts = [word.text.lower() for word in words]
        at = next((at for at, text in enumerate(texts) if text in ("-command", "-c")), 0)
        if at and re.fullmatch(r"(pwsh|powershell)(\.exe)?", texts[0]):
            started = self.nested(tokens[at + 1 :], old="powershell" in texts[0])
        elif problem := _broken_path(words):
            fix = 'Use a relative path, or "$env:NAME/path" in one pair of double quotes.'
            started = self.result.fails(problem, fix, 2 if texts[0].startswith("py") else 1)
        else:
            started = self.result.start(words, "PowerShell", "$env:{}")
        streams = " ".join(re.sub(r" *\$null", "/dev/null", token).replace("*", "&") for token in redirections)
        return f'{started} {streams}\nstatus=$?\n[ "$status" = {NOT_FOUND} ] || last=$status'

    def nested(self, tokens: list[str], old: bool) -> str:
        """A second PowerShell. The first has filled in the variables in double quotes, which are still empty."""
        pieces = [re.sub(r"(?i)(?<!`)\$lastexitcode", "", text) if text[0] == '"' else text for text in tokens]
        if self.depth > limits.SCRIPT_DEPTH:
            raise NotRead
        exits = self.result.exits
        command = " ".join(text[1:-1].replace("`$", "$") if text[0] in "'\"" else text for text in pieces)
        script = _Rewriter(command, self.result, old, self.depth + 1).script("collapsed")
        self.result.exits = exits
        return f"({script}\n)"


def _broken_path(words: list[Word]) -> str:
    for before, word in zip([Word("-", ""), *words], words, strict=False):
        if re.match(r"'/[^']*'[/\\]", word.text):
            return "the project's path is filled in with single quotes, which stay in it inside double quotes"
        if re.fullmatch(r"[/\\].*\.\w+", word.text) and re.match(r"[$/]", before.text):
            return f"PowerShell ends an argument at its closing quote, so {word.text} is cut off from its folder"
    return ""


def _arguments(tokens: list[str]) -> list[Word]:
    if {*"&|{()>'\""} & {*tokens}:
        raise NotRead
    return [_word(token) for token in tokens]


def _word(token: str) -> Word:
    text, bash, unset = "", "", ""
    for part in re.findall(rf"""{_STRING}|[^'"]+""", token):
        quote = part[0] if part[0] in "'\"" else ""
        inner = part[1:-1].replace(quote * 2, quote) if quote else part
        text += inner
        if quote == "'":
            bash += literal(inner)
            continue
        for command, braced, bare, escaped, plain in _PIECE.findall(inner):
            name = braced or bare
            if command in ("git rev-parse --show-toplevel", "git rev-parse --git-common-dir"):
                bash += f'"$({command})"'
            elif command or escaped.isalnum():
                raise NotRead
            elif re.fullmatch(r"(?i)env:\w+|pwd|home", name):
                bash += f'"${{{name.rpartition(":")[2].upper()}}}"'
            elif name:
                unset = re.split(r"\W", name)[0]
            else:
                bash += literal(escaped or plain)
    return Word(text, bash or "''", unset)
