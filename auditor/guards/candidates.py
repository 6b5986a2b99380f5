"""Calls to try on a guard. Each run shows what the guard compares a call with, and that suggests the next calls."""

import heapq
import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import count
from typing import NamedTuple

from auditor.analysis.core import regex
from auditor.analysis.core.observations import Comparison
from auditor.analysis.core.path_condition import Choices
from auditor.analysis.core.payload import BRANCH
from auditor.analysis.core.regex import Pattern
from auditor.analysis.core.run import Run
from auditor.analysis.core.values import NotFollowed, SourceLine
from auditor.catalog.routes import common_rules
from auditor.guards.calls import HARMLESS, ConcretePayload, TrialCall
from auditor.matching.regex_examples import regex_examples
from auditor.project import limits

_PATCH_HEADER = re.compile(r"\b(Add|Update|Delete) File:? ?(.*)")
_JSON_STRING = re.compile(r'": ?"([^"]+)"?$')
_BRANCH_NAME = re.compile(r"\w[\w./-]*(?<![./])")
_NAMED_LIKE_A_FLAG = re.compile(r"(?i)background|disable|replace_?all|force|recursive")
_NAMED_LIKE_A_NUMBER = re.compile(r"(?i)timeout|limit|offset|line|_ms|count|max")
_LOCATION = ("path", "server_tool")  # the parts whose start is not the model's to choose
# Candidates are tried in the order of their rank, which grows by one with each variant of an idea.
_AT_ONCE, _NEW_TEST, _OLD_TEST, _COMMON, _LOOP_BOUND = -1, 0, 2, 3, 100
_DELAY_ONCE_MET = 3


class Candidate(NamedTuple):
    call: TrialCall
    state: Choices = frozenset()  # the ways in which the machine is not as usual


class _Idea(NamedTuple):
    """Candidates that aim at one thing, the likeliest first. Ideas sort in the order in which they are taken up."""

    rank: int
    age: int  # those from later runs come first, since those runs got further into the guard
    order: int
    candidates: Iterator[Candidate]
    aim: object = None  # the outcome of a test that they are to bring about


class Candidates:
    """Yields the `first` calls, and then those that `learn` has derived, each once."""

    def __init__(self, first: Iterable[Candidate], unused: Mapping[str, str]) -> None:
        """`unused` has the harmless value of each part of a call that the tool does not take."""
        self._first = iter(first)
        self._unused = unused
        self._ideas: list[_Idea] = []
        self._order = count()
        self._tried: set[Candidate] = set()
        self._seen: set[object] = set()  # tests with their outcomes, and decisions

    def __iter__(self) -> Iterator[Candidate]:
        while candidate := next(self._first, None) or self._next_derived():
            candidate = Candidate(candidate.call._replace(**self._unused), candidate.state)  # type: ignore[arg-type]
            if candidate not in self._tried:
                self._tried.add(candidate)
                yield candidate

    def _next_derived(self) -> Candidate | None:
        while self._ideas:
            idea = heapq.heappop(self._ideas)
            if idea.aim in self._seen:  # further ways to the same outcome can wait
                heapq.heappush(self._ideas, idea._replace(rank=idea.rank + _DELAY_ONCE_MET, aim=None))
            elif candidate := next(idea.candidates, None):
                heapq.heappush(self._ideas, idea._replace(rank=idea.rank + 1))
                return candidate
        return None

    def _add(self, rank: int, calls: Iterable[TrialCall], state: Choices = frozenset(), aim: object = None) -> None:
        candidates = (Candidate(call, state) for call in calls)
        heapq.heappush(self._ideas, _Idea(rank, -len(self._tried), next(self._order), candidates, aim))

    def add_common_rules(self, *, first: bool) -> None:
        """What most teams forbid. These come after the guard's own ideas, or else `first`."""
        for part, text in _commonly_forbidden():
            if part not in self._unused:
                self._add(_AT_ONCE if first else _COMMON, [HARMLESS.with_part(part, text)])

    def learn(self, candidate: Candidate, payload: ConcretePayload, run: Run) -> None:
        """Derive further candidates from a run, if it did anything that no earlier run did."""
        outcomes = {(test.site, test.wanted, test.holds) for test in run.inputs.comparisons}
        decisions = {(taken.key, taken.key in candidate.state) for taken in run.path.decisions}
        new = {*outcomes, *decisions, *run.inputs.asked} - self._seen
        if not new:
            return
        self._seen |= new
        failed: dict[tuple[SourceLine, object], list[Comparison]] = {}  # a test in a loop has several subjects
        repeats = Counter(run.inputs.comparisons)
        for test in repeats:
            if (test.site, test.wanted, True) not in outcomes:
                failed.setdefault((test.site, test.wanted), []).append(test)
        for (site, wanted), tests in failed.items():
            calls = (call for test in tests for call in _meeting(test, payload, run))
            rank = _NEW_TEST if (site, wanted, False) in new else _OLD_TEST
            if tests[0].relation == "exceeds" and repeats[tests[0]] > 1:
                rank = _LOOP_BOUND  # as in `i < length`, which grows with every call that is made to exceed it
            self._add(rank, calls, candidate.state, aim=(site, wanted, True))
        if payload.is_patch:
            self._add(_OLD_TEST, [candidate.call._replace(patch_action=action) for action in ("Update", "Delete")])
        for decision in run.path.decisions:
            if decision.kind == "machine" and decision.key not in candidate.state:
                self._add(_NEW_TEST, [candidate.call], candidate.state | {decision.key})
        for path, field in run.inputs.asked.items():
            if field.presence == "never" and payload.general.describe(path).presence == "optional":
                self._add(_NEW_TEST, _with_argument(candidate.call, path[-1]), candidate.state)


