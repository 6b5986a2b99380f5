"""Antigravity's local products: the app, the IDE and `agy`."""

import posixpath
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from auditor.catalog.model import Event, Tool
from auditor.project.view import Project
from auditor.providers.base import Provider
from auditor.providers.loading import Loader, mentions, written_hooks
from auditor.providers.model import Answer, Hook, Launch, Outcome, Selection, Setup, Verdict
from auditor.providers.named_groups import HOSTED_EVENTS, LOCAL_EVENTS, NamedGroupReader
from auditor.providers.reader import Part
from auditor.providers.shapes import (
    BOOLEAN,
    FILLED_TEXT,
    INTEGER,
    LIST,
    OBJECT,
    TEXT,
    Flaw,
    flaw_in,
    json_object,
    misfit,
    one_of,
)
from auditor.syntax.json_text import parse_json
from auditor.syntax.node import Node

_FOLDERS = (".agents", ".agent", "_agents", "_agent")
_ANSWER = {
    "decision": TEXT,
    "reason": TEXT,
    "overwrite": OBJECT,
    "permissionOverrides": LIST,
    **dict.fromkeys(("allow_tool", "allowTool"), BOOLEAN),
    **dict.fromkeys(("deny_reason", "denyReason"), TEXT),
}
_DECISIONS: dict[str, Outcome] = {
    "allow": "runs",
    "auto_approve": "runs",
    "deny": "blocked",
    "deny_unless_prior_grant": "blocked",
    "ask": "asks",
    "force_ask": "asks",
}


class AntigravityCli(Provider):
    name = "antigravity-cli"
    config_files = tuple(f"{folder}/hooks.json" for folder in _FOLDERS)

    @classmethod
    def present(cls, project: Project) -> bool:
        usual = cls.config_files[0]
        unclaimed = project.exists(usual) and not mentions(project, usual, HOSTED_EVENTS)
        paths = (*cls.config_files, *_plugin_files(project), *_misplaced(project))
        return unclaimed or any(mentions(project, path, LOCAL_EVENTS) for path in paths)

    def load(self, project: Project) -> Sequence[Setup]:
        loader = Loader(self.catalog, project)
        usual, *others = self.config_files
        layers = {
            "user": ["~/.gemini/config/hooks.json"],
            # Other tools keep formats of their own in the rarer folders.
            "project": [usual, *(path for path in others if mentions(project, path, LOCAL_EVENTS))],
            "plugin": _plugin_files(project),
        }
        for layer, paths in layers.items():
            for path in paths:
                if root := loader.parse(path, partial(parse_json, bom=self.behaviour["bom_loads"])):
                    _Reader(loader, layer=layer, folder=posixpath.dirname(path)).read_file(root)
        loader.misplaced(_misplaced(project), "hooks.json, one folder up")
        return [loader.setup()]

    def payload(self, selection: Selection, tool: Tool, arguments: Any, root: str) -> Mapping[str, Any]:
        later = {"hookEventName": selection.hook.event.name, "cwd": root} if self.behaviour["event_in_payload"] else {}
        return {
            "toolCall": {"name": selection.name, "args": arguments},
            "stepIdx": 1,
            "conversationId": "probe",
            "workspacePaths": [root],
            "transcriptPath": "",
            "artifactDirectoryPath": "",
            "modelName": "probe",
            "lastUserInput": "",
            **later,
        }

    def launch(self, hook: Hook, root: str) -> Launch:
        return Launch(self.argv(hook), self.folder(hook, root), {})

    def read_answer(self, hook: Hook, answer: Answer) -> Verdict:
        if answer.ending == "signal" or answer.code:
            return self.crashed(hook, answer)
        if not answer.stdout.strip():
            return Verdict("runs", "exit 0 with no output")
        reply = json_object(answer.stdout)
        if reply is None:
            return self.failed(hook, "bad-output", "the output is not a JSON object")
        if problem := misfit(reply, {key: shape.or_null() for key, shape in _ANSWER.items()}, closed=True):
            return self.failed(hook, "bad-output", problem)
        allowed = reply.get("allow_tool", reply.get("allowTool"))
        decision = reply.get("decision") or {True: "allow", False: "deny", None: ""}[allowed]
        if decision not in _DECISIONS:
            return self.failed(hook, "bad-output", "the output has no known `decision`")
        return Verdict(_DECISIONS[decision], f"it answered with the decision {decision}")


def _plugin_files(project: Project) -> list[str]:
    return [f"{plugin}/hooks.json" for plugin in project.names(".agents/plugins") if project.kind(plugin) == "folder"]


def _misplaced(project: Project) -> list[str]:
    return [
        path.replace("/hooks.json", "/hooks/hooks.json") for path in (".agents/hooks.json", *_plugin_files(project))
    ]


class _Reader(NamedGroupReader):
    """The engine decodes the file into fixed types, so nearly any flaw voids all of it."""

    matcher_shape = TEXT.or_null()

    def voids_file(self, event: Event, part: Part) -> bool:
        return part != "flat handler"

    def not_a_group(self, name: str, node: Node) -> None:
        super().not_a_group(name, node)
        if node.value is not None:
            fix = 'Remove it, or write {"my-hook": {"PreToolUse": [...]}}.'
            self.void(Flaw(node.key_at, f"the top-level `{name}` is not a hook object", fix))

    def read_event(self, event: Event, node: Node) -> None:
        if node.value is not None:
            super().read_event(event, node)

    def read_group(self, event: Event, group: Node) -> None:
        if event.subject == "tool":
            super().read_group(event, group)
        elif "hooks" in group.members and "command" not in group.members:
            fix = f'Put the handlers directly in the list: "{event.name}": [{{"command": "..."}}].'
            flaw = Flaw(group.members["hooks"].at, f"{event.name} takes handlers, not matcher groups", fix)
            self.void(flaw)
            self.drop(flaw, written_hooks(group, event), serious=False)
        else:
            self.take(event, group, group)

    def read_handler(self, event: Event, handler: Node, group: Node) -> Hook | Flaw:
        if handler.plain("type") == "prompt" and (prompt := handler.get("prompt")) and TEXT.fits(prompt.value):
            return self.hook(event, "prompt", prompt, handler, group, doubt="prompt hooks need a feature flag")
        fields = {"type": one_of("command", "").or_null(), "command": FILLED_TEXT, "timeout": INTEGER.or_null()}
        if flaw := flaw_in(handler, {"type": fields["type"]}) or flaw_in(handler, fields, required=("command",)):
            return flaw
        if stray := next((handler.members[key] for key in ("prompt", "model") if handler.plain(key)), None):
            return Flaw(stray.key_at, "a command handler has `prompt` or `model`", "Remove that key.")
        timeout = handler.plain("timeout") or 0
        command = handler.members["command"]
        return self.hook(event, "command", command, handler, group, timeout=timeout if timeout > 0 else None)
