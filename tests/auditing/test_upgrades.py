"""What a preview says about an upgrade, apart from a tool that leaves a matcher."""

import shlex

import pytest

DENY = "echo no >&2; exit 2"
GUARD = "import json, sys\nargs = json.load(sys.stdin)['tool_input']\nif {condition}:\n    sys.exit(2)\n"
RELEASE = {"schema": 1, "provider": "claude-code", "evidence": {"kind": "ran", "ref": "test", "date": "2027-01-01"}}


def settings(matcher="*", command=DENY):
    group = {"matcher": matcher, "hooks": [{"type": "command", "command": command}]}
    return {".claude/settings.json": {"hooks": {"PreToolUse": [group]}}}


def guarded(matcher, condition="'secret' in json.dumps(args)"):
    return settings(matcher, 'python3 "$CLAUDE_PROJECT_DIR"/guard.py') | {"guard.py": GUARD.format(condition=condition)}


def release(version="9.0.0", **facts):
    return {f"own/{version}.yaml": {**RELEASE, "version": version, **facts}}


def levels(result, rule):
    return [(finding["severity"], finding["tools"]) for finding in result.found(rule)]


@pytest.mark.parametrize("policy", [{}, {"rules": {"unverified-version": "off"}}])
def test_a_preview_of_a_release_that_no_catalog_knows_cannot_pass(repo, run, policy):
    repo(settings() | {"hook-policy.yaml": policy})
    assert run("--target claude-code@9.9.9").code == 0
    result = run("--preview claude-code@9.9.9 --format json")
    assert (result.code, levels(result, "unverified-version")) == (1, [("error", [])])


def test_nor_can_one_that_starts_from_such_a_release(repo, run):
    repo(settings())
    result = run("--target claude-code@9.9.9 --preview latest --format json")
    assert (result.code, levels(result, "unverified-version")) == (1, [("error", [])])


def test_such_a_preview_prints_the_commands_that_give_an_answer_each_on_one_line(repo, run):
    repo(settings())
    out = run("--target claude-code@2.1.300 --preview claude-code@9.9.9").out
    folder = "~/.cache/hook-audit/claude-code-9.9.9"
    assert f"`npm install --ignore-scripts --prefix {folder} @anthropic-ai/claude-code@9.9.9`" in out
    assert f"`audit --target claude-code@2.1.300 --preview claude-code@9.9.9 --agent {folder}`" in out


@pytest.mark.parametrize(("matcher", "lost"), [("Grep|Glob", [("warning", ["Glob", "Grep"])]), ("*", [])])
def test_a_withdrawn_tool_is_reported_with_where_its_work_goes(repo, run, matcher, lost):
    repo(guarded(matcher))
    upgrade = "--target claude-code@2.1.161 --preview 2.1.162"
    assert levels(run(f"{upgrade} --format json"), "coverage-lost") == lost
    assert "No longer offered: Glob and Grep. That work goes to Bash." in run(upgrade).out


@pytest.mark.parametrize(
    ("condition", "found"),
    [
        ("args.get('dangerouslyDisableSandbox') or 'rm ' in args['command']", [("error", ["Bash"])]),
        ("args.get('dangerouslyDisableSandbox') or args.get('unsandboxed') or 'rm ' in args['command']", []),
        ("'rm ' in args['command']", []),
    ],
)
def test_a_parameter_that_a_guard_reads_must_not_go(repo, run, condition, found):
    renamed = {"dangerouslyDisableSandbox": "unsandboxed"}
    bash = {"parameters": ["command", "unsandboxed"], "renamed_parameters": renamed}
    repo(guarded("^Bash$", condition) | release(tools={"Bash": bash, "Monitor": None}))
    assert levels(run("--catalog own --preview claude-code@9.0.0 --format json"), "wrong-input") == found


def test_the_rename_in_copilot_is_found_at_the_release_that_brought_it(repo, run):
    hook = {"type": "command", "bash": "python3 guard.py"}
    guard = (
        "import json, sys\nargs = json.loads(json.load(sys.stdin)['toolArgs'])\n"
        "if 'secrets' in args.get('path', ''):\n    print(json.dumps({'permissionDecision': 'deny'}))\n"
    )
    repo({".github/hooks/a.json": {"version": 1, "hooks": {"preToolUse": [hook]}}, "guard.py": guard})
    breaking = run("--target copilot-cli@1.0.34 --preview copilot-cli@1.0.39 --format json")
    assert breaking.code == 1
    assert "grep" in breaking.found("coverage-lost")[0]["tools"]
    assert not run("--target copilot-cli@1.0.39 --preview copilot-cli@1.0.50 --format json").found("coverage-lost")


