"""The standard streams. Each is a `Handle` of its file descriptor."""

from functools import partial

from auditor.analysis.core.values import (
    TEXT,
    Arguments,
    External,
    Function,
    Handle,
    NotFollowed,
    Text,
    Value,
    is_bytes,
)
from auditor.analysis.javascript.events import EventLoop
from auditor.analysis.javascript.objects import is_plain_encoding

STDIN = Handle("stream", (0,))
STDOUT = Handle("stream", (1,))
STDERR = Handle("stream", (2,))
LINE_READER = Handle("stream", (0, "lines"))  # what `readline.createInterface` gives

_WITHOUT_EFFECT = ("unref", "pause", "destroy", "close", "off", "removeListener", "removeAllListeners")


def stream_method(js: EventLoop, stream: Handle, name: str, given: Arguments) -> Value:
    """The result of a method of a stream. Most give the stream back."""
    match name:
        case "write":
            return write(js, stream, given)
        case "end" if stream in (STDOUT, STDERR):
            has_data = bool(given.positional) and not isinstance(given.get(0), Function)
            return write(js, stream, given if has_data else Arguments(["", *given.positional], {}))
        case "on" | "once" | "addListener" | "resume":
            event = str(given.get(0, default=name))
            if name != "resume":
                js.required_function(given.get(1))
            if _emits(stream, event):
                js.input_listeners.setdefault(event, []).append(given.get(1))
        case "read":
            return _read(js)
        case "setEncoding":
            js.input_is_text = True
        case "text":
            return read_text(js, given)
        case "json":
            return read_json(js, given)
        case _ if name not in _WITHOUT_EFFECT:
            raise NotFollowed(f"uses {name} on a stream, which is not followed")
    return stream


def _emits(stream: Handle, event: str) -> bool:
    if stream == LINE_READER:
        return event in ("line", "close")
    return stream == STDIN and event != "line"


def required_data(js: EventLoop, value: Value) -> Text:
    """What is to be written. Anything but text or a Buffer is a TypeError of the guard's."""
    if not isinstance(value, (*TEXT, External)) and not is_bytes(value):
        js.fail("TypeError")
    return js.as_text(value)


def write(js: EventLoop, stream: Handle, given: Arguments) -> Value:
    """`stream.write(data, callback)`"""
    data = required_data(js, given.get(0))
    encoding = given.get(1)
    if isinstance(encoding, TEXT) and encoding and not is_plain_encoding(encoding):
        raise NotFollowed("writes with a second argument that is no plain encoding")
    js.run.write(js.process.stdout if stream == STDOUT else js.process.stderr, data)
    for argument in given.positional:
        if isinstance(argument, (Function, External)):
            js.tasks.append(partial(js.apply, argument))
    return True


def _read(js: EventLoop) -> Value:
    """`stdin.read()`, which gives null before the first event and after the end."""
    if not js.input_sent or not js.process.stdin.text:
        return None
    return js.as_chunk(js.run.read_all(js.process.stdin))


def read_text(js: EventLoop, _: Arguments) -> Value:
    """A promise of all standard input."""
    return js.promise_of(lambda: js.run.read_all(js.process.stdin))


def read_json(js: EventLoop, _: Arguments) -> Value:
    """A promise of standard input, parsed."""
    return js.promise_of(lambda: js.parse_json(js.run.read_all(js.process.stdin), "SyntaxError"))
