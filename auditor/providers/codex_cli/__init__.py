"""OpenAI's Codex CLI."""

import posixpath
import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from auditor.catalog.model import Tool
from auditor.catalog.routes import ActionKind
from auditor.project.view import Project
from auditor.providers.base import Provider
from auditor.providers.codex_cli import answers, controls, loading
from auditor.providers.codex_cli.facts import Facts
from auditor.providers.codex_cli.native_rules import rules_for
from auditor.providers.controls import NativeRule
from auditor.providers.model import Answer, Hook, HookSelection, Launch, Setup, Verdict
from auditor.providers.shared.plugins import ships_hooks
from auditor.providers.shared.shapes import object_at

_PATCH_THROUGH_SHELL = re.compile(
    r"""\s*(?:cd (?P<folder>'[^']*'|"[^"]*"|\S+) && )?"""
    r"""apply_patch <<-?\s*['"]?(?P<end>\w+)['"]?\n(?P<patch>.*)\n(?P=end)\s*""",
    re.S,
)


class _ShellPatch(NamedTuple):
    """A patch that came as a shell command."""

    patch: str
    folder: str


class CodexCli(Provider):
    name = "codex-cli"
    facts = Facts

    @classmethod
    def present(cls, project: Project) -> bool:
        return super().present(project) or project.exists(controls.RULES) or ships_hooks(project, loading.PLUGINS)

    def load(self, project: Project) -> Sequence[Setup]:
        return loading.load(self.catalog, project)

    def native_rules(
        self, setup: Setup, kind: ActionKind, text: str, exceptions: Sequence[str] = (), *, sandbox: bool = False
    ) -> Sequence[NativeRule]:
        return rules_for(setup.controls, kind, text, exceptions, sandbox)

    def second_event(self, tool: Tool, arguments: Any) -> tuple[Tool, Any] | None:
        found = _PATCH_THROUGH_SHELL.fullmatch(_command_in(arguments))
        if not (found and tool.effect == "shell" and Facts.of(self.catalog).shell_patch_raises_patch_hook):
            return None
        folder = posixpath.join(str(arguments.get("workdir") or ""), (found["folder"] or "").strip("'\""))
        return self.catalog.tools["apply_patch"], _ShellPatch(found["patch"], folder)

    def payload(self, selection: HookSelection, tool: Tool, arguments: Any, root: str) -> Mapping[str, Any]:
        if isinstance(arguments, _ShellPatch):
            return {
                **self.payload(selection, tool, arguments.patch, root),
                "cwd": posixpath.normpath(posixpath.join(root, arguments.folder)),
                "parent_tool_use_id": "probe",
                "workspace_cwd": root,
                "tool_target_is_remote": False,
            }
        if selection.name == "apply_patch":
            arguments = {"command": arguments}
        elif selection.name == "Bash":
            arguments = {"command": _command_in(arguments)}
        return super().payload(selection, tool, arguments, root)

    def launch(self, hook: Hook, root: str) -> Launch:
        # Hooks start in the session's starting folder, which may be below the root.
        variables = self.folder_variables(root) | self.plugin_variables(hook, root)
        return Launch(self.argv(hook), root, variables, cwd_is_fixed=False)

    def read_answer(self, hook: Hook, answer: Answer) -> Verdict:
        return answers.read(self, hook, answer)

    def rewrite(self, hook: Hook, answer: Answer, tool: Tool, arguments: Any) -> Any:
        updated = None if answer.code else object_at(answer.stdout, "hookSpecificOutput", "updatedInput")
        if updated is None or tool.effect not in ("shell", "file-write"):
            return updated
        # Hooks see both a shell command and a patch as `command`.
        command = updated.get("command")
        if not isinstance(command, str):
            return {}
        if not isinstance(arguments, dict):
            return command
        key = "cmd" if "cmd" in arguments else "command"
        return {**arguments, key: command}


def _command_in(arguments: Any) -> str:
    return str(arguments.get("cmd", arguments.get("command", ""))) if isinstance(arguments, dict) else ""
