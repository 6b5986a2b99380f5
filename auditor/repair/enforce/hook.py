"""Refuses the tool calls of a coding agent that break a rule in rules.json, beside this file.

Written by `audit enforce` (hook-audit) from `protect` in the policy. Change the policy and run that again: do not edit
this folder. It needs Python 3.9 and nothing else. The guard is a package, because Python keeps that compiled.
"""

import gc
import os
import sys

gc.disable()  # the process is too short-lived to gain from it

try:
    from auditor.enforcer.main import main
except Exception as error:
    way_out = "Ask the user to run `audit enforce`, which writes it anew."
    print(f"The project's guard cannot start, so the call is refused: {error}. {way_out}", file=sys.stderr)
    sys.exit(2)

code = main(os.path.dirname(os.path.abspath(__file__)), sys.argv[1:])
sys.stdout.flush()
sys.stderr.flush()
os._exit(code)  # an orderly end would add a tenth to every call
