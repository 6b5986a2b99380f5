import pytest
from policy_samples import CLAUDE, CODEX, DENY, GEMINI, GUARD, POLICY, RUN_GUARD, claude, config, group

NAMED = "hooks: {secrets: {command: guard.sh, sees: [file-write, shell]}}\n"
SHELL = "require: {guarded: [shell]}\n"


@pytest.fixture
def audit(repo, run):
    def audit(files, arguments=""):
        repo(files)
        return run(f"--format json {arguments}")

    return audit


class TestRequirements:
    def test_met(self, audit):
        assert audit(claude("*", onFailure="block"), "--policy strict").code == 0

    def test_an_unguarded_effect_is_one_finding(self, audit):
        result = audit(claude("Edit|Write", SHELL))
        [finding] = result.found("requirement-unmet")
        assert (result.code, finding["file"], "Bash" in finding["tools"]) == (1, CLAUDE, True)
        assert not result.found("shell-bypass")

    @pytest.mark.parametrize("handler", [group("*", "cat >> log"), group("*", **{"if": "Bash(git *)"})])
    def test_a_logger_or_a_conditional_guard_does_not_meet_it(self, audit, handler):
        unmet = audit({CLAUDE: config(handler), POLICY: SHELL}).found("requirement-unmet")
        assert any("Bash" in finding["tools"] for finding in unmet)

    def test_a_rejected_file_does_not_also_report_its_tools(self, audit):
        result = audit({CLAUDE: "{", POLICY: SHELL + NAMED})
        assert [finding["rule"] for finding in result.findings if finding["severity"] == "error"] == ["config-rejected"]

    def test_switching_off_the_cause_does_not_meet_the_requirement(self, audit):
        assert audit({CLAUDE: "{", POLICY: SHELL + "rules: {config-rejected: off}"}).found("requirement-unmet")

    def test_fail_closed_names_the_switch(self, audit):
        [finding] = audit(claude("*"), "--policy strict").found("requirement-unmet")
        assert '"onFailure": "block"' in finding["fix"]

    def test_fail_closed_where_no_setting_exists(self, audit):
        result = audit({GEMINI: config(group("*"), event="BeforeTool")}, "--policy strict")
        [finding] = result.found("requirement-unmet")
        assert "Hooks cannot meet this" in finding["fix"]
        assert not result.found("fail-open")

    def test_a_teams_own_tool_is_required_too(self, audit):
        policy = "tools: {claude-code: {mcp__git__merge: external}}\nrequire: {guarded: external}"
        [finding] = audit(claude("Bash", policy)).found("requirement-unmet")
        assert finding["tools"] == ["mcp__git__merge"]

    def test_each_version_is_checked(self, audit):
        policy = "targets: {claude-code: [2.1.240, latest]}\nrequire: {fail_closed: true}"
        unmet = audit(claude("*", policy, onFailure="block")).found("requirement-unmet")
        assert [finding["version"] for finding in unmet] == ["2.1.240"]


class TestNamedHooks:
    def test_another_guard_does_not_stand_in(self, audit):
        files = {**claude("", NAMED), CLAUDE: config(group("Edit|Write", RUN_GUARD), group("*", DENY))}
        errors = [finding for finding in audit(files).found("requirement-unmet") if finding["severity"] == "error"]
        assert [finding["tools"][0] for finding in errors] == ["NotebookEdit", "Bash"]

    def test_it_must_be_registered_with_the_agents_that_it_is_for(self, audit):
        files = {**claude("*", NAMED), GEMINI: config(group("*"), event="BeforeTool")}
        assert [finding["provider"] for finding in audit(files).found("requirement-unmet")] == ["gemini-cli"]
        assert audit({POLICY: NAMED.replace("sees", "providers: claude-code, sees")}).code == 0

    def test_an_observer_is_never_a_guard(self, audit):
        result = audit(claude("*", "hooks: {log: {command: guard.sh, role: observer}}"))
        assert result.coverage()["Bash"] == "observed"

    def test_a_guard_after_the_tool_cannot_block(self, audit):
        result = audit({**claude("", NAMED), CLAUDE: config(group("*", RUN_GUARD), event="PostToolUse")})
        assert [finding["rule"] for finding in result.findings if finding["severity"] == "error"] == ["cannot-block"]

    def test_a_guard_that_never_denies(self, audit):
        result = audit({**claude("*", "hooks: {g: {command: guard.sh, role: guard}}"), "guard.sh": "exit 0\n"})
        assert "cannot deny" in result.found("requirement-unmet")[0]["message"]

    def test_an_async_guard_is_reported_once(self, audit):
        assert len(audit(claude("*", NAMED, **{"async": True})).found("cannot-block")) == 1


