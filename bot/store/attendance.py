"""What the ledger says of a seat: whether its player chose it, and when it was last played."""

from collections.abc import Sequence
from typing import Literal

from bot.model import keys
from bot.model.entry_kinds import ALL_KINDS, DEEDS, kind_traits
from bot.store.store import Store

Standing = Literal["chose", "given", "left", "unseated"]

IMPOSED = ", ".join(f"'{kind}'" for kind in ALL_KINDS if kind_traits(kind).is_imposed)
_BATCH = 500
PLAYING = ("session_start", "join", "sit_out", *DEEDS)
_PLAYING = ", ".join(f"'{kind}'" for kind in PLAYING)


class Attendance:
    """Reads a table's ledger backwards, once for all its seats and only as far as is needed."""

    def __init__(self, store: Store, table_id: int) -> None:
        self._store, self._table_id = store, table_id
        self._read_to: int | None = 2**62
        # The latest entry that seated or unseated each key: its number, whether they came, and who
        # chose that. And the number of each member's latest act as that key.
        self._moves: dict[str, tuple[int, bool, Sequence[str]]] = {}
        self._acts: dict[tuple[str, str], int] = {}

    async def standing(self, seat_id: int, player: str) -> Standing:
        """By the latest entry that seated them, unseated them, or is their player's own act.

        An undone one counts too, or a GM could undo a leaving to bring the consent back.
        """
        key = keys.pc(seat_id)
        while self._read_to and key not in self._moves and (key, player) not in self._acts:
            await self._read_on()
        moved_at, came, choosers = self._moves.get(key, (0, True, ()))
        if self._acts.get((key, player), 0) > moved_at:
            return "chose"
        if came:
            return "chose" if player in choosers else "given"
        return "left" if player in choosers else "unseated"

    async def _read_on(self) -> None:
        """An imported entry has no interaction, and can name anyone, so nobody chose it."""
        rows = await self._store.search(
            self._table_id,
            f"""
            SELECT id, kind, json_extract(who, '$[0].key'), json_extract(who, '$[1].key'),
                interaction_id IS NOT NULL, json_extract("by", '$.id'), json_extract(member, '$.id')
            FROM ledger WHERE table_id = ? AND id < ? AND instr(who, '"key":"pc:')
                AND (kind = 'leave' OR kind NOT IN ({IMPOSED}))
            ORDER BY id DESC LIMIT {_BATCH}""",
            (self._table_id, self._read_to),
        )
        for id, kind, subject, replaced, is_genuine, by, member in rows:
            if kind in ("join", "leave"):
                choosers = (by, member) if is_genuine else ()
                self._moves.setdefault(subject, (id, kind == "join", choosers))
                self._moves.setdefault(replaced, (id, False, choosers))
            elif is_genuine:
                self._acts.setdefault((subject, by), id)
        self._read_to = rows[-1][0] if len(rows) == _BATCH else None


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
