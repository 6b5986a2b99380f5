"""Walk one file's events, groups and handlers. Each agent's subclass says what it accepts and discards."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, Literal

from auditor.catalog.model import Event
from auditor.findings.model import Finding, Repair
from auditor.findings.rules import Severity
from auditor.project import limits
from auditor.project.errors import LimitError, nearest
from auditor.providers.model import Defect, Hook, Stage
from auditor.providers.shared.loader import COMMAND_KEYS, Loader, has_guard, written_hooks
from auditor.providers.shared.shapes import TEXT, Flaw, Shape, is_number
from auditor.syntax.edits import nest_handler, rename_key
from auditor.syntax.node import Node

Part = Literal["event", "group", "flat handler", "handler"]


def _folded(name: str) -> str:
    return re.sub("[^a-z]", "", name.lower())


class FileReader(ABC):
    matcher_shape: Shape = TEXT
    void_effect = "discards this file"

    def __init__(self, loader: Loader, **hook_fields: Any) -> None:
        self.loader = loader
        self.catalog = loader.catalog
        self.behaviour = loader.catalog.behaviour
        self.hook_fields = hook_fields
        self.hooks: list[Hook] = []
        self._dropped: list[Defect] = []
        self._fatal: list[Flaw] = []
        self._broken_events: set[str] = set()

    # What differs between agents

    @abstractmethod
    def read_handler(self, event: Event, handler: Node, group: Node) -> Hook | Flaw:
        """The hook for a handler object, usually made with `self.hook`."""

    def voids_file(self, event: Event, part: Part) -> bool:
        """Whether a flaw in this part makes the agent discard the whole file, not only the part."""
        return False

    # The walk

    def read_events(self, events: Node | None) -> None:
        if events is None:
            return
        if not isinstance(events.value, dict):
            self.events_not_an_object(events)
        for name, node in events.members.items():
            if event := self.event_named(name):
                self.read_event(event, node)
            else:
                self.unknown_event(name, node)
        for name, node in events.shadowed:
            self.shadowed(name, node)

    def event_named(self, name: str) -> Event | None:
        return self.catalog.events.get(name)

    def read_event(self, event: Event, node: Node) -> None:
        if not isinstance(node.value, list):
            self.flawed(event, node, "event", Flaw(node.at, f"{event.name} is not a list", "Put its entries in [ ]."))
        for group in node.items:
            if isinstance(group.value, dict):
                self.read_group(event, group)
            else:
                self.flawed(event, group, "group", Flaw(group.at, "an entry is not an object", self._form(event)))

    def read_group(self, event: Event, group: Node) -> None:
        handlers = group.get("hooks")
        if flaw := self.matcher_flaw(group):
            self.flawed(event, group, "group", flaw)
        elif handlers is None:
            self.flawed(event, group, "flat handler", self._no_handler_list(event, group))
        elif not isinstance(handlers.value, list):
            self.flawed(event, group, "group", Flaw(handlers.at, "`hooks` is not a list", self._form(event)))
        else:
            for handler in handlers.items:
                self.register(event, handler, group)

    def matcher_flaw(self, group: Node) -> Flaw | None:
        matcher = group.get("matcher")
        if matcher is None or self.matcher_shape.fits(matcher.value):
            return None
        fix = 'Write one string, such as "a|b", or leave `matcher` out to select every tool.'
        return Flaw(matcher.at, f"`matcher` must be {self.matcher_shape.name}", fix)

    def register(self, event: Event, handler: Node, group: Node) -> None:
        """Register one handler. Where entries are flat, the handler is its own `group`."""
        if len(self.hooks) + len(self._dropped) + len(self._fatal) > limits.HANDLERS:
            raise LimitError(f"{handler.at}: over {limits.HANDLERS:,} handlers")
        if isinstance(handler.value, dict):
            found = self.read_handler(event, handler, group)
        else:
            found = Flaw(handler.key_at, "a handler is not an object", 'Write {"type": "command", "command": "..."}.')
        if isinstance(found, Flaw):
            self.flawed(event, handler, "handler", found, group)
        else:
            self.hooks.append(found)

    def hook(self, event: Event, kind: str, command: Node, handler: Node, group: Node, **fields: Any) -> Hook:
        """A hook with the fields that agents spell alike: matcher, timeout in seconds and the fail-closed switch."""
        matcher, timeout, switch = group.get("matcher"), handler.get("timeout"), self.catalog.fail_closed
        text = matcher.value if matcher and isinstance(matcher.value, str) else None
        if matcher and text and len(text) > limits.MATCHER_CHARACTERS:
            raise LimitError(f"{matcher.at}: a matcher of over {limits.MATCHER_CHARACTERS:,} characters")
        common = {
            "matcher": text,
            "matcher_node": matcher,
            "node": handler,
            "timeout": timeout.value if timeout and is_number(timeout.value) else None,
            "timeout_node": timeout,
            "fail_closed": bool(switch and kind in switch.handlers and handler.plain(switch.key) == switch.value),
        }
        at = command.key_at if kind == "http" else command.at  # a URL may hold a token
        return Hook(event, kind, command.value, at, **{**common, **self.hook_fields, **fields})

    # What is lost

    def flawed(self, event: Event, node: Node, part: Part, flaw: Flaw, group: Node | None = None) -> None:
        if self.voids_file(event, part):
            self.void(flaw)
        matcher = group.get("matcher") if group else None
        lost = list(written_hooks(node, event, matcher))
        self.drop(flaw._replace(what=f"this {event.name} entry registers nothing: {flaw.what}"), lost, event.vetoes)

    def void(self, flaw: Flaw) -> None:
        self._fatal.append(flaw)

    def drop(self, flaw: Flaw, lost: Iterable[Hook], serious: bool, stage: Stage = "handler") -> None:
        hooks = tuple(lost)
        finding = Finding(
            "hook-not-registered",
            flaw.what,
            flaw.fix,
            flaw.at,
            level=None if serious else "warning",
            subject=" ".join([flaw.what, *(hook.shown for hook in hooks[:1])]),
            repair=flaw.repair,
        )
        self._dropped.append(Defect(finding, stage, hooks, lost_unknown=serious and not hooks))

    def break_event(self, event: Event, groups: Node, matcher: Node) -> None:
        """The agent throws on this matcher each time the event is raised, so no file's hooks for it run."""
        what = f"a `matcher` that is no string makes every {event.name} hook fail, valid ones too"
        flaw = Flaw(matcher.at, what, 'Write one string, such as "a|b".')
        if not self.hook_fields.get("scope"):  # a skill's or an agent's own hooks are not always loaded
            self._broken_events.add(event.name)
        self.drop(flaw, written_hooks(groups, event), event.vetoes)

    def unknown_event(self, name: str, node: Node) -> None:
        """An error where it is plainly the pre-tool event under another spelling or another agent's name."""
        if name == "hooks" and (lost := self._lost_under(node.members)):
            flaw = Flaw(node.key_at, "this `hooks` is one wrapper too many", "Move its events up one level.")
            self.drop(flaw, lost, has_guard(lost), "event known")
            return
        has_entries = any(item.members for item in node.items)  # even if their keys are guessed too
        if not any(written_hooks(node, self.loader.pre_tool_event)) and not (has_entries and self._respelt(name)):
            return
        meant, owner = self._event_meant(name)
        lost = list(written_hooks(node, meant or Event(name)))
        whose = f"{owner}'s event, not {self.catalog.title}'s" if owner else f"no event of {self.catalog.title}"
        guess = meant.name if meant else nearest(name, self.catalog.events, 0.8)
        if meant:
            fix = f"Rename it to {guess}."
        elif guess:
            fix = f"Did you mean {guess}?"
        else:
            fix = "Remove it, or rename it."
        edits = rename_key(node, meant.name) if meant and not self._has_sibling(node, meant.name) else ()
        repair = Repair(f"rename {name} to {guess}", edits) if edits else None
        flaw = Flaw(node.key_at, f"{name} is {whose}, so nothing under it runs", fix, repair)
        self.drop(flaw, lost, bool(meant and meant.vetoes), "event known")

    def _respelt(self, name: str) -> Event | None:
        return next((event for event in self.catalog.events.values() if _folded(event.name) == _folded(name)), None)

    def _event_meant(self, name: str) -> tuple[Event | None, str]:
        events = self.catalog.events.values()
        if respelt := self._respelt(name):
            return respelt, ""
        for peer in self.catalog.peers():
            foreign = peer.events.get(name)
            if foreign and foreign.phase in ("pre-tool", "post-tool"):
                same = (event for event in events if event.phase == foreign.phase and event.tools is None)
                return next(same, None), peer.title
        return None, ""

    @staticmethod
    def _has_sibling(node: Node, name: str) -> bool:
        # Renaming onto a key that is already there would hide one of the two.
        return f'"{name}"' in node.source.text

    def events_not_an_object(self, events: Node) -> None:
        if lost := list(written_hooks(events, self.loader.pre_tool_event)):
            flaw = Flaw(
                events.at, "`hooks` is not an object, so it registers nothing", self._form(self.loader.pre_tool_event)
            )
            self.drop(flaw, lost, self.loader.pre_tool_event.name in str(events.value), "event known")

    def shadowed(self, name: str, node: Node) -> None:
        """Report the first of two equal keys, which the agent's parser overwrites."""
        events = node.members if name == "hooks" else {name: node}
        if lost := self._lost_under(events):
            flaw = Flaw(node.key_at, f"a later `{name}` key replaces this one, with its hooks", "Merge the two.")
            self.drop(flaw, lost, has_guard(lost), "event known")

    def outside_hooks(self, parent: Node | None) -> None:
        """Events that sit beside `hooks`, or under some other key, and so register nothing."""
        if parent is None:
            return
        for name, node in parent.members.items():
            if lost := self._lost_under({name: node}):
                flaw = Flaw(node.key_at, f"{name} is not under the top-level `hooks`", 'Move it into "hooks": { }.')
                self.drop(flaw, lost, lost[0].event.vetoes, "event known")
        for name, node in parent.shadowed:
            self.shadowed(name, node)

    def _lost_under(self, events: dict[str, Node]) -> list[Hook]:
        known = ((self.event_named(name), node) for name, node in events.items())
        return [hook for event, node in known if event for hook in written_hooks(node, event)]

    def _no_handler_list(self, event: Event, group: Node) -> Flaw:
        command = next((group.members[key] for key in COMMAND_KEYS if key in group.members), None)
        if command is None:
            return Flaw(group.at, "the group has no `hooks` list", self._form(event))
        # Moving it is no repair if the agent would not take it as a handler either.
        edits = nest_handler(group, event.name) if isinstance(self.read_handler(event, group, group), Hook) else ()
        repair = Repair("move the handler into a `hooks` list", edits) if edits else None
        return Flaw(command.key_at, "the handler sits one level up, on the group", self._form(event), repair)

    @staticmethod
    def _form(event: Event) -> str:
        return f'Write "{event.name}": [{{"matcher": "...", "hooks": [{{"type": "command", "command": "..."}}]}}].'

    def finish(self, level: Severity | None = None) -> bool:
        """Hand the file's hooks and defects to the loader. False where the agent discards the file."""
        if self._fatal:
            lost = [*self.hooks, *(hook for defect in self._dropped for hook in defect.lost)]
            self.loader.reject(self._fatal[0], lost, self.void_effect, level)
        else:
            self.loader.hooks += self.hooks
            self.loader.defects += self._dropped
        if self._broken_events:
            self.loader.hooks = [hook for hook in self.loader.hooks if hook.event.name not in self._broken_events]
        return not self._fatal
