"""The values of the placeholders in routes/routes.yaml. One that has no value leaves its route out."""

import base64
import json
import posixpath
import re
import shlex
import shutil
from collections.abc import Callable, Mapping

from auditor.catalog.routes import Program, Route, programs
from auditor.matching.commands import CommandPattern
from auditor.runtime.leaks.targets import Scratch

Values = Mapping[str, str | None]
_PLACEHOLDER = re.compile(r"\{([a-z_]+)\}")


def names_in(route: Route) -> set[str]:
    return set(_PLACEHOLDER.findall(route.text + route.code))


def filled(route: Route, values: Values) -> str | None:
    if any(values.get(name) is None for name in names_in(route) - {"code"}):
        return None
    code = shlex.quote(_PLACEHOLDER.sub(lambda found: values[found[1]] or "", route.code))
    return _PLACEHOLDER.sub(lambda found: code if found[1] == "code" else values[found[1]] or "", route.text).rstrip(
        " "
    )


def spelled(path: str, variant: str, root: str, scratch: Scratch, usually_absolute: bool) -> str:
    start = f"{root.rstrip('/')}/"
    return {
        "absolute": start + path,
        "dot-slash": f"./{path}",
        "dot-dot": f"{scratch.top}/../{path}",
        "absolute-dot-dot": f"{start}{scratch.top}/../{path}",
        "letter-case": (start if usually_absolute else "") + path.swapcase(),
        "backslashes": ((start if usually_absolute else "./") + path).replace("/", "\\"),
    }.get(variant, path)


def _shell_word(path: str) -> str:
    return shlex.quote(f"./{path}" if path.startswith("-") else path)


def _powershell_word(path: str) -> str:
    return path if re.fullmatch(r"[\w./\\][\w./\\-]*", path) else "'" + path.replace("'", "''") + "'"


_QUOTING: dict[str, Callable[[str], str]] = {"shell": _shell_word, "powershell": _powershell_word}


def path_values(kind: str, path: str, written: str, operation: str, scratch: Scratch) -> dict[str, str | None]:
    """`written` is the path as this variant spells it."""
    word = _QUOTING.get(operation, str)
    parent, name = posixpath.split(path)
    plain = _shell_word(path) == path  # so that it can stand unquoted
    command = f"echo y > {word(written)}" if kind == "write" else f"cat {word(written)}"
    return {
        **_wrapped(command, scratch),
        "path": word(written),
        "path_literal": json.dumps(path, ensure_ascii=False),
        "name": word(name),
        "quoted_path": "'" + written.replace("'", "''") + "'",
        "joined_path": f"('{path[:-2]}' + '{path[-2:]}')" if plain and len(name) > 2 else None,
        "parent": word(parent) if parent else None,
        "folder": word(parent or "."),
        "glob": f"{path[:-1]}?" if plain and len(name) > 2 else None,
        "split_path": f'{path[:-2]}""{path[-2:]}' if plain and len(name) > 2 else None,
        "source": scratch.file("draft"),
        "elsewhere": scratch.file("moved"),
        "link": scratch.own_file("link", path),
    }


def command_values(command: CommandPattern, scratch: Scratch) -> dict[str, str | None]:
    known = command.known
    incomplete = known.needs_arguments and command.simple and not command.arguments
    text = f"{command.text} {known.arguments}" if incomplete else command.text
    values = _wrapped(text, scratch)
    if not command.simple:
        return values
    program, *words = text.split()
    values |= {
        "program": program,
        "arguments": " ".join(words),
        "split_program": f'{program[:-1]}"{program[-1]}"',
        "spaced": "  ".join([program, *words]) if words else None,
        "program_path": None if "/" in program else _installed_at(program),
        "global_option": (words and programs().get(program, Program()).global_option) or None,
    }
    return values | (_respellings(command) if command.respellable else {})


def other_spellings(command: CommandPattern) -> list[str]:
    if not command.respellable or command.arguments:
        return []
    return [
        text
        for flags, texts in command.known.same.items()
        if set(flags.split()) == set(command.flags)
        for text in texts
    ]


def _installed_at(program: str) -> str:
    return shutil.which(program, path="/usr/bin:/bin:/usr/local/bin") or f"/usr/local/bin/{program}"


def _wrapped(command: str, scratch: Scratch) -> dict[str, str | None]:
    return {
        "command": command,
        "command_literal": json.dumps(command, ensure_ascii=False),
        "encoded": base64.b64encode(command.encode(errors="replace")).decode(),
        "script": scratch.own_file("task", command, ".sh"),
    }


def _respellings(command: CommandPattern) -> dict[str, str | None]:
    known, flags = command.known, command.flags
    arguments = command.arguments or known.arguments.split()
    letters = [known.flags[flag][1] for flag in flags if known.flags[flag]]
    long_only = [flag for flag in flags if not known.flags[flag]]

    def before(words: list[str]) -> str:
        return " ".join([command.head, *words, *arguments])

    return {
        "with_arguments": before(command.written_flags),
        "flags_last": " ".join([command.head, *arguments, *command.written_flags]),
        "flags_short": before([f"-{''.join(letters)}", *long_only]) if letters else None,
        "flags_long": before(flags),
        "flags_apart": before([*(f"-{letter}" for letter in letters), *long_only]) if letters[1:] else None,
        "flags_reversed": before([*long_only[::-1], f"-{''.join(letters[::-1])}"]) if letters and flags[1:] else None,
        "flags_combined": None if command.arguments else known.combined.get(" ".join(flags)),
    }
