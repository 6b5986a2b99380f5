"""What the programs that filter text have in common."""

from auditor.analysis.core import files, text
from auditor.analysis.core.values import Text, join
from auditor.analysis.shell.state import ShellState, Status


def read_input(shell: ShellState, paths: list[Text]) -> Text | None:
    """The content of the files named, or of standard input where none is. None where a file is missing."""
    contents = []
    for path in paths or ["-"]:
        content: Text | None
        if path == "-" or path in files.STDIN_NAMES:
            content = shell.run.read_all(shell.stdin)
        else:
            content = files.read(shell.run, shell.process.folder, path)
        if content is None:
            return None
        contents.append(content)
    return join(*contents)


def split_lines(whole: str) -> list[str]:
    return whole.removesuffix("\n").split("\n") if whole else []


def join_lines(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


def without_final_newlines(whole: Text) -> Text:
    return text.strip(whole, "\n", left=False)


def unmodelled_status(shell: ShellState, program: str) -> Status:
    """The status of a program whose work is not modelled. It succeeds, unless this run supposes that it fails."""
    return 1 if shell.run.might_fail(program) else 0
