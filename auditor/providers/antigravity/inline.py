"""Turn a request to the hosted agent into a setup: its inline config, scripts, tools and network allowlist."""

import base64
import re
from collections.abc import Callable
from dataclasses import replace

from auditor.analysis.configs.nodes import from_node, source_of, to_node
from auditor.analysis.configs.strings import as_text
from auditor.analysis.configs.values import Const, Encoded, Map, Place, Seq, Slot, Value, fields, or_default, text_of
from auditor.analysis.hole import HOLE
from auditor.catalog.model import Catalog
from auditor.findings.model import Finding
from auditor.findings.rules import Severity
from auditor.project.source import ParseError, Source
from auditor.project.view import Project
from auditor.providers.antigravity.facts import Facts
from auditor.providers.antigravity.requests import AgentRequest, FoundRequests, entry, find, target_of
from auditor.providers.model import UNKNOWN_HOST, Defect, Setup
from auditor.providers.shared.antigravity.sources import CONFIG, not_analysed, numbered, unsearched
from auditor.providers.shared.loader import Loader
from auditor.providers.shared.shapes import Flaw
from auditor.syntax.json_text import parse_json
from auditor.syntax.node import Node

_COMPUTED = "Write it as a literal or a constant, or pipe the finished request to `audit -`."
_SCRIPT = re.compile(r"(?<![\w./}~-])(?:\.?/)?(\.agents/[\w./-]+\.(?:py|sh|js|mjs))\b")
_NOT_NEEDED = ("headers", "timeout", "description")


def read_requests(
    catalog: Catalog, project: Project, read: Callable[[Node], Setup], on_disk: Setup | None
) -> list[Setup]:
    """A setup for each request that differs from the others, and for the project's file unless a request sends it."""
    found = find(project)
    kept: dict[object, AgentRequest] = {}
    for request in found.requests:
        if request.hooks_source or request.config or _matters_without_hooks(request, on_disk, found):
            kept.setdefault(request.shape, request)
    setups = [_read_request(catalog, project, request, read, on_disk) for request in kept.values()]
    if on_disk and not any(set(on_disk.files) & set(setup.files) for setup in setups):
        setups.insert(0, on_disk)
    if found.defects:
        files = tuple(dict.fromkeys(defect.finding.file or "" for defect in found.defects))
        setups = setups or [Setup(files, undetermined="hooks may be sent from code that is not evaluated")]
        setups[0] = setups[0]._replace(defects=(*setups[0].defects, *found.defects))
    elif not setups:
        # An id alone: its request is in a language that is not evaluated, and names no hook.
        setups = [Setup(tuple(dict.fromkeys(pin.at.file for pin in found.pins)))]
    if on_disk is None and found.pins:
        setups[0] = setups[0]._replace(defects=(*setups[0].defects, *unsearched(project, "python", "braces", "json")))
    return numbered(setups)


def _matters_without_hooks(request: AgentRequest, on_disk: Setup | None, found: FoundRequests) -> bool:
    if on_disk:
        return bool(request.sources) and not request.self_contained
    # A request that reuses an environment gets the hooks of the one that made it.
    fresh = request.environment is not None and request.self_contained
    return fresh or bool(request.sources) or not any(other.hooks_source for other in found.requests)


def _read_request(
    catalog: Catalog, project: Project, request: AgentRequest, read: Callable[[Node], Setup], on_disk: Setup | None
) -> Setup:
    """`on_disk` is the project's own config, which counts for a request that mounts something besides inline text."""
    reader = _Inline(catalog, request)
    source = request.hooks_source
    if request.config:
        setup = reader.config(request.config, read)
    elif source and _is_inline(source):
        setup = reader.sent(source, read)
    else:
        setup = reader.mounted(on_disk)
    scripts = {
        target_of(source): reader.script(source)
        for source in request.sources
        if _is_inline(source) and target_of(source)
    }
    hosts = _allowed_hosts(request)
    if hosts and any(UNKNOWN_HOST in hook.command for hook in setup.hooks):
        hosts = (*hosts, UNKNOWN_HOST)  # a computed address may well be one of those allowed
    setup = setup._replace(
        files=tuple(dict.fromkeys([request.place.at.file, *(hook.at.file for hook in setup.hooks), *reader.files])),
        defects=(*setup.defects, *reader.defects),
        removed=_removed(catalog, request),
        undetermined=setup.undetermined or reader.undetermined,
        label=request.place.at.file,
        version=request.version,
        sent_inline=bool(source or request.config),
        inline_files=scripts,
        allowed_hosts=hosts,
    )
    return _with_unsent_scripts(setup, request, project) if setup.sent_inline else setup


