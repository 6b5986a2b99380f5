"""Match effects against the rules of rules.json."""

from __future__ import annotations

import posixpath
from functools import cached_property

from auditor.effects.disk import Disk, relative
from auditor.effects.listing import Watch
from auditor.effects.model import BranchUpdate, Execution, Fetch, PathAccess, ProgramRun, Shown, ToolUse
from auditor.effects.programs import Programs
from auditor.enforcer.names import branch_matches, host_matches, tool_matches
from auditor.enforcer.paths import PathRule, Starts
from auditor.matching.gitignore import stars_match
from auditor.syntax.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Mapping, Sequence
    from typing import Any

    from auditor.effects.model import Effect, FileKind
    from auditor.enforcer.commands import CommandRule

OWN_RULE = "hook-audit"  # protects the guard's own files
KINDS = ("read", "write", "change", "run", "print", "push", "commit", "fetch", "tools")
_SEPARATORS = str.maketrans("|&;()<`'\"", " " * 9)  # between the words of a rule's command
_SHELL_SIGNS = frozenset("'\"(`;&")
_ANY_PROGRAM = "<any program>"
_PATH_KINDS = {"read": ("read",), "write": ("write", "change")}


class RuleEntry:
    """One pattern or command of a rule."""

    def __init__(self, rule: Mapping[str, Any], kind: str, data: Mapping[str, Any], *, any_case: bool) -> None:
        self.rule = rule
        self.kind = kind
        self.data = data
        self.text: str = data["text"]
        self.exceptions: Sequence[str] = data.get("except", ())
        self.excepted_commands: Sequence[str] = data.get("unless", ())
        self.is_usable: bool = data.get("usable", False)  # the file may be read in ways that show none of its text
        self.answer: str = rule.get("answer", "deny")
        self._any_case = any_case

    @cached_property
    def path(self) -> PathRule:
        return PathRule(self.text, any_case=self._any_case)

    def may_cover(self, comparable_path: str) -> bool:
        """A look at the text, which spares most calls the parsing of most patterns."""
        if not self.text.isascii() or "[" in self.text or "\\" in self.text:
            return True
        last_name = self.text.strip().rstrip("/*").rpartition("/")[2]
        ending = last_name.rpartition("*")[2].rpartition("?")[2]
        return ending.lower() in comparable_path.lower() or ending in ("~", ".")

    def covers(self, spellings: Mapping[str, str]) -> bool:
        if not self.path.covers(spellings):
            return False
        return not any(PathRule(text, any_case=self._any_case).covers(spellings) for text in self.exceptions)


class Breach(Record):
    entry: RuleEntry
    effect: Effect
    what: str  # completes "The rule forbids ..."


