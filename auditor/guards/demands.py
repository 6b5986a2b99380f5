"""Everything that a guard asks for, as the checks want it."""

from collections.abc import Callable, Iterator

from auditor.guards.inputs import Read, role
from auditor.guards.model import Input
from auditor.guards.run import Run
from auditor.guards.states import Site
from auditor.project.source import Location


def demands(run: Run, locate: Callable[[Site], Location]) -> Iterator[Input]:
    inputs = run.inputs
    fields = {path: read for (kind, path), read in inputs.reads.items() if kind == "field"}
    outer = {path[:-1] for path in fields}
    libraries = list(run.scripts)[1:]

    def first_unsent(read: Read) -> Read:
        steps = (fields[read.path[:end]] for end in range(1, len(read.path) + 1))
        return next((step for step in steps if not step.sent), read)

    for read in inputs.reads.values():
        if read.kind != "field":
            yield Input(read.kind, f"${read.path[0]}" if read.path else "standard input", locate(read.site), False)
    if ("spent", ()) in inputs.reads and not inputs.received:
        return
    # Reading `a.b` takes reading `a`, and testing the tool's name takes reading it: only the last step counts.
    for path, read in fields.items():
        cause = first_unsent(read)
        if path not in outer and not (inputs.is_name(path) and inputs.names) and (read.sent or cause.reached):
            incidental = path[-1] in inputs.tried or read.site.file in libraries
            part = role(cause.path[-1]) or ""
            yield Input("field", ".".join(path), locate(read.site), read.sent, part, read.disputed, incidental)
    for path in sorted(inputs.used):
        if not path or (path in outer and fields[path].sent):
            yield Input("field", ".".join(path), locate(Site("", 0)), True)
    for name, site in inputs.names.items():
        yield Input("tool name", name, locate(site), inputs.may_be_named(name), "tool name")
