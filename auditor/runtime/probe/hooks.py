"""Start one hook as the agent would, and have the provider judge its answer."""

import json
import os
import sys
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from auditor.auditing.coverage.model import Table
from auditor.catalog.calls import with_texts
from auditor.catalog.model import Tool
from auditor.enforcer.log import NOT_A_REAL_CALL
from auditor.project import limits
from auditor.providers.base import Provider
from auditor.providers.guard_command import starts_guard
from auditor.providers.model import Answer, Hook, HookSelection, Verdict
from auditor.providers.reach import out_of_reach
from auditor.runtime import lacks, process
from auditor.runtime.probe.inline import computed_hooks
from auditor.runtime.probe.model import HookRun
from auditor.runtime.probe.platforms import verdict_without_running, with_platform_doubts
from auditor.runtime.secrets import PLACEHOLDER
from auditor.runtime.workspace import Bare, Workspace

_POST = (sys.executable, "-I", "-S", str(Path(__file__).with_name("post.py")))
_DRAIN_SECONDS = 0.5


@dataclass(frozen=True)
class HookStarter:
    table: Table
    workspace: Workspace
    start: process.Start
    allow_http: bool
    max_wait: float

    @property
    def provider(self) -> Provider:
        return self.table.provider

    @property
    def root(self) -> str:
        return self.workspace.root(self.table)

    def _start_folder(self, hook: Hook) -> str:
        """An agent that finds the project's own hooks from a subfolder is taken to find its root too."""
        is_machines = hook.layer in ("user", "managed")
        return os.path.normpath(f"{self.root}/{self.table.setup.start_folder}") if is_machines else self.root

    def run(self, selection: HookSelection, tool: Tool, arguments: Any) -> tuple[Verdict, HookRun]:
        hook = selection.hook
        folder = self._start_folder(hook)
        payload = None if arguments is None else self.provider.payload(selection, tool, arguments, folder)
        run = replace(unstarted(hook, ""), payload=payload)
        if barrier := out_of_reach(hook, self.provider, self.table.setup):
            verdict = self.provider.failed(hook, "http-error", barrier)
        elif hook.kind == "prompt" and hook.can_block is False:
            verdict = Verdict("runs", "it only adds a prompt")
        elif why := self._why_not_run(hook):
            verdict = Verdict("unknown", why)
        elif elsewhere := verdict_without_running(self.table, hook):
            verdict = elsewhere
        elif payload is None:
            verdict = Verdict("unknown", f"the catalog has no typical call of {tool.name}: use --tool and --input")
        else:
            verdict, run = self._ask(hook, run, tool, arguments)
            verdict = with_platform_doubts(verdict, self.table, hook, arguments, self._script_text)
        doubt = selection.detail if selection.selected is None else selection.partial
        if doubt and (verdict.outcome != "runs" or verdict.spoils_others or run.rewrite is not None):
            verdict = Verdict("unknown", f"{verdict.reason}, but the hook may not be started: {doubt}")
        return verdict, replace(
            run,
            outcome=verdict.outcome,
            reason=verdict.reason,
            failure=verdict.failure,
            exit_code_changed=verdict.exit_code_changed,
        )

    def _ask(self, hook: Hook, run: HookRun, tool: Tool, arguments: Any) -> tuple[Verdict, HookRun]:
        payload, missed = run.payload, []
        if path := self.provider.file_sent(payload):  # reports get the payload without the file's text
            content = self.workspace.text_of(self.table, path)
            if content is None and self._reads_content(hook):
                missed.append(f"the real content of {os.path.relpath(path, self.root)}")
            payload = {**payload, "content": PLACEHOLDER.decode() if content is None else content}
        result = self._start(hook, payload)
        answer = _answer(hook, result)
        verdict = self._judge(hook, result, answer)
        heard = verdict.outcome in ("runs", "asks") and verdict.failure in (None, "crash") and not hook.background
        rewrite = self.provider.rewrite(hook, answer, tool, arguments) if heard else None

        redact = partial(self.workspace.redact, public=self.provider.encode(run.payload))
        missed += [*result.lacks, *lacks.reported(result, self.root, self.workspace.place(self.table).home)]
        return verdict._replace(reason=redact(verdict.reason)), replace(
            run,
            answer=replace(answer, stdout=redact(answer.stdout), stderr=redact(answer.stderr)),
            seconds=round(result.seconds, 3),
            lacks=tuple(dict.fromkeys(map(redact, missed))),
            rewrite=with_texts(rewrite, redact),
        )

    def _script_text(self, path: str) -> str:
        return self.workspace.text_of(self.table, f"{self.root}/{path}") or ""

    def _reads_content(self, hook: Hook) -> bool:
        readings = (handler.reading for handler in self.table.handlers if handler.hook is hook)
        return any(field.name.endswith("content") for reading in readings for field in reading.inputs)

    def _why_not_run(self, hook: Hook) -> str:
        if hook.kind not in ("command", "http"):
            return f"only the agent can run a handler of type {hook.kind}"
        if hook.kind == "http" and not self.allow_http:
            return "an HTTP hook is called only by `audit probe --allow-http`"
        return computed_hooks(self.table).get(hook, "")

    def _start(self, hook: Hook, payload: Any) -> process.Result:
        event = self.provider.encode(payload)
        seconds = min(self.provider.timeout(hook), self.max_wait)
        if hook.kind == "http":
            headers = dict(self.provider.headers(hook, self.workspace.environment))
            message = json.dumps({"url": hook.command, "headers": headers, "body": event})
            # Only our own program runs, so it needs no sandbox, which would have no network.
            with Bare(Path("/"), self.workspace.environment, self.workspace.cancel).fresh_view() as start:
                return start(process.Command(_POST, "/", {}, message, seconds, _DRAIN_SECONDS))
        launch = self.provider.start(hook, self._start_folder(hook))
        environment = {"PWD": launch.cwd, **launch.environment, **self.provider.payload_variables(payload)}
        if starts_guard(hook.command):
            environment[NOT_A_REAL_CALL] = "1"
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


def unstarted(hook: Hook, why: str) -> HookRun:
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
