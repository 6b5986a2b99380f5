"""Whether a project uses the SDK, and at which version."""

import posixpath
import re
from collections.abc import Iterator

from auditor.project.source import Source
from auditor.project.view import Project
from auditor.providers.model import Pin
from auditor.providers.shared.antigravity.comments import without_comments
from auditor.providers.shared.antigravity.sources import sources

_IMPORT = re.compile(
    r"(?:^|[;:])[ \t\ufeff]*(?:(?:from|import)[ \t]+google\.antigravity\b"
    r"|from[ \t]+google[ \t]+import[ \t]+(?:\([^)]*|[\w ,]*)\bantigravity\b)",
    re.M,
)
_TRIPLE_QUOTED = re.compile(r'""".*?"""|\'\'\'.*?\'\'\'', re.S)
_PACKAGE = r"google[-_.]antigravity(?![\w.-])"
_VERSION = r"(?P<version>\d+\.\d+\.\d+)(?![\d.*])"
_REQUIREMENT = re.compile(
    rf"""(?:^[ \t\ufeff-]*|["']){_PACKAGE}["']?(?:\[[\w, -]*\])?(?P<rest>[^\n;#]*)""", re.M | re.I
)
_EXACT = re.compile(rf"""[ (]*(?:===?|=\s*(?:\{{[^}}]*?version\s*=\s*)?["']=*)\s*{_VERSION}""")
_CEILING = re.compile(rf"""(?:\s*=\s*["'])?[^"']*?<(?P<included>=)?\s*{_VERSION}""")
_LOCKED = re.compile(rf'^name = "{_PACKAGE}"\r?\nversion = "{_VERSION}"', re.M)
_OTHER_MANIFESTS = ("setup.py", "environment.yml", "environment.yaml")


def importers(project: Project) -> list[str]:
    """Found by text, so that a file with a syntax error counts too."""

    def find() -> list[str]:
        files = sources(project).of("python").items()
        mentioning = ((path, source.text) for path, source in files if _IMPORT.search(source.text))
        return [path for path, text in mentioning if _IMPORT.search(_code(text))]

    return project.once("sdk importers", find)


def _code(text: str) -> str:
    return _TRIPLE_QUOTED.sub("", without_comments(text, "python"))


def _requirements(project: Project) -> Iterator[tuple[Source, re.Match[str]]]:
    found = sources(project)
    others = {path: source for path, source in found.clues.items() if posixpath.basename(path) in _OTHER_MANIFESTS}
    for path, source in {**found.of("manifest"), **others}.items():
        if not path.endswith(".lock"):
            for requirement in _REQUIREMENT.finditer(without_comments(source.text, "shell")):
                line = source.text[source.text.rfind("\n", 0, requirement.start()) + 1 : requirement.start()]
                if not re.match(r"\s*(name|keywords|description)\b", line):
                    yield source, requirement


def manifests(project: Project) -> list[str]:
    """The files that name the SDK as a dependency."""
    return list(dict.fromkeys(source.path for source, _ in _requirements(project)))


def pinned(project: Project) -> list[Pin]:
    """Exact requirements; else the lock file; else the newest version that an upper bound allows."""
    exact, capped = [], []
    for source, requirement in _requirements(project):
        rest = requirement.span("rest")
        if found := _EXACT.match(source.text, *rest):
            exact.append(Pin(found["version"], source.span(*found.span("version"), requirement.start())))
        elif found := _CEILING.match(source.text, *rest):
            series, _, patch = found["version"].rpartition(".")
            # A bound at the start of a series allows the whole previous series, whose last version is not known here.
            if found["included"] or int(patch):
                version = found["version"] if found["included"] else f"{series}.{int(patch) - 1}"
                capped.append(Pin(version, source.span(*found.span("version"), requirement.start())))
    locks = (source for path, source in sources(project).of("manifest").items() if path.endswith(".lock"))
    locked = [Pin(f["version"], lock.span(*f.span("version"))) for lock in locks for f in _LOCKED.finditer(lock.text)]
    return exact or locked or capped
