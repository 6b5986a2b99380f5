"""Kiro's IDE, and its CLI's V3 engine, known from users' reports."""

from collections.abc import Mapping, Sequence
from typing import Any

from auditor.catalog.model import Tool
from auditor.project.view import Project
from auditor.providers.base import Provider
from auditor.providers.kiro import answers, loading
from auditor.providers.kiro.facts import Facts
from auditor.providers.model import Answer, Hook, Selection, Setup, Verdict


class Kiro(Provider):
    name = "kiro"
    facts = Facts
    config_files = (f"{loading.FOLDER}/hooks.json",)
    config_patterns = (r"\.kiro/hooks/[^/]+",)

    @classmethod
    def present(cls, project: Project) -> bool:
        return bool(loading.hook_files(project))

    def load(self, project: Project) -> Sequence[Setup]:
        return [loading.load(self.catalog, project)]

    def payload(self, selection: Selection, tool: Tool, arguments: Any, root: str) -> Mapping[str, Any]:
        return {
            "session_id": "probe",
            "hook_event_name": selection.hook.event.name,
            "cwd": root,
            "tool_name": selection.name,
            "tool_input": arguments,
        }

    def read_answer(self, hook: Hook, answer: Answer) -> Verdict:
        return answers.read(self, hook, answer)
