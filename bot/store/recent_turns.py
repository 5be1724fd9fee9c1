"""The messages that tell of a table's latest turns. Nearly every action in a fight redraws one."""

from collections.abc import Iterable

from cachetools import LRUCache

from bot.model.ledger import Entry
from bot.model.records import Notice

_TABLES = 600
# The present turn's, and that of the one that it retires.
_ENTRIES = 2


class TurnsOfTable:
    """Each part is as the database has it, or else is missing."""

    __slots__ = ("entries", "notices", "writes")

    def __init__(self) -> None:
        # That no undo has followed.
        self.entries: tuple[Entry, ...] = ()
        # Every one of a battle's that is not retired, newest first.
        self.notices: dict[int, list[Notice]] = {}
        # Lets a read tell that a write has overtaken it.
        self.writes = 0

    def follow(self, notice: Notice) -> None:
        self.writes += 1
        if notice.battle in self.notices:
            kept = [each for each in self.notices[notice.battle] if each.id != notice.id]
            kept += [] if notice.retired else [notice]
            self.notices[notice.battle] = sorted(kept, key=lambda each: -each.id)


class RecentTurns:
    def __init__(self) -> None:
        self._tables = LRUCache[int, TurnsOfTable](_TABLES)

    def of(self, table_id: int) -> TurnsOfTable:
        return self._tables.get(table_id) or self._tables.setdefault(table_id, TurnsOfTable())

    def entry(self, table_id: int, id: int) -> Entry | None:
        known = self._tables.get(table_id)
        return next((each for each in known.entries if each.id == id), None) if known else None

    def note_entry(self, table_id: int, entry: Entry) -> None:
        if entry.undoes:
            self.forget([table_id])
        elif entry.kind in ("turn", "round"):
            known = self.of(table_id)
            known.entries = (*known.entries, entry)[-_ENTRIES:]

    def forget(self, table_ids: Iterable[int]) -> None:
        for id in table_ids:
            self._tables.pop(id, None)
