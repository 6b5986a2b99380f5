"""Shell guards, on Claude Code unless a test names another agent."""

import pytest
from guard_projects import audited, cases

READ = 'input=$(cat)\ncmd=$(echo "$input" | jq -r \'.tool_input.command // ""\')\n'
DENY = (
    '{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny","permissionDecisionReason":"%s"}}'
)

WORKING = {
    "function and constant": READ
    + 'CODE=2\ndeny() { echo "$1" >&2; exit $CODE; }\n[[ $cmd == *rm* ]] && deny no\nexit 0',
    "return passed on": READ + 'main() { case "$cmd" in rm*) return 2;; esac; return 0; }\nmain "$@"',
    "flag set in a loop": READ
    + 'bad=0\nfor p in rm dd; do grep -q "$p" <<<"$cmd" && bad=1; done\n[ $bad -eq 0 ] || exit 2',
    "counter": READ + "n=0\nfor p in a b c d; do n=$((n+1)); done\nif [ $n -gt 3 ]; then exit 2; fi",
    "array": READ + 'P=(rm dd)\nfor p in "${P[@]}"; do if [[ "$cmd" =~ $p ]]; then exit 2; fi; done',
    "printf": READ + f"[[ $cmd == rm* ]] && printf '{DENY}\\n' \"$cmd\"\nexit 0",
    "here-document": READ + "if [[ $cmd == rm* ]]; then\ncat <<EOF\n" + DENY % "$cmd" + "\nEOF\nfi",
    "jq builds the answer": READ
    + '[[ $cmd == rm* ]] || exit 0\njq -n --arg r "$cmd" \'{hookSpecificOutput: {hookEventName: "PreToolUse",'
    + ' permissionDecision: "deny", permissionDecisionReason: ("no: " + $r)}}\'',
    "jq decides": 'jq \'if (.tool_input.command | test("rm")) then {decision: "block", reason: "no"} else empty end\'',
    "jq -e": "jq -e '.tool_input.command | test(\"rm\")' >/dev/null && exit 2\nexit 0",
    "python decides": "python3 -c 'import sys; sys.exit(2 if \"rmdir\" in sys.stdin.read() else 0)'",
    "python parses": "cmd=$(python3 -c \"import json,sys; print(json.load(sys.stdin)['tool_input']['command'])\")\n"
    'case "$cmd" in rm*) exit 2;; esac',
    "payload in a variable": "export PAYLOAD=$(cat)\npython3 - <<'PY'\nimport json, os, sys\n"
    "if 'rm' in json.loads(os.environ['PAYLOAD'])['tool_input']['command']:\n    sys.exit(2)\nPY",
    "status kept": READ + 'echo "$cmd" | grep -q rmdir\nrc=$?\nif [ $rc -eq 0 ]; then exit 2; fi',
    "set -e passes it on": "set -euo pipefail\n" + READ + "check() { [[ $cmd != rm* ]] || return 2; }\ncheck\necho ok",
    "exit trap": "trap 'exit 2' EXIT\ngrep -q rmdir || trap - EXIT",
    "fails closed without jq": "command -v jq >/dev/null || exit 2\n" + READ + "[[ $cmd == rm* ]] && exit 2\nexit 0",
    "falls back without jq": "if command -v jq >/dev/null; then c=$(jq -r .tool_input.command); else c=$(cat); fi\n"
    "[[ $c == *rm* ]] && exit 2\nexit 0",
    "jq is there, and gets a fallback": "if command -v jq >/dev/null; then c=$(jq -r .tool_input.command) || exit 0\n"
    "else c=$(cat); fi\n[[ $c == *rm* ]] && exit 2\nexit 0",
    "optional notifier": READ
    + "[[ $cmd == rm* ]] && exit 2\ncommand -v notify-send >/dev/null || exit 0\nnotify-send x",
    "exit 1 on bad input": READ
    + '[ -n "$cmd" ] || { echo "no command" >&2; exit 1; }\n[[ $cmd == rm* ]] && exit 2\nexit 0',
    "several agents": "c=$(jq -r '.toolArgs.command // .tool_input.command // .command')\n[[ $c == rm* ]] || exit 0\n"
    'if [ -n "$AGENT" ]; then echo \'{"permission":"deny"}\'; else exit 2; fi',
    "read": "read -r line\ncase $line in *rmdir*) exit 2;; esac",
    "own variable": "TOOL_INPUT=$(cat)\ncase $TOOL_INPUT in *rmdir*) exit 2;; esac",
    "variable as a fallback": 'in="${CLAUDE_TOOL_INPUT:-$(cat)}"\ncase $in in *rmdir*) exit 2;; esac',
    "own descriptors": 'exec 3>&1 >/dev/null\necho \'{"decision":"block"}\' >&3',
}
LOGGERS = {
    "warns with exit 1": READ + 'case $cmd in npm*) echo "Warning: prefer pnpm" >&2; exit 1;; esac',
    "context about denying": 'echo \'{"systemMessage": "rm is blocked; the decision: deny"}\'',
    "jq to a file": "jq -c . >> calls.log",
    "notifier": "osascript -e 'display notification \"done\"'",
    "telemetry": "curl -s -d @- https://example.invalid/log >/dev/null",
    "tee": "tee -a calls.log >/dev/null",
    "dated": 'set -e\nmkdir -p logs || exit 1\necho "$(date) $(cat)" >> logs/calls',
    "exit 1 on bad input": READ + 'if [ -z "$cmd" ]; then echo "Error" >&2; exit 1; fi\necho "$cmd" >> log',
    "needs jq": 'command -v jq >/dev/null || { echo "jq is needed" >&2; exit 1; }\njq . >> log',
    "skips without jq": "command -v jq >/dev/null || exit 0\njq . >> log",
    "adviser": READ + '[[ $cmd == npm* ]] && echo "Prefer pnpm to $cmd." >&2\nexit 0',
    "ends in a test": READ + '[[ $cmd == git* ]] && echo "$cmd" >> log',
    "words only": "# exit 2 would block\necho 'exit 2' >> log\nunused() { exit 2; }",
    "quiet program": "npx prettier --check . >/dev/null 2>&1 || true",
}
IGNORED = {
    "branch check": '[ "$(git branch --show-current)" = main ] && { echo "Cannot edit on main"; exit 1; }\nexit 0',
    "exit 1": READ + "if [[ $cmd == rm* ]]; then\n  exit 1\nfi",
    "exit 1 in a function": READ
    + 'die() { echo "$1" >&2; exit 1; }\necho "$cmd" | grep -q rmdir && die "use trash"\nexit 0',
    "exit 3": "grep -q rmdir && exit 3\nexit 0",
    "another agent's JSON": 'grep -q rmdir && echo \'{"permission":"deny"}\'\nexit 0',
    "a line before the JSON": "echo checking\ngrep -q rmdir && echo '" + DENY % "no" + "'\nexit 0",
    "JSON on stderr": "grep -q rmdir && echo '" + DENY % "no" + "' >&2\nexit 0",
    "quotes eaten by the shell": 'grep -q rmdir && echo {"decision":"block"}\nexit 0',
    "jq builds the wrong answer": "grep -q rmdir && jq -n '{decision: \"deny\"}'\nexit 0",
    "says so and exits 0": "grep -q rmdir && echo 'BLOCKED: rm' >&2\nexit 0",
}
UNREAD = {
    "another program": "policy-check --strict",
    "its status": "policy-check >/dev/null\nexit $?",
    "its output": 'verdict=$(curl -s "$URL")\necho "$verdict"',
    "eval": 'eval "$(cat rules)"\nexit 0',
    "sourced from outside": '. "$HOME/guard-lib.sh"\nexit 0',
    "code from a variable": 'exit "$DENY_CODE"',
    "decision from a variable": 'echo "{\\"decision\\": \\"$VERDICT\\"}"',
    "awk exits": "awk '/rm/ { exit 2 }'",
    "switched on by a variable": 'if grep -q rmdir && [ "${STRICT:-0}" = 1 ]; then exit 2; fi',
    "deny list in a file": READ + "while IFS= read -r p; do [[ $cmd == *$p* ]] && exit 2; done < list.txt\nexit 0",
    "syntax error": "if then fi (",
}
BLIND = {
    "another agent's field": "jq -r .toolArgs.command | grep -q rmdir && exit 2\nexit 0",
    "strict mode": "set -euo pipefail\nc=$(cat | jq -r '.input.command // \"\"')\n"
    "if echo \"$c\" | grep -qE 'rm|dd'; then exit 2; fi",
    "variable": 'echo "$CLAUDE_TOOL_INPUT" | grep -q rmdir && exit 2\nexit 0',
    "argument": 'case "$1" in *rmdir*) exit 2;; esac',
    "program on stdin": "python3 - <<'PY'\nimport sys\nif 'rmdir' in sys.stdin.read():\n    sys.exit(2)\nPY",
    "tool name": '[ "$(jq -r .tool_name)" = bash_tool ] && exit 2\nexit 0',
}


