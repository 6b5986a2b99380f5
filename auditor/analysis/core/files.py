"""Paths and files as a hook would find them: the project's own are known, and the rest of the machine is not."""

import posixpath
import re

from auditor.analysis.core.path_condition import Doubt
from auditor.analysis.core.payload import HOME
from auditor.analysis.core.run import Run
from auditor.analysis.core.values import Condition, CutShort, NotFollowed, Symbolic, Text, join, least_known
from auditor.project import limits
from auditor.project.errors import LimitError
from auditor.project.view import Unreadable

BUILT = re.compile(r"(^|/)(node_modules|\.?venv|vendor|dist|build|target)/")  # made by an install or a build
SCRIPT = re.compile(r"\.(sh|bash|py|[cm]?[jt]s|ps1|rb|pl|php)$")
# Named like a file in which a workflow keeps where it has got to.
_STATE_FILE = re.compile(r"(?i)(?<![a-z])(state|status|current|active|session|progress|phase|mode|freeze)(?![a-z])")
_ALWAYS_THERE = ("/tmp", "/var/tmp", "/dev", HOME)
STDIN_NAMES = ("/dev/stdin", "/dev/fd/0", "/proc/self/fd/0")


def joined(first: Text, *others: Text) -> Text:
    for other in others:
        if isinstance(first, str) and isinstance(other, str):
            first = posixpath.join(first, other)
        elif isinstance(other, str) and other.startswith("/"):
            first = other
        else:
            first = join(first, "/", other)
    return first


def absolute(run: Run, folder: Text, path: Text) -> Text:
    if isinstance(path, str) and isinstance(full := joined(folder, path), str):
        return posixpath.normpath(full)
    return run.derive("an absolute path", folder, path, filled=True)


def part(run: Run, name: str, path: Text) -> Text:
    """A path's `basename`, `dirname`, `suffix` or `stem`."""
    if not isinstance(path, str):
        return run.derive(name, path)
    if name == "dirname":
        return posixpath.dirname(path)
    base = posixpath.basename(path)
    stem, suffix = posixpath.splitext(base)
    return {"basename": base, "stem": stem, "suffix": suffix}[name]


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
    if not path or full in run.disk.files:
        return bool(path) and run.disk.files[full] is not None and wanted != "folder"
    if isinstance(full, str) and posixpath.normpath(full) in run.disk.folders:
        return wanted in ("", "folder")
    if (name := inside(run, folder, path)) is not None:
        kind = run.setting.project.kind(name)
        if kind in ("file", "folder"):
            return may_execute(run, name) if wanted == "executable" else wanted in ("", kind)
        if (wanted == "executable" or SCRIPT.search(name)) and not BUILT.search(name):
            run.launches.looked_for.add(name)
            return run.setting.as_intended
    if name is None and _is_personal(full):
        return _is_there(run, str(full))
    if isinstance(full, str):
        condition = Condition("" if name else f"{full} is missing", f"{_shown(run, full)} exists")
        return run.is_so(("exists", full), condition, usual=name is None)
    return run.decide(("exists", full), least_known(path) or Symbolic("machine"), usual=True)


def _is_personal(path: Text) -> bool:
    return isinstance(path, str) and not path.startswith(("/usr/", "/bin/", "/dev/", "/proc/")) and path.count("/") > 1


def _is_there(run: Run, path: str, *, is_folder: bool = False) -> bool:
    """A file that the project lacks is taken to be absent, though some machine may have it."""
    doubt = Doubt("unknown", f"it denies only with {_shown(run, path)}, which is not in the project", not is_folder)
    return run.path.unusually(("there", path), doubt)


def _shown(run: Run, path: str) -> str:
    return path.removeprefix(f"{run.setting.root}/").replace(HOME, "~", 1)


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
    run.launches.scripts[name] = 0
    text = source(run, name)
    run.launches.scripts[name] = len(text)
    return text


def read(run: Run, folder: Text, path: Text) -> Text | None:
    """None where the file is not there."""
    full = joined(folder, path)
    if path in ("", "/dev/null") or full in run.disk.files:
        return run.disk.files.get(full, path and "") if path else None
    if isinstance(path, Symbolic) and path.encodes:  # the payload itself, where a file's name belongs
        return None
    name = inside(run, folder, path)
    if name is not None and run.setting.project.kind(name) == "file":
        if run.setting.concrete and _holds_secrets(name):  # a witness is printed, so it must not be made from these
            return run.outside(name, kind="text")
        changed = Doubt("unknown", f"it can deny only once {name} has changed", is_idle=True)
        if _STATE_FILE.search(name) and run.path.unusually(("changed", name), changed):
            return run.outside(name, kind="text")
        text = source(run, name)
        run.spend(len(text) // 200)
        return text
    is_known = name is not None or _is_personal(full)
    found = run.path.facts.get(("exists", full))
    if found is False or (is_known and not (found and run.setting.concrete) and not _is_there(run, str(full))):
        return None
    if not found and run.might_fail("a file that is not in the project"):
        return None
    return run.outside("a file that is not in the project", path, kind="text")


def _holds_secrets(name: str) -> bool:
    from auditor.project.secret_names import holds_secrets  # its patterns are slow to compile

    return holds_secrets(name)


def has_folder(run: Run, folder: Text, path: Text) -> bool:
    """Whether a file can be made there. A folder for logs is often missing from a new checkout."""
    full = absolute(run, folder, path)
    if not isinstance(full, str):
        return True
    parent = posixpath.dirname(full)
    if parent in (*_ALWAYS_THERE, *run.disk.folders) or run.path.facts.get(("exists", parent)):
        return True
    name = inside(run, "", parent)
    if name is None:
        return not run.might_fail(f"the folder {_shown(run, parent)}")
    return run.setting.project.kind(name) != "missing" or not run.site.file or _is_there(run, name, is_folder=True)


def make_folder(run: Run, folder: Text, path: Text, *, parents: bool, exist_ok: bool) -> bool:
    """False where that fails."""
    full = absolute(run, folder, path)
    if not parents and not has_folder(run, folder, path):
        return False
    if not exist_ok and run.path.facts.get(("exists", joined(folder, path))) is not False:
        name = inside(run, folder, path)
        is_there = name is not None and run.setting.project.kind(name) != "missing"
        if is_there or run.might_fail("a folder that may exist already"):
            return False
    while isinstance(full, str) and full.strip("/"):
        run.disk.folders.add(full)
        full = posixpath.dirname(full)
    return True


def write(run: Run, folder: Text, path: Text, text: Text | None) -> None:
    """None for text that is added to what is there."""
    run.disk.files[joined(folder, path)] = run.outside("a file that it writes", kind="text") if text is None else text
