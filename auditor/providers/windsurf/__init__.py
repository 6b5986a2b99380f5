"""Windsurf's agent Cascade, known from its documentation and users' reports."""

from collections.abc import Mapping, Sequence
from typing import Any

from auditor.catalog.model import Tool
from auditor.project.view import Project
from auditor.providers.base import Provider
from auditor.providers.model import Answer, Hook, Launch, Selection, Setup, Verdict
from auditor.providers.windsurf import answers, loading
from auditor.providers.windsurf.facts import Facts


class Windsurf(Provider):
    name = "windsurf"
    facts = Facts
    config_files = loading.HOOKS_FILES

    def load(self, project: Project) -> Sequence[Setup]:
        return [loading.load(self.catalog, project)]

    def payload(self, selection: Selection, tool: Tool, arguments: Any, root: str) -> Mapping[str, Any]:
        runs_command = tool.effect == "shell" and isinstance(arguments, dict)
        return {
            "agent_action_name": selection.hook.event.name,
            **dict.fromkeys(("trajectory_id", "execution_id", "model_name"), "probe"),
            "timestamp": "2026-01-01T00:00:00.000Z",
            "tool_info": {"cwd": root, **arguments} if runs_command else arguments,
        }

    def launch(self, hook: Hook, root: str) -> Launch:
        return Launch(self.argv(hook), self.folder(hook, root), {})

    def read_answer(self, hook: Hook, answer: Answer) -> Verdict:
        return answers.read(self, hook, answer)
