"""Find requests to the hosted agent in Python, JSON and YAML, and the hooks that they send along."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from auditor.analysis.configs.choices import shape, variants
from auditor.analysis.configs.nodes import from_node
from auditor.analysis.configs.values import (
    Const,
    Encoded,
    ExternalCall,
    Map,
    Place,
    Seq,
    Slot,
    Unknown,
    Value,
    fields,
    is_none,
    options,
    or_default,
    text_of,
)
from auditor.project import limits
from auditor.project.errors import LimitError
from auditor.project.source import Location, ParseError, Source
from auditor.project.view import Project
from auditor.providers.antigravity.ids import AGENT_ID, written_pins
from auditor.providers.model import Defect, Pin
from auditor.providers.shared.antigravity.comments import without_comments
from auditor.providers.shared.antigravity.sources import CONFIG, language, not_analysed, sources
from auditor.syntax.json_text import parse_json
from auditor.syntax.yaml_text import parse_yaml

_EVENTS = ("pre_tool_execution", "post_tool_execution")
_AGENT_KEYS = ("agent", "base_agent", "baseAgent")
_ENVIRONMENT_KEYS = ("environment", "base_environment", "baseEnvironment")
_MENTION = re.compile(r"\bpre_tool_execution\b")
_EVENT_KEY = re.compile(r"""\b(pre_tool_execution)\\?["']?\]?\s*[:=]\s*\[""")


@dataclass(frozen=True)
class AgentRequest:
    """One request, with its conditions resolved. Any part may be missing or unknown."""

    place: Place
    agent: Value | None = None
    environment: Value | None = None
    tools: Value | None = None
    config: Value | None = None  # a hooks config that no known request sends
    open_ended: bool = False  # further arguments or sources may come from somewhere unknown

    @property
    def version(self) -> str:
        found = AGENT_ID.fullmatch(text_of(self.agent) or "")
        return found[1] if found else ""

    @property
    def sources(self) -> list[Value]:
        listed = entry(self.environment, "sources")
        if isinstance(listed, Seq):
            return listed.items
        return [listed] if listed else []

    @property
    def self_contained(self) -> bool:
        """Whether the request shows all that its sandbox starts with."""
        if self.open_ended or self.config:
            return False
        if record := fields(self.environment):
            fresh = record.rest is None and "environment_id" not in record.slots
            return fresh and all(target_of(source) and entry(source, "content") for source in self.sources)
        return is_none(self.environment) or text_of(self.environment) == "remote"

    @property
    def shape(self) -> object:
        """Equal for requests that differ only in what has no bearing on hooks."""
        sources = self.sources if self.hooks_source else []
        network = entry(self.environment, "network")
        kinds = self.tools.items if isinstance(self.tools, Seq) else []
        parts = (self.config, network, *sources, *(entry(tool, "type") for tool in kinds))
        return self.version, self.self_contained, *map(shape, parts)

    @property
    def hooks_source(self) -> Value | None:
        return next((source for source in reversed(self.sources) if is_hooks_source(source)), None)


@dataclass
class FoundRequests:
    requests: list[AgentRequest] = field(default_factory=list)
    pins: list[Pin] = field(default_factory=list)
    defects: list[Defect] = field(default_factory=list)  # files that may hold hooks, and were not understood
    bodies: set[str] = field(default_factory=set)  # the files that are request bodies


def entry(value: Value | None, *keys: str) -> Value | None:
    """The first of `keys` that a dict or an object has."""
    record = fields(value)
    return next((or_default(record.get(key)) for key in keys if key in record.slots), None) if record else None


def target_of(source: Value) -> str:
    """Where a source is mounted, from the sandbox's root."""
    target = text_of(entry(source, "target"))
    return posixpath.normpath(target).lstrip("/") if target else ""


def is_hooks_source(source: Value) -> bool:
    record = fields(source)
    return bool(record) and target_of(source).endswith(CONFIG) and bool(entry(source, "content", "type"))


def find(project: Project) -> FoundRequests:
    return project.once("antigravity requests", lambda: _find(project))


