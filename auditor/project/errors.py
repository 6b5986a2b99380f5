"""Errors that end a command with exit code 2."""

import os
from collections.abc import Iterable


class AuditError(Exception):
    """The job cannot be done: bad usage, policy or catalog. The message names the cause."""


class LimitError(AuditError):
    """The input is past one of the limits in `auditor.project.limits`."""


def explain(error: Exception) -> str:
    """Any error in one line. A bug of ours must not end as a traceback, whose exit code 1 would mean "findings"."""
    if isinstance(error, AuditError):
        return str(error)
    import traceback

    place = traceback.extract_tb(error.__traceback__)[-1]
    where = f"{os.path.basename(place.filename)}:{place.lineno}"
    return f"hook-audit failed ({type(error).__name__} at {where}: {str(error)[:200]}). Please report this."


def nearest(word: str, choices: Iterable[str], likeness: float = 0.6) -> str | None:
    """The choice that `word` most likely meant, ignoring letter case."""
    from difflib import get_close_matches

    by_folded = {choice.casefold(): choice for choice in choices}
    close = get_close_matches(word.casefold(), by_folded, n=1, cutoff=likeness)
    return by_folded[close[0]] if close else None


def unknown(what: str, word: str, choices: Iterable[str], *, listed: bool = True) -> str:
    """A message for a value outside `choices`, with the nearest valid one."""
    choices = list(choices)
    guess = nearest(word, choices)
    hint = f" Did you mean {guess!r}?" if guess else ""
    menu = f" Choose from: {', '.join(choices)}." if listed and 0 < len(choices) <= 12 else ""
    return f"unknown {what} {word!r}.{hint}{menu}"
