"""git's commands, as they read and write the work tree's files."""

from __future__ import annotations

import posixpath

from auditor.effects.disk import is_within, relative
from auditor.effects.listing import Ignored
from auditor.effects.model import NOTHING, Opaque, Output, PathAccess, ProgramRun, Text, joined, listed, unknown
from auditor.effects.operands import own_output, passed_on
from auditor.effects.process import Process
from auditor.effects.repository import named_files, repository_of
from auditor.matching.gitignore import Line, has_wildcard, name_matches

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from auditor.effects.model import FileKind

_HISTORY_READ = "1000"  # commits, where `git log -p` sets no limit


class _Pathspec:
    """The paths that a git command is limited to. With none, it is the whole work tree."""

    def __init__(self, process: Process, words: Sequence[Text]) -> None:
        repository = repository_of(process.disk, process.folder)
        self.top = repository.top if repository else process.disk.root
        self.named: list[Text] = []
        self._process = process
        self._included: list[str] = []
        self._excluded: list[str] = []
        for word in words:
            self._add(word)
        if not any(not _magic(word)[0] & {"!", "^", "exclude"} for word in words):
            self._included.append(self.top)

    def _add(self, word: Text) -> None:
        magic, name = _magic(word)
        start = self.top if magic & {"/", "top"} else self._process.folder
        path = self._process.disk.absolute(name, start) if magic else self._process.path(word)
        if path and magic & {"!", "^", "exclude"}:
            self._excluded.append(path)
        elif path:
            self._included.append(path)
            if not has_wildcard(name):
                self.named.append(word.changed_to(path))

    def selects(self, path: str) -> bool:
        return _any_selects(self._included, path) and not _any_selects(self._excluded, path)

    def watched(self, kind: FileKind) -> list[str]:
        """The watched files on the disk that it selects."""
        starts = {self.top if has_wildcard(path) else path for path in self._included}
        found = [path for start in sorted(starts) for path in self._process.below(kind, start)]
        found += [path for path in starts if self._process.shell.watch.watches(kind, path)]
        return [path for path in found if self.selects(path) and not self._process.disk.is_folder(path)]

    def among(self, kind: FileKind, *command: str) -> list[str]:
        """The watched files that it selects, of those that a git command lists."""
        watch = self._process.shell.watch
        if not watch.reaches_into(kind, self.top):
            return []
        paths = named_files(self._process.disk, self.top, *command)
        if paths is None:  # a revision that is missing has no changes, but any file may be tracked
            return self.watched(kind) if command[0] == "ls-files" else []
        return [path for path in dict.fromkeys(paths) if watch.watches(kind, path) and self.selects(path)]

    def tracked(self, kind: FileKind) -> list[str]:
        return self.among(kind, "ls-files")

    def access_named(self, kind: FileKind) -> None:
        for word in self.named:
            self._process.access(kind, word)


def _magic(word: str) -> tuple[set[str], str]:
    """`:(top,exclude)x` and `:!x`, taken apart."""
    if word.startswith(":("):
        magic, _, name = word[2:].partition(")")
        return set(magic.split(",")), name
    if word.startswith(":"):
        name = word[1:].lstrip("/!^")
        return set(word[: len(word) - len(name)]), name
    return set(), word


def _any_selects(specs: Iterable[str], path: str) -> bool:
    """In a pathspec `*` also crosses slashes."""
    return any(is_within(path, spec) or name_matches(spec.replace("**/", "*"), path) for spec in specs)


def revisions_and_paths(process: Process) -> tuple[list[Text], list[Text]]:
    """Without `--`, git takes for a path what names a file."""
    operands = list(process.operands)
    split = process.arguments.before_separator
    if split is None:
        is_path = [_is_path(process, word) for word in operands]
        split = is_path.index(True) if True in is_path else len(operands)
    return operands[:split], operands[split:]


