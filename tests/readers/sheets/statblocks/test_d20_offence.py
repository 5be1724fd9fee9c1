"""Full attacks, saves, riders and qualities in 3.5 and Pathfinder blocks."""

import os
import random
import time

import msgspec
import pytest

from bot.model.errors import Refusal
from bot.readers.named_rolls import check_named_roll
from bot.readers.roll_index import roll_index
from bot.readers.saves import read_save
from bot.readers.sheets import statblocks
from bot.readers.sheets.model import ImportedCreature
from bot.readers.typed_rolls import read_rolls
from tests.readers.sheets.test_damaged_files import garbled
from tests.support.d20_offence import BOG_TICKS, FEN_WIGHTS, SLAG_WYRM, creature_that, doings, named
from tests.support.sheet_readings import less_claws

REST = "see its text for the rest"


def made_by(creature, routine):
    typed = read_rolls(routine, roll_index(creature.sheet.rolls), lambda _, rolls: rolls[0])
    return [f"{x.expression.text.removeprefix('1d20')} {less_claws(x.named.damage)}" for x in typed]


def routines(creature):
    return [made_by(creature, each.name) for each in creature.sheet.rolls if each.routine]


def test_a_whole_pathfinder_block():
    (wyrm,) = statblocks.read(SLAG_WYRM)
    assert doings(wyrm) == {
        "Bite": "+14, 2d6+5 magic evil plus 1d4 fire",
        "Claws": "+14/+14, 1d6+3 magic evil",
        "Sting": "+9, 1d4+1 magic evil, save Fortitude DC 17 negates 1d3 poison Strength damage, "
        "poison",
        "Wings": "+14/+14, 1d4+3 magic evil",
        "Breath weapon": "4d6 fire damage, save Reflex DC 18",
        "Constrict": "1d8+5 magic evil bludgeoning damage",
        "Trample": "1d8+7 nonmagical bludgeoning damage, save Reflex DC 19",
        "Frightful presence": "save Will DC 16 negates, gives shaken for 5d6 rounds",
        "Ash bellow": "save Fortitude DC 15 negates, gives deafened for 1d4 rounds",
        "Full Attack": "Bite, Claws, Sting",
        "Full Attack 2": "Wings",
    }
    assert wyrm.unread == ()
    assert "Poison: again 1/round for 4 rounds" in wyrm.by_hand


def test_each_column_has_only_its_own_dcs_and_dice():
    small, large = statblocks.read(BOG_TICKS)
    assert doings(small) == {
        "Bite": "+2, 1d4, save Fortitude DC 12 negates 1d2 poison Dexterity damage, poison",
        "Reek": "save Fortitude DC 12 negates, gives sickened for 2 rounds",
    }
    assert doings(large) == {
        "Bite": "+9, 1d8+4, save Fortitude DC 17 negates 1d6 poison Dexterity damage, poison",
        "Claws": "+4/+4, 1d4+2",
        "Rend": "2d4+6 piercing and slashing damage",
        "Full Attack": "Bite, Claws",
    }
    assert "Reek: its save" in named(large)


SPIT = "A line of acid, damage 2d6 acid, Reflex DC 13 half. The save DC is Constitution-based."


@pytest.mark.parametrize(
    ("abilities", "expected"),
    [
        ({"Spit (Su)": SPIT}, None),
        (
            {"Spit (Su)": SPIT, "": "Its spit (DC 20) is fiercer."},
            "2d6 acid damage, save Reflex DC 20",
        ),
        ({"Spit (Su)": SPIT, "": "Its spit (DC 20) deals 5d6 points of acid damage."}, None),
        (
            {"Spit (Su)": SPIT.replace("13 half", "13 half (DC 19 for an elder)")},
            "2d6 acid damage, save Reflex DC 19",
        ),
        ({"Spit (Su)": SPIT + " An elder's deals 5d6 points of damage (Reflex DC 19 half)."}, None),
        (
            {
                "Spit (Su)": "Reflex half; see the table.",
                "Skills": "None.\nAge\tSpit DC\tSpit Save DC\tDamage\nWhelp\t1\t13\t2d6 acid\n"
                "Elder\t1\t19\t5d6 acid",
            },
            "5d6 acid damage, save Reflex DC 19",
        ),
    ],
)
def test_a_shared_paragraph_gives_an_elder_nothing_of_the_whelps(abilities, expected):
    elder = creature_that(
        special="spit",
        abilities=abilities,
        name="Elder",
        others=("Whelp",),
        level=10,
        scores="Con 18",
    )
    assert doings(elder).get("Spit") == expected
    assert expected or named(elder) == ("Spit: its save",)


