"""Hooks in the front matter of a skill or an agent file."""

from auditor.findings.model import Finding
from auditor.project.source import ParseError, Source
from auditor.project.view import Project
from auditor.providers.model import Defect
from auditor.providers.shared.loader import Loader, mentions
from auditor.syntax.node import Node
from auditor.syntax.yaml_text import parse_front_matter

OPENS_WITH_HOOKS = r"\A\ufeff?---\r?\n(?:(?!---).*\n)*?hooks:"


def front_matter_hooks(loader: Loader, project: Project, path: str) -> Node | None:
    """The value of `hooks`. None where the file has none, or has been reported as unreadable."""
    if not mentions(project, path, OPENS_WITH_HOOKS):
        return None
    loader.files.append(path)
    try:
        root = parse_front_matter(project.read(path) or Source(path, ""))
    except ParseError as error:
        # Agents repair some front matter that YAML refuses, so this proves no rejection.
        message = f"the front matter has {error.message}, so its hooks are not known"
        finding = Finding("not-analysed", message, "Quote values that hold `: `.", error.at)
        loader.defects.append(Defect(finding, "file accepted"))
        return None
    return root.get("hooks") if root else None
