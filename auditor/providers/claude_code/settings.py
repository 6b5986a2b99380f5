"""One Claude Code settings file, plugin hooks file or front matter block."""

from dataclasses import replace
from functools import partial
from urllib.parse import urlsplit

from auditor.catalog.model import Event
from auditor.providers.claude_code.facts import Facts
from auditor.providers.model import Hook
from auditor.providers.shared.reader import FileReader, Part
from auditor.providers.shared.setting_types import mistyped_setting
from auditor.providers.shared.shapes import (
    BOOLEAN,
    OBJECT,
    POSITIVE,
    TEXT,
    TEXT_LIST,
    TEXT_MAP,
    Flaw,
    Shape,
    flaw_in,
    one_of,
    variables,
)
from auditor.syntax.node import Node


def _is_url(value: object) -> bool:
    try:
        return isinstance(value, str) and bool(urlsplit(value).scheme)
    except ValueError:
        return False


_EVERY_HANDLER = {"timeout": POSITIVE, "if": TEXT, "statusMessage": TEXT, "once": BOOLEAN}
# Per type: its required fields, of which the first says what it runs, and its optional ones.
_HANDLERS: dict[str, tuple[dict[str, Shape], dict[str, Shape]]] = {
    "command": (
        {"command": TEXT},
        {"args": TEXT_LIST, "shell": one_of("bash", "powershell"), "async": BOOLEAN, "asyncRewake": BOOLEAN},
    ),
    "http": ({"url": Shape("a URL", _is_url)}, {"headers": TEXT_MAP, "allowedEnvVars": TEXT_LIST}),
    "mcp_tool": ({"tool": TEXT, "server": TEXT}, {"input": OBJECT}),
    "prompt": ({"prompt": TEXT}, {"model": TEXT}),
    "agent": ({"prompt": TEXT}, {"model": TEXT}),
}


class HooksReader(FileReader):
    def voids_file(self, event: Event, part: Part) -> bool:
        facts = Facts.of(self.catalog)
        on_any_event = facts.non_list_event_voids_file if part == "event" else facts.any_bad_entry_voids_file
        return on_any_event or event.name in facts.strict_events

    def read_event(self, event: Event, node: Node) -> None:
        if node.value is not None or Facts.of(self.catalog).non_list_event_voids_file:  # otherwise null is no entry
            super().read_event(event, node)

    def unknown_event(self, name: str, node: Node) -> None:
        super().unknown_event(name, node)
        if Facts.of(self.catalog).unknown_event_voids_file:
            self.void(Flaw(node.key_at, f"this version has no event {name}", "Remove it, or upgrade."))

    def read_handler(self, event: Event, handler: Node, group: Node) -> Hook | Flaw:
        if flaw := flaw_in(handler, {"type": one_of(*Facts.of(self.catalog).handler_types)}, required=("type",)):
            return flaw
        kind = handler.plain("type")
        required, optional = _HANDLERS[kind]
        fields = {**required, **_EVERY_HANDLER, **optional}
        if (switch := self.catalog.fail_closed) and kind in switch.handlers:
            fields[switch.key] = one_of("block", "continue")
        if flaw := flaw_in(handler, fields, tuple(required)):
            return flaw
        condition = handler.plain("if", default="") if self.behaviour.conditions else ""
        target = handler.members[next(iter(required))]
        make = partial(self.hook, event, kind, target, handler, group, condition=condition)
        if kind == "mcp_tool":
            return replace(make(), command=f"{handler.plain('server')}/{target.value}")
        if kind != "command":
            return make(headers=variables(handler.plain("headers")))
        exec_form = Facts.of(self.catalog).exec_form and "args" in handler.members
        return make(
            arguments=tuple(handler.plain("args")) if exec_form else None,
            shell="pwsh" if handler.plain("shell") == "powershell" else "",
            background=bool(handler.plain("async") or handler.plain("asyncRewake")),
        )


class SettingsReader(HooksReader):
    def read_file(self, root: Node) -> bool:
        """False where the file is void, its switches and deny rules included."""
        facts = Facts.of(self.catalog)
        if flaw := mistyped_setting(root, facts.setting_types):
            self.void(flaw)
        if facts.stray_event_voids_file:
            for name in facts.strict_events:
                if (stray := root.get(name)) and stray.items:
                    self.void(Flaw(stray.key_at, f"{name} is outside `hooks`", 'Move it into "hooks": { }.'))
        self.outside_hooks(root)
        self.outside_hooks(root.get("permissions", "hooks"))
        self.read_events(root.get("hooks"))
        return self.finish()
