import pytest

from bot.model.house_rules import HouseRules
from bot.model.records import Character
from bot.rules import fate_dice
from tests.rules.pieces import ANA, BO, SESSION, seat


def test_f1_a_character_is_dealt_three_once():
    assert HouseRules().fate_dice == fate_dice.dice_owed(seat(), SESSION) == 3
    assert fate_dice.dice_owed(seat(dealt=True), SESSION) == 0


@pytest.mark.parametrize(
    ("levels", "die"), [((1, 5), 20), ((6, 10), 10), ((11, 15), 8), ((16, 40), 6)]
)
def test_f2_the_die_shrinks_with_level(levels, die):
    assert [fate_dice.die_for_level(level) for level in levels] == [die, die]


def test_f2_ecl_stands_in_for_level():
    assert fate_dice.effective_level(Character(1, "Ana", "1", level=4)) == 4
    assert fate_dice.effective_level(Character(1, "Ana", "1", level=4, ecl=6)) == 6


def test_f2_a_table_may_fix_one_size_for_everyone():
    assert fate_dice.fixed_die(HouseRules()) is None
    for sides in (4, 6, 8, 10, 12, 20):
        assert fate_dice.fixed_die(HouseRules(fate_die=f"d{sides}")) == sides


def test_f3_each_receiver_gains_the_whole_award():
    moves = fate_dice.award([ANA, BO], 2)
    assert [(move.pool, move.change) for move in moves] == [("pc:1", 2), ("pc:2", 2)]


@pytest.mark.parametrize(
    ("alignment", "triggers"),
    [
        ("LG", "lawful good"),
        ("NG", "good"),
        ("CG", "chaotic good"),
        ("LN", "lawful"),
        ("N", ""),
        ("CN", "chaotic"),
        ("LE", "lawful evil"),
        ("NE", "evil"),
        ("CE", "chaotic evil"),
    ],
)
def test_f4_each_extreme_is_a_trigger(alignment, triggers):
    assert list(fate_dice.triggers_of(alignment)) == triggers.split()
