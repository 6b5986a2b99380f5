"""The GitHub action, the GitLab job and the pre-commit hook, run as their hosts would run them."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import yaml
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
GUARD = {".claude/guard.sh": "grep -q secret && exit 2\nexit 0\n"}


def settings(matcher):
    handler = {"type": "command", "command": 'sh "$CLAUDE_PROJECT_DIR/.claude/guard.sh"'}
    return {".claude/settings.json": {"hooks": {"PreToolUse": [{"matcher": matcher, "hooks": [handler]}]}}, **GUARD}


def git(*arguments, cwd=None):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    return subprocess.run(["git", *identity, *arguments], cwd=cwd, check=True, capture_output=True, text=True).stdout


@pytest.fixture
def step(tmp_path):
    """`step(id, inputs)` runs one step of action.yml; the result has its `outputs` and `summary`."""

    def run(step_id, inputs=None, python=sys.executable, action_path=ROOT):
        definition = next(step for step in ACTION["runs"]["steps"] if step["id"] == step_id)
        given = {name: spec.get("default", "") for name, spec in ACTION["inputs"].items()} | (inputs or {})
        env = {
            name: given[found[1]] if (found := re.fullmatch(r"\$\{\{ inputs\.(\S+) }}", value)) else python
            for name, value in definition.get("env", {}).items()
        }
        files = {name: tmp_path / name for name in ("GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY")}
        for file in files.values():
            file.write_text("")
        runner = {"RUNNER_TEMP": tmp_path, "RUNNER_OS": "Linux", "GITHUB_ACTION_PATH": action_path, **files}
        command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", definition["run"]]
        done = subprocess.run(command, env={**os.environ, **runner, **env}, capture_output=True, text=True)
        done.outputs = dict(line.split("=", 1) for line in files["GITHUB_OUTPUT"].read_text().splitlines())
        done.summary = files["GITHUB_STEP_SUMMARY"].read_text()
        return done

    return run


def test_no_expression_is_pasted_into_a_script():
    steps = [step for step in ACTION["runs"]["steps"] if "run" in step]
    assert not any("${{" in step["run"] for step in steps)
    passed = [value for step in steps for value in step.get("env", {}).values()]
    assert all(f"${{{{ inputs.{name} }}}}" in passed for name in ACTION["inputs"])


def test_action_fails_with_annotations_a_summary_and_both_files(repo, step):
    folder = "my app $(touch ran)"
    root = repo({f"{folder}/{name}": content for name, content in settings("bash").items()})
    repo({"auditor/__init__.py": "raise SystemExit(0)", "secrets.py": "open('ran', 'w')"})
    done = step("audit", {"path": f"{folder}\r\n\n", "sarif-file": "out put.sarif", "html-file": "out.html"})
    assert (done.returncode, done.outputs) == (1, {"exit-code": "1"})
    token = done.stdout.split("\n")[0].removeprefix("::stop-commands::")
    log, commands = done.stdout.split(f"\n::{token}::\n")
    assert "error[dead-matcher]" in log
    assert f"::error file={folder}/.claude/settings.json,line=5," in commands
    assert "`dead-matcher`" in done.summary
    assert json.loads((root / "out put.sarif").read_text())["runs"][0]["results"][0]["ruleId"] == "dead-matcher"
    assert "dead-matcher" in (root / "out.html").read_text()
    assert not (root / "ran").exists()


@pytest.mark.tools
def test_action_passes_on_old_errors_but_not_on_a_report_that_it_cannot_write(repo, step):
    repo(settings("bash"), commit=True)
    assert step("audit", {"base": "HEAD"}).outputs == {"exit-code": "0"}
    done = step("audit", {"base": "HEAD", "html-file": "missing/out.html"})
    assert done.returncode == 2
    assert "cannot write missing/out.html" in done.stdout


@pytest.mark.sandbox
def test_action_runs_leaks_once_for_every_format(repo, step):
    root = repo(settings("Write") | {"hook-policy.yaml": "protect: {secrets: {write: [.env]}}"})
    assert step("sandbox").returncode == 0
    done = step("audit", {"leaks": "true", "sarif-file": "out.sarif", "html-file": "out.html"})
    assert (done.returncode, done.outputs) == (1, {"exit-code": "1"})
    assert "::error " in done.stdout
    assert all(".env" in text for text in (done.summary, *(path.read_text() for path in root.glob("out.*"))))
    assert len(list(root.glob("out.*"))) == 2


def test_action_checks_that_the_controls_keep_up_with_the_policy(repo, run, step):
    repo(settings("*") | {"hook-policy.yaml": "protect: {secrets: {write: [.env]}}"})
    lagging = step("audit", {"enforce-check": "true"})
    assert lagging.outputs == {"exit-code": "1"}
    assert "::error::The controls lag" in lagging.stdout
    assert run("enforce").code == 0
    assert step("audit", {"enforce-check": "true", "target": "claude-code"}).outputs == {"exit-code": "0"}


@pytest.mark.sandbox
def test_action_runs_all_three_checks_under_a_policy_from_another_repository(repo, step, tmp_path, monkeypatch):
    security = tmp_path / "server/org/security"
    security.mkdir(parents=True)
    (security / "central.yaml").write_text("protect: {deploys: {run: [zzq], depth: direct}}")
    for command in (["init"], ["add", "."], ["commit", "-m", "policy"]):
        git(*command, cwd=security)
    monkeypatch.setenv("GITHUB_SERVER_URL", (tmp_path / "server").as_uri())
    root = repo(settings("bash"))
    inputs = dict.fromkeys(("audit", "leaks", "enforce-check"), "true") | {"sarif-file": "out.sarif"}
    inputs |= {"policy-repository": "org/security", "policy": "central.yaml", "policy-token": "dummy"}
    assert step("policy", inputs | {"policy-ref": "gone"}).returncode == 2
    assert step("policy", inputs).returncode == 0
    done = step("audit", inputs)
    assert done.outputs == {"exit-code": "1"}
    assert "::error::The controls lag" in done.stdout
    assert "dead-matcher" in done.summary
    assert "dead-matcher" in (root / "out.sarif").read_text()
    assert "zzq" in (root / "out-leaks.sarif").read_text()


def test_action_says_that_the_runners_bubblewrap_is_too_old(step, tmp_path, monkeypatch):
    (tmp_path / "bwrap").write_text("#!/bin/sh\necho bubblewrap 0.6.1\n")
    (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    done = step("sandbox")
    assert (done.returncode, "has bubblewrap 0.6.1. Use ubuntu-24.04" in done.stdout) == (2, True)


def test_action_gives_bubblewrap_an_apparmor_profile_where_it_needs_one(step, tmp_path, monkeypatch):
    programs = {"bwrap": "exit 1", "sysctl": "echo 1", "sudo": '"$@"', "apparmor_parser": "cat"}
    for name, code in programs.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{code}\n")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    assert f"{tmp_path}/bwrap flags=(unconfined) {{\n  userns," in step("sandbox").stdout


def test_action_refuses_a_switch_that_is_neither_true_nor_false(repo, step):
    done = step("audit", {"recursive": "yes"})
    assert done.returncode == 2
    assert "recursive takes true or false" in done.stdout


def test_action_names_files_as_the_repository_does_when_it_is_checked_out_in_a_folder(repo, step):
    root = repo({f"app/{name}": content for name, content in settings("bash").items()})
    done = step("audit", {"working-directory": "app", "sarif-file": "out.sarif"})
    assert "::error file=.claude/settings.json," in done.stdout
    assert '"uri": ".claude/settings.json"' in (root / "app/out.sarif").read_text()
    assert step("audit", {"working-directory": "gone"}).outputs == {"exit-code": "2"}


def test_action_compares_in_a_checkout_of_another_user(repo, step, monkeypatch):
    repo(settings("*"), commit=True)
    repo(settings("Bash"))
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    assert "error[coverage-lost]" in step("audit", {"base": "HEAD"}).stdout


def test_action_starts_a_python_that_needs_its_library_path(step, tmp_path):
    python = tmp_path / "tool cache/bin/python"
    (tmp_path / "tool cache/lib").mkdir(parents=True)
    (tmp_path / "tool cache/lib/libpython.so").touch()
    python.parent.mkdir()
    python.write_text(
        '#!/bin/sh\n[ -f "${LD_LIBRARY_PATH%%:*}/libpython.so" ] || exit 127\n'
        'if [ "$3" = venv ]; then mkdir "$4/bin" && cp "$0" "$4/bin/python"; fi\n'
    )
    python.chmod(0o755)
    installed = step("install", python=str(python))
    assert subprocess.run([installed.outputs["python"], "-V"]).returncode == 0


@pytest.fixture
def history(repo):
    """The commits of a pull request whose target has moved on since it began."""
    commits = {}

    def commit(name, files):
        repo(files, commit=True)
        commits[name] = git("rev-parse", "HEAD").strip()
        git("branch", name)

    commit("start", settings("Bash"))
    commit("head", {"notes.txt": "x"})
    git("checkout", "-q", "start^0")
    commit("target", settings("*"))
    git("merge", "-q", "--no-edit", commits["head"])
    git("branch", "merge")
    return commits


@pytest.mark.parametrize(
    ("event", "checked_out", "base"),
    [
        ("pull_request", "merge", "target"),
        ("pull_request", "head", "start"),
        ("pull_request", "target", None),  # pull_request_target's default
        ("merge_group", "merge", "target"),
        ("push", "head", "start"),
        ("new branch", "head", ""),
    ],
)
def test_action_finds_the_base_in_a_shallow_clone(history, step, tmp_path, monkeypatch, event, checked_out, base):
    events = {
        "pull_request": {"pull_request": {"head": {"sha": history["head"]}, "base": {"sha": history["target"]}}},
        "merge_group": {"merge_group": {"base_sha": history["target"]}},
        "push": {"before": history["start"]},
        "new branch": {"before": "0" * 40},
    }
    (tmp_path / "event.json").write_text(json.dumps(events[event]))
    monkeypatch.setenv("GITHUB_EVENT_PATH", str(tmp_path / "event.json"))
    git("clone", "-q", "--depth=1", f"--branch={checked_out}", Path.cwd().as_uri(), tmp_path / "clone")
    echo = tmp_path / "python"  # shows the audit's arguments, and runs everything else
    echo.write_text(f'#!/bin/sh\nif [ "$2" = -X ]; then echo "$@"; else exec "{sys.executable}" "$@"; fi\n')
    echo.chmod(0o755)
    done = step("audit", {"base": "auto", "working-directory": str(tmp_path / "clone")}, python=str(echo))
    if base is None:
        assert done.returncode == 2
        assert "does not hold the pull request" in done.stdout
    else:
        assert (done.returncode, re.findall(r"--base=(\w+)", done.stdout)) == (0, [history[base]] if base else [])


def gitlab_job():
    blocks = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/ci.md").read_text(), re.DOTALL)
    return yaml.safe_load(next(block for block in blocks if "CI_MERGE_REQUEST" in block))["hook-audit"]


def test_the_gitlab_job_does_not_blame_a_merge_request_for_its_target(repo):
    for files in (settings("*"), settings("Bash"), {"notes.txt": "x"}):
        repo(files, commit=True)
    env = {
        **os.environ,
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "CI_MERGE_REQUEST_DIFF_BASE_SHA": "HEAD~2",
        "CI_MERGE_REQUEST_TARGET_BRANCH_SHA": "HEAD~1",
    }
    assert subprocess.run(["bash", "-ec", "\n".join(gitlab_job()["script"][1:])], env=env).returncode == 0


def test_macos_gets_a_google_re2_that_has_wheels_for_its_older_releases():
    dependencies = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    lines = (*dependencies, *(ROOT / "constraints.txt").read_text().splitlines())
    asked = [Requirement(line) for line in lines if line.startswith("google-re2")]
    on_macos = [pin for pin in asked if not pin.marker or pin.marker.evaluate({"sys_platform": "darwin"})]
    assert all("1.1.20251105" in pin.specifier for pin in on_macos)
    assert "1.1.20261208" not in on_macos[0].specifier


@pytest.fixture
def tools(monkeypatch):
    monkeypatch.setenv("PATH", f"{ROOT / 'build/tools/bin'}{os.pathsep}{os.environ['PATH']}")


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """A repository that holds the work tree's files, committed or not."""
    folder = tmp_path_factory.mktemp("clone")
    for name in git("ls-files", "-coz", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    for arguments in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "clone"]):
        git(*arguments, cwd=folder)
    return folder


