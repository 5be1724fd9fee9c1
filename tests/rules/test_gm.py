import pytest

from bot.model.house_rules import HouseRules
from bot.rules import gm
from tests.rules.pieces import ANA, BO, GM, GOBLIN, WARLORD, roll, seat, step


def test_g1_the_gm_has_three_dice_and_one_for_each_seat():
    seats = [seat(1), seat(2), seat(3, gave_gm_die=True)]
    assert HouseRules().gm_extra_dice + sum(map(gm.dice_for_seat, seats)) == 5


@pytest.mark.parametrize(
    ("gave", "gm_dice", "has_played", "taken"),
    [(True, 1, False, 1), (True, 0, False, 0), (True, 1, True, 0), (False, 1, False, 0)],
)
def test_g1_leaving_unplayed_takes_the_die_back(gave, gm_dice, has_played, taken):
    assert gm.dice_taken_back(seat(gave_gm_die=gave), gm_dice, has_played=has_played) == taken


@pytest.mark.parametrize(
    ("levels", "die"), [((5, 5, 6, 6), 20), ((5, 7), 10), ((3, 20), 8), ((16,), 6), ((), 20)]
)
def test_g2_the_gms_die_follows_the_average_level_rounded_down(levels, die):
    assert gm.gm_die(levels) == die


def test_g3_the_gm_and_every_npc_are_one_side_against_the_players():
    for theirs in (GM, GOBLIN, WARLORD):
        assert gm.are_opposed(theirs.key, ANA.key)
        assert gm.are_opposed(ANA.key, theirs.key)
        assert not gm.are_opposed(theirs.key, GOBLIN.key)
    assert not gm.are_opposed(ANA.key, BO.key)


def test_g3_the_gms_dice_stand_in_only_for_an_npcs():
    assert [gm.stands_in_for(each) for each in (GOBLIN, ANA, GM)] == [True, False, False]


def test_g4_the_gm_gains_each_die_awarded_to_a_character():
    assert gm.mirror([ANA, BO], 2) == 4
    assert gm.mirror([ANA, WARLORD], 1) == 1


@pytest.mark.parametrize(("per", "gain"), [("die", 6), ("award", 1), ("off", 0)])
def test_g4_by_mirror_it_is_one_a_die_one_an_award_or_none(per, gain):
    assert gm.mirror([ANA, BO, WARLORD], 3, per) == gain
    assert gm.mirror([WARLORD], 3, per) == 0


def test_g5_the_gms_dice_never_aid_an_npc_with_a_pool():
    assert gm.may_aid(GM, GOBLIN)
    assert gm.may_aid(WARLORD, WARLORD)
    assert not gm.may_aid(GM, WARLORD)
    assert not gm.may_aid(GOBLIN, WARLORD)


@pytest.mark.parametrize(
    ("on_it", "may"),
    [
        (step("boost", GM, 3), False),
        (step("fumble", ANA, 3, answer="countered"), False),
        (step("fumble", ANA, 3, answer="passed"), True),
    ],
)
def test_g5_nor_does_a_roll_that_they_aided_become_that_npcs(on_it, may):
    assert gm.may_take_over(WARLORD, roll(GM, 10, on_it)) == may
    assert gm.may_take_over(GOBLIN, roll(GM, 10, on_it))


def test_g6_an_npc_gains_dice_only_by_its_alignment():
    assert gm.gains_only_by_alignment(WARLORD)
    assert not gm.gains_only_by_alignment(ANA)
