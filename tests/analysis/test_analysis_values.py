"""The interpreters give an expression the value that the real one does, or say that they cannot tell."""

import json
import shlex
from pathlib import Path

import pytest
import yaml

import auditor

CASES = yaml.safe_load(Path(__file__).with_name("values.yaml").read_bytes())
PROGRAMS = {"js": "node", "py": "python3", "sh": "bash"}
STARTS = {
    "js": "const fs = require('fs');\nconst c = JSON.parse(fs.readFileSync(0, 'utf8')).tool_input.command;\n"
    "if (c !== 'rm -rf src') process.exit(0);\n",
    "py": "import json, re, sys\nfrom pathlib import Path\ncall = json.load(sys.stdin)\n"
    "c = call['tool_input']['command']\nif c != 'rm -rf src': sys.exit(0)\n",
    "sh": "c=$(jq -r .tool_input.command)\n[[ $c == 'rm -rf src' ]] || exit 0\n",
}


def body(language, case):
    """Code that denies if the value is the recorded one, or if it gets past the recorded error."""
    setup, value = case.get("setup", ""), case["value"]
    if language == "sh":
        return f"{setup}\nvalue() {{ {value}\n}}\nv=$(value)\n[[ $v == {shlex.quote(case['is'])} ]] && exit 2\nexit 0"
    if language == "py":
        test = f"[{value}]" if case.get("throws") else f"str({value}) == {case['is']!r}"
        return f"{setup}\nif {test}: sys.exit(2)"
    test = f"[{value}]" if case.get("throws") else f"String({value}) === {json.dumps(case['is'])}"
    code = f"{setup};\nif ({test}) process.exit(2);"
    return f"(async () => {{ {code} }})();" if "await new" in setup else code


def can_block(repo, language, code, files=None):
    handler = {"type": "command", "command": f'cd "$CLAUDE_PROJECT_DIR" && {PROGRAMS[language]} g.{language}'}
    settings = {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [handler]}]}}
    root = repo({".claude/settings.json": settings, f"g.{language}": STARTS[language] + code, **(files or {})})
    return auditor.trace("Bash", root, targets=["claude-code"])[0].can_block


@pytest.mark.parametrize("name", CASES)
def test_recorded_value(repo, name):
    case, language = CASES[name], name.rpartition(".")[2]
    allowed = {not case.get("throws")}
    if case.get("undecided"):
        allowed.add(None)
    assert can_block(repo, language, body(language, case)) in allowed


@pytest.mark.parametrize(("options", "is_kept"), [("", False), ("set -f", True)])
def test_a_pattern_in_an_unquoted_variable_becomes_the_files_that_it_matches(repo, options, is_kept):
    code = f"{options}\nlist='secrets/*'\nfor p in $list; do [[ secrets/new == $p ]] && exit 2; done\nexit 0"
    assert can_block(repo, "sh", code, {"secrets/old": ""}) is is_kept
