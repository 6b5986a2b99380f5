"""Interpret a shell script."""

import posixpath
from collections.abc import Callable, Iterable, Iterator

from auditor.analysis.core import files
from auditor.analysis.core.process import InputStream, OutputStream, Process
from auditor.analysis.core.run import Run, VariableScope
from auditor.analysis.core.values import List, NotFollowed, SourceLine, Symbolic, Text, join
from auditor.analysis.shell import arithmetic, builtins, words
from auditor.analysis.shell.conditions import double_brackets
from auditor.analysis.shell.state import Code, Leave, Shell, Status
from auditor.analysis.shell.utilities import SYSTEM_FOLDERS, UTILITIES
from auditor.syntax.shell import nodes
from auditor.syntax.shell.nodes import Command
from auditor.syntax.shell.parser import parse_shell

_DESCRIPTORS = {
    "/dev/stdout": 1,
    "/dev/stderr": 2,
    "/dev/fd/1": 1,
    "/dev/fd/2": 2,
    **dict.fromkeys(files.STDIN_NAMES, 0),
}


def run_shell(run: Run, process: Process, source: str, origin: SourceLine, flags: list[Text], *, bash: bool) -> Status:
    """`origin` is the first line of `source`, and `flags` are options for `set`."""
    streams: dict[int, InputStream | OutputStream] = {0: process.stdin, 1: process.stdout, 2: process.stderr}
    shell = _Machine(run, process, origin, bash, VariableScope(run), process.argv[1:], streams, origin.file)
    script = parse_shell(source, bash=bash)
    if not bash and _is_cut(script) and _is_cut(parse_shell(source, bash=True)):
        raise NotFollowed("has syntax that could not be parsed")
    written = (command.name for command in script.commands if type(command) is nodes.Function)
    shell.own_names = {name for name in written if name not in builtins.BUILTINS and name not in UTILITIES}
    try:
        builtins.set_options(shell, flags)
    except Leave as leave:
        return leave.status
    return shell.to_the_end(script)


def _is_cut(script: nodes.Block) -> bool:
    return any(isinstance(command, nodes.Unparsed) for command in script.commands[-1:])


def _deciding(command: Command) -> Command:
    """The simple command whose status a compound one has."""
    while True:
        if isinstance(command, nodes.Pipeline | nodes.Block) and command[0]:
            command = command[0][-1]
        elif isinstance(command, nodes.Redirected):
            command = command.body
        elif isinstance(command, nodes.Simple) and command.assignments and not command.words:
            last = command.assignments[-1].value[-1:]
            if not last or not isinstance(last[0], nodes.Substitution):
                return command
            command = last[0].body
        else:
            return command


