"""What a command starts, and what its wrapper makes of a failure."""

import json

import pytest
from guard_projects import ROOT, audited, config

GUARD = "#!/bin/sh\nif grep -q rmdir; then echo no >&2; exit 2; fi\n"
FILES = {
    "hooks/guard.sh": GUARD,
    "hooks/guard.py": "import sys\nsys.exit(2 if 'rmdir' in sys.stdin.read() else 0)",
    "hooks/guard.js": "process.exit(2)",
}
HERE = '"$CLAUDE_PROJECT_DIR"'


@pytest.mark.parametrize(
    "command",
    [
        f"{HERE}/hooks/guard.sh",
        '"${CLAUDE_PROJECT_DIR:-.}/hooks/guard.sh"',
        f"cd {HERE} && ./hooks/guard.sh",
        f"cd {HERE}/hooks && MODE=strict sh guard.sh",
        f"cat | /usr/bin/env A=1 bash -e {ROOT}/hooks/guard.sh",
        "bash -c 'exec \"$CLAUDE_PROJECT_DIR/hooks/guard.sh\"'",
        f"uv run --quiet --with rich {HERE}/hooks/guard.py",
        f"poetry run python -u {HERE}/hooks/guard.py",
        f"{HERE}/.venv/bin/python {HERE}/hooks/guard.py",
        f"bun run {HERE}/hooks/guard.js",
        f"node -r dotenv/config {HERE}/hooks/guard.js",
        f"node {HERE}/hooks/guard",
        f"deno run --allow-read {HERE}/hooks/guard.js",
        f"[ -x {HERE}/hooks/guard.sh ] || exit 2; {HERE}/hooks/guard.sh",
        f"{HERE}/linked/guard.sh",
        f"echo 'see missing.sh' >&2; {HERE}/hooks/guard.sh",
    ],
)
def test_script_is_found_and_read(repo, command):
    (repo() / "linked").symlink_to("hooks")
    result = audited(repo, FILES, command=command, executable=["hooks/guard.sh"])
    assert (result.can_block, result.raised) == (True, set())


@pytest.mark.parametrize(
    "command", ["~/hooks/guard.sh", 'sh "$HOME/guard.sh"', "policy-check", f"{HERE}/node_modules/.bin/check"]
)
def test_what_is_not_in_the_project_is_unread(repo, command):
    result = audited(repo, {}, command=command)
    assert (result.can_block, result.raised) == (None, set())


@pytest.mark.parametrize(
    ("agent", "command", "says"),
    [
        ("claude-code", f"{HERE}/gone.sh", "every call is allowed"),
        ("claude-code", f"python3 {HERE}/gone.py", "every call is blocked"),
        ("claude-code", f"node {HERE}/gone.js", "every call is allowed"),
        ("claude-code", f"sh {HERE}/gone.sh", "depends on the shell"),
        ("claude-code", f"{HERE}/gone.sh || exit 2", "every call is blocked"),
        ("claude-code", f"{HERE}/hooks/guard.sh", "is not executable"),
        ("copilot-cli", "./gone.sh", "every call is blocked"),
        ("codex-cli", f"bash {HERE}/hooks/guard.sh", "does not set $CLAUDE_PROJECT_DIR"),
        ("antigravity-cli", "bash hooks/guard.sh", "starts in .agents/"),
        ("antigravity", "python3 /.agents/gone.py", "every call is allowed"),
    ],
)
def test_cannot_launch_says_what_follows(repo, agent, command, says):
    result = audited(repo, FILES, agent, command)
    assert (result.can_block, result.raised) == (False, {"cannot-launch error"})
    assert says in result.findings[0].message


@pytest.mark.parametrize(
    "command", ["npx -y @acme/guard", "deno task guard", "pwsh -ExecutionPolicy Bypass -File hooks/guard.ps1"]
)
def test_packages_and_option_values_are_not_missing_scripts(repo, command):
    result = audited(repo, {"hooks/guard.ps1": "exit 2"}, "cursor", command, tool="Shell")
    assert (result.can_block, result.raised) == (None, set())


def test_project_inside_a_larger_repository(repo):
    assert audited(repo, FILES, command=f"sh {ROOT}/apps/repo/hooks/guard.sh").can_block


