"""Holders for a whole history, which let go of it a little at a time.

Python frees a list and all that is in it without releasing the GIL. For a long ledger that would
stop the event loop for a tenth of a second or more, in whichever thread it happened.
"""

import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from threading import Thread
from typing import TypeVar

from bot.model.records import Record
from bot.model.state import State

T = TypeVar("T")

_FREED_AT_ONCE = 2_000
# Without it, several of these threads pass the GIL among themselves and starve the loop.
_PAUSE_SECONDS = 0.005


class LongList(list[T]):
    def __del__(self) -> None:
        # No thread can start while Python exits, and 3.11 would wait for it for ever.
        if len(self) > _FREED_AT_ONCE and not sys.is_finalizing():
            with suppress(RuntimeError):
                Thread(target=self._drain, daemon=True).start()

    def _drain(self) -> None:
        while self:
            del self[-_FREED_AT_ONCE:]
            time.sleep(_PAUSE_SECONDS)


class LongState(State):
    __slots__ = ("_records",)

    def __init__(self, id: int, records: Iterable[Record] = (), last_entry: int = 0) -> None:
        self._records = LongList(records)
        super().__init__(id, self._records, last_entry)

    def __del__(self) -> None:
        # The shelves go first, which leaves the list as the records' last holder.
        self._shelves = {}
