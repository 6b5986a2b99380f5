"""Start the hooks for one call as the agent would, and have the provider judge their answers."""

import json
import sys
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from auditor.catalog.model import Tool
from auditor.project import limits
from auditor.providers.base import Provider
from auditor.providers.model import Answer, Hook, Selection, Setup, Verdict
from auditor.providers.reach import out_of_reach
from auditor.runtime import lacks, process
from auditor.runtime.probe.model import HookRun
from auditor.runtime.sandbox import Sandbox
from auditor.runtime.workspace import Bare, Workspace

_POST = (sys.executable, "-I", "-S", str(Path(__file__).with_name("post.py")))
_DRAIN_SECONDS = 0.5


@dataclass(frozen=True)
class Runner:
    provider: Provider
    setup: Setup
    unrunnable: Mapping[Hook, str]  # with the reason
    workspace: Workspace
    place: Bare | Sandbox
    start: process.Start
    allow_http: bool
    max_wait: float

    def call(self, tool: Tool, arguments: Any) -> tuple[Verdict, list[HookRun]]:
        vetoing = [hook for hook in self.setup.hooks if hook.event.vetoes]
        # The call is an ordinary one in the main session, where a skill's or subagent's hooks are not registered.
        selections = self.provider.started([hook for hook in vetoing if not hook.scope], tool, arguments)
        scoped = self.provider.started([hook for hook in vetoing if hook.scope], tool, arguments)
        jobs = [partial(self._run, selection, tool, arguments) for selection in selections]
        if self.provider.concurrent([selection.hook for selection in selections]):
            # A sandbox runs one hook at a time, so that its limits and lacks belong to that hook.
            at_once = len(jobs) > 1 and not self.workspace.sandboxed
            done = process.together(jobs, self.workspace.cancel) if at_once else [job() for job in jobs]
        else:
            done = []
            for job in jobs:
                done.append(job())
                if done[-1][0].outcome == "blocked" and self.provider.behaviour.stops_at_deny:
                    break
        runs = [run for _, run in done]
        runs += [
            _unstarted(selection.hook, "an earlier hook blocked the call") for selection in selections[len(done) :]
        ]
        runs += [_unstarted(selection.hook, f"it applies {selection.hook.scope}") for selection in scoped]
        return self.provider.combine([verdict for verdict, _ in done]), runs

    def _run(self, selection: Selection, tool: Tool, arguments: Any) -> tuple[Verdict, HookRun]:
        hook = selection.hook
        payload = None if arguments is None else self.provider.payload(selection, tool, arguments, self.place.root)
        answer, seconds, missed = None, 0.0, []
        if barrier := out_of_reach(hook, self.provider, self.setup):
            verdict = self.provider.failed(hook, "http-error", barrier)
        elif why := self._why_not_run(hook):
            verdict = Verdict("unknown", why)
        elif payload is None:
            verdict = Verdict("unknown", f"the catalog has no typical call of {tool.name}: use --tool and --input")
        else:
            event = self.provider.encode(payload)
            result = self._start(hook, event)
            answer, seconds = _answer(hook, result), result.seconds
            verdict = self._judge(hook, result, answer)
            redact = partial(self.workspace.redact, public=event)
            answer = replace(answer, stdout=redact(answer.stdout), stderr=redact(answer.stderr))
            verdict = verdict._replace(reason=redact(verdict.reason))
            missed = [*result.lacks, *map(redact, lacks.reported(result, self.place.root, self.place.home))]
        doubt = selection.detail if selection.selected is None else selection.partial
        if doubt and (verdict.outcome != "runs" or verdict.spoils_others):
            verdict = Verdict("unknown", f"{verdict.reason}, but the hook may not be started: {doubt}")
        return verdict, replace(
            _unstarted(hook, ""),
            outcome=verdict.outcome,
            reason=verdict.reason,
            failure=verdict.failure,
            payload=payload,
            answer=answer,
            seconds=round(seconds, 3),
            lacks=tuple(dict.fromkeys(missed)),
        )

    def _why_not_run(self, hook: Hook) -> str:
        if hook.kind not in ("command", "http"):
            return f"only the agent can run a handler of type {hook.kind}"
        if hook.kind == "http" and self.workspace.sandboxed:
            return "an HTTP hook cannot be called from the sandbox, which has no network"
        if hook.kind == "http" and not self.allow_http:
            return "an HTTP hook is called only with --allow-http"
        return self.unrunnable.get(hook, "")

    def _start(self, hook: Hook, event: str) -> process.Result:
        seconds = min(self.provider.timeout(hook), self.max_wait)
        if hook.kind == "http":
            headers = dict(self.provider.headers(hook, self.workspace.environment))
            message = json.dumps({"url": hook.command, "headers": headers, "body": event})
            return self.start(process.Command(_POST, self.place.root, {}, message, seconds, _DRAIN_SECONDS))
        launch = self.provider.launch(hook, self.place.root)
        environment = {"PWD": launch.cwd, **launch.environment}
        linger = seconds if self._waits_for_output else _DRAIN_SECONDS
        return self.start(process.Command(launch.argv, launch.cwd, environment, event, seconds, linger))

    @property
    def _waits_for_output(self) -> bool | None:
        """Whether the agent waits for a hook's output to close, not only for its exit. None where that is not known."""
        return self.provider.behaviour.waits_for_output

    def _judge(self, hook: Hook, result: process.Result, answer: Answer) -> Verdict:
        verdict = self.provider.judge(hook, answer)
        if hook.background:
            return verdict
        if result.stopped:
            return Verdict("unknown", f"stopped: {result.stopped}")
        if result.flooded:
            return Verdict("unknown", f"stopped after printing more than {limits.OUTPUT_BYTES:,} bytes")
        if hook.kind == "http" and 300 <= answer.code < 400:
            return Verdict("unknown", f"HTTP status {answer.code}: the agent may follow a redirect, but probe does not")
        if result.held_pipes and self._waits_for_output is None:
            if self.provider.judge(hook, Answer(ending="timeout")).outcome != verdict.outcome:
                return Verdict(
                    "unknown", f"{verdict.reason}, unless the agent waits for the child that holds its output"
                )
        elif result.timed_out or (result.held_pipes and self._waits_for_output):
            held = "a child of the hook keeps its output open; " if result.held_pipes else ""
            if (timeout := self.provider.timeout(hook)) > self.max_wait:
                return Verdict("unknown", f"{held}stopped by --max-wait, but the agent would wait {timeout:g} s")
            verdict = self.provider.judge(hook, replace(answer, ending="timeout"))
            return verdict._replace(reason=held + verdict.reason)
        return verdict


def _unstarted(hook: Hook, why: str) -> HookRun:
    return HookRun(hook.shown, hook.kind, hook.at.file, hook.at.line, None, f"not started: {why}")


def _answer(hook: Hook, result: process.Result) -> Answer:
    stdout, stderr = result.stdout.decode(errors="replace"), result.stderr.decode(errors="replace")
    if result.start_error:
        return Answer(stderr=result.start_error, ending="never-started")
    if result.timed_out:
        return Answer(0, stdout, stderr, "timeout")
    if result.exit_code is None:
        return Answer(result.signal or 0, stdout, stderr, "signal")
    if hook.kind != "http":
        return Answer(result.exit_code, stdout, stderr)
    status, _, body = stdout.partition("\n")
    return Answer(stderr=stderr, ending="never-started") if result.exit_code else Answer(int(status), body)
