"""Generated command lines are carried out on fake files. The walk must have foreseen each read and write.

For a longer run: GENERATED_LINES=5000 GENERATED_SEED=2 .venv/bin/pytest tests/effects/test_generated.py
"""

import os
import random
import re

import pytest
from command_generator import Generator
from scratch_project import Walked, carry_out, make_project

LINES = int(os.environ.get("GENERATED_LINES", "250"))
SEED = int(os.environ.get("GENERATED_SEED", "1"))
# Names that a program makes up: zip's temporary file, left if a closed pipe ends it, and bzip2's for an unknown suffix.
MADE_UP = r"zi\w{6}|.*\.out"


@pytest.mark.sandbox
def test_the_walk_misses_no_file_effect(tmp_path):
    project = make_project(tmp_path, before="echo z >> b")
    generator = Generator(random.Random(SEED))
    lines = [generator.line() for _ in range(LINES)]
    results = carry_out([(line, project) for line in lines])

    missed = []
    for line, real in zip(lines, results, strict=True):
        walked = Walked(line, project)
        missed += [f"reads {name}: {line!r}" for name in real.shown - walked.reads]
        written = {name for name in real.written if not re.fullmatch(MADE_UP, name)}
        missed += [f"writes {name}: {line!r}" for name in written - walked.writes]
    assert not missed, "\n".join(sorted(missed, key=len))

    with_an_effect = sum(bool(real.shown or real.written) for real in results)
    print(f"{with_an_effect} of {LINES} lines read or wrote a file")
    assert with_an_effect > LINES / 3
