"""A child is stopped cleanly whatever it does."""

import os
import signal
import subprocess
import sys
import time

import pytest

from auditor.runtime import process


def sh(script, timeout=20, **options):
    return process.run(["sh", "-c", script], timeout=timeout, **options)


def eventually(condition):
    deadline = time.monotonic() + 20
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def gone(pid):
    try:
        os.kill(pid, 0)
        with open(f"/proc/{pid}/stat") as stat:
            return stat.read().rpartition(") ")[2].startswith("Z")
    except ProcessLookupError:
        return True
    except FileNotFoundError:
        return False


def test_input_output_directory_and_environment(tmp_path):
    result = sh('cat; echo "$WORD $(pwd -P)" >&2; exit 3', stdin=b"x" * 300_000, cwd=tmp_path, env={"WORD": "hi"})
    assert (result.exit_code, result.stdout) == (3, b"x" * 300_000)
    assert result.stderr.decode() == f"hi {tmp_path.resolve()}\n"


def test_death_by_signal():
    result = sh("kill -9 $$")
    assert (result.exit_code, result.signal, result.timed_out) == (None, 9, False)


@pytest.mark.parametrize("argv", [["/no/such/program"], ["sh", "-c", "\0"]])
def test_could_not_start(argv):
    result = process.run(argv, timeout=1)
    assert result.start_error and result.exit_code is None


def test_unread_input_is_not_an_error():
    assert sh("exit 0", stdin=b"x" * 1_000_000).exit_code == 0


@pytest.mark.parametrize("script", ["sleep 60", "trap '' TERM; sleep 60", "exec <&- >&- 2>&-; sleep 60"])
def test_hang(script):
    result = sh(script, timeout=0.2, stdin=b"x" * 1_000_000)
    assert (result.timed_out, result.exit_code, result.signal) == (True, None, None)


def test_flood():
    result = sh("yes", output_cap=1000)
    assert (result.flooded, result.timed_out, len(result.stdout)) == (True, False, 1000)


@pytest.mark.parametrize(("redirect", "held"), [("", True), (">/dev/null 2>&1", False)])
def test_children_are_ended(redirect, held):
    result = sh(f"sleep 60 {redirect} & echo $!", linger=0.1 if held else 10)
    assert (result.exit_code, result.held_pipes) == (0, held)
    assert eventually(lambda: gone(int(result.stdout)))


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
def test_a_child_in_another_process_group_is_ended():
    result = process.run(["bash", "-c", "set -m; sleep 60 & echo $!"], timeout=20)
    assert eventually(lambda: gone(int(result.stdout)))


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("call", ["job()", "process.together([job], cancel)"])
def test_interrupt_ends_the_child(tmp_path, number, call):
    program = f"""
import signal, threading
from auditor.runtime import process
signal.signal(signal.SIGINT, signal.default_int_handler)
cancel = threading.Event()
job = lambda: process.run(["sh", "-c", "cat; echo $$ > new; mv new pid; sleep 60"], timeout=60, cancel=cancel)
{call}"""
    with subprocess.Popen([sys.executable, "-c", program], cwd=tmp_path, stderr=subprocess.DEVNULL) as parent:
        assert eventually((tmp_path / "pid").exists)
        parent.send_signal(number)
        assert parent.wait(20) != 0
    assert eventually(lambda: gone(int((tmp_path / "pid").read_text())))
