"""The way into this package: one hook in, its verdict for each tool out."""

from collections.abc import Sequence
from urllib.parse import urlsplit

from auditor.catalog.model import Tool
from auditor.guards.calls import TrialCall
from auditor.guards.command import CommandReader
from auditor.guards.model import LaunchFault, Reading, ToolVerdict
from auditor.guards.starting import shortened
from auditor.project.view import Project
from auditor.providers.base import Provider
from auditor.providers.model import Answer, Hook, Setup
from auditor.providers.reach import out_of_reach

_DECIDERS = {"http": "a server decides", "prompt": "a model decides", "agent": "a model decides"}


def read_hook(
    hook: Hook,
    tools: Sequence[Tool],
    provider: Provider,
    setup: Setup,
    project: Project,
    likely: Sequence[TrialCall] = (),
) -> Reading:
    """Read one hook, on any event, for each of `tools`. `likely` are tried first as witnesses."""
    if hook.kind == "command":
        reading = _read_command(hook, tools, provider, setup, _with_inline_files(project, setup), likely)
    else:
        reading = _read_declaration(hook, tools, provider, setup)
    if hook.event.vetoes and not hook.background:
        return reading._replace(verdicts={tool.name: reading.verdicts[tool.name] for tool in tools})
    return reading._replace(verdicts={tool.name: ToolVerdict("cannot") for tool in tools})


def _with_inline_files(project: Project, setup: Setup) -> Project:
    """The project with the scripts that a request to a hosted agent carries."""
    files = setup.inline_files
    return project.once(("inline files", *files.items()), lambda: project.with_files(files)) if files else project


def _read_command(
    hook: Hook, tools: Sequence[Tool], provider: Provider, setup: Setup, project: Project, likely: Sequence[TrialCall]
) -> Reading:
    reader = CommandReader(hook, tools, provider, setup, project, likely)
    start = provider.windows_start(hook)
    reading = reader.never_started(*start.problem) if start and start.problem else reader.read()
    if not start or not hook.event.vetoes:
        return reading
    from auditor.guards.windows import on_windows  # few policies list Windows

    return on_windows(reading, start, hook, provider, reader.sources)


def _read_declaration(hook: Hook, tools: Sequence[Tool], provider: Provider, setup: Setup) -> Reading:
    """A handler that is no command: a URL, a prompt, or a function that an SDK is given."""
    label = hook.shown if hook.kind == "callable" else shortened(hook.shown)
    if hook.kind == "http" and "://" in hook.shown:
        label = urlsplit(hook.shown).netloc or label
    faults: tuple[LaunchFault, ...] = ()
    if why := out_of_reach(hook, provider, setup):
        outcome = provider.judge(hook, Answer(ending="never-started")).outcome
        faults = (LaunchFault("unreachable", label, hook.at, why, outcome=outcome),)
        verdict = ToolVerdict("cannot")
    elif hook.can_block is None:
        verdict = ToolVerdict("unconfirmed", _DECIDERS.get(hook.kind, "its code is not read"))
    else:
        verdict = ToolVerdict("can" if hook.can_block else "cannot")
    verdicts = {tool.name: verdict for tool in tools}
    return Reading(label, hook.shown, verdicts, meant_to_deny=bool(faults or hook.can_block), faults=faults)
