"""`--base`: audit the project and a git revision of it, and keep what the change made worse."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from auditor.auditing.checks import comparison, controls, trust
from auditor.auditing.coverage.model import Table
from auditor.auditing.coverage.table import build_table
from auditor.auditing.discovery import STDIN
from auditor.auditing.engine import Examined, examine, project_report, stamped
from auditor.auditing.results import ProjectReport
from auditor.auditing.scope import Options, Scope, scope_of
from auditor.findings.model import RANK, Finding
from auditor.findings.phrases import quoted
from auditor.policy.loading import load_policy
from auditor.policy.model import POLICY_FILE, Policy, weight
from auditor.policy.weakening import weakenings
from auditor.project.errors import AuditError, LimitError
from auditor.project.index import index_equals
from auditor.project.revision import Revision
from auditor.project.source import Source
from auditor.project.view import Project, Unreadable
from auditor.providers.model import Setup

# A setup's label or version can differ between the revisions, so tables are paired by the first key that matches.
_PAIRING_KEYS: tuple[Callable[[Table], object], ...] = (
    lambda table: (table.provider.catalog.version, table.setup.label),
    lambda table: (table.provider.catalog.version, table.setup.files),
    lambda table: table.setup.label,
    lambda table: None,
)


class _Base(NamedTuple):
    """The audit of the base revision, with the two scopes that are compared."""

    old: Scope
    new: Scope
    examined: list[Examined]
    notices: list[str]


def compare(scope: Scope, options: Options) -> ProjectReport:
    """The project's report, in which the findings that the base revision already had are set apart as `existing`."""
    old, new, before, notices = _examined_base(scope)
    examined = list(_compared(before, new, options.base or ""))
    findings = [finding for result in examined for finding in result.findings]
    findings += weakenings(old.policy, new.policy, options.library)
    report = project_report(new._replace(policy=_without_self_exemptions(old.policy, new.policy)), examined, findings)
    earlier_findings = _ExistingFindings(project_report(old, before).findings, examined)
    worse, existing = [], []
    for finding in report.findings:
        if earlier_findings.explains(finding):
            existing.append(finding)
        else:
            worse.append(finding)
    notices += _notice_if_same(old, new, examined)
    return replace(report, findings=tuple(worse), existing=tuple(existing), notices=(*report.notices, *notices))


def both_sides(scope: Scope) -> tuple[Scope, Scope, list[Examined], list[str]]:
    """The scope at the base and now, each current table beside its earlier one, and notices for the report."""
    old, new, before, notices = _examined_base(scope)
    examined = list(_compared(before, new, scope.options.base or ""))
    return old, new, examined, notices + _notice_if_same(old, new, examined)


def _notice_if_same(old: Scope, new: Scope, examined: Sequence[Examined]) -> list[str]:
    """A revision that is compared with itself always passes, and in CI that is a mistake of the set-up."""
    ref = new.options.base or ""
    tables = [table for result in examined for table in (result.table, result.before) if table]
    scripts = (path for table in tables for handler in table.handlers for path in handler.reading.scripts)
    paths = {POLICY_FILE, *scripts, *(path for table in tables for path in table.setup.files)}
    with suppress(Unreadable, LimitError):
        same = all(_lines(old, path) == _lines(new, path) for path in paths if not path.startswith(("~", "/")))
        if same and index_equals(new.project.root, ref):
            return [f"Nothing differs from {ref}, so no change was judged. To judge one, name the revision before it."]
    return []


def _lines(scope: Scope, path: str) -> list[bytes]:
    return (scope.project.read_bytes(path) or b"").splitlines()


def _examined_base(scope: Scope) -> _Base:
    ref = scope.options.base or ""
    project, notices = _base_project(scope, ref)
    try:
        old, new = _both_scopes(scope, project)
        return _Base(old, new, [result for agent in old.agents for result in examine(old, agent)], notices)
    except AuditError as error:
        raise AuditError(f"at {ref}: {error}") from None


def _base_project(scope: Scope, ref: str) -> tuple[Project, list[str]]:
    """The project at the base revision, and a notice if its policy there has to be left out."""
    if scope.path == STDIN:
        raise AuditError("--base needs a folder or a file: standard input has no history")
    project = Revision(scope.project.root, ref, user=scope.project.user)
    try:
        # A config at an unknown path is read as if it were at the usual path, at the base too.
        earlier = {place: project.read(source.path) for place, source in scope.project.overlay.items()}
    except Unreadable as error:
        raise AuditError(f"at {ref}: {scope.path} {error}") from None
    project = project.with_files({place: source for place, source in earlier.items() if source})
    try:
        load_policy(project, scope.options.policy, scope.options.library)
    except AuditError as error:
        notice = f"The policy at {ref} is not valid, so that side is audited without it: {error}"
        return project.with_files({POLICY_FILE: Source(POLICY_FILE, "")}), [notice]
    return project, []


def _both_scopes(scope: Scope, base: Project) -> tuple[Scope, Scope]:
    """Scopes with the same agents, so that one whose files were deleted is still audited."""
    agents = list(scope.agents)
    if scope.project.root.samefile(scope.path):
        agents += scope_of(scope.path, base, scope.options).agents
    providers = sorted({agent.provider.name for agent in agents})
    old = scope_of(scope.path, base, scope.options, providers)
    new = scope_of(scope.path, scope.project, scope.options, providers)
    return old, new


