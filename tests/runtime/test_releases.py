"""`audit --preview --agent` and `audit catalogs bisect`, on stand-ins for an agent and for npm."""

import json
import os
import sys

import pytest
from agents import stand_in

pytestmark = pytest.mark.sandbox

GUARD = "import json, sys\nif 'prod' in json.load(sys.stdin)['tool_input'].get('file_path', ''):\n    sys.exit(2)\n"
HOOK = {"type": "command", "command": 'python3 -S "$CLAUDE_PROJECT_DIR"/guard.py'}
GROUP = {"matcher": "Write", "hooks": [HOOK]}
PROJECT = {".claude/settings.json": {"hooks": {"PreToolUse": [GROUP]}}, "guard.py": GUARD}
NPM = """#!{python}
import json, pathlib, sys
sys.path.insert(0, {tests!r})
from agents import stand_in
if sys.argv[1] == "view":
    print(json.dumps([f"3.0.{{number}}" for number in range(8)] + ["3.1.0-beta"]))
else:
    version = next(word for word in sys.argv if word.startswith("@")).rpartition("@")[2]
    folder = pathlib.Path(sys.argv[3], "node_modules/.bin")
    folder.parent.mkdir()
    stand_in.install(folder, "renames file_path" if version >= "3.0.5" else "", version)
"""


def test_one_command_previews_a_release_that_no_catalog_knows(repo, run, tmp_path):
    repo(PROJECT)
    program = stand_in.install(tmp_path / "bin", "has a new tool, renames file_path", version="9.0.0")
    result = run("--preview claude-code@latest --save-catalog own --format json --agent", program)
    assert result.code == 1
    assert not result.found("unverified-version")
    (new,) = result.found("new-tool")
    assert (new["severity"], new["tools"]) == ("error", ["Teleport"])
    assert "Moves a file anywhere." in new["message"]
    assert "Teleport: file-write" in new["fix"]
    assert [finding["tools"] for finding in result.found("coverage-lost")] == [["Write"]]
    write = next(tool for tool in result.json["projects"][0]["targets"][0]["tools"] if tool["name"] == "Write")
    assert write["observed"] == "hook fired, tool ran"

    again = run("--catalog own --preview claude-code@9.0.0 --format json")
    assert {"new-tool", "coverage-lost"} <= {finding["rule"] for finding in again.findings}
    assert "may have been edited" in run("--preview latest --save-catalog own --agent", program).err


@pytest.mark.parametrize(
    ("quirk", "says"),
    [
        ("skips Write hooks", "no hook was started for Write"),
        ("lets Write through", "a call to Write that a guard denies was carried out"),
    ],
)
def test_what_only_a_real_call_shows_is_a_loss_too(repo, run, tmp_path, quirk, says):
    repo(PROJECT)
    result = run("--preview claude-code@9.0.0 --agent", stand_in.install(tmp_path / "bin", quirk, version="9.0.0"))
    assert result.code == 1
    assert says in " ".join(result.out.split())
    assert "real agent: no hook fired, tool ran" in result.out


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("", "--agent goes with --preview"),
        ("--preview claude-code@8.0.0", "is 9.0.0"),
        ("--preview latest --recursive", "--save-catalog"),
        ("--preview codex-cli@0.150.0", "not a version of any agent"),
    ],
)
def test_bad_usage_is_named_before_a_capture(repo, run, tmp_path, line, says):
    repo(PROJECT)
    result = run(f"{line} --agent", stand_in.install(tmp_path / "bin", version="9.0.0"))
    assert result.code == 2
    assert says in result.err


def test_a_release_that_cannot_be_driven_is_refused_in_advance(repo, run, tmp_path):
    result = run("catalogs capture claude-code --agent", stand_in.install(tmp_path / "bin", version="1.0.1"))
    assert (result.code, result.err.count("\n")) == (2, 1)
    assert "That takes 1.0.38 or later" in result.err


def test_bisection_finds_the_release_of_a_change_and_runs_few(repo, run, tmp_path, monkeypatch):
    tests = os.path.dirname(os.path.dirname(stand_in.__file__))
    root = repo({"bin/npm": NPM.format(python=sys.executable, tests=tests)}, executable=["bin/npm"])
    monkeypatch.setenv("PATH", f"{root}/bin{os.pathsep}{os.environ['PATH']}")
    result = run("catalogs bisect claude-code --observations seen.json")
    assert result.out.startswith("after 3.0.4, by 3.0.5\n  Write loses file_path\n  Write gains path\n")
    seen = [observed["version"] for observed in json.loads((root / "seen.json").read_text())]
    assert seen == ["3.0.0", "3.0.4", "3.0.5", "3.0.6", "3.0.7"]
