"""The 3.5 SRD's table, and the lists of attacks and skills that Pathfinder shares with it."""

import textwrap

import pytest

from bot.readers.sheets.statblocks import pathfinder, srd35
from bot.readers.sheets.statblocks.plain import plain_lines
from tests.support.sheet_readings import bonuses, gaps

LURKER = {
    "Size/Type": "Large Aberration (Aquatic)",
    "Hit Dice": "4d8+11 (29 hp)",
    "Initiative": "–1",
    "Speed": "20 ft. (4 squares)",
    "Armor Class": "16 (–1 size, –1 Dex, +8 natural), touch 8, flat-footed 16",
    "Base Attack/Grapple": "+3/+11",
    "Attack": "Oar +6 melee (2d6+6/19–20) or net +1 ranged (entangle)",
    "Full Attack": "Oar +6 melee (2d6+6/19–20) and 2 claws +1 melee (1d4+2 plus poison)",
    "Saves": "Fort +3* (+7 against poison), Ref +0, Will –1",
    "Abilities": "Str 19, Dex 8, Con 15, Int —, Wis 10, Cha 7",
    "Skills": "Hide –2* (+6 in reeds), Move Silently +4",
    "Feats": "Toughness",
    "Alignment": "Usually chaotic evil",
    "Advancement": "5–8 HD (Large)",
    "Level Adjustment": "+2 (cohort)",
}
CHIEF = LURKER | {
    "Hit Dice": "4d8+19 plus 4d12+16 (1,079 hp)",
    "Initiative": "+3",
    "Armor Class": "21 (–1 size, +12 natural), touch 9, flat-footed 21",
    "Attack": "+1 oar +14 melee (2d6+10)",
    "Full Attack": "+1 oar +14/+9 melee (2d6+10)",
    "Saves": "Fort +9, Ref +2, Will +5",
    "Abilities": "Str 23, Dex 10, Con 18, Int 6, Wis 12, Cha 9",
    "Skills": "Swim +12",
    "Alignment": "Always neutral evil",
    "Level Adjustment": "—",
}
PROSE = "It lies in the mud.\nCOMBAT\nSkills: It has a +8 racial bonus on Swim checks.\n"


def table(columns=(LURKER,), names=("Fen Lurker",), between="\t"):
    rows = [[f"{label}:", *(each[label] for each in columns)] for label in columns[0]]
    return "".join(between.join(row) + "\n" for row in [["", *names], *rows])


def pair(between="\t", chief=CHIEF):
    return table((LURKER, chief), ("Fen Lurker", "Fen Lurker Chief"), between)


def read(text):
    return srd35.read(plain_lines(text))


def lurker(**rows):
    (creature,) = read(table([LURKER | {key.replace("_", " "): rows[key] for key in rows}]))
    return creature


def numbers(creature):
    sheet = creature.sheet
    return (
        creature.level,
        creature.ecl,
        creature.alignment,
        sheet.ac,
        sheet.max_hp,
        sheet.initiative,
    )


def attacks(creature):
    return [
        (roll.name, roll.dice.replace("1d20", ""), roll.damage, roll.effect)
        for roll in creature.sheet.rolls
        if roll.kind in ("attack", "damage")
    ]


def test_a_table_gives_every_field():
    creature = lurker()
    assert (creature.name, creature.system, gaps(creature)) == ("Fen Lurker", "3.5", ())
    assert numbers(creature) == (4, 6, "CE", 16, 29, -1)
    assert bonuses(creature) == {
        **{"Fortitude": 3, "Reflex": 0, "Will": -1, "Hide": -2, "Move Silently": 4},
        **{"Strength": 4, "Dexterity": -1, "Constitution": 2, "Wisdom": 0, "Charisma": -2},
    }
    assert attacks(creature) == [
        ("Oar", "+6", "2d6+6", ""),
        ("Net", "+1 touch", "", "entangle"),
        ("Claws", "+1/+1", "1d4+2", "poison"),
    ]
    assert creature.sheet.rolls[0].threat == 19


@pytest.mark.parametrize(
    "text",
    [
        table(between=" "),
        table(between="\n"),
        table(between=" ").replace(":", ""),
        table(between=" ").replace("\n", " "),
        table().replace("Size/Type:", "").replace("Fen Lurker", "FEN LURKER"),
        table().replace("–", "--").replace("—", "---"),
        table().replace("Lurker\n", "Lurker\nA heap of weed stirs.\n"),
        "".join(f"| {line} |\n" for line in table(between=" | ").splitlines()),
        "\n".join(textwrap.fill(line, 24) for line in table(between=" ").splitlines()),
    ],
)
def test_the_way_it_was_copied_makes_no_difference(text):
    assert read(f"{PROSE}{text}\n{PROSE}") == [lurker()]


