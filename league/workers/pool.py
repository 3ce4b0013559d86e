"""Heavy work runs in other processes, so that the bot keeps answering."""

import asyncio
import gc
import multiprocessing
import os
import pickle
import signal
import threading
import traceback
from collections.abc import AsyncIterator, Awaitable, Callable, Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from engine.errors import Refusal
from engine.languages import speak, spoken

T = TypeVar("T")

_IDLE_SECONDS = 600
_WAITING = ThreadPoolExecutor(32)
"""A thread waits for each busy process. The loop's own few would be used up, and it needs them to look up hosts."""
_in_hand: list[Generator[Any, Any, Any]] = []
"""In a worker: the job that it is doing in steps."""


class WorkerFailed(Exception):
    """The worker died or hung. The next call starts a new one."""


class _Process:
    """Started when it is first needed, it takes one job at a time.

    Not a `ProcessPoolExecutor`: if its process dies halfway through an answer, it waits for the rest for ever.
    """

    def __init__(self, *, lasting: bool) -> None:
        """Unless it is `lasting`, it ends when it has long been idle, and so gives its memory back."""
        self.busy = False
        self._idle_seconds = None if lasting else _IDLE_SECONDS
        self._running: tuple[BaseProcess, Connection] | None = None

    async def twice(self, patience: float, job: Callable[..., T], *arguments: Any) -> T:
        try:
            return await self.once(patience, job, *arguments)
        except WorkerFailed as failure:
            # It may have died while idle, through no fault of this job.
            if isinstance(failure.__cause__, TimeoutError):
                raise
            return await self.once(patience, job, *arguments)

    async def once(self, patience: float, job: Callable[..., T], *arguments: Any) -> T:
        request = pickle.dumps((job, arguments, spoken()))
        try:
            _, pipe = self._running = self._running or _start(self._idle_seconds)
            async with asyncio.timeout(patience):
                answer = await asyncio.get_running_loop().run_in_executor(_WAITING, _exchange, pipe, request)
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


class Worker:
    """Does one kind of job. A further process starts only while all the others are busy."""

    def __init__(self, patience: float, most: int = 1, *, lasting: int = 1) -> None:
        self.patience = patience
        """Seconds after which a job counts as hung. It never shapes a result."""
        self.most = most
        self.turn = asyncio.Semaphore(most)
        self.jobs = 0
        """Those that are running, and those that wait for their turn."""
        self._processes = [_Process(lasting=n < lasting) for n in range(most)]

    async def run(self, job: Callable[..., T], *arguments: Any) -> T:
        async with self._free() as process:
            return await process.twice(self.patience, job, *arguments)

    @asynccontextmanager
    async def in_steps(
        self, job: Callable[..., Generator[Any, Any, Any]], *arguments: Any
    ) -> AsyncIterator[Callable[[Any], Awaitable[Any]]]:
        """Run a generator to its first `yield`. Each call then sends it a value, and is never repeated."""
        async with self._free() as process:
            await process.twice(self.patience, _begin, job, arguments)
            yield partial(process.once, self.patience, _go_on)

    @asynccontextmanager
    async def _free(self) -> AsyncIterator[_Process]:
        self.jobs += 1
        try:
            async with self.turn:
                process = next(each for each in self._processes if not each.busy)
                process.busy = True
                try:
                    yield process
                finally:
                    process.busy = False
        finally:
            self.jobs -= 1

    def stop(self) -> None:
        for process in self._processes:
            process.stop()


@dataclass(frozen=True)
class Workers:
    """Separate, so that one large draw or upload keeps neither small draws nor pictures waiting."""

    light: Worker = field(default_factory=lambda: Worker(30, 2))
    heavy: Worker = field(default_factory=lambda: Worker(900, 4))
    pictures: Worker = field(default_factory=lambda: Worker(120))
    uploads: Worker = field(default_factory=lambda: Worker(60, lasting=0))
    prospects: Worker = field(default_factory=lambda: Worker(20))
    archives: Worker = field(default_factory=lambda: Worker(600, lasting=0))
    """Exports and imports of large events, one at a time: each can take gigabytes."""
    reading: Worker = field(default_factory=lambda: Worker(300, 3, lasting=0))
    writing: Worker = field(default_factory=lambda: Worker(300, 2, lasting=0))
    """The views and the transactions of large events."""
    ratings: Worker = field(default_factory=lambda: Worker(600, lasting=0))

    def draws(self, heavy: bool) -> Worker:
        return self.heavy if heavy else self.light

    def stop(self) -> None:
        for worker in vars(self).values():
            worker.stop()


def compile_seating() -> None:
    from engine.formats.tables.seating.search import warm_up

    warm_up()


def collect_less_often() -> None:
    """Standings and fixtures allocate thousands of tuples at once, which by default sets off full collections."""
    gc.set_threshold(50_000, 20, 20)


def follow_parent() -> None:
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


def _start(idle_seconds: float | None) -> tuple[BaseProcess, Connection]:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_work, args=(theirs, idle_seconds), daemon=True)
    # With only the worker holding its end, its death ends any wait for it.
    with theirs:
        process.start()
    return process, ours


def _exchange(pipe: Connection, request: bytes) -> bytes:
    pipe.send_bytes(request)
    return pipe.recv_bytes()


def _work(pipe: Connection, idle_seconds: float | None) -> None:
    follow_parent()
    collect_less_often()
    with suppress(EOFError, OSError):
        while pipe.poll(idle_seconds):
            pipe.send_bytes(_answer(pipe.recv_bytes()))


def _answer(request: bytes) -> bytes:
    try:
        job, arguments, language = pickle.loads(request)
        speak(language)
        return pickle.dumps((job(*arguments), None))
    except Exception as error:
        if not isinstance(error, Refusal):
            error.add_note(f"In the worker: {traceback.format_exc()}")
        return pickle.dumps((None, error))


def _begin(job: Callable[..., Generator[Any, Any, Any]], arguments: tuple[Any, ...]) -> None:
    _in_hand[:] = [job(*arguments)]
    next(_in_hand[0])


def _go_on(value: object) -> Any:
    try:
        return _in_hand[0].send(value)
    except StopIteration as end:
        return end.value
