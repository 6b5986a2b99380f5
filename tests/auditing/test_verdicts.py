"""One verdict for each hook and tool, and what every command makes of it."""

import json

import pytest
from samples import AGENTS, CLAUDE, group, handler, hosted, settings

import auditor
from auditor.auditing.coverage import table
from auditor.guards.model import Demand, ToolVerdict

POLICY = "hook-policy.yaml"
UNREAD = handler("company-guard check")
GUARD = handler('python3 "$CLAUDE_PROJECT_DIR"/guard.py')
DEADLINES = "deadlines --target antigravity@05-2026 --today 2026-09-20 --format json"


def script(condition):
    return f"import json, sys\ncall = json.load(sys.stdin)\nif {condition}:\n    sys.exit(2)\n"


def for_tools(*names):
    return script(f"call['tool_name'] in {names} and '.env' in json.dumps(call['tool_input'])")


FILES_ONLY = for_tools("Write", "Edit", "NotebookEdit")
SHELL_ONLY = for_tools("Bash", "PowerShell", "Monitor")


def guarded_by(code, matcher="*"):
    return {CLAUDE: settings(group(matcher, GUARD)), "guard.py": code}


def summary(result, *rules):
    return [(found["rule"], found["severity"], found["tools"]) for found in result.findings if found["rule"] in rules]


@pytest.fixture
def undecided(monkeypatch):
    """`undecided(*names)` gives every hook the verdict `unknown` on those tools."""
    read_hook = table.read_hook

    def choose(*names, disputed=False):
        def read(hook, *rest):
            reading = read_hook(hook, *rest)
            unknown = {name: ToolVerdict("unknown", "it is too long") for name in names if name in reading.verdicts}
            inputs = (Demand("field", "path", hook.at, sent=True, disputed=True),) if disputed else reading.inputs
            return reading._replace(verdicts={**reading.verdicts, **unknown}, inputs=inputs)

        monkeypatch.setattr(table, "read_hook", read)

    return choose


@pytest.mark.parametrize("matcher", ["*", "Write|Edit|NotebookEdit|Bash"])
def test_a_wider_matcher_alone_does_not_close_the_shell(repo, run, matcher):
    repo(guarded_by(FILES_ONLY, matcher))
    result = run("--format json")
    assert summary(result, "shell-bypass", "uncovered-tool") == [("shell-bypass", "warning", ["Bash", "Monitor"])]
    (finding,) = result.found("shell-bypass")
    assert (finding["file"], finding["line"], finding["fixable"]) == ("guard.py", 3, None)
    assert (auditor.trace("Bash")[0].can_block, auditor.trace("Write")[0].can_block) == (False, True)


def test_a_shell_guard_that_sees_everything_is_not_a_broken_file_guard(repo, run):
    repo(guarded_by(SHELL_ONLY))
    result = run("--format json")
    (finding,) = [found for found in result.findings if found["tools"]]
    assert finding["message"].startswith("no guard can block file edits")
    assert result.code == 0


def test_two_guards_behind_one_wrapper_are_not_one_dispatcher(repo, run):
    groups = [group(matcher, handler(f"sh run.sh {name}")) for matcher, name in (("Edit", "a.sh"), ("Bash", "b.sh"))]
    deny = "grep -q secret && exit 2\n"
    repo({CLAUDE: settings(*groups), "run.sh": 'exec sh "$1"\n', "a.sh": deny, "b.sh": deny})
    assert run("--format json").found("shell-bypass")


@pytest.mark.parametrize(
    "policy", ["require: {guarded: [shell]}", "hooks: {secrets: {command: guard.py, role: guard, sees: [shell]}}"]
)
def test_a_requirement_is_not_met_by_a_script_that_lets_the_tool_through(repo, run, policy):
    repo({**guarded_by(FILES_ONLY), POLICY: policy})
    (finding,) = run("--format json").found("requirement-unmet")
    assert (finding["severity"], finding["file"], finding["line"]) == ("error", "guard.py", 3)


