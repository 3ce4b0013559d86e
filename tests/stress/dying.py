"""A job for a worker, in a module that its process can import."""

import os
import time
from multiprocessing.connection import Connection


def die_while_answering():
    def send_a_part(pipe, data):
        os.write(pipe.fileno(), data[:8])
        os._exit(1)

    Connection._send = send_a_part


async def rename_and_die(scope):
    scope.event.name += "!"
    await scope.flush()
    os._exit(1)


class _Fatal:
    def __reduce__(self):
        os._exit(1)


async def rename_and_die_in_the_answer(scope):
    scope.event.name += "!"
    return _Fatal()


def wait_for(file):
    while not file.exists():
        time.sleep(0.02)
