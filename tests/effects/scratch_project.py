"""A project of fake files, with what the walk says that a command line does to it, and what the line really does."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from auditor.effects.bundled import bundled_programs
from auditor.effects.disk import RealDisk
from auditor.effects.listing import Watch
from auditor.effects.model import PathAccess
from auditor.effects.walk import Walk
from auditor.runtime.sandbox import bubblewrap
from auditor.runtime.sandbox.programs import system_files

# Below its letter, each file has a number by which its text is known wherever it turns up.
MARKS = {"a": "70707", "b": "80808", "d/c": "90909"}
MORE_PROGRAMS = os.environ.get("PROGRAMS_UNDER_TEST")  # a folder whose `bin` has programs that the system lacks
SEARCH_PATH = f"{MORE_PROGRAMS}/bin:/usr/bin:/bin" if MORE_PROGRAMS else "/usr/bin:/bin"
ENVIRONMENT = {
    "PATH": SEARCH_PATH,
    "HOME": "/tmp",
    "LANG": "C.UTF-8",
    "TERM": "dumb",
    "GIT_AUTHOR_NAME": "test",
    "GIT_COMMITTER_NAME": "test",
    "EMAIL": "test@example.invalid",
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_EDITOR": "true",
    # No program is to look for a daemon or for its own updates.
    "DOCKER_HOST": "unix:///tmp/no-daemon",
    "CHECKPOINT_DISABLE": "1",
    "DENO_NO_UPDATE_CHECK": "1",
    "GH_NO_UPDATE_NOTIFIER": "1",
    "PIP_DISABLE_PIP_VERSION_CHECK": "1",
    "npm_config_update_notifier": "false",
}


def is_installed(program):
    return shutil.which(program, path=SEARCH_PATH) is not None


def make_project(root, more_files=None, before=""):
    """The files are committed. `before` is a command line that is run then."""
    files = {name: f"{name[-1]}\n{mark}\n" for name, mark in MARKS.items()} | (more_files or {})
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    steps = ["git init -q -b main --template=", "git config core.trustctime false", "git add -A", "git commit -qm base"]
    script = "\n".join([*steps, before])
    subprocess.run(["bash", "-ec", script], cwd=root, env=ENVIRONMENT, check=True, capture_output=True)
    return root


class Walked:
    def __init__(self, line, root):
        walk = Walk(bundled_programs(), RealDisk(str(root)), _Project(str(root)))
        walk.line(line, str(root))
        self.effects = walk.effects
        self.reads = self._files("read", root)
        self.writes = self._files("write", root)

    def _files(self, kind, root):
        paths = [effect.path for effect in self.effects if isinstance(effect, PathAccess) and effect.kind == kind]
        return {path.removeprefix(f"{root}/").rstrip("/") for path in paths}


class _Project(Watch):
    def __init__(self, root):
        self._root = root

    def reaches_into(self, kind, folder):
        return folder.startswith(self._root)


@dataclass
class Carried:
    status: int
    printed: str
    opened: list[str]
    written: dict[str, str]  # with the text that each is left with

    @property
    def shown(self):
        """The files whose text was printed, or is now in another file."""
        shown = set()
        for name, mark in MARKS.items():
            copies = [text for other, text in self.written.items() if other != name]
            if any(mark in text for text in (self.printed, *copies)):
                shown.add(name)
        return shown


def carry_out(lines):
    """Each of `lines` is a command line and its project. They run on copies, in one sandbox without a network."""
    runner = str(Path(__file__).with_name("scratch_runner.py"))
    visible = [*system_files(), runner, sys.base_prefix, *{str(project) for _, project in lines}]
    if MORE_PROGRAMS:
        visible.append(MORE_PROGRAMS)
    options = bubblewrap.command({path: path for path in visible}, ["/tmp"])
    settings = [f"{name}={value}" for name, value in ENVIRONMENT.items()]
    command = [*options, "/usr/bin/env", *settings, os.path.realpath(sys.executable), "-I", runner]
    job = [(line, str(project)) for line, project in lines]
    done = subprocess.run(command, input=json.dumps(job), capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return [Carried(**result) for result in json.loads(done.stdout)]
