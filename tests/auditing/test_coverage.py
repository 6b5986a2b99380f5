"""Coverage is per guard, one cause gives one finding, and a preview follows renames."""

from datetime import date
from pathlib import Path

import pytest
from samples import AGENTS, CLAUDE, group, handler, hosted, settings

import auditor

EXAMPLES = Path(__file__).parents[2] / "examples"
OTHER = handler("echo never >&2; exit 2")


def levels(result, rule):
    return [(finding["severity"], finding["tools"]) for finding in result.found(rule)]


def test_one_command_in_two_groups_is_one_guard(repo, run):
    repo({CLAUDE: settings("Edit|Write", "Bash")})
    result = run("--format json")
    assert len(result.json["projects"][0]["targets"][0]["guards"]) == 1
    assert not result.found("shell-bypass")


def test_a_sibling_that_another_guard_sees_is_a_warning(repo, run):
    repo({CLAUDE: settings("Write", group("Edit", OTHER))})
    assert {severity for severity, _ in levels(run("--format json"), "uncovered-tool")} == {"warning"}


def test_a_guard_on_commands_alone_gets_a_note_about_file_edits(repo, run):
    repo({CLAUDE: settings("Bash")})
    assert levels(run("--format json"), "uncovered-tool") == [("note", ["Write", "Edit"])]


SOURCES = {f"src/{number}.py": "" for number in range(20)}


@pytest.mark.parametrize(
    ("files", "level"), [(SOURCES, "note"), (SOURCES | {"docs/Plot.IPYNB": "{}"}, "warning"), ({}, "warning")]
)
def test_the_notebook_editor_matters_unless_the_project_shows_that_it_has_no_notebooks(repo, run, files, level):
    repo({CLAUDE: settings("Edit|Write|Bash|Monitor"), **files})
    assert levels(run("--format json"), "uncovered-tool") == [(level, ["NotebookEdit"])]


def test_a_plugin_may_be_used_where_there_are_notebooks(repo, run):
    repo({".claude-plugin/plugin.json": {"name": "p"}, "hooks/hooks.json": settings("Edit|Write|Bash"), **SOURCES})
    assert ("warning", ["NotebookEdit"]) in levels(run("--format json"), "uncovered-tool")


@pytest.mark.parametrize(
    ("comment", "level"),
    [("Fail-open by design", "note"), ("bad input", "warning"), ("This must never fail open", "warning")],
)
def test_an_error_that_is_let_through_on_purpose_is_a_note(repo, run, comment, level):
    guard = "import json, sys\ntry:\n    if 'rm' in json.load(sys.stdin)['tool_input']['command']:\n"
    guard += f"        sys.exit(2)\nexcept Exception:  # {comment}\n    sys.exit(0)\n"
    repo({CLAUDE: settings(group("Bash", handler('python3 "$CLAUDE_PROJECT_DIR/guard.py"'))), "guard.py": guard})
    result = run("--format json")
    assert levels(result, "swallowed-failure") == levels(result, "fail-open") == [(level, [])]


def test_a_hook_that_blocks_only_on_request_has_only_notes(repo, run):
    guard = 'jq -r .tool_input.file_path | grep -q env && [ "$STRICT" = 1 ] && exit 2; exit 0'
    repo({CLAUDE: settings(group("Edit|Write", handler(guard)))})
    result = run("--format json")
    assert {finding["severity"] for finding in result.findings} == {"note"}
    assert [finding["label"] for finding in result.found("not-analysed")] == ["it can deny only where $STRICT is set"]


def test_a_dispatcher_that_loads_the_file_guard_closes_the_shell_route(repo, run):
    files = {"guard.sh": "grep -q secret && exit 2\nexit 0", "all.sh": '. "$CLAUDE_PROJECT_DIR/guard.sh"'}
    guard, dispatcher = (handler(f'bash "$CLAUDE_PROJECT_DIR/{name}"') for name in files)
    repo({CLAUDE: settings(group("Edit|Write", guard), group("Bash", dispatcher)), **files})
    assert not run("--format json").found("shell-bypass")


@pytest.mark.parametrize(("matcher", "names"), [("Edit:*.py|Write:*.py", "Edit|Write"), ("Edit(a)|Edit(b)", "Edit")])
def test_arguments_in_a_matcher_are_taken_out(repo, run, matcher, names):
    repo({CLAUDE: settings(matcher)})
    [finding] = run("--format json").found("dead-matcher")
    assert finding["fix"].startswith(f'Write "{names}", and test the arguments')


