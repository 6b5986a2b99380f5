"""Cursor, known from its documentation and the hook engine in its SDK."""

import posixpath
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from auditor.catalog.model import Tool
from auditor.catalog.routes import ActionKind
from auditor.matching.matcher import read_matcher
from auditor.project.view import Project
from auditor.providers.base import Provider
from auditor.providers.controls import NativeRule
from auditor.providers.cursor import answers, controls, loading
from auditor.providers.cursor.facts import Facts
from auditor.providers.cursor.native_rules import rules_for
from auditor.providers.model import Answer, Hook, HookSelection, Launch, Setup, Verdict
from auditor.providers.shared.plugins import ships_hooks
from auditor.providers.shared.shapes import object_at

_NEVER_AN_MCP_NAME = re.compile(r"\^?mcp__|\^(?!M)\w")


class Cursor(Provider):
    name = "cursor"
    facts = Facts

    @classmethod
    def present(cls, project: Project) -> bool:
        return super().present(project) or project.exists(controls.PERMISSIONS) or ships_hooks(project, loading.PLUGINS)

    def load(self, project: Project) -> Sequence[Setup]:
        return loading.load(self.catalog, project)

    def native_rules(
        self, setup: Setup, kind: ActionKind, text: str, exceptions: Sequence[str] = (), *, sandbox: bool = False
    ) -> Sequence[NativeRule]:
        return rules_for(kind, text, exceptions)

    def select(self, hook: Hook, tool: Tool, arguments: Any = None) -> HookSelection:
        event = hook.event
        if event.protocol == "mcp" and tool.name.startswith("MCP:"):
            return self._select_mcp(hook, tool)
        if event.tools is None or event.subject == "tool":
            return super().select(hook, tool, arguments)
        # These events belong to one tool, and test the matcher against something other than its name.
        selection = super().select(replace(hook, matcher=None), tool)
        matcher = read_matcher(self.catalog.matchers[event.matcher], hook.matcher)
        if selection.selected is False or matcher.everything or hook.matcher == ".*":
            return selection._replace(hook=hook)
        if matcher.error:
            return HookSelection(hook, False, tool.name, matcher.how)
        subject = "the command text" if event.subject == "command" else "something other than the tool name"
        detail = f"a regex, tested against {subject}"
        if event.subject == "command" and isinstance(arguments, dict):
            found = matcher.accepts(str(arguments.get("command", "")))
            return HookSelection(hook, found and selection.selected, tool.name, detail)
        return HookSelection(
            hook, selection.selected, tool.name, detail, f"only where {hook.matcher!r} matches {subject}"
        )

    def _select_mcp(self, hook: Hook, tool: Tool) -> HookSelection:
        """The matcher is searched for in `MCP:<tool>`. On this event a bare word is surely meant as some tool's."""
        general = replace(hook, event=hook.event._replace(tools=None, subject="tool"))
        selection = super().select(general, tool)._replace(hook=hook)
        if selection.selected is not False or not tool.name.endswith("*") or not hook.matcher:
            return selection
        is_valid = not read_matcher(self.catalog.matchers[hook.event.matcher], hook.matcher).error
        if not is_valid or all(_NEVER_AN_MCP_NAME.match(entry) for entry in hook.matcher.split("|")):
            return selection
        partial = f"only the tools whose names match {hook.matcher!r}"
        return HookSelection(
            hook, None if hook.doubt else True, tool.name, hook.doubt or "searched for in MCP:<tool>", partial
        )

    def payload(self, selection: HookSelection, tool: Tool, arguments: Any, root: str) -> Mapping[str, Any]:
        protocol = selection.hook.event.protocol
        given = arguments if isinstance(arguments, dict) else {}
        if protocol == "mcp":
            on_server = selection._replace(name=tool.name.removeprefix("MCP:"))
            return self.catalog_payload(on_server, self.encode(given), root, protocol)
        path = posixpath.normpath(posixpath.join(root, str(given.get("file_path", given.get("path", "")))))
        return self.catalog_payload(selection, arguments, root, protocol, command=given.get("command", ""), path=path)

    def file_sent(self, payload: Mapping[str, Any]) -> str:
        return str(payload["file_path"]) if payload["hook_event_name"] == "beforeReadFile" else ""

    def launch(self, hook: Hook, root: str) -> Launch:
        variables = self.folder_variables(root) | self.plugin_variables(hook, root)
        return Launch(self.argv(hook), self.folder(hook, root), variables)

    def read_answer(self, hook: Hook, answer: Answer) -> Verdict:
        return answers.read(self, hook, answer)

    def rewrite(self, hook: Hook, answer: Answer, tool: Tool, arguments: Any) -> Any:
        # Users report that a rewrite of Write is discarded.
        if hook.event.protocol or answer.code or tool.name == "Write":
            return None
        return object_at(answer.stdout, "updated_input")
