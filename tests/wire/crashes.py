"""Kills a busy bot at random moments, and audits what it left each time."""

import asyncio
import random
from collections import Counter
from pathlib import Path

from tests.wire.discord_server import DiscordServer, until
from tests.wire.process import BotProcess
from tests.wire.traffic import Traffic, passes_check

LONGEST_LIFE = 0.4


async def crash_repeatedly(folder: Path, kills: int, seed: int) -> Counter[str]:
    """Raises at the first loss. Returns how many actions ended in each way."""
    moments = random.Random(seed)
    async with DiscordServer() as discord, BotProcess(discord, folder) as bot:
        traffic = await Traffic.prepare(discord, seed)
        for _ in range(kills):
            await kill_under_load(bot, traffic, moments.uniform(0, LONGEST_LIFE))
            await passes_check(bot)
            await bot.start()
            await traffic.audit(bot)
        stored, confirmed = traffic.stored(bot.database), traffic.confirmed()
    unanswered = {a.interaction.id for a in traffic.actions if not a.interaction.answered.is_set()}
    attacks = sum(action.confirmed and action.lines > 0 for action in traffic.actions)
    assert attacks, "No attack was accepted, so none was audited"
    return Counter(
        {
            "answered and stored": len(confirmed),
            "answered and stored that were six attacks at once": attacks,
            "cut off after the commit": len(unanswered & stored),
            "cut off before the commit": len(unanswered - stored),
        }
    )


async def kill_under_load(bot: BotProcess, traffic: Traffic, delay: float) -> None:
    before = len(traffic.confirmed())
    async with traffic.running():
        await until(lambda: len(traffic.confirmed()) > before)
        await asyncio.sleep(delay)
        await bot.kill()
