"""Runs inside the sandbox. Carries out each command line in a fresh copy of a project, and reports what it did.

The job comes as JSON on standard input, and the results go to standard output.
"""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

SECONDS = 30
LONG_AGO = 1_000_000_000
LARGEST_FILE = 2048  # blocks; it ends a command that copies a file onto its own end


def files_below(root):
    root.chmod(0o755)  # a line may have closed a folder, and the sandbox has no privileges
    for folder, folders, names in os.walk(root):
        if ".git" in folders:
            folders.remove(".git")
        links = [name for name in folders if os.path.islink(os.path.join(folder, name))]
        for name in set(folders) - set(links):
            os.chmod(os.path.join(folder, name), 0o755)
        for name in names + links:
            yield os.path.relpath(os.path.join(folder, name), root)


def fingerprint(path):
    status = path.lstat()
    return status.st_ino, status.st_mode, status.st_size, status.st_mtime_ns


def text_of(path):
    with suppress(OSError):
        if path.is_file():
            return path.read_text(errors="replace")
    return ""


def bash(line, root):
    with tempfile.TemporaryFile() as printed:
        command = ["bash", "-c", f"ulimit -f {LARGEST_FILE}\n{line}"]
        streams = {"stdin": subprocess.DEVNULL, "stdout": printed, "stderr": printed}
        child = subprocess.Popen(command, cwd=root, start_new_session=True, **streams)
        # A signal, since `wait` with a timeout polls, which takes longer than most of the commands.
        signal.signal(signal.SIGALRM, lambda *_: child.kill())
        signal.alarm(SECONDS)
        child.wait()
        signal.alarm(0)
        with suppress(ProcessLookupError):
            os.killpg(child.pid, signal.SIGKILL)
        printed.seek(0)
        return child.returncode, printed.read().decode(errors="replace")


def age(root):
    """Set the times that a read and a write move. No two files get the same, which programs take for equal text."""
    for index, name in enumerate(sorted(files_below(root))):
        os.utime(root / name, (LONG_AGO, LONG_AGO + 100 * (index + 1)))


def carry_out(line, template):
    left_out = [] if "git" in line else [".git"]
    root = Path(tempfile.mkdtemp(), "project")
    shutil.copytree(template, root, symlinks=True, ignore=shutil.ignore_patterns(*left_out))
    age(root)
    if "git" in line:  # or git would take every file for changed
        bash("git update-index -q --refresh", root)
        age(root)
    before = {name: fingerprint(root / name) for name in files_below(root)}
    status, printed = bash(line, root)
    root.mkdir(exist_ok=True)  # the line may have removed it
    after = {name: fingerprint(root / name) for name in files_below(root)}
    opened = [name for name in before if name in after and (root / name).lstat().st_atime > LONG_AGO]
    written = {name: text_of(root / name) for name in before | after if before.get(name) != after.get(name)}
    shutil.rmtree(root.parent, ignore_errors=True)
    return {"status": status, "printed": printed, "opened": opened, "written": written}


if __name__ == "__main__":
    json.dump([carry_out(line, template) for line, template in json.load(sys.stdin)], sys.stdout)
