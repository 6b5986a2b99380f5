"""Parse Python, and turn the parser's positions, which count bytes, into places in the source."""

import ast
import re
import warnings

from auditor.analysis.configs.values import Place
from auditor.project.source import ParseError, Source

Located = ast.expr | ast.stmt | ast.keyword | ast.arg  # the nodes that have a position

_LINE_END = re.compile(r"\r\n?|\n")
_DEFINED = re.compile(r"(?:def|class)[\s\\]+(\w+)")
_WORD = re.compile(r"\w+")
_NOT_UTF8 = re.compile("[\udc80-\udcff]")


class PythonFile:
    """A parsed file. Raises ParseError for a syntax error."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self._places: dict[ast.AST, Place] = {}
        self._text = _NOT_UTF8.sub("?", source.text)
        code = self._text.removeprefix("\ufeff")
        first_line_start = len(self._text) - len(code)
        line_ends = [found.end() for found in _LINE_END.finditer(self._text)]
        self._line_starts = [first_line_start, *line_ends, len(self._text)]
        try:
            with warnings.catch_warnings(action="ignore"):
                self.tree = ast.parse(code)
        except SyntaxError as error:
            line = min(error.lineno or 1, len(self._line_starts) - 1)
            column = max(error.offset or 1, 1)
            start = min(self._line_starts[line - 1] + column - 1, len(self._text))
            raise ParseError(error.msg, source.span(start, start + 1)) from None
        except (ValueError, RecursionError, MemoryError):
            raise ParseError("a null byte, or code that is nested too deeply", source.span(0, 0)) from None

    def place(self, node: Located) -> Place:
        """The part of `node` that can be shown. Arguments and entries are left out, as they may hold secrets."""
        if node not in self._places:
            self._places[node] = self._shown_part(node)
        return self._places[node]

    def _shown_part(self, node: Located) -> Place:
        """A literal or a dotted name in whole, a definition's name, and of anything else its first word."""
        while isinstance(node, ast.Call | ast.Subscript | ast.Starred | ast.Await):
            node = node.func if isinstance(node, ast.Call) else node.value
        start = self._offset(node.lineno, node.col_offset)
        end = self._offset(node.end_lineno or node.lineno, node.end_col_offset or 0)
        if isinstance(node, ast.Attribute):
            is_dotted_name = all(part.isidentifier() for part in self.source.text[start:end].split("."))
            if not is_dotted_name:
                start = end - len(node.attr)
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            name = _DEFINED.search(self._text, start)
            start, end = name.span(1) if name else (start, start + 1)
        elif not isinstance(node, ast.Constant | ast.JoinedStr | ast.Name):
            word = _WORD.match(self._text, start)
            end = word.end() if word else start + 1
        return Place(self.source, start, end)

    def _offset(self, line: int, byte_column: int) -> int:
        """The offset in characters of a position that the parser gives as a line and a count of UTF-8 bytes."""
        line_start = self._line_starts[min(line, len(self._line_starts)) - 1]
        before = self._text[line_start : line_start + byte_column]
        if not before.isascii():
            before = before.encode()[:byte_column].decode(errors="ignore")
        return line_start + len(before)
