"""The Antigravity Python SDK, whose hooks and policies are objects in the project's code."""

from collections.abc import Sequence
from typing import Any

from auditor.catalog.model import Tool
from auditor.project.view import Project
from auditor.providers.antigravity_sdk import answers
from auditor.providers.antigravity_sdk.facts import Facts
from auditor.providers.base import Provider
from auditor.providers.model import Answer, Hook, HookSelection, Pin, Setup, Verdict
from auditor.providers.shared.antigravity.sources import sources


class AntigravitySdk(Provider):
    name = "antigravity-sdk"
    facts = Facts

    @classmethod
    def present(cls, project: Project) -> bool:
        if not sources(project).clues:  # most projects stop here, which spares them the import
            return False
        from auditor.providers.antigravity_sdk.usage import importers, manifests

        return bool(importers(project) or manifests(project))

    @classmethod
    def pins(cls, project: Project) -> Sequence[Pin]:
        from auditor.providers.antigravity_sdk.usage import pinned

        return pinned(project)

    def load(self, project: Project) -> Sequence[Setup]:
        from auditor.providers.antigravity_sdk.loading import load

        return load(self.catalog, project)

    def select(self, hook: Hook, tool: Tool, arguments: Any = None) -> HookSelection:
        from auditor.providers.antigravity_sdk.policies import RuleHook

        if isinstance(hook, RuleHook) and tool.hookable is not False:
            if tool.name not in hook.decides:
                return HookSelection(
                    hook, False, tool.name, "the rule names another tool, or one that goes first decides"
                )
            return HookSelection(hook, True, tool.name, "compared as one exact name, or *", hook.decides[tool.name])
        return super().select(hook, tool, arguments)

    def read_answer(self, hook: Hook, answer: Answer) -> Verdict:
        return answers.read(self, hook, answer)
