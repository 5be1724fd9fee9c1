import math
import sys

import pytest

from tests.wire import unhurried
from tests.wire.discord_server import DiscordServer
from tests.wire.interactions import Interaction
from tests.wire.process import BotProcess
from tests.wire.tables import Table

# These tests stop the bot with POSIX signals.
collect_ignore_glob = ["test_*.py"] if sys.platform == "win32" else []


@pytest.fixture(autouse=True)
def no_real_deadlines(monkeypatch):
    """A test makes an answer late with `expire`. The benchmarks keep Discord's three seconds."""
    monkeypatch.setattr(Interaction, "deadline", math.inf)
    monkeypatch.setattr(BotProcess, "default_command", unhurried.command())


@pytest.fixture
def constants():
    """What to change in the bot. A test overrides this by parametrising it."""
    return {}


@pytest.fixture
async def discord():
    async with DiscordServer() as server:
        yield server


@pytest.fixture
async def bot(discord, tmp_path, constants):
    async with BotProcess(discord, tmp_path, command=unhurried.command(constants)) as process:
        yield process
        # pytest shows this only beside a failure.
        print(process.log)


@pytest.fixture
async def table(discord, bot):
    """A running session in which Ana has three fate dice."""
    return await Table.gather(discord).start()
