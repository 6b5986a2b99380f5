"""Effects, and the text that flows between commands."""

from __future__ import annotations

from auditor.syntax.record import Record

TYPE_CHECKING = False  # importing `typing` would slow every call of the guard
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping, Sequence
    from typing import Literal, TypeAlias

FileKind: TypeAlias = "Literal['read', 'write']"


class UnreadableCallError(Exception):
    """What the call does cannot be told. The message is a clause that says why."""


class Text(str):
    """A word, or a command's output. A part that only running the line would give stays as written, such as `$DIR`."""

    gap: tuple[int, int] | None = None  # from the start of the first such part to the end of the last
    sources: tuple[ProgramRun, ...] = ()  # the commands whose output is in it
    listed = False  # a file's name that came from a listing or a glob, and that nobody wrote
    glob = ""  # the pattern that it was expanded from

    def part(self, start: int, end: int | None = None) -> Text:
        end = len(self) if end is None else end
        part = self.changed_to(self[start:end])
        if self.gap and self.gap[0] < end and self.gap[1] > start:
            part.gap = (max(self.gap[0], start) - start, min(self.gap[1], end) - start)
        return part

    def changed_to(self, known: str) -> Text:
        """Other text from the same origin."""
        changed = Text(known)
        changed.sources = self.sources
        changed.listed = self.listed
        return changed

    def pieces(self, separator: str | None = None) -> list[Text]:
        """As `split`, less the empty pieces."""
        pieces = []
        end = 0
        for piece in filter(None, self.split(separator)):
            start = self.index(piece, end)
            end = start + len(piece)
            pieces.append(self.part(start, end))
        return pieces


def unknown(spelling: str = "$(…)") -> Text:
    text = Text(spelling)
    text.gap = (0, len(spelling))
    return text


def listed(name: str) -> Text:
    text = Text(name)
    text.listed = True
    return text


def joined(texts: Sequence[Text], separator: str = "") -> Text:
    if len(texts) == 1:
        return texts[0]
    whole = Text(separator.join(texts))
    whole.sources = _each_once(source for text in texts for source in text.sources)
    offset = 0
    for text in texts:
        if text.gap:
            start = whole.gap[0] if whole.gap else offset + text.gap[0]
            whole.gap = (start, offset + text.gap[1])
        whole.listed = whole.listed or text.listed
        offset += len(text) + len(separator)
    return whole


def _each_once(runs: Iterable[ProgramRun]) -> tuple[ProgramRun, ...]:
    """Otherwise the list would double at each stage of a pipeline."""
    return tuple({id(run): run for run in runs}.values())


class Output:
    """What a command prints, or a file holds. The text is worked out only if something uses it."""

    def __init__(
        self,
        make_text: Callable[[], Text] = unknown,
        carried: Iterable[ProgramRun] = (),
        upstream: Iterable[ProgramRun] = (),
    ) -> None:
        self._make_text = make_text
        self._text: Text | None = None
        self.carried = _each_once(carried)  # the commands whose own output can still be read in it
        self.upstream = _each_once(upstream)  # all the commands that it came through

    @property
    def text(self) -> Text:
        if self._text is None:
            self._text = self._make_text()
        return self._text


NOTHING = Output(Text)


def output_of(text: Text) -> Output:
    return Output(lambda: text, text.sources, text.sources)


def concatenated(outputs: Iterable[Output]) -> Output:
    parts = [output for output in outputs if output is not NOTHING]
    if len(parts) < 2:
        return parts[0] if parts else NOTHING
    carried = [run for part in parts for run in part.carried]
    upstream = [run for part in parts for run in part.upstream]
    return Output(lambda: joined([part.text for part in parts], "\n"), carried, upstream)


class Cause(Record):
    """How an effect comes about."""

    certain: bool = True  # otherwise it is possible, and counts only for a rule that is deeper than `direct`
    within: tuple[ProgramRun, ...] = ()  # the command that has it, after those that launched that command

    def possible(self) -> Cause:
        return Cause(False, self.within)

    def certain_if(self, certain: bool) -> Cause:
        return self if certain else self.possible()


class Option(Record):
    name: str  # the first spelling in the program's data, or as written if it is not there
    value: Text | None = None
    role: str = "text"  # what the program does with the value


class ProgramRun(Record):
    program: str
    subcommands: tuple[str, ...] = ()
    options: tuple[Option, ...] = ()
    operands: tuple[Text, ...] = ()
    doubtful: frozenset[int] = frozenset()  # operands that follow an unlisted option, and may be its value
    dry: bool = False  # it only shows its help, or what it would do
    folder: str = ""
    environment: Mapping[str, Text] = {}  # the variables that the line itself gives it
    fed: Output = NOTHING
    cause: Cause = Cause()


class PathAccess(Record):
    kind: FileKind
    path: str  # absolute; with a final slash, whatever is in that folder
    cause: Cause = Cause()
    reached: bool = False  # found in a folder or a listing: the call does not name it
    keeps_meaning: bool = False  # a write that changes the layout at most, or removes a cache
    shows_text: bool = True  # false for a read that only counts lines, say, or loads variables
    follows_links: bool = True  # false where a link itself is made or removed


class BranchUpdate(Record):
    kind: Literal["push", "commit"]
    branch: str | None  # None for every branch
    cause: Cause = Cause()


class Fetch(Record):
    host: str
    cause: Cause = Cause()


class ToolUse(Record):
    name: str
    # For an MCP tool, each server and tool that the name can stand for. The server is empty if the agent omits it.
    readings: tuple[tuple[str, str], ...] = ()
    cause: Cause = Cause()


class Execution(Record):
    """An interpreter runs the output of other commands as code."""

    interpreter: str
    sources: tuple[ProgramRun, ...]
    cause: Cause = Cause()


class Shown(Record):
    """A command's output reaches the agent."""

    run: ProgramRun
    cause: Cause = Cause()


class Opaque(Record):
    """Something whose effects cannot all be told, such as a script."""

    what: str
    cause: Cause = Cause()


Effect: TypeAlias = "ProgramRun | PathAccess | BranchUpdate | Fetch | ToolUse | Execution | Shown | Opaque"
