"""Windsurf, which was never run: what its documentation settles, and what it leaves unknown."""

import json

import pytest

HOOKS = ".windsurf/hooks.json"
DENY = "if grep -q prod.lock; then exit 2; fi"
GUARD = {"hooks": {"pre_run_command": [{"command": DENY}]}}


def entry(**fields):
    return {HOOKS: {"hooks": {"pre_run_command": [fields]}}}


@pytest.mark.parametrize(
    ("files", "coverage"),
    [
        ({HOOKS: GUARD}, "guarded"),
        ({".devin/hooks.json": GUARD}, "guarded"),
        ({HOOKS: GUARD, ".devin/hooks.json": {"hooks": {}}}, "uncovered"),
        ({HOOKS: {"hooks": {**GUARD["hooks"], "post_setup": [{"command": "true"}]}}}, "guarded"),
        ({HOOKS: {"hooks": {**GUARD["hooks"], "PreToolUse": [{"command": "true"}]}}}, "unknown"),
        ({HOOKS: "// why\n" + json.dumps(GUARD)}, "unknown"),
        (entry(hooks=[{"command": DENY}]), "unknown"),
        (entry(powershell=DENY), "unknown"),
        (entry(command="""echo '{"decision": "deny"}'"""), "observed"),
    ],
)
def test_coverage_of_commands(repo, run, files, coverage):
    repo(files)
    assert run("--format json").coverage("windsurf")["run_command"] == coverage


def test_a_script_gets_tool_info_in_its_working_directory(repo, run):
    script = "import json, sys\nsys.exit(2 if 'rm' in json.load(sys.stdin)['tool_info']['command_line'] else 0)\n"
    repo({**entry(command="python3 guard.py", working_directory="tools"), "tools/guard.py": script})
    outcomes = [
        run("probe --no-sandbox --format json --shell", line).json["calls"][0]["outcome"] for line in ("rm x", "ls")
    ]
    assert outcomes == ["blocked", "runs"]
    result = run("--format json")
    assert (result.code, result.coverage()["run_command"], result.found("wrong-input")) == (0, "guarded", [])
    assert "nothing here was seen on the real agent" in result.out
