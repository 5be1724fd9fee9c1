"""When seats were played. Each says where in the ledger to look, however long that is."""

from collections.abc import Sequence

from bot.model.entry_kinds import DEEDS
from bot.model.records import PLAYED_STRIDE
from bot.store.store import Store

PLAYING = ("session_start", "join", "sit_out", *DEEDS)


def _latest(kinds: Sequence[str], where: str) -> str:
    """SQL for the time of the last entry of these kinds that names a seat, and still stands."""
    return f"""(
        SELECT at FROM ledger
        WHERE table_id = seats.table_id AND id <= played_near + {PLAYED_STRIDE} AND {where}
            AND kind IN ({", ".join(f"'{kind}'" for kind in kinds)})
            AND instr(who, '"key":"pc:' || seats.id || '"')
            AND NOT EXISTS (
                SELECT 1 FROM ledger AS undo
                WHERE undo.table_id = ledger.table_id AND undo.undoes = ledger.id)
        ORDER BY id DESC LIMIT 1)"""


_LAST_PLAYED = f"""
    SELECT character_id, max({_latest(PLAYING, "NOT secret")})
    FROM tables JOIN seats ON seats.table_id = tables.id
    WHERE server_id = ? AND character_id IN (SELECT value FROM json_each(?)) GROUP BY 1"""
_ANY_DEED = f"""
    SELECT 1 FROM seats WHERE table_id = ?1 AND id IN (SELECT value FROM json_each(?2))
        AND {_latest(DEEDS, "id > ?3")} IS NOT NULL"""


async def last_played(store: Store, server_id: int, character_ids: Sequence[int]) -> dict[int, int]:
    """When each last began a session, joined one or did something that all could see."""
    rows = await store.search(server_id, _LAST_PLAYED, (server_id, str(list(character_ids))))
    return {character: at for character, at in rows if at is not None}


async def any_deed(store: Store, table_id: int, seat_ids: Sequence[int], *, after: int) -> bool:
    """Whether one of these seats did or received something after that entry."""
    return bool(await store.search(table_id, _ANY_DEED, (table_id, str(list(seat_ids)), after)))
