"""`audit catalogs [show|diff|capture|bisect]`."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Annotated, Any

import typer

from auditor.catalog.facts import difference, facts, plain
from auditor.catalog.library import LATEST, Library
from auditor.catalog.model import Catalog
from auditor.cli import bisect, capture, options
from auditor.cli.output import emit, emit_json, terminal
from auditor.project.errors import AuditError
from auditor.providers.registry import open_library
from auditor.reports import catalog_pages

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

Target = Annotated[str, typer.Argument(metavar="PROVIDER[@VERSION]")]


@app.callback(invoke_without_command=True)
def overview(
    context: typer.Context,
    output_format: options.Format = options.PlainFormat.TEXT,
    output: options.Output = None,
    catalog: options.CatalogFolders = None,
) -> None:
    """List the agents and versions that are known, with their evidence."""
    if context.invoked_subcommand:
        if catalog or output or output_format != "text":
            raise AuditError(f"put the options after `{context.invoked_subcommand}`")
        return
    library = open_library(catalog or ())
    newest = [(library.catalog(name), library.releases(name)) for name in library.providers]
    if output_format == "json":
        listed = [
            {**_heading(catalog), "releases": [plain(release) for release in releases]} for catalog, releases in newest
        ]
        emit_json({"catalogs": listed}, output)
    else:
        emit(catalog_pages.overview(newest, terminal(output)), output)


@app.command()
def show(
    target: Target,
    version: Annotated[str | None, typer.Argument(metavar="[VERSION]")] = None,
    output_format: options.Format = options.PlainFormat.TEXT,
    output: options.Output = None,
    catalog: options.CatalogFolders = None,
) -> None:
    """Show the facts that hold for one agent at one version."""
    library = open_library(catalog or ())
    (found,) = _catalogs(library, [target, version], count=1)
    if output_format == "json":
        emit_json({**_heading(found), "release": plain(found.release), **facts(found)}, output)
    else:
        emit(catalog_pages.show(found, library.releases(found.provider), terminal(output)), output)


@app.command()
def diff(
    target: Target,
    versions: Annotated[list[str] | None, typer.Argument(metavar="[VERSION...]")] = None,
    output_format: options.Format = options.PlainFormat.TEXT,
    output: options.Output = None,
    catalog: options.CatalogFolders = None,
) -> None:
    """Show what differs between two versions. One version is compared with the one before it."""
    library = open_library(catalog or ())
    *earlier, new = _catalogs(library, [target, *(versions or ())], count=2)
    old = earlier[0] if earlier else library.previous(new)
    changes = difference(old, new)
    if output_format == "json":
        emit_json(
            {**_heading(new), "compared_with": old.version, "changes": [asdict(change) for change in changes]}, output
        )
    else:
        emit(catalog_pages.diff(old, new, changes, terminal(output)), output)


app.command("capture")(capture.command)
app.command("bisect")(bisect.command)


def _catalogs(library: Library, words: Sequence[str | None], count: int) -> list[Catalog]:
    """Read `P`, `P@A`, `P A B` or `P@A P@B` as up to `count` versions of one provider."""
    name, _, first = str(words[0]).partition("@")
    provider = library.provider(name)
    versions = [first] if first else []
    for owner, _, version in (word.rpartition("@") for word in words[1:] if word):
        if owner and library.provider(owner) != provider:
            raise AuditError(f"{owner} is not {provider}: give versions of one provider")
        versions.append(version)
    if len(versions) > count:
        noun = "version" if count == 1 else "versions"
        raise AuditError(f"give at most {count} {noun}, not {', '.join(versions)}")
    return [library.catalog(provider, version) for version in versions or [LATEST]]


def _heading(catalog: Catalog) -> dict[str, Any]:
    return {"provider": catalog.provider, "title": catalog.title, "version": catalog.version}
