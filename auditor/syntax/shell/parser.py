"""Parse a script as Bash does, or as a POSIX shell such as dash does."""

from __future__ import annotations

import re
from functools import lru_cache

from auditor.syntax.shell import nodes
from auditor.syntax.shell.nodes import Assignment, Block, Command, Parameter, Plain, Redirect, Word
from auditor.syntax.shell.words import ShellSyntaxError, WordScanner, compiled

_BLANKS = r"(?:[ \t]+|\\\n)*(?:#.*)?"
_BLANK_STARTS = (" ", "\t", "\\", "#")
_KEYWORD = r"[^ \t\n;&|()<>]{1,9}"
_TIMED_COMPOUND = r"time[ \t]+(?:-p[ \t]+)?(?=\(|(?:\{|for|while|if)\s)"
_CLOSERS = frozenset({"then", "elif", "else", "fi", "do", "done", "esac", "}"})
_POSIX_KEYWORDS = _CLOSERS | {"if", "for", "in", "while", "until", "case", "]]", "{", "!"}
_BASH_KEYWORDS = _POSIX_KEYWORDS | {"[[", "function"}
_NAME = r"\w+"
_FUNCTION = r"([\w:.-]+)[ \t]*\([ \t]*\)"
_FUNCTION_NAME = r"([\w:.-]+)(?:[ \t]*\([ \t]*\))?"
_ASSIGNED = r"([A-Za-z_]\w*)(?==)"
_BASH_ASSIGNED = r"([A-Za-z_]\w*)(?=(?:\[[^\n=]{0,200}\])?\+?=)"
_REDIRECT = r"(\d{0,3})(<<-|<<|>>|[<>]&|>\||<>|[<>])"
_BASH_REDIRECT = r"(\d{0,3})(<<<|<<-|<<|&>>?|>>|[<>]&|>\||<>|[<>](?!\())"
_AND_OR = r"&&|\|\|"
_PIPE = r"\|(?!\|)(&?)"
_CASE_END = r";;&?|;&"
_TEST_OPERATOR = r"&&|\|\||[()<>]"
_DECLARING = {(Plain(name, False),) for name in ("local", "export", "declare", "typeset", "readonly")}
_NOTHING = Block(())


@lru_cache(maxsize=256)
def parse_shell(text: str, *, bash: bool) -> Block:
    """Never raises: the block ends in `Unparsed` where the rest is not valid, or is past this grammar."""
    parser = _Parser(text, bash=bash)
    commands: list[Command] = []
    try:
        while parser.skip_lines() < len(text):
            if not (line := parser.commands(one_line=True).commands):
                raise ShellSyntaxError
            commands += line
    except ShellSyntaxError:
        commands.append(nodes.Unparsed(parser.line))
    return Block(tuple(commands))


