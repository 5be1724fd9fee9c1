"""Plays the same evening at a usual table and at a far larger one, and compares each step."""

import math
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack
from statistics import median
from typing import NamedTuple
from unittest.mock import patch

from benchmarks import seed
from benchmarks.everything import campaign, metered
from benchmarks.everything.scenes import SCENES
from benchmarks.everything.stage import Cost, Stage, left_out
from benchmarks.report import Run
from tests.wire.discord_server import DiscordServer, until
from tests.wire.interactions import Interaction
from tests.wire.process import BotProcess
from tests.wire.tables import Table
from tests.wire.traffic import passes_check

TIMES = 10
ROUNDS = 5
MOST_MILLISECONDS = 25
# Not 1, since a card stops growing at Discord's limit, and a name is looked for among them all.
MOST_GROWTH = 2
# Growth that adds less than this is listed, but not judged.
UNFELT_MILLISECONDS = 2
LISTED = 10


class Compared(NamedTuple):
    """One step at both sizes."""

    usual: Cost
    large: Cost

    @property
    def output_growth(self) -> float:
        """Of its bytes sent, its requests or its rows written, whichever grows most."""
        usual, large = self
        rows = large.rows_written / max(usual.rows_written, 1)
        return max(large.bytes_sent / usual.bytes_sent, large.requests / usual.requests, rows, 1)

    @property
    def growth(self) -> float:
        """Of its time, beyond that of its output."""
        return self.large.seconds / self.usual.seconds / self.output_growth


async def measure(run: Run) -> None:
    # The large table's import and erasure may take longer than Discord would wait.
    with patch.object(Interaction, "deadline", math.inf):
        usual, large = await _play(run, run.size(ROUNDS, quick=1))
    steps = list(map(Compared, _medians(usual), _medians(large)))
    ways = {each.usual.way for each in steps}
    run.note(f"{len(ways)} commands, controls, options and right-clicks, in {len(steps)} steps")
    slowest = _list_worst(run, "At the usual table", steps, lambda each: each.usual.seconds)
    _list_worst(run, f"At {TIMES} times that", steps, lambda each: each.large.seconds)
    _list_worst(run, "By growth", steps, lambda each: each.growth)
    run.note(f"The median step takes {median(x.usual.seconds for x in steps) * 1000:.1f} ms")
    first = max(usual[0], key=lambda each: each.seconds)
    run.note(f"The slowest first use since the start: {first.way}, {first.seconds * 1000:.1f} ms")
    pauses = [max(x.collecting for costs in size for x in costs) * 1000 for size in (usual, large)]
    run.note(
        "The longest collection of garbage: {:.1f} ms, and {:.1f} ms when large".format(*pauses)
    )
    milliseconds = slowest.usual.seconds * 1000
    run.target("the slowest at the usual table, ms", milliseconds, "at most", MOST_MILLISECONDS)
    felt = (x for x in steps if (x.large.seconds - x.usual.seconds) * 1000 > UNFELT_MILLISECONDS)
    name = f"the most growth, of steps that gain over {UNFELT_MILLISECONDS} ms"
    run.target(name, max(each.growth for each in felt), "at most", MOST_GROWTH)


async def _play(run: Run, rounds: int) -> list[list[list[Cost]]]:
    """For each size, each round's costs. The sizes take turns, so that noise falls on both."""
    async with AsyncExitStack() as stack:
        sizes = [await _set_up(run, stack, times, rounds) for times in (1, TIMES)]
        for stages in zip(*sizes, strict=True):
            for scene in SCENES:
                for stage in stages:
                    await scene(stage)
        for stage, *_ in sizes:
            assert not left_out(stage), f"No scene uses {left_out(stage)}"
            await passes_check(stage.bot)
    return [[stage.costs for stage in stages] for stages in sizes]


async def _set_up(run: Run, stack: AsyncExitStack, times: int, rounds: int) -> list[Stage]:
    """Each round has a copy of the campaign, on a server of its own."""
    discord = await stack.enter_async_context(DiscordServer())
    discord.rest.limits.enforced = False
    tables = [Table.gather(discord, campaign.PLAYERS, seed.GM_ID) for _ in range(rounds)]
    bot = BotProcess(discord, run.folder / f"everything-{times}", command=metered.COMMAND)
    played, cast = bot.folder / "campaign.db", campaign.Cast.of(times)
    await campaign.build(played, tables[0], times)
    seed.replicate(played, bot, tables)
    run.note(
        f"{len(cast.players)} players, {len(cast.npcs)} NPCs, {len(cast.kinds)} kinds of monster, "
        f"{seed.count(played, 'bestiaries'):,} in the bestiary, "
        f"{seed.count(played, 'ledger'):,} entries in {seed.count(played, 'sessions')} sessions"
    )
    await stack.enter_async_context(bot)
    await until(lambda: "Backed up" in bot.log)
    await metered.used(bot)
    return [Stage(bot, table, cast) for table in tables]


def _medians(rounds: list[list[Cost]]) -> list[Cost]:
    by_step = (sorted(costs, key=lambda each: each.seconds) for costs in zip(*rounds, strict=True))
    return [costs[len(costs) // 2] for costs in by_step]


def _list_worst(
    run: Run, title: str, steps: Sequence[Compared], key: Callable[[Compared], float]
) -> Compared:
    """Each command or control once, by its worst step. Returns the worst of all."""
    worst: dict[str, Compared] = {}
    for step in sorted(steps, key=key, reverse=True):
        worst.setdefault(step.usual.way, step)
    listed = list(worst.values())[:LISTED]
    run.note(f"{title:<52}{'ms':>7}{'large':>7}{'bytes':>10}{'output ×':>10}{'growth':>8}")
    for step in listed:
        usual, large = step
        run.note(
            f"  {f'{usual.way} {usual.detail}':<50.50}"
            f"{usual.seconds * 1000:7.1f}{large.seconds * 1000:7.1f}"
            f"{usual.bytes_sent:10,}{step.output_growth:10.1f}{step.growth:8.1f}"
        )
    return listed[0]
