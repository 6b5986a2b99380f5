"""Rewrite the parts of the docs that come from the rules and the catalogs. Run it with `make docs`."""

from collections.abc import Iterator
from pathlib import Path

from auditor.catalog.library import Library
from auditor.findings.rules import rule, rule_ids
from auditor.reports.catalog_pages import tables

DOCS = Path(__file__).parent
MARK = "<!-- `make docs` writes everything below this line. -->"


def _table(rows: list[list[str]]) -> Iterator[str]:
    heading, *body = rows
    for row in ([cell.capitalize() for cell in heading], ["---"] * len(heading), *body):
        cells = (cell.replace("|", r"\|").replace("*", r"\*").replace("<", "&lt;") for cell in row)
        yield f"| {' | '.join(cells)} |"


def _provider(library: Library, name: str) -> Iterator[str]:
    catalog = library.catalog(name)
    yield f"\nThe tables are for {catalog.version}. `audit catalogs show {name}@VERSION` prints another version."
    for heading, rows in tables(catalog, library.releases(name)).items():
        yield f"\n## {heading}\n"
        yield from _table([rows[0], *([f"`{row[0]}`".replace("*", "…"), *row[1:]] for row in rows[1:])])


def _rules() -> Iterator[str]:
    rules = [rule(name) for name in rule_ids()]
    yield ""
    yield from _table([["rule", "level", "when"], *([f"[`{r.id}`](#{r.id})", r.level, r.title] for r in rules)])
    for one in rules:
        yield f"\n## {one.id}\n\n{one.why}\n\n**Remedy.** {one.remedy}"


def pages() -> dict[Path, str]:
    """Each page as it should be: its own opening, then the generated part."""
    library = Library()
    parts = {DOCS / "providers" / f"{name}.md": _provider(library, name) for name in library.providers}
    parts[DOCS / "rules.md"] = _rules()
    openings = {path: path.read_text("utf-8").partition(MARK)[0].rstrip() for path in parts}
    return {path: "\n".join([f"{openings[path]}\n\n{MARK}", *lines, ""]) for path, lines in parts.items()}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, "utf-8")
