"""What the ledger says of a seat: whether its player chose it, and when it was last played."""

from collections.abc import Sequence
from typing import Literal

from bot.model import keys
from bot.model.entry_kinds import ALL_KINDS, DEEDS, kind_traits
from bot.store.store import Store

Standing = Literal["chose", "given", "left", "unseated"]

IMPOSED = ", ".join(f"'{kind}'" for kind in ALL_KINDS if kind_traits(kind).is_imposed)
_PLAYING = ", ".join(f"'{kind}'" for kind in ("session_start", "join", "sit_out", *DEEDS))


async def standing(store: Store, table_id: int, seat_id: int, player: str) -> Standing:
    """By the latest entry that seated them, unseated them, or is their player's own act.

    An undone one counts too, or a GM could undo a leaving to bring the consent back. An imported
    one has no interaction, and can name anyone.
    """
    rows = await store.search(
        table_id,
        f"""
        SELECT kind, json_extract(who, '$[0].key') = ?2,
            interaction_id IS NOT NULL
                AND ?3 IN (json_extract("by", '$.id'), json_extract(member, '$.id'))
        FROM ledger WHERE table_id = ?1 AND instr(who, '"key":"' || ?2 || '"') AND (
            kind IN ('join', 'leave') OR (
                interaction_id IS NOT NULL AND kind NOT IN ({IMPOSED})
                AND json_extract("by", '$.id') = ?3 AND json_extract(who, '$[0].key') = ?2))
        ORDER BY id DESC LIMIT 1""",
        (table_id, keys.pc(seat_id), player),
    )
    if not rows:
        return "given"
    kind, is_subject, is_own = rows[0]
    if kind == "leave" or not is_subject:
        return "left" if is_own else "unseated"
    return "chose" if is_own else "given"


async def last_played(store: Store, server_id: int, character_ids: Sequence[int]) -> dict[int, int]:
    """When each last began a session, joined one or did something that all could see."""
    rows = await store.search(
        server_id,
        f"""
        SELECT character_id, max((
            SELECT at FROM ledger
            WHERE table_id = seats.table_id AND kind IN ({_PLAYING}) AND NOT secret
                AND instr(who, '"key":"pc:' || seats.id || '"')
                AND NOT EXISTS (
                    SELECT 1 FROM ledger AS undo
                    WHERE undo.table_id = ledger.table_id AND undo.undoes = ledger.id)
            ORDER BY id DESC LIMIT 1))
        FROM tables JOIN seats ON seats.table_id = tables.id
        WHERE server_id = ? AND character_id IN (SELECT value FROM json_each(?)) GROUP BY 1""",
        (server_id, str(list(character_ids))),
    )
    return {character: at for character, at in rows if at is not None}
