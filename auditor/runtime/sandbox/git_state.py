"""Git's data as the sandbox shows it: branches, index and history, but no credentials."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from auditor.project.git import GitError, git
from auditor.project.revision import Blob
from auditor.runtime import files
from auditor.runtime.sandbox.programs import home

_STATE = re.compile(r"(\w+_)?HEAD|index|sharedindex\..*|packed-refs|shallow|commondir|gitdir|refs|reftable|info")
_SETTING = re.compile(
    r"core\.(repositoryformatversion|filemode|bare|ignorecase|symlinks|autocrlf|worktree|sparsecheckout\w*|hookspath)"
    r"|extensions\.\w+|user\.(name|email)|init\.defaultbranch|push\.default|branch\..+\.(remote|merge)"
    r"|remote\..+\.(url|pushurl|fetch)"
)
_URL_SECRETS = re.compile(r"(?<=://)[^/]*@|\?.*")


def folders_outside(root: Path) -> list[str]:
    """Where the project's git data lies outside it, as for a linked work tree or a folder of a repository."""
    return [str(path) for path in _repository(root) if path.is_dir() and not path.is_relative_to(root)]


def checkouts_around(root: Path) -> list[Path]:
    """The top of the repository that the project is a folder of, and the main checkout of a linked work tree."""
    tops = {path.parent for path in _repository(root) if path.name == ".git"}
    return sorted(top for top in tops if top != root and not Path(home()).is_relative_to(top))


def add(world: files.Folder, root: Path) -> None:
    """Replace every `.git` in the project, and add the repository that the project is part of."""
    project = files.find(world, str(root))
    assert isinstance(project, files.Folder)
    nested = [root / path for path, _ in files.walk(project) if os.path.basename(path) == ".git"]
    repository = _repository(root)
    for path in dict.fromkeys([*repository, *nested]):
        if not path.is_symlink():
            files.put(world, str(path), _state(path) if path.is_dir() else files.Shared(str(path)))
    # In a monorepo, a project's packages are installed further up.
    for top in (path.parent for path in repository[1:]):
        for packages in (folder / "node_modules" for folder in root.parents if folder.is_relative_to(top)):
            if packages.is_dir() and not packages.is_symlink():
                files.put(world, str(packages), files.Shared(str(packages)))


def _repository(root: Path) -> list[Path]:
    try:
        listing = git(root, "rev-parse", "--path-format=absolute", "--show-toplevel", "--git-common-dir")
        top, common = map(Path, os.fsdecode(listing).splitlines())
    except (GitError, ValueError):
        return []
    if top != root and Path(home()).is_relative_to(top):  # a repository of dotfiles would show the home folder
        return []
    return [common, top / ".git"]


def _state(path: Path) -> files.Folder:
    folder = files.Folder()
    for entry in path.iterdir():
        if entry.is_symlink():
            continue
        if entry.name == "objects":
            # Git reads the history from there, and writes new objects here.
            folder["original-objects"] = files.Shared(str(entry))
            files.put(folder, "objects/info/alternates", Blob(b"../original-objects\n"))
        elif entry.name in ("config", "config.worktree"):
            folder[entry.name] = Blob("".join(_harmless_settings(entry)).encode(errors="surrogateescape"))
        elif entry.name in ("worktrees", "modules"):
            folder[entry.name] = _repositories(entry)
        elif _STATE.fullmatch(entry.name) and entry.name != "FETCH_HEAD":  # which holds a URL
            folder[entry.name] = files.scan(str(entry)) if entry.is_dir() else _file(entry)
    files.share_large_parts(folder)
    return folder


def _file(path: Path) -> files.OnDisk:
    return files.OnDisk(str(path), path.stat().st_size)


def _repositories(path: Path) -> files.Folder:
    folder = files.Folder()
    for entry in filter(Path.is_dir, path.iterdir()):
        folder[entry.name] = _state(entry) if (entry / "HEAD").exists() else _repositories(entry)
    return folder


def _harmless_settings(config: Path) -> Iterator[str]:
    with suppress(GitError):
        for setting in os.fsdecode(git(Path("/"), "config", "--file", str(config), "--list", "-z")).split("\0"):
            key, _, value = setting.partition("\n")
            if _SETTING.fullmatch(key):
                section, _, name = key.rpartition(".")
                section, _, subsection = section.partition(".")
                header = f"{section} {_quoted(subsection)}" if subsection else section
                yield f"[{header}]\n\t{name} = {_quoted(_URL_SECRETS.sub('', value or 'true'))}\n"


def _quoted(text: str) -> str:
    return '"' + re.sub(r'["\\]', r"\\\g<0>", text).replace("\n", "\\n") + '"'
