"""The values of special variables and of arrays."""

from auditor.analysis.core.values import List, NotFollowed, Symbolic, Text, Value
from auditor.analysis.shell.state import ShellState, Status

ALL_ITEMS = ("@", "*")


def value_of(shell: ShellState, name: str) -> Value:
    """The value of any parameter, such as `$1`, `$?` or `$name`. None where it is unset."""
    if name in ALL_ITEMS:
        return List([*shell.arguments])
    if name == "?":
        shell.status_read = shell.status
        return number_as_text(shell.status)
    if name == "#":
        return count(shell, shell.arguments)
    if name == "0":
        return shell.process.argv[0]
    if name == "1" and _is_script_without_arguments(shell):
        # The script may expect the call as its argument, which no agent passes.
        shell.run.inputs.reads.setdefault(("argument", (name,)), shell.run.site)
        return Symbolic("call", filled=True) if shell.run.setting.as_intended else None
    if name.isdecimal():
        return item_at(shell, shell.arguments, int(name[:4]) - 1)
    if name in ("$", "!", "-"):
        return shell.run.outside(f"${name}", kind="text", filled=True)
    return shell.variable(name)


def _is_script_without_arguments(shell: ShellState) -> bool:
    is_top_of_script = bool(shell.origin.file) and not shell.call_depth
    return is_top_of_script and len(shell.process.argv) == 1 and not shell.arguments


def number_as_text(number: Status) -> Text:
    return number if isinstance(number, Symbolic) else str(number)


def symbolic_list_in(items: list[Text]) -> Symbolic | None:
    """The item that stands for any number of items, where an array has one."""
    for item in items:
        if isinstance(item, Symbolic) and item.kind == "list":
            return item
    return None


def count(shell: ShellState, items: list[Text]) -> Text:
    if symbolic_list := symbolic_list_in(items):
        return shell.run.derive("a count", symbolic_list, kind="number")
    return str(len(items))


def item_at(shell: ShellState, items: list[Text], index: int | Symbolic) -> Text | None:
    """An item of an array, or None past its end."""
    if symbolic_list := symbolic_list_in(items):
        return shell.run.item(symbolic_list, index)
    if isinstance(index, Symbolic):
        raise NotFollowed("uses an index that is not known")
    return items[index] if -len(items) <= index < len(items) else None
