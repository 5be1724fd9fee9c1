"""How soon outdated cards and boards are corrected, at hundreds of tables, under Discord's limits.

Each table acts every 3 seconds, four rolls to a spend. A roll closes its player's last one, and a
spend changes its roll's card and the board.
"""

import asyncio
import math
import random
import re
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from statistics import mean
from typing import NamedTuple

from benchmarks.load import cpu_seconds, for_each, percentile, serving, settle
from benchmarks.report import Run, row
from tests.wire.interactions import DEADLINE, Interaction
from tests.wire.members import Member
from tests.wire.rate_limits import OLD_SECONDS, counts_globally
from tests.wire.tables import Table, accepted
from tests.wire.world import Message

PLAYERS = 5
TABLES = 600
BEAT_SECONDS = 3
ROLLS_PER_SPEND = 4
TRUE_WITHIN_SECONDS = 3
TRUE_SHARE = 0.99
GLOBAL_CALLS = 0.25
DISCORD_DELAY = 0.1
# More than any other number on a board.
DICE = 400


class Watch:
    """Times how long each outdated message takes to show what it should."""

    def __init__(self) -> None:
        self._waits: list[float] = []
        self._due: dict[Message, list[tuple[float, Callable[[], object]]]] = defaultdict(list)

    def expect(self, message: Message, is_true: Callable[[], object]) -> None:
        assert not is_true(), f"Nothing would show that this was corrected: {message.text}"
        message.on_change = self._check
        self._due[message].append((time.perf_counter(), is_true))

    @property
    def waits(self) -> list[float]:
        return self._waits + [math.inf] * sum(map(len, self._due.values()))

    @property
    def true_share(self) -> float:
        return mean(wait <= TRUE_WITHIN_SECONDS for wait in self.waits)

    def _check(self, message: Message) -> None:
        """Only the newest is tested, as an edit that shows it has overtaken the others."""
        if message in self._due and self._due[message][-1][1]():
            self._waits += [time.perf_counter() - since for since, _ in self._due.pop(message)]


class Watches(NamedTuple):
    cards: Watch
    boards: Watch


@dataclass
class Game:
    table: Table
    cards: dict[int, Message] = field(default_factory=dict)
    dice: dict[int, int] = field(default_factory=lambda: defaultdict(lambda: DICE))
    sent: list[Interaction] = field(default_factory=list)

    async def open(self) -> None:
        await self.table.start()
        await self.table.award(DICE - (await self.table.pools())["Ana"])

    async def deal(self) -> None:
        for player in self.table.players:
            self.cards[player.id] = await accepted(roll(player))

    async def play(self, watch: Watches, seconds: float, chance: random.Random) -> None:
        began = time.perf_counter() + chance.uniform(0, BEAT_SECONDS)
        spends_at = chance.randrange(ROLLS_PER_SPEND + 1)
        for beat in range(int(seconds / BEAT_SECONDS)):
            await asyncio.sleep(began + beat * BEAT_SECONDS - time.perf_counter())
            act = self._spend if beat % (ROLLS_PER_SPEND + 1) == spends_at else self._roll
            with suppress(TimeoutError):
                await act(watch, chance.choice(self.table.players))

    async def _roll(self, watch: Watches, player: Member) -> None:
        last = self.cards[player.id]
        watch.cards.expect(last, lambda: not last.components)
        self.cards[player.id] = await self._answered(roll(player))

    async def _spend(self, watch: Watches, player: Member) -> None:
        card, board = self.cards[player.id], self.table.board
        self.dice[player.id] -= 1
        before = card.text
        pool = re.compile(rf"{player.name}\D*{self.dice[player.id]}\b")
        watch.cards.expect(card, lambda: card.text != before)
        watch.boards.expect(board, lambda: pool.search(board.text))
        await self._answered(player.slash("fate spend"))

    async def _answered(self, sent: Interaction) -> Message:
        self.sent.append(sent)
        await sent.wait(10 * DEADLINE)
        return await accepted(sent)


def roll(player: Member) -> Interaction:
    return player.slash("roll", dice="d20+5", label="Climb", target=15)


class Outcome(NamedTuple):
    # Of cards or of boards, whichever is lower: there are five cards to each board.
    true_share: float
    global_calls: float
    late: int

    @property
    def holds(self) -> bool:
        return self.true_share >= TRUE_SHARE and self.global_calls <= GLOBAL_CALLS and not self.late


async def play(run: Run, tables: int, *, old_boards: bool) -> Outcome:
    name = f"{tables}, {'old' if old_boards else 'new'} boards"
    seconds = run.size(45, quick=15)
    async with serving(run.folder / f"cards-{tables}-{old_boards}") as bot:
        discord = bot.discord
        games = {
            game.table.channel: game
            for game in (Game(Table.gather(discord, PLAYERS)) for _ in range(tables))
        }
        everyone = [game.table for game in games.values()]
        await for_each(everyone, lambda table: games[table.channel].open())
        if old_boards:
            # The bot's clock cannot be moved, but a restart leaves it as few tokens as time does.
            await settle(bot)
            await bot.stop()
            discord.pass_time(OLD_SECONDS)
            await bot.start()
            await settle(bot)
        await for_each(everyone, lambda table: games[table.channel].deal())
        await settle(bot)

        discord.rest.delay = DISCORD_DELAY
        discord.rest.calls.clear()
        watch, chance, cpu = Watches(Watch(), Watch()), random.Random(tables), cpu_seconds(bot)
        await asyncio.gather(*(game.play(watch, seconds, chance) for game in games.values()))
        await settle(bot)
        cpu, calls = cpu_seconds(bot) - cpu, discord.rest.calls

    sent = [each for game in games.values() for each in game.sent]
    waits = watch.cards.waits + watch.boards.waits
    outcome = Outcome(
        min(each.true_share for each in watch),
        sum(counts_globally(call.path) for call in calls) / len(sent),
        sum(each.answered_at is None or each.latency > DEADLINE for each in sent),
    )
    cells = (
        *(f"{each.true_share:.1%}" for each in watch),
        f"{percentile(waits, 0.99):.2f} s",
        waits.count(math.inf),
        f"{outcome.global_calls:.2f}",
        f"{len(calls) / len(sent):.2f}",
        sum(call.status == 429 for call in calls),
        outcome.late,
        f"{cpu / seconds:.0%}",
    )
    run.note(row(name, *map(str, cells)))
    return outcome


def head(run: Run) -> None:
    heads = "cards in 3 s", "boards", "p99", "shed", "global calls", "all calls", "429s"
    run.note(row("tables", *heads, "late replies", "CPU"))


async def measure(run: Run) -> None:
    head(run)
    tables = run.size(TABLES, quick=100)
    outcomes = {age: await play(run, tables, old_boards=age == "old") for age in ("new", "old")}
    for age, outcome in outcomes.items():
        name = f"{age} boards"
        run.target(f"{name}: share true within 3 s", outcome.true_share, "at least", TRUE_SHARE)
        run.target(f"{name}: global calls an action", outcome.global_calls, "at most", GLOBAL_CALLS)
        run.target(f"{name}: replies past their deadline", outcome.late, "at most", 0)
