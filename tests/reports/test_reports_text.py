"""The text report, as a user reads it."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

import auditor
from auditor.findings.model import Finding
from auditor.project.source import Source
from auditor.reports.audit import findings_text, text
from auditor.reports.terminal import Terminal, width
from auditor.reports.view import View

EXAMPLES = Path(__file__).parents[2] / "examples"
BEFORE = EXAMPLES / "antigravity-upgrade/before"
DENY = "grep -q secret && exit 2\nexit 0\n"


def group(matcher, script="guard.sh", **more):
    handler = {"type": "command", "command": f'sh "$CLAUDE_PROJECT_DIR/{script}"', **more}
    return {"matcher": matcher, "hooks": [handler]}


def project(*groups, event="PreToolUse"):
    return {".claude/settings.json": {"hooks": {event: groups}}, "guard.sh": DENY, "other.sh": DENY}


def words(output):
    return " ".join(output.split())


def test_many_warnings_come_in_brief_unless_all_is_asked_for(repo, run):
    relative = {"matcher": "Write|Edit|MultiEdit", "hooks": [{"type": "command", "command": "sh guard.sh"}]}
    repo(project(relative, group("Nonesuch", "other.sh")))
    brief, whole = run().out, run("--all").out
    assert brief.count("warning[") > 3
    assert ('| "matcher"' in brief, '| "matcher"' in whole) == (False, True)


def test_a_preview_shows_the_gap_in_the_table_and_at_its_source(run):
    out = run("--preview 09-2026", BEFORE).out
    assert out.startswith(
        """\
antigravity  05-2026 → 09-2026                                .agents/hooks.json

  tool                  effect      05-2026     09-2026     guard
  code_execution        shell       guarded     guarded     gate.py
  delete_file           file-write  guarded     guarded     gate.py
  write_to_file         file-write  guarded *   guarded     gate.py
  replace_file_content  file-write  guarded *   UNCOVERED
  function, mcp_server  external    unhookable  unhookable
  view_file             read        guarded **  guarded     gate.py
  * as write_file  ** as read_file                          5 other tools: --all
