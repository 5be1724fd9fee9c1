"""How long another server waits while one member sends their costliest commands all at once."""

import asyncio
import time
from collections.abc import Callable

from benchmarks import crowd
from benchmarks.crowd import name
from benchmarks.load import latency, serving, settle
from benchmarks.report import Run
from bot.model import limits
from tests.wire.discord_server import DiscordServer
from tests.wire.interactions import Interaction
from tests.wire.members import Member
from tests.wire.process import BotProcess
from tests.wire.tables import Table

LONGEST_WAIT_SECONDS = 0.5
PROBE_SECONDS = 0.02
PATIENCE = 600
FEW = 50
BURST = limits.COMMAND_BURST
# Every part could be any of the hundred named rolls.
LIKE_NAMES = ";".join(["k a"] * 50)
WORST_DICE = "900d10000rr<9000e>1mi3000ma7000kh899dl1"
FIFTY_ATTACKS = ", ".join(["Ana"] * limits.ACTION_LINES)

# From a member, and which of the flood it is.
Send = Callable[[Member, int], Interaction]

USUAL_TABLE: dict[str, tuple[int, Send]] = {
    "/roll of 50 like names": (FEW, lambda who, _: who.slash("roll", dice=LIKE_NAMES)),
    "the same, a whole burst": (BURST, lambda who, _: who.slash("roll", dice=LIKE_NAMES)),
    "keystrokes of it": (BURST, lambda who, _: _keystroke(who, LIKE_NAMES[: limits.LOOKUP_LENGTH])),
    "keystrokes that are too long": (BURST, lambda who, _: _keystroke(who, LIKE_NAMES)),
    "/roll of the worst dice": (BURST, lambda who, _: who.slash("roll", dice=WORST_DICE)),
    "/roll of 50 attacks": (300, lambda who, _: who.slash("roll", dice="d20", on=FIFTY_ATTACKS)),
    "plain rolls": (BURST, lambda who, _: who.slash("roll", dice="d20")),
    "the hardest /odds": (BURST, lambda who, _: who.slash("odds", dice=500, gap=5_250, die=20)),
    "/table export": (FEW, lambda who, _: who.slash("table export")),
}
EVERY_LIMIT: dict[str, tuple[int, Send]] = {
    "/pending": (FEW, lambda who, _: who.slash("pending")),
    "/session board": (FEW, lambda who, _: who.slash("session board")),
    "/history": (FEW, lambda who, _: who.slash("history")),
    "/server roster": (FEW, lambda who, _: who.slash("server roster")),
    "a mistyped name": (FEW, lambda who, n: who.slash("session join", character=name("Sri", n))),
    "/fate award to everyone": (FEW, lambda who, _: who.slash("fate award", to="everyone")),
    "/gm undo": (FEW, lambda who, _: who.slash("gm undo")),
}


async def longest_wait(other: Table, member: Member, count: int, send: Send) -> float:
    sent = [send(member, n) for n in range(count)]
    waits = []
    async with asyncio.timeout(PATIENCE):
        while not waits or not all(map(_is_over, sent)):
            # They take turns, so that none of them is throttled.
            player = other.players[len(waits) % len(other.players)]
            waits.append(await latency(player.slash("roll", dice="d20")))
            await asyncio.sleep(PROBE_SECONDS)
    return max(waits)


def _is_over(sent: Interaction) -> bool:
    """A flood's own keystrokes may wait past Discord's deadline, and then get no answer."""
    is_late = sent.callback is None and time.perf_counter() - sent.sent_at > sent.deadline
    return sent.answered.is_set() or is_late


async def flood(run: Run, title: str, other: Table, who: Member, count: int, send: Send) -> None:
    count = run.size(count, quick=min(count, FEW))
    wait = await longest_wait(other, who, count, send)
    run.target(f"{count:,} × {title}", wait, "under", LONGEST_WAIT_SECONDS)


async def measure(run: Run) -> None:
    run.note("The longest wait for a roll on another server, in seconds. At a usual table:")
    async with serving(run.folder / "floods") as bot:
        for title, (count, send) in USUAL_TABLE.items():
            noisy, other = Table.gather(bot.discord), Table.gather(bot.discord, players=5)
            await asyncio.gather(noisy.start(), other.start())
            for n in range(limits.NAMED_ROLLS):
                await noisy.gm.slash("sheet add", who="Ana", name=f"k a{n} like", dice="+1")
            await settle(bot)
            await flood(run, title, other, noisy.ana, count, send)

    run.note("On a server that is at every limit:")
    async with DiscordServer() as discord:
        noisy, other = Table.gather(discord, players=2), Table.gather(discord, players=5)
        bot = BotProcess(discord, run.folder / "flood-at-the-limits")
        await crowd.build(bot.database, noisy)
        async with bot:
            await other.start()
            for title, (count, send) in EVERY_LIMIT.items():
                await flood(run, title, other, noisy.gm, count, send)
            await flood(run, "an edit at the most tables", other, noisy.ana, 10, _edit)


def _keystroke(who: Member, typed: str) -> Interaction:
    return who.autocomplete("roll", "dice", dice=typed)


def _edit(who: Member, n: int) -> Interaction:
    return who.slash("character edit", character=name("Sir", 1), level=6 + n)
