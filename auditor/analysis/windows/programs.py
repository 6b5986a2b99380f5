"""What PowerShell and cmd.exe have in common: the programs that they can start."""

import posixpath
import re
import shlex
from dataclasses import dataclass, field
from typing import NamedTuple

NOT_FOUND = 127  # stands for "no such program" until the shell's own exit code is worked out
CLOSING = "; if (-not $?) { exit 2 }"  # in PowerShell, so that a deny, a crash and a missing program all exit 2
_POSIX_ONLY = re.compile(r"sh|dash|zsh|env|grep|sed|awk|test|true|false|source|export|exec|command|g?timeout|nohup")
_INTERPRETERS = re.compile(r"(python[\d.]*|py|node|bash|sh|pwsh|powershell|uv|npx|deno|bun|git)(\.exe|\.cmd)?")
_NAMES_ON_LINUX = {"py": "python3", "python": "python3", "powershell": "pwsh"}
_BY_ASSOCIATION = re.compile(r".*\.(py|[cm]?[jt]s|rb|pl)|.*/[^./]+")
_START_IT = "Write the guard in Python or Node, and start it through its interpreter."


class NotRead(Exception):
    """The command uses more of the language than is rewritten."""


class Problem(NamedTuple):
    what: str
    fix: str


class Argument(NamedTuple):
    """One word of a command."""

    text: str  # with variables as they were written
    bash: str
    unset: str = ""  # a variable in it that this shell does not fill in


@dataclass
class Rewritten:
    """A Windows command as a Bash script, with what was learnt on the way."""

    script: str = ""  # empty where the command is not read
    problem: Problem | None = None  # why the guard never starts
    doubt: str = ""  # why what happens differs between machines
    exits: bool = False  # the command sets its own exit code
    programs: list[str] = field(default_factory=list)

    def fails(self, what: str, fix: str, code: int) -> str:
        """Record the problem, unless there is one already, and give the Bash that ends as the failed start does."""
        self.problem = self.problem or Problem(what, fix)
        return f"echo error >&2; (exit {code})" if code else ":"

    def start(self, words: list[Argument], shell: str, variable_form: str) -> str:
        """The Bash for starting one program. `variable_form` is how this shell reads the environment, as in `%{}%`."""
        program, *arguments = words
        path = program.text.replace("\\", "/").lower()
        interpreter = _INTERPRETERS.fullmatch(posixpath.basename(path))
        name = interpreter[1] if interpreter else path
        failure = self._unfilled_path(words, name, shell, variable_form) or self._not_a_program(program, name, shell)
        if failure:
            return failure

        self.programs.append(name)
        if name == "bash":
            self.doubt = "it needs `bash`, which on Windows is often missing, or is that of WSL"
        elif _BY_ASSOCIATION.fullmatch(name):
            self.doubt = f"Windows ignores the #! line, so what starts {posixpath.basename(path)} differs by machine"

        if name == "py":  # the launcher's `-3` picks a version, and is not for Python
            arguments = [argument for argument in arguments if not re.fullmatch(r"-3[\d.]*", argument.text)]
        if name.endswith(".ps1"):
            command = f"pwsh -NoProfile -File {program.bash}"
        elif interpreter:
            command = _NAMES_ON_LINUX.get(name, name)
        else:
            command = program.bash
        return " ".join([command, *(argument.bash for argument in arguments)])

    def _unfilled_path(self, words: list[Argument], name: str, shell: str, variable_form: str) -> str:
        """The failure where a path holds a variable that this shell does not fill in. Empty where none does."""
        for position, word in enumerate(words):
            if word.unset and re.search(r"[/\\]", word.text):
                what = f"{shell} does not fill in ${word.unset}, so the script's path is wrong"
                fix = f"Write {variable_form.format(word.unset)} in double quotes, or use a relative path."
                return self.fails(what, fix, NOT_FOUND if position == 0 else missing_script_code(name))
        return ""

    def _not_a_program(self, program: Argument, name: str, shell: str) -> str:
        """The failure where the first word is something that only a POSIX shell can start. Empty where it is not."""
        path = program.text.replace("\\", "/").lower()
        if assignment := re.match(r"(\w+)=", path):
            return self.fails(f"{shell} takes {assignment[1].upper()}=… for a program", "Remove it.", NOT_FOUND)
        if _POSIX_ONLY.fullmatch(name) or path.startswith(("/bin/", "/usr/")):
            fix = "Keep the time limit inside the guard." if "timeout" in name else _START_IT
            return self.fails(f"{shell} has no POSIX `{program.text}`", fix, NOT_FOUND)
        if name.endswith((".sh", ".bash")):
            script = posixpath.basename(program.text)
            return self.fails(f"{shell} does not run {script}, but opens it like a document", _START_IT, 0)
        return ""


def missing_script_code(interpreter: str) -> int:
    """The exit code of an interpreter whose script does not exist."""
    return 2 if interpreter.startswith("py") else 1


def literal(text: str) -> str:
    """Text as part of a Bash word. A path gets the slashes that the same file has here."""
    if not text:
        return ""
    if re.fullmatch(r"[\w.:\\/ -]*", text):
        text = text.replace("\\", "/")
    return shlex.quote(text)
