"""Standard programs, as far as their status and output can be told."""

import posixpath
from dataclasses import replace
from functools import partial

from auditor.analysis.core import files, payload, text
from auditor.analysis.core.run import Run
from auditor.analysis.core.values import Condition, NotFollowed, Symbolic, Text, about_command, join, symbolics_in
from auditor.analysis.shell.filters import FILTERS
from auditor.analysis.shell.grep import grep, ripgrep
from auditor.analysis.shell.jq import jq
from auditor.analysis.shell.lines import read_input, unmodelled_status
from auditor.analysis.shell.options import parse_options
from auditor.analysis.shell.sed import sed
from auditor.analysis.shell.state import STDERR, Builtin, ShellState, Status, status_of

SYSTEM_FOLDERS = ("", "/bin", "/usr/bin", "/usr/local/bin", "/opt/homebrew/bin")
_SILENT = "rmdir ln chmod logger notify-send afplay paplay aplay say espeak terminal-notifier"
_PRINTING_ONE_LINE = "date whoami hostname uname id uuidgen tput shasum sha256sum sha1sum md5sum md5 cksum nproc"
_ON_EVERY_MACHINE = ("date", "whoami", "uname", "id")
_INSPECTING = "git ls stat find diff cmp file du df ps pgrep"
_BRANCH_QUERIES = ("branch --show-current", "rev-parse --abbrev-ref HEAD", "symbolic-ref --short HEAD")


def _prints_nothing(name: str, shell: ShellState, _: list[Text]) -> Status:
    return unmodelled_status(shell, name)


def _prints_one_line(name: str, shell: ShellState, _: list[Text]) -> Status:
    """A program such as `date`, which prints a fact about the machine."""
    if name not in _ON_EVERY_MACHINE and shell.run.might_fail(name):
        return 1
    said = Symbolic("machine", source=f"it runs {name}", filled=True, one_line=True, is_prose=True)
    return shell.print(join(said, "\n"))


def _inspects(name: str, shell: ShellState, arguments: list[Text]) -> Status:
    """A program that reports on the machine. A symbolic run takes it to work, unless the script tests that."""
    run = shell.run
    answer = _known_to_git(run, arguments) if name == "git" else ""
    if answer:
        return shell.print(f"{answer}\n")
    quiet = any(word in ("-q", "--quiet", "-s") for word in arguments)
    status: Status = 0
    if shell.condition_depth or quiet or run.setting.concrete:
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


def _mkdir(shell: ShellState, arguments: list[Text]) -> Status:
    options, paths = parse_options(arguments, "m")
    parents = "p" in options or "--parents" in options
    folder = shell.process.folder
    made = [files.make_folder(shell.run, folder, path, parents=parents, exist_ok=parents) for path in paths]
    return status_of(bool(paths) and all(made))


def _mktemp(shell: ShellState, arguments: list[Text]) -> Status:
    disk = shell.run.disk
    path = f"/tmp/tmp.{len(disk.files) + len(disk.folders)}"
    if "-d" in arguments:
        disk.folders.add(path)
    else:
        disk.files[path] = ""
    return shell.print(f"{path}\n")


def _asks_elsewhere(name: str, shell: ShellState, arguments: list[Text]) -> Status:
    """A program such as curl, which prints someone else's answer. It works, unless the script tests that."""
    run = shell.run
    for part in symbolics_in(shell.stdin.text, *arguments):
        if part.encodes:  # it is handed the payload, or an object from it
            run.inputs.examined.add(part.encodes.sent or ())
    answer = Symbolic("unread", source=f"it runs {name}")
    status: Status = 0
    if shell.condition_depth or run.setting.concrete:
        status = replace(answer, kind="number")
    only_notifies = name == "osascript" and "display notification" in str(arguments)
    return status if only_notifies else shell.print(answer, status)


def _touch(shell: ShellState, arguments: list[Text]) -> Status:
    _, paths = parse_options(arguments)
    if not all(files.has_folder(shell.run, shell.process.folder, path) for path in paths):
        return 1
    for path in paths:
        files.write(shell.run, shell.process.folder, path, None)
    return 0


def _rm(shell: ShellState, arguments: list[Text]) -> Status:
    options, paths = parse_options(arguments)
    if "f" not in options and shell.run.might_fail("rm"):
        return 1
    for path in paths:
        shell.run.disk.files[files.joined(shell.process.folder, path)] = None
    return 0


def _writes_last_operand(name: str, shell: ShellState, arguments: list[Text]) -> Status:
    """cp or mv. The target is there afterwards, with content that is not known."""
    _, paths = parse_options(arguments)
    if shell.run.might_fail(name):
        return 1
    if paths:
        files.write(shell.run, shell.process.folder, paths[-1], None)
    return 0


def _cat(shell: ShellState, arguments: list[Text]) -> Status:
    options, paths = parse_options(arguments)
    content = read_input(shell, paths)
    if content is None:
        return shell.fail(1)
    if options and content:  # no option is modelled
        content = shell.run.derive("cat", content, *arguments)
    return shell.print(content)


