"""Everything that a guard asks for, against what it is sent."""

from collections.abc import Callable, Iterator, Sequence

from auditor.analysis.core.run import InputKind, Run
from auditor.analysis.core.values import FieldPath, Site
from auditor.guards.inputs import Payload, role
from auditor.guards.model import Input
from auditor.project.source import Location


def demands(runs: Sequence[Run], payloads: Sequence[Payload], locate: Callable[[Site], Location]) -> Iterator[Input]:
    reads: dict[tuple[InputKind, FieldPath], Site] = {}
    names: dict[str, Site] = {}
    for run in reversed(runs):
        reads, names = run.reads | reads | run.reads, run.names | names | run.names
    for (kind, path), site in reads.items():
        if kind == "JSON text":
            yield Input(kind, ".".join(path), locate(site), False)
        elif kind != "field":
            yield Input(kind, f"${path[0]}" if path else "standard input", locate(site), False)
    real = [run for run in runs if not run.setting.generous]
    if ("spent", ()) in reads and not any(
        run.examined or any(kind == "field" for kind, _ in run.reads) for run in real
    ):
        return
    fields = {path: site for (kind, path), site in reads.items() if kind == "field"}
    outer = {path[:-1] for path in fields}
    libraries = {name for run in runs for name in list(run.scripts)[1:]}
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
        if sent or "disputed" in presences or any(("field", missing) in run.reads for run in real):
            incidental = site.file in libraries or any(path[-1] in run.listed for run in real)
            yield Input(
                "field",
                ".".join(path),
                locate(site),
                sent,
                role(missing[-1]) or "",
                not sent and "disputed" in presences,
                incidental,
            )
    for path in sorted({path for run in real for path in run.examined}):
        yield Input("field", ".".join(path), locate(Site("", 0)), True)
    is_named = any(
        role(path[-1]) == "tool name" and field.presence == "always"
        for run in real
        for path, field in run.asked.items()
    )
    for name, site in names.items() if is_named else ():
        yield Input(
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
