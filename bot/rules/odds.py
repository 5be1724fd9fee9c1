"""Exact chances, by formula and never by sampling."""

from fractions import Fraction
from math import comb

_STORY_SIDES = 4
_STORY_SUCCESS = 3


def story_odds(dice: int) -> dict[int, Fraction]:
    """The chance that each face is the highest among `dice` Story Dice, best face first."""
    if dice < 1:
        raise ValueError("A Story roll has at least one die.")
    return {
        face: Fraction(face**dice - (face - 1) ** dice, _STORY_SIDES**dice)
        for face in range(_STORY_SIDES, 0, -1)
    }


def story_success(dice: int) -> Fraction:
    """The chance that the highest of `dice` Story Dice is at least a 3."""
    odds = story_odds(dice)
    return sum((odds[face] for face in odds if face >= _STORY_SUCCESS), Fraction(0))


def chance_to_reach(gap: int, dice: int, sides: int) -> Fraction:
    """The chance that `dice` dice with `sides` sides add up to at least `gap`."""
    if dice < 0 or sides < 1:
        raise ValueError("Dice cannot be fewer than none, and each has at least one side.")
    if gap <= dice:
        return Fraction(1)
    if gap > dice * sides:
        return Fraction(0)
    # Sums are symmetric about their mean, so count whichever tail is shorter.
    mirrored = dice * (sides + 1) - gap
    if mirrored < gap:
        return Fraction(_ways_up_to(mirrored, dice, sides), sides**dice)
    return 1 - Fraction(_ways_up_to(gap - 1, dice, sides), sides**dice)


def _ways_up_to(total: int, dice: int, sides: int) -> int:
    """Rolls that sum to at most `total`: Σ (−1)ᵏ · C(dice, k) · C(total − k·sides, dice)."""
    ways = term = comb(total, dice)
    for k in range((total - dice) // sides):
        # Each term is the last times a small ratio, far cheaper than two fresh binomials.
        top = total - k * sides
        ratio = Fraction((k - dice) * comb(top - dice, sides), (k + 1) * comb(top, sides))
        term = term * ratio.numerator // ratio.denominator
        ways += term
    return ways
