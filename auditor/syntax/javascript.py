"""JavaScript and TypeScript as a tree."""

import sys
from functools import cache, cached_property, lru_cache
from importlib import import_module
from typing import TYPE_CHECKING

from auditor.project import limits
from auditor.project.errors import LimitError

if TYPE_CHECKING:
    import tree_sitter

_HARMLESS_BYTES = 16_000
_TRIAL = f"""\
import sys, tree_sitter
package, grammar = sys.argv[1:]
parser = tree_sitter.Parser(tree_sitter.Language(getattr(__import__(package), grammar)()))
if sys.platform == "linux":
    import resource
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_AS, ({limits.PARSING_MEGABYTES << 20},) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, ({limits.PROJECT_SECONDS},) * 2)
parser.parse(sys.stdin.buffer.read())
"""


class ScriptNode:
    """A tree-sitter node that remembers what it is asked, since a script is interpreted many times."""

    def __init__(self, node: "tree_sitter.Node") -> None:
        self._node = node
        self.type = node.type
        self.line = node.start_point[0]  # from 0
        self._fields: dict[str, ScriptNode | None] = {}

    @cached_property
    def text(self) -> str:
        return (self._node.text or b"").decode(errors="replace")

    @cached_property
    def children(self) -> list["ScriptNode"]:
        return [ScriptNode(child) for child in self._node.named_children if child.type != "comment"]

    @cached_property
    def positions(self) -> list[int]:
        """How many commas precede each child, which in `[, a]` is not its index."""
        positions, commas = [], 0
        for child in self._node.children:
            if child.type == ",":
                commas += 1
            elif child.is_named and child.type != "comment":
                positions.append(commas)
        return positions

    @cached_property
    def keywords(self) -> frozenset[str]:
        """Its own unnamed tokens, such as `async` or `of`."""
        return frozenset(child.type for child in self._node.children if not child.is_named)

    def get(self, field: str) -> "ScriptNode | None":
        """The child in this field of the grammar, such as `body`."""
        if field not in self._fields:
            child = self._node.child_by_field_name(field)
            self._fields[field] = ScriptNode(child) if child else None
        return self._fields[field]

    def __getitem__(self, field: str) -> "ScriptNode":
        child = self._fields.get(field) or self.get(field)
        assert child, field
        return child


@cache
def _parser(package: str, grammar: str) -> "tree_sitter.Parser":
    from tree_sitter import Language, Parser

    return Parser(Language(getattr(import_module(package), grammar)()))


@lru_cache(maxsize=128)
def parse_javascript(text: str, *, typescript: bool) -> ScriptNode | None:
    """None where the text is not valid, is past the grammar, or needs too much memory."""
    grammar = (
        ("tree_sitter_typescript", "language_typescript") if typescript else ("tree_sitter_javascript", "language")
    )
    data = text.encode(errors="replace")
    if len(data) > _HARMLESS_BYTES and not _parses_in_a_child(data, *grammar):
        return None
    root = _parser(*grammar).parse(data).root_node
    return None if root.has_error else ScriptNode(root)


def _parses_in_a_child(data: bytes, package: str, grammar: str) -> bool:
    """Whether a child process parses the text within its limits.

    On crafted text tree-sitter takes quadratic time and memory or overflows its stack, and cannot be stopped.
    """
    import subprocess

    # -P: the working directory is the audited project, whose modules must not be imported.
    command = [sys.executable, "-P", "-c", _TRIAL, package, grammar]
    try:
        return subprocess.run(command, input=data, capture_output=True, timeout=limits.PROJECT_SECONDS).returncode == 0
    except subprocess.TimeoutExpired:
        raise LimitError(f"a guard takes over {limits.PROJECT_SECONDS} s to parse") from None
