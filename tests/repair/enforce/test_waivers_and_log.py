"""Waivers that reach the guard, and what the guard logs."""

import json
import os
from datetime import date, timedelta

import pytest
from enforced_projects import HISTORY, SECRETS, git, shell_call

from auditor.enforcer import log

POLICY = "hook-policy.yaml"
CENTRAL = f"targets: {{claude-code: latest, codex-cli: latest}}\n{SECRETS}{HISTORY}waivable: [history]\n"
PUSH = "git push --force"
TODAY = date.today()


@pytest.fixture
def enforced(repo, run, tmp_path):
    def make(own, options=""):
        (tmp_path / "central.yaml").write_text(CENTRAL)
        root = repo({POLICY: own, "src/a": ""}, commit=True)
        result = run(f"enforce --policy ../central.yaml {options}")
        assert result.code == 0, result.err
        return root, " ".join(result.out.split())

    return make


def waiver(keys):
    return f"waivers: [{{reason: a migration, {keys}}}]\n"


@pytest.mark.parametrize(
    ("keys", "outcomes", "said"),
    [
        (f"rule: history, until: {TODAY}", ["runs", "runs"], f"lets history pass until {TODAY}"),
        (f"rule: history, until: {TODAY - timedelta(1)}", ["blocked", "blocked"], "ended on"),
        ("rule: history", ["blocked", "blocked"], "has no `until`"),
        ("rule: history, until: 2099-01-01, provider: codex-cli", ["blocked", "runs"], "on codex-cli"),
        ("rule: history, until: 2099-01-01, tool: exec_command", ["blocked", "runs"], "for exec_command"),
        ("rule: secrets, until: 2099-01-01", ["blocked", "blocked"], "does not list secrets under waivable"),
    ],
)
def test_the_guard_obeys_a_waiver_through_its_last_day(enforced, keys, outcomes, said):
    root, output = enforced(waiver(keys))
    assert [shell_call(root, PUSH, agent) for agent in ("claude-code", "codex-cli")] == outcomes
    assert shell_call(root, "cat .env") == "blocked"
    assert said in output


def test_a_waived_rule_has_no_native_rule_that_would_outlast_it(enforced):
    root, _ = enforced(waiver("rule: history, until: 2099-01-01"))
    assert "git push" not in (root / ".claude/settings.json").read_text()
    assert "Read(" in (root / ".claude/settings.json").read_text()


def test_a_waiver_can_name_one_file(enforced):
    root, _ = enforced("protect: {keys: {read: ['*.pem']}}\n" + waiver("rule: keys, file: a.pem, until: 2099-01-01"))
    assert [shell_call(root, f"cat {names}") for names in ("a.pem", "a.pem b.pem")] == ["runs", "blocked"]


def test_the_users_guard_obeys_a_projects_waiver(enforced, run, tmp_path):
    root, _ = enforced(waiver("rule: history, until: 2099-01-01"))
    run("enforce --user --policy ../central.yaml")
    git(tmp_path, "init other")
    assert shell_call(root / "src", PUSH, user=True) == "runs"
    assert shell_call(tmp_path / "other", PUSH, user=True) == "blocked"


@pytest.mark.sandbox
def test_a_refusal_names_its_pattern_and_policy_also_to_a_probe_from_a_subfolder(enforced, run, monkeypatch):
    root, _ = enforced("protect: {keys: {read: ['/src/*.pem']}}")
    monkeypatch.chdir(root / "src")
    result = run("probe --target codex-cli --expect blocked --format json", "--shell=cat a.pem", "--shell=cat ../.env")
    own, central = (str(call["hooks"]) for call in result.json["calls"] if call["tool"] == "exec_command")
    assert "`/src/*.pem` in hook-policy.yaml" in own
    assert "`.env` in central.yaml" in central


def logged(home):
    return [json.loads(line) for line in (home / log.LOG.removeprefix("~/")).read_text().splitlines()]


def test_a_call_is_logged_once_and_without_its_text(enforced, run, tmp_path):
    root, _ = enforced("{}")
    run("enforce --user --policy ../central.yaml")
    for command in ("ls", f"TOKEN=CANARY {PUSH}", f"TOKEN=CANARY {PUSH}", "grep CANARY .env"):
        shell_call(root, command, user=True)
    run("probe --no-sandbox --target codex-cli --shell", PUSH)
    lines = logged(tmp_path)
    assert [(line["rule"], line["effect"]) for line in lines] == [
        *[("history", f"run {PUSH}")] * 2,
        ("secrets", "read .env"),
    ]
    assert {(line["agent"], line["project"], line["answer"]) for line in lines} == {("claude-code", str(root), "deny")}
    assert "CANARY" not in str(lines)

    assert "history: refused 2" in run("log").out
    assert [rule["calls"] for rule in run("log --format json --project .").json["rules"]] == [2, 1]
    assert run("log --format json --since 2999-01-01").json["calls"] == 0


def test_a_call_that_could_not_be_checked_is_logged(enforced, tmp_path):
    root, _ = enforced("{}")
    (root / ".hook-audit/rules.json").write_text("<<<<<<<")
    assert shell_call(root, "ls") == "blocked"
    assert [line["effect"] for line in logged(tmp_path)] == ["a call that could not be checked"]


def test_the_log_is_bounded_and_survives_damage(enforced, run, tmp_path):
    root, _ = enforced("{}")
    file = tmp_path / log.LOG.removeprefix("~/")
    assert "logged nothing yet" in run("log").out
    file.parent.mkdir(parents=True)
    file.write_bytes(b"[1]\n\xff" + b"x" * log.LARGEST)
    for _ in range(2):
        shell_call(root, PUSH)
    assert len(logged(tmp_path)) == 1
    report = run("log --format json").json
    assert (report["calls"], report["unreadable_lines"]) == (2, 2)


@pytest.mark.parametrize("obstacle", [os.mkdir, os.mkfifo])
def test_a_log_that_cannot_be_written_fails_no_call(enforced, tmp_path, obstacle):
    root, _ = enforced(waiver("rule: history, until: 2099-01-01"))
    file = tmp_path / log.LOG.removeprefix("~/")
    file.parent.mkdir(parents=True)
    obstacle(file)
    assert shell_call(root, PUSH) == "runs"