@pytest.mark.parametrize("between", ["\t", " ", "\n"])
def test_each_column_is_a_creature(between):
    first, chief = read(pair(between) + PROSE)
    assert first == lurker()
    assert (chief.name, *numbers(chief)) == ("Fen Lurker Chief", 8, None, "NE", 21, 1079, 3)
    assert attacks(chief) == [("+1 oar", "+14/+9", "2d6+10", "")]
    assert (bonuses(chief)["Will"], bonuses(chief)["Swim"], gaps(chief)) == (5, 12, ())


def test_an_alignment_may_span_the_columns_but_a_number_may_not():
    first, chief = read(pair(chief=CHIEF | {"Alignment": "", "Initiative": ""}))
    assert (first.alignment, chief.alignment) == ("CE", "CE")
    assert (first.sheet.initiative, chief.sheet.initiative) == (-1, None)
    assert gaps(chief) == ("Initiative: the table's columns cannot be told apart",)


def test_cells_that_ran_together_are_left_out():
    two_forms = CHIEF | {"Armor Class": "21 (+11 natural), touch 10 14 (+4 Dex), touch 14"}
    for creature in read(pair(" ", two_forms)):
        assert creature.sheet.ac is None
        assert gaps(creature) == ("Armor Class: the table's columns cannot be told apart",)


def test_a_line_for_each_cell_parts_what_nothing_else_would():
    _, chief = read(pair("\n", CHIEF | {"Armor Class": "21", "Full Attack": "As above"}))
    assert (chief.sheet.ac, gaps(chief)) == (21, ())


def test_a_bestiary_keeps_its_creatures_apart():
    bare = {label: cell for label, cell in CHIEF.items() if label != "Skills"}
    template = "Hit Dice: Change to d12.\nArmor Class: +2.\nSaves: Fort +2.\nAbilities: Str +4.\n"
    chief, last = read(table([bare], ["Chief"]) + PROSE + template + PROSE + table())
    assert (chief.name, chief.level, last) == ("Chief", 8, lurker())
    assert "Swim" not in bonuses(chief)


@pytest.mark.parametrize(
    ("dice", "level"),
    [("1/2 d8", 1), ("¼ d8+1", 1), ("1d8+1 plus 12d10+24", 13), ("Special", None)],
)
def test_the_level_is_the_hit_dice(dice, level):
    assert lurker(Hit_Dice=f"{dice} (3 hp)").level == level


@pytest.mark.parametrize(
    ("text", "alignment"),
    [
        ("Always neutral", "N"),
        ("Often lawful good (Deep: usually neutral)", "LG"),
        ("Usually neutral good or neutral evil", None),
        ("Usually neutral (any)", None),
        ("Always chaotic (any)", None),
        ("Any", None),
    ],
)
def test_an_alignment_is_never_guessed(text, alignment):
    creature = lurker(Alignment=text)
    assert creature.alignment == alignment
    assert gaps(creature) == (() if alignment else (f"Alignment: the block says “{text}”",))


@pytest.mark.parametrize(
    ("printed", "damage", "effect", "critical"),
    [
        ("1d8+4/19–20/×3 plus 2d6 fire", "1d8+4 plus 2d6 fire", "", (19, 3)),
        ("1d8+4 plus 1 cold/18-20", "1d8+4 plus 1 cold", "", (18, 2)),
        ("1d8+4+1d6 acid and grab", "1d8+4 plus 1d6 acid", "grab", (20, 2)),
        ("1d8 plus 1d4 Str", "1d8", "1d4 Str", (20, 2)),
        ("1d8 plus grab, 1d6 Con drain", "1d8", "grab, 1d6 Con drain", (20, 2)),
        ("1d8+1 plus 2d6 holy", "1d8+1", "2d6 holy", (20, 2)),
        ("1d8+1+2d6 vs. undead", "1d8+1", "2d6 vs. undead", (20, 2)),
        ("1d8 plus 1d6 fire, if charging", "1d8", "1d6 fire, if charging", (20, 2)),
        ("1d6 Wisdom drain", "1d6 Wisdom damage", "drain", (20, 2)),
        ("2 negative levels", "", "2 negative levels", (20, 2)),
        ("2d8 electricity", "2d8 electricity", "", (20, 2)),
        ("1d6 fire plus burn", "1d6 fire", "burn", (20, 2)),
        ("1d8+4 B/P plus 1d6 sonic", "1d8+4 bludgeoning and piercing plus 1d6 sonic", "", (20, 2)),
        ("1d8 bludgeoning and piercing", "1d8 bludgeoning and piercing", "", (20, 2)),
        ("5d6 acid or web", "5d6 acid", "acid or web", (20, 2)),
        ("2d6 fire or cold", "2d6", "fire or cold", (20, 2)),
        ("2d6 fire or 2d6 cold", "2d6", "fire or 2d6 cold", (20, 2)),
        ("1d8 plus 1d6 acid, cold, or fire", "1d8 plus 1d6", "cold, or fire", (20, 2)),
        ("1d8 plus 1d6 energy", "1d8 plus 1d6", "", (20, 2)),
        ("1d8 plus 1 energy", "1d8+1", "", (20, 2)),
        ("1d8 plus 2d6 unholy", "1d8", "2d6 unholy", (20, 2)),
        ("1d4 poison", "1d4", "poison", (20, 2)),
        ("1 plus acid", "1", "acid", (20, 2)),
        ("2d6/3", "2d6", "", (20, 3)),
    ],
)
def test_only_sure_damage_is_added_in(printed, damage, effect, critical):
    roll = lurker(Attack=f"Hook +5 melee ({printed})").sheet.rolls[0]
    assert (roll.damage, roll.effect, (roll.threat, roll.multiplier)) == (damage, effect, critical)


