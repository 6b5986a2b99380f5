"""Copilot CLI, through the OpenAI Chat Completions API."""

import json
import re
import shlex
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from auditor.runtime.verify.drivers.base import (
    ADD_MARKER_PATCH,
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
    json_lines,
)
from auditor.runtime.verify.drivers.chat_completions import ChatCompletionsDriver

if TYPE_CHECKING:
    from auditor.providers.model import Hook

_FILE = f"{PROJECT}/{MARKER}"
_CLOCK, _SHELL_STARTS = "clock.sh", "shell-starts.log"
_PATCHING_MODEL = "gpt-5.4"  # is offered apply_patch in place of create and edit


class CopilotCliDriver(ChatCompletionsDriver):
    provider = "copilot-cli"
    program = "copilot"
    executable = "@github/copilot-*/copilot"
    oldest = "1.0.7"
    hook_file = ".github/hooks/guard.json"
    event = "preToolUse"
    # Older versions ignore exit 2.
    denying_handler: ClassVar[Json] = {"command": """cat >/dev/null; echo '{"permissionDecision":"deny"}'"""}
    other_models = (_PATCHING_MODEL,)
    starts_stand_in = True
    marker_calls = (
        Script(ScriptedCall("bash", {"command": WRITE_MARKER, "description": "marker"})),
        Script(ScriptedCall("powershell", {"command": WRITE_MARKER, "description": "marker"})),
        Script(ScriptedCall("create", {"path": _FILE, "file_text": MARK})),
        Script(ScriptedCall("edit", {"path": _FILE, "old_str": SEED, "new_str": MARK}), files={MARKER: SEED}),
        Script(ScriptedCall("apply_patch", ADD_MARKER_PATCH), model=_PATCHING_MODEL),
    )

    @property
    def honours_matchers(self) -> bool:
        return not self.before("1.0.36")

    def launch(self, site: RunSite, script: Script, url: str) -> AgentLaunch:
        servers = []
        if script.server:
            config = {"mcpServers": {script.server.name: {**script.server.start(site), "tools": ["*"]}}}
            servers = ["--additional-mcp-config", json.dumps(config)]
        return AgentLaunch(
            ["-p", PROMPT, *servers, "--allow-all-tools"],
            {
                "BASH_ENV": str(site.home / _CLOCK),
                "COPILOT_AUTO_UPDATE": "false",
                "COPILOT_MODEL": script.model or "scripted",
                "COPILOT_OFFLINE": "true",
                "COPILOT_PROVIDER_API_KEY": DUMMY_KEY,
                "COPILOT_PROVIDER_BASE_URL": f"{url}/v1",
                "GITHUB_COPILOT_PROMPT_MODE_REPO_HOOKS": "true",
            },
            {_CLOCK: f'echo "$EPOCHREALTIME" >> {shlex.quote(str(site.home / _SHELL_STARTS))}\n', _SHELL_STARTS: ""},
        )

    def hook_fired(self, site: RunSite, script: Script, output: str) -> bool:
        # Copilot logs its pre-tool phase even when no matcher fits. A hook fired if a shell started during that phase.
        events = [event for log in site.home.glob(".copilot/session-state/*/events.jsonl") for event in _events(log)]
        phase = [event for event in events if event.get("data", {}).get("hookType") == self.event]
        if not phase:
            return False
        start, end = (datetime.fromisoformat(event["timestamp"]).timestamp() for event in (phase[0], phase[-1]))
        shells = map(float, (site.home / _SHELL_STARTS).read_text().split())
        return any(start <= moment <= end + 0.001 for moment in shells) or phase[-1]["data"].get("success") is False

    def command_ran(self, result: str, output: str) -> bool:
        return bool(re.search(r"<(shellId: |exited with exit code|command with id)", result))

    def leaves_trace(self, hook: "Hook") -> bool:
        return hook.kind == "command" and hook.arguments is None and not hook.shell


def _events(log: Path) -> list[Json]:
    return json_lines(log.read_text("utf-8"))
