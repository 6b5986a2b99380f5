"""Google's hosted Antigravity agent, on the Gemini API."""

import re
import shlex
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from auditor.catalog.model import Event, Tool
from auditor.project.view import Project
from auditor.providers.base import Provider
from auditor.providers.loading import Loader, mentions
from auditor.providers.model import Answer, Hook, Launch, Pin, Selection, Setup, Verdict
from auditor.providers.named_groups import HOSTED_EVENTS, LOCAL_EVENTS, NamedGroupReader
from auditor.providers.shapes import TEXT, Flaw, flaw_in, is_number, json_object, variables
from auditor.providers.sources import CONFIG, sources
from auditor.syntax.node import Node

if TYPE_CHECKING:
    from auditor.providers.antigravity.requests import Found

_SANDBOX_FOLDER = re.compile(r"(?<![\w./}~-])/\.agents(?![\w.-])")


class Antigravity(Provider):
    name = "antigravity"
    config_files = (CONFIG,)

    @classmethod
    def present(cls, project: Project) -> bool:
        return mentions(project, CONFIG, HOSTED_EVENTS) or bool(_in_code(project))

    @classmethod
    def pins(cls, project: Project) -> Sequence[Pin]:
        found = _in_code(project)
        return found.pins if found else ()

    def load(self, project: Project) -> Sequence[Setup]:
        if not (found := _in_code(project)):
            return [self._read_file(project)]
        from auditor.providers.antigravity.inline import read_requests

        # The file may be a request body or a script given on the command line, or be for local Antigravity alone.
        is_config = project.exists(CONFIG) and CONFIG not in found.bodies
        for_local = mentions(project, CONFIG, LOCAL_EVENTS) and not mentions(project, CONFIG, HOSTED_EVENTS)
        on_disk = self._read_file(project) if is_config and not for_local else None
        return read_requests(self.catalog, project, self.read_config, on_disk)

    def _read_file(self, project: Project) -> Setup:
        loader = Loader(self.catalog, project)
        if root := loader.parse(CONFIG, effect="cannot load this file"):
            _Reader(loader).read_file(root)
        return loader.setup()

    def read_config(self, root: Node) -> Setup:
        """The setup for one parsed hooks.json, wherever it was written."""
        loader = Loader(self.catalog)
        loader.files.append(root.source.path)
        _Reader(loader).read_file(root)
        return loader.setup()

    def payload(self, selection: Selection, tool: Tool, arguments: Any, root: str) -> Mapping[str, Any]:
        return {"tool_call": {"name": selection.name, "args": arguments}, "environment_id": "probe"}

    def launch(self, hook: Hook, root: str) -> Launch:
        # The sandbox has the repository's .agents at /.agents. A root that would need quoting is left to the cwd.
        folder = f"{root}/.agents" if shlex.quote(root) == root else "./.agents"
        command = _SANDBOX_FOLDER.sub(lambda _: folder, hook.command)
        return Launch(self.argv(hook, command), root, {}, cwd_is_fixed=False)

    def read_answer(self, hook: Hook, answer: Answer) -> Verdict:
        if answer.ending == "signal" or answer.code:
            return self.crashed(hook, answer)
        decision = (json_object(answer.stdout) or {}).get("decision")
        if decision == "deny":
            return Verdict("blocked", 'it answered {"decision": "deny"}')
        if decision == "allow":
            return Verdict("runs", 'it answered {"decision": "allow"}')
        return self.failed(hook, "bad-output", 'the answer is not {"decision": "allow" or "deny"}')


def _in_code(project: Project) -> "Found | None":
    """The requests and agent ids in the project's source, if it has any."""
    found = sources(project)
    if not any(path != CONFIG or "environment" in source.text for path, source in found.clues.items()):
        return None
    from auditor.providers.antigravity.requests import find

    requests = find(project)
    return requests if requests.requests or requests.pins or requests.defects else None


class _Reader(NamedGroupReader):
    """How the service treats a mistake is not documented, so a doubtful hook makes its tools `unknown`."""

    def read_handler(self, event: Event, handler: Node, group: Node) -> Hook | Flaw:
        kind = handler.plain("type", default="http" if "url" in handler.members else "command")
        if kind not in ("command", "http"):
            return Flaw(handler.members["type"].at, '`type` must be "command" or "http"', "Use one of the two.")
        key = "url" if kind == "http" else "command"
        if flaw := flaw_in(handler, {key: TEXT}, required=(key,)):
            return flaw
        doubts = {
            "what a rule with no `matcher` selects is not documented": "matcher" not in group.members,
            "whether `enabled: false` on a rule switches it off is not documented": group.plain("enabled") is False,
            "whether a handler with no `type` loads is not documented": "type" not in handler.members,
            "whether a `timeout` that is no number loads is not documented": not is_number(
                handler.plain("timeout", default=0)
            ),
        }
        doubt = next((why for why, applies in doubts.items() if applies), "")
        headers = variables(handler.plain("headers"))
        return self.hook(event, kind, handler.members[key], handler, group, doubt=doubt, headers=headers)