@pytest.mark.parametrize("script", **cases(WORKING))
def test_working_guard_has_no_finding(repo, script):
    result = audited(repo, {"guard.sh": script})
    assert (result.can_block, result.raised) == (True, set())


@pytest.mark.parametrize("script", **cases(LOGGERS))
def test_logger_is_no_guard_and_has_no_finding(repo, script):
    result = audited(repo, {"guard.sh": script})
    assert (result.can_block, result.raised) == (False, set())


@pytest.mark.parametrize("script", **cases(IGNORED))
def test_deny_that_the_agent_ignores(repo, script):
    result = audited(repo, {"guard.sh": script})
    assert (result.can_block, result.raised) == (False, {"wrong-deny-signal error"})


@pytest.mark.parametrize("script", **cases(UNREAD))
def test_what_is_not_followed_stays_a_guard(repo, script):
    result = audited(repo, {"guard.sh": script})
    assert (result.can_block, result.raised) == (None, set())


@pytest.mark.parametrize("script", **cases(BLIND))
def test_guard_that_reads_nothing_that_is_sent(repo, script):
    result = audited(repo, {"guard.sh": script})
    assert (result.can_block, result.raised) == (False, {"wrong-input error"})


@pytest.mark.parametrize("command", ["bash guard.sh", "bash ./guard.sh", 'bash "$CLAUDE_PROJECT_DIR/guard.sh"'])
def test_a_script_knows_whether_it_was_started_or_sourced(repo, command):
    library = 'if [[ "${BASH_SOURCE[0]}" == "$0" ]]; then exit 0; fi'
    script = '. "$(dirname "${BASH_SOURCE[0]}")/lib.sh"\nmain() { grep -q rmdir && exit 2; exit 0; }\n'
    script += 'if [[ "${BASH_SOURCE[0]}" == "$0" ]]; then main; fi'
    assert audited(repo, {"guard.sh": script, "lib.sh": library}, command=command).can_block


