"""Cutting a history into pieces that each make a short transaction."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Iterator
from typing import Any

import msgspec

from bot.model.ledger import Entry
from bot.model.records import Record
from bot.store.layouts import LAYOUTS, LEDGER, Layout

# Either takes the writer some tens of milliseconds, which is how long others wait for it.
SLICE_BYTES = 128 * 2**10
SLICE_ROWS = 1_000

# A few milliseconds' work, once decoded and looked through.
_CHARACTERS_AT_ONCE = 50_000

Stored = Record | Entry
Slice = tuple[Layout[Any], list[Stored]]


class Breather:
    """Lets other servers be served while a lot of JSON is decoded on the event loop."""

    def __init__(self) -> None:
        self._decoded = 0

    async def after(self, *texts: str) -> None:
        self._decoded += sum(map(len, texts))
        if self._decoded > _CHARACTERS_AT_ONCE:
            self._decoded = 0
            await asyncio.sleep(0)


async def slices(values: Iterable[Stored]) -> AsyncIterator[Slice]:
    """Runs of one kind. `values` is read in a thread, so it may be slow to yield."""
    runs = _runs(values)
    while run := await asyncio.to_thread(next, runs, None):
        yield LEDGER if isinstance(run[0], Entry) else LAYOUTS[type(run[0])], run


def _runs(values: Iterable[Stored]) -> Iterator[list[Stored]]:
    run: list[Stored] = []
    size = 0
    for value in values:
        if run and (
            size >= SLICE_BYTES or len(run) >= SLICE_ROWS or type(value) is not type(run[0])
        ):
            yield run
            run, size = [], 0
        run.append(value)
        size += len(msgspec.json.encode(value))
    yield run
