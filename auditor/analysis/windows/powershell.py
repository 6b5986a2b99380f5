"""A command for `pwsh -Command`: programs, `exit`, chains, and tests of how the last program ended.

In the script, `$status` is how the last statement ended, and `$last` is PowerShell's `$LASTEXITCODE`.
"""

import re
from collections import deque

from auditor.analysis.windows.powershell_words import argument_of, arguments_of, simplified, tokens_of, without_text
from auditor.analysis.windows.programs import (
    CLOSING,
    NOT_FOUND,
    Argument,
    NotRead,
    Rewritten,
    missing_script_code,
)
from auditor.project import limits

_POSIX_SYNTAX = re.compile(r">&2|<|(?:^|[;&|\n])\s*(?:\[\[? |(?:if|while|for) +[^( ])")
_UNREAD_COMMAND = re.compile(
    r"(?i)(get|set|new|test|invoke|start|select|convert\w+|out|join|write|read|import|push|resolve)-\w+"
    r"|try|foreach|switch|function|param|throw|return|while|cat|type|iex|cmd(\.exe)?|[\[$@].*"
)
_STARTS_AN_EXPRESSION = re.compile(r"""['"]|\$(\{[^}]*\}|[\w:]+)[/\\]|\$\(""")
_FAILED, _SUCCEEDED = '"$status" != 0', '"$status" = 0'
_TESTS = {"-not $?": _FAILED, "!$?": _FAILED, "! $?": _FAILED, "$?": _SUCCEEDED}
_ENDS_A_PIPELINE = (";", "\n", "}", "&&", "||", "")
# How a command ends that meets no `exit`, by the catalog's rule for exit codes.
_ENDINGS = {"collapsed": '[ "$status" = 0 ] || exit 1', "lost": "exit 0", "last-program": 'exit "$last"'}
_PASS_STATUS_ON = 'exit "$status"'


class _Unparsable(Exception):
    """PowerShell refuses the whole command."""

    def __init__(self, what: str, fix: str) -> None:
        self.what, self.fix = what, fix


def rewrite_powershell(command: str, exit_rule: str, *, old: bool = False) -> Rewritten:
    """`old` is Windows PowerShell 5.1. Unless the result `exits`, `exit_rule` is yet to be applied to its exit code."""
    command = simplified(command)
    result = Rewritten()
    try:
        result.script = _Rewriter(command, result, old=old, depth=0).script(exit_rule)
    except _Unparsable as error:
        result = Rewritten(exits=True)
        result.script = result.fails(error.what, error.fix, 1)
    except NotRead:
        return Rewritten(exits=bool(re.search(r"(?i)\bexit\b", command)))
    if result.problem and result.programs:  # another program may do the work
        result.doubt = result.problem.what
        result.problem = None
    return result


