"""Programs that copy, move and link files."""

from __future__ import annotations

import posixpath

from auditor.effects.disk import is_within, relative
from auditor.effects.listing import FileSelection
from auditor.effects.model import NOTHING, Output, Text, concatenated, listed
from auditor.effects.operands import passed_on
from auditor.effects.process import EVERYTHING, Files, Process
from auditor.matching.gitignore import Line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


def copy(process: Process) -> Output:
    """cp, mv and install."""
    sources, target = _sources_and_target(process)
    if target is not None:
        onto = process.arguments.has("--no-target-directory")
        _back_up(process, sources, target)
        transfer(process, sources, target, moves=bool(process.entry.get("moves")), onto=onto)
    return NOTHING


def _back_up(process: Process, sources: Sequence[Text], target: Text) -> None:
    """With `--backup`, a file that is replaced gets another name, under which it could be read."""
    if not process.arguments.has("--backup", "--suffix"):
        return
    suffix = process.arguments.value("--suffix") or "~"
    replaced = [target]
    if process.is_folder(target) and not process.arguments.has("--no-target-directory"):
        replaced = [Text(posixpath.join(target, posixpath.basename(source.rstrip("/")))) for source in sources]
    for path in process.paths(replaced):
        if process.disk.exists(path):
            transfer(process, [Text(path)], Text(path + suffix), moves=True, onto=True)


def _sources_and_target(process: Process) -> tuple[list[Text], Text | None]:
    sources = [*process.arguments.values("--source"), *process.operands]
    if folder := process.arguments.value("--target-directory"):
        return sources, folder.changed_to(folder + "/")
    if target := process.arguments.value("--target"):
        return sources, target
    return (sources[:-1], sources[-1]) if len(sources) > 1 else (sources, None)


def transfer(
    files: Files,
    sources: Sequence[Text],
    target: Text,
    *,
    moves: bool = False,
    onto: bool = False,
    selection: FileSelection = EVERYTHING,
) -> None:
    """Copy or move files and folders. With `onto`, a source replaces the target even if that is a folder."""
    target_path = files.path(target)
    is_folder = target.endswith("/") or (target_path is not None and files.disk.is_folder(target_path))
    for source in sources:
        name = posixpath.basename(source.rstrip("/"))
        place = target_path
        if target_path and is_folder and not onto and name not in (".", ".."):
            place = posixpath.join(target_path, name)
        if place and _stays_protected(files, source, place):
            files.consult(source)
        else:
            files.tree("read", source, selection)  # under its new name, it could be read
        if moves:
            files.tree("write", source)
        if place:
            _arrive(files, source, place, selection)


def _stays_protected(files: Files, source: Text, place: str) -> bool:
    """Whether a file's copy may not be read either, as after `cp .env .env.bak`."""
    if source.listed or source.gap or files.is_folder(source):
        return False
    return files.shell.watch.watches("read", files.disk.real(place))


def _arrive(files: Files, source: Text, place: str, selection: FileSelection) -> None:
    origin = files.path(source)
    if origin is None or not files.disk.is_folder(origin):
        files.store(source.changed_to(place), files.content([source]))
        return
    if not files.disk.is_folder(place):
        files.disk.make_folder(place)
        files.access("write", source.changed_to(place))
    if not files.shell.watch.reaches_into("write", place):
        return
    for path in files.all_below(origin, selection):
        arrival = posixpath.join(place, relative(path, origin))
        arrivals = [arrival]
        if is_within(place, origin):  # a folder that is copied into itself: cp may come upon its own copies
            arrivals.append(posixpath.join(place, relative(arrival, origin)))
        for written in arrivals:
            if files.shell.watch.watches("write", written):
                files.reach("write", written, certain=True)


def link(process: Process) -> Output:
    sources, target = _sources_and_target(process)
    target = target or Text("./")
    _back_up(process, sources, target)
    for source in sources:
        place = process.path(target)
        if place is None:
            continue
        if _links_into(process, place):
            place = posixpath.join(place, posixpath.basename(source.rstrip("/")))
        start = posixpath.dirname(place) if process.arguments.has("--symbolic") else process.folder
        origin = process.disk.absolute(source, start)
        process.replace_link(place)
        process.access("read", Text(origin), certain=False)
        if not process.arguments.has("--symbolic"):  # no later call could tell that a hard link is the same file
            process.access("write", Text(origin), certain=False)
        process.disk.make_link(place, origin)
    return NOTHING


