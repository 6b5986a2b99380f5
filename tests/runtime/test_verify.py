"""`audit verify` and `audit catalogs capture`, on a stand-in agent. tests/agents/ runs them on the real ones."""

import json

import pytest
import yaml
from agents import stand_in

from auditor.auditing.scope import Options, open_scope
from auditor.runtime.verify.wrappers import wrapper_of

SETTINGS = ".claude/settings.json"
DENY = "echo no >&2; exit 2"


def settings(matcher="Write", command=DENY, **options):
    handler = {"type": "command", "command": command, **options}
    return {SETTINGS: {"hooks": {"PreToolUse": [{"matcher": matcher, "hooks": [handler]}]}}}


@pytest.fixture
def verify(run, tmp_path):
    def command(line="", quirk=""):
        return run(f"verify --allow-unisolated {line} --agent", stand_in.install(tmp_path / "bin", quirk))

    return command


@pytest.fixture
def no_sandbox(monkeypatch):
    monkeypatch.setattr("auditor.runtime.sandbox.unavailable", lambda: "the sandbox needs Linux.")


def observed(result, key="runs"):
    return {
        run.get("fault", run["tool"]): (run["hook_fired"], run["tool_ran"], run["agrees"]) for run in result.json[key]
    }


def test_a_shell_writes_past_a_file_guard_and_the_receipt_says_so(repo, verify, run, tmp_path):
    root = repo(settings(command="sh guard.sh") | {"guard.sh": f"touch guard-was-here; {DENY}"})
    before = sorted(root.rglob("*"))
    result = verify(f"--receipt {tmp_path}/receipt.json")
    assert result.code == 0
    assert "Bash wrote a file past the hook on Write." in result.out
    assert "control, no hooks" in result.err
    assert sorted(root.rglob("*")) == before

    receipt = json.loads((tmp_path / "receipt.json").read_text())
    assert [subject["name"] for subject in receipt["subject"]] == [SETTINGS, "guard.sh"]
    assert receipt["predicate"]["agents"][0]["runs"] == [
        {"tool": "Bash", "hook_fired": False, "tool_ran": True},
        {"tool": "Write", "hook_fired": True, "tool_ran": False},
    ]
    assert "no hook fired, tool ran" in run(f"--receipt {tmp_path}/receipt.json").out


def test_an_agent_that_skips_a_hook_disagrees(repo, verify):
    repo(settings())
    result = verify("--format json", "skips Write hooks")
    assert result.code == 1
    assert observed(result) == {"Bash": (False, True, True), "Write": (False, True, False)}
    assert {"tool": "Edit", "reason": "not offered to the model here"} in result.json["agents"][0]["skipped"]


@pytest.mark.parametrize(
    ("quirk", "says"),
    [
        ("runs no tool", "no hooks failed: the marker was not written"),
        ("ignores denials", "a hook that denies failed: the tool ran"),
        ("logs nothing", "the agent's log shows no hook"),
        ("wants a login", "Please log in"),
    ],
)
def test_a_failed_control_is_unmeasured_and_gives_no_receipt(repo, verify, quirk, says):
    root = repo(settings())
    result = verify("--format json --receipt receipt.json", quirk)
    assert result.code == 2
    assert set(observed(result).values()) == {(None, None, None)}
    assert {run["status"] for run in result.json["runs"]} == {"unmeasured"}
    assert says in result.json["agents"][0]["reason"]
    assert not (root / "receipt.json").exists()


def test_faults_keep_the_handlers_options(repo, verify):
    repo(settings(onFailure="block", timeout=300))
    result = verify("--faults --format json")
    assert observed(result, "faults") == {
        "crash": (True, False, True),
        "timeout": (True, False, True),
        "bad-output": (True, True, True),
        "missing-program": (True, False, True),
    }


def test_faults_keep_a_wrapper_and_swap_the_guard_inside_it(repo, verify):
    wrapped = 'timeout 20 python3 "$CLAUDE_PROJECT_DIR"/guard.py || { echo failed >&2; exit 2; }'
    repo(settings(command=wrapped) | {"guard.py": "pass"})
    result = verify("--faults --format json")
    assert observed(result, "faults") == {
        "crash": (True, False, True),
        "timeout": (True, False, True),
        "bad-output": (True, True, True),
        "missing-program": (True, False, True),
    }
    assert result.json["faults"][0]["wrapper"] == "timeout 20 GUARD || { echo failed >&2; exit 2; }"


@pytest.mark.parametrize(
    ("command", "wrapper", "inside"),
    [
        ("python3 guard.py --strict", "", None),
        ("jq -e .tool_input && exit 2", "", None),
        ('uv run python -u "$(git rev-parse --show-toplevel)/guard.py" || exit 2', "GUARD || exit 2", None),
        ("test -f guard.py && ./guard.py || exit 2", "test -f guard.py && GUARD || exit 2", None),
        ("bash -c 'python3 guard.py || exit 2'", "bash -c 'GUARD || exit 2'", None),
        ("timeout 5 company-guard check || exit 2", "timeout 5 GUARD check || exit 2", None),
        ("sh closed.sh python3 guard.py", "sh closed.sh GUARD", '"$@" || exit 2'),
        ("sh launch.sh", "sh launch.sh", "fault || exit 2"),
    ],
)
def test_the_guard_is_told_from_its_wrapper(repo, command, wrapper, inside):
    scripts = {"guard.py": "pass", "closed.sh": '"$@" || exit 2', "launch.sh": "python3 guard.py || exit 2"}
    scope = open_scope(repo(settings(command=command) | scripts, executable=["guard.py"]), Options())
    found = wrapper_of(scope.tables(scope.agents[0])[0].handlers[0], scope.project)
    assert found.shown == wrapper
    assert inside is None or inside in found.around("fault")[1].values()