class _Parser(WordScanner):
    def __init__(self, text: str, *, bash: bool, first_line: int = 0) -> None:
        super().__init__(text, bash=bash, first_line=first_line)
        self._documents: list[Redirect] = []  # here-documents whose text follows this line

    def commands_until_parenthesis(self) -> Command:
        body = self.commands()
        if not self.skip(")"):
            raise ShellSyntaxError
        return body

    def commands_in(self, text: str) -> Command:
        return _Parser(f"{text}\n)", bash=self.bash, first_line=self.line).commands_until_parenthesis()

    def skip_lines(self) -> int:
        while self.take(_BLANKS) and self.skip("\n"):
            while self._documents:
                self._here_document(self._documents.pop(0))
        return self.at

    def _here_document(self, redirect: Redirect) -> None:
        pieces = [piece for piece in redirect.target if isinstance(piece, Plain)]
        indent = r"\t*" if redirect.operator == "<<-" else ""
        end = re.compile(rf"^{indent}{re.escape(''.join(piece.text for piece in pieces))}$|\Z", re.MULTILINE)
        found = end.search(self.text, self.at)
        assert found
        body = re.sub(f"(?m)^{indent}", "", self.text[self.at : found.start()])
        redirect.line, self.at = self.line, found.end()
        if self._documents:
            self.skip("\n")
        raw = any(piece.quoted for piece in pieces)
        scanner = _Parser(body, bash=self.bash, first_line=redirect.line)
        redirect.target = (Plain(body, True),) if raw else scanner.quoted_text("")

    def _keyword(self) -> str:
        if self.text.startswith(_BLANK_STARTS, self.at):
            self.take(_BLANKS)
        found = compiled(_KEYWORD).match(self.text, self.at)
        keywords = _BASH_KEYWORDS if self.bash else _POSIX_KEYWORDS
        return found[0] if found and found[0] in keywords else ""

    def _accept(self, keyword: str) -> bool:
        return self._keyword() == keyword and self.skip(keyword)

    def _before(self, keyword: str) -> Block:
        body = self.commands()
        if not self._accept(keyword):
            raise ShellSyntaxError
        return body

    def commands(self, *, one_line: bool = False) -> Block:
        commands: list[Command] = []
        while True:
            if not one_line:
                self.skip_lines()
            if self._keyword() in _CLOSERS or self._at_end():
                return Block(tuple(commands))
            command = self._and_or()
            background = self.skip("&")
            commands.append(nodes.Subshell(command, background=True) if background else command)
            if not (background or self._at_end() or self.skip(";") or self._keyword() in _CLOSERS):
                raise ShellSyntaxError

    def _at_end(self) -> bool:
        return self.at >= len(self.text) or self.text.startswith(("\n", ")", ";;", ";&"), self.at)

    def _and_or(self) -> Command:
        command = self._pipeline()
        while operator := self.take(_AND_OR):
            self.skip_lines()
            command = nodes.AndOr(command, operator[0], self._pipeline())
        return command

    def _pipeline(self) -> Command:
        negated = self._accept("!")
        stages = [self._command()]
        while pipe := self.take(_PIPE):
            if pipe[1]:
                stages[-1] = nodes.Redirected(stages[-1], (Redirect(2, ">&", (Plain("1", False),), self.line),))
            self.skip_lines()
            stages.append(self._command())
        return nodes.Pipeline(tuple(stages), negated) if negated or len(stages) > 1 else stages[0]

    def _command(self) -> Command:
        redirects: list[Redirect] = []
        self.take(_BLANKS)
        if self.bash and self.text.startswith("time", self.at):
            self.take(_TIMED_COMPOUND)
        command = self._compound() or self._simple(redirects)
        while self._redirect(redirects):
            pass
        return nodes.Redirected(command, tuple(redirects)) if redirects else command

    def _redirect(self, redirects: list[Redirect]) -> bool:
        self.take(_BLANKS)
        if self.text[self.at : self.at + 1] not in "<>&0123456789":
            return False
        if not (found := self.take(_BASH_REDIRECT if self.bash else _REDIRECT)):
            return False
        descriptor, operator = found.groups()
        if not descriptor:
            descriptor = "0" if operator.startswith("<") else "1"
        redirect = Redirect(int(descriptor), operator, self._needed_word(), self.line)
        redirects.append(redirect)
        if operator in ("<<", "<<-"):
            self._documents.append(redirect)
        return True

    def _needed_word(self, *, regex: bool = False) -> Word:
        self.take(_BLANKS)
        if word := self.word(regex=regex):
            return word
        raise ShellSyntaxError

    def _simple(self, redirects: list[Redirect]) -> Command:
        line, start = self.line, self.at
        assignments, declared, words = list[Assignment](), list[Assignment](), list[Word]()
        first = end = start
        while True:
            if self._redirect(redirects):
                continue
            if not assignments and not words:
                first = self.at
            assigns = not words or words[0] in _DECLARING
            if assigns and (name := self.take(_BASH_ASSIGNED if self.bash else _ASSIGNED)):
                collected = declared if words else assignments
                collected.append(self._assignment(name[1]))
            elif word := self.word():
                words.append(word)
            elif self.at == start:
                raise ShellSyntaxError
            else:
                return nodes.Simple(tuple(assignments), tuple(words), tuple(declared), line, self.text[first:end])
            end = self.at

    def _assignment(self, name: str) -> Assignment:
        subscript = self.until("]") if self.skip("[") else ()
        appends = self.skip("+")
        self.skip("=")
        if not (self.bash and self.skip("(")):
            return Assignment(name, subscript, appends, self.word())
        items = []
        while self.skip_lines() and not self.skip(")"):
            items.append(self._needed_word())
        return Assignment(name, subscript, appends, (), tuple(items))

    def _compound(self) -> Command | None:
        keyword, line = self._keyword(), self.line
        self.at += len(keyword)
        if not keyword:
            return self._bracketed(line)
        if keyword == "{":
            return self._before("}")
        if keyword == "if":
            return self._if()
        if keyword in ("while", "until"):
            return nodes.While(self._before("do"), self._before("done"), until=keyword == "until")
        if keyword == "for":
            return self._for(line)
        if keyword == "case":
            return self._case(line)
        if keyword == "[[":
            return self._test(line)
        if keyword == "function":
            self.take(_BLANKS)
            return self._function(self.need(_FUNCTION_NAME)[1])
        raise ShellSyntaxError

    def _bracketed(self, line: int) -> Command | None:
        """`(( ... ))`, `( ... )` or `name() ...`"""
        if self.bash and (expression := self.arithmetic("((")) is not None:
            return nodes.Calculation(expression, line)
        if self.skip("("):
            return nodes.Subshell(self.commands_until_parenthesis())
        if found := self.take(_FUNCTION):
            return self._function(found[1])
        return None

    def _function(self, name: str) -> Command:
        self.skip_lines()
        return nodes.FunctionDefinition(name, self._command())

    def _if(self) -> Command:
        test, then = self._before("then"), self.commands()
        if self._accept("elif"):
            return nodes.If(test, then, self._if())
        self._accept("else")
        return nodes.If(test, then, self._before("fi"))

    def _for(self, line: int) -> Command:
        self.take(_BLANKS)
        if self.bash and (header := self.arithmetic("((")) is not None:
            start, test, step = (nodes.Calculation(part, line) for part in _three_parts(header))
            first = nodes.AndOr(start, "||", _NOTHING)  # `i = 0` is no failure, even under `set -e`
            return Block((first, nodes.While(test if test.expression else _NOTHING, self._loop_body(), step=step)))
        name = self.need(_NAME)[0]
        words: list[Word] = [(Parameter("@", True),)]
        if self.skip_lines() and self._accept("in"):
            words = []
            while self.take(_BLANKS) and (word := self.word()):
                words.append(word)
        return nodes.For(name, tuple(words), self._loop_body(), line)

    def _loop_body(self) -> Command:
        self.take(_BLANKS)
        self.skip(";")
        self._before("do")
        return self._before("done")

    def _case(self, line: int) -> Command:
        subject, items = self._needed_word(), []
        self._before_in()
        while self.skip_lines() and not self._accept("esac"):
            self.skip("(")
            item_line, patterns = self.line, [self._needed_word()]
            while self.take(_BLANKS) and self.skip("|"):
                patterns.append(self._needed_word())
            if not self.skip(")"):
                raise ShellSyntaxError
            body, end = self.commands(), self.take(_CASE_END)
            items.append(nodes.CaseItem(tuple(patterns), body, end[0] if end else ";;", item_line))
        return nodes.Case(subject, tuple(items), line)

    def _before_in(self) -> None:
        if not (self.skip_lines() and self._accept("in")):
            raise ShellSyntaxError

    def _test(self, line: int) -> Command:
        words: list[Word] = []
        while self.skip_lines() and not self._accept("]]"):
            regex = words[-1:] == [(Plain("=~", False),)]
            operator = None if regex else self.take(_TEST_OPERATOR)
            words.append((Plain(operator[0], False),) if operator else self._needed_word(regex=regex))
        return nodes.Test(tuple(words), line)


def _three_parts(header: Word) -> list[Word]:
    """The start, test and step of `for ((...))`."""
    parts: list[Word] = [()]
    for piece in header:
        if not isinstance(piece, Plain):
            parts[-1] += (piece,)
            continue
        for index, text in enumerate(piece.text.split(";")):
            if index > 0:
                parts.append(())
            if text.strip():
                parts[-1] += (Plain(text, False),)
    if len(parts) != 3:
        raise ShellSyntaxError
    return parts
