import pytest

from bot.model.house_rules import HouseRules
from bot.model.records import Story
from bot.rules import story_dice
from tests.rules.pieces import SESSION, roll, seat


def test_s1_a_player_is_dealt_six_once():
    assert HouseRules().story_dice == story_dice.dice_owed(seat(), SESSION) == 6
    assert story_dice.dice_owed(seat(story_dealt=True), SESSION) == 0


def test_s1_they_refresh_each_session_or_only_with_a_new_adventure():
    by_adventure = HouseRules(story_refresh="adventure")
    assert story_dice.refreshes(HouseRules())
    assert not story_dice.refreshes(by_adventure)
    assert story_dice.refreshes(by_adventure, new_adventure=True)


def test_s2_one_to_three_are_spent():
    assert [dice for dice in range(-1, 6) if story_dice.may_spend(dice)] == [1, 2, 3]


def test_s3_a_statement_adds_one_die_that_is_not_paid_for():
    assert story_dice.dice_rolled(3, with_statement=False) == 3
    assert story_dice.dice_rolled(3, with_statement=True) == 4
    assert story_dice.dice_paid(Story((1, 1, 1), "Agile")) == 2
    assert story_dice.dice_paid(Story((1, 1, 1))) == 3


@pytest.mark.parametrize(
    ("faces", "outcome", "gm_narrates", "consequence"),
    [
        ((1, 4, 2), "success", False, None),
        ((3, 1), "mostly_success", False, "negative"),
        ((2,), "mostly_failure", False, "positive"),
        ((1, 1, 1), "failure", True, None),
    ],
)
def test_s4_the_highest_die_decides(faces, outcome, gm_narrates, consequence):
    reading = story_dice.read_story(faces)
    assert (reading.outcome, reading.consequence) == (outcome, consequence)
    assert reading.gm_narrates == story_dice.awaits_gm(Story(faces)) == gm_narrates


def test_s4_a_narrated_failure_waits_for_nobody():
    assert not story_dice.awaits_gm(Story((1,), narration="The rope snaps"))


def test_s5_fate_dice_never_touch_a_story_roll():
    assert story_dice.takes_fate_dice(roll())
    assert not story_dice.takes_fate_dice(roll(story=Story((2,))))
