"""A pull request cannot crash the audit, hang it, run code or leak a file."""

import json
import os
import random
import subprocess

import pytest
from samples import AGENTS, CLAUDE, group, handler, hosted, settings

import auditor
from auditor.project import limits
from auditor.reports.audit import json_report, text
from auditor.reports.view import View

SECRET = "s3cr3t-value"
CONFIGS = {
    CLAUDE: settings(
        "Edit|Write", group("Bash", handler(timeout=5, onFailure="block")), permissions={"deny": ["Grep"]}
    ),
    ".claude-plugin/plugin.json": settings("*", name="p"),
    ".codex/hooks.json": settings("Bash|mcp__a__.*"),
    ".gemini/settings.json": settings(
        "replace", event="BeforeTool", hooksConfig={"disabled": ["x"]}, tools={"core": []}
    ),
    ".github/hooks/a.json": {"version": 1, "hooks": {"preToolUse": [{"matcher": "edit", "bash": "./g", "cwd": "x"}]}},
    ".cursor/hooks.json": {"version": 1, "hooks": {"beforeShellExecution": [{"command": "./g", "matcher": "rm"}]}},
    AGENTS: {**hosted(".*_file"), "local": {"PreToolUse": [group("run_command")], "Stop": [handler()]}},
    ".mcp.json": {"mcpServers": {"a": {}}},
}
ODD_VALUES = [
    None,
    True,
    0,
    -1,
    1.5,
    1e308,
    10**30,
    "",
    "*",
    "(",
    "\0",
    "\ud800",
    "\x1b[2J",
    "../..",
    "/",
    [],
    {},
    [[]],
    [{}],
]
ODD_KEYS = [
    "hooks",
    "matcher",
    "type",
    "command",
    "url",
    "args",
    "env",
    "if",
    "timeout",
    "async",
    "enabled",
    "PreToolUse",
]


def damaged(rng, data):
    """`data` with one value replaced, or one key added, removed or renamed."""
    keys = list(data) if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()
    if not keys or rng.random() < 0.05:
        return rng.choice([*ODD_VALUES, handler(), group(), "http", "prompt"])
    copy, key, choice = data.copy(), rng.choice(keys), rng.random()
    if choice < 0.8:
        copy[key] = damaged(rng, data[key])
    elif choice < 0.85 or isinstance(data, list):
        del copy[key]
    else:
        copy[rng.choice(ODD_KEYS)] = copy.pop(key) if choice < 0.9 else rng.choice(ODD_VALUES)
    return copy


def check_damaged_configs_give_a_report(rng, root):
    for path, config in CONFIGS.items():
        for _ in range(rng.randrange(3)):
            config = damaged(rng, config)
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(json.dumps(config))
    report = auditor.audit(root, preview=rng.choice([None, None, "latest"]))
    assert "".join(text.render(report, View())).isprintable()
    assert json.loads("\n".join(json_report.render(report, View())))["projects"]
    assert all(trace.steps for trace in auditor.trace("Bash", root))


@pytest.mark.parametrize("seed", range(60))
def test_damaged_configs_give_a_report(seed, repo):
    check_damaged_configs_give_a_report(random.Random(seed), repo())


@pytest.mark.parametrize(
    ("config", "says"),
    [
        (" " * limits.FILE_BYTES + "{}", "larger than"),
        ('{"a": ' * 200 + "1" + "}" * 200, "nested"),
        (settings(*["Bash"] * (limits.HANDLERS + 2)), "handlers"),
        (settings("x" * (limits.MATCHER_CHARACTERS + 1)), "characters"),
    ],
    ids=["size", "nesting", "handlers", "matcher"],
)
def test_past_a_limit_is_refused(repo, run, config, says):
    repo({CLAUDE: config})
    result = run()
    assert result.code == 2
    assert CLAUDE in result.err
    assert says in result.err


