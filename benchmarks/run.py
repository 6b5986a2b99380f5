"""Measure start-up, fleets and growth, side by side in one run. docs/performance.md has the method and the figures."""

import compileall
import json
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path

from workloads import committed, repository, small_guard

AUDIT = Path(sys.executable).with_name("audit")
EMPTY_COMMAND = """\
import re2, rich.console, typer, yaml
def main(name: str = typer.Option("")): pass
typer.run(main)
"""
READ_SOURCES = """\
import os, sys
for folder, _, names in os.walk(sys.argv[1]):
    for name in names:
        with open(os.path.join(folder, name), "rb") as file:
            file.read()
"""
RECORD_PAYLOAD = """\
import io, sys, uuid
payload = sys.stdin.read()
with open({folder!r} + "/" + uuid.uuid4().hex, "w") as file:
    file.write(payload)
sys.stdin = io.StringIO(payload)
"""
Command = Sequence[str | Path]


def measure(command: Command) -> tuple[float, float]:
    """Seconds of wall time, and the peak resident megabytes of the largest process."""
    start = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode not in (0, 1, 3):
        sys.exit(f"{command[0]} exited with {child.returncode}")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def medians(commands: Sequence[Command], rounds: int) -> list[tuple[float, float]]:
    """The commands take turns, so that a busy moment slows all alike. The first round only warms the caches."""
    runs = [[measure(command) for command in commands] for _ in range(rounds + 1)][1:]
    return [(statistics.median(t for t, _ in own), max(mb for _, mb in own)) for own in zip(*runs, strict=True)]


def start_up(scratch: Path, _: Namespace) -> None:
    commands = [[sys.executable, "-c", EMPTY_COMMAND], [AUDIT, repository(scratch / "one", 1)]]
    (empty, _), (audit, memory) = medians(commands, 101)
    print(f"one repository: {audit:.3f} s, {memory:.0f} MB; empty command {empty:.3f} s; ratio {audit / empty:.2f}")


def beside_agnix(title: str, paths: Sequence[Path], options: Namespace) -> None:
    loop = 'for path; do "$0" "$path"; case $? in 0|1|3) ;; *) exit 2;; esac; done'
    in_each = ["sh", "-c", loop, options.agnix, *paths]
    (audit, memory), (each, _) = medians([[AUDIT, *paths], in_each], options.rounds)
    print(f"{len(paths)} {title}: {audit:.1f} s, {memory:.0f} MB;", end=" ")
    print(f"agnix once in each {each:.1f} s; ratio {audit / each:.2f}")


def fleet(scratch: Path, options: Namespace) -> None:
    beside_agnix("repositories with scripts", [repository(scratch / str(seed), seed) for seed in range(600)], options)
    [(together, _)] = medians([[options.agnix, scratch]], options.rounds)
    print(f"  agnix in one call over all of them: {together:.1f} s")


def small_scripts(scratch: Path, options: Namespace) -> None:
    beside_agnix("with one small guard", [small_guard(scratch / str(seed), seed) for seed in range(600)], options)


def clones(scratch: Path, options: Namespace) -> None:
    paths = [committed(small_guard(scratch / str(seed), seed)) for seed in range(600)]
    beside_agnix("git repositories with one small guard", paths, options)


def configs(scratch: Path, options: Namespace) -> None:
    paths = [repository(scratch / str(seed), seed, scripts=False) for seed in range(600)]
    beside_agnix("with configs alone", paths, options)


def sample(scratch: Path, options: Namespace) -> None:
    if options.sample:
        paths = sorted(path for path in options.sample.iterdir() if path.is_dir())
        turns = zip(range(options.copies), cycle(paths))
        copies = [shutil.copytree(path, scratch / str(number), symlinks=True) for number, path in turns]
        beside_agnix(f"from {options.sample.name}", copies or paths, options)


def large_fleet(scratch: Path, _: Namespace) -> None:
    for seed in range(10_000):
        repository(scratch / "large" / str(seed), seed)
    seconds, memory = measure([AUDIT, "--recursive", "--format", "json", scratch / "large"])
    print(f"10,000 repositories, as JSON: {seconds:.0f} s, {memory:.0f} MB")


def growth(scratch: Path, _: Namespace) -> None:
    for what, sizes in {"guards": (2, 20, 200), "rules": (8, 80, 800)}.items():
        paths = [repository(scratch / f"{what}-{size}", 1, **{what: size}) for size in sizes]
        results = zip(sizes, medians([[AUDIT, path] for path in paths], 5), strict=True)
        print(f"growth with {what}:", "; ".join(f"{size}: {t:.2f} s, {mb:.0f} MB" for size, (t, mb) in results))


