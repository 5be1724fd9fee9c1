"""Six goblins' attacks with their damage and hit points, against one plain roll.

Commands are sent one at a time, so that every edit is made and is counted in the cost.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from statistics import median

from benchmarks.load import AT_ONCE, cpu_seconds, for_each, latency, serving, settle
from benchmarks.report import Run, milliseconds, row
from tests.wire.interactions import Interaction
from tests.wire.process import BotProcess
from tests.wire.tables import Table

PLAYERS = 5
TURNS = 3
BOUND = 3


@dataclass
class Kind:
    name: str
    send: Callable[[Table], Interaction]
    tables: list[Table]
    latencies: list[float] = field(default_factory=list)
    cpu: list[float] = field(default_factory=list)
    requests: int = 0

    async def time_round(self, bot: BotProcess) -> None:
        calls, cpu = len(bot.discord.rest.calls), cpu_seconds(bot)
        for table in self.tables * TURNS:
            self.latencies.append(await latency(self.send(table)))
        await settle(bot)
        self.cpu.append((cpu_seconds(bot) - cpu) / (len(self.tables) * TURNS))
        self.requests += len(bot.discord.rest.calls) - calls


def roll(table: Table) -> Interaction:
    return table.ana.slash("roll", dice="d20+5")


async def measure(run: Run) -> None:
    async with serving(run.folder / "attack") as bot:
        tables = [Table.gather(bot.discord, PLAYERS) for _ in range(2 * AT_ONCE)]
        await for_each(tables, Table.start)
        await for_each(tables[AT_ONCE:], Table.arm)
        await settle(bot)
        plain = Kind("plain roll", roll, tables[:AT_ONCE])
        attack = Kind("six attacks", Table.attack, tables[AT_ONCE:])
        for _ in range(run.size(5, quick=2)):
            for kind in (plain, attack):
                await kind.time_round(bot)

    run.note(row("", "to the reply", "bot CPU", "requests"))
    for kind in (plain, attack):
        times = map(milliseconds, (median(kind.latencies), median(kind.cpu)))
        run.note(row(kind.name, *times, f"{kind.requests / len(kind.latencies):.2f}"))
    waits = median(attack.latencies) / median(plain.latencies)
    run.target("six attacks / a plain roll: time to the reply", waits, "at most", BOUND)
    cpu = median(attack.cpu) / median(plain.cpu)
    run.target("six attacks / a plain roll: CPU, edits included", cpu, "at most", BOUND)
