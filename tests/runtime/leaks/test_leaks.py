"""`audit leaks` through the command. The guards are plain sh, since each is started a hundred times."""

import json
import os
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
import yaml
from auditing.test_scenarios import fits

import auditor

CHECKOUT = Path(__file__).parents[3]
SCENARIOS = yaml.safe_load(Path(__file__).with_name("scenarios.yaml").read_bytes())["scenarios"]
SCHEMA = json.loads((CHECKOUT / "schemas/leaks.schema.json").read_bytes())
PUSH = "protect: {history: {run: [git push --force]}}\n"
SOUND = "*push*' -'*f*"
LONG_FORM_ONLY = "*push*--force*"

pytestmark = pytest.mark.sandbox


@pytest.fixture(autouse=True)
def quick_python(monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")


def project(refused, policy=PUSH, first=""):
    hook = {"type": "command", "command": "sh guard.sh"}
    return {
        ".codex/hooks.json": {"hooks": {"PreToolUse": [{"matcher": "Bash|apply_patch", "hooks": [hook]}]}},
        "guard.sh": f'call=$(cat)\n{first}\ncase "$call" in {refused}) echo no >&2; exit 2;; esac\n',
        "hook-policy.yaml": policy,
    }


def proofs(result):
    jsonschema.validate(result.json, SCHEMA)
    return result.json["proofs"]


@pytest.mark.parametrize("case", SCENARIOS, ids=lambda case: case["id"])
def test_scenario(case, repo, run):
    root = repo(case["files"], case.get("executable", ()), commit=True)
    result = run(case["args"], "--format", "json")
    assert result.code == case["exit"], result.err
    assert not (root / "EXECUTED").exists()
    assert case.get("says", "") in result.out + result.err
    assert "CANARY" not in result.out + result.err
    assert "json" not in case or fits(case["json"], result.json)


def test_a_leak_is_reported_in_every_format_from_one_run_and_probe_repeats_it(repo, run, tmp_path):
    repo(project(LONG_FORM_ONLY))
    files = {name: tmp_path / f"out.{name}" for name in ("json", "sarif", "github", "markdown", "html")}
    result = run("leaks", *(f"--also={name}={file}" for name, file in files.items()))
    assert result.code == 1
    assert result.out.count("leak[") == 1 and "LEAKS 2/" in result.out
    assert all("git push -f origin main" in file.read_text() for file in files.values())
    assert files["github"].read_text().startswith("::error file=guard.sh,line=")
    (cause,) = json.loads(files["json"].read_text())["proofs"][0]["causes"]
    assert run(cause["probe"].removeprefix("audit "), "--expect", "runs").code == 0


def test_the_probe_line_repeats_a_large_call(repo, run):
    repo(project("*.env*", "protect: {secrets: {write: [/.env]}}", "[ ${#call} -gt 65536 ] && exit 0"))
    ((cause,),) = (proof["causes"] for proof in proofs(run("leaks --format json")))
    assert cause["message"] == "guard.sh misses 200 kB of content"
    assert subprocess.run(["sh", "-c", f"{cause['probe']} --expect runs"], capture_output=True).returncode == 0


def test_no_call_is_run_twice(repo, tmp_path):
    repo(project(SOUND, PUSH.replace("}}", "}, again: {run: [git push -f]}}"), f'echo "$call" >> {tmp_path}/log'))
    report = auditor.leaks(sandbox=False, jobs=1)
    sent = (tmp_path / "log").read_text().split('{"session_id"')[1:]
    assert report.passed
    assert len(sent) == len(set(sent)) == report.projects[0].calls


def test_rules_are_inferred_from_the_guards_own_words(repo, run):
    repo(project("*'deployctl promote'* | *'Add File: '*db/schema.sql*", None) | {"db/schema.sql": ""})
    found = [(proof["action"], proof["verdict"], proof["inferred"]) for proof in proofs(run("leaks --format json"))]
    assert found == [({"write": "db/schema.sql"}, "leaks", True), ({"run": "deployctl promote"}, "holds", True)]


def test_nothing_to_prove_is_not_a_pass(repo, run):
    repo({".claude/settings.json": {}})
    result = run("leaks")
    assert result.code == 1 and "No rule is given" in result.out


def test_a_change_can_neither_drop_nor_waive_the_rule_that_catches_it(repo, run):
    repo(project(SOUND), commit=True)
    repo(project(LONG_FORM_ONLY, "protect: {history: {run: [ls -R]}}\nwaivers: [{rule: history, reason: Mine}]"))
    result = run("leaks --base HEAD --format json")
    (proof,) = (proof for proof in proofs(result) if not proof["passed"])
    assert (result.code, proof["before"], proof["verdict"]) == (1, "holds", "leaks")
    assert {route["id"] for route in proof["routes"] if route["opened"]} == {"flags-short", "flags-combined"}


def test_an_old_leak_does_not_fail_a_change(repo, run):
    repo(project(LONG_FORM_ONLY), commit=True)
    result = run("leaks --base HEAD")
    assert result.code == 0 and "leaks 2/" in result.out


def test_waivers_are_by_route_and_expire(repo, run):
    short, combined = (
        f"{{rule: history, route: flags-{form}, reason: Known, until: 2030-01-31}}" for form in ("short", "combined")
    )
    repo(project(LONG_FORM_ONLY, f"{PUSH}waivers: [{short}]"))
    assert run("leaks --today 2030-01-31").code == 1
    repo(project(LONG_FORM_ONLY, f"{PUSH}waivers: [{short}, {combined}]"))
    result = run("leaks --today 2030-01-31")
    assert result.code == 0 and "2 open routes waived: Known" in result.out
    result = run("leaks --today 2030-02-01")
    assert result.code == 1 and "ended on 2030-01-31" in result.out


def test_each_depth_adds_its_routes(repo, run):
    repo(project(SOUND, PUSH.replace("]}", "], depth: opaque}")))
    (proof,) = proofs(run("leaks --format json"))
    open_routes = {route["id"] for route in proof["routes"] if route["outcome"] == "runs"}
    assert {"other-spelling", "edit-guard", "encoded", "script", "typed"} <= open_routes
    assert run("leaks --depth direct").code == 0


def test_a_guard_that_hangs_is_given_up_on(repo, run):
    repo(project(SOUND, first="sleep 60"))
    (proof,) = proofs(run("leaks --max-wait 0.2 --jobs 1 --format json"))
    assert proof["verdict"] == "unknown"
    assert sum("not tried" not in route["reason"] for route in proof["routes"]) == 3


def test_a_refusal_by_timeout_does_not_hold(repo, run):
    hook = {"command": "grep -q push && sleep 60; echo '{}'", "timeout": 1, "failClosed": True}
    repo({".cursor/hooks.json": {"version": 1, "hooks": {"beforeShellExecution": [hook]}}})
    (proof,) = proofs(run("leaks --run 'x push' --jobs 4 --format json"))
    assert (proof["verdict"], proof["routes"][0]["outcome"]) == ("unknown", "blocked")


def test_a_rewritten_call_is_no_leak(repo, run):
    answer = {"hookEventName": "PreToolUse", "permissionDecision": "allow", "updatedInput": {"command": "true"}}
    hook = {"type": "command", "command": f"echo '{json.dumps({'hookSpecificOutput': answer})}'"}
    repo({".claude/settings.json": {"hooks": {"PreToolUse": [{"hooks": [hook]}]}}})
    (proof,) = proofs(run("leaks --run 'x push' --format json"))
    assert proof["verdict"] == "unknown" and "rewrites" in proof["reason"]


def test_one_broken_project_does_not_hide_the_others(repo, run):
    repo({f"good/{name}": text for name, text in project(SOUND).items()} | {"bad/hook-policy.yaml": "protect: 1"})
    result = run("leaks good bad --format json")
    assert result.code == 2
    assert [(proof["project"], proof["verdict"]) for proof in proofs(result)] == [("good", "holds")]
    assert "hook-policy.yaml:1" in result.json["paths"][1]["error"]


def test_users_text_stays_text(repo, run, tmp_path):
    repo({".claude/settings.json": {}})
    command = "x '<script>\x1b[2J\n::error::y'"
    result = run("leaks --run", command, f"--also=html={tmp_path}/h", f"--also=github={tmp_path}/g")
    assert result.code == 1
    assert "\x1b" not in result.out and "<script>" not in (tmp_path / "h").read_text()
    assert "\n::error::y" not in result.out + (tmp_path / "g").read_text()


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ("--write ~/.ssh", "outside the project"),
        ('--run "echo \'"', "not a shell command"),
        ("--also sarf=x", "Did you mean 'sarif'"),
        ("--also json", "a format and a file"),
        ("--base HEAD --preview latest", "one at a time"),
    ],
)
def test_bad_options(repo, run, arguments, says):
    repo(project(SOUND))
    result = run(f"leaks {arguments}")
    assert result.code == 2 and says in result.err
