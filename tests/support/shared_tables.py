"""Steps for a server whose tables share characters."""

import discord

from tests.support.harness import text
from tests.support.rich_game import another_channel


async def second_table(world, *players, gm="Gwen", name="elsewhere"):
    """Another GM's table in mid-session, which these players have joined."""
    there = await another_channel(world, name)
    there.gm = world.member(gm)
    there.board = (await there.do(there.gm, "session start")).response
    for player in players:
        await there.do(player, "session join")
    return there


def add_manager(world):
    role = world.guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
    return world.member("Max", roles=[role])


async def appoint(world, member):
    await world.gm.slash(world.channel, "table gm", action="add", member=member)


async def levels(world):
    return {each["name"]: each["level"] for each in (await world.export())["characters"]}


async def level_of(world, name):
    return (await levels(world))[name]


async def seated(world):
    return {each["name"] for each in (await world.export())["characters"] if each.get("present")}


def announcements(world):
    """Those in the channel that have not been undone, oldest first."""
    return [m for m in world.channel.history() if text(m).startswith("Changed from elsewhere")]


def now(world, message):
    """A message of the channel as it reads by now."""
    return next(each for each in world.channel.history() if each.id == message.id)


async def offered(world, member, command, option, typed=""):
    found = await member.autocomplete(world.channel, command, option, typed)
    return [each["value"] for each in found]
