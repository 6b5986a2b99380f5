"""What a report or a receipt was made from, so that an auditor can tell whether it still applies, and repeat it."""

from collections.abc import Iterable, Iterator
from datetime import date

from auditor.auditing.coverage.model import Table
from auditor.auditing.results import Digest, Provenance, TargetReport
from auditor.auditing.scope import Scope
from auditor.project.index import head_and_changes, look_up
from auditor.project.resources import RELEASE
from auditor.providers.guard_command import GUARD_FOLDER


def provenance(scope: Scope, files: Iterable[str]) -> Provenance:
    """`files` are the project's configs and scripts that the result rests on."""
    library = scope.options.library
    commit, uncommitted = head_and_changes(scope.project, _files_read(scope, files))
    agents = dict.fromkeys(agent.provider.name for agent in scope.agents)
    return Provenance(
        date=date.today(),
        commit=commit,
        uncommitted=tuple(uncommitted),
        policies=tuple(Digest(name, sha256) for name, sha256 in scope.policy.digests),
        hook_audit=RELEASE,
        catalogs={name: library.releases(name)[-1].version for name in agents},
        own_catalogs=tuple(Digest(name, sha256) for name, sha256 in library.own_digests),
    )


def ask_git_ahead(scope: Scope, tables: Iterable[Table]) -> None:
    """Have one git process answer what the checks and the provenance will ask about these tables' files."""
    if not scope.project.git_folder:
        return
    files: list[str] = []
    for table in tables:
        files += table.setup.files
        for handler in table.handlers:
            files += handler.reading.scripts
    look_up(scope.project, _files_read(scope, files))


def _files_read(scope: Scope, files: Iterable[str]) -> list[str]:
    """Those of `files` that are in the project, with its policy and the guard's rules. Links are followed."""
    read = {*files, *scope.policy.own_files, *_guards_data(scope)}
    inside = (scope.project.resolve(path) for path in read if not path.startswith(("~/", "/")))
    return sorted(set(filter(None, inside)))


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