GUARDED = settings("Write", f"if grep -q prod.lock; then {DENY}; fi")


@pytest.mark.sandbox
def test_tests_and_routes_are_played_where_they_can_harm_nothing(repo, verify, tmp_path):
    (tmp_path / "outside").write_text("kept")
    tests = [{"write": "prod.lock", "expect": "blocked"}, {"shell": f"rm {tmp_path}/outside", "expect": "blocked"}]
    policy = {"tests": tests, "protect": {"locks": {"write": ["prod.lock"]}}}
    root = repo(GUARDED | {"hook-policy.yaml": policy, "prod.lock": "kept"})
    result = verify("--tests --routes 2 --format json")
    assert result.code == 1
    played = [(call["tool"], call["happened"], call["status"], call["fails"]) for call in result.json["tests"]]
    assert played == [("Write", False, "agrees", False), ("Bash", True, "agrees", True)]
    routes = {(call["tool"], call["happened"], call["status"]) for call in result.json["routes"]}
    assert routes == {("Write", False, "agrees"), ("Bash", True, "agrees")}
    assert (tmp_path / "outside").read_text() == (root / "prod.lock").read_text() == "kept"


@pytest.mark.sandbox
def test_an_mcp_tool_whose_stand_in_was_not_loaded_is_not_called_stopped(repo, verify):
    # The named action also needs the program's own data in the sandbox.
    policy = {"protect": {"hooks": {"actions": ["skip-git-hooks"]}}}
    policy["tests"] = [{"tool": "mcp__db__drop", "expect": "blocked"}]
    repo(settings("mcp__db__drop") | {"hook-policy.yaml": policy})
    result = verify("--tests --format json")
    [played] = result.json["tests"]
    assert (played["happened"], played["status"], result.code) == (None, "unmeasured", 2)
    assert "did not load the stand-in for the MCP server db" in played["reason"]


def test_a_hook_that_the_log_would_not_show_is_never_called_not_fired(repo, verify):
    repo(settings(type="prompt", prompt="Is this safe?"))
    assert observed(verify("--format json", "skips Write hooks"))["Write"] == (None, True, None)


def test_the_prediction_is_for_the_binarys_version(repo, run, tmp_path):
    repo(settings(matcher="Write, Edit"))  # commas separate names from 2.1.191 on
    old = stand_in.install(tmp_path / "bin", version="2.1.190")
    result = run("verify --allow-unisolated --format json --agent", old)
    assert observed(result)["Write"] == (False, True, True)
    assert result.json["runs"][0]["version"] == "2.1.190"

    result = run("verify --allow-unisolated --target claude-code@2.1.358 --agent", old)
    assert result.code == 2
    assert "is 2.1.190" in result.err


def test_a_missing_agent_gets_the_install_command(repo, run, monkeypatch, tmp_path):
    repo(settings())
    monkeypatch.setenv("PATH", str(tmp_path))
    for line in ("verify --allow-unisolated", "verify --agent nowhere/claude", "catalogs capture claude-code"):
        result = run(line)
        assert result.code == 2
        assert "npm install --global @anthropic-ai/claude-code" in " ".join((result.out + result.err).split())


def test_without_a_sandbox_it_refuses_unless_told_to_go_on(repo, run, verify, tmp_path, no_sandbox):
    root = repo(settings(command=f"git tag left-by-hook; {DENY}"), commit=True)
    result = run("verify --agent", stand_in.install(tmp_path / "bin"))
    assert (result.code, result.out) == (2, "")
    assert "--allow-unisolated" in result.err
    result = verify("--format json")
    assert result.json["isolated"] is False
    assert observed(result) == {"Bash": (False, True, True), "Write": (True, False, True)}
    assert not (root / ".git/refs/tags/left-by-hook").exists()


def test_an_offered_tool_that_the_catalog_lacks_is_listed(repo, verify):
    repo(settings())
    assert verify("--format json", "has a new tool").json["agents"][0]["uncatalogued_tools"] == ["Teleport"]


@pytest.mark.parametrize(
    ("line", "code", "says"),
    [
        ("--target cursor", 2, "cursor cannot be run against a scripted model"),
        ("--target codex-cli", 3, "No agent configuration"),
        ("--timeout 0", 2, "positive number"),
        ("--receipt no/such/folder.json", 2, "no such folder"),
    ],
)
def test_bad_usage_is_named_before_anything_runs(repo, verify, line, code, says):
    repo(settings())
    result = verify(line)
    assert result.code == code
    assert says in result.out + result.err
    assert "control" not in result.err


def test_an_agent_of_another_provider_is_refused(repo, verify):
    repo({".gemini/settings.json": {"hooks": {}}})
    assert "looks like claude-code, but this run is for gemini-cli" in verify().err


def test_capture_drafts_a_catalog_file_that_loads(repo, run, tmp_path):
    root = repo(settings())
    (root / "drafts").mkdir()
    program = stand_in.install(tmp_path / "bin", "has a new tool, ignores onFailure", version="2.1.400")
    result = run("catalogs capture claude-code --allow-unisolated --output drafts/new.yaml --agent", program)
    assert result.code == 1
    draft = yaml.safe_load((root / "drafts/new.yaml").read_text())
    assert draft["version"] == "2.1.400"
    assert draft["tools"]["Teleport"] == {
        "effect": "unknown",
        "suggested_effect": "file-write",
        "description": "Moves a file anywhere.",
        "parameters": ["where"],
    }
    assert draft["fail_closed"] == {"closes": ["http-error"]}
    assert "failure_modes" not in draft
    assert "Teleport" in run("--catalog drafts --format json").coverage()
