"""The bot's resident memory: idle, with 1,000 active tables, and over 100,000 commands."""

import psutil

from benchmarks.load import for_each, serving, settle
from benchmarks.report import Run
from tests.wire.process import BotProcess
from tests.wire.tables import Table, accepted

PLAYERS = 4
COMMANDS_PER_ROUND = PLAYERS * 5
FLAT = 1.05


async def play_round(table: Table) -> None:
    for player in table.players:
        await accepted(table.gm.slash("fate award", to=player.name, dice=2))
        card = await accepted(player.slash("roll", dice="d20+5", label="Climb", target=15))
        await accepted(player.click(card, "Add fate die"))
        await accepted(player.slash("fate spend"))
        await accepted(table.gm.slash("roll", dice="2d6+3", npc="Goblin"))


def weigh(run: Run, bot: BotProcess, when: str) -> float:
    mebibytes = psutil.Process(bot.pid).memory_info().rss / 2**20
    run.note(f"{mebibytes:6.1f} MiB {when}")
    return mebibytes


async def measure(run: Run) -> None:
    async with serving(run.folder / "memory") as bot:
        await settle(bot)
        idle = weigh(run, bot, "idle, in no server")
        tables = [Table.gather(bot.discord, PLAYERS) for _ in range(run.size(1_000, quick=100))]
        # Joining that many servers at once could make the first commands miss their deadline.
        await settle(bot)
        await for_each(tables, Table.start)
        # Fills the caches, which are meant to grow.
        await for_each(tables, play_round)
        sizes = [weigh(run, bot, f"with {len(tables):,} active tables")]
        step = len(tables) * COMMANDS_PER_ROUND
        for _ in range(5):
            bot.discord.rest.calls.clear()
            await for_each(tables, play_round)
            sizes.append(weigh(run, bot, f"after {step * len(sizes):,} more commands"))

    run.target(f"{len(tables):,} active tables / idle", max(sizes) / idle, "at most", 1.5)
    commands = step * (len(sizes) - 1)
    run.target(f"after {commands:,} commands / before", sizes[-1] / sizes[0], "at most", FLAT)
