"""GitHub's Copilot CLI. The spelling of the event key chooses the matcher rule, the payload and the answer form."""

from collections.abc import Mapping, Sequence
from typing import Any

from auditor.catalog.model import Tool
from auditor.project.view import Project
from auditor.providers.base import Provider
from auditor.providers.copilot_cli import layers
from auditor.providers.loading import mentions
from auditor.providers.model import Answer, Hook, Launch, Selection, Setup, Verdict
from auditor.providers.shapes import json_object, trimmed


class CopilotCli(Provider):
    name = "copilot-cli"
    config_files = (".github/hooks/hooks.json", *layers.OWN_SETTINGS, ".github/hooks.json")

    @classmethod
    def present(cls, project: Project) -> bool:
        others = (*layers.OWN_SETTINGS, *layers.misplaced(project))
        return bool(layers.hook_files(project)) or any(mentions(project, path, "(?i)hooks") for path in others)

    def load(self, project: Project) -> Sequence[Setup]:
        return [layers.load(self.catalog, project)]

    def select(self, hook: Hook, tool: Tool, arguments: Any = None) -> Selection:
        selection = super().select(hook, tool, arguments)
        if hook.event.protocol == "pascal" and self.behaviour["claude_names"] and tool.aliases:
            return Selection(hook, selection.selected, tool.aliases[0], selection.detail, selection.partial)
        return selection

    def payload(self, selection: Selection, tool: Tool, arguments: Any, root: str) -> Mapping[str, Any]:
        event = selection.hook.event
        if event.protocol == "pascal" and self.behaviour["snake_case_payload"]:
            return {
                "hook_event_name": event.name,
                "session_id": "probe",
                "timestamp": "2026-01-01T00:00:00.000Z",
                "cwd": root,
                "tool_name": selection.name,
                "tool_input": arguments,
            }
        if self.behaviour["arguments_as_text"] and isinstance(arguments, dict):
            arguments = self.encode(arguments)
        key = "toolInput" if event.protocol == "permission" else "toolArgs"
        return {
            "sessionId": "probe",
            "timestamp": 1767225600000,
            "cwd": root,
            "toolName": selection.name,
            key: arguments,
        }

    def launch(self, hook: Hook, root: str) -> Launch:
        variables = {**dict.fromkeys(("COPILOT_PROJECT_DIR", "CLAUDE_PROJECT_DIR"), root), **hook.environment}
        return Launch(self.argv(hook), self.folder(hook, root), variables)

    def read_answer(self, hook: Hook, answer: Answer) -> Verdict:
        permission = hook.event.protocol == "permission"
        if answer.ending == "exit" and answer.code == 2:
            if self.behaviour["exit_2_blocks"] or permission:
                return Verdict("blocked", "exit 2 blocks")
            return Verdict("runs", "exit 2 is only a warning on this version")
        if answer.ending == "signal" or answer.code:
            return self.crashed(hook, answer)
        lines = (line for line in answer.stdout.split("\n") if not _is_progress(line))
        text = trimmed("\n".join(lines))
        reply = json_object(text)
        if reply is None:
            return self.failed(hook, "bad-output", "the output is not one JSON object") if text else _NO_DENY
        key = "behavior" if permission else "permissionDecision"
        decision, nested = reply.get(key), reply.get("hookSpecificOutput")
        if decision is None and isinstance(nested, dict) and key in nested:
            if hook.event.protocol != "pascal":
                return Verdict("runs", f"under {hook.event.name}, `{key}` counts only at the top level")
            decision = nested[key]
        if decision == "deny":
            return Verdict("blocked", f"it answered with the {key} deny")
        if decision == "ask" and self.behaviour["ask_decision"] and not permission:
            return Verdict("asks", f"it answered with the {key} ask")
        return Verdict("runs", f"the answer has no `{key}` of deny")


def _is_progress(line: str) -> bool:
    report = json_object(trimmed(line)) or {}
    return report.get("type") == "progress" and isinstance(report.get("message"), str)


_NO_DENY = Verdict("runs", "exit 0 with no output")
