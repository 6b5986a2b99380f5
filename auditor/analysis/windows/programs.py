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
_BY_ASSOCIATION = re.compile(r".*\.(py|[cm]?[jt]s|rb|pl)|.*/[^./]+")
_START_IT = "Write the guard in Python or Node, and start it through its interpreter."


class NotRead(Exception):
    """The command uses more of the language than is rewritten."""


class Problem(NamedTuple):
    what: str
    fix: str


class Word(NamedTuple):
    text: str  # with variables as they were written
    bash: str
    unset: str = ""  # a variable in it that this shell does not fill in


@dataclass
class Rewritten:
    script: str = ""  # empty where the command is not read
    problem: Problem | None = None  # why the guard never starts
    doubt: str = ""  # why what happens differs between machines
    exits: bool = False  # the command sets its own exit code
    programs: list[str] = field(default_factory=list)

    def fails(self, what: str, fix: str, code: int) -> str:
        self.problem = self.problem or Problem(what, fix)
        return f"echo error >&2; (exit {code})" if code else ":"

    def start(self, words: list[Word], shell: str, variable: str) -> str:
        """The Bash for starting one program. `variable` is how this shell reads the environment."""
        first, *arguments = words
        path = first.text.replace("\\", "/").lower()
        known = _INTERPRETERS.fullmatch(posixpath.basename(path))
        name = known[1] if known else path
        if unset := next((word for word in words if word.unset and re.search(r"[/\\]", word.text)), None):
            fix = f"Write {variable.format(unset.unset)} in double quotes, or use a relative path."
            code = NOT_FOUND if unset is first else 2 if name.startswith("py") else 1
            return self.fails(f"{shell} does not fill in ${unset.unset}, so the script's path is wrong", fix, code)
        if re.match(r"\w+=", path):
            return self.fails(
                f"{shell} takes {path.partition('=')[0].upper()}=… for a program", "Remove it.", NOT_FOUND
            )
        if _POSIX_ONLY.fullmatch(name) or path.startswith(("/bin/", "/usr/")):
            fix = "Keep the time limit inside the guard." if "timeout" in name else _START_IT
            return self.fails(f"{shell} has no POSIX `{first.text}`", fix, NOT_FOUND)
        if name.endswith((".sh", ".bash")):
            script = posixpath.basename(first.text)
            return self.fails(f"{shell} does not run {script}, but opens it like a document", _START_IT, 0)
        self.programs.append(name)
        if name == "bash":
            self.doubt = "it needs `bash`, which on Windows is often missing, or is that of WSL"
        elif _BY_ASSOCIATION.fullmatch(name):
            self.doubt = f"Windows ignores the #! line, so what starts {posixpath.basename(path)} differs by machine"
        rest = [word.bash for word in arguments if not (name == "py" and re.fullmatch(r"-3[\d.]*", word.text))]
        if name.endswith(".ps1"):
            return " ".join(["pwsh -NoProfile -File", first.bash, *rest])
        here = {"py": "python3", "python": "python3", "powershell": "pwsh"}.get(name, name)
        return " ".join([here if known else first.bash, *rest])


def literal(text: str) -> str:
    """Text as one Bash word. A path gets the slashes that the same file has here."""
    return shlex.quote(text.replace("\\", "/") if re.fullmatch(r"[\w.:\\/ -]*", text) else text) if text else ""