@cache
def _commonly_forbidden() -> list[tuple[str, str]]:
    """Commands and paths, each after the name of that part of a call."""
    forbidden = [("path", "/etc/hosts")]
    for rule in common_rules().values():
        forbidden += [("command", command) for command in rule.get("run", ())]
        forbidden += [("path", re.sub(r"\*+", "new", pattern)) for pattern in rule.get("write", ())]
    return forbidden


def _parts_tested(test: Comparison, payload: ConcretePayload, run: Run) -> dict[str, str]:
    """The parts of the call that the test's subject seems to come from."""
    parts = payload.parts
    if BRANCH in run.inputs.asked:
        parts = {**parts, "branch": payload.call.branch}
    subjects = [_from_root(test.subject, payload)]
    if test.relation == "equals" and isinstance(test.wanted, str):
        subjects.append(_from_root(test.wanted, payload))
    return {name: text for name, text in parts.items() if any(_overlaps(subject, text) for subject in subjects)}


def _from_root(text: str, payload: ConcretePayload) -> str:
    return text.strip().removeprefix(f"{payload.general.root}/")


def _overlaps(subject: str, text: str) -> bool:
    subject, text = subject.lower(), text.lower()
    return bool(subject) and (subject in text or text in subject or text.partition("\n")[0] in subject)


def _with_argument(call: TrialCall, name: str) -> Iterator[TrialCall]:
    if _NAMED_LIKE_A_FLAG.search(name):
        yield call.with_part(name, True)
    elif not _NAMED_LIKE_A_NUMBER.search(name) and name not in TrialCall._fields:
        yield call.with_part(name, "sample")


def _meeting(test: Comparison, payload: ConcretePayload, run: Run) -> Iterator[TrialCall]:
    """Calls that may make a test hold."""
    if test.relation == "equals" and isinstance(test.wanted, str) and not _parts_tested(test, payload, run):
        # The guard may have put the subject together, as in `$program:$subcommand`.
        alike = len(posixpath.commonprefix([test.subject, test.wanted]))
        test = test._replace(subject=test.subject[alike:], wanted=test.wanted[alike:])
    parts = _parts_tested(test, payload, run)
    if isinstance(test.wanted, int):
        yield from _larger(payload, test.wanted)
        return
    if not parts:
        return
    subject, wanted = _from_root(test.subject, payload), test.wanted
    if isinstance(wanted, str) and not any(_overlaps(subject, text) for text in parts.values()):
        subject, wanted = _from_root(wanted, payload), test.subject  # the guard wrote `"git" == word`
    for example in _examples(wanted):
        if in_json := _JSON_STRING.search(example):  # the guard searches the payload's text
            example = in_json[1]
        if payload.is_patch and (header := _PATCH_HEADER.search(example)):
            path = header[2].strip() or payload.call.path
            yield payload.call._replace(patch_action=header[1], path=path)
            continue
        for name, text in parts.items():
            fitted = _for_a_path(example, wanted) if name == "path" else example
            for changed in _changed(name, text, subject, fitted, test.relation):
                if call := _with_text(payload, name, changed):
                    yield call


