"""Try a rule on the guard before anything is written: an example must be refused, and its twin must run."""

import shlex
from collections.abc import Iterable

from auditor.effects.disk import Disk
from auditor.effects.model import UnreadableCallError
from auditor.enforcer.guard import Guard
from auditor.matching.paths import PathPattern
from auditor.policy.protection import COMMAND_KINDS, Action, ProtectRule
from auditor.project.errors import AuditError

_ROOT, _HOME = "/project", "/home/user"


def refuse_dead_rules(rules: Iterable[ProtectRule]) -> None:
    lines = []
    for rule in rules:
        for entry, flaw in rule.dead:
            lines.append(f"{entry.at}: {entry.kind} {entry.text!r} cannot work: {flaw.why}. {flaw.fix} [dead-rule]")
    if lines:
        raise AuditError("\n".join(lines))


def try_rule(action: Action, guard: Guard) -> None:
    """`guard` has only this action. Raises AuditError."""
    rule = f"{action.at}: {action.kind} {action.text!r}"
    examples = _examples(action)
    if not examples:
        return
    try:
        is_stopped = any(_refuses(guard, example) for example in examples)
        twin = f": {shlex.quote(examples[0])}"  # the same words, as text that nothing runs
        is_too_wide = _refuses(guard, twin)
    except (ValueError, UnreadableCallError) as error:
        raise AuditError(f"{rule} cannot be read by the guard: it {error}") from None
    if not is_stopped:
        raise AuditError(f"{rule} would protect nothing: the guard lets `{examples[0]}` run")
    if is_too_wide:
        raise AuditError(f"{rule} would refuse every command. Name a program")


def _examples(action: Action) -> list[str]:
    """Commands that do what the action forbids. One of them must be refused.

    There are none for `tools`, which is no command, or for `change` and `commit`, which depend on a repository.
    """
    if action.kind in COMMAND_KINDS:
        return [action.example, f"{action.example} true"]  # a variable alone needs a program
    if action.kind in ("read", "write"):
        program = "cat" if action.kind == "read" else "touch"
        return [f"{program} -- {_as_word(path)}" for path in PathPattern(action.text).examples()[:1]]
    if action.kind == "push":
        return [shlex.join(["git", "push", "origin", f"HEAD:{action.example}"])]
    if action.kind == "fetch":
        host = f"[{action.example}]" if ":" in action.example else action.example
        return [shlex.join(["curl", f"https://{host}/"])]
    return []


def _as_word(path: str) -> str:
    return shlex.quote(_HOME + path[1:] if path.startswith("~/") else path)


def _refuses(guard: Guard, command: str) -> bool:
    payload = {"tool_name": "Bash", "tool_input": {"command": command}}
    return bool(guard.breaches(payload, Disk(_ROOT, _HOME)))
