import pytest

from bot.model.house_rules import HouseRules
from bot.rules import helping
from tests.rules.pieces import ANA, BO, CY, GOBLIN, roll, step

HELPED_BY_BO = roll(ANA, 10, step("help", BO, 4))


@pytest.mark.parametrize(
    ("helper", "roller", "rollers_dice", "helped", "reason"),
    [
        (BO, ANA, 0, roll(ANA), None),
        (BO, ANA, 0, None, None),
        (BO, ANA, 0, HELPED_BY_BO, None),
        (CY, ANA, 0, HELPED_BY_BO, "has_helper"),
        (BO, ANA, 1, roll(ANA), "has_dice"),
        (BO, CY, 0, roll(CY), "no_aspect"),
        (ANA, ANA, 0, roll(ANA), "own_roll"),
        (GOBLIN, ANA, 0, roll(ANA), "helper_unaligned"),
        (ANA, GOBLIN, 0, roll(GOBLIN), "roller_unaligned"),
    ],
)
def test_f8_one_helper_aids_a_roller_with_no_dice_who_shares_an_aspect(
    helper, roller, rollers_dice, helped, reason
):
    assert helping.why_no_help(helper, roller, rollers_dice, helped, HouseRules()) == reason


@pytest.mark.parametrize(
    ("first", "second", "by_default", "with_neutral"),
    [
        ("LG", "LE", True, True),
        ("LG", "CG", True, True),
        ("LG", "CE", False, False),
        ("NG", "NE", False, True),
        ("LN", "CN", False, True),
        ("N", "LN", False, True),
        ("N", "N", False, True),
        ("N", "LG", False, False),
        ("NG", "LN", False, False),
    ],
)
def test_f8_neutral_is_an_aspect_only_by_the_setting_and_on_its_own_axis(
    first, second, by_default, with_neutral
):
    for pair in ((first, second), (second, first)):
        assert helping.share_aspect(*pair, neutral_counts=False) == by_default
        assert helping.share_aspect(*pair, neutral_counts=True) == with_neutral
