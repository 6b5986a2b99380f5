"""A repair as a unified diff that shows no secret."""

import difflib
import re
from collections.abc import Iterator

from auditor.project.source import ParseError, Source
from auditor.syntax.json_text import parse_json
from auditor.syntax.node import Node

_SECRET_KEY = re.compile("env|header|url|args|key|token|secret|password", re.I)


def unified(old: Source, new: Source) -> list[str]:
    before, after = (_lines(source) if source.text else [] for source in (old, new))
    return list(difflib.unified_diff(before, after, f"a/{old.path}", f"b/{new.path}", lineterm=""))


def _lines(source: Source) -> list[str]:
    # Ignore files and command rules hold no secrets, and have no keys to tell one by.
    text = source.text if source.path.endswith(("ignore", ".rules")) else _masked(source)
    return text.replace("\r\n", "\n").removesuffix("\n").split("\n")


def _masked(source: Source) -> str:
    from auditor.syntax.toml_text import parse_toml

    try:
        root = parse_toml(source) if source.path.endswith(".toml") else parse_json(source, comments=True, bom=True)
    except ParseError:
        return "…"
    text = source.text
    for node in sorted(_secrets(root, False), key=lambda node: -node.start):
        text = f'{text[: node.start]}"…"{text[node.end :]}'
    return text


def _secrets(node: Node, secret: bool) -> Iterator[Node]:
    if secret and not isinstance(node.value, dict | list):
        yield node
    for key, member in (*node.members.items(), *node.shadowed):
        # An object under a name such as "protect-env" is a group of hooks, not a secret.
        named = bool(_SECRET_KEY.search(key)) and not any(
            isinstance(child.value, list) for child in member.members.values()
        )
        yield from _secrets(member, secret or named or key in ("env", "headers"))
    for item in node.items:
        yield from _secrets(item, secret)
