"""A usual 5e table between two sessions, or one that is some times its size."""

from collections.abc import Awaitable, Callable, Sequence
from itertools import cycle, islice
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from benchmarks.everything.metered import fixed_die
from benchmarks.vault import invented_names
from bot.model.records import Member
from bot.model.snowflakes import milliseconds
from bot.play.bestiary import keeping
from bot.play.combat import battles, hit_points, turns
from bot.play.engine.caller import Caller
from bot.play.engine.referee import Referee, Request
from bot.play.fate import awards, boosts
from bot.play.rolls import rolling
from bot.play.roster import npcs, saved_rolls, sheets
from bot.play.sheet_import import saving
from bot.play.sheet_import.reading import FileReader
from bot.play.sheet_import.targets import Into, Target
from bot.play.table import sessions, tables
from bot.readers.sheets.bestiary_model import ReadBestiary
from bot.readers.sheets.model import ImportedCreature
from bot.store.database import Database
from bot.store.store import Store
from tests.support.fifth_edition_blocks import DRAKE_2024
from tests.support.sheet_forms import beyond_pdf
from tests.support.zips import zipped
from tests.wire.tables import NAMES, Table
from tests.wire.world import snowflake

PLAYERS = len(NAMES)
KINDS = ("Goblin", "Hound", "Ogre", "Drake")
OF_EACH_KIND = 2
NPCS = ("Warlord", "Seer")
BESTIARY = 300
SESSIONS = 5
# Each is a player's attack, a fate die, a monster's attack, an award and the next turn.
EXCHANGES = 24

# Beside those that are imported.
_PLAYERS_ROLLS: dict[str, dict[str, Any]] = {
    "Bless": {"gives": "+1d4 attacks saves, concentration", "rounds": "10"},
    "Fireball": {"dice": "8d6 fire", "save": "Dex 15 half"},
    "Smite": {"dice": "2d8 radiant", "kind": "damage"},
}

Do = Callable[[Member, Request[Any]], Awaitable[Any]]


class Cast(NamedTuple):
    players: list[str]
    kinds: list[str]
    npcs: list[str]

    @classmethod
    def of(cls, times: int) -> "Cast":
        # From the far end of those that the bestiary takes its names from.
        spare = (name.replace(" ", "") for name in invented_names()[::-7])
        usual = (NAMES, KINDS, NPCS)
        return cls(*([*each, *islice(spare, len(each) * (times - 1))] for each in usual))

    @property
    def foes(self) -> str:
        return _some_of_each(self.kinds)

    @property
    def half_the_foes(self) -> str:
        return ", ".join(f"{kind} 1" for kind in self.kinds)


def _some_of_each(kinds: Sequence[str]) -> str:
    return ", ".join(f"{OF_EACH_KIND} {kind}" for kind in kinds)


async def build(path: Path, people: Table, times: int) -> None:
    database = await Database.open(path)
    referee = Referee(Store(database), fixed_die)

    async def do(member: Member, request: Request[Any]) -> Any:
        id, channel = snowflake(), people.channel
        caller = Caller(channel.guild.id, member, (channel.id,), "table", id, milliseconds(id))
        return (await referee.run(caller, request))[1]

    cast, gm = Cast.of(times), Member(str(people.gm.id), people.gm.name)
    players = [Member(str(people.gm.id + n), name) for n, name in enumerate(cast.players, 1)]
    try:
        await do(gm, sessions.start())
        await do(gm, tables.settings(system="5e"))
        await _bring_in_sheets(do, gm, players, cast)
        await _fill_bestiary(do, gm, invented_names()[: BESTIARY * times])
        for session in range(SESSIONS * times):
            if session:
                await do(gm, sessions.start())
            await _play_a_session(do, gm, players)
    finally:
        await database.close()


async def _bring_in_sheets(do: Do, gm: Member, players: list[Member], cast: Cast) -> None:
    hero, beast = await _read(beyond_pdf()), await _read(DRAKE_2024.encode())

    async def add(by: Member, into: Into, name: str, defences: str) -> None:
        creature, rolls = (hero, _PLAYERS_ROLLS) if into == "character" else (beast, {})
        creature = replace(creature, name=name, level=5, alignment="LG")
        await do(by, saving.save(saving.Choice(creature, name, Target(into, 0))))
        # So that nobody falls.
        await do(by, sheets.edit(name, max_hp=900, defences=defences))
        for title, options in rolls.items():
            await do(by, saved_rolls.add(title, who=name, **options))

    for player in players:
        await add(player, "character", player.name, "resist poison")
    for kind in cast.kinds:
        await add(gm, "monster", kind, "resist fire")
    for name in cast.npcs:
        await add(gm, "npc", name, "immune poison")
    await do(gm, npcs.edit("Seer", hidden=True))


async def _fill_bestiary(do: Do, gm: Member, names: list[str]) -> None:
    notes = {f"{name}.md": DRAKE_2024.replace("Cinder Drake", name) for name in names}
    await do(gm, keeping.save(await read_bestiary(zipped(notes))))


async def read_bestiary(vault: bytes) -> ReadBestiary:
    return await FileReader().read_bestiary(*_upload(vault))


async def _play_a_session(do: Do, gm: Member, players: list[Member]) -> None:
    await do(gm, battles.start(_some_of_each(KINDS)))
    await do(gm, turns.roll_initiative())
    for player, kind in islice(zip(cycle(players), cycle(KINDS)), EXCHANGES):
        await do(player, rolling.roll("longsword", on=f"{kind} 1"))
        await do(player, boosts.spend())
        await do(gm, rolling.roll("bite", npc=f"{kind} 2", on=player.name))
        await do(gm, awards.award(player.name, 1, "Role-play"))
        await do(gm, turns.next_turn())
    await do(gm, hit_points.change("full", "everyone"))
    await do(gm, sessions.end())


async def _read(data: bytes) -> ImportedCreature:
    return (await FileReader().read(*_upload(data))).creatures[0].unpacked()


def _upload(data: bytes) -> tuple[int, Callable[[], Awaitable[bytes]]]:
    async def download() -> bytes:
        return data

    return len(data), download
