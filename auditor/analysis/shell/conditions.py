"""`test`, `[` and `[[`."""

import re
from collections.abc import Sequence

from auditor.analysis.core import files, numbers, regex, text
from auditor.analysis.core.regex import Pattern
from auditor.analysis.core.values import List, NotFollowed, Symbolic, Text, least_known
from auditor.analysis.shell import arithmetic, words
from auditor.analysis.shell.state import Shell
from auditor.syntax.shell.nodes import Plain, Word

_NUMERIC = {"-eq": "==", "-ne": "!=", "-lt": "<", "-le": "<=", "-gt": ">", "-ge": ">="}
_BINARY = ("=", "==", "!=", "=~", "<", ">", "-nt", "-ot", "-ef", *_NUMERIC)
_FILE_KINDS = {"-e": "", "-r": "", "-w": "", "-s": "", "-f": "file", "-d": "folder", "-x": "executable"}


class _Malformed(Exception):
    pass


def double_brackets(shell: Shell, operands: Sequence[Word]) -> int:
    return _Condition(shell, operands, ("||", "&&")).status()


def single_brackets(shell: Shell, operands: list[Text]) -> int:
    if not shell.bash and operands[1:2] == ["=="]:
        return shell.lacks("== in [ ]", 2)
    return _Condition(shell, [_Expanded(operand) for operand in operands], ("-o", "-a")).status() if operands else 1


class _Expanded:
    def __init__(self, value: Text) -> None:
        self.value = value


class _Condition:
    """Works from left to right. A side that does not matter is passed over with `live` off."""

    def __init__(self, shell: Shell, operands: Sequence[Word | _Expanded], connectives: tuple[str, str]) -> None:
        self.shell, self.run, self.operands = shell, shell.run, list(reversed(operands))
        self.either, self.both = connectives

    def status(self) -> int:
        try:
            result = self._any(live=True)
            if self.operands:
                raise _Malformed
        except _Malformed:
            if self.either == "||":
                raise NotFollowed("has a test that is not followed") from None
            self.run.write(self.shell.output(2), "error\n")
            return 2
        return int(not result)

    def _peek(self, ahead: int = 0) -> Text:
        operand = self.operands[-1 - ahead] if ahead < len(self.operands) else ()
        if isinstance(operand, _Expanded):
            return operand.value
        return operand[0].text if len(operand) == 1 and isinstance(operand[0], Plain) and not operand[0].quoted else ""

    def _take(self, wanted: str) -> bool:
        return self._peek() == wanted and self.operands.pop() is not None

    def _next(self) -> Word | _Expanded:
        if not self.operands:
            raise _Malformed
        return self.operands.pop()

    def _text(self, operand: Word | _Expanded) -> Text:
        return operand.value if isinstance(operand, _Expanded) else words.expand(self.shell, operand)

    def _any(self, live: bool) -> bool:
        result = self._all(live)
        while self._take(self.either):
            result = self._all(live and not result) or result
        return result

    def _all(self, live: bool) -> bool:
        result = self._single(live)
        while self._take(self.both):
            result = self._single(live and result) and result
        return result

    def _single(self, live: bool) -> bool:
        if self._peek(1) in _BINARY and len(self.operands) > 2:
            left, sign, right = self._next(), str(self._text(self._next())), self._next()
            return live and self._binary(self._text(left), sign, right)
        if len(self.operands) > 1 and self._take("!"):
            return not self._single(live) and live
        if self._take("("):
            result = self._any(live)
            if not self._take(")"):
                raise _Malformed
            return result
        flag = self._peek()
        unary = (
            isinstance(flag, str) and re.fullmatch("-[a-zA-Z]", flag) and len(self.operands) > 1 and self._take(flag)
        )
        operand = self._next()
        return live and self._unary(str(flag) if unary else "-n", self._text(operand))

    def _unary(self, flag: str, operand: Text) -> bool:
        if flag in ("-n", "-z"):
            return text.is_filled(self.run, operand) == (flag == "-n")
        if flag == "-v" and isinstance(operand, str) and operand.isidentifier():
            return self.shell.get(operand) is not None
        if flag in _FILE_KINDS:
            return files.exists(self.run, self.shell.process.folder, operand, _FILE_KINDS[flag])
        if flag in ("-t", "-v", "-o"):
            return flag != "-t" and self.run.decide((flag, operand), self.run.unread(f"uses the test {flag}"))
        return bool(operand) and self.run.decide((flag, operand), least_known(operand) or Symbolic("machine"))

    def _binary(self, left: Text, sign: str, right: Word | _Expanded) -> bool:
        if sign in ("=", "==", "!="):
            if isinstance(right, _Expanded):
                return text.test(self.run, "equals", left, right.value) != (sign == "!=")
            return words.matches(self.shell, left, right) != (sign == "!=")
        if sign == "=~":
            if isinstance(right, _Expanded):
                raise _Malformed
            return self._search(left, words.pattern_source(self.shell, right, "extended"))
        other = self._text(right)
        if sign in _NUMERIC:
            return numbers.compare(self.run, _NUMERIC[sign], self._number(left), self._number(other))
        if sign in "<>" and isinstance(left, str) and isinstance(other, str):
            return numbers.COMPARISONS[sign](left, other)
        return self.run.decide((sign, left, other), least_known(left, other) or Symbolic("machine"))

    def _number(self, operand: Text) -> int | Symbolic:
        operand = text.strip(operand)
        if not isinstance(operand, str):
            return operand if isinstance(operand, Symbolic) else self.run.derive("a number", operand, kind="number")
        if self.either == "-o" and not re.fullmatch(r"-?\d+", operand):
            raise _Malformed
        return arithmetic.evaluate(self.shell, operand)

    def _search(self, subject: Text, source: Text) -> bool:
        if not isinstance(source, str):
            found = bool(subject) and self.run.decide(
                ("=~", subject, source), text.cause_of(subject, source), content=True
            )
            self.shell.assign("BASH_REMATCH", List([self.run.derive("groups", subject, source, kind="list")]))
            return found
        pattern = Pattern("extended", source, words.case_flag(self.shell))
        if regex.is_refused(pattern):
            return False
        groups = text.search(self.run, pattern, subject)
        self.shell.assign("BASH_REMATCH", List([group or "" for group in groups or ()]), quietly=True)
        return groups is not None
