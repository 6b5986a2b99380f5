import json

import pytest
from jsonschema import Draft202012Validator
from policy_samples import POLICY, claude

from auditor.catalog.library import Library
from auditor.policy.loading import load_policy
from auditor.project.resources import SCHEMAS
from auditor.project.view import Checkout


@pytest.fixture
def load(repo):
    return lambda files, central=None: load_policy(Checkout(repo(files)), central, Library())


def test_the_schema_is_a_valid_one():
    Draft202012Validator.check_schema(json.loads((SCHEMAS / "policy.schema.json").read_text()))


@pytest.mark.parametrize("text", ["", "# nothing yet\n", "---\n", "waivers:\nrequire:\nhooks:\nrules:\ntests:\n"])
def test_every_key_is_optional(load, text):
    policy = load({POLICY: text})
    assert (policy.guarded, policy.waivers, policy.levels) == ((), (), {})


def test_values_mean_what_was_typed(load):
    text = "targets: {claude-code: [2.10, latest]}\nrules: {fail-open: off}\nrequire: {guarded: shell}\n"
    policy = load({POLICY: ("\ufeff" + text).replace("\n", "\r\n")})
    assert policy.targets == {"claude-code": ("2.10", "latest")}
    assert (policy.levels, policy.guarded) == ({"fail-open": "off"}, ("shell",))


@pytest.mark.parametrize(
    ("text", "line", "hint"),
    [
        ("require:\n  fail_close: true\n", 2, "fail_closed"),
        ("require:\n  guarded:\n    - shell\n    - file_write\n", 4, "file-write"),
        ("\nrules:\n  shell-bypas: error\n", 3, "shell-bypass"),
        ("rules:\n  shell-bypass: warn\n", 2, "warning"),
        ("targets:\n  claude: latest\n", 2, "claude-code"),
        ("targets:\n  claude-code: banana\n", 2, "banana"),
        ("waivers:\n  - {rule: fail-open}\n", 2, "reason"),
        ("waivers:\n  - {rule: fail-open, reason: ' '}\n", 2, "reason"),
        ("waivers:\n  - {rule: fail-open, reasn: x}\n", 2, "Did you mean 'reason'"),
        ("waivers:\n  - {rule: fail-open, reason: x, until: 01/02/2027}\n", 2, "YYYY-MM-DD"),
        ("waivers:\n  - {rule: fail-open, reason: x, until: 2027-02-30}\n", 2, "calendar"),
        ("hooks:\n  cap: {command: a}\n  b: {command: b, after: [capp]}\n", 3, "'cap'"),
        ("hooks:\n  a: {command: a, after: b}\n  b: {command: b, after: a}\n", 2, "a after b after a"),
        ("tests:\n  - {expect: blocked}\n", 2, "'write'"),
        ("rules: {}\nrules: {}\n", 2, "line 1"),
        ("schema: 2\n", 1, "Choose from: 1."),
        ("rules:\n\tfail-open: off\n", 2, "not tabs"),
        ("rules:\n  fail-open: false\n", 2, "'false'"),
        ("tests:\n  - {shell: true, expect: runs}\n", 2, "in quotes"),
        ("extends: [strcit]\n", 1, "'strict'"),
        ("extends: [hook-policy.yaml]\n", 1, "loop"),
        ("extends: [missing.yaml]\n", 1, "does not exist"),
        ("- shell\n", 1, "mapping"),
    ],
)
def test_a_mistake_names_its_line_and_the_way_out(repo, run, text, line, hint):
    repo(claude("*", text))
    result = run()
    assert result.code == 2
    assert f"{POLICY}:{line}:" in result.err
    assert hint in result.err


def test_a_misnamed_policy_is_not_skipped_in_silence(repo, run):
    repo({**claude("*"), "hook-policy.yml": "extends: strict\n"})
    assert "rename it" in run().err


