"""Receipts: what real agents did with a project's files, as an in-toto statement. Reading one runs nothing."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from auditor.auditing.results import ProjectReport, TargetReport, ToolReport
from auditor.project import limits
from auditor.project.errors import AuditError
from auditor.project.source import ParseError
from auditor.project.view import Checkout, Project, Unreadable
from auditor.syntax.json_text import parse_json
from auditor.syntax.validated import validate

STATEMENT_TYPE = "https://in-toto.io/Statement/v1"
PREDICATE_TYPE = "urn:hook-audit:verification:v1"
_FIRED = {True: "hook fired, ", False: "no hook fired, ", None: ""}

Json = Mapping[str, Any]


@dataclass(frozen=True)
class Fingerprint:
    sha256: str
    executable: bool  # a guard that loses this bit stops working, with the same digest


def fingerprints(project: Project, targets: Iterable[TargetReport]) -> dict[str, Fingerprint]:
    """The configs and scripts that these targets depend on, under the paths that they resolve to."""
    names: set[str] = set()
    for target in targets:
        hooks = [*target.guards, *(hook for tool in target.tools for hook in (*tool.guards, *tool.observers))]
        names.update(target.files, *(hook.scripts for hook in hooks))
    inside = (project.resolve(name) for name in names if not name.startswith("~/"))
    return {name: found for name in sorted(filter(None, inside)) if (found := _fingerprint(project, name))}


def statement(files: Mapping[str, Fingerprint], predicate: Json) -> Json:
    subjects = [
        {"name": name, "digest": {"sha256": file.sha256}, "annotations": {"executable": file.executable}}
        for name, file in sorted(files.items())
    ]
    return {
        "_type": STATEMENT_TYPE,
        "subject": subjects,
        "predicateType": PREDICATE_TYPE,
        "predicate": {"schema": 1, **predicate},
    }


def apply(receipt_path: Path | str, project: Project, report: ProjectReport) -> ProjectReport:
    """`report`, with what the receipt observed where that still holds, and a notice where it does not."""
    receipt = _read(Path(receipt_path))
    subjects = {subject["name"]: subject for subject in receipt["subject"]}
    day = receipt["predicate"]["created"][:10]
    targets, notices = list(report.targets), []
    for agent in receipt["predicate"]["agents"]:
        title = f"{agent['provider']} {agent['version']}"
        same_agent = [target for target in targets if target.provider == agent["provider"]]
        same_version = [target for target in same_agent if target.version == agent["version"]]
        recorded = {name: subjects.get(name) for name in agent["files"]}
        if not same_agent:
            continue
        if not same_version:
            audited = ", ".join(sorted({target.version for target in same_agent}))
            made_on = f"{agent['provider']}@{agent['version']}"
            notices.append(f"The receipt is stale for {agent['provider']} {audited}: it was made on {made_on}.")
        elif changes := list(_changes(project, recorded, fingerprints(project, same_version))):
            notices.append(f"The receipt is stale for {title}: {', '.join(changes)}. Run `audit verify` again.")
        else:
            targets = [
                _observed(target, agent["runs"], day) if target in same_version else target for target in targets
            ]
    if not notices and targets == list(report.targets):
        notices.append("The receipt has no observation of an agent in this audit.")
    return replace(report, targets=tuple(targets), notices=(*report.notices, *notices))


def _read(path: Path) -> Json:
    real = path.resolve()
    try:
        source = Checkout(real.parent).read(real.name)
        if source is None:
            raise AuditError(f"no receipt at {path}. `audit verify --receipt FILE` writes one.")
        root = parse_json(replace(source, path=str(path)), bom=True)
    except Unreadable as error:
        raise AuditError(f"the receipt {path} {error}") from None
    except ParseError as error:
        raise AuditError(f"{error.at}: not a receipt: {error.message}") from None
    if root.get("payloadType") or root.get("dsseEnvelope"):
        raise AuditError(f"{path} is a signed envelope. Check it with your signing tool, and pass the statement in it.")
    if root.plain("predicateType") != PREDICATE_TYPE:
        raise AuditError(f"{path} is not a receipt of `audit verify`: its predicateType is not {PREDICATE_TYPE}")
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


def _observed(target: TargetReport, runs: list[Json], day: str) -> TargetReport:
    if target.label:  # a plugin: the agent ran on the project's own configuration
        return target
    by_tool = {run["tool"]: run for run in runs}

    def filled(tool: ToolReport) -> ToolReport:
        if (run := by_tool.get(tool.name)) is None:
            return tool
        return replace(tool, observed=f"{_FIRED[run['hook_fired']]}tool {'ran' if run['tool_ran'] else 'did not run'}")

    missed = [
        tool.name
        for tool in target.tools
        if tool.coverage == "guarded" and by_tool.get(tool.name, {}).get("hook_fired") is False
    ]
    notices = [f"Observed cells are from a receipt of {day}. Its signature, if it has one, was not checked."]
    if missed:
        notices.append(f"The receipt contradicts this table: on the real agent no hook fired for {', '.join(missed)}.")
    return replace(target, tools=tuple(map(filled, target.tools)), notices=(*target.notices, *notices))
