"""The payload and the environment, made piece by piece as a guard asks for them."""

import re
from functools import cache

from auditor.analysis.core.observations import Field
from auditor.analysis.core.path_condition import Doubt
from auditor.analysis.core.process import Process
from auditor.analysis.core.run import Run
from auditor.analysis.core.values import (
    TEXT,
    UNDEFINED,
    FieldPath,
    Joined,
    List,
    NotFollowed,
    Record,
    Symbolic,
    Text,
    Value,
    alike,
    from_data,
)
from auditor.project.resources import CATALOGS

HOME = "/home-folder"
VARIABLES = "$"  # a field path that starts so asks whether the agent also exports that field
BRANCH = ("git", "branch")  # the field path that asks a concrete call for the branch that it is made on
_ALWAYS_SET = ("PATH", "USER", "LOGNAME", "SHELL", "HOSTNAME", "UID", "EUID", "PPID", "RANDOM", "SECONDS", "LINENO")


def payload_text() -> Symbolic:
    return encoded(Record(sent=()))


def encoded(record: Record, spacing: str = "") -> Symbolic:
    return Symbolic("call", filled=True, one_line=True, encodes=record, spacing=spacing)


def ask(run: Run, path: FieldPath) -> Field:
    if path not in run.inputs.asked:
        run.inputs.asked[path] = run.setting.describe(path)
    return run.inputs.asked[path]


def member(run: Run, record: Record, key: Value) -> Value:
    """A record's own member, or UNDEFINED. `key` must be known."""
    if key not in record.members and record.sent is not None and isinstance(key, str):
        path = (*record.sent, key)
        run.inputs.reads.setdefault(("field", path), run.site)
        value = _sent(run, path)
        if value is not UNDEFINED:
            run.result.error_at = None
        return value
    return record.members.get(key, UNDEFINED)


def members(run: Run, record: Record) -> dict[Value, Value]:
    if record.sent is None:
        run.spend(len(record.members) // 10)
        return record.members
    run.inputs.examined.add(record.sent)
    sent: dict[Value, Value] = {}
    for key in ask(run, (*record.sent, "*")).choices:
        path = (*record.sent, key)
        if ask(run, path).presence in ("optional", "unlisted"):
            run.path.facts.setdefault(("sent", path), True)
        sent[key] = _sent(run, path)
    return {key: value for key, value in {**sent, **record.members}.items() if value is not UNDEFINED}


def store(run: Run, record: Record, key: Value, value: Value) -> None:
    is_known = not isinstance(key, Symbolic | Joined)
    # A symbolic key might be any of the known ones, so a record holds only one sort.
    if isinstance(key, List) or is_known == isinstance(next(iter(record.members), key), Symbolic | Joined):
        raise NotFollowed("keeps values under keys that are not known")
    if key not in record.members or not alike(record.members[key], value):
        run.loops.changes += 1
    record.members[key] = value


def remove(run: Run, record: Record, key: Value) -> None:
    store(run, record, key, UNDEFINED)
    if record.sent is None:
        del record.members[key]


def _sent(run: Run, path: FieldPath) -> Value:
    field = ask(run, path)
    if not _is_present(run, path, field):
        return UNDEFINED
    if field.kind == "known":
        return run.path.made.setdefault(("sent", path), from_data(field.value))
    if field.kind == "object":
        return run.path.made.setdefault(("sent", path), Record(sent=path))
    if field.kind == "json":
        return encoded(Record(sent=path)) if run.setting.payload_text is None else str(field.value)
    if field.kind == "constant":
        usual, *others = field.choices
        doubt = Doubt("unknown", f"sources disagree on whether hooks see {usual} or {' or '.join(others)}")
        return next((name for name in others if run.path.unusually(("named", name), doubt)), usual)
    if field.kind == "folder":
        elsewhere = Symbolic("machine", filled=True)
        at_root = run.decide("at the root", elsewhere, usual=True)
        return run.setting.root if at_root else run.path.made.setdefault(("sent", path), elsewhere)
    kind = "text" if field.kind == "tool name" else field.kind
    value = Symbolic("call", kind, filled=field.filled, one_line=field.one_line, field=path)
    return run.path.made.setdefault(("sent", path), value)


def _is_present(run: Run, path: FieldPath, field: Field) -> bool:
    if field.presence == "optional":
        return run.decide(("sent", path), Symbolic("call"), usual=True)
    if field.presence == "unlisted":
        return run.path.unusually(
            ("sent", path), Doubt("unknown", f"it is not known whether the agent sends `{path[-1]}`")
        )
    if field.presence == "disputed":
        *first, last = field.choices
        doubt = Doubt("unknown", f"sources disagree on whether the argument is {', '.join(first)} or {last}")
        return path[-1] == next((key for key in first if run.path.either(("spelt", key), doubt)), last)
    return field.presence == "always"


@cache
def _agent_variables() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Names that only an agent would set: those for the call, and those for a folder."""
    agents = "|".join({re.escape(folder.name.split("-")[0].upper()) for folder in CATALOGS.iterdir()})
    call = rf"(({agents})_)?TOOL_(INPUT|NAME|ARG|PARAM|CALL)\w*|({agents})_(FILE_PATHS?|FILE|(BASH_)?COMMAND)"
    return re.compile(call), re.compile(rf"({agents})_(PROJECT_DIR|PLUGIN_ROOT)")


def variable(run: Run, process: Process, name: str) -> Text | None:
    """An environment variable. One that nothing sets is taken to be unset, though a user might set it."""
    run.inputs.variables.add(name)
    if name in process.environment:
        return process.environment[name]
    if name in ("HOME", "PWD"):
        return HOME if name == "HOME" else process.folder
    if name.islower() and ask(run, (VARIABLES, name)).presence == "always":
        value = member(run, Record(sent=()), name)
        return value if isinstance(value, TEXT) else None
    for_call, for_folder = _agent_variables()
    if for_call.fullmatch(name):
        run.inputs.reads.setdefault(("variable", (name,)), run.site)
        return Symbolic("call", "any", filled=True) if run.setting.as_intended else None
    if for_folder.fullmatch(name):
        run.inputs.unset.append(name)
        return None
    unset = Doubt("unknown", f"it can deny only where ${name} is set", is_idle=True)
    if name in _ALWAYS_SET or (name.isupper() and run.path.unusually(("set", name), unset)):
        return run.derive(name, Symbolic("machine", source=f"it depends on ${name}", filled=True), filled=True)
    return None
