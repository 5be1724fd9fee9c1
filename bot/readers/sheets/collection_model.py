"""What a whole upload gives. The bot imports this, and none of the readers."""

import zlib
from typing import NamedTuple

import msgspec

from bot.model.records import Sheet, Value
from bot.readers.sheets.model import ImportedCreature

_CREATURE = msgspec.json.Decoder(ImportedCreature)
# What its name and numbers take in memory.
_BYTES_A_CREATURE = 300


class Skipped(Value, frozen=True):
    """A file in a zip that seems to hold a creature which could not be read."""

    # Its path in the zip.
    file: str
    # One sentence. It may quote the file.
    why: str


class Collection(Value, frozen=True):
    # At least one. Exact repeats are dropped, but two may share a name, and one may have none.
    creatures: list[ImportedCreature]
    skipped: list[Skipped] = []  # noqa: RUF012 (msgspec copies it)
    # How many files in a zip plainly hold no creature, such as pictures, prose and settings.
    passed_over: int = 0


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
    """A collection as it waits in the bot for someone to pick from it."""

    creatures: list[PackedCreature]
    # How many files of a zip could not be read, and the first of them.
    skipped: int = 0
    first_skipped: Skipped | None = None

    @classmethod
    def of(cls, found: Collection) -> "Contents":
        creatures = list(map(PackedCreature.of, found.creatures))
        return cls(creatures, len(found.skipped), next(iter(found.skipped), None))

    @property
    def size(self) -> int:
        return sum(len(each.packed) + _BYTES_A_CREATURE for each in self.creatures)
