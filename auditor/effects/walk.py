"""Walk a command line's parse tree, and collect its effects.

Every branch is walked. The walk follows the folder, variables, the branch and text that is visibly passed on.
"""

from __future__ import annotations

from auditor.effects.disk import Disk
from auditor.effects.expansion import Expander
from auditor.effects.launching import start
from auditor.effects.listing import Watch
from auditor.effects.model import (
    NOTHING,
    Opaque,
    Output,
    Shown,
    Text,
    UnreadableCallError,
    concatenated,
    joined,
    output_of,
    unknown,
)
from auditor.effects.process import Context, Files, Outcome, Shell, State
from auditor.effects.programs import Programs
from auditor.syntax.shell import nodes
from auditor.syntax.shell.parser import parse_shell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import Any

_SPARE_STEPS = 50_000  # for loops, beyond one step for each character of the line
_EXPORT, _ENV = (nodes.Plain("export", False),), (nodes.Plain("env", False),)


class Walk(Shell):
    def __init__(self, programs: Programs, disk: Disk, watch: Watch) -> None:
        super().__init__(programs, disk, watch)
        self._steps_left = _SPARE_STEPS
        self._running_functions: set[str] = set()

    def line(self, text: str, folder: str, *, strict: bool = True) -> None:
        """Add the effects of a command line. Raises UnreadableCallError, if `strict` also where it is not Bash."""
        self._steps_left += len(text)
        if strict:
            output = self.script(Text(text), State(folder), Context()).output
        else:
            output = self._walk(parse_shell(text, bash=True), [State(folder)], Context()).output
        self.effects += [Shown(run, run.cause) for run in output.carried]

    def script(self, text: Text, state: State, context: Context) -> Outcome:
        tree = parse_shell(text, bash=True)
        last = tree.commands[-1] if tree.commands else None
        if isinstance(last, nodes.Unparsed) and context.cause.certain and not text.gap:
            raise UnreadableCallError(f"line {last.line + 1} is not valid Bash. Is a quote or a bracket left open?")
        return self._walk(tree, [state], context)

    def launch(self, words: Sequence[Text], state: State, context: Context) -> Outcome:
        self._step()
        return start(self, words, state, context)

    def _step(self) -> None:
        self._steps_left -= 1
        if self._steps_left < 0:
            raise UnreadableCallError("it has too many steps to follow. Split it into several calls")

    def _walk(self, command: nodes.Command, states: Sequence[State], context: Context) -> Outcome:
        self._step()
        handler = _HANDLERS[type(command)]
        return _merged([handler(self, command, state, context) for state in states])

    def _expander(self, state: State, context: Context) -> Expander:
        return Expander(self.disk, state, context, lambda body: self._walk(body, [state], context).output)

    def _loading_expander(self, state: State, context: Context) -> Expander:
        """For words that only give variables their values."""

        def capture(body: nodes.Command) -> Output:
            from auditor.effects.loading import as_loaded
            from auditor.effects.models.builtins import is_traced

            first_effect = len(self.effects)
            output = self._walk(body, [state], context).output
            return output if is_traced(state, context.cause) else as_loaded(self, first_effect, output)

        return Expander(self.disk, state, context, capture)

    def _block(self, command: nodes.Block, state: State, context: Context) -> Outcome:
        states = [state]
        outcome = Outcome(states)
        outputs = []
        for inner in command.commands:
            outcome = self._walk(inner, states, context)
            outputs.append(outcome.output)
            states = _either_way(outcome) or states  # what follows an `exit` is judged too
        return outcome._replace(output=concatenated(outputs))

    def _and_or(self, command: nodes.AndOr, state: State, context: Context) -> Outcome:
        links = []
        first: nodes.Command = command
        while isinstance(first, nodes.AndOr):  # a long chain would overflow the stack
            links.append(first)
            first = first.left
        outcome = self._walk(first, [state], context)
        outputs = [outcome.output]
        for link in reversed(links):
            succeeded, failed = outcome.succeeded, outcome.failed
            if link.operator == "&&":
                right = self._walk(link.right, succeeded or failed or [state], context)
                outcome = Outcome(right.succeeded, _distinct([*right.failed, *failed]))
            else:
                right = self._walk(link.right, failed or succeeded or [state], context)
                outcome = Outcome(_distinct([*succeeded, *right.succeeded]), right.failed)
            outputs.append(right.output)
        return outcome._replace(output=concatenated(outputs))

    def _pipeline(self, command: nodes.Pipeline, state: State, context: Context) -> Outcome:
        output = context.stdin
        for stage in command.stages:
            outcome = self._walk(stage, [state], context._replace(stdin=output))
            output = Output(_text_of(outcome.output), outcome.output.carried, output.upstream + outcome.output.upstream)
            state = _after_subshell(state, outcome)
        may_fail = command.negated or bool(outcome.failed)
        return Outcome([state], [state] if may_fail else [], output)

    def _subshell(self, command: nodes.Subshell, state: State, context: Context) -> Outcome:
        outcome = self._walk(command.body, [state], context)
        failed = [state] if outcome.failed else []
        return Outcome([_after_subshell(state, outcome)], failed, outcome.output)

    def _if(self, command: nodes.If, state: State, context: Context) -> Outcome:
        test = self._walk(command.test, [state], context)
        then = self._walk(command.then, test.succeeded or [state], context)
        otherwise = self._walk(command.otherwise, test.failed or [state], context)
        return _merged([Outcome([], [], test.output), then, otherwise])

    def _case(self, command: nodes.Case, state: State, context: Context) -> Outcome:
        expander = self._expander(state, context)
        for word in [command.subject, *(pattern for item in command.items for pattern in item.patterns)]:
            expander.text(word)
        return _merged([Outcome([state]), *(self._walk(item.body, [state], context) for item in command.items)])

    def _for(self, command: nodes.For, state: State, context: Context) -> Outcome:
        states = [state]
        outputs = []
        values = self._expander(state, context).fields(command.words)
        for value in Files(self, state.folder, context).worth_following(values) or [unknown()]:
            outcome = self._walk(command.body, [each.with_variable(command.name, value) for each in states], context)
            outputs.append(outcome.output)
            states = _either_way(outcome) or states
        return Outcome(states, [], concatenated(outputs))

    def _while(self, command: nodes.While, state: State, context: Context) -> Outcome:
        """One round for each line that is fed to the loop, as to `while read`."""
        states = [state]
        outputs = []
        lines = context.stdin.text.pieces("\n")
        for line in Files(self, state.folder, context).worth_following(lines) or [unknown()]:
            test = self._walk(command.test, states, context._replace(stdin=output_of(line)))
            body = self._walk(command.body, test.succeeded or states, context._replace(stdin=NOTHING))
            outputs.append(body.output)
            states = _either_way(body) or states
        return Outcome(_distinct([*states, state]), [], concatenated(outputs))

    def _function(self, command: nodes.FunctionDefinition, state: State, context: Context) -> Outcome:
        # The body is judged here too, since something that is not followed may call it.
        self._walk(command.body, [state], context._replace(cause=context.cause.possible()))
        return Outcome([state._replace(functions={**state.functions, command.name: command.body})])

    def _test(self, command: nodes.Test | nodes.Calculation, state: State, context: Context) -> Outcome:
        words = command.words if isinstance(command, nodes.Test) else [command.expression]
        for word in words:
            self._expander(state, context).text(word)
        return Outcome([state], [state])

    def _unparsed(self, command: nodes.Unparsed, state: State, context: Context) -> Outcome:
        self.effects.append(Opaque("text that is not Bash", context.cause))
        return Outcome([state])

    def _redirected(self, command: nodes.Redirected, state: State, context: Context) -> Outcome:
        expander = self._expander(state, context)
        files = Files(self, state.folder, context)
        stdin = context.stdin
        written = []
        for redirect in command.redirects:
            if redirect.operator.startswith("<<"):
                stdin = output_of(expander.text(redirect.target))
                continue
            for target in expander.fields([redirect.target]):
                if redirect.operator.endswith("&") and not target.strip("0123456789-"):
                    continue  # another descriptor
                if "<" in redirect.operator:
                    files.access("read", target)
                    stdin = files.content([target])
                if ">" in redirect.operator:
                    written.append((redirect, target))
        targets = [target for _, target in written]
        if isinstance(command.body, nodes.Simple):  # its globs are expanded before the files are opened
            self._step()
            outcome = self._simple(command.body, state, context._replace(stdin=stdin), targets)
        else:
            files.open_for_writing(targets)
            outcome = self._walk(command.body, [state], context._replace(stdin=stdin))
        shown = outcome.output
        for redirect, target in written:
            content = outcome.output if redirect.descriptor == 1 else Output()
            if redirect.operator.endswith(">>"):
                content = concatenated([files.content([target]), content])
            files.remember(target, content)
            if redirect.descriptor == 1 and target not in ("/dev/stdout", "/dev/stderr", "/dev/tty"):
                shown = NOTHING
        return outcome._replace(output=shown)

    def _simple(self, command: nodes.Simple, state: State, context: Context, targets: Sequence[Text] = ()) -> Outcome:
        """`targets` are the files that its output is redirected to."""
        loading = _loading_words(command.words)
        words = self._loading_expander(state, context).fields(command.words[:loading])
        words += self._expander(state, context).fields(command.words[loading:])
        assigned = self._assigned([*command.assignments, *command.declared], state, context)
        Files(self, state.folder, context).open_for_writing(targets)
        if command.declared:
            names = [Text(each.name) for each in command.declared]
            return self.launch([*words, *names], assigned, context)
        if not words:
            return Outcome([assigned], [], NOTHING if command.assignments else context.stdin)  # as in `$(<file)`
        settings = {each.name: joined(assigned.variables[each.name], " ") for each in command.assignments}
        context = context._replace(environment={**context.environment, **settings})
        if words[0] in state.functions and words[0] not in self._running_functions:
            return self._call(words, state, context)
        return self.launch(words, state, context)

    def _assigned(self, assignments: Iterable[nodes.Assignment], state: State, context: Context) -> State:
        for assignment in assignments:
            expander = self._loading_expander(state, context)
            earlier = list(state.variables.get(assignment.name, ()))
            if assignment.array is not None:
                values = expander.fields(assignment.array)
                if assignment.appends:
                    values = earlier + values
            elif assignment.subscript:
                expander.text(assignment.subscript)
                values = [*earlier, expander.text(assignment.value)]
            elif assignment.appends:
                values = [joined([*earlier[:1], expander.text(assignment.value)])]
            else:
                values = [expander.text(assignment.value)]
            state = state.with_variable(assignment.name, *values)
        return state

    def _call(self, words: Sequence[Text], state: State, context: Context) -> Outcome:
        name = words[0]
        self._running_functions.add(name)
        outcome = self._walk(state.functions[name], [state.with_variable("@", *words[1:])], context)
        self._running_functions.remove(name)
        parameters = state.variables.get("@", (unknown("$@"),))
        states = [each.with_variable("@", *parameters) for each in _either_way(outcome) or [state]]
        return Outcome(states, [], outcome.output)