def test_a_full_attack_keeps_the_plain_name_only_for_the_same_roll():
    creature = lurker(
        Attack="Bite +9 melee (1d6+4) or bow +1 (+2 Str) +7 ranged (1d8+3)",
        Full_Attack="Bite +4 melee (1d6+2); or bow +1 (+2 Str) +7/+2 ranged (1d8+3)",
    )
    assert attacks(creature) == [
        ("Bite", "+9", "1d6+4", ""),
        ("Bow +1 (+2 Str)", "+7/+2", "1d8+3", ""),
        ("Bite (full attack)", "+4", "1d6+2", ""),
    ]


@pytest.mark.parametrize(
    ("text", "rolls", "unread"),
    [
        ("Swarm (2d6)", [("Swarm", "2d6 bludgeoning and piercing and slashing", "", "")], None),
        ("Crossbow, light +2 ranged (1d8)", [("Crossbow, light", "+2", "1d8", "")], None),
        ("Bite +2 melee (1d4) plus poison", [("Bite", "+2", "1d4", "poison")], None),
        ("2 fins and bite +1 melee (1d6)", [("Bite", "+1", "1d6", "")], "The attack “2 fins”"),
        ("Ray +3 ranged touch (1d6)", [("Ray", "+3 touch", "1d6", "")], None),
        ("Icy touch +3 melee (1d6)", [("Icy touch", "+3 touch", "1d6", "")], None),
        ("Ghost touch axe +3 melee (1d6)", [("Ghost touch axe", "+3", "1d6", "")], None),
        (
            "2 oars +6/+4 melee (1d6)",
            [("Oars", "+6/+4", "1d6", "")],
            "Oars: there are 2, and the sheet rolls for one",
        ),
        ("Oar +6 melee (1d6, 1d4)", [("Oar", "+6", "1d6", "")], "Oar: the other damage “1d4”"),
        ("Oar +6 melee", [("Oar", "+6", "", "")], "Oar: its damage"),
        ("—", [], None),
    ],
)
def test_what_an_attack_loses_is_named(text, rolls, unread):
    creature = lurker(Attack=text, Full_Attack=text)
    lost = tuple(each for each in gaps(creature) if not each.startswith("Full Attack"))
    assert (attacks(creature), lost) == (rolls, (unread,) if unread else ())


def test_a_list_of_skills():
    creature = lurker(
        Saves="",
        Abilities="",
        Skills="Knowledge (arcana, the planes) +9, Knowledge (nobility and royalty) +2, "
        "Craft: Nets +3, sleight of hand +1 Spot +4, Climb 2+3, Jump +8 in water",
    )
    assert bonuses(creature) == {
        **{"Knowledge (arcana)": 9, "Knowledge (the planes)": 9, "Craft (Nets)": 3},
        **{"Knowledge (nobility and royalty)": 2, "Sleight of Hand": 1, "Spot": 4},
    }
    assert gaps(creature) == ("Ability scores", "Climb: its bonus", "Jump: its bonus")