class TestOrder:
    ORDER = "hooks: {cap: {command: cap.sh}, diff: {command: diff.sh, after: [cap]}}"
    CAP, DIFF = "sh cap.sh", "sh diff.sh"

    @pytest.mark.parametrize(
        ("file", "content", "problem"),
        [
            (CLAUDE, config(group("*", CAP, DIFF)), "same time"),
            (CLAUDE, config(group("*", f"{CAP} && {DIFF}")), None),
            (CLAUDE, config(group("*", f"{DIFF} && {CAP}")), "other way round"),
            (CLAUDE, config(group("Write", DIFF), group("Read", CAP)), None),
            (CLAUDE, {"hooks": {"PostToolUse": [group("*", DIFF)], "PreToolUse": [group("*", CAP)]}}, None),
            (CLAUDE, {"hooks": {"PostToolUse": [group("*", CAP)], "PreToolUse": [group("*", DIFF)]}}, "comes before"),
            (GEMINI, config(group("*", CAP, DIFF), event="BeforeTool"), "same time"),
            (GEMINI, config({**group("*", CAP, DIFF), "sequential": True}, event="BeforeTool"), None),
            (GEMINI, config({**group("*", DIFF, CAP), "sequential": True}, event="BeforeTool"), "registered first"),
            (".github/hooks/a.json", config(group("*", CAP), group("*", DIFF)), None),
            (".agents/hooks.json", {"one": {"PreToolUse": [group("*", CAP, DIFF)]}}, None),
            (
                ".agents/hooks.json",
                {"one": {"PreToolUse": [group("*", CAP)]}, "two": {"PreToolUse": [group("*", DIFF)]}},
                "no fixed order",
            ),
        ],
    )
    def test_follows_the_agent(self, audit, file, content, problem):
        found = audit({file: content, "cap.sh": GUARD, "diff.sh": GUARD, POLICY: self.ORDER}).found("hook-order")
        assert [problem in finding["message"] for finding in found] == ([True] if problem else [])


@pytest.mark.parametrize(
    ("file", "event", "matcher", "tools"),
    [
        (GEMINI, "AfterTool", "run_shell_command", [["run_shell_command"]]),
        (GEMINI, "AfterTool", "write_file", []),
        (CODEX, "PostToolUse", "Bash", [["exec_command"]]),
        (CODEX, "PostToolUse", "apply_patch", []),
        (CLAUDE, "PreToolUse", "Bash", [[]]),
    ],
)
def test_evidence_that_cannot_tell_success_from_failure(audit, file, event, matcher, tools):
    policy = "hooks: {journal: {command: journal, role: evidence}}"
    result = audit({file: config(group(matcher, "cat >> journal"), event=event), POLICY: policy})
    assert [finding["tools"] for finding in result.found("unreliable-outcome")] == tools


class TestLevelsAndWaivers:
    WAIVER = "waivers: [{rule: shell-bypass, reason: In review, until: 2027-01-15}]\n"

    def test_levels(self, audit):
        result = audit(claude("Edit|Write", "rules: {shell-bypass: error, fail-open: off}"))
        assert (result.code, result.found("shell-bypass")[0]["severity"]) == (1, "error")
        assert not result.found("fail-open")

    def test_a_disputed_fact_is_never_an_error(self, audit):
        hooks = {"gate": {"pre_tool_execution": [group("execute_code", "python3 /.agents/gate.py")]}}
        gate = 'print(\'{"decision": "deny"}\')'
        result = audit({".agents/hooks.json": hooks, ".agents/gate.py": gate, POLICY: "rules: {dead-matcher: error}"})
        assert [finding["severity"] for finding in result.found("dead-matcher")] == ["warning"]

    def test_a_waiver_holds_on_its_last_day(self, audit):
        result = audit(claude("Edit|Write", self.WAIVER), "--today 2027-01-15")
        assert (result.code, result.found("shell-bypass")) == (0, [])
        assert len(result.json["projects"][0]["waived"]) == 1

    def test_and_not_after(self, audit):
        result = audit(claude("Edit|Write", self.WAIVER), "--today 2027-01-16")
        assert (result.code, len(result.found("waiver-expired")), len(result.found("shell-bypass"))) == (1, 1, 1)

    def test_a_waiver_for_one_tool_leaves_the_others(self, audit):
        policy = (
            "require: {guarded: file-write}\nwaivers: [{rule: uncovered-tool, tool: NotebookEdit, reason: None here}]"
        )
        result = audit(claude("Write", policy))
        tools = result.found("requirement-unmet")[0]["tools"]
        assert ("Edit" in tools, "NotebookEdit" in tools, result.found("waiver-unused")) == (True, False, [])

    def test_a_tool_may_go_by_the_name_that_hooks_see(self, audit):
        policy = "waivers: [{rule: shell-bypass, tool: Bash, reason: Sandboxed}]"
        result = audit({CODEX: config(group("apply_patch")), POLICY: policy})
        assert not result.found("shell-bypass") + result.found("waiver-unused")

    @pytest.mark.parametrize("limit", ["provider: cursor", "file: other.json", "tool: bash"])
    def test_a_waiver_that_misses_is_reported(self, audit, limit):
        result = audit(claude("Edit|Write", f"waivers: [{{rule: shell-bypass, reason: x, {limit}}}]"))
        assert (len(result.found("shell-bypass")), len(result.found("waiver-unused"))) == (1, 1)

    def test_waiving_fail_open_leaves_the_other_requirements(self, audit):
        result = audit(claude("Edit|Write", "extends: strict\nwaivers: [{rule: fail-open, reason: Old version}]"))
        assert {bool(finding["tools"]) for finding in result.found("requirement-unmet")} == {True}

    def test_a_central_policy_keeps_what_the_repository_waives(self, audit, tmp_path):
        central = tmp_path / "central.yaml"
        central.write_text("rules: {shell-bypass: error}\nwaivers: [{rule: no-guards, reason: For others}]")
        result = audit(claude("Edit|Write", self.WAIVER), f"--policy {central} --today 2027-01-01")
        assert (result.code, len(result.found("policy-weakened")), result.found("waiver-unused")) == (1, 1, [])