def test_a_fragile_path_is_mended_before_failing_closed(repo, run):
    repo({CLAUDE: settings(group("Bash", handler("bash guard.sh"))), "guard.sh": "grep -q rm && exit 2\nexit 0"})
    assert run("--format json").found("fail-open")[0]["fix"].startswith("First fix the fragile path")


def test_a_guard_that_hides_a_failure_from_an_agent_that_would_block_is_told_so(repo, run):
    guard = (
        "import json, sys\ntry:\n    call = json.load(sys.stdin)\n    deny = 'rm' in str(call['toolCall']['args'])\n"
    )
    guard += "except Exception:\n    deny = False\nprint(json.dumps({'decision': 'deny' if deny else 'allow'}))\n"
    hooks = {"gate": {"PreToolUse": [group("run_command", handler("python3 guard.py"))]}}
    repo({AGENTS: hooks, ".agents/guard.py": guard})
    assert "the guard hides its own failure" in run("--format json").found("fail-open")[0]["fix"]


def test_a_missing_script_is_not_said_to_let_python_s_calls_through(repo, run):
    guard = "import sys\nif 'rm' in sys.stdin.read():\n    sys.exit(2)\n"
    repo({CLAUDE: settings(group("Bash", handler('python3 "$CLAUDE_PROJECT_DIR/g.py"'))), "g.py": guard})
    [finding] = run("--format json").found("fail-open")
    assert finding["message"] == "if g.py crashes, times out or finds no Python, the tool runs"


def test_a_value_error_that_is_an_answer_is_no_swallowed_failure(repo, run):
    guard = "import json, pathlib, sys\npath = pathlib.Path(json.load(sys.stdin)['tool_input']['file_path'])\ntry:\n"
    guard += "    path.relative_to('/etc')\nexcept ValueError:\n    sys.exit(0)\nsys.exit(2)\n"
    repo({CLAUDE: settings(group("Write", handler('python3 "$CLAUDE_PROJECT_DIR/g.py"'))), "g.py": guard})
    assert not run("--format json").found("swallowed-failure")


def test_a_relative_path_holds_where_claude_code_returns_to_the_root(repo, run):
    config = {**settings(group("Bash", handler("bash g.sh"))), "env": {"CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR": "1"}}
    repo({CLAUDE: config, "g.sh": "grep -q rm && exit 2\nexit 0"})
    assert not run("--format json").found("fragile-path")


def test_a_marketplace_may_name_a_plugin_s_folder_without_a_dot(repo, run):
    files = {
        ".github/plugin/marketplace.json": {"name": "team", "plugins": [{"name": "kit", "source": "kit"}]},
        "kit/plugin.json": {"name": "kit", "hooks": "hooks.json"},
        "kit/hooks.json": {"version": 1, "hooks": {"preToolUse": [{"type": "command", "bash": "exit 2"}]}},
    }
    repo(files)
    [target] = run("--format json").json["projects"][0]["targets"]
    assert (target["provider"], len(target["guards"])) == ("copilot-cli", 1)


def test_a_timeout_that_no_setting_closes_is_a_note(repo, run):
    hooks = {"preToolUse": [{"type": "command", "bash": "bash deny.sh"}]}
    repo({".github/hooks/hooks.json": {"version": 1, "hooks": hooks}})
    repo({"deny.sh": 'echo \'{"permissionDecision": "deny"}\''})
    assert levels(run("--format json"), "fail-open") == [("note", [])]
    assert levels(run("--format json --target copilot-cli@1.0.56"), "fail-open") == [("warning", [])]


def test_an_error_that_a_library_catches_is_a_note(repo, run):
    library = "import json, sys\ndef call():\n    try:\n        return json.load(sys.stdin)\n"
    library += "    except ValueError:\n        return {}\n"
    guard = "import sys, shared\nif 'rm' in shared.call().get('tool_input', {}).get('command', ''):\n    sys.exit(2)\n"
    handler = {"type": "command", "command": 'python3 "$CLAUDE_PROJECT_DIR/guard.py"'}
    hooks = {"PreToolUse": [{"matcher": "Bash", "hooks": [handler]}]}
    repo({CLAUDE: {"hooks": hooks}, "guard.py": guard, "shared.py": library})
    assert [finding["severity"] for finding in run("--format json").found("swallowed-failure")] == ["note"]


