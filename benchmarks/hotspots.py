"""Where the bot's event loop spends its time during the spend benchmark."""

import pstats
import signal
import sys

from benchmarks import profiled
from benchmarks.load import serving, settle
from benchmarks.report import Run
from benchmarks.spend import Bare, OnOpenRoll

OURS = r"[/\\](bot|cogs)[/\\]"


async def measure(run: Run) -> None:
    command = (sys.executable, "-P", profiled.__file__, "run")
    for kind in (Bare, OnOpenRoll):
        async with serving(run.folder / f"profile-{kind.__name__}", command) as bot:
            contender = kind(kind.__name__, bot)
            await contender.open()
            await contender.deal()
            await settle(bot)
            bot.send_signal(signal.SIGUSR1)
            await contender.spend_at_every_table()
            # Before the queue of edits drains, which is mostly waiting.
            bot.send_signal(signal.SIGUSR2)
            await settle(bot)
        run.note(f"{contender.name}: {len(contender.latencies):,} spends")
        stats = pstats.Stats(str(bot.folder / profiled.OUTPUT))
        stats.sort_stats("cumulative").print_stats(OURS, 40)
        stats.sort_stats("tottime").print_stats(20)