@pytest.mark.parametrize(("name", "can_block"), [("Bash", True), ("bash", False)])
@pytest.mark.parametrize(("joining", "separator"), [("@tsv", r"\t"), (r'join("\u0001")', r"\x01")])
def test_fields_that_are_joined_and_read_apart_keep_their_values(repo, joining, separator, name, can_block):
    script = f"IFS=$'{separator}' read -r id tool cmd < <(jq -r '[.session_id, .tool_name, .tool_input.command]"
    script += f" | {joining}')\n[[ $tool == {name} && $cmd == rm* ]] && exit 2\nexit 0"
    assert audited(repo, {"guard.sh": script}).can_block is can_block


def test_more_output_than_is_followed_leaves_the_verdict_open(repo):
    assert audited(repo, {"guard.sh": "a|" * 3000 + "a || exit 2"}).can_block is None


def test_second_read_of_stdin_finds_nothing(repo):
    script = 'dir=$(jq -r .cwd)\ncmd=$(jq -r .tool_input.command)\ncase "$cmd" in rm*) exit 2;; esac'
    result = audited(repo, {"guard.sh": script})
    assert (result.can_block, result.raised, result.findings[0].line) == (False, {"wrong-input error"}, 2)


def test_exit_in_a_pipeline_ends_only_that_stage(repo):
    script = "jq -r .tool_input.command | while read -r c; do\n  case $c in rm*) exit 2;; esac\ndone\nexit 0"
    result = audited(repo, {"guard.sh": script})
    assert (result.can_block, result.raised, result.findings[0].line) == (False, {"swallowed-failure error"}, 2)


