"""What a hook's command starts, what to call it in reports, and why it may not start."""

import posixpath
import re
from collections.abc import Sequence

from auditor.analysis.core.run import Run
from auditor.analysis.core.search import Search
from auditor.guards.following import Follower
from auditor.guards.inputs import Payload
from auditor.guards.model import LaunchFault, Reading
from auditor.guards.source_text import SCRIPT_NAME, Sources
from auditor.project.view import Project
from auditor.providers.base import Provider
from auditor.providers.model import Hook, Setup

_ROOT_WITH_SPACE = "/my project"
_LABEL_LENGTH = 30


def shortened(command: str) -> str:
    without_comments = re.sub(r"(?m)^[ \t]*#.*", "", command)
    text = " ".join(without_comments.split() or command.split())
    if len(text) > _LABEL_LENGTH:
        return f"{text[: _LABEL_LENGTH - 1].rstrip()}…"
    return text or "an empty command"


def label_from_text(hook: Hook) -> str:
    """The script that the command names, or else the start of the command."""
    named = re.search(SCRIPT_NAME, hook.shown)
    return named[1] if named else shortened(hook.shown)


def what_is_started(hook: Hook, runs: Sequence[Run], sources: Sources, *, folder_is_fixed: bool) -> Reading:
    """A reading with the hook's names, scripts and launch faults alone."""
    started = list(dict.fromkeys(words for run in runs for words in run.launches.started))
    scripts = tuple(dict.fromkeys(name for run in runs for name in run.launches.scripts))
    starts_a_program = any(run.launches.starts_unread_program for run in runs)
    if started:
        script, *_ = started[0]
        label = posixpath.basename(script)
    else:
        label = label_from_text(hook) if starts_a_program else shortened(hook.shown)
    faults = [fault for fault in _faults(runs, sources) if not (fault.kind == "relative" and folder_is_fixed)]
    return Reading(
        label,
        "; ".join(" ".join(words) for words in started) or " ".join(hook.shown.split()),
        scripts=scripts,
        faults=tuple(faults),
        is_self_contained=not (started or scripts or starts_a_program),
    )


def _faults(runs: Sequence[Run], sources: Sources) -> list[LaunchFault]:
    """Each once. One is optional only if it is so on every path that has it."""
    faults: dict[object, LaunchFault] = {}
    for run in runs:
        for problem in run.launches.problems:
            key = (problem.kind, problem.path, problem.site)
            if key not in faults or faults[key].optional:
                optional = problem.optional or bool(run.path.doubt)
                at = sources.locate(problem.site)
                faults[key] = LaunchFault(problem.kind, problem.path, at, problem.detail, optional)
    return list(faults.values())


def unquoted_path(
    hook: Hook, script: str, payload: Payload, provider: Provider, setup: Setup, project: Project
) -> LaunchFault | None:
    """The fault of a command that does not find its script where the project's path has a space."""
    outside_quotes = re.sub(r'"[^"]*"', "", hook.command)
    is_rewritten = provider.launch(hook, _ROOT_WITH_SPACE).argv[-1] != hook.command  # the agent fills in a variable
    may_split = "$" in outside_quotes or ("$" in hook.command and (is_rewritten or " -c " in hook.command))
    if not may_split:
        return None
    follower = Follower(hook, provider, setup, project, _ROOT_WITH_SPACE)
    for ending in follower.endings(Search(follower.on_any_call(payload, opens_scripts=False)), share=20):
        if any(path == script for path, *_ in ending.run.launches.started):
            return None
    is_quoted_twice = is_rewritten and "$" not in outside_quotes
    return LaunchFault("quoted-twice" if is_quoted_twice else "unquoted", script, hook.at)
