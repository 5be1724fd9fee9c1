"""A fight's commands in several checkouts: `python -m benchmarks.versus OLD NEW ...`.

Each checkout runs by its own `scripts/run`, and so with its own pinned packages.
"""

import argparse
import asyncio
import gc
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median, quantiles

from benchmarks.fights import PLAYERS, STAGES, Fight, Stage
from benchmarks.load import cpu_seconds, last_request, latency, serving, settle, work_left
from benchmarks.report import milliseconds, row
from tests.wire.process import BotProcess

TABLES = 40
# How many commands each table sends in a round, one after the other.
IN_WAVES = "with every edit made"
PACES = {IN_WAVES: 1, "flat out": 25}
WAVES_A_ROUND = 5


@dataclass
class Figures:
    rates: list[float] = field(default_factory=list)
    commands: int = 0
    cpu: float = 0
    requests: int = 0


class Checkout:
    def __init__(self, name: str, bot: BotProcess) -> None:
        self.name = name
        self.figures = defaultdict[tuple[str, str], Figures](Figures)
        self._bot = bot
        self._fights = [Fight(bot.discord) for _ in range(TABLES)]

    async def prepare(self, stage: Stage) -> None:
        if stage.prepare:
            await asyncio.gather(*map(stage.prepare, self._fights))
        await asyncio.gather(*(_play(fight, stage, PLAYERS) for fight in self._fights))
        await settle(self._bot)

    async def time(self, stage: Stage, pace: str) -> None:
        bot, each = self._bot, PACES[pace]
        bot.discord.rest.calls.clear()
        cpu, began = cpu_seconds(bot), time.perf_counter()
        await asyncio.gather(*(_play(fight, stage, each) for fight in self._fights))
        if each == 1:
            ended = await last_request(bot)
        else:
            ended = time.perf_counter() + await work_left(bot)
        figures = self.figures[pace, stage.name]
        figures.rates.append(TABLES * each / (ended - began))
        figures.commands += TABLES * each
        figures.cpu += cpu_seconds(bot) - cpu
        figures.requests += len(bot.discord.rest.calls)


async def _play(fight: Fight, stage: Stage, times: int) -> None:
    for _ in range(times):
        await latency(stage.send(fight))


async def compare(
    commands: Mapping[str, Sequence[str]], rounds: int, paces: list[str], folder: Path
) -> None:
    async with AsyncExitStack() as bots:
        checkouts = []
        for number, (name, command) in enumerate(commands.items()):
            bot = await bots.enter_async_context(serving(folder / str(number), command))
            checkouts.append(Checkout(name, bot))
        for stage in STAGES:
            await asyncio.gather(*(checkout.prepare(stage) for checkout in checkouts))
            for pace in paces:
                # In turns, so that whatever else the machine is doing falls on all of them.
                for number in range(rounds * (WAVES_A_ROUND if PACES[pace] == 1 else 1)):
                    for checkout in checkouts[:: -1 if number % 2 else 1]:
                        await checkout.time(stage, pace)
                _report(checkouts, stage.name, pace)


def _report(checkouts: list[Checkout], command: str, pace: str) -> None:
    heads = "a second", "of the first", "quartiles", "CPU each", "requests"
    print(f"\n{command}, {pace}\n{row('', *heads)}")
    firsts = checkouts[0].figures[pace, command].rates
    for checkout in checkouts:
        mine = checkout.figures[pace, command]
        ratios = [rate / first for rate, first in zip(mine.rates, firsts, strict=True)]
        low, ratio, high = quantiles(ratios, method="inclusive")
        rates = f"{median(mine.rates):,.0f}", f"{ratio:.2f}", f"{low:.2f}–{high:.2f}"
        costs = milliseconds(mine.cpu / mine.commands), f"{mine.requests / mine.commands:.2f}"
        print(row(checkout.name, *rates, *costs), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.versus", description=__doc__)
    parser.add_argument("checkouts", nargs="+", metavar="CHECKOUT", type=Path)
    parser.add_argument("--rounds", type=int, default=6, help="at least 2 (default: 6)")
    parser.add_argument("--quick", action="store_true", help="leave out the rounds at flat out")
    options = parser.parse_args()
    if options.rounds < 2:
        parser.error("it takes at least 2 rounds")
    paths = [path.resolve() for path in options.checkouts]
    for path in paths:
        if not (path / "bot" / "cli.py").is_file():
            parser.error(f"not a checkout: {path}")
        # This installs its packages, which it cannot do once it may reach only loopback.
        subprocess.run([path / "scripts" / "run", "--version"], check=True)
    # A collection in this process would be timed as the bot's delay.
    gc.disable()
    paces = [IN_WAVES] if options.quick else list(PACES)
    commands = {
        f"{n}. {x.name}": (str(x / "scripts" / "run"), "run") for n, x in enumerate(paths, 1)
    }
    with tempfile.TemporaryDirectory(prefix="benchmark-", dir=Path.cwd()) as folder:
        asyncio.run(compare(commands, options.rounds, paces, Path(folder).resolve()))


if __name__ == "__main__":
    main()
