"""Initiative, and whose turn comes next (B2)."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.model.records import Roll


class Rank(NamedTuple):
    """The lower goes first. Monsters that share one take their turn together."""

    has_not_rolled: bool
    initiative: int
    modifier: int
    is_foe: bool
    # Whatever the rules leave level, so that the order is the same every time.
    tie: tuple[int, str]


def rank(initiative: int | None, modifier: int, *, is_player: bool, tie: tuple[int, str]) -> Rank:
    """B2: the highest goes first. Ties go to the higher modifier, then to players."""
    return Rank(initiative is None, -(initiative or 0), -modifier, not is_player, tie)


def modifier_of(roll: Roll) -> int:
    """B2: what was added to the d20. A fate die is no part of it."""
    return 0 if roll.base is None or roll.natural is None else roll.base - roll.natural


def takes_a_turn(*, is_player: bool, is_down: bool) -> bool:
    """B2: defeated foes are skipped. A character who is down may still have a save to make."""
    return is_player or not is_down


def next_in_order(able: Sequence[Rank], now: Rank | None) -> tuple[Rank, bool]:
    """B2: who is next, and whether that begins a round, as it does after the last turn."""
    later = [each for each in able if now is None or each > now]
    return min(later or able), not later


def may_end_turn(*, by_gm: bool, is_theirs: bool) -> bool:
    """B2: a GM moves the battle on, and so does whoever's turn it is."""
    return by_gm or is_theirs
