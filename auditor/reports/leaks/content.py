"""What every format says about a run of `leaks`: the grid, the causes folded across proofs, and the verdict."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from auditor.project.source import Location
from auditor.reports import paths, wording
from auditor.reports.terminal import plural
from auditor.runtime.leaks.model import Cause, LeakReport, ProjectLeaks, Proof, ProofVerdict, TriedRoute
from auditor.runtime.leaks.planning import LARGE_CONTENT

_VERBS: dict[ProofVerdict, tuple[str, str]] = {
    "leaks": ("leaks", "leak"),
    "unknown": ("is unknown", "are unknown"),
    "holds": ("holds", "hold"),
}


class GridCell(NamedTuple):
    text: str
    tone: str  # good, bad, unknown or neutral


class Grid(NamedTuple):
    agents: list[tuple[str, str]]  # each column's name, and its version
    rows: list[tuple[Proof, list[GridCell]]]  # the proof stands for its action


@dataclass
class Finding:
    """One cause, on every agent and action that it affects."""

    project: ProjectLeaks
    cause: Cause
    proofs: list[Proof] = field(default_factory=list)
    routes: list[TriedRoute] = field(default_factory=list)

    @property
    def label(self) -> str:
        return "leak" if self.cause.verdict == "leaks" else "unknown"

    @property
    def actions(self) -> str:
        return ", ".join(dict.fromkeys(str(proof.action) for proof in self.proofs))

    @property
    def agents(self) -> str:
        return ", ".join(dict.fromkeys(agent(proof) for proof in self.proofs))

    @property
    def at(self) -> Location | None:
        return self.cause.at

    @property
    def file(self) -> str:
        """From the working directory, for formats that demand a file."""
        return paths.from_here(self.project.root, self.at.file if self.at else ".")

    @property
    def route_ids(self) -> str:
        ids = list(dict.fromkeys(route.id for route in self.routes))
        return f"{wording.some(ids, 4)} ({plural(len(self.routes), 'call')})" if ids else ""

    def details(self) -> list[tuple[str, str]]:
        """Names and values, of those that it has."""
        first = self.routes[0] if self.routes else None
        rows = {
            "action": self.actions,
            "call": call_text(first.tool, first.input) if first else "",
            "routes": self.route_ids,
            "fix": self.cause.fix,
            "repeat": self.cause.probe,
        }
        return [(name, value) for name, value in rows.items() if value]

    def lines(self) -> list[str]:
        return [f"{self.agents}: {self.cause.message}", *(f"{name}: {value}" for name, value in self.details())]


def agent(proof: Proof) -> str:
    return " ".join(filter(None, (proof.provider, proof.label)))


def grid(project: ProjectLeaks) -> Grid:
    agents = {(agent(proof), proof.version): None for proof in project.proofs}
    rows: dict[object, list[Proof]] = {}
    for proof in project.proofs:
        rows.setdefault((proof.rule, proof.action), []).append(proof)
    by_agent = [{(agent(proof), proof.version): proof for proof in proofs} for proofs in rows.values()]
    return Grid(list(agents), [(next(iter(row.values())), [_cell(row[key]) for key in agents]) for row in by_agent])


def action_title(proof: Proof) -> str:
    return str(proof.action) + ("" if proof.depth == "direct" else f" ({proof.depth})")


def _cell(proof: Proof) -> GridCell:
    counted = [route for route in proof.routes if not route.waived]
    if proof.compared_with and not proof.passed:
        return GridCell(f"OPENS {sum(route.opened for route in counted)}/{len(proof.routes)}", "bad")
    if proof.verdict == "leaks":
        share = f"{sum(route.leaks for route in counted)}/{len(proof.routes)}"
        return GridCell(f"leaks {share}", "neutral") if proof.passed else GridCell(f"LEAKS {share}", "bad")
    if proof.verdict == "unknown":
        return GridCell("unknown", "unknown")
    waived = len(proof.routes) - len(counted)
    return GridCell(f"{waived} waived", "neutral") if waived else GridCell("holds", "good")


def findings(project: ProjectLeaks) -> list[Finding]:
    """Leaks first, and of those the ones with most calls."""
    found: dict[object, Finding] = {}
    for proof in project.proofs:
        for cause in _causes(proof):
            finding = found.setdefault((cause.message, cause.fix, cause.at), Finding(project, cause))
            finding.proofs.append(proof)
            finding.routes += cause.routes
    return sorted(found.values(), key=lambda finding: (finding.label != "leak", -len(finding.routes)))


def _causes(proof: Proof) -> Sequence[Cause]:
    if proof.verdict == "unknown" and not proof.causes and not proof.passed:
        return [Cause("unknown", proof.reason, "", None, (), "")]
    return proof.causes


def call_text(tool: str, arguments: Any) -> str:
    if arguments is None:
        return f"{tool} (any call)"
    return f"{tool} {json.dumps(arguments, ensure_ascii=False)}".replace(LARGE_CONTENT, "<200 kB>")


def remarks(project: ProjectLeaks) -> Iterator[str]:
    if project.error:
        yield f"Could not be tried: {project.error}"
    if not project.configured:
        yield wording.NOT_CONFIGURED
    if any(proof.inferred for proof in project.proofs):
        yield "Rules were inferred from what the hooks stop. To state your own, add `protect` to the policy."
    undecided = (proof for proof in project.proofs if proof.passed and proof.verdict == "unknown")
    yield from dict.fromkeys(f"Unknown on {agent(proof)}: {proof.reason}." for proof in undecided)
    reasons = Counter(route.waived for proof in project.proofs for route in proof.routes if route.waived)
    yield from (f"{plural(count, 'open route')} waived: {reason}" for reason, count in reasons.items())
    yield from project.notices


def refusals(project: ProjectLeaks) -> list[tuple[str, str]]:
    """The harmless calls that are refused, each with its agent."""
    calls = ((agent(proof), call_text(call.tool, call.input)) for proof in project.proofs for call in proof.refused)
    return list(dict.fromkeys(calls))


def conclusion(report: LeakReport) -> str:
    proofs = report.proofs
    broken = sum(bool(project.error) for project in report.projects)
    unproven = sum(not project.proofs for project in report.projects) - broken
    counts = Counter(proof.verdict for proof in proofs)
    if not proofs:
        said = "nothing was proved" if not report.passed else "there is no rule to compare"
    elif report.compared:
        opened = sum(route.opened and not route.waived for proof in proofs for route in proof.routes)
        since = wording.series(list(dict.fromkeys(proof.compared_with for proof in proofs)))
        said = f"{plural(opened, 'route') if opened else 'no route'} stopped at {since} and open now"
        if old := sum(proof.passed and proof.verdict != "holds" for proof in proofs):
            said += f"; {old} of {plural(len(proofs), 'proof')} still {'does' if old == 1 else 'do'} not hold"
    else:
        parts = [f"{counts[name]} {forms[counts[name] > 1]}" for name, forms in _VERBS.items() if counts[name]]
        said = f"{plural(len(proofs), 'proof')}, of which {wording.series(parts)}"
        if len(proofs) == 1:
            said = f"{proofs[0].action} {_VERBS[proofs[0].verdict][0]}"
        elif counts["holds"] == len(proofs):
            said = "every action holds on every agent"
    if broken:
        said += f"; {plural(broken, 'project')} could not be tried"
    if unproven and proofs and not report.compared:
        said += f"; nothing was proved in {plural(unproven, 'project')}"
    calls = sum(project.calls for project in report.projects)
    how = f" ({plural(calls, 'call')} tried{'' if report.sandboxed else ', with no sandbox'})" if calls else ""
    return f"{'Passed' if report.passed else 'Failed'}: {said}{how}."
