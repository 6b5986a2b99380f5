"""What `enforce` writes for outside paths, tools, hosts, exceptions and answers."""

import json
import subprocess
import sys

import pytest
from enforced_projects import shell_call

AGENTS = ["claude-code", "codex-cli", "gemini-cli", "cursor", "qwen-code"]
SERVER = {".codex/config.toml": '[mcp_servers.db]\ncommand = "db"\n'}


def native(repo, run, rule):
    """By agent, the native rules that are there for `rule` and not for the guard's own files."""

    def values(text):
        repo(
            {
                **SERVER,
                "hook-policy.yaml": f"targets: {json.dumps(dict.fromkeys(AGENTS, 'latest'))}\nprotect: {{a: {text}}}",
            }
        )
        agents = run("enforce --dry-run --format json").json["agents"]
        return {agent["provider"]: [entry["value"] for entry in agent["native"]] for agent in agents}

    always, written = values("{commit: main}"), values(rule)
    return {name: [value for value in written[name] if value not in always[name]] for name in AGENTS}


def test_native_rules_say_the_same_in_each_agent_s_own_words(repo, run):
    rule = "{read: ['~/.ssh/'], write: [//etc/], tools: [mcp__db__drop], fetch: ['*.example.com']}"
    written = native(repo, run, rule)
    hosts = ["example.com", "*.example.com"]
    assert written["claude-code"] == [
        "Read(~/.ssh/**)",
        "Edit(//etc/**)",
        "mcp__db__drop",
        *(f"WebFetch(domain:{host})" for host in hosts),
    ]
    assert written["cursor"] == ["Write(/etc/**)", "Mcp(db:drop)", *(f"WebFetch({host})" for host in hosts)]
    assert written["codex-cli"] == [["drop"]]
    assert written["qwen-code"] == ["Edit(//etc/**)", "WebFetch(example.com)"]
    tool, host = written["gemini-cli"]
    assert 'mcpName = "db"\ntoolName = "drop"' in tool and 'toolName = "web_fetch"' in host


@pytest.mark.parametrize(
    "rule",
    [
        "{run: [kubectl delete, '!kubectl delete pod'], write: x.lock}",
        "{tools: ['mcp__db__*', '!mcp__db__list'], fetch: ['*.example.com', '!docs.example.com']}",
        "{run: ['aws ec2 terminate-*'], tools: ['mcp__*__delete_*'], fetch: ['*'], change: m/, push: main}",
        "{run: npm publish, read: .env, answer: ask}",
        "{run: npm publish, read: .env, answer: log}",
        "{actions: publish-package}",
    ],
)
def test_no_native_rule_refuses_what_the_policy_lets_run(repo, run, rule):
    assert native(repo, run, rule) == {name: [] for name in AGENTS}


ASKING = "protect:\n  installs: {run: npm install, answer: ask}\n  global: {run: npm install --global}\n"


@pytest.mark.parametrize(
    ("target", "outcome"),
    [
        ("claude-code", "asks"),
        ("copilot-cli", "asks"),
        ("qwen-code", "asks"),
        ("codex-cli", "blocked"),
        ("gemini-cli", "blocked"),
        ("droid", "blocked"),
    ],
)
def test_ask_is_a_deny_where_it_is_not_safe(repo, run, target, outcome):
    root = repo({"hook-policy.yaml": ASKING}, commit=True)
    said = " ".join(run(f"enforce --target {target}").out.split())
    assert ("The user is asked about installs" if outcome == "asks" else "denies installs instead") in said
    assert [shell_call(root, command, target) for command in ("npm i x", "npm i -g x")] == [outcome, "blocked"]


def test_one_version_that_ignores_an_ask_makes_it_a_deny(repo, run):
    repo({"hook-policy.yaml": f"targets: {{copilot-cli: [1.0.3, latest]}}\n{ASKING}"}, commit=True)
    assert [agent["asks"] for agent in run("enforce --format json").json["agents"]] == [False]


def test_an_agent_that_starts_another_s_hook_gets_a_deny(repo, run):
    root = repo({"hook-policy.yaml": ASKING})
    run("enforce --target claude-code")
    call = {"tool_name": "Shell", "tool_input": {"command": "npm i x"}, "cursor_version": "2.0"}
    argv = [sys.executable, root / ".hook-audit/hook.py", "exit", "claude-code"]
    assert subprocess.run(argv, input=json.dumps(call), text=True, capture_output=True).returncode == 2


def test_a_tool_rule_that_misses_an_agent_is_said_to(repo, run):
    repo({"hook-policy.yaml": "protect: {web: {tools: WebFetch}}"})
    agents = run("enforce --target claude-code --target gemini-cli --dry-run --format json").json["agents"]
    assert [any("WebFetch" in line for line in agent["remains"]) for agent in agents] == [False, True]
