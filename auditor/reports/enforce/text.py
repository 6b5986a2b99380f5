"""What `audit enforce` wrote into one layer, or would write, and what remains."""

from collections.abc import Iterator, Mapping, Sequence

from auditor.findings.phrases import listing
from auditor.policy.remembered import Remembered
from auditor.repair.enforce.results import Enforced, Plan
from auditor.repair.enforce.staging import PAGE
from auditor.reports.enforce import content
from auditor.reports.enforce.content import Mode
from auditor.reports.repairs import painted_diff
from auditor.reports.terminal import Terminal, plural

NO_AGENT = "No agent's configuration was found. Name the agents with --target, or under `targets` in the policy."
_HEADINGS: dict[Mode, str] = {"write": "Wrote", "dry-run": "Would write", "check": "Behind the policy"}


def text(plans: Sequence[Plan], mode: Mode, again: str, terminal: Terminal) -> Iterator[str]:
    """`plans` are a single one, or the managed trees. `again` is the command that writes what this run only shows."""
    plan = content.leading(plans)
    if plan.lacks_agent:
        yield from terminal.wrap(NO_AGENT)
        return
    if mode == "dry-run":
        for own in plans:
            yield from diffs(own, terminal)
    if rows := [row for own in plans for row in _file_rows(own)]:
        is_removal = mode == "write" and not plan.agents
        yield terminal.paint("Took back" if is_removal else _HEADINGS[mode], "bold")
        yield from terminal.columns(rows)
        yield ""
    yield from removed_rules(content.removed(plans), mode, terminal)
    for central in plan.kept:
        yield from kept_rules(central, terminal)
    yield from exceptions(plan.exceptions, terminal)
    if mode != "check" and plan.agents:
        for agent in plan.agents:
            yield from _agent(plan, agent, terminal)
        yield terminal.paint("On every agent", "bold")
        for line in content.remains(plan):
            yield from terminal.wrap(line, "  open: ")
        yield ""
    if ignored := content.ignored(plan):
        yield from terminal.wrap(ignored, "to do: ", style="yellow")
        yield ""
    yield from terminal.wrap(_conclusion(plan, sum(len(own.files) for own in plans), mode, again), style="bold")


def diffs(plan: Plan, terminal: Terminal, folder: str = "") -> Iterator[str]:
    """Without the guard's code, which is the same everywhere, and the bookkeeping."""
    for path, change in sorted(plan.files.items()):
        is_own = plan.layer.holds(path) or path == PAGE
        if not is_own or path == plan.layer.own("rules.json"):
            yield from painted_diff(content.diff(folder + content.shown_path(plan, path), change), terminal)


def _file_rows(plan: Plan) -> list[tuple[str, str]]:
    """The guard's many files share one row."""
    rows = []
    by_folder: dict[str, list[str]] = {}
    for path, change in plan.files.items():
        if plan.layer.holds(path):
            by_folder.setdefault(plan.layer.copy_folder(path) or plan.layer.own(""), []).append(content.kind(change))
        else:
            rows.append((path, content.kind(change)))
    for folder, kinds in by_folder.items():
        kind = kinds[0] if len(set(kinds)) == 1 else "changed"
        rows.append((folder, f"{plural(len(kinds), 'file')}, {kind}"))
    return [(content.shown_path(plan, path), kind) for path, kind in sorted(rows)]


def removed_rules(removed: Mapping[str, Sequence[str]], mode: Mode, terminal: Terminal) -> Iterator[str]:
    if removed:
        yield terminal.paint("No longer forbidden" if mode == "write" else "Would no longer be forbidden", "bold")
        yield from terminal.columns(
            [((name, "yellow"), ", ".join(gone) or "nothing: it only logged") for name, gone in removed.items()]
        )
        yield ""


def kept_rules(central: Remembered, terminal: Terminal) -> Iterator[str]:
    yield from terminal.wrap(
        f"Kept from the central policy {central.name}, as it last was: {listing(central.rule_names, 8)}. "
        "--policy brings that up to date, and --drop-central removes it."
    )
    yield ""


def exceptions(sentences: Sequence[str], terminal: Terminal) -> Iterator[str]:
    for sentence in sentences:
        yield from terminal.wrap(sentence, rest="  ", style="yellow")
    if sentences:
        yield ""


def _agent(plan: Plan, agent: Enforced, terminal: Terminal) -> Iterator[str]:
    catalog = agent.catalog
    title = terminal.paint(f"{catalog.title} {catalog.version}", "bold")
    native = f" and {plural(len(agent.native), 'native setting')}" if agent.native else ""
    yield f"{title}: the guard{native}" if agent.has_guard else title
    if asking := content.asking(plan, agent):
        yield from terminal.wrap(asking, "  ask: ")
    for cost in agent.costs:
        yield from terminal.wrap(f"{cost[0].upper()}{cost[1:].rstrip('.')}.", "  cost: ", style="yellow")
    if agent.has_guard and (trust := content.trust(plan, agent)):
        yield from terminal.wrap(f"Nothing holds until {trust}.", "  to do: ", style="yellow")
    for line in agent.remains:
        yield from terminal.wrap(line, "  open: ")
    yield ""


def _conclusion(plan: Plan, changed: int, mode: Mode, again: str) -> str:
    if not changed:
        return "The controls match the policy." if plan.agents else "There is nothing to remove."
    if mode != "write":
        return f"{plural(changed, 'file')} would change. Run `{again}`."
    if plan.unrecorded:
        return "The guard's hooks are removed. Native rules stay, as their record went with the guard's folder."
    if not plan.agents:
        return "All that `audit enforce` wrote is removed."
    if plan.layer.name == "managed":
        stage = plan.layer.project.root.parent
        return f"Prove it in a project with `audit leaks --managed {stage}`, then follow {stage / PAGE}."
    if plan.layer.name == "user":
        return "Prove it in a project with `audit leaks --user`. `audit enforce --user --remove` takes it back."
    return "Prove it with `audit leaks`, then commit these files."
