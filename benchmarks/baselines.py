"""The two bots that Storyfate's `/fate spend` is compared with.

    python baselines.py plain    makes one locked aiosqlite transaction, and answers in a line
    python baselines.py limit    sends the requests that Storyfate sent, and does nothing else

Both have Storyfate's client class, intents and command options.
"""

import asyncio
import gc
import json
import os
import random
import signal
import sys
from collections.abc import Awaitable, Callable, Iterator
from itertools import cycle
from pathlib import Path

import aiosqlite
import discord
from discord import app_commands
from discord.ext import commands
from discord.http import Route
from discord.webhook.async_ import async_context

Spend = Callable[[discord.Interaction, int], Awaitable[None]]

SCRIPT = Path("requests.json")
STARTING_DICE = 1_000_000
SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
CREATE TABLE pools (player INTEGER PRIMARY KEY, dice INTEGER NOT NULL CHECK (dice >= 0));
CREATE TABLE ledger (interaction INTEGER PRIMARY KEY, player INTEGER, dice INTEGER, total INTEGER);
"""


class Mimic:
    """Sends what `SCRIPT` holds, by the calls that Storyfate uses. SIGUSR1 makes it read that."""

    def __init__(self) -> None:
        self._reply: object = None
        self._edits: Iterator[list[object]] = iter(())
        asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, self._read)

    def _read(self) -> None:
        self._reply, edits = json.loads(SCRIPT.read_text())
        self._edits = cycle(edits)
        SCRIPT.unlink()

    async def spend(self, interaction: discord.Interaction, dice: int) -> None:
        send, session = async_context.get().request, interaction.followup.session
        path = "/interactions/{webhook_id}/{webhook_token}/callback?with_response=1"
        route = Route("POST", path, webhook_id=interaction.id, webhook_token=interaction.token)
        await send(route, session, payload=self._reply)
        path, id = (
            "/webhooks/{webhook_id}/{webhook_token}/messages/@original",
            interaction.application_id,
        )
        for edit in next(self._edits):
            route = Route("PATCH", path, webhook_id=id, webhook_token=interaction.token)
            await send(route, session, payload=edit)


def plain_spend(database: aiosqlite.Connection) -> Spend:
    lock = asyncio.Lock()

    async def spend(interaction: discord.Interaction, dice: int) -> None:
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
        await interaction.response.send_message(f"Add {total}. You have {left} fate dice left.")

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
        await spend(interaction, dice)

    bot.tree.add_command(fate)
    async with bot:
        await bot.login(os.environ["DISCORD_TOKEN"])
        await bot.tree.sync()
        await bot.connect(reconnect=False)


async def serve_plain() -> None:
    async with aiosqlite.connect("plain.db", isolation_level=None) as database:
        await database.executescript(SCHEMA)
        await serve(plain_spend(database))


async def serve_limit() -> None:
    gc.freeze()
    await serve(Mimic().spend)


if __name__ == "__main__":
    asyncio.run(serve_plain() if sys.argv[1] == "plain" else serve_limit())
