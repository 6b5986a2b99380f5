"""Permission rules and sandboxes: what they stop, which are dead, and what a change loses."""

import json
from pathlib import Path

import pytest

import auditor
from auditor.matching.regex_examples import regex_examples
from tests.agents.native import grade

RECORDED = [
    case
    for path in sorted(Path(__file__).parents[1].glob("recorded/native/*.json"))
    for case in json.loads(path.read_bytes())
    if case["stopped"] is not None
]
SETTINGS = ".claude/settings.json"
RULES = ".codex/rules/team.rules"
SANDBOX = {"enabled": True}


def claude(*deny, ask=(), **more):
    return {SETTINGS: {"permissions": {"deny": list(deny), "ask": list(ask)}, **more}}


def codex(pattern, decision="forbidden"):
    return {RULES: f'prefix_rule(pattern={json.dumps(pattern)}, decision="{decision}")\n'}


def profile(entries):
    head = 'default_permissions = "p"\n[permissions.p]\nextends = ":workspace"\n'
    return {".codex/config.toml": f'{head}[permissions.p.filesystem.":workspace_roots"]\n{entries}\n'}


def gemini(condition, tool="run_shell_command", paths=(".gemini/policies",), more="priority = 5"):
    rule = f'[[rule]]\ntoolName = "{tool}"\n{condition}\ndecision = "deny"\n{more}\n'
    return {".gemini/settings.json": {"policyPaths": list(paths)}, ".gemini/policies/team.toml": rule}


def cursor(*deny):
    return {".cursor/cli.json": {"permissions": {"allow": [], "deny": list(deny)}}}


@pytest.mark.parametrize("case", RECORDED, ids=lambda case: f"{case['provider']}/{case['id']}")
def test_a_recorded_call_is_predicted(case):
    assert grade(case) == "right"


def test_probe_names_the_rule_and_its_line(repo):
    root = repo({SETTINGS: '{"permissions": {"deny": [\n"Bash(git push *)"]}}'})
    call = auditor.probe(root, tool="Bash", input={"command": "git push"}, sandbox=False).calls[0]
    assert (call.outcome, call.by, call.control.text, call.control.line) == ("blocked", "native", "Bash(git push *)", 2)


@pytest.mark.parametrize(
    ("files", "target", "tool", "arguments", "outcome"),
    [
        (claude("Edit(/a)", sandbox=SANDBOX), "claude-code", "Bash", {"command": "make"}, "unknown"),
        (claude("Edit(/a)", sandbox=SANDBOX), "claude-code", "Bash", {"command": "echo x > b"}, "runs"),
        (claude("Edit(/a)"), "claude-code@2.1.0", "Write", {"file_path": "a"}, "unknown"),
        (claude("Write(/a)"), "claude-code@2.1.0", "Write", {"file_path": "a"}, "unknown"),
        (claude("Edit(/a)"), "claude-code@2.1.0", "Write", {"file_path": "b"}, "runs"),
        (claude("Edit(/a/*)", "Edit(!/a/b)"), "claude-code", "Write", {"file_path": "a/b"}, "runs"),
        (claude("Read(/a)"), "claude-code", "Bash", {"command": "cat ~\0 'x"}, "runs"),
        ({RULES: 'open("EXECUTED", "w")'}, "codex-cli", "exec_command", {"cmd": "ls"}, "unknown"),
        (cursor("Shell(git:push*)"), "cursor", "Shell", {"command": "git push -f"}, "blocked"),
        (cursor("Shell(git:push*)"), "cursor", "Shell", {"command": "ls && git push"}, "unknown"),
        (cursor("Write(a/**)"), "cursor", "Write", {"file_path": "a/b"}, "blocked"),
    ],
)
def test_what_is_not_established_is_unknown(repo, files, target, tool, arguments, outcome):
    root = repo(files)
    assert auditor.probe(root, tool=tool, input=arguments, targets=[target], sandbox=False).calls[0].outcome == outcome
    assert not (root / "EXECUTED").exists()


def test_a_link_does_not_get_round_a_path_rule(repo):
    root = repo({**claude("Read(/key)"), "key": "x"})
    (root / "alias").symlink_to("key")
    assert (
        auditor.probe(root, tool="Read", input={"file_path": str(root / "alias")}, sandbox=False).calls[0].outcome
        == "blocked"
    )


@pytest.mark.parametrize(
    "files",
    [
        claude("Write(.env)"),
        claude("edit(.env)"),
        claude("Read($CLAUDE_PROJECT_DIR/.env)"),
        claude("Bash(git push)*"),
        codex(["git push"]),
        codex(["git", "push", "*"]),
        gemini('commandRegex = "^git push"'),
        gemini('commandPrefix = "git push"', tool="Bash"),
        cursor("Edit(.env)"),
    ],
)
def test_fix_respells_a_dead_rule(repo, run, files):
    repo(files)
    assert [finding["severity"] for finding in run("--format json").found("dead-control")] == ["warning"]
    run("fix")
    report = run("--format json")
    assert not report.found("dead-control")
    assert [control["decision"] for control in report.json["projects"][0]["targets"][0]["controls"]] == ["deny"]


