"""Pathfinder's stat block, as its books, its sites and its tools print it."""

import textwrap

import pytest

from bot.readers.sheets.statblocks import pathfinder, srd35
from bot.readers.sheets.statblocks.plain import plain_lines
from tests.support.sheet_readings import bonuses, gaps, less_claws

REAVER = """\
Marsh Reaver CR 6
XP 2,400
Female bogling barbarian 4
CE Large monstrous humanoid (aquatic)
Init +2 (+4 in swamps); Senses darkvision 60 ft.; Perception +9
DEFENSE
AC 17, touch 9, flat-footed 15 (+2 Dex, +8 natural, –2 rage, –1 size)
hp 76 (7 HD; 3d10+4d12+32); fast healing 2
Fort +10, Ref +6, Will –1; +2 vs. fear
OFFENSE
Speed 40 ft.
Melee +1 trident +13/+8 (2d6+10/19–20 plus 1d6 cold), 2 claws +7 (1d4+3 plus grab)
Ranged +1 trident +9 (2d6+7)
Special Attacks rage (12 rounds/day), spit (+8 ranged, 1d6 acid)
TACTICS
During Combat She wades in.
Base Statistics When not raging, her statistics are Init +1; AC 19, touch 11; hp 62; Fort +8; \
Melee +1 trident +11/+6 (2d6+7); Str 19, Con 14; Skills Swim +15.
STATISTICS
Str 23, Dex 14, Con 18, Int —, Wis 9, Cha 6
Base Atk +7; CMB +14; CMD 24
Feats Improved Initiative, Ranged Trip
Skills Knowledge (local, nature) +3, Sense Motive +1, Swim +17 (+21 in mud); \
Racial Modifiers +8 Swim, +4 Stealth
Languages Aquan
"""
PROSE = "SPECIAL ABILITIES\nMelee attacks +2 (1d6) harm her.\nShe sleeps in the reeds.\n"


def read(text):
    return pathfinder.read(plain_lines(text))


def reaver(old="", new=""):
    assert old in REAVER
    (creature,) = read(REAVER.replace(old, new))
    return creature


def numbers(creature):
    sheet = creature.sheet
    return (
        creature.name,
        creature.level,
        creature.alignment,
        sheet.ac,
        sheet.max_hp,
        sheet.initiative,
    )


def attacks(creature):
    return [
        (
            roll.name,
            roll.dice.replace("1d20", ""),
            less_claws(roll.damage),
            roll.threat,
            roll.effect,
        )
        for roll in creature.sheet.rolls
        if roll.kind == "attack" and roll.name != "CMB"
    ]


def test_a_block_gives_every_field_and_none_of_its_base_statistics():
    creature = reaver()
    assert numbers(creature) == ("Marsh Reaver", 7, "CE", 17, 76, 2)
    assert (creature.source, creature.system) == ("Pathfinder stat block", "3.5")
    assert bonuses(creature) == {
        **{"Fortitude": 10, "Reflex": 6, "Will": -1, "Perception": 9, "Sense Motive": 1},
        **{"Strength": 6, "Dexterity": 2, "Constitution": 4, "Wisdom": -1, "Charisma": -2},
        **{"Knowledge (local)": 3, "Knowledge (nature)": 3, "Swim": 17},
    }
    assert attacks(creature) == [
        ("+1 trident", "+13/+8", "2d6+10 plus 1d6 cold", 19, ""),
        ("Claws", "+7/+7", "1d4+3", 20, "grab"),
        ("+1 trident (ranged)", "+9", "2d6+7", 20, ""),
    ]
    assert gaps(creature) == ()


@pytest.mark.parametrize(
    "heading",
    [
        "MARSH REAVER CR 6",
        "Marsh ReaverCR 6",
        "## **Marsh Reaver**\tCR 6/MR 2",
        "Marsh Reaver\nCR 6",
        "Marsh Reaver CR 6\nSource Book of Bogs pg. 12",
        "Marsh Reaver\nReeds hang from this tall and\nstooping hunter.\nSource Book of Bogs pg. 12",
        "Marsh Reaver\nshop.example, A Buyer <buyer@example.com>, May 1",
    ],
)
def test_the_name_is_found_under_any_heading(heading):
    assert read(PROSE + REAVER.replace("Marsh Reaver CR 6", heading)) == [reaver()]


@pytest.mark.parametrize("width", range(30, 90, 3))
def test_wrapped_lines_make_no_difference(width):
    assert read("\n".join(textwrap.fill(line, width) for line in REAVER.split("\n"))) == [reaver()]


def test_a_block_on_one_line():
    assert reaver("\n", " ").sheet.rolls[:3] == reaver().sheet.rolls[:3]
    assert numbers(reaver("\n", " ")) == numbers(reaver())
    assert bonuses(reaver("\n", " ")) == bonuses(reaver())


