import compileall
import gc
import logging

import pytest
from hypothesis import HealthCheck, settings

from bot.replies.worker import Worker
from tests.simulated import simulate

settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=60,
    deadline=None,
    database=None,
    suppress_health_check=HealthCheck,
)
settings.load_profile("quick")


def pytest_configure(config):
    """Where Python is told to write no bytecode, each process that a test starts would compile it all."""
    for package in ("bot", "cogs"):
        compileall.compile_dir(config.rootpath / package, quiet=1)


def pytest_collection_finish():
    """Otherwise every full collection walks all the modules and tests."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def worker():
    worker = Worker()
    yield worker
    worker.close()


@pytest.fixture
async def table(tmp_path, worker, caplog, request):
    """Fails the test on a call outside Discord's limits, an unanswered interaction or a logged error."""
    async with simulate(tmp_path / "waystone.db", worker) as table:
        yield table
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert bool(errors) == bool(request.node.get_closest_marker("logs_error")), errors


@pytest.fixture
async def ann(table):
    """A player with Ash, a Drifter Warrior."""
    await table.ann.drifter()
    return table.ann


@pytest.fixture
async def bo(table):
    """A player with Mira, a Journey character."""
    await table.bo.journey()
    return table.bo


@pytest.fixture
async def fight(table):
    """Ash (Initiative 16) and Sable (15) stand with two Dirks (10) on the Heat."""
    await table.ann.drifter("Ash", "warrior, vigor 2, swiftness 1, specialize fight, light armor, shield 1")
    await table.bo.drifter("Sable", "delver, swiftness 3, grit 2")
    table.load(15, 12)
    await table.narrator.run("encounter start")
    await table.narrator.run("encounter add", who="2 dirks")
    for who in ("Ash", "Sable", "Dirk 1", "Dirk 2"):
        await table.narrator.run("encounter set", change=f"{who} heat")
    return table.ann, table.bo, table.narrator
