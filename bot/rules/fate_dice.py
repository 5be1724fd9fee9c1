"""Getting fate dice, and their size (F1–F4)."""

from collections.abc import Sequence
from typing import get_args

from bot.model import limits
from bot.model.alignments import Alignment, Trigger
from bot.model.creature import Creature
from bot.model.house_rules import HouseRules
from bot.model.ledger import Movement
from bot.model.records import Character, FateFact, Npc, Seat, Session


def dice_owed(seat: Seat, session: Session) -> int:
    """F1: each character is dealt starting dice once a session, however late they come (T4)."""
    return 0 if seat.dealt else session.fate_dice


def effective_level(character: Character | Npc) -> int:
    """F2: ECL stands in for level, where there is one."""
    return character.ecl or character.level


def told_level(holder: Character | Npc) -> int | None:
    return None if isinstance(holder, Character) and "level" in holder.untold else holder.level


def ecl_at(new_level: int, level: int | None, ecl: int | None) -> int | None:
    """F2: an ECL is the level and an adjustment, which stays as the level changes."""
    if ecl is None or level is None:
        return ecl
    return max(1, min(new_level + ecl - level, limits.LEVEL))


def die_for_level(level: int) -> int:
    """F2: the die shrinks as the level rises."""
    if level <= 5:
        return 20
    if level <= 10:
        return 10
    return 8 if level <= 15 else 6


def fixed_die(rules: HouseRules) -> int | None:
    """F2: by `fate_die`, everyone rolls one size, the GM too (G2)."""
    return None if rules.fate_die == "level" else int(rules.fate_die[1:])


def facts_needed(rules: HouseRules) -> tuple[FateFact, ...]:
    """F2: a level sets the die, unless all are one size. An alignment is for F4 and F8."""
    if not rules.fate:
        return ()
    return ("alignment",) if fixed_die(rules) else ("level", "alignment")


def lacking(character: Character, rules: HouseRules) -> list[FateFact]:
    """An ECL sets the die by itself."""
    untold = (each for each in character.untold if not (each == "level" and character.ecl))
    return [each for each in untold if each in facts_needed(rules)]


def award(receivers: Sequence[Creature], dice: int) -> list[Movement]:
    """F3: each receiver gains the dice at once, and there is no cap (F1)."""
    return [Movement(actor.pool, actor.name, dice) for actor in receivers]


# F4: what one approved claim is worth.
CLAIM_DICE = 1


def triggers_of(alignment: Alignment) -> tuple[Trigger, ...]:
    """F4: each extreme of an alignment is a way to earn a die. True neutral has none."""
    return tuple(trigger for trigger in get_args(Trigger) if trigger[0].upper() in alignment)
