"""Settings beside the hooks. tests/recorded/ has the real agents' answers; these are the messages and the parsing."""

import json
import random
import tomllib

import pytest

from auditor.project.source import ParseError, Source
from auditor.syntax.toml_text import parse_toml

HOOKS = {"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "echo no >&2; exit 2"}]}]}}


@pytest.mark.parametrize(
    ("setting", "says"),
    [
        ({"includeCoAuthoredBy": "s3cret"}, "`includeCoAuthoredBy` must be true or false"),
        ({"enabledPlugins": {"lint@team": "s3cret"}}, "`enabledPlugins.lint@team` must be true or false or a list"),
        ({"statusLine": {"command": "s3cret"}}, "`statusLine` has no `type`"),
    ],
)
def test_a_mistyped_setting_is_named_and_its_value_is_not_shown(repo, run, setting, says):
    repo({".claude/settings.json": {**HOOKS, **setting}})
    [finding] = run("--format json").found("config-rejected")
    assert says in finding["message"]
    assert "s3cret" not in run().out


def test_a_file_that_keeps_codex_from_starting_takes_the_other_files_hooks_along(repo, run):
    repo({".codex/hooks.json": HOOKS, ".codex/config.toml": "model = 5\n"})
    result = run("--format json")
    assert [finding["rule"] for finding in result.findings if finding["severity"] != "note"] == ["config-rejected"]
    assert "guarded" not in result.coverage().values()
    [call] = run('probe --tool exec_command --input \'{"cmd": "ls"}\' --format json').json["calls"]
    assert call["outcome"] == "blocked"
    assert "refuses to start" in call["reason"]


def test_an_unknown_type_in_a_users_catalog_is_named(repo, run):
    catalog = """
        schema: 1
        provider: claude-code
        version: "2.1.400"
        evidence: {kind: docs, ref: x, date: 2027-01-01}
        behaviour: {setting_types: {add: {theme: strng}}}
    """
    repo({".claude/settings.json": {**HOOKS, "theme": "dark"}, "own/new.yaml": catalog})
    result = run("--catalog own")
    assert result.code == 2
    assert "Did you mean 'string'?" in result.err


def test_inline_tables_may_span_lines_whatever_their_strings_hold():
    chance = random.Random(1)
    strings = ['"} # ,"', "'{'", '"\\"{"', '"""a\n},"""', "'''#\n{''''", '""', "1"]

    def value(depth, loose, choices):
        kind = choices.choice(["string", "table", "array"] if depth else ["string"])
        if kind == "string":
            return choices.choice(strings)
        items = [value(depth - 1, loose, choices) for _ in range(choices.randint(1, 3))]
        if kind == "array":
            return "[ # {\n" + ",\n".join(items) + ",]"
        pairs = [f"k{number} = {item}" for number, item in enumerate(items)]
        return "{ # }\r\n" + "".join(f"{pair}, # '\n" for pair in pairs) + "}" if loose else f"{{{', '.join(pairs)}}}"

    for seed in (chance.random() for _ in range(200)):
        loose, strict = (f"a = {value(3, loose, random.Random(seed))}\n" for loose in (True, False))
        assert parse_toml(Source("x", loose), newer=True).value == tomllib.loads(strict), json.dumps(loose)


def test_an_error_after_a_multi_line_table_keeps_its_line():
    with pytest.raises(ParseError) as error:
        parse_toml(Source("x", "a = {\n b = 1,\n}\nc = ?\n"), newer=True)
    assert error.value.at.line == 4
