"""A server that removes the bot has its data deleted after 30 days. An outage deletes nothing."""

from contextlib import contextmanager
from datetime import timedelta
from unittest.mock import patch

import discord
import pytest
from simcord.backend import serializers

from cogs.runtime import retention
from cogs.runtime.client import create_bot
from tests.support.durations import DAY
from tests.support.sample_game import POOLS, play
from tests.support.servers import another_server

START = {"Ana": 3, "Bo": 3, "Cy": 3, "GM": 6}


@pytest.fixture
def twice_a_day(monkeypatch):
    """Months of hourly sweeps take long. Name it before the world, whose bot reads it."""
    monkeypatch.setattr(retention, "_SWEEP_SECONDS", DAY / 2)


def rows(world):
    return [line for line in world.dump() if line.startswith("INSERT")]


def is_kept(world):
    return any(str(world.guild.id) in row for row in rows(world))


@contextmanager
def removed(world, announce=True):
    """Discord stops listing the server, until the bot is invited back."""
    backend = world.env.backend
    guild = backend.guilds.pop(world.guild.id)
    if announce:
        backend.emit("GUILD_DELETE", {"id": str(guild.id)})
    yield
    backend.guilds[guild.id] = guild
    if announce:
        backend.emit("GUILD_CREATE", serializers.guild_create_payload(backend, guild))


async def wait(world, days):
    await world.env.advance_time(days * DAY)


def clock_out_by(days):
    """The host's clock alone. Discord's ids still hold the true time."""
    now = discord.utils.utcnow
    return patch.object(discord.utils, "utcnow", lambda: now() + timedelta(days=days))


async def switch_off(world, days):
    await world.env.bot.close()
    await wait(world, days)
    await world.restart()


async def test_removal_deletes_that_server_after_30_days_and_no_other(world):
    other = await another_server(world)
    await other.seat_party()
    others_rows = rows(world)
    await play(world)
    with removed(world):
        await wait(world, 29.99)
        assert is_kept(world)
        await wait(world, 0.01 + 1 / 24)
        assert rows(world) == others_rows
    await world.env.settle()
    assert await other.pools() == START
    await world.refused(world.run(world.gm, "table export"), "no table")
    await world.seat_party()
    assert await world.pools() == START


async def test_a_return_stops_the_countdown_and_a_second_removal_starts_afresh(twice_a_day, world):
    await play(world)
    with removed(world):
        await wait(world, 29)
    await wait(world, 40)
    assert await world.pools() == POOLS
    with removed(world):
        await wait(world, 29)
        assert is_kept(world)
        await wait(world, 2)
        assert not is_kept(world)


async def test_a_restart_does_not_reset_the_countdown(twice_a_day, table):
    with removed(table):
        await wait(table, 20)
        await table.restart()
        await wait(table, 9)
        assert is_kept(table)
        await wait(table, 2)
        assert not is_kept(table)


async def test_a_removal_while_offline_counts_from_the_next_start(twice_a_day, table):
    with removed(table, announce=False):
        await wait(table, 50)
        await table.restart()
        await wait(table, 29)
        assert is_kept(table)
        await wait(table, 2)
        assert not is_kept(table)


async def test_a_return_while_offline_saves_the_data_however_late(twice_a_day, table):
    table.env.backend.emit("GUILD_DELETE", {"id": str(table.guild.id)})
    await wait(table, 1)
    await table.env.bot.close()
    await wait(table, 40)
    await table.restart()
    await wait(table, 40)
    assert await table.pools() == START


async def test_an_outage_deletes_nothing(twice_a_day, table):
    before = rows(table)
    table.env.backend.emit("GUILD_DELETE", {"id": str(table.guild.id), "unavailable": True})
    # Another server's removal makes the bot review them all.
    table.env.backend.remove_guild(table.env.create_guild("Brief").id)
    await wait(table, 90)
    assert table.env.bot.get_guild(table.guild.id).unavailable
    assert rows(table) == before


@pytest.mark.parametrize("is_ours", [False, True])
async def test_a_server_on_another_process_shard_is_left_alone(twice_a_day, table, is_ours):
    shard = ((table.guild.id >> 22) + (not is_ours)) % 2
    with removed(table, announce=False):
        await table.env.bot.close()
        bot = create_bot(table.path, table.dice)
        await table.env.restart_bot(bot)
        bot.shard_count, bot.shard_ids = 2, [shard]
        await wait(table, 31)
        assert is_kept(table) != is_ours


async def test_a_server_with_only_the_commands_is_kept_while_it_plays(twice_a_day, table):
    with removed(table, announce=False):
        await table.restart()
    for _ in range(3):
        await table.do(table.ana, "fate spend")
        await wait(table, 29)
    await wait(table, 300)
    assert await table.pools() == START | {"Ana": 0}
    await wait(table, 366)
    assert not is_kept(table)


async def test_even_autocomplete_stops_a_countdown(twice_a_day, table):
    with removed(table, announce=False):
        await table.restart()
        await wait(table, 29)
    await table.ana.autocomplete(table.channel, "fate spend", "character", "")
    await wait(table, 29)
    assert await table.pools() == START


async def test_a_gm_is_told_once_how_to_invite_the_bot_fully(table):
    with removed(table, announce=False):
        await table.restart()
    assert not (await table.do(table.ana, "fate spend")).followups
    (advice,) = (await table.do(table.gm, "fate award", to="Ana")).followups
    assert advice.ephemeral and "scope=bot" in advice.content
    with removed(table, announce=False):
        await table.restart()
    assert not (await table.do(table.gm, "fate award", to="Ana")).followups


@pytest.mark.parametrize("error", [-31, 366])
@pytest.mark.parametrize("is_put_right_by", ["a restart", "the system"])
async def test_a_removal_noticed_by_a_wrong_clock_waits_its_30_days(table, error, is_put_right_by):
    with removed(table, announce=False):
        with clock_out_by(error):
            await table.restart()
            await wait(table, 0.01)
        if is_put_right_by == "a restart":
            await table.restart()
        await wait(table, 29.9)
        assert is_kept(table)
        await wait(table, 0.2)
        assert not is_kept(table)


@pytest.mark.parametrize("error", [0.9, 31, 366])
async def test_a_fast_clock_brings_no_deletion_forward(table, error):
    with removed(table):
        await wait(table, 29.5)
        await table.restart()
        with clock_out_by(error):
            for _ in range(4):
                await table.restart()
                await wait(table, 0.1)
            assert is_kept(table)
            await wait(table, 0.2)
            assert not is_kept(table)


async def test_a_clock_a_year_fast_spares_a_server_with_only_the_commands(twice_a_day, table):
    with removed(table, announce=False):
        await table.restart()
    await table.do(table.ana, "fate spend")
    await wait(table, 1)
    with clock_out_by(366):
        with removed(table, announce=False):
            await table.restart()
        await wait(table, 40)
    assert await table.pools() == START | {"Ana": 2}


async def test_a_bot_that_runs_an_hour_a_day_deletes_a_day_late_at_most(table):
    with removed(table):
        for day in range(1, 33):
            await wait(table, 1 / 24)
            await switch_off(table, 23 / 24)
            assert is_kept(table) or day >= 30
        assert not is_kept(table)


async def test_a_bot_that_runs_once_a_week_goes_by_the_time_in_discords_ids(table):
    other = await another_server(table)
    await other.seat_party()
    with removed(table):
        for week in range(6):
            await wait(table, 0.001)
            await other.do(other.ana, "roll", dice="d20")
            await wait(table, 1 / 24)
            assert is_kept(table) == (week < 5)
            await switch_off(table, 7)
