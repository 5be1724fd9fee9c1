"""Reading uploaded sheets, a few at a time, each in a capped process."""

import asyncio
import zlib
from collections.abc import Awaitable, Callable
from typing import NamedTuple, TypeVar

import msgspec

from bot.model import limits
from bot.model.errors import Refusal
from bot.model.records import Sheet, Value
from bot.readers import capped_process
from bot.readers.sheets.bestiary_model import ReadBestiary
from bot.readers.sheets.collection_model import Skipped
from bot.readers.sheets.model import ImportedCreature

T = TypeVar("T")
Download = Callable[[], Awaitable[bytes]]

_READER, _BESTIARY_READER = "bot.readers.sheets", "bot.readers.whole_bestiary"
_AT_ONCE = 2
_QUEUE_SECONDS = 120
_CREATURE = msgspec.json.Decoder(ImportedCreature)
# What its name and numbers take in memory.
_BYTES_A_CREATURE = 300


class PackedCreature(NamedTuple):
    """A file may hold thousands, of which a menu shows only the names and the `numbers`."""

    name: str
    numbers: Sheet
    packed: bytes

    @classmethod
    def of(cls, creature: ImportedCreature) -> "PackedCreature":
        numbers = Sheet(creature.sheet.ac, creature.sheet.max_hp)
        return cls(creature.name, numbers, zlib.compress(msgspec.json.encode(creature), 1))

    def unpacked(self) -> ImportedCreature:
        return _CREATURE.decode(zlib.decompress(self.packed))


class Contents(NamedTuple):
    creatures: list[PackedCreature]
    # How many files of a zip could not be read, and the first of them.
    skipped: int = 0
    first_skipped: Skipped | None = None

    @property
    def size(self) -> int:
        return sum(len(each.packed) + _BYTES_A_CREATURE for each in self.creatures)


class _Collection(Value, frozen=True):
    """With its creatures left as JSON, since decoding them all at once would hold up the bot."""

    creatures: list[msgspec.Raw]
    skipped: list[Skipped] = msgspec.field(default_factory=list)


class FileReader:
    def __init__(self) -> None:
        self._places = asyncio.Semaphore(_AT_ONCE)

    async def read(self, size: int, download: Download) -> Contents:
        return await self._in_its_turn(size, download, _contents)

    async def read_bestiary(self, size: int, download: Download) -> ReadBestiary:
        return await self._in_its_turn(size, download, _bestiary)

    async def _in_its_turn(self, size: int, download: Download, read: Callable[[bytes], T]) -> T:
        """A file is downloaded only when its turn comes, so a queue holds no memory."""
        if size > limits.SHEET_BYTES:
            raise Refusal(
                "That file is over the limit of {most} MB for a sheet or a zip. Save it again "
                "without pictures, or in several parts.",
                most=limits.SHEET_BYTES // 2**20,
            )
        try:
            async with asyncio.timeout(_QUEUE_SECONDS):
                await self._places.acquire()
        except TimeoutError:
            raise Refusal("The bot is busy with other sheets. Try again in a minute.") from None
        try:
            return await asyncio.to_thread(read, await download())
        finally:
            self._places.release()


def _contents(data: bytes) -> Contents:
    found = msgspec.json.decode(_read_apart(_READER, data), type=_Collection)
    creatures = [PackedCreature.of(_CREATURE.decode(each)) for each in found.creatures]
    return Contents(creatures, len(found.skipped), next(iter(found.skipped), None))


def _bestiary(data: bytes) -> ReadBestiary:
    return msgspec.json.decode(_read_apart(_BESTIARY_READER, data), type=ReadBestiary)


def _read_apart(module: str, data: bytes) -> bytes:
    try:
        return capped_process.run(module, data, limits.SHEET_SECONDS)
    except capped_process.OutOfTime:
        raise Refusal(
            "That file took over {most} seconds to read. If it holds many creatures, import it in "
            "parts. Otherwise export it again, or paste its stat block.",
            most=limits.SHEET_SECONDS,
        ) from None
    except capped_process.OutOfMemory:
        raise Refusal(
            "That file takes far more memory to read than any sheet does. Export it again, or "
            "paste its stat block."
        ) from None
