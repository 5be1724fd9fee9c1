"""What each speed trick earns on `/fate spend`. One that earns under 5% has no place."""

import gc
import sys
from contextlib import AsyncExitStack
from statistics import median, quantiles

from benchmarks import plainly
from benchmarks.load import serving
from benchmarks.report import Run, row
from benchmarks.spend import Bare, time_alone


async def measure(run: Run) -> None:
    run.note(row("taken out", "throughput", "quartiles", "CPU", "alone"))
    for trick in plainly.SWAPS:
        await _compare(run, trick)
        # The loopback Discord remembers every message, and automatic collection is off.
        gc.collect()
    run.note("Each figure is how many times better the bot does with the trick than without.")


async def _compare(run: Run, trick: str) -> None:
    async with AsyncExitStack() as bots:

        async def start(name: str, swap: str) -> Bare:
            command = (sys.executable, "-P", plainly.__file__, swap)
            bot = await bots.enter_async_context(serving(run.folder / name, command))
            contender = Bare(name, bot)
            await contender.open()
            return contender

        pair = whole, plain = [await start(f"with-{trick}", "none"), await start(trick, trick)]
        await time_alone(pair)
        for _ in range(run.size(10, quick=2)):
            for contender in pair:
                await contender.time_round()
            pair.reverse()

    gains = [mine / theirs for mine, theirs in zip(whole.rates, plain.rates, strict=True)]
    low, _, high = quantiles(gains)
    cpu, alone = plain.bot_cpu / whole.bot_cpu, median(plain.lone) / median(whole.lone)
    cells = f"{median(gains):.2f}", f"{low:.2f}–{high:.2f}", f"{cpu:.2f}", f"{alone:.2f}"
    run.note(row(trick, *cells))
