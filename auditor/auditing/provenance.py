"""What a report or a receipt was made from, so that an auditor can tell whether it still applies, and repeat it."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from datetime import date
from pathlib import Path

from auditor.auditing.results import Digest, Provenance, TargetReport
from auditor.auditing.scope import Scope
from auditor.project.index import head_and_changes
from auditor.project.resources import RELEASE, RULES
from auditor.providers.guard_command import GUARD_FOLDER


def provenance(scope: Scope, files: Iterable[str]) -> Provenance:
    """`files` are the project's configs and scripts that the result rests on."""
    project, library = scope.project, scope.options.library
    read = {*files, *scope.policy.own_files, *_guards_data(scope)}
    inside = (project.resolve(path) for path in read if not path.startswith(("~/", "/")))
    commit, uncommitted = head_and_changes(project, sorted(set(filter(None, inside))))
    agents = dict.fromkeys(agent.provider.name for agent in scope.agents)
    return Provenance(
        date=date.today(),
        commit=commit,
        uncommitted=tuple(uncommitted),
        policies=tuple(_policies(scope)),
        hook_audit=RELEASE,
        catalogs={name: library.releases(name)[-1].version for name in agents},
        own_catalogs=tuple(Digest(name, sha256) for name, sha256 in library.own_digests),
    )


def files_of(targets: Iterable[TargetReport]) -> Iterator[str]:
    for target in targets:
        yield from target.files
        for guard in target.guards:
            yield from guard.scripts


def _guards_data(scope: Scope) -> list[str]:
    """The rules that the guard of `audit enforce` reads."""
    if GUARD_FOLDER not in scope.project.top_names:
        return []
    return [path for path in scope.project.names(GUARD_FOLDER) if path.endswith(".json")]


def _policies(scope: Scope) -> Iterator[Digest]:
    """The central policy's files, then the project's. A preset belongs to the release, and is not listed."""
    stating = {at.file for at in scope.policy.places.values() if os.path.isabs(at.file)}
    named = Path(scope.options.policy or "").expanduser()
    for path in dict.fromkeys([named.absolute(), *map(Path, sorted(stating))]):
        if path.is_file() and not path.is_relative_to(RULES):
            yield Digest(path.name, hashlib.sha256(path.read_bytes()).hexdigest())
    for name in scope.policy.own_files:
        yield Digest(name, hashlib.sha256(scope.project.read_bytes(name) or b"").hexdigest())
