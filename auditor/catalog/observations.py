"""What real releases declared when they were run. The tests of the catalogs and `capture` compare with it."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from auditor.catalog.versions import known_key
from auditor.project.errors import AuditError
from auditor.project.resources import CATALOGS


@dataclass(frozen=True)
class Observed:
    version: str
    payload: str  # where a hook finds the tool's name and the shell's command; empty where no hook was started
    tools: Mapping[str, Sequence[str]]  # with their parameters


def bundled_file(provider: str) -> Path:
    return CATALOGS / provider / "observed.json"


def read(path: Path) -> list[Observed]:
    """Oldest first. A missing file holds none."""
    if not path.exists():
        return []
    try:
        return in_order(Observed(**entry) for entry in json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError) as error:
        raise AuditError(f"{path} is no list of observed releases: {error}") from None


def as_text(observations: Iterable[Observed]) -> str:
    """One line for each release, so that a new one is one line of a diff."""
    lines = (json.dumps(asdict(observed), separators=(",", ":")) for observed in in_order(observations))
    return "[\n" + ",\n".join(lines) + "\n]\n"


def in_order(observations: Iterable[Observed]) -> list[Observed]:
    """Of two for one version, the later one counts."""
    by_version = {observed.version: observed for observed in observations}
    return [by_version[version] for version in sorted(by_version, key=known_key)]
