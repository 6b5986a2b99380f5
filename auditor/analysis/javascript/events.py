"""Node's event loop: promises, standard input and timers."""

from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field

from auditor.analysis.core import text
from auditor.analysis.core.process import ProcessState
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
from auditor.analysis.javascript.objects import JavaScript, is_nullish
from auditor.syntax.javascript import ScriptNode

Task = Callable[[], object]
Listeners = dict[str, list[Value]]  # by event

_EVENTS_THAT_START_INPUT = frozenset({"data", "line", "readable", "resume"})


class Uncaught(Exception):
    """What a task threw. It ends the process, whoever is waiting."""

    def __init__(self, thrown: Thrown) -> None:
        self.thrown = thrown


@dataclass(eq=False, slots=True)
class Promise(Record):
    settled: bool = False
    value: Value = UNDEFINED
    error: Thrown | None = None
    handled: bool = False  # something waits for it, so a rejection does not end the process
    waiting: list[Task] = field(default_factory=list)


class EventLoop(JavaScript):
    def __init__(self, run: Run, process: ProcessState) -> None:
        super().__init__(run, process)
        self.tasks: deque[Task] = deque()
        self.timers: dict[Value, float] = {}  # each with the time at which it is due
        self.now = 0.0
        self.input_listeners: Listeners = {}
        self.process_listeners: Listeners = {}
        self.rejected: list[Promise] = []
        self.paused: list[ScriptNode] = []  # the statements at which async functions wait for their turn
        self.input_sent = False
        self.input_is_text = False  # it has been given an encoding
        self._open_awaits = 0

    def in_handler(self, thrown: Thrown) -> AbstractContextManager[None]:
        """For a `with` block round the script's own handler of an error."""
        return self.handling(thrown, lambda: len(self.process.stdout.parts))

    def settle(self, promise: Promise, value: Value = UNDEFINED, error: Thrown | None = None) -> Promise:
        """Fulfil or reject a promise, and give it back. One that is given another promise follows that."""
        if isinstance(value, Promise):
            self.when_settled(value, lambda: self.settle(promise, value.value, value.error))
        elif not promise.settled:
            promise.settled = True
            promise.value = value
            promise.error = error
            self.tasks += promise.waiting
            if error:
                self.rejected.append(promise)
        return promise

    def settle_by(self, promise: Promise, work: Callable[[], Value]) -> Promise:
        """Do the work now, and settle the promise with what it gives or throws."""
        try:
            return self.settle(promise, work())
        except Thrown as thrown:
            return self.settle(promise, error=thrown)

    def promise_of(self, work: Callable[[], Value]) -> Promise:
        return self.settle_by(Promise(), work)

    def when_settled(self, promise: Promise, task: Task) -> None:
        promise.handled = True
        if promise.settled:
            self.tasks.append(task)
        else:
            promise.waiting.append(task)

    def new_promise(self, executor: Value) -> Promise:
        """`new Promise(executor)`"""
        promise = Promise()

        def resolve(given: Arguments) -> Value:
            return self.settle(promise, given.get(0))

        def reject(given: Arguments) -> Value:
            return self.settle(promise, error=Thrown(given.get(0), self.run.site, unintended=False))

        try:
            self.apply(executor, Function(resolve), Function(reject))
        except Thrown as thrown:
            self.settle(promise, error=thrown)
        return promise

    def race(self, runners: Value) -> Promise:
        """`Promise.race(runners)`"""
        first = Promise()
        for runner in self.items(runners):
            if isinstance(runner, Symbolic):
                raise NotFollowed("waits for something that is not followed")
            self.settle(first, runner)
        return first

    def promise_method(self, promise: Promise, name: str, given: Arguments) -> Promise:
        """`then`, `catch` or `finally`. Each gives a further promise."""
        following = Promise()
        self.when_settled(promise, lambda: self.settle_by(following, lambda: self._react(promise, name, given)))
        return following

    def _react(self, promise: Promise, method: str, callbacks: Arguments) -> Value:
        """Call whichever callback fits the way that a promise has settled. Without one, pass its outcome on."""
        on_value: Value = UNDEFINED
        on_error: Value = UNDEFINED
        if method == "then":
            on_value, on_error = callbacks.get(0), callbacks.get(1)
        elif method == "catch":
            on_error = callbacks.get(0)
        elif method == "finally":
            self.apply(callbacks.get(0))
        if not promise.error:
            return self.apply(on_value, promise.value) if isinstance(on_value, (Function, External)) else promise.value
        if is_nullish(on_error):
            raise promise.error
        with self.in_handler(promise.error):
            return self.apply(on_error, promise.error.value)

    def wait_for(self, value: Value) -> Value:
        """`await`: other tasks take their turns until the promise is settled."""
        if not isinstance(value, Promise):
            return value
        site = self.run.site
        value.handled = True
        self._open_awaits += 1
        with self.run.budget.nested():
            while not value.settled:
                if self.turn():
                    continue
                if self._open_awaits > 1:  # an outer `await` might settle it, but cannot go on from here
                    raise NotFollowed("waits for something that is not followed")
                raise Exited(0)  # as Node does when nothing is left to do
        self._open_awaits -= 1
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
                return True
            self._throw_unhandled_rejection()
            if not self.input_sent and not _EVENTS_THAT_START_INPUT.isdisjoint(self.input_listeners):
                self._send_input()
                return True
            if self.timers:
                self._fire_next_timer()
                return True
        except Thrown as thrown:
            raise Uncaught(thrown) from None
        return False

    def _throw_unhandled_rejection(self) -> None:
        for promise in self.rejected:
            if promise.error and not promise.handled:
                promise.handled = True
                raise promise.error

    def _fire_next_timer(self) -> None:
        callback = min(self.timers, key=self.timers.__getitem__)
        self.now = self.timers.pop(callback)
        self.apply(callback)

    def _send_input(self) -> None:
        """All of standard input arrives in one chunk. A listener for `readable` fetches it by itself."""
        listeners = self.input_listeners
        self.input_sent = True
        self.emit(listeners, "readable")
        content = "" if "readable" in listeners else self.run.read_all(self.process.stdin)
        if content:
            self.emit(listeners, "data", self.as_chunk(content))
            for line in self.items(self.lines(content)):
                self.emit(listeners, "line", line)
        self.emit(listeners, "end")
        self.emit(listeners, "close")

    def as_chunk(self, content: Text) -> Value:
        """Input as a script gets it: a Buffer, unless it has set an encoding."""
        return content if self.input_is_text else as_bytes(content)

    def lines(self, content: Value) -> Value:
        whole = text.strip(self.as_text(content), "\n", left=False)
        if isinstance(whole, Symbolic) and whole.encodes:  # the payload is one line
            return List([whole])
        return text.split(self.run, whole, "\n")

    def emit(self, listeners: Listeners, event: str, *values: Value) -> None:
        for listener in list(listeners.get(event, [])):
            self.apply(listener, *values)


LibraryFunction = Callable[[EventLoop, Arguments], Value]
