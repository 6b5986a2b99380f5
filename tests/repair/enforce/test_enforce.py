"""`audit enforce` as an editor, and whether each agent obeys what it writes."""

import json
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest
from enforced_projects import HISTORY, SECRETS, contents

import auditor
from auditor.catalog.calls import file_arguments, operation_of, text_arguments
from auditor.catalog.library import Library
from auditor.project.source import Source
from auditor.project.view import Checkout
from auditor.providers.model import Answer
from auditor.providers.registry import provider_class
from auditor.syntax.json_edits import with_items, without_children
from auditor.syntax.json_text import parse_json

OPAQUE = "  config: {write: [config/prod.yaml], depth: opaque}\n"
SERVED = [name for name in Library().providers if Library().catalog(name).behaviour.guard_entry]
THEIRS = {
    ".claude/settings.json": '{\r\n\t"permissions": {"deny": ["Edit(.env)"]},\r\n\t"model": "opus"\r\n}\r\n',
    ".gemini/settings.json": '{\n    // ours\n    "hooks": {\n        "BeforeTool": [\n'
    '            {"hooks": [{"type": "command", "command": "true"}]} // logs\n        ]\n    }\n}',
    ".codex/config.toml": '# ours\nmodel = "x"\n\n[features]\nhooks = true\n',
    ".geminiignore": "dist/\n",
}


@pytest.mark.parametrize("agent", SERVED)
def test_each_agent_obeys_the_guard(repo, run, agent):
    root = repo({"hook-policy.yaml": f"platforms: [linux, windows]\n{SECRETS}{HISTORY}"})
    assert run(f"enforce --target {agent}").code == 0
    provider = provider_class(agent)(Library().catalog(agent))
    hooks = provider.load(Checkout(root))[0].hooks

    def outcome(tool, arguments):
        [selection] = provider.started(hooks, tool, arguments)
        launch = provider.launch(selection.hook, str(root))
        payload = provider.encode(provider.payload(selection, tool, arguments, str(root)))
        variables = {"PATH": f"{Path(sys.executable).parent}:{os.defpath}", **launch.environment}
        done = subprocess.run(launch.argv, cwd=launch.cwd, env=variables, input=payload, text=True, capture_output=True)
        assert "could not check" not in done.stdout + done.stderr
        return provider.judge(selection.hook, Answer(done.returncode, done.stdout, done.stderr)).outcome

    by_operation = {operation_of(tool): tool for tool in reversed(provider.catalog.tools.values())}
    shell, writer = (
        by_operation["shell"],
        by_operation.get("write") or by_operation.get("edit") or by_operation["patch"],
    )
    assert outcome(shell, text_arguments(shell, "git push -f")) == "blocked"
    assert outcome(shell, text_arguments(shell, "git push")) == "runs"
    assert outcome(writer, file_arguments(writer, f"{root}/.env", "y")) == "blocked"


def test_what_it_writes_audits_clean(repo, run):
    repo({"hook-policy.yaml": SECRETS + HISTORY}, commit=True)
    run("enforce --target gemini-cli")
    assert run("--fail-on warning").code == 0
    assert auditor.trace("run_shell_command", ".")[0].can_block


def test_it_takes_back_exactly_what_it_wrote(repo, run):
    root = repo({**THEIRS, "hook-policy.yaml": SECRETS})
    theirs = contents(root)
    run("enforce --target cursor --target claude-code --target gemini-cli --target codex-cli")
    first = contents(root)
    assert b"// logs" in first[".gemini/settings.json"]
    assert b"\n" not in first[".claude/settings.json"].replace(b"\r\n", b"")

    repo({"hook-policy.yaml": SECRETS + HISTORY + OPAQUE})
    lagging = contents(root)
    assert run("enforce --check").code == 1
    assert "+prefix_rule(" in run("enforce --dry-run").out
    assert contents(root) == lagging
    assert "cost:" in run("enforce").out
    assert '"config/prod.yaml" = "read"' in (root / ".codex/config.toml").read_text()
    assert run("enforce --check --target cursor").code == 0

    repo({"hook-policy.yaml": SECRETS})
    run("enforce")
    assert contents(root) == first
    repo({"hook-policy.yaml": "{}"})
    run("enforce")
    assert contents(root) == {**theirs, "hook-policy.yaml": b"{}"}


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        (".claude/settings.json", "{", "{ // note", ".claude/settings.json:1:3: the file does not parse: a comment"),
        (".claude/settings.json", "30", "5", "entry was edited by hand"),
        (".claude/settings.json", "{", '{"disableAllHooks": true,', "would not run the guard"),
        (".hook-audit/hook.py", "import ", "import os, ", "hook.py was edited by hand"),
        (".hook-audit/manifest.json", ".hook-audit/hook.py", "README.md", "README.md is no file of the guard"),
        (".hook-audit/manifest.json", "{", "<<<<", "manifest.json is damaged"),
    ],
)
def test_it_refuses_and_writes_nothing(repo, run, file, old, new, cause):
    root = repo({"hook-policy.yaml": SECRETS})
    run("enforce --target claude-code")
    repo({file: (root / file).read_text().replace(old, new, 1), "hook-policy.yaml": SECRETS + HISTORY})
    before = contents(root)
    result = run("enforce")
    assert (result.code, cause in result.err, contents(root)) == (2, True, before), result.err


