import sys

import pytest

from tests.wire.discord_server import DiscordServer
from tests.wire.process import BotProcess
from tests.wire.tables import Table

# These tests stop the bot with POSIX signals.
collect_ignore_glob = ["test_*.py"] if sys.platform == "win32" else []


@pytest.fixture
async def discord():
    async with DiscordServer() as server:
        yield server


@pytest.fixture
async def bot(discord, tmp_path):
    async with BotProcess(discord, tmp_path) as process:
        yield process
        # pytest shows this only beside a failure.
        print(process.log)


@pytest.fixture
async def table(discord, bot):
    """A running session in which Ana has three fate dice."""
    return await Table.gather(discord).start()
