"""GitHub's Copilot CLI. The spelling of the event key chooses the matcher rule, the payload and the answer form."""

from collections.abc import Mapping, Sequence
from typing import Any

from auditor.catalog.model import Tool
from auditor.project.view import Project
from auditor.providers.base import Provider
from auditor.providers.copilot_cli import answers, loading
from auditor.providers.copilot_cli.facts import Facts
from auditor.providers.model import Answer, Hook, Launch, Selection, Setup, Verdict
from auditor.providers.shared.loader import mentions
from auditor.providers.shared.plugins import COPILOT, ships_hooks


class CopilotCli(Provider):
    name = "copilot-cli"
    facts = Facts
    config_files = (".github/hooks/hooks.json", *loading.OWN_SETTINGS, ".github/hooks.json")
    config_patterns = (r"\.github/hooks/.+", r"hooks/hooks\.json")

    @classmethod
    def present(cls, project: Project) -> bool:
        others = (*loading.OWN_SETTINGS, *loading.misplaced(project))
        has_files = bool(loading.hook_files(project)) or ships_hooks(project, COPILOT)
        return has_files or any(mentions(project, path, "(?i)hooks") for path in others)

    def load(self, project: Project) -> Sequence[Setup]:
        return loading.load(self.catalog, project)

    def select(self, hook: Hook, tool: Tool, arguments: Any = None) -> Selection:
        selection = super().select(hook, tool, arguments)
        if hook.event.protocol == "pascal" and Facts.of(self.catalog).claude_names and tool.aliases:
            return Selection(hook, selection.selected, tool.aliases[0], selection.detail, selection.partial)
        return selection

    def payload(self, selection: Selection, tool: Tool, arguments: Any, root: str) -> Mapping[str, Any]:
        event = selection.hook.event
        if event.protocol == "pascal" and Facts.of(self.catalog).snake_case_payload:
            return {
                "hook_event_name": event.name,
                "session_id": "probe",
                "timestamp": "2026-01-01T00:00:00.000Z",
                "cwd": root,
                "tool_name": selection.name,
                "tool_input": arguments,
            }
        if Facts.of(self.catalog).arguments_as_text and isinstance(arguments, dict):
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
        return Launch(self.argv(hook), self.folder(hook, root), variables | self.plugin_variables(hook, root))

    def read_answer(self, hook: Hook, answer: Answer) -> Verdict:
        return answers.read(self, hook, answer)

    def rewrite(self, hook: Hook, answer: Answer, tool: Tool, arguments: Any) -> Any:
        return answers.rewrite(hook, answer)
