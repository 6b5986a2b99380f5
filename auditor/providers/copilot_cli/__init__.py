"""GitHub's Copilot CLI. The spelling of the event key chooses the matcher rule, the payload and the answer form."""

from collections.abc import Mapping, Sequence
from typing import Any

from auditor.catalog.model import Tool
from auditor.project.view import Project
from auditor.providers.base import Provider
from auditor.providers.copilot_cli import answers, loading
from auditor.providers.copilot_cli.facts import Facts
from auditor.providers.model import Answer, Hook, HookSelection, Launch, Setup, Verdict
from auditor.providers.shared.loader import mentions
from auditor.providers.shared.plugins import COPILOT, ships_hooks


class CopilotCli(Provider):
    name = "copilot-cli"
    facts = Facts

    @classmethod
    def present(cls, project: Project) -> bool:
        others = (*loading.OWN_SETTINGS, *loading.misplaced(project))
        has_files = bool(loading.hook_files(project)) or ships_hooks(project, COPILOT)
        return has_files or any(mentions(project, path, "(?i)hooks|hookDirectories") for path in others)

    def load(self, project: Project) -> Sequence[Setup]:
        return loading.load(self.catalog, project)

    def select(self, hook: Hook, tool: Tool, arguments: Any = None) -> HookSelection:
        selection = super().select(hook, tool, arguments)
        if hook.event.protocol == "pascal" and Facts.of(self.catalog).claude_names and tool.aliases:
            return HookSelection(hook, selection.selected, tool.aliases[0], selection.detail, selection.partial)
        return selection

    def payload(self, selection: HookSelection, tool: Tool, arguments: Any, root: str) -> Mapping[str, Any]:
        facts, protocol = Facts.of(self.catalog), selection.hook.event.protocol
        if protocol == "pascal" and not facts.snake_case_payload:
            protocol = "default"
        if protocol != "pascal" and facts.arguments_as_text and isinstance(arguments, dict):
            arguments = self.encode(arguments)
        return self.catalog_payload(selection, arguments, root, protocol)

    def launch(self, hook: Hook, root: str) -> Launch:
        variables = {**self.folder_variables(root), **hook.environment}
        return Launch(self.argv(hook), self.folder(hook, root), variables | self.plugin_variables(hook, root))

    def read_answer(self, hook: Hook, answer: Answer) -> Verdict:
        return answers.read(self, hook, answer)

    def rewrite(self, hook: Hook, answer: Answer, tool: Tool, arguments: Any) -> Any:
        return answers.rewrite(hook, answer)
