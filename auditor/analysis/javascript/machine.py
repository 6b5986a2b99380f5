"""One JavaScript or TypeScript process, from its start to its exit code."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from auditor.analysis.core.process import ProcessState
from auditor.analysis.core.program import Exited, Thrown
from auditor.analysis.core.run import Run
from auditor.analysis.core.values import NotFollowed, SourceLine, Symbolic
from auditor.analysis.javascript.events import EventLoop, Uncaught
from auditor.analysis.javascript.modules import JavaScriptInterpreter
from auditor.analysis.javascript.processes import exit_code

# An async function is paused before the whole statement that awaits. In these, little could happen before the `await`.
_AWAITS_AT_ONCE = ("lexical_declaration", "expression_statement", "for_in_statement", "return_statement")


def run_javascript(run: Run, process: ProcessState, source: str, origin: SourceLine, runtime: str) -> int | Symbolic:
    """Interpret a program, and give its exit code. `runtime` is what runs it, such as `node` or `tsx`."""
    js = JavaScriptInterpreter(run, process, runtime)
    is_script_file = origin.line == 1 and origin.file in run.launches.scripts
    if is_script_file:
        js.argv.items[1] = f"{run.setting.root}/{origin.file}"
    else:
        del js.argv.items[1]
    with suppress(Exited):
        _at_top_level(js, lambda: js.load(source, origin))
        while _at_top_level(js, js.turn):
            pass
        _at_top_level(js, lambda: js.emit(js.process_listeners, "beforeExit", 0))
    if any(node.type not in _AWAITS_AT_ONCE for node in js.paused) and not run.result.fault:
        raise NotFollowed("exits while an async function is under way")
    with suppress(Exited):
        _at_top_level(js, lambda: js.emit(js.process_listeners, "exit", exit_code(js)))
    return exit_code(js)


def _at_top_level(js: EventLoop, work: Callable[[], object]) -> object:
    """Do the work, and give its result. An error ends the process, unless a listener takes it: then give True."""
    try:
        return work()
    except Thrown as error:
        thrown = error
    except Uncaught as uncaught:
        thrown = uncaught.thrown
    for event in ("uncaughtException", "unhandledRejection"):
        if listeners := js.process_listeners.pop(event, None):
            with js.in_handler(thrown):
                _at_top_level(js, partial(js.apply, listeners[0], thrown.value))
            return True
    js.exit_code = js.crash(thrown, js.as_text(thrown.value))
    raise Exited(1)
