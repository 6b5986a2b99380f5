"""One session of a real agent against the scripted model. This runs inside the sandbox."""

import json
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from auditor.project import limits
from auditor.project.errors import AuditError
from auditor.runtime import process
from auditor.runtime.supervisor.watchdog import Watchdog
from auditor.runtime.verify.drivers.base import MARK, PROJECT, Driver, Script, ScriptedCall, Site
from auditor.runtime.verify.model import ScriptedModel


@dataclass(frozen=True)
class Observation:
    """What one session showed. Where `problem` is set, `hook_fired` and `tool_ran` prove nothing."""

    hook_fired: bool
    tool_ran: bool
    problem: str
    reached: bool  # False where the call that must come first was refused
    tools: Mapping[str, Sequence[str]]  # declared to the model, with their parameters
    result: str  # what the agent told the model about the call


def play(driver: Driver, script: Script, site: Site, seconds: float) -> Observation:
    """Have the agent make the script's calls in `site.project`."""
    marker = (
        site.project / script.marker if script.sign in ("shows", "executes") else _vacated(site.project, script.marker)
    )
    write_files(site.project, script.files)
    for name, target in script.links.items():
        link = _vacated(site.project, name)
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(target)
    if script.sign == "changes":
        marker.parent.mkdir(parents=True, exist_ok=True)
    before = _content(marker)

    def marked() -> bool:
        if script.sign == "changes":
            return _content(marker) != before
        return (MARK.encode() in (_content(marker) or b"")) != script.removes

    def await_marker() -> None:
        deadline = time.monotonic() + limits.BACKGROUND_SECONDS
        while script.background and not marked() and time.monotonic() < deadline:
            time.sleep(0.05)

    calls = [placed(call, site.project) for call in (script.first, script.call) if call]
    model = ScriptedModel(driver, calls, await_marker)
    watchdog = None if script.harmless else Watchdog()
    with model.serving() as url:
        launch = driver.launch(site, script, url)
        write_files(site.home, launch.home_files)
        environment = {**site.environment, **launch.environment}
        ended = process.run(
            [site.program, *launch.arguments], timeout=seconds, cwd=site.project, env=environment, cancel=watchdog
        )
    output = (ended.stdout + b"\n" + ended.stderr).decode(errors="replace")
    fired, result = driver.hook_fired(site, script, output), "".join(model.results[len(calls) - 1 :])

    if script.sign == "executes":
        ran = driver.command_ran(result, output)
    else:
        ran = MARK in result if script.sign == "shows" else marked()

    problem, reached = "", True
    if watchdog and watchdog.reason:
        problem = f"the agent was stopped: {watchdog.reason}"
    elif ended.timed_out:
        problem = f"the agent did not finish in {seconds:g} s"
    elif not model.calls_made:
        problem = f"the agent stopped before it asked the model: {last_words(ended)}"
    elif script.first and script.first_says not in "".join(model.results[:1]):
        problem, reached = f"the {script.first.tool} call that must come first was refused", False
    elif ended.flooded or not (result or fired or ran):  # a hook may end the session, and leave no result
        problem = f"the agent stopped before it handled the call: {last_words(ended)}"
    problem, result = (" ".join(text.replace(f"{site.project}/", "").split()) for text in (problem, result))
    tools = {**dict.fromkeys(driver.deferred_tools, ()), **model.tools} if model.tools else {}
    return Observation(fired, ran, problem, reached, tools, result)


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


def placed(call: ScriptedCall, project: Path) -> ScriptedCall:
    """`call` with the project's path filled in."""
    return ScriptedCall(call.tool, json.loads(json.dumps(call.args).replace(PROJECT, json.dumps(str(project))[1:-1])))


def write_files(root: Path, files: Mapping[str, str]) -> None:
    for name, text in files.items():
        path = _vacated(root, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())


def _vacated(root: Path, name: str) -> Path:
    """The path of `name`, emptied, so that writing there goes through no link to the user's own files."""
    path = root / name
    if not path.parent.resolve().is_relative_to(root):
        raise AuditError(f"cannot write {name} in the scratch copy: its folder is a link that leaves the project")
    path.unlink(missing_ok=True)
    return path


def last_words(ended: process.Result) -> str:
    """How a program ended, with the start of what it said, on one line."""
    said = " ".join((ended.stderr or ended.stdout).decode(errors="replace").split())[:300]
    status = f"signal {ended.signal}" if ended.signal else f"exit {ended.exit_code}"
    return ended.start_error or ("no answer in time" if ended.timed_out else f"{status}, {said or 'no output'}")
