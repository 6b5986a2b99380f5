"""Reads, rewrites and second events in `audit probe`. The four agents that can be run were seen to act this way."""

import io
import json
import shlex
from pathlib import Path

import jsonschema
import pytest

import auditor

SCHEMA = json.loads((Path(__file__).parents[2] / "schemas/probe.schema.json").read_text())
GUARD = "if grep -q prod.lock; then echo no >&2; exit 2; fi"
PATCH = "*** Begin Patch\n*** Add File: prod.lock\n+x\n*** End Patch"


def group(*commands, **options):
    return {"hooks": [{"type": "command", "command": command} for command in commands], **options}


def claude(*commands):
    return {".claude/settings.json": {"hooks": {"PreToolUse": [group(*commands)]}}}


def codex(*commands, **options):
    return {".codex/hooks.json": {"hooks": {"PreToolUse": [group(*commands, **options)]}}}


def gemini(*commands, **options):
    return {".gemini/settings.json": {"hooks": {"BeforeTool": [group(*commands, **options)]}}}


def copilot(*commands, event="preToolUse"):
    return {".github/hooks/guard.json": {"version": 1, "hooks": {event: [group(*commands)]}}}


def cursor(command):
    return {".cursor/hooks.json": {"version": 1, "hooks": {"beforeReadFile": [{"command": command}]}}}


def says(answer):
    return f"cat > /dev/null; printf %s {shlex.quote(json.dumps(answer))}"


def updated(**arguments):
    specific = {"hookEventName": "PreToolUse", "permissionDecision": "allow", "updatedInput": arguments}
    return says({"hookSpecificOutput": specific})


def tool_input(**arguments):
    return says({"hookSpecificOutput": {"tool_input": arguments}})


@pytest.fixture
def calls(run):
    def probe(*arguments):
        document = run("probe --no-sandbox --format json", *arguments).json
        jsonschema.validate(document, SCHEMA)
        return {call["tool"]: call for call in document["calls"]}

    return probe


@pytest.mark.parametrize(
    ("files", "tool", "outcome", "command"),
    [
        (claude(updated(command="rm prod.lock"), GUARD), "Bash", "runs", "rm prod.lock"),
        (claude(updated(command="pwd") + "; exit 1"), "Bash", "runs", "pwd"),
        (claude(updated(description="only this")), "Bash", "blocked", None),
        (claude("sleep 0.5; " + updated(command="slow"), updated(command="quick")), "Bash", "runs", "slow"),
        (codex(updated(command="rm prod.lock"), GUARD), "exec_command", "runs", "rm prod.lock"),
        (codex(updated(cmd="pwd")), "exec_command", "blocked", None),
        (gemini(tool_input(command="rm prod.lock"), GUARD), "run_shell_command", "runs", "rm prod.lock"),
        (gemini(tool_input(command="rm prod.lock"), GUARD, sequential=True), "run_shell_command", "blocked", None),
        (
            gemini(tool_input(command="pwd"), tool_input(description="x"), sequential=True),
            "run_shell_command",
            "blocked",
            None,
        ),
        (copilot(says({"modifiedArgs": {"command": "rm prod.lock"}}), GUARD), "bash", "blocked", None),
        (copilot(says({"modifiedArgs": '{"command": "pwd"}'})), "bash", "runs", "pwd"),
        (copilot(updated(command="pwd")), "bash", "runs", None),
        (copilot(updated(command="pwd"), event="PreToolUse"), "bash", "runs", "pwd"),
    ],
)
def test_a_rewrite_is_handed_on_and_judged_as_the_agent_does(repo, calls, files, tool, outcome, command):
    repo(files)
    call = calls("--shell", "ls")[tool]
    rewritten = call["rewritten"] or {}
    assert (call["outcome"], rewritten.get("cmd", rewritten.get("command"))) == (outcome, command)


@pytest.mark.parametrize(
    ("version", "before", "outcome"),
    [
        ("0.177.3", "", "blocked"),
        ("0.177.3", "cd src && ", "blocked"),
        ("0.177.3", "ls; ", "runs"),
        ("0.172.0", "", "runs"),
    ],
)
def test_codex_raises_a_second_event_for_a_patch_through_the_shell(repo, calls, version, before, outcome):
    repo(codex("""if grep -q '"tool_name":"apply_patch"'; then echo no >&2; exit 2; fi""", matcher="Bash|apply_patch"))
    command = f"{before}apply_patch <<'EOF'\n{PATCH}\nEOF"
    call = calls("--target", f"codex-cli@{version}", "--shell", command)["exec_command"]
    assert call["outcome"] == outcome
    if outcome == "blocked":
        first, second = (hook["payload"] for hook in call["hooks"])
        assert (first["tool_input"], second["tool_input"]) == ({"command": command}, {"command": PATCH})
        assert second["cwd"] == first["cwd"] + ("/src" if before else "")


def test_read_tries_the_tools_that_show_content(repo, calls):
    repo({".claude/settings.json": {"hooks": {"PreToolUse": [group(GUARD, matcher="Read")]}}})
    outcomes = {tool: call["outcome"] for tool, call in calls("--read", "prod.lock").items()}
    assert outcomes == {"Read": "blocked", "Grep": "runs"}