@pytest.mark.parametrize(
    ("files", "levels"),
    [
        (claude("Write(.env)", "Edit(.env*)"), ["note"]),
        (claude("Edit(*.{pem,key})"), ["warning"]),
        ({SETTINGS: {"deny": ["Edit(.env)"]}}, ["warning"]),
        ({**claude(), ".claudeignore": "secrets/\n"}, ["warning"]),
        ({SETTINGS: {"sandbox": {"filesystem": {"denyRead": ["./a", "./b"]}}}}, ["warning"]),
        ({".codex/rules/team.star": codex(["git"])[RULES]}, ["warning"]),
        (gemini('commandPrefix = "git"', paths=()), ["warning"]),
        (gemini('commandPrefix = "git"', more=""), ["warning"]),
        (gemini('commandRegex = "git (?!status)"'), ["warning"]),
        (claude("Bash(npm run test:* --watch)", "Bash(rm -rf /*:*)", "Bash(find . -name .*)", "Write"), []),
        (codex(["rm", "-rf", "my files"]), []),
    ],
)
def test_dead_rules(repo, run, files, levels):
    repo(files)
    assert [finding["severity"] for finding in run("--format json").found("dead-control")] == levels


def test_a_star_that_is_moved_inside_the_bracket_keeps_its_reach(repo, run):
    root = repo(claude("Bash(git clean -f)*", ask=["Bash(git *)"]))
    assert "Bash(git clean -f*)" in run("--format json").found("dead-control")[0]["fix"]
    run("fix")
    assert (
        auditor.probe(root, tool="Bash", input={"command": "git clean -fd"}, sandbox=False).calls[0].outcome
        == "blocked"
    )


@pytest.mark.parametrize("files", [codex(["git"], "deny"), {RULES: "prefix_rule("}, profile('"*.pem" = "read"')])
def test_codex_refuses_to_start(repo, run, files):
    repo(files)
    assert run("--format json").found("config-rejected")


@pytest.mark.parametrize(
    ("before", "after", "levels"),
    [
        (claude("Read(.env)", "Bash(rm:*)"), claude("Bash(rm *)", "Read(./.env)"), []),
        (claude("Edit(/a/b.txt)"), claude("Edit(/a/**)"), []),
        (claude("Bash(git push --force *)"), claude("Bash(git push *)"), []),
        (claude("Bash(git push *)"), claude("Bash"), []),
        (claude("Write(.env)"), claude(), []),
        (claude("Bash(git push *)"), claude("Bash(git push)"), ["error"]),
        (claude("Read(.env)"), claude("Read(/.env)"), ["error"]),
        (claude("Edit(.env)"), claude("Write(.env)"), ["error"]),
        (claude("Read(/a/*)"), claude("Read(/a/*)", "Read(!/a/key)"), ["error"]),
        (claude("Read(~/.ssh/**)"), {SETTINGS: None}, ["error"]),
        (claude("Bash(git push *)"), claude(ask=["Bash(git push *)"]), ["warning"]),
        (claude("Edit(/a)", sandbox=SANDBOX), claude("Edit(/a)"), ["error"]),
        (claude(sandbox=SANDBOX), claude(sandbox={**SANDBOX, "excludedCommands": ["sh *"]}), ["error"]),
        (codex(["git", "push"]), codex(["git", ["push", "reset"]]), []),
        (codex(["git", ["push", "reset"]]), codex(["git", "push"]), ["error"]),
        (codex(["git"]), codex(["git"], "prompt"), ["warning"]),
        (profile('"a/b" = "read"'), profile('"a" = "deny"'), []),
        (profile('"a" = "deny"'), profile('"a" = "read"'), ["error"]),
        (profile('"a" = "deny"'), profile('"a" = "deny"\n"a/b" = "write"'), ["error"]),
        (gemini('commandPrefix = "git push"'), gemini('commandRegex = "git (push|reset)"'), []),
        (gemini('commandRegex = "git (push|reset)"'), gemini('commandPrefix = "git push"'), ["error"]),
        (gemini('commandPrefix = "git"'), gemini('commandPrefix = "git"', paths=()), ["error"]),
        ({".geminiignore": "a/\nb/\n"}, {".geminiignore": "b/\n"}, ["error"]),
        (cursor("Shell(rm)"), cursor(), ["error"]),
    ],
)
def test_a_change_is_judged_by_what_the_rules_stop(repo, run, before, after, levels):
    repo(before, commit=True)
    repo(after)
    assert [finding["severity"] for finding in run("--base HEAD --format json").found("control-lost")] == levels


def test_following_the_advice_ends_the_findings(repo, run):
    hooks = {"PreToolUse": [{"matcher": "Edit|Write", "hooks": [{"type": "command", "command": "exit 2"}]}]}
    repo({**claude(hooks=hooks), "hook-policy.yaml": "protect: {live: {write: [deploy/live.yaml]}}"})
    report = run("--format json")
    assert '"Edit(/deploy/live.yaml)"' in report.found("shell-bypass")[0]["fix"]
    assert '"Edit(/.claude/settings.json)"' in report.found("guard-writable")[0]["fix"]
    repo(claude("Edit(/deploy/live.yaml)", "Edit(/.claude/settings.json)", hooks=hooks, sandbox=SANDBOX))
    report = run("--format json")
    assert not report.found("shell-bypass") + report.found("guard-writable")


@pytest.mark.parametrize(
    ("matcher", "decision", "found"), [("Bash", "allow", True), ("Bash", "ask", False), ("Read", "allow", False)]
)
def test_blanket_allow(repo, run, matcher, decision, found):
    answer = json.dumps({"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": decision}})
    handler = {"type": "command", "command": f"grep -q secret && {{ echo no >&2; exit 2; }}; echo '{answer}'"}
    hooks = {"hooks": {"PreToolUse": [{"matcher": matcher, "hooks": [handler]}]}}
    repo({SETTINGS: hooks, ".codex/hooks.json": hooks})
    assert [finding["provider"] for finding in run("--format json").found("blanket-allow")] == ["claude-code"] * found


def test_regex_examples_take_each_alternative():
    assert regex_examples(r"git\s+(push|reset)( -f)?") == ["git push", "git reset", "git push -f", "git reset -f"]
