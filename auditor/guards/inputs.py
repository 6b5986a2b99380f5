"""What a hook is sent for each selected tool, and what its code asks for."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache, cached_property
from typing import Any, NamedTuple

from auditor.catalog.model import Tool
from auditor.guards.model import InputKind
from auditor.guards.states import Site, State
from auditor.guards.values import (
    DERIVED,
    EVERY_CALL,
    FIRST_FIELD,
    PLACEHOLDER,
    UNKNOWN,
    NotFollowed,
    Value,
    choice,
    known_text,
    options,
)
from auditor.project.resources import CATALOGS

Path = tuple[str, ...]

# The names under which agents, and authors who guess, carry the parts of a call. A payload has optional fields that no
# catalog lists, so only one of these is ever taken to be absent.
_ROLES = {
    "tool name": "tool toolname name",
    "arguments": "toolinput toolargs toolcall toolparams toolarguments input args arguments params parameters",
    "command": "command cmd commandline code script",
    "path": "path filepath file filename targetfile absolutepath notebookpath",
    "content": "content contents newstring newstr newtext filetext codecontent replacementcontent newsource",
}
_ROLE_OF = {word: role for role, words in _ROLES.items() for word in words.split()}
_MAX_FIELDS = 2_000
_ABSENT, _OPEN = object(), object()


def role(key: str) -> str | None:
    return _ROLE_OF.get(key.replace("_", "").lower())


@cache
def _agent_variables() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Names that only an agent would set: those for the call, and those for a folder."""
    agents = "|".join({re.escape(folder.name.split("-")[0].upper()) for folder in CATALOGS.iterdir()})
    call = rf"(({agents})_)?TOOL_(INPUT|NAME|ARG|PARAM|CALL)\w*|({agents})_(FILE_PATHS?|FILE|(BASH_)?COMMAND)"
    return re.compile(call), re.compile(rf"({agents})_(PROJECT_DIR|PLUGIN_ROOT)")


class Call(NamedTuple):
    tool: Tool
    name: str  # as the hook is given it
    payload: Mapping[str, Any]


class Read(NamedTuple):
    kind: InputKind
    path: Path
    site: Site
    sent: bool
    reached: bool  # on a path that some call takes
    disputed: bool = False