@pytest.mark.parametrize(
    ("melee", "expected", "gaps"),
    [
        ("bite +5 (1d6)", [], ()),
        ("bite +5 (1d6) or slam +5 (1d4)", [], ()),
        ("2 slams +5 (1d4)", [["+5 1d4"] * 2], ()),
        ("axe +9/+4 (1d8)", [["+9 1d8", "+4 1d8"]], ()),
        ("2 axes +9/+4 (1d8)", [["+9 1d8", "+4 1d8"] * 2], ()),
        ("2 knives +6/+6 (1d4)", [["+6 1d4"] * 2], ()),
        ("2 knives +3 (1d4+2, 1d4+1)", [["+3 1d4+2", "+3 1d4+1"]], ()),
        ("claw +5 (1d4), claw +5 (1d4)", [["+5 1d4"] * 2], ()),
        ("2 slams +3 (1d4); bite -2 (1d3)", [["+3 1d4", "+3 1d4", "-2 1d3"]], ()),
        ("slam +4 (1d6), bite +1 (1d3), rock +3 ranged (1d8)", [["+4 1d6", "+1 1d3"]], ()),
        ("slam +4 (1d6) and dart +3 ranged (1d3)", [["+4 1d6", "+3 1d3"]], ()),
        ("bite +5 (1d6) or 2 fins +5 (1d3)", [["+5 1d6"], ["+5 1d3"] * 2], ()),
        (
            "spear +9 (1d8), bite +4 (1d4) or claw +9 (1d6), bite +9 (1d4+2)",
            [["+9 1d8", "+4 1d4"], ["+9 1d6", "+9 1d4+2"]],
            (),
        ),
        (
            "bite +9 (1d6) and claw +4 (1d4) or 2 slams +4 (1d3)",
            [["+9 1d6", "+4 1d4"]],
            ("Full Attack: what “or Slams” stands in for",),
        ),
        (
            "sword +9 (1d8) or mace +9 (1d6) and bite +4 (1d4)",
            [["+9 1d8"], ["+9 1d6", "+4 1d4"]],
            ("Full Attack: whether Bite goes with Sword",),
        ),
        (
            "1d4 vines +5 (1d4), bite +5 (1d6)",
            [],
            ("Full Attack: not all of its attacks could be read",),
        ),
        (
            "bite +5 (1d6) and 2 fins",
            [],
            ("The attack “2 fins”", "Full Attack: not all of its attacks could be read"),
        ),
    ],
)
def test_each_alternative_is_a_routine(melee, expected, gaps):
    creature = creature_that(melee)
    assert (routines(creature), named(creature)) == (expected, gaps)


def test_a_full_attack_row_is_followed_where_it_differs_from_the_single_attack():
    creature = creature_that(
        attack="Axe +8 melee (1d8+3) or bite +8 melee (1d6+3)",
        full_attack="Axe +8/+3 melee (1d8+3) and bite +3 melee (1d6+1); "
        "or bite +8 melee (1d6+3) and axe +8 melee (1d8+3)",
    )
    assert routines(creature) == [["+8 1d8+3", "+3 1d8+3", "+3 1d6+1"], ["+8 1d6+3", "+8 1d8+3"]]


