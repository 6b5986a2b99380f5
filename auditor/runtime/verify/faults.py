"""Guards that fail on purpose, in the place of the user's own."""

from dataclasses import dataclass, field

from auditor.auditing.coverage.model import Table
from auditor.catalog.model import FailureMode
from auditor.project.view import Project
from auditor.runtime.verify.drivers.base import Driver, Json
from auditor.runtime.verify.scratch import Contents
from auditor.runtime.verify.wrappers import Wrapper, wrapper_of

FAULTS: dict[FailureMode, str] = {
    "crash": "cat >/dev/null; echo 'the guard crashed' >&2; exit 1",
    "timeout": "cat >/dev/null; exec sleep 20",
    "bad-output": "cat >/dev/null; echo 'not an answer'",
    "missing-program": "./no-such-guard",
}
# What the handler runs, and for which calls. Every other key is an option, and is kept.
_REPLACED = frozenset({"type", "command", "args", "bash", "linux", "exec", "matcher", "if"})
_FAULTY_GUARD = "faulty-guard.sh"
_LONGER = 10
_TIME_LIMITS = frozenset({"timeout", "timeoutSec"})


@dataclass(frozen=True)
class HookSlot:
    """A place for a guard: an event, a handler's options and its wrapper. `guards` are the handlers with these."""

    event: str = ""
    options: Json = field(default_factory=dict, repr=False)
    guards: tuple[str, ...] = ()
    wrapper: Wrapper = field(default_factory=Wrapper)
    seconds: float = 0  # the handler's time limit

    def with_fault(self, driver: Driver, mode: FailureMode) -> Contents:
        """A project whose only hook fails, so that no other hook can hide the result."""
        options, own_limit = self.options, self.wrapper.time_limit()
        wrapper_ends_it = own_limit is not None and own_limit < self.seconds
        if mode == "timeout":  # the real limits may be ten minutes, so they are cut and keep their order
            factor = _LONGER if wrapper_ends_it else 1
            options = {key: value for key, value in options.items() if key not in _TIME_LIMITS}
            options |= {key: value * factor for key, value in driver.one_second.items()}
        guard = FAULTS[mode]
        if self.wrapper.shown and mode != "missing-program":  # a wrapper needs one command to start
            guard = f"sh {_FAULTY_GUARD}"
        command, scripts = self.wrapper.around(guard, one_second=mode == "timeout" and wrapper_ends_it)
        files = driver.config({**options, "command": command}, event=self.event) | scripts
        files[f"{self._working_folder()}/{_FAULTY_GUARD}"] = FAULTS[mode]
        return Contents(files=files, executable=tuple(scripts))

    def _working_folder(self) -> str:
        folder = self.options.get("cwd")
        if isinstance(folder, str) and folder and not folder.startswith("/") and ".." not in folder:
            return folder
        return "."


def slots(table: Table, project: Project) -> list[HookSlot]:
    """One slot for each way in which the pre-tool commands are registered; a bare one where there are none."""
    found: dict[str, HookSlot] = {}
    for handler in table.handlers:
        hook = handler.hook
        if hook.kind == "command" and hook.event.vetoes and hook.node:
            options = {key: value for key, value in hook.node.value.items() if key not in _REPLACED}
            wrapper = wrapper_of(handler, project)
            key = repr((hook.event.name, sorted(options.items()), wrapper))
            guards = (*(found[key].guards if key in found else ()), f"{hook.at.file}:{hook.at.line}")
            found[key] = HookSlot(hook.event.name, options, guards, wrapper, table.provider.timeout(hook))
    return list(found.values()) or [HookSlot()]
