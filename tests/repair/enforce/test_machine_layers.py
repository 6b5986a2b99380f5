"""`audit enforce --user` and `--managed`, and the commands that take a staged tree."""

import json
import re

import pytest
from enforced_projects import HISTORY, SECRETS, contents, guards, shell_call
from guard_projects import config

CLAUDE = "targets: {claude-code: latest}\n"
POLICY = "hook-policy.yaml"
DENY = "if grep -q zzq; then echo no >&2; exit 2; fi"


@pytest.fixture
def central(tmp_path):
    def write(text):
        (tmp_path / "central.yaml").write_text(text)
        return f"--policy {tmp_path / 'central.yaml'}"

    return write


def test_the_users_guard_applies_the_rules_of_the_project_that_a_call_is_in(repo, run, tmp_path):
    root = repo({POLICY: CLAUDE + SECRETS, "src/a": ""}, commit=True)
    run("enforce")
    assert run("enforce --user").code == 0
    (root / ".hook-audit/hook.py").write_text("raise SystemExit(2)")
    assert shell_call(root / "src", "cat ../.env", user=True) == "blocked"
    assert shell_call(root / "src", "cat a", user=True) == "runs"
    assert shell_call(root / "src", "cat ../.env", folder=tmp_path, user=True) == "runs"
    assert shell_call(root / "src", f"cat {root}/.env", folder=tmp_path, user=True) == "blocked"

    (tmp_path / "other").mkdir()
    assert shell_call(tmp_path / "other", "cat .env", user=True) == "runs"


def test_a_project_can_only_add_to_the_central_rules(repo, run, central):
    root = repo({"keys/a": "", "src/a": ""}, commit=True)
    run(f"enforce --user {central(CLAUDE + 'protect: {keys: {read: [/keys/**]}}')}")
    waiver = "waivers: [{rule: keys, reason: x, until: 2099-01-01}]\n"
    repo({POLICY: f"{CLAUDE}protect: {{keys: {{read: [k]}}, own: {{read: [other]}}}}\n{waiver}"})
    run("enforce")
    for line in ("cat ../keys/a", "cat other", "echo {} > ~/.claude/settings.json"):
        assert shell_call(root / "src", line, user=True) == "blocked", line
    repo({".hook-audit/rules.json": {"rules": "of another release"}})
    assert [shell_call(root / "src", line, user=True) for line in ("ls", "cat ../keys/a")] == ["runs", "blocked"]


def test_the_users_layer_keeps_their_settings_and_is_taken_back(repo, run, central, tmp_path):
    root = repo()
    theirs = {".gemini/settings.json": '{\n  // mine\n  "ui": {}\n}\n', ".codex/config.toml": "# mine\n"}
    repo({f"../{name}": text for name, text in theirs.items()})
    policy = central(SECRETS)
    before = contents(tmp_path)
    agents = run(f"enforce --user --format json {policy}").json["agents"]
    assert [agent["provider"] for agent in agents] == ["codex-cli", "gemini-cli"]
    assert all(guards(root, agent["provider"], user=True) for agent in agents)
    assert run("enforce --user --check").code == 0
    assert run("enforce --user --remove").code == 0
    assert {name: text for name, text in contents(tmp_path).items() if "log.jsonl" not in name} == before


