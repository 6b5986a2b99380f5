"""The modules that read and write data: `json`, `tomllib` and `urllib.parse`."""

import json
from urllib.parse import urlsplit

from auditor.analysis.core.json_text import dumps, is_meant_as_text
from auditor.analysis.core.values import (
    Arguments,
    Handle,
    List,
    NotFollowed,
    Record,
    Value,
    from_data,
)
from auditor.analysis.python.kinds import (
    DictView,
    is_binary,
    is_str,
    namespace,
)
from auditor.analysis.python.objects import LibraryFunction, Python

_LAYOUT_OPTIONS = ("indent", "sort_keys")
_WIDEST_INDENT = 8
_URL_PARTS = ("scheme", "netloc", "hostname", "port", "username", "password", "path", "query", "fragment")


def _json_dumps(python: Python, given: Arguments) -> Value:
    def serialisable(value: Value) -> Value:
        """The value itself where JSON can hold it, and else what the guard's `default` makes of it."""
        value = python.plain(value)
        is_special = isinstance(value, (Record, List, Handle)) and value.kind not in ("dict", "list", "tuple")
        is_special = is_special or isinstance(value, DictView)
        if not is_special and value not in python.datetimes:
            return value
        fallback = given.named.get("default")
        return python.apply(fallback, value) if fallback else python.fail("TypeError")

    space = "" if "separators" in given.named else " "
    written = dumps(python.run, given.get(0, "obj"), serialisable, space)
    if not isinstance(written, str) or (written.isascii() and given.named.keys().isdisjoint(_LAYOUT_OPTIONS)):
        return written
    indent = given.named.get("indent")
    return json.dumps(
        json.loads(written),
        indent=min(indent, _WIDEST_INDENT) if isinstance(indent, int) else None,
        separators=None if space else (",", ":"),
        ensure_ascii=python.truth(given.named.get("ensure_ascii", True)),
        sort_keys=python.truth(given.named.get("sort_keys")),
    )


def _json_dump(python: Python, given: Arguments) -> Value:
    python.write(given.get(1, "fp"), python.as_text(_json_dumps(python, given)))
    return None


def _json_loads(python: Python, given: Arguments) -> Value:
    if given.named.keys() - {"strict"}:
        raise NotFollowed("parses JSON with hooks of its own")
    source = python.plain(given.get(0))
    if is_meant_as_text(python.run, source):  # the guard takes an object of the payload for JSON text
        return source
    return python.parse_json(python.required_text(source), "json.JSONDecodeError")


def _json_load(python: Python, given: Arguments) -> Value:
    file = given.get(0)
    if is_str(file):
        python.fail("AttributeError")  # text has no `read`
    content = python.read(file) if isinstance(file, Handle) else file
    return _json_loads(python, Arguments([content], given.named))


def _toml_load(python: Python, given: Arguments) -> Value:
    """`tomllib.load` or `tomllib.loads`. A file must be open in binary mode."""
    import tomllib

    source = given.get(0)
    if isinstance(source, Handle):
        if not is_binary(source):
            python.fail("TypeError")
        source = python.read(source)
    if isinstance(source, str):
        try:
            return from_data(tomllib.loads(source))
        except tomllib.TOMLDecodeError:
            raise NotFollowed("reads TOML that is not valid") from None
    return python.run.derive("TOML", source, kind="any")


def _parse_url(python: Python, given: Arguments) -> Value:
    address = "" if given.get(0) is None else python.required_text(given.get(0))
    if not isinstance(address, str):
        return python.run.derive("urlparse", address, kind="any", filled=True)
    try:
        url = urlsplit(address)
        return namespace({part: getattr(url, part) for part in _URL_PARTS}, complete=False)
    except ValueError:
        python.fail("ValueError")


FUNCTIONS: dict[str, LibraryFunction] = {
    "json.dumps": _json_dumps,
    "json.dump": _json_dump,
    "json.loads": _json_loads,
    "json.load": _json_load,
    "tomllib.load": _toml_load,
    "tomllib.loads": _toml_load,
    "urllib.parse.urlparse": _parse_url,
    "urllib.parse.urlsplit": _parse_url,
}
