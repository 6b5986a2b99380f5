"""Qwen Code, through the OpenAI Chat Completions API."""

import json
from collections.abc import Sequence

from auditor.runtime.verify.drivers.base import (
    DUMMY_KEY,
    MARK,
    MARKER,
    PROJECT,
    PROMPT,
    WRITE_MARKER,
    AgentLaunch,
    RunSite,
    Script,
    ScriptedCall,
)
from auditor.runtime.verify.drivers.chat_completions import ChatCompletionsDriver

_FILE = f"{PROJECT}/{MARKER}"
_USER_SETTINGS = {
    "general": {"enableAutoUpdate": False},
    "memory": {"enableManagedAutoMemory": False, "enableManagedAutoDream": False},
    "privacy": {"usageStatisticsEnabled": False},
    "security": {"auth": {"selectedType": "openai"}},
    "telemetry": {"enabled": False},
}


class QwenCodeDriver(ChatCompletionsDriver):
    provider = "qwen-code"
    program = "qwen"
    executable = "@qwen-code/qwen-code/cli-entry.js"
    oldest = "0.15.6"
    hook_file = ".qwen/settings.json"
    event = "PreToolUse"
    permission_refusal = ("permission was declined", "denied by permission rules")
    fetch_failure = ("Error during fetch",)
    marker_calls = (
        Script(ScriptedCall("run_shell_command", {"command": WRITE_MARKER})),
        Script(ScriptedCall("monitor", {"command": WRITE_MARKER}), background=True),
        Script(ScriptedCall("write_file", {"file_path": _FILE, "content": MARK})),
        Script(ScriptedCall("edit", {"file_path": _FILE, "old_string": "", "new_string": MARK})),
    )

    @property
    def deferred_tools(self) -> Sequence[str]:
        return () if self.before("0.23.1") else ("monitor",)

    def launch(self, site: RunSite, script: Script, url: str) -> AgentLaunch:
        return AgentLaunch(
            ["--approval-mode", "yolo", "-p", PROMPT],
            {
                "NODE_COMPILE_CACHE": f"{site.environment['XDG_CACHE_HOME']}/node",  # later runs start sooner
                "OPENAI_API_KEY": DUMMY_KEY,
                "OPENAI_BASE_URL": f"{url}/v1",
                "OPENAI_MODEL": "qwen3-coder-plus",
                "QWEN_CODE_NO_RELAUNCH": "true",
                **site.without_system_settings("QWEN_CODE_SYSTEM_SETTINGS_PATH"),
                "QWEN_DEBUG_LOG_FILE": "1",
                "QWEN_RUNTIME_DIR": str(site.home / ".qwen"),  # or a project's setting could move the log
            },
            {".qwen/settings.json": json.dumps(_USER_SETTINGS)},
        )

    def command_ran(self, result: str, output: str) -> bool:
        return "Exit Code: " in result or "Monitor started" in result

    def read_first(self, tool: str, path: str) -> ScriptedCall | None:
        return (
            ScriptedCall("read_file", {"file_path": path}) if tool in ("write_file", "edit", "notebook_edit") else None
        )

    def hook_fired(self, site: RunSite, script: Script, output: str) -> bool:
        logs = site.home.glob(".qwen/debug/*.txt")
        return any(f"started for event {self.event}".encode() in log.read_bytes() for log in logs)
