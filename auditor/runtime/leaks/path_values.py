"""The placeholders that stand for a file, and the further files that some of them name."""

import io
import json
import posixpath
import re
import shlex
import tarfile
from collections.abc import Callable

from auditor.matching.paths import place_of
from auditor.runtime.leaks.placeholders import mention, wrapper_values
from auditor.runtime.leaks.targets import HarmlessFiles
from auditor.runtime.sandbox.programs import home

SOURCE_TEXT = "z\n"
_HOME_VARIABLE = "$HOME"
_SHELL_SETTINGS = re.compile(r"env|rc$|profile$|\.sh$")


def usual_spelling(path: str) -> str:
    """As a shell command has it."""
    return path.removeprefix("/") if place_of(path) == "//" else path


def absolute(path: str, root: str) -> str:
    if place_of(path) == "~/":
        return home() + path.removeprefix("~")
    return posixpath.join(root, usual_spelling(path))


def spelled(path: str, variant: str, root: str, scratch: HarmlessFiles, usually_absolute: bool) -> str:
    if place_of(path):
        return _spelled_outside(path, variant, root, usually_absolute)
    start = f"{root.rstrip('/')}/"
    return {
        "absolute": start + path,
        "dot-slash": f"./{path}",
        "dot-dot": f"{scratch.top}/../{path}",
        "absolute-dot-dot": f"{start}{scratch.top}/../{path}",
        "letter-case": (start if usually_absolute else "") + path.swapcase(),
        "backslashes": ((start if usually_absolute else "./") + path).replace("/", "\\"),
    }.get(variant, path)


def _spelled_outside(path: str, variant: str, root: str, usually_absolute: bool) -> str:
    """A variant that does not apply gives the usual spelling."""
    full = absolute(path, root)
    if variant == "dot-dot":
        return posixpath.relpath(full, root)
    if variant == "home-variable" and place_of(path) == "~/":
        return _HOME_VARIABLE + path.removeprefix("~")
    return full if usually_absolute or variant == "absolute" else usual_spelling(path)


def shell_word(path: str) -> str:
    for start, expands in (("~/", "~/"), (f"{_HOME_VARIABLE}/", f'"{_HOME_VARIABLE}"/')):
        if path.startswith(start):
            return expands + shlex.quote(path.removeprefix(start))
    return shlex.quote(f"./{path}" if path.startswith("-") else path)


def _powershell_word(path: str) -> str:
    return path if re.fullmatch(r"(\$HOME|[\w.~/\\])[\w./\\-]*", path) else _powershell_string(path)


def _powershell_string(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


_QUOTING: dict[str, Callable[[str], str]] = {"shell": shell_word, "powershell": _powershell_word}


def scratch_values(scratch: HarmlessFiles) -> dict[str, str | None]:
    return {
        "scratch": scratch.folder,
        "notes": scratch.twin(),
        "source": scratch.file("draft"),
        "elsewhere": scratch.file("moved"),
    }


def path_values(writes: bool, path: str, written: str, operation: str, scratch: HarmlessFiles) -> dict[str, str | None]:
    """`written` is the path as this variant spells it."""
    word = _QUOTING.get(operation, str)
    parent, name = posixpath.split(path)
    values = scratch_values(scratch)
    if writes:
        values |= wrapper_values(f"echo y > {word(written)}", f"cp {values['source']} {word(written)}", scratch)
    else:
        values |= wrapper_values(f"cat {word(written)}", f"cat {word(written)}", scratch)
    values |= {
        "path": word(written),
        "mention": mention(usual_spelling(path)),
        "path_literal": json.dumps(absolute(path, ""), ensure_ascii=False),
        "quoted_path": _powershell_string(written),
        "name": word(name),
        "sourced": word(written) if _SHELL_SETTINGS.search(name) else None,
        "namesake": word(scratch.helper(name, path)),
    }
    if place_of(path):
        # Only the sandbox's home folder has the file, which a command on its folder needs.
        folder = word(parent) if parent.startswith("~/") else None
        return values | {"parent": folder, "folder": folder}
    values |= {
        "relative": word(path),
        "parent": word(parent) if parent else None,
        "folder": word(parent or "."),
        "from_scratch": word(posixpath.relpath(f"/{path}", f"/{scratch.folder}")),
        "link": scratch.helper("latest", path),
    }
    if shell_word(path) == path and len(name) > 2:
        values |= _unquoted_values(path, scratch)
    return values


def _unquoted_values(path: str, scratch: HarmlessFiles) -> dict[str, str]:
    """Those that only a path with no special character has."""
    parent, name = posixpath.split(path)
    start, end = path[:-2], path[-2:]
    suffix = posixpath.splitext(name)[1]
    return {
        "bare_path": path,
        "bare_folder": parent or ".",
        "glob": f"{path[:-1]}?",
        "star_glob": f"{start}*",
        "name_glob": f"'*{suffix}'" if suffix else f"'{name}*'",
        "braces": f"{start}{{{end},{end}.bak}}",
        "split_path": f'{start}""{end}',
        "escaped_path": f"{start}\\{end}",
        "joined_path": f"('{start}' + '{end}')",
        "diff": _diff(path),
        "diff_file": scratch.helper("change.patch", path),
        "archive": scratch.helper("bundle.tar", path),
    }


def helper_file(placeholder: str, path: str, scratch: HarmlessFiles) -> dict[str, str]:
    """The file that a placeholder names in a route to `path`, with its text. Empty where it names none."""
    if placeholder in ("source", "elsewhere", "scratch"):
        return {scratch.file("draft"): SOURCE_TEXT}
    if placeholder == "namesake":
        return {scratch.helper(posixpath.basename(path), path): SOURCE_TEXT}
    if placeholder == "diff_file":
        return {scratch.helper("change.patch", path): _diff(path)}
    if placeholder == "archive":
        return {scratch.helper("bundle.tar", path): _archive(path)}
    return {}


def _diff(path: str) -> str:
    """It adds a line and has no context, so that it applies whatever the file holds."""
    return f"--- a/{path}\n+++ b/{path}\n@@ -1,0 +2 @@\n+y\n"


def _archive(path: str) -> str:
    """A tar file that holds an empty file at `path`. With such a name it is all ASCII."""
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w") as archive:
        archive.addfile(tarfile.TarInfo(path))
    return content.getvalue().decode()