def _is_path(process: Process, word: Text) -> bool:
    if has_wildcard(word) or word.startswith((":!", ":(", ":^")):
        return True
    paths = process.paths([word])
    is_watched = any(process.shell.watch.watches(kind, path) for kind in ("read", "write") for path in paths)
    return any(map(process.disk.exists, paths)) or (is_watched and "." in posixpath.basename(word) and ":" not in word)


def _known(revisions: Iterable[Text]) -> list[str]:
    """Those that are safe to give to git: never an option."""
    return [revision for revision in revisions if not revision.gap and not revision.startswith("-")]


def _reach(process: Process, kind: FileKind, paths: Iterable[str]) -> None:
    for path in paths:
        process.reach(kind, path)


def changes(process: Process) -> Output:
    """diff, show, log and their kin, which print the files that have changed."""
    arguments = process.arguments
    if arguments.has("--no-index"):
        for word in process.operands:
            process.tree("read", word)
        return own_output(process)
    revisions, paths = revisions_and_paths(process)
    objects = [word for word in revisions if ":" in word]
    for word in objects:
        _read_object(process, word)
    for lines in arguments.values("-L"):
        process.access("read", lines.part(lines.rfind(":") + 1))
    if objects:
        return own_output(process)
    command = [*process.entry["lists"].split(), *_selecting_options(process), *_known(revisions), "--"]
    pathspec = _Pathspec(process, paths)
    if arguments.has("--name-only"):
        return Output(lambda: _names(process, [*pathspec.among("read", *command), *pathspec.among("write", *command)]))
    if arguments.has("--patch", "-U") or not (arguments.has("--summary") or process.entry.get("summarises")):
        pathspec.access_named("read")
        _reach(process, "read", pathspec.among("read", *command))
        if process.run.subcommands == ("diff",):
            _reach(process, "read", _changed_by_the_line(process, pathspec))
    return own_output(process)


def _changed_by_the_line(process: Process, pathspec: _Pathspec) -> list[str]:
    """The tracked files that earlier commands would write, of which git knows nothing yet."""
    accesses = [effect for effect in process.shell.effects if isinstance(effect, PathAccess)]
    written = {access.path for access in accesses if access.kind == "write" and not access.keeps_meaning}
    if not any(process.shell.watch.watches("read", path) for path in written):
        return []
    return [path for path in pathspec.tracked("read") if path in written]


def _selecting_options(process: Process) -> list[str]:
    options = [name for name in ("--cached", "--all") if process.arguments.has(name)]
    if process.entry.get("summarises"):
        options.append(f"--max-count={_count(process) or _HISTORY_READ}")
    for name in ("-S", "-G", "--grep", "--since", "--author"):
        separator = "=" if name.startswith("--") else ""
        options += [name + separator + value for value in process.arguments.values(name) if value and not value.gap]
    return options


def _count(process: Process) -> str | None:
    """How many commits the command is limited to, as by `-3`."""
    counts = [word[1:] for word in process.arguments.words if word.startswith("-") and word[1:].isdecimal()]
    return counts[0] if counts else process.arguments.value("--max-count")


def format_patch(process: Process) -> Output:
    revisions, paths = revisions_and_paths(process)
    commits = _known(revisions)
    count = _count(process)
    if len(commits) == 1 and ".." not in commits[0] and not count and not process.arguments.has("--root"):
        commits = [f"{commits[0]}..HEAD"]  # one revision stands for the commits since then
    command = ["log", "--name-only", "--format=", f"--max-count={count or _HISTORY_READ}", *commits, "--"]
    _reach(process, "read", _Pathspec(process, paths).among("read", *command))
    return own_output(process)


def _read_object(process: Process, word: Text) -> None:
    """`HEAD:path` names a file from the top, unless it starts with a dot and a slash."""
    name = word.part(word.rfind(":") + 1)
    start = process.folder if name.startswith(("./", "../")) else _Pathspec(process, []).top
    path = process.disk.absolute(name, start)
    if not process.disk.is_folder(path):
        process.access("read", word.changed_to(path))


def cat_file(process: Process) -> Output:
    for word in process.operands:
        if ":" in word and not process.arguments.has("-e", "-t", "-s"):
            _read_object(process, word)
    return own_output(process)