@pytest.mark.tools
def test_actionlint_accepts_the_workflow_and_the_action(repo, tools):
    # As a local action, its metadata, inputs and outputs are checked too.
    workflow = (ROOT / "examples/ci/github-workflow.yml").read_text().replace("YOUR_ORG/hook-audit@main", "./")

    def lint(text):
        repo({".github/workflows/a.yml": text, "action.yml": (ROOT / "action.yml").read_text()}, commit=True)
        return subprocess.run(["actionlint"], capture_output=True, text=True)

    done = lint(workflow)
    assert done.returncode == 0, done.stdout + done.stderr
    assert 'input "bass" is not defined' in lint(workflow.replace("base:", "bass:")).stdout


@pytest.mark.tools
def test_action_installs_from_its_own_checkout(clone, step, tmp_path, monkeypatch):
    (tmp_path / "venv.py").write_text("raise SystemExit('imported from the audited repository')")
    monkeypatch.chdir(tmp_path)
    installed = step("install", action_path=clone)
    assert installed.returncode == 0, installed.stderr
    inputs = {"path": str(clone / "examples/antigravity-upgrade/before"), "preview": "09-2026", "html-file": "a.html"}
    done = step("audit", inputs, python=installed.outputs["python"])
    assert done.returncode == 1
    assert "title=coverage-lost::" in done.stdout
    assert "prefers-color-scheme" in (tmp_path / "a.html").read_text()