def _tee(shell: ShellState, arguments: list[Text]) -> Status:
    options, paths = parse_options(arguments)
    content = shell.run.read_all(shell.stdin)
    if not all(files.has_folder(shell.run, shell.process.folder, path) for path in paths):
        return shell.print(content, 1)
    for path in paths:
        if path == "/dev/stderr":
            shell.run.write(shell.output(STDERR), content)
        files.write(shell.run, shell.process.folder, path, None if options else content)
    return shell.print(content)


def _basename(shell: ShellState, arguments: list[Text]) -> Status:
    options, operands = parse_options(arguments)
    if options:
        raise NotFollowed("gives basename an option that is not followed")
    if len(operands) not in (1, 2):
        return shell.fail(1)
    name = files.part(shell.run, "basename", _without_final_slashes(operands[0]))
    if isinstance(name, str) and len(operands) > 1:
        name = name.removesuffix(str(operands[1]))
    return shell.print(join(name, "\n"))


def _dirname(shell: ShellState, arguments: list[Text]) -> Status:
    _, operands = parse_options(arguments)
    if not operands:
        return shell.fail(1)
    for path in operands:
        folder = files.part(shell.run, "dirname", _without_final_slashes(path))
        shell.print(join(folder or ".", "\n"))
    return 0


def _without_final_slashes(path: Text) -> Text:
    """A path that is all slashes stays as it is."""
    return text.strip(path, "/", left=False) or path


def _readlink(shell: ShellState, arguments: list[Text]) -> Status:
    """Without an option it reads one link, and fails on anything else."""
    options, _ = parse_options(arguments)
    if options.keys() - {"n"}:
        return _realpath(shell, arguments)
    target = shell.run.unread("reads a link", "text")
    return shell.print(join(target, "\n"), replace(target, kind="number"))


def _is_reachable(run: Run, path: Text) -> bool:
    """Whether a path that `realpath` needs is there. A witness whose folder the project lacks names it as its state."""
    if not isinstance(path, str) or not run.setting.concrete:
        return True
    name = files.inside(run, "", path)
    if name is None or run.setting.project.kind(name) != "missing":
        return True
    return run.is_so(("exists", path), Condition("", f"{name} exists"), usual=True)


def _realpath(shell: ShellState, arguments: list[Text]) -> Status:
    """The absolute path of the last operand. Only the project's own links are followed."""
    run, folder = shell.run, shell.process.folder
    options, paths = parse_options(arguments)
    if not paths or not paths[-1]:
        return 1
    if any(name.startswith("--relative") for name in options):
        return shell.print(join(run.derive("realpath", *arguments), "\n"))
    full = files.absolute(run, folder, paths[-1])
    needed = full if "e" in options else files.part(run, "dirname", full)
    if options.keys().isdisjoint(("m", "--canonicalize-missing")) and not _is_reachable(run, needed):
        return 1
    name = files.inside(run, folder, paths[-1])
    real = full if name is None else posixpath.join(run.setting.root, name)
    return shell.print(join(text.strip(real, "/", left=False), "\n"))


def _xargs(shell: ShellState, arguments: list[Text]) -> Status:
    """Only a bare `xargs` is modelled, which scripts use to trim blanks."""
    if arguments:
        return shell.run.setting.start(shell.run, shell.child_process(["xargs", *arguments]))
    content = shell.run.read_all(shell.stdin)
    if isinstance(content, str) and any(mark in content for mark in "'\"\\"):  # it takes quotes off, or fails on them
        return shell.print(shell.run.derive("xargs", content), unmodelled_status(shell, "xargs"))
    trimmed = " ".join(content.split()) if isinstance(content, str) else text.strip(content)
    return shell.print(join(trimmed, "\n"))


UTILITIES: dict[str, Builtin] = {
    **FILTERS,
    "grep": partial(grep, ""),
    "egrep": partial(grep, "E"),
    "fgrep": partial(grep, "F"),
    "rg": ripgrep,
    "sed": sed,
    "jq": jq,
    "cat": _cat,
    "tee": _tee,
    "xargs": _xargs,
    "realpath": _realpath,
    "readlink": _readlink,
    "basename": _basename,
    "dirname": _dirname,
    "touch": _touch,
    "rm": _rm,
    **{name: partial(_writes_last_operand, name) for name in ("mv", "cp")},
    **{name: partial(_asks_elsewhere, name) for name in ("curl", "wget", "osascript")},
    "mkdir": _mkdir,
    "mktemp": _mktemp,
    **dict.fromkeys(("sleep", "sync"), lambda _shell, _arguments: 0),
    **{name: partial(_prints_nothing, name) for name in _SILENT.split()},
    **{name: partial(_prints_one_line, name) for name in _PRINTING_ONE_LINE.split()},
    **{name: partial(_inspects, name) for name in _INSPECTING.split()},
}