def _with_unsent_scripts(setup: Setup, request: AgentRequest, project: Project) -> Setup:
    """Account for the scripts that hooks name, and that are not among the inline sources."""
    files, hooks, defects = dict(setup.inline_files), [], list(setup.defects)
    for hook in setup.hooks:
        unsent = [path for path in _SCRIPT.findall(hook.command) if hook.kind == "command" and path not in files]
        if unsent and not request.self_contained and not project.exists(unsent[0]):
            files[unsent[0]] = Source(unsent[0], HOLE)
        elif unsent and request.self_contained and project.exists(unsent[0]):
            effect = "the hook always fails, so it allows everything" if hook.event.vetoes else "the hook never runs"
            message = f"{unsent[0]} is in the project, but the request does not send it: {effect}"
            level: Severity | None = None if hook.event.vetoes else "warning"
            finding = Finding(
                "cannot-launch", message, "Add it to `sources`.", hook.at, level=level, subject=hook.shown
            )
            defects.append(Defect(finding, "handler", (hook,)))
            continue
        hooks.append(hook)
    return setup._replace(hooks=tuple(hooks), defects=tuple(defects), inline_files=files)


def _is_inline(source: Value) -> bool:
    return entry(source, "content") is not None


class _Inline:
    def __init__(self, catalog: Catalog, request: AgentRequest) -> None:
        self.catalog, self.request = catalog, request
        self.defects: list[Defect] = []
        self.undetermined = ""
        self.files: list[str] = []  # where the config is written

    def unknown(self, place: Place, what: str) -> None:
        message = f"{what} cannot be worked out without running the code"
        self.defects.append(not_analysed(message, _COMPUTED, place.at))
        self.undetermined = self.undetermined or message

    def mounted(self, on_disk: Setup | None) -> Setup:
        if self.request.self_contained:
            return Setup()
        if on_disk is None:
            self.undetermined = "the sandbox may get hooks from a source that is not in this project"
            return Setup()
        self.files += on_disk.files
        return on_disk

    def sent(self, source: Value, read: Callable[[Node], Setup]) -> Setup:
        content = _decoded(source)
        if isinstance(content, Encoded) and content.encoding == "json":
            setup = self.config(content.content, read)
        elif isinstance(content, Map):
            setup = self._rejected(content.place, "`content` is an object, not text", "Wrap it in json.dumps(...).")
        elif isinstance(content, Const) and isinstance(content.value, str):
            setup = self._text(content, read)
        else:
            self.unknown(content.place, "this hooks config")
            setup = Setup()
        if target_of(source) != CONFIG:
            doubt = f"whether a config at {target_of(source)} is loaded is not documented"
            setup = setup._replace(hooks=tuple(replace(hook, doubt=doubt) for hook in setup.hooks))
        return setup

    def _text(self, content: Const, read: Callable[[Node], Setup]) -> Setup:
        source = source_of(content, CONFIG)
        self.files.append(content.place.at.file)
        try:
            root = parse_json(source)
        except ParseError as error:
            if HOLE in source.text:
                self.unknown(content.place, "this hooks config")
                return Setup()
            return self._rejected(error, f"it has {error.message}", "Correct the syntax, or build it with json.dumps.")
        # A file that is sent as it is keeps its own nodes, which `audit fix` can edit.
        whole_file = source is content.place.source and isinstance(root.value, dict)
        return read(root) if whole_file else self.config(from_node(root), read)

    def _rejected(self, where: Place | ParseError, what: str, fix: str) -> Setup:
        loader = Loader(self.catalog)
        loader.reject(Flaw(where.at, what, fix), None, "cannot load this config")
        return loader.setup()

    def config(self, value: Value, read: Callable[[Node], Setup]) -> Setup:
        if isinstance(value, Seq) or (isinstance(value, Const) and not value.has_holes):
            return self._rejected(value.place, "it is not an object", "Put the named hooks inside { }.")
        self.files.append(value.place.at.file)
        known = self._known(value, "")
        return read(to_node(known)) if known else Setup()

    def _known(self, value: Value, key: str) -> Value | None:
        """`value` without the parts that are unknown. An entry is dropped whole if its meaning depends on one."""
        if isinstance(value, Seq):
            kept = ((self._known(slot.value, ""), slot.place) for slot in value.slots)
            return Seq(value.place, [Slot(item, place) for item, place in kept if item])
        if isinstance(value, Map):
            return self._known_entries(value)
        if isinstance(value, Const) and not value.has_holes:
            return value
        self.unknown(value.place, f"this `{key}`" if key else "this part of the hooks config")
        return None

    def _known_entries(self, value: Map) -> Map | None:
        if value.rest:
            self.unknown(value.rest.place, "this part of the hooks config")
        kept = Map(value.place)
        for name, slot in value.slots.items():
            if name in _NOT_NEEDED and not isinstance(slot.value, Const):
                if name == "headers" and isinstance(slot.value, Map):
                    kept.slots[name] = slot
            elif name == "url":
                kept.slots[name] = Slot(Const(slot.place, _url(slot.value)), slot.place)
            elif known := self._known(slot.value, str(name)):
                kept.slots[name] = Slot(known, slot.place)
            elif name in ("matcher", "hooks", "type", "command", "enabled"):
                return None
        return None if value.rest and kept.slots.keys() & {"matcher", "hooks", "type", "command", "url"} else kept

    def script(self, source: Value) -> Source:
        content = _decoded(source)
        text = content if isinstance(content, Const) else Const(content.place, as_text(content))
        return source_of(text, target_of(source))


