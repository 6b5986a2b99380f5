"""Antigravity's local products: the app, the IDE and `agy`."""

from collections.abc import Mapping, Sequence
from typing import Any

from auditor.catalog.model import Tool
from auditor.project.view import Project
from auditor.providers.antigravity_cli import answers, loading
from auditor.providers.antigravity_cli.facts import Facts
from auditor.providers.base import Provider
from auditor.providers.model import Answer, Hook, HookSelection, Launch, Setup, Verdict
from auditor.providers.shared.antigravity.named_groups import HOSTED_EVENTS, LOCAL_EVENTS
from auditor.providers.shared.loader import mentions
from auditor.providers.shared.shapes import object_at


class AntigravityCli(Provider):
    name = "antigravity-cli"
    facts = Facts

    @classmethod
    def present(cls, project: Project) -> bool:
        usual = loading.CONFIG_FILES[0]
        unclaimed = project.exists(usual) and not mentions(project, usual, HOSTED_EVENTS)
        paths = (
            *loading.CONFIG_FILES,
            *loading.plugin_files(project),
            *loading.shipped_files(project),
            *loading.misplaced(project),
        )
        return unclaimed or any(mentions(project, path, LOCAL_EVENTS) for path in paths)

    def load(self, project: Project) -> Sequence[Setup]:
        return loading.load(self.catalog, project)

    def select(self, hook: Hook, tool: Tool, arguments: Any = None) -> HookSelection:
        selection = super().select(hook, tool, arguments)
        if selection.selected and hook.event.vetoes and tool.name in Facts.of(self.catalog).deny_ignored_for:
            return selection._replace(selected=None, detail=f"a deny of {tool.name} is reported to be ignored")
        return selection

    def payload(self, selection: HookSelection, tool: Tool, arguments: Any, root: str) -> Mapping[str, Any]:
        fields = super().payload(selection, tool, arguments, root)
        if Facts.of(self.catalog).event_in_payload:
            return {**fields, "hookEventName": selection.hook.event.name, "cwd": root}
        return fields

    def launch(self, hook: Hook, root: str) -> Launch:
        return Launch(self.argv(hook), self.folder(hook, root), self.folder_variables(root))

    def read_answer(self, hook: Hook, answer: Answer) -> Verdict:
        return answers.read(self, hook, answer)

    def rewrite(self, hook: Hook, answer: Answer, tool: Tool, arguments: Any) -> Any:
        changes = object_at(answer.stdout, "overwrite")
        return {**arguments, **changes} if changes and not answer.code and isinstance(arguments, dict) else None
