"""Runs of the real agents against a scripted model. Each case's `checks` says which predictions it can test."""

import json
from pathlib import Path

import pytest

import auditor

CASES = [
    case for path in sorted(Path(__file__).parents[1].glob("recorded/*.json")) for case in json.loads(path.read_bytes())
]


def recorded(check):
    cases = [case for case in CASES if check in case["checks"]]
    return pytest.mark.parametrize("case", cases, ids=lambda case: f"{case['provider']}/{case['id']}")


@pytest.fixture
def project(case, repo):
    return repo(case["files"], case.get("executable", ()))


def targets(case):
    return [f"{case['provider']}@{case['version']}"]


@recorded("selected")
def test_trace_knows_whether_the_hook_fired(case, project):
    assert auditor.trace(case["tool"], project, targets=targets(case))[0].selected is case["hook_fired"]


@recorded("reading")
def test_trace_knows_whether_the_guard_can_block(case, project):
    can_block = auditor.trace(case["tool"], project, targets=targets(case))[0].can_block
    assert (can_block is False) is case["tool_ran"]


@recorded("outcome")
def test_probe_knows_whether_the_tool_ran(case, project, monkeypatch):
    monkeypatch.setenv("HOOK_LOG", str(project.parent / "hook.log"))
    arguments = json.loads(json.dumps(case["args"]).replace("{{PROJECT}}", str(project)))
    call = auditor.probe(project, tool=case["tool"], input=arguments, targets=targets(case), sandbox=False).calls[0]
    assert call.outcome in (["runs"] if case["tool_ran"] else ["blocked", "asks"]), call.reason
