"""A fleet answers: who complies?"""

import csv

import pytest

SETTINGS = ".claude/settings.json"
CENTRAL = "targets: {claude-code: latest}\nrequire: {guarded: [shell, file-write]}\n"


def guarding(matcher):
    return {"hooks": {"PreToolUse": [{"matcher": matcher, "hooks": [{"type": "command", "command": "exit 2"}]}]}}


@pytest.fixture
def fleet(repo):
    clones = {f"{name}/.git/HEAD": "" for name in ("good", "half", "bare", "=1+1")}
    configs = {f"good/{SETTINGS}": guarding("*"), f"half/{SETTINGS}": guarding("Bash|Monitor|PowerShell")}
    return repo({**clones, **configs, "notes/README.md": "", "central.yaml": CENTRAL})


def test_a_repository_without_hooks_is_named_and_fails_a_policy_with_targets(fleet, run):
    result = run("--recursive . --format json")
    assert (result.code, result.json["summary"]["unconfigured"]) == (0, ["=1+1", "bare"])
    assert "=1+1, bare" in run("--recursive .").out
    assert run("good bare --policy central.yaml").code == 1
    assert run("bare =1+1 --policy central.yaml").code == 1
    assert run("good bare --policy strict --format json").json["projects"][1]["findings"] == []
    assert run("bare --policy central.yaml").code == 3


def test_projects_stand_against_requirements(fleet, run):
    line = "--recursive . --policy central.yaml"
    rows = list(csv.reader(run(line, "--format", "csv").out.splitlines()))
    assert [row[:4] for row in rows] == [
        ["project", "status", "shell guarded", "file-write guarded"],
        ["'=1+1", "no hooks", "unmet", "unmet"],
        ["bare", "no hooks", "unmet", "unmet"],
        ["good", "passes", "met", "met"],
        ["half", "fails", "met", "unmet"],
    ]
    assert ["half", "fails", "met", "unmet"] in [text.split() for text in run(line).out.splitlines()]
    for report_format in ("html", "markdown"):
        assert "1 of 4 projects pass" in run(line, "--format", report_format).out


def test_a_requirement_is_not_met_by_a_waiver_or_a_rejected_file(repo, run):
    waiver = "waivers: [{rule: requirement-unmet, reason: soon}]\n"
    repo({f"a/{SETTINGS}": guarding("Read"), "a/hook-policy.yaml": CENTRAL + waiver})
    repo({f"b/{SETTINGS}": "{", "b/hook-policy.yaml": CENTRAL})
    first, second = run("a b --format json").json["projects"]
    assert {entry["state"] for entry in first["requirements"]} == {"waived"}
    assert "met" not in {entry["state"] for entry in second["requirements"]}


@pytest.mark.parametrize("folder", ["addons/p", "plugins/p"])
def test_a_plugin_is_reported_once(repo, run, folder):
    marketplace = {"plugins": [{"name": "p", "source": f"./{folder}"}]}
    repo({SETTINGS: guarding("*"), ".claude-plugin/marketplace.json": marketplace})
    repo({f"{folder}/.claude-plugin/plugin.json": {"name": "p"}, f"{folder}/hooks/hooks.json": guarding("bash")})
    result = run("--recursive . --format json")
    assert (len(result.json["projects"]), len(result.found("dead-matcher"))) == (1, 1)
    repo({f"{folder}/.codex/hooks.json": guarding("*")})
    result = run("--recursive . --format json")
    assert (len(result.json["projects"]), len(result.found("dead-matcher"))) == (2, 1)


def test_a_linked_clone_counts(fleet, run):
    (fleet.parent / "elsewhere/.git").mkdir(parents=True)
    (fleet / "linked").symlink_to("../elsewhere")
    assert "linked" in run("--recursive . --format json").json["summary"]["unconfigured"]


@pytest.mark.sandbox
def test_leaks_takes_a_fleet(repo, run):
    repo({f"good/{SETTINGS}": guarding("*"), "bare/README.md": ""})
    result = run("leaks --recursive . --run terraform --depth direct --format csv")
    assert (result.code, [row[0] for row in csv.reader(result.out.splitlines())]) == (1, ["project", "bare", "good"])
