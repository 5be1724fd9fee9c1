"""Fate dice: their size (F2, G2), the GM's share (G1) and the AC bonus (F9)."""

from collections.abc import Sequence

GM_EXTRA_DICE = 3


def die_for_level(level: int) -> int:
    if level <= 5:
        return 20
    if level <= 10:
        return 10
    return 8 if level <= 15 else 6


def average_level(levels: Sequence[int]) -> int:
    """Rounded down. An empty party counts as level 1."""
    return sum(levels) // len(levels) if levels else 1


def raised_ac(bonus: int, face: int, *, stacks: bool) -> int:
    return bonus + face if stacks else max(bonus, face)
