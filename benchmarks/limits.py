"""The longest that one command holds the event loop, on a server that is at every limit."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

from benchmarks import crowd, watched
from benchmarks.crowd import name, words
from benchmarks.report import Run
from bot.model import limits
from tests.wire.discord_server import DiscordServer
from tests.wire.interactions import Interaction
from tests.wire.members import Member
from tests.wire.process import BotProcess
from tests.wire.tables import Table
from tests.wire.traffic import passes_check
from tests.wire.world import Message

LONGEST_HOLD_MILLISECONDS = 50
# Cards are redrawn after the reply.
TIDYING_SECONDS = 0.15
LARGE_ENTRIES = 100
# On each of the open rolls.
SPENDS = {"two spends": 2, "the most spends": limits.STEPS_PER_ROLL - 4}
HEAVY_DICE = ("1000d10000kh500", "900d10000rr<9000e>1mi3000ma7000kh899dl1", "+".join(["d6"] * 67))
# How the button begins that goes ahead, for the commands that ask first.
_ANSWERS = {"session end": "End the session", "character delete": "Delete"}

HERO, LORD, ORC = name("Sir", 1), name("Lord", 998), name("Orc", 999)
STRANGER = name("Sir", 5_000)


@dataclass
class Watch:
    bot: BotProcess
    table: Table
    holds: list[tuple[float, str]] = field(default_factory=list)
    longest_shared: float = 0

    async def during(self, what: str, sent: Interaction) -> Interaction:
        await sent
        await asyncio.sleep(TIDYING_SECONDS)
        own, shared = await watched.longest_holds(self.bot)
        self.holds.append((own * 1000, what))
        self.longest_shared = max(self.longest_shared, shared)
        return sent

    async def do(self, member: Member, command: str, note: str = "", /, **options: Any) -> Message:
        sent = await self.during(f"/{command} {note}".strip(), member.slash(command, **options))
        if answer := _ANSWERS.get(command) and _button(sent.reply, _ANSWERS[command]):
            sent = await self.during(
                f"/{command} {note}, confirmed", member.click(sent.reply, answer)
            )
        reply = sent.followups[0] if answer and sent.followups else sent.reply
        assert not _is_refusal(reply), (command, reply.text)
        return reply

    async def refuse(self, member: Member, command: str, note: str, /, **options: Any) -> None:
        sent = await self.during(f"/{command} {note}, refused", member.slash(command, **options))
        assert _is_refusal(sent.reply) and "went wrong" not in sent.reply.text, sent.reply.text

    async def do_and_undo(self, member: Member, command: str, note: str = "", /, **o: Any) -> None:
        reply = await self.do(member, command, note, **o)
        assert not _button(reply, "Cancel"), (command, reply.text)
        await self.do(self.table.gm, "gm undo", f"of /{command} {note}")

    async def restart(self) -> None:
        await self.bot.kill()
        await self.bot.start()
        await watched.longest_holds(self.bot)


def _button(reply: Message, start: str) -> str:
    labels = (each.get("label", "") for row in reply.components for each in row["components"])
    return next((label for label in labels if label.startswith(start)), "")


def _is_refusal(reply: Message) -> bool:
    return reply.private and not (reply.embeds or reply.components or reply.files)


async def first_lookups(watch: Watch) -> None:
    """Nothing is cached or indexed after a restart, and a rename drops the index."""
    gm, ana = watch.table.gm, watch.table.ana
    typo = STRANGER.replace("Sir", "Sri")
    await watch.refuse(gm, "session join", "mistyped, after a restart", character=typo)
    await watch.restart()
    typing = gm.autocomplete("session join", "character", character="xqz")
    await watch.during("A keystroke after a restart", typing)
    await watch.restart()
    await watch.do(gm, "roll", "after a restart", dice="d20", npc="Wyvern")
    await watch.do(ana, "character edit", "rename", character=name("Sir", 9_999), name="Mira")
    await watch.refuse(gm, "session join", "mistyped, after a rename", character=typo)


async def lookups(watch: Watch) -> None:
    gm, ana = watch.table.gm, watch.table.ana
    # Discord itself refuses one that is longer than the option allows.
    texts = {
        "6,000 letters": "é" * 6_000,
        "many words": "a é " * 25,
        "mistyped": f"x{STRANGER[2:]}",
    }
    for note, text in texts.items():
        await watch.refuse(ana, "roll", note, dice="d20", character=text)
        await watch.refuse(ana, "character edit", note, character=text, level=2)
        await watch.refuse(gm, "fate award", note, to=text)
        await watch.refuse(gm, "npc remove", note, npc=text)
        await watch.refuse(gm, "gm close", note, roll=text)
        await watch.refuse(gm, "history", note, character=text)
        await watch.refuse(gm, "attack delete", note, name=text)
        await watch.refuse(gm, "table link", note, table=text)
    await watch.do(gm, "fate award", "part of every name", to="Sir")
    await watch.do(gm, "session join", "part of every name", character="Sir")
    await watch.do(gm, "roll", "part of every name", dice="d20", npc="Ancient")


async def keystrokes(watch: Watch) -> None:
    """Every option that autocompletes, as Discord was told of them."""
    for top in list(watch.bot.discord.rest.commands.values()):
        subcommands = [each for each in top.get("options", ()) if each["type"] == 1]
        for spec in subcommands or [top]:
            command = f"{top['name']} {spec['name']}" if subcommands else top["name"]
            for option in (o["name"] for o in spec.get("options", ()) if o.get("autocomplete")):
                for member in (watch.table.gm, watch.table.ana):
                    for text in ("", "s", "honourable anceint xq"):
                        sent = await member.autocomplete(command, option, **{option: text})
                await watch.during(f"A keystroke in /{command} {option}:", sent)


async def reading(watch: Watch) -> None:
    gm, ana = watch.table.gm, watch.table.ana
    for member, note in ((gm, "by a GM"), (ana, "by a player")):
        for command in ("pending", "session board", "npc list", "character list", "fate pool"):
            await watch.do(member, command, note)
        for command in ("history", "table gm", "table settings", "help"):
            await watch.do(member, command, note)
    await watch.do(gm, "attack list")
    await watch.do(ana, "odds", "for 500 dice", dice=500, gap=5_250, die=20)


async def rolling(watch: Watch) -> None:
    gm, (ana, bram) = watch.table.gm, watch.table.players
    most = limits.DICE_AT_ONCE
    await watch.do_and_undo(gm, "fate spend", "for a new label", npc="Basilisk")
    await watch.do_and_undo(gm, "fate spend", "on an open roll", npc=ORC)
    await watch.do_and_undo(bram, "gm fumble", on=name("Orc", 600))
    await watch.do(gm, "roll", "for a hidden NPC", dice="d20", npc=name("Lord", 1))
    for dice in HEAVY_DICE:
        await watch.do(ana, "roll", dice[:20], dice=dice)
    await watch.refuse(ana, "roll", "of 6,000 brackets", dice="(" * 6_000)
    await watch.do(ana, "roll", "d20", dice="d20", label=words(200), target=10_000)
    for _ in range(4):
        await watch.do(ana, "fate spend", "of 1,000 dice", dice=most)
    await watch.do(gm, "gm fumble", "on a player", on=HERO)
    await watch.do(ana, "fate counter")
    await watch.do(bram, "fate heal", "with 1,000 dice", to=HERO, dice=most)
    await watch.do(ana, "story", dice=1, action=words(200))
    await watch.do(gm, "gm attack", name=name("Bite", 7), on=HERO, ac=10, npc=LORD)
    await watch.do(gm, "gm resolve")
    await watch.do(gm, "gm reveal")
    await watch.do(ana, "fate claim", trigger="good", note=words(200))
    await watch.do_and_undo(gm, "fate award", "to everyone", to="everyone", dice=most)
    await watch.do_and_undo(gm, "table settings", "changed", roll_window="anyone")
    await watch.do(gm, "table settings", "changed", roll_window="anyone")
    await watch.do_and_undo(ana, "roll", "that closes every other", dice="d20")
    await watch.do(gm, "table settings", "changed", roll_window="own")


async def editing(watch: Watch) -> None:
    gm, (ana, bram) = watch.table.gm, watch.table.players
    everywhere = "seated at the most tables"
    await watch.do(bram, "character edit", "level", character=name("Sir", 2), level=6)
    await watch.do_and_undo(ana, "character edit", f"level, {everywhere}", character=HERO, level=6)
    await watch.do_and_undo(ana, "character edit", f"name, {everywhere}", character=HERO, name="Io")
    await watch.do(ana, "character create", name="Newcomer")
    await watch.refuse(ana, "character create", "past the limit", name="Latecomer")
    await watch.do_and_undo(bram, "session leave")
    await watch.do_and_undo(gm, "session join", character=STRANGER)
    await watch.do_and_undo(gm, "npc add", name=ORC, level=3, alignment="CE", hidden=True)
    await watch.do_and_undo(gm, "npc edit", "name", npc=LORD, name="Zebedee")
    await watch.do_and_undo(gm, "npc remove", npc=LORD)


async def fighting(watch: Watch) -> None:
    gm, ana = watch.table.gm, watch.table.ana
    new = ", ".join(
        f"Imp from some far distant wholly other plane {n + 1}" for n in range(crowd.FOES)
    )
    await watch.do_and_undo(gm, "battle start", "with 100 new foes", combatants=new)
    short = ",".join(f"Q{n}" for n in range(1_200))
    await watch.refuse(gm, "battle start", "with 1,200 foes", combatants=short)
    known = ", ".join(name("Lord", n) for n in range(crowd.FOES))
    await watch.do(gm, "battle start", "with 100 NPCs", combatants=known)
    await watch.do(ana, "fate ac")
    await watch.do_and_undo(gm, "battle round")
    await watch.do_and_undo(gm, "battle remove", "everyone", combatants="everyone")
    await watch.do_and_undo(gm, "battle end")


async def ending(watch: Watch) -> None:
    gm, ana = watch.table.gm, watch.table.ana
    for _ in range(LARGE_ENTRIES):
        await gm.slash("fate award", to="everyone")
    await watch.refuse(gm, "gm undo", "of the session's start", entry="2")
    await watch.do(ana, "history", "of large entries")
    await watch.do_and_undo(gm, "session end")
    await watch.do(gm, "session end")
    await watch.do_and_undo(gm, "session start")
    await watch.do(gm, "session start")
    await watch.do(ana, "table export", "by a player")
    await watch.do(ana, "character delete", "seated at the most tables", character=HERO)
    asked = await watch.do(ana, "privacy forget")
    await watch.during("Forget me, at the most tables", ana.click(asked, "Forget me"))
    asked = await watch.do(gm, "table delete")
    await watch.during("Delete table", gm.click(asked, "Delete table"))


SCENES: tuple[Callable[[Watch], Awaitable[None]], ...] = (
    first_lookups,
    lookups,
    keystrokes,
    reading,
    rolling,
    editing,
    fighting,
    ending,
)


async def measure(run: Run) -> None:
    for number, (title, spends) in enumerate(list(SPENDS.items())[: run.size(2, quick=1)]):
        run.note(f"Every limit at once, with {title} on each open roll. Longest hold, ms:")
        async with DiscordServer() as discord:
            table = Table.gather(discord, players=2)
            bot = BotProcess(discord, run.folder / f"limits-{number}", command=watched.COMMAND)
            await crowd.build(bot.database, table, spends)
            async with bot:
                await watched.longest_holds(bot)
                for scene in SCENES:
                    watch = Watch(bot, table)
                    await scene(watch)
                    _report(run, scene.__name__.replace("_", " "), watch.holds)
                    run.note(f"  counting other threads, {watch.longest_shared * 1000:.0f}")
                await passes_check(bot)


def _report(run: Run, scene: str, holds: list[tuple[float, str]]) -> None:
    """Every miss, or else the longest."""
    run.note(f"{scene}: {len(holds)} measured, median {sorted(holds)[len(holds) // 2][0]:.0f}")
    for hold, what in [each for each in holds if each[0] > LONGEST_HOLD_MILLISECONDS] or [
        max(holds)
    ]:
        run.target(f"  {what}", hold, "at most", LONGEST_HOLD_MILLISECONDS)
