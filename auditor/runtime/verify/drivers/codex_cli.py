"""Codex CLI, through the OpenAI Responses API."""

import json
import re

from auditor.runtime.verify.drivers.base import (
    ADD_MARKER_PATCH,
    DUMMY_KEY,
    PROMPT,
    WRITE_MARKER,
    AgentLaunch,
    Driver,
    Json,
    Script,
    ScriptedCall,
    Site,
    Turn,
    as_text,
    named_events,
    parameters,
)

_MODEL = "gpt-5.5"  # is offered the tools themselves; the other bundled models reach them through code mode
_OPEN_SESSION = 0  # stands for the id of the shell that the earlier call opened


class CodexCli(Driver):
    provider = "codex-cli"
    program = "codex"
    package = "@openai/codex"
    executable = "@openai/codex-*/vendor/*/*/codex"
    hook_file = ".codex/hooks.json"
    event = "PreToolUse"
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

    def launch(self, site: Site, script: Script, url: str) -> AgentLaunch:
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
        return AgentLaunch(
            [
                "exec",
                "--dangerously-bypass-hook-trust",
                "-m",
                script.model or _MODEL,
                PROMPT,
            ],
            {"CODEX_HOME": str(site.home / ".codex"), "SCRIPTED_KEY": DUMMY_KEY},
            {".codex/config.toml": settings},
        )

    def turn(self, request: Json) -> Turn:
        items = request.get("input", [])
        tools = {}
        for declared in (tool for holder in (request, *items) for tool in holder.get("tools") or []):
            prefix = f"{declared['name']}/" if declared["type"] == "namespace" else ""
            for tool in declared.get("tools", [declared]):
                tools[prefix + tool.get("name", tool["type"])] = parameters(tool.get("parameters"))
        return Turn(tools, [as_text(item.get("output")) for item in items if item.get("type", "").endswith("_output")])

    def reply(self, request: Json, call: ScriptedCall | None) -> str:
        results = self.turn(request).results
        item: Json = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "done"}]}
        if call:
            item = {"call_id": f"call_{len(results)}", "name": call.tool}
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

    def hook_fired(self, site: Site, script: Script, output: str) -> bool:
        # The log does not name the call. The earlier call's hooks come before the line that announces its command.
        log = output.partition("\nexec\n")[2] if script.first else output
        return f"hook: {self.event}" in log.split("\n")

    def command_ran(self, result: str, output: str) -> bool:
        return bool(re.match("Chunk ID:|Exit code:|Wall time:", result))
