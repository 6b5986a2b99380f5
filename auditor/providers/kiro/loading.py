"""Kiro's hook files, each a flat list of entries that name their trigger."""

from dataclasses import replace

from auditor.catalog.model import Catalog, Event
from auditor.findings.model import Finding
from auditor.project.errors import nearest
from auditor.project.view import Project
from auditor.providers.model import Defect, Hook, Setup
from auditor.providers.shared.loader import Loader, items_under, mentions, parse_if_valid, written_hooks
from auditor.providers.shared.reader import FileReader
from auditor.providers.shared.shapes import FILLED_TEXT, Flaw, flaw_in, one_of
from auditor.syntax.node import Node

FOLDER = ".kiro/hooks"
_OLD_SUFFIX = ".kiro.hook"
_NO_LIMIT = float("inf")
_FORM = 'Write "hooks": [{"name": "...", "trigger": "PreToolUse", "action": {"type": "command", "command": "..."}}].'


def hook_files(project: Project) -> list[str]:
    """Both formats, without the data files that a script keeps beside them."""
    return [path for path in project.names(FOLDER) if path.endswith(_OLD_SUFFIX) or _is_hooks_json(project, path)]


def _is_hooks_json(project: Project, path: str) -> bool:
    if not path.endswith(".json"):
        return False
    return project.kind(path) != "file" or mentions(project, path, '"(hooks|trigger|when)"')


def load(catalog: Catalog, project: Project) -> Setup:
    loader = Loader(catalog, project)
    paths, old = hook_files(project), []
    user = [path for path in project.names(f"~/{FOLDER}") if path.endswith(".json")]
    for path in (*user, *paths):
        root = parse_if_valid(project, path) if path.endswith(_OLD_SUFFIX) else loader.parse_or_doubt(path)
        if path.endswith(_OLD_SUFFIX) or (root and "when" in root.members and "hooks" not in root.members):
            loader.files.append(path)
            old.append(root)
        elif root and path in user:
            _Reader(loader, layer="user", doubt="sources disagree on whether the IDE reads the user's hooks").read(root)
        elif root:
            _Reader(loader).read(root)
    for root in filter(None, old):
        _report_old_format(loader, root)
    return loader.setup()


def _report_old_format(loader: Loader, root: Node) -> None:
    guards = str(root.plain("when", "type")).lower() == "pretooluse"
    lost = tuple(written_hooks(root, loader.pre_tool_event if guards else Event("an old event")))
    form = _FORM if guards else _FORM.replace("PreToolUse", "...")
    migrated = lost and {hook.command for hook in lost} <= {hook.command for hook in loader.hooks}
    if root.plain("enabled") is not False and not migrated:
        finding = Finding(
            "hook-not-registered",
            f"Kiro {loader.catalog.version} ignores a hook in the old format of `when` and `then`, without a message",
            form if root.source.path.endswith(".json") else f"Move it to a .json file in {FOLDER}. {form}",
            (root.get("when") or root).at,
            level=None if guards and root.get("then", "command") else "warning",
            subject=root.source.path,
            evidence=loader.catalog.release.evidence,
        )
        loader.defects.append(Defect(finding, "file accepted", lost))


class _Reader(FileReader):
    def read(self, root: Node) -> None:
        entries = root.get("hooks")
        if entries is None or not isinstance(entries.value, list):
            guards = "pretooluse" in root.source.text.lower()
            lost = written_hooks(root, self.loader.pre_tool_event if guards else Event("an event"))
            self.drop(Flaw((entries or root).at, "Kiro takes hooks only from a `hooks` list", _FORM), lost, guards)
        for entry in items_under(root, "hooks"):
            self._read_entry(entry)
        self.finish()

    def _read_entry(self, entry: Node) -> None:
        trigger = entry.get("trigger")
        event = self.catalog.events.get(str(trigger.value)) if trigger else None
        if trigger is None:
            self.drop(Flaw(entry.at, "this entry has no `trigger`", _FORM), (), serious=False)
        elif event is None:
            self._unknown_trigger(entry, trigger)
        elif (switch := entry.get("enabled")) and switch.value is False:
            self.loader.switched_off_entry(switch, str(entry.plain("name")), list(written_hooks(entry, event)))
        elif flaw := self.matcher_flaw(entry):
            self.flawed(event, entry, "group", flaw)
        else:
            self.register(event, entry, entry)

    def _unknown_trigger(self, entry: Node, trigger: Node) -> None:
        """The list of triggers may be incomplete, so only another name for the pre-tool one is an error."""
        name = str(trigger.value)[:100]
        meant, _ = self._event_meant(name)
        guess = meant.name if meant else nearest(name, self.catalog.events, 0.8)
        what = f"{name} is no known trigger of Kiro, which skips an entry whose trigger it does not know"
        flaw = Flaw(trigger.at, what, f"Did you mean {guess}?" if guess else "Check the name in Kiro's documentation.")
        self.drop(flaw, written_hooks(entry, meant or Event(name)), bool(meant and meant.vetoes), "event known")

    def read_handler(self, event: Event, handler: Node, group: Node) -> Hook | Flaw:
        action = handler.get("action")
        if action is None:
            return Flaw(handler.at, "it has no `action`", _FORM)
        kind = action.plain("type")
        key = "prompt" if kind == "agent" else "command"
        if flaw := flaw_in(action, {"type": one_of("command", "agent"), key: FILLED_TEXT}, ("type", key)):
            return flaw
        hook = self.hook(event, key, action.members[key], handler, group, name=str(handler.plain("name") or ""))
        if kind == "agent" and event.vetoes:
            message, fix = "an `agent` action only adds a prompt, so it cannot stop a call", "To block, use a command."
            finding = Finding("cannot-block", message, fix, action.at, level="warning", subject=hook.name)
            self.loader.defects.append(Defect(finding, "handler"))
        return replace(
            hook,
            timeout=_NO_LIMIT if hook.timeout == 0 else hook.timeout,
            can_block=False if kind == "agent" else None,
            doubt=hook.doubt if hook.name else "`name` is required, and what Kiro does without it is not known",
        )
