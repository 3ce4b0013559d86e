"""Ways for a worker to end that the scenarios cannot time from outside."""

import asyncio
import os
import time

import pytest

from league.workers.pool import Worker, WorkerFailed
from tests.stress.dying import die_while_answering


@pytest.fixture
def worker():
    worker = Worker(60)
    yield worker
    worker.stop()


async def test_a_death_halfway_through_an_answer_is_noticed(worker):
    with pytest.raises(WorkerFailed):
        await worker.run(die_while_answering)
    assert await worker.run(abs, -1) == 1


async def test_the_answer_of_a_cancelled_job_is_not_given_to_the_next(worker):
    await worker.run(abs, 0)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(worker.run(time.sleep, 0.5), 0.05)
    assert await worker.run(abs, -1) == 1


async def test_a_jobs_own_error_comes_through_and_spares_the_process(worker):
    pid = await worker.run(os.getpid)
    with pytest.raises(FileNotFoundError):
        await worker.run(os.stat, "")
    assert await worker.run(os.getpid) == pid
