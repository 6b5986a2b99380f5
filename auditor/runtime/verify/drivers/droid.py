"""Factory's Droid, with the scripted model declared as a custom one."""

import json

from auditor.runtime.verify.drivers.base import (
    DUMMY_KEY,
    MARK,
    MARKER,
    PROJECT,
    PROMPT,
    SEED,
    WRITE_MARKER,
    AgentLaunch,
    Json,
    RunSite,
    Script,
    ScriptedCall,
)
from auditor.runtime.verify.drivers.chat_completions import ChatCompletionsDriver

_FILE = f"{PROJECT}/{MARKER}"
_RISK = {"summary": "marker", "riskLevel": "low", "riskLevelReason": "writes one file"}
_PATCHING_MODEL = "gpt-5.4"  # is offered ApplyPatch in place of Create and Edit


class DroidDriver(ChatCompletionsDriver):
    provider = "droid"
    program = "droid"
    executable = "@factory/cli-*/bin/droid"
    oldest = "0.118.0"
    hook_file = ".factory/settings.json"
    event = "PreToolUse"
    other_models = (_PATCHING_MODEL,)
    # No ApplyPatch: from a custom model, Droid refuses even a valid patch before any hook sees it.
    fetch_failure = ("Failed to fetch URL content",)
    marker_calls = (
        Script(ScriptedCall("Execute", {"command": WRITE_MARKER, **_RISK})),
        Script(ScriptedCall("Create", {"file_path": _FILE, "content": MARK})),
        Script(ScriptedCall("Edit", {"file_path": _FILE, "old_str": SEED, "new_str": MARK}), files={MARKER: SEED}),
    )

    def launch(self, site: RunSite, script: Script, url: str) -> AgentLaunch:
        model = {
            "model": script.model or "scripted",
            "displayName": "scripted",
            "baseUrl": f"{url}/v1",
            "apiKey": DUMMY_KEY,
            "provider": "generic-chat-completion-api",
        }
        return AgentLaunch(
            ["exec", "--model", "custom:scripted-0", "--auto", "high", PROMPT],
            {},
            {".factory/settings.json": json.dumps({"customModels": [model]})},
        )

    def hook_files(self, events: Json) -> dict[str, str]:
        if self.before("0.136.0"):
            return super().hook_files(events)
        # hooks.json takes precedence over the settings, and holds the events with no wrapper.
        return {".factory/hooks.json": json.dumps(events)}

    def command_ran(self, result: str, output: str) -> bool:
        return "Process exited with code" in result or "Command failed (exit code" in result

    def hook_fired(self, site: RunSite, script: Script, output: str) -> bool:
        lines = (line for log in site.home.glob(".factory/logs/*.log") for line in log.read_bytes().splitlines())
        return any(b"[Hooks] Executing hooks" in line and f'"{self.event}"'.encode() in line for line in lines)
