"""`test`, `[` and `[[`."""

import re
from collections.abc import Sequence

from auditor.analysis.core import files, numbers, regex, text
from auditor.analysis.core.regex import Pattern
from auditor.analysis.core.values import List, NotFollowed, Symbolic, Text, least_known
from auditor.analysis.shell import arithmetic, words
from auditor.analysis.shell.grep import may_match_more, require_known_classes
from auditor.analysis.shell.state import STDERR, ShellState, status_of
from auditor.matching.regex_syntax import POSIX_BRACKET
from auditor.syntax.shell.nodes import Plain, Word

_NUMERIC = {"-eq": "==", "-ne": "!=", "-lt": "<", "-le": "<=", "-gt": ">", "-ge": ">="}
_BINARY = frozenset({"=", "==", "!=", "=~", "<", ">", "-nt", "-ot", "-ef", *_NUMERIC})
_UNARY = re.compile("-[a-zA-Z]")
_INTEGER = re.compile(r"-?\d+")
_FILE_KINDS = {"-e": "", "-r": "", "-w": "", "-f": "file", "-d": "folder", "-x": "executable"}


def _has_stray_brace(source: str) -> bool:
    """Whether a brace starts no interval, as in a pattern for a fork bomb. Bash refuses that, though grep does not."""
    return "{" in source and "{" in re.findall(rf"\\.|{POSIX_BRACKET}|\{{\d*+,?\d*+\}}|\{{", source)


class _MalformedTest(Exception):
    pass


class _Expanded:
    """An argument of `[`, which the shell expands before the test begins. `[[` expands its words as it needs them."""

    def __init__(self, value: Text) -> None:
        self.value = value


_Operand = Word | _Expanded


def double_brackets(shell: ShellState, operands: Sequence[Word]) -> int:
    """The status of `[[ operands ]]`."""
    evaluator = _TestEvaluator(shell, operands, is_double=True)
    try:
        holds = evaluator.holds()
    except _MalformedTest:
        raise NotFollowed("has a test that is not followed") from None
    return 2 if evaluator.has_bad_regex and not holds else status_of(holds)


def test(shell: ShellState, arguments: list[Text]) -> int:
    """The status of `test arguments`."""
    if not arguments:
        return 1
    if not shell.bash and arguments[1:2] == ["=="]:
        return shell.fail_on_bashism("== in [ ]", 2)
    try:
        return status_of(_TestEvaluator(shell, [_Expanded(word) for word in arguments], is_double=False).holds())
    except _MalformedTest:
        shell.run.write(shell.output(STDERR), "error\n")
        return 2


def single_brackets(shell: ShellState, arguments: list[Text]) -> int:
    """The status of `[ arguments`, whose last must be `]`."""
    if not arguments or arguments[-1] != "]":
        return 2
    return test(shell, arguments[:-1])


