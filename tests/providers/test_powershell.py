"""The model of PowerShell against PowerShell itself: each command is run there, and as our Bash script."""

import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from auditor.analysis.windows.powershell import CLOSING
from auditor.catalog.behaviour import Behaviour
from auditor.catalog.model import Event
from auditor.project.source import Location
from auditor.providers import windows
from auditor.providers.model import Answer, Hook

FILES = {
    "deny.py": "import sys\nopen('ran', 'w')\nsys.exit(2)\n",
    "allow.py": "open('ran', 'w')\n",
    "deny.ps1": "New-Item ran > $null\nexit 2\n",
}
# What each agent makes of a command before PowerShell gets it.
LAUNCHERS = {
    "collapsed": "{}",
    "last-program": "{}; if ($LASTEXITCODE -ne 0) {{ exit $LASTEXITCODE }}",
}
# The exit code that reaches the agent, and whether the guard ran.
CASES = [
    ("exit 2", "collapsed", 2, False),
    ("python3 deny.py", "collapsed", 1, True),
    ("./deny.ps1", "collapsed", 1, True),
    ("python3 deny.py; exit $LASTEXITCODE", "collapsed", 2, True),
    ("no-such-guard; exit $LASTEXITCODE", "collapsed", 0, False),
    (f"python3 deny.py{CLOSING}", "collapsed", 2, True),
    (f"python3 allow.py{CLOSING}", "collapsed", 0, True),
    (f"no-such-guard{CLOSING}", "collapsed", 2, False),
    ("python3 deny.py; if ($LASTEXITCODE -eq 2) { exit 2 } else { exit 0 }", "collapsed", 2, True),
    ("python3 deny.py; echo done", "collapsed", 0, True),
    ("python3 deny.py || exit 2", "collapsed", 1, True),
    ("python3 deny.py || $(exit 2)", "collapsed", 2, True),
    ("python3 deny.py || { echo no; exit 2; }", "collapsed", 0, True),
    ("python3 deny.py || { echo no >&2; exit 2; }", "collapsed", 1, False),
    ('"./deny.ps1"', "collapsed", 0, False),
    ('"$ROOT"/deny.ps1', "collapsed", 1, False),
    ("$ROOT/deny.ps1", "collapsed", 1, False),
    ("[ -f deny.py ] && python3 deny.py", "collapsed", 1, False),
    ("A=1 python3 deny.py", "collapsed", 1, False),
    ('python3 "${ROOT:-.}/deny.py"', "collapsed", 1, False),
    ('& python3 "$env:ROOT/allow.py" 2>$null', "collapsed", 0, True),
    ('python3 "$env:ROOT"/allow.py', "collapsed", 1, False),
    ('pwsh -NoProfile -Command "./deny.ps1; exit $LASTEXITCODE"', "collapsed", 0, True),
    ("python3 allow.py --% ; if [ $? != 0 ]; then exit 2; fi", "collapsed", 0, True),
    ('python3 "${ROOT}${ROOT:+/}./allow.py"', "collapsed", 0, True),
    ('if (Test-Path "allow.py") { python3 allow.py } else { exit 2 }', "collapsed", 0, True),
    ('if (Test-Path "other.py") { python3 allow.py } else { exit 2 }', "collapsed", 2, False),
    ("python3 deny.py", "last-program", 2, True),
    ("python3 deny.py; echo done", "last-program", 2, True),
    ("no-such-guard", "last-program", 0, False),
    ("'/project'/deny.ps1", "last-program", 1, False),
]


def modelled(command, rule):
    hook = Hook(Event("before"), "command", command, Location("hooks.json"))
    return windows.start(hook, (command,), Behaviour({"windows_shell": "pwsh", "windows_exit_code": rule}))


def carried_out(argv, root):
    (root / "ran").unlink(missing_ok=True)
    environment = {**os.environ, "ROOT": str(root), "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    code = subprocess.run(argv, cwd=root, env=environment, input=b"{}", capture_output=True).returncode
    return code, (root / "ran").exists()


@pytest.mark.parametrize("command, rule, code, ran", CASES)
def test_the_model(repo, command, rule, code, ran):
    start = modelled(command, rule)
    assert start.argv[0] == "bash"
    if "pwsh" in start.argv[-1] and not shutil.which("pwsh"):
        pytest.skip("the script needs PowerShell")
    own_code, did_run = carried_out(start.argv, repo(FILES))
    assert (start.received(Answer(own_code)).code, did_run) == (code, ran)


@pytest.mark.tools
@pytest.mark.parametrize("command, rule, code, ran", CASES)
def test_powershell_itself(repo, powershell, command, rule, code, ran):
    assert carried_out([*powershell, LAUNCHERS[rule].format(command)], repo(FILES)) == (code, ran)


@pytest.mark.tools
@pytest.mark.parametrize(
    "script, code",
    [
        ("Write-Error no; exit 2", 2),
        ("$ErrorActionPreference = 'Stop'; Write-Error no; exit 2", 1),
        ("throw 'no'", 1),
        ("return 2", 0),
    ],
)
def test_how_a_script_ends(repo, powershell, script, code):
    assert carried_out([*powershell[:-1], "-File", "guard.ps1"], repo({"guard.ps1": script}))[0] == code


def test_any_text_is_rewritten_or_left_unread():

    pieces = [*"'\"$(){};&|`\n #>", "if", "exit", "-c", "pwsh", "python", "x.py", "$?", "$env:A", "||", "else", " "]
    rng = random.Random(1)
    for _ in range(3000):
        command = "".join(rng.choices(pieces, k=rng.randint(0, 9)))
        for shell in ("pwsh", "cmd"):
            hook = Hook(Event("before"), "command", command, Location("hooks.json"))
            assert windows.start(hook, (command,), Behaviour({"windows_shell": shell})).argv[0] in ("bash", "pwsh")
