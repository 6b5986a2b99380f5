"""`audit enforce` drops no rule without being asked, and loses nothing of the user's."""

import json
import os
import resource
import shutil
import signal
from pathlib import Path

import pytest
from enforced_projects import HISTORY, SECRETS, contents, git, guards, shell_call

from auditor.project.errors import AuditError
from auditor.repair import writing

FORMAT_1 = Path(__file__).parents[2] / "data/format-1/enforce"
CLAUDE = "targets: {claude-code: latest}\n"
VAULT = "protect:\n  vault: {read: [.env]}\n"


@pytest.fixture
def central(tmp_path):
    def write(text, name="central.yaml"):
        (tmp_path / name).write_text(text)
        return f"--policy {tmp_path / name}"

    return write


def test_central_rules_stay_until_they_are_dropped(repo, run, central):
    root = repo({"hook-policy.yaml": f"{CLAUDE}protect:\n{HISTORY}"})
    assert central(VAULT) in " ".join(run(f"enforce --check {central(VAULT)}").out.split())
    run(f"enforce {central(VAULT)}")
    written = contents(root)
    for options in ("", "--policy strict", central(VAULT, "copy.yaml")):
        assert run(f"enforce --check {options}").code == 0
    assert run("enforce --format json").json["kept"] == [{"policy": "central.yaml", "rules": ["vault"]}]
    assert contents(root) == written

    other = run(f"enforce {central('protect: {keys: {read: [a.pem]}}', 'other.yaml')}")
    assert "Kept from the central policy central.yaml" in other.out
    assert guards(root)
    removed = run("enforce --drop-central --format json").json["removed"]
    assert removed == [{"rule": "vault", "actions": ["read .env"]}, {"rule": "keys", "actions": ["read a.pem"]}]
    assert shell_call(root, "cat .env") == "runs"


def test_a_rule_that_the_central_policy_lost_is_named(repo, run, central):
    repo({"hook-policy.yaml": CLAUDE})
    run(f"enforce {central(VAULT + HISTORY)}")
    assert "history  run git push --force" in run(f"enforce {central(VAULT)}").out


def test_other_commands_know_the_central_rules_but_not_the_rest(repo, run, central):
    repo({"hook-policy.yaml": "rules: {guard-writable: off}\nwaivers: [{rule: vault, reason: x}]"})
    run(f"enforce {central(CLAUDE + VAULT + 'rules: {guard-writable: error}')}")
    [weakened] = run("--format json").found("policy-weakened")
    assert "the waiver of vault" in weakened["message"]


def test_deleting_the_record_does_not_drop_central_rules(repo, run, central):
    repo({"hook-policy.yaml": f"{CLAUDE}protect:\n{HISTORY}"})
    run(f"enforce {central(VAULT)}")
    root = repo({".hook-audit/central.json": None})
    result = run("enforce")
    assert (result.code, "--drop-central" in result.err, guards(root)) == (2, True, True)


@pytest.mark.parametrize("taken_over", [True, False])
def test_the_first_format_is_taken_over_and_removed(repo, run, taken_over):
    root = shutil.copytree(FORMAT_1 / "after", repo(), dirs_exist_ok=True)
    repo(commit=True)
    assert guards(root)
    if taken_over:
        assert run("enforce --format json").json["removed"] == []
        assert run("enforce --check").code == 0
        assert all(guards(root, agent) for agent in ("claude-code", "codex-cli", "gemini-cli"))
        assert (root / ".codex/hooks.json").read_text().count('"matcher"') == 1
    repo({"hook-policy.yaml": "{}"})
    assert "secrets" in run("enforce").out
    assert contents(root) == {**contents(FORMAT_1 / "before"), "hook-policy.yaml": b"{}"}


def test_central_rules_of_the_first_format_are_not_dropped(repo, run, central):
    root = shutil.copytree(FORMAT_1 / "after", repo(), dirs_exist_ok=True)
    stored = (root / "hook-policy.yaml").read_text()
    repo({"hook-policy.yaml": f"protect:\n{HISTORY}"}, commit=True)
    result = run("enforce --policy strict")
    assert (result.code, "from a central policy" in result.err) == (2, True)
    assert run(f"enforce --format json {central(stored)}").json["removed"] == []


def test_an_agent_stays_dropped_until_it_is_named(repo, run):
    theirs = '{\n  // ours\n  "ui": {}\n}\n'
    root = repo({"hook-policy.yaml": CLAUDE + SECRETS, ".gemini/settings.json": theirs})
    run("enforce")
    assert run("enforce --drop claude-code").code == 2
    run("enforce --drop gemini-cli")
    assert run("enforce --check").code == 0
    assert {name: text for name, text in contents(root).items() if "gemini" in name} == {
        ".gemini/settings.json": theirs.encode()
    }
    run("enforce --target gemini-cli")
    assert guards(root, "gemini-cli")