class Inputs:
    def __init__(self, calls: Callable[[], Sequence[Call]]) -> None:
        """The payloads, whose arguments are `UNKNOWN`, are made only if the code looks into one."""
        self._calls = calls
        self._paths: dict[str, Path] = {}
        self._placeholders: dict[Path, str] = {}
        self._fields: dict[Path, tuple[list[tuple[Value, int]], int, bool]] = {}
        self._name_fields: set[str] = set()
        self.reads: dict[tuple[str, Path], Read] = {}
        self.used: set[Path] = set()  # fields whose whole value is examined
        self.added: set[str] = set()  # keys that the code itself puts in the payload
        self.tried: set[Value] = set()  # keys that it tries in turn, not expecting them all
        self.names: dict[str, Site] = {}  # what the tool's name is compared with
        self.name_test: Site | None = None
        self.received = False  # it has read the payload whole
        self.unset: list[str] = []  # other agents' folder variables
        self.whole = self._placeholder(())

    @cached_property
    def calls(self) -> Sequence[Call]:
        return self._calls()

    def _placeholder(self, path: Path) -> str:
        if path not in self._placeholders:
            if len(self._paths) > _MAX_FIELDS:
                raise NotFollowed("reads too many fields")
            self._placeholders[path] = chr(FIRST_FIELD + len(self._paths))
            self._paths[self._placeholders[path]] = path
        return self._placeholders[path]

    def path(self, value: Value) -> Path | None:
        """The field that a value is, parsed or as JSON text."""
        return self._paths.get(value.strip()) if isinstance(value, str) else None

    def field(self, parent: Path, key: Value, absent: Value, state: State, site: Site) -> Value:
        """A member of a field. `absent` is the language's result for a missing one."""
        if not known_text(key) or key in self.added:
            self.used.add(parent)
            return DERIVED
        path = (*parent, key)
        if path not in self._fields:
            self._fields[path] = self._look_up(path)
        found, missing, disputed = self._fields[path]
        sent = not disputed and any(mask & (state.calls or EVERY_CALL) for _, mask in found)
        self._note(Read("field", path, site, sent or not self.calls, bool(state.calls), disputed))
        return choice([*found, *([(absent, missing)] if missing else [])])

    def has(self, parent: Path, key: Value) -> Value:
        """`key in parent`, where that asks for a member. None where it may search a text."""
        of_object = role(parent[-1]) == "arguments" if parent else str(key).lower().startswith("tool")
        if not of_object or not known_text(key) or not role(key):
            return None
        found, missing, _ = self._look_up((*parent, key))
        present = UNKNOWN if parent else True  # an argument may be optional
        return choice([*((present, calls) for _, calls in found), (False, missing)])

    def _look_up(self, path: Path) -> tuple[list[tuple[Value, int]], int, bool]:
        """The field's values, the calls that may lack it, and whether it is missing only by a disputed fact."""
        placeholder = self._placeholder(path)
        found: list[tuple[Value, int]] = [(placeholder, 0 if self.calls else EVERY_CALL)]
        missing, doubted, present = 0, False, False
        for index, call in enumerate(self.calls):
            bit, value = 1 << index, self._walk(call, path)
            if value is _ABSENT and not (len(path) > 1 and self._disputed(call, path)):
                missing |= bit
                continue
            doubted, present = doubted or value is _ABSENT, present or value is not _ABSENT
            if value == call.name and role(path[-1]) == "tool name" and not call.name.endswith("*"):
                found += [(name, bit) for name in (value, *call.tool.disputed_names)]
                self._name_fields.add(placeholder)
            else:
                found.append((value if "event" in path[-1].lower() and known_text(value) else placeholder, bit))
        return found, missing, doubted and not present

    def _disputed(self, call: Call, path: Path) -> bool:
        parent = self._walk(call, path[:-1])
        return bool(call.tool.disputed_parameters) and isinstance(parent, Mapping) and UNKNOWN in parent.values()

    def _walk(self, call: Call, path: Path) -> Any:
        value: Any = call.payload
        for key in path:
            if isinstance(value, str) and value.startswith("{"):  # arguments sent as JSON text
                with suppress(ValueError):
                    value = json.loads(value)
            # No parameters means that they are not known, unless the tool takes one bare text.
            if not isinstance(value, Mapping) or not (value or isinstance(call.tool.call, str)):
                return _OPEN
            if key not in value:
                return _ABSENT if role(key) else _OPEN
            value = value[key]
        return value

    def is_name(self, path: Path) -> bool:
        return self._placeholders.get(path) in self._name_fields

    def may_be_named(self, word: str) -> bool:
        """Whether a word that the tool's name is tested for is, or is part of, a name that is sent."""
        return any(word in name or (name.endswith("*") and word.startswith(name[:-1])) for name in self._sent_names)

    @cached_property
    def _sent_names(self) -> list[str]:
        return [name for call in self.calls for name in (call.name, *call.tool.disputed_names)]

    def sent_fields(self) -> dict[str, str]:
        """Where the first tool that has each part of a call carries it."""
        found: dict[str, str] = {}
        pending: list[tuple[Path, Any]] = [
            ((), call.payload) for call in sorted(self.calls, key=lambda c: not c.tool.mutating)
        ]
        for path, value in pending:
            if path and (part := role(path[-1])):
                found.setdefault(part, ".".join(path))
            if isinstance(value, Mapping):
                pending += [((*path, key), item) for key, item in value.items()]
        return found

    def _note(self, read: Read) -> None:
        earlier = self.reads.get((read.kind, read.path))
        if earlier is None or (read.reached, read.sent) > (earlier.reached, earlier.sent):
            self.reads[read.kind, read.path] = read

    def never_sent(self, kind: InputKind, name: str, absent: Value, state: State, site: Site) -> Value:
        self._note(Read(kind, (name,), site, False, bool(state.calls)))
        return choice([(absent, EVERY_CALL), (DERIVED, 0)])

    def variable(self, name: str, absent: Value, state: State, site: Site) -> Value:
        """An environment variable that neither the agent nor the code has set."""
        if name.isupper() and "_" in name:
            for_call, for_folder = _agent_variables()
            if for_call.fullmatch(name):
                return self.never_sent("variable", name, absent, state, site)
            if for_folder.fullmatch(name):
                self.unset.append(name)
                return absent
        return UNKNOWN

    def spend(self, state: State) -> State:
        """The path after all of standard input has been read."""
        return state._replace(stdin=choice([("", EVERY_CALL), (state.stdin, 0)]))

    def read_all(self, state: State, site: Site) -> State:
        """The path with all of standard input as its value."""
        if {("", True), (self.whole, False)} == {(value, bool(mask)) for value, mask in options(state.stdin)}:
            self._note(Read("spent", (), site, False, bool(state.calls)))
        elif self.path(state.stdin) == ():
            self.received = True
        return self.spend(state).giving(state.stdin)

    def use(self, *values: Value) -> None:
        for value in values:
            for option, mask in options(value):
                if mask and isinstance(option, str) and not option.isascii():
                    self.used.update(self._paths[one] for one in PLACEHOLDER.findall(option) if one in self._paths)

    def compare(self, value: Value, literals: Sequence[Value], site: Site) -> None:
        """Note a test of a value against texts or patterns."""
        self.use(value)
        if any(isinstance(option, str) and option.strip() in self._name_fields for option, _ in options(value)):
            self.name_test = self.name_test or site
            for literal in filter(known_text, literals):
                for name in re.sub(r"[\^$()]", "", literal).split("|"):
                    if name.isidentifier() and name != "null":
                        self.names.setdefault(name, site)
