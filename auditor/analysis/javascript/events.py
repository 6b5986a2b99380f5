"""Node's event loop: promises, standard input and timers."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from auditor.analysis.core import text
from auditor.analysis.core.process import Process
from auditor.analysis.core.program import Exited, Thrown
from auditor.analysis.core.run import Run
from auditor.analysis.core.values import (
    UNDEFINED,
    Arguments,
    External,
    Function,
    List,
    NotFollowed,
    Record,
    Symbolic,
    Text,
    Value,
    as_bytes,
)
from auditor.analysis.javascript.objects import JavaScript
from auditor.syntax.javascript import ScriptNode

Task = Callable[[], object]


class Uncaught(Exception):
    """What a task threw. It ends the process, whoever is waiting."""

    def __init__(self, thrown: Thrown) -> None:
        self.thrown = thrown


@dataclass(eq=False, slots=True)
class Promise(Record):
    settled: bool = False
    value: Value = UNDEFINED
    error: Thrown | None = None
    handled: bool = False
    waiting: list[Task] = field(default_factory=list)


class EventLoop(JavaScript):
    def __init__(self, run: Run, process: Process) -> None:
        super().__init__(run, process)
        self.tasks: deque[Task] = deque()
        self.timers: dict[Value, float] = {}  # each with the time at which it is due
        self.now = 0.0
        self.listeners: dict[str, list[Value]] = {}
        self.rejected: list[Promise] = []
        self.paused: list[ScriptNode] = []  # the statements at which async functions wait for their turn
        self.input_sent = False
        self.input_is_text = False  # it has been given an encoding
        self._waiting = 0

    def settle(self, promise: Promise, value: Value = UNDEFINED, error: Thrown | None = None) -> Promise:
        if isinstance(value, Promise):
            self.when(value, lambda: self.settle(promise, value.value, value.error))
        elif not promise.settled:
            promise.settled, promise.value, promise.error = True, value, error
            self.tasks += promise.waiting
            self.rejected += [promise] * bool(error)
        return promise

    def attempt(self, promise: Promise, work: Callable[[], Value]) -> Promise:
        try:
            return self.settle(promise, work())
        except Thrown as thrown:
            return self.settle(promise, error=thrown)

    def when(self, promise: Promise, task: Task) -> None:
        promise.handled = True
        (self.tasks if promise.settled else promise.waiting).append(task)

    def new_promise(self, executor: Value) -> Promise:
        promise = Promise()
        resolve = Function(lambda given: self.settle(promise, given.get(0)))
        reject = Function(
            lambda given: self.settle(promise, error=Thrown(given.get(0), self.run.site, unintended=False))
        )
        try:
            self.apply(executor, resolve, reject)
        except Thrown as thrown:
            self.settle(promise, error=thrown)
        return promise

    def race(self, runners: Value) -> Promise:
        first = Promise()
        for runner in self.items(runners):
            if isinstance(runner, Symbolic):
                raise NotFollowed("waits for something that is not followed")
            self.settle(first, runner)
        return first

    def promise_method(self, promise: Promise, name: str, given: Arguments) -> Promise:
        following = Promise()
        on_value, on_error = {"then": (given.get(0), given.get(1)), "catch": (UNDEFINED, given.get(0))}.get(
            name, (None, None)
        )

        def react() -> Value:
            if name == "finally":
                self.apply(given.get(0))
            if not promise.error:
                is_callback = isinstance(on_value, Function | External)
                return self.apply(on_value, promise.value) if is_callback else promise.value
            if on_error in (None, UNDEFINED):
                raise promise.error
            with self.handling(promise.error, lambda: len(self.process.stdout.parts)):
                return self.apply(on_error, promise.error.value)

        self.when(promise, lambda: self.attempt(following, react))
        return following

    def wait_for(self, value: Value) -> Value:
        """`await`: other tasks take their turns until the promise is settled."""
        if not isinstance(value, Promise):
            return value
        value.handled, site = True, self.run.site
        self._waiting += 1
        with self.run.budget.nested():
            while not value.settled:
                if not self.turn():
                    raise NotFollowed("waits for something that is not followed") if self._waiting > 1 else Exited(0)
        self._waiting -= 1
        self.run.site = site
        if value.error:
            raise value.error
        return value.value

    def turn(self) -> bool:
        """Do the next thing that is due. False where nothing is."""
        self.run.spend()
        try:
            if self.tasks:
                self.tasks.popleft()()
            elif unhandled := next((promise for promise in self.rejected if not promise.handled), None):
                unhandled.handled = True
                assert unhandled.error
                raise unhandled.error
            elif not self.input_sent and self.listeners.keys() & {"data", "line", "readable", "resume"}:
                self._send_input()
            elif self.timers:
                due = min(self.timers, key=self.timers.__getitem__)
                self.now = self.timers.pop(due)
                self.apply(due)
            else:
                return False
        except Thrown as thrown:
            raise Uncaught(thrown) from None
        return True

    def _send_input(self) -> None:
        self.input_sent = True
        self.emit("readable")
        content = self.run.read_all(self.process.stdin) if "readable" not in self.listeners else ""
        if content:
            self.emit("data", self.chunk(content))
            for line in self.items(self.lines(content)):
                self.emit("line", line)
        self.emit("end")
        self.emit("close")

    def chunk(self, content: Text) -> Value:
        return content if self.input_is_text else as_bytes(content)

    def lines(self, content: Value) -> Value:
        whole = text.strip(self.as_text(content), "\n", left=False)
        return List([whole]) if getattr(whole, "encodes", None) else text.split(self.run, whole, "\n")

    def emit(self, event: str, *values: Value) -> None:
        for listener in list(self.listeners.get(event, ())):
            self.apply(listener, *values)
