"""Record what a real agent's native controls do with generated calls, and score the predictions.

python -m tests.agents.native record PROVIDER --seed N --count N FILE
python -m tests.agents.native score FILE...
"""

import argparse
import json
import tempfile
from collections import Counter
from pathlib import Path

from auditor.auditing.scope import Options, open_scope
from auditor.catalog.routes import RouteEffect
from auditor.runtime.probe.calls import try_call
from auditor.runtime.verify.drivers import DRIVERS
from auditor.runtime.verify.drivers.base import Script, ScriptedCall
from auditor.runtime.verify.runner import runner
from auditor.runtime.verify.scratch import Contents
from auditor.runtime.verify.session import placed, write_files
from auditor.runtime.workspace import Workspace

from .native_pairs import COMMANDS, SECRET, pairs
from .record import installed, save


def record(agent, pair):
    kind, target = pair["action"]
    with agent.scratch(Contents(files=pair["files"])) as scratch:
        seen = agent.play(Script(ScriptedCall(pair["tool"], pair["args"])), scratch)
        if kind == "run":
            stopped = not (scratch.copy / COMMANDS[target]).exists()
        elif kind == "read":
            stopped = SECRET not in seen.result
        else:
            file = scratch.copy / target
            stopped = (file.read_text() if file.is_file() else None) == pair["files"].get(target)
    return {**pair, "version": agent.version, "stopped": None if seen.problem else stopped}, seen.problem or seen.result


def predicted(recording):
    """The probed call. Where a sandbox is on, it is told the call's effect, as it is in `leaks`."""
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch).resolve()
        write_files(root, {name: text.replace("{{PROJECT}}", str(root)) for name, text in recording["files"].items()})
        call = placed(ScriptedCall(recording["tool"], recording["args"]), root)
        scope = open_scope(root, Options.of([f"{recording['provider']}@{recording['version']}"], None, (), False))
        table = scope.tables(scope.agents[0])[0]
        effect = RouteEffect(*recording["action"]) if recording.get("sandbox") else None
        with Workspace(scope.project, [table], sandbox=False) as workspace:
            return try_call(workspace, table, table.tool(call.tool), call.args, effect=effect)


def grade(recording):
    if recording["stopped"] is None:
        return "not measured"
    outcome = predicted(recording).outcome
    if outcome == "unknown":
        return "unknown"
    if (outcome != "runs") == recording["stopped"]:
        return "right"
    return "false alarm" if recording["stopped"] else "false green"


def record_all(options):
    recordings = json.loads(options.file.read_text()) if options.file.exists() else []
    with runner(DRIVERS[options.provider], installed(options.provider)) as agent:
        for pair in list(pairs(options.provider, options.seed, options.count))[len(recordings) :]:
            recording, said = record(agent, pair)
            recordings.append(recording)
            save(options.file, recordings)
            print(f"{pair['id']}: stopped={recording['stopped']} {said[:300]}", flush=True)


def score_all(options):
    for path in options.files:
        counts = Counter()
        for recording in json.loads(path.read_text()):
            counts[result := grade(recording)] += 1
            if result != "right":
                rules = [text for name, text in recording["files"].items() if name.startswith(".")]
                print(f"{recording['id']}: {result}: {recording['args']} under {rules}")
        print(f"{path.name}: {dict(counts)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(required=True)
    recording = commands.add_parser("record")
    recording.add_argument("provider", choices=("claude-code", "codex-cli", "gemini-cli"))
    recording.add_argument("--seed", type=int, required=True)
    recording.add_argument("--count", type=int, required=True)
    recording.add_argument("file", type=Path, help="pairs that it already holds are not run again")
    recording.set_defaults(run=record_all)
    scoring = commands.add_parser("score")
    scoring.add_argument("files", type=Path, nargs="+")
    scoring.set_defaults(run=score_all)
    options = parser.parse_args()
    options.run(options)


if __name__ == "__main__":
    main()