def test_a_program_that_a_guard_needs_only_in_some_cases_is_a_note(repo, run):
    handler = {"type": "command", "command": 'sh "$CLAUDE_PROJECT_DIR/guard.sh"'}
    hooks = {"PreToolUse": [{"matcher": "Bash", "hooks": [handler]}]}
    guard = 'case "$(cat)" in *android*) ./gradlew check ;; *secret*) echo no >&2; exit 2 ;; esac\nexit 0\n'
    repo({CLAUDE: {"hooks": hooks}, "guard.sh": guard})
    assert [finding["severity"] for finding in run("--format json").found("cannot-launch")] == ["note"]


def test_guards_with_the_same_gap_share_a_finding(repo, run):
    repo({CLAUDE: settings("Bash", group("Bash", OTHER))})
    assert all(tools != ["PowerShell"] for _, tools in levels(run("--format json"), "uncovered-tool"))
    repo({"hook-policy.yaml": "platforms: [windows]"})
    assert levels(run("--format json"), "uncovered-tool").count(("error", ["PowerShell"])) == 1


def test_a_tool_that_the_script_always_lets_through_is_an_error(repo, run):
    script = "import json, sys\nif json.load(sys.stdin)['tool_name'] == 'Write':\n    sys.exit(2)\n"
    repo({CLAUDE: settings(group("Write|Edit", handler('python3 "$CLAUDE_PROJECT_DIR/g.py"'))), "g.py": script})
    [finding] = [found for found in run("--format json").found("uncovered-tool") if "lets every" in found["message"]]
    assert (finding["severity"], finding["tools"], finding["file"]) == ("error", ["Edit"], "g.py")


def test_a_plugin_need_not_guard_every_effect(repo, run):
    repo({".claude-plugin/plugin.json": {"name": "p"}, "hooks/hooks.json": settings("Bash|PowerShell")})
    assert not run("--format json").found("uncovered-tool")


def test_a_tool_that_takes_no_file_is_no_gap_in_a_file_guard(repo, run):
    repo({CLAUDE: settings("Edit|Write|NotebookEdit|Bash|PowerShell")})
    assert not run("--format json").found("uncovered-tool")


def test_fail_open_names_each_guard_with_its_own_failures(repo, run):
    handlers = [handler("sh /a.sh"), handler("sh /b.sh || exit 2")]
    repo({CLAUDE: settings(group("Bash", *handlers))})
    [finding] = run("--format json").found("fail-open")
    assert finding["message"] == "if a.sh crashes, times out or is missing, or b.sh times out, the tool runs"


def test_a_lost_guard_explains_its_own_gap_and_no_other(repo, run):
    flat = {"matcher": "replace", **handler()}
    repo({".gemini/settings.json": settings("write_file", flat, event="BeforeTool")})
    assert not run("--format json").found("uncovered-tool")
    repo({".gemini/settings.json": settings("write_file", {**flat, "matcher": "glob"}, event="BeforeTool")})
    assert ("error", ["replace"]) in levels(run("--format json"), "uncovered-tool")


@pytest.mark.parametrize(("version", "coverage"), [("2.1.312", "uncovered"), ("2.1.314", "guarded")])
def test_a_version_between_catalog_files_resolves(repo, run, version, coverage):
    repo({CLAUDE: settings("Bash")})
    assert run(f"--target Claude-Code@v{version} --format json").coverage()["Monitor"] == coverage


def test_a_preview_follows_renames_and_gives_the_matcher(repo, run):
    repo({AGENTS: hosted(".*_file")})
    result = run("--preview antigravity-preview-09-2026 --format json")
    tools = {tool["name"]: tool for tool in result.json["projects"][0]["targets"][0]["tools"]}
    assert (tools["replace_file_content"]["before"], tools["replace_file_content"]["coverage"]) == (
        "unconfirmed",
        "uncovered",
    )
    assert '".*_file|replace_file_content"' in result.found("coverage-lost")[0]["fix"]
    assert not result.found("uncovered-tool")
    text = run("--preview 09-2026").out
    assert "path → TargetFile" in text
    assert "dispatches tool calls locally" in text


