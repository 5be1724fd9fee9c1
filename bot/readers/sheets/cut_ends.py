"""A text that stops inside a number, as `hp 85` does at `hp 8`."""

import re

from msgspec.structs import replace

from bot.model.errors import Refusal
from bot.model.names import one_line
from bot.readers.sheets import statblocks
from bot.readers.sheets.model import Gap, ImportedCreature

# More than one stat block takes.
_TAIL = 20_000
_QUOTED_WORDS, _QUOTED_LENGTH = 2, 30
# Nearly every number of two digits in a stat block starts so.
_MAY_BE_TENS = re.compile(r"(?<![0-9])[12]\Z")


def with_end_checked(creatures: list[ImportedCreature], text: str) -> list[ImportedCreature]:
    """Every layout has its attacks below its defences, so a block with none was plainly cut.

    It loses its last number. Any other may well be whole, and keeps it.
    """
    tail = text[-_TAIL:]
    before = tail.rstrip("0123456789")
    may_be_tens = _MAY_BE_TENS.search(tail[-2:])
    if before == tail or not (may_be_tens or not all(map(_has_an_attack, creatures))):
        return creatures
    whole, without = statblocks.read(tail), statblocks.read(before)
    # A 3.5 block rightly ends with its level adjustment, which is not on the sheet.
    unchanged = {each.sheet for each in without}
    last = next((each for each in whole if each.sheet not in unchanged), None)
    if last is None or last not in creatures or (_has_an_attack(last) and not may_be_tens):
        return creatures
    end = " ".join(one_line(tail[-_QUOTED_LENGTH:]).split()[-_QUOTED_WORDS:])
    if _has_an_attack(last):
        kept, gap = last, f"The text ends at “{end}”: check that the number is whole"
    elif rest := [each for each in without if each not in whole]:
        kept, gap = rest[0], f"The text stops at “{end}”, so that number was left out"
    else:
        raise Refusal(
            "That text stops at “{end}”, in the middle of a stat block. Copy the whole block, "
            "down to its attacks.",
            end=end,
        )
    doubted = replace(kept, unread=(Gap(gap), *kept.unread))
    return [doubted if each == last else each for each in creatures]


def _has_an_attack(creature: ImportedCreature) -> bool:
    return any(roll.kind == "attack" for roll in creature.sheet.rolls)
