"""The record of what `enforce` wrote, by which a later run tells that from what people wrote."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from typing import Any

from auditor.project.view import Project, Unreadable
from auditor.providers.enforcement import GUARD_FOLDER, Entry
from auditor.repair.enforce.editor import Place, refusal

MANIFEST = f"{GUARD_FOLDER}/manifest.json"
_FORMAT = 1


@dataclass(frozen=True)
class Manifest:
    agents: dict[str, list[str]] = field(default_factory=dict)  # each with the versions that `--target` named
    sandbox: bool = False
    digests: dict[str, str] = field(default_factory=dict)  # of the guard's own files
    entries: list[Entry] = field(default_factory=list)
    created: list[Place] = field(default_factory=list)

    def text(self) -> str:
        """One line for each entry, so that two branches' changes merge."""

        def written(value: Any) -> str:
            if isinstance(value, list) and value:
                return "[\n" + ",\n".join(f"    {json.dumps(item)}" for item in value) + "\n  ]"
            return json.dumps(value)

        members = {"schema": _FORMAT, **asdict(self)}
        return "{\n" + ",\n".join(f'  "{key}": {written(value)}' for key, value in members.items()) + "\n}\n"


def digest(text: str) -> str:
    """The same after git has changed the line ends."""
    return hashlib.sha256(text.replace("\r\n", "\n").encode(errors="surrogateescape")).hexdigest()


def read_manifest(project: Project) -> Manifest:
    try:
        if (source := project.read(MANIFEST)) is None:
            return Manifest()
        data = json.loads(source.encode())
        if data["schema"] != _FORMAT:
            raise refusal(f"{MANIFEST} was written by a newer hook-audit. Upgrade this one")
        return Manifest(
            {name: [str(version) for version in versions] for name, versions in data["agents"].items()},
            bool(data["sandbox"]),
            dict(data["digests"]),
            [Entry(str(file), how, tuple(keys), value) for file, how, keys, value in data["entries"]],
            [(str(file), *keys) for file, *keys in data["created"]],
        )
    except (Unreadable, ValueError, LookupError, TypeError, AttributeError) as error:
        raise refusal(f"{MANIFEST} is damaged ({error}). Restore it from git") from None
