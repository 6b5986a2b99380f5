"""Rules about commands. A rule is parsed as a call is, so both are compared in one spelling."""

from __future__ import annotations

from auditor.effects.disk import Disk
from auditor.effects.expansion import Expander
from auditor.effects.model import NOTHING, Execution, Option, ProgramRun, Text
from auditor.effects.process import Context, State, assignment, is_assignment
from auditor.effects.programs import ProgramArguments, Programs
from auditor.matching.gitignore import stars_match
from auditor.syntax.shell import nodes
from auditor.syntax.shell.parser import parse_shell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

_INTERPRETERS = ("interpreters.shell", "interpreters.source", "interpreters.evaluate", "interpreters.powershell")
_FILE_ROLES = ("read", "write", "remove", "tree", "format", "make", "peek")


class CommandRule:
    """Raises ValueError, with a clause, for text that is no command."""

    def __init__(self, text: str, programs: Programs, disk: Disk | None = None) -> None:
        self._programs = programs
        self._disk = disk or Disk("/project", "/home/user")
        self.stages: list[Stage] = []
        self.is_pipeline = False  # otherwise several stages only have to be in one line
        self._add(parse_shell(text, bash=True))
        if not self.stages:
            raise ValueError("starts no program")

    def _add(self, command: nodes.Command) -> None:
        if isinstance(command, nodes.Simple):
            self._add_simple(command)
        elif isinstance(command, nodes.Pipeline):
            self.is_pipeline = True
            self._add_each(command.stages)
        elif isinstance(command, nodes.Block):
            self._add_each(command.commands)
        elif isinstance(command, nodes.AndOr):
            self._add_each([command.left, command.right])
        elif isinstance(command, nodes.Redirected):
            raise ValueError("has a redirection. Forbid the file under `write` or `read`")
        elif isinstance(command, nodes.Unparsed):
            raise ValueError("is not a shell command: a quote or a bracket is not closed")
        else:
            raise ValueError("is not a simple command or a pipeline")

    def _add_each(self, commands: Sequence[nodes.Command]) -> None:
        for command in commands:
            self._add(command)

    def _add_simple(self, command: nodes.Simple) -> None:
        words = list(command.words)
        feeding = [piece for word in words for piece in word if isinstance(piece, nodes.Substitution)]
        if feeding:  # `bash -c "$(curl)"` is another way to write `curl | bash`
            self.is_pipeline = True
            self._add(feeding[0].body)
            words = words[:1]
        expander = Expander(self._disk, State(self._disk.root), Context(), lambda _: NOTHING)
        variables = {each.name: expander.text(each.value) for each in (*command.assignments, *command.declared)}
        texts = [expander.text(word) for word in words]
        if not texts or command.declared:  # the variable alone, for any program
            texts = [Text("*")]
        self.stages.append(Stage(texts, variables, self._programs, self._disk))

    def matches(self, effect: ProgramRun | Execution, line: Sequence[ProgramRun]) -> bool:
        """`line` has all the commands of the call."""
        *earlier, last = self.stages
        if self.is_pipeline and last.interpreter:
            if not isinstance(effect, Execution) or last.interpreter != effect.interpreter:
                return False
            return _in_order(earlier, effect.sources)
        if not isinstance(effect, ProgramRun) or not last.matches(effect):
            return False
        return _in_order(earlier, effect.fed.upstream if self.is_pipeline else line)

    def excepts(self, run: ProgramRun) -> bool:
        return len(self.stages) == 1 and self.stages[0].matches(run, exactly=True)


def _in_order(stages: Sequence[Stage], runs: Sequence[ProgramRun]) -> bool:
    remaining = iter(runs)
    return all(any(map(stage.matches, remaining)) for stage in stages)


