"""Run a project's pre-tool hooks on a call as the agent would, and say what the agent would do. Never runs the tool."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

from auditor.auditing.coverage.model import Table
from auditor.auditing.scope import Options, PathName, Scope, open_scope
from auditor.catalog.model import Tool
from auditor.policy.model import POLICY_FILE
from auditor.policy.protection import CallKind
from auditor.project import limits
from auditor.project.errors import AuditError, nearest
from auditor.providers.model import Outcome
from auditor.runtime.probe.actions import ProbedAction, never_offered, side_route, waiver
from auditor.runtime.probe.calls import try_call
from auditor.runtime.probe.model import Probe, ProbedCall, Skipped
from auditor.runtime.probe.situation import Situation
from auditor.runtime.probe.subfolder import enclosing_project, from_root
from auditor.runtime.workspace import Workspace

_CALL_OPTIONS = "--write, --read, --shell, --fetch or --tool"

Attempt = Callable[[Tool, Any], ProbedCall]


def probe(
    path: PathName = ".",
    *,
    tool: str | None = None,
    input: Any = None,
    write: Sequence[str] = (),
    shell: Sequence[str] = (),
    expect: Outcome | None = None,
    targets: Sequence[str] = (),
    policy: PathName | None = None,
    catalogs: Sequence[PathName] = (),
    user: bool = False,
    today: date | None = None,
    allow_http: bool = False,
    max_wait: float = limits.HOOK_SECONDS,
    env: Mapping[str, str] | None = None,
    read: Sequence[str] = (),
    sandbox: bool = True,
    linux_only: bool = False,
    branch: str = "",
    retry: bool = False,
    managed: PathName | None = None,
    fetch: Sequence[str] = (),
) -> Probe:
    """Run the project's pre-tool hooks, and so its code: in the `sandbox`, or else with this process's permissions.

    `tool` and `input` (the model's arguments) give one call; `write`, `read`, `shell` and `fetch` a call of every such
    tool. With none of them, the policy's tests run. `env` stands for the agent's own environment, by default this
    process's. Only HTTP hooks, and hooks outside the sandbox, get it. `branch` is checked out in the sandbox's copy.
    With `retry` each call is made twice, and the second counts.
    """
    given: dict[CallKind, Sequence[str]] = {"write": write, "read": read, "shell": shell, "fetch": fetch}
    actions = [ProbedAction(kind, value, expect) for kind, values in given.items() for value in several(values)]
    _check_usage(tool, input, actions, expect, max_wait)
    if branch and not sandbox:
        raise AuditError("--branch needs the sandbox, which has a copy of the project to switch")
    options = replace(Options.of(targets, policy, catalogs, user), managed=managed)
    project_path, subfolder = enclosing_project(os.fspath(path), options)
    actions = [from_root(action, subfolder) for action in actions]
    scope = open_scope(project_path, replace(options, today=today or options.today, linux_only=linux_only))
    tables = [table for agent in scope.agents for table in scope.tables(agent)]
    asked = tool is not None or bool(actions)
    if not any(table.setup.files for table in tables) and not (asked and targets):
        return Probe((), configured=False)
    if not asked:
        actions = _policy_tests(scope)
    if tool is not None:
        # Another agent's name for a tool would only add a call that cannot happen.
        tables = [table for table in tables if targets or _has(table, tool)] or tables

    situation = Situation(branch, retry=retry)
    environment = os.environ if env is None else env
    root = scope.project.root.resolve()
    unreadable = _patterns(actions, "read", root)
    unwritable = _patterns(actions, "write", root) if sandbox else []
    results: list[ProbedCall | Skipped] = []
    with Workspace(
        scope.project, tables, sandbox=sandbox, read=unreadable, write=unwritable, environment=environment
    ) as workspace:
        for table in tables:
            attempt = partial(try_call, workspace, table, allow_http=allow_http, max_wait=max_wait, situation=situation)
            if tool is not None:
                results.append(_named_call(attempt, table, tool, input, expect))
            for action in actions:
                results += _carry_out(attempt, table, action, scope, workspace.root(table))
    return Probe(
        tuple(result for result in results if isinstance(result, ProbedCall)),
        tuple(dict.fromkeys(result for result in results if isinstance(result, Skipped))),
    )


def _patterns(actions: Sequence[ProbedAction], kind: CallKind, root: Path) -> list[str]:
    return [action.pattern(root) for action in actions if action.kind == kind]


def _policy_tests(scope: Scope) -> list[ProbedAction]:
    if not scope.policy.tests:
        raise AuditError(f"nothing to probe: give {_CALL_OPTIONS}, or add `tests` to {POLICY_FILE}")
    return [ProbedAction(test.kind, test.value, test.expect, test.input) for test in scope.policy.tests]


def several(values: Sequence[str]) -> Sequence[str]:
    """A caller may give one text in place of a list."""
    return [values] if isinstance(values, str) else values


def _check_usage(
    tool: str | None, given: Any, actions: list[ProbedAction], expect: Outcome | None, max_wait: float
) -> None:
    if tool is not None and actions:
        raise AuditError("--tool gives one call, so it does not go with --write, --read, --shell or --fetch")
    if (tool is None) != (given is None):
        raise AuditError('--tool and --input go together, as in: --tool Bash --input \'{"command": "ls"}\'')
    values = [action.value for action in actions] if tool is None else [tool]
    if not all(value.strip() for value in values):
        raise AuditError("--write, --read, --shell, --fetch and --tool each need a value that is not empty")
    if expect and tool is None and not actions:
        raise AuditError(f"--expect goes with {_CALL_OPTIONS}: the policy's tests have their own")
    if not max_wait > 0:
        raise AuditError(f"--max-wait must be more than 0 seconds, not {max_wait:g}")


def _has(table: Table, name: str) -> bool:
    tool = table.tool(name)
    return tool.effect != "unknown" or tool.name in table.rows


def _named_call(attempt: Attempt, table: Table, name: str, arguments: Any, expect: Outcome | None) -> ProbedCall:
    call = replace(attempt(table.tool(name), arguments), expect=expect)
    if _has(table, name):
        return call
    guess = nearest(name, table.rows)
    note = f"{name} is not in the catalog, so it is sent as typed." + (f" Did you mean {guess}?" if guess else "")
    return replace(call, notes=(note, *call.notes))


def _carry_out(
    attempt: Attempt, table: Table, action: ProbedAction, scope: Scope, root: str
) -> Iterator[ProbedCall | Skipped]:
    catalog, setup = table.provider.catalog, table.setup
    tools = action.tools(table)
    if not tools and action.kind in ("tool", "fetch"):
        yield Skipped(catalog.provider, catalog.version, str(action), "the agent is not known to have such a tool")
    obstacles = {tool.name: action.obstacle(tool, catalog) for tool in tools}
    yield from (Skipped(catalog.provider, catalog.version, name, why) for name, why in obstacles.items() if why)
    able = [tool for tool in tools if not obstacles[tool.name]]
    another_way = any(not setup.removal(tool.name) and not side_route(tool, scope.policy) for tool in able)
    for tool in able:
        call = attempt(tool, action.arguments(tool, root))
        call = replace(call, action=str(action), expect=action.expect)
        answered = any(run.answer for run in call.hooks)
        if answered and tool.disputed_parameters:
            call = replace(call, notes=(*call.notes, "The names of this tool's arguments are not confirmed."))
        if setup.removal(tool.name):
            excused = "the agent has other tools for this" if another_way else ""
        elif answered:  # a waiver accepts a gap in coverage, never a guard's wrong answer
            excused = side_route(tool, scope.policy)
        else:
            waived = waiver(tool, catalog.provider, scope.policy, scope.options.today)
            excused = waived or side_route(tool, scope.policy) or never_offered(tool)
        yield replace(call, excused=excused) if call.passed is False else call
