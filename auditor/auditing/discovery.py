"""Turn a PATH into a project: a folder, one config file or standard input."""

import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from auditor.catalog.library import Library
from auditor.catalog.locations import locations
from auditor.project import limits
from auditor.project.errors import AuditError, LimitError
from auditor.project.source import Source
from auditor.project.view import Checkout, Project
from auditor.providers.registry import provider_class

STDIN = "-"


def open_path(path: str, library: Library, targets: Sequence[str], *, user: bool) -> tuple[Project, Sequence[str]]:
    """The project, and the agents to audit where the path is one agent's file."""
    given = Path(path)
    if path == STDIN:
        source = Source.decode("<stdin>", _read_within_limit(sys.stdin.buffer.read, path))
        return _standalone_config(Checkout(Path(), user=user), source, library, targets)
    if given.is_dir():
        return Checkout(given, user=user), ()
    if not given.is_file():
        raise AuditError(f"{path}: {'not a regular file or folder' if given.exists() else 'no such file or folder'}")
    for form, names in config_forms(library).items():
        if found := re.search(rf"/(?:{form})$", given.absolute().as_posix()):
            project = Checkout(_root_above(given, levels=found[0].count("/")), user=user)
            if present := [name for name in names if provider_class(name).present(project)]:
                return project, present
    try:
        with given.open("rb") as file:
            source = Source.decode(given.name, _read_within_limit(file.read, path))
    except OSError as error:
        raise AuditError(f"{path}: {error.strerror}") from None
    return _standalone_config(Checkout(given.parent, user=user), source, library, targets)


def _root_above(file: Path, levels: int) -> Path:
    """The folder so many levels above a file, spelt with `..` where a relative path is too short for that."""
    if levels <= len(file.parts):
        return file.parents[levels - 1]
    return Path(*[".."] * (levels - len(file.parts)))


def config_forms(library: Library) -> dict[str, list[str]]:
    """A regex for each usual place of a config, with the agents that read it."""
    forms: dict[str, list[str]] = {}
    for name in library.providers:
        for file in locations(name).configs:
            forms.setdefault(re.escape(file), []).append(name)
    patterns = [(pattern, name) for name in library.providers for pattern in locations(name).patterns]
    # A path below an agent's own dot folder is that agent's, even where it ends like another's file.
    for pattern, name in sorted(patterns, key=lambda entry: not entry[0].startswith(r"\.")):
        forms.setdefault(pattern, []).append(name)
    return forms


def _read_within_limit(read: Callable[[int], bytes], path: str) -> bytes:
    if len(data := read(limits.FILE_BYTES + 1)) > limits.FILE_BYTES:
        raise LimitError(f"{path}: larger than the limit of {limits.FILE_BYTES:,} bytes")
    return data


def _standalone_config(
    project: Project, source: Source, library: Library, targets: Sequence[str]
) -> tuple[Project, Sequence[str]]:
    """A config at an unknown path is read as if it were at its agent's usual path."""
    names = targets or _likely_agent(source, library)
    overlay = {}
    for name in names:
        if usual_paths := locations(name).configs:
            same_format = [path for path in usual_paths if Path(path).suffix == Path(source.path).suffix]
            overlay[same_format[0] if same_format else usual_paths[0]] = source
    return project.with_files(overlay), names


def _likely_agent(source: Source, library: Library) -> list[str]:
    """The one agent that knows most of the file's events. Agents share names, and a guess could pass wrongly."""
    written = set(re.findall(r"\w+", source.text))
    agents = [name for name in library.providers if locations(name).configs]
    known_events = {name: len(written.intersection(library.catalog(name).events)) for name in agents}
    candidates = library.preferred([name for name in agents if known_events[name] > 0])
    most = max((known_events[name] for name in candidates), default=0)
    best = [name for name in candidates if known_events[name] == most]
    if len(best) > 1:
        raise AuditError(f"{source.path} could be for {' or '.join(best)}: say which with --target")
    return best
