"""Findings gathered by cause, for the reports that people read. JSON and SARIF keep each finding."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from auditor.findings.model import Finding
from auditor.reports import wording
from auditor.reports.terminal import plural

# These say, each in its own terms, that some tools reach no guard.
_GAP_RULES = ("requirement-unmet", "coverage-lost", "uncovered-tool", "shell-bypass", "unhookable-tool")
# Notes about how an agent works, which hold whatever the repository does.
_STANDING_RULES = ("trust-required", "hooks-may-not-fire")


class AlikeFindings(NamedTuple):
    """Findings that read the same, on one or more agents."""

    finding: Finding
    agents: str
    places: tuple[str, ...]


class SharedCause(NamedTuple):
    cases: list[AlikeFindings]  # the worst first

    @property
    def lead(self) -> Finding:
        return self.cases[0].finding

    def others(self, name_agent: bool = True) -> Iterator[str]:
        """A line for each further case, with only what tells it from those before."""
        said = {self.lead.message, *_sentences(self.lead.fix), ""}
        for finding, agents, places in self.cases[1:]:
            line = "the same" if finding.message in said else self._without_premise(finding)
            if finding.rule != self.lead.rule:
                line = f"[{finding.rule}] {line}"
            where = [agents, *places] if agents and name_agent else places
            if where:
                line += f" ({', '.join(where)})"
            advice = [sentence for sentence in _sentences(finding.fix) if sentence not in said]
            yield f"{line}. {' '.join(advice)}" if advice else line
            said.update(advice)

    def _without_premise(self, finding: Finding) -> str:
        """Its message, without what the policy asks if the lead has said that."""
        if finding.premise == self.lead.premise:
            return finding.message.removeprefix(finding.premise)
        return finding.message

    def remarks(self) -> list[str]:
        """All that the lead finding does not show itself."""
        agents, further_places = self.cases[0].agents, self.cases[0].places[1:]
        remarks = []
        if agents != wording.agent(self.lead) or further_places:
            remarks.append(f"The same for {', '.join(filter(None, (agents, *further_places)))}.")
        return remarks + [f"Also: {line}" for line in self.others()]


def _sentences(text: str) -> list[str]:
    return re.split(r"(?<=\w\w\.) (?=[A-Z])", text)


def by_cause(findings: Iterable[Finding], unfolded: bool = False) -> list[SharedCause]:
    """The worst first. A finding joins the first cause with which it shares a trait, unless `unfolded`."""
    groups: list[list[Finding]] = []
    known: dict[object, list[Finding]] = {}
    for finding in wording.worst_first(findings):
        traits = list(_traits(finding, unfolded))
        group = next((known[trait] for trait in traits if trait in known), None)
        if group is None:
            group = []
            groups.append(group)
        group.append(finding)
        for trait in traits:
            known.setdefault(trait, group)
    return [SharedCause(cases(group)) for group in groups]


def _traits(finding: Finding, unfolded: bool) -> Iterator[object]:
    kind = finding.rule, finding.severity
    if unfolded:  # only the versions of one agent share an entry
        yield kind, finding.provider, finding.message, finding.fix, finding.at
        return
    if is_failing_open(finding):
        yield "fails open"
    yield kind, finding.provider, finding.fix, finding.label
    yield kind, finding.gist or finding.message
    if finding.at and finding.at.marked:
        yield kind, finding.at
    if finding.rule in _GAP_RULES and finding.tools:
        yield finding.provider, finding.tools


def cases(findings: Iterable[Finding]) -> list[AlikeFindings]:
    same: dict[object, list[Finding]] = {}
    for finding in findings:
        same.setdefault((finding.rule, finding.severity, finding.message, finding.fix), []).append(finding)
    return [
        AlikeFindings(
            group[0], agents(group), tuple(dict.fromkeys(wording.place(found.at) for found in group if found.at))
        )
        for group in same.values()
    ]


def agents(findings: Sequence[Finding]) -> str:
    """The agents concerned, with the versions where one agent has several."""
    versions: dict[str, dict[str, None]] = {}
    for finding in findings:
        if finding.provider:
            versions.setdefault(finding.provider, {})[finding.version or ""] = None
    return ", ".join(
        f"{name} {', '.join(found)}".strip() if len(found) > 1 or len(versions) == 1 else name
        for name, found in versions.items()
    )


def is_failing_open(finding: Finding) -> bool:
    return finding.rule == "fail-open" or finding.requirement == "fail_closed"


def is_standing(finding: Finding) -> bool:
    """Whether this is a note that nothing in the repository can resolve."""
    return finding.severity == "note" and (finding.rule in _STANDING_RULES or not finding.fix)


def standing_line(notes: Sequence[Finding]) -> str:
    return f"{plural(len(notes), 'note')} on the agents themselves ({', '.join(sorted({note.rule for note in notes}))})"
