from contextlib import asynccontextmanager
from itertools import count

import pytest

from cli.demo.simulation import Simulation
from tests.released.server import Server


@pytest.fixture
def new_server(tmp_path, workers, logged_errors, monkeypatch):
    """Opens a simulation with the real bot in it, on an empty database."""

    async def picture(*_):
        return b"A picture"

    # Every export prints a PDF, which would take most of the time.
    monkeypatch.setattr(workers.pictures, "run", picture)
    numbers = count()

    @asynccontextmanager
    async def opened():
        (empty := tmp_path / str(next(numbers)) / "empty").mkdir(parents=True)
        (home := empty.with_name("home")).symlink_to(empty)
        async with Simulation(home / "bot.db", workers, seed=1).running() as simulation:
            yield Server(simulation, home)
            simulation.env.raise_errors()

    return opened


@pytest.fixture
async def server(new_server):
    async with new_server() as opened:
        yield opened


@pytest.fixture
async def upgraded(server, release):
    await server.upgrade_from(release)
    return server