class Stage:
    """One command of a rule."""

    def __init__(self, words: Sequence[Text], variables: Mapping[str, Text], programs: Programs, disk: Disk) -> None:
        self._disk = disk
        self._variables = dict(variables)
        self._launchers: list[ProgramRun] = []  # as `sudo` in `sudo rm`
        arguments = programs.parse(words)
        while launched := _launched(arguments):
            if not arguments.entry.get("implied"):
                self._launchers.append(arguments.run)
            while len(launched) > 1 and is_assignment(launched[0]):
                name, value = assignment(launched.pop(0))
                self._variables[name] = value
            arguments = programs.parse(launched)
        self._entry = arguments.entry
        self._roles = [role for role, _ in arguments.roles()]
        self.run = arguments.run

        # Quoted text with a space may be anywhere: which option carries it does not matter.
        values = [option.value for option in self.run.options if option.value]
        self._texts = [_plain(text) for text in (*self.run.operands, *values) if " " in text]
        self._options = [option for option in self.run.options if " " not in (option.value or "")]
        self._operands = [operand for operand in self.run.operands if " " not in operand]
        while self._operands[-1:] == ["*"]:  # further arguments are implied anyway
            self._operands.pop()

        self.interpreter = ""  # where the command is a bare interpreter, which runs what it is fed
        if not self._texts and self._operands in ([], ["-"]):
            if self._entry.get("model") in _INTERPRETERS:
                self.interpreter = "sh"
            elif self._entry.get("model") == "interpreters.interpreter" and not self._options:
                self.interpreter = self.run.program

    def matches(self, run: ProgramRun, *, exactly: bool = False) -> bool:
        """With `exactly`, as for an exception, no operand is skipped and every file must be one that it names."""
        wanted = self.run
        if not stars_match(wanted.program, run.program) or (run.dry and not wanted.dry):
            return False
        if run.subcommands[: len(wanted.subcommands)] != wanted.subcommands:
            return False
        return (
            self._has_operands(run, exactly)
            and all(_has_option(run, option) for option in self._options)
            and all(_has_text(run, text) for text in self._texts)
            and all(_has_variable(run, name, value) for name, value in self._variables.items())
            and all(_is_launched_by(run, launcher) for launcher in self._launchers)
        )

    def _has_operands(self, run: ProgramRun, exactly: bool) -> bool:
        further = [Text(name) for name in run.subcommands[len(self.run.subcommands) :]]
        given = [*further, *run.operands]
        if exactly and self._operands and set(self._roles) & set(_FILE_ROLES):
            return bool(given) and all(any(self._same(w, word, run) for w in self._operands) for word in given)
        # To an unknown program, `--env prod` and `--env=prod` may be the same.
        attached = [option.value for option in run.options if option.role in ("unlisted", "any") and option.value]
        pending = list(self._operands)
        for index in sorted(self.run.doubtful, reverse=True):
            if index < len(pending) and any(stars_match(pending[index], value) for value in attached):
                del pending[index]
        is_ordered = "commands" in self._entry or bool(self._entry.get("ordered"))
        must_be_next = exactly or is_ordered  # where the first operand is a subcommand
        if given[:1] == ["help"] and pending[:1] not in ([], ["help"]):
            return False
        for index, word in enumerate(given):
            if pending and self._same(pending[0], word, run):
                pending.pop(0)
                must_be_next = exactly
            elif pending and must_be_next and index - len(further) not in run.doubtful:
                return False
        return not pending

    def _same(self, wanted: Text, word: Text, run: ProgramRun) -> bool:
        if stars_match(wanted, word) or word.startswith(f"{wanted}@"):
            return True
        if "\0" in word:  # no path has one
            return False
        path = self._disk.absolute(wanted, self._disk.root)
        # To take everything in a folder, as with `/*`, is to take the folder.
        spellings = [word, word.glob.removesuffix("*") or "."] if word.glob.rpartition("/")[2] == "*" else [word]
        return any(stars_match(path, self._disk.absolute(spelling, run.folder)) for spelling in spellings)


def _launched(arguments: ProgramArguments) -> list[Text]:
    """The command that a rule's launcher starts. Empty where it is no launcher."""
    operands = list(arguments.run.operands)
    if arguments.entry.get("model") in ("interpreters.interpreter", "interpreters.shell"):
        if module := arguments.value("--module"):
            return [module, *operands]
        is_script = operands and "." in operands[0] and not arguments.has("-c", "--code", "-s")
        return operands if is_script else []
    command = [word for role, word in arguments.roles() if role == "command"]
    return [] if command == ["*"] or "commands" in arguments.entry else command


def _is_launched_by(run: ProgramRun, launcher: ProgramRun) -> bool:
    return any(
        (outer.program, outer.subcommands) == (launcher.program, launcher.subcommands) for outer in run.cause.within
    )


def _has_option(run: ProgramRun, wanted: Option) -> bool:
    named = [option for option in run.options if stars_match(wanted.name, option.name)]
    if wanted.role == "unlisted" and not named and not wanted.name.startswith("--") and 2 < len(wanted.name) <= 4:
        return True  # `-rf` to an unknown program: its letters are asked for one by one
    if not wanted.value:
        return bool(named)
    if wanted.role == "unlisted" and named and any(stars_match(wanted.value, run.operands[at]) for at in run.doubtful):
        return True
    return any(stars_match(wanted.value.lower(), (option.value or "").lower()) for option in named)


def _has_text(run: ProgramRun, text: str) -> bool:
    values = [option.value for option in run.options if option.value]
    places = [*run.operands, *values, " ".join(run.operands)]
    return any(stars_match(f"*{text}*", _plain(place)) for place in (*places, run.fed.text))


def _plain(text: str) -> str:
    """In one letter case, with single spaces."""
    start = " " if text[:1].isspace() else ""
    end = " " if text[-1:].isspace() else ""
    return start + " ".join(text.lower().split()) + end


def _has_variable(run: ProgramRun, name: str, value: str) -> bool:
    given = run.environment.get(name)
    if given is None:  # make, rake and their like also take a variable as an argument
        return any(stars_match(f"{name}={value}", operand) for operand in run.operands)
    return stars_match(value, given)