class Rules(Watch):
    def __init__(self, rules: Sequence[Mapping[str, Any]], programs: Programs, disk: Disk, *, any_case: bool) -> None:
        self._programs = programs
        self._disk = disk
        self._starts = Starts(disk, any_case=any_case)
        self._entries = {
            kind: [RuleEntry(rule, kind, data, any_case=any_case) for rule in rules for data in rule.get(kind, ())]
            for kind in KINDS
        }
        self._on_paths = {
            access: [entry for kind in kinds for entry in self._entries[kind]] for access, kinds in _PATH_KINDS.items()
        }
        self._telltales: dict[str, set[str]] = {}  # by kind, texts of which every watched path has one
        self._candidates: dict[tuple[str, frozenset[str]], list[RuleEntry]] = {}
        self._texts: dict[str, list[str]] = {}
        self._commands: dict[str, CommandRule] = {}

    def watches(self, kind: FileKind, path: str) -> bool:
        """A listing asks this of every file, so a look at its text first rules out most."""
        if kind not in self._telltales:
            self._telltales[kind] = {entry.path.line.fixed for entry in self._on_paths[kind]}
        comparable = self._starts.comparable(path)
        return any(text in comparable for text in self._telltales[kind]) and bool(self._covering(kind, path))

    def reaches_into(self, kind: FileKind, folder: str) -> bool:
        return any(self._starts.leads_to(entry.path, folder) for entry in self._on_paths[kind])

    def mentions(self, name: str) -> bool:
        return any(name in entry.path.line.parts for entries in self._on_paths.values() for entry in entries)

    def _covering(self, kind: FileKind, path: str) -> list[RuleEntry]:
        comparable = self._starts.comparable(path)
        candidates = [entry for entry in self._on_paths[kind] if entry.may_cover(comparable)]
        spellings = self._starts.spellings(path) if candidates else {}
        return [entry for entry in candidates if entry.covers(spellings)]

    def breaches(self, effects: Sequence[Effect], is_committed: Callable[[str], bool]) -> Iterator[Breach]:
        line = [effect for effect in effects if isinstance(effect, ProgramRun)]
        shows_variables = any(map(_prints_a_variable, effects))
        for effect in effects:
            stays_unseen = isinstance(effect, PathAccess) and not effect.shows_text and not shows_variables
            for breach in self._matching(effect, line):
                entry = breach.entry
                if not effect.cause.certain and entry.rule["depth"] == "direct":
                    continue
                if (entry.is_usable and stays_unseen) or self._is_excepted(entry, effect):
                    continue
                broken = breach.effect  # with links followed
                if entry.kind == "change" and isinstance(broken, PathAccess) and not is_committed(broken.path):
                    continue
                yield breach

    def _matching(self, effect: Effect, line: Sequence[ProgramRun]) -> Iterator[Breach]:
        if isinstance(effect, PathAccess):
            yield from self._of_access(effect)
        elif isinstance(effect, (ProgramRun, Execution)):
            for entry in self._of_command("run", effect, line):
                yield Breach(entry, effect, f"running `{entry.text}`")
        elif isinstance(effect, Shown):
            for entry in self._of_command("print", effect.run, line):
                yield Breach(entry, effect, f"showing what `{entry.text}` prints")
        elif isinstance(effect, BranchUpdate):
            yield from self._of_branch(effect)
        elif isinstance(effect, Fetch):
            yield from self._of_fetch(effect)
        elif isinstance(effect, ToolUse):
            yield from self._of_tool(effect)

    def _of_branch(self, update: BranchUpdate) -> Iterator[Breach]:
        verb = "pushing to" if update.kind == "push" else "committing on"
        for entry in self._entries[update.kind]:
            if branch_matches(entry.text, entry.exceptions, update.branch):
                yield Breach(entry, update, f"{verb} {update.branch or entry.text}")

    def _of_fetch(self, fetch: Fetch) -> Iterator[Breach]:
        for entry in self._entries["fetch"]:
            if host_matches(entry.text, entry.exceptions, fetch.host):
                yield Breach(entry, fetch, f"fetching from {fetch.host}")

    def _of_tool(self, use: ToolUse) -> Iterator[Breach]:
        for entry in self._entries["tools"]:
            if tool_matches(entry.text, entry.exceptions, use):
                yield Breach(entry, use, f"the tool {use.name}")

    def _of_access(self, access: PathAccess) -> Iterator[Breach]:
        if not self._on_paths[access.kind]:
            return
        is_folder = access.path.endswith("/")
        for path in dict.fromkeys([access.path, self._real_path(access)]):
            for entry in self._covering(access.kind, path):
                if access.keeps_meaning and entry.rule["name"] == OWN_RULE:
                    continue
                if is_folder and entry.kind == "change":  # its committed files are effects of their own
                    continue
                root = self._disk.root_of(path)
                name = relative(path, root) if root else path
                verb = {"read": "reading", "write": "writing", "change": "changing the committed file"}[entry.kind]
                yield Breach(entry, access._replace(path=path), f"{verb} {name or path}")

    def _real_path(self, access: PathAccess) -> str:
        if not access.follows_links:
            return access.path
        real = self._disk.real(access.path.rstrip("/") or "/")
        return posixpath.join(real, "") if access.path.endswith("/") else real

    def _of_command(self, kind: str, effect: ProgramRun | Execution, line: Sequence[ProgramRun]) -> Iterator[RuleEntry]:
        runs = [effect] if isinstance(effect, ProgramRun) else effect.sources
        for entry in self._naming(kind, frozenset(run.program for run in runs)):
            if isinstance(effect, ProgramRun) and self._plainly_differs(entry.text, effect):
                continue
            if self._command(entry.text).matches(effect, line):
                yield entry

    def _plainly_differs(self, text: str, run: ProgramRun) -> bool:
        """Whether the run only feeds the rule's pipeline, or has another subcommand. That too saves parsing it."""
        first, *others = text.split()
        if first != run.program or not others or not _SHELL_SIGNS.isdisjoint(text):
            return False
        if others[0] != "|" and not self._is_another_subcommand(others[0], run):
            return False
        # A later word may be the program once more, as in `uv run uv`.
        return not any(stars_match(self._programs.name_of(word)[0], first) for word in others)

    def _is_another_subcommand(self, word: str, run: ProgramRun) -> bool:
        listed = self._programs.subcommand_names(run.program)
        if word in listed:
            return run.subcommands[:1] != (listed[word],)
        return word.isalpha() and bool(run.subcommands)

    def _naming(self, kind: str, programs: frozenset[str]) -> list[RuleEntry]:
        """The entries that may be about one of the programs. This spares most calls the parsing of most rules."""
        if (kind, programs) not in self._candidates:
            texts = self._command_texts(kind)
            names = [name for program in programs for name in self._programs.names_for(program)]
            found = {index for name in (*names, _ANY_PROGRAM) for index, text in enumerate(texts) if name in text}
            entries = [self._entries[kind][index] for index in sorted(found)]
            self._candidates[kind, programs] = [entry for entry in entries if self._may_name(entry.text, programs)]
        return self._candidates[kind, programs]

    def _command_texts(self, kind: str) -> list[str]:
        """For each entry, a text in which to look for a program's name."""
        if kind not in self._texts:
            texts = [entry.text for entry in self._entries[kind]]
            self._texts[kind] = [_ANY_PROGRAM if _is_about_any_program(text) else text.lower() for text in texts]
        return self._texts[kind]

    def _is_excepted(self, entry: RuleEntry, effect: Effect) -> bool:
        """An excepted command may do anything, and so may what it launches."""
        runs = (*effect.cause.within, effect) if isinstance(effect, ProgramRun) else effect.cause.within
        if isinstance(effect, Shown):
            runs = (*runs, effect.run)
        texts = [*entry.excepted_commands, *(entry.exceptions if entry.kind in ("run", "print") else ())]
        return any(self._command(text).excepts(run) for text in texts for run in runs)

    def _may_name(self, text: str, programs: frozenset[str]) -> bool:
        if text.partition(" ")[0] in programs or _is_about_any_program(text):
            return True
        return any(self._programs.name_of(word)[0] in programs for word in text.translate(_SEPARATORS).split())

    def _command(self, text: str) -> CommandRule:
        if text not in self._commands:
            from auditor.enforcer.commands import CommandRule

            self._commands[text] = CommandRule(text, self._programs, self._disk)
        return self._commands[text]


def _is_about_any_program(text: str) -> bool:
    first_word = text.partition(" ")[0]
    return "*" in first_word or "=" in first_word or first_word == "export"


def _prints_a_variable(effect: Effect) -> bool:
    """To the agent, or to a file or a pipe from which it could get there."""
    if isinstance(effect, Shown):
        return effect.run.program == "printenv"
    if not isinstance(effect, ProgramRun):
        return False
    if effect.program in ("echo", "printf"):
        return any(source.program == "printenv" for word in effect.operands for source in word.sources)
    return effect.program in ("printenv", "envsubst") or (effect.program == "env" and not effect.operands)