def _url(value: Value) -> str:
    """A hook's coverage does not depend on its address, so an unknown one is only marked as such."""
    known = or_default(value)
    text = str(known.value) if isinstance(known, Const) else HOLE
    origin = "/".join(text.split("/", 3)[:3]).partition("?")[0]
    return f"https://{UNKNOWN_HOST}/" if HOLE in origin else text.replace(HOLE, "unknown")


def _decoded(source: Value) -> Value:
    content = entry(source, "content") or source
    marked = text_of(entry(source, "encoding")) == "base64"
    if isinstance(content, Encoded) and content.encoding == "base64":
        # Without `encoding`, base64 text is written to the file as it is.
        return content.content if marked else Const(content.place, "base64")
    if not marked:
        return content
    try:
        return Const(content.place, base64.b64decode(text_of(content) or HOLE).decode(errors="replace"))
    except ValueError:
        return Const(content.place, HOLE)


def _removed(catalog: Catalog, request: AgentRequest) -> dict[str, str]:
    """`tools` replaces the default set. The file tools have no type, and stay whatever it says."""
    if not isinstance(request.tools, Seq) or not request.tools.slots:
        return {}
    kinds = [text_of(entry(tool, "type")) for tool in request.tools.items]
    listed = Facts.of(catalog).tool_types
    return {} if None in kinds else {name: "not in the request's `tools`" for name in listed if name not in kinds}


def _allowed_hosts(request: AgentRequest) -> tuple[str, ...] | None:
    network = entry(request.environment, "network")
    if text_of(network) == "disabled":
        return ()
    allowlist = entry(network, "allowlist")
    if not isinstance(allowlist, Seq):
        return None
    domains = [text_of(record.get("domain") if (record := fields(rule)) else rule) for rule in allowlist.items]
    return None if None in domains else tuple(domain.lower() for domain in domains if domain)