@pytest.mark.parametrize(
    ("special", "expected", "note"),
    [
        ("breath weapon (30-ft. cone, DC 18, 6d6 cold)", "6d6 cold damage, save Reflex DC 18", ""),
        ("br. weapon (DC 18, 6d6 elect.)", "6d6 electricity damage, save Reflex DC 18", ""),
        (
            "breath weapon (every 1d4 rounds; 2d6 acid and 2d6 fire; Reflex half DC 22)",
            "2d6 acid plus 2d6 fire damage, save Reflex DC 22",
            "",
        ),
        (
            "breath weapon (1d4 Con damage, Fort DC 18 negates)",
            "1d4 Constitution damage, save Fortitude DC 18 negates",
            "",
        ),
        (
            "breath weapon (sleep 2 minutes, Will DC 19 negates)",
            "save Will DC 19 negates, gives sleep for 2 minutes",
            "",
        ),
        ("breath weapon (6d6 cold plus slow, DC 18)", "6d6 cold damage, save Reflex DC 18", REST),
        ("breath weapon (8d8 fire or cold, DC 21)", "8d8 damage, save Reflex DC 21", "the type"),
        ("breath weapon (1d6 fire per head, Reflex DC 15 half)", "save Reflex DC 15", "its damage"),
        ("breath weapon (4d6 fire or 6d6 cold, Reflex DC 15)", "save Reflex DC 15", "its damage"),
        ("sleep breath (DC 20)", None, "its save"),
        ("sleep breath", None, "no DC is given"),
        ("trample 2d6+9 (DC 19)", "2d6+9 nonmagical bludgeoning damage, save Reflex DC 19", ""),
        ("distraction (DC 12)", "save Fortitude DC 12 negates, gives nauseated for 1 round", ""),
        (
            "stench (DC 13, 10 rounds)",
            "save Fortitude DC 13 negates, gives sickened for 10 rounds",
            "",
        ),
        ("engulf (DC 16, 1d6 acid)", "save Reflex DC 16 negates", "engulfs"),
        ("web (+5 ranged, DC 12, hp 2)", "+5 touch, gives entangled", ""),
        ("energy drain (1 level, DC 20)", None, "(1 level, DC 20)"),
        ("rake (2 talons +9, 1d6+3/19-20)", "+9/+9, 1d6+3, 19-20/x2", ""),
        (
            "rend (2 claws, 1d6+7 plus 1d6 cold)",
            "1d6+7 piercing and slashing plus 1d6 cold damage",
            "",
        ),
        ("constrict (1d8+6 plus poison)", "1d8+6 bludgeoning damage", "plus poison"),
        ("powerful charge (gore +11, 2d6+6)", "+11, 2d6+6 piercing", ""),
        ("sneak attack +3d6", "3d6 damage", ""),
        ("pounce, grab (Large)", None, ""),
    ],
)
def test_a_special_attacks_bracket(special, expected, note):
    check(creature_that(special=special), expected, note)


def check(creature, expected, note):
    assert list(doings(creature).values()) == ([expected] if expected else [])
    assert [note in each for each in named(creature)] == [True] * bool(note)


MUST = "Each foe must succeed on a DC 14 Will save or"
WILL = "save Will DC 14 negates"


