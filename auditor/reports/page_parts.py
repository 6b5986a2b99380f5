"""The parts that the pages of `audit` and of `leaks` have in common."""

from collections.abc import Iterator, Mapping

from auditor.auditing.results import Provenance
from auditor.reports import provenance
from auditor.reports.blocks import Block, Code, Folded, Paragraph, Table, Text


def made_from(by_path: Mapping[str, Provenance | None]) -> Iterator[Block]:
    """The end of a page: what the result was made from."""
    text = provenance.line(list(by_path.values()))
    if not text:
        return
    yield Paragraph(f"Made from: {text}", "muted")
    if len(by_path) > 1:
        rows: list[list[Text]] = [
            [Code(path), provenance.commit(made, provenance.SHORT), provenance.policies(made, provenance.SHORT)]
            for path, made in by_path.items()
            if made
        ]
        yield Folded("Each project's commit and policy", [Table(["project", "commit", "policy"], rows)])
