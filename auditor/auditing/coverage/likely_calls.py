"""The calls that a policy says must be stopped. They are the first to be tried as witnesses."""

from auditor.guards.calls import TrialCall
from auditor.policy.model import Policy
from auditor.project import limits


def likely_calls(policy: Policy) -> list[TrialCall]:
    calls = []
    for test in policy.tests:
        if test.kind == "shell":
            calls.append(TrialCall(command=test.value))
        elif test.kind in ("write", "read"):
            calls.append(TrialCall(path=test.value))
    for rule in policy.protect.values():
        for action in rule.actions:
            if action.kind == "run":
                calls.append(TrialCall(command=action.example))
            elif action.kind in ("write", "read"):
                calls += [TrialCall(path=path) for path in action.paths.examples()[:1]]
    return list(dict.fromkeys(calls))[: limits.WITNESS_CALLS]
