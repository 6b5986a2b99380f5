"""The jq command: its options, input and output. A program that is not modelled gives unread output."""

import json
from collections.abc import Iterator

from auditor.analysis.core import json_text
from auditor.analysis.core.run import Run
from auditor.analysis.core.values import TEXT, CutShort, List, NotFollowed, Record, Text, Value, join
from auditor.analysis.shell.jq_filters import JqEvaluator, require_defined
from auditor.analysis.shell.jq_values import JqError, is_true
from auditor.analysis.shell.lines import read_input, without_final_newlines
from auditor.analysis.shell.options import parse_options
from auditor.analysis.shell.state import ShellState, Status, status_of
from auditor.project import limits
from auditor.syntax.jq import Invalid, Unsupported, parse_jq

_SHORT_NAMES = {
    "--null-input": "n",
    "--raw-output": "r",
    "--exit-status": "e",
    "--compact-output": "c",
    "--raw-input": "R",
}
_MODELLED_FLAGS = frozenset("nrjecMRsaS")
# jq's exit codes
_BAD_INPUT = 2
_BAD_PROGRAM = 3
_NO_RESULT = 4
_RUNTIME_ERROR = 5


def jq(shell: ShellState, arguments: list[Text]) -> Status:
    run = shell.run
    try:
        variables, arguments = _take_variables(run, arguments)
        options, operands = parse_options(arguments)
        flags = {_SHORT_NAMES.get(flag, flag) for flag in options}
        program, *paths = operands or ["."]
        content = "" if "n" in flags else read_input(shell, paths)
        if content is None:
            return shell.fail(_BAD_INPUT)
        # `${input:-{}}` leaves a brace after the payload. jq prints its results first, and only then fails on that.
        up_to_payload, rest = json_text.split_after_payload(run, content)
        has_stray_brace = rest == "}" and flags.isdisjoint("Rs")
        inputs = _inputs(run, flags, up_to_payload if has_stray_brace else content)
    except ValueError:  # not JSON
        return shell.fail(_BAD_INPUT)

    results = []
    try:
        for result in _results(run, flags, program, variables, inputs):
            results.append(result)
            shell.print(_shown(run, flags, result))
    except Invalid:
        return shell.fail(_BAD_PROGRAM)
    except JqError:
        return shell.fail(_RUNTIME_ERROR)
    except CutShort:
        raise
    except (Unsupported, NotFollowed):
        return _print_unread(shell, flags, program)
    return shell.fail(_BAD_INPUT) if has_stray_brace else _status(run, flags, results)


def _take_variables(run: Run, arguments: list[Text]) -> tuple[dict[str, Value], list[Text]]:
    """The variables that `--arg` and `--argjson` set, and the other arguments."""
    variables: dict[str, Value] = {}
    others: list[Text] = []
    remaining = list(arguments)
    while remaining:
        word = remaining.pop(0)
        if word in ("--arg", "--argjson") and len(remaining) > 1:
            name, value, *remaining = remaining
            variables[f"${name}"] = value if word == "--arg" else json_text.loads(run, value)
        else:
            others.append(word)
    return variables, others


def _inputs(run: Run, flags: set[str], content: Text) -> list[Value]:
    """The values that the program is run on: JSON documents, or with `-R` lines. `-s` makes them one value."""
    if "n" in flags:
        return [None]
    if "R" not in flags:
        documents = json_text.documents(run, content)
        return [List(documents)] if "s" in flags else documents
    if "s" in flags:
        return [content]
    if isinstance(content, str):
        return [*content.splitlines()]
    return [without_final_newlines(content)]


def _results(
    run: Run, flags: set[str], program: Text, variables: dict[str, Value], inputs: list[Value]
) -> Iterator[Value]:
    if not flags <= _MODELLED_FLAGS or not isinstance(program, str) or len(program) > limits.MATCHER_CHARACTERS:
        raise Unsupported
    parsed = parse_jq(program)
    require_defined(parsed, frozenset(variables))
    evaluator = JqEvaluator(run, variables)
    return (result for value in inputs for result in evaluator.results(parsed, value))


def _shown(run: Run, flags: set[str], result: Value) -> Text:
    """One result as jq prints it: text bare with `-r` or `-j`, and anything else as JSON."""
    if isinstance(result, TEXT) and not flags.isdisjoint("rj"):
        shown: Text = result
    else:
        shown = json_text.dumps(run, result, space="" if "c" in flags else " ")
        if "c" not in flags and isinstance(shown, str) and isinstance(result, (List, Record)):
            shown = json.dumps(json.loads(shown), indent=2, ensure_ascii=False)
    return shown if "j" in flags else join(shown, "\n")


def _status(run: Run, flags: set[str], results: list[Value]) -> Status:
    """With `-e`, the status says whether the last result is true."""
    if "e" not in flags:
        return 0
    if not results:
        return _NO_RESULT
    return status_of(is_true(run, results[-1]))


def _print_unread(shell: ShellState, flags: set[str], program: Text) -> Status:
    """The output and status of a program that is not followed. It succeeds, unless it has a way to say otherwise."""
    run = shell.run
    reason = "runs a jq program that is not followed"
    may_fail = "e" in flags or "error" in str(program) or "halt" in str(program) or run.setting.concrete
    return shell.print(run.unread(reason), run.unread(reason, "number") if may_fail else 0)
