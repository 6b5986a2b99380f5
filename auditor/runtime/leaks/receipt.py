"""A run of `leaks` as a receipt: for each tool, the hooks that denied a call of it and let a harmless one run."""

from auditor.auditing import receipts
from auditor.runtime.leaks.model import ProjectLeaks


def receipt(project: ProjectLeaks, sandboxed: bool) -> receipts.Json | None:
    """None where no hook denied a call."""
    agents = []
    for (provider, version), files in project.hook_files.items():
        if files and (runs := _denials(project, provider, version)):
            agents.append({"provider": provider, "version": version, "files": list(files), "runs": runs})
    if not agents or project.provenance is None:
        return None
    subjects = {name: file for files in project.hook_files.values() for name, file in files.items()}
    return receipts.statement(subjects, agents, "leaks", sandboxed, project.provenance)


def _denials(project: ProjectLeaks, provider: str, version: str) -> list[receipts.Json]:
    proofs = [proof for proof in project.proofs if (proof.provider, proof.version) == (provider, version)]
    guards: dict[str, set[str]] = {}
    for route in (route for proof in proofs for route in proof.routes):
        if route.outcome == "blocked" and route.denied_by and route.twin == "runs" and not route.doubt:
            guards.setdefault(route.tool, set()).update(route.denied_by)
    return [
        {"tool": tool, "hook_fired": True, "tool_ran": False, "guards": sorted(own)} for tool, own in guards.items()
    ]
