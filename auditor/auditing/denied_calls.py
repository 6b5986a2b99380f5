"""A witness as people see it: with the command that repeats it."""

import json
import shlex

from auditor.analysis.core.payload import HOME
from auditor.auditing.coverage.model import Table
from auditor.auditing.results import DeniedCall
from auditor.guards.following import ROOT
from auditor.guards.model import Witness

# Reports are the same on every machine, so the command leaves these folders to the shell.
_VARIABLES = {ROOT: "$PWD", HOME: "$HOME"}


def denied_call(witness: Witness, table: Table) -> DeniedCall:
    quoted = shlex.quote(json.dumps(witness.arguments, ensure_ascii=False))
    for folder, variable in _VARIABLES.items():
        quoted = quoted.replace(f"{folder}/", f"'\"{variable}\"'/")
    catalog = table.provider.catalog
    target = shlex.quote(f"{catalog.provider}@{catalog.version}")
    probe = f"audit probe --target {target} --tool {shlex.quote(witness.tool)} --input {quoted}"
    return DeniedCall(witness.tool, witness.arguments, witness.state, probe)
