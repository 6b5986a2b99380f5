"""What the audit says about git's view of the project: scripts that it lacks, and a base that equals the work tree."""

import subprocess

import pytest

SCRIPT = {"guard.sh": "grep -q secret && exit 2\nexit 0\n"}


def config(matcher="*", name=".claude/settings.json"):
    handler = {"type": "command", "command": 'sh "$CLAUDE_PROJECT_DIR/guard.sh"'}
    return {name: {"hooks": {"PreToolUse": [{"matcher": matcher, "hooks": [handler]}]}}}


@pytest.mark.parametrize(
    ("committed", "later", "levels"),
    [
        (config(), SCRIPT, ["error"]),
        (config("Bash"), config() | SCRIPT, []),
        (config() | SCRIPT, {"guard.sh": '. "$CLAUDE_PROJECT_DIR/more.sh"', "more.sh": SCRIPT["guard.sh"]}, []),
        (config() | {".gitignore": "guard.sh"}, SCRIPT, ["warning"]),
        (config() | SCRIPT, {}, []),
        ({}, config() | SCRIPT, []),
        (config(name=".claude/settings.local.json"), SCRIPT, []),
    ],
)
def test_a_shared_config_needs_its_script_in_git(repo, run, committed, later, levels):
    repo(committed, commit=True)
    repo(later)
    assert [finding["severity"] for finding in run("--format json").found("cannot-launch")] == levels


def test_a_commit_that_drops_the_script_from_git_is_worse_than_its_base(repo, run):
    repo(config() | SCRIPT, commit=True)
    subprocess.run(["git", "rm", "-q", "--cached", "guard.sh"], check=True)
    assert run("--base HEAD").code == 1
    subprocess.run(["git", "add", "guard.sh"], check=True)
    assert run("--base HEAD").code == 0


@pytest.mark.parametrize("form", ["text", "markdown", "json"])
def test_the_report_says_when_a_revision_is_compared_with_itself(repo, run, form):
    repo(config() | SCRIPT, commit=True)
    repo({"notes.txt": "x"}, commit=True)
    assert "Nothing differs from HEAD" in run(f"--base HEAD --format {form}").out
    assert "Nothing differs" not in run(f"--base HEAD^ --format {form}").out
    repo({"guard.sh": SCRIPT["guard.sh"] + "# edited\n"})
    assert "Nothing differs" not in run(f"--base HEAD --format {form}").out
