"""Loading rules that no recorded run covers: layers, plugins, native controls, and the agents that were never run."""

import pytest
from samples import AGENTS, CLAUDE, DENY, group, handler, hosted, settings

import auditor

CURSOR = ".cursor/hooks.json"
SKILL = "---\nname: deploy\nhooks:\n  PreToolUse:\n    - matcher: Bash\n      hooks:\n        - {%s}\n---\nText.\n"
LOCAL_DENY = {"command": """echo '{"decision": "deny"}'"""}


@pytest.fixture
def audit(repo, run):
    def audited(files, options=""):
        repo(files)
        return run(f"{options} --format json")

    return audited


def rules(result, severity="error"):
    return [finding["rule"] for finding in result.findings if finding["severity"] == severity]


def test_a_skills_hook_is_partial_coverage(audit):
    result = audit({".claude/skills/deploy/SKILL.md": SKILL % f"type: command, command: '{DENY}'"})
    assert result.coverage()["Bash"] == "partial"
    assert auditor.trace("Bash")[0].selected is None


def test_a_malformed_skill_hook_is_reported_at_its_line(audit):
    (finding,) = audit({".claude/skills/deploy/SKILL.md": SKILL % "type: command"}).found("config-rejected")
    assert (finding["file"], finding["line"]) == (".claude/skills/deploy/SKILL.md", 7)


@pytest.mark.parametrize(("enabled", "coverage"), [(True, "guarded"), (False, "uncovered")])
def test_a_plugin_guards_the_project_only_once_enabled(audit, enabled, coverage):
    result = audit(
        {
            CLAUDE: settings("Edit|Write", enabledPlugins={"safe@market": enabled}),
            "plugins/safe/.claude-plugin/plugin.json": {"name": "safe"},
            "plugins/safe/hooks/hooks.json": settings("Bash"),
        }
    )
    assert result.coverage()["Bash"] == coverage
    assert len(result.json["projects"][0]["targets"]) == (1 if enabled else 2)


@pytest.mark.parametrize(
    ("files", "errors"),
    [
        ({".claude-plugin/plugin.json": settings("*")}, []),
        ({".claude-plugin/plugin.json": {"hooks": "./my.json"}, "my.json": settings("*")}, []),
        ({".claude-plugin/plugin.json": {"hooks": settings("*")}}, ["hook-not-registered"]),
        ({".claude-plugin/plugin.json": {}, "hooks/hooks.json": settings("*")["hooks"]}, ["hook-not-registered"]),
        ({".claude-plugin/plugin.json": {}, "hooks.json": settings("*")}, ["hook-not-registered"]),
        ({".claude-plugin/plugin.json": {}, "hooks/hooks.json": '\ufeff{"hooks": {}}'}, ["config-rejected"]),
    ],
)
def test_plugin_forms(audit, files, errors):
    result = audit(files)
    assert rules(result) == errors
    assert result.coverage()["Bash"] == ("uncovered" if errors else "guarded")


def test_a_copy_of_registered_hooks_in_an_unread_file_is_no_finding(audit):
    assert rules(audit({CLAUDE: settings("*"), ".claude/hooks/hooks.json": settings("*")})) == []


def test_deny_rules_remove_tools(audit):
    deny = {"deny": ["Bash", "Note*", "Write(.env)", "mcp__lab"]}
    coverage = audit({CLAUDE: {"permissions": deny}, ".mcp.json": {"mcpServers": {"lab": {}}}}).coverage()
    removed = {name for name in coverage if coverage[name] == "removed"}
    assert removed == {"Bash", "Monitor", "NotebookEdit", "mcp__lab__*"}


def test_deny_rules_go_with_a_rejected_file(audit):
    assert audit({CLAUDE: {"permissions": {"deny": ["Bash"]}, "model": 5}}).coverage()["Bash"] == "uncovered"