def test_python_that_does_not_compile(repo):
    [finding] = audited(repo, {"guard.py": "import sys\nif True\n    sys.exit(2)"}).findings
    assert (finding.rule, finding.severity, finding.line) == ("cannot-launch", "error", 2)


def test_crlf_breaks_the_first_line(repo):
    files = {"guard.sh": GUARD.replace("\n", "\r\n")}
    assert "CRLF" in audited(repo, files, command=f"{HERE}/guard.sh", executable=files).findings[0].message


def test_missing_script_behind_a_wrapper_script(repo):
    [finding] = audited(repo, {"run.sh": 'set -e\nexec node "$(dirname "$0")/gone.js"'}).findings
    assert (finding.rule, finding.severity, finding.file, finding.line) == ("cannot-launch", "error", "run.sh", 2)


def test_script_that_is_tested_for_is_a_warning(repo):
    result = audited(repo, {}, command=f"if [ -f {HERE}/local.sh ]; then sh {HERE}/local.sh; fi")
    assert (result.can_block, result.raised) == (False, {"cannot-launch warning"})


def test_missing_script_off_the_pre_tool_event_is_a_warning(repo):
    assert audited(repo, {}, command=f"{HERE}/gone.sh", event="Stop").raised == {"cannot-launch warning"}


def test_git_s_mode_counts_and_fix_sets_it(repo, run):
    root = repo({"guard.sh": GUARD, **config("claude-code", f"{HERE}/guard.sh")}, commit=True)
    assert run("--format json").found("cannot-launch")
    run("fix")
    assert (root / "guard.sh").stat().st_mode & 0o100


@pytest.mark.parametrize(
    ("agent", "command", "says"),
    [
        ("claude-code", "sh hooks/guard.sh", "project's root"),
        ("claude-code", "sh $CLAUDE_PROJECT_DIR/hooks/guard.sh", "space"),
        ("gemini-cli", 'sh "$GEMINI_PROJECT_DIR/hooks/guard.sh"', "space"),
        ("claude-code", "sh /Users/someone/guard.sh", "one machine"),
        ("gemini-cli", "sh $GEMINI_PROJECT_DIR/hooks/guard.sh", None),
        ("cursor", "sh hooks/guard.sh", None),
    ],
)
def test_fragile_paths(repo, agent, command, says):
    result = audited(repo, FILES, agent, command)
    assert result.raised == ({"fragile-path warning"} if says else set())
    assert all(says in finding.message for finding in result.findings)


@pytest.mark.parametrize(
    ("wrapped", "closed"),
    [
        ("{}", set()),
        ("{} || {{ echo failed >&2; exit 2; }}", {"crash", "missing-program"}),
        ("timeout 5 {} || exit 2", {"crash", "missing-program", "timeout"}),
        ("timeout 60 {} || exit 2", {"crash", "missing-program"}),
    ],
)
def test_wrapper_closes_failures(repo, wrapped, closed):
    result = audited(repo, FILES, command=wrapped.format(f"python3 {HERE}/hooks/guard.py"), timeout=10)
    [guard] = result.target.guards
    assert {mode for mode, posture in guard.failure_modes.items() if posture == "closed"} == closed


def test_swallowing_undoes_the_fail_closed_setting(repo):
    script = "command -v jq >/dev/null || exit 0\n" + GUARD
    [guard] = audited(repo, {"guard.sh": script}, onFailure="block").target.guards
    assert (guard.failure_modes["missing-program"], guard.failure_modes["crash"]) == ("open", "closed")


@pytest.mark.parametrize("tail", ["|| true", "; exit 0", "| tee log", "&"])
def test_wrapper_that_discards_the_exit(repo, tail):
    result = audited(repo, FILES, command=f"sh {HERE}/hooks/guard.sh {tail}")
    assert (result.can_block, result.raised) == (False, {"swallowed-failure error"})


def test_json_deny_survives_or_true(repo):
    script = 'grep -q rmdir && echo \'{"decision": "block"}\'\nexit 0'
    result = audited(repo, {"guard.sh": script}, command=f"sh {HERE}/guard.sh || true")
    assert (result.can_block, result.raised) == (True, {"swallowed-failure warning"})


