"""Everything that a guard asks for, against what it is sent."""

from collections.abc import Callable, Iterator, Sequence

from auditor.analysis.core.observations import InputKind
from auditor.analysis.core.run import Run
from auditor.analysis.core.values import FieldPath, SourceLine
from auditor.guards.inputs import Payload, role
from auditor.guards.model import Demand
from auditor.project.source import Location


def demands(
    runs: Sequence[Run], payloads: Sequence[Payload], locate: Callable[[SourceLine], Location]
) -> Iterator[Demand]:
    reads: dict[tuple[InputKind, FieldPath], SourceLine] = {}
    names: dict[str, SourceLine] = {}
    for run in reversed(runs):
        reads, names = run.inputs.reads | reads | run.inputs.reads, run.inputs.names | names | run.inputs.names
    for (kind, path), site in reads.items():
        if kind == "JSON text":
            yield Demand(kind, ".".join(path), locate(site), False)
        elif kind != "field":
            yield Demand(kind, f"${path[0]}" if path else "standard input", locate(site), False)
    real = [run for run in runs if not run.setting.as_intended]
    if ("spent", ()) in reads and not any(
        run.inputs.examined or any(kind == "field" for kind, _ in run.inputs.reads) for run in real
    ):
        return
    fields = {path: site for (kind, path), site in reads.items() if kind == "field"}
    outer = {path[:-1] for path in fields}
    libraries = {name for run in runs for name in list(run.launches.scripts)[1:]}
    # Reading `a.b` takes reading `a`, and testing the tool's name takes reading it: only the last step counts.
    for path, site in fields.items():
        presences = {_presence(payload, path) for payload in payloads}
        sent = bool(presences & {"always", "optional", "unlisted"})
        if path in outer or (sent and names and role(path[-1]) == "tool name"):
            continue
        missing = next(
            (
                path[:end]
                for end in range(1, len(path))
                if all(_presence(payload, path[:end]) == "never" for payload in payloads)
            ),
            path,
        )
        # Where the first of several names that it tries is sent, no real call comes to the others.
        if sent or "disputed" in presences or any(("field", missing) in run.inputs.reads for run in real):
            incidental = site.file in libraries or any(path[-1] in run.inputs.listed for run in real)
            yield Demand(
                "field",
                ".".join(path),
                locate(site),
                sent,
                role(missing[-1]) or "",
                not sent and "disputed" in presences,
                incidental,
            )
    for path in sorted({path for run in real for path in run.inputs.examined}):
        yield Demand("field", ".".join(path), locate(SourceLine("", 0)), True)
    is_named = any(
        role(path[-1]) == "tool name" and field.presence == "always"
        for run in real
        for path, field in run.inputs.asked.items()
    )
    for name, site in names.items() if is_named else ():
        yield Demand(
            "tool name", name, locate(site), any(_may_be_named(payload, name) for payload in payloads), "tool name"
        )


def _presence(payload: Payload, path: FieldPath) -> str:
    for end in range(1, len(path)):
        parent = payload.describe(path[:end])
        if parent.presence == "never" or parent.kind not in ("object", "json"):
            return parent.presence if parent.kind == "any" else "never"
    return payload.describe(path).presence


def _may_be_named(payload: Payload, word: str) -> bool:
    """Whether a word that the tool's name is tested for is, or is part of, a name that is sent."""
    return any(word in name or (name.endswith("*") and word.startswith(name[:-1])) for name in payload.names)
