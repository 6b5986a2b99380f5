"""How a command hook starts on Windows, from the catalog's `windows_` facts."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from auditor.analysis.windows.cmd import rewrite_cmd
from auditor.analysis.windows.powershell import rewrite_powershell
from auditor.analysis.windows.programs import CLOSING, NOT_FOUND, Problem, Rewritten
from auditor.catalog.behaviour import Behaviour
from auditor.catalog.model import FailureMode, Posture
from auditor.providers.model import Answer, Hook

_POWERSHELLS = ("pwsh", "powershell")
_NAMED_PROGRAM = re.compile(r"""\s*(\w+|["']?[^\s"']+\.(exe|bat|cmd|com)["']?)(\s|$)""", re.IGNORECASE)
_NO_EXECUTABLE = re.compile(r"np[xm]|pnpm|yarn|.*\.(sh|bash|py|[cm]?[jt]s|ps1|cmd|bat)", re.IGNORECASE)
_PASS_ON = "; if ($LASTEXITCODE) { exit $LASTEXITCODE }"


class WindowsStart(NamedTuple):
    argv: tuple[str, ...]  # what does the same on Linux
    shell: str = "bash"
    exit_rule: str = "passed"  # what is yet to be done to the exit code of `argv`
    problem: Problem | None = None
    doubt: str = ""
    programs: tuple[str, ...] = ()
    exits: bool = False  # the command sets its own exit code

    @property
    def in_powershell(self) -> bool:
        return self.shell in _POWERSHELLS

    @property
    def loses_exit_code(self) -> bool:
        return self.exit_rule in ("collapsed", "lost", "unknown")

    @property
    def closing(self) -> str:
        """What makes a command exit 2 when its program fails."""
        return CLOSING if self.in_powershell else "|| exit 2"

    def failure_modes(self, on_linux: Mapping[FailureMode, Posture]) -> dict[FailureMode, Posture]:
        """A missing program has no exit code of its own here, and looks like a crash or a success."""
        crash = "open" if self.exit_rule == "lost" else on_linux.get("crash", "unknown")
        missing = "open" if self.exit_rule == "last-program" else on_linux.get("crash", "unknown")
        return {"crash": crash, "missing-program": missing}

    def received(self, answer: Answer) -> Answer:
        """The answer as it reaches the agent."""
        if answer.ending != "exit" or not answer.code:
            return answer
        missing = answer.code == NOT_FOUND
        if self.exit_rule == "collapsed" or (missing and self.shell == "cmd"):
            return replace(answer, code=1)
        arrives_as_success = self.exit_rule == "last-program" if missing else self.exit_rule == "lost"
        if arrives_as_success:
            return replace(answer, code=0)
        return answer


def shell_of(hook: Hook, facts: Behaviour) -> str:
    """An agent that always uses PowerShell picks its version itself."""
    if hook.shell in _POWERSHELLS and facts.windows_shell in _POWERSHELLS:
        return facts.windows_shell
    return hook.shell or facts.windows_shell


def with_variables(hook: Hook, facts: Behaviour, root: str) -> Hook:
    """The hook after the agent's own changes to its text."""
    command = hook.command
    if hook.arguments is None and shell_of(hook, facts) != "bash":
        for written, filled in facts.windows_variables.items():
            command = command.replace(written, filled.replace("{root}", root))
    return replace(hook, command=command)


def start(hook: Hook, argv: tuple[str, ...], facts: Behaviour) -> WindowsStart:
    """`argv` is how the agent would start the hook on Linux."""
    if hook.arguments is None:
        return _through_shell(argv[-1], shell_of(hook, facts), facts.windows_exit_code)
    if not _NO_EXECUTABLE.fullmatch(argv[0]):
        return WindowsStart(argv, "")
    what = f"{argv[0].rpartition('/')[2]} is started with no shell, and is no .exe file"
    problem = Problem(what, "Name the interpreter as the program, and the script as its first argument.")
    return WindowsStart(("bash", "-c", f"exit {NOT_FOUND}"), "", problem=problem)


@lru_cache(maxsize=1024)
def _through_shell(command: str, shell: str, rule: str) -> WindowsStart:
    if shell == "bash":
        return WindowsStart(("bash", "-c", command))
    if shell == "cmd":
        result = rewrite_cmd(command)
        if rule != "unknown":
            rule = "passed"
    elif shell in _POWERSHELLS:
        if rule == "named-program":
            rule = "passed" if _NAMED_PROGRAM.match(command) else "lost"
            command = re.sub(r"""^\s*(?=["'])""", "& ", command)
        result = rewrite_powershell(command, rule, old=shell == "powershell")
    else:
        result = Rewritten(command, doubt="it is not known how this agent starts a hook there")
        rule = "passed"
    as_written = command + _PASS_ON if rule in ("passed", "last-program") else command
    argv = ("bash", "-c", result.script) if result.script else ("pwsh", "-NoProfile", "-Command", as_written)
    if result.exits and not (rule == "unknown" and shell == "cmd"):
        rule = "passed"
    return WindowsStart(argv, shell, rule, result.problem, result.doubt, tuple(result.programs), result.exits)