def test_the_short_form_of_an_adventure():
    text = (
        "Mire Hound: CR 2; Medium undead; HD 3d12; hp 19; Init +6; Spd 30 ft.; AC 13, touch 11;\n"
        "Base Atk +1; Grp +3; Atk +3 melee (1d6+2, claw); Full Atk +3 melee (1d6+2, 2 claws);\n"
        "AL NE; SV Fort +1, Ref +3, Will +4; Str 15, Dex 14, Con —, Int 3, Wis 10, Cha 1.\n"
        "Skills and Feats: Listen +5; Improved Initiative.\n"
    )
    hound, twin = read(text + PROSE + text)
    assert (hound.name, *numbers(hound)) == ("Mire Hound", 3, None, "NE", 13, 19, 6)
    assert attacks(hound) == [("Claw", "+3", "1d6+2", ""), ("Claws", "+3/+3", "1d6+2", "")]
    assert (bonuses(hound)["Listen"], bonuses(hound)["Strength"], twin) == (5, 2, hound)
    assert pathfinder.read(plain_lines(text + PROSE + text)) == []


@pytest.mark.parametrize("between", ["\t", " ", "\n"])
def test_the_other_reader_finds_nothing_in_a_table(between):
    assert pathfinder.read(plain_lines(table(between=between) + pair(between))) == []


def test_other_editions_have_no_table():
    assert read("Newt\nArmor Class 12\nHit Points 5\nHit Dice: 2d4\nSpeed 20 ft.\nSTR 8") == []
    assert read("Newt\nHit Dice: 2+1\nArmor Class: 7\nAttacks: 1\nAlignment: Neutral") == []


@pytest.mark.parametrize("junk", ["(", "9", "+1 ", "1d6+", "\t", "(1) ", "or "])
def test_a_huge_cell_does_no_harm(junk):
    columns = [{label: cell + junk * 20_000 for label, cell in LURKER.items()}]
    assert read(table(columns))[0].sheet.max_hp == 29


@pytest.mark.parametrize(
    "text",
    [
        table(between="").replace(":", "").replace("Lurker", "Lurker\n"),
        "".join(f"{line.strip()} |\n" for line in table(between=" | ").splitlines()),
        table().replace("Hit Dice", "Hit\nDice").replace("Full Attack", "Full\nAttack"),
        table().replace("Toughness", "Power\nAttack"),
        table().replace("Abilities:\t", "Abilities; "),
        table().replace("Initiative", "Random Hit Points\t4d8+11\nInitiative"),
        table().replace("Lurker", "Lurker Edit\nThis material is open"),
    ],
)
def test_what_a_page_does_to_the_labels_makes_no_difference(text):
    assert read(text) == [lurker()]


@pytest.mark.parametrize(
    "text",
    [
        "Oar +6 melee, (1d6) or hook +2 melee (1d4)",
        "Oar +6 (1d6) melee, hook +2 (1d4) melee",
    ],
)
def test_a_stray_word_or_comma_stays_out_of_the_next_name(text):
    creature = lurker(Attack=text, Full_Attack=text)
    assert attacks(creature) == [("Oar", "+6", "1d6", ""), ("Hook", "+2", "1d4", "")]
    assert gaps(creature) == ()


def test_a_number_that_is_broken_in_two_is_left_out():
    creature = lurker(
        Attack="Oar +6 melee (1d8 2/19-20)", Full_Attack="", Saves="Fort +1 2, Ref +3, Will +0"
    )
    assert attacks(creature) == [("Oar", "+6", "", "")]
    assert gaps(creature) == ("Oar: its damage", "Fortitude save")


def test_damage_may_have_a_row_of_its_own():
    creature = lurker(
        Attack="",
        Full_Attack="2 claws +5 melee and sting +3 melee and bite +1 melee\n"
        "Damage: Claw 1d4+2, sting 1d6 and poison; bite 1d8, bite 1d4 Face and Reach: 5 ft./5 ft.",
    )
    assert attacks(creature) == [
        ("Claws", "+5/+5", "1d4+2", ""),
        ("Sting", "+3", "1d6", "poison"),
        ("Bite", "+1", "", ""),
    ]
    assert gaps(creature) == ("Bite: its damage", "Criticals: the block gives none")


@pytest.mark.parametrize("between", ["\t", " ", "\n"])
def test_a_dragons_tables_by_age_hold_no_creature(between):
    rows = (
        "Age,Size,Hit Dice (hp),Str,Dex,Base Attack/Grapple,Attack,Fort Save,Ref Save,Will Save",
        "Wyrmling,S,5d12+5 (37),13,10,+5/+2,+7,+5,+4,+4",
        "Age,Speed,Initiative,AC,Special Abilities,SR",
        "Wyrmling,40 ft.,+0,15 (+1 size; +4 natural); touch 11; flat-footed 15,-,-",
    )
    lines = plain_lines("Bog Dragon\n" + "\n".join(rows).replace(",", between))
    assert srd35.read(lines) + pathfinder.read(lines) == []
