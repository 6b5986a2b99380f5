"""`leaks` for a spreadsheet: a row for each action on each agent, and one for each project without a proof."""

from collections.abc import Iterator

from auditor.reports.csv_syntax import row
from auditor.reports.leaks import content
from auditor.reports.view import View
from auditor.runtime.leaks.model import LeakReport


def render(report: LeakReport, view: View) -> Iterator[str]:
    yield row(["project", "agent", "rule", "action", "verdict", "routes", "open routes", "problem"])
    for project in report.projects:
        for proof in project.proofs:
            agent = f"{proof.provider} {proof.version} {proof.label}".strip()
            problem = proof.causes[0].message if proof.causes else proof.reason
            counts = len(proof.routes), sum(route.leaks and not route.waived for route in proof.routes)
            yield row([project.path, agent, proof.rule, str(proof.action), proof.verdict, *counts, problem])
        if not project.proofs:
            yield row([project.path, "", "", "", "unknown", 0, 0, " ".join(content.remarks(project))])
