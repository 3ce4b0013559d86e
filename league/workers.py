"""Heavy work runs in other processes, so that the bot keeps answering."""

import asyncio
import gc
import multiprocessing
import os
import pickle
import signal
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from engine.errors import Refusal

T = TypeVar("T")


class WorkerFailed(Exception):
    """The worker died or hung. The next call starts a new one."""


class Worker:
    """One process, started when it is first needed, that takes one job at a time.

    Not a `ProcessPoolExecutor`: if its process dies halfway through an answer, it waits for the rest for ever.
    """

    def __init__(self, patience: float) -> None:
        self.patience = patience
        """Seconds after which a job counts as hung. It never shapes a result."""
        self.turn = asyncio.Lock()
        self.jobs = 0
        """The one that is running, and those that wait for their turn."""
        self._running: tuple[BaseProcess, Connection] | None = None

    async def run(self, job: Callable[..., T], *arguments: Any) -> T:
        self.jobs += 1
        try:
            async with self.turn:
                return await self._twice(job, arguments)
        finally:
            self.jobs -= 1

    async def _twice(self, job: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        try:
            return await self._attempt(job, arguments)
        except WorkerFailed as failure:
            # It may have died while idle, through no fault of this job.
            if isinstance(failure.__cause__, TimeoutError):
                raise
            return await self._attempt(job, arguments)

    async def _attempt(self, job: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        request = pickle.dumps((job, arguments))
        try:
            _, pipe = self._running = self._running or _start()
            async with asyncio.timeout(self.patience):
                answer = await asyncio.to_thread(_exchange, pipe, request)
        except BaseException as error:
            # Also when cancelled: this job's answer would be taken for the next one's.
            self.stop()
            if isinstance(error, EOFError | OSError):
                raise WorkerFailed(f"{type(error).__name__} in {job.__name__}") from error
            raise
        value: T
        value, failure = pickle.loads(answer)
        if failure is not None:
            raise failure
        return value

    def stop(self) -> None:
        if self._running is not None:
            process, _ = self._running
            self._running = None
            process.kill()
            process.join(1)


@dataclass(frozen=True)
class Workers:
    """Separate, so that one large draw or upload keeps neither small draws nor pictures waiting."""

    light: Worker = field(default_factory=lambda: Worker(30))
    heavy: Worker = field(default_factory=lambda: Worker(900))
    pictures: Worker = field(default_factory=lambda: Worker(120))
    uploads: Worker = field(default_factory=lambda: Worker(60))
    prospects: Worker = field(default_factory=lambda: Worker(20))

    def draws(self, heavy: bool) -> Worker:
        return self.heavy if heavy else self.light

    def stop(self) -> None:
        for worker in (self.light, self.heavy, self.pictures, self.uploads, self.prospects):
            worker.stop()


def compile_seating() -> None:
    from engine.formats.tables.seating.search import warm_up

    warm_up()


def collect_less_often() -> None:
    """Standings and fixtures allocate thousands of tuples at once, which by default sets off full collections."""
    gc.set_threshold(50_000, 20, 20)


def _follow_parent() -> None:
    """Leave Ctrl-C to the bot, yield the processor to it, and end with it, even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    parent = multiprocessing.parent_process()
    assert parent is not None

    def watch() -> None:
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _start() -> tuple[BaseProcess, Connection]:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_work, args=(theirs,), daemon=True)
    # With only the worker holding its end, its death ends any wait for it.
    with theirs:
        process.start()
    return process, ours


def _exchange(pipe: Connection, request: bytes) -> bytes:
    pipe.send_bytes(request)
    return pipe.recv_bytes()


def _work(pipe: Connection) -> None:
    _follow_parent()
    collect_less_often()
    with suppress(EOFError, OSError):
        while True:
            pipe.send_bytes(_answer(pipe.recv_bytes()))


def _answer(request: bytes) -> bytes:
    try:
        job, arguments = pickle.loads(request)
        return pickle.dumps((job(*arguments), None))
    except Exception as error:
        if not isinstance(error, Refusal):
            error.add_note(f"In the worker: {traceback.format_exc()}")
        return pickle.dumps((None, error))
