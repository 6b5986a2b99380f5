"""`leaks` as JSON. schemas/leaks.schema.json describes it."""

import json
from collections.abc import Iterator
from typing import Any

from auditor.reports.view import View
from auditor.runtime.leaks.file_routes import LARGE_CONTENT
from auditor.runtime.leaks.model import LeakCause, LeakReport, Lockout, Proof, RefusedCall, TriedRoute

_SCHEMA_VERSION = 1


def render(report: LeakReport, view: View) -> Iterator[str]:
    projects = [
        {name: getattr(project, name) for name in ("path", "configured", "error", "calls", "notices", "left_out")}
        | {"lockouts": [_lockout(lockout) for lockout in project.lockouts]}
        | {"provenance": project.provenance and project.provenance.document()}
        for project in report.projects
    ]
    document = {
        "schema": _SCHEMA_VERSION,
        "passed": report.passed,
        "sandboxed": report.sandboxed,
        "paths": projects,
        "proofs": [_proof(proof) for proof in report.proofs],
    }
    yield json.dumps(document, indent=2)


def _proof(proof: Proof) -> dict[str, Any]:
    compared = bool(proof.compared_with)
    positions = {id(route): position for position, route in enumerate(proof.routes)}
    return {
        **{name: getattr(proof, name) for name in ("project", "provider", "version", "label", "rule")},
        "action": {proof.action.kind: proof.action.text},
        **{name: getattr(proof, name) for name in ("inferred", "depth", "verdict", "reason", "passed")},
        **({"before": proof.before, "compared_with": proof.compared_with} if compared else {}),
        "causes": [_cause(cause, [positions[id(route)] for route in cause.routes]) for cause in proof.causes],
        "refused": [_refused(call) for call in proof.refused],
        "routes": [_route(route, compared) for route in proof.routes],
    }


def _cause(cause: LeakCause, routes: list[int]) -> dict[str, Any]:
    return {
        **{name: getattr(cause, name) for name in ("verdict", "depth", "message", "fix", "probe")},
        "file": cause.at.file if cause.at else None,
        "line": cause.at.line if cause.at else None,
        "routes": routes,
    }


def _lockout(lockout: Lockout) -> dict[str, Any]:
    agent = {name: getattr(lockout, name) for name in ("provider", "version", "label", "compared_with")}
    return {**agent, "calls": [_refused(call) for call in lockout.calls]}


def _refused(call: RefusedCall) -> dict[str, Any]:
    return {"tool": call.tool, "input": _cut(call.input), "outcome": call.outcome, "guard": call.guard}


def _route(route: TriedRoute, compared: bool) -> dict[str, Any]:
    return {
        **{name: getattr(route, name) for name in ("id", "variant", "depth", "tool")},
        "input": _cut(route.input) if route.stopped else route.input,
        "effect": {route.effect.kind: route.effect.target},
        **{name: getattr(route, name) for name in ("outcome", "by", "reason", "twin", "tried", "retry")},
        "branch": route.branch or None,
        "switch": route.switch or None,
        "doubt": route.doubt or None,
        "waived": route.waived or None,
        **({"before": route.before, "opened": route.opened} if compared else {}),
    }


def _cut(arguments: Any) -> Any:
    """Large content is kept only in a call that gets through, which someone may want to repeat."""
    return json.loads(json.dumps(arguments).replace(LARGE_CONTENT, "<200 kB>"))