def test_a_bestiary_keeps_its_creatures_apart():
    newt = "Newt CR 1/8\nN Tiny animal\nInit +3\nAC 15, touch 15\nhp 2 (1d8-2)\nFort +0, Ref +5\n"
    first, small, last = read(REAVER + PROSE + newt + "It hides.\n" + REAVER)
    assert first == last == reaver()
    assert numbers(small) == ("Newt", 1, "N", 15, 2, 3)
    assert (bonuses(small), attacks(small)) == ({"Fortitude": 0, "Reflex": 5}, [])
    assert gaps(small) == ("Will save", "Ability scores")


@pytest.mark.parametrize(
    ("classes", "hit_points", "level"),
    [
        ("fighter 2/rogue (thug) 3", "40", 5),
        ("fighter 5/champion 2", "40", 5),
        ("fighter 5//wizard 5", "40", None),
        ("fighter 5", "40 (1d10+2)", None),
        ("fighter 5", "40 each (5d10+5 plus 1d10+5 temporary)", 5),
        ("", "40 (6 HD; 2d8+3d10)", None),
        ("", "12/40 (1/2 HD)", 1),
        ("", "40", None),
    ],
)
def test_the_level_is_never_guessed(classes, hit_points, level):
    text = REAVER.replace("barbarian 4", classes).replace("76 (7 HD; 3d10+4d12+32)", hit_points)
    (creature,) = read(text)
    assert (creature.level, creature.sheet.max_hp) == (level, 40)


@pytest.mark.parametrize(
    ("text", "alignment"),
    [("Usually LN", "LN"), ("Neutral Good", "NG"), ("LE or NE", None), ("Any alignment", None)],
)
def test_the_alignment_is_never_guessed(text, alignment):
    assert reaver("CE Large", f"{text} Large").alignment == alignment


def test_a_sum_is_not_a_number():
    creature = reaver("Fort +10", "Fort +8+2")
    assert ("Fortitude" in bonuses(creature), gaps(creature)) == (False, ("Fortitude save",))


def test_hero_lab_and_pcgen_give_a_line_to_each_weapon():
    weapons = (
        "Melee sickle +5 (1d6+1) or\n   Claw x2 +4 x2 (1d4/20/x2) or\n   fist +5 (1d3 nonlethal)\n"
        "Melee staff (two handed) +5 ((two handed) 1d6+1/19-20 )\n"
        "Druid Spells Prepared (CL 3rd; concentration +5)\n   1st—thorn +2 (1d4)\nRanged +1"
    )
    text = REAVER[: REAVER.index("Melee")] + weapons + REAVER.partition("Ranged +1")[2]
    assert attacks(read(text)[0]) == [
        ("Sickle", "+5", "1d6+1", 20, ""),
        ("Claw", "+4/+4", "1d4", 20, ""),
        ("Fist", "+5", "1d3 nonlethal", 20, ""),
        ("Staff (two handed)", "+5", "1d6+1", 19, ""),
        ("+1 trident", "+9", "2d6+7", 20, ""),
    ]


def test_pathbuilder_has_no_signs_and_no_hit_dice():
    (creature,) = read(
        "Odo Fenn\nLawful Good Small Halfling Monk 2; Rogue 3; \nInit 4; Senses ; Perception: +8\n"
        "AC 18, touch 16, flat-footed 13\nhp 33\nFort 5, Ref 10, Will -1\n"
        "Melee Kukri +8 (1d3+1 18-20), \nRogue spells prepared (CL 1)\nSkills Climb +6; Swim -1; \n"
    )
    assert numbers(creature) == ("Odo Fenn", 5, "LG", 18, 33, 4)
    assert attacks(creature) == [("Kukri", "+8", "1d3+1", 18, "")]
    assert bonuses(creature) == (
        {"Fortitude": 5, "Reflex": 10, "Will": -1, "Climb": 6, "Swim": -1, "Perception": 8}
    )


def test_myth_weavers_has_no_labels_for_its_weapons():
    (creature,) = read(
        "Odo Fenn\nMale NG Halfling Monk 1/Rogue 2, Level 3, Init 2, HP 9/21, Speed 20\n"
        "AC 17, Touch 13, Flat-footed 15, Fort 3, Ref 7, Will 2, Base Attack Bonus 1\n"
        "Sling (10 stones) +4 (1d3+1, x2)\n+1 Leather (+3 Armor, +2 Dex, +1 Size)\n"
        "Abilities Str 12, Dex 15, Con 12, Int 10, Wis 11, Cha 8\nCondition None\n"
    )
    assert numbers(creature) == ("Odo Fenn", 3, "NG", 17, 21, 2)
    assert attacks(creature) == [("Sling (10 stones)", "+4", "1d3+1", 20, "")]
    assert (bonuses(creature)["Reflex"], gaps(creature)) == (7, ())


