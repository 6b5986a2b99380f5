"""A catalog as plain data, and the difference between two."""

from dataclasses import asdict, dataclass
from typing import Any

from auditor.catalog.model import Catalog


@dataclass(frozen=True)
class CatalogChange:
    section: str
    name: str
    before: Any  # None for something new
    after: Any  # None for something that is gone


def plain(entry: Any) -> dict[str, Any]:
    """One entry of a catalog, with its evidence."""
    if not isinstance(entry, tuple):
        return asdict(entry)
    members = entry._asdict()  # type: ignore[attr-defined]
    return {**members, "evidence": members["evidence"] and asdict(members["evidence"])}


def facts(catalog: Catalog) -> dict[str, dict[str, Any]]:
    """Each section's entries by name, with their evidence."""
    entries: dict[str, Any] = {
        "tools": catalog.tools,
        "events": catalog.events,
        "matchers": catalog.matchers,
        "defects": catalog.defects,
        "fail_closed": {catalog.fail_closed.key: catalog.fail_closed} if catalog.fail_closed else {},
    }
    return {
        **{section: {name: plain(entry) for name, entry in found.items()} for section, found in entries.items()},
        "failure_modes": {
            mode: {"value": posture, "evidence": asdict(catalog.failure_evidence)}
            for mode, posture in catalog.failure_modes.items()
        },
        "behaviour": {
            name: {"value": value, "evidence": asdict(catalog.behaviour_evidence[name])}
            for name, value in catalog.behaviour.stated.items()
        },
    }


def difference(old: Catalog, new: Catalog) -> list[CatalogChange]:
    """A changed entry keeps only the fields that differ. Newer evidence for the same fact is no change."""
    before, after = facts(old), facts(new)
    changes = []
    for section in after:
        for name in {**before[section], **after[section]}:
            was, now = before[section].get(name), after[section].get(name)
            if was is None or now is None:
                changes.append(CatalogChange(section, name, was, now))
            elif keys := [key for key in now if key != "evidence" and was[key] != now[key]]:
                changes.append(
                    CatalogChange(section, name, {key: was[key] for key in keys}, {key: now[key] for key in keys})
                )
    return changes
