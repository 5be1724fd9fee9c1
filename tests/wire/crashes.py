"""Kills a busy bot at random moments, and audits what it left each time."""

import asyncio
import random
from collections import Counter
from pathlib import Path

from tests.wire.discord_server import DiscordServer, until
from tests.wire.process import BotProcess
from tests.wire.spells import count_spells
from tests.wire.traffic import Traffic, passes_check

LONGEST_LIFE = 0.4


async def crash_repeatedly(folder: Path, kills: int, seed: int) -> Counter[str]:
    """Raises at the first loss. Returns counts of what was audited."""
    moments = random.Random(seed)
    async with DiscordServer() as discord, BotProcess(discord, folder) as bot:
        traffic = await Traffic.prepare(discord, seed)
        for _ in range(kills):
            await kill_under_load(bot, traffic, moments.uniform(0, LONGEST_LIFE))
            await passes_check(bot)
            await bot.start()
            await traffic.audit(bot)
        stored, confirmed = traffic.stored(bot.database), traffic.confirmed()
        exports = [await table.export() for table in traffic.tables]
    unanswered = {a.interaction.id for a in traffic.actions if not a.interaction.answered.is_set()}
    volleys = sum(action.confirmed and action.move == "attack" for action in traffic.actions)
    counts = Counter(
        {
            "actions were answered and stored": len(confirmed),
            "of those were six attacks at once": volleys,
            "actions were cut off after their commit": len(unanswered & stored),
            "actions were cut off before their commit": len(unanswered - stored),
        }
    )
    assert volleys, "No attack was accepted, so none was audited"
    for export in exports:
        counts.update(count_spells(export))
    return counts


async def kill_under_load(bot: BotProcess, traffic: Traffic, delay: float) -> None:
    before = len(traffic.confirmed())
    async with traffic.running():
        await until(lambda: len(traffic.confirmed()) > before)
        await asyncio.sleep(delay)
        await bot.kill()
