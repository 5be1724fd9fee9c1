"""`/table import`."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from bot.model import limits, snowflakes
from bot.model.errors import Refusal
from bot.model.records import Battle, Character, Check, Claim, Record, Roll, Seat, Session, Table
from bot.model.state import Draft, State
from bot.play.engine import attendance
from bot.play.engine.referee import query, server_action
from bot.play.engine.turn import Turn
from bot.play.roster.characters import reserve_character_ids
from bot.play.table.tables import claim_channel
from bot.play.transfer import handover, packing
from bot.readers import capped_process
from bot.rules.tables import may_be_seated
from bot.store.archive import Archive
from bot.store.slices import Stored

_READER = "bot.play.transfer"
_LARGE_BYTES = 2 * 2**20
# Each waits on one process. Large files take turns, which leaves the other for small ones.
_READING = ThreadPoolExecutor(2, "import")


class Imported(NamedTuple):
    table: Table
    characters: int
    entries: int
    session: Session | None


@query
async def inspect(turn: Turn, size: int, download: Callable[[], Awaitable[bytes]]) -> Archive:
    """Download and check a file. It is the slow part, so it holds no lock."""
    _require_empty_channel(turn)
    packing.require_importable_size(size)
    upload = await download()
    # Only unpacking would tell how large a compressed file is.
    large = len(upload) > _LARGE_BYTES or packing.is_compressed(upload)
    async with turn.store.room_for_bulk(large=large):
        return await asyncio.get_running_loop().run_in_executor(_READING, _read_apart, upload)


@server_action
async def restore(turn: Turn, archive: Archive) -> Imported:
    """The importer is the only GM, and the characters are copies that belong to this table."""
    _require_empty_channel(turn)
    game = archive.game
    fresh = await claim_channel(turn, game.table.name)
    here = fresh.table
    table = replace(game.table, id=here.id, server_id=here.server_id, gms=here.gms)

    originals = sorted(game.server.all(Character), key=lambda each: each.id)
    first = reserve_character_ids(turn, len(originals))
    new_ids = {each.id: first + n for n, each in enumerate(originals)}
    for each in originals:
        turn.put(replace(each, id=new_ids[each.id], only_at=table.id))

    seats = await asyncio.to_thread(attendance.of_imported, game.state.all(Seat), archive.ledger)

    def settle(record: Record) -> Record:
        """Whatever the file says of channels and messages is replaced."""
        match record:
            case Seat():
                player = game.character_in(record).player
                present = record.present and may_be_seated(player, [turn.member_id])
                return replace(seats[record.id], character_id=new_ids[record.id], present=present)
            case Session():
                since = min(snowflakes.first_at(record.started_at), turn.caller.interaction_id)
                return replace(record, since=since, card=None, warned=False, sitting_out=())
            case Roll() | Battle() | Check():
                return replace(record, channel=turn.caller.channel, card=None)
            case Claim():
                return replace(record, card=None)
        return record

    def records() -> Iterator[Record]:
        return (record for record in game.state if not isinstance(record, Table))

    contents: Iterator[Stored] = chain(map(settle, records()), archive.ledger)
    fresh.bulk_writes = [await turn.store.backlog.add_table(table, contents)]
    live = chain([table], (settle(record) for record in records() if record.live))
    fresh.state = Draft(await asyncio.to_thread(State, table.id, live, len(archive.ledger)))
    living = sum(not each.deleted for each in originals)
    return Imported(table, living, len(archive.ledger), fresh.session)


def _read_apart(upload: bytes) -> Archive:
    try:
        return handover.from_lines(capped_process.run(_READER, upload, limits.IMPORT_SECONDS))
    except capped_process.OutOfTime:
        raise Refusal(
            "That file took over {most} seconds to read, which no export does. Import the file "
            "that /table export made.",
            most=limits.IMPORT_SECONDS,
        ) from None
    except capped_process.OutOfMemory:
        raise Refusal(
            "That file takes more memory to read than an import may use. Import the file that "
            "/table export made."
        ) from None


def _require_empty_channel(turn: Turn) -> None:
    if turn.has_table:
        raise Refusal(
            "This channel belongs to the table {name}. Import into a channel with no table.",
            name=turn.table.name,
        )
