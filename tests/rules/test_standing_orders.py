import pytest

from bot.rules import standing_orders
from tests.rules.pieces import ANA, GM, roll, step


@pytest.mark.parametrize(
    ("total", "dice", "why"),
    [(15, 1, "not_needed"), (7, 1, None), (6, 1, "out_of_reach"), (6, 2, None)],
)
def test_p2_a_die_is_added_while_the_roll_is_short_and_in_reach(total, dice, why):
    assert standing_orders.why_no_die(roll(ANA, total, target=15), dice, 8) == why


@pytest.mark.parametrize(
    ("total", "fumbles", "opposed_by", "is_countered"),
    [
        (18, [3], None, False),
        (18, [4], None, True),
        (14, [4], None, False),
        (18, [4, 5], None, True),
        (18, [9], 6, True),
        (18, [10], 6, False),
    ],
)
def test_p2_only_a_fumble_that_turns_a_roll_is_countered(total, fumbles, opposed_by, is_countered):
    fumbled = roll(ANA, total, *(step("fumble", GM, each) for each in fumbles), target=15)
    assert standing_orders.is_worth_countering(fumbled, opposed_by) is is_countered
