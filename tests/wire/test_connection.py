"""Connecting and reconnecting. Leaving a `BotProcess` fails if it reached beyond loopback."""

import sys

import pytest

from tests.wire.discord_server import TOKEN, DiscordServer, until
from tests.wire.process import BotProcess
from tests.wire.tables import Table, accepted, open_tables, query, stored_interactions
from tests.wire.world import BOT_PERMISSIONS

PRIVILEGED_INTENTS = 1 << 1 | 1 << 8 | 1 << 15


async def test_connects_resumes_and_identifies_again(discord, bot, table):
    gateway = discord.gateway
    assert not gateway.identifies[0]["intents"] & PRIVILEGED_INTENTS

    gateway.drop()
    await until(lambda: gateway.resumes == 1)
    await accepted(table.ana.slash("fate spend"))

    gateway.invalidate()
    await until(lambda: len(gateway.identifies) == 2)
    await accepted(table.ana.slash("fate spend"))

    assert (await table.pools())["Ana"] == 1
    assert f"permissions={BOT_PERMISSIONS}" in bot.log
    assert bot.outside_traffic == []


async def test_two_shards_each_serve_their_own_servers(tmp_path):
    env = {"STORYFATE_SHARD_COUNT": "2"}
    async with DiscordServer() as discord, BotProcess(discord, tmp_path, env=env, shards=2) as bot:
        tables = await open_tables(discord, 2)
        assert [table.channel.guild.shard(2) for table in tables] == [0, 1]
        assert [identify["shard"] for identify in discord.gateway.identifies] == [[0, 2], [1, 2]]

        discord.gateway.drop()
        await until(lambda: discord.gateway.resumes == 2)
        await accepted(tables[0].ana.slash("fate spend", dice=1))
        await accepted(tables[1].ana.slash("fate spend", dice=2))

        assert [(await table.pools())["Ana"] for table in tables] == [2, 1]
        assert bot.outside_traffic == []


async def test_replayed_interactions_spend_nothing_twice(discord, bot, table):
    await table.award(10)
    seen = [await table.ana.slash("fate spend") for _ in range(3)]

    discord.gateway.drop(rewind=len(seen))
    missed = [table.ana.slash("fate spend") for _ in range(2)]
    await until(lambda: {spend.id for spend in missed} <= stored_interactions(bot.database))

    assert discord.gateway.resumes == 1
    assert (await table.pools())["Ana"] == 13 - 5
    assert "Traceback" not in bot.log


async def test_a_replay_posts_no_second_card(discord, bot, table):
    await accepted(table.ana.slash("fate spend"))
    before = len(table.channel.messages)

    discord.gateway.drop(rewind=1)
    await until(lambda: discord.gateway.resumes == 1)
    await accepted(table.ana.slash("fate spend"))
    # Stopping waits for anything that is still being answered.
    assert await bot.stop() == 0

    assert len(table.channel.messages) == before + 1


async def test_an_outage_marks_nothing_for_deletion(discord, bot):
    down, removed = (table.channel.guild for table in await open_tables(discord, 2))

    def marked():
        return query(bot.database, "SELECT id FROM servers WHERE removed_at IS NOT NULL")

    discord.begin_outage(down)
    # Events are handled in order, so the removal shows that the outage was seen too.
    discord.remove_guild(removed)
    await until(marked)

    assert marked() == [removed.id]


async def test_commands_work_in_a_server_that_the_bot_is_no_member_of(discord, bot):
    table = await Table.gather(discord, has_bot=False).start()

    await accepted(table.ana.slash("fate spend"))

    assert (await table.pools())["Ana"] == 2


async def test_a_rejected_token_gets_a_plain_message(discord, tmp_path):
    discord.gateway.token = "the token after a reset"
    bot = BotProcess(discord, tmp_path)
    await bot.spawn()
    try:
        assert await bot.wait() != 0
    finally:
        await bot.kill()

    assert "DISCORD_TOKEN" in bot.log
    assert "Traceback" not in bot.log
    assert TOKEN not in bot.log
    assert bot.outside_traffic == []


async def test_debug_logs_hold_no_text_of_users_and_no_token(discord, tmp_path):
    async with BotProcess(discord, tmp_path, env={"STORYFATE_LOG_LEVEL": "DEBUG"}) as bot:
        table = Table.gather(discord)
        gm, player = table.gm, discord.member(table.channel, "Xyzzy the member")
        await accepted(gm.slash("session start", name="Xyzzy's tomb"))
        await player.slash("character create", name="Xyzzy", statements="I fear xyzzy")
        await accepted(player.slash("story", dice=1, action="Whisper xyzzy"))
        await accepted(gm.slash("fate award", to="Xyzzy", reason="Said xyzzy"))
        await gm.autocomplete("fate award", "to", to="xyzzy")
        await player.slash("roll", dice="d20+xyzzy!")
        discord.rest.fail("/callback", 429)
        await accepted(player.slash("roll", dice="d20", label="Find xyzzy"))
        posted = len(table.channel.messages)
        player.slash("roll", dice="d20", label="Late xyzzy").expire()
        await until(lambda: len(table.channel.messages) > posted)
        await bot.stop()

    assert "DEBUG" in bot.log
    assert "xyzzy" not in bot.log.lower()
    assert TOKEN not in bot.log
    assert "interaction-token" not in bot.log


@pytest.mark.parametrize(
    "event", ["'socket.getaddrinfo', 'example.invalid'", "'socket.connect', 0, ('192.0.2.1', 1)"]
)
async def test_the_guard_stops_and_records_outside_traffic(discord, tmp_path, event):
    # Only the audit event is raised, so no packet could leave even if the guard were broken.
    command = [sys.executable, "-c", f"import sys; sys.audit({event})"]
    process = BotProcess(discord, tmp_path, command=command)
    await process.spawn()

    assert await process.wait() != 0
    assert len(process.outside_traffic) == 1
