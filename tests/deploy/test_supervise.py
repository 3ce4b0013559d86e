"""The container's command, with a line of Python in the bot's place. Docker restarts it whenever it ends."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

if sys.platform != "linux":
    pytest.skip("The script is for a Linux container", allow_module_level=True)

SCRIPT = Path(__file__).parents[2] / "deploy" / "supervise.sh"
STOPS_SLOWLY = """
import signal, sys, time
signal.signal(signal.SIGTERM, lambda *_: (time.sleep(0.3), print("saved"), sys.exit(0)))
print("started", flush=True)
time.sleep(60)
"""


@pytest.fixture
def supervise():
    started = []

    def start(program, gap):
        process = subprocess.Popen(
            ["sh", SCRIPT, str(gap), sys.executable, "-c", program],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            process_group=0,
        )
        started.append(process)
        return process

    yield start
    for process in started:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
        process.communicate()


def test_a_stop_reaches_the_bot_and_waits_for_it(supervise):
    process = supervise(STOPS_SLOWLY, 120)
    assert process.stdout.readline() == "started\n"
    process.terminate()
    assert process.wait(20) == 0 and process.stdout.read() == "saved\n"


@pytest.mark.more
def test_a_bad_token_is_not_tried_again(supervise):
    process = supervise("print('login'); exit(2)", 0)
    assert process.stdout.readline() == "login\n" and "stays stopped" in process.stdout.readline()
    with pytest.raises(subprocess.TimeoutExpired):
        process.wait(1)
    process.terminate()
    assert process.wait(20) == 2 and "login" not in process.stdout.read()


@pytest.mark.parametrize(("program", "status"), [("exit(1)", 1), ("import os; os.kill(os.getpid(), 9)", 137)])
@pytest.mark.more
def test_an_early_end_waits_before_the_next_start(supervise, program, status):
    began = time.monotonic()
    assert supervise(program, 2).wait(20) == status
    # The script counts in whole seconds.
    assert time.monotonic() - began >= 1


@pytest.mark.more
def test_a_crash_after_a_long_run_does_not_wait(supervise):
    process = supervise("import time; time.sleep(1); exit(1)", 1)
    assert process.wait(20) == 1 and not process.stdout.read()


def test_a_stop_ends_the_wait(supervise):
    process = supervise("exit(1)", 120)
    assert "starts again in" in process.stdout.readline()
    process.terminate()
    assert process.wait(20) == 1
