"""sed, as far as its scripts are made of `s` commands."""

import re
from functools import partial
from typing import NamedTuple

from auditor.analysis.core import regex, text
from auditor.analysis.core.regex import Pattern
from auditor.analysis.core.run import Run
from auditor.analysis.core.values import NotFollowed, Text
from auditor.analysis.shell.filters import print_filtered
from auditor.analysis.shell.grep import may_match_more
from auditor.analysis.shell.lines import join_lines, read_input, split_lines
from auditor.analysis.shell.options import Options, has_any, has_only, parse_options
from auditor.analysis.shell.state import ShellState, Status
from auditor.matching.regex_syntax import group_names
from auditor.project import limits

# Its groups are the delimiter, the pattern, the replacement and the flags.
_S_COMMAND = r"(?s)[\s;]*s(.)((?:\\.|(?!\1).)*+)\1((?:\\.|(?!\1).)*+)\1([gpiI]*)[\s;]*"
# As when a path in a variable brings delimiters of its own. Inside brackets, a delimiter is a plain character.
_STRAY_FLAG = r"s(/)(?:\\.|[^/\[\\])*+/(?:\\.|[^/\\])*+/[gpiImMe\d]*+[^w;\s}#]"
_QUIT_WITH_CODE = r"[qQ] *\d"


class _SCommand(NamedTuple):
    pattern: Pattern
    replacement: str
    flags: str


def sed(shell: ShellState, arguments: list[Text]) -> Status:
    options, paths = parse_options(arguments, "e")
    scripts = options.get("e")
    if not scripts:
        scripts, paths = paths[:1], paths[1:]
    if "i" in options:  # it edits files, and prints nothing
        return 0
    subject = read_input(shell, paths)
    if subject is None:
        return shell.fail(1)
    if any(re.search(_QUIT_WITH_CODE, str(script)) for script in scripts):
        raise NotFollowed("runs a sed program that sets its exit code")
    known = [script for script in scripts if isinstance(script, str)]
    if any(re.match(_STRAY_FLAG, script) for script in known):
        return shell.fail(1)
    commands = _parse(";".join(known), options) if known == scripts else None
    if commands and any(map(_is_refused, commands)):
        return shell.fail(1)
    output = None if commands is None else _exact_output(shell.run, options, commands, subject)
    return print_filtered(shell, "sed", arguments, subject, output)


def _is_refused(command: _SCommand) -> bool:
    """Whether its pattern is invalid, or its replacement names a group that the pattern lacks."""
    if regex.is_refused(command.pattern):
        return True
    numbers = [int(escaped) for escaped in re.findall(r"\\(.)", command.replacement) if escaped in "123456789"]
    return bool(numbers) and max(numbers) > len(group_names(regex.as_ecmascript(command.pattern)))


def _exact_output(run: Run, options: Options, commands: list[_SCommand], subject: Text) -> Text | None:
    """None where it cannot be worked out."""
    is_quiet = "n" in options
    if is_quiet and not any("p" in command.flags for command in commands):
        return ""
    if isinstance(subject, str):
        if any(may_match_more(command.pattern.source, subject) for command in commands):
            return None
        printed = [_printed_for(run, commands, line, is_quiet=is_quiet) for line in split_lines(subject)]
        return "".join(printed)
    if commands and all(text.misses_payload(run, command.pattern, subject) for command in commands):
        return "" if is_quiet else subject
    return None


def _parse(script: str, options: Options) -> list[_SCommand] | None:
    """None where the script has any other command, or sed has an option that is not modelled."""
    matches = list(re.finditer(_S_COMMAND, script[: limits.MATCHER_CHARACTERS]))
    if sum(len(match.group()) for match in matches) != len(script) or not has_only(options, "nEre"):
        return None
    commands = []
    for match in matches:
        delimiter, source, replacement, flags = match.groups()
        source = source.replace(f"\\{delimiter}", delimiter).replace(r"\t", "\t")
        case_flag = "i" if "i" in flags.lower() else ""
        pattern = Pattern("extended" if has_any(options, "Er") else "basic", source, case_flag)
        commands.append(_SCommand(pattern, replacement, flags))
    return commands


def _printed_for(run: Run, commands: list[_SCommand], line: str, *, is_quiet: bool) -> str:
    """All that sed prints for one line of its input."""
    printed = []
    for pattern, replacement, flags in commands:
        matched = text.matches(run, pattern, line)
        count = 0 if "g" in flags else 1
        line = str(text.substitute(run, pattern, line, partial(_filled_in, replacement), count))
        if matched and "p" in flags:
            printed.append(line)
    if not is_quiet:
        printed.append(line)
    return join_lines(printed)


def _filled_in(replacement: str, match: regex.RegexMatch) -> str:
    """The replacement for one match. A bare `&` stands for the whole of it."""
    with_group_zero = re.sub(r"\\.|&", lambda piece: r"\0" if piece[0] == "&" else piece[0], replacement)
    return regex.expanded(with_group_zero, match)
