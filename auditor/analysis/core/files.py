"""Paths and files as a hook would find them: the project's own are known, and the rest of the machine is not."""

import posixpath
import re
from functools import lru_cache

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
_joined_path = lru_cache(maxsize=1024)(posixpath.join)  # each run passes the same paths again


def joined(first: Text, *others: Text) -> Text:
    """Paths joined as `os.path.join` does: an absolute one starts afresh."""
    for other in others:
        if isinstance(first, str) and isinstance(other, str):
            first = _joined_path(first, other)
        elif isinstance(other, str) and other.startswith("/"):
            first = other
        else:
            first = join(first, "/", other)
    return first


def absolute(run: Run, folder: Text, path: Text) -> Text:
    full = joined(folder, path)
    if isinstance(full, str):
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
    """The project's own name for a path. None where it is outside the project, or symbolic."""
    root = run.setting.root
    full = joined(folder, path)
    if not isinstance(full, str) or not f"{full}/".startswith(f"{root}/"):
        return None
    return run.setting.project.resolve(full.removeprefix(root).strip("/"))


def may_execute(run: Run, name: str) -> bool:
    setting = run.setting
    has_no_modes = setting.platform == "windows"
    return has_no_modes or setting.repaired or name in setting.inline_files or setting.project.executable(name)


def exists(run: Run, folder: Text, path: Text, wanted: str = "") -> bool:
    """Whether there is a `file`, a `folder`, an `executable`, or by default anything, at this path.

    What the hook has written counts first, and then the project. Other files come and go, so they are decisions.
    """
    if not path:
        return False
    full = joined(folder, path)
    if full in run.disk.files:
        return run.disk.files[full] is not None and wanted != "folder"
    if not isinstance(full, str):
        return run.decide(("exists", full), least_known(path) or Symbolic("machine"), usual=True)
    if posixpath.normpath(full) in run.disk.folders:
        return wanted in ("", "folder")
    name = inside(run, folder, path)
    if name is not None:
        return _exists_in_project(run, name, full, wanted)
    if _is_personal(full):
        return _is_unusually_there(run, full)
    return run.is_so(("exists", full), Condition(f"{full} is missing", f"{_shown(run, full)} exists"), usual=True)


def _exists_in_project(run: Run, name: str, full: str, wanted: str) -> bool:
    """A script that the project lacks is missing, unless a build makes it. Any other file may turn up."""
    kind = run.setting.project.kind(name)
    if kind in ("file", "folder"):
        return may_execute(run, name) if wanted == "executable" else wanted in ("", kind)
    if (wanted == "executable" or SCRIPT.search(name)) and not BUILT.search(name):
        run.launches.looked_for.add(name)
        return run.setting.as_intended
    return run.is_so(("exists", full), Condition("", f"{_shown(run, full)} exists"), usual=False)


def _is_personal(path: Text) -> bool:
    """Whether a path outside the project is one that only some machines have."""
    if not isinstance(path, str) or path.startswith(("/usr/", "/bin/", "/dev/", "/proc/")):
        return False
    return path.count("/") > 1


def _is_unusually_there(run: Run, path: str, *, is_folder: bool = False) -> bool:
    """A file that the project lacks is taken to be absent, though some machine may have it."""
    reason = f"it denies only with {_shown(run, path)}, which is not in the project"
    return run.path.unusually(("there", path), Doubt("unknown", reason, is_idle=not is_folder))


def _shown(run: Run, path: str) -> str:
    """A path as a report shows it."""
    return path.removeprefix(f"{run.setting.root}/").replace(HOME, "~", 1)


def source(run: Run, name: str) -> str:
    """The text of a file of the project."""
    project = run.setting.project

    def decoded() -> str:
        content = project.read_bytes(name, limits.SCRIPT_BYTES) or b""
        return content.decode(errors="replace")

    try:
        text = project.once(("script", name), decoded)
    except Unreadable as error:
        raise NotFollowed(f"uses {name}, which {error}") from None
    except LimitError:
        raise CutShort(f"uses {name}, which is larger than {limits.SCRIPT_BYTES:,} bytes") from None
    if "\r\n" in text and project.has_local_line_endings(name):
        return text.replace("\r\n", "\n")
    return text


