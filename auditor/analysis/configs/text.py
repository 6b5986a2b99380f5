"""Parse Python, and turn the parser's positions, which count bytes, into places in the source."""

import ast
import re
import warnings

from auditor.analysis.configs.values import Place
from auditor.project.source import ParseError, Source

_LINE_END = re.compile(r"\r\n?|\n")
_DEFINED = re.compile(r"(?:def|class)[\s\\]+(\w+)")
_WORD = re.compile(r"\w+")
_NOT_UTF8 = re.compile("[\udc80-\udcff]")


class PythonFile:
    """Raises ParseError for a syntax error."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self._places: dict[ast.AST, Place] = {}
        self._text = _NOT_UTF8.sub("?", source.text)
        first = int(self._text.startswith("\ufeff"))
        self._starts = [first, *(found.end() for found in _LINE_END.finditer(self._text)), len(self._text)]
        try:
            with warnings.catch_warnings(action="ignore"):
                self.tree = ast.parse(self._text[first:])
        except SyntaxError as error:
            line = min(error.lineno or 1, len(self._starts) - 1)
            start = min(self._starts[line - 1] + max(error.offset or 1, 1) - 1, len(self._text))
            raise ParseError(error.msg, source.span(start, start + 1)) from None
        except (ValueError, RecursionError, MemoryError):
            raise ParseError("a null byte, or code that is nested too deeply", source.span(0, 0)) from None

    def _offset(self, line: int, column: int) -> int:
        start = self._starts[min(line, len(self._starts)) - 1]
        head = self._text[start : start + column]
        return start + len(head if head.isascii() else head.encode()[:column].decode(errors="ignore"))

    def _whole(self, node: ast.expr | ast.stmt | ast.keyword | ast.arg) -> Place:
        start = self._offset(node.lineno, node.col_offset)
        return Place(self.source, start, self._offset(node.end_lineno or node.lineno, node.end_col_offset or 0))

    def place(self, node: ast.expr | ast.stmt | ast.keyword | ast.arg) -> Place:
        """The part of `node` that can be shown. Arguments and entries are left out, as they may hold secrets."""
        if node not in self._places:
            self._places[node] = self._shown_part(node)
        return self._places[node]

    def _shown_part(self, node: ast.expr | ast.stmt | ast.keyword | ast.arg) -> Place:
        while isinstance(node, ast.Call | ast.Subscript | ast.Starred | ast.Await):
            node = node.func if isinstance(node, ast.Call) else node.value
        whole = self._whole(node)
        start, end = whole.start, whole.end
        if isinstance(node, ast.Attribute):
            dotted = all(part.isidentifier() for part in whole.text.split("."))
            start = start if dotted else end - len(node.attr)
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            name = _DEFINED.search(self._text, start)
            start, end = name.span(1) if name else (start, start + 1)
        elif not isinstance(node, ast.Constant | ast.JoinedStr | ast.Name):
            word = _WORD.match(self._text, start)
            end = word.end() if word else start + 1
        return Place(self.source, start, end)
