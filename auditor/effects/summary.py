"""The files that a call names, for the models of the agents' sandboxes. The written guard lacks this module."""

from typing import NamedTuple

from auditor.effects.bundled import bundled_programs
from auditor.effects.disk import Disk
from auditor.effects.listing import Watch
from auditor.effects.model import Effect, FileKind, Opaque, PathAccess, ProgramRun, UnreadableCallError
from auditor.effects.models.archives import apply_agent_patch
from auditor.effects.process import Context, Files
from auditor.effects.walk import Walk
from auditor.matching.gitignore import has_wildcard


class Touched(NamedTuple):
    files: list[tuple[FileKind, str]]
    is_all: bool  # the call touches no other file


def touched_by_line(text: str, folder: str, root: str, home: str) -> Touched:
    walk = Walk(bundled_programs(), Disk(root, home), Watch())
    try:
        walk.line(text, folder)
    except (UnreadableCallError, RecursionError):
        return Touched(_named_files(walk), False)
    return Touched(_named_files(walk), bool(text) and all(map(_is_fully_told, walk.effects)))


def touched_by_patch(text: str, root: str, home: str) -> Touched:
    walk = Walk(bundled_programs(), Disk(root, home), Watch())
    apply_agent_patch(Files(walk, root, Context()), text)
    return Touched(_named_files(walk), True)


def _named_files(walk: Walk) -> list[tuple[FileKind, str]]:
    accesses = [effect for effect in walk.effects if isinstance(effect, PathAccess) and _is_fully_told(effect)]
    return [(access.kind, access.path.rstrip("/") or "/") for access in accesses]


def _is_fully_told(effect: Effect) -> bool:
    if isinstance(effect, PathAccess):
        return effect.cause.certain and not has_wildcard(effect.path)
    if isinstance(effect, ProgramRun):
        goes_below = any(option.name in ("--recursive", "--archive") for option in effect.options)
        return effect.program in bundled_programs().tables["fully_described"] and not goes_below
    return not isinstance(effect, Opaque)
