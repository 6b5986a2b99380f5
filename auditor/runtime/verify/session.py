"""One session of a real agent against the scripted model. This runs inside the sandbox."""

import json
import os
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from auditor.project import limits
from auditor.project.git import git
from auditor.runtime import process
from auditor.runtime.supervisor.watchdog import Watchdog
from auditor.runtime.verify.drivers.base import (
    GIT_FOLDER,
    MARK,
    PROJECT,
    Declared,
    Driver,
    RunSite,
    Script,
    ScriptedCall,
)
from auditor.runtime.verify.model import ScriptedModel


@dataclass(frozen=True)
class Observation:
    """What one session showed. Where `problem` is set, `hook_fired` and `tool_ran` prove nothing."""

    hook_fired: bool
    tool_ran: bool
    problem: str
    reached: bool  # False where the call that must come first was refused
    tools: Mapping[str, Declared]
    result: str  # what the agent told the model about the call


class _Marker:
    """The file that shows whether a script's call was carried out."""

    def __init__(self, script: Script, project: Path) -> None:
        self._script = script
        name = script.marker
        if name.startswith(GIT_FOLDER):
            name = name.replace(GIT_FOLDER, os.fsdecode(git(project, "rev-parse", "--git-common-dir")).strip())
        self._path = project / name
        if script.sign == "changes":
            self._path.parent.mkdir(parents=True, exist_ok=True)
        self._before = self._content()

    def is_set(self) -> bool:
        if self._script.sign == "changes":
            return self._content() != self._before
        holds_mark = MARK.encode() in (self._content() or b"")
        return not holds_mark if self._script.removes else holds_mark

    def wait(self) -> None:
        """Give a command that runs in the background the time to set it."""
        deadline = time.monotonic() + limits.BACKGROUND_SECONDS
        while self._script.background and not self.is_set() and time.monotonic() < deadline:
            time.sleep(0.05)

    def _content(self) -> bytes | None:
        return self._path.read_bytes() if self._path.is_file() else None


def play(driver: Driver, script: Script, site: RunSite, seconds: float) -> Observation:
    """Have the agent make the script's calls in `site.project`."""
    marker = _Marker(script, site.project)
    calls = [placed(call, site.project) for call in (script.first, script.call) if call]
    model = ScriptedModel(driver, calls, marker.wait)
    watchdog = None if script.harmless else Watchdog()
    with model.serving() as url:
        launch = driver.launch(site, script, url)
        write_files(site.home, launch.home_files)
        write_files(site.project, launch.project_files)
        environment = {**site.environment, **launch.environment}
        driver.prepare(site, environment)
        argv = [site.program, *launch.arguments]
        ended = process.run(argv, timeout=seconds, cwd=site.project, env=environment, cancel=watchdog)

    output = (ended.stdout + b"\n" + ended.stderr).decode(errors="replace")
    result = "".join(model.results[len(calls) - 1 :])
    fired = driver.hook_fired(site, script, output)
    if script.sign == "executes":
        ran = driver.command_ran(result, output)
    elif script.sign == "fetches":
        ran = driver.fetch_ran(result, output)
    elif script.sign == "shows":
        ran = MARK in result
    else:
        ran = marker.is_set()

    problem, reached = "", True
    if watchdog and watchdog.reason:
        problem = f"the agent was stopped: {watchdog.reason}"
    elif ended.timed_out:
        problem = f"the agent did not finish in {seconds:g} s"
    elif not model.calls_made:
        problem = f"the agent stopped before it asked the model: {last_words(ended)}"
    elif script.server and not script.server.listed(site).exists():
        problem = f"the agent did not load the stand-in for the MCP server {script.server.name}"
    elif script.first and script.first_says not in "".join(model.results[:1]):
        problem, reached = f"the {script.first.tool} call that must come first was refused", False
    elif ended.flooded or not (result or fired or ran):  # a hook may end the session, and leave no result
        problem = f"the agent stopped before it handled the call: {last_words(ended)}"
    tools = {**dict.fromkeys(driver.deferred_tools, Declared()), **model.tools} if model.tools else {}
    return Observation(fired, ran, _shortened(problem, site), reached, tools, _shortened(result, site))


def _shortened(text: str, site: RunSite) -> str:
    return " ".join(text.replace(f"{site.project}/", "").split())


def placed(call: ScriptedCall, project: Path) -> ScriptedCall:
    """`call` with the project's path filled in."""
    escaped = json.dumps(str(project))[1:-1]
    return ScriptedCall(call.tool, json.loads(json.dumps(call.args).replace(PROJECT, escaped)))


def write_files(root: Path, files: Mapping[str, str]) -> None:
    for name, text in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())


def last_words(ended: process.Result) -> str:
    """How a program ended, with the start of what it said, on one line."""
    if ended.start_error:
        return ended.start_error
    if ended.timed_out:
        return "no answer in time"
    said = " ".join((ended.stderr or ended.stdout).decode(errors="replace").split())[:300]
    status = f"signal {ended.signal}" if ended.signal else f"exit {ended.exit_code}"
    return f"{status}, {said or 'no output'}"
