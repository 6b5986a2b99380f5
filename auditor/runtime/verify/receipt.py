"""A verification as a receipt: what was observed, and nothing that was predicted."""

from typing import Any

from auditor.auditing import receipts
from auditor.runtime.verify.results import AgentRun, Verification


def receipt(verification: Verification) -> receipts.Json | None:
    """None where nothing was observed, or on no file: a statement needs a subject."""
    agents = [agent for agent in verification.agents if agent.files and _observed(agent.runs)]
    if not agents or verification.provenance is None:
        return None
    entries = [
        {
            "provider": agent.provider,
            "version": agent.version,
            "files": list(agent.files),
            "runs": _observed(agent.runs),
            "faults": _observed(agent.faults),
        }
        for agent in agents
    ]
    files = {name: file for agent in agents for name, file in agent.files.items()}
    return receipts.statement(files, entries, "verify", verification.isolated, verification.provenance)


def _observed(runs: tuple[AgentRun, ...]) -> list[dict[str, Any]]:
    return [
        {"tool": run.tool, "hook_fired": run.hook_fired, "tool_ran": run.tool_ran}
        | ({"fault": run.fault, "guards": list(run.guards)} if run.fault else {})
        for run in runs
        if run.tool_ran is not None
    ]
