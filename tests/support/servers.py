"""More channels, servers, tables and GMs than a world starts with."""

from copy import copy

import discord


async def another_channel(world, name="elsewhere"):
    """The same people, acting in a new channel."""
    there = copy(world)
    there.channel = world.guild.create_text_channel(name)
    await world.env.settle()
    return there


async def another_server(world):
    """The same people, on a second server."""
    there = copy(world)
    there.guild = world.env.create_guild("Second server")
    there.channel = there.guild.create_text_channel("the-table")
    for role in ("gm", "ana", "bo", "cy"):
        setattr(there, role, there.guild.add_member(getattr(world, role).user))
    await world.env.settle()
    return there


async def second_table(world, *players, gm="Gwen", name="elsewhere"):
    """Another GM's table in mid-session, which these players have joined."""
    there = await another_channel(world, name)
    there.gm = world.member(gm)
    there.board = (await there.do(there.gm, "session start")).response
    for player in players:
        await there.do(player, "session join")
    return there


async def appoint(world, member):
    await world.gm.slash(world.channel, "table gm", action="add", member=member)


async def add_gm(world):
    second = world.member("Harper")
    await appoint(world, second)
    return second


def add_manager(world):
    role = world.guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
    return world.member("Max", roles=[role])