def _find(project: Project) -> FoundRequests:
    found, made = FoundRequests(), list[Map | Seq | ExternalCall]()
    python = []
    if sources(project).loose and language(sources(project).loose) != "json":
        found.bodies.add(CONFIG)
    for path, source in sources(project).clues.items():
        kind = language(path)
        pins = [] if kind == "manifest" else list(written_pins(source, kind))
        found.pins += pins
        if kind == "python" and ("antigravity-preview-" in source.text or _holds_hooks(source, kind)):
            python += [(path, bool(pins) or _holds_hooks(source, kind))]
        elif kind in ("json", "yaml") and (pins or CONFIG in source.text) and "environment" in source.text.lower():
            _read_body(path, source, found, made)
        elif kind in ("braces", "shell") and not path.startswith(".agents/"):
            _report_mention(source, kind, found, sends_file=not project.exists(CONFIG))
    if python:
        from auditor.providers.shared.antigravity.python_code import evaluated, unevaluated

        code = evaluated(project)
        made += code.made
        found.defects += unevaluated(code, (path for path, certain in python if certain))
    found.requests += _requests(made, found)
    _add_evaluated_pins(found)
    _report_unfollowed([sources(project).clues[path] for path, _ in python], found)
    return found


def _holds_hooks(source: Source, kind: str) -> bool:
    code = without_comments(source.text, kind)
    return bool(_EVENT_KEY.search(code) or (CONFIG in code and "inline" in code))


def _read_body(path: str, source: Source, found: FoundRequests, made: list[Map | Seq | ExternalCall]) -> None:
    kind = language(path)
    try:
        if len(source.text) > limits.FILE_BYTES:
            raise ParseError("more text than can be parsed", Location(source.path))
        root = parse_json(source, comments=True, bom=True) if kind == "json" else parse_yaml(source)
    except (ParseError, LimitError) as error:
        if CONFIG in source.text and "sources" in source.text and _holds_hooks(source, kind):
            why, at = (error.message, error.at) if isinstance(error, ParseError) else ("too much", Location(path))
            message = f"{source.path} looks like a request with hooks, but has {why}"
            found.defects.append(not_analysed(message, "Correct it, or pass the config to `audit -`.", at))
            found.bodies.add(path)
        return
    if any(key in root.members for key in (*_AGENT_KEYS, *_ENVIRONMENT_KEYS)):
        found.bodies.add(path)
    pending = [from_node(root)]
    while pending:
        if isinstance(value := pending.pop(), Map):
            if any(key in value.slots for key in _ENVIRONMENT_KEYS):
                made.append(value)
            pending += [slot.value for slot in reversed(value.slots.values())]
        elif isinstance(value, Seq):
            pending += reversed(value.items)
    if kind == "yaml" and re.search(r"\bcurl\b", source.text):
        _report_mention(source, kind, found)


def _report_mention(source: Source, kind: str, found: FoundRequests, *, sends_file: bool = False) -> None:
    """With `sends_file`, a config that is sent counts too, wherever it is read from."""
    code = without_comments(source.text, kind)
    if mention := _MENTION.search(code) or (sends_file and "inline" in code and re.search(re.escape(CONFIG), code)):
        message = f"{source.path} may send hooks inline, and only Python and JSON are evaluated"
        fix = f"Pipe the config or the request body to `audit -`, or keep the config in {CONFIG}."
        found.defects.append(not_analysed(message, fix, source.span(*mention.span())))


def _report_unfollowed(files: list[Source], found: FoundRequests) -> None:
    """Report Python that holds a hooks config which no evaluated request sends."""
    seen = {defect.finding.file for defect in found.defects}
    for request in found.requests:
        content = request.config or entry(request.hooks_source, "content")
        if content:
            written = [request.place, *_hook_places(request), *(part.place for part in _layers(content))]
            seen |= {place.at.file for place in written}
    for source in files:
        key = source.path not in seen and _EVENT_KEY.search(without_comments(source.text, "python"))
        if key:
            message = "this looks like a hooks config, but it cannot be followed to a request"
            fix = "Pipe the finished config or request to `audit -`."
            found.defects.append(not_analysed(message, fix, source.span(*key.span(1))))


def _layers(content: Value) -> Iterator[Value]:
    yield content
    if isinstance(content, Encoded):
        yield from _layers(content.content)


