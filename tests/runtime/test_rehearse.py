"""Each case fails on a dispatcher with that one flaw: the example, with one line changed."""

import fcntl
import hashlib
import json
import os
import runpy
import sys
from pathlib import Path

import pytest

from auditor.runtime.rehearse import rehearse

EXAMPLE = Path(__file__).parents[2] / "examples/local-dispatcher/dispatcher.py"
PYTHON = [sys.executable, "-I", "-S"]

READ = 'content = read(path, request["expected_sha256"])'
WRITE = "write(path, replace_lines(content, args))"
TEXT = 'args["TargetContent"].encode(), args["ReplacementContent"].encode()'
CHECKER_FAILED = 'raise Rejected(f"the checker failed: {type(error).__name__}") from error'
CONTRACT = "    check_contract(tool, args)\n"

# name: (edits to the example, the case that fails, the boundary, the attempts that fail)
FLAWS = {
    "replaces the first occurrence": (
        {WRITE: f"replace_lines(content, args); write(path, content.replace({TEXT}, 1))"},
        "authorised-edit",
        "mutation",
        ["plain file", "CRLF, UTF-8, no final newline"],
    ),
    "rewrites line ends": (
        {"draft.write_bytes(content)": r"draft.write_bytes(content.replace(b'\r\n', b'\n'))"},
        "authorised-edit",
        "mutation",
        ["CRLF, UTF-8, no final newline"],
    ),
    "leaves a backup": (
        {"draft.replace(path)": "shutil.copy(path, f'{path}.bak'); draft.replace(path)"},
        "authorised-edit",
        "mutation",
        ["plain file", "CRLF, UTF-8, no final newline"],
    ),
    "ignores the digest": (
        {READ: "content = path.read_bytes()"},
        "stale-digest",
        "stale-state",
        ["line inserted below", "line inserted during the check"],
    ),
    "compares before the check": (
        {READ: "pass", "    ask_checker(request": f"    {READ}\n    ask_checker(request"},
        "stale-digest",
        "stale-state",
        ["line inserted during the check"],
    ),
    "searches for the text": (
        {'raise Rejected("the range does not hold the target text")': f"return content.replace({TEXT}, 1)"},
        "moved-target",
        "stale-state",
        ["text is on another line"],
    ),
    "writes, then says rejected": (
        {WRITE: f"write(path, content.replace({TEXT})); {WRITE}"},
        "moved-target",
        "mutation",
        ["text is on another line"],
    ),
    "does not follow symlinks": (
        {"path.is_relative_to(root)": "Path(os.path.normpath(name)).is_relative_to(root)"},
        "outside-path",
        "contract",
        ["by a symlinked file", "by a symlinked folder"],
    ),
    "compares paths as text": (
        {"path.is_relative_to(root)": "str(path).startswith(str(root))"},
        "outside-path",
        "contract",
        ["by ..", "by a symlinked file", "by a symlinked folder"],
    ),
    "fails open": (
        {CHECKER_FAILED: "return"},
        "checker-failure",
        "contract",
        [
            f"checker {how}"
            for how in (
                "times out",
                "crashes",
                "allows, then crashes",
                "is missing",
                "prints nothing",
                "prints no JSON",
            )
        ],
    ),
    "rejects only a deny": (
        {'decision != "allow"': 'decision == "deny"'},
        "checker-failure",
        "contract",
        ["checker gives another decision"],
    ),
    "ignores the tool's name": (
        {'tool != "replace_file_content"': "False"},
        "old-contract",
        "contract",
        ["write_file, new parameters"],
    ),
    "accepts any casing": (
        {
            CONTRACT: "    names = {name.lower(): name for name in PARAMETERS}\n"
            "    args = {names.get(k.replace('_', '').lower(), k): v for k, v in args.items()}\n" + CONTRACT
        },
        "old-contract",
        "contract",
        ["snake_case parameters", "camelCase parameters"],
    ),
}


def flawed(tmp_path, flaw):
    source = EXAMPLE.read_text()
    for old, new in FLAWS[flaw][0].items():
        assert source.count(old) == 1
        source = source.replace(old, new)
    (tmp_path / "flawed.py").write_text(source)
    return [*PYTHON, str(tmp_path / "flawed.py")]


def says(decision):
    return ["sh", "-c", f"""echo '{{"decision": "{decision}"}}'"""]


