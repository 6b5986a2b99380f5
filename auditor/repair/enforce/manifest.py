"""The record of what `enforce` wrote, by which a later run tells that from what people wrote."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import reduce
from typing import Any

from auditor.project.view import Unreadable
from auditor.providers.enforcement import ConfigEntry
from auditor.repair.enforce.drafts import refusal
from auditor.repair.enforce.editor import Place
from auditor.repair.enforce.layers import Layer
from auditor.syntax.conflicts import sides

MANIFEST = "manifest.json"
FORMAT = 2


@dataclass(frozen=True)
class Manifest:
    schema: int = FORMAT
    # The guard's files may be those of the last run or of this one, so the digests say nothing.
    unfinished: bool = False
    agents: Mapping[str, Sequence[str]] = field(default_factory=dict)  # each with the versions that `--target` named
    dropped: Sequence[str] = ()  # agents that get no guard, although they are in use
    sandbox: bool = False
    managed_only: bool = False
    python: str = ""  # in a managed tree
    rules: Mapping[str, Sequence[str]] = field(default_factory=dict)  # each with what it forbids
    digests: Mapping[str, str] = field(default_factory=dict)  # of the guard's own files
    entries: Sequence[ConfigEntry] = ()
    created: Sequence[Place] = ()

    def joined(self, later: "Manifest") -> "Manifest":
        """The record for files that may hold what either says: while they are written, and after a merge conflict."""
        entries = {entry.identity: entry for entry in (*self.entries, *later.entries)}
        rules = {
            name: [*self.rules.get(name, ()), *later.rules.get(name, ())] for name in {**self.rules, **later.rules}
        }
        return Manifest(
            unfinished=True,
            agents={**self.agents, **later.agents},
            dropped=later.dropped,
            sandbox=self.sandbox or later.sandbox,
            managed_only=later.managed_only,
            python=later.python,
            rules={name: list(dict.fromkeys(actions)) for name, actions in rules.items()},
            digests={**self.digests, **later.digests},
            entries=list(entries.values()),
            created=sorted({*self.created, *later.created}),
        )

    def text(self) -> str:
        """One line for each entry, so that two branches' changes merge."""
        members = (f'  "{key}": {_one_to_a_line(value)}' for key, value in asdict(self).items())
        return "{\n" + ",\n".join(members) + "\n}\n"


def _one_to_a_line(value: Any) -> str:
    if value and isinstance(value, dict):
        lines = (f"    {json.dumps(key)}: {json.dumps(member)}" for key, member in value.items())
        return "{\n" + ",\n".join(lines) + "\n  }"
    if value and isinstance(value, list):
        return "[\n" + ",\n".join(f"    {json.dumps(item)}" for item in value) + "\n  ]"
    return json.dumps(value)


def read_manifest(layer: Layer) -> Manifest:
    file = layer.own(MANIFEST)
    try:
        source = layer.project.read(file)
        if source is None:
            return Manifest()
        versions = [_parsed(json.loads(text), layer) for text in sides(source.text.removeprefix("\ufeff"))]
    except (Unreadable, ValueError, LookupError, TypeError, AttributeError) as error:
        raise refusal(f"{file} is damaged ({error}). Restore it from git") from None
    return reduce(Manifest.joined, versions)


def _parsed(data: Mapping[str, Any], layer: Layer) -> Manifest:
    if data["schema"] > FORMAT:
        raise refusal(f"{layer.own(MANIFEST)} was written by a newer hook-audit. Upgrade this one")
    if strays := [file for file in data["digests"] if not layer.holds(file)]:
        raise ValueError(f"{strays[0]} is no file of the guard")
    return Manifest(
        schema=data["schema"],
        unfinished=bool(data.get("unfinished")),
        agents={name: [str(version) for version in versions] for name, versions in data["agents"].items()},
        dropped=[str(name) for name in data.get("dropped", ())],
        sandbox=bool(data["sandbox"]),
        managed_only=bool(data.get("managed_only")),
        python=str(data.get("python", "")),
        rules={name: [str(action) for action in actions] for name, actions in data.get("rules", {}).items()},
        digests=dict(data["digests"]),
        entries=[ConfigEntry(str(file), how, tuple(keys), value) for file, how, keys, value in data["entries"]],
        created=[(str(file), *keys) for file, *keys in data["created"]],
    )
