"""Rewrite the parts of the docs that come from the rules, catalogs and limits. Run it with `make docs`."""

import ast
import inspect
import json
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from auditor.catalog.behaviour import Behaviour
from auditor.catalog.library import Library
from auditor.findings.rules import rule, rule_ids
from auditor.project import limits
from auditor.providers.registry import declared_facts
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
    for definition in rules:
        yield f"\n## {definition.id}\n\n{definition.why}\n\n**Remedy.** {definition.remedy}"


def _documented(owner: object) -> Iterator[tuple[str, str]]:
    """The names that a module or class assigns, each with the docstring that follows it."""
    body = ast.parse(inspect.getsource(owner)).body
    statements = body[0].body if inspect.isclass(owner) else body
    for statement, following in pairwise([*statements, None]):
        if isinstance(statement, ast.Assign | ast.AnnAssign):
            name = (statement.targets[0] if isinstance(statement, ast.Assign) else statement.target).id
            if not isinstance(following, ast.Expr):
                raise ValueError(f"{inspect.getsourcefile(owner)}: describe {name} in a docstring on the next line")
            yield name, " ".join(following.value.value.split())


def _limits() -> Iterator[str]:
    rows = [["bound", "value", "past it"]]
    for name, description in _documented(limits):
        what, _, past = description.partition(". Past it: ")
        if not past:
            raise ValueError(f'write the docstring of limits.{name} as "What it limits. Past it: what happens."')
        rows.append([what, f"{getattr(limits, name):,}".removesuffix(".0"), past[0].upper() + past[1:-1]])
    yield ""
    yield from _table(rows)


def _facts(library: Library) -> Iterator[str]:
    declarations = {Behaviour: "Every agent"}
    for name in library.providers:
        declarations.setdefault(declared_facts(name), library.catalog(name).title)
    for declaration, title in declarations.items():
        rows = [
            [f"`{name}`", declaration.form(name), f"`{json.dumps(getattr(declaration, name))}`", meaning]
            for name, meaning in _documented(declaration)
        ]
        if rows:
            yield f"\n### {title}\n"
            yield from _table([["fact", "type", "default", "meaning"], *rows])


def pages() -> dict[Path, str]:
    """Each page as it should be: its own opening, then the generated part."""
    library = Library()
    parts = {DOCS / "providers" / f"{name}.md": _provider(library, name) for name in library.providers}
    parts[DOCS / "rules.md"] = _rules()
    parts[DOCS / "limits.md"] = _limits()
    parts[DOCS / "catalogs.md"] = _facts(library)
    openings = {path: path.read_text("utf-8").partition(MARK)[0].rstrip() for path in parts if path.exists()}
    for name in library.providers:  # a new agent's page starts as a heading
        openings.setdefault(DOCS / "providers" / f"{name}.md", f"# {library.catalog(name).title}")
    return {path: "\n".join([f"{openings[path]}\n\n{MARK}", *lines, ""]) for path, lines in parts.items()}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, "utf-8")
