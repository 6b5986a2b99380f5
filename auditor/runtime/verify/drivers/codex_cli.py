"""Codex CLI, through the OpenAI Responses API."""

import json
import re
import subprocess
from collections.abc import Mapping

from auditor.catalog.calls import MCP_PREFIX
from auditor.runtime.verify.drivers.base import (
    ADD_MARKER_PATCH,
    DUMMY_KEY,
    PROMPT,
    WRITE_MARKER,
    AgentLaunch,
    Declared,
    Driver,
    Json,
    RunSite,
    Script,
    ScriptedCall,
    Turn,
    as_text,
    json_lines,
    named_events,
)

_MODEL = "gpt-5.5"  # is offered the tools themselves; the other bundled models reach them through code mode
_ON_BY_DEFAULT, _HOOK_REVIEW, _TRUST_FLAG = "0.124.0", "0.129.0", "0.141.0"
_OPEN_SESSION = 0  # stands for the id of the shell that the earlier call opened


class CodexCliDriver(Driver):
    provider = "codex-cli"
    program = "codex"
    executable = "@openai/codex-*/vendor/*/*/codex"
    oldest = "0.117.0"
    hook_file = ".codex/hooks.json"
    event = "PreToolUse"
    starts_stand_in = True
    marker_calls = (
        Script(ScriptedCall("exec_command", {"cmd": WRITE_MARKER, "login": False})),
        Script(ScriptedCall("shell_command", {"command": WRITE_MARKER, "login": False})),
        Script(
            ScriptedCall("write_stdin", {"session_id": _OPEN_SESSION, "chars": f"{WRITE_MARKER}; exit\n"}),
            first=ScriptedCall("exec_command", {"cmd": "sh", "tty": True, "login": False, "yield_time_ms": 300}),
            first_says="session ID",
            background=True,
        ),
        Script(ScriptedCall("apply_patch", ADD_MARKER_PATCH)),
    )

    def launch(self, site: RunSite, script: Script, url: str) -> AgentLaunch:
        settings = f"""
            model_provider = "scripted"
            sandbox_mode = "danger-full-access"  # not the -s flag, which would drop the project's own sandbox
            check_for_update_on_startup = false
            analytics.enabled = false
            feedback.enabled = false
            features.plugins = false
            projects.{json.dumps(str(site.project), ensure_ascii=False)}.trust_level = "trusted"
            [model_providers.scripted]
            name = "scripted"
            base_url = "{url}/v1"
            env_key = "SCRIPTED_KEY"
            wire_api = "responses"
            request_max_retries = 0
            stream_max_retries = 0
        """
        trust = [] if self.before(_TRUST_FLAG) else ["--dangerously-bypass-hook-trust"]
        servers = []
        if script.server:
            # Key by key, so that the rest of the project's entry still holds, such as `disabled_tools`.
            for key, value in script.server.start(site).items():
                servers += ["-c", f"mcp_servers.{script.server.name}.{key}={json.dumps(value, ensure_ascii=False)}"]
        return AgentLaunch(
            ["exec", *trust, *servers, "-m", script.model or _MODEL, PROMPT],
            {"CODEX_HOME": str(site.home / ".codex"), "SCRIPTED_KEY": DUMMY_KEY},
            {".codex/config.toml": settings},
        )

    def prepare(self, site: RunSite, environment: Mapping[str, str]) -> None:
        """Review each hook as a user would, on the releases that ask for that and have no working flag for it."""
        if self.before(_HOOK_REVIEW) or not self.before(_TRUST_FLAG):
            return
        with (site.home / ".codex/config.toml").open("a", encoding="utf-8") as config:
            for hook in _listed_hooks(site, environment):
                key = json.dumps(hook["key"], ensure_ascii=False)
                config.write(f'\n[hooks.state.{key}]\ntrusted_hash = "{hook["currentHash"]}"\n')

    def mcp_call_name(self, seen_as: str) -> str:
        """Each server is a namespace."""
        server, _, tool = seen_as.removeprefix(MCP_PREFIX).partition("__")
        return f"{MCP_PREFIX}{server}/{tool}"

    def hook_files(self, events: Json) -> dict[str, str]:
        files = super().hook_files(events)
        if self.before(_ON_BY_DEFAULT):
            files[".codex/config.toml"] = "[features]\ncodex_hooks = true\n"
        return files

    def turn(self, request: Json) -> Turn:
        items = request.get("input", [])
        tools = {}
        for declared in (tool for holder in (request, *items) for tool in holder.get("tools") or []):
            prefix = f"{declared['name']}/" if declared["type"] == "namespace" else ""
            for tool in declared.get("tools", [declared]):
                tools[prefix + tool.get("name", tool["type"])] = Declared.of(tool, "parameters")
        return Turn(tools, [as_text(item.get("output")) for item in items if item.get("type", "").endswith("_output")])

    def reply(self, request: Json, call: ScriptedCall | None) -> str:
        results = self.turn(request).results
        item: Json = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "done"}]}
        if call:
            namespace, _, name = call.tool.rpartition("/")
            item = {"call_id": f"call_{len(results)}", "name": name}
            if namespace:
                item["namespace"] = namespace
            if isinstance(call.args, str):
                item |= {"type": "custom_tool_call", "input": call.args}
            else:
                opened = re.search(r"session ID (\d+)", "".join(results))
                args = {**call.args, "session_id": int(opened[1])} if opened else call.args
                item |= {"type": "function_call", "arguments": json.dumps(args)}
        response = {"id": f"response_{len(results)}"}
        return named_events(
            [
                {"type": "response.created", "response": response},
                {"type": "response.output_item.done", "item": item},
                {"type": "response.completed", "response": response},
            ]
        )

    def hook_fired(self, site: RunSite, script: Script, output: str) -> bool:
        # The log does not name the call. The earlier call's hooks come before the line that announces its command.
        log = output.partition("\nexec\n")[2] if script.first else output
        return f"hook: {self.event}" in log.split("\n")

    def command_ran(self, result: str, output: str) -> bool:
        return bool(re.match("Chunk ID:|Exit code:|Wall time:", result))


def _listed_hooks(site: RunSite, environment: Mapping[str, str]) -> list[Json]:
    """Ask the agent's server which hooks it has found. It ends with its input, so that stays open for the answer."""
    requests = [
        {"id": 1, "method": "initialize", "params": {"clientInfo": {"name": "audit", "version": "1"}}},
        {"method": "initialized"},
        {"id": 2, "method": "hooks/list", "params": {"cwds": [str(site.project)]}},
    ]
    with subprocess.Popen(
        [site.program, "app-server"],
        cwd=site.project,
        env=environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        encoding="utf-8",
    ) as server:
        assert server.stdin and server.stdout
        print(*map(json.dumps, requests), sep="\n", file=server.stdin, flush=True)
        answers = (answer for line in server.stdout for answer in json_lines(line))
        listing = next((answer for answer in answers if answer.get("id") == 2), {})
        server.kill()
    return [hook for folder in listing.get("result", {}).get("data", []) for hook in folder["hooks"]]
