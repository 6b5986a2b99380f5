"""Programs as data, and a command's words taken apart by that data. programs/README.md describes an entry."""

from __future__ import annotations

from auditor.effects.model import Option, ProgramRun, Text
from auditor.matching.gitignore import stars_match
from auditor.syntax.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Any

_PASSED_TO_SUBCOMMANDS = ("style", "abbreviates", "dry", "help")
_SWITCHED_OFF = ("false", "none")


class Spelling(Record):
    """One option of a program."""

    name: str
    roles: Sequence[str] = ()  # one for each value that it takes
    attached: bool = False  # it has a value only where that is in the same word


class ProgramArguments(Record):
    """A command, with the entry that describes it."""

    run: ProgramRun
    entry: Mapping[str, Any]
    words: Sequence[Text]  # as given, after the program
    before_separator: int | None = None  # how many operands stand before `--`

    def has(self, *names: str) -> bool:
        return any(option.name in names for option in self.run.options)

    def values(self, *names: str) -> list[Text]:
        return [option.value for option in self.run.options if option.name in names and option.value is not None]

    def value(self, *names: str) -> Text | None:
        values = self.values(*names)
        return values[-1] if values else None

    def fits(self, condition: str) -> bool:
        """Each word of a condition is an option, an option with a value, or an operand. `*` is a wildcard."""
        for word in condition.split():
            name, _, wanted = word.partition("=")
            if not word.startswith("-"):
                found = any(stars_match(word, operand) for operand in self.run.operands)
            elif wanted:
                found = any(stars_match(wanted.lower(), value.lower()) for value in self.values(name))
            else:
                found = self.has(name)
            if not found:
                return False
        return True

    def roles(self) -> list[tuple[str, Text]]:
        """Each operand with its role. Of `text read... write`, `read` takes those that the others leave."""
        operands = self.run.operands
        roles = self.entry.get("operands", "any...").split()
        for index, role in enumerate(roles):
            if role.endswith("..."):
                roles[index : index + 1] = [role.removesuffix("...")] * (len(operands) - len(roles) + 1)
                break
        return list(zip(roles, operands))


class Programs:
    def __init__(self, data: Mapping[str, Any]) -> None:
        self.entries: Mapping[str, Mapping[str, Any]] = data["programs"]
        self.tables: Mapping[str, Any] = data["tables"]
        self._other_names: Mapping[str, str] = data["names"]
        self._spellings: dict[tuple[str, ...], dict[str, Spelling]] = {}
        self._subcommand_names: dict[str, dict[str, str]] = {}

    def name_of(self, word: str) -> list[str]:
        """The program that a word starts, with the subcommand if its name implies one, as `docker-compose` does."""
        name = word.replace("\\", "/").rpartition("/")[2].lower()
        name = name.removesuffix(".exe").removesuffix(".cmd")
        name = name[:1] + name[1:].partition("@")[0].partition("==")[0]
        for spelling in (name, name.rstrip("0123456789.")):
            if spelling in self.entries:
                return [spelling]
            if spelling in self._other_names:
                return self._other_names[spelling].split()
        return [name]

    def names_for(self, program: str) -> list[str]:
        """Its own name and its other ones."""
        starting_alike = [(name, meant) for name, meant in self._other_names.items() if meant.startswith(program)]
        return [program, *(name for name, meant in starting_alike if meant.partition(" ")[0] == program)]

    def subcommand_names(self, program: str) -> dict[str, str]:
        """The first name of each subcommand, by each of its names."""
        if program not in self._subcommand_names:
            lists = [names.split("|") for names in self.entries.get(program, {}).get("commands", ())]
            self._subcommand_names[program] = {name: names[0] for names in lists for name in names}
        return self._subcommand_names[program]

    def parse(self, words: Sequence[Text]) -> ProgramArguments:
        program, *implied = self.name_of(words[0])
        return _Parser(self, program, [*map(Text, implied), *words[1:]]).parse()

    def spellings(self, entry: Mapping[str, Any]) -> dict[str, Spelling]:
        """An entry's options, by each way to write them."""
        lists = (entry.get("flags", ""), entry.get("attached", ""), entry.get("values", ""), entry.get("style", ""))
        if lists not in self._spellings:
            self._spellings[lists] = _read_spellings(*lists)
        return self._spellings[lists]


def _read_spellings(flags: str, attached: str, values: str, style: str) -> dict[str, Spelling]:
    spellings = {}
    for text, usual_role, is_attached in ((flags, "", False), (attached, "text", True), (values, "text", False)):
        for option in text.split():
            written, _, roles = option.partition(":")
            names = written.split("|")
            spelling = Spelling(names[0], (roles or usual_role).replace(",", " ").split(), is_attached)
            for name in names:
                spellings[_comparable(name, style)] = spelling
    return spellings


def _comparable(option: str, style: str) -> str:
    if style == "powershell":
        return option.lower()
    if style == "single-dash":
        return "-" + option.lstrip("-")
    return option


