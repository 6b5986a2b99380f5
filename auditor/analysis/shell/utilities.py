"""Standard programs, as far as their status and output can be told."""

import posixpath
from dataclasses import replace
from functools import partial

from auditor.analysis.core import files, payload, text
from auditor.analysis.core.run import Run
from auditor.analysis.core.values import Symbolic, Text, about_command, join, symbolics_in
from auditor.analysis.shell.builtins import Builtin
from auditor.analysis.shell.filters import FILTERS, read_input
from auditor.analysis.shell.jq import jq
from auditor.analysis.shell.options import parse_options
from auditor.analysis.shell.state import Shell, Status

SYSTEM_FOLDERS = ("", "/bin", "/usr/bin", "/usr/local/bin", "/opt/homebrew/bin")
_SILENT = "rmdir ln chmod logger notify-send afplay paplay aplay say espeak terminal-notifier"
_INFORMING = "date whoami hostname uname id uuidgen tput shasum sha256sum sha1sum md5sum md5 cksum nproc"
_ON_EVERY_MACHINE = ("date", "whoami", "uname", "id")
_INSPECTING = "git ls stat find diff cmp file du df ps pgrep"
_BRANCH_QUERIES = ("branch --show-current", "rev-parse --abbrev-ref HEAD", "symbolic-ref --short HEAD")


def _is_silent(name: str, shell: Shell, _: list[Text]) -> Status:
    return 1 if shell.run.might_fail(name) else 0


def _informs(name: str, shell: Shell, _: list[Text]) -> Status:
    if name not in _ON_EVERY_MACHINE and shell.run.might_fail(name):
        return 1
    said = Symbolic("machine", source=f"it runs {name}", filled=True, one_line=True, is_prose=True)
    return shell.print(join(said, "\n"))


def _inspects(name: str, shell: Shell, arguments: list[Text]) -> Status:
    """A program that reports on the machine. A symbolic run takes it to work, unless the script tests that."""
    run = shell.run
    if name == "git" and (answer := _known_to_git(run, arguments)):
        return shell.print(f"{answer}\n")
    quiet = any(word in ("-q", "--quiet", "-s") for word in arguments)
    status: Status = 0
    if shell.tested or quiet or run.setting.concrete:
        status = run.outside(f"the status of {name}", *arguments, kind="number")
        status.condition = about_command([name, *arguments], "succeeds", "fails")
    if quiet and name != "git":
        return status
    output = run.derive(name, Symbolic("machine", source=f"it runs {name}"), *arguments)
    output.is_prose = True
    output.condition = about_command([name, *arguments], "prints nothing", "prints something")
    return shell.print(join(output, "\n"), status)


def _known_to_git(run: Run, arguments: list[Text]) -> str:
    """The project's root, and for a concrete call its branch and git folder too. Empty for any other question."""
    if arguments[-2:] == ["rev-parse", "--show-toplevel"]:
        return run.setting.root
    if not run.setting.concrete:
        return ""
    question = " ".join(str(word) for word in arguments if word not in ("-q", "--quiet"))
    if question.endswith(_BRANCH_QUERIES):
        return str(payload.ask(run, payload.BRANCH).value)
    if question.endswith(("--path-format=absolute --git-dir", "--path-format=absolute --git-common-dir")):
        return f"{run.setting.root}/.git"
    if question in ("rev-parse --git-dir", "rev-parse --git-common-dir"):
        return ".git"
    return "true" if question.endswith("rev-parse --is-inside-work-tree") else ""


def _make_folders(shell: Shell, arguments: list[Text]) -> Status:
    options, paths = parse_options(arguments, "m")
    lenient = "p" in options or "--parents" in options
    made = [
        files.make_folder(shell.run, shell.process.folder, path, parents=lenient, exist_ok=lenient) for path in paths
    ]
    return 0 if made and all(made) else 1


def _make_temporary(shell: Shell, arguments: list[Text]) -> Status:
    disk = shell.run.disk
    path = f"/tmp/tmp.{len(disk.files) + len(disk.folders)}"
    if "-d" in arguments:
        disk.folders.add(path)
    else:
        disk.files[path] = ""
    return shell.print(f"{path}\n")


