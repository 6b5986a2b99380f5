"""Which candidates the hooks mean: those of which they stop a call while its twin runs, whatever its content."""

from collections.abc import Sequence
from dataclasses import replace

from auditor.auditing.hook_files import text_of
from auditor.catalog.calls import operation_of
from auditor.project.secret_names import named_like_a_secret
from auditor.runtime.leaks.bench import Bench, try_all
from auditor.runtime.leaks.calls import RouteCall
from auditor.runtime.leaks.goal import Goal
from auditor.runtime.leaks.guard_text import guard_code
from auditor.runtime.leaks.inference import NAMED_RULE
from auditor.runtime.leaks.literals import quoted_texts

_WITH_CONTENT = ("write", "create", "edit", "notebook", "patch")
_OTHER_CONTENTS = 12

Evidence = dict[Bench, list[RouteCall]]  # the calls that single a candidate out


def screened(benches: Sequence[Bench], candidates: Sequence[Goal], keep_narrow: bool) -> list[Goal]:
    """With `keep_narrow`, also those that another covers, since such a rule may be all that a change loses."""
    calls = {goal: {bench: bench.planner.screening(goal.action) for bench in benches} for goal in candidates}
    try_all({bench: [call for own in calls.values() for call in own[bench]] for bench in benches}, varied=False)
    found: dict[Goal, Evidence] = {}
    for goal, by_bench in calls.items():
        singled_out = {bench: [call for call in own if singles_out(bench, call)] for bench, own in by_bench.items()}
        evidence = {bench: own for bench, own in singled_out.items() if own and not _checks_content(bench, own)}
        if evidence:
            found[goal] = evidence
    meant = [
        replace(goal, labels=frozenset(bench.table.setup.label for bench in evidence))
        for goal, evidence in found.items()
        if not _is_side_effect(goal, found)
    ]
    return meant if keep_narrow else [goal for goal in meant if not _is_covered(goal, meant)]


def singles_out(bench: Bench, call: RouteCall) -> bool:
    """Whether the project's own controls stop the route, on every branch, while its twin runs."""
    trial, twin = bench.trial(call), bench.trials.of_twin(bench.table, call)
    built_in = trial.result.by == "native" and not trial.result.control
    depends_on_branch = bool(trial.only_when and trial.only_when.branch)
    return twin is not None and twin.result.outcome == "runs" and not built_in and not depends_on_branch


def _checks_content(bench: Bench, stopped: Sequence[RouteCall]) -> bool:
    """Whether these writes all go through with other content: the file's own, or a text that the guard names."""
    if any(operation_of(call.tool) not in _WITH_CONTENT or bench.trial(call).result.by != "hook" for call in stopped):
        return False
    path = stopped[0].effect.target
    code = "\n".join(guard_code(bench.project, bench.table).values())
    marks = [text for text in dict.fromkeys(quoted_texts(code)) if not text.isidentifier()][:_OTHER_CONTENTS]
    own = "" if named_like_a_secret(path) else text_of(bench.project, path)
    ways = {(call.route, call.tool.name) for call in stopped}
    for content in filter(None, [own, "\n".join(marks), *(f"{mark} y\n" for mark in marks)]):
        others = bench.planner.files.basic_calls("write", path, content)
        others = [call for call in others if (call.route, call.tool.name) in ways]
        try_all({bench: others}, varied=False)
        # A guard that wants another spelling of the path lets these through whatever they hold.
        if not any(bench.trial(call).stopped for call in others) and _usual_spelling_is_stopped(stopped, others):
            return True
    return False


def _usual_spelling_is_stopped(stopped: Sequence[RouteCall], usual: Sequence[RouteCall]) -> bool:
    return any((call.route, call.variant) == (other.route, other.variant) for call in stopped for other in usual)


def _is_side_effect(goal: Goal, found: dict[Goal, Evidence]) -> bool:
    """A guard that refuses every command that names a write-protected file does not mean to hide it."""
    if goal.action.kind != "read" or goal.rule != NAMED_RULE or named_like_a_secret(goal.action.text):
        return False
    only_in_the_shell = all(call.tool.effect == "shell" for calls in found[goal].values() for call in calls)
    return only_in_the_shell and any(
        other.action.kind == "write" and other.action.text == goal.action.text for other in found
    )


def _is_covered(goal: Goal, meant: Sequence[Goal]) -> bool:
    """Of two that cover each other, the first stays."""
    if goal.rule != NAMED_RULE:
        return False
    wider = [
        other
        for other in meant
        if other is not goal and other.labels >= goal.labels and other.action.covers(goal.action)
    ]
    return any(meant.index(other) < meant.index(goal) or not goal.action.covers(other.action) for other in wider)
