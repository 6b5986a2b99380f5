"""Seeded properties of the position parsers: they agree with the reference parser, and every span holds its value."""

import json
import random
import tomllib

import pytest
import yaml

from auditor.project.errors import LimitError
from auditor.project.source import ParseError, Source
from auditor.syntax.json_text import parse_json
from auditor.syntax.toml_text import parse_toml
from auditor.syntax.yaml_text import parse_yaml

TEXTS = ["", "a", "é€😀", 'say "hi"', "back\\slash", "// no comment", "/* nor this */", "{[,:", "two\nlines", "a.b"]


def value(rng, depth=3):
    kind = rng.randrange(6 if depth else 3)
    if kind < 3:
        return [rng.choice(TEXTS), rng.randint(-99, 99), rng.random() < 0.5][kind]
    return table(rng, depth - 1) if kind < 5 else [value(rng, depth - 1) for _ in range(rng.randrange(4))]


def table(rng, depth=3):
    return {rng.choice(TEXTS[1:]): value(rng, depth) for _ in range(rng.randrange(5))}


def nodes(node):
    yield node
    for child in (*node.members.values(), *node.items):
        yield from nodes(child)


def mutated(rng, text):
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(text) + 1)
        text = (
            text[:at] + rng.choice([*'{}[],:="\\\n#*&-/.', "", "\0", "\udc80", "NaN"]) + text[at + rng.randrange(3) :]
        )
    return text


def as_toml(data, path=()):
    def inline(item):
        if isinstance(item, dict):
            return "{" + ", ".join(f"{inline(key)} = {inline(member)}" for key, member in item.items()) + "}"
        return f"[{', '.join(map(inline, item))}]" if isinstance(item, list) else json.dumps(item, ensure_ascii=False)

    lines, later = [], []
    for key, item in data.items():
        header = ".".join(map(inline, (*path, key)))
        if isinstance(item, dict):
            later.append(f"[{header}]\n{as_toml(item, (*path, key))}")
        elif isinstance(item, list) and item and all(isinstance(table, dict) for table in item):
            later += [f"[[{header}]]\n{as_toml(table, (*path, key))}" for table in item]
        else:
            lines.append(f"{inline(key)} = {inline(item)} # é\n")
    return "".join(lines + later)


def check_json_spans(rng):
    data = table(rng)
    text = json.dumps(data, indent=rng.choice([None, 1, "\t"]), ensure_ascii=rng.random() < 0.5)
    text = text.replace("\n", rng.choice(["\n", "\r\n"]))
    root = parse_json(Source("f", text), comments=rng.random() < 0.5)
    assert root.value == data
    for node in nodes(root):
        assert json.loads(text[node.start : node.end]) == node.value
        assert text.split("\n")[node.at.line - 1][node.at.column - 1 :].startswith(node.at.marked)
        assert all(json.loads(text[slice(*member.key_span)]) == key for key, member in node.members.items())


def check_json_validity(rng):
    text = mutated(rng, json.dumps(table(rng)))
    try:
        expected = json.loads(text, parse_constant=int)
    except ValueError:
        with pytest.raises(ParseError):
            parse_json(Source("f", text))
    else:
        assert parse_json(Source("f", text)).value == expected


def check_toml_spans(rng):
    data = table(rng)
    text = as_toml(data)
    root = parse_toml(Source("f", text))
    assert root.value == data
    for node in nodes(root):
        if not isinstance(node.value, dict | list):
            assert tomllib.loads(f"x = {text[node.start : node.end]}")["x"] == node.value


def check_yaml_spans(rng):
    data = table(rng)
    text = yaml.safe_dump(data, allow_unicode=True, default_flow_style=rng.random() < 0.5, width=999)
    root = parse_yaml(Source("f", rng.choice(["", "\ufeff"]) + text))
    assert root.value == data
    for node in nodes(root):
        if isinstance(node.value, int):
            assert yaml.safe_load(node.source.text[node.start : node.end]) == node.value


def check_damaged_text_is_refused_cleanly(rng):
    parse, text = rng.choice([(parse_toml, as_toml(table(rng))), (parse_yaml, yaml.safe_dump(table(rng)))])
    text = mutated(rng, text)
    try:
        assert all(node.at.line <= text.count("\n") + 1 for node in nodes(parse(Source("f", text))))
    except ParseError as error:
        assert 1 <= error.at.line <= text.count("\n") + 1


PROPERTIES = [
    check_json_spans,
    check_json_validity,
    check_toml_spans,
    check_yaml_spans,
    check_damaged_text_is_refused_cleanly,
]


@pytest.mark.parametrize("check", PROPERTIES)
def test_property(check):
    for seed in range(200):
        check(random.Random(seed))


def test_yaml_keeps_what_was_typed():
    text = "version: 2.10\nlevel: off\nuntil: 2027-03-01\nflag: True\ncount: 3\n"
    expected = {"version": "2.10", "level": "off", "until": "2027-03-01", "flag": True, "count": 3}
    assert parse_yaml(Source("f", text)).value == expected


@pytest.mark.parametrize(
    ("parse", "text"),
    [
        (parse_json, "[" * 5000 + "]" * 5000),
        (parse_yaml, "[" * 500 + "]" * 500),
        (parse_toml, "a = " + "[" * 5000 + "]" * 5000),
        (parse_toml, "a." * 5000 + "a = 1"),
        (parse_yaml, "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))),
    ],
    ids=["json", "yaml", "toml", "toml-key", "aliases"],
)
def test_past_a_limit_is_refused(parse, text):
    with pytest.raises(LimitError):
        parse(Source("f", text))
