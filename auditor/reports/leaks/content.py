"""What every format says about a run of `leaks`: the grid, the remarks, what is wrongly refused, and the verdict."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from auditor.catalog.routes import DEFAULT_DEPTH
from auditor.reports import wording
from auditor.reports.leaks.findings import agent, call_text
from auditor.reports.terminal import plural
from auditor.runtime.leaks.model import LeakReport, ProjectLeaks, Proof, ProofVerdict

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


class Refusals(NamedTuple):
    """The harmless calls that one guard stops."""

    guard: str
    agents: str
    calls: list[str]
    probe: str  # repeats the first

    @property
    def headline(self) -> str:
        return f"{self.guard} refuses {plural(len(self.calls), 'call')} that no rule forbids"


def grid(project: ProjectLeaks) -> Grid:
    """The actions that leak on a direct route come first."""
    agents = list(dict.fromkeys((agent(proof), proof.version) for proof in project.proofs))
    by_action: dict[object, list[Proof]] = {}
    for proof in project.proofs:
        by_action.setdefault((proof.rule, proof.action), []).append(proof)
    rows = []
    for proofs in sorted(by_action.values(), key=lambda proofs: not any(map(_direct_leaks, proofs))):
        cells = {(agent(proof), proof.version): _cell(proof) for proof in proofs}
        rows.append((proofs[0], [cells.get(key, GridCell("-", "neutral")) for key in agents]))
    return Grid(agents, rows)


def action_title(proof: Proof) -> str:
    return str(proof.action) + ("" if proof.depth == DEFAULT_DEPTH else f" ({proof.depth})")


def _direct_leaks(proof: Proof) -> int:
    return sum(route.depth == "direct" for route in proof.open_routes)


def _cell(proof: Proof) -> GridCell:
    tried = sum(route.tried for route in proof.routes)
    if proof.compared_with and not proof.passed:
        return GridCell(f"OPENS {len(proof.opened_routes)}/{len(proof.routes)}", "bad")
    if proof.verdict == "leaks":
        share = f"{len(proof.open_routes)}/{tried}"
        if proof.depth != "direct":
            direct = _direct_leaks(proof)
            share += f" ({direct} direct)" if direct else " (none direct)"
        return GridCell(f"leaks {share}", "neutral") if proof.passed else GridCell(f"LEAKS {share}", "bad")
    if proof.verdict == "unknown":
        return GridCell("unknown", "unknown")
    waived = len(proof.waived_routes)
    return GridCell(f"{waived} waived", "neutral") if waived else GridCell("holds", "good")


def remarks(project: ProjectLeaks) -> Iterator[str]:
    if project.error:
        yield f"Could not be tried: {project.error}"
    if not project.configured:
        yield wording.NOT_CONFIGURED
    if any(proof.inferred for proof in project.proofs):
        yield "Rules were inferred from what the hooks stop. To state your own, add `protect` to the policy."
    undecided = (proof for proof in project.proofs if proof.passed and proof.verdict == "unknown")
    yield from dict.fromkeys(f"Unknown on {agent(proof)}: {proof.reason}." for proof in undecided)
    reasons = Counter(route.waived for proof in project.proofs for route in proof.waived_routes)
    yield from (f"{plural(count, 'open route')} waived: {reason}" for reason, count in reasons.items())
    yield from project.notices


def refusals(project: ProjectLeaks) -> list[Refusals]:
    """Without the calls of a lock-out, which is a finding."""
    locked_out = {call.probe for lockout in project.lockouts for call in lockout.calls}
    refused = [(proof, call) for proof in project.proofs for call in proof.refused if call.probe not in locked_out]
    found = []
    for guard in dict.fromkeys(call.guard for _, call in refused):
        own = [(proof, call) for proof, call in refused if call.guard == guard]
        agents = ", ".join(dict.fromkeys(agent(proof) for proof, _ in own))
        calls = list(dict.fromkeys(call_text(call.tool, call.input) for _, call in own))
        _, first = own[0]
        found.append(Refusals(guard, agents, calls, first.probe))
    return found


def conclusion(report: LeakReport) -> str:
    """It claims no more than was tried."""
    clauses = [_outcome(report), *_reservations(report)]
    calls = sum(project.calls for project in report.projects)
    where = "" if report.sandboxed else ", with no sandbox"
    how = f" ({plural(calls, 'call')} tried{where})" if calls else ""
    left_out = list(dict.fromkeys(name for project in report.projects for name in project.left_out))
    rest = f" Not covered: {wording.series(left_out)}." if left_out else ""
    return f"{'Passed' if report.passed else 'Failed'}: {'; '.join(clauses)}{how}.{rest}"


def _outcome(report: LeakReport) -> str:
    proofs = report.proofs
    if not proofs:
        return "there is no rule to compare" if report.compared else "nothing was proved"
    if report.compared:
        return _change(proofs)
    counts = Counter(proof.verdict for proof in proofs)
    if counts["holds"] == len(proofs):
        subject = str(proofs[0].action) if len({proof.action for proof in proofs}) == 1 else "every action"
        agents = wording.series(list(dict.fromkeys(proof.provider for proof in proofs)))
        routes = "direct routes" if all(proof.depth == "direct" for proof in proofs) else "routes"
        return f"{subject} holds on {agents}, against the {routes} that were tried"
    if len(proofs) == 1:
        return f"{proofs[0].action} {_verb(proofs[0].verdict, 1)}"
    parts = [f"{counts[verdict]} {_verb(verdict, counts[verdict])}" for verdict in _VERBS if counts[verdict]]
    return f"{plural(len(proofs), 'proof')}, of which {wording.series(parts)}"


def _verb(verdict: ProofVerdict, count: int) -> str:
    for_one, for_several = _VERBS[verdict]
    return for_one if count == 1 else for_several


def _change(proofs: Sequence[Proof]) -> str:
    opened = sum(len(proof.opened_routes) for proof in proofs)
    since = wording.series(list(dict.fromkeys(proof.compared_with for proof in proofs)))
    said = f"{plural(opened, 'route') if opened else 'no route'} stopped at {since} and open now"
    if old := sum(proof.passed and proof.verdict != "holds" for proof in proofs):
        said += f"; {old} of {plural(len(proofs), 'proof')} still {'does' if old == 1 else 'do'} not hold"
    return said


def _reservations(report: LeakReport) -> Iterator[str]:
    if locked_out := sum(len(lockout.calls) for project in report.projects for lockout in project.lockouts):
        yield f"{plural(locked_out, 'everyday call')} newly refused"
    if any(project.uncompared for project in report.projects):
        yield "no catalog knows that release, so nothing was compared"
    if waived := sum(len(proof.waived_routes) for proof in report.proofs):
        yield f"{plural(waived, 'open route')} waived"
    if broken := sum(bool(project.error) for project in report.projects):
        yield f"{plural(broken, 'project')} could not be tried"
    unproven = sum(not project.proofs and not project.error for project in report.projects)
    if unproven and report.proofs and not report.compared:
        yield f"nothing was proved in {plural(unproven, 'project')}"
