"""`/fate spend` at 100 tables at once, boards on, against the two baseline bots."""

import sys
import time
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from statistics import mean, median

from benchmarks import baselines
from benchmarks.load import (
    AT_ONCE,
    cpu_seconds,
    for_each,
    latency,
    percentile,
    serving,
    settle,
)
from benchmarks.report import Run, milliseconds, row
from tests.wire.members import Member
from tests.wire.process import BotProcess
from tests.wire.tables import Table, accepted
from tests.wire.world import Message

PLAYERS = 5
SPENDS_PER_ROLL = 6


@dataclass
class Contender:
    """A baseline bot at 100 tables, each with one command in flight."""

    name: str
    bot: BotProcess
    tables: list[Table] = field(init=False)
    rates: list[float] = field(default_factory=list)
    latencies: list[float] = field(default_factory=list)
    lone: list[float] = field(default_factory=list)
    bot_cpu: float = 0
    harness_cpu: float = 0
    requests: int = 0
    # The messages that this round has put out of date, and when it last did.
    outdated: dict[Message, float] = field(default_factory=dict)
    was_shed: list[bool] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.tables = [Table.gather(self.bot.discord, PLAYERS) for _ in range(AT_ONCE)]

    async def open(self) -> None:
        """A baseline bot needs no table to be opened."""

    async def deal(self) -> None:
        """Nor does it run out of dice."""

    async def finish(self) -> None:
        """Nor has it anything to send after its reply."""

    async def time_round(self) -> None:
        await self.deal()
        calls = self.bot.discord.rest.calls
        calls.clear()
        self.outdated.clear()
        cpu, harness_cpu = cpu_seconds(self.bot), time.process_time()
        started = time.perf_counter()
        await self.spend_at_every_table()
        self.rates.append(AT_ONCE * PLAYERS * SPENDS_PER_ROLL / (time.perf_counter() - started))
        self.harness_cpu += time.process_time() - harness_cpu
        await self.finish()
        self.bot_cpu += cpu_seconds(self.bot) - cpu
        self.requests += len(calls)
        self.was_shed += [message.changed_at < since for message, since in self.outdated.items()]

    async def spend(self, table: Table, player: Member) -> float:
        return await latency(player.slash("fate spend"))

    async def spend_at_every_table(self) -> None:
        async def spend(table: Table) -> None:
            for player in table.players * SPENDS_PER_ROLL:
                self.latencies.append(await self.spend(table, player))

        await for_each(self.tables, spend)

    def row(self) -> str:
        count = len(self.latencies)
        seconds = (
            percentile(self.latencies, 0.5),
            percentile(self.latencies, 0.99),
            median(self.lone),
            self.bot_cpu / count,
            self.harness_cpu / count,
        )
        cells = [f"{median(self.rates):,.0f}", *map(milliseconds, seconds)]
        shed = f"{mean(self.was_shed):.0%}" if self.was_shed else ""
        return row(self.name, *cells, f"{self.requests / count:.2f}", shed)


@dataclass
class Bare(Contender):
    """Storyfate, where nobody has a roll open. Each spend opens one, and closes the last."""

    options: dict[str, int] = field(default_factory=dict)
    cards: dict[int, Message] = field(default_factory=dict)

    async def spend(self, table: Table, player: Member) -> float:
        sent = player.slash("fate spend", **self.options)
        reply = await accepted(sent)
        # An edit that came before the answer was drawn before the spend.
        for message in filter(None, (table.board, self.cards.get(player.id))):
            self.outdated[message] = sent.sent_at + sent.latency
        self.note_reply(player, reply)
        return sent.latency

    def note_reply(self, player: Member, reply: Message) -> None:
        self.cards[player.id] = reply

    async def open(self) -> None:
        await for_each(self.tables, Table.start)

    async def deal(self) -> None:
        await for_each(self.tables, lambda table: table.award(SPENDS_PER_ROLL))
        await self.finish()

    async def finish(self) -> None:
        await settle(self.bot)


class OnOpenRoll(Bare):
    """Storyfate, where each spend also changes an earlier card."""

    def note_reply(self, player: Member, reply: Message) -> None:
        """It is only a receipt."""

    async def deal(self) -> None:
        async def roll(table: Table) -> None:
            for player in table.players:
                sent = player.slash("roll", dice="d20+5", label="Climb", target=15)
                self.cards[player.id] = await accepted(sent)

        await super().deal()
        await for_each(self.tables, roll)
        await self.finish()


async def time_alone(contenders: list[Contender]) -> None:
    for contender in contenders:
        await contender.deal()
    for contender in contenders:
        for table in contender.tables:
            contender.lone.append(await contender.spend(table, table.ana))
        await contender.finish()


async def measure(run: Run) -> None:
    baseline = (sys.executable, "-P", baselines.__file__)
    async with AsyncExitStack() as bots:
        start = bots.enter_async_context
        replying = await start(serving(run.folder / "reply", (*baseline, "reply")))
        locking = await start(serving(run.folder / "plain", (*baseline, "plain")))
        storyfate = await start(serving(run.folder / "spend"))
        reply, plain = Contender("only replies", replying), Contender("plain aiosqlite", locking)
        ours = [
            OnOpenRoll("on an open roll", storyfate),
            Bare("with no roll", storyfate),
            Bare("with a total", storyfate, options={"total": 12}),
        ]
        contenders = [reply, plain, *ours]
        for contender in contenders:
            await contender.open()
        await time_alone(contenders)
        # In turns, so that whatever else the machine is doing falls on all of them.
        for _ in range(run.size(7, quick=1)):
            for contender in contenders:
                await contender.time_round()

    heads = "per second", "p50", "p99", "alone", "bot CPU", "harness CPU", "requests", "shed"
    run.note(row("", *heads))
    for contender in contenders:
        run.note(contender.row())
    run.note("CPU and requests are per command; the bot's include edits sent after the last reply.")
    run.note("The rate stops at the last reply, so it leaves out the edits that waited for them.")
    run.note("Shed is the share of outdated messages that were never corrected.")
    for each in ours:
        to_reply, to_plain = (
            median(mine / theirs for mine, theirs in zip(each.rates, other.rates, strict=True))
            for other in (reply, plain)
        )
        name = f"spend {each.name}: throughput"
        run.target(f"{name} / {reply.name}", to_reply, "at least", 0.5)
        run.target(f"{name} / {reply.name}", to_reply, "at least", 0.8, required=False)
        run.target(f"{name} / {plain.name}", to_plain, "at least", 2)
