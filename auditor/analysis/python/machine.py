"""One Python process, from its start to its exit code."""

import posixpath
from contextlib import suppress

from auditor.analysis.core.process import ProcessState
from auditor.analysis.core.program import Exited, Thrown
from auditor.analysis.core.run import Run, VariableScope
from auditor.analysis.core.values import (
    Record,
    SourceLine,
    Symbolic,
    join,
)
from auditor.analysis.python.imports import PythonInterpreter
from auditor.analysis.python.processes import exit_request


def run_python(run: Run, process: ProcessState, source: str, origin: SourceLine) -> int | Symbolic:
    """Interpret a program, and give its exit code. Raises SyntaxError where `source` itself does not compile."""
    python = PythonInterpreter(run, process)
    path = f"{run.setting.root}/{origin.file}"
    is_script_file = origin.file in run.launches.scripts and origin.line == 1 and process.argv[0] not in ("-c", "-")
    python.search_path.items.append(posixpath.dirname(path) if is_script_file else process.folder)
    if isinstance(python_path := process.environment.get("PYTHONPATH"), str):
        python.search_path.items += python_path.split(":")

    code: int | Symbolic = 0
    try:
        try:
            python.run_module(source, VariableScope(run, None, {"__name__": "__main__", "__file__": path}), origin)
        except Thrown as thrown:
            code = _uncaught(python, thrown)
        for function in reversed(python.at_exit):
            with suppress(Thrown):
                python.apply(function)
    except Exited as exited:
        code = exited.code
    python.flush()
    return code


def _uncaught(python: PythonInterpreter, thrown: Thrown) -> int | Symbolic:
    """The exit code for an exception that ends the program, whose message goes to standard error."""
    error = thrown.value
    python.run.site = thrown.site
    if not isinstance(error, Record) or not python.is_system_exit(error):
        return python.crash(thrown, python.as_text(error))
    request = exit_request(python, error)
    if request.message is not None:
        python.run.write(python.process.stderr, join(python.as_text(request.message), "\n"))
    return request.code
