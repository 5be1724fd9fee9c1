from fractions import Fraction

import pytest

from bot.model.house_rules import HouseRules
from bot.rules import rolls
from tests.rules.pieces import ANA, BO, GM, roll, step


def test_f5_only_the_roller_boosts():
    assert rolls.may_boost(ANA.key, ANA.key)
    assert not rolls.may_boost(BO.key, ANA.key)


def test_f5_every_die_is_added():
    boosted = roll(ANA, 10, step("boost", ANA, 3, 4), step("help", BO, 5))
    assert (rolls.adjustment(boosted), rolls.total(boosted)) == (12, 22)


def test_f5_real_dice_have_an_adjustment_and_no_total():
    real = roll(ANA, None, step("boost", ANA, 3))
    assert (rolls.adjustment(real), rolls.total(real)) == (3, None)


@pytest.mark.parametrize(
    ("new", "own", "anyone"),
    [
        pytest.param(roll(ANA, id=2), True, True, id="the roller's next"),
        pytest.param(roll(BO, id=2), False, True, id="another's"),
        pytest.param(roll(ANA, id=2, channel=2), False, False, id="in another channel"),
        pytest.param(roll(ANA, id=2, secret=True), False, False, id="a secret one"),
        pytest.param(roll(ANA, None, id=2), False, False, id="a boost of real dice"),
        pytest.param(roll(ANA, id=0), False, False, id="an older one"),
        pytest.param(roll(ANA, id=1), False, False, id="itself"),
    ],
)
def test_f6_which_roll_closes_an_open_one(new, own, anyone):
    earlier = roll(ANA, id=1)
    for window, closes in (("own", own), ("anyone", anyone)):
        rules = HouseRules(roll_window=window)
        assert rolls.closes(new, earlier, rules, fumble_waits=lambda _: False) == closes
        assert not rolls.closes(new, earlier, rules, fumble_waits=lambda _: True)


def test_f6_a_new_round_closes_only_the_rolls_where_the_battle_is():
    assert rolls.closed_by_new_round(roll(channel=1), 1)
    assert not rolls.closed_by_new_round(roll(channel=2), 1)


@pytest.mark.parametrize(("base", "outcome"), [(14, "failure"), (15, "success"), (16, "success")])
def test_f7_a_total_meets_its_target_when_equal_or_higher(base, outcome):
    assert rolls.outcome(roll(ANA, base, target=15)) == outcome
    assert rolls.outcome(roll(ANA, base)) is None


@pytest.mark.parametrize(
    ("steps", "target", "outcome"),
    [
        ((), 10, "failure"),
        ((step("fumble", GM, 1),), 10, "failure"),
        ((step("boost", ANA, 1),), 10, "success"),
        ((step("help", BO, 1),), 10, "success"),
        ((step("boost", ANA, 1),), 20, "failure"),
    ],
)
def test_f7_a_natural_1_fails_until_a_die_is_added_and_then_the_total_decides(
    steps, target, outcome
):
    assert rolls.outcome(roll(ANA, 12, *steps, natural=1, target=target)) == outcome


def test_the_chance_of_a_rescue_is_only_for_a_failing_roll():
    assert rolls.rescue_chance(roll(ANA, 10, target=15), 1, 6) == Fraction(2, 6)
    assert rolls.rescue_chance(roll(ANA, 15, target=15, natural=1), 1, 6) == 1
    assert rolls.rescue_chance(roll(ANA, 15, target=15), 1, 6) is None
