"""Our own YAML formats, checked against their JSON Schema with errors that name the line and the nearest key."""

import json
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from auditor.project.errors import AuditError, unknown
from auditor.project.resources import SCHEMAS
from auditor.project.source import ParseError, Source
from auditor.syntax.node import Node
from auditor.syntax.yaml_text import parse_yaml

_TYPE_NAMES = {"object": "a mapping", "array": "a list", "string": "text", "boolean": "true or false"}
_PASTE_HINTS = {r"^ *\t": "; indent with spaces, not tabs", "^```": "; remove the Markdown fence"}


def parse_own(source: Source) -> Node:
    """Parse a policy or catalog. A duplicate key is refused, as YAML would drop the first without a word."""
    try:
        root = parse_yaml(source)
    except ParseError as error:
        line = source.text[source.offset(error.at.line) :].partition("\n")[0]
        hints = (hint for pattern, hint in _PASTE_HINTS.items() if re.search(pattern, line))
        raise AuditError(f"{error}{next(hints, '')}") from None
    for node in _descendants(root):
        for key, first in node.shadowed:
            raise AuditError(f"{node.members[key].key_at}: {key!r} is already given on line {first.key_at.line}")
    return root


def validate(root: Node, schema: str) -> None:
    """Raise AuditError where `root` breaks `schemas/<schema>.schema.json`."""
    from jsonschema.exceptions import best_match

    error: Any = best_match(_validator(schema).iter_errors(root.value))
    if error is None:
        return
    node = root
    for step in error.absolute_path:
        node = node.items[step] if isinstance(step, int) else node.members[step]
    if error.validator == "additionalProperties":
        known_keys = error.schema["properties"]
        key = next(key for key in node.members if key not in known_keys)
        raise AuditError(f"{node.members[key].key_at}: {unknown('key', key, known_keys)}")
    raise AuditError(f"{node.at}: {_wrong_value(error, node)}")


def _wrong_value(error: Any, node: Node) -> str:
    """A validator's error about one value, in plain words."""
    keys = [step for step in error.absolute_path if isinstance(step, str)]
    name = keys[-1] if keys else "the file"
    expected = error.validator_value
    match error.validator:
        case "enum":
            typed = node.value if isinstance(node.value, str) else node.at.marked
            choices = dict.fromkeys(str(choice) for choice in expected if choice is not None)
            return unknown(f"value for {name}:", typed, choices)
        case "type":
            types = [expected] if isinstance(expected, str) else expected
            forms = (_TYPE_NAMES.get(kind, f"an {kind}") for kind in types if kind != "null")
            hint = "; put it in quotes" if "string" in types and isinstance(node.value, int) else ""
            return f"{name} must be {' or '.join(forms)}{hint}"
        case "pattern" | "const" if "description" in error.schema:
            return f"{name} must be {error.schema['description']}"
        case "maxItems":
            return f"{name} may have at most {expected} entries"
    return str(error.message)[:200]


def schema_keys(schema: str) -> list[str]:
    return list(_validator(schema).schema["properties"])


@cache
def _validator(schema: str) -> Any:
    from jsonschema import Draft202012Validator

    return Draft202012Validator(json.loads((SCHEMAS / f"{schema}.schema.json").read_bytes()))


def _descendants(node: Node) -> Iterator[Node]:
    yield node
    for child in (*node.members.values(), *node.items):
        yield from _descendants(child)
