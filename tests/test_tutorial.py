"""Follow docs/tutorial.md: save its files, run its commands, and compare what they print."""

import re
import shlex
import subprocess
from pathlib import Path

import pytest
import yaml

CHECKOUT = Path(__file__).parents[1]
# A block is a console session, or a file whose name ends the sentence before it.
BLOCK = re.compile(r"(?:`([^`\n]+)`:\n\n)?```(\w+)\n(.*?)```", re.DOTALL)
COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
CUT = "[…]\n"


@pytest.mark.sandbox
def test_the_tutorial_leads_from_a_leak_to_a_green_check(repo, run):
    root = repo()
    exit_codes = []
    for name, language, text in BLOCK.findall((CHECKOUT / "docs/tutorial.md").read_text("utf-8")):
        if language != "console":
            repo({name: text})
            continue
        for line, shown in COMMAND.findall(text):
            if line.startswith("git "):
                subprocess.run(shlex.split(line), check=True)
                continue
            result = run(line.removeprefix("audit"))
            pattern = ".*".join(map(re.escape, shown.split(CUT)))
            assert re.fullmatch(pattern, result.out, re.DOTALL), f"$ {line}\n{result.out}{result.err}"
            exit_codes.append((line, result.code))

    assert [line for line, code in exit_codes if code] == ['audit leaks --run "git push --force"']
    # The workflow runs the two commands that the tutorial ends with.
    workflow = yaml.safe_load((root / ".github/workflows/hook-audit.yml").read_text())
    steps = workflow["jobs"]["hook-audit"]["steps"]
    assert [step.get("with") for step in steps if "hook-audit" in step["uses"]] == [{"audit": True, "leaks": True}]
    assert exit_codes[-2:] == [("audit leaks", 0), ("audit", 0)]
