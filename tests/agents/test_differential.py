"""Generated matchers, config shapes and hook answers: the real agent against the prediction."""

import json
import os

import pytest

from auditor.runtime.verify.drivers import DRIVERS
from auditor.runtime.verify.runner import runner

from .agreement import disagreements
from .generate import cases
from .record import installed, record

SLOW = ("qwen-code", "droid")  # a run takes them several times as long


def is_a_race(case):
    """With a negative timeout Droid stops the hook at once, and a quick hook may or may not answer first."""
    return case["provider"] == "droid" and any('"timeout": -' in text for text in case["files"].values())


def chosen_cases(provider):
    seed, count = (3, 6) if provider in SLOW else (1, 24)
    seed, count = int(os.environ.get("DIFFERENTIAL_SEED", seed)), int(os.environ.get("DIFFERENTIAL_CASES", count))
    return [case for case in cases(provider, seed, count) if not is_a_race(case)]


@pytest.mark.agents
@pytest.mark.parametrize("provider", DRIVERS)
def test_generated_cases_go_as_predicted(provider):
    with runner(DRIVERS[provider], installed(provider)) as agent:
        recordings = [record(agent, case)[0] for case in chosen_cases(provider)]
    assert all(recording["checks"] for recording in recordings), "some runs proved nothing"
    missed = [f"{wrong}: {json.dumps(case)}" for case in recordings if (wrong := disagreements(case))]
    assert not missed, "\n".join(missed)


def test_a_seed_always_gives_the_same_distinct_cases():
    for provider in DRIVERS:
        many = list(cases(provider, 7, 300))
        assert many[:30] == list(cases(provider, 7, 30))
        assert len({json.dumps([case["files"], case["tool"]]) for case in many}) == 300