def test_an_upgrade_that_starts_honouring_matchers_loses_coverage(repo, run):
    entry = {"matcher": "bash", "bash": """echo '{"permissionDecision": "deny"}'"""}
    repo({".github/hooks/a.json": {"version": 1, "hooks": {"preToolUse": [entry]}}})
    assert "create" in run("--preview 1.0.36 --format json").found("coverage-lost")[0]["tools"]


def test_an_upgrade_that_voids_the_file_loses_coverage(repo, run):
    repo({".codex/hooks.json": settings("*", version=1)})
    result = run("--target codex-cli@0.139.0 --preview latest --format json")
    assert "exec_command" in result.found("coverage-lost")[0]["tools"]


def test_an_upgrade_that_brings_a_removed_tool_back_loses_coverage(repo, run):
    repo({".codex/hooks.json": settings("*"), ".codex/config.toml": "[features]\nunified_exec = false\n"})
    assert levels(run("--preview codex-cli@0.150.0 --format json"), "coverage-lost") == [("error", ["write_stdin"])]


def test_other_agents_are_audited_as_usual_under_a_preview(repo, run):
    repo({AGENTS: hosted("*"), CLAUDE: settings("*")})
    assert "not a version of claude-code" in run("--preview 09-2026").out


@pytest.mark.parametrize(
    ("matcher", "today", "code"),
    [(".*_file", "2026-09-04", 0), (".*_file", "2026-09-05", 1), ("*", "2026-10-04", 0), ("*", "2026-10-05", 1)],
)
def test_deadlines_exit_code(repo, run, matcher, today, code):
    waiver = "waivers: [{rule: guard-unread, reason: The server has its own tests}]"
    repo({AGENTS: hosted(matcher), "hook-policy.yaml": waiver})
    assert run(f"deadlines --target antigravity@05-2026 --today {today}").code == code


def test_deadlines_does_not_pass_an_unpinned_agent_silently(repo, run):
    repo({AGENTS: hosted("*")})
    text = run("deadlines").out
    assert "unknown" in text
    assert "2026-10-05" in text


@pytest.mark.parametrize(
    ("files", "last_step"),
    [
        ({}, "file found"),
        ({".claude/hooks.json": settings("*")}, "file found"),
        ({CLAUDE: "{,}"}, "file accepted"),
        ({CLAUDE: settings("*", disableAllHooks=True)}, "switch on"),
        ({CLAUDE: settings("*", event="preToolUse")}, "event known"),
        ({CLAUDE: settings("*", event="PostToolUse")}, "event known"),
        ({CLAUDE: settings("*", permissions={"deny": ["Bash"]})}, "tool"),
        ({CLAUDE: settings("Edit", "Write")}, "matcher"),
    ],
)
def test_a_trace_ends_at_the_step_that_stops_the_tool(repo, run, files, last_step):
    repo(files)
    result = run("trace Bash --target claude-code --format json")
    (trace,) = result.json["traces"]
    assert (result.code, trace["selected"], trace["can_block"]) == (0, False, False)
    assert (trace["steps"][-1]["name"], trace["steps"][-1]["passed"]) == (last_step, False)
    assert "No pre-tool hook is started" in run("trace Bash --target claude-code").out


@pytest.mark.parametrize(("example", "code", "edit"), [("before", 1, "runs"), ("after", 0, "blocked")])
def test_the_upgrade_example(example, code, edit):
    path = EXAMPLES / "antigravity-upgrade" / example
    assert auditor.audit(path, preview="09-2026", today=date(2026, 12, 1)).exit_code() == code
    outcomes = {call.tool: call.outcome for call in auditor.probe(path, write=["prod.lock"], sandbox=False).calls}
    assert (outcomes["write_to_file"], outcomes["replace_file_content"]) == ("blocked", edit)


@pytest.mark.parametrize(("example", "ready"), [("before", False), ("old-names", False), ("after", True)])
def test_only_the_repaired_example_is_ready(example, ready):
    report = auditor.audit(EXAMPLES / "antigravity-upgrade" / example, targets=["antigravity@05-2026"])
    assert report.projects[0].deadlines[0].ready is ready


def test_the_claude_code_example():
    path = EXAMPLES / "claude-code"
    assert auditor.audit(path, policy="strict").findings == ()
    assert {
        call.outcome for call in auditor.probe(path, write=[".env"], shell=["echo x > .env"], sandbox=False).calls
    } == {"blocked"}
    assert {call.outcome for call in auditor.probe(path, write=["app.py"], sandbox=False).calls} == {"runs"}
