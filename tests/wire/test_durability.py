"""No die is lost to a kill, a stop or a failing disk."""

import sqlite3
import sys
from contextlib import closing, contextmanager

import pytest

from tests.wire import slow_disk
from tests.wire.crashes import crash_repeatedly
from tests.wire.discord_server import until
from tests.wire.interactions import PATIENCE
from tests.wire.process import BotProcess
from tests.wire.tables import accepted, open_tables, stored_interactions
from tests.wire.traffic import Traffic, act, passes_check


async def test_kills_under_load_lose_nothing(tmp_path):
    counts = await crash_repeatedly(tmp_path, kills=3, seed=1)

    assert counts["actions were answered and stored"]
    assert any(count for what, count in counts.items() if "cut off" in what)


# What a torn commit could leave of the last spell, of the turn that ended one, or of a roll.
TEARS = {
    "DELETE FROM effects WHERE id = (SELECT max(id) FROM effects)": "effects in force",
    "UPDATE effects SET ended = 0, rounds = 9 WHERE name = 'Guidance'": "effects in force",
    "UPDATE rolls SET modifiers = '[]'": "counts",
    "UPDATE battles SET round = 1": "The turn is",
}


@pytest.mark.parametrize("tear", TEARS)
async def test_the_audit_finds_an_effect_that_is_stored_in_part(discord, bot, tear):
    traffic = await Traffic.prepare(discord)
    table = traffic.tables[0]
    for move in ("Guidance", "roll", *["turn"] * 4, "roll", "Bane", "attack"):
        traffic.actions.append(act(table, table.ana, move))
        await accepted(traffic.actions[-1].interaction)
    await traffic.audit(bot)

    await bot.kill()
    with closing(sqlite3.connect(bot.database)) as connection, connection:
        connection.execute(tear)
    await bot.start()

    with pytest.raises(AssertionError, match=TEARS[tear]):
        await traffic.audit(bot)


async def test_sigterm_under_load_answers_all_that_it_stored(discord, bot):
    traffic = await Traffic.prepare(discord)
    async with traffic.running():
        await until(lambda: len(traffic.confirmed()) > 100)
        assert await bot.stop() == 0

    assert traffic.stored(bot.database) == traffic.confirmed()
    assert "Traceback" not in bot.log
    await passes_check(bot)


async def test_sigterm_finishes_commands_that_wait_for_the_disk(discord, tmp_path):
    async with BotProcess(discord, tmp_path, command=slow_disk.COMMAND) as bot:
        tables = await open_tables(discord, 3)
        with slow_disk.stalled(tmp_path):
            spends = [table.ana.slash("fate spend") for table in tables for _ in range(2)]
            await until(lambda: all(spend.deferred for spend in spends))
            bot.send_signal()
        assert await bot.wait() == 0

    assert not any(spend.reply.private for spend in spends)
    assert {spend.id for spend in spends} <= stored_interactions(bot.database)


async def test_a_backup_under_load_is_whole_and_can_be_played_on(discord, bot, tmp_path):
    copy = BotProcess(discord, tmp_path / "copy")
    traffic = await Traffic.prepare(discord)
    async with traffic.running():
        await until(lambda: len(traffic.confirmed()) > 50)
        before = traffic.confirmed()
        backup = await bot.cli("backup", str(copy.database))
    assert backup.returncode == 0, backup.stdout
    assert await bot.stop() == 0

    assert before <= traffic.stored(copy.database)
    await passes_check(copy)
    async with copy:
        await accepted(traffic.tables[0].gm.slash("fate award", to="Ana"))


@contextmanager
def locked(bot):
    with closing(
        sqlite3.connect(bot.database, isolation_level=None, timeout=PATIENCE)
    ) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def full(bot):
    if sys.platform != "linux":
        pytest.skip("Only Linux can limit the files of a running process")
    import resource

    limits = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    # Room for a part of the next commit, so that it is torn.
    room = bot.database.with_name(f"{bot.database.name}-wal").stat().st_size + 6000
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (room, limits[1]))
    yield
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize(("fault", "cause"), [(locked, "locked"), (full, "disk")])
async def test_a_failed_commit_is_explained_and_costs_no_die(bot, table, fault, cause):
    with fault(bot):
        failed = await table.ana.slash("fate spend", dice=2)

    assert failed.reply.private
    assert cause in failed.reply.text
    assert str(bot.folder) not in failed.reply.text
    assert failed.id not in stored_interactions(bot.database)
    assert (await table.pools())["Ana"] == 3
    # The cache decides this spend, and would refuse it if it had kept the failed one.
    await accepted(table.ana.slash("fate spend", dice=3))
    assert (await table.pools())["Ana"] == 0
    await passes_check(bot)


async def test_a_second_bot_on_the_same_file_is_refused(discord, bot, table):
    second = await bot.cli("run")

    assert second.returncode != 0
    assert "already running" in second.stdout
    assert len(discord.gateway.identifies) == 1
    await accepted(table.ana.slash("fate spend"))
