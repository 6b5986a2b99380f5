"""Text under `write`, `read` or `change` that misses the files that were meant."""

import posixpath
import re
from pathlib import Path

from auditor.matching.gitignore import has_wildcard
from auditor.matching.paths import PathPattern
from auditor.policy.dead_rules.shapes import several, shape_flaw
from auditor.policy.protection import Action, DeadEntry
from auditor.project.view import Project

_SYSTEM_FOLDERS = ("etc", "home", "Users", "root", "usr", "var", "opt", "proc", "sys", "mnt", "srv", "Library")
_HOME_FOLDERS = (".ssh", ".aws", ".gnupg", ".kube", ".azure")
_SUFFIXES = (".pem", ".key", ".p12", ".pfx", ".crt", ".jks", ".sql", ".sqlite", ".tfstate", ".tfvars", ".lock", ".log")
_REGEX = re.compile(
    r"^\^|\$$"  # anchors
    r"|^\\\.|\.\*\\\.|\\\.\w+\.\*"  # an escaped dot, where it is no Windows path
    r"|^\.\*\.(pem|key)$"  # with the dot left bare
    r"|^\.\*.*\.\*$|\.\+|[])][+?]|\\[dws][+*]"  # repeats
    r"|\(\?|\([^()]*\|[^()]*\)"  # groups
)
_COMMAND = re.compile(r"(cat|rm|mv|cp|git|echo|sed|tee|less|head|tail|grep|source|chmod|touch) ")
_LOOKS_WHOLE = re.compile(r"(.*/)?(\.\w[\w.*]*|.*\*|.*\.[a-z]{2,6}|)")  # as a pattern's end, not as half a name


def path_flaw(entry: Action, project: Project) -> DeadEntry | None:
    """An odd pattern that matches a real file is taken to be meant so."""
    text = entry.text
    if flaw := _misses_its_own_file(text, project):
        return flaw
    flaw = shape_flaw(entry) or _other_notation(text) or _wrong_place(text, project) or _near_miss(text, project)
    if flaw and not _has_match(text, project):
        return flaw
    return None


def _has_match(text: str, project: Project) -> bool:
    return bool(PathPattern(text).among(project.files))


def _misses_its_own_file(text: str, project: Project) -> DeadEntry | None:
    if "[" not in text or "\\[" in text:
        return None
    literal = re.sub(r"[][]", r"\\\g<0>", text)
    if _has_match(literal, project):
        return DeadEntry(
            "brackets stand for one of the characters between them", f"Write '{literal}', in single quotes."
        )
    return None


def _other_notation(text: str) -> DeadEntry | None:
    if _REGEX.search(text):
        return DeadEntry("it is a regular expression", "Write gitignore patterns, such as `.env*` or `**/*.pem`.")
    if "\\*" in text:
        meant = text.replace("\\", "/")
        return DeadEntry("a backslash makes the star a plain character", f"Write `{meant}`.")
    if " #" in text:
        return DeadEntry("the comment is part of the pattern", "Move it out of the quotes.")
    if _COMMAND.match(text):
        return DeadEntry("it is a command, not a path", "Write only the path, or put the command under `run`.")
    if found := re.match(r"\$\{?\w+\}?/|%\w+%|~\w+/|file:", text):
        fix = "Start at the project's root, at ~/ for the home folder, or at // for an absolute path."
        return DeadEntry(f"{found[0].rstrip('/')} is not expanded", fix)
    if "|" in text:
        return several(text.split("|"))
    words = re.split(r"(?<!\\) +", text)
    if len(words) > 1 and all(map(_LOOKS_WHOLE.fullmatch, words[:-1])):
        return several(words)
    return None


def _wrong_place(text: str, project: Project) -> DeadEntry | None:
    if text.startswith(("//", "~/")):
        return None
    first = text.lstrip("/").partition("/")[0]
    why = "one slash stands for the project's root"
    if text.startswith(f"{project.absolute_root}/"):
        return DeadEntry(why, f"Write `{text.removeprefix(project.absolute_root)}`.")
    home = re.match(rf"{re.escape(Path.home().as_posix())}/|/(home|Users)/[^/]+/", text)
    if home and first not in project.top_names:
        return DeadEntry(why, f"Write `~/{text[home.end() :]}`.")
    looks_absolute = text.startswith(f"/{first}/") and first in _SYSTEM_FOLDERS
    if looks_absolute and not project.exists(_fixed_start(text)):
        return DeadEntry(why, f"Write `/{text}` for the absolute path, or `.{text}` for one in the project.")
    if first in _HOME_FOLDERS and first not in project.top_names:
        inside = text.lstrip("/")
        fix = f"Write `~/{inside}` for the home folder, or `**/{inside}` for the project."
        return DeadEntry("it matches only inside the project", fix)
    return None


def _near_miss(text: str, project: Project) -> DeadEntry | None:
    if text in _SUFFIXES:
        return DeadEntry("it is a whole name, not an ending", f"Write `*{text}`.")
    if text.startswith(("//", "~/")):
        return None
    path = text.removeprefix("./").strip("/")
    if text.endswith("/") and not has_wildcard(path) and project.kind(path) == "file":
        return DeadEntry(f"a final slash means a folder, and {path} is a file", f"Write `{text.rstrip('/')}`.")
    folder, name = posixpath.split(path)
    if name == ".*" and folder and project.kind(folder) == "folder":
        return DeadEntry("`.*` matches only names that start with a dot", f"Write `{folder}/**`.")
    first = path.partition("/")[0]
    for real in project.top_names:
        if real != first and real.casefold() == first.casefold() and first not in project.top_names:
            return DeadEntry(f"the project spells it {real}", f"Write `{text.replace(first, real, 1)}`.")
    return None


def _fixed_start(text: str) -> str:
    """The folders, or the file, before the first wildcard."""
    names = []
    for name in text.strip("/").split("/"):
        if has_wildcard(name):
            break
        names.append(name)
    return "/".join(names)