"""
    )
    assert '  --> .agents/hooks.json:5:20\n 5 | "matcher": ".*_file",\n   |            ^^^^^^^^^\n' in out
    assert "gets an HTTP error, THE TOOL RUNS. No setting changes that. (docs, 2026-" in words(run("--all", BEFORE).out)
    assert words(out).endswith(f"FAILED. Next: run `audit fix {BEFORE} --preview 09-2026`.")


@pytest.mark.parametrize("columns", [70, 80, 110])
def test_every_example_fits_the_window_and_colour_changes_no_text(columns):
    folders = [BEFORE, EXAMPLES / "claude-code", EXAMPLES / "multi-agent"]
    for report in (*map(auditor.audit, folders), auditor.audit(BEFORE, preview="09-2026")):
        plain, coloured = (list(text.render(report, View(Terminal(colour, columns)))) for colour in (False, True))
        breakable = [line for line in plain if not line.lstrip().startswith("`audit ")]
        assert max(map(width, breakable)) <= columns
        assert all(line == line.rstrip() for line in plain)
        assert coloured != plain
        assert [re.sub(r"\x1b\[[\d;]+m", "", line) for line in coloured] == plain


def test_a_tool_that_changes_nothing_is_listed_only_where_a_guard_names_it(repo, run):
    repo(project(group("*"), group("Read", "other.sh")))
    out = run().out
    assert re.search(r"\n  Read +read +guarded +guard.sh, other.sh\n", out)
    assert "Grep" not in out
    assert "Grep" in run("--all").out


def test_long_names_leave_the_table_within_the_window(repo, run):
    script, server = "a_very_long_name_for_a_guard_script_indeed.sh", "a-server-with-a-really-long-name"
    repo({**project(group("*", script)), script: DENY, ".mcp.json": {"mcpServers": {server: {"command": "x"}}}})
    out = run("--preview latest").out
    assert f"\n  mcp__{server}__*\n" in out
    assert f"└ seen by {script}" in out
    assert max(map(width, out.splitlines())) <= 80


def test_what_the_real_agent_did_stands_under_its_tool():
    report = auditor.audit(EXAMPLES / "claude-code")
    ((target,),) = (project.targets for project in report.projects)
    tools = tuple(replace(tool, observed="tool ran") if tool.name == "Edit" else tool for tool in target.tools)
    report = replace(report, projects=(replace(report.projects[0], targets=(replace(target, tools=tools),)),))
    assert re.search(r"\n  Edit +file-write .*\n    └ real agent: tool ran\n", "\n".join(text.render(report, View())))


def test_the_version_comes_with_its_source(repo, run):
    repo(project(group("*")))
    assert "(none pinned: newest known)" in run().out
    assert "claude-code  2.1.240 (from --target)" in run("--target claude-code@2.1.240").out


def test_each_guard_has_its_failure_behaviour_and_caveats(repo, run):
    closed, partial = group("*", onFailure="block"), group("Bash", "other.sh", **{"if": "Bash(git *)"})
    repo(project(closed, partial, {"matcher": "Write", "hooks": [{"type": "command", "command": "vet"}]}))
    out = words(run().out)
    assert "fails closed: guard.sh. If it crashes, times out or is missing, the call is blocked." in out
    assert "THE TOOL RUNS" not in out
    assert "warning[fail-open]: if other.sh or vet crashes" in out
    assert "(partial)" in out
    assert "vet (unconfirmed)" in out


def test_an_agent_without_guards_takes_a_few_lines(repo, run):
    repo(project(group("Edit"), event="PostToolUse"))
    out = run().out
    assert "Edit (only by hooks that cannot block)" in out
    assert "THE TOOL RUNS" not in out
    assert len(out.splitlines()) <= 13


def test_findings_with_one_remedy_share_a_snippet_and_none_is_lost(repo, run):
    repo(project(*(group("*", f"gone{number}.sh") for number in range(3))))
    out = run().out
    assert out.count("error[cannot-launch]") == 1
    assert all(f"gone{number}.sh is not in the project" in words(out) for number in range(3))
    assert "3 errors" in out
    assert run("--all").out.count("error[cannot-launch]") == 3


def test_a_finding_on_two_versions_is_printed_once(repo, run):
    repo(project(group("*", "gone.sh")))
    out = run("--target claude-code@2.1.240 --target claude-code@2.1.250").out
    assert out.count("error[cannot-launch]") == 1
    assert "claude-code 2.1.240, 2.1.250" in out


def test_waived_and_existing_findings_are_named_and_counted(repo, run):
    policy = "waivers: [{rule: fail-open, reason: Reviewed, until: 2099-01-01}]"
    repo({**project(group("*"), group("bash")), "hook-policy.yaml": policy}, commit=True)
    assert "waived[fail-open]: Reviewed (until 2099-01-01)" in run().out
    assert "(1 fixable with `audit fix`); not counted: 1 waived" in run().out
    out = run("--base HEAD").out
    assert "existing error[dead-matcher]" in out
    assert re.search(r"No new findings; not counted: .*there before this change", out)


def test_a_deleted_config_shows_what_was_lost(repo, run):
    repo(project(group("*")), commit=True)
    repo({".claude/settings.json": None})
    out = run("--base HEAD").out
    assert re.search(r"shell +guarded +UNCOVERED", out)
    assert "No agent configuration" not in out


@pytest.mark.parametrize("before", ["", "\t\t", '"日本語": ', "x" * 150])
def test_carets_stand_under_the_marked_text(before):
    source = Source("a.json", f"{before}MARK{'y' * 9}\r\n")
    finding = Finding("dead-matcher", "message", at=source.span(len(before), len(before) + 4, 0), label="label")
    _, _, line, carets, *_ = findings_text.render([finding], Terminal())
    assert width(line.partition("MARK")[0]) == carets.index("^^^^")
    assert width(line) <= 80


def test_a_fleet_is_rolled_up_and_names_its_broken_project(repo, run):
    for name in ("a", "b"):
        repo({f"{name}/{file}": content for file, content in project(group("bash")).items()})
    repo({"broken/hook-policy.yaml": "rulez: {}", "empty/README": ""})
    result = run("a b broken empty --today 2026-10-04", BEFORE)
    out = words(result.out)
    assert result.code == 2
    assert "dead-matcher error 2 2" in out
    assert re.search(r"claude-code \S+ 2 \d 0 2", out)
    assert "antigravity 05-2026 2026-10-05, in 1 day" in out
    assert "Could not be audited broken: " in out
    assert "1 with no agent configuration" in out
    assert "1 project could not be audited Not audited in full." in out
    assert "-->" not in out
    assert run("a b --all").out.count("error[dead-matcher]") == 2


def test_deadlines_say_how_long_is_left_and_what_is_in_the_way(run):
    out = words(run("deadlines --target antigravity@05-2026 --today 2026-10-04", BEFORE).out)
    assert "earliest shutdown 2026-10-05, in 1 day" in out
    assert "NOT READY for 09-2026" in out
    assert "error[coverage-lost]" in out
    assert "the version in use is unknown" in run("deadlines", EXAMPLES / "claude-code").out


def test_five_agents_with_nothing_left_to_fix_fit_in_25_lines(repo, run):
    agents = "claude-code: latest, codex-cli: latest, copilot-cli: latest, cursor: latest, gemini-cli: latest"
    waiver = "waivers: [{rule: fail-open, reason: Accepted}]"
    repo({"hook-policy.yaml": f"targets: {{{agents}}}\nprotect: {{secrets: {{write: [.env]}}}}\n{waiver}"}, commit=True)
    run("enforce")
    lines = run().out.splitlines()
    assert len(lines) <= 25
    assert lines[-1].startswith("Passed. Next:")
    assert sum("trust-required" in line for line in lines) == 1


def test_one_cause_is_one_entry_across_agents_and_rules(repo, run):
    hooks = {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "exit 2"}]}]}}
    repo({".claude/settings.json": hooks, ".codex/hooks.json": hooks})
    out = run("--policy strict").out
    assert words(out).count("requires a guard on file-write tools") == 1
    assert words(out).count("requires guards to fail closed") == 1
    assert "apply_patch" in out and "NotebookEdit" in out


def test_the_verdict_follows_fail_on(repo, run):
    repo(project(group("*")))
    assert run().out.splitlines()[-1].startswith("Passed.")
    assert run("--fail-on warning").out.splitlines()[-1].startswith("FAILED.")


def test_a_tool_of_another_platform_is_quiet_until_the_policy_lists_that_platform(repo, run):
    repo(project(group("Bash|Write|Edit|NotebookEdit")))
    assert "PowerShell" not in run().out
    repo({"hook-policy.yaml": "platforms: [windows]"})
    assert re.search(r"PowerShell +shell +UNCOVERED", run().out)
