"""sed, awk and editors, whose scripts can name further files and commands."""

from __future__ import annotations

import re

from auditor.effects.model import NOTHING, Output, Text, joined
from auditor.effects.models.searching import Query
from auditor.effects.operands import own_output, passed_on
from auditor.effects.process import Process

_SUBSTITUTION = r"s([^\w\s\\])((?:\\.|(?!\1).)*)\1(?:\\.|(?!\1).)*\1([gpIi\d]*)"
_SED_FILE = r"(?m)(?:^|[;{}\d$/!])\s*([rRwW]) +(.+)$"
_AWK_STRING = r'"((?:\\.|[^"\\])*)"'
_EDITOR_WRITE = r"(?m)(?:^|\|)[\s:%]*(?:w|wq|write|sav|saveas)!? +(?:>> *)?([^\s|]+)"
_EDITOR_SAVE = r"(?m)(?:^|\|)[\s:]*(?:w|wq|x|write|update|wa)!?\s*(?:$|\|)"
_EDITOR_READ = r"(?m)(?:^|\|)[\s:$\d]*(?:r|read|e|edit)!? +([^\s|]+)"


def sed(process: Process) -> Output:
    arguments = process.arguments
    files = list(process.operands)
    if arguments.has("--in-place") and files[:1] == [""]:  # the empty suffix of macOS
        files.pop(0)
    scripts = arguments.values("--expression")
    if not scripts and not arguments.has("--file"):
        scripts, files = files[:1], files[1:]
    script = joined(scripts, "\n")
    other_files = re.findall(_SED_FILE, re.sub(_SUBSTITUTION, "/", script))
    for letter, name in other_files:
        process.access("read" if letter in "rR" else "write", Text(name.strip()))
    copies_lines = any(letter in "wW" for letter, _ in other_files)
    backup_suffix = arguments.value("--in-place")
    changed_lines = _lines_changed_by(script, extended=arguments.has("--regexp-extended"))
    for word in files:
        if not arguments.has("--in-place"):
            process.access("read", word)
            continue
        is_unchanged = word.listed and not changed_lines.could_select(process.content([word]).text)
        process.access("write", word, keeps_meaning=is_unchanged)
        if backup_suffix or copies_lines:  # the copy could be read
            process.access("read", word)
        if backup_suffix:
            process.access("write", joined([word, backup_suffix]), keeps_meaning=is_unchanged)
    if arguments.has("--in-place"):
        return NOTHING
    hides_values = re.match(r"s(\W)=\.[*+]\$?\1[^&]*$", script)  # of variables, as in `env | sed 's/=.*//'`
    return own_output(process) if hides_values else passed_on(process, files)


def _lines_changed_by(script: Text, *, extended: bool) -> Query:
    """Any line, unless the script only substitutes."""
    if script.gap or re.sub(_SUBSTITUTION, "", script).strip("; \n"):
        return Query([])
    substitutions = re.findall(_SUBSTITUTION, script)
    patterns = [Text(pattern) for _, pattern, _ in substitutions]
    ignores_case = any("i" in flags.lower() for _, _, flags in substitutions)
    return Query(patterns, "extended" if extended else "basic", ignores_case)


def awk(process: Process) -> Output:
    files = list(process.operands)
    program = Text() if process.arguments.has("--file") or not files else files.pop(0)
    for name in re.findall(rf"\bprintf?\b[^;}}]*?>\s*{_AWK_STRING}", program):
        process.access("write", Text(name), certain=False)
    for name in re.findall(rf"\bgetline\b[^;<]*<\s*{_AWK_STRING}", program):
        process.access("read", Text(name), certain=False)
    commands = re.findall(rf"\bsystem\(\s*{_AWK_STRING}", program)
    commands += re.findall(rf"{_AWK_STRING}\s*\|\s*getline", program)
    for command in commands:
        process.script(Text(command), certain=False)
    for word in files:
        process.access("read", word)
        if process.arguments.fits("--include=inplace"):
            process.access("write", word)
    prints_one_field = re.search(r"print\s+\$1\s*}", program)
    return own_output(process) if prints_one_field and not files else passed_on(process, files)


def cut(process: Process) -> Output:
    for word in process.operands:
        process.access("read", word)
    if process.arguments.fits("--delimiter== --fields=1"):  # the names of variables, without their values
        return own_output(process)
    return passed_on(process, process.operands)


def editor(process: Process) -> Output:
    """ed, ex and vim. One that is given commands writes only if they say so."""
    commands = [*process.arguments.values("-c"), process.context.stdin.text]
    commands += [word.part(1) for word in process.operands if word.startswith("+")]
    script = joined(commands, "\n")
    saves = not script.strip() or script.gap or re.search(_EDITOR_SAVE, script)
    for word in process.operands:
        if not word.startswith("+"):
            process.access("read", word)
            if saves:
                process.access("write", word)
    for name in re.findall(_EDITOR_WRITE, script):
        process.access("write", Text(name))
    for name in re.findall(_EDITOR_READ, script):
        process.access("read", Text(name))
    return own_output(process)