def _compared(before: Sequence[Examined], new: Scope, ref: str) -> Iterator[Examined]:
    """Each current setup, with the findings from comparing it with its counterpart at the base, if it has one."""
    for name in dict.fromkeys(agent.provider.name for agent in new.agents):
        after = [result for agent in new.agents if agent.provider.name == name for result in examine(new, agent)]
        unpaired = [result.table for result in before if result.table.provider.name == name]
        pairs = _pair(after, unpaired)
        kept = {old.setup.label for old in pairs.values()}
        for old in unpaired:
            if old.guards and old.setup.label not in kept:  # a setup that is gone is compared with an empty one
                empty = build_table(after[0].table.provider, Setup(label=old.setup.label), new.project, new.policy)
                after.append(Examined(after[0].agent, empty, ()))
                pairs[empty] = old
        for result in after:
            earlier = pairs.get(result.table)
            yield _with_comparison(result, earlier, ref) if earlier else result._replace(compared_with=ref)


def _pair(after: Sequence[Examined], unpaired: list[Table]) -> dict[Table, Table]:
    """Each new table's old one, which is taken out of `unpaired`."""
    pairs: dict[Table, Table] = {}
    for key in _PAIRING_KEYS:
        for table in (result.table for result in after if result.table not in pairs):
            if old := next((old for old in unpaired if key(old) == key(table)), None):
                pairs[table] = old
                unpaired.remove(old)
    return pairs


def _with_comparison(result: Examined, old: Table, ref: str) -> Examined:
    """The result, with findings for the coverage, the controls and the trust that were lost since `old`."""
    lost = [
        _with_advice_to_revert(loss, old, result)
        for loss in comparison.coverage_lost(old, result.table, "after this change")
    ]
    lost += comparison.new_doubts(old, result.table, "after this change")
    lost += controls.controls_lost(old, result.table, {tool for finding in lost for tool in finding.tools})
    revoked = list(trust.revoked(old, result.table))
    usual = [finding for finding in result.findings if not (revoked and finding.rule == "trust-required")]
    findings = comparison.without_repeats([*usual, *stamped(result.table, [*lost, *revoked])])
    return result._replace(findings=tuple(findings), before=old, compared_with=ref)


def _with_advice_to_revert(loss: Finding, old: Table, new: Examined) -> Finding:
    """Advise the old matcher. `audit fix` has no base, so a repair is offered only if a plain audit has it too."""
    if loss.repair is None:
        return loss
    repairs = (finding.repair for finding in new.findings if finding.repair and set(loss.tools) <= set(finding.tools))
    guard = next(guard for guard in old.guards if guard.reading.identity == loss.subject)
    matchers = {handler.hook.matcher or "*" for handler in guard.handlers}
    fix = f"Restore {quoted(matchers.pop())}, or waive this if it is meant." if len(matchers) == 1 else loss.fix
    return replace(loss, fix=fix, repair=next(repairs, None))


def _without_self_exemptions(old: Policy, new: Policy) -> Policy:
    """`new`, except that a change cannot silence the rules that report on it.

    It can waive a loss, with a reason, as a guard or a rule may be meant to go; that waiver is itself reported.
    """
    set_rules = {"coverage-lost", "control-lost", "policy-weakened"} & {*old.levels, *new.levels}
    levels = {rule: max(old.level(rule), new.level(rule), key=weight) for rule in set_rules}
    waivers = tuple(waiver for waiver in new.waivers if waiver.rule != "policy-weakened" or waiver in old.waivers)
    return new._replace(levels={**new.levels, **levels}, waivers=waivers)


class _ExistingFindings:
    """The findings that the base revision already had."""

    def __init__(self, findings: Sequence[Finding], examined: Sequence[Examined]) -> None:
        self.by_cause: dict[object, list[Finding]] = defaultdict(list)
        for finding in findings:
            self.by_cause[self._cause(finding)].append(finding)
        self.used: set[object] = set()
        self.old_versions: dict[tuple[str | None, str | None], str] = {}
        self.opened: set[str | None] = set()  # providers with a guard that no longer fails closed
        for result in examined:
            catalog = result.table.provider.catalog
            if result.before:
                self.old_versions[catalog.provider, catalog.version] = result.before.provider.catalog.version
                closed = {guard.reading.identity for guard in result.before.guards if guard.fails_closed}
                if any(guard.reading.identity in closed and not guard.fails_closed for guard in result.table.guards):
                    self.opened.add(catalog.provider)

    @staticmethod
    def _cause(finding: Finding) -> object:
        # A finding about tools, or about the agent as a whole, points at whichever file suits it best.
        file = finding.file if finding.subject and not finding.tools else None
        return finding.rule, finding.provider, finding.subject, file

    def explains(self, finding: Finding) -> bool:
        """Whether the base had this finding too, at least as severely. Each earlier finding is used up by asking."""
        if finding.rule == "fail-open" and finding.provider in self.opened:
            return False
        version = self.old_versions.get((finding.provider, finding.version))
        alike = [
            old
            for old in self.by_cause[self._cause(finding)]
            if version in (None, old.version) and RANK[old.severity] >= RANK[finding.severity]
        ]
        # Each old finding stands for one new one, tool by tool, so that a second copy of a mistake is new.
        claims = {
            tool: (id(old), tool, finding.version)
            for old in alike
            for tool in old.tools or ("",)
            if (id(old), tool, finding.version) not in self.used
        }
        needed = finding.tools or ("",)
        self.used.update(claims[tool] for tool in needed if tool in claims)
        return all(tool in claims for tool in needed)