class _Rewriter:
    """A recursive-descent parser. Each method takes one construct from the tokens, and gives its Bash."""

    def __init__(self, command: str, result: Rewritten, *, old: bool, depth: int) -> None:
        if found := _POSIX_SYNTAX.search(without_text(command)):
            shown = found[0].strip(";&|\n ").split()[0]
            raise _Unparsable(f"PowerShell cannot parse this command's `{shown}`", "Move that logic into the guard.")
        self.tokens = deque(tokens_of(command))
        self.result = result
        self.old = old
        self.depth = depth  # of braces and of nested PowerShells

    def script(self, exit_rule: str) -> str:
        """The whole command. It applies `exit_rule` itself only where the caller cannot do so afterwards."""
        statements = self.statements(until="")
        is_nested = self.depth > 0
        needs_last_program = exit_rule == "last-program" and len(statements) != 1
        if self.result.exits or is_nested or needs_last_program:
            ending = _ENDINGS.get(exit_rule, _PASS_STATUS_ON)
        else:
            ending = _PASS_STATUS_ON
        return "\n".join(["status=0 last=0", *statements, ending])

    def peek(self) -> str:
        """The next token, which is empty at the end."""
        return self.tokens[0] if self.tokens else ""

    def take(self, wanted: str | None = None) -> str:
        """Consume the next token. Raises NotRead at the end, or where it is not the `wanted` one."""
        if not self.tokens or wanted not in (None, self.peek()):
            raise NotRead
        return self.tokens.popleft()

    def take_words(self) -> list[str]:
        """Consume the tokens up to the end of the pipeline."""
        words = []
        while self.peek() not in _ENDS_A_PIPELINE:
            words.append(self.take())
        return words

    def statements(self, until: str) -> list[str]:
        if self.depth > limits.SCRIPT_DEPTH:
            raise NotRead
        statements = []
        while self.peek() != until:
            if self.peek() in (";", "\n"):
                self.take()
            else:
                statements.append(self.statement())
        return statements

    def block(self) -> str:
        """`{ statements }`."""
        self.take("{")
        self.depth += 1
        statements = self.statements(until="}")
        self.depth -= 1
        self.take("}")
        return "\n".join(statements) or ":"

    def statement(self) -> str:
        keyword = self.peek().lower()
        if keyword == "exit":
            self.take()
            return self.exit(" ".join(self.take_words()))
        return self.if_statement() if keyword == "if" else self.chain()

    def exit(self, operand: str) -> str:
        """`exit` with a number, with `$LASTEXITCODE` or with nothing."""
        if operand.lower() == "$lastexitcode":
            code = '"$last"'
        elif re.fullmatch(r"\d{0,3}", operand):
            code = operand or "0"
        else:
            raise NotRead
        self.result.exits = True
        return f"exit {code}"

    def if_statement(self) -> str:
        """`if (condition) { ... }`, perhaps with an `else`."""
        self.take()
        bash = f"if [ {self.condition()} ]; then {self.block()}\n"
        if self.peek().lower() == "else":
            self.take()
            bash += f"else {self.block()}\n"
        return bash + "fi"

    def condition(self) -> str:
        """A test of `$?`, `$LASTEXITCODE` or a path, in parentheses, as the arguments of Bash's `[`."""
        self.take("(")
        words = []
        while (word := self.take()) != ")":
            words.append(word)
        if len(words) == 2 and words[0].lower() == "test-path":
            return f"-e {argument_of(words[1]).bash}"
        text = " ".join(words).lower()
        if text == "$lastexitcode":
            return '"$last" -ne 0'
        if comparison := re.fullmatch(r"\$lastexitcode (-(?:eq|ne|gt|ge) \d+)", text):
            return f'"$last" {comparison[1]}'
        if text not in _TESTS:
            raise NotRead
        return _TESTS[text]

    def chain(self) -> str:
        """Pipelines joined by `&&` and `||`."""
        bash = self.pipeline()
        while self.peek() in ("&&", "||"):
            operator = self.take()
            if self.old:
                raise _Unparsable(f"Windows PowerShell 5.1 has no `{operator}`", f"End the command with `{CLOSING}`.")
            self.result.doubt = self.result.doubt or f"`{operator}` needs PowerShell 7, and Windows comes with 5.1"
            test = _SUCCEEDED if operator == "&&" else _FAILED
            bash += f"\nif [ {test} ]; then {self.pipeline()}\nfi"
        return bash

    def pipeline(self) -> str:
        """One program, cmdlet or expression. A real pipe is not read."""
        if self.peek() == "{":
            return self.script_block()
        words = self.take_words()
        if not words:
            raise NotRead
        first, *rest = words
        name = first.lower()
        if found := re.fullmatch(r"\$\(\s*exit (\d+)\s*\)", name):
            return self.exit(found[1])
        match name, rest:
            case "[console]::error.writeline", ["(", message, ")"]:
                return f"echo {argument_of(message).bash} >&2; status=0"
            case "echo" | "write-output" | "write-host", _:
                return f"echo {_joined(arguments_of(rest))}; status=0"
            case "write-error", _:
                return f"echo {_joined(arguments_of(rest))} >&2; status=1"
            case "cd" | "set-location", _:
                return self.change_folder(arguments_of(rest))
            case "exit", _:  # after || or &&, where it is looked up as a program
                return f'echo error >&2; [ "$status" != 0 ] || status={NOT_FOUND}'
            case "&" | ".", _:
                return self.program(rest)
        if _STARTS_AN_EXPRESSION.match(first):
            return self.expression(words)
        if _UNREAD_COMMAND.fullmatch(first):
            raise NotRead
        return self.program(words)

    def script_block(self) -> str:
        """`{ ... }` on its own is a value, which is printed and not run. So an `exit` in it does not count."""
        exits = self.result.exits
        self.block()
        self.result.exits = exits
        return "echo script block; status=0"

    def expression(self, words: list[str]) -> str:
        """A statement that starts with a string or a variable, which PowerShell prints instead of running it."""
        first, *rest = words
        if any(word in ("|", "+", "-f") for word in words) or (first.startswith("$(") and not rest):
            raise NotRead
        fix = 'Start it through its interpreter, or call it as & "PATH".'
        if rest or first.startswith("$"):
            raise _Unparsable("PowerShell cannot parse a command that starts with a quoted path or a variable", fix)
        string = argument_of(first)
        looks_like_json = "{" in string.text.replace("${", "")
        if re.search(r"[/\\]|\.\w+$", string.text) and not looks_like_json:
            self.result.fails("PowerShell only prints a path in quotes, and runs nothing", fix, 0)
        return f"echo {string.bash}; status=0"

    def change_folder(self, arguments: list[Argument]) -> str:
        if unset := [argument.unset for argument in arguments if argument.unset]:
            self.result.doubt = f"PowerShell does not fill in ${unset[0]}, so the guard's folder is not known"
        return f"cd {_joined(arguments)}; status=$?"

    def program(self, tokens: list[str]) -> str:
        """Start a program, and keep how it ended in `$status` and `$last`."""
        redirections = [token for token in tokens if re.match(r"[12*]?>.", token)]
        words = arguments_of([token for token in tokens if token not in redirections])
        if not words:
            raise NotRead
        texts = [word.text.lower() for word in words]
        name = texts[0]
        command_options = [index for index, text in enumerate(texts) if text in ("-command", "-c")]
        if command_options and re.fullmatch(r"(pwsh|powershell)(\.exe)?", name):
            started = self.nested_powershell(tokens[command_options[0] + 1 :], old=name.startswith("powershell"))
        elif problem := _broken_path(words):
            fix = 'Use a relative path, or "$env:NAME/path" in one pair of double quotes.'
            started = self.result.fails(problem, fix, missing_script_code(name))
        else:
            started = self.result.start(words, "PowerShell", "$env:{}")
        streams = " ".join(re.sub(r" *\$null", "/dev/null", token).replace("*", "&") for token in redirections)
        return f'{started} {streams}\nstatus=$?\n[ "$status" = {NOT_FOUND} ] || last=$status'

    def nested_powershell(self, tokens: list[str], *, old: bool) -> str:
        """The command that a second PowerShell is given, as a subshell. An `exit` in it ends only that one."""
        command = " ".join(_as_passed_on(token) for token in tokens)
        exits = self.result.exits
        script = _Rewriter(command, self.result, old=old, depth=self.depth + 1).script("collapsed")
        self.result.exits = exits
        return f"({script}\n)"


def _joined(arguments: list[Argument]) -> str:
    return " ".join(argument.bash for argument in arguments)


def _as_passed_on(token: str) -> str:
    """A token as a second PowerShell receives it. The first fills in `$LASTEXITCODE` in double quotes, still empty."""
    if token.startswith('"'):
        token = re.sub(r"(?i)(?<!`)\$lastexitcode", "", token)
    if token.startswith(("'", '"')):
        return token[1:-1].replace("`$", "$")
    return token


def _broken_path(words: list[Argument]) -> str:
    """How the quotes round a folder break a script's path in PowerShell. Empty where they do not."""
    previous = ""
    for word in words:
        if re.match(r"'/[^']*'[/\\]", word.text):
            return "the project's path is filled in with single quotes, which stay in it inside double quotes"
        if re.fullmatch(r"[/\\].*\.\w+", word.text) and previous.startswith(("$", "/")):
            return f"PowerShell ends an argument at its closing quote, so {word.text} is cut off from its folder"
        previous = word.text
    return ""
