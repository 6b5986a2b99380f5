"""Assignments to variables and arrays, and the builtins that declare them."""

import re

from auditor.analysis.core.run import VariableScope
from auditor.analysis.core.values import List, NotFollowed, Record, Text, Value, join, parts_of
from auditor.analysis.shell import arithmetic, words
from auditor.analysis.shell.options import Options, has_any, parse_options
from auditor.analysis.shell.state import ShellState, Status, first_item, items_of, required_known, status_of
from auditor.syntax.shell.nodes import Assignment, Plain, Word

DECLARING = frozenset({"local", "export", "declare", "typeset", "readonly"})
_KEY_AND_VALUE = re.compile(r"\[(.*?)\]=(.*)", re.DOTALL)


def assign(shell: ShellState, assignment: Assignment, *, local: bool = False, associative: bool = False) -> None:
    """Carry out `name=text`, `name=(items)` or `name[index]=text`, or the same with `+=`."""
    old = shell.own_variable(assignment.name)
    value: Value
    if assignment.array is None and not assignment.subscript:
        value = words.expand(shell, assignment.value)
        if assignment.appends:
            value = join(first_item(shell.variable(assignment.name)) or "", value)
        if isinstance(old, List) and not local:  # only its first item changes
            value = List([value, *old.items[1:]])
    elif associative or isinstance(old, Record):
        value = _associative_array(shell, assignment, old)
    else:
        value = _indexed_array(shell, assignment, items_of(old))
        shell.run.spend(len(value.items) // 10)
    shell.assign(assignment.name, value, local=local)


def _indexed_array(shell: ShellState, assignment: Assignment, old: list[Text]) -> List:
    """The array after `name=(items)`, `name+=(items)` or `name[index]=text`."""
    if assignment.array is not None:
        if any(map(_has_subscript, assignment.array)):
            raise NotFollowed("gives keys to an array that is not declared with -A")
        kept = old if assignment.appends else []
        return List([*kept, *words.fields(shell, assignment.array, as_list=True)])
    index = arithmetic.evaluate(shell, words.expand(shell, assignment.subscript))
    if not isinstance(index, int) or not 0 <= index <= len(old) or assignment.appends:
        raise NotFollowed("sets an item of an array in a way that is not followed")
    return List([*old[:index], words.expand(shell, assignment.value), *old[index + 1 :]])


def _has_subscript(item: Word) -> bool:
    """Whether an item of an array is written as `[key]=value`."""
    unquoted = [piece.text if isinstance(piece, Plain) and not piece.quoted else "_" for piece in item]
    return bool(_KEY_AND_VALUE.match("".join(unquoted)))


def _associative_array(shell: ShellState, assignment: Assignment, old: Value) -> Record:
    """The array after `name=([key]=text ...)`, the same with `+=`, or `name[key]=text`."""
    if assignment.array is None:
        entries = [join("[", words.expand(shell, assignment.subscript), "]=", words.expand(shell, assignment.value))]
    else:
        entries = [words.expand(shell, word) for word in assignment.array]
    array = Record()
    if isinstance(old, Record) and (assignment.appends or assignment.subscript):
        array.members.update(old.members)
    for entry in entries:
        start, *rest = parts_of(entry)
        found = _KEY_AND_VALUE.fullmatch(start) if isinstance(start, str) else None
        if not found:
            raise NotFollowed("keeps values under keys that are not known")
        key, value = found.groups()
        array.members[key] = join(value, *rest)
    return array


def declare(shell: ShellState, argv: list[Text], assignments: tuple[Assignment, ...]) -> Status:
    """`local`, `export` and their kin. The parser has taken the arguments that are plain assignments out of `argv`."""
    builtin, *arguments = argv
    options, operands = parse_options(arguments)
    new_in_bash_4 = options.keys() & {"A", "g"}
    if new_in_bash_4 and shell.fails_on_macos(f"{builtin} -{min(new_in_bash_4)}"):
        return 2
    if builtin == "local" and shell.bash and not shell.call_depth:
        return shell.fail(1)
    if has_any(options, "nilu") or (assignments and "f" in options):
        raise NotFollowed("declares variables in a way that is not followed")
    if has_any(options, "fF"):
        return status_of(all(name in shell.functions for name in operands))

    local = builtin not in ("export", "readonly") and "g" not in options
    names = {_declare_operand(shell, operand, options, local=local) for operand in operands}
    names.update(assignment.name for assignment in assignments)
    for name, value in _values_of(shell, assignments, associative="A" in options).items():
        shell.assign(str(name), value, local=local)
    if builtin == "export" or "x" in options:
        shell.exported.update(names)
    if builtin == "readonly" or ("r" in options and not shell.call_depth):
        shell.constants |= names
    return 0


def _declare_operand(shell: ShellState, operand: Text, options: Options, *, local: bool) -> str:
    """Declare `name`, or a `name=value` that came out of an expansion. Gives the name."""
    start, *rest = parts_of(operand)
    name, equals_sign, value = required_known(start, "a variable").partition("=")
    if equals_sign:
        shell.assign(name, join(value, *rest), local=local)
    elif local and name not in shell.scope.variables:
        shell.assign(name, _empty_value(options), local=True)
    return name


def _empty_value(options: Options) -> Value:
    if "A" in options:
        return Record()
    return List([]) if "a" in options else None


def _values_of(shell: ShellState, assignments: tuple[Assignment, ...], *, associative: bool) -> dict[Value, Value]:
    """What each assignment would store. In `local a=1 b=$a`, the second does not see the first."""
    outer = shell.scope
    values: dict[Value, Value] = {}
    for assignment in assignments:
        shell.scope = VariableScope(shell.run, outer)
        try:
            assign(shell, assignment, local=True, associative=associative)
            values |= shell.scope.variables
        finally:
            shell.scope = outer
    return values


def unset(shell: ShellState, arguments: list[Text]) -> Status:
    options, operands = parse_options(arguments)
    for operand in operands:
        name = required_known(operand, "a variable")
        if "[" in name:
            raise NotFollowed("removes an item of an array")
        if "f" in options:
            shell.functions.pop(name, None)
        else:
            shell.assign(name, None)
    return 0
