"""Exact odds, against the rules' own table and against counting every roll."""

from fractions import Fraction
from itertools import product

import pytest

from bot.rules.odds import chance_to_reach, story_odds, story_success


@pytest.mark.parametrize(
    ("dice", "row"),
    [
        (1, "1/4 1/4 1/4 1/4"),
        (2, "7/16 5/16 3/16 1/16"),
        (3, "37/64 19/64 7/64 1/64"),
        (4, "175/256 65/256 15/256 1/256"),
    ],
)
def test_s4_story_odds_match_the_table_and_every_roll(dice, row):
    table = dict(zip([4, 3, 2, 1], map(Fraction, row.split()), strict=True))
    highest = [max(faces) for faces in product(range(1, 5), repeat=dice)]
    assert story_odds(dice) == table
    assert table == {face: Fraction(highest.count(face), len(highest)) for face in table}
    assert story_success(dice) == table[4] + table[3]


@pytest.mark.parametrize(("dice", "sides"), list(product(range(4), [1, 2, 6, 8, 10, 20])))
def test_chance_to_reach_matches_every_roll(dice, sides):
    sums = [sum(faces) for faces in product(range(1, sides + 1), repeat=dice)]
    for gap in range(-2, dice * sides + 3):
        expected = Fraction(sum(total >= gap for total in sums), len(sums))
        assert chance_to_reach(gap, dice, sides) == expected


@pytest.mark.parametrize("sides", [6, 20])
def test_chance_to_reach_matches_adding_one_die_at_a_time(sides):
    ways = [1]
    for _ in range(30):
        ways = [sum(ways[max(0, total - sides) : total]) for total in range(len(ways) + sides)]
    for gap in range(len(ways)):
        assert chance_to_reach(gap, 30, sides) == Fraction(sum(ways[gap:]), sides**30)


def test_a_huge_pool_is_still_exact():
    # An odd number of d20s cannot hit its mean, so each side of it holds exactly half.
    assert chance_to_reach(20_990, 1999, 20) == Fraction(1, 2)
    assert chance_to_reach(40_000, 2000, 20) == Fraction(1, 20**2000)
    assert chance_to_reach(10**12, 2000, 20) == 0


def test_impossible_dice_are_a_bug_in_the_caller():
    with pytest.raises(ValueError, match="at least one die"):
        story_odds(0)
    with pytest.raises(ValueError, match="at least one side"):
        chance_to_reach(1, 1, 0)
