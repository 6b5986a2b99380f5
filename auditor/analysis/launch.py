"""From a command line to the code that it runs: through runners and interpreters to a file or an inline program."""

import posixpath
import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from auditor.analysis.core import files
from auditor.analysis.core.observations import StartProblemKind
from auditor.analysis.core.path_condition import Doubt
from auditor.analysis.core.payload import HOME
from auditor.analysis.core.process import InputStream, ProcessState
from auditor.analysis.core.run import Run
from auditor.analysis.core.values import (
    Joined,
    NotFollowed,
    SourceLine,
    Symbolic,
    Text,
    least_known,
    symbolics_in,
)
from auditor.analysis.hole import HOLE
from auditor.analysis.interpreters import (
    JAVASCRIPTS,
    NOT_EXECUTABLE,
    NOT_FOUND,
    POWERSHELL,
    SHELLS,
    Interpreter,
    Language,
    OptionsAndOperands,
    interpreter_named,
    read_shebang,
    split_options,
)
from auditor.analysis.runners import PACKAGE_RUNNERS, command_given_to, is_perl_alarm
from auditor.analysis.shell.machine import run_shell
from auditor.analysis.unread import run_unread
from auditor.project.view import Project

ExitCode = int | Symbolic

_TIMED_OUT = 124
# The hook's Python may be newer than this one, so an error on a line with these is not held against the script.
_NEWER_PYTHON = r"""\b[rR]?[fFtT][rR]?["']|^\s*(type|lazy|except)\b|\b(def|class) \w+\["""
_ONE_MACHINE = re.compile(r"/(home|Users|root|Volumes|mnt/[a-z])/|[A-Za-z]:[/\\]")
_SYNTAX_CHECK_FLAGS = frozenset({"n", "--check"})
_UNFOLLOWED_FLAGS = _SYNTAX_CHECK_FLAGS | {"p", "m", "--print", "--version"}
_NODE_LOADER = re.compile(r"--(import|loader|experimental-(loader|specifier))")
_SUBCOMMAND_PACKAGE_OR_URL = re.compile(r"[\w-]*|\w{2,}:.*")


class _Code(NamedTuple):
    """A program's text, with all that it takes to start it."""

    language: Language
    source: str
    origin: SourceLine
    argv: list[Text]
    shell_options: list[Text]


def start(run: Run, process: ProcessState) -> ExitCode:
    """Follow a program to its end, and give its exit code."""
    with run.budget.nested():
        return _Launch(run, process, run.site).command(process.argv)


