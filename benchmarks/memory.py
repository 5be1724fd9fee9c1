"""The bot's resident memory: idle, with 1,000 tables in a fight, and as those play on."""

from pathlib import Path

import psutil

from benchmarks.everything.campaign import read_bestiary
from benchmarks.fights import PLAYERS, Fight
from benchmarks.load import for_each, serving, settle
from benchmarks.report import Run
from benchmarks.vault import invented_names, vault
from bot.model.records import Member
from bot.model.snowflakes import milliseconds
from bot.play.bestiary import keeping
from bot.play.engine.caller import Caller
from bot.play.engine.dice import system_roller
from bot.play.engine.referee import Referee
from bot.play.table import tables
from bot.store.database import Database
from bot.store.store import Store
from tests.wire.discord_server import DiscordServer
from tests.wire.process import BotProcess
from tests.wire.tables import accepted
from tests.wire.world import snowflake

BESTIARY = 100
COMMANDS_PER_ROUND = 4 * PLAYERS + 2
ROUNDS = 5
BOUND, FLAT = 1.6, 1.05


async def fill_bestiaries(path: Path, fights: list[Fight]) -> None:
    """The vault is read once, and not by a process for each GM."""
    read, database = await read_bestiary(vault(BESTIARY)), await Database.open(path)
    referee = Referee(Store(database), system_roller)
    try:
        for gm in (fight.table.gm for fight in fights):
            id, member = snowflake(), Member(str(gm.id), gm.name)
            caller = Caller(gm.channel.guild.id, member, (gm.channel.id,), "", id, milliseconds(id))
            await referee.run(caller, tables.new("Table"))
            await referee.run(caller._replace(interaction_id=0), keeping.save(read))
    finally:
        await database.close()


async def begin(fight: Fight) -> None:
    await fight.begin()
    await fight.enchant()
    gm, name = fight.table.gm, invented_names()[BESTIARY // 2]
    assert (await gm.autocomplete("battle add", "combatants", combatants=name[:5])).choices
    await accepted(gm.slash("battle add", combatants=f"2 {name}"))


async def play_round(fight: Fight) -> None:
    gm = fight.table.gm
    await fight.table.award(1)
    for player in fight.table.players:
        await accepted(fight.attack())
        card = await accepted(player.slash("roll", dice="d20+5", label="Climb", kind="check"))
        await accepted(player.click(card, "Add fate die"))
        await accepted(gm.slash("battle next"))
    await accepted(fight.volley())


def weigh(run: Run, bot: BotProcess, when: str) -> float:
    mebibytes = psutil.Process(bot.pid).memory_info().rss / 2**20
    run.note(f"{mebibytes:6.1f} MiB {when}")
    return mebibytes


async def measure(run: Run) -> None:
    async with serving(run.folder / "idle") as bot:
        await settle(bot)
        idle = weigh(run, bot, "idle, in no server")
    async with DiscordServer() as discord:
        bot = BotProcess(discord, run.folder / "memory")
        fights = [Fight(discord) for _ in range(run.size(1_000, quick=100))]
        await fill_bestiaries(bot.database, fights)
        async with bot:
            await settle(bot)
            await for_each(fights, begin)
            # Fills the caches, which are meant to grow.
            await for_each(fights, play_round)
            sizes = [weigh(run, bot, f"with {len(fights):,} tables in a fight")]
            step = len(fights) * COMMANDS_PER_ROUND
            for _ in range(ROUNDS):
                discord.rest.calls.clear()
                await for_each(fights, play_round)
                sizes.append(weigh(run, bot, f"after {step * len(sizes):,} more commands"))

    run.target(f"{len(fights):,} tables / idle", max(sizes) / idle, "at most", BOUND)
    run.target(f"after {step * ROUNDS:,} commands / before", sizes[-1] / sizes[0], "at most", FLAT)