def test_extends_adds_requirements_and_the_later_level_wins(load):
    policy = load(
        {
            POLICY: "extends: ci/team.yaml\nrequire: {guarded: network, fail_closed: false}\nrules: {no-guards: off}",
            "ci/team.yaml": "extends: [strict, more.yaml]\nrules: {no-guards: error}\n",
            "ci/more.yaml": "rules: {fragile-path: note}\n",
        }
    )
    assert policy.guarded == ("shell", "file-write", "external", "network")
    assert policy.fail_closed is False
    assert policy.levels == {"fragile-path": "note", "no-guards": "off"}


@pytest.mark.parametrize("name", ["../outer.yaml", "{outer}", "~/outer.yaml", "link.yaml", "secrets.yaml", ".env"])
def test_extends_neither_leaves_the_project_nor_quotes_other_files(repo, run, tmp_path, name):
    outer = tmp_path / "outer.yaml"
    outer.write_text("rules: {hunter2: error}\n")
    files = {"secrets.yaml": "hunter2: hunter2\n", ".env": "KEY=hunter2\n"}
    root = repo({**claude("*", f"extends: ['{name.format(outer=outer)}']"), **files})
    (root / "link.yaml").symlink_to(outer)
    result = run("--user")
    assert result.code == 2
    assert "hunter2" not in result.out + result.err


class TestCentral:
    CENTRAL = (
        "extends: [../shared.yaml]\nrules: {shell-bypass: error}\nwaivable: [fragile-path]\n"
        "hooks: {secrets: {command: guard.sh, sees: [shell]}}\n"
    )

    @pytest.fixture
    def under(self, load, tmp_path):
        (tmp_path / "shared.yaml").write_text("require: {guarded: [shell], fail_closed: true}\n")
        (tmp_path / "org").mkdir()
        (tmp_path / "org/central.yaml").write_text(self.CENTRAL)
        return lambda text: load({POLICY: text}, "../org/central.yaml")

    @pytest.mark.parametrize(
        "attempt",
        [
            "rules: {shell-bypass: warning}",
            "rules: {dead-matcher: off}",
            "require: {fail_closed: false}",
            "waivers: [{rule: requirement-unmet, reason: later}]",
            "hooks: {secrets: {command: other.sh}}",
            "hooks: {secrets: {command: guard.sh, role: observer}}",
            "hooks: {secrets: {command: guard.sh, providers: [cursor]}}",
            "tools: {claude-code: {Bash: read}}",
            "waivable: [no-guards]\nwaivers: [{rule: no-guards, reason: later}]",
        ],
    )
    def test_an_attempt_to_weaken_is_ignored_and_reported(self, under, attempt):
        policy = under(attempt)
        assert [(finding.rule, finding.file) for finding in policy.ignored] == [("policy-weakened", POLICY)]
        assert (policy.levels, policy.fail_closed, policy.waivers) == ({"shell-bypass": "error"}, True, ())
        named = policy.hooks["secrets"]
        assert (named.command, named.must_block, named.providers) == ("guard.sh", True, ())
        assert not policy.tools.get("claude-code")

    def test_a_repository_may_add(self, under):
        policy = under(
            "require: {guarded: [file-write]}\nrules: {no-guards: error}\n"
            "hooks: {secrets: {command: guard.sh, sees: [file-write]}}\n"
            "waivers: [{rule: fragile-path, reason: one machine}]\n"
        )
        assert policy.ignored == ()
        assert policy.guarded == policy.hooks["secrets"].sees == ("shell", "file-write")
        assert (policy.levels["no-guards"], len(policy.waivers)) == ("error", 1)

    def test_naming_the_repositorys_own_file_does_not_make_it_central(self, load):
        policy = load({POLICY: "waivers: [{rule: fail-open, reason: accepted}]"}, POLICY)
        assert (policy.ignored, len(policy.waivers)) == ((), 1)

    def test_an_unknown_name(self, repo, run):
        repo(claude("*"))
        result = run("--policy stict")
        assert (result.code, "'strict'" in result.err) == (2, True)
