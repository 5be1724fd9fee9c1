"""The two bots that Storyfate's `/fate spend` is compared with.

    python baselines.py reply    only replies
    python baselines.py plain    makes one locked aiosqlite transaction, then replies

Both have Storyfate's client class, intents and command options, and answer in a line of text.
"""

import asyncio
import os
import random
import sys
from collections.abc import Awaitable, Callable

import aiosqlite
import discord
from discord import app_commands
from discord.ext import commands

Spend = Callable[[discord.Interaction, int], Awaitable[str]]

STARTING_DICE = 1_000_000
SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
CREATE TABLE pools (player INTEGER PRIMARY KEY, dice INTEGER NOT NULL CHECK (dice >= 0));
CREATE TABLE ledger (interaction INTEGER PRIMARY KEY, player INTEGER, dice INTEGER, total INTEGER);
"""


async def only_reply(interaction: discord.Interaction, dice: int) -> str:
    return "Add 11 to your roll. You have 2 fate dice left."


def plain_spend(database: aiosqlite.Connection) -> Spend:
    lock = asyncio.Lock()

    async def spend(interaction: discord.Interaction, dice: int) -> str:
        player = interaction.user.id
        total = sum(random.randint(1, 20) for _ in range(dice))
        async with lock:
            await database.execute("BEGIN IMMEDIATE")
            rows = await database.execute_fetchall(
                "SELECT dice FROM pools WHERE player = ?", (player,)
            )
            left = next((row[0] for row in rows), STARTING_DICE) - dice
            await database.execute("INSERT OR REPLACE INTO pools VALUES (?, ?)", (player, left))
            await database.execute(
                "INSERT INTO ledger VALUES (?, ?, ?, ?)", (interaction.id, player, dice, total)
            )
            await database.commit()
        return f"Add {total} to your roll. You have {left} fate dice left."

    return spend


async def serve(spend: Spend) -> None:
    # With no shard count and no reconnect, the gateway too is the one that this API names.
    discord.http.Route.BASE = os.environ["DISCORD_API_BASE"]
    bot = commands.AutoShardedBot(
        commands.when_mentioned,
        help_command=None,
        intents=discord.Intents(guilds=True, voice_states=True),
        allowed_mentions=discord.AllowedMentions.none(),
        max_messages=None,
    )
    fate = app_commands.Group(name="fate", description="Fate dice")

    @fate.command(name="spend", description="Spend a fate die")
    async def command(
        interaction: discord.Interaction,
        dice: int = 1,
        roll: str | None = None,
        total: int | None = None,
        character: str | None = None,
        npc: str | None = None,
    ) -> None:
        await interaction.response.send_message(await spend(interaction, dice))

    bot.tree.add_command(fate)
    async with bot:
        await bot.login(os.environ["DISCORD_TOKEN"])
        await bot.tree.sync()
        await bot.connect(reconnect=False)


async def serve_plain() -> None:
    async with aiosqlite.connect("plain.db", isolation_level=None) as database:
        await database.executescript(SCHEMA)
        await serve(plain_spend(database))


if __name__ == "__main__":
    asyncio.run(serve_plain() if sys.argv[1] == "plain" else serve(only_reply))
