"""Factory's Droid."""

from collections.abc import Mapping, Sequence
from typing import Any

from auditor.catalog.model import Tool
from auditor.matching.matcher import read_matcher
from auditor.project.view import Project
from auditor.providers.base import Provider
from auditor.providers.droid import answers, loading
from auditor.providers.droid.facts import Facts
from auditor.providers.model import Answer, Hook, HookSelection, Launch, Setup, Verdict
from auditor.providers.shared.plugins import ships_hooks
from auditor.providers.shared.shapes import json_object

# `payload_variables` has their values. A reader without a call needs to know only that they are set.
_PER_CALL_VARIABLES = ("session_id", "transcript_path", "permission_mode", "hook_event_name", "tool_name")


class Droid(Provider):
    name = "droid"
    facts = Facts

    @classmethod
    def present(cls, project: Project) -> bool:
        return super().present(project) or ships_hooks(project, loading.PLUGINS)

    def load(self, project: Project) -> Sequence[Setup]:
        return loading.load(self.catalog, project)

    def select(self, hook: Hook, tool: Tool, arguments: Any = None) -> HookSelection:
        selection = super().select(hook, tool, arguments)
        if not hook.condition or not selection.selected:
            return selection
        if tool.name != loading.SHELL_TOOL:
            return HookSelection(
                hook, False, tool.name, f"a group with `commandRegex` runs only for {loading.SHELL_TOOL}"
            )
        if isinstance(arguments, dict):
            command = str(arguments.get("command", ""))
            found = bool(command) and read_matcher(self.catalog.matchers["default"], hook.condition).accepts(command)
            return HookSelection(hook, found, tool.name, "`commandRegex` is searched for in the command")
        if hook.condition in (".", ".*", ".+"):
            return selection
        return selection._replace(partial=f"only commands that match {hook.condition!r}")

    def payload_variables(self, payload: Mapping[str, Any]) -> Mapping[str, str]:
        return {name: value for name, value in payload.items() if isinstance(value, str)}

    def launch(self, hook: Hook, root: str) -> Launch:
        variables = {
            **dict.fromkeys(_PER_CALL_VARIABLES, "unknown"),
            **self.folder_variables(root),
            **self.plugin_variables(hook, root),
        }
        # The root's hooks load in a subfolder too, and then start there.
        return Launch(self.argv(hook), root, variables, cwd_is_fixed=False)

    def judge(self, hook: Hook, answer: Answer) -> Verdict:
        if loading.spoils_others(hook):
            reason = "a command that cannot be started loses every hook's answer"
            return Verdict("runs", reason, "missing-program", spoils_others=True)
        return self.read_answer(hook, answer) if answer.ending == "timeout" else super().judge(hook, answer)

    def read_answer(self, hook: Hook, answer: Answer) -> Verdict:
        return answers.read(self, hook, answer)

    def rewrite(self, hook: Hook, answer: Answer, tool: Tool, arguments: Any) -> Any:
        updated = answers.nested(json_object(answer.stdout) or {}).get("updatedInput")
        return {**arguments, **updated} if isinstance(updated, dict) and isinstance(arguments, dict) else None

    def combine(self, verdicts: Sequence[Verdict]) -> Verdict:
        return answers.merge(verdicts) if len(verdicts) > 1 else super().combine(verdicts)
