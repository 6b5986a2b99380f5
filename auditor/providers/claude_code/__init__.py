"""Claude Code."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from auditor.catalog.model import Tool
from auditor.catalog.routes import ActionKind
from auditor.project.view import Project
from auditor.providers.base import Provider
from auditor.providers.claude_code import answers, loading, plugins
from auditor.providers.claude_code.conditions import narrowed
from auditor.providers.claude_code.facts import Facts
from auditor.providers.claude_code.native_rules import rules_for
from auditor.providers.controls import NativeRule
from auditor.providers.model import Answer, Hook, HookSelection, Launch, Setup, Verdict
from auditor.providers.shared.shapes import object_at


class ClaudeCode(Provider):
    name = "claude-code"
    facts = Facts

    @classmethod
    def present(cls, project: Project) -> bool:
        return super().present(project) or bool(plugins.find(project) or loading.front_matter_files(project))

    def load(self, project: Project) -> Sequence[Setup]:
        return loading.load(self.catalog, project)

    def native_rules(
        self, setup: Setup, kind: ActionKind, text: str, exceptions: Sequence[str] = (), *, sandbox: bool = False
    ) -> Sequence[NativeRule]:
        return rules_for(self.catalog, kind, text, exceptions, sandbox)

    def select(self, hook: Hook, tool: Tool, arguments: Any = None) -> HookSelection:
        if tool.also_as and isinstance(arguments, dict) and "command" not in arguments:
            tool = tool._replace(also_as="")  # Monitor's WebSocket form is no shell command
        selection = super().select(hook, tool, arguments)
        if not hook.condition or not selection.selected:
            return selection
        return narrowed(selection, tool, arguments, Facts.of(self.catalog).if_parses_commands)

    def without_duplicates(self, selections: list[HookSelection]) -> list[HookSelection]:
        # The last copy's options win, so a local copy can disarm the project's guard.
        def identity(hook: Hook) -> object:
            return hook.event.name, hook.kind, hook.command, hook.arguments, hook.condition, hook.folder, hook.scope

        return list({identity(selection.hook): selection for selection in selections}.values())

    def launch(self, hook: Hook, root: str) -> Launch:
        known = self.folder_variables(root)
        if hook.layer == "plugin":
            known["CLAUDE_PLUGIN_ROOT"] = self.folder(hook, root)
        argv = self.argv(hook)
        if hook.arguments is not None:
            argv = tuple(re.sub(r"\$\{(\w+)\}", lambda name: known.get(name[1], name[0]), word) for word in argv)
        # The hook starts wherever the agent last ran `cd`, unless this variable undoes that after each command.
        returns = hook.environment.get("CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR") in ("1", "true")
        return Launch(argv, root, {**hook.environment, **known}, cwd_is_fixed=returns)

    def headers(self, hook: Hook, environment: Mapping[str, str]) -> Mapping[str, str]:
        allowed = hook.node.plain("allowedEnvVars", default=()) if hook.node else ()
        known = {name: value for name, value in {**environment, **hook.environment}.items() if name in allowed}
        variable = re.compile(r"\$\{(\w+)\}|\$(\w+)")
        return {
            name: variable.sub(lambda found: known.get(found[1] or found[2], ""), value)
            for name, value in hook.headers.items()
        }

    def read_answer(self, hook: Hook, answer: Answer) -> Verdict:
        return answers.read(self, hook, answer)

    def rewrite(self, hook: Hook, answer: Answer, tool: Tool, arguments: Any) -> Any:
        return object_at(answer.stdout, "hookSpecificOutput", "updatedInput")  # whatever the exit code
