"""What `${text%glob}`, `${text/glob/new}` and `${text:start:length}` make of a value."""

from auditor.analysis.core import regex, text
from auditor.analysis.core.regex import Pattern
from auditor.analysis.core.run import Run
from auditor.analysis.core.values import Symbolic, Text, join_with
from auditor.analysis.shell import arithmetic
from auditor.analysis.shell.state import ShellState
from auditor.analysis.shell.variables import symbolic_list_in

_SPECIAL_IN_GLOB = frozenset("*?[\\(")


def edited(run: Run, value: Text, operator: str, glob: Text, new: Text) -> Text:
    """The value after an operator such as `#`, `%%` or `//`. It is symbolic unless the value and the glob are known."""
    if not isinstance(value, str) or not isinstance(glob, str) or operator[0] not in "#%/":
        return run.derive(operator, value, glob, new) if value else ""
    run.spend(len(value))
    if operator.startswith("/"):
        return _replaced(run, value, operator, glob, new)
    shortest = len(operator) == 1
    if operator.startswith("#"):
        return _without_prefix(run, value, glob, shortest=shortest)
    return _without_suffix(run, value, glob, shortest=shortest)


def _without_prefix(run: Run, value: str, glob: str, *, shortest: bool) -> str:
    if _is_literal(glob):
        text.test(run, "starts", value, glob)  # noted, as a clue for a witness
        return value.removeprefix(glob)
    if (separator := glob.removeprefix("*")) and _is_literal(separator):  # as in ${path##*/}
        _, found, after = value.partition(separator) if shortest else value.rpartition(separator)
        return after if found else value
    pattern = Pattern("glob", glob)
    for cut in sorted(range(len(value) + 1), reverse=not shortest):
        if any(regex.find(pattern, value[:cut])):
            return value[cut:]
    return value


def _without_suffix(run: Run, value: str, glob: str, *, shortest: bool) -> str:
    if _is_literal(glob):
        text.test(run, "ends", value, glob)  # noted, as a clue for a witness
        return value.removesuffix(glob)
    if (separator := glob.removesuffix("*")) and _is_literal(separator):  # as in ${name%.*}
        before, found, _ = value.rpartition(separator) if shortest else value.partition(separator)
        return before if found else value
    pattern = Pattern("glob", glob)
    for cut in sorted(range(len(value) + 1), reverse=shortest):
        if any(regex.find(pattern, value[cut:])):
            return value[:cut]
    return value


def _is_literal(glob: str) -> bool:
    return _SPECIAL_IN_GLOB.isdisjoint(glob)


def _replaced(run: Run, value: str, operator: str, glob: str, new: Text) -> Text:
    """`/` replaces the first match, `//` every one, `/#` one at the start and `/%` one at the end."""
    source = regex.from_glob(glob)
    if operator == "/#":
        source = f"^{source}"
    elif operator == "/%":
        source = f"{source}$"
    count = 0 if operator == "//" else 1
    return text.substitute(run, Pattern("ecmascript", source, "s"), value, lambda _: new, count)


def sliced(shell: ShellState, value: Text | list[Text], bounds: Text, *, counts_from_one: bool) -> Text | list[Text]:
    """Part of a text or an array. `bounds` is `start` or `start:length`. The arguments, `$@`, count from one."""
    if not isinstance(bounds, str):
        return _symbolic_slice(shell.run, value, bounds)
    start, *lengths = [arithmetic.evaluate(shell, bound) for bound in bounds.split(":")]
    length = lengths[0] if lengths else None
    if isinstance(start, Symbolic) or isinstance(length, Symbolic):
        return _symbolic_slice(shell.run, value, bounds)
    if counts_from_one:
        start = max(start - 1, 0)
    if isinstance(value, str) or (isinstance(value, list) and not symbolic_list_in(value)):
        return value[start:][:length]
    return _symbolic_slice(shell.run, value, bounds)


def _symbolic_slice(run: Run, value: Text | list[Text], bounds: Text) -> Text:
    whole = join_with(" ", value) if isinstance(value, list) else value
    if not whole:
        return ""
    return run.derive("a slice", whole, bounds, kind="list" if isinstance(value, list) else "text")
