"""What any reader may hand over, and what becomes of it."""

from bot.model.damage import DamagePart, Save
from bot.readers.sheets.gathering import Gathering
from bot.readers.sheets.roll_gathering import Outcome, RoutineStep
from bot.words.sheets import short_dice
from tests.support.sheet_readings import gaps

BITE = (DamagePart("1d8+3", ("piercing",)),)


def written(found):
    return {each.name: short_dice(each) for each in found.creature().sheet.rolls}


def test_riders_breaths_and_routines_are_kept_as_sheet_add_keeps_them():
    found = Gathering("test", "5e")
    venom = Save("Constitution save", 11, False, (DamagePart("2d8", ("poison",)),))
    bite = found.attack("Bite", [5], BITE, outcome=Outcome(venom, ("poisoned",), "1 minute"))
    claw = found.attack("Claw", [5], BITE, outcome=Outcome(conditions=("prone",)))
    fire = Save("Dexterity save", 15, False, (DamagePart("8d6", ("fire",)),))
    found.save_action("Fire Breath", Outcome(fire))
    found.save_action("Roar", Outcome(Save("Wisdom save", 12, True), ("frightened",), "1"))
    found.routine("Multiattack", [RoutineStep(bite), RoutineStep(claw, 2)])
    assert written(found) == {
        "Bite": "+5, 1d8+3 piercing, save Constitution save DC 11 half 2d8 poison, "
        "gives poisoned for 1 minute",
        "Claw": "+5, 1d8+3 piercing, gives prone",
        "Fire Breath": "8d6 fire damage, save Dexterity save DC 15",
        "Roar": "save Wisdom save DC 12 negates, gives frightened for 1 round",
        "Multiattack": "Bite, 2x Claw",
    }
    assert gaps(found.creature()) == ()


def test_a_routine_with_a_lost_step_is_a_gap_and_not_a_shorter_routine():
    found = Gathering("test", "5e")
    found.routine("Multiattack", [RoutineStep(found.attack("Bite", [5], BITE)), RoutineStep("")])
    assert list(written(found)) == ["Bite"]
    assert gaps(found.creature()) == ("Multiattack: not all of its attacks could be read",)


def test_an_unread_defence_is_named_first_however_many_gaps_there_are():
    found = Gathering("test", "3.5")
    for number in range(30):
        found.unread(f"gap {number}")
    found.defences("DR 5/magic")
    found.defences("DR 5/wood")
    creature = found.creature()
    assert [each.amount for each in creature.sheet.defences] == [5]
    assert gaps(creature)[0] == "The defence “DR 5/wood”"


def test_flat_amounts_are_neither_a_bonus_to_hit_nor_part_of_the_weapons_damage():
    found = Gathering("test", "3.5")
    found.save_action("Death burst", Outcome(Save("Reflex", 30, False, (DamagePart("100"),))))
    found.attack("Bite", [4], (DamagePart("1d4"), DamagePart("1", track="Constitution")))
    assert written(found) == {
        "Bite": "+4, 1d4 plus 1 Constitution damage",
        "Death burst": "100 damage, save Reflex DC 30",
    }
