"""What the policy's `platforms` change in an audit."""

import json

import pytest
from guard_projects import SHELL_TOOLS, cases, config

import auditor

GUARD = """import json, sys
if ".env" in json.dumps(json.load(sys.stdin.buffer)):
    print("no", file=sys.stderr)
    sys.exit(2)
"""
DENY = {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "no"}
CLOSED = "python guard.py; if (-not $?) { exit 2 }"
FILES = {
    "guard.py": GUARD,
    "reply.py": f'if ".env" in open(0).read():\n    print({json.dumps({"hookSpecificOutput": DENY})!r})\n',
    "decides.py": 'import sys\nif ".env" in sys.stdin.read():\n    print(\'{"decision": "deny"}\')\n',
    "guard.sh": "#!/bin/sh\nif grep -q env; then echo no >&2; exit 2; fi\n",
    "guard.ps1": "if ([Console]::In.ReadToEnd() -match 'env') {\n  Write-Error 'no'\n  exit 2\n}\n",
    "returns.ps1": "if ([Console]::In.ReadToEnd() -match 'env') { return 2 }\n",
    "stops.ps1": "$ErrorActionPreference = 'Stop'\nif ($input -match 'env') { Write-Error 'no'; exit 2 }\n",
}
LAUNCH_RULES = ("cannot-launch", "wrong-deny-signal", "swallowed-failure", "not-analysed")


def audited(repo, agent, command, platforms, files=None, **handler):
    matcher = "bash|powershell" if agent == "copilot-cli" else None
    hooks = config(agent, command, matcher, **handler)
    root = repo({**FILES, **(files or {}), **hooks, "hook-policy.yaml": f"platforms: [{platforms}]"}, ["guard.sh"])
    project = auditor.audit(root, targets=[agent]).projects[0]
    name = "powershell" if agent == "copilot-cli" and "windows" in platforms else SHELL_TOOLS[agent]
    name = "exec_command" if agent == "codex-cli" else name
    return next(tool.coverage for tool in project.targets[0].tools if tool.name == name), project.findings


def launch_findings(findings):
    return [finding for finding in findings if finding.rule in LAUNCH_RULES]


WORKS = {
    "Git Bash": ("claude-code", '"$CLAUDE_PROJECT_DIR"/Guard.sh', {}),
    "braces are rewritten": ("claude-code", 'python "${CLAUDE_PROJECT_DIR}/guard.py"', {"shell": "powershell"}),
    "no shell": ("claude-code", "python", {"args": ["${CLAUDE_PROJECT_DIR}/guard.py"]}),
    "a JSON deny": ("codex-cli", "python reply.py", {}),
    "the Windows key": ("codex-cli", "./guard.sh", {"commandWindows": CLOSED}),
    "the code is passed on": ("codex-cli", r"py -3 .\guard.py; if (!$?) { exit 2 }", {}),
    "the agent passes it on": ("gemini-cli", 'python "$env:GEMINI_PROJECT_DIR/guard.py"', {}),
    "exit 1 blocks too": ("copilot-cli", "./guard.sh", {"powershell": "python guard.py"}),
    "a named program": ("cursor", "python guard.py", {}),
    "a script's code is passed on": ("codex-cli", "./guard.ps1; if (-not $?) { exit 2 }", {}),
    "cmd": ("antigravity-cli", r"python ..\decides.py", {}),
}


@pytest.mark.parametrize("agent, command, handler", **cases(WORKS))
def test_guards_that_work_on_windows(repo, agent, command, handler):
    coverage, findings = audited(repo, agent, command, "windows", **handler)
    assert (coverage, launch_findings(findings)) == ("unconfirmed" if ".ps1" in command else "guarded", [])


