import pytest

from bot.model.records import Opposed
from bot.rules import fumbling, rolls
from tests.rules.pieces import ANA, BO, GM, GOBLIN, MEMBER, ORC, WARLORD, roll, step


@pytest.mark.parametrize(
    ("fumbled", "actor", "reason"),
    [
        (roll(GOBLIN), ANA, None),
        (roll(BO), ANA, "own_side"),
        (roll(WARLORD), GM, "own_side"),
        (roll(GOBLIN, 10, step("fumble", ANA, 3)), ANA, "has_fumbled"),
        (roll(GOBLIN, 10, step("fumble", ANA, 3, answer="countered")), ANA, "has_fumbled"),
        (roll(GOBLIN, 10, step("fumble", ANA, 3)), BO, None),
        (roll(ANA, 10, step("fumble", GOBLIN, 3)), ORC, "has_fumbled"),
        (roll(ANA, 10, step("fumble", GOBLIN, 3)), WARLORD, None),
    ],
)
def test_f10_each_pool_fumbles_a_roll_of_the_other_side_once(fumbled, actor, reason):
    assert fumbling.why_no_fumble(fumbled, actor) == reason


def test_f10_with_no_limit_a_pool_fumbles_again_but_never_its_own_side():
    fumbled = roll(GOBLIN, 10, step("fumble", ANA, 3), step("fumble", ANA, 4))
    assert fumbling.why_no_fumble(fumbled, ANA, "any") is None
    assert fumbling.why_no_fumble(fumbled, ORC, "any") == "own_side"
    assert rolls.total(fumbled) == 3 and len(rolls.unanswered_fumbles(fumbled)) == 2


def test_f10_a_total_goes_below_zero_and_damage_does_not():
    assert rolls.total(roll(GOBLIN, 4, step("fumble", ANA, 9))) == -5
    assert rolls.total(roll(GOBLIN, 4, step("fumble", ANA, 9), damage=True)) == 0


@pytest.mark.parametrize(("how", "total"), [("countered", 15), ("passed", 12)])
def test_f11_an_answer_settles_that_one_fumble(how, total):
    first, second = step("fumble", ANA, 3), step("fumble", BO, 5)
    answered = fumbling.answered(roll(GOBLIN, 20, first, second), first, how, MEMBER)
    assert rolls.total(answered) == total
    assert rolls.unanswered_fumbles(answered) == [second]


@pytest.mark.parametrize(("face", "total"), [(1, 13), (2, 14), (3, 15), (20, 15)])
def test_f11_a_rolled_counter_comes_off_that_one_fumble_down_to_zero(face, total):
    first, second = step("fumble", ANA, 3), step("fumble", BO, 5)
    fumbled = roll(GOBLIN, 20, first, second)
    answered = fumbling.answered(fumbled, first, "countered", MEMBER, Opposed(20, face))
    assert rolls.total(answered) == total
    assert rolls.unanswered_fumbles(answered) == [second]


@pytest.mark.parametrize(("face", "succeeds"), [(2, False), (3, True)])
def test_d3_what_a_rolled_counter_leaves_of_a_fumble_takes_a_natural_20_away(face, succeeds):
    fumble = step("fumble", ANA, 3, answer="countered", opposed=Opposed(20, face))
    attack = roll(GOBLIN, 20, fumble, natural=20, kind="attack", system="3.5")
    assert rolls.succeeds_automatically(attack) == succeeds


def test_f11_whoever_has_no_die_is_not_asked_unless_that_would_show_it():
    assert fumbling.is_asked_to_counter(1, hidden=False)
    assert not fumbling.is_asked_to_counter(0, hidden=False)
    assert fumbling.is_asked_to_counter(0, hidden=True)
