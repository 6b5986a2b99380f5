"""The static commands need nothing that Windows or macOS lacks, and judge a checkout there as git has it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from guard_projects import config

from auditor.project import view

# Run in a process of its own, which has only what Python has on every system.
WITHOUT_POSIX = """
import os, signal, sys, subprocess, tempfile, shutil, selectors, concurrent.futures.process
import typer._click._termui_impl  # chooses its own imports by sys.platform

for name in "fcntl grp posix pty pwd resource termios tty".split():
    sys.modules[name] = None
gone = "chown fchmod fchown fork getegid geteuid getgid getpgid getsid getuid killpg mkfifo setsid uname"
for name in [*gone.split(), "sched_getaffinity", "O_NOFOLLOW", "O_NONBLOCK", "O_DIRECTORY", "O_CLOEXEC"]:
    vars(os).pop(name, None)
for name in "SIGALRM SIGHUP SIGKILL SIGPIPE alarm setitimer".split():
    vars(signal).pop(name, None)

from auditor.cli.main import main

for command in sys.argv[1:]:
    try:
        main(command.split())
    except SystemExit as end:
        assert end.code in (0, 1), command
"""
COMMANDS = [
    ". --also sarif=a.sarif --also html=a.html --also markdown=a.md --also github=a.txt --also json=a.json",
    "--base HEAD",
    "--preview latest",
    "--recursive .",
    "trace Bash",
    "deadlines",
    "rules fail-open",
    "catalogs show claude-code",
    "fix --unsafe",
    "enforce",
    "init --force",
]
GUARD = "#!/bin/sh\nif grep -q env; then echo no >&2; exit 2; fi\n"
HOOKS = config("claude-code", '"$CLAUDE_PROJECT_DIR"/hooks/guard.sh')


def git(*arguments):
    subprocess.run(["git", *arguments], check=True, capture_output=True)


def test_static_commands_use_nothing_of_posix_and_no_default_encoding(repo):
    policy = "platforms: [linux, macos, windows]\nprotect: {secrets: {write: [.env]}}\n"
    root = repo({**HOOKS, "hooks/guard.sh": GUARD, "hook-policy.yaml": policy}, commit=True)
    strict = ["-X", "warn_default_encoding", "-W", "error::EncodingWarning"]
    environment = {**os.environ, "PYTHONPATH": str(Path(view.__file__).parents[2])}
    done = subprocess.run(
        [sys.executable, *strict, "-c", WITHOUT_POSIX, *COMMANDS], env=environment, capture_output=True
    )
    assert not done.returncode and not done.stderr, done.stderr.decode()
    (project,) = json.loads((root / "a.json").read_bytes())["projects"]
    assert ".claude/settings.json" in {finding["file"] for finding in project["findings"]}


@pytest.mark.parametrize("attributes, broken", [("", False), ("*.sh eol=crlf", True)])
def test_line_endings_are_those_that_other_clones_get(repo, run, attributes, broken):
    repo({**HOOKS, "hooks/guard.sh": GUARD, ".gitattributes": attributes}, ["hooks/guard.sh"], commit=True)
    git("update-index", "--chmod=+x", "hooks/guard.sh")
    git("config", "core.autocrlf", "true")
    repo({"hooks/guard.sh": GUARD.replace("\n", "\r\n")})
    assert bool(run("--format json").found("cannot-launch")) == broken


def test_the_executable_bit_is_that_of_git_where_the_disk_has_none(repo, run):
    repo({**HOOKS, "hooks/guard.sh": GUARD}, commit=True)
    git("config", "core.fileMode", "false")
    assert "not executable" in run("--format json").found("cannot-launch")[0]["message"]
    git("update-index", "--chmod=+x", "hooks/guard.sh")
    assert not run("--format json").found("cannot-launch")


def test_a_disk_that_ignores_letter_case_finds_no_more_than_linux(repo, monkeypatch):
    root, lstat = repo({"hooks/guard.sh": GUARD}), os.lstat
    monkeypatch.setattr(view, "IGNORES_CASE", True)
    monkeypatch.setattr(os, "lstat", lambda path: lstat(str(path).replace("Guard", "guard")))
    assert [view.Checkout(root).kind(f"hooks/{name}") for name in ("guard.sh", "Guard.sh")] == ["file", "missing"]


@pytest.mark.parametrize("command", ["leaks", "verify", "rehearse x", "probe --shell ls"], ids=lambda text: text[:4])
def test_commands_that_run_code_say_that_they_cannot_on_windows(repo, run, monkeypatch, command):
    repo(HOOKS)
    monkeypatch.setattr(sys, "platform", "win32")
    result = run(command)
    assert result.code == 2 and "does not run on Windows" in result.err and "WSL" in result.err
