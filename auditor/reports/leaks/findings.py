"""What fails a run of `leaks`: each cause once, however many agents and actions it affects, and each lock-out."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from auditor.catalog.routes import DEPTHS
from auditor.project.source import Location
from auditor.reports import paths, wording
from auditor.reports.terminal import plural
from auditor.runtime.leaks.file_routes import LARGE_CONTENT
from auditor.runtime.leaks.model import LeakCause, Lockout, ProjectLeaks, Proof

FindingLabel = Literal["lock-out", "leak", "unknown"]


@dataclass(frozen=True)
class LeakFinding:
    label: FindingLabel
    message: str
    fix: str
    root: str  # the folder that `at` is relative to
    at: Location | None
    agents: str
    actions: str
    calls: Sequence[str]
    probe: str
    routes: str = ""

    @property
    def file(self) -> str:
        """From the working directory, for formats that demand a file."""
        return paths.from_here(self.root, self.at.file if self.at else ".")

    def details(self) -> list[tuple[str, str]]:
        """Names and values, of those that it has."""
        rows = {
            "action": self.actions,
            "call": next(iter(self.calls), ""),
            "routes": self.routes,
            "fix": self.fix,
            "repeat": self.probe,
        }
        return [(name, value) for name, value in rows.items() if value]

    def lines(self) -> list[str]:
        return [f"{self.agents}: {self.message}", *(f"{name}: {value}" for name, value in self.details())]


def findings(project: ProjectLeaks) -> list[LeakFinding]:
    groups: dict[object, list[tuple[Proof, LeakCause]]] = {}
    for proof in project.proofs:
        for cause in _causes(proof):
            groups.setdefault((cause.message, cause.fix, cause.at), []).append((proof, cause))
    lockouts = [_of_lockout(project, lockout) for lockout in project.lockouts]
    return lockouts + [_of_causes(project, group) for group in sorted(groups.values(), key=_rank)]


def agent(result: Proof | Lockout) -> str:
    return " ".join(filter(None, (result.provider, result.label)))


def call_text(tool: str, arguments: Any) -> str:
    if arguments is None:
        return f"{tool} (any call)"
    return f"{tool} {json.dumps(arguments, ensure_ascii=False)}".replace(LARGE_CONTENT, "<200 kB>")


def _causes(proof: Proof) -> Sequence[LeakCause]:
    if proof.verdict == "unknown" and not proof.causes and not proof.passed:
        return [LeakCause("unknown", proof.reason, "", None, (), "")]
    return proof.causes


def _rank(group: Sequence[tuple[Proof, LeakCause]]) -> tuple[bool, int, int]:
    """Leaks first; of those the direct ones, and then the ones with most calls."""
    causes = [cause for _, cause in group]
    depth = min(DEPTHS.index(cause.depth) for cause in causes)
    return causes[0].verdict != "leaks", depth, -sum(len(cause.routes) for cause in causes)


def _of_causes(project: ProjectLeaks, group: Sequence[tuple[Proof, LeakCause]]) -> LeakFinding:
    _, first = group[0]
    routes = [route for _, cause in group for route in cause.routes]
    ids = list(dict.fromkeys(route.id for route in routes))
    return LeakFinding(
        label="leak" if first.verdict == "leaks" else "unknown",
        message=first.message,
        fix=first.fix,
        root=project.root,
        at=first.at,
        agents=", ".join(dict.fromkeys(agent(proof) for proof, _ in group)),
        actions=", ".join(dict.fromkeys(str(proof.action) for proof, _ in group)),
        calls=list(dict.fromkeys(call_text(route.tool, route.input) for route in routes)),
        probe=first.probe,
        routes=f"{wording.some(ids, 4)} ({plural(len(routes), 'call')})" if ids else "",
    )


def _of_lockout(project: ProjectLeaks, lockout: Lockout) -> LeakFinding:
    first = lockout.calls[0]
    calls = plural(len(lockout.calls), "everyday call")
    return LeakFinding(
        label="lock-out",
        message=f"{first.guard} refuses {calls} that ran at {lockout.compared_with}",
        fix="Have the guard let them through. If they are meant to be refused, add a rule for that to `protect`.",
        root=project.root,
        at=first.at,
        agents=agent(lockout),
        actions="everyday work",
        calls=[call_text(call.tool, call.input) for call in lockout.calls],
        probe=first.probe,
    )
