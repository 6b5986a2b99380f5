import json
import os
import random
import subprocess

import pytest
from policy_samples import CLAUDE, CODEX, DENY, GEMINI, GUARD, JSON_DENY, POLICY, claude, config, group

HOSTED = ".agents/hooks.json"
COMMENTED = """{\r
\t// Reviewed by the security team.\r
\t"hooks": {"PreToolUse": [\r
\t\t{"matcher": "write_file", /* café */\r
\t\t "hooks": [{"type": "command", "command": "echo no >&2; exit 2", "timeout": 30}]}\r
\t]}\r
}"""


def matcher(root, file=CLAUDE):
    return json.loads((root / file).read_text())["hooks"]["PreToolUse"][0]["matcher"].split("|")


def git(*arguments):
    return subprocess.run(["git", *arguments], check=True, capture_output=True, text=True).stdout


def test_one_repair_leads_to_the_next_and_all_else_is_kept(repo, run):
    root = repo({GEMINI: COMMENTED})
    assert run("fix").code == 0
    expected = COMMENTED.replace("PreToolUse", "BeforeTool").replace("write_file", "write_file|replace")
    assert (root / GEMINI).read_bytes().decode() == expected.replace("30", "30000")
    assert "Nothing to repair" in run("fix").out


@pytest.mark.parametrize(
    "content",
    [
        config(group("bash")),
        config(group("Bash"), event="preToolUse"),
        config(group("run_shell_command"), event="BeforeTool"),
        config({"matcher": "Bash", "type": "command", "command": DENY}),
        config({"type": "command", "matcher": "Bash", "command": DENY}),
    ],
)
def test_a_dead_guard_comes_to_life(repo, run, content):
    repo({CLAUDE: content})
    assert (run().code, run("fix").code) == (1, 0)
    assert run("--format json").coverage()["Bash"] == "guarded"


def test_a_handler_that_would_not_work_further_down_stays_where_it_is(repo, run):
    repo({CLAUDE: config({"type": "command", "bash": DENY}, event="Stop")})
    assert run("fix --format json").json["repairs"] == []


def test_toml(repo, run):
    text = f'# mine\n[[hooks.PreToolUse]]\nmatcher = "bash" # shell\ntype = "command"\ncommand = "{DENY}"\n'
    root = repo({".codex/config.toml": text})
    assert run("fix --unsafe").code == 0
    result = run("--format json")
    assert (result.coverage()["exec_command"], result.found("fail-open")) == ("guarded", [])
    assert '# mine\n[[hooks.PreToolUse]]\nmatcher = "Bash" # shell\n' in (root / ".codex/config.toml").read_text()


def test_says_what_the_script_must_learn(repo, run):
    repo(claude("Edit|Write"))
    assert "notebook_path" in run("fix").out


def test_changes_of_behaviour_need_unsafe(repo, run):
    root = repo(claude("Edit|Write"))
    assert {step["rule"] for step in run("fix --format json").json["withheld"]} == {"shell-bypass", "fail-open"}
    assert "Bash" not in matcher(root)
    run("fix --unsafe")
    assert ("Bash" in matcher(root), run("--format json").found("fail-open")) == (True, [])


def test_meets_a_policy(repo, run):
    repo(claude("Write", "extends: strict"))
    assert (run("fix").code, run("fix --unsafe").code) == (1, 0)


def test_a_waived_finding_is_left_alone(repo, run):
    root = repo(claude("Write", "waivers: [{rule: uncovered-tool, reason: Meant}]"))
    run("fix")
    assert matcher(root) == ["Write"]


@pytest.mark.parametrize("policy", ["targets: {antigravity: 05-2026}", None])
def test_preview_covers_both_versions(repo, run, policy):
    repo({HOSTED: {"gate": {"pre_tool_execution": [group("write_file", JSON_DENY)]}}, POLICY: policy})
    assert run("fix --preview 09-2026 --today 2026-08-01").code == 0
    old, new = (run(f"--format json --target antigravity@{version}").coverage() for version in ("05-2026", "09-2026"))
    assert {old["write_file"], new["write_to_file"], new["replace_file_content"]} == {"guarded"}


def test_never_takes_a_tool_from_another_agent_that_reads_the_file(repo, run):
    repo({CLAUDE: config(group("edit"), event="preToolUse"), ".github/hooks/none.json": {"hooks": {}}})
    assert run("--format json").coverage("copilot-cli")["edit"] == "guarded"
    run("fix --target claude-code")
    assert run("--format json").coverage("copilot-cli")["edit"] == "guarded"


