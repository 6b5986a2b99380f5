"""audit catalogs capture"""

from pathlib import Path
from typing import Annotated

import typer

from auditor.catalog import observations
from auditor.cli import agent_options, options
from auditor.cli.output import emit, require_writable
from auditor.project import limits
from auditor.providers.registry import open_library


def command(
    provider: Annotated[str, typer.Argument(metavar="PROVIDER", help="The agent to run.")],
    agent: Annotated[Path | None, typer.Option("--agent", metavar="PATH", help=agent_options.AGENT_HELP)] = None,
    allow_unisolated: agent_options.AllowUnisolated = False,
    timeout: agent_options.Timeout = limits.AGENT_SECONDS,
    catalogs: options.CatalogFolders = None,
    today: options.Today = None,
    output: options.Output = None,
    keep: Annotated[
        Path | None, typer.Option("--observations", metavar="FILE", help="Add what the release declared to this file.")
    ] = None,
) -> None:
    """Run a real agent, and print how it differs from the catalog as a draft catalog file.

    It records the tools and parameters that the agent declares to a scripted model, the names under which hooks get a
    new tool, how a matcher is read, and what happens when a guard fails. Exits 1 where the catalog is out of date.
    """
    # Imported here, since the other `catalogs` commands load this module too.
    from auditor.runtime.releases.overlay import captured_overlay
    from auditor.runtime.verify import locate, runner

    library = open_library(catalogs or ())
    day = options.parse_day(today)
    seconds = agent_options.checked_seconds(timeout)
    require_writable(output, keep)
    seen = observations.read(keep) if keep else []
    driver = locate.driver_for(library.provider(provider))
    program = locate.program_of(driver, agent)
    isolated = runner.can_isolate(or_go_on=allow_unisolated)
    with (
        agent_options.progress() as progress,
        runner.runner(driver, program, isolated=isolated, seconds=seconds) as real,
    ):
        overlay = captured_overlay(library, real, real.named(progress))
    emit(overlay.text(day).splitlines(), output)
    if keep:
        emit(observations.as_text([*seen, overlay.captured.survey.observed]).splitlines(), keep)
    raise typer.Exit(1 if overlay.differs else 0)
