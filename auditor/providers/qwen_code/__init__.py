"""Qwen Code. It began as a fork of Gemini CLI and has Claude Code's event names, but the rules of neither."""

import re
import shlex
from collections.abc import Sequence

from auditor.catalog.routes import ActionKind
from auditor.project.view import Project
from auditor.providers.base import Provider, first_of_each_handler
from auditor.providers.controls import NativeRule
from auditor.providers.model import Answer, Hook, HookSelection, Launch, Setup, Verdict
from auditor.providers.qwen_code import answers, loading
from auditor.providers.qwen_code.facts import Facts
from auditor.providers.shared.plugins import ships_hooks


class QwenCode(Provider):
    name = "qwen-code"
    facts = Facts

    @classmethod
    def present(cls, project: Project) -> bool:
        others = loading.front_matter_files(project) or ships_hooks(project, loading.EXTENSIONS)
        return super().present(project) or bool(others)

    def load(self, project: Project) -> Sequence[Setup]:
        return loading.load(self.catalog, project)

    def native_rules(
        self, setup: Setup, kind: ActionKind, text: str, exceptions: Sequence[str] = (), *, sandbox: bool = False
    ) -> Sequence[NativeRule]:
        from auditor.providers.qwen_code.native_rules import rules_for  # only `enforce` asks

        return [] if exceptions else rules_for(kind, text)

    def without_duplicates(self, selections: list[HookSelection]) -> list[HookSelection]:
        return first_of_each_handler(selections)

    def launch(self, hook: Hook, root: str) -> Launch:
        command = hook.command
        variables = self.plugin_variables(hook, root)  # replaced as text, with no quotes
        if variables and hook.at.file.endswith("qwen-extension.json"):
            variables |= {"extensionPath": self.folder(hook, root), "workspacePath": root, "/": "/"}
        for name, value in variables.items():
            command = command.replace(f"${{{name}}}", value)
        if Facts.of(self.catalog).substitutes_folder:
            names = "|".join(map(re.escape, self.behaviour.folder_variables))
            command = re.sub(rf"\$(?:{names})\b", lambda _: shlex.quote(root), command)
        return Launch(self.argv(hook, command), root, {**self.folder_variables(root), **hook.environment})

    def read_answer(self, hook: Hook, answer: Answer) -> Verdict:
        return answers.read(self, hook, answer)

    def combine(self, verdicts: Sequence[Verdict]) -> Verdict:
        answered = [verdict for verdict in verdicts if verdict.signals or verdict.outcome != "runs"]
        return answers.merge(answered) if len(verdicts) > 1 and answered else super().combine(verdicts)