@pytest.mark.parametrize(
    ("text", "expected", "note"),
    [
        (
            "20-foot line, damage 7d6 cold, Reflex DC 19 half.",
            "7d6 cold damage, save Reflex DC 19",
            "",
        ),
        (
            "A cone of fire deals 3d6 points of damage. A DC 12 Reflex save halves this damage.",
            "3d6 fire damage, save Reflex DC 12",
            "",
        ),
        (
            "It deals 1d8 points of nonlethal electricity damage (Reflex DC 12 half).",
            "1d8 electricity nonlethal damage, save Reflex DC 12",
            "",
        ),
        (
            "It deals 4d6 fire damage and 3d6 points of unholy damage (Reflex DC 20 half).",
            "3d6 plus 4d6 fire damage, save Reflex DC 20",
            "",
        ),
        (
            "Turn to stone, range 30 feet; Fortitude DC 13 negates.",
            "save Fortitude DC 13 negates, gives petrified",
            "",
        ),
        (
            "A foe is dazed for one round unless it makes a DC 14 Will save.",
            f"{WILL}, gives dazed for 1 round",
            "",
        ),
        (
            f"{MUST} take 4d6 cold damage and be staggered for 1 round. A successful save "
            "halves the damage.",
            "4d6 cold damage, save Will DC 14, gives staggered for 1 round",
            "",
        ),
        (
            f"{MUST} take 1d2 points of Strength and Wisdom damage, as it withers.",
            f"1d2 Strength damage plus 1d2 Wisdom damage, {WILL}",
            "",
        ),
        (
            f"{MUST} be paralyzed with fear for 1d4 rounds.",
            f"{WILL}, gives paralyzed for 1d4 rounds",
            "",
        ),
        (
            f"{MUST} be knocked prone and stunned for 1 round.",
            f"{WILL}, gives stunned for 1 round",
            REST,
        ),
        (
            f"{MUST} be deafened permanently and stunned for 1 round.",
            f"{WILL}, gives deafened",
            REST,
        ),
        (f"{MUST} be dazed for 1d6 rounds plus 1 round per age.", f"{WILL}, gives dazed", REST),
        (f"{MUST} be shaken if it has seen blood, or else panicked.", WILL, "failed save"),
        (f"{MUST} become fatigued after 1 hour.", WILL, "failed save"),
        (f"{MUST} take 2d6 points of damage 1 minute later.", WILL, "its damage"),
        (f"{MUST} take 1d6 points of fire damage each round.", WILL, "its damage"),
        (f"{MUST} take 1d6 points of fire damage at the start of its turn.", WILL, "its damage"),
        (
            f"{MUST} take 9d6 points of damage. On a successful save it takes 2d6 damage.",
            "save Will DC 14",
            "its damage",
        ),
        (
            "Foes take 6d6 points of sonic damage and must make a DC 14 Will save or be deafened.",
            f"{WILL}, gives deafened",
            REST,
        ),
        (
            "Foes take 3d6 points of acid damage. A DC 14 Will save halves the duration.",
            "save Will DC 14",
            "its damage",
        ),
        (
            "Foes take 3d6 points of acid damage. A DC 14 Will save negates the itch.",
            WILL,
            "its damage",
        ),
        (
            "It deals 2d6+1d4 points of cold damage (Will DC 14 half).",
            "save Will DC 14",
            "failed save",
        ),
        ("It heals 4d6 points of damage (Will DC 14 half).", "save Will DC 14", "its damage"),
        (
            "It deals 2d6 points of fire damage (Reflex DC 10 + 1/2 its Hit Dice for half).",
            None,
            "Blast",
        ),
        (f"{MUST} be dazed. Then it must make a DC 16 Fortitude save or die.", None, "its save"),
        (
            "Armor that it touches must make a DC 14 Reflex save or take 2d6 acid damage.",
            None,
            "its save",
        ),
    ],
)
def test_a_paragraph_gives_only_what_comes_at_once_and_to_all_who_fail(text, expected, note):
    check(creature_that(special="blast", abilities={"Blast (Su)": text}), expected, note)


def test_a_list_and_a_paragraph_that_disagree_give_no_roll():
    abilities = {
        "Rend (Ex)": "This deals an extra 2d6+12 points of damage.",
        "Breath Weapon (Su)": "Damage 4d6 fire, Reflex DC 16 half.",
    }
    creature = creature_that(
        special="rend 2d6+9, breath weapon (4d6 fire, DC 15)", abilities=abilities
    )
    assert doings(creature) == {}
    assert [each.partition(":")[0] for each in named(creature)] == ["Rend", "Breath weapon"]


FORT = "save Fortitude DC 14 negates"
HIT = "A creature hit by its bite must succeed on a DC 14 Fortitude save or"


