"""Run the seeded properties on fresh seeds for a while: `python tests/fuzz.py parsers|loaders MINUTES`."""

import itertools
import random
import sys
import tempfile
import time
import traceback
from pathlib import Path

from auditing.test_hostile_input import check_damaged_configs_give_a_report
from syntax.test_syntax import PROPERTIES


def parsers(rng, _):
    for check in PROPERTIES:
        check(rng)


def fuzz(check, minutes):
    first, end, failures = time.time_ns(), time.monotonic() + minutes * 60, {}
    with tempfile.TemporaryDirectory() as scratch:
        for seed in itertools.takewhile(lambda _: time.monotonic() < end, itertools.count(first)):
            try:
                check(random.Random(seed), Path(scratch))
            except Exception as error:
                place = traceback.extract_tb(error.__traceback__)[-1]
                if failures.setdefault((place.filename, place.lineno), seed) == seed:
                    print(f"seed {seed}:", traceback.format_exc(-4), flush=True)
    print(f"{seed - first + 1:,} seeds, {len(failures)} distinct failures")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(
        fuzz({"parsers": parsers, "loaders": check_damaged_configs_give_a_report}[sys.argv[1]], float(sys.argv[2]))
    )
