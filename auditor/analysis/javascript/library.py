"""The names that JavaScript and Node provide, and what a call of any library function gives."""

import re

from auditor.analysis.core.values import Arguments, External, NotFollowed, Value
from auditor.analysis.javascript import built_ins, paths, processes, streams
from auditor.analysis.javascript.events import EventLoop, LibraryFunction

_GLOBAL_NAMES = (
    "process console JSON Object Array String Number Boolean Math Date RegExp Map Set WeakSet WeakMap Promise Buffer "
    "URL Symbol Bun Deno setTimeout clearTimeout setImmediate setInterval parseInt parseFloat isNaN fetch "
    "structuredClone encodeURIComponent decodeURIComponent TextDecoder TextEncoder AbortController Intl Reflect Proxy "
    "eval performance globalThis global queueMicrotask atob btoa BigInt Function Response"
)
_MODULE_NAMES = (
    "fs path os url util crypto process readline child_process module stream events http https net assert buffer "
    "worker_threads vm tty timers perf_hooks zlib"
)
GLOBALS = frozenset(_GLOBAL_NAMES.split())
MODULES = frozenset(_MODULE_NAMES.split())
CONSTANTS: dict[str, Value] = {
    "process.stdin": streams.STDIN,
    "process.stdout": streams.STDOUT,
    "process.stderr": streams.STDERR,
    "process.platform": "linux",
    "process.execPath": "node",
    "path.sep": "/",
    "path.delimiter": ":",
    "os.EOL": "\n",
    "Bun.stdin": streams.STDIN,
}
_MODELLED: dict[str, LibraryFunction] = {
    **built_ins.FUNCTIONS,
    **paths.FUNCTIONS,
    **processes.FUNCTIONS,
    "readline.createInterface": lambda _js, _given: streams.LINE_READER,
    "stream.consumers.text": streams.read_text,
    "stream.consumers.json": streams.read_json,
}
_ABOUT_THE_MACHINE = re.compile(r"(fs|os|process|Date|performance)\b|Math\.random|crypto\.random")
_FUNCTION_OF_PATH = re.compile(r"path\.(win32\.)?([a-z]+|isAbsolute|matchesGlob|toNamespacedPath)")
_ASKS_ELSEWHERE = re.compile(r"(fetch|https?|net)\b")
_CAN_DO_ANYTHING = re.compile(
    r"(eval|Function|Proxy|Reflect|Bun|Deno|vm|worker_threads|child_process|stream|events|assert|global|globalThis|Response"
    r"|process\.(kill|abort|chdir)|fs\.(read|write|createReadStream)|Object\.(define|set)\w+)\b|fs\.readSync"
)


def is_modelled(function: External) -> bool:
    return function.name in _MODELLED


def call_external(js: EventLoop, function: External, given: Arguments) -> Value:
    """Call a function from outside the project: by its model if it has one, and otherwise for a symbolic result."""
    name = function.name.replace("path.posix.", "path.")
    if function.standard:
        if name in _MODELLED:
            return _MODELLED[name](js, given)
        if name.startswith("fs.promises."):
            return js.promise_of(lambda: _file_operation(js, name.removeprefix("fs.promises."), given))
        if name.startswith("path.") and not _FUNCTION_OF_PATH.fullmatch(name):
            js.fail("TypeError")
        if _CAN_DO_ANYTHING.match(name):
            raise NotFollowed(f"uses {name}, which is not followed")
    if _ASKS_ELSEWHERE.match(name):
        js.unmodelled(function, given, about_the_machine=True)
        return js.run.unread(f"uses {name}")
    return js.unmodelled(function, given, about_the_machine=bool(_ABOUT_THE_MACHINE.match(name)))


def _file_operation(js: EventLoop, name: str, given: Arguments) -> Value:
    """A function of `fs.promises` does what its synchronous twin does, but takes no file descriptor."""
    if name == "readFile" and given.get(0) == 0:
        js.fail("TypeError")
    return call_external(js, External(f"fs.{name}Sync"), given)
