"""`storyfate run` and `storyfate demo` as processes, on loopback only."""

import asyncio
import re
import signal
import socket
import sys
from urllib.parse import urlsplit

import pytest

from bot.host.heartbeat import current_problems
from bot.store.admin.backups import backup_folder
from bot.store.admin.migrate import migrate
from tests.support.sql import run_script
from tests.wire.discord_server import DiscordServer, until
from tests.wire.process import STORYFATE, BotProcess

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals")


@pytest.fixture
async def discord():
    async with DiscordServer() as server:
        yield server


@pytest.fixture
async def bot(discord, tmp_path):
    """Not yet started, so that a test can set the scene."""
    process = BotProcess(discord, tmp_path)
    yield process
    await process.kill()
    assert "Traceback" not in process.log
    assert process.outside_traffic == []


async def exit_status(bot):
    await bot.spawn()
    return await bot.wait()


@pytest.mark.parametrize(
    ("sql", "message"),
    [
        ("PRAGMA user_version = 999", "newer Storyfate"),
        ("INSERT INTO servers (id) VALUES (1 << 22)", "would hide"),
    ],
)
async def test_a_storage_fault_is_found_before_connecting(discord, bot, sql, message):
    migrate(bot.database)
    run_script(bot.database, sql)
    bot.env |= {"STORYFATE_SHARD_COUNT": "2", "STORYFATE_SHARD_IDS": "0"}
    assert await exit_status(bot) == 1
    assert message in bot.log
    assert discord.rest.calls == []


async def test_an_unreachable_discord_is_explained(bot):
    # Bound but not listening: the port is ours, and refuses connections.
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        bot.env["DISCORD_API_BASE"] = f"http://127.0.0.1:{closed.getsockname()[1]}"
        assert await exit_status(bot) == 1
    assert "Cannot reach Discord through http://127.0.0.1" in bot.log


@pytest.mark.parametrize(
    ("route", "status", "exit_code", "message"),
    [
        ("/users/@me", 401, 2, "rejected DISCORD_TOKEN"),
        ("/users/@me", 404, 1, "HTTP 404"),
        ("/gateway/bot", 404, 1, "HTTP 404"),
        ("/gateway/bot", 401, 2, "rejected DISCORD_TOKEN"),
    ],
)
async def test_a_refusal_by_the_api_is_explained(discord, bot, route, status, exit_code, message):
    discord.rest.fail(route, status)
    assert await exit_status(bot) == exit_code
    assert message in bot.log
    assert "Cannot reach" not in bot.log


async def test_refused_commands_are_reported_in_discords_words(discord, bot):
    discord.rest.fail("PUT .*/commands", 400, code=50035, message="Invalid Form Body")
    assert await exit_status(bot) == 1
    assert "refused the bot's commands with HTTP 400, code 50035: Invalid Form Body" in bot.log


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
async def test_a_signal_during_login_exits_cleanly(discord, bot, number):
    discord.rest.fail("/users/@me", 429, retry_after=3600)
    await bot.spawn()
    await until(lambda: discord.rest.calls)
    assert await bot.stop(number) == 0


async def test_a_gateway_that_is_down_is_retried_until_a_signal(discord, bot):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        discord.gateway.url = f"ws://127.0.0.1:{closed.getsockname()[1]}/"
        await bot.spawn()
        await until(lambda: "Retrying" in bot.log)
        assert (await bot.cli("health")).returncode == 1
        assert await bot.stop() == 0


async def test_health_follows_the_gateway(discord, bot):
    await bot.start()
    await until(lambda: not current_problems(bot.database))
    assert (await bot.cli("health")).returncode == 0

    await discord.__aexit__()
    await until(lambda: current_problems(bot.database))
    result = await bot.cli("health")
    assert result.returncode == 1
    assert "Shard 0 is not connected" in result.stdout
    assert await bot.stop(signal.SIGINT) == 0


async def test_the_days_backup_is_taken_once_connected(bot):
    await bot.start()
    await until(lambda: "Backed up" in bot.log)
    assert await bot.stop() == 0
    (backup,) = backup_folder(bot.database).iterdir()
    assert (await bot.cli("restore", str(backup))).returncode == 0


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
async def test_the_demo_serves_until_a_signal(discord, tmp_path, number):
    demo = BotProcess(discord, tmp_path, command=[STORYFATE, "demo", "--no-browser"])
    await demo.spawn()
    try:
        await until(lambda: "Ctrl-C" in demo.log)
        port = urlsplit(re.search(r"http://\S+", demo.log)[0]).port
        _, writer = await asyncio.open_connection("127.0.0.1", port)
        writer.close()
        assert await demo.stop(number) == 0
    finally:
        await demo.kill()
    assert "Traceback" not in demo.log
    assert not demo.database.exists()


async def test_the_demo_explains_a_port_that_is_taken(discord, tmp_path):
    port = discord.url.rpartition(":")[2]
    result = await BotProcess(discord, tmp_path).cli("demo", "--no-browser", "--port", port)
    assert result.returncode == 1
    assert result.stdout.startswith(f"The demo cannot listen on port {port}.")
