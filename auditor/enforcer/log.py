"""The record of what the guard refused, asked or would have refused: one line of JSON for each call.

A line has nothing of the call's own text, only the rule's, since a command can hold a secret.
"""

from __future__ import annotations

import json
import os
import time
import zlib

from auditor.enforcer.rules import OWN_RULE, RuleEntry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any, BinaryIO

LOG = "~/.local/state/hook-audit/log.jsonl"
NOT_A_REAL_CALL = "HOOK_AUDIT_PROBE"  # the variable with which `probe` and `leaks` keep their calls out of it
OLDER = ".1"  # after the name of the log that was full
LARGEST = 1_000_000  # bytes, of each of the two
_SAME_CALL_SECONDS = 10
_TAIL = 8192  # bytes, in which the line of another guard is looked for
_TIME = "%Y-%m-%dT%H:%M:%SZ"


def record(entry: RuleEntry | None, answer: str, agent: str, project: str, guard: str, arguments: Any) -> None:
    """With no `entry`, the call could not be checked. `guard` tells this guard from others that the call may reach."""
    if os.environ.get(NOT_A_REAL_CALL):
        return
    try:
        line = {
            "time": time.strftime(_TIME, time.gmtime()),
            "agent": agent,
            "project": project,
            "rule": entry.rule["name"] if entry else OWN_RULE,
            "effect": f"{entry.kind} {entry.text}" if entry else "a call that could not be checked",
            "answer": answer,
            "policy": entry.data.get("policy", "") if entry else "",
            "guard": _short_digest(guard),
            "call": _short_digest(json.dumps(arguments, sort_keys=True)),
        }
        _append(os.path.expanduser(LOG), line)
    except Exception:  # a call is never failed because it cannot be logged
        return


def _short_digest(text: str) -> str:
    """Enough to tell the calls of a few seconds apart, and too little to test a guess at a secret."""
    return f"{zlib.crc32(text.encode(errors='replace')) % 0x1000:03x}"


def _append(path: str, line: Mapping[str, str]) -> None:
    if not os.path.isabs(path):  # there is no home folder, and the working one is the project's
        return
    os.makedirs(os.path.dirname(path), mode=0o700, exist_ok=True)
    if os.path.exists(path) and not os.path.isfile(path):  # to open a pipe would wait for its reader
        return
    with open(path, "a+b") as file:
        _lock(file)
        size = file.seek(0, os.SEEK_END)
        file.seek(max(size - _TAIL, 0))
        tail = file.read()
        if _has_from_another_guard(tail, line):
            return
        was_cut_off = tail and not tail.endswith(b"\n")
        file.write((b"\n" if was_cut_off else b"") + json.dumps(line).encode() + b"\n")
    if size > LARGEST:
        os.replace(path, path + OLDER)


def _lock(file: BinaryIO) -> None:
    """An agent starts the guards of two layers at once. After a short wait, a line too many is the lesser harm."""
    if os.name == "nt":
        return
    import fcntl

    for _ in range(50):
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return
        except BlockingIOError:
            time.sleep(0.005)


def _has_from_another_guard(tail: bytes, line: Mapping[str, str]) -> bool:
    """A call that is repeated is logged again, by the guard that logged it the first time."""
    earliest = time.strftime(_TIME, time.gmtime(time.time() - _SAME_CALL_SECONDS))
    for text in reversed(tail.splitlines()):
        try:
            earlier = json.loads(text)
        except ValueError:
            continue
        if earlier["time"] < earliest:
            return False
        if all(earlier[key] == line[key] for key in ("call", "rule", "answer", "project")):
            return bool(earlier["guard"] != line["guard"])
    return False
