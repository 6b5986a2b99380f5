"""The payload and the environment, made piece by piece as a guard asks for them."""

import re
from functools import cache

from auditor.analysis.core.observations import Field
from auditor.analysis.core.path_condition import Doubt
from auditor.analysis.core.process import ProcessState
from auditor.analysis.core.run import Run
from auditor.analysis.core.values import (
    PARTLY_KNOWN,
    TEXT,
    UNDEFINED,
    FieldPath,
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
    """The symbolic text that a hook gets on standard input."""
    return encoded(Record(sent=()))


def encoded(record: Record, spacing: str = "") -> Symbolic:
    """The JSON text of an object of the payload. `spacing` is what follows each colon."""
    return Symbolic("call", filled=True, one_line=True, encodes=record, spacing=spacing)


def ask(run: Run, path: FieldPath) -> Field:
    """What the agent sends at this place in the payload. The question is noted."""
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
    """All of a record's own members. An object of the payload then has every field that the agent may send."""
    if record.sent is None:
        run.spend(len(record.members) // 10)
        return record.members
    run.inputs.examined.add(record.sent)
    found: dict[Value, Value] = {}
    for key in ask(run, (*record.sent, "*")).choices:
        path = (*record.sent, key)
        if ask(run, path).presence in ("optional", "unlisted"):
            run.path.facts.setdefault(("sent", path), True)
        found[key] = _sent(run, path)
    found |= record.members  # what the script has stored or removed
    return {key: value for key, value in found.items() if value is not UNDEFINED}


def has_symbolic_keys(record: Record) -> bool:
    """A symbolic key might be any of the known ones, so a record holds only one sort, and its first key tells."""
    return isinstance(next(iter(record.members), None), PARTLY_KNOWN)


def store(run: Run, record: Record, key: Value, value: Value) -> None:
    """Set a member. Symbolic keys and known ones cannot share a record."""
    mixes_keys = bool(record.members) and isinstance(key, PARTLY_KNOWN) != has_symbolic_keys(record)
    if mixes_keys or isinstance(key, List):
        raise NotFollowed("keeps values under keys that are not known")
    if key not in record.members or not alike(record.members[key], value):
        run.loops.changes += 1
    record.members[key] = value


def remove(run: Run, record: Record, key: Value) -> None:
    """Delete a member. In an object of the payload it stays as UNDEFINED, or it would be made again."""
    store(run, record, key, UNDEFINED)
    if record.sent is None:
        del record.members[key]


def _sent(run: Run, path: FieldPath) -> Value:
    """The value of a field of the payload, or UNDEFINED. It is the same value each time that it is asked for."""
    field = ask(run, path)
    if not _is_present(run, path, field):
        return UNDEFINED
    value: Value
    match field.kind:
        case "json":
            return encoded(Record(sent=path)) if run.setting.payload_text is None else str(field.value)
        case "constant":
            return _disputed_constant(run, field)
        case "known":
            value = from_data(field.value)
        case "object":
            value = Record(sent=path)
        case "folder":
            value = Symbolic("machine", filled=True)
            if run.decide("at the root", value, usual=True):
                return run.setting.root
        case "tool name":  # authors also take a bare `tool` for an object, as in `tool.input.command`
            value = Symbolic("call", "any" if path[-1] == "tool" else "text", filled=True, field=path)
        case kind:
            value = Symbolic("call", kind, filled=field.filled, one_line=field.one_line, field=path)
    return run.path.made.setdefault(("sent", path), value)


def _disputed_constant(run: Run, field: Field) -> str:
    """The value of a constant field. Where sources give several, all but the first are unusual."""
    usual, *others = field.choices
    doubt = Doubt("unknown", f"sources disagree on whether hooks see {usual} or {' or '.join(others)}")
    for other in others:
        if run.path.unusually(("named", other), doubt):
            return other
    return usual


def _is_present(run: Run, path: FieldPath, field: Field) -> bool:
    """Whether the agent sends this field in this run."""
    name = path[-1]
    if field.presence == "optional":
        return run.decide(("sent", path), Symbolic("call"), usual=True)
    if field.presence == "unlisted":
        doubt = Doubt("unknown", f"it is not known whether the agent sends `{name}`")
        return run.path.unusually(("sent", path), doubt)
    if field.presence == "disputed":
        return name == _disputed_spelling(run, field)
    return field.presence == "always"


def _disputed_spelling(run: Run, field: Field) -> str:
    """The name that this run supposes an argument to have, where sources give several."""
    *others, last = field.choices
    doubt = Doubt("unknown", f"sources disagree on whether the argument is {', '.join(others)} or {last}")
    for name in others:
        if run.path.either(("spelt", name), doubt):
            return name
    return last


@cache
def _agent_variables() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Names that only an agent would set: those for the call, and those for a folder."""
    agents = "|".join({re.escape(folder.name.split("-")[0].upper()) for folder in CATALOGS.iterdir()})
    call = rf"(({agents})_)?TOOL_(INPUT|NAME|ARG|PARAM|CALL)\w*|({agents})_(FILE_PATHS?|FILE|(BASH_)?COMMAND)"
    return re.compile(call), re.compile(rf"({agents})_(PROJECT_DIR|PLUGIN_ROOT)")


def variable(run: Run, process: ProcessState, name: str) -> Text | None:
    """An environment variable. One that nothing sets is taken to be unset, though a user might set it."""
    run.inputs.variables.add(name)
    if name in process.environment:
        return process.environment[name]
    if name == "HOME":
        return HOME
    if name == "PWD":
        return process.folder
    if name.islower() and ask(run, (VARIABLES, name)).presence == "always":  # a field that the agent also exports
        value = member(run, Record(sent=()), name)
        return value if isinstance(value, TEXT) else None
    for_call, for_folder = _agent_variables()
    if for_call.fullmatch(name):
        run.inputs.reads.setdefault(("variable", (name,)), run.site)
        return Symbolic("call", "any", filled=True) if run.setting.as_intended else None
    if for_folder.fullmatch(name):
        run.inputs.unset.append(name)
        return None
    if not _is_set_on_machine(run, name):
        return None
    return run.derive(name, Symbolic("machine", source=f"it depends on ${name}", filled=True), filled=True)


def _is_set_on_machine(run: Run, name: str) -> bool:
    """A few variables always are. Any other name in capitals is set only on an unusual path."""
    if name in _ALWAYS_SET:
        return True
    doubt = Doubt("unknown", f"it can deny only where ${name} is set", is_idle=True)
    return name.isupper() and run.path.unusually(("set", name), doubt)