class _Machine(Shell):
    own_names: set[str]

    def to_the_end(self, command: Command) -> Status:
        try:
            status = self.execute(command)
        except Leave as leave:
            status = leave.status
        if trap := self.traps.pop("EXIT", None):
            self.status = status
            try:
                self.within(trap)
            except Leave as leave:
                status = leave.status
        return status

    def execute(self, command: Command) -> Status:
        self.run.spend()
        self.status = _HANDLERS[type(command)](self, command)
        return self.status

    def _unless_fatal(self, status: Status) -> Status:
        """Apply `set -e` and the ERR trap."""
        trap = self.traps.get("ERR") if not self.returnable or "errtrace" in self.options else None
        if status == 0 or self.tested or not (trap or "errexit" in self.options) or self.succeeded(status):
            return status
        if trap:
            self.status = status
            del self.traps["ERR"]
            self.within(trap)
            self.traps["ERR"] = trap
        if "errexit" in self.options:
            raise Leave("exit", status)
        return status

    def _holds(self, command: Command) -> bool:
        outer, self.checked = self.checked, _deciding(command)
        self.tested += 1
        try:
            holds = self.succeeded(self.execute(command))
        finally:
            self.tested -= 1
            self.checked = outer
        self.status = 0 if holds else self.status
        return holds

    def _block(self, block: nodes.Block) -> Status:
        for command in block.commands:
            self.execute(command)
        return self.status if block.commands else 0

    def _subshell(self, subshell: nodes.Subshell) -> Status:
        child = self.copy()
        if subshell.background:
            child.streams[0] = InputStream(self.stdin.text)
        status = child.to_the_end(subshell.body)
        if subshell.background and status != 0:
            self.options.add("a job failed")
        return 0 if subshell.background else self._unless_fatal(status)

    def _and_or(self, chain: nodes.AndOr) -> Status:
        return self.execute(chain.right) if self._holds(chain.left) == (chain.operator == "&&") else self.status

    def _if(self, command: nodes.If) -> Status:
        return self.execute(command.then if self._holds(command.test) else command.otherwise)

    def _pipeline(self, pipeline: nodes.Pipeline) -> Status:
        if pipeline.negated:
            stages = pipeline.stages
            return int(self._holds(stages[0] if len(stages) == 1 else nodes.Pipeline(stages, False)))
        stdin, statuses = self.streams[0], list[Status]()
        for stage in pipeline.stages[:-1]:
            child = self.copy()
            child.streams[0], output = stdin, OutputStream(self.run.budget.steps)
            child.streams[1] = output
            statuses.append(child.to_the_end(stage))
            stdin = InputStream(output.text)
        if "lastpipe" in self.options:
            raise NotFollowed("uses lastpipe, which is not followed")
        child = self.copy()
        child.streams[0] = stdin
        statuses.append(child.to_the_end(pipeline.stages[-1]))
        self.assign(
            "PIPESTATUS", List([str(code) if isinstance(code, int) else code for code in statuses]), quietly=True
        )
        failed = (status for status in reversed(statuses) if not self.succeeded(status))
        return self._unless_fatal(next(failed, 0) if "pipefail" in self.options else statuses[-1])

    def _case(self, case: nodes.Case) -> Status:
        self.at(case.line)
        subject, falling = words.expand(self, case.subject), False
        status: Status = 0
        for item in case.items:
            self.at(item.line)
            if falling or any(words.matches(self, subject, pattern) for pattern in item.patterns):
                status, falling = self.execute(item.body), item.terminator == ";&"
                if item.terminator == ";;":
                    break
        return status

    def _loop(self, rounds: Iterable[object], body: Command, step: Command | None = None) -> Status:
        status: Status = 0
        for _ in rounds:
            try:
                status = self.execute(body)
            except Leave as leave:
                if leave.how in ("exit", "return") or leave.levels > 1:
                    leave.levels -= 1
                    raise
                if leave.how == "break":
                    return 0
                status = 0
            if step:
                self._holds(step)
        return status

    def _for(self, loop: nodes.For) -> Status:
        self.at(loop.line)

        def rounds() -> Iterator[None]:
            for field in words.fields(self, loop.words, listing=True):
                for item in self.run.each(field) if isinstance(field, Symbolic) and field.kind == "list" else [field]:
                    self.assign(loop.name, item, quietly=True)
                    yield

        return self._loop(rounds(), loop.body)

    def _while(self, loop: nodes.While) -> Status:
        return self._loop(self.run.rounds(lambda: self._holds(loop.test) != loop.until), loop.body, loop.step)

    def _function(self, function: nodes.Function) -> Status:
        self.functions[function.name] = Code(function.body, self.origin)
        return 0

    def _test(self, test: nodes.Test) -> Status:
        self.at(test.line)
        return self._unless_fatal(double_brackets(self, test.words))

    def _calculation(self, command: nodes.Calculation) -> Status:
        self.at(command.line)
        return self._unless_fatal(
            int(self.succeeded(arithmetic.evaluate(self, words.expand(self, command.expression))))
        )

    def _unparsed(self, rest: nodes.Unparsed) -> Status:
        self.at(rest.line)
        if self.bash:
            raise NotFollowed("has syntax that could not be parsed")
        raise Leave("exit", self.lacks("syntax that only Bash has", 2))

    def _redirected(self, command: nodes.Redirected) -> Status:
        outer, self.streams = self.streams, dict(self.streams)
        written: list[tuple[Text, OutputStream | None]] = []
        body = command.body
        lasting = isinstance(body, nodes.Simple) and body.words == ((nodes.Plain("exec", False),),)
        try:
            if not all(self._redirect(redirect, written) for redirect in command.redirects):
                earlier = self.run.result.error_at
                status = self._unless_fatal(self.complain(1))
                if ">" in command.redirects[0].operator:  # a log that is lost does not make a later deny an accident
                    self.run.result.error_at = earlier
                return status
            if isinstance(body, nodes.Simple):
                if not body.words and not body.assignments and command.redirects[0].operator == "<":  # $(<file)
                    return self.print(self.run.read_all(self.stdin))
                return self._simple(body, outer)
            return self.execute(body)
        finally:
            self.streams = self.streams if lasting else outer
            for path, output in written:
                files.write(self.run, self.process.folder, path, output.text if output and not lasting else None)

    def _redirect(self, redirect: nodes.Redirect, written: list[tuple[Text, OutputStream | None]]) -> bool:
        self.at(redirect.line)
        operator, target = redirect.operator, words.expand(self, redirect.target)
        stream: InputStream | OutputStream | None
        if operator.startswith("<<"):
            self.at(redirect.line)
            stream = InputStream(join(target, "\n") if operator == "<<<" else target, self.run.site)
        elif isinstance(target, str) and operator[-1] == "&" and target.isdecimal():
            stream = self.streams.get(int(target[:4]))
        elif isinstance(target, str) and target in _DESCRIPTORS:
            stream = self.streams.get(_DESCRIPTORS[target])
        elif operator == "<":
            content = files.read(self.run, self.process.folder, target)
            stream = None if content is None else InputStream(content)
        elif not files.has_folder(self.run, self.process.folder, target):
            stream = None
        else:
            stream = OutputStream(self.run.budget.steps + 1_000_000)  # nothing reads it in this round of a loop
            written += [(target, None if ">>" in operator else stream)] if target not in ("/dev/null", "-") else []
        if stream:
            self.streams |= dict.fromkeys((1, 2) if operator[0] == "&" else (redirect.descriptor,), stream)
        return stream is not None

    def _simple(
        self, command: nodes.Simple, unredirected: dict[int, InputStream | OutputStream] | None = None
    ) -> Status:
        """Words and assignments are expanded before the command's redirections apply."""
        self.at(command.line)
        self.substituted, streams = 0, self.streams
        self.streams = unredirected or streams
        argv = words.fields(self, command.words[:1])
        # These take their arguments apart again, so it matters that unknown text may be several words.
        argv += words.fields(
            self, command.words[1:], listing=bool(argv) and (argv[0] == "set" or argv[0] in self.functions)
        )
        for assignment in () if argv else command.assignments:
            words.assign(self, assignment)
        self.streams = streams
        if not argv:
            return self._unless_fatal(self.substituted)
        if argv[0] in builtins.DECLARING and (self.bash or argv[0] not in builtins.BASH_ONLY):
            return self._unless_fatal(builtins.declare(self, argv, command.declared))
        if (
            argv[0] == "jq"
            and command is self.checked
            and not {"-e", "-er"} & {*argv}
            and ("installed", "jq") not in self.run.path.facts  # it does not fail on a well-formed call
            and self.run.injects("jq", "crash")
        ):
            return 1
        if not command.assignments:
            return self._unless_fatal(self.invoke(argv))
        outer, exported = self.scope, self.exported
        self.scope, self.exported = (
            VariableScope(self.run, outer),
            {*exported, *(given.name for given in command.assignments)},
        )
        try:
            self.streams = unredirected or streams
            for assignment in command.assignments:
                words.assign(self, assignment, local=True)
            self.streams = streams
            status = self.invoke(argv)
        finally:
            self.scope, self.exported = outer, exported
        return self._unless_fatal(status)

    def invoke(self, argv: list[Text], *, functions: bool = True) -> Status:
        if not argv:
            return 0
        name, *arguments = argv
        if isinstance(name, str):
            if functions and name in self.functions:
                outer, self.scope = self.scope, VariableScope(self.run, self.scope)
                try:
                    return builtins.call(self, self.functions[name], arguments)
                finally:
                    self.scope = outer
            if not self.bash and name in builtins.BASH_ONLY:
                return self.lacks(name, 127)
            if functions and name in self.own_names:  # a function that is defined further down
                return self.complain(127)
            if name == "wait" and "a job failed" in self.options:
                raise NotFollowed("waits for a job in the background")
            folder, program = posixpath.split(name) if "/" in name else ("", name)
            if folder in SYSTEM_FOLDERS and (builtin := builtins.BUILTINS.get(program) or UTILITIES.get(program)):
                return builtin(self, arguments)
        site = self.run.site
        status = self.run.setting.start(self.run, self.child(argv))
        self.run.site = site
        return status


_HANDLERS: dict[type, Callable[..., Status]] = {
    nodes.Simple: _Machine._simple,
    nodes.Redirected: _Machine._redirected,
    nodes.Pipeline: _Machine._pipeline,
    nodes.AndOr: _Machine._and_or,
    nodes.Block: _Machine._block,
    nodes.Subshell: _Machine._subshell,
    nodes.If: _Machine._if,
    nodes.Case: _Machine._case,
    nodes.For: _Machine._for,
    nodes.While: _Machine._while,
    nodes.Function: _Machine._function,
    nodes.Test: _Machine._test,
    nodes.Calculation: _Machine._calculation,
    nodes.Unparsed: _Machine._unparsed,
}
