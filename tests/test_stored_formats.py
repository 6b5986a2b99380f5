"""What users stored with the first release opens, whole, in this one."""

import shutil
from pathlib import Path

import pytest
import yaml

STORED = Path(__file__).parent / "data/format-1"


@pytest.fixture
def audit(repo, run):
    shutil.copytree(STORED / "project", repo(), dirs_exist_ok=True)
    return lambda *options: run("--format json --today 2027-01-10", *options)


@pytest.mark.parametrize("path", sorted((STORED / "catalogs").iterdir()), ids=lambda path: path.stem)
def test_a_catalog_keeps_every_fact(run, path):
    stored = yaml.safe_load(path.read_text("utf-8"))
    shown = run(f"catalogs show {stored['provider']}@{stored['version']} --format json --catalog", path.parent).json
    for name, fact in stored["behaviour"].items():
        value = shown["behaviour"][name]["value"]
        if isinstance(fact, dict) and "add" in fact:
            assert value.items() > fact["add"].items()
        else:
            assert value == (fact["value"] if isinstance(fact, dict) and "evidence" in fact else fact)


def test_a_catalog_is_used_in_an_audit(audit):
    coverage = audit("--target", "claude-code@99.1", "--catalog", STORED / "catalogs").coverage()
    assert coverage["Patch"] == "guarded"
    assert "Edit" not in coverage


def test_a_policy_is_applied(audit):
    result = audit("--policy", STORED / "policy.yaml")
    assert {"PowerShell", "mcp__github__merge_pull_request"} <= result.coverage().keys()
    assert [finding["severity"] for finding in result.found("shell-bypass")] == ["error"]
    assert result.found("requirement-unmet")
    assert not result.found("guard-writable")
    assert {waived["reason"] for waived in result.json["projects"][0]["waived"]} == {"No notebooks here"}


def test_a_receipt_fills_the_observed_cells(audit):
    [target] = audit("--target", "claude-code@2.1.358", "--receipt", STORED / "receipt.json").json["projects"][0][
        "targets"
    ]
    assert {tool["name"]: tool["observed"] for tool in target["tools"] if tool.get("observed")} == {
        "Bash": "no hook fired, tool ran",
        "Write": "hook fired, tool did not run",
    }
