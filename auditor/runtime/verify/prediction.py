"""What `trace` and `probe` say about one call. This runs inside the sandbox, since `probe` starts the user's hooks."""

from collections.abc import Sequence
from pathlib import Path

from auditor.auditing.coverage.model import Table
from auditor.auditing.scope import Options, open_scope
from auditor.policy.model import POLICY_FILE
from auditor.providers.registry import open_library
from auditor.runtime.probe import probe
from auditor.runtime.verify.drivers.base import ScriptedCall
from auditor.runtime.verify.results import Prediction
from auditor.runtime.verify.session import placed, write_files


def predict(project: Path, target: str, call: ScriptedCall, catalogs: Sequence[Path], allow_http: bool) -> Prediction:
    """`project` is a scratch copy, and `target` is PROVIDER@VERSION."""
    write_files(project, {POLICY_FILE: "{}"})  # it has no say in what an agent does, and may extend a file not copied
    call = placed(call, project)
    scope = open_scope(project, Options(open_library(catalogs), [target]))
    table = next(table for table in scope.tables(scope.agents[0]) if not table.setup.label)
    probed = probe(
        project,
        tool=call.tool,
        input=call.args,
        targets=[target],
        catalogs=catalogs,
        allow_http=allow_http,
        sandbox=False,
    )
    answer = next(answer for answer in probed.calls if not answer.label)
    return Prediction(_selected(table, call), answer.outcome, answer.reason)


def _selected(table: Table, call: ScriptedCall) -> bool | None:
    """`trace`'s answer for a tool, narrowed to one call in the main session."""
    setup = table.setup
    if setup.removal(call.tool):
        return False
    hooks = [hook for hook in setup.hooks if hook.event.vetoes and not hook.scope]
    first = (table.tool(call.tool), call.args)
    events = filter(None, [first, table.provider.second_event(*first)])
    started = [selection for event in events for selection in table.provider.started(hooks, *event)]
    if any(selection.selected and not selection.partial for selection in started):
        return True
    return None if started or setup.undetermined else False
