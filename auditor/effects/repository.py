"""What git knows of a folder. What every call needs is read from git's files, which is quicker than asking git."""

from __future__ import annotations

import posixpath
import re

from auditor.effects.disk import Disk, relative
from auditor.syntax.record import Record

_SYSTEM_CONFIGS = ("/etc/gitconfig", "/usr/local/etc/gitconfig", "/opt/homebrew/etc/gitconfig")


class Repository(Record):
    top: str  # of the work tree
    git_folder: str


def repository_of(disk: Disk, folder: str) -> Repository | None:
    while True:
        marker = posixpath.join(folder, ".git")
        if disk.is_folder(marker):
            return Repository(folder, marker)
        if disk.exists(marker):  # a linked worktree or a submodule
            target = disk.stored_text(marker).removeprefix("gitdir:").strip()
            return Repository(folder, disk.absolute(target, folder))
        if folder == posixpath.dirname(folder):
            return None
        folder = posixpath.dirname(folder)


def checked_out_branch(disk: Disk, repository: Repository) -> str:
    """Empty where HEAD is detached."""
    head = disk.stored_text(f"{repository.git_folder}/HEAD").strip()
    branch = head.partition("ref: refs/heads/")[2]
    if branch == ".invalid":  # the references are in a reftable
        return (disk.git(repository.top, "branch", "--show-current") or "").strip()
    return branch


def push_settings(disk: Disk, folder: str) -> list[tuple[str, str]]:
    """The settings that decide what a push without a refspec sends."""
    printed = disk.git(folder, "config", "--get-regexp", r"^(push\.default|remote\.|branch\.)") or ""
    settings = []
    for line in printed.splitlines():
        key, _, value = line.partition(" ")
        settings.append((key, value))
    return settings


def may_have_push_settings(disk: Disk, folder: str) -> bool:
    """Few users have any, and to start git would add a quarter to the call's time."""
    repository = repository_of(disk, folder)
    is_moved = any(name.startswith(("GIT_CONFIG", "XDG_CONFIG_HOME")) for name in disk.variable_names())
    if repository is None or is_moved or disk.windows or disk.exists(f"{repository.git_folder}/commondir"):
        return True
    own = [f"{repository.git_folder}/config", f"{disk.home}/.gitconfig", f"{disk.home}/.config/git/config"]
    text = "\n".join(disk.stored_text(path).lower() for path in (*own, *_SYSTEM_CONFIGS))
    return not {"push", "include", "includeif", "worktreeconfig"}.isdisjoint(re.split("[^a-z]", text))


def project_roots(disk: Disk) -> list[str]:
    """The project's folder in each worktree of its repository, as written and with links followed."""
    roots = [disk.root]
    repository = repository_of(disk, disk.root)
    if repository:
        below_top = relative(disk.root, repository.top)
        roots += [disk.absolute(below_top, top) for top in _worktrees(disk, repository)]
    return list(dict.fromkeys([*roots, *map(disk.real, roots)]))


def _worktrees(disk: Disk, repository: Repository) -> list[str]:
    common = repository.git_folder
    if disk.exists(f"{common}/commondir"):
        common = disk.absolute(disk.stored_text(f"{common}/commondir").strip(), common)
    markers = [common]
    for entry in disk.entries(f"{common}/worktrees"):
        record = f"{common}/worktrees/{entry.name}"
        markers.append(disk.absolute(disk.stored_text(f"{record}/gitdir").strip(), record))
    return [posixpath.dirname(marker) for marker in markers if posixpath.basename(marker) == ".git"]


def named_files(disk: Disk, folder: str, subcommand: str, *arguments: str) -> list[str] | None:
    """The files that a git command lists, which must name them from the top. None where git cannot say."""
    repository = repository_of(disk, folder)
    if repository is None:
        return None
    printed = disk.git(folder, subcommand, "-z", *arguments)
    if printed is None:
        return None
    return [posixpath.join(repository.top, name) for name in printed.split("\0") if name.strip()]


def is_committed(disk: Disk, path: str) -> bool:
    """Where git cannot say, every file that exists counts."""
    repository = repository_of(disk, posixpath.dirname(path))
    names = disk.git(repository.top, "ls-tree", "-z", "-r", "--name-only", "HEAD") if repository else None
    if repository is None or names is None:
        return disk.exists(path) and path not in disk.made_files
    name = relative(path, repository.top)
    return names.startswith(f"{name}\0") or f"\0{name}\0" in names
