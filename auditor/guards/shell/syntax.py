"""Shell text as a tree of `Op`s, with the grammar's quirks ironed out."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from auditor.guards.tree import Op, children, syntax_tree, text_of
from auditor.guards.values import NotFollowed
from auditor.project import limits

if TYPE_CHECKING:
    from tree_sitter import Node

_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "e": "\x1b", "033": "\x1b", "\\": "\\", "'": "'", '"': '"'}
_EXPANSIONS = ("simple_expansion", "expansion", "command_substitution", "arithmetic_expansion")
_EXPRESSIONS = ("binary_expression", "unary_expression", "parenthesized_expression")
_REDIRECTS = ("file_redirect", "heredoc_redirect", "herestring_redirect")


@lru_cache(maxsize=256)
def parse_shell(text: str) -> Op:
    script = _block(children(syntax_tree(text + "\n", "tree_sitter_bash"))).parts
    for at in reversed(range(len(script))):
        if is_bare_exec(script[at]):  # its redirections hold for the rest of the script
            rest = Op("block", script[at + 1 :])
            script = (*script[:at], replace(script[at], parts=(rest, *script[at].parts[1:])))
    return Op("block", script)


def is_bare_exec(op: Op) -> bool:
    words = op.parts[0].parts if op.kind == "redirect" and op.parts[0].kind == "command" else ()
    return [piece.data for word in words for piece in word.parts] == ["exec"]


def unescape(text: str, quotes: bool = True) -> str:
    """Backslash escapes, as `printf` and `$'...'` read them."""
    escapes = r"""\\(033|[ntre\\'"])""" if quotes else r"\\(033|[ntre\\])"
    return re.sub(escapes, lambda found: _ESCAPES[found[1]], text)


def _block(nodes: list["Node"]) -> Op:
    return Op("block", tuple(map(_statement, nodes)))


def _statement(node: "Node") -> Op:
    op = _bare_statement(node)
    op.line = node.start_point[0]
    if node.next_sibling is not None and node.next_sibling.type == "&":
        return Op("background", (op,), line=op.line)
    return op


def _bare_statement(node: "Node") -> Op:
    parts = children(node)
    match node.type:
        case "command" | "declaration_command" | "unset_command":
            return _command(node)
        case "variable_assignment":
            return Op("command", (_assignment(node),))
        case "variable_assignments":
            return Op("command", tuple(map(_assignment, parts)))
        case "redirected_statement":
            body = node.child_by_field_name("body")
            return _redirected(_statement(body) if body else Op("command"), [p for p in parts if p.type in _REDIRECTS])
        case "list":
            operator = next(child.type for child in node.children if child.type in ("&&", "||"))
            return _chain(operator, _statement(parts[0]), _statement(parts[1]))
        case "pipeline" if len(parts) <= limits.NESTING:
            op = _statement(parts[0])
            for part in parts[1:]:
                op = _chain("|", op, _statement(part))
            return op
        case "negated_command":
            return Op("not", (_statement(parts[0]),))
        case "test_command" | "compound_statement" if node.children[0].type == "((":
            return Op("arithmetic", data=_names(node))
        case "test_command":
            return Op("test", tuple(_test_words(node)[1:-1]), node.children[0].type == "[[")
        case "compound_statement" | "do_group" | "else_clause":
            return _block(parts)
        case "subshell":
            return Op("subshell", (_block(parts),))
        case "if_statement":
            return _if(node, [part for part in parts if part.type in ("elif_clause", "else_clause")])
        case "case_statement":
            return Op("case", (_word(parts[0]), *map(_case_item, parts[1:])))
        case "for_statement":
            listed = any(child.type == "in" for child in node.children)
            words = map(_word, node.children_by_field_name("value")) if listed else [_variable("@", quoted=True)]
            return Op("for", (_statement(parts[-1]), *words), text_of(parts[0]))
        case "c_style_for_statement":
            names = tuple(name for part in parts[:-1] for name in _names(part))
            return Op("while", (Op("arithmetic", data=names), _statement(parts[-1])), True)
        case "while_statement":
            return Op("while", (_block(parts[:-1]), _statement(parts[-1])), node.children[0].type == "while")
        case "function_definition":
            return Op("function", (_redirected(_statement(parts[1]), parts[2:]),), text_of(parts[0]))
    raise NotFollowed(f"uses shell syntax that is not followed ({node.type.replace('_', ' ')})")


def _chain(operator: str, left: Op, right: Op) -> Op:
    """Join two statements as the shell would: the grammar nests them otherwise round redirections and `!`."""
    if right.kind == "list":
        return _chain(right.data, _chain(operator, left, right.parts[0]), right.parts[1])
    if operator != "|":
        return Op("list", (left, right), operator, left.line)
    if left.kind in ("list", "not"):
        return replace(left, parts=(*left.parts[:-1], _chain("|", left.parts[-1], right)))
    stages = [stage for op in (left, right) for stage in (op.parts if op.kind == "pipeline" else (op,))]
    return Op("pipeline", tuple(stages), line=left.line)


def _if(node: "Node", clauses: list["Node"]) -> Op:
    divide = next(child.start_byte for child in node.children if child.type == "then")
    own = [part for part in children(node) if part.type not in ("elif_clause", "else_clause")]
    if not clauses:
        otherwise = Op("command")
    else:
        otherwise = _if(clauses[0], clauses[1:]) if clauses[0].type == "elif_clause" else _statement(clauses[0])
    test, body = [p for p in own if p.start_byte < divide], [p for p in own if p.start_byte > divide]
    return Op("if", (_block(test), _block(body), otherwise), line=node.start_point[0])


def _case_item(node: "Node") -> Op:
    patterns = node.children_by_field_name("value")
    if node.child_by_field_name("fallthrough"):
        raise NotFollowed("has a `case` that falls through")
    body = _block([part for part in children(node) if part not in patterns])
    return Op("item", (body, *map(_word, patterns)), line=node.start_point[0])


def _command(node: "Node") -> Op:
    words = [] if node.type == "command" else [_literal(node.children[0].type)]
    for part in children(node):
        if part.type == "variable_assignment":
            words.append(_assignment(part))
        elif part.type not in _REDIRECTS:
            words.append(_word(part))
    command = Op("command", tuple(words), line=node.start_point[0])
    return _redirected(command, [part for part in children(node) if part.type in _REDIRECTS])


def _assignment(node: "Node") -> Op:
    name, value = node.children[0], node.child_by_field_name("value")
    if name.type == "subscript":
        return Op("assign", (Op("word", (Op("unknown"),)),), (text_of(name.children[0]), False))
    array = value is not None and value.type == "array"
    word = Op("array", tuple(map(_word, children(value)))) if array else _word(value) if value else _literal("")
    return Op("assign", (word,), (text_of(name), node.children[1].type == "+="))


def _redirected(op: Op, redirects: list["Node"]) -> Op:
    for node in redirects:
        parts = children(node)
        if node.type == "herestring_redirect":
            op = _attach(op, Op("text", (_word(parts[-1]),), line=node.start_point[0]))
        elif node.type == "file_redirect":
            operator = next(child.type for child in node.children if not child.is_named)
            target, *arguments = [_word(part) for part in node.children_by_field_name("destination")] or [_literal("-")]
            stream = text_of(node.child_by_field_name("descriptor"))
            op = _attach(op, Op("file", (target,), (stream, operator.rstrip("-"))), tuple(arguments))
        else:
            op = _heredoc(op, node)
    return op


def _heredoc(op: Op, node: "Node") -> Op:
    parts = {part.type: part for part in children(node)}
    body = parts["heredoc_body"]
    raw = any(quote in text_of(parts["heredoc_start"]) for quote in "'\"\\")
    text = _literal(text_of(body)) if raw else Op("word", tuple(_quoted(body, body.start_byte, body.end_byte, "")))
    if node.children[0].type == "<<-":
        lines = [replace(p, data=re.sub(r"\n\t+", "\n", p.data)) if p.kind == "quoted" else p for p in text.parts]
        text = Op("word", tuple(lines))
    arguments = tuple(map(_word, node.children_by_field_name("argument")))
    op = _attach(op, Op("text", (text,), line=body.start_point[0]), arguments)
    op = _redirected(op, node.children_by_field_name("redirect"))
    if "pipeline" in parts and parts["pipeline"].children[0].type in ("|", "|&"):
        return _chain("|", op, _statement(children(parts["pipeline"])[0]))
    if right := node.child_by_field_name("right"):
        return _chain(text_of(node.child_by_field_name("operator")), op, _statement(right))
    return op


def _attach(op: Op, redirect: Op, arguments: tuple[Op, ...] = ()) -> Op:
    """A redirection belongs to the last command of a list or pipeline, and words after it are that one's arguments."""
    if op.kind in ("list", "pipeline", "not"):
        return replace(op, parts=(*op.parts[:-1], _attach(op.parts[-1], redirect, arguments)))
    body, *earlier = op.parts if op.kind == "redirect" else (op,)
    return Op("redirect", (replace(body, parts=body.parts + arguments), *earlier, redirect), line=op.line)


def _test_words(node: "Node") -> list[Op]:
    """The words of a test in a row, since the grammar gets their precedence wrong."""
    words = []
    for child in node.children:
        if child.type in _EXPRESSIONS:
            words += _test_words(child)
        elif child.type == "redirected_statement":
            raise NotFollowed("has a test that could not be parsed")
        elif child.type != "comment":
            words.append(_word(child))
    return words


def _names(node: "Node") -> tuple[str, ...]:
    """The variables that arithmetic may change."""
    text = text_of(node)
    return tuple(re.findall(r"[A-Za-z_]\w*", text)) if re.search(r"\+\+|--|(?<![=!<>])=(?!=)", text) else ()


def _literal(text: str) -> Op:
    return Op("word", (Op("quoted", data=text),))


def _variable(name: str, *, quoted: bool) -> Op:
    return Op("word", (Op("variable", data=(name, "", "", quoted)),))


def _word(node: "Node") -> Op:
    return Op("word", tuple(_pieces(node)), line=node.start_point[0])


def _pieces(node: "Node", quoted: bool = False) -> list[Op]:
    text = text_of(node)
    match node.type:
        case "concatenation" | "command_name" | "translated_string":
            return [piece for child in node.children for piece in _pieces(child, quoted)]
        case "string":
            return _quoted(node, node.children[0].end_byte, node.end_byte - 1, '"')
        case "raw_string":
            return [Op("quoted", data=text[1:-1])]
        case "ansi_c_string":
            return [Op("quoted", data=unescape(text[2:-1]))]
        case "simple_expansion":
            return [Op("variable", data=(text.lstrip()[1:], "", "", quoted), line=node.start_point[0])]
        case "expansion":
            return [_expansion(node, quoted)]
        case "command_substitution" | "process_substitution":
            parts = children(node)
            if parts and parts[0].type == "file_redirect":  # $(<file)
                body = _redirected(Op("command", (_literal("cat"),), line=node.start_point[0]), parts)
            else:
                body = _block(parts)
            return [Op("output" if node.type == "command_substitution" else "pipe", (body,), quoted)]
        case "arithmetic_expansion" | "brace_expression":
            return [Op("unknown")]
        case "regex":
            return [Op("unknown") if re.search(r"""["']|\$[\w{(]""", text) else Op("bare", data=text)]
        case "extglob_pattern" if re.search(r"""["'$]""", text):
            return [Op("unknown")]
    pieces = re.split(r"\\(.)", text, flags=re.DOTALL)
    return [
        Op("quoted" if at % 2 else "bare", data=piece) for at, piece in enumerate(pieces) if piece not in ("", "\n")
    ]


def _quoted(node: "Node", start: int, end: int, quote: str) -> list[Op]:
    """Text in which only expansions and a few escapes are special."""
    data, base = node.text or b"", node.start_byte

    def plain(first: int, last: int) -> Op:
        text = data[first - base : last - base].decode(errors="replace")
        return Op("quoted", data=re.sub(rf"\\([$`\\{quote}])|\\\n", lambda found: found[1] or "", text))

    pieces = []
    for child in node.named_children:
        if child.type in _EXPANSIONS:
            own = child.text or b""  # the grammar sometimes counts leading space into an expansion
            pieces += [plain(start, child.end_byte - len(own.lstrip())), *_pieces(child, quoted=True)]
            start = child.end_byte
    pieces.append(plain(start, end))
    return [piece for piece in pieces if piece.kind != "quoted" or piece.data] or pieces


def _expansion(node: "Node", quoted: bool) -> Op:
    inner = node.children[1:-1]
    prefix = text_of(inner.pop(0)) if len(inner) > 1 and inner[0].type in ("#", "!") else ""
    if not inner or prefix == "!":
        return Op("unknown")
    name, _, index = text_of(inner[0]).rstrip("]").partition("[")
    operator = "length" if prefix else text_of(inner[1]) if len(inner) > 1 else ""
    operand = Op("word", tuple(piece for child in inner[2:] for piece in _pieces(child, quoted)))
    return Op("variable", (operand,), (name, index, operator, quoted), node.start_point[0])
