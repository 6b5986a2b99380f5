"""The calls that a policy says must be stopped. They are the first to be tried as witnesses."""

from auditor.guards.calls import Call
from auditor.policy.model import Policy
from auditor.project import limits


def likely_calls(policy: Policy) -> list[Call]:
    calls = []
    for test in policy.tests:
        if test.kind == "shell":
            calls.append(Call(command=test.value))
        elif test.kind in ("write", "read"):
            calls.append(Call(path=test.value))
    for rule in policy.protect.values():
        for action in rule.actions:
            if action.kind == "run":
                calls.append(Call(command=action.example))
            elif action.kind in ("write", "read"):
                calls += [Call(path=path) for path in action.paths.examples()[:1]]
    return list(dict.fromkeys(calls))[: limits.WITNESS_CALLS]
