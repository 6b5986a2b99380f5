"""Claude Code, through the Anthropic Messages API."""

import json
import re

from auditor.runtime.verify.drivers.base import (
    DUMMY_KEY,
    GIT_FOLDER,
    MARK,
    MARKER,
    PROJECT,
    PROMPT,
    SEED,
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
    notebook,
)

_FILE = f"{PROJECT}/{MARKER}"
_NOTEBOOK = "audit-marker.ipynb"
_ENTER_WORKTREE = ScriptedCall("EnterWorktree", {"name": MARK})
_WORKTREE_LINK = f"{GIT_FOLDER}/worktrees/{MARK}/gitdir"  # names the worktree, and so holds MARK
_HOOK_EVENTS = "2.1.92"  # by this release its output can report hooks; earlier ones do so in their debug log
_MATCHED = re.compile(r"(?s)for PreToolUse with query: (\w+).*?(\d+) (?:unique hooks|hook commands)")
_NOT_RUN = re.compile("PreToolUse|<tool_use_error>")


class ClaudeCodeDriver(Driver):
    provider = "claude-code"
    program = "claude"
    executable = "@anthropic-ai/claude-code-*/claude"
    oldest = "1.0.38"
    hook_file = ".claude/settings.json"
    event = "PreToolUse"
    permission_refusal = ("requested permissions", "needs approval", "has been denied", "denied by your permission")
    starts_stand_in = True
    marker_calls = (
        Script(ScriptedCall("Bash", {"command": WRITE_MARKER})),
        Script(
            ScriptedCall("Monitor", {"command": WRITE_MARKER, "description": "marker", "timeout_ms": 5000}),
            background=True,
        ),
        Script(
            ScriptedCall("PowerShell", {"command": WRITE_MARKER}),
            switch_on={hook_file: json.dumps({"env": {"CLAUDE_CODE_USE_POWERSHELL_TOOL": "1"}})},
        ),
        Script(ScriptedCall("Write", {"file_path": _FILE, "content": MARK})),
        Script(ScriptedCall("Edit", {"file_path": _FILE, "old_string": "", "new_string": MARK})),
        Script(
            ScriptedCall(
                "NotebookEdit", {"notebook_path": f"{PROJECT}/{_NOTEBOOK}", "cell_id": "marker", "new_source": MARK}
            ),
            marker=_NOTEBOOK,
            files={_NOTEBOOK: notebook("marker", SEED)},
            first=ScriptedCall("Read", {"file_path": f"{PROJECT}/{_NOTEBOOK}"}),
            first_says=SEED,
        ),
        Script(_ENTER_WORKTREE, marker=_WORKTREE_LINK),
        Script(
            ScriptedCall("ExitWorktree", {"action": "remove", "discard_changes": True}),
            marker=_WORKTREE_LINK,
            removes=True,
            first=_ENTER_WORKTREE,
            first_says="Created worktree",
        ),
    )

    def launch(self, site: RunSite, script: Script, url: str) -> AgentLaunch:
        allowed = ",".join(call.tool for call in (script.first, script.call) if call)
        stream = ["--output-format", "stream-json", "--verbose"]
        stream.append("--debug" if self.before(_HOOK_EVENTS) else "--include-hook-events")
        servers = []
        if script.server:
            config = {"mcpServers": {script.server.name: script.server.start(site)}}
            servers = ["--mcp-config", json.dumps(config), "--strict-mcp-config"]
        return AgentLaunch(
            ["-p", PROMPT, *stream, *servers, "--permission-mode", "default", "--allowedTools", allowed],
            {
                "ANTHROPIC_BASE_URL": url,
                "ANTHROPIC_API_KEY": DUMMY_KEY,
                "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
                "CLAUDE_CODE_MAX_RETRIES": "0",
                "CLAUDE_CODE_TMPDIR": str(site.temporary),
                "DISABLE_AUTOUPDATER": "1",
                "ENABLE_TOOL_SEARCH": "false",  # or most tools are not declared
            },
        )

    def turn(self, request: Json) -> Turn:
        tools = {tool["name"]: Declared.of(tool, "input_schema") for tool in request.get("tools", [])}
        contents = [message["content"] for message in request.get("messages", [])]
        blocks = [block for content in contents if isinstance(content, list) for block in content]
        results = [as_text(block.get("content")) for block in blocks if block.get("type") == "tool_result"]
        # An agent hook asks the same model for a verdict. It must not be handed the marker call.
        return Turn({} if "StructuredOutput" in tools else tools, results)

    def reply(self, request: Json, call: ScriptedCall | None) -> str:
        number = len(request.get("messages", []))
        block: Json = {"type": "text", "text": ""}
        delta = {"type": "text_delta", "text": "done"}
        if call:
            block = {"type": "tool_use", "id": f"toolu_{number}", "name": call.tool, "input": {}}
            delta = {"type": "input_json_delta", "partial_json": json.dumps(call.args)}
        usage = {"input_tokens": 1, "output_tokens": 1}
        message = {"id": f"msg_{number}", "type": "message", "role": "assistant", "model": request.get("model")}
        return named_events(
            [
                {"type": "message_start", "message": {**message, "content": [], "usage": usage}},
                {"type": "content_block_start", "index": 0, "content_block": block},
                {"type": "content_block_delta", "index": 0, "delta": delta},
                {"type": "content_block_stop", "index": 0},
                {"type": "message_delta", "delta": {"stop_reason": "tool_use" if call else "end_turn"}, "usage": usage},
                {"type": "message_stop"},
            ]
        )

    def hook_fired(self, site: RunSite, script: Script, output: str) -> bool:
        if self.before(_HOOK_EVENTS):
            logs = [log.read_text("utf-8", "replace") for log in site.home.glob(".claude/debug/*.txt")]
            matched = _MATCHED.findall("".join([output, *logs]))
            return any(count != "0" for tool, count in matched if tool == script.call.tool)
        started = {event.get("hook_name") for event in json_lines(output) if event.get("subtype") == "hook_started"}
        # A Bash hook that catches a Monitor command is reported under Bash, so only the earlier call is left out.
        earlier = script.first and f"{self.event}:{script.first.tool}"
        return any(str(name).startswith(f"{self.event}:") for name in started - {earlier})

    def command_ran(self, result: str, output: str) -> bool:
        summary = next((event for event in json_lines(output) if event.get("type") == "result"), {})
        return bool(result) and not summary.get("permission_denials") and not _NOT_RUN.match(result)

    def fetch_ran(self, result: str, output: str) -> bool:
        return self.command_ran(result, output)

    def read_first(self, tool: str, path: str) -> ScriptedCall | None:
        return ScriptedCall("Read", {"file_path": path}) if tool in ("Write", "Edit", "NotebookEdit") else None