def many_files(scratch: Path, _: Namespace) -> None:
    root = scratch / "sources"
    for number in range(50_000):
        path = root / str(number // 100) / f"m{number}.{('py', 'ts', 'go', 'json')[number % 4]}"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"value = {number}\n" * 300)
    (scratch / "empty").mkdir()
    commands = [[AUDIT, root], [AUDIT, scratch / "empty"], [sys.executable, "-c", READ_SOURCES, root]]
    (audit, _), (idle, _), (read, _) = medians(commands, 5)
    print(f"50,000 source files: {audit - idle:.2f} s more than an empty folder; reading them once {read:.2f} s")


def processor_seconds(command: Sequence[str | Path], given: bytes = b"") -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, input=given, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def leaks(scratch: Path, options: Namespace) -> None:
    os.environ["PATH"] = f"{AUDIT.parent}{os.pathsep}{os.environ['PATH']}"  # no version manager's shim on either side
    root, payloads = shutil.copytree(Path(__file__).parents[1] / "examples/leaks", scratch / "project"), scratch / "in"
    payloads.mkdir()
    guard, jobs = root / "guards/guard.py", str(os.cpu_count())
    code = guard.read_text()
    guard.write_text(RECORD_PAYLOAD.format(folder=str(payloads)) + code)
    measure([AUDIT, "leaks", root, "--no-sandbox"])
    guard.write_text(code)
    sandboxed = [AUDIT, "leaks", root, "--jobs", jobs, "--format", "json", "--output", scratch / "report.json"]
    processor_seconds(sandboxed)
    # The sandbox also makes some of the recorded calls on other branches.
    count = json.loads((scratch / "report.json").read_bytes())["paths"][0]["calls"]
    files = b"\0".join(map(bytes, islice(cycle(payloads.iterdir()), count)))
    each = ["xargs", "-0", "-n", "1", "-P", jobs, "bash", "-c", 'exec python3 "$0" < "$1"', guard]
    rounds = [(processor_seconds(sandboxed), processor_seconds(each, files)) for _ in range(options.leaks_rounds)]
    audit, bare = (statistics.median(times) for times in zip(*rounds, strict=True))
    print(f"leaks, {count} guard runs, {jobs} jobs: {audit:.1f} s; bare {bare:.1f} s; ratio {audit / bare:.2f}")


def guard(scratch: Path, _: Namespace) -> None:
    example = shutil.copytree(Path(__file__).parents[1] / "examples/enforce", scratch / "example")
    recommended = scratch / "recommended"
    recommended.mkdir()
    (recommended / "hook-policy.yaml").write_text("targets: {claude-code: latest}\nextends: [recommended]\n")
    python = shutil.which("python3", path=os.defpath) or sys.executable
    payload = b'{"tool_name": "Bash", "tool_input": {"command": "cat README.md && npm test 2>&1 | tail -20"}}'

    for title, root in {"examples/enforce": example, "extends: [recommended]": recommended}.items():
        subprocess.run([AUDIT, "enforce", root], check=True, stdout=subprocess.DEVNULL)
        empty, hook = [python, "-E", "-S", "-c", "pass"], [python, "-E", "-S", root / ".hook-audit/hook.py"]
        subprocess.run(hook, input=payload, check=True)  # a guard that fails early would look quick
        rounds = [(processor_seconds(empty, payload), processor_seconds(hook, payload)) for _ in range(51)]
        bare, call = (statistics.median(times) * 1000 for times in zip(*rounds, strict=True))
        print(f"one call of the guard, {title}: {call:.0f} ms;", end=" ")
        print(f"a bare Python start {bare:.0f} ms; ratio {call / bare:.2f}")


CASES = (start_up, fleet, small_scripts, clones, configs, sample, large_fleet, growth, many_files, leaks, guard)
BENCHMARKS = {run.__name__.replace("_", "-"): run for run in CASES}

if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=BENCHMARKS, action="append")
    parser.add_argument("--agnix", type=Path, default=AUDIT.with_name("agnix"), help="the peer's executable")
    parser.add_argument("--sample", type=Path, help="a folder of your own projects, for the case `sample`")
    parser.add_argument("--copies", type=int, default=0, help="make that a fleet of so many copies")
    parser.add_argument("--rounds", type=int, default=5, help="for each fleet")
    parser.add_argument("--leaks-rounds", type=int, default=5)
    arguments = parser.parse_args()
    compileall.compile_dir(Path(__file__).parents[1] / "auditor", quiet=1)  # as an installer does
    for name in arguments.only or BENCHMARKS:
        with tempfile.TemporaryDirectory() as folder:
            BENCHMARKS[name](Path(folder), arguments)
