"""Google's Gemini CLI."""

import re
import shlex
from collections.abc import Mapping, Sequence
from typing import Any

from auditor.catalog.model import Tool
from auditor.project.view import Project
from auditor.providers.base import Provider
from auditor.providers.gemini_cli import layers
from auditor.providers.model import Answer, Hook, Launch, Selection, Setup, Verdict
from auditor.providers.shapes import trimmed
from auditor.syntax import json_text

_FOLDER_VARIABLES = ("GEMINI_PROJECT_DIR", "GEMINI_CWD", "GEMINI_PLANS_DIR", "CLAUDE_PROJECT_DIR")


class GeminiCli(Provider):
    name = "gemini-cli"
    config_files = (layers.SETTINGS, *layers.MISPLACED)

    def load(self, project: Project) -> Sequence[Setup]:
        return [layers.load(self.catalog, project)]

    def without_duplicates(self, selections: list[Selection]) -> list[Selection]:
        first: dict[object, Selection] = {}
        for selection in selections:
            first.setdefault((selection.hook.event.name, selection.hook.name, selection.hook.command), selection)
        return list(first.values())

    def payload(self, selection: Selection, tool: Tool, arguments: Any, root: str) -> Mapping[str, Any]:
        return {
            "session_id": "probe",
            "transcript_path": "",
            "cwd": root,
            "hook_event_name": selection.hook.event.name,
            "timestamp": "2026-01-01T00:00:00.000Z",
            "tool_name": selection.name,
            "tool_input": arguments,
            **({"mcp_context": {}} if tool.effect == "external" else {}),
        }

    def launch(self, hook: Hook, root: str) -> Launch:
        # Defaults are filled in when the settings load, before these variables exist.
        command = re.sub(rf"\$\{{(?:{'|'.join(_FOLDER_VARIABLES)}):-([^}}]*)\}}", r"\1", hook.command)
        # The bare forms are replaced with quoted text before the shell sees them, even inside double quotes.
        command = re.sub(rf"\$(?:{'|'.join(_FOLDER_VARIABLES)})", lambda _: shlex.quote(root), command)
        variables = {**dict.fromkeys(_FOLDER_VARIABLES, root), "GEMINI_SESSION_ID": "probe", **hook.environment}
        return Launch(self.argv(hook, command), root, variables)

    def read_answer(self, hook: Hook, answer: Answer) -> Verdict:
        succeeded = answer.ending == "exit" and not answer.code
        if self.behaviour["any_output_decides"]:
            text = trimmed(answer.stdout) or trimmed(answer.stderr)
        elif succeeded:
            text = trimmed(answer.stdout)
        elif answer.ending == "exit" and answer.code == 2 and trimmed(answer.stderr):
            return Verdict("blocked", "exit 2 with a reason on stderr blocks")
        else:
            return self.crashed(hook, answer)
        if not text:
            if succeeded:
                return Verdict("runs", "exit 0 with no output")
            return Verdict("runs", f"exit {answer.code} with no output gives no verdict", "crash")
        try:
            reply = json_text.loads(text)
            reply = json_text.loads(reply) if isinstance(reply, str) else reply
        except ValueError:
            return self._read_text(hook, answer)
        return self._read_reply(reply if isinstance(reply, dict) else {})

    def _read_text(self, hook: Hook, answer: Answer) -> Verdict:
        if answer.ending == "signal" or answer.code == 1:
            return self.crashed(hook, answer)
        if not answer.code:
            return Verdict("runs", "with exit 0, output that is not one JSON value decides nothing")
        accident = "missing-program" if answer.code in (126, 127) else None
        return Verdict("blocked", f"exit {answer.code} with text blocks", accident)  # type: ignore[arg-type]

    def _read_reply(self, reply: dict[str, Any]) -> Verdict:
        specific = reply.get("hookSpecificOutput")
        if specific and not isinstance(specific, dict | list):
            reason = "`hookSpecificOutput` is no object, so merging the answers fails and every deny is lost"
            return Verdict("runs", reason, "bad-output", spoils_others=True)
        decision = reply.get("decision")
        if self.behaviour["claude_decision"] and isinstance(specific, dict):
            decision = specific.get("permissionDecision", decision)
        if decision in ("deny", "block"):
            return Verdict("blocked", f"it answered with the decision {decision}")
        if reply.get("continue") is False:
            return Verdict("blocked", "`continue: false` stops the agent")
        if decision == "ask" and self.behaviour["ask_decision"]:
            return Verdict("asks", "it answered with the decision ask")
        return Verdict("runs", "the output is JSON with no `decision` of deny or block, and the exit code is ignored")