@pytest.mark.parametrize(
    ("rider", "text", "expected", "notes"),
    [
        (
            "poison",
            "Injury, Fortitude DC 14, initial damage 1d6 Str, secondary damage 2d6 Str.",
            f"{FORT} 1d6 poison Strength damage, poison",
            ("Poison: later 2d6 Str",),
        ),
        (
            "poison",
            "Bite-injury; save Fort DC 14; frequency 1/round for 2 rounds; effect 1 Con and "
            "sickened for 1 round; cure 1 save.",
            "save poison: Fortitude DC 14 negates 1 poison Constitution damage, "
            "gives sickened for 1 round, poison",
            ("Poison: again 1/round for 2 rounds",),
        ),
        (
            "poison",
            "Bite-injury; save Fort DC 14; onset 1 minute; effect 1d4 Con.",
            f"{FORT}, poison",
            ("Poison: its effect comes later",),
        ),
        (
            "disease",
            "Bite-injury; save Fort DC 14; onset 1 day; frequency 1/day; effect 1d3 Con.",
            f"{FORT}, gives disease, disease",
            (),
        ),
        (
            "stun",
            f"{HIT} be stunned for 1d4 rounds.",
            f"{FORT}, gives stunned for 1d4 rounds, stun",
            (),
        ),
        (
            "stun",
            f"If it bites twice, {HIT} be stunned.",
            "stun",
            ("Stun: roll it after a hit, when its text says",),
        ),
        (
            "stun",
            f"{HIT} be stunned. It works only on a critical hit.",
            "stun",
            ("Stun: roll it after a hit, when its text says",),
        ),
        ("poison", "", "poison", ("Poison: no DC is given",)),
    ],
)
def test_a_rider_gives_its_attack_a_save(rider, text, expected, notes):
    creature = creature_that(f"bite +5 (1d6 plus {rider})", abilities={f"{rider} (Ex)": text})
    assert (doings(creature)["Bite"], named(creature)) == (f"+5, 1d6, {expected}", notes)


def test_a_second_save_is_a_roll_of_its_own_and_is_named():
    creature = creature_that(
        "bite +3 (1d6 plus disease and paralysis)",
        "paralysis (1d4 rounds, DC 14)",
        abilities={"Marsh Ague (Su)": "Disease-bite, Fortitude DC 11, incubation period 1 day."},
    )
    assert doings(creature) == {
        "Bite": f"+3, 1d6, {FORT}, gives paralyzed for 1d4 rounds, disease, paralysis",
        "Marsh ague": "save Fortitude DC 11 negates, gives disease",
    }
    assert named(creature) == ("Bite: roll Marsh ague as well",)


def test_a_count_that_was_lost_is_not_taken_for_one():
    creature = creature_that(attack="Slam +7 melee (1d8)", full_attack="slams +7 melee (1d8)")
    assert (routines(creature), named(creature)[0]) == ([], "Slams: how many there are")
    pair = creature_that(attack="Axe +7 (1d8+2)", full_attack="2 axes +3 (1d8+2, 1d8+1)")
    assert (routines(pair), named(pair)) == ([["+3 1d8+2", "+3 1d8+1"]], ())


def test_a_disease_that_no_bracket_names_comes_with_the_attack_in_its_paragraph():
    abilities = {
        "Marsh Ague (Su)": "Disease-bite, Fortitude DC 14, incubation period 1 day.",
        "Hold Breath (Ex)": "It can stay under water for an hour.",
    }
    creature = creature_that("bite +3 (1d6)", abilities=abilities)
    assert (doings(creature), named(creature)) == ({"Bite": f"+3, 1d6, {FORT}, gives disease"}, ())


def test_a_paragraph_may_name_the_attack_that_brings_it():
    abilities = {"Numbness (Ex)": f"{HIT} take 1d4 points of Dexterity damage."}
    read = doings(creature_that("bite +3 (1d6), claw +3 (1d4)", abilities=abilities))
    assert (read["Bite"], read["Claw"]) == (f"+3, 1d6, {FORT} 1d4 Dexterity damage", "+3, 1d4")


