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
        return _standalone_config(
            Checkout(Path(), user=user),
            Source.decode("<stdin>", _read_within_limit(sys.stdin.buffer.read, path)),
            library,
            targets,
        )
    if given.is_dir():
        return Checkout(given, user=user), ()
    if not given.is_file():
        raise AuditError(f"{path}: {'not a regular file or folder' if given.exists() else 'no such file or folder'}")
    full = given.absolute().as_posix()
    for form, names in config_forms(library).items():
        if found := re.search(rf"/(?:{form})$", full):
            relative = Path(full[found.start() + 1 :])
            depth = len(relative.parts)
            root = given.parents[depth - 1] if len(given.parts) >= depth else Path(*[".."] * (depth - len(given.parts)))
            project = Checkout(root, user=user)
            if present := [name for name in names if provider_class(name).present(project)]:
                return project, present
    try:
        with given.open("rb") as file:
            source = Source.decode(given.name, _read_within_limit(file.read, path))
    except OSError as error:
        raise AuditError(f"{path}: {error.strerror}") from None
    return _standalone_config(Checkout(given.parent, user=user), source, library, targets)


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
    for files in filter(None, (locations(name).configs for name in names)):
        overlay[next((file for file in files if Path(file).suffix == Path(source.path).suffix), files[0])] = source
    return project.with_files(overlay), names


def _likely_agent(source: Source, library: Library) -> list[str]:
    """The one agent that knows most of the file's events. Agents share names, and a guess could pass wrongly."""
    written = set(re.findall(r"\w+", source.text))
    counts = {
        name: len(written.intersection(library.catalog(name).events))
        for name in library.providers
        if locations(name).configs
    }
    counts = {name: count for name, count in counts.items() if count}
    counts = {name: counts[name] for name in library.preferred(list(counts))}
    best = [name for name, count in counts.items() if count == max(counts.values())]
    if len(best) > 1:
        raise AuditError(f"{source.path} could be for {' or '.join(best)}: say which with --target")
    return best
