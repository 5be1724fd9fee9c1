"""Giving a member their data, and erasing it while everyone else's dice still add up."""

import asyncio

import msgspec

from bot.play.referee import query, server_action
from bot.play.transfer.exporting import without_secrets
from bot.play.transfer.footprint import FORMER_CHARACTER, Footprint
from bot.play.transfer.packing import File, pack
from bot.play.turn import Turn
from bot.rules import keys
from bot.rules.records import Attack, Character, Claim, Npc, Record, Roll, Seat
from bot.rules.secrecy import mask_roll
from bot.store.archive import Archive, drop_traces, places_naming, read_archive, write_history
from bot.store.layouts import Write


@query
async def export(turn: Turn, everywhere: bool, upload_limit: int) -> list[File]:
    servers = []
    async with turn.store.bulk_work:
        for server_id, table_ids in (await _places(turn, everywhere)).items():
            server = await turn.store.servers.get(server_id)
            own = [each for each in server.all(Character) if each.player == turn.member_id]
            tables = []
            for table_id in table_ids:
                archive = await read_archive(turn.store, server_id, table_id)
                if found := await asyncio.to_thread(_own_data, archive, turn.member_id):
                    tables.append(found)
            servers.append({"server": str(server_id), "characters": own, "tables": tables})
        data = {"member": turn.member_id, "servers": servers}
        return await asyncio.to_thread(_write, data, upload_limit)


@query
async def servers_holding(turn: Turn) -> list[int]:
    async with turn.store.bulk_work:
        return list(await _places(turn, everywhere=True))


@server_action
async def forget(turn: Turn) -> None:
    """Erase the caller from this server. Numbers stay, so every pool still equals its ledger."""
    for table_id in (await _places(turn, everywhere=False)).get(turn.server.id, ()):
        await _erase_at(await turn.visit(table_id))
    for character in turn.server.all(Character):
        if character.player == turn.member_id:
            blank = Character(character.id, FORMER_CHARACTER, "", only_at=character.only_at)
            turn.change(blank, deleted=True)


async def _places(turn: Turn, everywhere: bool) -> dict[int, list[int]]:
    return await places_naming(turn.store, turn.member_id, None if everywhere else turn.server.id)


def _write(data: object, upload_limit: int) -> list[File]:
    readable = msgspec.json.format(msgspec.json.encode(data))
    return pack(File("storyfate-my-data.json", readable), upload_limit)


def _own_data(archive: Archive, member_id: str) -> dict[str, object] | None:
    """Whatever erasing would touch, less what is secret from them."""
    game = archive.game
    if not game.has_table:
        return None
    footprint, is_gm = Footprint(archive, member_id), game.is_gm(member_id)
    visible = archive if is_gm else without_secrets(archive)
    state = visible.game.state
    rolls = {roll.id: roll for roll in state.all(Roll)}
    for roll in game.state.all(Roll):
        if roll.by.id == member_id:
            rolls.setdefault(roll.id, mask_roll(game, roll))
    found = {
        "npcs": list(filter(footprint.touches, state.all(Npc))),
        "attacks": list(filter(footprint.saved, state.all(Attack))),
        "rolls": [roll for _, roll in sorted(rolls.items()) if footprint.touches(roll)],
        "claims": list(filter(footprint.touches, state.all(Claim))),
        "ledger": list(filter(footprint.touches, visible.ledger)),
    }
    return (
        {"table": game.table.name, "gm": is_gm, **found} if is_gm or any(found.values()) else None
    )


async def _erase_at(turn: Turn) -> None:
    archive = await read_archive(turn.store, turn.server.id, turn.state.id)
    footprint = await asyncio.to_thread(Footprint, archive, turn.member_id)
    turn.bulk_writes = await asyncio.to_thread(_rewrite_history, archive, footprint)
    for record in list(turn.state):
        _erase_record(turn, record, footprint)


def _rewrite_history(archive: Archive, footprint: Footprint) -> list[Write]:
    table_id = archive.game.state.id
    past = (record for record in archive.game.state if not record.live)
    records = [new for old in past if (new := footprint.erase(old)) != old]
    ledger = [entry for old in archive.ledger if (entry := footprint.erase(old)) != old]
    # Undo keeps old values of whatever was changed, which may be theirs.
    traces = drop_traces(table_id, None if ledger else footprint.member_id)
    return [traces, *write_history(table_id, records, ledger)]


def _erase_record(turn: Turn, record: Record, footprint: Footprint) -> None:
    if isinstance(record, Attack) and footprint.saved(record):
        turn.remove(record)
    elif isinstance(record, Seat) and keys.pc(record.id) in footprint.pools:
        turn.change(record, present=False)
    elif (erased := footprint.erase(record)) != record:
        if erased.id != record.id:
            turn.remove(record)
        turn.put(erased)
