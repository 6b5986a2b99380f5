"""Google's Gemini CLI."""

import re
import shlex
from collections.abc import Mapping, Sequence
from typing import Any

from auditor.catalog.model import Tool
from auditor.catalog.routes import ActionKind
from auditor.project.view import Project
from auditor.providers.base import Provider, first_of_each_handler
from auditor.providers.controls import NativeRule
from auditor.providers.gemini_cli import answers, controls, loading
from auditor.providers.gemini_cli.facts import Facts
from auditor.providers.gemini_cli.native_rules import rules_for
from auditor.providers.model import Answer, Hook, HookSelection, Launch, Setup, Verdict
from auditor.providers.shared.plugins import ships_hooks
from auditor.providers.shared.shapes import object_at


class GeminiCli(Provider):
    name = "gemini-cli"
    facts = Facts

    @classmethod
    def present(cls, project: Project) -> bool:
        has_controls = any(map(project.exists, (controls.POLICIES, controls.IGNORE)))
        return super().present(project) or has_controls or ships_hooks(project, loading.EXTENSIONS)

    def load(self, project: Project) -> Sequence[Setup]:
        return loading.load(self.catalog, project)

    def native_rules(
        self, setup: Setup, kind: ActionKind, text: str, exceptions: Sequence[str] = (), *, sandbox: bool = False
    ) -> Sequence[NativeRule]:
        return rules_for(self.catalog, kind, text, exceptions, sandbox)

    def without_duplicates(self, selections: list[HookSelection]) -> list[HookSelection]:
        return first_of_each_handler(selections)

    def payload(self, selection: HookSelection, tool: Tool, arguments: Any, root: str) -> Mapping[str, Any]:
        fields = super().payload(selection, tool, arguments, root)
        return {**fields, "mcp_context": {}} if tool.effect == "external" else fields

    def launch(self, hook: Hook, root: str) -> Launch:
        names = "|".join(map(re.escape, self.behaviour.folder_variables))
        # Defaults are filled in when the settings load, before these variables exist.
        command = re.sub(rf"\$\{{(?:{names}):-([^}}]*)\}}", r"\1", hook.command)
        if hook.layer == "plugin":  # these are replaced as text, with no quotes
            known = {**self.plugin_variables(hook, root), "workspacePath": root, "/": "/", "pathSeparator": "/"}
            command = re.sub(r"\$\{([\w/]+)\}", lambda name: known.get(name[1], name[0]), command)
        # The bare forms are replaced with quoted text before the shell sees them, even inside double quotes.
        command = re.sub(rf"\$(?:{names})", lambda _: shlex.quote(root), command)
        variables = {**self.folder_variables(root), "GEMINI_SESSION_ID": "probe", **hook.environment}
        return Launch(self.argv(hook, command), root, variables)

    def read_answer(self, hook: Hook, answer: Answer) -> Verdict:
        return answers.read(self, hook, answer)

    def rewrite(self, hook: Hook, answer: Answer, tool: Tool, arguments: Any) -> Any:
        return object_at(answer.stdout, "hookSpecificOutput", "tool_input")

    def handed_on(self, arguments: Any, rewrite: Any) -> Any:
        # The next hook sees a merge, although the tool gets the last rewrite alone.
        return {**arguments, **rewrite} if isinstance(arguments, dict) else rewrite
