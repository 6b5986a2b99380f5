"""What the text and the JSON of `audit enforce` both say."""

from collections.abc import Iterator, Sequence
from typing import Literal

from auditor.catalog.platforms import TITLES, titles
from auditor.findings.phrases import listing
from auditor.project.source import Source
from auditor.repair.diff import unified
from auditor.repair.enforce.drafts import Change
from auditor.repair.enforce.results import Enforced, Plan

Mode = Literal["write", "dry-run", "check"]


def kind(change: Change) -> str:
    if change.before is None:
        return "new"
    return "removed" if change.after is None else "changed"


def diff(path: str, change: Change) -> list[str]:
    return unified(Source(path, change.before or ""), Source(path, change.after or ""))


def shown_path(plan: Plan, path: str) -> str:
    """From the project, from the home folder, or from the folder of all managed trees."""
    layer = plan.layer
    if layer.name == "user":
        return f"~/{path}"
    return f"{layer.system}/{path}" if layer.system else path


def leading(plans: Sequence[Plan]) -> Plan:
    """The managed trees say the same about agents and rules, so one speaks for all."""
    return next((plan for plan in plans if plan.agents or plan.lacks_agent), plans[0])


def removed(plans: Sequence[Plan]) -> dict[str, Sequence[str]]:
    return {name: actions for plan in plans for name, actions in plan.removed.items()}


def trust(plan: Plan, agent: Enforced) -> str:
    return agent.catalog.behaviour.trust if plan.layer.name == "project" else ""


def ignored(plan: Plan) -> str:
    if not plan.ignored:
        return ""
    return f"git ignores {listing(plan.ignored, 8)}, which other clones need. Use `git add --force`."


def asking(plan: Plan, agent: Enforced) -> str:
    """What becomes of `answer: ask` on this agent. Empty where no rule has it."""
    names = [rule.name for rule in plan.rules if rule.answer == "ask"]
    if not names or not agent.has_guard:
        return ""
    if agent.asks:
        return f"The user is asked about {listing(names, 8)}. With no user, the call is refused."
    why = agent.catalog.behaviour.why_no_ask
    return f"The guard denies {listing(names, 8)} instead, since {why}."


def remains(plan: Plan) -> Iterator[str]:
    """What is open on every agent."""
    if not plan.agents:
        return
    if plan.dropped:
        yield f"Dropped, and so without controls: {', '.join(plan.dropped)}."
    if plan.layer.name == "user":
        yield "A project's settings or a flag can switch a user's hooks off: see `audit enforce --managed`."
    if plan.layer.name != "project" and not plan.rules:
        yield "With no --policy, this guard applies only the rules that `audit enforce` wrote into a project."
    if direct := [rule.name for rule in plan.rules if rule.depth == "direct"]:
        yield f"Inline programs and searches of a whole folder get past {listing(direct, 8)}: set `depth: indirect`."
    if logged := [rule.name for rule in plan.rules if rule.answer == "log"]:
        yield f"Nothing is stopped by {listing(logged, 8)}, whose answer is `log`."
    yield _unseen(plan)
    if any(action.kind == "read" for rule in plan.rules for action in rule.actions):
        yield "A file that was ever committed can be read from git's history."
    runs_here = any(not agent.catalog.behaviour.runs_remotely for agent in plan.agents)
    if plan.layer.name == "project" and runs_here:
        yield from _systems(plan.platforms)


def _unseen(plan: Plan) -> str:
    unseen = "No guard sees into a script, encoded text or an MCP server."
    if plan.layer.name != "project":
        return unseen
    if not any(agent.costs for agent in plan.agents):
        return f"{unseen} `depth: opaque` turns on the sandbox of the agents that have one."
    text = f"{unseen} A sandbox keeps scripts from files, but not from commands, and holds no MCP server."
    if bare := [agent.catalog.title for agent in plan.agents if agent.has_guard and not agent.costs]:
        text += f" {', '.join(bare)}: no sandbox was turned on."
    return text


def _systems(platforms: Sequence[str]) -> Iterator[str]:
    if others := [platform for platform in TITLES if platform not in platforms]:
        yield f"The hooks may not start on {titles(others)}, which the policy's `platforms` leave out."
    if "windows" in platforms:
        yield "On Windows, `python` and `python3` must both start Python, not the Microsoft Store."
