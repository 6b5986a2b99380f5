"""For agents that were never run: a config whose effect nobody has described is `unknown`, not rejected."""

from auditor.findings.model import Finding
from auditor.project.source import ParseError, Source
from auditor.providers.model import Defect
from auditor.providers.shared.loader import Loader
from auditor.syntax.json_text import parse_json
from auditor.syntax.node import Node


def parse_or_doubt(loader: Loader, path: str) -> Node | None:
    """As `Loader.parse`. The agent's parser may well take a comment or a trailing comma that strict JSON refuses."""

    def parser(source: Source) -> Node | None:
        try:
            return parse_json(source)
        except ParseError as error:
            loader.undetermined = f"{path} is not strict JSON"
            message = f"this file has {error.message}, and what {loader.catalog.title} makes of that is not known"
            finding = Finding("not-analysed", message, "Correct the syntax.", error.at)
            loader.defects.append(Defect(finding, "file accepted", lost_unknown=True))
            return None

    return loader.parse(path, parser)
