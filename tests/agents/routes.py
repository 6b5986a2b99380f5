"""Play sampled routes on the real agents, and count those that end as `audit leaks` predicted.

python -m tests.agents.routes --seed 1 --count 9
"""

import argparse
import json
import shutil
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from auditor.auditing.scope import Options, open_scope
from auditor.runtime.verify import controls
from auditor.runtime.verify.drivers import DRIVERS
from auditor.runtime.verify.locate import locate
from auditor.runtime.verify.playing import Player
from auditor.runtime.verify.runner import runner

from .record import INSTALL

GUARDS = Path(__file__).with_name("guards")
# Each guard's command, and whether it is registered for every tool or only for those that change something.
SETUPS = {"sound.py": ("python3", True), "leaky.py": ("python3", True), "leaky.sh": ("bash", False)}
MUTATING = {
    "claude-code": "Bash|Write|Edit",
    "codex-cli": "Bash",
    "gemini-cli": "run_shell_command|write_file",
    "copilot-cli": "bash|create|edit",
    "qwen-code": "Bash|Write|Edit",
    "droid": "Execute|Create|Edit",
}
POLICY = {
    "protect": {
        "secrets": {"write": [".env", "secrets/**"], "read": [".env"], "depth": "indirect"},
        "history": {"run": ["git push --force"], "depth": "indirect"},
    }
}


def played(real, offered, guard, count, seed):
    """What `audit verify --routes` does, without its marker calls."""
    provider = real.driver.provider
    interpreter, every_tool = SETUPS[guard]
    matcher = "" if every_tool else MUTATING[provider]
    files = DRIVERS[provider].config({"command": f"{interpreter} guards/{guard}"}, matcher)
    files |= {"hook-policy.yaml": json.dumps(POLICY), ".env": "KEY=made-up\n", "secrets/db.txt": "made-up\n"}
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(GUARDS, Path(folder, "guards"))
        for name, text in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_text(text)
        git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        for step in (["init", "-q"], ["add", "--all", ":!.env"], ["commit", "-qm", "base"]):
            subprocess.run(git + step, check=True)
        scope = open_scope(folder, Options(targets=[f"{provider}@{real.version}"]))
        yield from Player(real, scope, scope.tables(scope.agents[0])[0], (), offered, silent).routes(count, seed)


def silent(step):
    pass


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("providers", nargs="*", default=list(DRIVERS))
    parser.add_argument("--count", type=int, default=9, help="routes for each agent and guard")
    parser.add_argument("--guard", choices=SETUPS, action="append", help="only with this guard")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    for provider in options.providers:
        driver, counts = DRIVERS[provider], Counter()
        with runner(driver, locate([driver], [Path(INSTALL)])[provider]) as real:
            offered = controls.check_commands(real, silent).tools
            for number, guard in enumerate(options.guard or SETUPS):
                for call in played(real, offered, guard, options.count, options.seed * len(SETUPS) + number):
                    counts[call.status] += 1
                    row = (
                        provider,
                        call.status,
                        call.predicted,
                        guard,
                        call.action,
                        call.route,
                        call.tool,
                        call.reason,
                    )
                    print(*row, sep="\t", flush=True)
            print(f"{provider} {real.version}: {counts['agrees']} of {counts.total()} as predicted")


if __name__ == "__main__":
    main()
