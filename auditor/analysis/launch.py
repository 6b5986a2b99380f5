"""From a command line to the code that it runs: through runners and interpreters to a file or an inline program."""

import posixpath
import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from auditor.analysis.configs.values import HOLE
from auditor.analysis.core import files
from auditor.analysis.core.observations import StartProblemKind
from auditor.analysis.core.path_condition import Doubt
from auditor.analysis.core.payload import HOME
from auditor.analysis.core.process import InputStream, Process
from auditor.analysis.core.run import Run
from auditor.analysis.core.values import (
    Joined,
    NotFollowed,
    SourceLine,
    Symbolic,
    Text,
    about_command,
    least_known,
    symbolics_in,
)
from auditor.analysis.shell.machine import run_shell
from auditor.catalog.model import FailureMode
from auditor.project.view import Project

# The hook's Python may be newer than this one, so an error on a line with these is not held against the script.
_NEWER_PYTHON = r"""\b[rR]?[fFtT][rR]?["']|^\s*(type|lazy|except)\b|\b(def|class) \w+\["""
_ONE_MACHINE = re.compile(r"/(home|Users|root|Volumes|mnt/[a-z])/|[A-Za-z]:[/\\]")
_ALARM = re.compile(r"alarm shift; ?exec @ARGV(;| or) ?(die|exit [1-9]\d*)")  # a time limit that macOS has too
_RUNNERS = {"uv": "run", "poetry": "run", "pipenv": "run", "pdm": "run", "pnpm": "exec|dlx", "npm": "exec"}
_PACKAGE_RUNNERS = ("npx", "bunx", "pnpm", "npm")
_PLAIN_RUNNERS = ("npx", "bunx", "nohup", "env")
_LOADER = re.compile(r"--(import|loader|experimental-(loader|specifier))")
_SHORT_FLAGS = re.compile(r"-[a-zA-Z]{1,4}")
_NO_FILE = re.compile(r"[\w-]*|\w{2,}:.*")
_TAKES_VALUE = re.compile(r"-[WXoOsk]|-[a-z]*o|--(with|python|project|package|require|import|loader|signal|kill-after)")


class Interpreter(NamedTuple):
    names: str
    language: str  # empty for one that is not read
    inline: tuple[str, ...] = ()
    missing_script: tuple[int, ...] = (1,)  # the exit codes that it may give


_INTERPRETERS = (
    Interpreter("sh|dash", "dash", ("c",), (2, 127)),  # Bash, where it is `sh`, gives 127
    Interpreter("bash|zsh", "bash", ("c",), (127,)),
    Interpreter(r"python[\d.]*", "python", ("c",), (2,)),
    Interpreter("node|nodejs", "node", ("e", "--eval")),
    Interpreter("tsx", "tsx", ("e", "--eval")),
    Interpreter("bun|deno|ts-node", "javascript", ("e", "--eval")),
    Interpreter("ruby|perl|php|lua|fish", "", ("c", "e", "r"), (1, 2)),
    Interpreter(r"(pwsh|powershell)(\.exe)?", "", (), (64, 127)),
)


def start(run: Run, process: Process) -> int | Symbolic:
    """Follow a program to its end, and give its exit code."""
    with run.budget.nested():
        return _Launch(run, process, run.site).program(process.argv)


@lru_cache(maxsize=256)
def _interpreter(program: str) -> Interpreter | None:
    name = posixpath.basename(program)
    return next((interpreter for interpreter in _INTERPRETERS if re.fullmatch(interpreter.names, name)), None)


def _in_any_case(project: Project, path: str) -> str:
    found = ""
    for name in path.split("/"):
        wanted = posixpath.join(found, name)
        found = next((entry for entry in project.names(found) if entry.lower() == wanted.lower()), wanted)
    return found


def _after_options(words: list[Text]) -> list[Text]:
    at = 0
    while at < len(words) and isinstance(word := words[at], str) and word[:1] == "-" and word[1:]:
        at += 2 if _TAKES_VALUE.fullmatch(word) else 1
    return words[at:]


