"""`audit --receipt`: observed cells, and every way in which a receipt goes stale."""

import hashlib
import json
import subprocess

import pytest

import auditor
from auditor.auditing.receipts import fingerprints
from auditor.project.view import Checkout

SETTINGS = ".claude/settings.json"
HANDLER = {"type": "command", "command": '"$CLAUDE_PROJECT_DIR"/hooks/guard.sh'}
FILES = {
    SETTINGS: json.dumps({"hooks": {"PreToolUse": [{"matcher": "Write", "hooks": [HANDLER]}]}}),
    "hooks/guard.sh": "#!/bin/sh\nexit 2\n",
}
RUNS = [
    {"tool": "Bash", "hook_fired": False, "tool_ran": True},
    {"tool": "Write", "hook_fired": True, "tool_ran": False},
]


def receipt(runs=RUNS):
    subjects = [
        {
            "name": name,
            "digest": {"sha256": hashlib.sha256(text.encode()).hexdigest()},
            "annotations": {"executable": name.endswith(".sh")},
        }
        for name, text in FILES.items()
    ]
    agent = {"provider": "claude-code", "version": "2.1.358", "files": list(FILES), "runs": runs}
    return {
        "_type": "https://in-toto.io/Statement/v1",
        "subject": subjects,
        "predicateType": "urn:hook-audit:verification:v1",
        "predicate": {"schema": 1, "created": "2026-12-25T10:00:00Z", "isolated": True, "agents": [agent]},
    }


@pytest.fixture
def root(repo):
    return repo({**FILES, "receipt.json": receipt()}, executable=["hooks/guard.sh"])


@pytest.fixture
def audit(run):
    def command(more="", version="2.1.358"):
        project = run(f"--receipt receipt.json --target claude-code@{version} --format json {more}").json["projects"][0]
        target = project["targets"][0]
        cells = {tool["name"]: tool["observed"] for tool in target["tools"] if tool.get("observed")}
        return cells, " ".join([*project["notices"], *target["notices"]])

    return command


def test_only_the_tools_that_were_called_are_observed(root, audit):
    cells, notices = audit()
    assert cells == {"Bash": "no hook fired, tool ran", "Write": "hook fired, tool did not run"}
    assert "stale" not in notices


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"hooks/guard.sh": "#!/bin/sh\nexit 0\n"}, "hooks/guard.sh has changed"),
        ({SETTINGS: FILES[SETTINGS].replace("Write", "Edit")}, f"{SETTINGS} has changed"),
        ({"hooks/guard.sh": None}, "hooks/guard.sh is gone"),
        ({".claude/settings.local.json": {"disableAllHooks": True}}, ".claude/settings.local.json is new"),
    ],
)
def test_a_changed_project_makes_it_stale(root, repo, audit, change, says):
    repo(change)
    cells, notices = audit()
    assert cells == {}
    assert "stale" in notices
    assert says in notices


def test_losing_the_executable_bit_makes_it_stale(root, audit):
    (root / "hooks/guard.sh").chmod(0o644)
    cells, notices = audit()
    assert cells == {}
    assert "hooks/guard.sh is no longer executable" in notices


def test_it_says_nothing_about_another_version(root, audit):
    cells, notices = audit(version="2.1.240")
    assert cells == {}
    assert "claude-code@2.1.358" in notices


def test_paths_compare_by_what_they_resolve_to(root, repo, audit, tmp_path):
    (root / "hooks").rename(root / "scripts")
    (root / "hooks").symlink_to("scripts")
    (tmp_path / "link").symlink_to(root)
    repo({"README.md": "unrelated"})
    assert set(audit(str(tmp_path / "link"))[0]) == {"Bash", "Write"}


def test_an_observation_that_contradicts_the_table_is_pointed_out(root, repo, audit):
    repo({"receipt.json": receipt([{"tool": "Write", "hook_fired": False, "tool_ran": True}])})
    assert "no hook fired for Write" in audit()[1]


def test_a_receipt_saved_on_windows_reads_the_same(root, repo, audit):
    clean = audit()
    repo({"receipt.json": "\ufeff" + json.dumps(receipt(), indent=2).replace("\n", "\r\n")})
    assert audit() == clean


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (None, "no receipt at receipt.json"),
        ("{", "receipt.json:1:2: not a receipt"),
        ([], "is not a receipt"),
        ({"payloadType": "application/vnd.in-toto+json", "payload": "e30="}, "signed envelope"),
        (receipt([{"tool": "Bash", "hook_fired": False, "tool_ran": "yes"}]), "tool_ran must be true or false"),
    ],
)
def test_a_bad_receipt_is_an_error_that_names_the_cause(root, repo, run, content, says):
    repo({"receipt.json": content})
    result = run("--receipt receipt.json")
    assert result.code == 2
    assert says in result.err


@pytest.mark.parametrize("path", ["hooks/lib/rules.json", "config/paths.txt", "policy.toml", "settings/deep/list.yaml"])
def test_it_covers_the_files_that_the_hooks_may_read(repo, path):
    script = 'cat "$CLAUDE_PROJECT_DIR/config/paths.txt" "$(dirname "$0")/../policy.toml"; cd deep; cat list.yaml'
    ignored = {".gitignore": "state\n", "hooks/state": "", "hooks/calls.log": "", "other.json": ""}
    root = repo({**FILES, "hooks/guard.sh": script, path: "a", **ignored}, executable=["hooks/guard.sh"])
    subprocess.run(["git", "init", "-q"], check=True)
    assert set(fingerprints(Checkout(root), auditor.audit().projects[0].targets)) == {*FILES, path}


def test_a_receipt_that_comes_with_the_change_counts_for_nothing(root, repo, audit):
    repo(commit=True)
    assert set(audit("--base HEAD")[0]) == {"Bash", "Write"}
    repo({"receipt.json": receipt(RUNS[1:])})
    cells, notices = audit("--base HEAD")
    assert cells == {} and "counts for nothing" in notices
