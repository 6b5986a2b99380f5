"""What a result was made from, as a line of text and as columns of a sheet."""

from collections.abc import Sequence

from auditor.auditing.results import Digest, Provenance
from auditor.reports.terminal import plural

COLUMNS = ("date", "commit", "policy", "hook-audit", "catalogs")
SHORT = 8  # the hex digits that people are shown


def line(projects: Sequence[Provenance | None], in_full: bool = True) -> str:
    """One project's provenance, or what several have in common. The bundled catalogs are named only `in_full`."""
    known = [made for made in projects if made]
    if not known:
        return ""
    first = known[0]
    bundled = [catalog for made in known for catalog in _bundled_catalogs(made)] if in_full else []
    catalogs = [*dict.fromkeys(bundled), *(_digest(file, SHORT) for file in first.own_catalogs)]
    parts = [str(first.date)]
    if first.commit and len(projects) == 1:
        parts.append(f"commit {commit(first, SHORT)}")
    parts += [_digest(file, SHORT) for file in first.policies if all(file in made.policies for made in known)]
    parts.append(f"hook-audit {first.hook_audit}")
    text = ", ".join(parts)
    return f"{text}; catalogs: {', '.join(catalogs)}" if catalogs else text


def cells(made: Provenance | None) -> list[str]:
    """Under `COLUMNS`, with whole digests."""
    if made is None:
        return [""] * len(COLUMNS)
    catalogs = [*_bundled_catalogs(made), *map(_digest, made.own_catalogs)]
    return [str(made.date), commit(made), policies(made), made.hook_audit, ", ".join(catalogs)]


def commit(made: Provenance, digits: int | None = None) -> str:
    changes = f" + {plural(len(made.uncommitted), 'uncommitted file')}" if made.uncommitted else ""
    return made.commit[:digits] + changes


def policies(made: Provenance, digits: int | None = None) -> str:
    return ", ".join(_digest(file, digits) for file in made.policies)


def _bundled_catalogs(made: Provenance) -> list[str]:
    return [f"{agent} {version}" for agent, version in made.catalogs.items()]


def _digest(file: Digest, digits: int | None = None) -> str:
    return f"{file.name} sha256:{file.sha256[:digits]}"