def test_latest_in_the_policy_is_not_compared_with_itself(repo, run):
    policy = {"hook-policy.yaml": {"targets": {"claude-code": "latest"}}}
    repo(guarded("Bash") | policy | release(tools={"Teleport": {"effect": "unknown"}}))
    result = run("--catalog own --preview claude-code@9.0.0 --format json")
    assert (result.code, levels(result, "new-tool")) == (1, [("error", ["Teleport"])])


@pytest.mark.parametrize("after", ["8.0.0", {"Patch": "8.0.0"}])
@pytest.mark.parametrize(
    ("old", "new", "in_doubt"), [("7.0.0", "8.0.0", False), ("8.0.0", "8.5.0", True), ("8.5.0", "9.0.0", True)]
)
def test_a_preview_across_part_of_a_range_says_so(repo, run, after, old, new, in_doubt):
    repo(guarded("Bash") | release(after=after, tools={"Patch": {"effect": "file-write"}}))
    result = run(f"--catalog own --target claude-code@{old} --preview claude-code@{new} --format json")
    assert ("may or may not change Patch: that came after 8.0.0 and by 9.0.0" in result.out) is in_doubt
    assert ("Patch" in result.coverage()) is in_doubt


def test_a_range_must_end_at_its_files_version(repo, run):
    repo(settings() | release(after="9.0.1"))
    result = run("--catalog own")
    assert result.code == 2
    assert "`after` must be a version before" in result.err


@pytest.mark.parametrize(
    ("today", "targets", "found"),
    [
        ("2027-01-31", {}, []),
        ("2027-02-01", {}, [("note", [])]),
        ("2027-08-01", {"claude-code": "latest"}, [("warning", [])]),
        ("2027-08-01", {"claude-code": "9.0.0"}, []),
    ],
)
def test_the_facts_for_an_unpinned_agent_go_stale(repo, run, today, targets, found):
    repo(settings() | release() | {"hook-policy.yaml": {"targets": targets}})
    assert levels(run(f"--catalog own --today {today} --format json"), "stale-catalog") == found


def hosted(folder, matcher):
    rule = {"matcher": matcher, "hooks": [{"type": "command", "command": "sh /.agents/g.sh"}]}
    return {
        f"{folder}/.agents/hooks.json": {"gate": {"pre_tool_execution": [rule]}},
        f"{folder}/.agents/g.sh": """grep -q prod && echo '{"decision": "deny"}' || echo '{"decision": "allow"}'""",
        f"{folder}/hook-policy.yaml": {"targets": {"antigravity": "05-2026"}},
    }


def test_the_next_step_after_a_preview_does_the_repair(repo, run):
    repo(hosted("my app", ".*_file"))
    step = run("'my app' --preview 09-2026").out.rpartition("`audit ")[2].partition("`")[0]
    assert shlex.split(step) == ["fix", "my app", "--preview", "09-2026"]
    run(step)
    assert not run("'my app' --preview 09-2026 --format json").found("coverage-lost")


@pytest.mark.parametrize("form", ["text", "markdown", "html"])
def test_deadlines_put_the_nearest_date_and_the_unready_first(repo, run, form):
    repo({f"a-undated/{name}": text for name, text in settings().items()})
    repo(hosted("b-ready", ".*") | hosted("c-unready", ".*_file"))
    result = run(f"deadlines --recursive --today 2026-09-20 --format {form}")
    assert result.code == 1
    assert result.out.index("c-unready") < result.out.index("b-ready") < result.out.index("a-undated")
    assert "no longer reach" in " ".join(result.out.split())


@pytest.mark.parametrize(
    ("command", "old", "new", "blocks"),
    [
        ("jq -e .tool_name >> log", "1.0.56", "1.0.57", True),
        ("cat >> log", "1.0.56", "1.0.57", False),
        ("echo denied >&2; exit 2", "1.0.69", "1.0.70", False),
    ],
)
def test_a_hook_that_will_block_every_call_by_accident_is_named(repo, run, command, old, new, blocks):
    repo({".github/hooks/a.json": {"version": 1, "hooks": {"preToolUse": [{"type": "command", "bash": command}]}}})
    result = run(f"--target copilot-cli@{old} --preview copilot-cli@{new} --format json")
    assert bool(result.found("upgrade-blocks-work")) is blocks
