"""The command line with which an agent starts the guard. It has to work in every shell that the agent may use."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from auditor.catalog.registering import DenyForm

GUARD_FOLDER = ".hook-audit"
RULES_FILE = f"{GUARD_FOLDER}/rules.json"
HOOK = f"{GUARD_FOLDER}/hook.py"
USER_GUARD_FOLDER = ".local/share/hook-audit"  # from the home folder
MANAGED_GUARD_FOLDERS = {
    "linux": "/etc/hook-audit",
    "macos": "/Library/Application Support/hook-audit",
    "windows": "C:/Program Files/hook-audit",
}
TIMEOUT = 30  # seconds; the guard gives up, and denies, long before

_REFUSED = "Refused by the guard of hook-audit"
_TOP = "$(git rev-parse --show-toplevel)"
_MAIN_CHECKOUT = "$(git rev-parse --git-common-dir)/.."
_OUTER_TOP = '$(git -C "$(git rev-parse --show-cdup).." rev-parse --show-toplevel)'


def starts_guard(command: str) -> bool:
    """Whether this text starts a guard that `enforce` wrote, in any layer and in any release."""
    return "hook-audit/hook.py" in command


def is_as_written(command: str) -> bool:
    """Whether `enforce` wrote this command, as opposed to a hook of the user's that starts the guard."""
    return bool(starts_guard(command) and re.search(r' -E -S (\S.*hook-audit/hook\.py|"\$guard")', command))


def for_double_quotes(text: str) -> str:
    return re.sub(r'["$`\\]', r"\\\g<0>", text)


@dataclass(frozen=True)
class GuardCommand:
    """Each `hook` below is shell text for the path of hook.py."""

    answer: DenyForm
    agent: str
    platforms: Sequence[str]
    python: str = ""  # an absolute path, in place of the first Python on PATH

    def plain(self, hook: str, python: str = "python3") -> str:
        # -E and -S keep the user's Python set-up, and the time that it takes, out of the guard.
        return f"{self.python or python} -E -S {hook} {self.answer} {self.agent}"

    def closed(self, hook: str) -> str:
        """For a POSIX shell. It blocks the call if the guard fails, which most agents would take for approval."""
        has_timeout = list(self.platforms) == ["linux"] and not self.python
        limit = f"timeout {TIMEOUT - 10} " if has_timeout else ""
        return f'{limit}{self.plain(hook)} || {{ echo "{_REFUSED}" >&2; exit 2; }}'

    def closed_beside_cmd(self, hook: str) -> str:
        """For a POSIX shell and for cmd.exe."""
        return f"{self.plain(hook)} || exit 2"

    def closed_beside_powershell(self, hook: str) -> str:
        """For a POSIX shell and for PowerShell 5.1, which has no `||`, but reads all after `--%` as arguments."""
        return f"{self.plain(hook)} --% ; if [ $? != 0 ]; then echo {_REFUSED} >&2; exit 2; fi"

    def powershell(self, hook: str) -> str:
        """PowerShell turns a program's exit 2 into 1, and `python3` is often a stub on Windows."""
        return f"{self.plain(hook, 'python')}; if (-not $?) {{ exit 2 }}"


def found_through_git(in_repository: str) -> tuple[str, str]:
    """POSIX statements that find the guard from any folder of the project, and then the text for its path.

    A worktree of an older branch has no guard, so that of the main checkout stands in. A nested repository has
    none either, so that of the repository around it does. A project that was moved is found where the session started.
    """
    first = f'guard="$(git rev-parse --show-toplevel 2>/dev/null || pwd)/{in_repository}"; '
    others = [f"{_MAIN_CHECKOUT}/{in_repository}", f"{_OUTER_TOP}/{in_repository}", f"$PWD/{HOOK}"]
    fallbacks = [f'[ -f "$guard" ] || guard="{path}"; ' for path in others]
    return "".join([first, *fallbacks]), '"$guard"'


def powershell_through_git(command: GuardCommand, in_repository: str) -> str:
    own, main = (f'"{folder}/{in_repository}"' for folder in (_TOP, _MAIN_CHECKOUT))
    return f"if (Test-Path {own}) {{ {command.powershell(own)} }} else {{ {command.powershell(main)} }}"


def change_to_project(below_git_root: str) -> str:
    """The start of a command for a POSIX shell and for cmd.exe. There the first `cd` fails, and the folder stays."""
    return f'cd "{_TOP}/{below_git_root}" || cd . && ' if below_git_root else f'cd "{_TOP}" || cd . && '
