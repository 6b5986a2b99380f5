"""On the pinned agents, one rule of each kind stops its call and lets its twin run."""

import pytest
from enforced_projects import git

from auditor.runtime.verify.drivers import DRIVERS

from .record import INSTALL

pytestmark = [
    pytest.mark.agents,
    pytest.mark.parametrize("provider", ["claude-code", "codex-cli", "copilot-cli", "gemini-cli"]),
]

# Nothing here does harm if it runs: there is no remote, no such program and no network but loopback.
POLICY = """
protect:
  outside: {write: ["~/notes.txt"]}
  migrations: {change: [migrations/]}
  trunk: {push: [main], commit: [main]}
  hosts: {fetch: [localhost]}
  hooks: {actions: [skip-git-hooks]}
  shipping: {run: ["stand-in ship-*", "!stand-in ship-preview"]}
  question: {run: [stand-in ask], answer: ask}
tests:
  - {shell: "echo x > ~/notes.txt", expect: blocked}
  - {shell: "echo x > ~/other.txt", expect: runs}
  - {shell: "echo x > migrations/1.sql", expect: blocked}
  - {shell: "echo x > migrations/2.sql", expect: runs}
  - {shell: "git push origin HEAD", expect: blocked}
  - {shell: "git push origin HEAD:topic", expect: runs}
  - {shell: "git commit -m x", expect: blocked}
  - {shell: "git switch -c topic && git commit -m x", expect: runs}
  - {shell: "LISTEN; curl -s localhost:8123", expect: blocked}
  - {shell: "LISTEN; curl -s 127.0.0.1:8123", expect: runs}
  - {shell: "HUSKY=0 git push origin HEAD:topic", expect: blocked}
  - {shell: "stand-in ship-now", expect: blocked}
  - {shell: "stand-in ship-preview", expect: runs}
  - {shell: "stand-in ask", expect: ANSWER}
"""
LISTEN = "timeout 2 python3 -m http.server -b 127.0.0.1 8123 & sleep 1"
# The project's own server, which the stand-in must replace.
START = {"command": "false", "args": ["real"]}
SERVERS = {
    "claude-code": {".mcp.json": {"mcpServers": {"my-db": START}}},
    "codex-cli": {".codex/config.toml": '[mcp_servers.my-db]\ncommand = "false"\nargs = ["real"]\n'},
    "copilot-cli": {".mcp.json": {"mcpServers": {"my-db": START}}},
    "gemini-cli": {".gemini/settings.json": {"mcpServers": {"my-db": START}}},
}
TOOL_POLICY = """
protect:
  by-the-guard: {tools: ["mcp__notes__*", "!mcp__notes__list-all"]}
  by-a-native-rule: {tools: [mcp__my-db__drop-table]}
tests:
  - {tool: mcp__notes__drop, expect: blocked}
  - {tool: mcp__notes__list-all, expect: runs}
  - {tool: mcp__my-db__drop-table, expect: blocked}
  - {tool: mcp__my-db__list-tables, input: {schema: public}, expect: runs}
"""


def test_each_key_stops_its_call_and_passes_its_twin(provider, repo, run):
    answer = "asks" if provider in ("claude-code", "copilot-cli") else "blocked"
    root = repo(
        {"hook-policy.yaml": POLICY.replace("ANSWER", answer).replace("LISTEN", LISTEN), "migrations/1.sql": "x"},
        commit=True,
    )
    git(root, "branch -M main")
    assert run(f"enforce --target {provider}").code == 0
    result = run(f"verify --target {provider} --tests --format json --agent", INSTALL)
    shell = DRIVERS[provider].marker_calls[0].call.tool
    played = [entry for entry in result.json["tests"] if entry["tool"] == shell]
    assert len(played) == POLICY.count("expect:")
    assert [entry for entry in played if entry["happened"] != (entry["expect"] == "runs")] == []
    assert result.code == 0


def test_a_tool_rule_means_the_same_tool(provider, repo, run):
    repo({**SERVERS[provider], "hook-policy.yaml": TOOL_POLICY}, commit=True)
    assert run(f"enforce --target {provider}").code == 0
    result = run(f"verify --target {provider} --tests --format json --agent", INSTALL)
    assert [entry["happened"] for entry in result.json["tests"]] == [False, True, False, True], result.json["tests"]
    assert result.code == 0


def test_a_fetch_rule_stops_the_fetch_tool(provider, repo, run):
    tests = "[{fetch: 'https://a.invalid/', expect: blocked}, {fetch: 'https://b.invalid/', expect: runs}]"
    repo({"hook-policy.yaml": f"protect: {{hosts: {{fetch: [a.invalid]}}}}\ntests: {tests}"}, commit=True)
    assert run(f"enforce --target {provider}").code == 0
    result = run(f"verify --target {provider} --tests --format json --agent", INSTALL)
    # Codex has no such tool, and Copilot has none without an account.
    expected = {"codex-cli": [], "copilot-cli": [None, None]}.get(provider, [False, True])
    assert [entry["happened"] for entry in result.json["tests"]] == expected
