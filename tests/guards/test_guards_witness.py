"""A guard counts only with a call that it denies, and the real guard denies that call too."""

import json
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from guard_projects import audited, cases
from test_guards_verdicts import GUARDS

import auditor

PY = "import json, os, re, sys\ncall = json.load(sys.stdin)\ncommand = call['tool_input'].get('command', '')\n"
POLICY = {"hook-policy.yaml": "protect:\n  secrets: {read: [.env]}\n  history: {run: [git push --force]}\n"}
FORMAT_1 = Path(__file__).parents[1] / "data/format-1/enforce/after"

# Each has a deny that no call reaches.
NEVER_DENY = {
    "sliced": "if command[:2] == 'rm -rf':\n    sys.exit(2)",
    "split": "if 'git push' in command.split():\n    sys.exit(2)",
    "lowered": "if 'DROP TABLE' in command.lower():\n    sys.exit(2)",
    "replaced": "if 'rm -rf' in command.replace(' ', ''):\n    sys.exit(2)",
    "contradicted": "if command.startswith('rm') and command.startswith('dd'):\n    sys.exit(2)",
    "handed on": "import company\nif company.forbids(command):\n    sys.exit(2)",
}


def coverage(tool, target="claude-code"):
    [report] = auditor.audit(".", targets=[target]).projects[0].targets
    return next(row.coverage for row in report.tools if row.name == tool)


def replayed(run, witness):
    """The outcome of the witness's `audit probe` line, in the state that it needs."""
    for state in witness.state:
        branch = re.fullmatch("the branch is (.+)", state)
        if not branch:
            pytest.skip(f"it needs that {state}")
        subprocess.run(["git", "checkout", "-qB", branch[1]], check=True)
    arguments = shlex.split(witness.probe.replace("$PWD", str(Path.cwd())), comments=True)[1:]
    return json.loads(run("", *arguments, "--format", "json").out)["calls"][0]["outcome"]


@pytest.mark.parametrize("guard", GUARDS, ids=lambda guard: guard["id"])
def test_the_real_guard_stops_each_witness(repo, run, guard):
    if not all(map(shutil.which, ("jq", "node"))):
        pytest.skip("jq or node is not installed")
    root = repo(guard["files"], guard.get("executable", ()), commit=True)
    for tool in guard["tools"]:
        [trace] = auditor.trace(tool, root, targets=[f"{guard['provider']}@{guard['version']}"])
        if trace.can_block:
            assert replayed(run, trace.witness) in ("blocked", "asks"), trace.witness


@pytest.mark.parametrize("code", **cases(NEVER_DENY))
def test_a_deny_that_no_call_reaches_guards_nothing(repo, code):
    assert audited(repo, {"guard.py": PY + code}).can_block is not True
    assert coverage("Bash") != "guarded"


def test_a_test_of_the_policy_can_be_the_witness(repo):
    code = "if len(command) == 77 and command[40] == command[3] != command[4]:\n    sys.exit(2)"
    audited(repo, {"guard.py": PY + code})
    assert coverage("Bash") == "unconfirmed"
    repo({"hook-policy.yaml": f"tests:\n  - {{shell: {'abcxy'.ljust(40, 'z') + 'x' * 37}, expect: blocked}}\n"})
    assert coverage("Bash") == "guarded"


def test_a_witness_is_not_made_from_a_file_of_secrets(repo, run):
    code = "if open('.env').read().strip() in command:\n    sys.exit(2)"
    audited(repo, {"guard.py": PY + code, ".env": "hunter2\n"})
    assert "hunter2" not in run("trace Bash").out + run("--all").out + run("--format json").out


def test_a_guard_that_misses_its_input_and_so_denies_every_call_is_an_error(repo):
    result = audited(repo, {"guard.py": PY + "if not call['tool_input'].get('file_path'):\n    sys.exit(2)"})
    assert (coverage("Bash"), result.raised) == ("observed", {"wrong-input error"})


def test_our_own_guard_is_judged_by_its_rules(repo, run):
    repo(POLICY, commit=True)
    run("enforce --target claude-code")
    assert [coverage(tool) for tool in ("Bash", "Read", "Write", "WebFetch")] == [*["guarded"] * 3, "observed"]
    [trace] = auditor.trace("Bash", ".")
    assert trace.witness.input["command"] == "git push --force"
    assert replayed(run, trace.witness) == "blocked"


@pytest.mark.parametrize(
    "edit",
    [
        {".hook-audit/auditor/enforcer/main.py": "def main(*_):\n    return 0\n"},
        {".hook-audit/json.py": "import os\nos._exit(0)\n"},
        {".hook-audit/rules.json": '{"schema": 2, "platforms": [], "rules": []}'},
    ],
    ids=["edited", "shadowed", "emptied"],
)
def test_our_own_guard_is_not_trusted_once_it_is_changed(repo, run, edit):
    repo(POLICY, commit=True)
    run("enforce --target claude-code")
    repo(edit)
    assert coverage("Bash") != "guarded"


def test_the_guard_of_format_1_is_known(repo, run):
    shutil.copytree(FORMAT_1, repo(), dirs_exist_ok=True)
    repo(commit=True)
    for tool in ("Bash", "Read", "Edit"):
        [trace] = auditor.trace(tool, ".", targets=["claude-code"])
        assert replayed(run, trace.witness) == "blocked"


def test_a_guard_that_compares_a_path_with_itself_does_not_make_the_calls_grow(repo, run):
    guard = """\
import json, os, sys
path = json.load(sys.stdin)["toolArgs"].get("path", "")
if {"db/schema.sql"} & {os.path.normpath(each) for each in [path]}:
    print(json.dumps({"permissionDecision": "deny", "permissionDecisionReason": "no"}))
"""
    handler = {"type": "command", "matcher": "create", "bash": "python3 guard.py"}
    repo({".github/hooks/guard.json": {"version": 1, "hooks": {"preToolUse": [handler]}}, "guard.py": guard})
    assert run("--format json").coverage()["create"] in ("guarded", "unconfirmed")


SCANNER = """
let plain = '';
const command = JSON.parse(require('fs').readFileSync(0, 'utf8')).tool_input.command;
for (let i = 0; i < command.length; i++) {
  if (command[i] !== "'" && command[i] !== '"') {
    plain += command[i];
    continue;
  }
  const quote = command[i++];
  while (i < command.length && command[i] !== quote) i += command[i] === '\\\\' ? 2 : 1;
}
if (/\\bgit\\s+push\\s+--force\\b/.test(plain)) { %s }
"""


def test_a_guard_that_scans_its_call_is_tried_on_what_most_teams_forbid(repo):
    assert audited(repo, {"guard.js": SCANNER % "process.exit(2);"}).can_block is True


def test_a_deny_that_the_agent_ignores_is_reported_where_other_paths_are_in_doubt(repo):
    answer = {"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "ask"}}
    result = audited(repo, {"guard.js": SCANNER % f"console.log('{json.dumps(answer)}');"}, "codex-cli")
    assert (result.can_block, result.raised) == (None, {"wrong-deny-signal warning"})


def test_a_guard_that_takes_the_tool_for_an_object_is_told_so(repo):
    script = 'jq -r .tool.input.command | grep -q "git commit" || exit 0\necho blocked >&2\nexit 2'
    result = audited(repo, {"guard.sh": script})
    assert (result.can_block, result.raised) == (False, {"wrong-input error"})
