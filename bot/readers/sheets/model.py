"""The one value that every sheet reader gives."""

from typing import Literal

from bot.model.alignments import Alignment
from bot.model.records import Level, Sheet, Value
from bot.model.roll_kinds import System

Subject = Literal[
    "level", "ECL", "alignment", "AC", "hit points", "initiative", "saves", "skills", "defences"
]


class Gap(Value, frozen=True):
    """Something in the file that was left out or is in doubt."""

    # A phrase for the preview, such as "Net: its damage".
    words: str
    # Set when it is about the whole of that part of a sheet, or about any one defence.
    about: Subject | None = None


class ImportedCreature(Value, frozen=True):
    """None, or a blank name, is something that the file does not say plainly."""

    name: str
    # What it was read from, in a few words, such as "5e stat block".
    source: str
    system: System | None
    level: Level | None
    # It equals the level where the file says that there is no adjustment.
    ecl: Level | None
    alignment: Alignment | None
    sheet: Sheet
    unread: tuple[Gap, ...] = ()
    # What was understood but has no place on a sheet, such as "regeneration 5" or "SR 24".
    by_hand: tuple[str, ...] = ()
