"""From the way that a run of a hook ends to the agent's verdict on it, and to what its author meant."""

import re
from collections.abc import Callable
from typing import NamedTuple

from auditor.analysis.core.observations import Exit
from auditor.analysis.core.path_condition import Doubt
from auditor.analysis.core.run import Run
from auditor.analysis.core.values import SourceLine, Symbolic, least_known
from auditor.guards.output import sample_of
from auditor.providers.model import Answer, Verdict

Judge = Callable[[Answer], Verdict]

# These look at what a program was found to print, never at its source, and decide only whether a finding is worth
# making. Whether a hook can block is the agent's rule alone.
_DENY_JSON = re.compile(
    r"""[{,]\s*["']?(\w{0,12}decision|permission|behavior|action|verdict|status|result)["']?\s*:\s*["']?"""
    r"""(deny|denied|block|reject|ask|force_ask)"""
    r"""|["'](continue|allow|allowed|allow_tool|approved?)["']\s*:\s*false|["'](block|deny)(ed)?["']\s*:\s*true""",
    re.IGNORECASE,
)
_DENY_WORDS = re.compile(
    r"\b((?<!non-)block(ed|ing)?|den(y|ied|ying)|refus(ed|ing)|forbid(den)?|not (allowed|permitted)|protected"
    r"|reject(ed|ing)|prohibited|disallowed|violation|(cannot|can't|do not|don't|never|must not) (edit|commit|push"
    r"|modify|delete|use)|(tests?|lint|checks?) failed)\b",
    re.IGNORECASE,
)
_ANNOUNCES_DENY = re.compile(r"\W*(blocked|denied)\b", re.IGNORECASE)
_COMPLAINT = re.compile(
    r"\b(invalid|malformed|parse|usage|not found|not installed|missing|empty|unexpected|unknown|no input"
    r"|warning|note|tip|hint|reminder)\b",
    re.IGNORECASE,
)


class Ending(NamedTuple):
    run: Run
    answer: Answer
    verdict: Verdict
    uncertain: Doubt | None  # why the real answer may be judged otherwise
    site: SourceLine | None  # where the exit code was written

    @property
    def stops(self) -> bool:
        return self.verdict.outcome in ("blocked", "asks")

    @property
    def is_failure(self) -> bool:
        """Whatever it answers, it answers to a failure of its own and not to the call."""
        return bool(self.run.result.fault or self.run.result.error_at)

    @property
    def denies(self) -> bool:
        # Symbolic output cannot be a failure of the hook's own making, but it does not undo a deny either.
        return self.stops and not self.is_failure and not (self.uncertain and self.verdict.failure)

    @property
    def says_deny(self) -> bool:
        text = f"{self.answer.stdout}\n{self.answer.stderr}"
        return bool(_DENY_JSON.search(text) or (self.answer.code and _DENY_WORDS.search(text)))

    @property
    def meant_to_deny(self) -> bool:
        """A complaint about bad input, or any other way of failing, is not an attempt to deny."""
        if self.is_failure:
            return False
        if self.denies and not self.verdict.failure:
            return True
        answer = self.answer
        follows_a_match = self.run.path.matched
        if not answer.code:
            announces = _ANNOUNCES_DENY.match(answer.stdout) or _ANNOUNCES_DENY.match(answer.stderr)
            return self.says_deny or (follows_a_match and bool(announces))
        if self.site is None:  # nobody wrote this exit code
            return False
        complains = _COMPLAINT.search(answer.stdout + answer.stderr)
        return self.says_deny or ((answer.code == 2 or follows_a_match) and not complains)


def ending_of(run: Run, judge: Judge, instead: Exit | None = None) -> Ending:
    """With `instead`, the ending that the run would have had if that exit had ended it."""
    result = run.result
    code: int | Symbolic | None = instead.code if instead else result.code
    if code is None:
        return Ending(run, Answer(), Verdict("unknown", "it was not followed to its end"), result.gap, None)
    out, err = (instead.out, instead.err) if instead else (result.stdout.text, result.stderr.text)
    stdout = sample_of(out)
    answer = Answer(0 if isinstance(code, Symbolic) else code, stdout.text, sample_of(err).text)
    verdict = judge(answer)
    uncertain = None
    if isinstance(code, Symbolic) and run.path.facts.get(("filled", code)) is not False:
        uncertain = Doubt("unconfirmed", code.source or "its exit code is known only when it runs")
    elif not stdout.is_typical:
        cause = least_known(out)
        uncertain = Doubt("unconfirmed", (cause and cause.source) or "its output is known only when it runs")
    elif verdict.outcome == "unknown":
        uncertain = Doubt("unknown", verdict.reason)
    written = instead or next((last for last in result.exits[-1:] if last.code == code), None)
    return Ending(run, answer, verdict, uncertain, written.site if written else None)
