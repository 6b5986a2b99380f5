"""`echo` and `printf`."""

import re
from collections import deque

from auditor.analysis.core.run import Run
from auditor.analysis.core.values import NotFollowed, Text, join, join_with, parts_of
from auditor.analysis.shell.state import ShellState, Status, required_known
from auditor.syntax.shell.words import unescape

_ECHO_FLAGS_OF_BASH = re.compile("-[neE]+")
_ECHO_FLAGS_OF_DASH = re.compile("-n")
_CONVERSION = re.compile(r"(%[-0-9.*]{0,9}[bcdefgioqsuxX%]|%\([^)]*\)T)")


def echo(shell: ShellState, arguments: list[Text]) -> Status:
    is_flag = (_ECHO_FLAGS_OF_BASH if shell.bash else _ECHO_FLAGS_OF_DASH).fullmatch
    flags = ""
    while arguments and isinstance(arguments[0], str) and is_flag(arguments[0]):
        flags += arguments[0]
        arguments = arguments[1:]
    line = join(join_with(" ", arguments), "" if "n" in flags else "\n")
    if "e" in flags or not shell.bash:
        line = _unescaped(line)
    return shell.print(line)


def printf(shell: ShellState, arguments: list[Text]) -> Status:
    variable = ""
    if len(arguments) > 2 and arguments[0] == "-v":
        variable = required_known(arguments[1], "a variable")
    if variable:
        arguments = arguments[2:]
    if arguments[:1] == ["--"]:
        arguments = arguments[1:]
    elif arguments and _looks_like_an_option(arguments[0]):
        return shell.fail(2)
    template, *values = arguments or [""]
    if not isinstance(template, str):
        return shell.print(join(_unescaped(template), *values))
    output = _formatted(shell.run, template, deque(values))
    if variable:
        shell.assign(variable, output)
        return 0
    return shell.print(output)


def _looks_like_an_option(template: Text) -> bool:
    start = parts_of(template)[0]
    return isinstance(start, str) and start.startswith("-") and template != "-"


def _formatted(run: Run, template: str, values: deque[Text]) -> Text:
    """Fill in the template, again and again until the values are used up."""
    start, *rest = _CONVERSION.split(unescape(template))
    conversions, texts_after = rest[::2], rest[1::2]
    if any("%" in between for between in (start, *texts_after)):
        raise NotFollowed("gives printf a format that is not followed")
    takes_values = any(conversion != "%%" for conversion in conversions)
    parts: list[Text] = []
    while True:
        run.spend()
        parts.append(start)
        for conversion, text_after in zip(conversions, texts_after, strict=True):
            parts += [_converted(run, conversion, values), text_after]
        if not values or not takes_values:
            return join(*parts)


def _converted(run: Run, conversion: str, values: deque[Text]) -> Text:
    """What a conversion such as `%s` prints. It takes its value off the front of `values`."""
    if conversion == "%%":
        return "%"
    if conversion == "%d":
        number = (values.popleft() if values else "") or "0"
        if isinstance(number, str) and not re.fullmatch(r"0|-?[1-9][0-9]*", number):
            raise NotFollowed("gives printf a number that is not followed")
        return number
    value = values.popleft() if values else ""
    if conversion == "%s":
        return value
    if conversion == "%b":
        return _unescaped(value)
    return run.derive(f"printf {conversion}", value)


def _unescaped(whole: Text) -> Text:
    """The text with the backslash escapes of its known parts worked out."""
    if any(isinstance(part, str) and "\\c" in part.replace("\\\\", "") for part in parts_of(whole)):
        raise NotFollowed("cuts its output short with \\c")
    return join(*(unescape(part, quotes=False) if isinstance(part, str) else part for part in parts_of(whole)))
