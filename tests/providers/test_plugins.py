"""Plugins, extensions and MCP servers are found wherever each agent finds them."""

import pytest

DENY = "grep -q secret && echo no >&2 && exit 2\nexit 0\n"
SERVER = {"db": {"command": "server"}}


def grouped(event, command):
    return {"hooks": {event: [{"matcher": "*", "hooks": [{"type": "command", "command": command}]}]}}


def flat(command):
    return {"version": 1, "hooks": {"preToolUse": [{"command": command}]}}


def through(variable):
    return f'sh "${{{variable}}}/guard.sh"'


PLUGINS = {
    "codex-cli": (".codex-plugin/plugin.json", grouped("PreToolUse", through("PLUGIN_ROOT")), "exec_command"),
    "copilot-cli": (".github/plugin/plugin.json", flat(through("PLUGIN_ROOT")), "bash"),
    "cursor": (".cursor-plugin/plugin.json", flat(through("CURSOR_PLUGIN_ROOT")), "Shell"),
    "droid": (".factory-plugin/plugin.json", grouped("PreToolUse", through("DROID_PLUGIN_ROOT")), "Execute"),
    "gemini-cli": ("gemini-extension.json", grouped("BeforeTool", through("extensionPath")), "run_shell_command"),
    "qwen-code": ("qwen-extension.json", grouped("PreToolUse", through("CLAUDE_PLUGIN_ROOT")), "run_shell_command"),
}


def audited(result):
    return [target["provider"] for target in result.json["projects"][0]["targets"]]


@pytest.mark.parametrize("folder", [".", "plugins/kit"])
@pytest.mark.parametrize("provider", PLUGINS)
def test_a_plugin_is_audited_for_its_own_agent_alone(repo, run, provider, folder):
    manifest, hooks, shell = PLUGINS[provider]
    files = {manifest: {"name": "kit"}, "hooks/hooks.json": hooks, "guard.sh": DENY}
    repo({f"{folder}/{name}": content for name, content in files.items()})
    result = run("--format json")
    assert (result.code, audited(result), result.coverage()[shell]) == (0, [provider], "guarded")
    assert audited(run(f"{folder}/hooks/hooks.json --format json")) == [provider]
    repo({f"{folder}/guard.sh": None})
    assert run("--format json").found("cannot-launch")


def test_a_hooks_file_written_for_claude_code_brings_in_no_other_agent(repo, run):
    manifests = [".claude-plugin/plugin.json", *(manifest for manifest, _, _ in PLUGINS.values())]
    hooks = grouped("PreToolUse", through("CLAUDE_PLUGIN_ROOT"))
    repo({**dict.fromkeys(manifests, "{}"), "hooks/hooks.json": hooks, "guard.sh": DENY})
    assert audited(run("--format json")) == ["claude-code"]
    assert run("--target codex-cli --format json").coverage()["exec_command"] == "guarded"
    assert run("--target gemini-cli").code == 3


@pytest.mark.parametrize("declared", ["./mine.json", flat("sh guard.sh")])
def test_the_hooks_in_a_cursor_manifest_replace_the_default_file(repo, run, declared):
    manifest = {"name": "kit", "hooks": declared}
    files = {"mine.json": flat("sh guard.sh"), "hooks/hooks.json": flat("sh gone.sh"), "guard.sh": DENY}
    repo({".cursor-plugin/plugin.json": manifest, **files})
    result = run("--format json")
    assert (result.found("cannot-launch"), result.coverage()["Shell"]) == ([], "guarded")


def test_gemini_cli_never_reads_the_hooks_in_a_manifest(repo, run):
    repo({"gemini-extension.json": {"name": "kit", **grouped("BeforeTool", DENY)}})
    result = run("--format json")
    assert (result.code, result.coverage()["run_shell_command"]) == (1, "uncovered")
    assert result.found("hook-not-registered")[0]["file"] == "gemini-extension.json"


def test_a_plugin_in_the_skills_folder_joins_the_project_unless_it_is_off(repo, run):
    files = {".claude-plugin/plugin.json": {"name": "kit"}, "hooks/hooks.json": grouped("PreToolUse", DENY)}
    logger = grouped("Stop", "true")
    repo({".claude/settings.json": logger, **{f".claude/skills/kit/{name}": text for name, text in files.items()}})
    assert run("--format json").coverage()["Bash"] == "guarded"
    assert run("--target claude-code@2.1.139 --format json").coverage()["Bash"] == "uncovered"
    repo({".claude/settings.json": {**logger, "enabledPlugins": {"kit@skills-dir": False}}})
    assert run("--format json").coverage()["Bash"] == "uncovered"


