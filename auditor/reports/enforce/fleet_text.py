"""`audit enforce` on several projects: a row for each, and each remark once."""

from collections.abc import Iterator, Sequence

from auditor.repair.enforce.fleet import Member
from auditor.repair.enforce.results import Plan
from auditor.reports.enforce import content, text
from auditor.reports.enforce.content import Mode
from auditor.reports.terminal import Cell, Terminal, plural


def fleet_text(members: Sequence[Member], mode: Mode, again: str, terminal: Terminal) -> Iterator[str]:
    plans = {member.path: member.plan for member in members if member.plan}
    if mode == "dry-run":
        for path, plan in plans.items():
            yield from text.diffs(plan, terminal, f"{path}/")
    yield from terminal.columns([_row(member, mode) for member in members], indent="")
    yield ""
    removed = {f"{path}: {name}": gone for path, plan in plans.items() for name, gone in plan.removed.items()}
    yield from text.removed_rules(removed, mode, terminal)
    for central in {central.name: central for plan in plans.values() for central in plan.kept}.values():
        yield from text.kept_rules(central, terminal)
    exceptions = [f"{path}: {sentence}" for path, plan in plans.items() for sentence in plan.exceptions]
    yield from text.exceptions(exceptions, terminal)
    for path, plan in plans.items():
        if ignored := content.ignored(plan):
            yield from terminal.wrap(f"In {path}, {ignored}", "to do: ", style="yellow")
    if mode != "check":
        yield from _to_do(list(plans.values()), terminal)
    yield from terminal.wrap(_conclusion(members, mode, again), style="bold")


def _row(member: Member, mode: Mode) -> tuple[Cell, Cell, Cell]:
    plan = member.plan
    if member.error:
        return member.path, ("refused", "red"), member.error
    if plan is None:
        return member.path, ("no rules", "yellow"), ""
    if plan.lacks_agent:
        return member.path, ("no agent", "yellow"), ""
    agents = [agent.catalog.provider + ("" if agent.has_guard else " (no guard)") for agent in plan.agents]
    if not plan.files:
        return member.path, "up to date", ", ".join(agents)
    if mode != "write":
        return member.path, ("behind", "yellow"), ", ".join(agents)
    return member.path, "written" if agents else "removed", ", ".join(agents)


def _to_do(plans: Sequence[Plan], terminal: Terminal) -> Iterator[str]:
    steps = {agent.catalog.title: content.trust(plan, agent) for plan in plans for agent in plan.agents}
    for title, step in steps.items():
        if step:
            yield from terminal.wrap(f"On {title}, nothing holds until {step}.", "to do: ", style="yellow")
    if steps:
        yield from terminal.wrap("`audit enforce PATH` lists what remains open in one project.")
        yield ""


def _conclusion(members: Sequence[Member], mode: Mode, again: str) -> str:
    plans = [member.plan for member in members if member.plan]
    changed = sum(1 for plan in plans if plan.files)
    total = plural(len(members), "project")
    sentences = []
    if refused := sum(1 for member in members if member.error):
        sentences.append(f"Refused: {refused} of {total}.")
    if any(plan.lacks_agent for plan in plans):
        sentences.append(text.NO_AGENT)
    if not changed:
        current = sum(1 for plan in plans if plan.agents)
        sentences.append(f"The controls match the policy in {current} of {total}.")
    elif mode == "write" and not any(plan.agents for plan in plans):
        sentences.append(f"Took the controls out of {changed} of {total}. Commit each.")
    elif mode == "write":
        sentences.append(f"Changed {changed} of {total}. Prove it with `audit leaks --recursive`, then commit each.")
    else:
        sentences.append(f"{changed} of {total} would change. Run `{again}`.")
    return " ".join(sentences)
