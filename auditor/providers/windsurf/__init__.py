"""Windsurf's agent Cascade, known from its documentation and users' reports."""

from collections.abc import Mapping, Sequence
from typing import Any

from auditor.catalog.model import Tool
from auditor.project.view import Project
from auditor.providers.base import Provider
from auditor.providers.model import Answer, Hook, HookSelection, Launch, Setup, Verdict
from auditor.providers.windsurf import answers, loading
from auditor.providers.windsurf.facts import Facts


class Windsurf(Provider):
    name = "windsurf"
    facts = Facts

    def load(self, project: Project) -> Sequence[Setup]:
        return [loading.load(self.catalog, project)]

    def payload(self, selection: HookSelection, tool: Tool, arguments: Any, root: str) -> Mapping[str, Any]:
        if tool.effect == "shell" and isinstance(arguments, dict):
            arguments = {"cwd": root, **arguments}
        return super().payload(selection, tool, arguments, root)

    def launch(self, hook: Hook, root: str) -> Launch:
        return Launch(self.argv(hook), self.folder(hook, root), self.folder_variables(root))

    def read_answer(self, hook: Hook, answer: Answer) -> Verdict:
        return answers.read(self, hook, answer)
