"""One matcher means different things to different agents."""

import random
import re

import pytest
from samples import AGENTS, CLAUDE, hosted, settings

import auditor

AGENTS_UNDER_TEST = {
    "claude-code": (CLAUDE, settings, "Bash"),
    "codex-cli": (".codex/hooks.json", settings, "Bash"),
    "gemini-cli": (".gemini/settings.json", lambda matcher: settings(matcher, event="BeforeTool"), "run_shell_command"),
    "antigravity": (AGENTS, hosted, "code_execution"),
}


def selected(repo, provider, matcher):
    path, config, shell = AGENTS_UNDER_TEST[provider]
    return auditor.trace(shell, repo({path: config(matcher.replace("NAME", shell))}), targets=[provider])[0].selected


@pytest.mark.parametrize(
    ("matcher", "by"),
    [
        ("(?i)NAME", {"codex-cli", "antigravity"}),
        ("(?!x)NAME", {"claude-code", "gemini-cli"}),
        (r"\ANAME\z", {"codex-cli", "antigravity"}),
        (r"\QNAME\E", {"antigravity"}),
        ("x, NAME", {"claude-code"}),
        (" NAME ", {"claude-code", "gemini-cli"}),
        ("x.|", {"claude-code", "codex-cli", "gemini-cli"}),
        ("x|", {"gemini-cli"}),
        ("NAME|*", set()),
    ],
)
def test_dialects(repo, matcher, by):
    assert {provider for provider in AGENTS_UNDER_TEST if selected(repo, provider, matcher)} == by


@pytest.mark.parametrize("provider", AGENTS_UNDER_TEST)
def test_patterns_that_every_dialect_shares_agree_with_a_reference(repo, provider):
    rng = random.Random(provider)
    shell = AGENTS_UNDER_TEST[provider][2]
    pieces = [shell, shell[:2], shell[2:], ".", ".*", "x", "[a-z_]+", "(x|s)?", "^", "$|", "|"]
    reference = re.fullmatch if provider == "antigravity" else re.search
    for _ in range(60):
        matcher = f"({''.join(rng.choices(pieces, k=rng.randint(1, 4)))})"
        assert selected(repo, provider, matcher) is bool(reference(matcher, shell)), matcher


@pytest.mark.parametrize(
    ("provider", "matcher", "severity", "suggestion"),
    [
        ("claude-code", "bash", "error", '"Bash"'),
        ("claude-code", "Bash(git *)", "error", "`if`"),
        ("claude-code", "/Bash/", "error", '"Bash"'),
        ("claude-code", "Bash Write", "error", '"Bash|Write"'),
        ("claude-code", "Bash,Write,mcp__.*", "error", '"Bash|Write|mcp__.*"'),
        ("claude-code", "MultiEdit", "error", '"Edit"'),
        ("claude-code", "mcp__files", "error", '"mcp__files__.*"'),
        ("claude-code", "bash|Edit|Write", "warning", '"Bash|Edit|Write"'),
        ("claude-code", "Bassh", "warning", '"Bash"'),
        ("codex-cli", "exec_command", "error", '"Bash"'),
        ("codex-cli", "mcp__my-fs__.*", "error", '"mcp__my_fs__.*"'),
        ("codex-cli", "write_stdin", "error", "reaches hooks"),
        ("gemini-cli", "Write|Edit|Bash", "error", '"write_file|replace|run_shell_command"'),
        ("gemini-cli", "mcp__fs__.*", "error", '"mcp_fs_.*"'),
        ("antigravity", "write_file", "error", '"write_to_file|replace_file_content"'),
        ("antigravity", "execute_code", "warning", '"execute_code|code_execution"'),
    ],
)
def test_a_dead_matcher_gets_its_cause_and_one_finding(repo, run, provider, matcher, severity, suggestion):
    path, config, _ = AGENTS_UNDER_TEST[provider]
    repo({path: config(matcher)})
    result = run("--format json")
    (finding,) = result.found("dead-matcher")
    assert finding["severity"] == severity
    assert suggestion in finding["fix"]
    assert not result.found("no-guards")


@pytest.mark.parametrize(
    ("provider", "matcher"),
    [
        ("claude-code", "Edit|Write|MultiEdit|write_file"),
        ("claude-code", "Task"),
        ("claude-code", "mcp__github__merge_pull_request"),
        ("claude-code", "mcp__github__(merge|push).*"),
        ("claude-code", "mcp__.*__write.*"),
        ("codex-cli", "Edit|Write|MultiEdit|exec_command|Bash"),
        ("gemini-cli", "shell"),
        ("gemini-cli", "^mcp_my-fs_save$"),
    ],
)
def test_deliberate_names_are_left_alone(repo, run, provider, matcher):
    path, config, _ = AGENTS_UNDER_TEST[provider]
    repo({path: config(matcher)})
    result = run("--format json")
    assert result.code == 0
    assert not result.found("dead-matcher")
    assert not result.found("no-guards")


def test_a_glob_is_invalid_and_gets_its_regex(repo, run):
    repo({AGENTS: hosted("*_file")})
    assert '".*_file"' in run("--format json").found("invalid-matcher")[0]["fix"]


@pytest.mark.parametrize(
    ("matcher", "coverage"),
    [("mcp__lab__.*", "guarded"), ("mcp__lab__put", "partial"), ("mcp__.*__write.*", "partial"), ("Bash", "uncovered")],
)
def test_a_server_with_unknown_tools_is_one_row(repo, run, matcher, coverage):
    repo({CLAUDE: settings(matcher), ".mcp.json": {"mcpServers": {"lab": {"command": "lab"}}}})
    assert run("--format json").coverage()["mcp__lab__*"] == coverage


def test_a_regex_past_its_time_limit_is_unknown(repo, run):
    tool = "mcp__github__create_or_update_file_in_a_repository"
    repo({CLAUDE: settings(r"^(\w+)+\1!$"), "hook-policy.yaml": f"tools: {{claude-code: {{{tool}: external}}}}"})
    result = run("--format json")
    assert result.coverage()[tool] == "unknown"
    assert tool in result.found("not-analysed")[0]["tools"]