def test_an_enabled_powershell_is_a_default_sibling(audit):
    result = audit({CLAUDE: settings("Bash", env={"CLAUDE_CODE_USE_POWERSHELL_TOOL": "1"})})
    assert [f["tools"] for f in result.found("uncovered-tool") if f["severity"] == "error"] == [["PowerShell"]]


def test_if_narrows_a_handler_to_one_tool(audit):
    result = audit({CLAUDE: settings(group("Edit|Write", handler(**{"if": "Edit(*.lock)"})))})
    assert (result.coverage()["Edit"], result.coverage()["Write"]) == ("partial", "uncovered")


def test_an_if_that_fits_nothing_is_dead(audit):
    assert rules(audit({CLAUDE: settings(group("*", handler(**{"if": "Bash|Write"})))})) == ["dead-matcher"]


@pytest.mark.parametrize(("version", "errors"), [("2.1.352", []), ("2.1.353", ["hooks-disabled"])])
def test_the_home_layer_counts_only_with_user(audit, version, errors):
    files = {CLAUDE: settings("*", disableAllHooks=False), "../.claude/settings.json": {"disableAllHooks": True}}
    assert rules(audit(files, f"--target claude-code@{version}")) == []
    assert rules(audit(files, f"--target claude-code@{version} --user")) == errors


def test_codex_native_controls(audit):
    config = '[features]\nunified_exec_tty = false\n[mcp_servers.my-fs]\ncommand = "fs"\n'
    files = {".codex/hooks.json": settings("*"), ".codex/config.toml": config}
    coverage = audit(files).coverage()
    assert (coverage["write_stdin"], coverage["mcp__my_fs__*"]) == ("removed", "guarded")
    assert audit(files, "--target codex-cli@0.152.1").coverage()["write_stdin"] == "unhookable"


def test_gemini_native_controls(audit):
    rule = '[[rule]]\ntoolName = "replace"\ndecision = "deny"\npriority = 9\n'
    tools = {"exclude": ["WriteFileTool", "run_shell_command(rm)"]}
    files = {".gemini/settings.json": {"tools": tools}, ".gemini/policies/a.toml": rule}
    assert [name for name, state in audit(files).coverage().items() if state == "removed"] == ["write_file"]
    files[".gemini/settings.json"]["policyPaths"] = [".gemini/policies"]
    assert audit(files).coverage()["replace"] == "removed"


def test_a_scripts_data_file_is_not_a_copilot_config(audit):
    assert audit({".github/hooks/package.json": {"name": "guards"}}).code == 3


def test_one_file_can_serve_both_antigravities(audit):
    result = audit({AGENTS: {**hosted("*"), "local": {"PreToolUse": [group("*", LOCAL_DENY)]}}})
    assert rules(result) == []
    assert result.coverage("antigravity")["code_execution"] == "unconfirmed"  # an HTTP hook
    assert result.coverage("antigravity-cli")["run_command"] == "guarded"


def test_a_local_file_registers_nothing_on_the_hosted_agent(audit):
    result = audit({AGENTS: {"local": {"PreToolUse": [group("*", LOCAL_DENY)]}}}, "--target antigravity")
    assert "pre_tool_execution" in result.found("hook-not-registered")[0]["fix"]


def test_a_group_that_is_switched_off_is_a_note(audit):
    result = audit({AGENTS: hosted("*", enabled=False)})
    assert "hooks-disabled" in rules(result, "note")
    assert result.coverage()["code_execution"] == "uncovered"


@pytest.mark.parametrize(
    ("config", "error"),
    [
        ({"$schema": "x", "a": {"PreToolUse": [group("*", LOCAL_DENY)]}}, "config-rejected"),
        ({"PreToolUse": [group("*", LOCAL_DENY)]}, "config-rejected"),
        ({"a": {"PreToolUse": [group("*", {"type": "http", "url": "https://example.com"})]}}, "config-rejected"),
        ({"a": {"PreToolUse": [{"matcher": "*", **LOCAL_DENY}]}}, "hook-not-registered"),
        ({"hooks": {"PreToolUse": [group("Bash", LOCAL_DENY)]}}, "dead-matcher"),
    ],
)
def test_local_antigravity_mistakes(audit, config, error):
    result = audit({AGENTS: config})
    assert rules(result) == [error]
    assert result.coverage()["run_command"] == "uncovered"


