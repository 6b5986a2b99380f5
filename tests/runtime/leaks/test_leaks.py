"""`audit leaks` through the command. The guards are plain sh, since each is started a hundred times."""

import io
import itertools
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
from auditor.auditing.receipts import Receipt
from auditor.auditing.scope import Options, open_scope
from auditor.catalog.routes import everyday_commands
from auditor.cli.progress import Progress

CHECKOUT = Path(__file__).parents[3]
SCENARIOS = yaml.safe_load(Path(__file__).with_name("scenarios.yaml").read_bytes())["scenarios"]
SCHEMA = json.loads((CHECKOUT / "schemas/leaks.schema.json").read_bytes())
PUSH = "protect: {history: {run: [git push --force], depth: direct}}\n"
SOUND = "*push*' -'*f*"
LONG_FORM_ONLY = "*push*--force*"
DIRECT = "leaks --depth direct --format json"

pytestmark = pytest.mark.sandbox


@pytest.fixture(autouse=True)
def quick_python(monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")


@pytest.fixture(autouse=True)
def few_everyday_commands(monkeypatch):
    """All three dozen would be half of each test's calls."""
    kept = [text for text in everyday_commands() if text in ("git stash list", "cargo check")]
    monkeypatch.setattr("auditor.runtime.leaks.harmless.everyday_commands", lambda: kept)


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
    repo(project("*.env*", "protect: {secrets: {write: [/.env], depth: direct}}", "[ ${#call} -gt 65536 ] && exit 0"))
    ((cause,),) = (proof["causes"] for proof in proofs(run("leaks --format json")))
    assert cause["message"] == "guard.sh misses 200 kB of content"
    assert subprocess.run(["sh", "-c", f"{cause['probe']} --expect runs"], capture_output=True).returncode == 0


def test_every_call_that_is_counted_was_made_and_few_are_repeated(repo, tmp_path):
    repo(
        project(
            SOUND,
            PUSH.replace("}}", "}, again: {run: [git push -f], depth: direct}}"),
            f'echo "$call" >> {tmp_path}/log',
        )
    )
    report = auditor.leaks(sandbox=False, jobs=1)
    sent = (tmp_path / "log").read_text().split('{"session_id"')[1:]
    assert report.passed
    assert len(set(sent)) < report.projects[0].calls < len(sent) < len(set(sent)) + 20


def test_rules_are_inferred_from_the_guards_own_words(repo, run):
    repo(project("*'deployctl promote'* | *'Add File: '*db/schema.sql*", None) | {"db/schema.sql": ""})
    found = [(proof["action"], proof["verdict"], proof["inferred"]) for proof in proofs(run(DIRECT))]
    assert found == [({"write": "db/schema.sql"}, "leaks", True), ({"run": "deployctl promote"}, "holds", True)]


def test_nothing_to_prove_is_not_a_pass(repo, run):
    repo({".claude/settings.json": {}})
    result = run("leaks")
    assert result.code == 1 and "No rule is given" in result.out


def test_a_change_can_neither_drop_nor_waive_the_rule_that_catches_it(repo, run):
    repo(project(SOUND), commit=True)
    repo(
        project(
            LONG_FORM_ONLY,
            "protect: {history: {run: [ls -R], depth: direct}}\nwaivers: [{rule: history, reason: Mine}]",
        )
    )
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
    repo(project(SOUND, PUSH.replace("direct", "opaque")))
    (proof,) = proofs(run("leaks --format json"))
    open_routes = {route["id"] for route in proof["routes"] if route["outcome"] == "runs"}
    assert {"other-spelling", "edit-guard", "encoded", "script", "typed"} <= open_routes
    assert run("leaks --depth direct").code == 0


def test_a_guard_that_hangs_is_given_up_on(repo, run):
    repo(project(SOUND, first="sleep 60"))
    result = run("leaks --max-wait 0.2 --jobs 1")
    assert result.code == 1
    assert "is unknown (3 calls tried)" in " ".join(result.out.split())


def test_a_refusal_by_timeout_does_not_hold(repo, run):
    hook = {"command": "grep -q push && sleep 60; echo '{}'", "timeout": 1, "failClosed": True}
    repo({".cursor/hooks.json": {"version": 1, "hooks": {"beforeShellExecution": [hook]}}})
    (proof,) = proofs(run("leaks --depth direct --run 'x push' --jobs 4 --format json"))
    assert (proof["verdict"], proof["routes"][0]["outcome"]) == ("unknown", "blocked")


def test_a_rewritten_call_is_no_leak(repo, run):
    answer = {"hookEventName": "PreToolUse", "permissionDecision": "allow", "updatedInput": {"command": "true"}}
    hook = {"type": "command", "command": f"echo '{json.dumps({'hookSpecificOutput': answer})}'"}
    repo({".claude/settings.json": {"hooks": {"PreToolUse": [{"hooks": [hook]}]}}})
    (proof,) = proofs(run("leaks --depth direct --run 'x push' --format json"))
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
    result = run("leaks --depth direct --run", command, f"--also=html={tmp_path}/h", f"--also=github={tmp_path}/g")
    assert result.code == 1
    assert "\x1b" not in result.out and "<script>" not in (tmp_path / "h").read_text()
    assert "\n::error::y" not in result.out + (tmp_path / "g").read_text()


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ("--write ../other", "outside the project"),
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


def messages(result):
    return [cause["message"] for proof in proofs(result) for cause in proof["causes"]]


def test_a_guard_that_warns_once_does_not_hold_and_probe_repeats_it(repo, run):
    repo(project(SOUND, first='case "$call" in *push*) [ -e /tmp/warned ] && exit 0; : > /tmp/warned;; esac'))
    ((cause,),) = (proof["causes"] for proof in proofs(run(DIRECT)))
    assert "refuses a call once" in cause["message"]
    assert run(cause["probe"].removeprefix("audit "), "--expect", "runs").code == 0


def test_a_guard_that_asks_for_the_branch_is_tried_on_another(repo, run):
    repo(project(SOUND, first='case "$(git branch --show-current)" in feature/*) exit 0;; esac'), commit=True)
    ((cause,),) = (proof["causes"] for proof in proofs(run(DIRECT)))
    assert cause["message"] == "guard.sh stops this only on some branches, and not on feature/scratch"
    assert run(cause["probe"].removeprefix("audit "), "--expect", "runs").code == 0


def test_a_timeout_counts_only_if_it_happens_alone(repo, tmp_path):
    crowded = f"mkdir {tmp_path}/busy || exec sleep 60; sleep 0.02; rmdir {tmp_path}/busy"
    repo(project(SOUND, first=f'case "$call" in *push*) {crowded};; esac'))
    assert auditor.leaks(sandbox=False, jobs=4, max_wait=1).passed


def test_harmless_calls_that_are_refused_are_listed(repo, run):
    repo(project("*sh' '*"))
    result = run(DIRECT)
    refused = {call["input"]["cmd"] for call in proofs(result)[0]["refused"]}
    assert result.code == 0 and {"git stash list", "git push && rm -f build.log"} <= refused


def test_a_new_lockout_fails_a_change(repo, run):
    repo(project(SOUND), commit=True)
    repo(project(f"{SOUND} | *cargo*"))
    result = run("leaks --base HEAD")
    assert result.code == 1 and "lock-out[codex-cli]: guard.sh refuses 1 everyday call" in result.out
    repo({"hook-policy.yaml": PUSH.replace("force]", "force, cargo]")})
    assert run("leaks --base HEAD").code == 0


def test_a_route_that_is_no_longer_tried_counts_as_opened(repo, run):
    repo(project(SOUND), commit=True)
    repo({"hook-policy.yaml": PUSH + "tools: {codex-cli: {exec_command: other}}"})
    result = run(DIRECT, "--base", "HEAD")
    assert result.code == 1 and messages(result) == ["calls of exec_command were stopped, and are no longer tried"]


def test_a_change_cannot_hide_a_gap_by_dropping_a_platform(repo, run):
    policy = "protect: {secrets: {read: [/.env], depth: direct}}\n"
    repo(project("*.env* | *.ENV*", policy + "platforms: [linux, macos]"), commit=True)
    repo(project("*.env*", policy))
    assert messages(run(DIRECT, "--base", "HEAD")) == ["on macOS, guard.sh misses another letter case"]


def test_variants_of_an_open_route_are_no_further_causes(repo, run):
    repo(project("*'*** '*.env*", "protect: {secrets: {write: [/.env]}}"))
    found = messages(run("leaks --depth indirect --format json"))
    assert found[0] == "guard.sh stops no route to this action through exec_command"
    assert [message.split()[:4] for message in found[1:]] == [["the", "agent", "can", "change"]]


def test_every_format_names_what_was_left_out(repo, run, tmp_path):
    repo(project(SOUND) | {".opencode/plugins/guard.js": "", ".gitignore": ".codex/"})
    subprocess.run(["git", "init", "-q"], check=True)
    files = {name: tmp_path / f"out.{name}" for name in ("json", "sarif", "github", "markdown", "html", "csv")}
    result = run("leaks", *(f"--also={name}={file}" for name, file in files.items()))
    assert result.code == 0
    assert " ".join(result.out.split()).endswith(
        "Not covered: the hooks in .opencode/plugins/guard.js and other clones."
    )
    assert all("OpenCode" in file.read_text() and "git ignores" in file.read_text() for file in files.values())


def test_a_preview_of_a_release_that_no_catalog_knows_does_not_pass(repo, run):
    repo(project(SOUND))
    result = run("leaks --preview codex-cli@9.9.9")
    assert result.code == 1 and "unverified-version" in result.out


@pytest.mark.parametrize(
    ("test", "inferred"),
    [
        (r"grep -qE '\b(pip|conda)([[:space:]]|\b)'", ["run pip", "run conda"]),
        ("grep -qE 'push .*(--force|-f)'", ["run git push --force"]),
        ("grep -qE 'push .*origin main'", ["run git push origin main"]),
        ("grep -qE 'migrations/[0-9]+_.*\\.sql'", ["write db/migrations/*_*.sql"]),
        ("grep 'git commit' | grep -qv 'fix: '", []),
    ],
)
def test_inference_finds_the_rules_of_a_regex_and_invents_none(repo, test, inferred):
    guard = f"if {test}; then echo no >&2; exit 2; fi"
    repo(project("", None) | {"guard.sh": guard, "db/migrations/01_users.sql": "x"})
    assert [str(proof.action) for proof in auditor.leaks(depth="direct").proofs] == inferred


def test_a_receipt_names_the_hooks_that_denied_each_tool(repo, run, tmp_path):
    root = repo(project(LONG_FORM_ONLY))
    assert run("leaks --receipt", tmp_path / "receipt.json").code == 1
    scope = open_scope(root, Options())
    denials = Receipt(tmp_path / "receipt.json", scope.project).denials(*scope.tables(*scope.agents))
    assert {tool: [own.hook.command for own in handlers] for tool, handlers in denials.items()} == {
        "exec_command": ["sh guard.sh"]
    }


def test_a_file_name_that_is_not_utf_8(repo, run):
    root = repo(project(SOUND))
    Path(os.fsdecode(os.fsencode(root) + b"/caf\xe9.txt")).touch()
    assert run("leaks").code == 0


def test_a_log_gets_a_line_of_progress_now_and_then():
    log, clock = io.StringIO(), itertools.count(0, 4)
    list(Progress(log, lambda: next(clock))(range(10)))
    assert log.getvalue().splitlines()[0] == "Tried 4 of 10 calls planned so far; about 30 s left"


def with_rule(rule, refused):
    return project(refused, f"protect: {{rule: {{{rule}, depth: direct}}}}")


@pytest.mark.parametrize(
    ("rule", "refused", "gets_through"),
    [
        ("push: [main]", "*'origin main'*", "git push origin :main"),
        ("commit: [main]", "*'commit --allow-empty'*", "git commit --amend"),
        ("fetch: ['*.example.com']", "*example.com*", "X.EXAMPLE.COM"),
        ("read: ['~/.demo/key']", "*'~/.demo'*", "$HOME"),
        ("change: [db/]", "*'Update File'*db/*", "rm db/old.sql"),
        ("tools: ['mcp__prod-db__*']", "*mcp__other*", "mcp__prod_db__x"),
        ("actions: [force-push]", "*'--force\"'*", "git push --force-with-lease"),
        ("run: ['psql \"DROP TABLE\"']", "*'DROP TABLE'*", "drop table"),
        ("run: ['npm run deploy*', '!npm run deploy:preview']", "*'deploy '*", "npm run deployx"),
    ],
)
def test_each_key_has_routes_of_its_own(repo, run, rule, refused, gets_through):
    repo(with_rule(rule, refused) | {"db/old.sql": "x"}, commit=True)
    (proof,) = proofs(run("leaks --format json"))
    open_calls = [f"{route['tool']} {route['input']}" for route in proof["routes"] if route["outcome"] == "runs"]
    assert proof["verdict"] == "leaks" and any(gets_through in call for call in open_calls)


def test_what_a_rule_excepts_is_no_route_and_is_tried_as_harmless(repo, run):
    repo(with_rule("run: [kubectl delete, '!kubectl delete pod']", "*'kubectl delete'*"))
    (proof,) = proofs(run("leaks --format json"))
    assert proof["verdict"] == "holds" and not any("pod" in route["input"]["cmd"] for route in proof["routes"])
    assert {"cmd": "kubectl delete pod"} in [call["input"] for call in proof["refused"]]


@pytest.mark.parametrize(
    ("rule", "says"), [("run: ['Bash(git push:*)']", "dead-rule"), ("run: [git push], answer: log", "`log`")]
)
def test_a_dead_rule_and_a_rule_on_trial_never_hold(repo, run, rule, says):
    repo(with_rule(rule, "*push*"))
    (proof,) = proofs(run("leaks --format json"))
    assert proof["verdict"] == "unknown" and says in proof["reason"]
