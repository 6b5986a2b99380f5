"""Entries that were typed or pasted in a way whose meaning is plain. The others are in dead_rules/."""

import re

from auditor.catalog.routes import ActionKind
from auditor.policy.protection import COMMAND_KINDS, PATH_KINDS

_INVISIBLE = re.compile("[\u200b\u2060\ufeff\u00ad]")
_WIDE_SPACE = re.compile("[\u00a0\u202f\t]")
_CURLY_DOUBLE = re.compile('[\u201c\u201d\u201e]([^"\u201c\u201d]*)[\u201c\u201d]')
_CURLY_SINGLE = re.compile("(?<!\\w)\u2018([^'\u2019]*)\u2019")  # alone, the closing one is an apostrophe
_QUOTED_WHOLE = re.compile(r"""(["'`])([^"'`]+)\1""")
_ALTERNATIVES = re.compile(r"(?<![\\$])\{([^{}]*,[^{}]*)\}")
_HOME = re.compile(r"(?i)^(\$HOME|\$\{HOME\}|%USERPROFILE%|\$env:USERPROFILE|~)([/\\]|$)")
_PROJECT = re.compile(r"^\$\{?(\w*PROJECT_(DIR|ROOT)|PWD|workspaceFolder)\}?/")
_MOST_ALTERNATIVES = 64


def as_meant(kind: ActionKind, written: str) -> list[str]:
    """One entry can stand for several, as `*.{pem,key}` does."""
    text = _cleaned(written)
    if kind in COMMAND_KINDS:
        return _commands(text)
    if kind in PATH_KINDS:
        return [_path(pattern) for pattern in _expanded(text)]
    if kind == "tools":
        return [_tool(name) for name in _expanded(text)]
    if kind == "fetch":
        return [_host(name) for name in _expanded(text)]
    return [_branch(name) for name in _expanded(text)]


def _cleaned(written: str) -> str:
    """Without what a word processor, a chat or a list adds."""
    text = _WIDE_SPACE.sub(" ", _INVISIBLE.sub("", written)).strip()
    text = _CURLY_DOUBLE.sub(r'"\1"', text)
    text = _CURLY_SINGLE.sub(r"'\1'", text)
    if quoted := _QUOTED_WHOLE.fullmatch(text):
        text = quoted[2].strip()
    return re.sub(r"(?<=[^\\ ])[,;]$", "", text)  # but not the `\;` of find


def _expanded(text: str) -> list[str]:
    done: list[str] = []
    pending = [text]
    while pending and len(done) + len(pending) <= _MOST_ALTERNATIVES:
        current = pending.pop(0)
        if found := _ALTERNATIVES.search(current):
            before, after = current[: found.start()], current[found.end() :]
            pending += [before + choice.strip() + after for choice in found[1].split(",")]
        else:
            done.append(current)
    return [text] if pending else done


def _commands(text: str) -> list[str]:
    text = text.removeprefix("$ ").replace("\\\n", " ")
    # Further arguments are implied, and `git push *` is meant to stop a bare `git push` too.
    text = re.sub(r"( +(\*|\.\.\.|\u2026))+(?= *\||$)", "", text)
    unquoted = re.split("['\"]", text)[0]  # braces in quotes are text, such as JSON
    return [start + text.removeprefix(unquoted) for start in _expanded(unquoted)]


def _path(text: str) -> str:
    pattern = _PROJECT.sub("/", _HOME.sub("~/", text))
    return pattern + "**" if pattern in ("~/", "//") else pattern


def _branch(text: str) -> str:
    name = text.removeprefix("refs/heads/")
    return f"{name}*" if name.endswith("/") else name  # no branch ends so


def _tool(name: str) -> str:
    is_whole_server = re.fullmatch(r"mcp__((?!__)[\w.-])+(__)?", name)
    return name.removesuffix("__") + "__*" if is_whole_server else name


def _host(text: str) -> str:
    host = text.lower().removeprefix("domain:")
    host = re.sub(r"^[a-z*]+://", "", host)
    host = re.sub(r"\.?(/\**)?$", "", host)
    return re.sub(r"^\**\.(?=\w)", "*.", host)
