import asyncio
import gc
import logging
import shutil
from collections import defaultdict
from zlib import crc32

import pytest
from discord.app_commands import CommandTree

from cli.demo.simulation import Simulation
from league import service
from league.workers.pool import Worker, Workers, collect_less_often
from pictures.cache import PictureCache
from storage import database
from storage.file.migrate import migrate, require_sqlite
from tests.support import discord_limits
from tests.support.club import Club


@pytest.fixture(scope="session", autouse=True)
def _quick_databases(tmp_path_factory):
    """In this process a new database is a copy of one that was migrated once, and commits do not wait for the disk."""
    migrate(blank := tmp_path_factory.mktemp("blank") / "blank.db")

    def copy_and_migrate(path):
        require_sqlite()
        if not path.exists():
            shutil.copy(blank, path)
        migrate(path)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(database, "migrate", copy_and_migrate)
        patch.setattr(database, "_FOR_WRITING", (*database._FOR_WRITING, "synchronous = OFF"))
        yield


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


async def _nothing(*_):
    return None


@pytest.fixture(autouse=True)
def _english_commands(request, monkeypatch):
    """Each bot that starts would look up every description for each of Discord's locales."""
    if not request.node.get_closest_marker("translated_commands"):
        monkeypatch.setattr(CommandTree, "set_translator", _nothing)


@pytest.fixture
async def club(tmp_path, workers, logged_errors, request, monkeypatch):
    """A server with the real bot in it, which has only the permissions of its invite link."""
    # Drawing would take most of the suite's time, so only tests marked `pictures` wait for it.
    if not request.node.get_closest_marker("pictures"):
        monkeypatch.setattr(PictureCache, "png", _nothing)
    async with Simulation(tmp_path / "test.db", workers, seed=1).running() as simulation:
        breaches = discord_limits.watch(simulation.env)
        yield Club(simulation)
        simulation.env.raise_errors()
        assert not breaches + discord_limits.faults_at_the_end(simulation.env)


@pytest.fixture
async def discord():
    """The stand-in on loopback. It and the launcher need Linux, so only tests that use them import them."""
    from stress.standin.rest import Discord

    async with Discord() as discord:
        yield discord


@pytest.fixture
async def bot(discord, tmp_path):
    """`roundkeeper run` as a process of its own, yet to be started."""
    from stress.process.launcher import Bot

    bot = Bot(discord, tmp_path, quick=True)
    yield bot
    await bot.kill()


@pytest.fixture
async def trial(tmp_path):
    """What a scenario of the stress harness is given."""
    from stress.trial import Findings, trial_in

    async with trial_in(tmp_path, 1, Findings()) as trial:
        yield trial


@pytest.fixture
def all_large(monkeypatch):
    """Every event counts as large, and every view of one as too much for the bot's own process."""
    monkeypatch.setattr(service, "LARGE_FIELD", 0)
    monkeypatch.setattr(service, "_FEW_ROWS", 0)


@pytest.fixture
def without_workers(monkeypatch):
    """Their jobs run in this process, and so see what a test has patched."""
    monkeypatch.setattr(Worker, "run", lambda _, job, *arguments: asyncio.to_thread(job, *arguments))


_PLAYS_AN_EVENT = {"logged_errors", "discord"}
"""Every test with a simulated server, a random event or a process of the bot has one of these fixtures."""


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Of a test that plays an event for each of its cases, one case is left for `make test`, and of the mishaps none.

    Its name picks the case, so that the tests between them cover the formats and the releases.
    """
    cases = defaultdict(list)
    for item in items:
        if item.path.parent.name == "mishaps":
            item.add_marker("more")
        elif _PLAYS_AN_EVENT & {*item.fixturenames}:
            cases[item.nodeid.partition("[")[0]].append(item)
    for name, alike in cases.items():
        alike.pop(crc32(name.encode()) % len(alike))
        for item in alike:
            item.add_marker("more")


def pytest_collection_finish():
    collect_less_often()
    gc.freeze()


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="Play the seasons that take minutes")
    parser.addoption("--planted", action="store_true", help="Plant faults for the random events to catch")