def test_it_says_what_remains(repo, run):
    repo({"hook-policy.yaml": SECRETS})
    assert run("enforce").code == 3
    sdk, codex = run("enforce --target codex-cli --target antigravity-sdk --format json").json["agents"]
    assert not sdk["enforced"]
    assert "/hooks" in codex["trust"]
    assert "write_stdin never reaches the guard" in codex["remains"][0]


def test_macos_gets_no_timeout_and_windows_its_own_keys(repo, run):
    root = repo({"hook-policy.yaml": f"platforms: [macos, windows]\n{SECRETS}"})
    run("enforce --target copilot-cli --target codex-cli")
    [copilot] = json.loads((root / ".github/hooks/hook-audit.json").read_text())["hooks"]["preToolUse"]
    [codex] = json.loads((root / ".codex/hooks.json").read_text())["hooks"]["PreToolUse"][0]["hooks"]
    assert copilot["bash"].startswith("python3 ")
    assert all("; if (-not $?) { exit 2 }" in text for text in (copilot["powershell"], codex["commandWindows"]))


def test_droid_keeps_the_hooks_in_its_settings(repo, run):
    theirs = {"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "true"}]}]}}
    root = repo({"hook-policy.yaml": SECRETS, ".factory/settings.json": theirs})
    assert run("enforce").code == 0
    assert not (root / ".factory/hooks.json").exists()


@pytest.mark.parametrize("command", ["enforce", "fix"])
def test_a_file_keeps_its_owner_and_mode(repo, run, command):
    hooks = {"PreToolUse": [{"matcher": "bash", "hooks": [{"type": "command", "command": "exit 2"}]}]}
    path = repo({"hook-policy.yaml": SECRETS, ".claude/settings.json": {"hooks": hooks}}) / ".claude/settings.json"
    owner = (4321, 4322) if os.geteuid() == 0 else (os.geteuid(), os.getegid())
    os.chown(path, *owner)
    path.chmod(0o640)
    before = path.read_text()
    run(command)
    assert path.read_text() != before
    assert (path.stat().st_uid, path.stat().st_gid, path.stat().st_mode & 0o777) == (*owner, 0o640)


def test_removing_any_item_keeps_the_rest_and_the_comments():
    chance = random.Random(3)

    def parsed(text):
        return parse_json(Source("a.json", text), comments=True)

    for _ in range(300):
        gaps = ["", " ", "\n  ", " // a, b\n", "/* ] */"]
        items = [chance.choice(gaps) + str(number) + chance.choice(gaps) for number in range(chance.randrange(4))]
        text = f"[{','.join(items) or chance.choice(gaps)}]"
        root = parsed(with_items(parsed(text), [{"a": 1}, "b"]))
        assert root.value == [*range(len(items)), {"a": 1}, "b"]
        gone = chance.sample(root.items, chance.randint(1, len(root.items)))
        result = without_children(root, gone)
        assert parsed(result).value == [item.value for item in root.items if item not in gone]
        assert result.count("/") == text.count("/")


def test_cursor_on_windows_can_start_the_hook_that_it_imports_from_claude(repo, run):
    repo({"hook-policy.yaml": f"platforms: [windows]\n{SECRETS}"}, commit=True)
    run("enforce --target claude-code --target cursor")
    report = run("--format json")
    assert (report.code, report.found("cannot-launch")) == (0, [])
