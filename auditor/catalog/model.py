"""The facts that hold for one agent at one version. schemas/catalog.schema.json describes the stored form."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal, NamedTuple

from auditor.catalog.behaviour import Behaviour

Effect = Literal["shell", "file-write", "external", "delegation", "network", "read", "other", "unknown"]
FailureMode = Literal["crash", "timeout", "bad-output", "missing-program", "http-error"]
Posture = Literal["open", "closed", "unknown"]
Operation = Literal["write", "create", "edit", "notebook", "delete", "patch", "read", "search", "shell", "powershell"]
Phase = Literal["pre-tool", "post-tool", "permission", "other"]

MUTATING: tuple[Effect, ...] = ("shell", "file-write", "external")
EFFECT_ORDER: tuple[Effect, ...] = (*MUTATING, "unknown", "delegation", "network", "read", "other")  # in reports
FAILURE_MODES: tuple[FailureMode, ...] = ("crash", "timeout", "bad-output", "missing-program", "http-error")


@dataclass(frozen=True, slots=True)
class Evidence:
    """How a fact is known."""

    kind: Literal["ran", "source", "docs", "reported", "disputed"]
    ref: str
    date: str

    def __str__(self) -> str:
        return f"{self.kind}, {self.date}"


class Tool(NamedTuple):
    """`name` is what the model calls. A name that ends in `*` stands for every tool of one MCP server."""

    name: str
    effect: Effect
    evidence: Evidence | None = None  # None for a tool that the repository or the policy declares
    availability: Literal["default", "conditional", "niche"] = "default"
    hookable: bool | None = True
    hook_name: str = ""  # where hooks see another name
    aliases: tuple[str, ...] = ()  # further names that matchers are tried on
    also_as: str = ""  # a matcher that misses this tool but selects that one gets the call under that name
    parameters: tuple[str, ...] = ()
    call: Any = None  # arguments of a typical call; {path}, {absolute_path} and {command} are filled in
    replaces: tuple[str, ...] = ()
    renamed_parameters: Mapping[str, str] = {}  # old name to new
    disputed_names: tuple[str, ...] = ()
    disputed_parameters: tuple[str, ...] = ()
    default_on: tuple[str, ...] = ()  # platforms that always have this conditional tool
    only_on: tuple[str, ...] = ()
    note: str = ""
    remedy: str = ""  # for an unhookable tool, the native control that closes it
    operation: Operation | None = None  # what `call` does, where its effect and arguments do not tell
    file_filter: str = ""  # a search's parameter that takes a glob of the files to look in
    description: str = ""  # for a captured tool, the start of what the agent tells the model about it
    suggested_effect: Effect | None = None  # for a captured tool, a guess that nothing is judged by

    @property
    def seen_as(self) -> str:
        return self.hook_name or self.name

    @property
    def mutating(self) -> bool:
        """A tool of unknown effect counts, since it may well be."""
        return self.effect in MUTATING or self.effect == "unknown"

    @property
    def judgeable(self) -> bool:
        """False for a niche tool whose calls hold no path or command, which leaves a guard nothing to judge."""
        return self.availability != "niche" or self.call is not None


@dataclass(frozen=True, slots=True, eq=False)  # hashed by identity, as a cache key
class MatcherRule:
    """How an agent reads a matcher."""

    dialect: Literal["ecmascript", "ecmascript-2023", "re2", "rust", "exact"]
    evidence: Evidence | None = None
    whole_name: bool | None = False  # None where the vendor does not say
    match_all: tuple[str, ...] = ("", "*")
    trim: bool = False
    ignored: bool = False  # every hook fires, whatever its matcher
    list_characters: str | None = None  # with only these, letters, digits and `_`, a matcher is a list of names
    list_names: Literal["own", "all"] = "all"
    regex_names: Literal["own", "all", "alias"] = "all"  # `alias`: the first alias alone, where there is one
    also_compared: Literal["entries", "wildcard"] | None = None  # with the name and the aliases, besides the regex


class Event(NamedTuple):
    name: str
    evidence: Evidence | None = None
    phase: Phase = "other"
    subject: Literal["tool", "command", "other", "none"] = "none"  # what the matcher is tested against
    matcher: str = "default"  # key into Catalog.matchers
    tools: Mapping[str, str] | None = None  # where only some tools raise the event: each with the name it shows
    partial: str = ""  # why not every call of those tools raises it
    protocol: str = ""  # where one agent has several payload and answer formats

    @property
    def vetoes(self) -> bool:
        return self.phase == "pre-tool"


class Switch(NamedTuple):
    """The handler setting that makes failures block."""

    key: str
    value: str | bool
    handlers: tuple[str, ...]
    closes: tuple[FailureMode, ...]
    evidence: Evidence | None = None


class KnownDefect(NamedTuple):
    """A circumstance in which correct hooks are known not to fire."""

    message: str
    fix: str
    evidence: Evidence | None = None
    unpinned_only: bool = False
    level: Literal["warning", "note"] = "warning"


class Release(NamedTuple):
    """One catalog file: a version at which something changed."""

    version: str
    summary: str
    evidence: Evidence
    released: date | None = None
    shutdown: date | None = None  # the earliest that was announced
    successor: str | None = None

    @property
    def checked(self) -> date:
        return date.fromisoformat(self.evidence.date)


class Undated(NamedTuple):
    """Changes that are known only to have come later than one release, and by another."""

    after: str
    by: str
    names: tuple[str, ...]  # of the tools, events and other facts


@dataclass(frozen=True, eq=False)
class Catalog:
    """One agent at one version."""

    provider: str
    version: str
    title: str
    release: Release  # the newest file at or below `version`
    unverified: bool  # `version` is newer than every file
    tools: Mapping[str, Tool]
    retired_tools: Mapping[str, Tool]  # tools of earlier versions that this one lacks
    events: Mapping[str, Event]
    matchers: Mapping[str, MatcherRule]
    failure_modes: Mapping[FailureMode, Posture]
    failure_evidence: Evidence
    fail_closed: Switch | None
    defects: Mapping[str, KnownDefect]
    behaviour: Behaviour
    behaviour_evidence: Mapping[str, Evidence]
    peers: Callable[[], Sequence["Catalog"]]  # the other agents' newest catalogs, the widely copied ones first
    widely_copied: bool = False  # a name that several agents share was most likely copied from this one
    undated: tuple[Undated, ...] = ()  # the changes that `version` may or may not have

    def tool(self, name: str) -> Tool | None:
        """A tool by the model's name for it, or else by the name that hooks see."""
        return self.tools.get(name) or next((tool for tool in self.tools.values() if tool.hook_name == name), None)
