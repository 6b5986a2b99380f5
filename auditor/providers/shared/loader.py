"""Collect what an agent registers, and what it drops, across its files."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from auditor.catalog.model import Catalog, Event, Tool
from auditor.findings.model import Finding
from auditor.findings.rules import Severity
from auditor.project import limits
from auditor.project.errors import LimitError
from auditor.project.source import Location, ParseError, Source
from auditor.project.view import Project, Unreadable
from auditor.providers.model import Defect, Hook, Setup, Stage
from auditor.providers.shared.shapes import Flaw
from auditor.syntax.json_text import parse_json
from auditor.syntax.node import Node

Parser = Callable[[Source], Node | None]
REFUSES_TO_START = "refuses to start with this file"
COMMAND_KEYS = ("command", "bash", "exec", "url", "prompt", "powershell")


def lenient_json(source: Source) -> Node:
    return parse_json(source, comments=True, bom=True)


def parse_if_valid(project: Project, path: str, parser: Parser = lenient_json) -> Node | None:
    """Parse a file that only gives context. A broken one counts as absent, and raises no finding."""
    try:
        source = project.read(path)
        return parser(source) if source else None
    except (Unreadable, ParseError):
        return None


def layer_of(path: str) -> str:
    """The layer of a user's or a project's file, going by its name."""
    if path.startswith("~"):
        return "user"
    return "local" if ".local." in path else "project"


def items_under(root: Node | None, *keys: str) -> Sequence[Node]:
    """The items of the list that these keys lead to, if there is one."""
    node = root.get(*keys) if root else None
    return node.items if node else ()


def members_under(root: Node | None, *keys: str) -> Mapping[str, Node]:
    """The members of the object that these keys lead to, if there is one."""
    node = root.get(*keys) if root else None
    return node.members if node else {}


def mentions(project: Project, path: str, pattern: str) -> bool:
    try:
        source = project.read(path)
    except Unreadable:
        return False
    text = source.text if source else ""
    if "\\u00" in text:  # JSON may spell a key's letters as escapes
        text = re.sub(r"\\u00([4-7][0-9a-fA-F])", lambda escape: chr(int(escape[1], 16)), text)
    return bool(re.search(pattern, text))


def written_hooks(node: Node, event: Event, matcher: Node | None = None) -> Iterator[Hook]:
    """Every handler below `node`, even a misplaced one, so that a finding can list what does not run."""
    matcher = node.get("matcher") or matcher
    command = next((node.members[key] for key in COMMAND_KEYS if key in node.members), None)
    if command:
        text = matcher.value if matcher and isinstance(matcher.value, str) else None
        kind = "http" if command is node.get("url") else "command"
        written = command.value if isinstance(command.value, str) else ""
        yield Hook(event, kind, written, command.at, text, matcher, node)
        return
    for child in (*node.members.values(), *node.items):
        yield from written_hooks(child, event, matcher)


def describe(lost: Iterable[Hook], whose: str = "its") -> str:
    """Name the lost hooks for a message: the pre-tool hooks, or else how many there are."""
    hooks = list(lost)
    if not hooks:
        return "all its settings"
    guards = list(dict.fromkeys(f"`{_clip(hook.shown)}`" for hook in hooks if hook.event.vetoes))
    if not guards:
        return f"{whose} {len(hooks)} hooks" if len(hooks) > 1 else f"{whose} hook"
    if len(guards) == 1:
        return f"the pre-tool hook {guards[0]}"
    more = f" and {len(guards) - 2} more" if len(guards) > 2 else ""
    return f"the pre-tool hooks {guards[0]}, {guards[1]}{more}"


def has_guard(hooks: Iterable[Hook]) -> bool:
    return any(hook.event.vetoes for hook in hooks)


def _clip(text: str) -> str:
    return text if len(text) <= 48 else f"{text[:16]}…{text[-31:]}"


class Loader:
    """Collects the files, hooks and defects of one setup."""

    def __init__(self, catalog: Catalog, project: Project | None = None) -> None:
        self.catalog = catalog
        self.project = project
        self.files: list[str] = []
        self.hooks: list[Hook] = []
        self.defects: list[Defect] = []
        self.tools: dict[str, Tool] = {}
        self.removed: dict[str, str] = {}
        self.undetermined = ""
        self._refusal: Defect | None = None
        self._miscased: dict[Node, str] = {}

    @property
    def pre_tool_event(self) -> Event:
        """The agent's main pre-tool event; a stand-in on versions that have none yet."""
        general = (event for event in self.catalog.events.values() if event.vetoes and event.tools is None)
        return next(general, Event("a pre-tool event", phase="pre-tool", subject="tool"))

    def parse(self, path: str, parser: Parser = parse_json, *, effect: str = "discards this file") -> Node | None:
        """The file's top-level object; None where it is absent, or has been reported as unusable."""
        try:
            source = self.project.read(path) if self.project else None
        except Unreadable as error:
            self.files.append(path)
            self.undetermined = f"{path} {error}"
            fix = "Make it a regular, readable file inside the project."
            finding = Finding("not-analysed", f"{path} {error}, so its hooks are not known", fix, Location(path))
            self.defects.append(Defect(finding, "file found", lost_unknown=True))
            return None
        if source is None:
            return None
        self.files.append(source.path)
        try:
            root = parser(source)
        except ParseError as error:
            self.reject(Flaw(error.at, f"it has {error.message}", "Correct the syntax."), None, effect)
            return None
        if root and not isinstance(root.value, dict):
            self.reject(Flaw(root.at, "it is not an object", "Put the settings inside { }."), None, effect)
            return None
        self.note_miscased_key(root)
        return root

    def parse_or_doubt(self, path: str) -> Node | None:
        """`parse` for an agent that was never run, whose parser may well take what strict JSON refuses."""

        def parser(source: Source) -> Node | None:
            try:
                return parse_json(source)
            except ParseError as error:
                self.undetermined = f"{path} is not strict JSON"
                message = f"this file has {error.message}, and what {self.catalog.title} makes of that is not known"
                finding = Finding("not-analysed", message, "Correct the syntax.", error.at)
                self.defects.append(Defect(finding, "file accepted", lost_unknown=True))
                return None

        return self.parse(path, parser)

    def note_miscased_key(self, root: Node | None) -> bool:
        members = root.members if root else {}
        found = {node: key for key, node in members.items() if key != "hooks" and key.strip().lower() == "hooks"}
        self._miscased |= found
        return bool(found)

    def _report_miscased_keys(self) -> None:
        """Hooks under `Hooks`, unless the agent took them after all, or the whole file is already reported."""
        for node, key in self._miscased.items():
            path = node.source.path
            if any(defect.stage == "file accepted" and defect.finding.file == path for defect in self.defects):
                continue
            known = {hook.at for hook in self._seen_hooks()}
            lost = [
                hook
                for name, entry in (node.members or {"": node}).items()
                for hook in written_hooks(entry, self.catalog.events.get(name, self.pre_tool_event))
                if hook.at not in known
            ]
            if lost:
                flaw = Flaw(
                    node.key_at, f"{self.catalog.title} ignores the key `{key}`", "Write `hooks`, in lower case."
                )
                self.never_run(flaw, lost, key, "file accepted")

    def never_run(self, flaw: Flaw, lost: Sequence[Hook], subject: str, stage: Stage) -> None:
        """Hooks that are written where the agent does not look. Losing no guard is only a warning."""
        message = f"{flaw.what}, so it does not run {describe(lost)}"
        level: Severity | None = None if has_guard(lost) else "warning"
        finding = Finding("hook-not-registered", message, flaw.fix, flaw.at, level=level, subject=subject)
        self.defects.append(Defect(finding, stage, tuple(lost)))

    def _seen_hooks(self) -> list[Hook]:
        """Those that are registered, and those that are already reported as lost."""
        return [*self.hooks, *(lost for defect in self.defects for lost in defect.lost)]

    def reject(self, flaw: Flaw, lost: list[Hook] | None, effect: str, level: Severity | None = None) -> None:
        """The agent throws a whole file away. `lost` is None where its hooks could not be listed."""
        gone = "every hook in it" if lost is None else describe(lost)
        message = f"{self.catalog.title} {effect}, because {flaw.what}"
        if lost != [] or effect != REFUSES_TO_START:
            message += f". Lost with it: {gone}"
        finding = Finding(
            "config-rejected", message, flaw.fix, flaw.at, level=level, subject=flaw.what, repair=flaw.repair
        )
        self.defects.append(Defect(finding, "file accepted", tuple(lost or ()), lost_unknown=lost is None))
        if effect == REFUSES_TO_START:
            self._refusal = self._refusal or self.defects[-1]

    def switch_off(self, switch: Node | None, reason: str, fix: str, hooks: list[Hook] | None = None) -> None:
        """A switch turns off `hooks`, by default all so far. With no `switch`, it is one that was never turned on."""
        lost = list(self.hooks if hooks is None else hooks)
        if not lost:
            return
        gone = set(lost)
        self.hooks = [hook for hook in self.hooks if hook not in gone]
        message = f"{reason}. Switched off: {describe(lost, whose='the')}"
        finding = Finding("hooks-disabled", message, fix, switch.at if switch else lost[0].at, subject=reason)
        self.defects.append(Defect(finding, "switch on", tuple(lost)))

    def keep_only_managed(self, switch: Node | None) -> None:
        """`switch` is the managed setting that drops all other hooks, if it is there."""
        if switch and switch.value is True:
            unmanaged = [hook for hook in self.hooks if hook.layer != "managed"]
            fix = "Ask for the hooks to be added to the managed settings."
            self.switch_off(switch, "only managed hooks are allowed", fix, unmanaged)

    def switched_off_entry(self, switch: Node, name: str, hooks: list[Hook]) -> None:
        if hooks:
            message, fix = f"the hook {name!r} is switched off", "Switch it on again, or delete it."
            finding = Finding("hooks-disabled", message, fix, switch.at, level="note", subject=name)
            self.defects.append(Defect(finding, "switch on", tuple(hooks)))

    def misplaced(self, paths: Iterable[str], proper: str) -> None:
        """Report hooks in files that the agent never reads, unless they are a copy of hooks that it does read."""
        known = {hook.command for hook in self._seen_hooks()}
        for path in paths:
            root = parse_if_valid(self.project, path) if self.project and path not in self.files else None
            if root is None:
                continue
            events = next((node for key, node in root.members.items() if key.lower() == "hooks"), root)
            lost = [
                hook
                for name, node in events.members.items()
                if name in self.catalog.events
                for hook in written_hooks(node, self.catalog.events[name])
                if hook.command not in known
            ]
            if lost:
                self.files.append(path)
                flaw = Flaw(events.at, f"{self.catalog.title} never reads {path}", f"Move the hooks to {proper}.")
                self.never_run(flaw, lost, path, "file found")

    def add_server(self, server: str, *, hookable: bool = True) -> str:
        """One row for an MCP server, whose tools a repository does not show. `server` is spelt as hooks see it."""
        name: str = self.catalog.behaviour.mcp_name.replace("{tool}", "*").replace("{server}", server)
        remedy = "" if hookable else "upgrade the agent, or disable the server's tools"
        self.tools[name] = Tool(name, "external", availability="conditional", hookable=hookable, remedy=remedy)
        return name

    def enable(self, name: str) -> None:
        """The configuration turns a conditional tool on."""
        if tool := self.catalog.tools.get(name):
            self.tools[name] = tool._replace(availability="default", note="")

    def limit_tools(self, rules: int) -> None:
        """Each rule that removes tools is tried on each server."""
        if len(self.tools) + rules > limits.TOOLS:
            raise LimitError(f"{self.catalog.title} has over {limits.TOOLS:,} MCP servers and rules that remove a tool")

    def _unless_loaded_elsewhere(self, defect: Defect) -> Defect:
        """Nothing is lost with hooks that the agent also gets, for the same tools or more, from another file."""

        def has_twin(lost: Hook) -> bool:
            return any(
                (hook.shown, hook.event.name.lower()) == (lost.shown, lost.event.name.lower())
                and hook.at.file != lost.at.file
                and (hook.matcher == lost.matcher or not hook.matcher)
                and not hook.condition
                for hook in self.hooks
            )

        if defect.lost_unknown or not defect.lost or not all(map(has_twin, defect.lost)):
            return defect
        note = replace(defect.finding, level="note", label="the agent gets the same hooks from another file")
        return defect._replace(finding=note, lost=())

    def setup(self, **more: Any) -> Setup:
        self._report_miscased_keys()
        if len(self.hooks) + len(self.defects) > limits.HANDLERS:
            raise LimitError(f"{self.files[-1] if self.files else 'a config'}: over {limits.HANDLERS:,} handlers")
        self.limit_tools(len(self.removed))
        if "controls" in more and len(more["controls"].listed) + len(more["controls"].dead) > limits.CONTROLS:
            raise LimitError(f"{self.catalog.title} has over {limits.CONTROLS:,} native rules")
        if refusal := self._refusal:  # the other files' hooks go with it
            whole = refusal._replace(lost=(*refusal.lost, *self.hooks), lost_unknown=True)
            self.defects = [whole if defect is refusal else defect for defect in self.defects]
            self.hooks = []
            more["refusal"] = refusal.finding.message
        return Setup(
            tuple(dict.fromkeys(self.files)),
            tuple(self.hooks),
            tuple(map(self._unless_loaded_elsewhere, self.defects)),
            tuple(self.tools.values()),
            self.removed,
            self.undetermined,
            **more,
        )
