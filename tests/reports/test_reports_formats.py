"""JSON, SARIF, annotations, Markdown and HTML, through the command."""

import json
from dataclasses import replace
from pathlib import Path

import jsonschema
import pytest

import auditor
from auditor.project import limits
from auditor.reports import formats
from auditor.reports.view import View

ROOT = Path(__file__).parents[2]
BEFORE = ROOT / "examples/antigravity-upgrade/before"
FORMATS = ["text", "json", "sarif", "github", "markdown", "html"]
HANDLER = {"type": "command", "command": "grep -q secret && exit 2 || exit 0"}
DEAD = json.dumps({"hooks": {"PreToolUse": [{"matcher": "bash", "hooks": [HANDLER]}]}}, indent=2)
SETTINGS = ".claude/settings.json"
RUNS = [
    "a",
    "a --base HEAD",
    "a b broken empty",
    "empty",
    f"--preview 09-2026 '{BEFORE}'",
    f"--recursive '{ROOT}/examples'",
]


def closed(schema):
    """The published schema allows new keys. Ours must all be described in it."""
    if not isinstance(schema, dict):
        return schema
    extra = {"additionalProperties": False} if "properties" in schema and "$ref" not in schema else {}
    return {key: closed(value) for key, value in schema.items()} | extra


@pytest.fixture(scope="module")
def report_schema():
    schema = json.loads((ROOT / "schemas/report.schema.json").read_text())
    jsonschema.Draft202012Validator.check_schema(schema)
    schema = closed(schema)
    schema["$defs"]["finding"]["properties"] |= {"reason": True, "until": True}
    return jsonschema.Draft202012Validator(schema, format_checker=jsonschema.FormatChecker())


@pytest.fixture(scope="module")
def sarif_schema():
    return jsonschema.Draft4Validator(json.loads((ROOT / "tests/data/sarif/sarif-2.1.0-rtm.5.json").read_bytes()))


@pytest.fixture
def fleet(repo):
    files = {f"a/{SETTINGS}": DEAD, f"b/{SETTINGS}": DEAD, "broken/hook-policy.yaml": "rulez: {}", "empty/README": ""}
    return repo(files, commit=True)


def results(result, rule="dead-matcher"):
    return [found for found in result.json["runs"][0]["results"] if found["ruleId"] == rule]


def location(found):
    return found["locations"][0]["physicalLocation"]


@pytest.mark.parametrize("arguments", RUNS)
def test_output_is_valid_and_every_format_exits_alike(fleet, run, report_schema, sarif_schema, arguments):
    done = {name: run(f"{arguments} --format {name}") for name in FORMATS}
    assert len({result.code for result in done.values()}) == 1
    report_schema.validate(done["json"].json)
    sarif_schema.validate(done["sarif"].json)
    for rule in {finding["rule"] for finding in done["json"].findings}:
        assert all(rule in result.out for result in done.values())


@pytest.mark.parametrize("name", ["text", "sarif", "github", "markdown", "html"])
def test_no_format_reads_as_a_pass_where_nothing_was_audited(fleet, run, name):
    out = run(f"empty --format {name}").out
    assert "No agent configuration found" in out
    assert "No findings" not in out
    assert "rulez" in run(f"empty broken --format {name}").out


def test_json_has_before_and_existing_only_in_a_comparison(fleet, run):
    plain, compared = (run(f"a --format json {more}").json["projects"][0] for more in ("", "--base HEAD"))
    assert "existing" not in plain
    assert not any("before" in tool for tool in plain["targets"][0]["tools"])
    assert "dead-matcher" in [finding["rule"] for finding in compared["existing"]]
    assert all("before" in tool for tool in compared["targets"][0]["tools"])


def test_json_sums_up_a_fleet(fleet, run):
    summary = run("a b broken --format json").json["summary"]
    assert summary["broken"] == ["broken"]
    assert summary["by_rule"][0] == {"rule": "dead-matcher", "severity": "error", "findings": 2, "projects": 2}
    assert [(agent["provider"], agent["with_errors"]) for agent in summary["by_provider"]] == [("claude-code", 2)]


@pytest.mark.parametrize("path", ["a", "./a/", "b/../a", f"a/{SETTINGS}", "{fleet}/a"])
def test_paths_are_right_from_the_working_directory(fleet, run, path):
    path = path.format(fleet=fleet)
    (found,) = results(run("--format sarif", path))
    assert location(found)["artifactLocation"]["uri"] == f"a/{SETTINGS}"
    region = location(found)["region"]
    assert DEAD.split("\n")[region["startLine"] - 1][region["startColumn"] - 1 : region["endColumn"] - 1] == '"bash"'
    assert (
        f"::error file=a/{SETTINGS},line=5,col=20,endColumn=25,title=dead-matcher::" in run("--format github", path).out
    )


def test_sarif_fingerprints_survive_moved_lines_and_tell_projects_apart(fleet, repo, run):
    first = results(run("a b --format sarif"))
    repo({f"a/{SETTINGS}": "\n\n" + DEAD})
    (moved,) = results(run("a --format sarif"))
    assert location(moved)["region"]["startLine"] == 7
    assert moved["partialFingerprints"] == first[0]["partialFingerprints"] != first[1]["partialFingerprints"]


def test_github_gets_a_fingerprint_of_its_own_for_each_of_several_findings_on_one_line(repo, run):
    groups = [{"matcher": matcher, "hooks": [HANDLER]} for matcher in ("bash", "write")]
    repo({SETTINGS: json.dumps({"hooks": {"PreToolUse": groups}})})
    first, second = (found["partialFingerprints"] for found in results(run("--format sarif")))
    assert first["primaryLocationLineHash"] == first["hookAudit/v1"] != second["primaryLocationLineHash"]


def test_sarif_keeps_old_findings_so_that_their_alerts_stay_open(fleet, run):
    assert [found["baselineState"] for found in results(run("a --base HEAD --format sarif"))] == ["unchanged"]


def test_sarif_gives_a_finding_without_a_place_the_config_file(fleet):
    report = auditor.audit("a")
    (project,) = report.projects
    report = replace(report, projects=(replace(project, findings=(replace(project.findings[0], at=None),)),))
    (found,) = json.loads("".join(formats.render("audit", report, "sarif", View())))["runs"][0]["results"]
    assert location(found) == {"artifactLocation": {"uri": f"a/{SETTINGS}"}, "region": {"startLine": 1}}


def test_sarif_over_the_limit_keeps_the_worst_and_says_so(run, monkeypatch):
    monkeypatch.setattr(limits, "SARIF_RESULTS", 1)
    (only,) = run("--preview 09-2026 --format sarif", BEFORE).json["runs"]
    assert [found["level"] for found in only["results"]] == ["error"]
    assert "results are left out" in only["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"]


def test_markdown_is_cut_to_fit_a_comment(fleet):
    report = auditor.audit("a")
    (project,) = report.projects
    (finding,) = project.findings
    distinct = (replace(finding, message=f"m{n}", fix=f"f{n}", at=replace(finding.at, line=n + 1)) for n in range(1000))
    report = replace(report, projects=(replace(project, findings=tuple(distinct)),))
    short = "\n".join(formats.render("audit", report, "markdown", View()))
    whole = "\n".join(formats.render("audit", report, "markdown", View(all_tools=True)))
    assert len(short) < 65_536 < len(whole)
    assert "1,000 errors" in short
    assert "Cut short" in short.split("\n")[-1]
    assert short.count("```") % 2 == 0
