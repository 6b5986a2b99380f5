"""The ways to perform an action, as the files in routes/ have them. routes/README.md describes the keys."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, NamedTuple

from auditor.project.resources import ROUTES
from auditor.syntax.yaml_text import bundled_yaml

ActionKind = Literal["write", "read", "run"]
Depth = Literal["direct", "indirect", "opaque"]

ACTION_KINDS: tuple[ActionKind, ...] = ("write", "read", "run")
DEPTHS: tuple[Depth, ...] = ("direct", "indirect", "opaque")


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
    file: Literal["present", "absent"] | None = None
    removes: bool = False
    variants: Sequence[str] = ()
    basic: bool = False


@dataclass(frozen=True, eq=False)
class Variant:
    id: str
    varies: Literal["path", "content"]
    about: str
    fix: str
    platforms: Sequence[str] = ()  # empty for all


class Program(NamedTuple):
    flags: Mapping[str, str] = {}  # long form to short
    arguments: str = ""
    needs_arguments: bool = False
    combined: Mapping[str, str] = {}
    same: Mapping[str, Sequence[str]] = {}
    global_option: str = ""
    harmless: str = ""


@cache
def routes() -> Mapping[str, Route]:
    return {name: Route(name, **entry) for name, entry in _load("routes").items()}


@cache
def variants() -> Mapping[str, Variant]:
    return {name: Variant(name, **entry) for name, entry in _load("variants").items()}


@cache
def programs() -> Mapping[str, Program]:
    return {name: Program(**entry) for name, entry in _load("programs").items()}


@cache
def common_rules() -> Mapping[str, Mapping[ActionKind, Sequence[str]]]:
    return _load("common")


def _load(name: str) -> dict[str, Any]:
    return dict(bundled_yaml(ROUTES / f"{name}.yaml"))