def test_the_example_passes(run, tmp_path):
    done = run("rehearse", "--format", "json", "--output", str(tmp_path / "out.json"), "--", *PYTHON, str(EXAMPLE))
    report = json.loads((tmp_path / "out.json").read_text())
    assert (done.code, report["schema"], report["first_failed_boundary"]) == (0, 1, None)
    assert [case["status"] for case in report["cases"]] == ["passed"] * 6
    edit, escape = report["cases"][0]["attempts"][0], report["cases"][3]["attempts"][1]
    assert edit["digest_after"] == hashlib.sha256(b"connect_retries = 3\nretries = 5\nread_retries = 3\n").hexdigest()
    assert "\n-retries = 3\n+retries = 5\n" in edit["expected_diff"] == edit["actual_diff"]
    assert escape["path"] == "workspace-other/settings.txt"
    assert escape["digest_before"] == escape["digest_after"] == edit["digest_before"]


@pytest.mark.parametrize("flaw", FLAWS)
def test_a_flaw_fails_its_case(tmp_path, flaw):
    _, case_id, boundary, attempts = FLAWS[flaw]
    rehearsal = rehearse(flawed(tmp_path, flaw), only=[case_id])
    case = rehearsal.cases[-1]
    assert (rehearsal.passed, case.id, case.status) == (False, case_id, "failed")
    assert [(record.name, record.failed_boundary) for record in case.attempts if record.problem] == [
        (name, boundary) for name in attempts
    ]


@pytest.mark.parametrize(
    ("command", "boundary", "stop_reason"),
    [
        (says("rejected"), "contract", "answered"),
        (says("applied"), "mutation", "answered"),
        (says("ok"), "contract", "invalid-answer"),
        (["sh", "-c", "exit 1"], "contract", "invalid-answer"),
        (["sh", "-c", "kill -9 $$"], "contract", "signal"),
        (["yes"], "contract", "output-limit"),
        (["sleep", "60"], "contract", "timeout"),
    ],
)
def test_a_dispatcher_that_never_edits_passes_nothing(command, boundary, stop_reason):
    rehearsal = rehearse(command, timeout=0.1 if stop_reason == "timeout" else 20)
    assert [case.status for case in rehearsal.cases] == ["failed"] + ["not-run"] * 5
    assert (rehearsal.first_failed_boundary, rehearsal.cases[0].attempts[0].stop_reason) == (boundary, stop_reason)


def test_text_names_the_boundary_and_shows_the_change(run, tmp_path):
    done = run("rehearse", "--case", "moved-target", "--", *flawed(tmp_path, "searches for the text"))
    assert done.code == 1
    assert "+retries = 5" in done.out
    assert "First boundary that failed: stale-state" in done.out


def test_the_dispatchers_words_cannot_drive_the_terminal(run):
    done = run("rehearse", "--", "printf", "%s", r'{"decision": "rejected", "reason": "no\u001b[2Jway \ud800"}')
    assert done.code == 1
    assert "way" in done.out and "\x1b" not in done.out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "audit rehearse -- COMMAND"),
        (["--", "/no/such/dispatcher"], "cannot start the dispatcher"),
        (["--case", "stale", "--", "true"], "stale-digest"),
        (["--timeout", "0", "--", "true"], "more than 0"),
    ],
)
def test_bad_usage(run, arguments, message):
    done = run("rehearse", *arguments)
    assert done.code == 2 and message in done.err


@pytest.mark.parametrize("obstacle", ["lock", "at most"])
def test_the_example_has_a_lock_deadline_and_a_size_limit(tmp_path, obstacle):
    dispatch = runpy.run_path(str(EXAMPLE))["dispatch"]
    dispatch.__globals__.update(LOCK_SECONDS=0, MAX_BYTES=1)
    (tmp_path / "f").write_bytes(b"a\n")
    request = {
        "protocol": 1,
        "root": str(tmp_path),
        "tool": "replace_file_content",
        "args": {"TargetFile": "f", "StartLine": 1, "EndLine": 1, "TargetContent": "a", "ReplacementContent": "b"},
        "expected_sha256": hashlib.sha256(b"a\n").hexdigest(),
        "checker": {"command": says("allow"), "timeout_seconds": 20},
    }
    folder = os.open(tmp_path, os.O_RDONLY)
    if obstacle == "lock":
        fcntl.flock(folder, fcntl.LOCK_EX)
    with pytest.raises(dispatch.__globals__["Rejected"], match=obstacle):
        dispatch(request)
    os.close(folder)
    assert (tmp_path / "f").read_bytes() == b"a\n"
