"""The guard's data files."""

from __future__ import annotations

import os

from auditor.effects.model import UnreadableCallError
from auditor.enforcer.quick_json import parse_json
from auditor.syntax.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Any

PROJECT_FOLDER = ".hook-audit"
RULES = "rules.json"


class RuleSet(Record):
    roots: Sequence[str]  # the folders that patterns start from; the first names the project
    data: Mapping[str, Any]  # as in rules.json


def load(folder: str, name: str) -> Any:
    try:
        with open(os.path.join(folder, name), "rb") as file:
            return parse_json(file.read())
    except OSError:
        raise unusable(folder, name, "is missing") from None
    except ValueError:
        raise unusable(folder, name, "is damaged, as by a merge conflict") from None


def unusable(folder: str, name: str, problem: str) -> UnreadableCallError:
    if os.path.basename(folder).startswith(PROJECT_FOLDER):
        way_out = "Ask the user to run `audit enforce`, which writes it anew"
        return UnreadableCallError(f"{PROJECT_FOLDER}/{name} {problem}. {way_out}")
    return UnreadableCallError(f"{folder}/{name} {problem}. Ask the user to have that guard installed anew")