def grep(process: Process) -> Output:
    from auditor.effects.models import searching

    arguments = process.arguments
    patterns, _ = searching.patterns_and_targets(arguments)
    query = searching.query_of(arguments, patterns, "basic")
    revisions, paths = revisions_and_paths(process)
    if not arguments.has("--regexp", "--file"):  # the first operand was the pattern
        revisions, paths = (revisions[1:], paths) if revisions else ([], paths[1:])
    pathspec = _Pathspec(process, paths or [Text(".")])

    def matching(kind: FileKind) -> list[str]:
        files = pathspec.watched(kind) if arguments.has("--no-index", "--untracked") else pathspec.tracked(kind)
        return [path for path in files if revisions or query.could_select(process.disk.content(path).text)]

    if not searching.prints_lines(arguments):
        return Output(lambda: _names(process, [*matching("read"), *matching("write")]))
    for word in pathspec.named:
        if not process.disk.is_folder(word):
            process.access("read", word)
    _reach(process, "read", matching("read"))
    return own_output(process)


def ls_files(process: Process) -> Output:
    paths = process.operands[1:] if process.run.subcommands == ("ls-tree",) else process.operands
    pathspec = _Pathspec(process, paths or [Text(".")])
    chosen = ("--others", "--ignored", "--exclude-standard", "--modified", "--cached")
    command = ["ls-files", *(name for name in chosen if process.arguments.has(name))]
    return Output(lambda: _names(process, [*pathspec.among("read", *command), *pathspec.among("write", *command)]))


def _names(process: Process, paths: Sequence[str]) -> Text:
    """Unknown text stands for the files that nothing watches."""
    names = [relative(path, process.folder) if is_within(path, process.folder) else path for path in paths]
    return joined([*map(listed, dict.fromkeys(names)), unknown()], "\n")


def archive(process: Process) -> Output:
    return _copy_out(process, process.operands[1:])


def export(process: Process) -> Output:
    """`git checkout-index --prefix`"""
    return _copy_out(process, process.operands)


def _copy_out(process: Process, paths: Sequence[Text]) -> Output:
    pathspec = _Pathspec(process, paths or [Text(".")])
    pathspec.access_named("read")
    _reach(process, "read", pathspec.tracked("read"))
    return own_output(process)


def _show_hunks(process: Process, paths: Sequence[Text]) -> None:
    """With `--patch`, a command prints each change to ask about it."""
    if process.arguments.has("--patch"):
        pathspec = _Pathspec(process, paths)
        _reach(process, "read", pathspec.among("read", "diff", "--name-only", "HEAD", "--"))
        _reach(process, "read", _changed_by_the_line(process, pathspec))


def restore(process: Process) -> Output:
    if process.arguments.has("--worktree") or not process.arguments.has("--staged"):
        overwrite(process, process.operands, process.arguments.values("--source"))
    return NOTHING


def overwrite(process: Process, paths: Sequence[Text], revisions: Sequence[Text]) -> None:
    """Put back the files of a revision or the index, as `git restore` and `git checkout -- PATH` do."""
    worktree = process.shell.programs.parse(Text("git restore --worktree").pieces()).run
    process.also_runs(_like(process.run, worktree)._replace(operands=tuple(paths)))
    pathspec = _Pathspec(process, paths)
    _show_hunks(process, paths)
    pathspec.access_named("write")
    differing = pathspec.among("write", "diff", "--name-only", *(_known(revisions) or ["HEAD"]), "--")
    for path in pathspec.tracked("write"):
        process.reach("write", path, keeps_meaning=path not in differing)


def _like(run: ProgramRun, other: ProgramRun) -> ProgramRun:
    return run._replace(subcommands=other.subcommands, options=other.options, doubtful=frozenset())


