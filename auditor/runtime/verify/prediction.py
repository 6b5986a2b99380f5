"""What `trace` and `probe` say about one call. This runs inside the sandbox, since `probe` starts the user's hooks."""

from collections.abc import Sequence
from pathlib import Path

from auditor.auditing.coverage.model import Table
from auditor.auditing.scope import Options, open_scope
from auditor.providers.registry import open_library
from auditor.runtime.probe import probe
from auditor.runtime.verify.drivers.base import RunSite, ScriptedCall
from auditor.runtime.verify.results import Prediction
from auditor.runtime.verify.session import placed


def predict(site: RunSite, target: str, call: ScriptedCall, catalogs: Sequence[Path]) -> Prediction:
    """`target` is PROVIDER@VERSION."""
    call = placed(call, site.project)
    scope = open_scope(site.project, Options(open_library(catalogs), [target], user=site.sandboxed))
    table = next(table for table in scope.tables(scope.agents[0]) if not table.setup.label)
    probed = probe(
        site.project,
        tool=call.tool,
        input=call.args,
        targets=[target],
        catalogs=catalogs,
        allow_http=site.sandboxed,
        env=site.environment,
        sandbox=False,
        user=site.sandboxed,  # there the machine's layers are those of a staged tree, if any
    )
    answer = next(answer for answer in probed.calls if not answer.label)
    return Prediction(_selected(table, call), answer.outcome, answer.reason, answer.lacks)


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
