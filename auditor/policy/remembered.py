"""The central policies that `enforce` was given, kept beside the guard so that a run without them loses nothing."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from auditor.catalog.library import Library
from auditor.policy.merging import extended
from auditor.policy.model import Policy
from auditor.policy.parsing import parse_policy
from auditor.project.errors import AuditError
from auditor.project.source import Source
from auditor.project.view import Project, Unreadable
from auditor.providers.guard_command import GUARD_FOLDER
from auditor.syntax.conflicts import sides
from auditor.syntax.json_text import parse_json
from auditor.syntax.validated import validate

CENTRAL = "central.json"
_FORMAT = 1
# What only the audit uses is left out, so that a change to it does not put every project's controls behind.
_NOT_ENFORCED = ("$schema", "schema", "extends", "require", "rules", "hooks", "tools", "tests")


class Remembered(NamedTuple):
    name: str  # of its file, without the folder, which differs from one machine to the next
    documents: Sequence[Mapping[str, Any]]  # in the policy's own language: what it extends, and then itself

    @classmethod
    def of(cls, name: str, documents: Iterable[Mapping[str, Any]]) -> "Remembered":
        enforced = ({key: value for key, value in whole.items() if key not in _NOT_ENFORCED} for whole in documents)
        return cls(name, [document for document in enforced if document])

    @property
    def rule_names(self) -> list[str]:
        return list(dict.fromkeys(name for document in self.documents for name in document.get("protect") or {}))

    def policy(self, library: Library) -> Policy:
        policy = Policy()
        for document in self.documents:
            root = parse_json(Source(self.name, json.dumps(document)))
            validate(root, "policy")
            policy = extended(policy, parse_policy(root, library, policy.actions))
        return policy


def read_remembered(project: Project, folder: str = GUARD_FOLDER) -> list[Remembered]:
    """After a merge conflict, the policies of both sides."""
    file = f"{folder}/{CENTRAL}"
    found: list[Remembered] = []
    try:
        source = project.read(file)
        if source is None:
            return []
        for text in sides(source.text.removeprefix("\ufeff")):
            data = json.loads(text)
            if data["schema"] != _FORMAT:
                raise AuditError(f"{file} was written by a newer hook-audit. Upgrade this one.")
            kept = [Remembered.of(str(policy["name"]), policy["documents"]) for policy in data["policies"]]
            found += [policy for policy in kept if policy not in found]
    except (Unreadable, ValueError, LookupError, TypeError, AttributeError) as error:
        way_out = "Restore it from git, or delete it and run `audit enforce --policy FILE`"
        raise AuditError(f"{file} is damaged ({error}). {way_out}.") from None
    return found


def remembered_text(policies: Iterable[Remembered]) -> str:
    data = {
        "schema": _FORMAT,
        "about": "What `audit enforce --policy` was given. Change that policy, not this file.",
        "policies": [policy._asdict() for policy in policies],
    }
    return json.dumps(data, indent=2, ensure_ascii=False) + "\n"
