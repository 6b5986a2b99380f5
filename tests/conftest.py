import json
import os
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

from auditor.cli.main import main
from auditor.runtime.sandbox import unavailable

NO_SANDBOX = "NOT TESTED"


def pytest_runtest_setup(item):
    if item.get_closest_marker("sandbox") and (reason := unavailable()):
        if os.environ.get("CI"):
            pytest.fail(reason, pytrace=False)
        pytest.skip(f"{NO_SANDBOX}: {reason}")


def pytest_terminal_summary(terminalreporter):
    skipped = [report for report in terminalreporter.stats.get("skipped", []) if NO_SANDBOX in str(report.longrepr)]
    if skipped:
        terminalreporter.section(f"{len(skipped)} tests of the sandbox were SKIPPED", red=True, bold=True)
        terminalreporter.line(unavailable())


@pytest.fixture(autouse=True)
def catalogs_stay_fresh(request, monkeypatch):
    """Or every test of an unpinned agent would gain a finding as the months pass."""
    if "stale" not in request.node.name:
        monkeypatch.setattr("auditor.auditing.checks.versions.STALE_NOTE_DAYS", float("inf"))


def write_files(root, files):
    """Text and bytes are written as they are, other data as JSON; None deletes."""
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if content is None:
            path.unlink(missing_ok=True)
        elif isinstance(content, bytes):
            path.write_bytes(content)
        else:
            path.write_bytes((content if isinstance(content, str) else json.dumps(content, indent=2)).encode())


@pytest.fixture
def repo(tmp_path, monkeypatch):
    """`repo(files)` writes a project, makes it the working directory and returns its path. Call again to edit it."""
    root = tmp_path / "repo"
    root.mkdir()
    monkeypatch.chdir(root)
    monkeypatch.setenv("HOME", str(tmp_path))

    def make(files=None, executable=(), commit=False):
        write_files(root, files or {})
        for name in executable:
            (root / name).chmod(0o755)
        if commit:
            git = ["git", "-C", str(root), "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
            for step in (["init", "-q"], ["add", "-Af"], ["commit", "-qm", "base", "--allow-empty"]):
                subprocess.run(git + step, check=True, capture_output=True)
        return root

    return make


@pytest.fixture
def powershell(monkeypatch):
    """The arguments that start PowerShell, up to its command. `.ci/install-tools` gets it."""
    monkeypatch.setenv("PATH", f"{Path(__file__).parents[1] / 'build/tools/bin'}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("POWERSHELL_TELEMETRY_OPTOUT", "1")
    return [shutil.which("pwsh") or pytest.fail("pwsh is missing: run .ci/install-tools"), "-NoProfile", "-Command"]


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def findings(self):
        return [finding for project in self.json["projects"] for finding in project["findings"]]

    def found(self, rule):
        return [finding for finding in self.findings if finding["rule"] == rule]

    def coverage(self, provider=None):
        """Tool name to coverage, for the first target or the first of that provider."""
        targets = self.json["projects"][0]["targets"]
        target = next(target for target in targets if provider in (None, target["provider"]))
        return {tool["name"]: tool["coverage"] for tool in target["tools"]}


@pytest.fixture
def run(capsys):
    """`run("trace Bash --format json", *more)` runs the command in this process."""

    def command(line="", *more):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main([*shlex.split(line), *map(str, more)])
        return Result(stop.value.code or 0, *capsys.readouterr())

    return command
