"""The command as a process among others: pipes, signals and CI logs."""

import json
import os
import subprocess
import sys

import pytest

SETTINGS = ".claude/settings.json"


def settings(matcher):
    return {"hooks": {"PreToolUse": [{"matcher": matcher, "hooks": [{"type": "command", "command": "exit 2"}]}]}}


@pytest.mark.parametrize(("matcher", "code"), [("*", 0), ("bash", 1)])
def test_a_closed_pipe_does_not_change_the_exit_code(repo, matcher, code):
    repo({SETTINGS: settings(matcher)})
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([sys.executable, "-m", "auditor"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (code, b"")


@pytest.mark.parametrize(
    "line",
    ["", "trace Bash", "trace Bash --format json", "fix --dry-run", "--format sarif", "--format html", "'##[error]x'"],
)
def test_no_output_holds_a_runner_s_command(repo, run, line):
    repo({SETTINGS: settings("##[error]x ##vso[task.complete ]")})
    result = run(line)
    assert "error]x" in result.out + result.err
    assert "##[" not in result.out + result.err and "##vso[" not in result.out


def test_json_keeps_the_meaning_of_a_runner_s_command(repo, run):
    repo({SETTINGS: settings("##[error]x")})
    assert "##[error]x" in json.dumps(run("trace Bash --format json").json)


_FLEET = """
import os, time
from auditor.auditing.workers import in_parallel

def stall(path):
    print(os.getpid(), flush=True)
    time.sleep(60)

if __name__ == "__main__":
    list(in_parallel(stall, ["a"] * 200, 2))
"""


def test_workers_end_with_a_fleet_run_that_is_terminated(repo):
    repo({"fleet.py": _FLEET})
    parent = subprocess.Popen([sys.executable, "fleet.py"], stdout=subprocess.PIPE)
    assert parent.stdout.readline()
    parent.terminate()
    parent.communicate(timeout=30)  # the pipe stays open for as long as a worker lives
    assert parent.returncode < 0
