"""A server that removes the bot has its data deleted after 30 days. An outage deletes nothing."""

from contextlib import contextmanager

import pytest
from simcord.backend import serializers

from cogs.runtime.client import create_bot
from tests.rich_game import POOLS, another_server, play

DAY = 24 * 60 * 60
START = {"Ana": 3, "Bo": 3, "Cy": 3, "GM": 6}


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


async def test_removal_deletes_that_server_after_30_days_and_no_other(world):
    other = await another_server(world)
    await other.seat_party()
    others_rows = rows(world)
    await play(world)
    with removed(world):
        await wait(world, 29.99)
        assert is_kept(world)
        await wait(world, 0.02)
        assert rows(world) == others_rows
    await world.env.settle()
    assert await other.pools() == START
    await world.refused(world.run(world.gm, "table export"), "no table")
    await world.seat_party()
    assert await world.pools() == START


async def test_a_return_stops_the_countdown_and_a_second_removal_starts_afresh(world):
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


async def test_a_restart_does_not_reset_the_countdown(table):
    with removed(table):
        await wait(table, 20)
        await table.restart()
        await wait(table, 9)
        assert is_kept(table)
        await wait(table, 2)
        assert not is_kept(table)


async def test_a_removal_while_offline_counts_from_the_next_start(table):
    with removed(table, announce=False):
        await wait(table, 50)
        await table.restart()
        await wait(table, 29)
        assert is_kept(table)
        await wait(table, 2)
        assert not is_kept(table)


async def test_a_return_while_offline_saves_the_data_however_late(table):
    table.env.backend.emit("GUILD_DELETE", {"id": str(table.guild.id)})
    await wait(table, 1)
    await table.env.bot.close()
    await wait(table, 40)
    await table.restart()
    await wait(table, 40)
    assert await table.pools() == START


async def test_an_outage_deletes_nothing(table):
    before = rows(table)
    table.env.backend.emit("GUILD_DELETE", {"id": str(table.guild.id), "unavailable": True})
    # Another server's removal makes the bot review them all.
    table.env.backend.remove_guild(table.env.create_guild("Brief").id)
    await wait(table, 90)
    assert table.env.bot.get_guild(table.guild.id).unavailable
    assert rows(table) == before


@pytest.mark.parametrize("is_ours", [False, True])
async def test_a_server_on_another_process_shard_is_left_alone(table, is_ours):
    shard = ((table.guild.id >> 22) + (not is_ours)) % 2
    with removed(table, announce=False):
        await table.env.bot.close()
        bot = create_bot(table.path, table.dice)
        await table.env.restart_bot(bot)
        bot.shard_count, bot.shard_ids = 2, [shard]
        await wait(table, 31)
        assert is_kept(table) != is_ours


async def test_a_server_with_only_the_commands_is_kept_while_it_plays(table):
    with removed(table, announce=False):
        await table.restart()
    for _ in range(3):
        await table.do(table.ana, "fate spend")
        await wait(table, 29)
    await wait(table, 300)
    assert await table.pools() == START | {"Ana": 0}
    await wait(table, 366)
    assert not is_kept(table)


async def test_even_autocomplete_stops_a_countdown(table):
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
