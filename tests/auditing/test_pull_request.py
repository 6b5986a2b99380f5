import json

import pytest
from policy_samples import CLAUDE, CODEX, DENY, GUARD, JSON_DENY, POLICY, RUN_GUARD, claude, config, group


@pytest.fixture
def change(repo, run):
    """Commit `before`, write `after` over it, and compare."""

    def change(before, after, arguments=""):
        repo(before, commit=True)
        repo(after)
        return run(f"--base HEAD --format json {arguments}")

    return change


def rules(findings):
    return {finding["rule"] for finding in findings}


class TestCoverage:
    @pytest.mark.parametrize(
        "after",
        [
            claude("Edit|Write"),
            claude("*", **{"async": True}),
            claude("*", **{"if": "Bash(git *)"}),
            claude("*", "hooks: {g: {command: guard.sh, role: observer}}"),
            {CLAUDE: None},
            {CLAUDE: "{"},
            {".claude/settings.local.json": {"disableAllHooks": True}},
            {"guard.sh": "exit 0\n"},
            {"guard.sh": None},
        ],
    )
    def test_a_lost_guard_fails(self, change, after):
        result = change(claude("*"), after)
        assert result.code == 1
        assert any("Bash" in finding["tools"] for finding in result.found("coverage-lost"))

    def test_each_tool_shows_its_old_coverage(self, change):
        tools = change(claude("*"), claude("Edit|Write")).json["projects"][0]["targets"][0]["tools"]
        bash = next(tool for tool in tools if tool["name"] == "Bash")
        assert (bash["before"], bash["coverage"]) == ("guarded", "uncovered")

    def test_a_renamed_script_loses_nothing(self, change):
        after = {CLAUDE: config(group("*", RUN_GUARD.replace("guard", "gate"))), "guard.sh": None, "gate.sh": GUARD}
        assert change(claude("*"), after).findings == []

    def test_a_guard_that_stops_failing_closed_is_new(self, change):
        def both(**settings):
            return {**claude(""), CLAUDE: config(group("*", RUN_GUARD, **settings), group("*", DENY))}

        assert change(both(onFailure="block"), both()).found("fail-open")

    def test_an_upgrade_of_the_target_is_compared_too(self, change):
        hooks = {"gate": {"pre_tool_execution": [group("write_file|delete_file|code_execution", JSON_DENY)]}}
        before = {".agents/hooks.json": hooks, POLICY: "targets: {antigravity: 05-2026}"}
        result = change(before, {POLICY: "targets: {antigravity: 09-2026}"})
        assert "replace_file_content" in result.found("coverage-lost")[0]["tools"]
        assert not result.found("policy-weakened")

    @pytest.mark.parametrize("path", ["app", f"app/{CLAUDE}"])
    def test_a_project_in_a_subfolder(self, change, path):
        before, after = (
            {f"app/{name}": text for name, text in claude(matcher).items()} for matcher in ("*", "Edit|Write")
        )
        assert change(before, after, path).found("coverage-lost")

    def test_a_fleet_finds_the_project_whose_config_was_deleted(self, change):
        before = {f"app/{name}": text for name, text in claude("*").items()}
        assert change(before, {f"app/{CLAUDE}": None}, "--recursive").found("coverage-lost")

    def test_a_config_in_no_known_place(self, change):
        result = change(
            {"x.json": config(group("*"))}, {"x.json": config(group("Write"))}, "x.json --target claude-code"
        )
        assert result.found("coverage-lost")


class TestOldDebt:
    def test_does_not_fail_when_its_lines_move(self, change):
        result = change(claude("Write"), {CLAUDE: "\n\n" + json.dumps(claude("Write")[CLAUDE])})
        assert (result.code, result.findings) == (0, [])
        assert "uncovered-tool" in rules(result.json["projects"][0]["existing"])

    def test_may_be_paid_in_part(self, change):
        policy = "require: {guarded: file-write}"
        assert change(claude("Write", policy), claude("Write|Edit", policy)).code == 0

    def test_a_second_copy_of_a_mistake_is_new(self, change):
        result = change({CLAUDE: config(group("bash"))}, {CLAUDE: config(group("bash"), group("bash"))})
        assert len(result.found("dead-matcher")) == 1

    def test_a_first_config_is_all_new(self, change):
        assert change({"README.md": ""}, {CLAUDE: config(group("bash"))}).code == 1

    def test_no_config_on_either_side(self, change):
        assert change({"README.md": ""}, {"README.md": "more"}).code == 3

    def test_a_change_may_mend_a_broken_policy(self, change):
        result = change(claude("*", "requires: {}"), {POLICY: "require: {}"})
        assert (result.code, "not valid" in result.json["projects"][0]["notices"][0]) == (0, True)


