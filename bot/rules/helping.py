"""Adding one's dice to another's roll (F8)."""

from typing import Literal

from bot.model.alignments import Alignment
from bot.model.creature import Creature
from bot.model.house_rules import HouseRules
from bot.model.records import Roll
from bot.rules import rolls

NoHelp = Literal[
    "own_roll", "helper_unaligned", "roller_unaligned", "has_dice", "no_aspect", "has_helper"
]


def why_no_help(
    helper: Creature, roller: Creature, roller_dice: int, roll: Roll | None, rules: HouseRules
) -> NoHelp | None:
    """F8: one helps only someone who has no dice left and shares an aspect. One helper a roll.

    `roll` is None for a roll of real dice that the bot has yet to hear of.
    """
    if helper.key == roller.key:
        return "own_roll"
    if helper.alignment is None:
        return "helper_unaligned"
    if roller.alignment is None:
        return "roller_unaligned"
    if roller_dice:
        return "has_dice"
    if not share_aspect(helper.alignment, roller.alignment, neutral_counts=rules.neutral_aspect):
        return "no_aspect"
    earlier = roll and rolls.helper(roll)
    return "has_helper" if earlier and earlier.who.key != helper.key else None


def share_aspect(first: Alignment, second: Alignment, *, neutral_counts: bool) -> bool:
    """F8: compare axis by axis. `N` is neutral on both, so its one letter serves twice."""
    return any(
        first[axis] == second[axis] and (neutral_counts or first[axis] != "N") for axis in (0, -1)
    )
