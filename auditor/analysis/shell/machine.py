"""Interpret a shell script."""

import posixpath
from collections.abc import Callable, Iterable, Iterator

from auditor.analysis.core.process import InputStream, OutputStream, ProcessState
from auditor.analysis.core.run import Run, VariableScope
from auditor.analysis.core.values import NotFollowed, SourceLine, Symbolic, Text
from auditor.analysis.shell import arithmetic, assignments, builtins, words
from auditor.analysis.shell.builtins import BASH_ONLY, BUILTINS
from auditor.analysis.shell.conditions import double_brackets
from auditor.analysis.shell.redirections import Redirections
from auditor.analysis.shell.state import (
    STDERR,
    STDIN,
    STDOUT,
    Leave,
    LocatedCode,
    ShellState,
    Status,
    Streams,
    status_of,
)
from auditor.analysis.shell.utilities import SYSTEM_FOLDERS, UTILITIES
from auditor.syntax.shell import nodes
from auditor.syntax.shell.nodes import Command
from auditor.syntax.shell.parser import parse_shell

_MODELLED = UTILITIES | BUILTINS
_EXEC_ALONE = ((nodes.Plain("exec", False),),)  # its redirections last for the rest of the script


def run_shell(
    run: Run, process: ProcessState, source: str, origin: SourceLine, flags: list[Text], *, bash: bool
) -> Status:
    """Interpret a script, and give its exit code. `origin` is its first line, and `flags` are options for `set`."""
    script = parse_shell(source, bash=bash)
    if not bash and _ends_unparsed(script) and _ends_unparsed(parse_shell(source, bash=True)):
        raise NotFollowed("has syntax that could not be parsed")
    streams: Streams = {STDIN: process.stdin, STDOUT: process.stdout, STDERR: process.stderr}
    shell = _ShellInterpreter(run, process, origin, bash, VariableScope(run), process.argv[1:], streams, origin.file)
    defined = {command.name for command in script.commands if type(command) is nodes.FunctionDefinition}
    shell.function_names = {name for name in defined if name not in _MODELLED}
    try:
        builtins.set_options(shell, flags)
    except Leave as leave:
        return leave.status
    return shell.execute_as_process(script)


def _ends_unparsed(script: nodes.Block) -> bool:
    return bool(script.commands) and isinstance(script.commands[-1], nodes.Unparsed)


def _deciding_command(command: Command) -> Command:
    """The simple command whose status a compound one has: `jq` in `name=$(cat | jq .name 2>/dev/null)`."""
    if isinstance(command, nodes.Pipeline) and command.stages:
        return _deciding_command(command.stages[-1])
    if isinstance(command, nodes.Block) and command.commands:
        return _deciding_command(command.commands[-1])
    if isinstance(command, nodes.Redirected):
        return _deciding_command(command.body)
    if isinstance(command, nodes.Simple) and command.assignments and not command.words:
        value = command.assignments[-1].value
        if value and isinstance(value[-1], nodes.Substitution):
            return _deciding_command(value[-1].body)
    return command


