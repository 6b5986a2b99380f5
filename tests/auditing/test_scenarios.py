"""The small repositories in scenarios.yaml, each with the findings that it must and must not give."""

from pathlib import Path

import pytest
import yaml

SCENARIOS = yaml.safe_load((Path(__file__).parents[1] / "scenarios.yaml").read_bytes())["scenarios"]


def fits(wanted, actual):
    """Every wanted key and list item is there; `a|b` is either."""
    if isinstance(wanted, dict):
        return isinstance(actual, dict) and all(key in actual and fits(wanted[key], actual[key]) for key in wanted)
    if isinstance(wanted, list):
        return isinstance(actual, list) and all(any(fits(part, item) for item in actual) for part in wanted)
    return actual in wanted.split("|") if isinstance(wanted, str) else wanted == actual


@pytest.mark.parametrize("case", SCENARIOS, ids=lambda case: case["id"])
def test_scenario(case, repo, run):
    repo(case["files"], case.get("executable", ()), commit=True)
    root = repo(case.get("change"))
    if "first" in case:
        run(case["first"])
    result = run(case.get("args", ""), "--format", "json")

    assert not (root / "EXECUTED").exists()
    assert result.code == case["exit"], result.out + result.err
    assert case.get("says", "") in result.out + result.err
    if "hides" in case:
        assert case["hides"] not in result.out + result.err + run(case.get("args", "")).out
    if "json" in case:
        assert fits(case["json"], result.json)
    for wanted in case.get("finds", ()):
        assert fits([wanted], result.findings), result.findings
    for unwanted in case.get("never", ()):
        assert not fits([unwanted], result.findings), result.findings
    for provider, tools in case.get("coverage", {}).items():
        assert fits(tools, result.coverage(provider))
