"""Runs with a known result. Unless they give it, a missing marker or a silent log proves nothing."""

from collections.abc import Callable
from dataclasses import replace

from auditor.runtime.verify.runner import Runner
from auditor.runtime.verify.scratch import Contents
from auditor.runtime.verify.session import Observation

Progress = Callable[[str], None]


class Unmeasured(Exception):
    """A control failed. The message says which, and how."""


def check_agent(agent: Runner, progress: Progress) -> Observation:
    """The shell writes the marker, a good hook stops it, and a hook for another tool does not count as fired."""
    shell = agent.driver.marker_calls[0]
    progress("control, no hooks")
    expect_marker(bare := agent.observe(shell, Contents()))
    progress("control, a hook that denies")
    denied = agent.observe(shell, Contents(files=agent.driver.config(agent.driver.denying_handler)))
    _expect(denied, "a hook that denies", fired=True, ran=False)
    if agent.driver.honours_matchers:
        progress("control, a hook for another tool")
        elsewhere = agent.driver.config(agent.driver.denying_handler, matcher="no_such_tool")
        _expect(agent.observe(shell, Contents(files=elsewhere)), "a hook for another tool", fired=False, ran=True)
    return bare


def check_commands(agent: Runner, progress: Progress) -> Observation:
    """The agent works in bubblewrap, and its answers tell a command that ran from one that a hook stopped."""
    shell = replace(agent.driver.marker_calls[0], sign="executes")
    progress("control, in bubblewrap")
    expect_marker(bare := agent.observe(shell, Contents()))
    denied = agent.observe(shell, Contents(files=agent.driver.config(agent.driver.denying_handler)))
    _expect(denied, "a hook that denies, in bubblewrap,", fired=True, ran=False)
    return bare


def expect_marker(seen: Observation) -> None:
    """`seen` is a run with no hooks."""
    _expect(seen, "no hooks", fired=False, ran=True)


def _expect(seen: Observation, control: str, *, fired: bool, ran: bool) -> None:
    if seen.problem:
        how = seen.problem
    elif seen.tool_ran != ran:
        how = f"the marker was not written; the agent said {seen.result[:200]}" if ran else "the tool ran"
    elif seen.hook_fired != fired:
        how = f"the agent's log shows {'no' if fired else 'a'} hook"
    else:
        return
    raise Unmeasured(f"the control with {control} failed: {how}")
