"""Saving, listing, exporting and emptying a bestiary.

No table's lock is taken, since no table changes. Run whatever writes as a heavy command, of which
a member has one at a time.
"""

import asyncio
import io
import zipfile
from typing import NamedTuple

from bot.model import limits
from bot.model.bestiary import BestiaryName
from bot.model.errors import Answer, Refusal
from bot.model.ledger import Entry
from bot.model.messages import say
from bot.model.records import Monster
from bot.model.spelling import spell
from bot.play.bestiary import searching
from bot.play.bestiary.searching import keeper_of
from bot.play.engine.referee import action, query
from bot.play.engine.turn import Turn
from bot.play.finding import choosing
from bot.play.roster import monsters
from bot.readers.sheets import bestiary_file
from bot.readers.sheets.bestiary_model import ReadBestiary
from bot.store import bestiaries
from bot.store.errors import StorageError
from bot.words.sheets import GAMES

PAGE = 60
_FILE = "storyfate-bestiary"


class Growth(NamedTuple):
    """What Save does, and how many that leaves."""

    new: int
    updated: int
    total: int


class Page(NamedTuple):
    listed: list[BestiaryName]
    start: int
    total: int


@query
async def may_fill(turn: Turn, who: str | None = None, hidden: bool = False) -> None:
    """Before any file is read, so that a refusal is quick."""
    turn.require_gm("keep a bestiary")
    if who or hidden:
        raise Refusal("A bestiary takes every creature in the file. Leave out who and hidden.")


@query
async def growth(turn: Turn, read: ReadBestiary) -> Growth:
    await may_fill().run(turn)
    kept, words = await size().run(turn), {each.words for each in read.listed}
    known = {each[:2] for each in await bestiaries.called(turn.store, keeper_of(turn), words)}
    new = sum(each[:2] not in known for each in read.listed)
    if kept + new > limits.BESTIARY_CREATURES:
        raise Refusal(
            "A bestiary holds {most:,} creatures. Yours has {kept:,}, and that file would add "
            "{new:,}. Import fewer, or make room from /monster list.",
            most=limits.BESTIARY_CREATURES,
            kept=kept,
            new=new,
        )
    return Growth(new, len(read.listed) - new, kept + new)


@query
async def save(turn: Turn, read: ReadBestiary) -> Growth:
    """In short transactions, between which other servers commit. Each creature is kept whole."""
    result, done = await growth(read).run(turn), 0
    try:
        for batch in read.unpacked():
            await bestiaries.keep(turn.store, keeper_of(turn), batch)
            done += len(batch)
    except StorageError as error:
        if not done:
            raise
        raise Refusal(
            "Only {done:,} of the {all:,} were saved, because {cause}. Tell the bot's host, and "
            "press Save again for the rest.",
            done=done,
            all=len(read.listed),
            cause=error.cause,
        ) from None
    return result


@query
async def size(turn: Turn) -> int:
    return await bestiaries.count(turn.store, keeper_of(turn))


@query
async def beside_the_tables(turn: Turn) -> tuple[list[Monster], int]:
    """The table's monsters, and how many the bestiary has."""
    return await monsters.listing().run(turn), await size().run(turn)


@query
async def page(turn: Turn, start: int = 0) -> Page:
    """It is the caller's own, so they need be no table's GM any more."""
    total = await size().run(turn)
    start = max(0, min(start, (total - 1) // PAGE * PAGE))
    return Page(await bestiaries.listed(turn.store, keeper_of(turn), start, PAGE), start, total)


@query
async def remove(turn: Turn, name: str) -> BestiaryName:
    """Part of a name is confirmed, since nothing undoes this."""
    whole = (await searching.by_words(turn, [name])).get(spell(name).words, [])
    found = whole or await searching.resembled(turn, name, choosing.MOST_OFFERED)
    if not found:
        raise Refusal("Your bestiary has no “{name}”. /monster list shows what it has.", name=name)
    if len(whole) != 1:
        by_value = {f"{each.system}:{each.words}": each for each in found}
        offered = [Answer(with_game(each), value) for value, each in by_value.items()]
        prompt = say("Which one is to leave your bestiary?")
        found = [by_value[turn.ask(choosing.topic(name), prompt, offered)]]
    await bestiaries.remove(turn.store, keeper_of(turn), found)
    return found[0]


@action
async def remove_from_table(turn: Turn, name: str) -> Entry:
    """Autocomplete offers the bestiary's too, and Wolf must not be taken for a Dire Wolf."""
    if not turn.monster_names().exact(name) and await searching.by_words(turn, [name]):
        raise Refusal(
            "{name} is in your bestiary, and not at this table. To remove it from there, set "
            "bestiary to True.",
            name=name,
        )
    return await monsters.remove(name).run(turn)


@query
async def empty(turn: Turn, agreed: int | None = None) -> int:
    """`agreed` is how many the question named, since its button may be pressed much later."""
    listed = await bestiaries.listed(turn.store, keeper_of(turn))
    if agreed is not None and len(listed) > agreed:
        raise Refusal(
            "Your bestiary has grown since that question, so nothing was removed. Use /monster "
            "list again."
        )
    await bestiaries.remove(turn.store, keeper_of(turn), listed)
    return len(listed)


@query
async def export(turn: Turn, upload_limit: int) -> tuple[str, bytes]:
    """A file's name and content. A large one is zipped, which an import takes as it is."""
    async with turn.store.room_for_bulk(large=await size().run(turn) > PAGE):
        if not (creatures := await bestiaries.creatures(turn.store, keeper_of(turn))):
            raise Refusal("Your bestiary is empty. /sheet import fills it.")
        data = await asyncio.to_thread(bestiary_file.write, creatures)
        if len(data) < min(upload_limit, limits.SHEET_BYTES) // 2:
            return f"{_FILE}.json", data
        return f"{_FILE}.zip", await asyncio.to_thread(_zipped, data)


def with_game(listed: BestiaryName) -> str:
    return f"{listed.name} ({GAMES[listed.system]})" if listed.system else listed.name


def _zipped(data: bytes) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(f"{_FILE}.json", data)
    return file.getvalue()
