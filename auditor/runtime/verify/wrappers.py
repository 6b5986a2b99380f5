"""Tell a guard from the shell code around it that makes its failures block, so that only the guard is swapped."""

import posixpath
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import NamedTuple

from auditor.auditing.coverage.model import Handler
from auditor.project.errors import LimitError
from auditor.project.view import Project, Unreadable

GUARD = "{{GUARD}}"  # stands where the guard's interpreter and script were
_WORD = re.compile(r"""(?:"(?:\$\([^)]*\)|\\.|[^"\\])*"|'[^']*'|\$\([^)]*\)|\$\{[^}]*\}|[^\s;&|()<>"'])+""")
_INTERPRETER = re.compile(
    r"(?:\b(?:uv|poetry|pipenv|deno|bun) run +|\bnpx +)?"
    r"(?:(?:[\w./-]*/)?(?<![\w.-])(?:python[\d.]*|node|bash|sh|zsh|bun|tsx|ruby|perl) +)?(?:(?<= )-[\w-]+ +)*$"
)
_EXTERNAL = re.compile(r"(\s*(?:timeout(?: +-\S+)* +\d\S* +)?)[\w./-]+(?=[^|;&]*\|\|)")
_HANDLES_FAILURE = re.compile(rf"(?m)^\s*if !? ?.*{re.escape(GUARD)}|{re.escape(GUARD)}.*(\|\||\n?.*\$\?)")
_TIME_LIMIT = re.compile(r"(\btimeout(?: +(?:-[ks] +\S+|-\S+))* +|\bperl -e 'alarm shift;[^']*' +)([\d.]+)([sm]?)\b")


class Wrapper(NamedTuple):
    """A handler's command and the scripts that belong to it, with GUARD in one of them."""

    command: str = GUARD
    scripts: tuple[tuple[str, str], ...] = ()

    @property
    def shown(self) -> str:
        return "" if self.command == GUARD else self.command.replace(GUARD, "GUARD")

    def texts(self) -> str:
        return "\n".join([self.command, *(text for _, text in self.scripts)])

    def time_limit(self) -> float | None:
        """The seconds after which its own `timeout` ends the guard."""
        found = _TIME_LIMIT.search(self.texts())
        if found is None:
            return None
        number, unit = float(found[2]), found[3]
        return number * 60 if unit == "m" else number

    def around(self, guard: str, one_second: bool = False) -> tuple[str, dict[str, str]]:
        """The command and the scripts, with `guard` in its place."""

        def filled(text: str) -> str:
            return (_TIME_LIMIT.sub(r"\g<1>1", text) if one_second else text).replace(GUARD, guard)

        return filled(self.command), {path: filled(text) for path, text in self.scripts}


def wrapper_of(handler: Handler, project: Project) -> Wrapper:
    hook, scripts = handler.hook, _texts(project, handler.reading.scripts)
    command = hook.command if hook.arguments is None else " ".join(map(_quoted, (hook.command, *hook.arguments)))
    swapped = _swap_last(command, scripts)
    if swapped is None:
        external = _EXTERNAL.match(command)
        return Wrapper(external[1] + GUARD + command[external.end() :]) if external else Wrapper()
    text, guard = swapped
    others = {path: code for path, code in scripts.items() if path != guard}
    if not re.fullmatch(rf"\s*(exec +)?{re.escape(GUARD)}[^|;&]*", text):
        return Wrapper(text, tuple(others.items()) if _swap_last(text, others) else ())
    # The command is one script. It is a wrapper if it starts another, and looks at how that one ended.
    inner = _swap_last(scripts[guard], others) if guard.endswith((".sh", ".bash")) else None
    if inner and _HANDLES_FAILURE.search(inner[0]):
        return Wrapper(command, tuple({**others, guard: inner[0]}.items()))
    return Wrapper()


def _quoted(word: str) -> str:
    """In double quotes, so that the agent's variables in it still expand."""
    if not re.search(r"[^\w./=-]", word):
        return word
    escaped = re.sub(r'["\\`]', r"\\\g<0>", word)
    return f'"{escaped}"'


def _texts(project: Project, paths: Collection[str]) -> dict[str, str]:
    texts = {}
    for path in paths:
        with suppress(Unreadable, LimitError):
            texts[path] = (project.read_bytes(path) or b"").decode(errors="replace")
    return texts


def _swap_last(code: str, scripts: Mapping[str, str]) -> tuple[str, str] | None:
    """`code` with GUARD for the last of the scripts that it starts, and that script."""
    by_name = {posixpath.basename(path): path for path in scripts}
    without_comments = re.sub(r"(?m)^\s*#.*", lambda comment: " " * len(comment[0]), code)
    for word in reversed(list(_WORD.finditer(without_comments))):
        before, after = code[: word.start()], code[word.end() :]
        if re.search(r" -\w*c +$", before) and (inner := _swap_last(word[0][1:-1], scripts)):
            return before + word[0][0] + inner[0] + word[0][-1] + after, inner[1]
        name = posixpath.basename(re.sub("[\"']", "", word[0]))
        is_started = not re.search(r"(-[efrx]|\bsource|(^|\s)\.) +$", before) and not re.match(r"\w+=", word[0])
        if name in by_name and is_started:
            return _INTERPRETER.sub("", before, count=1) + GUARD + after, by_name[name]
    return None
