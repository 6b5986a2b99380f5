"""The small tree that each language's parser is reduced to."""

import sys
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from auditor.guards.values import NotFollowed
from auditor.project import limits

if TYPE_CHECKING:
    from tree_sitter import Node, Parser

_HARMLESS_BYTES = 16_000
_TRIAL = f"""\
import sys, tree_sitter
package, grammar = sys.argv[1:]
parser = tree_sitter.Parser(tree_sitter.Language(getattr(__import__(package), grammar)()))
if sys.platform == "linux":
    import resource
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_AS, ({limits.PARSING_MEGABYTES << 20},) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, ({limits.PARSING_SECONDS},) * 2)
parser.parse(sys.stdin.buffer.read())
"""


@dataclass(eq=False, slots=True)
class Op:
    """A machine runs an `Op` with its method `_<kind>`, which says what `parts` and `data` hold."""

    kind: str
    parts: tuple["Op", ...] = ()
    data: Any = None
    line: int = 0  # from 0


@cache
def _parser(package: str, grammar: str) -> "Parser":
    from tree_sitter import Language, Parser

    return Parser(Language(getattr(import_module(package), grammar)()))


def syntax_tree(text: str, package: str, grammar: str = "language") -> "Node":
    data = text.encode(errors="replace")
    if len(data) > _HARMLESS_BYTES and not _parses_in_a_child(data, package, grammar):
        raise NotFollowed("takes too much time or memory to parse")
    root = _parser(package, grammar).parse(data).root_node
    if root.has_error:
        raise NotFollowed("has syntax that could not be parsed")
    return root


@lru_cache(maxsize=16)
def _parses_in_a_child(data: bytes, package: str, grammar: str) -> bool:
    """On crafted text tree-sitter takes quadratic time and memory or overflows its stack, and cannot be stopped."""
    import subprocess

    # -P: the working directory is the audited project, whose modules must not be imported.
    command = [sys.executable, "-P", "-c", _TRIAL, package, grammar]
    try:
        return subprocess.run(command, input=data, capture_output=True, timeout=10).returncode == 0
    except subprocess.TimeoutExpired:
        return False


def text_of(node: "Node | None") -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def children(node: "Node | None") -> list["Node"]:
    return [child for child in node.named_children if child.type != "comment"] if node else []