@pytest.mark.parametrize(
    ("melee", "special", "expected"),
    [
        (
            "slam +5 (1d6 plus burn)",
            "burn (1d8, DC 14)",
            "+5, 1d6 plus 1d8 fire, save Reflex DC 14 negates, burn",
        ),
        ("touch +6 (7d6, Fort. DC 18 half)", "", "+6 touch, save Fortitude DC 18 half 7d6"),
        ("cold ray +6 ranged touch (2d6)", "", "+6 touch, 2d6 cold"),
        ("touch +6 (1d6 Str)", "", "+6 touch, 1d6 Strength damage"),
        (
            "bite +5 (1d6 plus poison (Fort DC 14, 1d4 Str))",
            "",
            f"+5, 1d6, {FORT} 1d4 poison Strength damage",
        ),
    ],
)
def test_what_a_hit_deals(melee, special, expected):
    assert list(doings(creature_that(melee, special)).values()) == [expected]


@pytest.mark.parametrize(
    ("block", "claw", "sword"),
    [
        ({"qualities": "DR 10/magic and silver"}, " magic", ""),
        ({"qualities": "Damage reduction 15/epic, scent"}, " epic", ""),
        ({"qualities": "DR 10/good, immunity to magic"}, "", ""),
        ({"kind": "Large outsider (chaotic, evil)"}, " evil chaotic", " evil chaotic"),
        ({"kind": "Usually evil humanoid (orc)"}, "", ""),
        (
            {"abilities": {"": "Its natural weapons are treated as silver for the purpose of DR."}},
            " silver",
            "",
        ),
    ],
)
def test_what_its_blows_count_as(block, claw, sword):
    read = doings(creature_that("claw +5 (1d4) or sword +5 (1d8)", **block))
    assert read == {"Claw": f"+5, 1d4{claw}", "Sword": f"+5, 1d8{sword}"}


@pytest.mark.parametrize(("is_pathfinder", "metals"), [(True, " silver cold iron"), (False, "")])
def test_only_pathfinders_enhancement_stands_in_for_metals(is_pathfinder, metals):
    creature = creature_that("+3 holy sword +9 (1d8+3)", is_pathfinder=is_pathfinder)
    assert doings(creature) == {"+3 holy sword": f"+9, 1d8+3{metals}"}
    assert named(creature) == ("holy: +2d6 against evil",)


@pytest.mark.parametrize(
    "block", [SLAG_WYRM, BOG_TICKS, FEN_WIGHTS], ids=["Pathfinder", "3.5", "3.5 sections"]
)
def test_a_damaged_block_gives_only_rolls_that_work_and_dcs_that_it_prints(block):
    rng, saves = random.Random(os.environ.get("SHEET_FUZZ_SEED", "1")), 0
    for _ in range(int(os.environ.get("SHEET_FUZZ_ROUNDS", "150"))):
        text = garbled(block, rng)
        try:
            creatures = statblocks.read(text)
        except Refusal:
            continue
        stored = msgspec.json.encode(creatures)
        assert msgspec.json.decode(stored, type=list[ImportedCreature]) == creatures
        for creature in creatures:
            for roll in creature.sheet.rolls:
                check_named_roll(roll)
                assert read_rolls(roll.name, roll_index(creature.sheet.rolls), lambda _, x: x[0])
                if roll.save:
                    saves += 1
                    assert str(read_save(roll.save).dc) in text
    assert saves, "the damage was too heavy to reach the reader"


@pytest.mark.parametrize(
    "piece",
    ["DC 12 Will save or be ", "1d6 fire and ", "takes a, ", "Size\tDC\t", "A natural ", " "],
)
def test_long_repetitive_text_is_read_quickly(piece):
    abilities = {f"Power {n} (Su)": piece * (8_000 // len(piece)) for n in range(8)}
    melee = ", ".join(f"claw +{n} (1d4 plus power)" for n in range(150))
    started = time.process_time()
    creature = creature_that(melee, abilities=abilities, others=("Other",))
    assert doings(creature) and time.process_time() - started < 3
