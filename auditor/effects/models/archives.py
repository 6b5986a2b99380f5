"""Archives, and patches: files that say which other files are written."""

from __future__ import annotations

import posixpath
import re

from auditor.effects.listing import FileSelection
from auditor.effects.model import NOTHING, Opaque, Output, Text
from auditor.effects.operands import own_output, passed_on
from auditor.effects.process import Files, Process
from auditor.matching.gitignore import Line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_DIFF_HEADER = r"(?m)^(?:(?:---|\+\+\+) \"?([^\t\n\"]+)|diff --git \S+ (\S+)|(?:rename|copy) (?:from|to) (.+))"
_AGENT_HEADER = r"(?m)^\s*\*\*\* (Add File|Update File|Delete File|Move to):(.*)"


def tar(process: Process) -> Output:
    words = process.arguments.words
    arguments = process.arguments
    if words and not words[0].startswith("-"):  # `tar czf x.tgz`: each letter takes its value from the next words
        rest = list(words[1:])
        respelled = [Text("tar")]
        for letter in words[0]:
            respelled.append(Text(f"-{letter}"))
            if letter in "fCTX" and rest:
                respelled.append(rest.pop(0))
        return process.launch([*respelled, *rest])
    archive = arguments.value("--file")
    start = Files(process.shell, process.state.folder, process.context)  # `-C` does not move the archive
    if arguments.has("--create", "--append", "--update"):
        members = [*process.operands, *process.content(arguments.values("--files-from")).text.pieces("\n")]
        _pack(process, members, arguments.values("--exclude"))
        if archive:
            start.access("write", archive)
    elif archive:
        start.access("read", archive)
    if arguments.has("--extract") and not arguments.has("--to-stdout"):
        stripped = arguments.value("--strip-components") or "0"
        names = _members(start, archive, process.operands)
        _unpack(process, Text(process.folder), names, int(stripped) if stripped.isdecimal() else 0)
    return own_output(process)


def zip_files(process: Process) -> Output:
    """zip, and `7z a`."""
    patterns = []
    is_pattern = False
    for word in process.arguments.words:  # the patterns run from -x to the next option
        if word.startswith("-"):
            is_pattern = word in ("-x", "--exclude")
        elif is_pattern:
            patterns.append(word)
    operands = [word for word in process.operands if not any(word is pattern for pattern in patterns)]
    if operands:
        process.access("write", operands[0])
    _pack(process, operands[1:], [*process.arguments.values("--exclude"), *patterns])
    return NOTHING


def _pack(process: Process, members: Sequence[Text], excluded: Sequence[Text]) -> None:
    patterns = [pattern.removeprefix("./").removesuffix("/*") for pattern in excluded]
    # To zip, a pattern is for the whole path: `-x .env` leaves web/.env in.
    at_any_depth = [pattern for pattern in patterns if process.run.program == "tar" or pattern.startswith("*")]
    floating = [Line("**/" + pattern.removeprefix("*/")) for pattern in at_any_depth]
    obeyed = [".gitignore"] if process.arguments.has("--exclude-vcs-ignores") else []
    for member in members:
        name = posixpath.normpath(member)
        if not any(line.covers(name) for line in (*floating, *_anchored(patterns, "."))):
            skipped = [*floating, *_anchored(patterns, name)]
            process.tree("read", member, FileSelection(skipped=skipped, ignore_files=obeyed))
        if process.arguments.has("--remove-files"):
            process.tree("write", member)


def _anchored(patterns: Sequence[str], folder: str) -> list[Line]:
    """The patterns that lead into a folder, as they read from there."""
    start = "" if folder == "." else f"{folder}/"
    return [Line("/" + pattern.removeprefix(start)) for pattern in patterns if pattern.startswith(start)]


def unzip(process: Process) -> Output:
    if not process.operands:
        return NOTHING
    archive, *wanted = process.operands
    process.access("read", archive)
    if not process.arguments.has("--list"):
        _unpack(process, process.arguments.value("--into") or Text("."), _members(process, archive, wanted), 0)
    return own_output(process)


def _members(files: Files, archive: Text | None, wanted: Sequence[Text]) -> list[str] | None:
    """The names that would be unpacked. None where the archive cannot be listed."""
    path = files.path(archive) if archive else None
    names = files.disk.archive_members(path) if path else None
    if names is None:
        return list(wanted) or None
    lines = [Line("/" + pattern.removeprefix("./")) for pattern in wanted]
    return [name for name in names if not lines or any(line.covers(posixpath.normpath(name)) for line in lines)]


def _unpack(process: Process, folder: Text, members: Sequence[str] | None, stripped: int) -> None:
    if members is None:
        process.shell.effects.append(Opaque("an archive", process.context.cause))
        process.access("write", folder.changed_to(folder + "/"))
        return
    for top in process.paths([folder]):
        for member in members:
            path = process.disk.absolute("/".join(member.lstrip("/").split("/")[stripped:]), top)
            if process.shell.watch.watches("write", path):
                process.reach("write", path)


def patch(process: Process) -> Output:
    arguments = process.arguments
    sources = [*arguments.values("--input"), *process.operands[1:2]]
    for source in sources:
        process.access("read", source)
    if arguments.has("--output"):
        return NOTHING
    if process.operands:
        process.access("write", process.operands[0])
    else:
        apply_diff(process, passed_on(process, sources).text, arguments.value("--strip"))
    return NOTHING


def apply_diff(process: Process, diff: Text, strip: str | None) -> None:
    """Write the files that a unified diff names, less `strip` of their first folders."""
    if diff.gap:
        process.shell.effects.append(Opaque("a patch", process.context.cause))
    for header, git_header, moved in re.findall(_DIFF_HEADER, diff):
        names = (header or git_header).strip().split("/")
        if moved:
            process.access("write", Text(moved.strip()))
        elif names != ["", "dev", "null"]:
            kept = names[int(strip) :] if strip and strip.isdecimal() else names[-1:]
            process.access("write", Text("/".join(kept)))


def apply_patch(process: Process) -> Output:
    for text in (*process.operands, process.context.stdin.text):
        apply_agent_patch(process, text)
    return NOTHING


def apply_agent_patch(files: Files, text: str) -> bool:
    """A patch in the form that agents write, `*** Update File: x`. Gives whether it names any file."""
    previous = Text()
    for header, written in re.findall(_AGENT_HEADER, text):
        name = Text(written.strip())
        files.access("write", name)
        if header == "Move to":  # under its new name, the file could be read
            files.access("read", previous)
        previous = name
    return bool(previous)