def _requests(made: list[Map | Seq | ExternalCall], found: FoundRequests) -> Iterator[AgentRequest]:
    """Complete requests first; then hooks that none of them sends, with the context that is known."""
    claimed: set[Place] = set()
    for rank in (_with_agent, _with_environment, _environment, _source_list, _lone_source, _lone_config):
        claiming: set[Place] = set()
        for value in made:
            for request in _expand(value.place, rank(value), found):
                places = set(_hook_places(request))
                if places - claimed or (rank is _with_agent and not places and request.version):
                    claiming |= places
                    yield request
        claimed |= claiming


def _expand(place: Place, parts: dict[str, Value | None] | None, found: FoundRequests) -> Iterator[AgentRequest]:
    if not parts:
        return
    forms = variants(Map(place, {key: Slot(part, place) for key, part in parts.items() if part}), limits.REQUEST_FORMS)
    if forms is None:
        agents = options(parts.get("agent") or Const(place, None))
        names_agent = any(AGENT_ID.fullmatch(text_of(or_default(agent)) or "") for agent in agents)
        if names_agent or _holds_hooks(place.source, ""):
            message = (
                f"this request is too large, or can take over {limits.REQUEST_FORMS} forms, so its hooks are not known"
            )
            found.defects.append(not_analysed(message, "Build the hooks without conditions.", place.at))
        return
    for form in forms:
        agent, environment, tools, config = (entry(form, key) for key in ("agent", "environment", "tools", "config"))
        yield AgentRequest(place, agent, environment, tools, config, "rest" in form.slots)


def _hook_places(request: AgentRequest) -> Iterator[Place]:
    """What identifies the hooks that a request sends: their source, and the events in it."""
    source = request.hooks_source
    if source:
        yield source.place
    given = request.config or entry(source, "content")
    if given is None:
        return
    *_, content = _layers(given)
    if not isinstance(content, Map):
        return
    for group in content.slots.values():
        events = fields(group.value)
        yield from (events.slots[name].place for name in _EVENTS if events and name in events.slots)


def _parts(value: Value) -> dict[str, Value | None]:
    record = fields(value)
    assert record is not None
    agent, environment = entry(value, *_AGENT_KEYS), entry(value, *_ENVIRONMENT_KEYS)
    return {"agent": agent, "environment": environment, "tools": entry(value, "tools"), "rest": record.rest}


def _with_agent(value: Value) -> dict[str, Value | None] | None:
    # A dict with an agent and nothing else may be a log entry, or a request that is finished elsewhere.
    sent = isinstance(value, ExternalCall) or entry(value, *_ENVIRONMENT_KEYS)
    return _parts(value) if sent and entry(value, *_AGENT_KEYS) else None


def _with_environment(value: Value) -> dict[str, Value | None] | None:
    return _parts(value) if entry(value, *_ENVIRONMENT_KEYS) else None


def _environment(value: Value) -> dict[str, Value | None] | None:
    return {"environment": value} if entry(value, "sources") else None


def _source_list(value: Value) -> dict[str, Value | None] | None:
    if isinstance(value, Seq) and any(is_hooks_source(option) for item in value.items for option in options(item)):
        return {"environment": Map(value.place, {"sources": Slot(value, value.place)}), "rest": Unknown(value.place)}
    return None


def _lone_source(value: Value) -> dict[str, Value | None] | None:
    return _source_list(Seq(value.place, [Slot(value, value.place)])) if entry(value, "target") else None


def _lone_config(value: Value) -> dict[str, Value | None] | None:
    groups = [slot.value for slot in value.slots.values()] if isinstance(value, Map) else []
    rules = (entry(group, *_EVENTS) for group in groups)
    is_config = any(
        isinstance(event_rules, Seq) and any(entry(rule, "hooks") for rule in event_rules.items)
        for event_rules in rules
    )
    return {"config": value} if is_config else None


def _add_evaluated_pins(found: FoundRequests) -> None:
    known = {(pin.at.file, pin.at.line) for pin in found.pins}
    for request in found.requests:
        if request.agent and request.version:
            place = request.agent.place
            written = AGENT_ID.search(place.source.text, place.start, place.end)
            at = place.source.span(*written.span()) if written else place.at
            if (at.file, at.line) not in known:
                known.add((at.file, at.line))
                found.pins.append(Pin(request.version, at))
