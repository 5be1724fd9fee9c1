"""A bestiary's creature as it is stored and exported, and reading such an export back."""

from collections.abc import Iterable
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from bot.model import limits
from bot.model.alignments import Alignment
from bot.model.copying import copied
from bot.model.errors import Refusal
from bot.model.names import one_line
from bot.model.records import Level, Name, Sheet, Text, Value
from bot.model.roll_kinds import System
from bot.readers.sheet_facts import SheetFacts
from bot.readers.sheets.model import Gap, ImportedCreature

_KEY = "storyfate_bestiary"
_Few = Meta(max_length=limits.NAMED_ROLLS)


class BestiaryCreature(Value, frozen=True):
    name: Name
    system: System | None
    sheet: SheetFacts
    source: Text = ""
    level: Level | None = None
    ecl: Level | None = None
    alignment: Alignment | None = None
    unread: Annotated[tuple[Gap, ...], _Few] = ()
    by_hand: Annotated[tuple[Text, ...], _Few] = ()

    @classmethod
    def of(cls, creature: ImportedCreature) -> "BestiaryCreature":
        sheet = SheetFacts.of(creature.sheet, creature.system or "3.5", None)
        return copied(cls, creature, sheet=sheet)

    def as_read(self) -> ImportedCreature:
        sheet = self.sheet.stored() or Sheet()
        return copied(ImportedCreature, self, name=one_line(self.name), sheet=sheet)


class _Export(Value, frozen=True):
    storyfate_bestiary: Literal[1]
    creatures: list[BestiaryCreature]


def write(creatures: Iterable[str]) -> bytes:
    """From each one's stored JSON, a line each."""
    listed = ",\n".join(creatures)
    return f'{{"{_KEY}": 1, "creatures": [\n{listed}\n]}}\n'.encode()


def read(document: object) -> list[ImportedCreature]:
    """Empty for any other JSON."""
    if not (isinstance(document, dict) and _KEY in document):
        return []
    try:
        creatures = msgspec.convert(document, _Export).creatures
    except msgspec.ValidationError as error:
        raise _damaged(str(error)) from None
    if not creatures:
        raise Refusal("That bestiary export has no creatures in it.")
    for each in creatures[: limits.SHEET_CREATURES]:
        if fault := each.sheet.fault(each.name):
            raise _damaged(fault)
    return [each.as_read() for each in creatures[: limits.SHEET_CREATURES + 1]]


def _damaged(cause: str) -> Refusal:
    return Refusal(
        "That bestiary export cannot be read: {cause}. Correct it, or export it again.",
        cause=cause[: limits.TEXT_LENGTH],
    )
