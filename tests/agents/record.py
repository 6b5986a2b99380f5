"""Run generated cases on a real agent and keep what it did.

python -m tests.agents.record PROVIDER --seed N --count N --output tests/recorded/differential-PROVIDER.json
"""

import argparse
import json
import os
from pathlib import Path

from auditor.runtime.verify.drivers import DRIVERS
from auditor.runtime.verify.runner import runner
from auditor.runtime.verify.scratch import Contents

from .generate import HOOK_LOG, cases

INSTALL = Path(os.environ.get("AGENTS_UNDER_TEST") or Path(__file__).parents[2] / ".agents-under-test").resolve()


def installed(provider):
    found = next((INSTALL / "node_modules").glob(DRIVERS[provider].executable), None)
    assert found, f"{provider} is not installed in {INSTALL}: run `make test-agents`"
    return found


def record(agent, case):
    """The case with what the agent did, and the driver's own view of that."""
    script = next(script for script in agent.driver.marker_calls if script.call.tool == case["tool"])
    with agent.scratch(Contents(files=case["files"]).for_script(script)) as scratch:
        seen = agent.play(script, scratch)
        logged = (scratch.copy / HOOK_LOG).exists()
    assert seen.hook_fired or not logged, f"{case['id']}: a hook ran, and the driver did not notice"
    recording = {
        "id": case["id"],
        "provider": case["provider"],
        "version": agent.version,
        "files": {**case["files"], **script.files},
        "tool": case["tool"],
        "args": script.call.args,
        "hook_fired": logged,
        "tool_ran": seen.tool_ran,
        "checks": ["selected", "outcome"],
    }
    if not seen.tools and "stopped" in seen.problem:
        recording |= {"cli_started": False, "checks": ["selected"]}
    elif seen.problem:
        recording |= {"note": seen.problem.partition(":")[0], "checks": []}
    elif seen.hook_fired is not logged:
        recording |= {"note": "A hook was selected that leaves no trace, or cannot start.", "checks": ["outcome"]}
    return recording, seen


def save(path, recordings):
    lines = (json.dumps(recording, separators=(",", ":")) for recording in recordings)
    path.write_text("[\n" + ",\n".join(lines) + "\n]\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("provider", choices=DRIVERS)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--count", type=int, required=True)
    parser.add_argument("--output", type=Path, required=True, help="cases that it already holds are not run again")
    options = parser.parse_args()
    recordings = json.loads(options.output.read_text()) if options.output.exists() else []
    done = {recording["id"] for recording in recordings}
    with runner(DRIVERS[options.provider], installed(options.provider)) as agent:
        for case in cases(options.provider, options.seed, options.count):
            if case["id"] not in done:
                recording, seen = record(agent, case)
                recordings.append(recording)
                save(options.output, recordings)
                said = seen.problem or seen.result[:200]
                print(f"{case['id']}: fired={recording['hook_fired']} ran={seen.tool_ran} {said}", flush=True)


if __name__ == "__main__":
    main()
