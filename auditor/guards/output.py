"""A sample of output that has symbolic parts, for an agent's rule to judge."""

import re
from typing import NamedTuple

from auditor.analysis.core.values import Symbolic, Text, join, parts_of

_DECIDING_KEY = re.compile(r"(decision|permission|behavior|continue|allow_?tool|output|eventname)$|^$", re.IGNORECASE)
_LONGEST_DECISION = 4  # a string with more known characters is no decision, whatever is added to it
_TOKEN = re.compile(r'\\.|"|[^"\\]+', re.DOTALL)


class Sample(NamedTuple):
    text: str
    is_typical: bool  # an agent would read every other sample alike


def sample_of(output: Text) -> Sample:
    """Concrete text that can stand for the output. What matters is whether an agent may take it for a JSON answer."""
    if isinstance(output, str):
        return Sample(output, is_typical=True)
    with_empty_objects = ["{}" if isinstance(part, Symbolic) and part.encodes else part for part in parts_of(output)]
    parts = parts_of(join(*with_empty_objects))
    as_prose = "".join(part if isinstance(part, str) else "…" for part in parts)
    visible = [part for part in parts if isinstance(part, Symbolic) or part.strip()]
    symbolic = [part for part in parts if isinstance(part, Symbolic)]
    if not symbolic or not _may_be_object(visible[0], visible[-1]):
        return Sample(as_prose, is_typical=True)
    if isinstance(visible[0], str):
        return _as_json(parts)
    # It starts with a symbolic part, which may be a whole answer unless it is prose or comes from the call.
    known = "".join(part for part in parts if isinstance(part, str)).strip()
    if all(part.origin == "call" or part.is_prose for part in symbolic):
        return Sample(as_prose, is_typical=True)
    if known and not known.startswith("{"):
        return Sample(as_prose, is_typical="\n" not in as_prose.strip())
    return Sample(known, is_typical=False)


def _may_be_object(first: str | Symbolic, last: str | Symbolic) -> bool:
    opens = isinstance(first, Symbolic) or first.lstrip().startswith("{")
    return opens and (isinstance(last, Symbolic) or last.rstrip().endswith("}"))


def _as_json(parts: tuple[str | Symbolic, ...]) -> Sample:
    """A symbolic part cannot change the answer where it is in the value of a key that decides nothing."""
    text = ""
    is_typical = True
    key = ""  # the last string that was wholly known
    string: list[str | Symbolic] | None = None  # the one that is open
    for part in parts:
        tokens = _TOKEN.findall(part) if isinstance(part, str) else [part]
        for token in tokens:
            if token != '"' and string is not None:
                string.append(token)
            elif token == '"' and string is None:
                string = []
            elif token == '"' and string is not None:
                known = "".join(piece for piece in string if isinstance(piece, str))
                if all(isinstance(piece, str) for piece in string):
                    key = known
                elif _DECIDING_KEY.search(key) and len(known) <= _LONGEST_DECISION:
                    is_typical = False
                string = None
            elif isinstance(token, Symbolic):  # a whole value, or else something that we cannot place
                is_typical = is_typical and text.rstrip().endswith(":") and not _DECIDING_KEY.search(key)
                text += '"…"'
                continue
            text += token if isinstance(token, str) else "…"
    return Sample(text, is_typical)
