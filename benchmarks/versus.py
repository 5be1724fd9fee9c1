"""A spend and an attack in several checkouts: `python -m benchmarks.versus OLD NEW ...`."""

import argparse
import asyncio
import gc
import sys
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median, quantiles

from benchmarks import attack, spend
from benchmarks.load import AT_ONCE, for_each, serving, settle
from benchmarks.report import row
from tests.wire.process import BotProcess
from tests.wire.tables import Table

_RUN = (
    "import sys; sys.path.insert(0, sys.argv[1]); from bot import cli; sys.exit(cli.main(['run']))"
)


class Checkout:
    """One bot, and each figure of each of its rounds. Less is better in all of them."""

    def __init__(self, name: str, bot: BotProcess) -> None:
        self.name = name
        self.figures: dict[str, list[float]] = {}
        self._bot = bot
        self._spends = spend.Bare(name, bot)
        tables = [Table.gather(bot.discord, attack.PLAYERS) for _ in range(AT_ONCE)]
        self._attacks = attack.Kind(name, Table.attack, tables)

    async def open(self) -> None:
        await self._spends.open()
        await for_each(self._attacks.tables, Table.start)
        await for_each(self._attacks.tables, Table.arm)
        await settle(self._bot)

    async def time_spends(self) -> None:
        spends = self._spends
        spends.bot_cpu, spends.latencies = 0, []
        await spends.time_round()
        self._note("spend: time each, 100 at once", 1 / spends.rates[-1])
        self._note("spend: CPU", spends.bot_cpu / len(spends.latencies))

    async def time_attacks(self) -> None:
        attacks = self._attacks
        attacks.latencies = []
        await attacks.time_round(self._bot)
        self._note("six attacks: time to the reply", median(attacks.latencies))
        self._note("six attacks: CPU", attacks.cpu[-1])

    def _note(self, figure: str, seconds: float) -> None:
        self.figures.setdefault(figure, []).append(seconds)


async def compare(paths: list[Path], rounds: int, folder: Path) -> None:
    async with AsyncExitStack() as bots:
        checkouts = []
        for number, path in enumerate(paths):
            command = (sys.executable, "-P", "-c", _RUN, str(path))
            bot = await bots.enter_async_context(serving(folder / str(number), command))
            checkouts.append(Checkout(path.name, bot))
        await asyncio.gather(*(checkout.open() for checkout in checkouts))
        # In turns, so that whatever else the machine is doing falls on all of them.
        for number in range(rounds):
            for time_round in (Checkout.time_spends, Checkout.time_attacks):
                for checkout in checkouts[:: -1 if number % 2 else 1]:
                    await time_round(checkout)

    for figure, firsts in checkouts[0].figures.items():
        print(f"\n{figure}\n{row('', 'ms', 'of the first', 'quartiles')}")
        for checkout in checkouts:
            seconds = checkout.figures[figure]
            ratios = [mine / first for mine, first in zip(seconds, firsts, strict=True)]
            low, ratio, high = quantiles(ratios, method="inclusive")
            cells = f"{median(seconds) * 1000:.2f}", f"{ratio:.2f}", f"{low:.2f}–{high:.2f}"
            print(row(checkout.name, *cells))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.versus", description=__doc__)
    parser.add_argument("checkouts", nargs="+", metavar="CHECKOUT", type=Path)
    parser.add_argument("--rounds", type=int, default=6, help="at least 2 (default: 6)")
    options = parser.parse_args()
    paths = [path.resolve() for path in options.checkouts]
    # The installed bot would run in its place, and be compared with itself.
    if wrong := [path for path in paths if not (path / "bot" / "cli.py").is_file()]:
        parser.error(f"not a checkout: {wrong[0]}")
    if options.rounds < 2:
        parser.error("it takes at least 2 rounds")
    # A collection in this process would be timed as the bot's delay.
    gc.disable()
    with tempfile.TemporaryDirectory(prefix="benchmark-", dir=Path.cwd()) as folder:
        asyncio.run(compare(paths, options.rounds, Path(folder).resolve()))


if __name__ == "__main__":
    main()
