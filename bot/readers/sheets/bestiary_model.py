"""A file that has been read for a bestiary. It waits for Save compressed, as it may be large."""

import zlib
from collections.abc import Iterator

from bot.model.bestiary import BestiaryName
from bot.model.records import Value

# Storing this much keeps other servers waiting for some milliseconds.
BATCH_BYTES = 128 * 2**10


class Troubles(Value, frozen=True):
    """The names, or the number, of those with each kind."""

    defences: list[str]
    # They lack AC or hit points.
    numbers: list[str]
    with_gaps: int
    by_hand: int
    renamed: list[str]
    nameless: int
    skipped: list[str]


class ReadBestiary(Value, frozen=True):
    listed: list[BestiaryName]
    # In the same order, a line of JSON for each.
    batches: list[bytes]
    troubles: Troubles
    # Every gap, as text.
    report: bytes

    def unpacked(self) -> Iterator[list[tuple[BestiaryName, str]]]:
        listed = iter(self.listed)
        for batch in self.batches:
            yield [(next(listed), line.decode()) for line in zlib.decompress(batch).split(b"\n")]

    def report_text(self) -> bytes:
        return zlib.decompress(self.report)