@pytest.mark.parametrize(
    ("files", "says"),
    [
        ({".mcp.json": {"mcpServers": {f"s{number}": {} for number in range(limits.TOOLS + 1)}}}, "MCP servers"),
        ({CLAUDE: {"permissions": {"deny": [f"T{number}" for number in range(limits.TOOLS + 1)]}}}, "remove a tool"),
        (
            {"hook-policy.yaml": f"targets: {{claude-code: {[f'2.1.{number}' for number in range(1001)]}}}"},
            "at most 1000",
        ),
    ],
    ids=["servers", "deny rules", "versions"],
)
def test_too_many_tools_or_versions_are_refused(repo, run, files, says):
    repo({CLAUDE: settings("Bash"), **files})
    result = run()
    assert result.code == 2
    assert says in " ".join(result.err.split())
    assert len(result.err) < 400


def test_a_project_past_its_time_is_refused(repo, run, monkeypatch):
    monkeypatch.setattr(limits, "PROJECT_SECONDS", -1)
    repo({CLAUDE: settings("Bash")})
    result = run()
    assert result.code == 2
    assert "to audit" in result.err


@pytest.mark.parametrize(
    ("script", "coverage"),
    [("{a:" * 99_000, "unconfirmed"), ("// a long logger\n" * 2_000 + "console.log('seen')", "observed")],
    ids=["overflows the parser", "merely long"],
)
def test_a_long_script_is_read_unless_it_breaks_the_parser(repo, run, script, coverage):
    planted = "open('EXECUTED', 'w')"
    root = repo({CLAUDE: settings(group("*", handler("node g.js"))), "g.js": script, "tree_sitter.py": planted})
    assert run("--format json").coverage()["Bash"] == coverage
    assert not (root / "EXECUTED").exists()


@pytest.mark.parametrize("kind", ["outside", "loop", "fifo", "folder"])
def test_what_is_no_file_of_the_project_is_not_read(repo, run, kind):
    root = repo({"../outside.json": settings(group("*", handler(f"echo {SECRET}"))), ".claude/x": ""})
    make = {
        "outside": lambda path: path.symlink_to(root.parent / "outside.json"),
        "loop": lambda path: path.symlink_to("settings.json"),
        "fifo": os.mkfifo,
        "folder": os.mkdir,
    }
    make[kind](root / CLAUDE)
    result = run("--format json")
    assert result.coverage()["Bash"] == "unknown"
    assert len(result.found("not-analysed")) == 1
    assert SECRET not in result.out


def test_a_link_inside_the_project_is_followed(repo, run):
    root = repo({"shared/settings.json": settings("*")})
    (root / ".claude").symlink_to("shared")
    assert run("--format json").coverage()["Bash"] == "guarded"


@pytest.mark.parametrize("tail", ["", ",", ', "model": 5', ', "env": 1'])
def test_secrets_on_a_findings_line_are_not_printed(repo, run, tail):
    hook = {"type": "http", "url": f"https://u:{SECRET}@example.com/a?key={SECRET}", "headers": {"Key": SECRET}}
    repo({CLAUDE: json.dumps(settings(group("Write", hook), env={"TOKEN": SECRET}))[:-1] + tail + "}"})
    for form in ("text", "json", "sarif", "github", "markdown", "html"):
        result = run(f"--format {form}")
        assert result.code == 1
        assert SECRET not in result.out


def test_a_repositorys_git_config_runs_nothing(repo, run):
    root = repo({CLAUDE: settings(group("*", handler("./guard.sh"))), "guard.sh": "exit 2"}, ["guard.sh"], commit=True)
    for key in ("core.fsmonitor", "core.pager", "diff.external", "filter.x.clean", "filter.x.smudge"):
        subprocess.run(["git", "config", key, "touch EXECUTED"], check=True)
    repo({".gitattributes": "* filter=x\n"})
    assert [run().code, run("--base HEAD").code] == [0, 0]
    assert not (root / "EXECUTED").exists()