def test_a_profile_has_colons_and_a_line_for_each_skill():
    (creature,) = read(
        "About Odo Fenn\nMale halfling rogue 2\nAlignment: Chaotic Good\nInitiative: +3\n"
        "Armor Class: 16, touch 14\nHit Points: 15\nSaves: Fort: +1, Ref: +7, Will: +0\n"
        "Melee:\nDagger +2 (1d3)\nReactionary (Init +2)\n"
        "Skills:\nBluff +6 (2 ranks, +1 Cha)\nStealth +12\nLanguages Common"
    )
    assert numbers(creature) == ("Odo Fenn", 2, "CG", 16, 15, 3)
    assert attacks(creature) == [("Dagger", "+2", "1d3", 20, "")]
    assert bonuses(creature) == {"Fortitude": 1, "Reflex": 7, "Will": 0, "Bluff": 6, "Stealth": 12}


def test_the_late_layout_of_three_point_five():
    (creature,) = read(
        "REED STALKER CR 4\nAlways NE Medium fey\nInit +7; Senses Listen +8, Spot +9\n"
        "AC 16, touch 13, flat-footed 13; Dodge hp 27 (6 HD); DR 5/cold iron "
        "Fort +3, Ref +8, Will +6\n"
        "Speed 30 ft. Melee 2 claws +6 each (1d4+1) and\nbite +1 (1d6)\nBase Atk +3; Grp +4\n"
        "Abilities Str 12, Dex 17, Con 12, Int 10, Wis 13, Cha 14\nLevel Adjustment +3\n"
    )
    assert numbers(creature) == ("Reed Stalker", 6, "NE", 16, 27, 7)
    assert (creature.source, creature.ecl, bonuses(creature)["Spot"]) == ("3.5 stat block", 9, 9)
    assert attacks(creature) == [("Claws", "+6/+6", "1d4+1", 20, ""), ("Bite", "+1", "1d6", 20, "")]


@pytest.mark.parametrize(
    "text",
    [
        "Newt\nTiny Beast, Unaligned\nAC 12 Initiative +2 (12)\nHP 5 (2d4)\nStr 8 -1 -1",
        "Newt Creature 1\nPerception +5\nAC 16; Fort +5, Ref +7, Will +3\nHP 6\nMelee jaws +8",
        "Newt\nInitiative +5\nHP 29; Bloodied 14\nAC 16; Fortitude 12, Reflex 14, Will 11",
        "Newt CR 1\nInit +2\nHP 20\nEAC 11; KAC 13\nFort +3; Ref +3; Will +1",
    ],
)
def test_other_games_are_not_read(text):
    assert read(text) == srd35.read(plain_lines(text)) == []


def test_a_line_of_hit_dice_does_not_start_a_table():
    text = REAVER.replace("\nFort +10", "\nHit Dice: 7d10\nFort +10") * 2
    assert (read(text), srd35.read(plain_lines(text))) == ([reaver()] * 2, [])


@pytest.mark.parametrize("junk", ["(", "9", "+1 ", "1d6+", " CR", "(1) ", "or "])
def test_a_huge_line_does_no_harm(junk):
    text = REAVER.replace("\n", f" {junk * 20_000}\n")
    assert len(read(text)) <= 1


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("CR 6", "CR 6 Edit"),
        ("CR 6", "(CR 6)1"),
        (")\nhp", ")hp"),
        ("40 ft.\nMelee", "40 ft. (good)Melee"),
        ("Cha 6\nBase", "Cha 6Base"),
        ("Ref +6", "Refl +6"),
        ("Speed 40 ft.", "Speed 40 ft.\nInitiative +4"),
    ],
)
def test_a_pages_marks_and_lost_breaks_make_no_difference(old, new):
    assert reaver(old, new) == reaver()


def test_a_block_on_one_line_may_have_its_headings_glued_on():
    text = REAVER.replace("XP 2,400\n", "")
    for heading in ("Defense", "Offense", "Tactics", "Statistics"):
        text = text.replace(f"\n{heading.upper()}\n", heading)
    assert read(text.replace("\n", " ")) == [reaver()]


def test_a_block_may_have_the_rows_of_a_table():
    (creature,) = read(
        "Mire Stalker (CR 3)\nLarge Aberration\nAlignment: Always neutral evil\n"
        "Initiative: +2; Senses: Spot +4\nAC: 15, touch 11, flat-footed 13\n"
        "Hit Dice: 4d8+8 (26 hp); DR: 5/magic\nFort +3, Ref +3, Will +4\n"
        "Attack: Claw +6 melee\nFull Attack: 2 claws +6 melee\nDamage: Claw 1d6+4/19-20\n"
        "Abilities: Str 18, Dex 14, Con 14, Int 5, Wis 10, Cha 7\nLevel adjustment +2\n"
    )
    assert (*numbers(creature), creature.ecl) == ("Mire Stalker", 4, "NE", 15, 26, 2, 6)
    assert attacks(creature) == [
        ("Claw", "+6", "1d6+4 magic", 19, ""),
        ("Claws", "+6/+6", "1d6+4 magic", 19, ""),
    ]