@dataclass(eq=False, repr=False)
class _Launch:
    run: Run
    process: Process
    site: SourceLine
    seconds: float | None = None  # the limit of a `timeout` wrapper

    def program(self, argv: list[Text]) -> int | Symbolic:
        name, *rest = argv
        if not isinstance(name, str):
            return self._unread("a program whose path is not known", least_known(name))
        if "/" in name and not _interpreter(name) and not name.endswith(("/env", "/timeout")):
            return self._file(name, rest, None, [])
        if _ONE_MACHINE.match(name):
            self.run.cannot_start("one-machine", name)
        if self.run.setting.platform == "macos" and name.removeprefix("/usr/bin/") == "timeout":
            return self._fails("not-on-macos", "timeout", (127,))
        if name == "perl" and rest[:1] == ["-e"] and rest[1:2] and _ALARM.fullmatch(str(rest[1])):
            name, rest = "timeout", rest[2:]
        name = name.rpartition("/")[2]
        if interpreter := _interpreter(name):
            return self._interpret(name, interpreter, rest[rest[:1] == ["run"] and name in ("bun", "deno") :])
        if any(word in ("--directory", "-C", "--chdir", "-m", "-i") for word in rest):
            return self._unread(name)
        inner = _after_options(rest)
        if name in _RUNNERS and inner and re.fullmatch(_RUNNERS[name], str(inner[0])):
            inner = _after_options(inner[1:])
            if name == "uv" and inner and str(inner[0]).endswith(".py"):
                inner = ["python3", *inner]
        elif name in ("timeout", "gtimeout") and (
            limit := re.fullmatch(r"(\d{1,6}(\.\d+)?)([sm]?)", str([*inner, ""][0]))
        ):
            self.seconds, inner = float(limit[1]) * (60 if limit[3] == "m" else 1), inner[1:]
            if inner[:1] == ["cat"]:
                inner = ["sh", "-c", 'cat "$@"', *inner]
        elif name not in _PLAIN_RUNNERS:
            return self._unread(name)
        if name in _PACKAGE_RUNNERS and not (inner and _interpreter(str(inner[0]))):
            return self._unread(f"a package through {name}")
        while inner and isinstance(inner[0], str) and (setting := re.fullmatch(r"(\w+)=(.*)", inner[0])):
            self.process.environment[setting[1]], inner = setting[2], inner[1:]
        return self.program(inner) if inner else self._unread(name)

    def _interpret(self, name: str, interpreter: Interpreter, words: list[Text]) -> int | Symbolic:
        if name.removesuffix(".exe") in ("pwsh", "powershell"):  # whose options are words with one dash
            at = next((at for at, word in enumerate(words) if str(word).lower().endswith(".ps1")), None)
            if at is None or any(str(word).lower() in ("-c", "-command") for word in words[:at]):
                return self._unread(name)
            return self._file(words[at], words[at + 1 :], interpreter, [])
        operands = _after_options(words)
        given = [str(word) for word in words[: len(words) - len(operands)]]
        flags = {flag for word in given for flag in (word[1:] if _SHORT_FLAGS.fullmatch(word) else [word])}
        if flags & {"n", "--check"} and interpreter.language and len(operands) == 1:  # it only checks the syntax
            return int(not files.exists(self.run, self.process.folder, operands[0], "file"))
        if flags & {"n", "p", "m", "--check", "--print", "--version"} or operands[:1] == ["eval"]:
            return self._unread(name)
        options: list[Text] = [word for word in given if not word.startswith("--")]
        if operands and flags.intersection(interpreter.inline):
            named = operands[1:] if interpreter.language in ("dash", "bash") and operands[1:] else ["-c", *operands[1:]]
            return self._inline(name, interpreter, operands[0], self.site, named, options)
        if not operands or operands[0] == "-" or "s" in flags:
            stdin = self.process.stdin
            code, origin = self.run.read_all(stdin), stdin.site or self.site
            # What the author expects on standard input is the payload, but the program itself has taken its place.
            self.process = replace(
                self.process, stdin=InputStream((self.run.setting.as_intended and Symbolic("call")) or "", spent=True)
            )
            return self._inline(name, interpreter, code, origin, ["-", *operands[operands[:1] == ["-"] :]], options)
        if given and not files.SCRIPT.search(str(operands[0])):  # it may be the value of an option
            operands = next(
                (operands[at:] for at, word in enumerate(operands) if files.SCRIPT.search(str(word))), operands
            )
        script = operands[0]
        if isinstance(script, str) and _NO_FILE.fullmatch(script) and interpreter.language[1:] != "ash":
            return self._unread(f"{name} {script.partition(':')[0]}")  # a subcommand, package or URL
        if interpreter.language == "node" and any(_LOADER.match(word) for word in given):
            interpreter = interpreter._replace(language="javascript")  # a loader may relax Node's rules
        return self._file(script, operands[1:], interpreter, options)

    def _inline(
        self, name: str, interpreter: Interpreter, code: Text, origin: SourceLine, argv: list[Text], options: list[Text]
    ) -> int | Symbolic:
        is_shell = interpreter.language in ("dash", "bash")
        if isinstance(code, Joined) and any(part.origin == "call" for part in symbolics_in(code)):
            self.run.need_payload_text()
            raise NotFollowed(f"puts a part of the call into the code that it gives {name}")
        if not isinstance(code, str) or not interpreter.language or not (self.run.setting.opens_scripts or is_shell):
            return self._unread(name)
        if not is_shell and (failure := self._supposed_failure(name)):
            return failure
        return self._follow(interpreter.language, code, origin, argv, options)

    def _file(
        self, written: Text, words: list[Text], interpreter: Interpreter | None, options: list[Text]
    ) -> int | Symbolic:
        run, project, folder = self.run, self.run.setting.project, self.process.folder
        if not isinstance(written, str) or not isinstance(files.joined(folder, written), str):
            return self._unread("a script whose path is not known")
        here = project.absolute_root
        on_one_machine = bool(_ONE_MACHINE.match(written)) or written.startswith(f"{here}/")
        if on_one_machine:
            run.cannot_start("one-machine", written)
        path = files.inside(run, folder, written.replace(here, run.setting.root, on_one_machine))
        missing = interpreter.missing_script if interpreter else (127,)
        if path is None:
            if run.inputs.unset and project.kind(written.lstrip("/")) == "file":
                return self._fails("missing", written, missing, f"${run.inputs.unset[0]}")
            if on_one_machine or written.startswith(f"{HOME}/"):
                run.path.doubt = Doubt(
                    "unknown", f"it runs {written.replace(HOME, '~', 1)}, which only some machines have"
                )
            return self._unread("a script outside the project")
        path = self._as_meant(path, interpreter)
        if not self.site.file:
            run.launches.started.append((path, *(word if isinstance(word, str) else "…" for word in words)))
        kind = project.kind(path)
        if kind == "missing" and files.BUILT.search(path):
            return self._unread(f"{path}, which is built or installed")
        if kind == "missing":
            at_root = project.kind(written) == "file" and not written.startswith("/")
            return self._fails("missing", path, missing, written if at_root else "")
        if kind == "folder" and (not interpreter or interpreter.language in ("dash", "bash")):
            return self._fails(
                "folder", path, (126,) if not interpreter or interpreter.language == "bash" else (0, 2, 126)
            )
        if not written.startswith("/") and self.process.folder_varies:
            run.cannot_start("relative", path)
        if kind != "file":
            return self._unread(path)
        if not interpreter and not files.may_execute(run, path):
            return self._fails("not-executable", path, (126,))
        return self._script(path, [written, *words], interpreter, options)

    def _as_meant(self, path: str, interpreter: Interpreter | None) -> str:
        """Node adds `.js`, and a project inside a larger repository may spell its paths from that one's top."""
        project = self.run.setting.project
        if project.kind(path) == "file":
            return path
        others = [f"{path}.js"] if interpreter and interpreter.language in ("node", "tsx", "javascript") else []
        if self.run.setting.platform != "linux":
            others.append(_in_any_case(project, path))
        if not project.exists(path) and not project.exists(".git"):
            others.append(f"/{path}".rpartition(f"/{project.root.absolute().name}/")[2])
        return next((other for other in others if project.kind(other) == "file"), path)

    def _script(
        self, path: str, argv: list[Text], interpreter: Interpreter | None, options: list[Text]
    ) -> int | Symbolic:
        run = self.run
        if interpreter and not run.setting.opens_scripts:
            run.launches.scripts[path] = 0
            return self._unread(path)
        if failure := self._supposed_failure(posixpath.basename(path)):
            return failure
        source, language = files.script(run, path), interpreter.language if interpreter else "bash"
        if not interpreter and source.startswith("#!"):
            shebang = source.partition("\n")[0]
            if shebang.endswith("\r") and run.setting.platform == "windows":
                run.path.doubt = Doubt(
                    "unknown", f"it is not known whether Git Bash takes the CRLF line endings of {path}"
                )
                return self._unread(path)
            if shebang.endswith("\r"):
                return self._fails("line-endings", path, (127,))
            named = ["python3"] if " uv run" in shebang else shebang[2:].split()
            language = next((found.language for word in named if (found := _interpreter(word))), "")
            options = [word for word in named if re.fullmatch("-[eu]+", word)]
        if not language or "\0" in source or not run.setting.opens_scripts:
            return self._unread(f"{path}, which is in another language")
        return self._follow(language, source, SourceLine(path, 1), argv, options)

    def _follow(
        self, language: str, source: str, origin: SourceLine, argv: list[Text], options: list[Text]
    ) -> int | Symbolic:
        if HOLE in source:
            raise NotFollowed(f"runs {origin.file}, which is built from values that are not known")
        run, process = self.run, self.process.copy()
        process.argv = argv
        if language in ("dash", "bash"):
            return run_shell(
                run, process, source, origin, options, bash=language == "bash" or run.setting.platform != "linux"
            )
        # Imported here because most projects need one of them at most, and start-up is short.
        if language != "python":
            from auditor.analysis.javascript.machine import run_javascript

            return run_javascript(run, process, source, origin, language)
        from auditor.analysis.python.machine import run_python

        try:
            return run_python(run, process, source, origin)
        except SyntaxError as error:
            if re.search(_NEWER_PYTHON, error.text or ""):
                raise NotFollowed(f"runs {origin.file or 'inline code'}, which could not be parsed") from None
            where = SourceLine(origin.file, origin.line + (error.lineno or 1) - 1)
            return self._fails(
                "syntax", "the inline code" if argv[0] in ("-c", "-") else origin.file, (1,), error.msg, where
            )

    def _supposed_failure(self, name: str) -> int:
        """The exit code with which a program of the hook's own command fails, in a run that supposes so; else 0."""
        if self.site.file:
            return 0
        failures: dict[FailureMode, int] = {"crash": 1, "missing-program": 127}
        failures |= {"timeout": 124} if self.seconds is not None else {}
        for mode, code in failures.items():
            if self.run.injects(name, mode, code, (self.seconds or 0) * (mode == "timeout")):
                self.run.write(self.process.stderr, "" if mode == "timeout" else "error\n")
                return code
        return 0

    def _unread(self, what: str, cause: Symbolic | None = None) -> int | Symbolic:
        """A program that is handed nothing of the call reports on the machine. One that is may be the real guard."""
        run, process = self.run, self.process
        if failure := self._supposed_failure(what.partition(",")[0]):
            return failure
        run.launches.starts_unread_program = True
        handed = list(
            symbolics_in(process.stdin.text, *process.argv, *process.environment.values(), *run.disk.files.values())
        )
        run.inputs.examined.update(
            part.encodes.sent for part in handed if part.encodes and part.encodes.sent is not None
        )
        source = cause.source if cause and cause.origin == "unread" else f"it runs {what}"
        if any(part.origin == "call" for part in handed):
            run.need_payload_text()
        is_handed_the_call = self._holds_the_call() or any(part.origin != "machine" for part in handed)
        output = Symbolic("unread" if is_handed_the_call else "machine", "text", source)
        run.write(process.stdout, output)
        run.write(process.stderr, replace(output))
        status = replace(output, kind="number")
        if not is_handed_the_call:
            status.condition = about_command(process.argv, "succeeds", "fails", is_unread=True)
        return status

    def _holds_the_call(self) -> bool:
        """Whether a concrete run has put a part of its call where the program can read it."""
        run, process = self.run, self.process
        if not run.setting.concrete:
            return False
        sent = [field.value for field in run.inputs.asked.values() if isinstance(field.value, str) and field.value]
        readable = [*process.argv, *process.environment.values(), *run.disk.files.values()]
        return bool(process.stdin.text) or any(value in str(text) for value in sent for text in readable)

    def _fails(
        self,
        kind: StartProblemKind,
        path: str,
        codes: tuple[int, ...],
        detail: str = "",
        site: SourceLine | None = None,
    ) -> int:
        run = self.run
        run.cannot_start(kind, path, detail, site)
        run.write(self.process.stderr, "cannot start\n")
        run.result.note_error(self.site)
        doubt = Doubt("unknown", "it depends on the shell")
        return next((code for code in codes[:-1] if run.path.either(("exit code", code), doubt)), codes[-1])