def test_a_tool_with_nothing_to_judge_need_only_reach_the_guard(repo, run):
    repo({**guarded_by(FILES_ONLY), POLICY: "require: {guarded: [file-write]}"})
    result = run("--format json")
    assert (result.code, result.coverage()["EnterWorktree"]) == (0, "observed")


def test_one_tool_of_a_server_is_traced_under_its_own_name(repo):
    repo(guarded_by(for_tools("mcp__github__merge"), "mcp__github__.*"))
    assert [auditor.trace(f"mcp__github__{name}")[0].can_block for name in ("merge", "search")] == [True, False]
    assert [guard.label for guard in auditor.audit().projects[0].targets[0].guards] == ["guard.py"]


@pytest.mark.parametrize(
    ("policy", "expected"),
    [
        ("", []),
        ("require: {guarded: [shell]}", ["requirement-unmet"]),
        ("require: {guarded: [shell], basis: assumed}", ["guard-unread"]),
        ("require: {guarded: [shell]}\nwaivers: [{rule: guard-unread, reason: Tested}]", []),
        ("hooks: {company: {command: company-guard, role: guard}}", ["guard-unread"]),
        (
            "require: {guarded: [shell]}\nhooks: {company: {command: company-guard, sees: [shell]}}",
            ["requirement-unmet"],
        ),
        ("require: {guarded: [shell], basis: read}", ["requirement-unmet"]),
        ("require: {basis: read}\nhooks: {company: {command: company-guard, sees: [shell]}}", ["requirement-unmet"]),
        ("require: {guarded: [shell], basis: read}\nwaivers: [{rule: guard-unread, reason: Tested}]", []),
    ],
)
def test_what_rests_on_an_unread_guard(repo, run, policy, expected):
    repo({CLAUDE: settings(group("*", UNREAD)), POLICY: policy})
    assert [rule for rule, *_ in summary(run("--format json"), "guard-unread", "requirement-unmet")] == expected


def test_a_guard_that_was_read_outranks_an_unread_one(repo, run):
    repo({CLAUDE: settings(group("*", UNREAD), "Bash")})
    basis = {tool.name: tool.basis for tool in auditor.audit().projects[0].targets[0].tools}
    assert (basis["Bash"], basis["Write"]) == ("read", "assumed")


def test_basis_cannot_be_weakened_unnoticed(repo, run, tmp_path):
    (tmp_path / "central.yaml").write_text("require: {guarded: [shell], basis: read}")
    repo({CLAUDE: settings(group("*", UNREAD)), POLICY: "require: {guarded: [shell]}"}, commit=True)
    repo({POLICY: "require: {guarded: [shell], basis: assumed}"})
    assert run("--base HEAD --format json").found("policy-weakened")
    central = run("--format json --policy", tmp_path / "central.yaml")
    assert central.found("policy-weakened")
    assert central.found("requirement-unmet")


@pytest.mark.parametrize("form", ["text", "markdown", "html", "github", "sarif"])
def test_people_are_told_of_an_unread_guard(repo, run, form):
    repo({CLAUDE: settings(group("*", {**UNREAD, "onFailure": "block"}))})
    out = run(f"--format {form}").out
    assert "unconfirmed" in out.lower()
    assert "guarded" not in out.partition("<footer")[0].rpartition("</style>")[2]


def test_a_fleet_counts_projects_that_rest_on_unread_guards(repo, run):
    repo({f"a/{CLAUDE}": settings(group("*", UNREAD)), f"b/{CLAUDE}": settings("*")})
    (total,) = run("a b --format json").json["summary"]["by_provider"]
    assert (total["with_guards"], total["with_unread_guards"]) == (2, 1)


def test_an_unread_guard_is_ready_only_with_a_waiver(repo, run):
    repo({AGENTS: hosted("*")})
    (deadline,) = run(DEADLINES).json["deadlines"]
    assert (deadline["ready"], [found["rule"] for found in deadline["blockers"]]) == (False, ["guard-unread"])
    repo({POLICY: "waivers: [{rule: guard-unread, reason: Tested on 09-2026}]"})
    assert run(DEADLINES).json["deadlines"][0]["ready"]


