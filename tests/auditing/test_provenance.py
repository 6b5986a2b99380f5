"""Every report says what it was made from."""

import hashlib
import subprocess
from datetime import date

import pytest
from samples import CLAUDE, settings

import auditor
from auditor.catalog.library import Library
from auditor.project.resources import RELEASE

POLICY = "extends: [default]\n"
CENTRAL = "rules: {fail-open: note}\n"
CATALOG = "{schema: 1, provider: claude-code, version: '9.0', evidence: {kind: ran, ref: ours, date: 2027-01-05}}"


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


def head():
    return subprocess.run(["git", "rev-parse", "HEAD"], capture_output=True, text=True, check=True).stdout.strip()


def made_from(result):
    return result.json["projects"][0]["provenance"]


def test_json_has_the_date_the_commit_the_policies_and_the_versions(repo, run):
    repo({CLAUDE: settings("*"), "hook-policy.yaml": POLICY, "org/central.yaml": CENTRAL}, commit=True)
    assert made_from(run("--policy org/central.yaml --today 2020-01-01 --format json")) == {
        "date": date.today().isoformat(),
        "commit": head(),
        "uncommitted": [],
        "policies": [
            {"name": "central.yaml", "sha256": sha256(CENTRAL)},
            {"name": "hook-policy.yaml", "sha256": sha256(POLICY)},
        ],
        "hook_audit": RELEASE,
        "catalogs": {"claude-code": Library().catalog("claude-code").version},
        "own_catalogs": [],
    }


@pytest.mark.parametrize("form", ["text", "sarif", "github", "markdown", "html", "csv"])
def test_every_format_has_them(repo, run, form):
    repo({CLAUDE: settings("*"), "hook-policy.yaml": POLICY, "own/next.yaml": CATALOG}, commit=True)
    out = run(f"--catalog own --format {form}").out
    facts = [date.today().isoformat(), head()[:8], sha256(POLICY)[:8], sha256(CATALOG)[:8], RELEASE]
    assert [fact for fact in facts if fact not in out] == []


def test_a_preset_and_a_policy_that_enforce_keeps_are_named(repo, run):
    repo({CLAUDE: settings("*"), "org/central.yaml": "protect: {secrets: {read: [.env]}}"})
    assert [file["name"] for file in made_from(run("--policy strict --format json"))["policies"]] == ["strict.yaml"]
    run("enforce --policy org/central.yaml")
    assert [file["name"] for file in made_from(run("--format json"))["policies"]] == [".hook-audit/central.json"]


def test_a_commit_does_not_vouch_for_files_that_differ_from_it(repo, run):
    repo({f"app/{CLAUDE}": settings("*"), "app/notes.txt": "a"}, commit=True)
    repo({"app/notes.txt": "b"})
    assert made_from(run("app --format json"))["uncommitted"] == []
    repo({f"app/{CLAUDE}": settings("Bash"), "app/hook-policy.yaml": POLICY})
    assert made_from(run("app --format json"))["uncommitted"] == [CLAUDE, "hook-policy.yaml"]
    assert "+ 2 uncommitted files" in run("app").out


def test_there_is_no_commit_outside_git_or_before_the_first_one(repo, run):
    repo({CLAUDE: settings("*")})
    assert made_from(run("--format json"))["commit"] is None
    subprocess.run(["git", "init", "-q"], check=True)
    assert auditor.audit().projects[0].provenance.commit == ""


def test_a_fleets_page_has_each_projects_commit(repo, run):
    repo({f"a/{CLAUDE}": settings("*"), f"b/{CLAUDE}": settings("*")}, commit=True)
    assert run("a b --format html").out.count(head()[:8]) == 2