@pytest.mark.parametrize(
    ("entry", "coverage"),
    [({}, "guarded"), ({"exclude": ["k*"]}, "uncovered"), ({"include_only": ["other"]}, "uncovered")],
)
def test_antigravity_follows_plugins_json(repo, run, entry, coverage):
    hooks = {"gate": grouped("PreToolUse", 'grep -q secret && echo \'{"decision": "deny"}\'; true')["hooks"]}
    registry = {"entries": [{"path": "tools", **entry}]}
    repo({".agents/hooks.json": {}})
    repo({".agents/plugins.json": registry, "tools/kit/plugin.json": {}, "tools/kit/hooks.json": hooks})
    assert run("--target antigravity-cli --format json").coverage()["run_command"] == coverage
    assert audited(run("tools/kit --format json")) == ["antigravity-cli"]


def agent(key):
    return f"---\nname: a\ndescription: b\n{key}:\n  db:\n    command: server\n---\n"


def plugin(provider, **more):
    manifest, hooks, _ = PLUGINS[provider]
    return {manifest: {"name": "kit", **more}, "hooks/hooks.json": hooks}


CLAUDE = {".claude-plugin/plugin.json": {"name": "kit"}, "hooks/hooks.json": grouped("PreToolUse", DENY)}
IN_KIT = "mcp__plugin_kit_db__*"


@pytest.mark.parametrize(
    ("provider", "files", "rows"),
    [
        ("claude-code", {**CLAUDE, ".mcp.json": SERVER}, [IN_KIT]),
        ("claude-code", {**CLAUDE, ".claude-plugin/plugin.json": {"name": "kit", "mcpServers": SERVER}}, [IN_KIT]),
        (
            "claude-code",
            {**CLAUDE, ".claude-plugin/plugin.json": {"name": "kit", "mcpServers": "./s.json"}, "s.json": SERVER},
            [IN_KIT],
        ),
        ("claude-code", {".mcp.json": SERVER}, []),
        ("claude-code", {".claude/agents/a.md": "---\nmcpServers:\n- db: {command: x}\n- gh\n---\n"}, ["mcp__db__*"]),
        ("codex-cli", {**plugin("codex-cli"), ".mcp.json": SERVER}, ["mcp__db__*"]),
        ("copilot-cli", {".mcp.json": {"$schema": "x", **SERVER}}, ["db-*"]),
        ("copilot-cli", {".github/agents/a.agent.md": agent("mcp-servers")}, ["db-*"]),
        ("droid", {**plugin("droid"), "mcp.json": {"mcpServers": SERVER}}, ["db___*"]),
        ("gemini-cli", plugin("gemini-cli", mcpServers=SERVER), ["mcp_db_*"]),
        ("gemini-cli", {".gemini/agents/a.md": agent("mcp_servers")}, ["mcp_db_*"]),
        ("gemini-cli", {".gemini/agents/a.md": agent("mcpServers")}, []),
        ("gemini-cli", {".gemini/settings.json": {"tools": {"discoveryCommand": "x"}}}, ["discovered_tool_*"]),
        ("qwen-code", {".mcp.json": {"mcpServers": SERVER}}, ["mcp__db__*"]),
        ("qwen-code", {".qwen/agents/a.md": agent("mcpServers")}, ["mcp__db__*"]),
        ("qwen-code", {".qwen/settings.json": {"tools": {"discoveryCommand": "x"}}}, ["*"]),
    ],
)
def test_each_server_gets_a_row(repo, run, provider, files, rows):
    repo({**dict.fromkeys((".claude/settings.json", ".gemini/settings.json", ".qwen/settings.json"), "{}"), **files})
    repo({".github/hooks/a.json": flat("true")})
    targets = run(f"--target {provider} --format json").json["projects"][0]["targets"]
    assert [tool["name"] for target in targets for tool in target["tools"] if tool["name"].endswith("*")] == rows


@pytest.mark.parametrize(
    ("path", "shell"), [(".claude/commands/ops/release.md", "Bash"), (".qwen/agents/a.md", "run_shell_command")]
)
def test_hooks_in_front_matter_cover_only_some_calls(repo, run, path, shell):
    repo(
        {
            path: "---\nhooks:\n  PreToolUse:\n  - hooks: [{type: command, command: sh guard.sh}]\n---\n",
            "guard.sh": DENY,
        }
    )
    assert run("--format json").coverage()[shell] == "partial"


def test_codex_has_its_copy_tool_only_behind_the_flag(repo, run):
    repo({".codex/hooks.json": grouped("PreToolUse", DENY)})
    assert run("--format json").coverage()["multi_env_copy_file"] == "removed"
    repo({".codex/config.toml": "features.multi_env_copy_file = true"})
    assert run("--format json").coverage()["multi_env_copy_file"] == "unknown"


def test_deadlines_names_the_accounts_that_lost_gemini_cli_and_does_not_fail(repo, run):
    repo({".gemini/settings.json": grouped("BeforeTool", DENY)})
    result = run("deadlines --today 2026-12-25 --fail-on warning")
    assert (result.code, "not served from 2026-06-18" in result.out) == (0, True)