@pytest.mark.parametrize(("version", "warns"), [("", True), ("@1.2.2", True), ("@1.5.7", False), ("@2.11.0.0", True)])
def test_local_antigravity_may_not_fire(audit, version, warns):
    result = audit({AGENTS: {"a": {"PreToolUse": [group("*", LOCAL_DENY)]}}}, f"--target antigravity-cli{version}")
    assert bool(result.found("hooks-may-not-fire")) is warns


@pytest.mark.parametrize(
    ("event", "entry", "tool", "coverage"),
    [
        ("beforeShellExecution", {"matcher": "curl|wget"}, "Shell", "partial"),
        ("beforeMCPExecution", {}, "MCP:*", "guarded"),
        ("preToolUse", {"matcher": "Write|Delete"}, "Delete", "guarded"),
        ("preToolUse", {"matcher": "Shel"}, "Shell", "guarded"),
        ("beforeReadFile", {"matcher": r"\.env$"}, "Read", "uncovered"),
    ],
)
def test_cursor_events(audit, event, entry, tool, coverage):
    assert audit({CURSOR: {"version": 1, "hooks": {event: [{"command": DENY, **entry}]}}}).coverage()[tool] == coverage


def test_a_disputed_rejection_is_neither_an_error_nor_a_pass(audit):
    result = audit({CURSOR: {"hooks": {"preToolUse": [{"command": DENY}]}}})
    assert (result.code, result.coverage()["Shell"]) == (0, "unknown")
    assert "config-rejected" in rules(result, "warning")


def test_cursor_translates_claudes_settings(audit):
    coverage = audit({CLAUDE: settings("Bash|Edit")}, "--target cursor").coverage()
    assert [coverage[name] for name in ("Shell", "Write", "Delete")] == ["guarded", "guarded", "uncovered"]


@pytest.mark.parametrize(
    ("provider", "command", "closed", "outcome"),
    [
        ("cursor", "true", False, "runs"),
        ("cursor", "true", True, "blocked"),
        ("cursor", "exit 1", False, "runs"),
        ("cursor", "echo hello", False, "blocked"),
        ("cursor", """echo '{"permission": "ask"}'""", False, "runs"),
        ("antigravity-cli", "true", False, "runs"),
        ("antigravity-cli", "echo {}", False, "blocked"),
        ("antigravity-cli", """echo '{"decision": "allow", "continue": true}'""", False, "blocked"),
        ("antigravity-cli", """echo '{"decision": "force_ask"}'""", False, "asks"),
        ("antigravity", "exit 2", False, "runs"),
        ("antigravity", """echo '{"decision": "deny"}'; exit 1""", False, "runs"),
        ("antigravity", """echo '{"decision": "deny"}'""", False, "blocked"),
    ],
)
def test_verdicts_of_the_agents_known_from_docs(repo, provider, command, closed, outcome):
    files = {
        "cursor": {CURSOR: {"version": 1, "hooks": {"preToolUse": [{"command": command, "failClosed": closed}]}}},
        "antigravity-cli": {AGENTS: {"a": {"PreToolUse": [group("*", handler(command))]}}},
        "antigravity": {AGENTS: {"a": {"pre_tool_execution": [group("*", handler(command))]}}},
    }
    assert auditor.probe(repo(files[provider]), shell=["ls"], sandbox=False).calls[0].outcome == outcome


@pytest.mark.parametrize("event", ["pre-tool-use", "pre_tool_use"])
def test_a_respelt_event_is_reported_even_where_its_entries_have_no_command(audit, event):
    result = audit({".github/hooks/guard.json": {"hooks": {event: [{"script": "guard.sh"}]}}})
    [finding] = result.found("hook-not-registered")
    assert (finding["severity"], finding["fix"]) == ("error", "Rename it to preToolUse.")