_HANDLERS: dict[type, Callable[[Walk, Any, State, Context], Outcome]] = {
    nodes.Simple: Walk._simple,
    nodes.Redirected: Walk._redirected,
    nodes.Pipeline: Walk._pipeline,
    nodes.AndOr: Walk._and_or,
    nodes.Block: Walk._block,
    nodes.Subshell: Walk._subshell,
    nodes.If: Walk._if,
    nodes.Case: Walk._case,
    nodes.For: Walk._for,
    nodes.While: Walk._while,
    nodes.FunctionDefinition: Walk._function,
    nodes.Test: Walk._test,
    nodes.Calculation: Walk._test,
    nodes.Unparsed: Walk._unparsed,
}


def _loading_words(words: Sequence[nodes.Word]) -> int:
    """How many of a command's first words only set variables, as in `export $(…)` and `env $(…) npm start`."""
    if not words or words[0] not in (_EXPORT, _ENV):
        return 0
    if words[0] == _EXPORT:
        return len(words)
    count = 1
    while count < len(words) and all(isinstance(piece, nodes.Substitution) for piece in words[count]):
        count += 1
    return count


def _text_of(output: Output) -> Callable[[], Text]:
    return lambda: output.text


def _after_subshell(before: State, outcome: Outcome) -> State:
    """A subshell's folder and variables end with it. The branch that it checked out stays."""
    return before._replace(git=outcome.succeeded[-1].git) if outcome.succeeded else before


def _either_way(outcome: Outcome) -> list[State]:
    return _distinct([*outcome.succeeded, *outcome.failed])


def _merged(outcomes: Sequence[Outcome]) -> Outcome:
    if len(outcomes) == 1:
        return outcomes[0]
    succeeded = _distinct([state for outcome in outcomes for state in outcome.succeeded])
    failed = _distinct([state for outcome in outcomes for state in outcome.failed])
    return Outcome(succeeded, failed, concatenated(outcome.output for outcome in outcomes))


def _distinct(states: list[State]) -> list[State]:
    """Those that add a folder, a branch or a value. To keep every combination would take exponential time."""
    if len(states) < 2:
        return states
    kept = []
    seen: set[object] = set()
    for state in states:
        facts = {state.folder, tuple(state.git.branches.items()), *state.variables.items(), *state.functions}
        if not facts <= seen:
            kept.append(state)
            seen |= facts
    return kept
