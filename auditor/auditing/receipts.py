"""Receipts: what hooks were seen to do with a project's files, as an in-toto statement. Reading one runs nothing."""

import hashlib
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal

from auditor.auditing.coverage.model import REACHES_A_GUARD, Handler, Table
from auditor.auditing.hook_files import files_read, text_of
from auditor.auditing.results import ProjectReport, Provenance, TargetReport, ToolReport
from auditor.auditing.summary import target_report
from auditor.findings.phrases import observation
from auditor.project import limits
from auditor.project.errors import AuditError
from auditor.project.git import dot_git
from auditor.project.revision import Revision
from auditor.project.source import ParseError
from auditor.project.view import Checkout, Project, Unreadable
from auditor.syntax.json_text import parse_json
from auditor.syntax.validated import validate

STATEMENT_TYPE = "https://in-toto.io/Statement/v1"
PREDICATE_TYPE = "urn:hook-audit:verification:v1"

Json = Mapping[str, Any]
Maker = Literal["verify", "leaks"]


@dataclass(frozen=True)
class Fingerprint:
    sha256: str
    executable: bool  # a guard that loses this bit stops working, with the same digest


def fingerprints(project: Project, targets: Iterable[TargetReport]) -> dict[str, Fingerprint]:
    """The configs, scripts and other files that these targets depend on, under the paths that they resolve to."""
    names: set[str] = set()
    for target in targets:
        hooks = [*target.guards, *(hook for tool in target.tools for hook in (*tool.guards, *tool.observers))]
        scripts = {script for hook in hooks for script in hook.scripts if not script.startswith("~/")}
        read = files_read(project, {hook.command for hook in hooks}, scripts)
        # A receipt may be kept beside the hooks, and cannot cover itself.
        names.update(target.files, scripts, (path for path in read if PREDICATE_TYPE not in text_of(project, path)))
    inside = (project.resolve(name) for name in names if not name.startswith("~/"))
    own = {name: found for name in sorted(filter(None, inside)) if (found := _fingerprint(project, name))}
    return own | _staged_fingerprints(project)


def _staged_fingerprints(project: Project) -> dict[str, Fingerprint]:
    """Every file of a staged managed layer, under the path that it has on a machine."""
    if project.staged is None:
        return {}
    tree = Checkout(project.staged)
    return {f"/{name}": found for name in tree.files if (found := _fingerprint(tree, name))}


def table_fingerprints(project: Project, table: Table) -> dict[str, Fingerprint]:
    return fingerprints(project, [target_report(table, "option", None, "")])


def statement(
    files: Mapping[str, Fingerprint], agents: Sequence[Json], made_by: Maker, isolated: bool, made_from: Provenance
) -> Json:
    subjects = [
        {"name": name, "digest": {"sha256": file.sha256}, "annotations": {"executable": file.executable}}
        for name, file in sorted(files.items())
    ]
    created = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    return {
        "_type": STATEMENT_TYPE,
        "subject": subjects,
        "predicateType": PREDICATE_TYPE,
        "predicate": {
            "schema": 1,
            "created": created,
            "made_by": made_by,
            "isolated": isolated,
            "provenance": made_from.document(),
            "agents": agents,
        },
    }


