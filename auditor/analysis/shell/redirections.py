"""The redirections of a command, such as `2>&1`, `<file` and here-documents."""

from auditor.analysis.core import files
from auditor.analysis.core.process import InputStream, OutputStream
from auditor.analysis.core.values import Text, join
from auditor.analysis.shell import words
from auditor.analysis.shell.state import STDERR, STDIN, STDOUT, ShellState
from auditor.syntax.shell.nodes import Redirect

_DESCRIPTORS = {
    "/dev/stdout": STDOUT,
    "/dev/fd/1": STDOUT,
    "/dev/stderr": STDERR,
    "/dev/fd/2": STDERR,
    **dict.fromkeys(files.STDIN_NAMES, STDIN),
}
# A stream for a file is dated so many steps ahead, so that writing to it never counts as a change in a loop.
_FAR_AHEAD = 1_000_000


def _is_several_words(redirect: Redirect, target: Text) -> bool:
    is_split = all(not piece.quoted for piece in redirect.target)
    return is_split and isinstance(target, str) and len(target.split()) > 1


class Redirections:
    """Changes a shell's streams for one command, and keeps the files that this opens for writing."""

    def __init__(self, shell: ShellState) -> None:
        self._shell = shell
        self._written: list[tuple[Text, OutputStream | None]] = []  # None where the file is appended to

    def apply(self, redirect: Redirect) -> bool:
        """False where the file or descriptor cannot be opened."""
        shell = self._shell
        shell.move_to(redirect.line)
        stream = self._open(redirect, words.expand(shell, redirect.target))
        if stream is None:
            return False
        if redirect.operator.startswith("&"):
            shell.streams[STDOUT] = shell.streams[STDERR] = stream
        else:
            shell.streams[redirect.descriptor] = stream
        return True

    def _open(self, redirect: Redirect, target: Text) -> InputStream | OutputStream | None:
        shell, operator = self._shell, redirect.operator
        if operator.startswith("<<"):
            shell.move_to(redirect.line)  # a command in the document may have moved it
            return InputStream(join(target, "\n") if operator == "<<<" else target, shell.run.site)
        if isinstance(target, str) and operator.endswith("&") and target.isdecimal():
            return shell.streams.get(int(target[:4]))
        if isinstance(target, str) and target in _DESCRIPTORS:
            return shell.streams.get(_DESCRIPTORS[target])
        if not target or (shell.bash and _is_several_words(redirect, target)):
            return None
        if operator == "<":
            content = files.read(shell.run, shell.process.folder, target)
            return None if content is None else InputStream(content)
        if not files.has_folder(shell.run, shell.process.folder, target):
            return None
        stream = OutputStream(shell.run.budget.steps + _FAR_AHEAD)
        if target not in ("/dev/null", "-"):
            self._written.append((target, None if ">>" in operator else stream))
            if ">>" not in operator:  # it is emptied before the command reads anything
                files.write(shell.run, shell.process.folder, target, "")
        return stream

    def save_files(self, *, stay_open: bool) -> None:
        """Put what was written on the run's disk. The content of files that stay open is not known."""
        for path, stream in self._written:
            content = stream.text if stream and not stay_open else None
            files.write(self._shell.run, self._shell.process.folder, path, content)