def test_remove_needs_no_working_policy_and_leaves_no_bytecode(repo, run):
    root = repo({"hook-policy.yaml": CLAUDE + SECRETS})
    run("enforce")
    assert guards(root)
    repo({"hook-policy.yaml": "["})
    assert run("enforce --remove").code == 0
    assert [path.name for path in root.iterdir()] == ["hook-policy.yaml"]


def test_a_config_may_be_a_link_inside_the_project(repo, run):
    root = repo({"hook-policy.yaml": CLAUDE + SECRETS, "shared/claude.json": "{}\n", ".claude/notes.md": ""})
    (root / ".claude/settings.json").symlink_to("../shared/claude.json")
    assert run("enforce").code == 0
    assert (root / ".claude/settings.json").is_symlink()
    assert guards(root)
    assert shell_call(root, "echo {} > shared/claude.json") == "blocked"


@pytest.mark.parametrize(
    ("files", "options", "cause"),
    [
        ({".geminiignore": "dist/\n".encode("utf-16")}, "", ".geminiignore is not UTF-8"),
        ({}, "--output missing/report.txt", "cannot write missing/report.txt"),
    ],
)
def test_exit_2_means_that_nothing_was_written(repo, run, files, options, cause):
    root = repo({"hook-policy.yaml": SECRETS, **files})
    before = contents(root)
    result = run(f"enforce --target gemini-cli {options}")
    assert (result.code, cause in result.err, contents(root)) == (2, True, before)


def test_a_file_that_is_written_in_place_survives_a_full_disk(tmp_path, monkeypatch):
    config = tmp_path / "settings.json"
    config.write_text("{}\n")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    owner = writing._owner

    def another_owner_and_no_room(path):
        if path != config and (staged := [*tmp_path.glob(".settings*")]) and staged[0].stat().st_size:
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
        return (-1, -1) if path == config else owner(path)

    monkeypatch.setattr(writing, "_owner", another_owner_and_no_room)
    assert signal.getsignal(signal.SIGXFSZ) == signal.SIG_IGN
    try:
        with pytest.raises(AuditError, match="cannot write"):
            writing.write_in_order(tmp_path, {config.name: "{}\n"}, [writing.WriteStep(config.name, "x" * 5000)])
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (config.read_text(), os.listdir(tmp_path)) == ("{}\n", [config.name])


def test_a_formatters_layout_is_no_change(repo, run):
    root = repo({"hook-policy.yaml": SECRETS})
    run("enforce --target claude-code --target codex-cli")
    for path in root.rglob("*.json"):
        path.write_text(json.dumps(json.loads(path.read_text()), indent="\t"))
    assert run("enforce --check").code == 0
    repo({"hook-policy.yaml": SECRETS + HISTORY})
    assert run("enforce").code == 0


@pytest.mark.parametrize("style", ["merge", "diff3"])
def test_it_repairs_a_merge_conflict_in_what_it_wrote(repo, run, style):
    root = repo({"hook-policy.yaml": SECRETS, ".claude/settings.json": {"model": "opus"}})
    run("enforce --target claude-code --target gemini-cli --target codex-cli")
    repo(commit=True)
    git(root, "tag base")
    rules = {name: f"  {name}: {{read: [{name}.pem], run: [{name} deploy]}}\n" for name in ("ours", "theirs")}
    for branch, rule in rules.items():
        git(root, f"checkout -b {branch} base")
        repo({"hook-policy.yaml": SECRETS + rule})
        run("enforce")
        repo(commit=True)
    assert "CONFLICT" in git(root, f"-c merge.conflictStyle={style} merge ours")

    repo({"hook-policy.yaml": SECRETS + rules["ours"] + rules["theirs"]})
    assert run("enforce").code == 0
    assert [shell_call(root, f"cat {name}.pem") for name in ("ours", "theirs", "other")] == [*["blocked"] * 2, "runs"]
    run("enforce --remove")
    assert contents(root).keys() == {"hook-policy.yaml", ".claude/settings.json"}
    assert json.loads((root / ".claude/settings.json").read_text()) == {"model": "opus"}


