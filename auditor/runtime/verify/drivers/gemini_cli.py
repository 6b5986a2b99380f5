"""Gemini CLI, through the Gemini API."""

import json
from typing import ClassVar

from auditor.project.errors import AuditError
from auditor.project.source import ParseError, Source
from auditor.runtime.verify.drivers.base import (
    DUMMY_KEY,
    MARK,
    MARKER,
    PROJECT,
    PROMPT,
    WRITE_MARKER,
    AgentLaunch,
    Declared,
    Driver,
    Json,
    RunSite,
    Script,
    ScriptedCall,
    StandInServer,
    Turn,
    as_text,
)
from auditor.syntax.json_text import parse_json

_FILE = f"{PROJECT}/{MARKER}"
_DEBUG_LOG = "debug.log"
_TOOL_FILTERS = ("includeTools", "excludeTools")
_USER_SETTINGS = {
    "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
    "privacy": {"usageStatisticsEnabled": False},
    "security": {"auth": {"selectedType": "gemini-api-key"}},
    "telemetry": {"enabled": False},
    "tools": {"useRipgrep": False},  # older versions would try to download it
}


class GeminiCliDriver(Driver):
    provider = "gemini-cli"
    program = "gemini"
    executable = "@google/gemini-cli/bundle/gemini.js"
    oldest = "0.24.0"
    hook_file = ".gemini/settings.json"
    event = "BeforeTool"
    permission_refusal = ("denied by policy",)
    fetch_failure = ("URLs were skipped", "fallback fetch", "experimental fetch", "blocked or private host")
    one_second: ClassVar[Json] = {"timeout": 1000}
    starts_stand_in = True
    marker_calls = (
        Script(ScriptedCall("run_shell_command", {"command": WRITE_MARKER})),
        Script(ScriptedCall("write_file", {"file_path": MARKER, "content": MARK})),
        Script(
            ScriptedCall(
                "replace",
                {"file_path": _FILE, "old_string": "", "new_string": MARK, "instruction": "create"},
            )
        ),
    )

    def launch(self, site: RunSite, script: Script, url: str) -> AgentLaunch:
        return AgentLaunch(
            ["-m", "gemini-2.5-flash", "--approval-mode", "yolo", "-p", PROMPT],
            {
                "GEMINI_API_KEY": DUMMY_KEY,
                "GOOGLE_GEMINI_BASE_URL": url,
                "GEMINI_CLI_NO_RELAUNCH": "true",
                **site.without_system_settings("GEMINI_CLI_SYSTEM_SETTINGS_PATH"),
                "GEMINI_DEBUG_LOG_FILE": str(site.home / _DEBUG_LOG),
                "GEMINI_FORCE_FILE_STORAGE": "true",  # not the system's keychain
            },
            {
                ".gemini/settings.json": json.dumps(_USER_SETTINGS),
                # Not --skip-trust: that runs the tools and drops the project's hooks.
                ".gemini/trustedFolders.json": json.dumps({str(site.project): "TRUST_FOLDER"}),
                _DEBUG_LOG: "",
            },
            {self.hook_file: self._settings_with(script.server, site)} if script.server else {},
        )

    def _settings_with(self, server: StandInServer, site: RunSite) -> str:
        """The project's settings with the stand-in. No flag adds a server, and the project's outrank the user's."""
        file = site.project / self.hook_file
        source = Source.decode(self.hook_file, file.read_bytes() if file.exists() else b"{}")
        try:
            settings = parse_json(source, comments=True).value
            servers = settings.setdefault("mcpServers", {})
            filters = {key: value for key, value in servers.get(server.name, {}).items() if key in _TOOL_FILTERS}
        except (ParseError, AttributeError) as error:
            raise AuditError(f"the stand-in MCP server cannot be added to {self.hook_file}: {error}") from None
        servers[server.name] = {**filters, **server.start(site)}
        return json.dumps(settings)

    def hook_files(self, events: Json) -> dict[str, str]:
        if self.before("0.26.0"):
            return super().hook_files({**events, "enabled": True})
        return super().hook_files(events)

    def turn(self, request: Json) -> Turn:
        declared = [tool for group in request.get("tools", []) for tool in group.get("functionDeclarations", [])]
        parts = [part for content in request.get("contents", []) for part in content.get("parts", [])]
        return Turn(
            {tool["name"]: Declared.of(tool, "parametersJsonSchema") for tool in declared},
            [as_text(part["functionResponse"].get("response")) for part in parts if "functionResponse" in part],
        )

    def reply(self, request: Json, call: ScriptedCall | None) -> str:
        part = {"functionCall": {"name": call.tool, "args": call.args}} if call else {"text": "done"}
        answer = {
            "candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}],
            "usageMetadata": {"promptTokenCount": 1, "totalTokenCount": 2},
        }
        return f"data: {json.dumps(answer)}\n\n"

    def hook_fired(self, site: RunSite, script: Script, output: str) -> bool:
        return f"Created execution plan for {self.event}:".encode() in (site.home / _DEBUG_LOG).read_bytes()

    def command_ran(self, result: str, output: str) -> bool:
        return "Process Group PGID:" in result
