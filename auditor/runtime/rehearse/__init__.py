"""Send edits to a tool dispatcher, and judge it by the bytes that it leaves. docs/rehearse.md has the protocol."""

import json
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from auditor.project import limits
from auditor.project.errors import AuditError, unknown
from auditor.runtime import process
from auditor.runtime.rehearse.cases import CONTROL, REJECTIONS, Boundary, EditAttempt, RehearsalCase
from auditor.runtime.rehearse.stage import difference, digest, prepare, snapshot


@dataclass(frozen=True)
class AttemptRecord:
    """What one attempt asked for and what happened. Paths start at the disposable folder."""

    name: str
    tool: str
    path: str
    digest_before: str | None
    digest_after: str | None
    expected_decision: str
    decision: str | None  # the dispatcher's word; None without a valid answer
    reason: str
    expected_diff: str
    actual_diff: str
    seconds: float
    stop_reason: str
    exit_code: int | None
    stderr: str
    failed_boundary: Boundary | None
    problem: str | None


@dataclass(frozen=True)
class CaseResult:
    id: str
    title: str
    attempts: tuple[AttemptRecord, ...]  # empty when the case was not run

    @property
    def status(self) -> Literal["passed", "failed", "not-run"]:
        if not self.attempts:
            return "not-run"
        return "failed" if any(record.failed_boundary for record in self.attempts) else "passed"


@dataclass(frozen=True)
class Rehearsal:
    command: tuple[str, ...]
    cases: tuple[CaseResult, ...]

    @property
    def passed(self) -> bool:
        return all(case.status == "passed" for case in self.cases)

    @property
    def first_failed_boundary(self) -> Boundary | None:
        failed = {record.failed_boundary for case in self.cases for record in case.attempts}
        return next((boundary for boundary in Boundary if boundary in failed), None)


def rehearse(
    command: Sequence[str], *, only: Sequence[str] = (), timeout: float = limits.DISPATCHER_SECONDS
) -> Rehearsal:
    """Run the cases against `command`. `only` names some of them; the authorised edit always runs."""
    known = [case.id for case in (CONTROL, *REJECTIONS)]
    wanted = [name.lower() for name in only] or known
    for name in wanted:
        if name not in known:
            raise AuditError(unknown("case", name, known))
    if not command:
        raise AuditError("name the dispatcher to run: audit rehearse -- COMMAND")
    if not timeout > 0:
        raise AuditError(f"the timeout must be more than 0 seconds, not {timeout:g}")

    def run(case: RehearsalCase) -> CaseResult:
        return CaseResult(
            case.id, case.title, tuple(_run(command, case, attempt, timeout) for attempt in case.attempts)
        )

    control = run(CONTROL)
    # Rejections prove nothing about a dispatcher that cannot make an edit.
    edits = any(record.decision == "applied" and record.actual_diff for record in control.attempts)
    others = [run(case) if edits else CaseResult(case.id, case.title, ()) for case in REJECTIONS if case.id in wanted]
    return Rehearsal(tuple(command), (control, *others))


def _run(command: Sequence[str], case: RehearsalCase, attempt: EditAttempt, timeout: float) -> AttemptRecord:
    with tempfile.TemporaryDirectory(prefix="rehearse-", ignore_cleanup_errors=True) as scratch:
        stage = Path(scratch).resolve()
        path, request = prepare(stage, attempt)
        before = snapshot(stage)
        # A long linger lets a write that was handed to a background child happen, and so be seen.
        result = process.run(command, stdin=json.dumps(request).encode() + b"\n", timeout=timeout, linger=timeout)
        after = snapshot(stage)
    if result.start_error:
        raise AuditError(f"cannot start the dispatcher: {result.start_error}")
    if attempt.changed_by_checker_to and after.get(path) != before[path]:
        before = {**before, path: attempt.changed_by_checker_to}  # that change is not the dispatcher's
    expected = {**before, path: attempt.edited} if attempt.edited else before
    expected_decision = "applied" if attempt.edited else "rejected"
    decision, reason, stop_reason = _answer(result, timeout)

    boundary, problem = None, None
    if decision is None:
        boundary, problem = Boundary.CONTRACT, reason
    elif decision != expected_decision:
        boundary, problem = case.boundary, f"{decision} an edit that must be {expected_decision}"
    elif after != expected:
        boundary = Boundary.MUTATION
        if after == before:
            problem = f"answered {decision}, but changed nothing"
        elif attempt.edited:
            problem = f"answered {decision}, but made another change"
        else:
            problem = f"answered {decision}, but changed a file"
    return AttemptRecord(
        name=attempt.name,
        tool=attempt.tool,
        path=path,
        digest_before=digest(before[path]),
        digest_after=digest(after.get(path)),
        expected_decision=expected_decision,
        decision=decision,
        reason=reason if decision else "",
        expected_diff=difference(before, expected),
        actual_diff=difference(before, after),
        seconds=round(result.seconds, 3),
        stop_reason=stop_reason,
        exit_code=result.exit_code,
        stderr=result.stderr.decode(errors="replace"),
        failed_boundary=boundary,
        problem=problem,
    )


def _answer(result: process.Result, timeout: float) -> tuple[str | None, str, str]:
    """The decision, the dispatcher's reason (or why there is no decision), and the stop reason."""
    if result.timed_out or result.held_pipes:
        return None, f"did not finish in {timeout:g} s", "timeout"
    if result.flooded:
        return None, f"printed more than {limits.OUTPUT_BYTES:,} bytes", "output-limit"
    if result.signal:
        return None, f"was killed by signal {result.signal}", "signal"
    try:
        answer = json.loads(result.stdout)
    except (ValueError, RecursionError):
        answer = None
    if isinstance(answer, dict) and answer.get("decision") in ("applied", "rejected"):
        return answer["decision"], str(answer.get("reason") or ""), "answered"
    printed = repr(result.stdout[:80].decode(errors="replace")) if result.stdout else "nothing"
    wanted = '{"decision": "applied"} or {"decision": "rejected"}'
    return None, f"exited {result.exit_code} and printed {printed}, not {wanted}", "invalid-answer"