class _ShellInterpreter(ShellState):
    function_names: set[str]  # all that the top of the script defines, whether or not it has got there
    condition: Command | None = None  # the innermost one that is being tested
    has_failed_job = False

    def execute_as_process(self, command: Command) -> Status:
        try:
            status = self.execute(command)
        except Leave as leave:
            status = leave.status
        if trap := self.traps.pop("EXIT", None):
            self.status = status
            try:
                self.execute_located(trap)
            except Leave as leave:
                status = leave.status
        return status

    def execute(self, command: Command) -> Status:
        self.run.spend()
        self.status = _HANDLERS[type(command)](self, command)
        return self.status

    def _checked(self, status: Status) -> Status:
        """Give back a command's status, after applying the ERR trap and `set -e` to it."""
        self.pipe_statuses = (status,)
        if status == 0 or self.condition_depth:
            return status
        trap_applies = not self.call_depth or "errtrace" in self.options
        trap = self.traps.get("ERR") if trap_applies else None
        is_watched = trap is not None or "errexit" in self.options
        if not is_watched or self.succeeded(status):
            return status
        if trap:
            self.status = status
            del self.traps["ERR"]  # so that a failure in the trap does not start it again
            self.execute_located(trap)
            self.traps["ERR"] = trap
        if "errexit" in self.options:
            raise Leave("exit", status)
        return status

    def _holds(self, condition: Command) -> bool:
        """Execute a command as a condition, and say whether it succeeded."""
        outer, self.condition = self.condition, condition
        self.condition_depth += 1
        try:
            holds = self.succeeded(self.execute(condition))
        finally:
            self.condition_depth -= 1
            self.condition = outer
        if holds:
            self.status = 0
        return holds

    def _block(self, block: nodes.Block) -> Status:
        status: Status = 0
        for command in block.commands:
            status = self.execute(command)
        return status

    def _subshell(self, subshell: nodes.Subshell) -> Status:
        """`( commands )`, or `command &`. A job in the background is run at once, on a copy of the input."""
        child = self.subshell()
        if not subshell.background:
            return self._checked(child.execute_as_process(subshell.body))
        child.streams[STDIN] = InputStream(self.stdin.text)
        if child.execute_as_process(subshell.body) != 0:
            self.has_failed_job = True
        return 0

    def _and_or(self, chain: nodes.AndOr) -> Status:
        left_holds = self._holds(chain.left)
        goes_on = left_holds if chain.operator == "&&" else not left_holds
        return self.execute(chain.right) if goes_on else self.status

    def _if(self, command: nodes.If) -> Status:
        return self.execute(command.then if self._holds(command.test) else command.otherwise)

    def _pipeline(self, pipeline: nodes.Pipeline) -> Status:
        stages = pipeline.stages
        if pipeline.negated:
            plain = stages[0] if len(stages) == 1 else nodes.Pipeline(stages, False)
            return status_of(not self._holds(plain))
        statuses = self._execute_stages(stages)
        status = statuses[-1]
        if "pipefail" in self.options:
            status = next((status for status in reversed(statuses) if not self.succeeded(status)), 0)
        self._checked(status)
        self.pipe_statuses = tuple(statuses)
        return status

    def _execute_stages(self, stages: tuple[Command, ...]) -> list[Status]:
        """Run each stage of a pipeline to its end in a subshell, on the output of the one before."""
        statuses: list[Status] = []
        stdin = self.streams[STDIN]
        for stage in stages[:-1]:
            output = OutputStream(self.run.budget.steps)
            child = self.subshell()
            child.streams[STDIN] = stdin
            child.streams[STDOUT] = output
            statuses.append(child.execute_as_process(stage))
            stdin = InputStream(output.text)
        if "lastpipe" in self.options:
            raise NotFollowed("uses lastpipe, which is not followed")
        child = self.subshell()
        child.streams[STDIN] = stdin
        return [*statuses, child.execute_as_process(stages[-1])]

    def _case(self, case: nodes.Case) -> Status:
        self.move_to(case.line)
        subject = words.expand(self, case.subject)
        status: Status = 0
        falls_through = False
        extended = "extglob" in self.options
        for item in case.items:
            self.move_to(item.line)
            if falls_through or any(
                words.matches(self, subject, pattern, extended=extended) for pattern in item.patterns
            ):
                status = self.execute(item.body)
                if item.terminator == ";;":
                    break
                falls_through = item.terminator == ";&"
        return status

    def _loop(self, rounds: Iterable[None], body: Command, step: Command | None = None) -> Status:
        """Execute a body once for each round, minding `break` and `continue`. `step` is the end of `for ((;;step))`."""
        self.loop_depth += 1
        try:
            return self._each_round(rounds, body, step)
        finally:
            self.loop_depth -= 1

    def _each_round(self, rounds: Iterable[None], body: Command, step: Command | None) -> Status:
        status: Status = 0
        for _ in rounds:
            try:
                status = self.execute(body)
            except Leave as leave:
                if leave.how in ("exit", "return"):
                    raise
                if leave.levels > 1:
                    leave.levels -= 1
                    raise
                if leave.how == "break":
                    return 0
                status = 0
            if step:
                self._holds(step)
        return status

    def _for(self, loop: nodes.For) -> Status:
        self.move_to(loop.line)
        return self._loop(self._rounds_of_for(loop), loop.body)

    def _rounds_of_for(self, loop: nodes.For) -> Iterator[None]:
        """Set the loop's variable to each item in turn, and yield for the body to run."""
        for field in words.fields(self, loop.words, as_list=True):
            items: Iterable[Text] = [field]
            if isinstance(field, Symbolic) and field.kind == "list":
                items = self.run.each(field)
            for item in items:
                self.assign(loop.name, item, per_round=True)
                yield

    def _while(self, loop: nodes.While) -> Status:
        def goes_on() -> bool:
            holds = self._holds(loop.test)
            return not holds if loop.until else holds

        return self._loop(self.run.rounds(goes_on), loop.body, loop.step)

    def _define_function(self, function: nodes.FunctionDefinition) -> Status:
        self.functions[function.name] = LocatedCode(function.body, self.origin)
        return 0

    def _double_brackets(self, test: nodes.Test) -> Status:
        self.move_to(test.line)
        return self._checked(double_brackets(self, test.words))

    def _calculation(self, command: nodes.Calculation) -> Status:
        """`(( expression ))`"""
        self.move_to(command.line)
        return self._checked(arithmetic.status(self, words.expand(self, command.expression)))

    def _unparsed(self, rest: nodes.Unparsed) -> Status:
        """The place where parsing stopped. Under dash, `run_shell` has made sure that Bash could parse it."""
        self.move_to(rest.line)
        if self.bash:
            raise NotFollowed("has syntax that could not be parsed")
        raise Leave("exit", self.fail_on_bashism("syntax that only Bash has", 2))

    def _redirected(self, command: nodes.Redirected) -> Status:
        body = command.body
        first_operator = command.redirects[0].operator
        is_lasting = isinstance(body, nodes.Simple) and body.words == _EXEC_ALONE
        unredirected, self.streams = self.streams, self.streams.copy()
        redirections = Redirections(self)
        try:
            if not all(map(redirections.apply, command.redirects)):
                return self._fail_to_redirect(is_output=">" in first_operator)
            if not isinstance(body, nodes.Simple):
                return self.execute(body)
            if not body.words and not body.assignments and first_operator == "<":  # $(<file)
                return self.print(self.run.read_all(self.stdin))
            return self._simple(body, unredirected)
        finally:
            if not is_lasting:
                self.streams = unredirected
            redirections.save_files(stay_open=is_lasting)

    def _fail_to_redirect(self, *, is_output: bool) -> Status:
        earlier_error = self.run.result.error_at
        status = self._checked(self.fail(1))
        if is_output:  # a log that is lost does not make a later deny the answer to an error
            self.run.result.error_at = earlier_error
        return status

    def _simple(self, command: nodes.Simple, unredirected: Streams | None = None) -> Status:
        """`name=value program arguments`. It is expanded with the streams as they were before its redirections."""
        self.move_to(command.line)
        self.substitution_status = 0
        redirected = self.streams
        unredirected = unredirected or redirected
        self.streams = unredirected
        argv = self._argv(command)
        if not argv:
            for assignment in command.assignments:
                assignments.assign(self, assignment)
            self.streams = redirected
            return self._checked(self.substitution_status)
        self.streams = redirected
        name = argv[0]
        if name in assignments.DECLARING and (self.bash or name not in BASH_ONLY):
            return self._checked(assignments.declare(self, argv, command.declared))
        if name == "jq" and self._tests_whether_jq_works(command, argv) and self.run.injects("jq", "crash"):
            return 1
        if command.assignments:
            return self._checked(self._invoke_with_variables(argv, command.assignments, unredirected))
        return self._checked(self.invoke(argv))

    def _argv(self, command: nodes.Simple) -> list[Text]:
        if not command.words:
            return []
        argv = words.fields(self, command.words[:1])
        # `set` and functions take their arguments apart again, so it matters that symbolic text may be several words.
        as_list = bool(argv) and (argv[0] == "set" or argv[0] in self.functions)
        return argv + words.fields(self, command.words[1:], as_list=as_list)

    def _tests_whether_jq_works(self, command: nodes.Simple, argv: list[Text]) -> bool:
        """Whether the script has a branch for this `jq` failing, into which a fault can be injected."""
        if self.condition is None or _deciding_command(self.condition) is not command:
            return False
        if "-e" in argv or "-er" in argv:  # then the status is the answer
            return False
        return ("installed", "jq") not in self.run.path.facts  # once found, it does not fail on a well-formed call

    def _invoke_with_variables(
        self, argv: list[Text], variables: tuple[nodes.Assignment, ...], unredirected: Streams
    ) -> Status:
        """Invoke a command with variables that are set and exported for it alone."""
        scope, exported, redirected = self.scope, self.exported, self.streams
        self.scope = VariableScope(self.run, scope)
        self.exported = exported | {assignment.name for assignment in variables}
        try:
            self.streams = unredirected
            for assignment in variables:
                assignments.assign(self, assignment, local=True)
            self.streams = redirected
            return self.invoke(argv)
        finally:
            self.scope, self.exported = scope, exported

    def invoke(self, argv: list[Text], *, functions: bool = True) -> Status:
        if not argv:
            return 0
        name, *arguments = argv
        if not isinstance(name, str):
            return self._start_program(argv)
        if functions and name in self.functions:
            return self._call_function(self.functions[name], arguments)
        if not self.bash and name in BASH_ONLY:
            return self.fail_on_bashism(name, 127)
        if functions and name in self.function_names:  # it is defined further down
            return self.fail(127)
        if name == "wait" and self.has_failed_job:
            raise NotFollowed("waits for a job in the background")
        folder, program = posixpath.split(name) if "/" in name else ("", name)
        if folder in SYSTEM_FOLDERS and program in _MODELLED:
            return _MODELLED[program](self, arguments)
        return self._start_program(argv)

    def _call_function(self, function: LocatedCode, arguments: list[Text]) -> Status:
        outer = self.scope
        self.scope = VariableScope(self.run, outer)
        try:
            return builtins.call(self, function, arguments)
        finally:
            self.scope = outer

    def _start_program(self, argv: list[Text]) -> Status:
        site = self.run.site
        status = self.run.setting.start(self.run, self.child_process(argv))
        self.run.site = site
        return status


_HANDLERS: dict[type, Callable[..., Status]] = {
    nodes.Simple: _ShellInterpreter._simple,
    nodes.Redirected: _ShellInterpreter._redirected,
    nodes.Pipeline: _ShellInterpreter._pipeline,
    nodes.AndOr: _ShellInterpreter._and_or,
    nodes.Block: _ShellInterpreter._block,
    nodes.Subshell: _ShellInterpreter._subshell,
    nodes.If: _ShellInterpreter._if,
    nodes.Case: _ShellInterpreter._case,
    nodes.For: _ShellInterpreter._for,
    nodes.While: _ShellInterpreter._while,
    nodes.FunctionDefinition: _ShellInterpreter._define_function,
    nodes.Test: _ShellInterpreter._double_brackets,
    nodes.Calculation: _ShellInterpreter._calculation,
    nodes.Unparsed: _ShellInterpreter._unparsed,
}
