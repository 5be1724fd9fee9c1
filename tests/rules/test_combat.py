import pytest

from bot.model.house_rules import HouseRules
from bot.model.records import Battle, Combatant
from bot.rules import combat
from tests.rules.pieces import ANA, BO, GM, GOBLIN, WARLORD, roll

ROUND_2 = Battle(1, round=2)


def combatant(**fields):
    return Combatant("1/pc:1", 1, ANA.party, **fields)


def test_f9_ac_is_raised_once_a_round():
    assert combat.may_raise_ac(combatant(ac_round=1), ROUND_2)
    assert not combat.may_raise_ac(combatant(ac_round=2), ROUND_2)


def test_f9_the_highest_bonus_stands_unless_they_stack():
    assert [combat.raised_ac(5, face, stacks=False) for face in (3, 7)] == [5, 7]
    assert [combat.raised_ac(5, face, stacks=True) for face in (3, 7)] == [8, 12]


@pytest.mark.parametrize(("lasts", "bonus"), [("battle", 7), ("round", 0)])
def test_f9_a_bonus_lasts_the_battle_or_the_round(lasts, bonus):
    assert combat.bonus_in_new_round(7, HouseRules(ac_lasts=lasts)) == bonus


def test_f12_each_die_heals_what_it_shows():
    assert combat.hit_points_healed((4, 17)) == 21


@pytest.mark.parametrize(
    ("healer", "patient", "may"),
    [(False, False, True), (True, False, False), (False, True, False), (True, True, False)],
)
def test_f12_another_is_healed_only_if_neither_fights(healer, patient, may):
    assert combat.may_heal_another(healer_fights=healer, patient_fights=patient) == may


@pytest.mark.parametrize(
    ("last_healed", "full_round", "reason"),
    [(1, True, None), (1, False, "needs_full_round"), (2, True, "healed_this_round")],
)
def test_f12_healing_in_a_battle_takes_the_whole_round(last_healed, full_round, reason):
    healer = combatant(heal_round=last_healed)
    assert combat.why_no_healing_in_battle(healer, ROUND_2, full_round=full_round) == reason


def test_f13_a_battle_takes_everyone_who_is_free_unless_a_character_is_named():
    assert combat.takes_in_the_party([GOBLIN, WARLORD])
    assert not combat.takes_in_the_party([GOBLIN, ANA])
    assert combat.free_to_fight([ANA, BO], fighting={ANA.key}) == [BO]


@pytest.mark.parametrize(("actor", "in_two"), [(ANA, False), (WARLORD, False), (GOBLIN, True)])
def test_f13_only_a_label_can_be_in_two_battles(actor, in_two):
    assert combat.may_enlist(actor, in_this_battle=False, in_any_battle=False)
    assert combat.may_enlist(actor, in_this_battle=False, in_any_battle=True) == in_two
    assert not combat.may_enlist(actor, in_this_battle=True, in_any_battle=True)


def test_f13_a_latecomer_joins_the_partys_battle():
    here, there = Battle(1, channel=1), Battle(2, channel=2)
    assert combat.battle_for_latecomer([there], channel=1) == there
    assert combat.battle_for_latecomer([there, here], channel=1) == here
    assert combat.battle_for_latecomer([there, here], channel=3) is None
    assert combat.battle_for_latecomer([Battle(1, channel=1, everyone=False)], channel=1) is None


def test_f13_an_npc_joins_a_battle_by_acting_in_it():
    assert combat.enlists_its_roller(roll(GOBLIN))
    assert combat.enlists_its_roller(roll(WARLORD))
    for other in (roll(ANA), roll(GM), roll(GOBLIN, damage=True), roll(GOBLIN, None)):
        assert not combat.enlists_its_roller(other)
