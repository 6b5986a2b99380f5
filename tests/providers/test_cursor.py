"""Cursor's rules, as the hook engine in its SDK has them."""

import json

import pytest

DENY = "if grep -q secret; then exit 2; fi"


def config(event="preToolUse", version=1, **entry):
    return {".cursor/hooks.json": {"version": version, "hooks": {event: [{"command": DENY, **entry}]}}}


@pytest.mark.parametrize(
    ("files", "why"),
    [
        (config(command=f"{DENY} # https://example.com"), "`//`"),
        (config(command=f"{DENY} # a/*", note="*/b"), "`/*`"),
        (config(version="1"), "`version` must be a number"),
        (config(failClosed="true"), "`failClosed`"),
        (config(timeout=0), "`timeout`"),
    ],
)
def test_one_flaw_puts_the_whole_file_in_doubt(repo, run, files, why):
    repo(files)
    result = run("--format json")
    assert why in result.found("config-rejected")[0]["message"]
    assert result.coverage()["Shell"] == "unknown"


def test_real_comments_globs_and_escaped_slashes_are_accepted(repo, run):
    text = json.dumps(config(command=f"{DENY} # a/* https://x")[".cursor/hooks.json"]).replace("//", "/\\/")
    repo({".cursor/hooks.json": f'// the "guard" // of the team\n{text}'})
    assert run("--format json").coverage()["Shell"] == "guarded"


@pytest.mark.parametrize(
    ("event", "matcher", "tool", "coverage"),
    [
        ("preToolUse", "Del", "Delete", "guarded"),
        ("preToolUse", "WebFetch", "Fetch", "uncovered"),
        ("beforeMCPExecution", "^MCP:", "MCP:*", "guarded"),
        ("beforeMCPExecution", "delete_.*", "MCP:*", "partial"),
        ("beforeMCPExecution", "^delete_", "MCP:*", "uncovered"),
        ("beforeMCPExecution", "mcp__github__.*", "MCP:*", "uncovered"),
    ],
)
def test_a_matcher_is_searched_for_anywhere(repo, run, event, matcher, tool, coverage):
    repo(config(event, matcher=matcher))
    assert run("--format json").coverage()[tool] == coverage


@pytest.mark.parametrize(
    ("matcher", "tool", "coverage"),
    [
        ("Edit | Bash", "Shell", "guarded"),
        ("^Bash$", "Shell", "uncovered"),
        ("(Edit|Write)", "Write", "guarded"),
        ("mcp__.*", "MCP:*", "uncovered"),
        ("mcp__github__.*", "MCP:*", "guarded"),
        ("mcp__github__merge", "MCP:*", "partial"),
    ],
)
def test_claude_matchers_are_translated_entry_by_entry(repo, run, matcher, tool, coverage):
    group = {"matcher": matcher, "hooks": [{"type": "command", "command": "sh", "args": ["guard.sh"]}]}
    repo({".claude/settings.json": {"hooks": {"PreToolUse": [group]}}, "guard.sh": DENY})
    assert run("--target cursor --format json").coverage()[tool] == coverage


@pytest.mark.parametrize(
    ("output", "outcome"),
    [
        ('{"decision": "block"}', "blocked"),
        ('{"continue": false}', "blocked"),
        ('log\n{"permission": "allow"}', "runs"),
    ],
)
def test_answers_in_other_forms(repo, run, output, outcome):
    repo({**config(command="cat answer"), "answer": output})
    assert f'"outcome": "{outcome}"' in run("probe --no-sandbox --shell ls --format json").out


@pytest.mark.parametrize("field", ["mcp_server_name", "mcp_server_url", "url", "command"])
def test_an_mcp_guard_may_read_the_server(repo, run, field):
    guard = f"import json, sys\nif 'pay' in json.load(sys.stdin).get('{field}', ''):\n    sys.exit(2)\n"
    repo({**config("beforeMCPExecution", command="python3 guard.py"), "guard.py": guard})
    assert run("--format json").coverage()["MCP:*"] == "guarded"
