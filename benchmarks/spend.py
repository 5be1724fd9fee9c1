"""`/fate spend` at 100 tables at once, boards on, against the two baseline bots."""

import json
import math
import signal
import sys
import time
from collections.abc import Sequence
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
    work_left,
)
from benchmarks.report import Run, milliseconds, row
from tests.wire.discord_server import until
from tests.wire.members import Member
from tests.wire.process import BotProcess
from tests.wire.rest import Call
from tests.wire.tables import Table, accepted
from tests.wire.world import Message

PLAYERS = 5
SPENDS_PER_ROLL = 6
SPENDS = AT_ONCE * PLAYERS * SPENDS_PER_ROLL


@dataclass
class Contender:
    """A baseline bot at 100 tables, each with one command in flight."""

    name: str
    bot: BotProcess
    tables: list[Table] = field(init=False)
    rates: list[float] = field(default_factory=list)
    rates_of_replies: list[float] = field(default_factory=list)
    latencies: list[float] = field(default_factory=list)
    lone: list[float] = field(default_factory=list)
    bot_cpu: float = 0
    harness_cpu: float = 0
    requests: int = 0
    last_requests: list[Call] = field(default_factory=list)
    # The messages that this round has put out of date, and when it last did.
    outdated: dict[Message, float] = field(default_factory=dict)
    was_shed: list[bool] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.tables = [Table.gather(self.bot.discord, PLAYERS) for _ in range(AT_ONCE)]

    async def open(self) -> None:
        """A baseline bot needs no table to be opened."""

    async def deal(self) -> None:
        """Nor does it run out of dice."""

    async def finish(self) -> float:
        """Nor has it anything to send after its reply."""
        return 0

    async def time_round(self) -> None:
        await self.deal()
        calls = self.bot.discord.rest.calls
        calls.clear()
        self.outdated.clear()
        cpu, harness_cpu = cpu_seconds(self.bot), time.process_time()
        started = time.perf_counter()
        await self.spend_at_every_table()
        seconds = time.perf_counter() - started
        self.harness_cpu += time.process_time() - harness_cpu
        self.rates_of_replies.append(SPENDS / seconds)
        self.rates.append(SPENDS / (seconds + await self.finish()))
        self.last_requests = list(calls)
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
            median(self.lone or [math.nan]),
            self.bot_cpu / count,
            self.harness_cpu / count,
        )
        rates = (f"{median(each):,.0f}" for each in (self.rates, self.rates_of_replies))
        cells = [*rates, *map(milliseconds, seconds)]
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

    async def finish(self) -> float:
        return await work_left(self.bot)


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


@dataclass
class Limit(Contender):
    """The bot that repeats the requests of `model`'s last round, with its edits spread evenly."""

    model: Contender | None = None

    async def deal(self) -> None:
        assert self.model is not None
        sent = self.model.last_requests
        edits = [each.body for each in sent if each.method == "PATCH"]
        reply = next(each.body for each in sent if each.method == "POST")
        share = len(edits) / SPENDS
        after_each = [edits[int(n * share) : int((n + 1) * share)] for n in range(SPENDS)]
        script = self.bot.folder / baselines.SCRIPT
        script.write_text(json.dumps([reply, after_each]))
        self.bot.send_signal(signal.SIGUSR1)
        await until(lambda: not script.exists())


async def time_alone(contenders: Sequence[Contender]) -> None:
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
        mimic = await start(serving(run.folder / "limit", (*baseline, "limit")))
        locking = await start(serving(run.folder / "plain", (*baseline, "plain")))
        storyfate = await start(serving(run.folder / "spend"))
        plain = Contender("plain aiosqlite", locking)
        ours = [
            OnOpenRoll("on an open roll", storyfate),
            Bare("with no roll", storyfate),
            Bare("with a total", storyfate, options={"total": 12}),
        ]
        limits = [Limit("  its limit", mimic, model=each) for each in ours]
        contenders = [plain, *(each for pair in zip(ours, limits, strict=True) for each in pair)]
        for contender in contenders:
            await contender.open()
        await time_alone([plain, *ours])
        # In turns, so that whatever else the machine is doing falls on all of them.
        for _ in range(run.size(7, quick=2)):
            for contender in contenders:
                await contender.time_round()

    heads = "a second", "replies only", "p50", "p99", "alone", "bot CPU", "harness CPU"
    run.note(row("", *heads, "requests", "shed"))
    for contender in contenders:
        run.note(contender.row())
    run.note("The first rate counts the CPU time of the edits that waited for the last reply.")
    run.note("Shed is the share of outdated messages that were never corrected.")
    for each, limit in zip(ours, limits, strict=True):
        run.note(f"spend {each.name} / its limit: {_ratio(each.rates, limit.rates):.2f}")
        replies = _ratio(each.rates_of_replies, plain.rates)
        run.note(f"spend {each.name}, replies only / {plain.name}: {replies:.2f}")
        ratio = _ratio(each.rates, plain.rates)
        run.target(f"spend {each.name} / {plain.name}", ratio, "at least", 2)


def _ratio(mine: list[float], theirs: list[float]) -> float:
    return median(each / other for each, other in zip(mine, theirs, strict=True))
