"""A process that has imported the bot once, and forks one whenever it is asked: imports cost seconds."""

import atexit
import functools
import os
import signal
import subprocess
import sys
import traceback
from pathlib import Path

from stress.process.options import Options

ROOT = Path(__file__).resolve().parents[2]


@functools.cache
def _fork_server() -> subprocess.Popen[str]:
    # No real token or database can be picked up. And without bytecode, every start would compile the cogs.
    left_out = ("DISCORD", "ROUNDKEEPER", "PYTHONDONTWRITEBYTECODE")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(left_out)}
    process = subprocess.Popen(
        [sys.executable, "-m", "stress.process.forking"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        cwd=ROOT,
        env=kept | {"PYTHONPATH": str(ROOT)},
        text=True,
        process_group=0,
    )
    atexit.register(process.communicate)
    return process


def _ask(line: str) -> str:
    process = _fork_server()
    assert process.stdin and process.stdout
    print(line, file=process.stdin, flush=True)
    if not (reply := process.stdout.readline()):
        raise RuntimeError("The process that starts bots has ended. Its error is above.")
    return reply.strip()


def start(options: Options) -> int:
    """The new process's id. It stays taken until `status` has given a number."""
    return int(_ask(options.model_dump_json()))


def status(pid: int) -> int | None:
    """None while it runs, and negative for a signal."""
    return int(reply) if (reply := _ask(str(pid))) else None


def _become_bot(line: str) -> None:
    from stress.process import inside

    options, code = Options.model_validate_json(line), 1
    try:
        os.setpgid(0, 0)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(os.open(options.log, os.O_WRONLY | os.O_APPEND), 1)
        os.dup2(1, 2)
        if not options.quick:
            os.execv(
                sys.executable, [sys.executable, "-c", "import stress.process.inside as i; i.main()", line]
            )
        code = inside.run(options)
    except BaseException:
        traceback.print_exc()
    finally:
        sys.stdout.flush()
        os._exit(code)


def _serve() -> None:
    from stress.process import inside

    inside.preload()
    running = set()
    try:
        for line in sys.stdin:
            if line.startswith("{"):
                if not (pid := os.fork()):
                    _become_bot(line)
                running.add(pid)
                print(pid, flush=True)
            else:
                pid, outcome = os.waitpid(int(line), os.WNOHANG)
                running.discard(pid)
                print(os.waitstatus_to_exitcode(outcome) if pid else "", flush=True)
    finally:
        for pid in running:
            os.kill(pid, signal.SIGKILL)


if __name__ == "__main__":
    _serve()