POWERSHELL = {"shell": "powershell"}
BROKEN = {
    "exit 2 becomes 1": ("codex-cli", "python guard.py", {}, "wrong-deny-signal", "exit 2"),
    "exit is no program": ("codex-cli", "python guard.py || exit 2", {}, "wrong-deny-signal", "exit 2"),
    "a script's exit 2": ("codex-cli", "pwsh -File guard.ps1", {}, "wrong-deny-signal", "guard.ps1"),
    "a script by its path": ("cursor", "./guard.ps1", {}, "wrong-deny-signal", "guard.ps1"),
    "return": ("gemini-cli", "./returns.ps1", {}, "wrong-deny-signal", "returns.ps1"),
    "Stop": ("claude-code", "./stops.ps1", POWERSHELL, "wrong-deny-signal", "exit 1"),
    "a bare variable": ("claude-code", 'node "$CLAUDE_PROJECT_DIR/g.js"', POWERSHELL, "cannot-launch", "fill in"),
    "a quoted path": ("copilot-cli", '"./guard.ps1"', {}, "cannot-launch", "every call is allowed"),
    "POSIX syntax": ("copilot-cli", "[ -f x ] && y", {}, "cannot-launch", "every call is blocked"),
    "the usual path": ("gemini-cli", "$GEMINI_PROJECT_DIR/guard.sh", {}, "cannot-launch", "every call is allowed"),
    "a split path": ("gemini-cli", "python $GEMINI_PROJECT_DIR/guard.py", {}, "cannot-launch", "cut off"),
    "quotes in quotes": ("gemini-cli", 'python "$GEMINI_PROJECT_DIR/guard.py"', {}, "cannot-launch", "single quotes"),
    "a shell script": ("cursor", "./guard.sh", {}, "cannot-launch", "guard.sh"),
    "no sh": ("gemini-cli", "sh guard.sh", {}, "cannot-launch", "every call is allowed"),
    "a shim with no shell": ("claude-code", "npx", {"args": ["guard"]}, "cannot-launch", ".exe"),
    "cmd": ("antigravity-cli", 'python "$PWD/guard.py"', {}, "cannot-launch", "cmd.exe"),
    "perhaps no bash": ("gemini-cli", "bash guard.sh", {}, "not-analysed", "guard.sh"),
    "unread, with no exit code": ("codex-cli", "company-guard", {}, "not-analysed", "company-guard"),
}


@pytest.mark.parametrize("agent, command, handler, rule, words", **cases(BROKEN))
def test_guards_that_do_not_work_on_windows(repo, agent, command, handler, rule, words):
    coverage, findings = audited(repo, agent, command, "windows", **handler)
    (finding,) = launch_findings(findings)
    assert coverage != "guarded"
    assert finding.rule == rule
    assert finding.message.startswith("on Windows, ") and words in finding.message


MACOS = {
    "timeout": ("timeout 5 python3 guard.py || { echo no >&2; exit 2; }", "", "every call is blocked"),
    "grep -P": ("bash mac.sh", "if grep -qP 'rm\\s'; then echo no >&2; exit 2; fi", "every call is allowed"),
    "lower case": ("bash mac.sh", "x=$(cat); [[ ${x,,} == *rm* ]] && { echo no >&2; exit 2; }; exit 0", "${name,,}"),
    "mapfile": ("bash mac.sh", "mapfile -t a; [[ ${a[0]} == *rm* ]] && { echo no >&2; exit 2; }; exit 0", "mapfile"),
}


@pytest.mark.parametrize("command, script, words", **cases(MACOS))
def test_what_a_mac_lacks(repo, command, script, words):
    assert audited(repo, "gemini-cli", command, "linux", {"mac.sh": script})[0] == "guarded"
    coverage, findings = audited(repo, "gemini-cli", command, "linux, macos", {"mac.sh": script})
    (finding,) = launch_findings(findings)
    assert coverage != "guarded"
    assert finding.message.startswith("on macOS, ") and words in finding.message


def test_passing_the_last_exit_code_on_hides_a_missing_guard(repo):
    coverage, findings = audited(repo, "codex-cli", "python guard.py; exit $LASTEXITCODE", "windows")
    (finding,) = launch_findings(findings)
    assert coverage == "guarded" and "allows the call when it is missing" in finding.message


def test_a_tool_of_windows_alone_gets_no_second_finding_for_a_broken_hook(repo):
    _, findings = audited(repo, "copilot-cli", "sh guard.sh", "linux, windows")
    assert [finding.rule for finding in findings if "powershell" in finding.tools] == ["cannot-launch"]


def test_python3_may_be_a_stub(repo):
    coverage, findings = audited(repo, "gemini-cli", "python3 guard.py strict", "windows")
    assert coverage == "guarded"
    assert [finding.severity for finding in findings if finding.rule == "not-portable"] == ["note"]


