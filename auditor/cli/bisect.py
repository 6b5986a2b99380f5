"""audit catalogs bisect"""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from auditor.catalog import observations
from auditor.catalog.library import Library
from auditor.catalog.observations import Observed
from auditor.catalog.versions import is_before
from auditor.cli import agent_options
from auditor.cli.output import emit, require_writable, terminal
from auditor.project.errors import AuditError, unknown


def command(
    provider: Annotated[str, typer.Argument(metavar="PROVIDER", help="The agent to run.")],
    versions: Annotated[
        list[str] | None,
        typer.Argument(metavar="[VERSION...]", help="Run these first. Default: both ends."),
    ] = None,
    tools: Annotated[
        list[str] | None, typer.Option("--tool", metavar="NAME", help="Date only this tool, or `payload`. Repeatable.")
    ] = None,
    limit: Annotated[int, typer.Option("--limit", metavar="COUNT", min=0, help="Run at most this many releases.")] = 10,
    keep: Annotated[
        Path | None, typer.Option("--observations", metavar="FILE", help="Keep what was seen here, and go on from it.")
    ] = None,
    package: Annotated[
        str | None, typer.Option("--package", metavar="NAME", help="Install this npm package instead of the usual one.")
    ] = None,
) -> None:
    """Find the release at which a tool, a parameter or the payload changed. For maintainers of catalogs.

    It installs releases from npm, one at a time, and runs each in the sandbox. What can break a guard is dated first.
    """
    # Imported here, since the other `catalogs` commands load this module too.
    from auditor.reports import bisection as report
    from auditor.runtime.releases import bisection, npm
    from auditor.runtime.sandbox import require_sandbox
    from auditor.runtime.verify.locate import driver_for

    library = Library()
    driver = driver_for(library.provider(provider))
    name = package or driver.package
    require_sandbox()
    require_writable(keep)
    seen = observations.read(keep or observations.bundled_file(driver.provider))
    releases = [version for version in npm.published(name) if not is_before(version, driver.oldest)]
    for version in versions or ():
        if version not in releases:
            raise AuditError(unknown(f"release of {name} that can be run", version, releases, listed=False))

    def save(all_seen: Sequence[Observed]) -> None:
        if keep:
            emit(observations.as_text(all_seen).splitlines(), keep)

    with agent_options.progress() as progress:

        def observe(version: str) -> Observed:
            return bisection.run_release(library, driver, name, version, lambda step: progress(f"{version}: {step}"))

        search = bisection.Bisection(library, driver.provider, releases, seen, observe, save)
        search.run(versions or [*releases[:1], *releases[-1:]], tools or (), limit)
    found = [change for change in search.changes() if not tools or change.subject in tools]
    emit(report.text(found, search.failed, terminal(None)), None)
