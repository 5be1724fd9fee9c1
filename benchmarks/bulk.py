"""How long other servers wait during the largest exports, imports, erasures and deletions."""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import cycle

from benchmarks import seed
from benchmarks.load import for_each, latency
from benchmarks.report import Run, milliseconds
from benchmarks.vault import vault
from bot.model import limits
from bot.store.admin import ages
from tests.wire.discord_server import DiscordServer, until
from tests.wire.interactions import Interaction
from tests.wire.members import Member, Upload
from tests.wire.process import BotProcess
from tests.wire.tables import Table
from tests.wire.traffic import passes_check
from tests.wire.world import Message

OTHER_TABLES = 20
PAUSE = 0.05
PATIENCE = 900
LONGEST_WAIT_SECONDS = 1
# Ten years of play.
ENTRIES, ROLLS = 150_000, 50_000


@dataclass
class Watch:
    run: Run
    bot: BotProcess
    others: Iterator[Table]

    async def during(self, name: str, job: Interaction, expected: str) -> Message:
        """`job` has just been sent."""
        await self.until(name, job.answered.is_set)
        assert expected in job.reply.text or any(expected in n for n in job.reply.files), name
        return job.reply

    async def until(self, name: str, done: Callable[[], bool]) -> None:
        """Spends dice on other servers meanwhile."""
        waits, began = list[float](), time.perf_counter()
        async with asyncio.timeout(PATIENCE):
            while not (waits and done()):
                waits.append(await latency(next(self.others).ana.slash("fate spend")))
                await asyncio.sleep(PAUSE)
        seconds = time.perf_counter() - began
        median = milliseconds(sorted(waits)[len(waits) // 2])
        self.run.note(f"{name} took {seconds:.1f} s; {len(waits)} spends elsewhere, p50 {median}")
        self.run.target("  longest wait elsewhere, s", max(waits), "under", LONGEST_WAIT_SECONDS)


async def exercise(watch: Watch, old: Table, new: Table) -> None:
    """Nearly every entry is Ana's, which makes her erasure as large as one can be."""
    during = watch.during
    export = await during("JSON export", old.gm.slash("table export"), ".json")
    await during("A player's export", old.ana.slash("table export"), ".json")
    await during("CSV export", old.gm.slash("table export", format="csv"), ".csv")
    await during("Chronicle", old.gm.slash("table export", format="markdown"), ".md")
    await during("/privacy export", old.ana.slash("privacy export"), "my-data")
    (file,) = export.files.items()
    await during("Import", new.gm.slash("table import", file=Upload(*file)), "Table imported")
    asked = (await old.ana.slash("privacy forget")).reply
    await during("Erasure", old.ana.click(asked, "Forget me"), "erased")
    asked = (await old.gm.slash("table delete")).reply
    await during("Deleting the table", old.gm.click(asked, "Delete table"), "deleted")
    await delete_server(watch, new)


async def delete_server(watch: Watch, table: Table) -> None:
    """The bot starts, and finds that the server removed it long ago."""
    bot, guild = watch.bot, table.channel.guild
    await bot.stop()
    bot.discord.remove_guild(guild)
    with closing(sqlite3.connect(bot.database)) as connection, connection:
        connection.execute("UPDATE servers SET removed_at = 1 WHERE id = ?", (guild.id,))
    ages.count(
        bot.database, "servers", {f"{guild.id} 1": ages.Age(31 * ages.DAY)}, ages.ClockReading(0)
    )
    await bot.start()
    await watch.until("Deleting a server", lambda: "Deleted the data of server" in bot.log)


async def keep_a_bestiary(watch: Watch, gm: Member, size: int) -> None:
    during, file = watch.during, Upload("vault.zip", vault(size))
    reading = gm.slash("sheet import", file=file, into="bestiary")
    summary = await during(f"Reading {size:,} notes", reading, f"{size} creatures")
    await during("Saving them", gm.click(summary, "Save"), f"has {size} creatures")
    listed = (await gm.slash("monster list", bestiary=True)).reply
    await during("Exporting them", gm.click(listed, "Export"), "bestiary")
    asked = (await gm.click(listed, "Remove all")).reply
    await during("Emptying the bestiary", gm.click(asked, "Empty it"), "is empty")


async def measure(run: Run) -> None:
    played = await seed.play_one_table(run.folder / "bulk")
    entries = run.size(ENTRIES, quick=15_000) - seed.ENTRIES_PER_TABLE
    seed.lengthen(played, run.size(ROLLS, quick=5_000), entries)
    run.note(f"{seed.count(played, 'ledger'):,} entries")
    async with DiscordServer() as discord:
        old, new = seed.gather(discord, 2)
        others = [Table.gather(discord) for _ in range(OTHER_TABLES)]
        async with BotProcess(discord, played.parent) as bot:
            await for_each(others, Table.start)
            await for_each(others, lambda table: table.award(1_000))
            await until(lambda: "Backed up" in bot.log, PATIENCE)
            watch = Watch(run, bot, cycle(others))
            await keep_a_bestiary(watch, old.gm, run.size(limits.BESTIARY_CREATURES, quick=350))
            await exercise(watch, old, new)
            await passes_check(bot)
