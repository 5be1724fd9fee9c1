"""Giving a member their data, and erasing it while everyone else's dice still add up."""

import asyncio
import io
from collections.abc import Collection, Iterator
from itertools import chain

import msgspec
from msgspec.structs import replace

from bot.game.secrecy import may_see, roll_for_players
from bot.model import keys
from bot.model.records import (
    Attack,
    Character,
    Check,
    Claim,
    JoinRequest,
    Monster,
    Nickname,
    Npc,
    Record,
    Roll,
    Seat,
)
from bot.model.state import State
from bot.play.engine.referee import query, server_action
from bot.play.engine.turn import Turn
from bot.play.roster.npcs import keep_rolls_made_as_label
from bot.play.transfer.exporting import without_secrets
from bot.play.transfer.member_data import FORMER_CHARACTER, Footprint
from bot.play.transfer.packing import File, pack
from bot.store import write_ahead_log
from bot.store.archive import (
    LONG_LEDGER,
    Archive,
    places_naming,
    read_archive,
    traces_name,
    undone_seats,
)
from bot.store.slices import Stored
from bot.words.details import with_detail


@query
async def export(turn: Turn, everywhere: bool, upload_limit: int) -> list[File]:
    store = turn.store
    places = await _places(turn, everywhere)
    entries = sum([(await store.tables.get(id)).last_entry for id in chain(*places.values())])
    servers = []
    async with store.room_for_bulk(large=entries > LONG_LEDGER):
        for server_id, table_ids in places.items():
            server = await store.servers.get(server_id)
            own = _characters(server, turn.member_id)
            tables = []
            for table_id in table_ids:
                archive, footprint = await _trace(turn, server_id, table_id, own)
                if found := await asyncio.to_thread(_own_data, archive, footprint):
                    tables.append(found)
            made = [each.name for each in server.all(Character) if each.made_by == turn.member_id]
            # Who made a character for them is another member's data.
            own = [replace(each, made_by="") for each in own]
            held = {"characters": own, "made_for_others": made, "tables": tables}
            servers.append({"server": str(server_id), **held})
        data = {"member": turn.member_id, "servers": servers}
        return await asyncio.to_thread(_write, data, upload_limit)


@query
async def servers_holding(turn: Turn) -> list[int]:
    return list(await _places(turn, everywhere=True))


@server_action
async def forget(turn: Turn) -> None:
    """Erase the caller from this server. Numbers stay, so every pool still equals its ledger."""
    # Half of an earlier erasure may no longer say whose it was.
    await turn.store.backlog.settle(turn.server.id)
    own = _characters(turn.server, turn.member_id)
    for table_id in (await _places(turn, everywhere=False)).get(turn.server.id, ()):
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


async def _places(turn: Turn, everywhere: bool) -> dict[int, list[int]]:
    if not everywhere:
        return await places_naming(turn.store, turn.member_id, turn.server.id)
    # This reads every ledger in the file, so such searches take turns, as if at one table.
    async with turn.store.searching(0):
        return await places_naming(turn.store, turn.member_id, None)


def _characters(server: State, member_id: str) -> list[Character]:
    return [each for each in server.all(Character) if each.player == member_id]


async def _trace(
    turn: Turn, server_id: int, table_id: int, own: list[Character]
) -> tuple[Archive, Footprint]:
    archive = await read_archive(turn.store, server_id, table_id, own)
    seats = await undone_seats(turn.store, table_id)
    return archive, await asyncio.to_thread(Footprint, archive, turn.member_id, seats)


def _write(data: object, upload_limit: int) -> list[File]:
    file = io.BytesIO()
    for piece in _indented(data, b"\n"):
        file.write(piece)
    return pack(File("storyfate-my-data.json", file.getvalue()), upload_limit)


def _indented(value: object, newline: bytes) -> Iterator[bytes]:
    """JSON a record at a time, since one call for all of it would hold up every other thread."""
    if not (value and isinstance(value, dict | list)):
        yield msgspec.json.format(msgspec.json.encode(value)).replace(b"\n", newline)
        return
    is_dict = isinstance(value, dict)
    before, inner = b"{" if is_dict else b"[", newline + b"  "
    for item in value:
        yield before + inner + (b'"%s": ' % item.encode() if is_dict else b"")
        yield from _indented(value[item] if is_dict else item, inner)
        before = b","
    yield newline + (b"}" if is_dict else b"]")


def _own_data(archive: Archive, footprint: Footprint) -> dict[str, object] | None:
    """Whatever erasing would touch, less what is secret from them."""
    game, member_id = archive.game, footprint.member_id
    if not game.has_table:
        return None
    is_gm = game.is_gm(member_id)
    visible = archive if is_gm else without_secrets(archive)
    state = visible.game.state
    rolls = (
        state.find(Roll, roll.id)
        or (roll_for_players(game, roll) if may_see(game, member_id, roll) else None)
        for roll in game.state.all(Roll)
    )
    found = {
        "npcs": list(filter(footprint.touches, state.all(Npc))),
        "attacks": list(filter(footprint.touches, state.all(Attack))),
        "monsters": list(filter(footprint.touches, state.all(Monster))),
        "rolls": list(filter(footprint.touches, rolls)),
        "claims": list(filter(footprint.touches, state.all(Claim))),
        "checks": list(filter(footprint.touches, state.all(Check))),
        "ledger": list(map(with_detail, filter(footprint.touches, visible.ledger))),
    }
    return (
        {"table": game.table.name, "gm": is_gm, **found} if is_gm or any(found.values()) else None
    )


async def _erase_at(turn: Turn, own: list[Character]) -> None:
    archive, footprint = await _trace(turn, turn.server.id, turn.state.id, own)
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
