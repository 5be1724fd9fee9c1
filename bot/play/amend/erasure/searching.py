"""Where a member has left anything: which servers and tables, and what at each."""

import asyncio

from bot.model.records import Character
from bot.model.state import State
from bot.play.amend.erasure.footprint import Footprint
from bot.play.engine.turn import Turn
from bot.store.archive import Archive, places_naming, read_archive, undone_seats


async def places_holding(turn: Turn, everywhere: bool) -> dict[int, list[int]]:
    if not everywhere:
        return await places_naming(turn.store, turn.member_id, turn.server.id)
    # This reads every ledger in the file, so such searches take turns, as if at one table.
    async with turn.store.searching(0):
        return await places_naming(turn.store, turn.member_id, None)


def own_characters(server: State, member_id: str) -> list[Character]:
    return [each for each in server.all(Character) if each.player == member_id]


async def footprint_at(
    turn: Turn, server_id: int, table_id: int, own: list[Character]
) -> tuple[Archive, Footprint]:
    archive = await read_archive(turn.store, server_id, table_id, own)
    seats = await undone_seats(turn.store, table_id)
    return archive, await asyncio.to_thread(Footprint, archive, turn.member_id, seats)