def test_sh_is_bash_on_a_mac(repo):
    command = "if [[ $(cat) == *rmdir* ]]; then echo no >&2; exit 2; fi"
    assert audited(repo, "claude-code", command, "macos")[0] == "guarded"
    coverage, findings = audited(repo, "claude-code", command, "macos, linux")
    assert coverage != "guarded" and launch_findings(findings)[0].message.startswith("on Linux, ")


def test_the_advice_for_failing_closed_works_on_linux_and_macos(repo):
    _, findings = audited(repo, "gemini-cli", "python3 guard.py", "linux, macos")
    (advice,) = [finding.fix for finding in findings if finding.rule == "fail-open"]
    command = advice.split("`")[1].replace("GUARD", "python3 guard.py")
    coverage, findings = audited(repo, "gemini-cli", command, "linux, macos")
    assert coverage == "guarded" and not {"fail-open", *LAUNCH_RULES} & {finding.rule for finding in findings}


def test_a_missing_guard_is_open_on_windows_alone(repo):
    _, findings = audited(repo, "gemini-cli", "python guard.py", "linux, windows")
    linux, windows = [finding for finding in findings if finding.rule == "fail-open"]
    assert "no Python" in windows.message and "no Python" not in linux.message
    assert "perl" not in windows.fix and linux.fingerprint != windows.fingerprint


def test_fix_gives_windows_its_own_command(repo, run):
    assert audited(repo, "codex-cli", "python guard.py", "linux, windows")[0] == "observed"
    assert [(way.label, way.can_block) for way in auditor.trace("Bash")] == [("on Windows", False), ("on Linux", True)]
    run("fix --unsafe")
    result = run("--format json")
    assert result.coverage()["exec_command"] == "guarded" and not result.found("wrong-deny-signal")


def test_each_platform_may_have_its_own_entry(repo, run):
    entries = [{"bash": "./guard.sh"}, {"windows": CLOSED}]
    hooks = {"hooks": {"PreToolUse": [{"type": "command", **entry} for entry in entries]}}
    repo(
        {**FILES, ".github/hooks/a.json": hooks, "hook-policy.yaml": "platforms: [linux, macos, windows]"}, ["guard.sh"]
    )
    assert run("--target copilot-vscode --format json").coverage()["run_in_terminal"] == "guarded"
    repo({".github/hooks/a.json": {"hooks": {"PreToolUse": hooks["hooks"]["PreToolUse"][:1]}}})
    result = run("--target copilot-vscode --format json")
    assert result.coverage()["run_in_terminal"] == "uncovered"
    assert "Windows" in result.found("hook-not-registered")[0]["message"]


def test_an_entry_without_a_command_for_windows_is_unknown(repo, run):
    hooks = {"version": 1, "hooks": {"preToolUse": [{"type": "command", "bash": "./guard.sh"}]}}
    repo({**FILES, ".github/hooks/a.json": hooks, "hook-policy.yaml": "platforms: [linux, windows]"}, ["guard.sh"])
    coverage = run("--format json").coverage()
    assert (coverage["bash"], coverage["powershell"], coverage["edit"]) == ("guarded", "unknown", "unknown")


@pytest.mark.parametrize(
    "agent, command, platform, outcome",
    [
        ("codex-cli", "python guard.py", "windows", "runs"),
        ("codex-cli", CLOSED, "windows", "blocked"),
        ("codex-cli", "timeout 9 python3 guard.py", "macos", "runs"),
        ("gemini-cli", "bash guard.sh", "windows", "unknown"),
    ],
)
def test_probe_gives_the_outcome_on_the_platform(repo, run, agent, command, platform, outcome):
    audited(repo, agent, command, platform)
    (call, *_) = run("probe --no-sandbox --format json --shell", "cat .env").json["calls"]
    assert call["outcome"] == outcome and call["reason"].startswith("on ")


@pytest.mark.sandbox
def test_a_rule_holds_only_if_it_does_on_every_platform(repo, run):
    policy = "platforms: [linux, windows]\nprotect: {history: {run: [terraform destroy], depth: direct}}"
    files = {"guard.py": GUARD.replace(".env", "destroy"), "hook-policy.yaml": policy}
    repo({**files, **config("codex-cli", "python3 guard.py")})
    assert "on Windows, guard.py has no effect" in run("leaks").out
    repo(config("codex-cli", "python3 guard.py", commandWindows=CLOSED))
    assert run("leaks").code == 0
