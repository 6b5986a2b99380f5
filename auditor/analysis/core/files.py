"""Paths and files as a hook would find them: the project's own are known, and the rest of the machine is not."""

import posixpath
import re

from auditor.analysis.core.payload import HOME
from auditor.analysis.core.run import Doubt, Run
from auditor.analysis.core.values import CutShort, NotFollowed, Text, Unknown, join, least_known
from auditor.project import limits
from auditor.project.errors import LimitError
from auditor.project.view import Unreadable

BUILT = re.compile(r"(^|/)(node_modules|\.?venv|vendor|dist|build|target)/")  # made by an install or a build
SCRIPT = re.compile(r"\.(sh|bash|py|[cm]?[jt]s|ps1|rb|pl|php)$")
_MAKES_FOLDERS = re.compile(r"mkdir|makedirs|install -d|ensureDir")
STDIN_NAMES = ("/dev/stdin", "/dev/fd/0", "/proc/self/fd/0")


def joined(first: Text, *others: Text) -> Text:
    for other in others:
        if isinstance(first, str) and isinstance(other, str):
            first = posixpath.join(first, other)
        elif (isinstance(other, str) and other.startswith("/")) or (isinstance(other, Unknown) and other.absolute):
            first = other
        else:
            first = join(first, "/", other)
    return first


def absolute(run: Run, folder: Text, path: Text) -> Text:
    if isinstance(path, str) and isinstance(full := joined(folder, path), str):
        return posixpath.normpath(full)
    if isinstance(path, Unknown) and path.absolute:
        return path
    return run.derive("an absolute path", folder, path, filled=True)


def part(run: Run, name: str, path: Text) -> Text:
    """A path's `basename`, `dirname`, `suffix` or `stem`."""
    if name == "suffix" and not isinstance(path, str):
        ending = run.derive(name, path, lacks="/.")
        return join(".", ending) if run.decide(("has a suffix", path), ending, usual=True) else ""
    if not isinstance(path, str):
        return run.derive(name, path, lacks="" if name == "dirname" else "/")
    if name == "dirname":
        return posixpath.dirname(path)
    base = posixpath.basename(path)
    return base if name == "basename" else posixpath.splitext(base)[name == "suffix"]


def inside(run: Run, folder: Text, path: Text) -> str | None:
    """The project's own name for a path."""
    full, root = joined(folder, path), run.setting.root
    if not isinstance(full, str) or not f"{full}/".startswith(f"{root}/"):
        return None
    return run.setting.project.resolve(full[len(root) :].strip("/"))


def may_execute(run: Run, name: str) -> bool:
    setting = run.setting
    has_no_modes = setting.platform == "windows"
    return has_no_modes or setting.repaired or name in setting.inline_files or setting.project.executable(name)


def exists(run: Run, folder: Text, path: Text, wanted: str = "") -> bool:
    """`wanted` is `file`, `folder` or `executable`. A script is as the project has it, but other files come and go."""
    full = joined(folder, path)
    if not path or full in run.files:
        return bool(path) and run.files[full] is not None and wanted != "folder"
    if (name := inside(run, folder, path)) is not None:
        kind = run.setting.project.kind(name)
        if kind in ("file", "folder"):
            return may_execute(run, name) if wanted == "executable" else wanted in ("", kind)
        if (wanted == "executable" or SCRIPT.search(name)) and not BUILT.search(name):
            run.looked_for.add(name)
            return run.setting.generous
    if name is None and _is_personal(full):
        return _is_there(run, str(full))
    return run.decide(("exists", full), least_known(path) or Unknown("world"), usual=name is None)


def _is_personal(path: Text) -> bool:
    return isinstance(path, str) and not path.startswith(("/usr/", "/bin/", "/dev/", "/proc/")) and path.count("/") > 1


def _is_there(run: Run, path: str) -> bool:
    """A file that the project lacks is taken to be absent, though some machine may have it."""
    shown = path.removeprefix(f"{run.setting.root}/").replace(HOME, "~", 1)
    return run.perhaps(("there", path), Doubt("unknown", f"it denies only with {shown}, which is not in the project"))


def source(run: Run, name: str) -> str:
    """The text of a file of the project."""
    project = run.setting.project
    try:
        text = project.once(
            ("script", name), lambda: (project.read_bytes(name, limits.SCRIPT_BYTES) or b"").decode(errors="replace")
        )
    except Unreadable as error:
        raise NotFollowed(f"uses {name}, which {error}") from None
    except LimitError:
        raise CutShort(f"uses {name}, which is larger than {limits.SCRIPT_BYTES:,} bytes") from None
    return text.replace("\r\n", "\n") if "\r\n" in text and project.has_local_line_endings(name) else text


def script(run: Run, name: str) -> str:
    run.scripts[name] = 0
    text = source(run, name)
    run.scripts[name] = len(text)
    return text


def read(run: Run, folder: Text, path: Text) -> Text | None:
    """None where the file is not there."""
    full = joined(folder, path)
    if path in ("", "/dev/null") or full in run.files:
        return run.files.get(full, path and "") if path else None
    if isinstance(path, Unknown) and path.encodes:  # the payload itself, where a file's name belongs
        return None
    name = inside(run, folder, path)
    if name is not None and run.setting.project.kind(name) == "file":
        text = source(run, name)
        run.spend(len(text) // 200)
        return text
    is_known = name is not None or _is_personal(full)
    if run.facts.get(("exists", full)) is False or (is_known and not _is_there(run, str(full))):
        return None
    return run.outside("a file that is not in the project", path, kind="text")


def has_folder(run: Run, folder: Text, path: Text) -> bool:
    """Whether a file can be made there. A folder for logs is often missing from a new checkout."""
    parent = posixpath.dirname(inside(run, folder, path) or "")
    if run.setting.project.kind(parent) != "missing" or not run.site.file:
        return True
    return any(_MAKES_FOLDERS.search(source(run, name)) for name in run.scripts) or _is_there(run, parent)


def write(run: Run, folder: Text, path: Text, text: Text | None) -> None:
    """None for text that is added to what is there."""
    run.files[joined(folder, path)] = run.outside("a file that it writes", kind="text") if text is None else text
