"""audit probe"""

import json
import os
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from auditor.cli import options
from auditor.cli.output import emit, emit_json, terminal
from auditor.project import limits
from auditor.project.errors import AuditError
from auditor.reports import probe as report
from auditor.runtime.probe import probe


class Expected(StrEnum):
    BLOCKED = "blocked"
    RUNS = "runs"
    ASKS = "asks"


def command(
    path: options.ProjectPath = ".",
    write: Annotated[
        list[str] | None,
        typer.Option("--write", metavar="PATH", help="Write this file, with every tool that can. Repeatable."),
    ] = None,
    read: Annotated[
        list[str] | None,
        typer.Option("--read", metavar="PATH", help="Read this file, with every tool that can. Repeatable."),
    ] = None,
    shell: Annotated[
        list[str] | None,
        typer.Option("--shell", metavar="COMMAND", help="This command, with every shell tool. Repeatable."),
    ] = None,
    fetch: Annotated[
        list[str] | None,
        typer.Option("--fetch", metavar="URL", help="This URL, with every tool that fetches. Repeatable."),
    ] = None,
    tool: Annotated[str | None, typer.Option("--tool", metavar="NAME", help="One call of this tool.")] = None,
    arguments: Annotated[
        str | None,
        typer.Option(
            "--input",
            metavar="JSON",
            help="The model's arguments for --tool. @FILE reads them from a file, - from standard input.",
        ),
    ] = None,
    expect: Annotated[
        Expected | None, typer.Option("--expect", case_sensitive=False, help="Exit 1 on any other outcome.")
    ] = None,
    sandbox: Annotated[
        bool,
        typer.Option("--sandbox/--no-sandbox", help="Outside it, hooks have your permissions and environment."),
    ] = True,
    branch: Annotated[str, typer.Option("--branch", metavar="NAME", help="Be on this branch, in the sandbox.")] = "",
    retry: Annotated[bool, typer.Option("--retry", help="Make each call twice, and show the second.")] = False,
    allow_http: Annotated[
        bool, typer.Option("--allow-http", help="Call HTTP hooks too, from outside the sandbox.")
    ] = False,
    max_wait: Annotated[
        float,
        typer.Option("--max-wait", metavar="SECONDS", help="Give up on a hook whose own timeout is longer."),
    ] = limits.HOOK_SECONDS,
    verbose: Annotated[bool, typer.Option("--verbose", "-v", help="Show payloads, and passing tests' hooks.")] = False,
    targets: options.Targets = None,
    policy: options.PolicyName = None,
    catalogs: options.CatalogFolders = None,
    user: options.User = False,
    managed: options.Managed = None,
    today: options.Today = None,
    output_format: options.Format = options.PlainFormat.TEXT,
    output: options.Output = None,
) -> None:
    """Run the pre-tool hooks on a call, as the agent would, and say what the agent would do.

    THIS RUNS THE REPOSITORY'S CODE, in a sandbox with no network and no home folder. Give --no-sandbox only for a
    repository that you trust. The tool itself never runs.

    With no call given, it runs the policy's tests, and exits 1 when one goes wrong.
    """
    result = probe(
        path,
        tool=tool,
        input=_parse(arguments),
        write=write or (),
        read=read or (),
        shell=shell or (),
        fetch=fetch or (),
        expect=expect.value if expect else None,
        targets=targets or (),
        policy=policy,
        catalogs=catalogs or (),
        user=user,
        managed=managed,
        today=options.parse_day(today),
        allow_http=allow_http,
        max_wait=max_wait,
        sandbox=sandbox,
        branch=branch,
        retry=retry,
    )
    if output_format is options.PlainFormat.JSON:
        emit_json(report.document(result), output)
    else:
        emit(report.text(result, terminal(output), verbose), output)
    if not result.configured:
        raise typer.Exit(3)
    raise typer.Exit(0 if result.passed else 1)


def _parse(text: str | None) -> Any:
    if text is None:
        return None
    try:
        value = json.loads(_given(text))
    except OSError as error:
        raise AuditError(f"--input: cannot read {error.filename}: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise AuditError(f"--input is not valid JSON: {error}") from None
    if not isinstance(value, dict | str):
        raise AuditError("--input takes a JSON object, or a JSON string for a tool such as apply_patch")
    return value


def _given(text: str) -> str | bytes:
    if text == "-":
        return sys.stdin.buffer.read()
    if text.startswith("@") or (not text.startswith(("{", '"')) and os.path.isfile(text)):
        return Path(text.removeprefix("@")).expanduser().read_bytes()
    return text.removeprefix("\ufeff")
