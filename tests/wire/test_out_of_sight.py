"""What the gateway withholds: a hidden channel's name, an archived thread, a server's roles."""

import re
from dataclasses import replace

import pytest

from tests.wire.discord_server import until
from tests.wire.members import Role
from tests.wire.tables import query

MANAGE_SERVER = 1 << 5


async def test_a_table_is_named_after_a_channel_that_the_bot_cannot_view(discord, bot):
    (channel,) = discord.add_guild().channels
    channel.name = "secret-war"
    discord.hide(channel)

    await discord.member(channel, "Gwen").slash("session start")

    assert query(bot.database, "SELECT name FROM tables") == ["secret-war"]


async def test_the_gm_role_holds_on_a_server_with_only_the_commands(discord, bot):
    (channel,) = discord.add_guild(has_bot=False).channels
    role, member = Role(77), discord.member(channel, "Gwen")
    await replace(member, permissions=MANAGE_SERVER).slash("server gm-role", role=role)

    assert "GM role" in (await member.slash("session start")).reply.text
    assert "Session 1" in (await replace(member, roles=(role,)).slash("session start")).reply.text


@pytest.mark.parametrize("restarts", [False, True])
async def test_the_board_leaves_an_archived_thread(discord, bot, table, restarts):
    thread = discord.add_thread(table.channel)
    old = (await replace(table.gm, channel=thread).slash("session board")).reply
    await until(lambda: old.pinned)
    discord.set_archived(thread)
    if restarts:
        await bot.stop()
        await bot.start()

    for dice, held in ((70, 73), (10, 83)):
        await table.award(dice)
        shows = re.compile(rf"Session 1.*Ana.*\b{held}\b", re.DOTALL).search
        await until(
            lambda shows=shows: any(m.pinned and shows(m.text) for m in table.channel.shown)
        )

    assert [call.code for call in discord.rest.calls if call.status >= 400] == [50083] * restarts
    discord.set_archived(thread, False)
    await until(lambda: "moved" in old.text and not old.pinned)
