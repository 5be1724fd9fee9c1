"""Whether other tables are served while one table exports a long history."""

import asyncio
from itertools import cycle, islice

from benchmarks import seed
from benchmarks.load import for_each, latency, percentile, settle
from benchmarks.report import Run, milliseconds
from tests.wire.discord_server import DiscordServer
from tests.wire.process import BotProcess
from tests.wire.tables import Table
from tests.wire.traffic import passes_check

OTHER_TABLES = 20
PAUSE = 0.005
MOST_SPENDS = 10_000
# An export that stalled the bot would make one spend wait for nearly all of it.
LONGEST_WAIT_SHARE = 0.1


async def spend_until(tables: list[Table], done: asyncio.Event, most: int) -> list[float]:
    latencies = []
    for table in islice(cycle(tables), most):
        latencies.append(await latency(table.ana.slash("fate spend")))
        if done.is_set():
            break
        await asyncio.sleep(PAUSE)
    return latencies


async def measure(run: Run) -> None:
    played = await seed.play_one_table(run.folder / "played-for-export")
    seed.lengthen(played, run.size(50_000, quick=10_000))
    async with DiscordServer() as discord:
        bot = BotProcess(discord, played.parent)
        (exporter,) = seed.gather(discord, 1)
        await passes_check(bot)
        entries = seed.count(played, "ledger")
        async with bot:
            others = [Table.gather(discord) for _ in range(OTHER_TABLES)]
            await for_each(others, Table.start)
            await for_each(others, lambda table: table.award(1_000))
            await settle(bot)
            usual = await spend_until(others, asyncio.Event(), 300)
            export = exporter.gm.slash("table export")
            beside = await spend_until(others, export.answered, MOST_SPENDS)
            await export

    assert export.reply.files, export.reply.text
    size = sum(map(len, export.reply.files.values()))
    run.note(f"{entries:,} entries exported in {export.latency:.2f} s, as {size >> 10:,} KiB")
    for name, latencies in (("usually", usual), ("during the export", beside)):
        p50, p99, worst = (milliseconds(percentile(latencies, share)) for share in (0.5, 0.99, 1))
        run.note(f"{len(latencies)} spends elsewhere, {name}: p50 {p50}, p99 {p99}, worst {worst}")
    share = max(beside) / export.latency
    run.target("longest wait elsewhere / the export's time", share, "at most", LONGEST_WAIT_SHARE)
