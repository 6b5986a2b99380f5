"""Whatever should have been read and was not is named, and is never a pass."""

import os
import subprocess

import pytest

SETTINGS = ".claude/settings.json"
EVENTS = {"PreToolUse": [{"matcher": "*", "hooks": [{"type": "command", "command": "echo no >&2; exit 2"}]}]}
GUARDED = {"hooks": EVENTS}
POLICY = "require:\n  guarded: [shell]\n"


def git(*arguments):
    subprocess.run(["git", *map(str, arguments)], check=True, capture_output=True)


@pytest.fixture
def closed(monkeypatch):
    """`closed(name)` takes the right to list a folder away. A mode would not stop root."""

    def close(name):
        def scandir(path, real=os.scandir):
            if os.path.normpath(path).endswith(name):
                raise PermissionError(13, "Permission denied", os.fspath(path))
            return real(path)

        monkeypatch.setattr(os, "scandir", scandir)

    return close


@pytest.mark.parametrize(
    "name", ["Hook-Policy.yaml", "hook-policy.YAML", "hook-policy.yaml.txt", "hooks-policy.yml", "hook-policy.json"]
)
def test_a_policy_under_a_near_name_is_refused(repo, run, name):
    repo({SETTINGS: GUARDED, name: {"require": {"fail_closed": True}} if "json" in name else POLICY})
    result = run()
    assert (result.code, name in result.err) == (2, True)


def test_a_near_name_that_is_read_or_is_no_policy_passes(repo, run):
    repo({SETTINGS: GUARDED, "hook-policy.json": {"deny": ["rm"]}, "hook-policy.md": POLICY, "hook-policy.yml": POLICY})
    assert run("--policy hook-policy.yml").code == 0
    repo({"hook-policy.yaml": "extends: hook-policy.yml\n"})
    assert run().code == 0
    repo({"hook-policy.yaml": POLICY})
    assert "merge it into" in run().err


def test_a_change_may_correct_the_policy_s_name(repo, run):
    repo({SETTINGS: GUARDED, "hook-policy.yml": POLICY}, commit=True)
    repo({"hook-policy.yml": None, "hook-policy.yaml": POLICY})
    assert run("--base HEAD").code == 0


def test_a_policy_that_links_to_nothing_is_refused(repo, run):
    (repo({SETTINGS: GUARDED}) / "hook-policy.yaml").symlink_to("shared/policy.yaml")
    result = run()
    assert (result.code, "hook-policy.yaml is a link" in result.err) == (2, True)


def test_a_folder_of_a_fleet_that_cannot_be_read_is_named(repo, run, closed):
    repo({f"open/{SETTINGS}": GUARDED, f"team/locked/{SETTINGS}": GUARDED})
    closed("locked")
    result = run("--recursive . --format json")
    assert (result.code, result.json["summary"]["broken"]) == (2, ["team/locked"])


def test_a_folder_of_configs_that_cannot_be_read_is_named(repo, run, closed):
    repo({SETTINGS: GUARDED, ".github/hooks/guard.json": "{}", "data/rows": ""})
    closed("data")
    assert run().code == 0
    closed(".github/hooks")
    result = run()
    assert (result.code, ".github/hooks cannot be read" in result.err) == (2, True)


def test_a_sparse_checkout_that_leaves_out_a_config_is_refused(repo, run):
    repo({SETTINGS: GUARDED, ".codex/hooks.json": GUARDED, f"app/{SETTINGS}": GUARDED, "docs/a": ""}, commit=True)
    git("sparse-checkout", "set", ".claude")
    result = run()
    assert (result.code, ".codex/hooks.json" in result.err) == (2, True)
    assert run("--target claude-code").code == 0
    git("sparse-checkout", "add", ".codex")
    assert run().code == 0
    assert run("--recursive . --format json").json["summary"]["broken"] == ["app"]


def test_base_compares_a_subfolder_inside_a_git_hook_of_a_worktree(repo, run, monkeypatch):
    root = repo({f"app/{SETTINGS}": GUARDED}, commit=True)
    git("worktree", "add", root.parent / "tree")
    monkeypatch.chdir(root.parent / "tree")
    monkeypatch.setenv("GIT_DIR", str(root / ".git/worktrees/tree"))
    monkeypatch.setenv("GIT_INDEX_FILE", str(root / ".git/worktrees/tree/index"))
    (root.parent / "tree/app" / SETTINGS).write_text("{}")
    assert run("app --base HEAD --format json").found("coverage-lost")


def test_base_follows_git_dir_where_the_work_tree_has_no_git_folder(repo, run, monkeypatch):
    root = repo({f"app/{SETTINGS}": GUARDED}, commit=True)
    (root / ".git").rename(root.parent / "store")
    monkeypatch.setenv("GIT_DIR", "../store")
    repo({f"app/{SETTINGS}": {}})
    assert run("app --base HEAD --format json").found("coverage-lost")


@pytest.mark.parametrize(
    "path",
    [
        SETTINGS,
        ".claude-plugin/plugin.json",
        ".codex/hooks.json",
        ".gemini/settings.json",
        ".cursor/hooks.json",
        ".github/hooks/a.json",
        ".qwen/settings.json",
    ],
)
def test_a_hooks_key_in_another_letter_case_is_one_error(repo, run, path):
    repo({path: {"Hooks": EVENTS}})
    result = run("--format json")
    errors = [finding for finding in result.findings if finding["severity"] == "error"]
    assert (result.code, [finding["file"] for finding in errors]) == (1, [path])


def test_a_config_in_another_letter_case_is_named(repo, run):
    repo({SETTINGS: GUARDED, ".Codex/Hooks.json": GUARDED})
    result = run("--format json")
    assert (result.code, result.found("hook-not-registered")[0]["file"]) == (1, ".Codex/Hooks.json")


@pytest.mark.parametrize("link", [".codex", ".claude/settings.local.json"])
def test_a_config_that_links_to_nothing_is_named(repo, run, link):
    (repo({SETTINGS: GUARDED}) / link).symlink_to("shared")
    result = run("--format json")
    assert (result.code, result.found("not-analysed")[0]["file"]) == (1, link)
