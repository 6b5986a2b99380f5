"""Standard programs, as far as their status and output can be told."""

import posixpath
from dataclasses import replace
from functools import partial

from auditor.analysis.core import files, text
from auditor.analysis.core.values import Text, Unknown, join, unknowns_in
from auditor.analysis.shell.builtins import Builtin
from auditor.analysis.shell.filters import FILTERS, read_input
from auditor.analysis.shell.jq import jq
from auditor.analysis.shell.options import parse_options
from auditor.analysis.shell.state import Shell, Status

SYSTEM_FOLDERS = ("", "/bin", "/usr/bin", "/usr/local/bin", "/opt/homebrew/bin")
_SILENT = "mkdir rmdir ln chmod sleep sync logger notify-send afplay paplay aplay say espeak terminal-notifier"
_INFORMING = "date whoami hostname uname id mktemp uuidgen tput shasum sha256sum sha1sum md5sum md5 cksum nproc"
_INSPECTING = "git ls stat find diff cmp file du df ps pgrep"


def _informs(name: str, shell: Shell, arguments: list[Text]) -> Status:
    said = Unknown("world", source=f"it runs {name}", filled=True, lacks="{")
    return shell.print(join(said, "\n"))


def _inspects(name: str, shell: Shell, arguments: list[Text]) -> Status:
    """A program that reports on the machine. It is taken to work, unless the script tests whether it did."""
    run = shell.run
    if name == "git" and arguments[-2:] == ["rev-parse", "--show-toplevel"]:
        return shell.print(f"{run.setting.root}\n")
    quiet = any(word in ("-q", "--quiet", "-s") for word in arguments)
    status = run.outside(f"the status of {name}", *arguments, kind="number") if shell.tested or quiet else 0
    if quiet and name != "git":
        return status
    output = run.derive(name, Unknown("world", source=f"it runs {name}"), *arguments, lacks="{")
    return shell.print(join(output, "\n"), status)


def _asks_elsewhere(name: str, shell: Shell, arguments: list[Text]) -> Status:
    """What it prints is someone else's answer. Its status says only whether it worked, unless the script tests that."""
    run = shell.run
    run.examined.update(part.encodes.sent or () for part in unknowns_in(shell.stdin.text, *arguments) if part.encodes)
    silent = name == "osascript" and "display notification" in str(arguments)
    said = Unknown("unread", source=f"it runs {name}")
    return shell.print("" if silent else said, replace(said, kind="number") if shell.tested else 0)


def _changes_files(name: str, shell: Shell, arguments: list[Text]) -> Status:
    paths = parse_options(arguments)[1]
    for path in paths if name in ("rm", "touch") else paths[-1:]:
        files.write(shell.run, shell.process.folder, path, None)
        if name == "rm":
            shell.run.files[files.joined(shell.process.folder, path)] = None
    return 0


def _cat(shell: Shell, arguments: list[Text]) -> Status:
    options, paths = parse_options(arguments)
    if (content := read_input(shell, paths)) is None:
        return shell.complain(1)
    return shell.print(shell.run.derive("cat", content, *arguments) if options and content else content)


def _tee(shell: Shell, arguments: list[Text]) -> Status:
    content, (options, paths) = shell.run.read_all(shell.stdin), parse_options(arguments)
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
    **dict.fromkeys(_SILENT.split(), lambda shell, _: 0),
    **{name: partial(_informs, name) for name in _INFORMING.split()},
    **{name: partial(_inspects, name) for name in _INSPECTING.split()},
}
