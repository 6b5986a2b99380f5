"""Fields and tool names, against what each agent sends."""

import pytest
from guard_projects import audited, config


def guard(condition, payload="json.load(sys.stdin)"):
    deny = "print('no', file=sys.stderr); sys.exit(2)"
    return {"guard.py": f"import json, sys\ncall = {payload}\nif {condition}:\n    {deny}"}


def hosted_gate(condition):
    head = "import json, sys\ncall = json.load(sys.stdin)['tool_call']\n"
    return {".agents/gate.py": head + f"print(json.dumps({{'decision': 'deny' if {condition} else 'allow'}}))"}


@pytest.mark.parametrize(
    ("agent", "matcher", "right"),
    [("codex-cli", "apply_patch", "tool_input.command"), ("copilot-cli", "create", "toolArgs.path")],
)
def test_script_written_for_claude_finds_no_path(repo, agent, matcher, right):
    files = guard("'.env' in call.get('tool_input', {}).get('file_path', '')")
    result = audited(repo, files, agent, matcher=matcher, tool=matcher)
    assert (result.can_block, result.raised) == (False, {"wrong-input error"})
    assert right in result.findings[0].fix


def test_one_dead_field_beside_a_live_one_is_a_warning(repo):
    files = guard("'.env' in call['tool_input'].get('path', '') or 'KEY' in call['tool_input']['content']")
    result = audited(repo, files, matcher="Write", tool="Write")
    assert (result.can_block, result.raised) == (True, {"wrong-input warning"})


@pytest.mark.parametrize(
    "condition",
    [
        "'.env' in (call['tool_input'].get('path') or call['tool_input'].get('file_path'))",
        "'.env' in json.dumps(call['tool_input'])",
        "any('.env' in call['tool_input'].get(key, '') for key in ('command', 'file_path'))",
        "call['tool_name'] in ('Write', 'MultiEdit', 'write_file')",
        "call['tool_name'].lower() == 'write'",
    ],
)
def test_fallbacks_optional_fields_and_spare_names_are_fine(repo, condition):
    result = audited(repo, guard(condition), matcher="Write", tool="Write")
    assert (result.can_block, result.raised) == (True, set())


def test_a_field_that_no_catalog_lists_proves_nothing(repo):
    result = audited(repo, guard("call.get('cursor_version') == 'x'"), matcher="Write", tool="Write")
    assert (result.can_block, result.raised) == (None, set())


def test_one_script_under_two_matchers(repo, run):
    files = guard("'.env' in call['tool_input'].get('command', '') + call['tool_input'].get('file_path', '')")
    handler = {"type": "command", "command": 'python3 "$CLAUDE_PROJECT_DIR"/guard.py'}
    groups = [{"matcher": matcher, "hooks": [handler]} for matcher in ("Bash", "Write")]
    repo({**files, ".claude/settings.json": {"hooks": {"PreToolUse": groups}}})
    assert not run("--format json").found("wrong-input")


def test_shared_library_may_read_more_than_this_guard_needs(repo):
    files = {
        "guard.py": "import sys, lib\nif 'rm' in lib.command:\n    sys.exit(2)",
        "lib.py": "import json, sys\ngiven = json.load(sys.stdin)['tool_input']\n"
        "command, path = given.get('command'), given.get('file_path')",
    }
    assert not audited(repo, files).raised


@pytest.mark.parametrize(("matcher", "missed"), [("*", [("Monitor",)]), ("Bash", [])])
def test_monitor_arrives_under_its_own_name_only_with_a_wide_matcher(repo, matcher, missed):
    files = guard("call['tool_name'] == 'Bash' and 'rm' in call['tool_input']['command']")
    assert [finding.tools for finding in audited(repo, files, matcher=matcher).findings] == missed


def test_cursor_says_shell(repo):
    result = audited(repo, guard("call['tool_name'] == 'Bash' and 'rm' in call['tool_input']['command']"), "cursor")
    assert (result.can_block, result.raised) == (False, {"wrong-input error"})
    assert "Shell" in result.findings[0].fix


def test_dead_name_that_leaves_a_sibling_out(repo):
    result = audited(repo, guard("call['tool_name'] in ('write_file', 'edit_file')"), "gemini-cli", matcher="*")
    assert [(finding.severity, finding.tools) for finding in result.findings] == [("error", ("replace",))]


@pytest.mark.parametrize("condition", ["call['name'] == 'execute_code'", "'x' in call['args'].get('cmd', '')"])
def test_disputed_names_cause_no_error(repo, condition):
    result = audited(repo, hosted_gate(condition), "antigravity", "python3 /.agents/gate.py")
    assert result.can_block is None
    assert "wrong-input error" not in result.raised


@pytest.mark.parametrize(
    ("condition", "says"),
    [
        ("call['name'] == 'write_file' and 'x' in str(call['args'])", "write_to_file"),
        ("call['name'] in ('write_file', 'delete_file')", "write_to_file"),
        ("'x' in call['args'].get('path', '')", "TargetFile"),
        ("'x' in call['args'].get('path', call['args'].get('TargetFile'))", None),
    ],
)
def test_preview_flags_renamed_inputs(repo, run, condition, says):
    repo({**hosted_gate(condition), **config("antigravity", "python3 /.agents/gate.py", "*")})
    found = run("--preview 09-2026 --format json").found("wrong-input")
    assert [(says in finding["fix"], finding["file"]) for finding in found] == [(True, ".agents/gate.py")] * bool(says)


def test_allow_that_counts_as_a_failure(repo):
    script = "grep -q rmdir && echo '{\"decision\":\"deny\"}' || echo '{}'"
    [finding] = audited(repo, {"guard.sh": script}, "antigravity-cli").findings
    assert "every call is blocked" in finding.message


@pytest.mark.parametrize(
    "files",
    [
        {"g.sh": "jq -r '.toolArgs | fromjson | .command' | grep -q rmdir && exit 2\nexit 0"},
        {
            "g.py": "import json, sys\ncall = json.load(sys.stdin)\n"
            "if 'rm' in json.loads(call['toolArgs'])['command']:\n    sys.exit(2)"
        },
        {
            "g.js": "const call = JSON.parse(require('fs').readFileSync(0));\n"
            "if (JSON.parse(call.toolArgs).command.includes('rm')) process.exit(2);"
        },
    ],
)
def test_arguments_that_are_parsed_though_they_come_as_an_object(repo, files):
    result = audited(repo, files, "copilot-cli", matcher="bash|apply_patch")
    [finding] = [finding for finding in result.findings if finding.rule == "wrong-input"]
    assert "parses toolArgs as JSON text" in finding.message
    assert [tool.name for tool in result.target.tools if tool.coverage == "guarded"] == []
