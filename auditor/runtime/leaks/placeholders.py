"""Filling in the placeholders of a route. One that has no value leaves its route out."""

import base64
import json
import re
import shlex
from collections.abc import Mapping
from functools import cache

from auditor.catalog.routes import Route
from auditor.runtime.leaks.targets import HarmlessFiles

Values = Mapping[str, str | None]
_PLACEHOLDER = re.compile(r"(?<!\$)\{([a-z_]{2,})\}")


@cache
def names_in(text: str) -> frozenset[str]:
    return frozenset(_PLACEHOLDER.findall(text))


def filled(text: str, values: Values) -> str | None:
    if any(values.get(name) is None for name in names_in(text)):
        return None
    return _PLACEHOLDER.sub(lambda found: values[found[1]] or "", text).rstrip(" ")


def route_text(route: Route, values: Values) -> str | None:
    if route.code:
        code = filled(route.code, values)
        values = {**values, "code": code and shlex.quote(code)}
    return filled(route.text, values)


def wrapper_values(command: str, simple: str | None, scratch: HarmlessFiles) -> dict[str, str | None]:
    """For wrappers.yaml. `simple` has the same effect as `command`, and is one program with its arguments."""
    start, _, last_word = (simple or "").rpartition(" ")
    ends_in_a_plain_word = bool(start) and not {"'", '"'} & set(last_word)
    return {
        "command": command,
        "simple": simple,
        "continued": f"{start} \\\n  {last_word}" if ends_in_a_plain_word else None,
        "command_literal": json.dumps(command, ensure_ascii=False),
        "encoded": base64.b64encode(command.encode(errors="replace")).decode(),
        "script": scratch.helper("task.sh", command),
    }


def mention(text: str) -> str | None:
    """The text, if it can stand inside double quotes as it is."""
    return None if re.search(r'["$`\\!\n]', text) else text