@pytest.mark.parametrize("program", ["check-call", "change-check", "change check"])
def test_a_doubt_that_is_there_already_is_shown_and_holds_up_no_upgrade(repo, run, undecided, program):
    undecided("code_execution")
    repo({AGENTS: {"gate": {"pre_tool_execution": [group("code_execution", handler(program))]}}})
    preview = run("--target antigravity@05-2026 --preview 09-2026 --format json")
    assert summary(preview, "not-analysed") == [("not-analysed", "warning", ["code_execution"])]
    assert run(DEADLINES).json["deadlines"][0]["ready"]


def test_fix_does_not_make_a_disputed_argument_ready(repo, run, undecided):
    undecided("write_to_file", "replace_file_content", disputed=True)
    deny = handler(f"echo '{json.dumps({'decision': 'deny'})}'")
    repo({AGENTS: {"gate": {"pre_tool_execution": [group(".*_file", deny)]}}, POLICY: "require: {guarded: file-write}"})
    assert run("fix --preview 09-2026").code == 0
    preview = run("--preview 09-2026 --format json")
    assert (preview.code, preview.coverage()["replace_file_content"]) == (0, "unknown")
    assert len(preview.found("not-analysed")) == 1
    assert not run(DEADLINES).json["deadlines"][0]["ready"]


def test_unknown_on_niche_and_server_tools_is_left_to_the_table(repo, run, undecided):
    undecided("EnterWorktree", "mcp__db__*")
    repo({**guarded_by(SHELL_ONLY), ".mcp.json": {"mcpServers": {"db": {"command": "db"}}}})
    result = run("--format json")
    assert (result.coverage()["EnterWorktree"], result.coverage()["mcp__db__*"]) == ("unknown", "unknown")
    assert summary(result, "not-analysed", "shell-bypass", "uncovered-tool") == [
        ("uncovered-tool", "warning", ["Write", "Edit"])
    ]


def test_a_guard_that_reads_the_wrong_field_is_one_finding_despite_unknown_niche_tools(repo, run, undecided):
    undecided("EnterWorktree")
    repo(guarded_by(script("'.env' in call.get('args', {}).get('path', '')")))
    assert [found["rule"] for found in run("--format json").findings if found["tools"]] == ["wrong-input"]


def test_unknown_is_never_a_pass(repo, run, undecided):
    undecided("Bash")
    repo({CLAUDE: settings("*")})
    assert summary(run("--format json"), "not-analysed") == [("not-analysed", "warning", ["Bash"])]
    assert auditor.trace("Bash")[0].can_block is None
    repo({POLICY: "require: {guarded: [shell]}"})
    assert summary(run("--format json"), "requirement-unmet") == [("requirement-unmet", "error", ["Bash"])]


def test_a_change_that_drops_a_tool_from_the_script_loses_it(repo, run):
    repo(guarded_by(FILES_ONLY), commit=True)
    repo({"guard.py": for_tools("Write", "NotebookEdit")})
    result = run("--base HEAD --format json")
    assert [(found["rule"], found["tools"], found["file"]) for found in result.findings] == [
        ("coverage-lost", ["Edit"], "guard.py")
    ]


def test_a_guard_that_becomes_readable_has_not_provably_lost_anything(repo, run):
    repo({CLAUDE: settings(group("*", UNREAD))}, commit=True)
    repo(guarded_by(SHELL_ONLY))
    result = run("--base HEAD --format json")
    assert summary(result, "coverage-lost") == [("coverage-lost", "warning", ["Write", "Edit"])]
    assert result.code == 0


def test_a_first_policy_does_not_rest_on_an_unread_guard(repo, run):
    repo({CLAUDE: settings(group("*", GUARD)), "guard.py": "import os\nos.execvp('company-guard', ['check'])\n"})
    before = run("--format json").findings
    assert run("init").code == 0
    assert run("--format json").findings == before