def _links_into(process: Process, target: str) -> bool:
    """Whether ln makes its link inside the target, and not in its place."""
    disk = process.disk
    if not disk.is_folder(target) or process.arguments.has("--no-target-directory"):
        return False
    return not (disk.is_link(target) and process.arguments.has("--no-dereference"))


def sync(process: Process) -> Output:
    """rsync, scp, and the cloud tools' copies. An operand with a colon is on another machine."""
    if len(process.operands) < 2:
        return NOTHING
    *sources, target = process.operands
    for word in process.operands:
        if _is_remote(word) and process.entry.get("hosts"):
            process.fetch(word)
    selection = _rsync_selection(process)
    moves = process.arguments.has("--remove-source-files") or bool(process.entry.get("moves"))
    for source in sources:
        onto = source.endswith("/") and process.run.program == "rsync"
        if _is_remote(source):
            _download(process, source, target)
        elif _is_remote(target):
            process.tree("read", source, selection)
            if moves:
                process.tree("write", source, selection)
        else:
            transfer(process, [source], target, moves=moves, onto=onto, selection=selection)
    if process.arguments.has("--delete") and not _is_remote(target):
        for source in sources:
            is_whole = source.endswith(("/", "."))
            emptied = target if is_whole else Text(posixpath.join(target, posixpath.basename(source)))
            process.tree("write", emptied, selection)
    return NOTHING


def gcloud_storage(process: Process) -> Output:
    """`gcloud storage VERB SOURCE... TARGET`"""
    verb = process.operands.index(Text("storage")) + 1
    process.operands = process.operands[verb + 1 :]
    return sync(process)


def _is_remote(word: str) -> bool:
    return ":" in word.partition("/")[0][2:] or "://" in word


def _download(process: Process, source: Text, target: Text) -> None:
    path = process.path(target)
    if path and process.disk.is_folder(path):
        target = Text(posixpath.join(path, posixpath.basename(source.rpartition(":")[2])))
    process.access("write", target)


def _rsync_selection(process: Process) -> FileSelection:
    """The first filter that matches decides."""
    skipped = []
    for option in process.run.options:
        if option.name == "--include":
            break  # it may take back any later exclusion
        if option.name == "--exclude" and option.value:
            skipped.append(Line(option.value.removeprefix("./")))
    obeys_gitignore = any(".gitignore" in value for value in process.arguments.values("--filter", "--exclude-from"))
    return FileSelection(skipped=skipped, ignore_files=[".gitignore"] if obeys_gitignore else [])


def dd(process: Process) -> Output:
    sources = [word.part(3) for word in process.operands if word.startswith("if=")]
    targets = [word.part(3) for word in process.operands if word.startswith("of=")]
    for source in sources:
        process.access("read", source)
    content = passed_on(process, sources)
    for target in targets:
        process.store(target, content)
    return NOTHING if targets else content


def tee(process: Process) -> Output:
    fed = process.context.stdin
    for word in process.operands:
        process.store(word, concatenated([process.content([word]), fed]) if process.arguments.has("--append") else fed)
    return fed


def _files_in(process: Process, word: Text) -> list[Text]:
    if not process.is_folder(word):
        return [word]
    folders = process.paths([word]) if process.arguments.has("--recursive") else []
    return [listed(path) for folder in folders for path in process.all_below(folder, EVERYTHING)]


def _other_form(name: str, suffix: str) -> str:
    is_packed = name.endswith(suffix) and posixpath.basename(name) != suffix
    return name.removesuffix(suffix) if is_packed else name + suffix


def compress(process: Process) -> Output:
    """gzip and its kin, which replace a file with another."""
    suffix = process.arguments.value("--suffix") or process.entry["suffixes"]
    prints = process.arguments.has("--stdout", "--list", "--test", "--output") or not process.operands
    for word in process.operands:
        process.tree("read", word)
        if prints:
            continue
        if not (process.arguments.has("--keep") or process.entry.get("keeps")):
            process.tree("write", word)
        for name in _files_in(process, word):
            process.access("write", name.changed_to(_other_form(name, suffix)))
    return Output(upstream=process.context.stdin.upstream) if prints else NOTHING
