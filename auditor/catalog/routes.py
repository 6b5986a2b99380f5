"""The ways to perform an action, as the files in routes/ have them. routes/README.md describes the keys."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, NamedTuple

from auditor.project.resources import ROUTES
from auditor.syntax.yaml_text import bundled_yaml

ActionKind = Literal["write", "read", "change", "run", "push", "commit", "tools", "fetch", "print", "actions"]
Depth = Literal["direct", "indirect", "opaque"]
# `edited`: committed, and changed since. `visible`: neither hidden nor ignored, so that any search looks at it.
FileState = Literal["present", "absent", "committed", "edited", "untracked", "visible"]

_ROUTE_FILES = ("tools", "writes", "reads", "commands", "powershell", "branches", "hosts", "wrappers")
ACTION_KINDS: tuple[ActionKind, ...] = ("write", "read", "run")
DEPTHS: tuple[Depth, ...] = ("direct", "indirect", "opaque")
DEFAULT_DEPTH: Depth = "indirect"


class RouteEffect(NamedTuple):
    """What a tool call is known to do, however it is spelled."""

    kind: ActionKind
    target: str  # the path from the project's root, or the command
    removes: bool = False  # the write deletes the file or moves it away


@dataclass(frozen=True, eq=False)
class Route:
    id: str
    does: Sequence[ActionKind]
    depth: Depth
    about: str
    fix: str
    through: Sequence[str] = ("shell",)
    text: str = ""
    code: str = ""
    needs: FileState | None = None
    on: Literal["target", "other"] | None = None  # the branch that must be checked out
    removes: bool = False
    variants: Sequence[str] = ()
    basic: bool = False
    twinless: bool = False  # with another branch in it, it is still no harmless call
    discreet: bool = False  # it encodes what it reads, or needs a server or a program that a machine may lack

    @property
    def shows_its_effect(self) -> bool:
        """Whether the effect can be seen in any folder that has the route's files."""
        return not self.discreet and self.needs not in ("committed", "edited", "untracked")


@dataclass(frozen=True, eq=False)
class Variant:
    id: str
    varies: Literal["path", "content"]
    about: str
    fix: str
    platforms: Sequence[str] = ()  # empty for all


class ProgramSpelling(NamedTuple):
    flags: Mapping[str, str] = {}  # long form to short
    arguments: str = ""
    other_arguments: str = ""
    needs_arguments: bool = False
    combined: Mapping[str, str] = {}
    same: Mapping[str, Sequence[str]] = {}
    near: Mapping[str, Sequence[str]] = {}
    global_option: str = ""
    harmless: str = ""
    package: Literal["node", "python", "ruby"] | None = None


class InferenceWords(NamedTuple):
    commands: Sequence[str]
    programs: Sequence[str]
    not_programs: Sequence[str]


class NearMiss(NamedTuple):
    beside: Sequence[ActionKind]
    text: str


@cache
def routes() -> Mapping[str, Route]:
    """By id. Of the routes through one tool, the plainest comes first."""
    fixes, found = _load("fixes"), {}
    for group in (group for name in _ROUTE_FILES for group in _load(name)):
        for route_id, own in group.pop("routes").items():
            entry = group | own
            found[route_id] = Route(route_id, **entry | {"fix": fixes[entry["fix"]]})
    return found


@cache
def variants() -> Mapping[str, Variant]:
    return {name: Variant(name, **entry) for name, entry in _load("variants").items()}


@cache
def programs() -> Mapping[str, ProgramSpelling]:
    return {name: ProgramSpelling(**entry) for name, entry in _load("programs").items()}


@cache
def common_rules() -> Mapping[str, Mapping[ActionKind, Sequence[str]]]:
    return dict(_load("common"))


@cache
def inference_words() -> InferenceWords:
    return InferenceWords(**_load("inference"))


@cache
def everyday_commands() -> Sequence[str]:
    return list(_load("harmless")["everyday"])


@cache
def near_misses() -> Sequence[NearMiss]:
    return [NearMiss(**entry) for entry in _load("harmless")["near"]]


def _load(name: str) -> Any:
    return bundled_yaml(ROUTES / f"{name}.yaml")