@dataclass(eq=False, repr=False)
class _Launch:
    """The start of one program. Its steps each hand on to the next, and return the program's exit code."""

    run: Run
    process: ProcessState
    site: SourceLine
    time_limit: float | None = None  # the seconds of a `timeout` wrapper

    def command(self, argv: list[Text]) -> ExitCode:
        """Start a script by its path, an interpreter, or a runner such as `uv run` or `timeout`."""
        program, *arguments = argv
        if not isinstance(program, str):
            return self._unread("a program whose path is not known", least_known(program))
        interpreter = interpreter_named(program)
        if "/" in program and not interpreter and not program.endswith(("/env", "/timeout")):
            return self._script_path(program, arguments, None, [])
        if _ONE_MACHINE.match(program):
            self.run.cannot_start("one-machine", program)
        if self.run.setting.platform == "macos" and program.removeprefix("/usr/bin/") == "timeout":
            return self._cannot_start("not-on-macos", "timeout", (NOT_FOUND,))
        if is_perl_alarm(argv):
            return self._runner("timeout", argv[3:])
        name = posixpath.basename(program)
        if interpreter is POWERSHELL:
            return self._powershell(name, arguments)
        if interpreter:
            return self._interpreter(name, interpreter, arguments)
        return self._runner(name, arguments)

    def _runner(self, name: str, arguments: list[Text]) -> ExitCode:
        """Start the command that a runner is given. Any other program is not read."""
        wrapped = command_given_to(name, arguments)
        if wrapped is None:
            return self._unread(name)
        command = wrapped.command
        if wrapped.time_limit is not None:
            self.time_limit = wrapped.time_limit
        if name in PACKAGE_RUNNERS and not (command and interpreter_named(str(command[0]))):
            return self._unread(f"a package through {name}")
        for index, word in enumerate(command):
            assignment = re.fullmatch(r"(\w+)=(.*)", word) if isinstance(word, str) else None
            if assignment is None:
                return self.command(command[index:])
            self.process.environment[assignment[1]] = assignment[2]
        return self._unread(name)

    def _powershell(self, name: str, arguments: list[Text]) -> ExitCode:
        """Find the `.ps1` file among PowerShell's arguments. An inline command is not read."""
        for index, word in enumerate(arguments):
            if str(word).lower().endswith(".ps1"):
                return self._script_path(word, arguments[index + 1 :], POWERSHELL, [])
            if str(word).lower() in ("-c", "-command"):
                break
        return self._unread(name)

    def _interpreter(self, name: str, interpreter: Interpreter, arguments: list[Text]) -> ExitCode:
        """Start the code that an interpreter is given: inline, on standard input or in a file."""
        if name in ("bun", "deno") and arguments[:1] == ["run"]:
            arguments = arguments[1:]
        given = split_options(arguments)
        flags, operands = given.flags, given.operands
        if flags & _SYNTAX_CHECK_FLAGS and interpreter.language and len(operands) == 1:
            return 0 if files.exists(self.run, self.process.folder, operands[0], "file") else 1
        if flags & _UNFOLLOWED_FLAGS or operands[:1] == ["eval"]:
            return self._unread(name)
        if operands and flags.intersection(interpreter.inline_flags):
            code, *argv = operands
            if interpreter.language not in SHELLS or not argv:  # a shell takes its next operand as $0
                argv = ["-c", *argv]
            return self._inline_code(name, interpreter, code, self.site, argv, given.short_options)
        if not operands or operands[0] == "-" or "s" in flags:
            return self._code_on_stdin(name, interpreter, given)
        return self._script_operand(name, interpreter, given)

    def _code_on_stdin(self, name: str, interpreter: Interpreter, given: OptionsAndOperands) -> ExitCode:
        """Start the code in a here-document or a pipe, as in `python3 - <<EOF`."""
        stdin = self.process.stdin
        code = self.run.read_all(stdin)
        # What the author expects on standard input is the payload, but the program itself has taken its place.
        left_to_read: Text = Symbolic("call") if self.run.setting.as_intended else ""
        self.process = replace(self.process, stdin=InputStream(left_to_read, spent=True))
        argv = given.operands if given.operands[:1] == ["-"] else ["-", *given.operands]
        return self._inline_code(name, interpreter, code, stdin.site or self.site, argv, given.short_options)

    def _script_operand(self, name: str, interpreter: Interpreter, given: OptionsAndOperands) -> ExitCode:
        """Start the script among an interpreter's operands."""
        index = 0
        if given.options:  # the first operand may be the value of an option that we do not know
            index = next((index for index, word in enumerate(given.operands) if files.SCRIPT.search(str(word))), 0)
        script, *arguments = given.operands[index:]
        is_no_file = isinstance(script, str) and _SUBCOMMAND_PACKAGE_OR_URL.fullmatch(script)
        if is_no_file and interpreter.language not in SHELLS:
            return self._unread(f"{name} {str(script).partition(':')[0]}")
        if interpreter.language == "node" and any(_NODE_LOADER.match(option) for option in given.options):
            interpreter = interpreter._replace(language="javascript")  # a loader may relax Node's rules
        return self._script_path(script, arguments, interpreter, given.short_options)

    def _inline_code(
        self, name: str, interpreter: Interpreter, code: Text, origin: SourceLine, argv: list[Text], options: list[Text]
    ) -> ExitCode:
        """Start code that is not in a file of its own, provided that all its text is known."""
        is_shell = interpreter.language in SHELLS
        if isinstance(code, Joined) and any(part.origin == "call" for part in symbolics_in(code)):
            self.run.need_payload_text()
            raise NotFollowed(f"puts a part of the call into the code that it gives {name}")
        if not isinstance(code, str) or not interpreter.language or not (self.run.setting.opens_scripts or is_shell):
            return self._unread(name)
        if not is_shell and (exit_code := self._injected_fault(name)):
            return exit_code
        return self._follow(_Code(interpreter.language, code, origin, argv, options))

    def _script_path(
        self, written: Text, arguments: list[Text], interpreter: Interpreter | None, options: list[Text]
    ) -> ExitCode:
        """Start the script whose path is `written` in the command, or record why it cannot start."""
        run, project = self.run, self.run.setting.project
        if not isinstance(written, str) or not isinstance(files.joined(self.process.folder, written), str):
            return self._unread("a script whose path is not known")
        if interpreter and interpreter.language == "python" and self._is_guard_of_machine(written):
            code = _Code("python", "", SourceLine(written, 1), [written, *arguments], options)
            return self._injected_fault(posixpath.basename(written)) or self._follow(code)
        portable = written
        if _is_on_one_machine(project, written):
            run.cannot_start("one-machine", written)
            portable = written.replace(project.absolute_root, run.setting.root, 1)
        path = files.inside(run, self.process.folder, portable)
        if path is None:
            return self._script_outside(written, interpreter)

        path = self._path_as_meant(path, interpreter)
        if not self.site.file:
            shown_arguments = [word if isinstance(word, str) else "…" for word in arguments]
            run.launches.started.append((path, *shown_arguments))
        kind = project.kind(path)
        if kind == "missing":
            return self._script_missing(path, written, interpreter)
        if kind == "folder" and (codes := _exit_codes_for_a_folder(interpreter)):
            return self._cannot_start("folder", path, codes)
        if not written.startswith("/") and self.process.folder_varies:
            run.cannot_start("relative", path)
        if kind != "file":
            return self._unread(path)
        if not interpreter and not files.may_execute(run, path):
            return self._cannot_start("not-executable", path, (NOT_EXECUTABLE,))
        return self._script_file(path, [written, *arguments], interpreter, options)

    def _is_guard_of_machine(self, written: str) -> bool:
        """Whether this is the one script outside the project that is known: a guard that `enforce` installed."""
        setting = self.run.setting
        return setting.opens_scripts and written.startswith("/") and written in setting.stand_ins

    def _script_outside(self, written: str, interpreter: Interpreter | None) -> ExitCode:
        """A script outside the project is not read, unless its path only got there through an unset variable."""
        run, project = self.run, self.run.setting.project
        if run.inputs.unset and project.kind(written.lstrip("/")) == "file":
            return self._cannot_start(
                "missing", written, _exit_codes_if_missing(interpreter), f"${run.inputs.unset[0]}"
            )
        if _is_on_one_machine(project, written) or written.startswith(f"{HOME}/"):
            shown = written.replace(HOME, "~", 1)
            run.path.doubt = Doubt("unknown", f"it runs {shown}, which only some machines have")
        return self._unread("a script outside the project")

    def _script_missing(self, path: str, written: str, interpreter: Interpreter | None) -> ExitCode:
        """A script that the project lacks cannot start, unless a build or an install would make it."""
        if files.BUILT.search(path):
            return self._unread(f"{path}, which is built or installed")
        exists_from_the_root = not written.startswith("/") and self.run.setting.project.kind(written) == "file"
        detail = written if exists_from_the_root else ""
        return self._cannot_start("missing", path, _exit_codes_if_missing(interpreter), detail)

    def _path_as_meant(self, path: str, interpreter: Interpreter | None) -> str:
        """The file that really starts for this path, where none has exactly that name."""
        project = self.run.setting.project
        if project.kind(path) == "file":
            return path
        candidates = []
        if interpreter and interpreter.language in JAVASCRIPTS:
            candidates.append(f"{path}.js")
        if self.run.setting.platform != "linux":
            candidates.append(_in_any_case(project, path))
        if not project.exists(path) and not project.exists(".git"):
            # A project inside a larger repository may spell its paths from that one's top.
            candidates.append(f"/{path}".rpartition(f"/{project.root.absolute().name}/")[2])
        return next((candidate for candidate in candidates if project.kind(candidate) == "file"), path)

    def _script_file(
        self, path: str, argv: list[Text], interpreter: Interpreter | None, options: list[Text]
    ) -> ExitCode:
        """Read a script that exists and follow it, in the language of its interpreter or else of its `#!` line."""
        run = self.run
        if interpreter and not run.setting.opens_scripts:
            run.launches.scripts[path] = 0
            return self._unread(path)
        if exit_code := self._injected_fault(posixpath.basename(path)):
            return exit_code
        source = files.script(run, path)
        first_line = source.partition("\n")[0]
        if interpreter:
            language = interpreter.language
        elif not first_line.startswith("#!"):
            language = "bash"
        elif first_line.endswith("\r"):
            return self._shebang_with_crlf(path)
        else:
            language, options = read_shebang(first_line)
        if not language or "\0" in source or not run.setting.opens_scripts:
            return self._unread(f"{path}, which is in another language")
        return self._follow(_Code(language, source, SourceLine(path, 1), argv, options))

    def _shebang_with_crlf(self, path: str) -> ExitCode:
        """The carriage return becomes part of the interpreter's name, which is then not found."""
        if self.run.setting.platform != "windows":
            return self._cannot_start("line-endings", path, (NOT_FOUND,))
        self.run.path.doubt = Doubt(
            "unknown", f"it is not known whether Git Bash takes the CRLF line endings of {path}"
        )
        return self._unread(path)

    def _follow(self, code: _Code) -> ExitCode:
        """Interpret the code in a process of its own."""
        if HOLE in code.source:
            raise NotFollowed(f"runs {code.origin.file}, which is built from values that are not known")
        process = self.process.copy()
        process.argv = code.argv
        if code.language in SHELLS:
            is_bash = code.language == "bash" or self.run.setting.platform != "linux"  # where `sh` is Bash too
            return run_shell(self.run, process, code.source, code.origin, code.shell_options, bash=is_bash)
        if code.language == "python":
            return self._follow_python(code, process)
        # Imported here, like Python's interpreter, because most projects need one at most, and start-up is short.
        from auditor.analysis.javascript.machine import run_javascript

        return run_javascript(self.run, process, code.source, code.origin, code.language)

    def _follow_python(self, code: _Code, process: ProcessState) -> ExitCode:
        """Interpret Python code. With a syntax error it cannot start."""
        origin = code.origin
        if stand_in := self.run.setting.stand_ins.get(origin.file):
            return stand_in(self.run, process)
        from auditor.analysis.python.machine import run_python

        try:
            return run_python(self.run, process, code.source, origin)
        except SyntaxError as error:
            if re.search(_NEWER_PYTHON, error.text or ""):
                raise NotFollowed(f"runs {origin.file or 'inline code'}, which could not be parsed") from None
            what = "the inline code" if code.argv[0] in ("-c", "-") else origin.file
            where = SourceLine(origin.file, origin.line + (error.lineno or 1) - 1)
            return self._cannot_start("syntax", what, (1,), error.msg, where)

    def _injected_fault(self, name: str) -> int:
        """The exit code of a program of the hook's own command, in a run that injects a fault into it; else 0."""
        run = self.run
        if self.site.file:
            return 0
        if run.injects(name, "crash", 1):
            run.write(self.process.stderr, "error\n")
            return 1
        if run.injects(name, "missing-program", NOT_FOUND):
            run.write(self.process.stderr, "error\n")
            return NOT_FOUND
        if self.time_limit is not None and run.injects(name, "timeout", _TIMED_OUT, self.time_limit):
            return _TIMED_OUT
        return 0

    def _unread(self, what: str, cause: Symbolic | None = None) -> ExitCode:
        return self._injected_fault(what.partition(",")[0]) or run_unread(self.run, self.process, what, cause)

    def _cannot_start(
        self,
        kind: StartProblemKind,
        path: str,
        codes: tuple[int, ...],
        detail: str = "",
        site: SourceLine | None = None,
    ) -> int:
        """Record a failure to start. Where shells differ in its exit code, each of `codes` gets a path of its own."""
        run = self.run
        run.cannot_start(kind, path, detail, site)
        run.write(self.process.stderr, "cannot start\n")
        run.result.note_error(self.site)
        *alternatives, last = codes
        for code in alternatives:
            if run.path.either(("exit code", code), Doubt("unknown", "it depends on the shell")):
                return code
        return last


def _is_on_one_machine(project: Project, path: str) -> bool:
    """Whether the path goes through someone's home folder or drive, or through where the project happens to be."""
    return bool(_ONE_MACHINE.match(path)) or path.startswith(f"{project.absolute_root}/")


def _exit_codes_if_missing(interpreter: Interpreter | None) -> tuple[int, ...]:
    return interpreter.missing_script_codes if interpreter else (NOT_FOUND,)


def _exit_codes_for_a_folder(interpreter: Interpreter | None) -> tuple[int, ...]:
    """How starting a folder as a script may end. Empty for the interpreters that can run a folder."""
    if interpreter is None or interpreter.language == "bash":
        return (NOT_EXECUTABLE,)
    if interpreter.language == "dash":
        return (0, 2, NOT_EXECUTABLE)
    return ()


def _in_any_case(project: Project, path: str) -> str:
    """The path as the project spells it, for a file system that ignores letter case."""
    found = ""
    for name in path.split("/"):
        wanted = posixpath.join(found, name)
        found = next((entry for entry in project.names(found) if entry.lower() == wanted.lower()), wanted)
    return found
