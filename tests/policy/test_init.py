import re
import shutil
from pathlib import Path

import pytest
import yaml
from policy_samples import CLAUDE, GEMINI, POLICY, claude, config, group

EXAMPLE = Path(__file__).parents[2] / "examples/multi-agent"


@pytest.mark.parametrize(
    "files",
    [
        claude("*", onFailure="block"),
        claude("Edit|Write"),
        {**claude("*"), GEMINI: config(group("*"), event="BeforeTool")},
        {CLAUDE: {}},
        {CLAUDE: "{"},
    ],
)
def test_the_new_policy_adds_no_finding_and_its_comments_are_valid(repo, run, files):
    root = repo(files)
    before = [finding | {"fix": ""} for finding in run("--format json").findings]  # a fix may cite the new rules
    assert run("init").code == 0
    assert [finding | {"fix": ""} for finding in run("--format json").findings] == before
    switched_on = re.sub(r"(?m)^( *)# (?=- |[a-z_-]+: )", r"\1", (root / POLICY).read_text())
    repo({POLICY: switched_on})
    assert (run().code < 2, len(yaml.safe_load(switched_on)["tests"])) == (True, 3)


def test_it_holds_the_project_to_what_it_does_today(repo, run):
    root = repo(claude("*", onFailure="block"))
    run("init")
    policy = yaml.safe_load((root / POLICY).read_text())
    assert policy["require"] == {"guarded": ["shell", "file-write"], "fail_closed": True}
    assert policy["hooks"] == {"guard": {"command": "guard.sh", "role": "guard", "sees": ["shell", "file-write"]}}
    repo({CLAUDE: claude("Edit|Write")[CLAUDE]})
    assert run().code == 1


def test_only_a_version_that_was_given_is_pinned(repo, run):
    repo(claude("*"))
    assert yaml.safe_load(run("init --dry-run").out)["targets"] is None
    pinned = run("init --dry-run --target claude-code@2.1.240").out
    assert yaml.safe_load(pinned)["targets"] == {"claude-code": ["2.1.240"]}


def test_an_existing_policy_is_replaced_only_by_force(repo, run):
    root = repo(claude("*", "not: valid"))
    assert (run("init").code, (root / POLICY).read_text()) == (2, "not: valid")
    assert (run("init --force").code, run().code) == (0, 0)


def test_no_configuration(repo, run):
    root = repo()
    assert (run("init").code, list(root.iterdir())) == (3, [])


def test_an_agent_that_is_named_without_a_config_or_a_version_gets_its_controls(repo, run):
    root = repo()
    assert run("init --target claude-code").code == 0
    assert yaml.safe_load((root / POLICY).read_text())["targets"] == {"claude-code": ["latest"]}
    assert (run("enforce").code, (root / CLAUDE).exists()) == (0, True)


def test_the_multi_agent_example_passes_its_audit_and_its_tests(repo, run):
    shutil.copytree(EXAMPLE, repo(), dirs_exist_ok=True)
    assert run("--fail-on warning").code == 0
    probed = run("probe --no-sandbox --format json")
    assert (probed.code, len({call["provider"] for call in probed.json["calls"]})) == (0, 4)