def _asks_elsewhere(name: str, shell: Shell, arguments: list[Text]) -> Status:
    """What it prints is someone else's answer. Its status says only whether it worked, unless the script tests that."""
    run = shell.run
    run.inputs.examined.update(
        part.encodes.sent or () for part in symbolics_in(shell.stdin.text, *arguments) if part.encodes
    )
    silent = name == "osascript" and "display notification" in str(arguments)
    said = Symbolic("unread", source=f"it runs {name}")
    may_fail = shell.tested or run.setting.concrete
    return shell.print("" if silent else said, replace(said, kind="number") if may_fail else 0)


def _changes_files(name: str, shell: Shell, arguments: list[Text]) -> Status:
    options, paths = parse_options(arguments)
    if name == "touch":
        if not all(files.has_folder(shell.run, shell.process.folder, path) for path in paths):
            return 1
    elif not (name == "rm" and "f" in options) and shell.run.might_fail(name):
        return 1
    for path in paths if name in ("rm", "touch") else paths[-1:]:
        files.write(shell.run, shell.process.folder, path, None)
        if name == "rm":
            shell.run.disk.files[files.joined(shell.process.folder, path)] = None
    return 0


def _cat(shell: Shell, arguments: list[Text]) -> Status:
    options, paths = parse_options(arguments)
    if (content := read_input(shell, paths)) is None:
        return shell.complain(1)
    return shell.print(shell.run.derive("cat", content, *arguments) if options and content else content)


def _tee(shell: Shell, arguments: list[Text]) -> Status:
    content, (options, paths) = shell.run.read_all(shell.stdin), parse_options(arguments)
    if not all(files.has_folder(shell.run, shell.process.folder, path) for path in paths):
        return shell.print(content, 1)
    for path in paths:
        if path == "/dev/stderr":
            shell.run.write(shell.output(2), content)
        files.write(shell.run, shell.process.folder, path, None if options else content)
    return shell.print(content)


def _path_part(name: str, shell: Shell, arguments: list[Text]) -> Status:
    path, *suffix = parse_options(arguments)[1] or [""]
    found = files.part(shell.run, name, text.strip(path, "/", left=False) or path)
    if isinstance(found, str):
        found = found.removesuffix(str(suffix[0]) if suffix else "") if name == "basename" else found or "."
    return shell.print(join(found, "\n"))


def _real_path(shell: Shell, arguments: list[Text]) -> Status:
    run, (options, paths) = shell.run, parse_options(arguments)
    if not paths or not paths[-1]:
        return 1
    if any(name.startswith("--relative") for name in options):
        return shell.print(join(run.derive("realpath", *arguments), "\n"))
    name = files.inside(run, shell.process.folder, paths[-1])
    real = (
        files.absolute(run, shell.process.folder, paths[-1]) if name is None else posixpath.join(run.setting.root, name)
    )
    return shell.print(join(text.strip(real, "/", left=False), "\n"))


def _xargs(shell: Shell, arguments: list[Text]) -> Status:
    if arguments:
        return shell.run.setting.start(shell.run, shell.child(["xargs", *arguments]))
    content = shell.run.read_all(shell.stdin)
    return shell.print(join(" ".join(content.split()) if isinstance(content, str) else text.strip(content), "\n"))


UTILITIES: dict[str, Builtin] = {
    **FILTERS,
    "jq": jq,
    "cat": _cat,
    "tee": _tee,
    "xargs": _xargs,
    **dict.fromkeys(("realpath", "readlink"), _real_path),
    **{name: partial(_path_part, name) for name in ("basename", "dirname")},
    **{name: partial(_changes_files, name) for name in ("touch", "rm", "mv", "cp")},
    **{name: partial(_asks_elsewhere, name) for name in ("curl", "wget", "osascript")},
    "mkdir": _make_folders,
    "mktemp": _make_temporary,
    **dict.fromkeys(("sleep", "sync"), lambda shell, _: 0),
    **{name: partial(_is_silent, name) for name in _SILENT.split()},
    **{name: partial(_informs, name) for name in _INFORMING.split()},
    **{name: partial(_inspects, name) for name in _INSPECTING.split()},
}
