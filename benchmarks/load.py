"""Sends commands to a bot, and times the answers."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TypeVar

import psutil

from tests.wire.discord_server import DiscordServer
from tests.wire.interactions import Interaction
from tests.wire.process import STORYFATE, BotProcess
from tests.wire.tables import accepted

T = TypeVar("T")

AT_ONCE = 100
# Longer than discord.py waits for its servers, after which the bot's chores begin.
QUIET_SECONDS = 2.5
LONGEST_SETTLE = 300
# Discord takes five edits of a message in two seconds, and two bots take turns.
BETWEEN_WAVES_SECONDS = 0.25


@asynccontextmanager
async def serving(
    folder: Path, command: Sequence[str] = (STORYFATE, "run")
) -> AsyncIterator[BotProcess]:
    """A bot with a Discord of its own."""
    async with DiscordServer() as discord, BotProcess(discord, folder, command=command) as bot:
        yield bot


async def for_each(tables: Iterable[T], play: Callable[[T], Awaitable[object]]) -> None:
    """Plays at every table, `AT_ONCE` at a time."""
    waiting = iter(tables)

    async def work() -> None:
        for table in waiting:
            await play(table)

    await asyncio.gather(*(work() for _ in range(AT_ONCE)))


async def latency(interaction: Interaction) -> float:
    """Fails on a refusal, which would be quicker than the work that is meant to be timed."""
    await accepted(interaction)
    return interaction.latency


async def settle(bot: BotProcess) -> None:
    """Waits until the bot has sent its delayed edits and stopped working."""
    deadline = time.monotonic() + LONGEST_SETTLE
    quiet_since, seen = time.monotonic(), (0, 0.0)
    while (now := time.monotonic()) < quiet_since + QUIET_SECONDS:
        if now > deadline:
            raise TimeoutError("The bot never went quiet")
        calls, cpu = len(bot.discord.rest.calls), cpu_seconds(bot)
        if calls != seen[0] or cpu > seen[1] + 0.05:
            quiet_since, seen = now, (calls, cpu)
        await asyncio.sleep(0.1)


async def work_left(bot: BotProcess) -> float:
    """The CPU time of the edits still to come, which spend most of theirs on Discord's limits."""
    cpu = cpu_seconds(bot)
    await settle(bot)
    return cpu_seconds(bot) - cpu


async def last_request(bot: BotProcess) -> float:
    """When the last edit of a wave of commands came. The wait also keeps to the limits."""
    calls = bot.discord.rest.calls
    while (left := calls[-1].at + BETWEEN_WAVES_SECONDS - time.perf_counter()) > 0:
        await asyncio.sleep(left)
    return calls[-1].at


def cpu_seconds(bot: BotProcess) -> float:
    times = psutil.Process(bot.pid).cpu_times()
    return times.user + times.system


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]