class TestPolicy:
    WAIVER = "waivers: [{rule: fail-open, reason: x, until: 2099-01-01}]"

    @pytest.mark.parametrize(
        ("before", "after"),
        [
            ("require: {guarded: [shell, file-write]}", "require: {guarded: [shell]}"),
            ("require: {guarded: shell}", None),
            ("require: {fail_closed: true}", ""),
            ("rules: {shell-bypass: error}", ""),
            (None, "rules: {dead-matcher: warning}"),
            (None, "rules: {policy-weakened: off}"),
            (None, "waivers: [{rule: policy-weakened, reason: hush}]"),
            (None, WAIVER),
            (WAIVER, WAIVER.replace("2099", "2100")),
            ("hooks: {g: {command: guard.sh, sees: shell}}", "hooks: {g: {command: guard.sh, role: guard}}"),
            ("hooks: {g: {command: guard.sh}}", ""),
            ("tests: [{write: .env, expect: blocked}]", "tests: [{write: .env, expect: runs}]"),
            ("targets: {claude-code: [2.1.240, latest]}", "targets: {claude-code: latest}"),
            ("platforms: [linux, windows]", "platforms: linux"),
            (None, "tools: {claude-code: {Bash: read}}"),
        ],
    )
    def test_weakening_is_a_warning(self, change, before, after):
        result = change(claude("*", before), {POLICY: after})
        assert [finding["severity"] for finding in result.found("policy-weakened")] == ["warning"]

    @pytest.mark.parametrize(
        ("before", "after"),
        [
            (None, "require: {guarded: shell}"),
            (WAIVER, WAIVER.replace("2099", "2098").replace("x", "better words")),
            ("hooks: {g: {command: guard.sh, sees: shell}}", "hooks: {h: {command: guard.sh, sees: shell}}"),
        ],
    )
    def test_anything_else_is_not(self, change, before, after):
        assert change(claude("*", before), {POLICY: after}).findings == []

    def test_a_change_cannot_switch_off_its_own_loss(self, change):
        result = change(claude("*"), {CLAUDE: None, POLICY: "rules: {coverage-lost: off}"})
        assert (result.code, {"coverage-lost", "policy-weakened"} <= rules(result.findings)) == (1, True)

    def test_a_loss_can_be_waived_in_the_open(self, change):
        result = change(claude("*"), {CLAUDE: None, POLICY: "waivers: [{rule: coverage-lost, reason: Agent retired}]"})
        assert (result.code, len(result.found("policy-weakened"))) == (0, 1)

    def test_a_central_file_inside_the_project_is_compared_too(self, change):
        before = {**claude("*"), "ci/central.yaml": ""}
        result = change(
            before, {CLAUDE: None, "ci/central.yaml": "rules: {coverage-lost: off}"}, "--policy ci/central.yaml"
        )
        assert (result.code, len(result.found("policy-weakened"))) == (1, 1)


@pytest.mark.parametrize(
    ("groups", "revoked"),
    [
        ([group("Bash|apply_patch")], True),
        ([group("Bash", onFailure="block")], True),
        ([{"hooks": []}, group("Bash")], True),
        ([group("Bash"), group("apply_patch")], False),
        ([group("Bash", timeout=600, note="ignored")], False),
    ],
)
def test_edits_that_end_the_trust_in_a_codex_hook(change, groups, revoked):
    result = change({CODEX: config(group("Bash"))}, {CODEX: config(*groups)})
    assert [finding["severity"] for finding in result.found("trust-required")] == ["warning"] * revoked
