"""The file form that hosted and local Antigravity share: `{name: {enabled, event: [...]}}`."""

import re

from auditor.providers.shared.loader import has_guard, written_hooks
from auditor.providers.shared.reader import FileReader
from auditor.providers.shared.shapes import Flaw
from auditor.syntax.node import Node

# Both products read .agents/hooks.json, and only the event keys tell whose a file is.
HOSTED_EVENTS = r"(?i)(pre|post)[_-]?tool[_-]?execution"
LOCAL_EVENTS = r'(?i)"((pre|post)_?tool_?use|(pre|post)Invocation|SessionStart|Stop)"\s*:'


class NamedGroupReader(FileReader):
    def read_file(self, root: Node) -> None:
        text = root.source.text
        self.serves_both = bool(re.search(HOSTED_EVENTS, text) and re.search(LOCAL_EVENTS, text))
        for name, group in root.members.items():
            if not isinstance(group.value, dict):
                self.not_a_group(name, group)
                continue
            before = len(self.hooks)
            self.hook_fields["name"] = name
            self.read_events(group)
            switch = group.get("enabled")
            if switch and switch.value is False:
                self.loader.switched_off_entry(switch, name, self.hooks[before:])
                del self.hooks[before:]
        for _, group in root.shadowed:
            self.shadowed_group(group)
        self.finish()

    def not_a_group(self, name: str, node: Node) -> None:
        if event := self.event_named(name):
            flaw = Flaw(node.key_at, f"{name} is at the top level, with no hook name above it", _wrap(name))
            self.drop(flaw, written_hooks(node, event), event.vetoes, "event known")

    def shadowed_group(self, group: Node) -> None:
        if lost := self._lost_under(group.members):
            flaw = Flaw(group.key_at, "a later hook of the same name replaces this one", "Give each its own name.")
            self.drop(flaw, lost, has_guard(lost), "event known")

    def unknown_event(self, name: str, node: Node) -> None:
        for_the_other = self.serves_both and any(
            name in peer.events for peer in self.catalog.peers() if peer.provider.startswith("antigravity")
        )
        if not for_the_other:
            super().unknown_event(name, node)


def _wrap(event: str) -> str:
    return f'Write {{"my-hook": {{"{event}": [...]}}}}.'
