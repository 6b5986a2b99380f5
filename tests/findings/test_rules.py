"""Every rule's bad example raises it at a level that its definition allows, and its good example does not."""

import pytest

from auditor.findings.rules import rule, rule_ids


@pytest.mark.parametrize("rule_id", rule_ids())
def test_bad_example_raises_the_rule(rule_id, repo, run):
    example = rule(rule_id).bad
    repo(example["files"], example.get("executable", ()), commit=True)
    repo(example.get("change"))
    found = run(example.get("args", ""), "--format", "json").found(rule_id)
    assert rule(rule_id).level in [finding["severity"] for finding in found]
    assert all(finding["message"] and finding["fix"] for finding in found)


@pytest.mark.parametrize("rule_id", rule_ids())
def test_good_example_does_not(rule_id, repo, run):
    bad, good = rule(rule_id).bad, rule(rule_id).good
    example = {**bad, **good, "files": {**bad["files"], **good.get("files", {})}}
    repo(example["files"], example.get("executable", ()), commit=True)
    repo(example.get("change"))
    result = run(example.get("args", ""), "--format", "json")
    assert result.code in (0, 1)
    assert not result.found(rule_id)
