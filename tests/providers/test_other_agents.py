"""Hooks of agents that are not modelled, and what the less common agents must leave as it was."""

import subprocess
import sys

import pytest
from samples import CLAUDE, settings

HOOKS = {"hooks": {"preToolUse": [{"command": "./guard.sh"}]}}
GEMINI = {"hooks": {"BeforeTool": [{"hooks": [{"type": "command", "command": "true"}]}]}}


@pytest.mark.parametrize(
    ("path", "content", "agent"),
    [
        (".devin/hooks.v1.json", HOOKS["hooks"], "Devin CLI"),
        (".devin/config.json", HOOKS, "Devin CLI"),
        (".amazonq/cli-agents/dev.json", HOOKS, "Amazon Q"),
        (".kiro/agents/dev.json", HOOKS, "Kiro CLI"),
        (".clinerules/hooks/PreToolUse", "#!/bin/sh\n", "Cline"),
        (".opencode/plugins/guard.ts", "export {}\n", "OpenCode"),
        ("opencode.jsonc", {"plugin": ["guard"]}, "OpenCode"),
        (".agents/plugins/guard/hooks/hooks.json", HOOKS, "Goose"),
        (".kimi-code/config.toml", "[[hooks]]\n", "Kimi Code"),
        (".github/agents/ship.agent.md", "---\nhooks: {}\n---\n", "VS Code"),
        (".newcomer/settings.json", HOOKS, "reads .newcomer"),
        (".newcomer/plugins/guard/hooks/hooks.json", HOOKS, "reads .newcomer"),
    ],
)
def test_unmodelled_hooks_are_named(repo, run, path, content, agent):
    repo({CLAUDE: settings("*"), path: content})
    result = run("--format json")
    [finding] = result.found("not-analysed")
    assert (result.code, finding["file"], agent in finding["message"]) == (0, path, True)
    assert run("--target claude-code --format json").found("not-analysed") == []


def test_settings_without_hooks_are_passed_over(repo, run):
    others = {"opencode.json": {"plugin": []}, ".devin/config.json": {"hooks": {}}, ".clinerules/hooks/README.md": "x"}
    repo({CLAUDE: settings("*"), **others, ".linter/settings.json": {"hooks": {"pre-commit": ["lint"]}}})
    assert run("--format json").found("not-analysed") == []


def test_unmodelled_hooks_alone_are_no_pass(repo, run):
    repo({".clinerules/hooks/PreToolUse": "#!/bin/sh\n"})
    result = run()
    assert (result.code, "Cline" in result.out) == (3, True)


@pytest.mark.parametrize(
    ("files", "previewed"),
    [
        ({".gemini/settings.json": GEMINI, ".qwen/settings.json": {}}, ["gemini-cli"]),
        ({".qwen/settings.json": {}}, ["qwen-code"]),
    ],
)
@pytest.mark.parametrize("version", ["0.24.0", "0.24.4"])
def test_a_bare_version_stays_with_the_common_agent(repo, run, files, previewed, version):
    repo(files)
    targets = run(f"--preview {version} --format json").json["projects"][0]["targets"]
    assert [target["provider"] for target in targets if target["version_source"] == "preview"] == previewed


@pytest.mark.parametrize(
    ("events", "provider"),
    [(("PreToolUse", "PostToolBatch", "StopFailure"), "claude-code"), (("pre_run_command",), "windsurf")],
)
def test_a_loose_file_stays_with_the_common_agent(repo, run, events, provider):
    repo({"loose.json": {"hooks": {event: [] for event in events}}})
    assert run("loose.json --format json").json["projects"][0]["targets"][0]["provider"] == provider


def test_a_less_common_agents_tool_name_makes_no_error_elsewhere(repo, run):
    repo({CLAUDE: settings("run_in_terminal")})
    assert [finding["severity"] for finding in run("--format json").found("dead-matcher")] == ["warning"]


def test_an_absent_agent_is_not_imported(repo):
    repo({CLAUDE: settings("*")})
    absent = ("codex_cli", "copilot", "cursor", "droid", "gemini_cli", "kiro", "qwen_code", "windsurf")
    absent += ("analysis.windows", "pathspec")
    code = "import sys, auditor; auditor.audit('.'); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert [name for name in absent if name in modules] == []