def script(run: Run, name: str) -> str:
    """The text of a file that is run. It is noted among the scripts even if it cannot be read."""
    run.launches.scripts[name] = 0
    text = source(run, name)
    run.launches.scripts[name] = len(text)
    return text


def read(run: Run, folder: Text, path: Text) -> Text | None:
    """A file's content, or None where it is not there."""
    if not path:
        return None
    full = joined(folder, path)
    if full in run.disk.files:
        return run.disk.files[full]
    if path == "/dev/null":
        return ""
    if isinstance(path, Symbolic) and path.encodes:  # the payload itself, where a file's name belongs
        return None
    name = inside(run, folder, path)
    if name is not None and run.setting.project.kind(name) == "file":
        return _read_from_project(run, name)
    if not _can_be_read(run, full, is_usually_missing=name is not None or _is_personal(full)):
        return None
    return run.outside("a file that is not in the project", path, kind="text")


def _read_from_project(run: Run, name: str) -> Text:
    """A file's text as it is checked in. It is symbolic for secrets, and on the path where a state file has changed."""
    if run.setting.concrete and _holds_secrets(name):  # a witness is printed, so it must not be made from these
        return run.outside(name, kind="text")
    changed = Doubt("unknown", f"it can deny only once {name} has changed", is_idle=True)
    if _STATE_FILE.search(name) and run.path.unusually(("changed", name), changed):
        return run.outside(name, kind="text")
    text = source(run, name)
    run.spend(len(text) // 200)
    return text


def _can_be_read(run: Run, full: Text, *, is_usually_missing: bool) -> bool:
    """Whether this run finds a file that the project does not hold, in keeping with any earlier test for it."""
    was_found = run.path.facts.get(("exists", full))  # None where the script has not tested for it
    if was_found is False:
        return False
    if was_found and run.setting.concrete:
        return True
    if is_usually_missing and not _is_unusually_there(run, str(full)):
        return False
    return was_found or not run.might_fail("a file that is not in the project")


def _holds_secrets(name: str) -> bool:
    from auditor.project.secret_names import holds_secrets  # its patterns are slow to compile

    return holds_secrets(name)


def has_folder(run: Run, folder: Text, path: Text) -> bool:
    """Whether a file can be made there. A folder for logs is often missing from a new checkout."""
    full = absolute(run, folder, path)
    if not isinstance(full, str):
        return True
    parent = posixpath.dirname(full)
    if parent in _ALWAYS_THERE or parent in run.disk.folders or run.path.facts.get(("exists", parent)):
        return True
    name = inside(run, "", parent)
    if name is None:
        return not run.might_fail(f"the folder {_shown(run, parent)}")
    is_in_command_line = not run.site.file
    if is_in_command_line or run.setting.project.kind(name) != "missing":
        return True
    return _is_unusually_there(run, name, is_folder=True)


def make_folder(run: Run, folder: Text, path: Text, *, parents: bool, exist_ok: bool) -> bool:
    """Make a folder on the run's disk, as `Path.mkdir` would. False where that fails."""
    full = absolute(run, folder, path)
    if not parents and not has_folder(run, folder, path):
        return False
    was_found_missing = run.path.facts.get(("exists", joined(folder, path))) is False
    if not exist_ok and not was_found_missing:
        name = inside(run, folder, path)
        is_there = name is not None and run.setting.project.kind(name) != "missing"
        if is_there or run.might_fail("a folder that may exist already"):
            return False
    while isinstance(full, str) and full.strip("/"):
        run.disk.folders.add(full)
        full = posixpath.dirname(full)
    return True


def write(run: Run, folder: Text, path: Text, text: Text | None) -> None:
    """Put a file on the run's disk. With None its content is not known, as after text is added to it."""
    if text is None:
        text = run.outside("a file that it writes", kind="text")
    run.disk.files[joined(folder, path)] = text
