"""Bring the agents' configs from the entries of the last run to those of this one."""

from collections.abc import Sequence
from typing import NamedTuple

from auditor.catalog.library import Library
from auditor.project.view import Project
from auditor.providers.enforcement import ConfigEntry
from auditor.repair.enforce.drafts import Drafts
from auditor.repair.enforce.editor import Editor
from auditor.repair.enforce.layers import Layer
from auditor.repair.enforce.manifest import Manifest


class Edited(NamedTuple):
    ours: list[ConfigEntry]  # which a later run may take back
    overruled: list[ConfigEntry]  # by a setting of the user's


def open_editor(layer: Layer, manifest: Manifest, agents: Sequence[str], library: Library) -> Editor:
    """For the configs of the last run's agents and of these, with any merge conflict in our entries settled."""
    catalogs = [library.catalog(name) for name in sorted({*manifest.agents, *agents})]
    editor = Editor(Drafts(layer.project), manifest.created, catalogs)
    editor.settle_conflicts(manifest.entries)
    return editor


def as_users_wrote(editor: Editor, earlier: Sequence[ConfigEntry]) -> Project:
    """Native rules build on what the user has set, so that must not include what an earlier run wrote."""
    undone = editor.copy()
    undone.remove(earlier, for_good=True)
    return undone.drafts.as_project()


def replace_entries(editor: Editor, earlier: Sequence[ConfigEntry], wanted: Sequence[ConfigEntry]) -> Edited:
    new = {entry.identity: entry for entry in wanted}
    old = {entry.identity: entry for entry in earlier}
    leaving = [entry for identity, entry in old.items() if identity not in new]
    still_guarded = {entry.file for entry in wanted if entry.starts_guard}
    editor.remove(entry for entry in leaving if entry.file in still_guarded)
    editor.remove((entry for entry in leaving if entry.file not in still_guarded), for_good=True)

    present = {entry.identity for entry in editor.present(new.values())}
    overruled = editor.add(entry for identity, entry in new.items() if identity not in present)
    editor.prune()
    # What the user had already stays the user's, and so outlives the rule.
    theirs = {identity for identity in present if identity not in old and not new[identity].starts_guard}
    theirs |= {entry.identity for entry in overruled}
    return Edited([entry for identity, entry in new.items() if identity not in theirs], overruled)