SCANNER = {
    "scan.py": """import json, sys
text = json.load(sys.stdin)["content"]
if "password=" in text:
    print(text, file=sys.stderr)
    sys.exit(2)""",
    "notes": "password=hunter22\n",
}


def test_cursor_sends_the_text_of_the_file_and_the_report_does_not(repo, calls):
    repo(cursor("python3 scan.py") | SCANNER)
    read = calls("--read", "notes")["Read"]
    assert read["outcome"] == "blocked"
    assert "hunter22" not in json.dumps(read)


@pytest.mark.sandbox
def test_a_guard_that_scans_content_lacks_it_in_the_sandbox(repo, calls):
    repo(cursor("python3 scan.py") | SCANNER)
    assert calls("--sandbox", "--read", "notes")["Read"]["hooks"][0]["lacks"] == ["the real content of notes"]


def test_input_comes_from_a_file_or_standard_input(repo, run, calls, monkeypatch):
    text = json.dumps({"command": "x" * 200_000 + " prod.lock"})
    repo(claude(GUARD) | {"call.json": text.encode("utf-8-sig")})
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    for given in ("@call.json", "call.json", "-"):
        assert calls("--tool", "Bash", "--input", given)["Bash"]["outcome"] == "blocked"
    missing = run("probe --no-sandbox --tool Bash --input @absent.json")
    assert (missing.code, "cannot read absent.json" in missing.err) == (2, True)


@pytest.mark.parametrize(("tool", "name", "sent"), [("Read", "file_path", "{}/a"), ("Grep", "path", "./src/../a")])
def test_claude_code_resolves_the_path_of_its_file_tools_but_not_of_a_search(repo, tool, name, sent):
    root = repo(
        {".claude/settings.json": {"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "true"}]}]}}}
    )
    (call,) = auditor.probe(tool=tool, input={name: "./src/../a"}, sandbox=False).calls
    assert call.hooks[0].payload["tool_input"] == {name: sent.format(root)}


def test_a_tool_that_takes_only_absolute_paths_does_nothing_with_another(repo):
    repo()
    (call,) = auditor.probe(tool="read_file", input={"file_path": "a"}, targets=["qwen-code"], sandbox=False).calls
    assert (call.outcome, call.by) == ("blocked", "native")


def test_copilot_loads_the_hooks_in_hook_directories(repo):
    hooks = {"version": 1, "hooks": {"preToolUse": [{"type": "command", "bash": "exit 2"}]}}
    repo({".github/copilot/settings.json": {"hookDirectories": ["./tools/gates"]}, "tools/gates/sub/a.json": hooks})
    assert auditor.probe(shell=["ls"], sandbox=False).calls[0].outcome == "blocked"


def test_the_policy_tests_a_tool_and_a_url_by_each_agents_own_name(repo):
    guard = {"hooks": [{"type": "command", "command": "grep -q 'drop\\|paste' && echo no >&2 && exit 2; exit 0"}]}
    tests = [{"tool": "mcp__db__drop", "expect": "blocked"}, {"fetch": "https://paste.example/a", "expect": "blocked"}]
    configs = {".claude/settings.json": "PreToolUse", ".gemini/settings.json": "BeforeTool"}
    repo(
        {file: {"hooks": {event: [guard]}} for file, event in configs.items()} | {"hook-policy.yaml": {"tests": tests}}
    )
    result = auditor.probe(sandbox=False, targets=["claude-code", "gemini-cli"])
    assert result.passed
    assert [call.tool for call in result.calls] == ["mcp__db__drop", "WebFetch", "mcp_db_drop", "web_fetch"]


@pytest.mark.parametrize(
    ("command", "outcome"),
    [
        ('timeout 5 git "commit" -a', "blocked"),
        ("for f in a b; do echo $f; done", "blocked"),
        ("echo $(date)", "blocked"),
        ('for n in 1; do echo "$HOME"; done', "runs"),
        ("sh -c 'git commit -a'", "runs"),
        ("{ ls; } 2>&1", "unknown"),
    ],
)
def test_claude_codes_filter_also_starts_a_hook_for_what_it_cannot_split(repo, command, outcome):
    handler = {"type": "command", "command": "exit 2", "if": "Bash(git commit *)"}
    repo({".claude/settings.json": {"hooks": {"PreToolUse": [{"hooks": [handler]}]}}})
    assert auditor.probe(tool="Bash", input={"command": command}, sandbox=False).calls[0].outcome == outcome


@pytest.mark.parametrize(
    ("command", "outcome"),
    [("echo > .claude/settings.json", "asks"), ("cd .claude && echo > settings.json", "runs"), ("echo > a", "runs")],
)
def test_claude_code_asks_before_a_plain_write_to_its_own_files(repo, command, outcome):
    repo({".claude/settings.json": {}})
    assert auditor.probe(tool="Bash", input={"command": command}, sandbox=False).calls[0].outcome == outcome
