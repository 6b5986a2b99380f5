"""Codex's command rules. Their language, Starlark, is parsed as the Python that it resembles, and never run."""

import ast
import json
import posixpath
import re
import shlex
import warnings
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from auditor.project.source import Location, ParseError, Source
from auditor.providers.controls import Decision
from auditor.syntax.shell import nodes
from auditor.syntax.shell.parser import parse_shell

_DECISIONS: dict[str, Decision] = {"forbidden": "deny", "prompt": "ask", "allow": "allow"}
_PARAMETERS = ("pattern", "decision", "match", "not_match", "justification")


class PrefixRule(NamedTuple):
    pattern: tuple[tuple[str, ...], ...]  # for each leading word, its alternatives
    decision: Decision
    stated: bool  # False where the decision is the default
    at: Location
    span: tuple[int, int] | None  # of the pattern, where it is written in place

    @property
    def text(self) -> str:
        return f"prefix_rule {pattern_text(self.pattern)}"

    def matches(self, words: Sequence[str]) -> bool:
        """A program that is given by its absolute path also answers to its name."""
        if len(words) < len(self.pattern):
            return False
        program, *arguments = words
        programs, *later = self.pattern
        named = program in programs or (program.startswith("/") and posixpath.basename(program) in programs)
        return named and all(word in alternatives for word, alternatives in zip(arguments, later, strict=False))


class RulesFile(NamedTuple):
    rules: list[PrefixRule]
    computed: Location | None  # the first statement that would have to be run to know what it adds


def pattern_text(pattern: Sequence[Sequence[str]]) -> str:
    return json.dumps([words[0] if len(words) == 1 else words for words in pattern], ensure_ascii=False)


def parse_rules(source: Source) -> RulesFile:
    """Raises ParseError for a file with which Codex does not start."""
    try:
        with warnings.catch_warnings(action="ignore"):
            statements = ast.parse(source.text).body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise ParseError("a syntax error", source.line(getattr(error, "lineno", None) or 1)) from None
    rules, computed, constants = [], None, dict[str, Any]()
    for statement in statements:
        try:
            match statement:
                case ast.Assign(targets=[ast.Name(id=name)]):
                    constants[name] = _value(statement.value, constants)
                case ast.Expr(value=ast.Call(func=ast.Name(id="prefix_rule")) as call):
                    rules.append(_rule(call, source, constants))
                case ast.Expr(value=ast.Constant() | ast.Call(func=ast.Name(id="host_executable" | "network_rule"))):
                    pass
                case _:
                    raise LookupError
        except LookupError:
            computed = computed or source.line(statement.lineno)
    return RulesFile(rules, computed)


def _value(node: ast.expr, constants: dict[str, Any]) -> Any:
    match node:
        case ast.Constant():
            return node.value
        case ast.Name():
            return constants[node.id]
        case ast.List():
            return [_value(item, constants) for item in node.elts]
    raise LookupError


def _rule(call: ast.Call, source: Source, constants: dict[str, Any]) -> PrefixRule:
    at = source.line(call.lineno)
    written = dict(zip(_PARAMETERS, call.args, strict=False)) | {key.arg or "**": key.value for key in call.keywords}
    if "**" in written:
        raise LookupError
    given = {name: _value(node, constants) for name, node in written.items()}
    listed = given.get("pattern")
    if not isinstance(listed, list):
        listed = []
    pattern = [words if isinstance(words, list) else [words] for words in listed]
    if not pattern or not all(words and all(isinstance(word, str) for word in words) for words in pattern):
        raise ParseError("a `pattern` that is not a list of words", at)
    decision = given.get("decision", "allow")
    if not isinstance(decision, str) or decision not in _DECISIONS:
        raise ParseError('a `decision` other than "forbidden", "prompt" and "allow"', at)
    node, span = written["pattern"], None
    if isinstance(node, ast.List) and source.text.isascii():  # columns count bytes
        end = source.offset(node.end_lineno or 1, (node.end_col_offset or 0) + 1)
        span = source.offset(node.lineno, node.col_offset + 1), end
        at = source.span(*span)
    rule = PrefixRule(tuple(map(tuple, pattern)), _DECISIONS[decision], "decision" in given, at, span)
    for key, expected in (("match", True), ("not_match", False)):
        examples = given.get(key) or []
        if not isinstance(examples, list) or any(rule.matches(_words(text)) != expected for text in examples):
            raise ParseError(f"a `{key}` example that fails", at)
    return rule


def _words(example: Any) -> Sequence[str]:
    if isinstance(example, list):
        return [word if isinstance(word, str) else "" for word in example]
    try:
        return shlex.split(str(example))
    except ValueError:
        return []


def commands_in(text: str, shell: str, login: bool) -> list[list[str]]:
    """What rules are compared with: each command of a line of plain words, or else the one command `shell -lc TEXT`."""
    whole = [[shell, "-lc" if login else "-c", text]]
    if "#" in re.sub("'[^']*'|\"[^\"]*\"", "", text):  # a comment, which the parser leaves out
        return whole
    try:
        return list(_plain_commands(parse_shell(text, bash=True)))
    except (LookupError, RecursionError):
        return whole


def _plain_commands(command: nodes.Command) -> Iterator[list[str]]:
    match command:
        case nodes.Block(commands=parts) | nodes.Pipeline(stages=parts, negated=False):
            for part in parts:
                if isinstance(part, nodes.Block):  # { ...; }
                    raise LookupError
                yield from _plain_commands(part)
        case nodes.AndOr():
            yield from _plain_commands(nodes.Block((command.left, command.right)))
        case nodes.Simple(assignments=(), declared=()):
            yield ["".join(map(_plain_text, word)) for word in command.words]
        case _:
            raise LookupError


def _plain_text(piece: nodes.Piece) -> str:
    if not isinstance(piece, nodes.Plain) or (not piece.quoted and re.search(r"[*?\[\]{}~^#]", piece.text)):
        raise LookupError
    return piece.text
