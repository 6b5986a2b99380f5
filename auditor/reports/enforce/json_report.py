"""`audit enforce --format json`."""

from collections.abc import Sequence
from typing import Any

from auditor.repair.enforce.fleet import Member
from auditor.repair.enforce.results import Enforced, Plan
from auditor.reports.enforce import content
from auditor.reports.enforce.content import Mode


def document(plans: Sequence[Plan], mode: Mode) -> dict[str, Any]:
    """`plans` are those of one layer: a single one, or the managed trees."""
    plan = content.leading(plans)
    changes = {content.shown_path(own, path): change for own in plans for path, change in own.files.items()}
    return {
        "layer": plan.layer.name,
        "written": mode == "write",
        "up_to_date": bool(plan.agents) and not changes,
        "files": [
            {"file": path, "change": content.kind(change), "diff": "\n".join([*content.diff(path, change), ""])}
            for path, change in sorted(changes.items())
        ],
        "removed": [{"rule": name, "actions": list(gone)} for name, gone in content.removed(plans).items()],
        "kept": [{"policy": central.name, "rules": central.rule_names} for central in plan.kept],
        "exceptions": list(plan.exceptions),
        "ignored": list(plan.ignored),
        "dropped": list(plan.dropped),
        "agents": [_agent(plan, agent) for agent in plan.agents],
        "remains": list(content.remains(plan)),
    }


def _agent(plan: Plan, agent: Enforced) -> dict[str, Any]:
    return {
        "provider": agent.catalog.provider,
        "version": agent.catalog.version,
        "enforced": agent.has_guard,
        "asks": agent.asks,
        "native": [
            {"file": entry.file, "key": ".".join(entry.keys) or None, "value": entry.value} for entry in agent.native
        ],
        "costs": list(agent.costs),
        "trust": content.trust(plan, agent) or None,
        "remains": list(agent.remains),
    }


def fleet_document(members: Sequence[Member], mode: Mode) -> dict[str, Any]:
    projects = []
    for member in members:
        own = document([member.plan], mode) if member.plan else {"written": False, "up_to_date": False}
        projects.append({"path": member.path, "error": member.error or None, **own})
    return {"projects": projects}