class _Parser:
    def __init__(self, programs: Programs, program: str, words: Sequence[Text]) -> None:
        self._programs = programs
        self._program = program
        self._words = words
        self._pending = list(reversed(words))
        self._entry = programs.entries.get(program, {})
        self._spellings = programs.spellings(self._entry)
        self._subcommands: list[str] = []
        self._options: list[Option] = []
        self._operands: list[Text] = []
        self._doubtful: set[int] = set()
        self._after_unlisted_option = False
        self._before_separator: int | None = None

    def parse(self) -> ProgramArguments:
        if self._entry.get("style") == "none":
            self._take_the_rest()
        while self._pending:
            word = self._pending.pop()
            follows_unlisted_option = self._after_unlisted_option
            self._after_unlisted_option = False
            if word == "--":
                self._before_separator = len(self._operands)
                self._take_the_rest()
            elif word.startswith("-") and word != "-":
                self._option(word)
            elif not self._subcommand(word):
                self._operand(word, follows_unlisted_option)
        return self._arguments()

    def _take_the_rest(self) -> None:
        self._operands += reversed(self._pending)
        self._pending = []

    def _subcommand(self, word: Text) -> bool:
        if len(self._operands) > len(self._doubtful):
            return False
        if stars_match(self._entry.get("ignores", " "), word):
            return True
        wanted, _, named = word.partition("/") if self._entry.get("slashed") else (word, "", "")
        for names, entry in self._entry.get("commands", {}).items():
            if wanted in names.split("|"):
                self._enter(names.partition("|")[0], entry)
                if named:
                    self._operands.append(word.part(len(wanted) + 1))
                return True
        return False

    def _enter(self, name: str, entry: Mapping[str, Any]) -> None:
        # What stood between an unlisted option and the subcommand was that option's value.
        self._options += [Option("", operand, "any") for operand in self._operands]
        self._operands = []
        self._doubtful = set()
        self._subcommands.append(name)
        inherited = self._spellings if self._entry.get("inherited", True) else {}
        passed = {key: self._entry[key] for key in _PASSED_TO_SUBCOMMANDS if key in self._entry}
        self._entry = {**passed, **entry}
        self._spellings = {**inherited, **self._programs.spellings(self._entry)}

    def _operand(self, word: Text, doubtful: bool) -> None:
        if doubtful:
            self._doubtful.add(len(self._operands))
        self._operands.append(word)
        # The options after a launched command or a script are that command's own.
        roles = self._entry.get("operands", "").split()
        if roles and roles[-1] in ("command...", "code...", "passed...") and len(self._operands) >= len(roles):
            self._take_the_rest()

    def _option(self, word: Text) -> None:
        style = self._entry.get("style", "")
        name, separator, _ = word.partition(":" if style == "powershell" else "=")
        value = word.part(len(name) + 1) if separator else None
        is_long = word.startswith("--") or bool(style)
        spelling = self._look_up(_comparable(name, style), is_long)
        if spelling and (is_long or len(name) > 2):
            self._listed(spelling, value)
        elif is_long:
            self._unlisted(_comparable(name, style), value)
        else:
            self._letters(word)

    def _look_up(self, name: str, is_long: bool) -> Spelling | None:
        if name in self._spellings:
            return self._spellings[name]
        if not is_long or not self._entry.get("abbreviates"):
            return None
        longer = {spelling.name: spelling for written, spelling in self._spellings.items() if written.startswith(name)}
        return longer.popitem()[1] if len(longer) == 1 else None

    def _letters(self, word: Text) -> None:
        """Short options, several in one word. The first that takes a value gets the rest of the word."""
        if not self._spellings and len(word) > 2:  # an unknown program may mean one long option
            name, separator, _ = word.partition("=")
            self._unlisted(name, word.part(len(name) + 1) if separator else None)
            if separator:
                return
        for index in range(1, len(word)):
            name = "-" + word[index]
            spelling = self._spellings.get(name)
            if spelling is None:
                self._unlisted(name, None)
            elif spelling.roles:
                rest = word.part(index + 1)
                if rest.startswith("=") and rest != "=" and name != "-F":  # in `cut -d=` the sign is the value
                    rest = rest.part(1)
                self._listed(spelling, rest if index + 1 < len(word) else None)
                return
            else:
                self._listed(spelling, None)

    def _listed(self, spelling: Spelling, value: Text | None) -> None:
        self._after_unlisted_option = False
        if not spelling.roles:
            if value not in _SWITCHED_OFF:
                meant = self._entry.get("means", {}).get(spelling.name, spelling.name)
                self._options += [Option(name, value) for name in meant.split()]
            return
        for role in spelling.roles:
            if value is None and self._pending and not spelling.attached:
                value = self._pending.pop()
            self._options.append(Option(spelling.name, value, role))
            value = None
        if spelling.name in self._entry.get("last", "").split():
            self._take_the_rest()

    def _unlisted(self, name: str, value: Text | None) -> None:
        self._options.append(Option(name, value, "unlisted"))
        self._after_unlisted_option = value is None

    def _arguments(self) -> ProgramArguments:
        run = ProgramRun(
            self._program,
            tuple(self._subcommands),
            tuple(self._options),
            tuple(self._operands),
            frozenset(self._doubtful),
        )
        arguments = ProgramArguments(run, self._entry, self._words, self._before_separator)
        entry = dict(self._entry)
        for conditions, changes in self._entry.get("when", {}).items():
            if any(arguments.fits(condition) for condition in conditions.split("|")):
                entry.update(changes)
        if arguments.has("--help", *entry.get("help", "").split()):
            return arguments._replace(run=run._replace(dry=True), entry={"operands": "text...", "shows_help": True})
        dry = any(map(arguments.fits, entry.get("dry", "--dry-run").split()))
        if any(value in _SWITCHED_OFF for value in arguments.values("--dry-run")):
            dry = False
        return arguments._replace(run=run._replace(dry=dry), entry=entry)