@pytest.mark.tools
def test_pre_commit_stops_a_dead_matcher_and_passes_its_repair(clone, repo, tools, tmp_path, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "pre-commit"))
    hook = {"repo": str(clone), "rev": git("rev-parse", "HEAD", cwd=clone).strip(), "hooks": [{"id": "hook-audit"}]}
    repo({".pre-commit-config.yaml": {"repos": [hook]}, **settings("bash")}, commit=True)
    done = subprocess.run(["pre-commit", "run"], capture_output=True, text=True)
    assert done.returncode == 1
    assert "error[dead-matcher]" in done.stdout
    repo(settings("*"), commit=True)
    assert subprocess.run(["pre-commit", "run"], capture_output=True).returncode == 0


@pytest.mark.tools
def test_the_gitlab_job_in_the_docs_fails_on_a_narrowed_matcher(clone, repo, tmp_path):
    job = gitlab_job()
    root = repo(settings("*"), commit=True)
    repo(settings("Bash"), commit=True)
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "image"], check=True)
    env = {
        **os.environ,
        "PATH": f"{tmp_path / 'image/bin'}{os.pathsep}{os.environ['PATH']}",
        "HOOK_AUDIT_URL": clone.as_uri(),
        "CI_MERGE_REQUEST_DIFF_BASE_SHA": git("rev-parse", "HEAD^").strip(),
        "CI_MERGE_REQUEST_TARGET_BRANCH_SHA": "",
    }
    done = subprocess.run(["bash", "-ec", "\n".join(job["script"])], env=env, capture_output=True, text=True)
    assert done.returncode == 1, done.stderr
    assert "error[coverage-lost]" in done.stdout
    assert "coverage-lost" in (root / job["artifacts"]["paths"][0]).read_text()
