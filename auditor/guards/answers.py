"""From the way that a run of a hook ends to the agent's verdict on it, and to what its author meant."""

import re
from collections.abc import Callable
from typing import NamedTuple

from auditor.analysis.core.run import Doubt, Exit, Run
from auditor.analysis.core.values import Site, Text, Unknown, least_known, parts_of
from auditor.providers.model import Answer, Verdict

Judge = Callable[[Answer], Verdict]

_GAP = "\ufffc"  # stands for an unknown part of the output while that is classified
_SHORT_WORD = 6  # with its quotes; a longer text is no decision, whatever is added to it
_STRING = r'"(?:[^"\\]|\\.)*+"?'
_DECIDING_KEY = re.compile(r'(decision|permission|behavior|continue|allow_?tool|output|eventname)"|^$', re.IGNORECASE)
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
    site: Site | None  # where the exit code was written

    @property
    def stops(self) -> bool:
        return self.verdict.outcome in ("blocked", "asks")

    @property
    def is_failure(self) -> bool:
        """Whatever it answers, it answers to a failure of its own and not to the call."""
        return bool(self.run.trouble or self.run.accident)

    @property
    def denies(self) -> bool:
        # Unknown output cannot be a failure of the hook's own making, but it does not undo a deny either.
        return self.stops and not self.is_failure and not (self.uncertain and self.verdict.failure)

    @property
    def says_deny(self) -> bool:
        text = f"{self.answer.stdout}\n{self.answer.stderr}"
        return bool(_DENY_JSON.search(text) or (self.answer.code and _DENY_WORDS.search(text)))

    @property
    def meant_to_deny(self) -> bool:
        """A complaint about bad input, or any other way of failing, is not an attempt to deny."""
        code, matched = self.answer.code, self.run.matched
        if self.is_failure:
            return False
        if (self.says_deny and (self.site or not code)) or (self.denies and not self.verdict.failure):
            return True
        if not code:
            return matched and any(map(_ANNOUNCES_DENY.match, (self.answer.stdout, self.answer.stderr)))
        complains = _COMPLAINT.search(self.answer.stdout + self.answer.stderr)
        return self.site is not None and (code == 2 or matched) and not complains


def ending_of(run: Run, judge: Judge, exit: Exit | None = None) -> Ending:
    """With `exit`, the ending that the run would have had if that had ended it."""
    if (code := exit.code if exit else run.code) is None:
        return Ending(run, Answer(), Verdict("unknown", "it was not followed to its end"), run.gap, None)
    out, err = (exit.out, exit.err) if exit else (run.stdout.text, run.stderr.text)
    stdout, settled = _filled(out)
    answer = Answer(0 if isinstance(code, Unknown) else code, stdout, _filled(err)[0])
    verdict, uncertain = judge(answer), None
    if isinstance(code, Unknown) and run.facts.get(("filled", code)) is not False:
        uncertain = Doubt("unread", code.source or "its exit code is known only when it runs")
    elif not settled:
        cause = least_known(out)
        uncertain = Doubt("unread", (cause and cause.source) or "its output is known only when it runs")
    elif verdict.outcome == "unknown":
        uncertain = Doubt("unknown", verdict.reason)
    written = exit or next((last for last in run.exits[-1:] if last.code == code), None)
    return Ending(run, answer, verdict, uncertain, written.site if written else None)


def _filled(output: Text) -> tuple[str, bool]:
    """Output with a sample for each unknown part, and whether every sample would be read alike."""
    if isinstance(output, str):
        return output, True
    parts = parts_of(output)
    text = "".join(part if isinstance(part, str) else "{}" if part.encodes else _GAP for part in parts)
    bare = text.strip()
    if _GAP not in bare or bare[0] not in f"{{{_GAP}" or bare[-1] not in f"}}{_GAP}":
        return text.replace(_GAP, "…"), True  # prose, whatever stands in it
    if bare[0] == _GAP:
        known = bare.replace(_GAP, "").strip()
        is_prose = all(part.origin == "call" or "{" in part.lacks for part in parts if isinstance(part, Unknown))
        if is_prose or (known and not known.startswith("{")):
            return text.replace(_GAP, "…"), is_prose or "\n" not in bare
        return known, False
    settled, key, pieces = True, "", []
    for piece in re.findall(rf'{_STRING}|[^"]+', text, re.DOTALL):
        quoted = piece.startswith('"')
        if _GAP not in piece:
            key = piece if quoted else key
        elif quoted:
            settled &= not _DECIDING_KEY.search(key) or len(piece.replace(_GAP, "")) > _SHORT_WORD
        else:
            settled &= bool(not _DECIDING_KEY.search(key) and re.match(rf"\s*:\s*{_GAP}", piece))
        pieces.append(piece.replace(_GAP, "…" if quoted else '"…"'))
    return "".join(pieces), settled