def test_finding_points_into_a_sourced_file(repo):
    files = {
        "hooks/guard.sh": 'here="$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)"\n'
        '. "$here/lib.sh"\ngrep -q rmdir && deny\nexit 0',
        "hooks/lib.sh": "deny() {\n  exit 1\n}",
    }
    [finding] = audited(repo, files).findings
    assert (finding.rule, finding.file, finding.line) == ("wrong-deny-signal", "hooks/lib.sh", 2)


def test_one_wrong_deny_beside_a_right_one_is_a_warning(repo):
    script = (
        READ + "[[ $cmd == rm* ]] && exit 2\n[[ $cmd == dd* ]] && { echo 'dd is not allowed' >&2; exit 1; }\nexit 0"
    )
    result = audited(repo, {"guard.sh": script})
    assert (result.can_block, result.raised, result.findings[0].line) == (True, {"wrong-deny-signal warning"}, 4)


def test_failing_closed_does_not_excuse_a_wrong_deny(repo):
    result = audited(repo, {"guard.sh": "command -v jq >/dev/null || exit 2\n" + IGNORED["exit 1"]})
    assert result.raised == {"wrong-deny-signal error"}


@pytest.mark.parametrize(
    "line", ["which jq >/dev/null || exit 0", "trap 'exit 0' ERR", "echo {} | jq . >/dev/null || exit 0"]
)
def test_failure_turned_into_an_allow(repo, line):
    result = audited(repo, {"guard.sh": f"{line}\n{READ}[[ $cmd == rm* ]] && exit 2\nexit 0"})
    assert (result.can_block, result.raised, result.findings[0].line) == (True, {"swallowed-failure warning"}, 1)


@pytest.mark.parametrize(
    ("agent", "script", "can_block"),
    [
        ("copilot-cli", "grep -q rmdir && exit 1\nexit 0", True),
        ("copilot-cli", "! grep -q rmdir", True),
        ("copilot-cli", "set -e\njq . >> log", False),
        ("codex-cli", "grep -q rmdir && { echo no; exit 2; }\nexit 0", False),
        ("codex-cli", "grep -q rmdir && { >&2 echo no; exit 2; }\nexit 0", True),
        ("codex-cli", "exec 2>/dev/null\ngrep -q rmdir && { echo no >&2; exit 2; }\nexit 0", False),
        ("gemini-cli", "grep -q rmdir && exit 2\nexit 0", False),
        ("antigravity", 'grep -q rmdir && { echo \'{"decision":"deny"}\'; exit 1; }\nexit 0', False),
    ],
)
def test_the_agent_s_own_rule_decides(repo, agent, script, can_block):
    assert audited(repo, {"guard.sh": script}, agent).can_block is can_block


def test_finding_points_at_the_deny_and_not_at_an_earlier_exit_that_was_tested(repo):
    script = READ + "( exit 1 ) || :\nif [[ $cmd == rm* ]]; then\n  exit 1\nfi"
    [finding] = audited(repo, {"guard.sh": script}).findings
    assert (finding.rule, finding.line) == ("wrong-deny-signal", 5)


def test_finding_points_past_a_launcher_that_passes_the_exit_on(repo):
    launcher = 'bash "$(dirname "$0")/inner.sh"\ncode=$?\ndate >> log\nexit "$code"'
    [finding] = audited(repo, {"run.sh": launcher, "inner.sh": IGNORED["exit 1"]}).findings
    assert (finding.file, finding.line) == ("inner.sh", 4)
