"""GitHub Copilot under VS Code's own hook engine, known from its source."""

from collections.abc import Mapping, Sequence
from typing import Any

from auditor.catalog.model import Tool
from auditor.project.view import Project
from auditor.providers.base import Provider
from auditor.providers.copilot_vscode import answers, loading
from auditor.providers.copilot_vscode.facts import Facts
from auditor.providers.model import Answer, Hook, HookSelection, Launch, Setup, Verdict

_OLD_FIELD_NAMES = {"hook_event_name": "hookEventName", "session_id": "sessionId"}


class CopilotVscode(Provider):
    name = "copilot-vscode"
    facts = Facts

    @classmethod
    def present(cls, project: Project) -> bool:
        """Its files are Copilot CLI's, and nothing in them says which engine a team uses. So it has to be named."""
        return False

    def load(self, project: Project) -> Sequence[Setup]:
        return loading.load(self.catalog, project)

    def on_platform(self, setup: Setup, project: Project) -> Setup:
        # An entry with no key for the platform is dropped as the file loads.
        setups = loading.load(self.catalog, project, self.platform) if setup.files else []
        return next((own for own in setups if own.label == setup.label), setup)

    def payload(self, selection: HookSelection, tool: Tool, arguments: Any, root: str) -> Mapping[str, Any]:
        fields = super().payload(selection, tool, arguments, root)
        if Facts.of(self.catalog).snake_case_payload:
            return fields
        return {_OLD_FIELD_NAMES.get(name, name): value for name, value in fields.items()}

    def launch(self, hook: Hook, root: str) -> Launch:
        return Launch(
            self.argv(hook),
            self.folder(hook, root),
            {**self.folder_variables(root), **hook.environment, **self.plugin_variables(hook, root)},
        )

    def read_answer(self, hook: Hook, answer: Answer) -> Verdict:
        return answers.read(self, hook, answer)

    def rewrite(self, hook: Hook, answer: Answer, tool: Tool, arguments: Any) -> Any:
        updated = None if answer.code else answers.specific(answer).get("updatedInput")
        # A rewrite that does not fit the tool's schema is ignored.
        fits = isinstance(updated, dict) and all(key in updated for key in tool.parameters[:1])
        return updated if fits else None