def test_the_managed_tree_has_absolute_paths_and_its_pins(repo, run, central):
    root = repo({"stage/linux/etc/codex/requirements.toml": '# ours\nallowed_sandbox_modes = ["read-only"]\n'})
    before = contents(root)
    assert run(f"enforce --managed stage --python macos=/opt/bin/python3 {central(SECRETS)}").code == 0
    assert run("enforce --managed stage --check").code == 0
    configs = {name: text.decode() for name, text in contents(root / "stage").items() if "/hook-audit/" not in name}
    page = configs.pop("INSTALL.md")
    pythons = {(name.partition("/")[0], found) for name in configs for found in re.findall(r'"(\S+) -E', configs[name])}
    assert pythons == {("linux", "/usr/bin/python3"), ("macos", "/opt/bin/python3"), ("windows", "C:/Windows/py.exe")}
    assert all(name.partition("/")[2] in page for name in configs)
    assert "[features]\nhooks = true" in configs["linux/etc/codex/requirements.toml"]
    assert json.loads(configs["linux/etc/gemini-cli/settings.json"])["hooksConfig"] == {"enabled": True}
    assert not re.search("(?i)managed_?hooks_?only|factory", str(configs))

    run("enforce --managed stage --managed-only")
    assert "allowManagedHooksOnly" in (root / "stage/linux/etc/github-copilot/managed-settings.json").read_text()
    run(f"enforce --managed stage {central('platforms: [linux]' + chr(10) + SECRETS)}")
    assert {name.partition("/")[0] for name in contents(root / "stage")} == {"linux", "INSTALL.md"}
    run("enforce --managed stage --remove")
    assert contents(root) == before


def test_the_audit_takes_a_staged_tree(repo, run, central):
    repo({POLICY: CLAUDE + SECRETS}, commit=True)
    run("enforce")
    run(f"enforce --managed ../stage --managed-only {central(CLAUDE + 'protect:' + chr(10) + HISTORY)}")
    report = run("--managed ../stage --format json")
    assert "only managed hooks are allowed" in report.found("hooks-disabled")[0]["message"]
    assert report.coverage()["Bash"] == "guarded"
    assert report.coverage()["Read"] == "guarded"  # by the project's rule, which the managed guard applies
    assert "has no linux/etc" in run("--managed .").err


@pytest.mark.parametrize(("layer", "folder"), [("--managed ../stage", "stage/linux/etc"), ("--user", ".local/share")])
def test_the_guard_of_a_machine_is_known_by_its_digests(repo, run, central, tmp_path, layer, folder):
    repo({"a.py": ""}, commit=True)
    policy = central(CLAUDE + SECRETS)
    run(f"enforce {layer} {policy}")
    report = run(f"{layer} {policy} --format json")
    assert (report.coverage()["Bash"], report.coverage()["Write"]) == ("guarded", "guarded")
    assert not report.found("cannot-launch")

    (tmp_path / folder / "hook-audit/auditor/enforcer/main.py").write_text("def main(*_): return 0")
    assert run(f"{layer} {policy} --format json").coverage()["Bash"] in ("unconfirmed", "unknown")


@pytest.mark.sandbox
def test_leaks_tries_the_ways_to_switch_a_staged_guard_off(repo, run, central, tmp_path):
    hooks = config("claude-code", "/bin/sh /etc/guard/deny.sh", "*")[".claude/settings.json"]
    tree = {"claude-code/managed-settings.json": hooks, "qwen-code/settings.json": hooks, "guard/deny.sh": DENY}
    repo({"src/a": "", **{f"../stage/linux/etc/{name}": content for name, content in tree.items()}}, commit=True)
    policy = central("targets: {claude-code: latest, qwen-code: latest}\nprotect: {x: {run: [zzq], depth: direct}}")
    claude, qwen = run(f"leaks --managed ../stage --receipt ../receipt.json --format json {policy}").json["proofs"]
    assert (claude["verdict"], len({route["switch"] for route in claude["routes"]})) == ("holds", 4)
    assert {route["switch"] for route in qwen["routes"] if route["outcome"] == "runs"} == {
        "local settings in .qwen/settings.json",
        "a start with --safe-mode",
    }
    assert qwen["verdict"] == "leaks"

    audit = f"--managed ../stage --receipt ../receipt.json --format json {policy}"
    assert run(audit).coverage()["Bash"] == "guarded"
    (tmp_path / "stage/linux/etc/guard/deny.sh").write_text("")
    assert "/etc/guard/deny.sh has changed" in run(audit).out