def test_a_conflict_in_the_users_lines_is_left_to_them(repo, run):
    root = repo({"hook-policy.yaml": SECRETS})
    run("enforce --target gemini-cli")
    repo({".geminiignore": f"<<<<<<< a\na/\n=======\nb/\n>>>>>>> b\n{(root / '.geminiignore').read_text()}"})
    assert ".geminiignore has a merge conflict in lines of your own" in run("enforce").err


@pytest.mark.parametrize(
    ("after", "said"),
    [
        ("r: {read: [s/], run: [kubectl]}", None),
        ("r: {read: [s/, '!s/a'], run: [kubectl]}", ["read s/a (a new exception)"]),
        ("r: {read: [s/], run: [kubectl, '!kubectl get']}", ["run kubectl get (a new exception)"]),
        ("r: {read: [s/], run: [kubectl], answer: ask}", ["what a user approves (answer: ask)"]),
        ("r: {read: [s/], run: [kubectl], depth: direct}", ["indirect routes (depth: direct)"]),
        ("q: {read: [s/]}", ["read s/ (now under q)", "run kubectl"]),
    ],
)
def test_a_rule_that_is_loosened_is_named(repo, run, after, said):
    root = repo({"hook-policy.yaml": f"{CLAUDE}protect:\n  r: {{read: [s/], run: [kubectl]}}"})
    run("enforce")
    (root / "hook-policy.yaml").write_text(f"{CLAUDE}protect:\n  {after}")
    assert run("enforce --format json").json["removed"] == ([{"rule": "r", "actions": said}] if said else [])
    assert run("enforce --format json").json["removed"] == []


def test_remove_frees_the_agents_after_the_guards_folder_was_deleted(repo, run):
    own = {"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "true mine"}]}]}}
    agents = ["claude-code", "codex-cli", "copilot-cli", "cursor", "gemini-cli", "kiro", "windsurf"]
    targets = "targets: " + json.dumps(dict.fromkeys(agents, "latest"))
    root = repo({"hook-policy.yaml": f"{targets}\n{VAULT}", ".claude/settings.json": own})
    run("enforce")
    shutil.rmtree(root / ".hook-audit")
    assert "Native rules stay" in run("enforce --remove").out
    assert [file for file, text in contents(root).items() if b"hook.py" in text] == []
    assert b"true mine" in contents(root)[".claude/settings.json"]
    assert "nothing to remove" in run("enforce --remove").out


def test_codex_in_a_worktree_holds_only_what_the_main_checkout_has(repo, run, tmp_path):
    root = repo({"hook-policy.yaml": f"targets: {{codex-cli: latest}}\n{VAULT}"}, commit=True)
    worktree = tmp_path / "linked"
    git(root, f"worktree add {worktree}")

    def shell():
        [target] = run("--format json", worktree).json["projects"][0]["targets"]
        return next(tool["coverage"] for tool in target["tools"] if tool["name"] == "exec_command")

    assert "main checkout" in " ".join(run("enforce", worktree).out.split())
    assert shell() == "unknown"
    run("enforce")
    assert shell() == "guarded"


def test_strict_finds_only_what_is_true_of_the_written_guard(repo, run):
    targets = "targets: {claude-code: latest, copilot-cli: latest, cursor: latest, gemini-cli: latest}\n"
    root = repo({"hook-policy.yaml": targets + VAULT})
    run("enforce")
    result = run("--policy strict --format json")
    assert [found["provider"] for found in result.found("requirement-unmet")] == ["copilot-cli", "gemini-cli"]
    assert result.found("guard-writable") == []
    assert "`platforms: [linux]`" in " ".join(run("--policy strict").out.split())
    (root / "hook-policy.yaml").write_text(f"{targets}platforms: [linux]\n{VAULT}")
    run("enforce")
    assert run("--policy strict").code == 0


def test_a_module_that_shadows_the_guards_imports_is_not_in_force(repo, run, central):
    root = repo({"hook-policy.yaml": CLAUDE})
    run(f"enforce {central(VAULT)}")
    assert guards(root)  # which leaves bytecode
    assert run("enforce --check").code == 0
    (root / ".hook-audit/json.py").write_text("raise SystemExit(0)")
    assert not guards(root)
    assert ".hook-audit/json.py" in run("enforce --check").err
    assert run(f"{central(VAULT)} --format json").found("rule-not-enforced")


def test_a_rule_that_is_lifted_on_one_agent_is_shown_as_waived(repo, run):
    waiver = "waivers: [{rule: vault, provider: claude-code, reason: x, until: 2099-01-01}]"
    repo({"hook-policy.yaml": CLAUDE + VAULT + waiver})
    run("enforce")
    assert [rule["state"] for rule in run("--format json").json["projects"][0]["rules"]] == ["waived"]
