"""The managed layer: a tree for each system, and the page that says how to install them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from auditor.auditing.scope import Options
from auditor.catalog.platforms import TITLES
from auditor.project.errors import AuditError, unknown
from auditor.project.view import Checkout
from auditor.repair.enforce.drafts import Drafts, refusal
from auditor.repair.enforce.layers import Layer, managed_layer_for
from auditor.repair.enforce.manifest import read_manifest
from auditor.repair.enforce.planning import plan
from auditor.repair.enforce.results import Plan, Request
from auditor.repair.writing import WriteStep

PAGE = "INSTALL.md"
# Absolute, since a PATH in the user's settings would otherwise put another program in Python's place.
_PYTHONS = {"linux": "/usr/bin/python3", "macos": "/usr/bin/python3", "windows": "C:/Windows/py.exe"}
_HEADING = "# Install the managed layer of hook-audit"
_OPENING = f"""\
{_HEADING}

Written by `audit enforce --managed`. Each folder here is the root of one system's disk. Have your configuration
tool copy it, or use the commands below.

- Check the Python that is named below first. It must be 3.9 or later: without it, every tool call is blocked.
- The files must belong to root or the administrators, and be writable by nobody else, or some agents ignore them.
- Copy the guard before the agents' files, and remove it after them.
- Compile the guard after every copy. Users cannot write there, so each call would otherwise compile it anew.
- A file without `hook-audit` in its name replaces the machine's own. If you already have one, put it at its place in
  this tree and run `audit enforce --managed` again, which adds to it.
"""


def plan_stage(stage: Path, options: Options, request: Request, pythons: Sequence[str]) -> list[Plan]:
    """One plan for each system, and then that of the page. `pythons` are values of --python."""
    if stage.exists() and not stage.is_dir():
        raise AuditError(f"{stage}: --managed needs a folder")
    chosen = dict(map(_python, pythons))
    plans = [plan(_layer(system, stage, chosen.get(system)), options, request) for system in TITLES]
    return [*plans, _plan_page(stage, [planned for planned in plans if planned.agents])]


def _layer(system: str, stage: Path, python: str | None) -> Layer:
    """Without `python`, the last run's choice stands."""
    layer = managed_layer_for(system, stage)
    return replace(layer, python=python or read_manifest(layer).python or _PYTHONS[system])


def _python(text: str) -> tuple[str, str]:
    system, _, path = text.replace("\\", "/").partition("=")
    if system not in TITLES:
        raise AuditError(f"--python takes SYSTEM=PATH: {unknown('system', system, TITLES)}")
    if not re.fullmatch(r"([A-Za-z]:)?/[\w./+@~-]+", path):  # the shells of one system quote in different ways
        raise AuditError(f"--python needs an absolute path with no spaces or quotes, not {path!r}")
    return system, path


def _plan_page(stage: Path, plans: Sequence[Plan]) -> Plan:
    layer = Layer("managed", Checkout(stage))
    drafts = Drafts(layer.project)
    is_ours = (drafts.text(PAGE) or _HEADING).startswith(_HEADING)
    if plans and not is_ours:
        raise refusal(f"{stage / PAGE} is a file of yours. Name another folder")
    if is_ours:
        drafts.put(PAGE, "\n".join([_OPENING, *(line for own in plans for line in _section(own))]) if plans else None)
    return Plan(
        layer, files=drafts.changes, steps=[WriteStep(file, change.after) for file, change in drafts.changes.items()]
    )


def _section(planned: Plan) -> Iterator[str]:
    layer = planned.layer
    yield f"## {TITLES[layer.system]}\n"
    yield f"Python: `{layer.python}`\n"
    commands = _windows_commands(layer) if layer.system == "windows" else _posix_commands(layer, planned)
    yield from ["```", *commands, "```\n"]
    for title, files in _files_by_agent(planned).items():
        yield f"- {title}: {', '.join(f'`{file}`' for file in files)}"
    yield ""


def _files_by_agent(planned: Plan) -> Mapping[str, Sequence[str]]:
    return {agent.catalog.title: agent.files for agent in planned.agents if agent.has_guard}


def _posix_commands(layer: Layer, planned: Plan) -> Iterator[str]:
    system, guard = layer.system, layer.installed_at
    yield f"chmod -R u=rwX,go=rX {system}"
    yield f'sudo mkdir -p "{guard}" && sudo cp -R "{system}{guard}/." "{guard}/"'
    for top in sorted({file.partition("/")[0] for files in _files_by_agent(planned).values() for file in files}):
        yield f"sudo cp -R {system}/{top}/. /{top}/"
    yield f'sudo {layer.python} -m compileall -q "{guard}"'


def _windows_commands(layer: Layer) -> Iterator[str]:
    source, guard = (path.replace("/", "\\") for path in (f"windows/{layer.folder}", layer.installed_at))
    yield f'robocopy "{source}" "{guard}" /E'
    yield "robocopy windows C:\\ /E"
    yield f'{layer.python} -m compileall -q "{guard}"'