class Receipt:
    """A receipt, held against the project as it is now. `base` is the revision of `--base`."""

    def __init__(self, path: Path | str, project: Project, base: str | None = None) -> None:
        document = _read(Path(path))
        self._project = project
        self._subjects = {subject["name"]: subject for subject in document["subject"]}
        self._agents = document["predicate"]["agents"]
        self._day = document["predicate"]["created"][:10]
        self._made_by = document["predicate"].get("made_by", "verify")
        self._comes_with_the_change = base is not None and _differs_from_base(Path(path), project, base)

    def denials(self, table: Table) -> dict[str, list[Handler]]:
        """By tool, the handlers that were seen to deny a call of it. Empty unless the receipt is current."""
        catalog = table.provider.catalog
        same = (catalog.provider, catalog.version)
        agent = next((agent for agent in self._agents if (agent["provider"], agent["version"]) == same), None)
        if agent is None or self._comes_with_the_change:
            return {}
        if table.setup.label and self._made_by == "verify":  # the real agent ran without plugins
            return {}
        if self._changes(agent, table_fingerprints(self._project, table)):
            return {}
        denied = [run for run in agent["runs"] if run["hook_fired"] and not run["tool_ran"]]
        deniers = {run["tool"]: _deniers(table, run) for run in denied}
        return {tool: handlers for tool, handlers in deniers.items() if handlers}

    def applied_to(self, report: ProjectReport) -> ProjectReport:
        """`report`, with what the receipt observed where that still holds, and a notice where it does not."""
        if self._comes_with_the_change:
            notice = "This change adds or edits the receipt, so it counts for nothing until it is merged."
            return replace(report, notices=(*report.notices, notice))
        targets, notices = list(report.targets), []
        audited = {target.provider for target in targets}
        agents = [agent for agent in self._agents if agent["provider"] in audited]
        if not agents:
            notices.append("The receipt has no observation of an agent in this audit.")
        for agent in agents:
            same_agent = [target for target in targets if target.provider == agent["provider"]]
            if stale := self._why_stale(agent, same_agent):
                notices.append(stale)
                continue
            current = [target for target in same_agent if target.version == agent["version"]]
            targets = [self._observed(target, agent["runs"]) if target in current else target for target in targets]
        return replace(report, targets=tuple(targets), notices=(*report.notices, *notices))

    def _why_stale(self, agent: Json, targets: Sequence[TargetReport]) -> str:
        provider, version = agent["provider"], agent["version"]
        same_version = [target for target in targets if target.version == version]
        if not same_version:
            audited = ", ".join(sorted({target.version for target in targets}))
            return f"The receipt is stale for {provider} {audited}: it was made on {provider}@{version}."
        if changes := self._changes(agent, fingerprints(self._project, same_version)):
            again = f"Run `audit {self._made_by}` again."
            return f"The receipt is stale for {provider} {version}: {', '.join(changes)}. {again}"
        return ""

    def _changes(self, agent: Json, now: Mapping[str, Fingerprint]) -> list[str]:
        recorded = {name: self._subjects.get(name) for name in agent["files"]}
        return list(_changes(self._project, recorded, now))

    def _observed(self, target: TargetReport, runs: Sequence[Json]) -> TargetReport:
        unsigned = "Its signature, if it has one, was not checked."
        if self._made_by == "leaks":  # no real agent ran, so there is nothing for the observed cells
            notice = f"A receipt of `audit leaks` from {self._day} was applied. {unsigned}"
            return replace(target, notices=(*target.notices, notice))
        if target.label:  # a plugin: the agent ran on the project's own configuration
            return target
        by_tool = {run["tool"]: run for run in runs}
        notices = [f"Observed cells are from a receipt of {self._day}. {unsigned}"]
        guarded = [tool.name for tool in target.tools if tool.coverage in REACHES_A_GUARD]
        if missed := ", ".join(name for name in guarded if by_tool.get(name, {}).get("hook_fired") is False):
            notices.append(f"The receipt contradicts this table: on the real agent no hook fired for {missed}.")
        tools = tuple(_with_observation(tool, by_tool.get(tool.name)) for tool in target.tools)
        return replace(target, tools=tools, notices=(*target.notices, *notices))


def _deniers(table: Table, run: Json) -> list[Handler]:
    """Where the receipt does not say which handler denied, it is known only if just one could have."""
    able = [handler for handler in table.handlers if handler.may_stop(run["tool"])]
    if "guards" not in run:
        return able if len(able) == 1 else []
    return [handler for handler in able if f"{handler.hook.at.file}:{handler.hook.at.line}" in run["guards"]]


def _with_observation(tool: ToolReport, run: Json | None) -> ToolReport:
    if run is None:
        return tool
    return replace(tool, observed=observation(run["hook_fired"], run["tool_ran"]))


def _differs_from_base(path: Path, project: Project, base: str) -> bool:
    """A receipt outside the repository cannot be part of a change to it."""
    git_folder = dot_git(project.root)
    if git_folder is None:
        return False
    top = Path(git_folder).parent
    # A link in the repository is part of it, wherever it leads.
    places = (Path(os.path.abspath(path)), path.resolve())
    names = {place.relative_to(top).as_posix() for place in places if place.is_relative_to(top)}
    if not names:
        return False
    earlier, lines = Revision(top, base), path.read_bytes().splitlines()
    return any(earlier.from_disk(name) or text_of(earlier, name).encode().splitlines() != lines for name in names)


def _read(path: Path) -> Json:
    real = path.resolve()
    try:
        source = Checkout(real.parent).read(real.name)
        if source is None:
            raise AuditError(f"no receipt at {path}. `audit leaks` and `audit verify` write one with --receipt FILE.")
        root = parse_json(replace(source, path=str(path)), bom=True)
    except Unreadable as error:
        raise AuditError(f"the receipt {path} {error}") from None
    except ParseError as error:
        raise AuditError(f"{error.at}: not a receipt: {error.message}") from None
    if root.get("payloadType") or root.get("dsseEnvelope"):
        raise AuditError(f"{path} is a signed envelope. Check it with your signing tool, and pass the statement in it.")
    if root.plain("predicateType") != PREDICATE_TYPE:
        raise AuditError(f"{path} is not a receipt: its predicateType is not {PREDICATE_TYPE}")
    validate(root, "receipt")
    receipt: Json = root.value
    return receipt


def _fingerprint(project: Project, name: str) -> Fingerprint | None:
    try:
        data = project.read_bytes(name, limits.FINGERPRINTED_BYTES)
    except Unreadable:
        return None
    return None if data is None else Fingerprint(hashlib.sha256(data).hexdigest(), project.executable(name))


def _changes(project: Project, recorded: Mapping[str, Json | None], now: Mapping[str, Fingerprint]) -> Iterator[str]:
    resolved = {project.resolve(name) or name: subject for name, subject in recorded.items()}
    for name in sorted({*resolved, *now}):
        subject, current = resolved.get(name), now.get(name) or _fingerprint(project, name)
        if subject is None:
            yield f"{name} is new"
        elif current is None:
            yield f"{name} is gone"
        elif subject["digest"]["sha256"] != current.sha256:
            yield f"{name} has changed"
        elif subject.get("annotations", {}).get("executable", current.executable) != current.executable:
            yield f"{name} is {'now' if current.executable else 'no longer'} executable"
