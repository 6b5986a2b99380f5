"""OpenAI's Codex CLI."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from auditor.catalog.model import Tool
from auditor.project.view import Project
from auditor.providers.base import Provider
from auditor.providers.codex_cli import answers, loading
from auditor.providers.codex_cli.facts import Facts
from auditor.providers.model import Answer, Hook, Launch, Selection, Setup, Verdict

_PATCH_THROUGH_SHELL = re.compile(r"(?:cd \S+ && )?apply_patch <<-?\s*['\"]?(\w+)['\"]?\n(.*\n)\1\s*", re.S)


class CodexCli(Provider):
    name = "codex-cli"
    facts = Facts
    config_files = (".codex/hooks.json", ".codex/config.toml", ".codex/hooks/hooks.json")

    def load(self, project: Project) -> Sequence[Setup]:
        return [loading.load(self.catalog, project)]

    def select(self, hook: Hook, tool: Tool, arguments: Any = None) -> Selection:
        selection = super().select(hook, tool, arguments)
        raises_patch_hook = Facts.of(self.catalog).shell_patch_raises_patch_hook and _patch_in(arguments)
        if selection.selected is False and tool.effect == "shell" and raises_patch_hook:
            return super().select(hook, self.catalog.tools["apply_patch"])
        return selection

    def payload(self, selection: Selection, tool: Tool, arguments: Any, root: str) -> Mapping[str, Any]:
        if selection.name == "apply_patch":
            arguments = {"command": _patch_in(arguments) or arguments}
        elif selection.name == "Bash":
            arguments = {"command": _command_in(arguments)}
        return {
            "session_id": "probe",
            "turn_id": "probe",
            "transcript_path": None,
            "cwd": root,
            "hook_event_name": selection.hook.event.name,
            "model": "probe",
            "permission_mode": "default",
            "tool_name": selection.name,
            "tool_input": arguments,
            "tool_use_id": "probe",
        }

    def launch(self, hook: Hook, root: str) -> Launch:
        # Hooks start in the session's starting folder, which may be below the root.
        return Launch(self.argv(hook), root, {}, cwd_is_fixed=False)

    def read_answer(self, hook: Hook, answer: Answer) -> Verdict:
        return answers.read(self, hook, answer)


def _command_in(arguments: Any) -> str:
    return str(arguments.get("cmd", arguments.get("command", ""))) if isinstance(arguments, dict) else ""


def _patch_in(arguments: Any) -> str:
    """The patch of a shell command that is nothing but an apply_patch here-document."""
    found = _PATCH_THROUGH_SHELL.fullmatch(_command_in(arguments))
    return found[2] if found else ""
