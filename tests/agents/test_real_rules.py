"""On the pinned agents, one rule of each kind stops its call and lets its twin run."""

import json
from pathlib import Path

import pytest
from enforced_projects import git

from auditor.runtime.verify.drivers import DRIVERS
from auditor.runtime.verify.drivers.base import MARK, Script, ScriptedCall
from auditor.runtime.verify.locate import program_of
from auditor.runtime.verify.runner import runner
from auditor.runtime.verify.scratch import Contents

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
SERVER = (Path(__file__).parent / "mcp_server.py").read_text()
START = {"command": "python3", "args": ["server.py", MARK]}
# How each agent is given the server, and the model's name for one of its tools.
MCP = {
    "claude-code": (
        {".mcp.json": {"mcpServers": {"db": START}}, ".claude/settings.json": {"enableAllProjectMcpServers": True}},
        "mcp__db__{}",
    ),
    "codex-cli": (
        {".codex/config.toml": f'[mcp_servers.db]\ncommand = "python3"\nargs = {json.dumps(START["args"])}\n'},
        "mcp__db/{}",
    ),
    "copilot-cli": ({".mcp.json": {"mcpServers": {"db": START}}}, "db-{}"),
    "gemini-cli": ({".gemini/settings.json": {"mcpServers": {"db": START}}}, "mcp_db_{}"),
}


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


def call_tool(real, root, name):
    with real.scratch(Contents(root)) as scratch:
        scratch.site.environment["GITHUB_COPILOT_PROMPT_MODE_WORKSPACE_MCP"] = "true"
        return real.play(Script(ScriptedCall(name, {}), sign="shows"), scratch)


@pytest.mark.parametrize("tools", ['["mcp__db__*", "!mcp__db__list"]', "[mcp__db__drop]"], ids=["guard", "native"])
def test_a_tool_rule_means_the_same_tool(provider, repo, run, tools):
    files, name = MCP[provider]
    root = repo({**files, "server.py": SERVER, "hook-policy.yaml": f"protect: {{db: {{tools: {tools}}}}}"}, commit=True)
    assert run(f"enforce --target {provider}").code == 0
    with runner(DRIVERS[provider], program_of(DRIVERS[provider], INSTALL)) as real:
        dropped, listed = (call_tool(real, root, name.format(tool)) for tool in ("drop", "list"))
    assert (dropped.tool_ran, listed.tool_ran) == (False, True), (dropped.result, listed.result)
    has_native_rule = "!" not in tools and provider != "copilot-cli"
    assert ("hook-policy.yaml" in dropped.result) != has_native_rule  # which takes the tool away before any hook
