"""Windsurf's hooks files. Entries are flat, and the event is the only filter."""

from dataclasses import replace

from auditor.catalog.locations import locations
from auditor.catalog.model import Catalog, Event
from auditor.findings.model import Finding
from auditor.project.view import Project
from auditor.providers.model import Defect, Hook, Setup
from auditor.providers.shared.loader import Loader, describe, members_under, parse_if_valid, written_hooks
from auditor.providers.shared.reader import FileReader
from auditor.providers.shared.shapes import FILLED_TEXT, TEXT, Flaw, flaw_in
from auditor.providers.windsurf.facts import Facts
from auditor.syntax.node import Node

_LOCATIONS = locations("windsurf")
HOOKS_FILES = _LOCATIONS.project_files
_MACHINE = {path: layer for path, layer in _LOCATIONS.files.items() if path not in HOOKS_FILES}


def load(catalog: Catalog, project: Project) -> Setup:
    loader = Loader(catalog, project)
    found = [path for path in Facts.of(catalog).hooks_files if project.exists(path)]
    for path, layer in {**_MACHINE, **dict.fromkeys(found[:1], "project")}.items():
        if root := loader.parse_or_doubt(path):
            _Reader(loader, layer=layer).read_file(root)
    for path in found[1:]:
        _report_hidden(loader, parse_if_valid(project, path), found[0])
    if any(hook.matcher for hook in loader.hooks):
        return loader.setup(notices=("Windsurf has no matchers: a hook is started every time its event is raised.",))
    return loader.setup()


def _report_hidden(loader: Loader, root: Node | None, winner: str) -> None:
    events = root.get("hooks") if root else None
    running = {(hook.event.name, hook.command) for hook in loader.hooks}
    lost = [
        hook
        for name, node in members_under(events).items()
        for hook in written_hooks(node, loader.catalog.events.get(name) or Event(name))
        if (name, hook.command) not in running
    ]
    if events and lost:
        loader.files.append(events.source.path)
        finding = Finding(
            "hook-not-registered",
            f"Windsurf is reported to read only {winner} where that exists, so it does not run {describe(lost)}",
            f"Move the hooks to {winner}.",
            events.at,
            level="warning",
            subject=events.source.path,
            evidence=loader.catalog.behaviour_evidence["hooks_files"],
        )
        loader.defects.append(Defect(finding, "file found", tuple(lost)))


class _Reader(FileReader):
    oddity = ""  # something in the file that may make Windsurf discard all of it

    def read_file(self, root: Node) -> None:
        self.outside_hooks(root)
        self.read_events(root.get("hooks"))
        if self.oddity:
            doubt = f"what {self.oddity} does to the rest of the file is not documented"
            self.hooks = [replace(hook, doubt=doubt) for hook in self.hooks]
        self.finish()

    def unknown_event(self, name: str, node: Node) -> None:
        # The vendor has more events than those that are known here, all of them after the fact.
        if not name.startswith("post_"):
            self.oddity = f"the unknown event {name}"
            super().unknown_event(name, node)

    def read_group(self, event: Event, group: Node) -> None:
        if "hooks" in group.members and "command" not in group.members:
            self.oddity = "a group with an inner `hooks` list"
            self._doubt(event, group, self.oddity, f'Write "{event.name}": [{{"command": "..."}}].')
        elif "powershell" in group.members and "command" not in group.members:
            self._doubt(event, group, "an entry with only `powershell`, on Linux and macOS", "Add `command`.")
        else:
            self.register(event, group, group)

    def _doubt(self, event: Event, entry: Node, what: str, fix: str) -> None:
        message = f"it is not documented what Windsurf does with {what}"
        finding = Finding("not-analysed", message, fix, entry.at, subject=f"{event.name} {what}")
        self.loader.defects.append(Defect(finding, "handler", tuple(written_hooks(entry, event))))
        if event.vetoes:
            self.loader.undetermined = message

    def read_handler(self, event: Event, handler: Node, group: Node) -> Hook | Flaw:
        if flaw := flaw_in(handler, {"command": FILLED_TEXT, "working_directory": TEXT}, ("command",)):
            return flaw
        folder = handler.plain("working_directory", default="")
        hook = self.hook(event, "command", handler.members["command"], handler, group)
        # `~` is not expanded, and there is no key for a timeout.
        return replace(
            hook, folder=f"./{folder}" if folder.startswith("~") else folder, timeout=None, timeout_node=None
        )
