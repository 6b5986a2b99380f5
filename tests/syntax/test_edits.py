import itertools
import json
import tomllib

import pytest

from auditor.project.source import Source
from auditor.syntax.edits import nest_handler, set_member
from auditor.syntax.json_text import parse_json
from auditor.syntax.toml_text import parse_toml

FLAT = {"matcher": "a,b", "type": "command", "command": 'é "x" # y', "timeout": 5}
NESTED = {"matcher": "a,b", "hooks": [{"type": "command", "command": 'é "x" # y', "timeout": 5}]}
ORDERS = list(itertools.permutations(FLAT))


def applied(text, edits):
    [edit] = edits
    return text[: edit.start] + edit.text + text[edit.end :]


def json_forms(keys):
    for indent, line_end in [(None, "\n"), (2, "\n"), ("\t", "\r\n")]:
        yield json.dumps({key: FLAT[key] for key in keys}, indent=indent, ensure_ascii=False).replace("\n", line_end)


def toml_forms(keys):
    pairs = [f"{key} = {json.dumps(FLAT[key], ensure_ascii=False)}" for key in keys]
    yield f"[hooks]\nE = [{{{', '.join(pairs)}}}]\n"
    yield "[[hooks.E]]\n" + "\n".join(pairs)
    yield "[[hooks.E]]\r\n" + "".join(f"  {pair} # note\r\n" for pair in pairs) + "\r\n[other]\r\n"


@pytest.mark.parametrize("keys", ORDERS)
def test_json_edits_in_any_key_order_and_layout(keys):
    for text in json_forms(keys):
        group = parse_json(Source("f", text))
        for edits, expected in [
            (nest_handler(group, "E"), NESTED),
            (set_member(group, "k", True), {**FLAT, "k": True}),
        ]:
            result = applied(text, edits)
            assert json.loads(result) == expected
            assert result.count("\r\n") == (result.count("\n") if "\r" in text else 0)


@pytest.mark.parametrize("keys", ORDERS)
def test_toml_edits_in_any_key_order_and_layout(keys):
    for text in toml_forms(keys):
        [group] = parse_toml(Source("f", text)).get("hooks", "E").items
        for edits, expected in [(nest_handler(group, "E"), NESTED), (set_member(group, "k", "v"), {**FLAT, "k": "v"})]:
            result = applied(text, edits)
            assert tomllib.loads(result)["hooks"]["E"] == [expected]
            assert result.count("# note") == text.count("# note")
            assert result.count("\r\n") == (result.count("\n") if "\r" in text else 0)