class _TestEvaluator:
    """Parses and evaluates from left to right. A side that cannot change the result is not `needed`: only parsed."""

    def __init__(self, shell: ShellState, operands: Sequence[_Operand], *, is_double: bool) -> None:
        self.shell = shell
        self.run = shell.run
        self.operands = list(reversed(operands))  # the next one is last
        self.is_double = is_double
        self.has_bad_regex = False

    def holds(self) -> bool:
        result = self._disjunction(needed=True)
        if self.operands:
            raise _MalformedTest
        return result

    def _peek(self, ahead: int = 0) -> Text:
        """The text of a coming operand if it could be an operator, and otherwise the empty string."""
        if ahead >= len(self.operands):
            return ""
        operand = self.operands[-1 - ahead]
        if isinstance(operand, _Expanded):
            return operand.value
        if len(operand) == 1 and isinstance(operand[0], Plain) and not operand[0].quoted:
            return operand[0].text
        return ""

    def _take(self, operator: str) -> bool:
        """Consume the next operand if it is this operator."""
        if self._peek() != operator:
            return False
        self.operands.pop()
        return True

    def _next(self) -> _Operand:
        if not self.operands:
            raise _MalformedTest
        return self.operands.pop()

    def _text(self, operand: _Operand) -> Text:
        return operand.value if isinstance(operand, _Expanded) else words.expand(self.shell, operand)

    def _disjunction(self, needed: bool) -> bool:
        or_sign = "||" if self.is_double else "-o"
        result = self._conjunction(needed)
        while self._take(or_sign):
            right = self._conjunction(needed and not result)
            result = result or right
        return result

    def _conjunction(self, needed: bool) -> bool:
        and_sign = "&&" if self.is_double else "-a"
        result = self._primary(needed)
        while self._take(and_sign):
            right = self._primary(needed and result)
            result = result and right
        return result

    def _primary(self, needed: bool) -> bool:
        """`a == b`, `! test`, `( tests )`, `-f a`, or a lone word, which is tested for being filled."""
        if len(self.operands) > 2 and self._peek(1) in _BINARY:
            left = self._next()
            sign = str(self._text(self._next()))
            right = self._next()
            return needed and self._binary(self._text(left), sign, right)
        if len(self.operands) > 1 and self._take("!"):
            result = self._primary(needed)
            return needed and not result
        if self._take("("):
            result = self._disjunction(needed)
            if not self._take(")"):
                raise _MalformedTest
            return result
        flag = self._take_flag() or "-n"
        operand = self._next()
        return needed and self._unary(flag, self._text(operand))

    def _take_flag(self) -> str | None:
        """Consume a unary operator such as `-f`, if one comes next and has an operand after it."""
        flag = self._peek()
        if len(self.operands) < 2 or not isinstance(flag, str) or not _UNARY.fullmatch(flag):
            return None
        self.operands.pop()
        return flag

    def _unary(self, flag: str, operand: Text) -> bool:
        if flag == "-n":
            return text.is_filled(self.run, operand)
        if flag == "-z":
            return not text.is_filled(self.run, operand)
        if flag == "-t":  # a hook has no terminal
            return False
        if flag == "-s":
            return self._has_content(operand)
        if flag in _FILE_KINDS:
            return files.exists(self.run, self.shell.process.folder, operand, _FILE_KINDS[flag])
        if flag == "-v" and isinstance(operand, str) and operand.isidentifier():
            return self.shell.variable(operand) is not None
        if flag in ("-v", "-o"):
            return self.run.decide((flag, operand), self.run.unread(f"uses the test {flag}"))
        # The rest ask about a file on the machine.
        return bool(operand) and self.run.decide((flag, operand), least_known(operand) or Symbolic("machine"))

    def _has_content(self, path: Text) -> bool:
        """`-s`. Only a file that the hook itself has written is known to be empty."""
        folder = self.shell.process.folder
        if not files.exists(self.run, folder, path):
            return False
        written = self.run.disk.files.get(files.joined(folder, path))
        return written is None or text.is_filled(self.run, written)

    def _binary(self, left: Text, sign: str, right: _Operand) -> bool:
        if sign in ("=", "=="):
            return self._equals(left, right)
        if sign == "!=":
            return not self._equals(left, right)
        if sign == "=~":
            if isinstance(right, _Expanded):
                raise _MalformedTest
            return self._search(left, words.regex_source(self.shell, right))
        other = self._text(right)
        if sign in _NUMERIC:
            return numbers.compare(self.run, _NUMERIC[sign], self._number(left), self._number(other))
        if sign in ("<", ">") and isinstance(left, str) and isinstance(other, str):
            return numbers.COMPARISONS[sign](left, other)
        return self.run.decide((sign, left, other), least_known(left, other) or Symbolic("machine"))

    def _equals(self, left: Text, right: _Operand) -> bool:
        """`[` compares text, where `[[` matches a glob."""
        if isinstance(right, _Expanded):
            return text.test(self.run, "equals", left, right.value)
        return words.matches(self.shell, left, right)

    def _number(self, operand: Text) -> int | Symbolic:
        """An operand of `-eq` and its kin. `[` takes only an integer, where `[[` takes any arithmetic."""
        operand = text.strip(operand)
        if isinstance(operand, Symbolic):
            return operand
        if not isinstance(operand, str):
            return self.run.derive("a number", operand, kind="number")
        if not self.is_double and not _INTEGER.fullmatch(operand):
            raise _MalformedTest
        return arithmetic.evaluate(self.shell, operand)

    def _search(self, subject: Text, source: Text) -> bool:
        """`subject =~ source`, which leaves its groups in BASH_REMATCH."""
        if not isinstance(source, str):
            cause = text.cause_of(subject, source)
            found = bool(subject) and self.run.decide(("=~", subject, source), cause, content=True)
            self.shell.assign("BASH_REMATCH", List([self.run.derive("groups", subject, source, kind="list")]))
            return found
        require_known_classes(source)
        pattern = Pattern("extended", source, self.shell.regex_flags)
        if regex.is_refused(pattern) or _has_stray_brace(source):
            self.has_bad_regex = True
            return False
        groups = text.search(self.run, pattern, subject)
        if groups and isinstance(subject, str) and may_match_more(source, subject):
            groups = [self.run.derive("BASH_REMATCH", subject, source, index) for index in range(len(groups))]
        self.shell.assign("BASH_REMATCH", List([group or "" for group in groups or []]), per_round=True)
        return groups is not None
