"""Start the guard that `audit enforce` registered, as an agent would."""

import os
import subprocess
import sys
from pathlib import Path

from auditor.catalog import calls
from auditor.catalog.library import Library
from auditor.project.view import Checkout
from auditor.providers.model import Answer
from auditor.providers.registry import provider_class

LIBRARY = Library()
SECRETS = "protect:\n  secrets: {write: [.env], read: [.env]}\n"
HISTORY = "  history: {run: [git push --force]}\n"
PATH = f"{Path(sys.executable).parent}:{os.defpath}"


def contents(root):
    files = (path for path in root.rglob("*") if path.is_file() and ".git" not in path.relative_to(root).parts)
    return {str(path.relative_to(root)): path.read_bytes() for path in files}


def git(root, line):
    options = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    return subprocess.run(["git", "-C", str(root), *options, *line.split()], capture_output=True, text=True).stdout


def shell_call(root, command, agent="claude-code", *, folder=None, path=PATH, user=False):
    """The agent's verdict on a shell call, given that it works in `folder`. The command itself is never run."""
    provider = provider_class(agent)(LIBRARY.catalog(agent))
    tool = next(tool for tool in provider.catalog.tools.values() if calls.operation_of(tool) == "shell")
    arguments = calls.text_arguments(tool, command)
    verdicts = []
    for selection in provider.started(provider.load(Checkout(root, user=user))[0].hooks, tool, arguments):
        launch = provider.launch(selection.hook, str(root))
        payload = provider.encode(provider.payload(selection, tool, arguments, str(folder or root)))
        done = subprocess.run(
            launch.argv,
            cwd=folder if folder and not launch.cwd_is_fixed else launch.cwd,
            env={"PATH": path, "HOME": os.environ["HOME"], **launch.environment},
            input=payload,
            text=True,
            capture_output=True,
        )
        verdicts.append(provider.judge(selection.hook, Answer(done.returncode, done.stdout, done.stderr)))
    return provider.combine(verdicts).outcome


def guards(root, agent="claude-code", **where):
    """Whether the agent may work, but may not read .env."""
    outcomes = [shell_call(root, command, agent, **where) for command in ("ls", f"cat {root}/.env")]
    return outcomes == ["runs", "blocked"]
