"""How soon, and within how much memory, the bot refuses an upload that unpacks to 199 MB."""

import asyncio
import re
import statistics
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.load import serving, settle
from benchmarks.report import Run
from tests.support import oversized
from tests.wire.members import Upload
from tests.wire.tables import Table

MOST_MEBIBYTES = 100


def peak_bytes(pid: int) -> int:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.findall(r"VmHWM:\s*([0-9]+)", status)[0]) * 1024


async def readers_peak(bot: psutil.Process, answer: asyncio.Future[object]) -> int:
    peak = 0
    while not answer.done():
        for child in bot.children():
            with suppress(OSError, IndexError):
                peak = max(peak, peak_bytes(child.pid))
        await asyncio.sleep(0.02)
    return peak


async def measure(run: Run) -> None:
    if not psutil.LINUX:
        run.note("Skipped: only Linux can cap another process's memory.")
        return
    uploads = dict(oversized.uploads())
    async with serving(run.folder / "uploads") as bot:
        table = Table.gather(bot.discord)
        await table.gm.slash("table import", file=Upload("warm-up.json", b"{}"))
        await settle(bot)
        process = psutil.Process(bot.pid)
        before = process.memory_info()
        cap = before.vms + MOST_MEBIBYTES * 2**20
        process.rlimit(psutil.RLIMIT_AS, (cap, cap))
        seconds, largest = {}, 0
        for name, data in uploads.items():
            file = Upload("export.json.gz", data)
            asking = asyncio.ensure_future(table.gm.slash("table import", file=file))
            largest = max(largest, await readers_peak(process, asking))
            answer = await asking
            assert answer.reply.text.startswith("That "), (name, answer.reply.text)
            seconds[name] = answer.latency
        extra = (peak_bytes(bot.pid) - before.rss) / 2**20
    slowest = max(seconds, key=seconds.__getitem__)
    run.note(f"{len(seconds)} kinds of upload, under a cap of {MOST_MEBIBYTES} MiB more than idle")
    run.note(f"median refusal {statistics.median(seconds.values()):.2f} s")
    run.note(f"slowest refusal {seconds[slowest]:.2f} s ({slowest})")
    run.target("the bot's own peak over idle, MiB", extra, "under", MOST_MEBIBYTES)
    run.note(f"the largest reading process took {largest / 2**20:.0f} MiB")
