"""How often `trace` and `probe` agree with recordings. Needs no agent.

python -m tests.agents.agreement tests/recorded/differential-*.json
"""

import json
import sys
import tempfile
from collections import Counter
from pathlib import Path

import auditor
from auditor.runtime.verify.drivers.base import ScriptedCall
from auditor.runtime.verify.session import placed, write_files


def disagreements(recording):
    """What was predicted wrongly. Unknown counts as wrong."""
    wrong = []
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch).resolve()
        write_files(root, recording["files"])
        call = placed(ScriptedCall(recording["tool"], recording["args"]), root)
        targets = [f"{recording['provider']}@{recording['version']}"]
        if "selected" in recording["checks"]:
            selected = auditor.trace(call.tool, root, targets=targets)[0].selected
            if selected is not recording["hook_fired"]:
                wrong.append(f"selected is {selected}")
        if "outcome" in recording["checks"]:
            probed = auditor.probe(root, tool=call.tool, input=call.args, targets=targets, sandbox=False).calls[0]
            if probed.outcome not in (["runs"] if recording["tool_ran"] else ["blocked", "asks"]):
                wrong.append(f"outcome is {probed.outcome} ({probed.reason})")
    return wrong


def main():
    for path in map(Path, sys.argv[1:]):
        counts = Counter()
        for recording in json.loads(path.read_text()):
            wrong = disagreements(recording)
            false_green = wrong and wrong[0].startswith(("selected is True", "outcome is blocked", "outcome is asks"))
            counts.update(cases=1, agree=int(not wrong), false_greens=int(bool(false_green)))
            if wrong:
                print(f"{recording['id']}: {'; '.join(wrong)}")
        print(f"{path.name}: {counts['agree']} of {counts['cases']} agree; {counts['false_greens']} false greens")


if __name__ == "__main__":
    main()
