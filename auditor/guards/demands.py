"""Everything that a guard asks for, against what it is sent."""

from collections.abc import Iterator, Sequence

from auditor.analysis.core.observations import InputKind
from auditor.analysis.core.run import Run
from auditor.analysis.core.values import FieldPath, SourceLine
from auditor.guards.inputs import Payload, role
from auditor.guards.model import Demand
from auditor.guards.source_text import Sources

_SPENT_INPUT: tuple[InputKind, FieldPath] = ("spent", ())


def demands(
    real: Sequence[Run], imagined: Sequence[Run], payloads: Sequence[Payload], sources: Sources
) -> list[Demand]:
    """`imagined` are the runs on a call that holds whatever the code asks for."""
    reads = _Reads(real, imagined, payloads, sources)
    found = list(reads.other_sources())
    if reads.reads_only_spent_input():
        return found
    return [*found, *reads.fields(), *reads.whole_objects(), *reads.tool_names()]


class _Reads:
    """What all runs of one hook read."""

    def __init__(
        self, real: Sequence[Run], imagined: Sequence[Run], payloads: Sequence[Payload], sources: Sources
    ) -> None:
        self._real = real
        self._payloads = payloads
        self._locate = sources.locate
        self._reads: dict[tuple[InputKind, FieldPath], SourceLine] = {}  # each where it is first made
        self._names: dict[str, SourceLine] = {}
        self._libraries: set[str] = set()
        for run in (*real, *imagined):
            for read, site in run.inputs.reads.items():
                self._reads.setdefault(read, site)
            for name, site in run.inputs.names.items():
                self._names.setdefault(name, site)
            self._libraries.update(list(run.launches.scripts)[1:])

    def other_sources(self) -> Iterator[Demand]:
        """Variables, arguments and the like, in which no agent sends a call."""
        for (kind, path), site in self._reads.items():
            if kind == "JSON text":
                yield Demand(kind, ".".join(path), self._locate(site), sent=False)
            elif kind == "spent":
                yield Demand(kind, "standard input", self._locate(site), sent=False)
            elif kind != "field":
                yield Demand(kind, f"${path[0]}", self._locate(site), sent=False)

    def reads_only_spent_input(self) -> bool:
        sees_payload = any(run.inputs.examined or run.inputs.asked for run in self._real)
        return _SPENT_INPUT in self._reads and not sees_payload

    def fields(self) -> Iterator[Demand]:
        """Reading `a.b` takes reading `a`, and testing the tool's name takes reading it: only the last step counts."""
        fields = {path: site for (kind, path), site in self._reads.items() if kind == "field"}
        outer = {path[:-1] for path in fields}
        for path, site in fields.items():
            presences = {_presence(payload, path) for payload in self._payloads}
            sent = not presences.isdisjoint({"always", "optional", "unlisted"})
            disputed = not sent and "disputed" in presences
            if path in outer or (sent and self._names and role(path[-1]) == "tool name"):
                continue
            missing = self._first_missing(path)
            # Where the first of several names that it tries is sent, no real call comes to the others.
            if sent or disputed or any(("field", missing) in run.inputs.reads for run in self._real):
                incidental = site.file in self._libraries or any(path[-1] in run.inputs.listed for run in self._real)
                part = role(missing[-1]) or ""
                yield Demand("field", ".".join(path), self._locate(site), sent, part, disputed, incidental)

    def _first_missing(self, path: FieldPath) -> FieldPath:
        """The shortest start of the path that no payload has, or else all of it."""
        for end in range(1, len(path)):
            if all(_presence(payload, path[:end]) == "never" for payload in self._payloads):
                return path[:end]
        return path

    def whole_objects(self) -> Iterator[Demand]:
        for path in sorted({path for run in self._real for path in run.inputs.examined}):
            yield Demand("field", ".".join(path), self._locate(SourceLine("", 0)), sent=True)

    def tool_names(self) -> Iterator[Demand]:
        asked = ((path, field) for run in self._real for path, field in run.inputs.asked.items())
        if not any(role(path[-1]) == "tool name" and field.presence == "always" for path, field in asked):
            return
        for name, site in self._names.items():
            sent = any(_may_be_named(payload, name) for payload in self._payloads)
            yield Demand("tool name", name, self._locate(site), sent, "tool name")


def _presence(payload: Payload, path: FieldPath) -> str:
    for end in range(1, len(path)):
        parent = payload.describe(path[:end])
        if parent.presence == "never" or parent.kind not in ("object", "json"):
            return parent.presence if parent.kind == "any" else "never"
    return payload.describe(path).presence


def _may_be_named(payload: Payload, word: str) -> bool:
    """Whether a word that the tool's name is tested for is, or is part of, a name that is sent."""
    return any(word in name or (name.endswith("*") and word.startswith(name[:-1])) for name in payload.names)
