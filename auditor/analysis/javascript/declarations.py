"""What JavaScript settles from the text before it runs: the names that a block declares, and early errors."""

import re
from functools import lru_cache
from typing import NamedTuple

from auditor.syntax.javascript import ScriptNode

_FUNCTIONS = ("arrow_function", "function_expression", "function_declaration", "method_definition")
_NAMES = ("identifier", "shorthand_property_identifier_pattern")
_CLASSES = ("class_declaration", "abstract_class_declaration")
_HOLDS_STATEMENTS = re.compile(r".*_(statement|clause)|statement_block|switch_\w+")
_MAY_HOLD_AN_ERROR = re.compile(r"const |let |await|\?\?")
_LONGEST_SEARCHED = 64_000  # characters. In a longer file, an early error is found only if the run reaches it
# The grammar takes what follows for the value, though the end of the line ends the statement.
_RETURN_AT_LINE_END = re.compile(r"return(?=[ \t]*+(?://.*+)?\r?\n(?:\s++|//.*+)*+(?:[(\[`+-]|/[^*]))")


class Declarations(NamedTuple):
    lexical: list[str]  # by `let`, `const` and `class`
    functions: list[ScriptNode]
    has_clash: bool  # one name is declared twice, in a way that is a syntax error


@lru_cache(maxsize=128)
def with_returns_ended(source: str) -> str:
    """The source with the semicolon that JavaScript inserts after a `return` at the end of a line."""
    return _RETURN_AT_LINE_END.sub("return;", source)


@lru_cache(maxsize=4096)
def names_in(pattern: ScriptNode) -> list[str]:
    """The variables that a name, a destructuring pattern or a list of parameters binds."""
    if pattern.type in _NAMES:
        return [pattern.text]
    if pattern.type == "pair_pattern":
        return names_in(pattern["value"])
    if target := pattern.get("left") or pattern.get("pattern"):  # it has a default or a type
        return names_in(target)
    return [name for part in pattern.children for name in names_in(part)]


def _declared_by(declaration: ScriptNode) -> list[str]:
    return [name for declarator in declaration.children for name in names_in(declarator["name"])]


def _imported_by(statement: ScriptNode) -> list[str]:
    names = []
    parts = [part for clause in statement.children if clause.type == "import_clause" for part in clause.children]
    for part in parts:
        if part.type == "named_imports":
            names += [(specifier.get("alias") or specifier["name"]).text for specifier in part.children]
        else:
            names += names_in(part)
    return names


@lru_cache(maxsize=4096)
def declarations_of(block: ScriptNode) -> Declarations:
    """What the block's own statements declare."""
    lexical: list[str] = []
    functions = []
    others: list[str] = []
    statements = block.children
    if block.type == "switch_body":  # its cases share one scope
        statements = [node for case in block.children for node in case.children]
    for node in statements:
        if node.type == "export_statement":
            node = node.get("declaration") or node
        if node.type == "lexical_declaration":
            lexical += _declared_by(node)
        elif node.type in _CLASSES:
            lexical.append(node["name"].text)
        elif node.type == "function_declaration":
            functions.append(node)
            others.append(node["name"].text)
        elif node.type == "variable_declaration":
            others += _declared_by(node)
        elif node.type == "import_statement" and "type" not in node.keywords:
            others += _imported_by(node)
    unique = set(lexical)
    return Declarations(lexical, functions, len(unique) < len(lexical) or not unique.isdisjoint(others))


@lru_cache(maxsize=4096)
def vars_in(node: ScriptNode) -> list[str]:
    """The names that `var` declares anywhere in the body of a function or a module."""
    if "var" not in node.text:
        return []
    if node.type == "variable_declaration":
        return _declared_by(node)
    names = [*names_in(node["left"])] if node.type == "for_in_statement" and "var" in node.keywords else []
    for child in node.children:
        if child.type == "variable_declaration" or _HOLDS_STATEMENTS.fullmatch(child.type):
            names += vars_in(child)
    return names


@lru_cache(maxsize=4096)
def awaits(node: ScriptNode) -> bool:
    """Whether there is an `await` in it, outside the functions that it defines."""
    if "await" not in node.text:
        return False
    inner = (child for child in node.children if child.type not in _FUNCTIONS and "generator" not in child.type)
    return "await" in node.keywords or any(map(awaits, inner))


@lru_cache(maxsize=4096)
def is_invalid_function(function: ScriptNode) -> bool:
    """Whether it awaits without being async, or declares a parameter again."""
    if "async" not in function.keywords and awaits(function):
        return True
    parameters = names_in(function.get("parameter") or function["parameters"])
    return not set(parameters).isdisjoint(declarations_of(function["body"]).lexical)


def _mixes_operators(operation: ScriptNode) -> bool:
    """Whether `??` stands beside `||` or `&&` without brackets."""
    operations = [operation, *(side for side in operation.children if side.type == "binary_expression")]
    signs = {node["operator"].type for node in operations}
    is_logical = operation["operator"].type in ("??", "||", "&&")
    return is_logical and "??" in signs and not signs.isdisjoint(("||", "&&"))


@lru_cache(maxsize=128)
def first_early_error(tree: ScriptNode) -> ScriptNode | None:
    """A syntax error that the grammar lets through. It keeps the whole file from starting, wherever it stands."""
    pending = [tree] if len(tree.text) <= _LONGEST_SEARCHED else []
    while pending:
        node = pending.pop()
        if node.type in ("program", "statement_block", "switch_body") and declarations_of(node).has_clash:
            return node
        if node.type in _FUNCTIONS and is_invalid_function(node):
            return node
        if node.type == "binary_expression" and _mixes_operators(node):
            return node
        pending += (child for child in reversed(node.children) if _MAY_HOLD_AN_ERROR.search(child.text))
    return None
