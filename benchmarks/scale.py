"""10,000 tables and a million ledger entries, against a tenth of that.

Both bots are in the same number of servers, so that only the database differs.
"""

import os
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

from benchmarks import seed
from benchmarks.load import latency, settle
from benchmarks.report import Run, milliseconds
from tests.wire.discord_server import DiscordServer
from tests.wire.process import BotProcess
from tests.wire.tables import Table
from tests.wire.traffic import passes_check

BOUND = 1.2
STARTUP = "start-up, to the first answer"


async def spend(table: Table) -> float:
    return await latency(table.ana.slash("fate spend"))


async def autocomplete(table: Table) -> float:
    answer = await table.gm.autocomplete("fate award", "to", to="an")
    assert any("Ana" in choice["name"] for choice in answer.choices), answer.choices
    return answer.latency


async def history(table: Table) -> float:
    answer = await table.ana.slash("history")
    assert "Climb" in answer.reply.text, answer.reply.text
    return answer.latency


COMMANDS: dict[str, Callable[[Table], Awaitable[float]]] = {
    "spend": spend,
    "autocomplete": autocomplete,
    "history page": history,
}


@dataclass
class Side:
    bot: BotProcess
    tables: list[Table]
    timings: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))

    def spread(self, count: int) -> list[Table]:
        """Tables from all over the file."""
        return self.tables[1 :: (len(self.tables) - 1) // count][:count]

    async def restart_cold(self) -> None:
        await self.bot.stop()
        evict(self.bot.database)
        started = time.perf_counter()
        await self.bot.start()
        await spend(self.tables[0])
        self.timings[STARTUP].append(time.perf_counter() - started)
        await settle(self.bot)


def evict(path: Path) -> None:
    """Drops a file from the system's cache, on systems that allow it."""
    if hasattr(os, "posix_fadvise"):
        with path.open("rb") as file:
            os.fsync(file)
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


async def time_commands(sides: list[Side], samples: int) -> None:
    """Each table is asked one kind of command: first with nothing cached, then again."""
    kinds = list(COMMANDS.items())
    spreads = [side.spread(samples * len(kinds)) for side in sides]
    for cache in ("cold", "warm"):
        for index, tables in enumerate(zip(*spreads, strict=True)):
            name, command = kinds[index % len(kinds)]
            turns = list(zip(sides, tables, strict=True))
            for side, table in turns if index % 2 else reversed(turns):
                side.timings[f"{name}, {cache}"].append(await command(table))


async def measure(run: Run) -> None:
    most = run.size(10_000, quick=1_000)
    played = await seed.play_one_table(run.folder / "played-for-scale")
    async with AsyncExitStack() as stack:
        sides = []
        for size in (most // 10, most):
            discord = await stack.enter_async_context(DiscordServer())
            bot = BotProcess(discord, run.folder / f"scale-{size}")
            tables = seed.gather(discord, most)[:size]
            seed.replicate(played, bot, tables)
            await passes_check(bot)
            entries, megabytes = (
                seed.count(bot.database, "ledger"),
                bot.database.stat().st_size >> 20,
            )
            run.note(f"{size:,} tables, {entries:,} entries, {megabytes} MiB: the check passes")
            sides.append(Side(await stack.enter_async_context(bot), tables))
            # The first start of a day takes a backup, in the background.
            await settle(bot)
        for _ in range(run.size(5, quick=1)):
            for side in sides:
                await side.restart_cold()
            await time_commands(sides, run.size(50, quick=30))

    for name in sides[0].timings:
        small, large = (median(side.timings[name]) for side in sides)
        label = f"{name}: {milliseconds(large)} / {milliseconds(small)}"
        run.target(label, large / small, "at most", BOUND)
