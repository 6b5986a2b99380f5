"""audit catalogs capture"""

from pathlib import Path
from typing import Annotated

import typer

from auditor.cli import agent_options, options
from auditor.cli.output import emit
from auditor.project import limits
from auditor.project.errors import AuditError
from auditor.providers.registry import open_library


def command(
    provider: Annotated[str, typer.Argument(metavar="PROVIDER", help="The agent to run.")],
    agent: Annotated[Path | None, typer.Option("--agent", metavar="PATH", help=agent_options.AGENT_HELP)] = None,
    allow_unisolated: agent_options.AllowUnisolated = False,
    timeout: agent_options.Timeout = limits.AGENT_SECONDS,
    catalogs: options.CatalogFolders = None,
    today: options.Today = None,
    output: options.Output = None,
) -> None:
    """Run a real agent, and print how it differs from the catalog as a draft catalog file.

    It records the tools that the agent declares to a scripted model, and what the agent does when a guard fails.
    Exits 1 where the catalog is out of date.
    """
    # Imported here, since the other `catalogs` commands load this module too.
    from auditor.runtime.verify import capture, controls, locate, runner

    library, day, seconds = (
        open_library(catalogs or ()),
        options.parse_day(today),
        agent_options.checked_seconds(timeout),
    )
    driver = locate.driver_for(library.provider(provider))
    program = locate.locate([driver], [agent] if agent else [])[driver.provider]
    if program is None:
        raise AuditError(locate.not_found(driver))
    isolated = runner.can_isolate(or_go_on=allow_unisolated)
    with (
        agent_options.progress() as progress,
        runner.runner(driver, program, isolated=isolated, seconds=seconds) as real,
    ):
        catalog = library.catalog(driver.provider, real.version)
        try:
            captured = capture.capture(
                real, catalog, lambda step: progress(f"{driver.provider} {real.version}: {step}")
            )
        except controls.Unmeasured as error:
            raise AuditError(f"{driver.provider} {real.version} is unmeasured: {error}") from None
    emit(capture.draft(catalog, captured, day).splitlines(), output)
    raise typer.Exit(1 if capture.difference(catalog, captured) else 0)