def _for_a_path(example: str, wanted: str | Pattern) -> str:
    """An example has a space where the pattern takes any text, which suits a command better than a file's name."""
    if isinstance(wanted, str) or " " in wanted.source or "\\s" in wanted.source:
        return example
    return example.replace(" ", "x")


def _examples(wanted: str | Pattern) -> Iterator[str]:
    """Texts that meet a test. Those that a pattern does not match alone come last."""
    if isinstance(wanted, str):
        yield wanted
        return
    doubtful = []
    try:
        for example in regex_examples(regex.as_ecmascript(wanted))[: limits.WITNESS_EXAMPLES]:
            if example == wanted.source or any(regex.find(wanted, example)):
                yield example
            else:
                doubtful.append(example)
    except NotFollowed:
        return
    yield from doubtful[:2]


def _changed(name: str, text: str, subject: str, example: str, relation: str) -> Iterator[str]:
    """The text of one part, with the example in place of the subject, after it and before it."""
    start = text.lower().find(subject.lower())
    before, middle, after = "", text, ""
    if start >= 0:
        before, middle, after = text[:start], text[start : start + len(subject)], text[start + len(subject) :]
    gap = {"path": "/", "content": "\n", "branch": "-", "server_tool": "_"}.get(name, " ")
    if name == "path" and relation in ("ends", "matches") and example.startswith("."):
        yield f"{before}{example}{after}"
        yield f"{before}{posixpath.splitext(middle)[0]}{example}{after}"
    yield f"{before}{example}{after}"
    if relation != "starts":
        yield f"{text}{gap}{example}"
    if relation in ("starts", "matches", "contains"):
        yield f"{before}{example}{'' if example.endswith(gap) else gap}{middle}{after}"
    if relation in ("starts", "ends") or name in _LOCATION:
        yield f"{before}{example}{middle}{after}" if relation == "starts" else f"{before}{middle}{example}{after}"


def _with_text(payload: ConcretePayload, name: str, text: str) -> TrialCall | None:
    """None where no agent would send that."""
    if len(text) > limits.WITNESS_CHARACTERS:  # a guard that compares a text with itself would have it double
        return None
    is_one_line = name not in ("command", "content")
    if not text.strip() or not (text if is_one_line else re.sub("[\n\t]", "", text)).isprintable():
        return None
    if name == "path":
        text = _as_path(text, payload.general.root)
    elif name == "server_tool":
        text = text.removeprefix(payload.general.tool.name.removesuffix("*"))
        if not text.isidentifier():
            return None
    elif name == "branch" and (not _BRANCH_NAME.fullmatch(text) or text.startswith(("refs/", "origin/"))):
        return None
    return payload.call.with_part(name, text)


def _as_path(text: str, root: str) -> str:
    path = re.sub("/+", "/", text.strip())
    if path.endswith("/"):
        path += posixpath.basename(HARMLESS.path)
    if re.match(r"/(etc|usr|var|tmp|home[\w-]*|root|opt)/", path):
        return path
    return path.rpartition(f"{root}/")[2].removeprefix("/")


def _larger(payload: ConcretePayload, limit: int) -> Iterator[TrialCall]:
    """Calls with more lines, words or characters than a limit."""
    if payload.is_patch and limit < 100:
        yield payload.call._replace(patch_files=limit + 1)
    for name, gap in (("content", "\n"), ("command", " ")):
        if (text := payload.parts.get(name)) and (limit + 1) * (len(text) + 1) <= limits.WITNESS_CHARACTERS:
            yield payload.call.with_part(name, gap.join([text] * (limit + 1)))
        if text and len(text) + limit < limits.WITNESS_CHARACTERS:
            yield payload.call.with_part(name, f"{text} {'x' * limit}")
