"""Hosted Antigravity's hooks: in .agents/hooks.json, or in the requests that the project's code makes."""

import re
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from auditor.catalog.model import Catalog, Event
from auditor.project.view import Project
from auditor.providers.model import Hook, Setup
from auditor.providers.reach import is_loopback
from auditor.providers.shared.antigravity.named_groups import HOSTED_EVENTS, LOCAL_EVENTS, NamedGroupReader
from auditor.providers.shared.antigravity.sources import CONFIG, sources
from auditor.providers.shared.loader import Loader, mentions
from auditor.providers.shared.shapes import TEXT, Flaw, flaw_in, is_number, variables
from auditor.syntax.node import Node

if TYPE_CHECKING:
    from auditor.providers.antigravity.requests import FoundRequests


def load(catalog: Catalog, project: Project) -> Sequence[Setup]:
    if not (found := in_code(project)):
        return [_read_file(catalog, project)]
    from auditor.providers.antigravity.inline import read_requests

    # The file may be a request body or a script given on the command line, or be for local Antigravity alone.
    is_config = project.exists(CONFIG) and CONFIG not in found.bodies
    for_local = mentions(project, CONFIG, LOCAL_EVENTS) and not mentions(project, CONFIG, HOSTED_EVENTS)
    on_disk = _read_file(catalog, project) if is_config and not for_local else None
    return read_requests(catalog, project, partial(_read_config, catalog), on_disk)


def _read_file(catalog: Catalog, project: Project) -> Setup:
    loader = Loader(catalog, project)
    if root := loader.parse(CONFIG, effect="cannot load this file"):
        _Reader(loader).read_file(root)
    return loader.setup()


def _read_config(catalog: Catalog, root: Node) -> Setup:
    """The setup for one parsed hooks.json, wherever it was written."""
    loader = Loader(catalog)
    loader.files.append(root.source.path)
    _Reader(loader).read_file(root)
    return loader.setup()


def in_code(project: Project) -> "FoundRequests | None":
    """The requests and agent ids in the project's source, if it has any."""
    found = sources(project)
    if not any(path != CONFIG or "environment" in source.text for path, source in found.clues.items()):
        return None
    from auditor.providers.antigravity.requests import find

    requests = find(project)
    return requests if requests.requests or requests.pins or requests.defects else None


def _is_plain_http(url: str) -> bool:
    """A loopback address is left out, since that hook is known to fail."""
    found = re.match(r"(?i)http://(?:[^/@]*@)?(\[[^]]*\]|[^/:?#]*)", url)
    return bool(found and not is_loopback(found[1].strip("[]").lower()))


def _doubt(handler: Node, group: Node, kind: str) -> str:
    if "matcher" not in group.members:
        return "what a rule with no `matcher` selects is not documented"
    if group.plain("enabled") is False:
        return "whether `enabled: false` on a rule switches it off is not documented"
    if kind == "http" and _is_plain_http(handler.plain("url")):
        return "the `url` is documented as HTTPS, and a request that fails lets the tool run"
    if "type" not in handler.members:
        return "whether a handler with no `type` loads is not documented"
    if not is_number(handler.plain("timeout", default=0)):
        return "whether a `timeout` that is no number loads is not documented"
    return ""


class _Reader(NamedGroupReader):
    """How the service treats a mistake is not documented, so a doubtful hook makes its tools `unknown`."""

    def read_handler(self, event: Event, handler: Node, group: Node) -> Hook | Flaw:
        kind = handler.plain("type", default="http" if "url" in handler.members else "command")
        if kind not in ("command", "http"):
            return Flaw(handler.members["type"].at, '`type` must be "command" or "http"', "Use one of the two.")
        key = "url" if kind == "http" else "command"
        if flaw := flaw_in(handler, {key: TEXT}, required=(key,)):
            return flaw
        doubt = _doubt(handler, group, kind)
        headers = variables(handler.plain("headers"))
        return self.hook(event, kind, handler.members[key], handler, group, doubt=doubt, headers=headers)
