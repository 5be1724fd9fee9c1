"""`/privacy forget`: erasing a member while everyone else's dice still add up."""

import asyncio
from collections.abc import Collection, Iterator
from itertools import chain

from bot.model import keys
from bot.model.records import Character, Claim, JoinRequest, Nickname, Record, Seat
from bot.play.amend.erasure.footprint import FORMER_CHARACTER, Footprint
from bot.play.amend.erasure.searching import footprint_at, own_characters, places_holding
from bot.play.bestiary import keeping
from bot.play.engine.referee import query, server_action
from bot.play.engine.turn import Turn
from bot.play.roster.npcs import keep_rolls_made_as_label
from bot.store import write_ahead_log
from bot.store.archive import Archive, traces_name
from bot.store.slices import Stored


@query
async def servers_holding(turn: Turn) -> list[int]:
    return list(await places_holding(turn, everywhere=True))


@server_action
async def forget(turn: Turn) -> None:
    """Erase the caller from this server. Numbers stay, so every pool still equals its ledger."""
    # Half of an earlier erasure may no longer say whose it was.
    await turn.store.backlog.settle(turn.server.id)
    await keeping.empty().run(turn)
    own = own_characters(turn.server, turn.member_id)
    for table_id in (await places_holding(turn, everywhere=False)).get(turn.server.id, ()):
        await _erase_at(await turn.visit(table_id), own)
    for character in own:
        blank = Character(character.id, FORMER_CHARACTER, "", only_at=character.only_at)
        turn.change(blank, deleted=True)
    for character in turn.server.all(Character):
        if character.made_by == turn.member_id:
            turn.change(character, made_by="")


@query
async def clear_old_pages(turn: Turn) -> None:
    """For once `forget` is on the disk."""
    await asyncio.to_thread(write_ahead_log.empty, turn.store.database.path)


async def _erase_at(turn: Turn, own: list[Character]) -> None:
    archive, footprint = await footprint_at(turn, turn.server.id, turn.state.id, own)
    await _part_labels_from_npcs(turn, footprint)
    live = list(turn.state)
    erased = await asyncio.to_thread(lambda: [footprint.erase(record) for record in live])
    for record, blank in zip(live, erased, strict=True):
        _erase_record(turn, record, blank, footprint)
    history = _erased_history(archive, footprint, {(type(each), each.id) for each in live})
    first = await asyncio.to_thread(next, history, None)
    # Undo keeps old values of whatever was changed, which may be theirs.
    touched = first or turn.state.changes()
    if touched or await traces_name(turn.store, turn.state.id, turn.member_id):
        rewritten = chain([first] if first else [], history)
        turn.bulk_writes = [await turn.store.backlog.rewrite(turn.table, rewritten)]
        # Nothing says who typed a nickname, and a GM is only asked again.
        for nickname in turn.state.all(Nickname):
            turn.remove(nickname)


async def _part_labels_from_npcs(turn: Turn, footprint: Footprint) -> None:
    """A label's rolls are an NPC's only while the two have one name (G5)."""
    for roll in turn.open_rolls():
        if (npc := turn.promoted(roll.owner)) and any(map(footprint.touches, (npc, roll))):
            await keep_rolls_made_as_label(turn, turn.npc(npc))


def _erased_history(
    archive: Archive, footprint: Footprint, done: Collection[object]
) -> Iterator[Stored]:
    past = (each for each in archive.game.state if (type(each), each.id) not in done)
    history: Iterator[Stored] = chain(past, archive.ledger)
    return (new for old in history if (new := footprint.erase(old)) != old)


def _erase_record(turn: Turn, record: Record, erased: Record, footprint: Footprint) -> None:
    if isinstance(record, JoinRequest) and erased != record:
        turn.remove(record)
    elif isinstance(record, Claim) and record.who.key in footprint.pools:
        turn.change(erased, status="lapsed")
    elif isinstance(record, Seat) and keys.pc(record.id) in footprint.pools:
        turn.change(record, present=False)
    elif erased != record:
        if erased.id != record.id:
            turn.remove(record)
        turn.put(erased)