def discard(process: Process, revisions: Sequence[Text], paths: Sequence[Text] = ()) -> None:
    """Write the tracked files that differ from a revision."""
    pathspec = _Pathspec(process, paths)
    for revision in [*_known(revisions)[:1], "HEAD"]:  # HEAD too, since an earlier command may make the revision
        _reach(process, "write", pathspec.among("write", "diff", "--name-only", revision, "--"))


def reset(process: Process) -> Output:
    if process.arguments.has("--hard"):
        discard(process, process.operands)
    return NOTHING


def stash(process: Process) -> Output:
    paths = process.operands if process.run.subcommands[1:] != ("save",) else []
    pathspec = _Pathspec(process, paths)
    _show_hunks(process, paths)
    pathspec.access_named("write")
    discard(process, [], paths)
    if process.arguments.has("--include-untracked", "--all"):
        _remove_untracked(process, pathspec, ignored=process.arguments.has("--all"), others=True)
    return NOTHING


def clean(process: Process) -> Output:
    arguments = process.arguments
    pathspec = _Pathspec(process, process.operands or [Text(".")])
    _remove_untracked(process, pathspec, ignored=arguments.has("-x", "-X"), others=not arguments.has("-X"))
    return NOTHING


def _remove_untracked(process: Process, pathspec: _Pathspec, *, ignored: bool, others: bool) -> None:
    kept = [] if process.arguments.has("-X") else [Line(glob) for glob in process.arguments.values("--exclude")]
    tracked = set(named_files(process.disk, pathspec.top, "ls-files") or ())
    ignore_files = Ignored(process.disk, [".gitignore"], pathspec.top)
    for path in pathspec.watched("write"):
        is_wanted = ignored if ignore_files.with_its_folders(path) else others
        if is_wanted and path not in tracked and not any(line.covers(relative(path, pathspec.top)) for line in kept):
            process.reach("write", path, certain=path in pathspec.named)


def remove(process: Process) -> Output:
    if not process.arguments.has("--cached"):
        pathspec = _Pathspec(process, process.operands)
        pathspec.access_named("write")
        for path in pathspec.tracked("write"):
            process.reach("write", path, certain=True)
    return NOTHING


def apply(process: Process) -> Output:
    from auditor.effects.models.archives import apply_diff

    for word in process.operands:
        process.access("read", word)
    if not process.arguments.has("--cached"):
        apply_diff(process, passed_on(process, process.operands).text, process.arguments.value("-p") or "1")
    return NOTHING


def clone(process: Process) -> Output:
    if not process.operands:
        return NOTHING
    source = process.operands[0]
    if ":" in source:
        process.fetch(source)
    name = Text(posixpath.basename(source.rstrip("/")).removesuffix(".git"))
    target = process.operands[1] if len(process.operands) > 1 else name
    process.disk.made_folders.update(process.paths([target]))
    process.access("write", target)
    return NOTHING


def add_worktree(process: Process) -> Output:
    below_top = relative(process.disk.root, _Pathspec(process, []).top)
    for path in process.paths(process.operands[:1]):
        process.disk.make_folder(path)
        process.disk.roots.append(process.disk.absolute(below_top, path))
    return NOTHING


def settings_of_the_line(process: Process) -> dict[str, str]:
    """From an earlier `git config`, and from this command's `-c`."""
    settings = dict(process.state.git.settings)
    for option in process.arguments.values("--config"):
        key, _, value = option.partition("=")
        settings[key] = value
    return settings


def other(process: Process) -> Output:
    """A subcommand that the data lacks. It may be an alias."""
    if not process.operands:
        return NOTHING
    name = process.operands[0]
    settings = settings_of_the_line(process)
    alias = settings.get(f"alias.{name}") or process.disk.git(process.folder, "config", "--get", f"alias.{name}")
    if not alias or any(run.operands[:1] == (name,) for run in process.run.cause.within):
        process.shell.effects.append(Opaque(f"git {name}", process.context.cause))
        return own_output(process)
    command = alias.strip()[1:] if alias.startswith("!") else f"git {alias.strip()}"
    return process.script(Text(f'{command} "$@"'), process.operands, certain=False)
