import asyncio
import logging

import pytest

from cli.demo.simulation import Simulation
from league import service
from league.workers import Worker, Workers
from pictures.cache import PictureCache
from tests import discord_limits
from tests.club import Club


@pytest.fixture(scope="session")
def _processes():
    workers = Workers()
    yield workers
    workers.stop()


@pytest.fixture
def workers(_processes):
    """The same processes for every test, with locks for this test's event loop."""
    for worker in vars(_processes).values():
        worker.turn = asyncio.Semaphore(worker.most)
    return _processes


class _Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.seen = []

    def emit(self, record):
        self.seen.append(self.format(record))


@pytest.fixture
def logged_errors():
    """Errors that were only logged fail the test, unless it takes them out of this list."""
    handler = _Errors()
    logging.getLogger().addHandler(handler)
    yield handler.seen
    logging.getLogger().removeHandler(handler)
    assert not handler.seen, "\n".join(handler.seen)


async def _no_picture(*_):
    return None


@pytest.fixture
async def club(tmp_path, workers, logged_errors, request, monkeypatch):
    """A server with the real bot in it, which has only the permissions of its invite link."""
    # Drawing would take most of the suite's time, so only tests marked `pictures` wait for it.
    if not request.node.get_closest_marker("pictures"):
        monkeypatch.setattr(PictureCache, "png", _no_picture)
    async with Simulation(tmp_path / "test.db", workers, seed=1).running() as simulation:
        breaches = discord_limits.watch(simulation.env)
        yield Club(simulation)
        simulation.env.raise_errors()
        assert not breaches + discord_limits.unanswered(simulation.env)


@pytest.fixture
async def discord():
    """The stand-in on loopback. It and the launcher need Linux, so only tests that use them import them."""
    from stress.standin import Discord

    async with Discord() as discord:
        yield discord


@pytest.fixture
async def bot(discord, tmp_path):
    """`roundkeeper run` as a process of its own, yet to be started."""
    from stress.launcher import Bot

    bot = Bot(discord, tmp_path, quick=True)
    yield bot
    await bot.kill()


@pytest.fixture
def all_large(monkeypatch):
    """Every event counts as large, and every view of one as too much for the bot's own process."""
    monkeypatch.setattr(service, "LARGE_FIELD", 0)
    monkeypatch.setattr(service, "_FEW_ROWS", 0)


@pytest.fixture
def without_workers(monkeypatch):
    """Their jobs run in this process, and so see what a test has patched."""
    monkeypatch.setattr(Worker, "run", lambda _, job, *arguments: asyncio.to_thread(job, *arguments))


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="Play the seasons that take minutes")
    parser.addoption("--planted", action="store_true", help="Plant faults for the random events to catch")