def test_warns_that_codex_users_must_review_the_hook_again(repo, run):
    repo({CODEX: config(group("bash"))})
    assert [finding["rule"] for finding in run("fix --format json").json["trust"]] == ["trust-required"]


def test_the_executable_bit_reaches_the_index_and_edits_stay_unstaged(repo, run):
    files = {CLAUDE: config(group("Write", '"$CLAUDE_PROJECT_DIR"/guard.sh')), "guard.sh": GUARD}
    repo({f"app/{name}": content for name, content in files.items()}, commit=True)
    root = repo({"app/guard.sh": GUARD + "# unstaged\n"})
    assert run("fix app").code == 0
    assert os.access(root / "app/guard.sh", os.X_OK)
    assert git("ls-files", "--stage", "app/guard.sh").startswith("100755")
    assert git("show", ":app/guard.sh") == GUARD
    assert "Nothing to repair" in run("fix app").out


class TestDryRun:
    def test_prints_a_diff_that_applies_and_writes_nothing(self, repo, run):
        root = repo({CLAUDE: json.dumps(config(group("bash")), indent="\t") + "\n"}, commit=True)
        diff = run("fix --dry-run").out
        assert matcher(root) == ["bash"]
        subprocess.run(["git", "apply"], input=diff, text=True, check=True)
        assert matcher(root) == ["Bash"]

    @pytest.mark.parametrize("indent", [None, 1])
    @pytest.mark.parametrize("arguments", ["", "--format json"])
    def test_shows_no_secret(self, repo, run, indent, arguments):
        handler = {"type": "http", "url": "https://example.invalid/?t=hunter2", "headers": {"X": "hunter2"}}
        content = {"env": {"TOKEN": "hunter2"}, **config({"matcher": "bash", "hooks": [handler]})}
        repo({CLAUDE: json.dumps(content, indent=indent)})
        out = run(f"fix --dry-run --unsafe {arguments}").out
        assert ("@@" in out, "hunter2" in out) == (True, False)


class TestFiles:
    def test_a_link_and_the_mode_are_kept(self, repo, run):
        root = repo({"shared.json": config(group("bash")), ".claude/keep": ""})
        (root / "shared.json").chmod(0o640)
        (root / CLAUDE).symlink_to("../shared.json")
        run("fix")
        assert ((root / CLAUDE).is_symlink(), matcher(root)) == (True, ["Bash"])
        assert (root / "shared.json").stat().st_mode & 0o777 == 0o640

    def test_a_config_in_no_known_place(self, repo, run):
        root = repo({"draft.json": config(group("write"))})
        assert run("fix draft.json --target claude-code").code == 0
        assert ("Edit" in matcher(root, "draft.json"), os.listdir(root)) == (True, ["draft.json"])

    def test_the_home_layer_is_never_written(self, repo, run, tmp_path):
        repo({**claude("*"), f"../{CLAUDE}": config(group("bash"))})
        assert run("fix --user").code == 1
        assert matcher(tmp_path) == ["bash"]

    def test_nothing_is_written_unless_everything_can_be(self, repo, run):
        root = repo({CLAUDE: config(group("bash")), CODEX: config(group("bash"))})
        (root / CODEX).chmod(0o444)
        result = run("fix")
        assert (result.code, "read-only" in result.err) == (2, True)
        assert (matcher(root), os.listdir(root / ".claude")) == (["bash"], ["settings.json"])


@pytest.mark.parametrize("seed", range(12))
def test_random_mistakes_lose_no_coverage_and_need_one_run(repo, run, seed):
    pick = random.Random(seed).choice
    matchers = ["bash", "Write", "Edit|write", "write_file", "^Write$", "*_file", "Bash", "shell|Edit", "apply_patch"]

    def entry():
        nested = group(pick(matchers), timeout=pick([5, 30, 30000]))
        return pick([nested, nested, {"matcher": nested["matcher"], **nested["hooks"][0]}])

    events = ["PreToolUse", "preToolUse", "BeforeTool"]
    files = {
        file: config(entry(), entry(), event=pick(events)) for file in (CLAUDE, CODEX, GEMINI, ".github/hooks/a.json")
    }
    repo({file: json.dumps(content, indent=pick([None, 2])) for file, content in files.items()}, commit=True)
    command = f"fix --format json {pick(['', '--unsafe'])}"
    assert run(command).json["repairs"]
    assert run(command).json["repairs"] == []
    assert run("--base HEAD --format json").found("coverage-lost") == []