@pytest.mark.parametrize(("script", "raised"), [(GUARD, {"cannot-block error"}), ("cat >> log", set())])
def test_async_matters_only_to_a_guard(repo, script, raised):
    assert audited(repo, {"guard.sh": script}, **{"async": True}).raised == raised


def test_two_spellings_are_one_guard(repo, run):
    spellings = {"Edit|Write": f"sh {HERE}/hooks/guard.sh", "Bash": f"bash {ROOT}/hooks/../hooks/guard.sh"}
    groups = [{"matcher": m, "hooks": [{"type": "command", "command": c}]} for m, c in spellings.items()]
    repo({**FILES, ".claude/settings.json": {"hooks": {"PreToolUse": groups}}})
    assert not run("--format json").found("shell-bypass")


def test_env_values_stay_out_of_findings(repo, run):
    settings = config("claude-code", 'sh "$WHERE"/guard.sh')[".claude/settings.json"]
    repo({".claude/settings.json": {**settings, "env": {"WHERE": "s3cr3t"}}})
    assert "s3cr3t" not in run("--format json").out


def test_loopback_is_out_of_a_hosted_agent_s_reach(repo, run):
    rule = {"matcher": "*", "hooks": [{"type": "http", "url": "http://localhost:8000/check"}]}
    repo({".agents/hooks.json": {"gate": {"pre_tool_execution": [rule]}}})
    [finding] = run("--format json").found("cannot-launch")
    assert "every call is allowed" in finding["message"]


def test_script_sent_with_a_request_must_compile(repo, run):
    hooks = json.dumps(config("antigravity", "python3 /.agents/gate.py")[".agents/hooks.json"])
    sources = [
        {"type": "inline", "target": ".agents/hooks.json", "content": hooks},
        {"type": "inline", "target": ".agents/gate.py", "content": "print('a\nb')"},
    ]
    call = f"create(agent='antigravity-preview-09-2026', environment={{'type': 'remote', 'sources': {sources}}})"
    repo({"run.py": f"from google import genai\ngenai.Client().interactions.{call}"})
    [finding] = run("--format json").found("cannot-launch")
    assert (finding["file"], "does not compile" in finding["message"]) == ("run.py", True)


@pytest.mark.parametrize(
    ("agent", "wrapped"),
    [
        ("copilot-cli", "timeout 20 {}"),
        ("codex-cli", "timeout 20 {} || {{ echo failed >&2; exit 2; }}"),
        ("gemini-cli", "timeout 20 {} || {{ echo failed; exit 2; }}"),
        ("antigravity", 'timeout 20 {} || echo \'{{"decision": "deny"}}\''),
    ],
)
def test_agent_without_a_switch_can_be_made_to_fail_closed(repo, agent, wrapped):
    [guard] = audited(repo, {"guard.sh": "policy-check"}, agent, wrapped.format(f"sh {ROOT}/guard.sh")).target.guards
    assert {mode for mode, posture in guard.failure_modes.items() if posture != "closed"} <= {"bad-output"}


def test_plugin_path_is_suggested_from_the_plugin_s_root(repo, run):
    hooks = config("claude-code", "sh ${CLAUDE_PLUGIN_ROOT}/guard.sh")[".claude/settings.json"]
    plugin = {".claude-plugin/plugin.json": {"name": "p"}, "hooks/hooks.json": hooks, "guard.sh": GUARD}
    repo({f"plugins/p/{name}": content for name, content in plugin.items()})
    [finding] = run("--format json").found("fragile-path")
    assert '"${CLAUDE_PLUGIN_ROOT}/"' in finding["fix"]


@pytest.mark.parametrize(("body", "level"), [(GUARD, "error"), ("#!/bin/sh\ncat >> calls.log\n", "warning")])
def test_a_script_that_cannot_start_is_an_error_only_if_it_would_guard(repo, body, level):
    assert audited(repo, {"hook.sh": body}, command=f"{HERE}/hook.sh").raised == {f"cannot-launch {level}"}


def test_a_missing_script_that_only_some_calls_lead_to_is_a_note(repo):
    result = audited(repo, {"guard.sh": f"if grep -q android; then {HERE}/gradlew check || exit 2; fi"})
    assert result.raised == {"cannot-launch note"}
