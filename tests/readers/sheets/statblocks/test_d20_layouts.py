"""What the d20 layouts find: Obsidian's notes, defences, the prose and the dragons' tables."""

import os
import random
import textwrap

import msgspec
import pytest

from bot.model.errors import Refusal
from bot.readers.named_rolls import check_named_roll
from bot.readers.sheets import statblocks
from bot.readers.sheets.model import ImportedCreature
from bot.readers.sheets.statblocks.d20 import offence
from bot.words.damage import write_defence
from tests.readers.sheets.test_damaged_files import garbled
from tests.support.d20_blocks import DAMAGE_BY_SIZE, DRAGONS, MOULD, NOTE, PRINTED, table
from tests.support.sheet_readings import bonuses, gaps, headline, rolls


def one(text):
    (creature,) = statblocks.read(text)
    return creature


def defences(creature):
    return [write_defence(each, "3.5") for each in creature.sheet.defences]


@pytest.fixture
def offences(monkeypatch):
    seen = {}
    monkeypatch.setattr(offence, "read", lambda _, found: seen.update({found.name: found}))
    return seen


def test_an_obsidian_note():
    creature = one(NOTE)
    assert (creature.name, headline(creature)) == ("Kiln Wight", (8, "NE", 18, 60, 2))
    assert (creature.sheet.touch, creature.sheet.flat_footed, creature.sheet.cmd) == (12, 16, 21)
    assert rolls(creature)["CMB"] == "1d20+9"
    assert bonuses(creature) == {
        **{"Fortitude": 5, "Reflex": 4, "Will": 7, "Climb": 7, "Perception": 9},
        **{"Strength": 3, "Dexterity": 2, "Intelligence": -1, "Wisdom": 1, "Charisma": 3},
    }
    assert {"DR 5/silver or good", "evasion", "resist electricity 10", "vulnerable cold"} < set(
        defences(creature)
    )
    assert {"CMB +13 grapple", "CMD 25 vs. trip", "SR 17", "fast healing 2"} < set(creature.by_hand)
    assert gaps(creature) == ()


@pytest.mark.parametrize("width", [*range(30, 90, 4), 200])
def test_print_gives_what_the_note_does_however_it_wraps(width):
    creature = one("\n".join(textwrap.fill(line, width) for line in PRINTED.split("\n")))
    noted = one(NOTE)
    assert set(defences(creature)) == set(defences(noted))
    assert set(creature.by_hand) == set(noted.by_hand)
    assert creature.sheet.rolls == noted.sheet.rolls
    assert (creature.sheet.touch, creature.sheet.flat_footed, creature.sheet.cmd) == (12, 16, 21)


@pytest.mark.parametrize(
    "line",
    ["ranged: -", 'gear: "Ash" and a pot', "gear: [old] pot", "desc_short: Hot.\n\nAnd dry."],
)
def test_a_notes_unquoted_text_is_mended(line):
    assert one(NOTE.replace("skills:", f"{line}\nskills:")) == one(NOTE)


def test_a_note_may_hold_both_games_blocks():
    fifth = "```statblock\nname: Vole\nsize: Tiny\ntype: beast\nalignment: unaligned\nac: 11\n"
    text = f"{NOTE}\n{fifth}hp: 3\nstats: [3, 12, 10, 2, 10, 4]\n```"
    assert [(x.name, x.system) for x in statblocks.read(text)] == [
        ("Kiln Wight", "3.5"),
        ("Vole", "5e"),
    ]


def test_a_late_35_block_has_its_own_games_traits():
    late = PRINTED.replace("CMB +9 (+13 grapple); CMD 21 (25 vs. trip)", "Grp +9")
    assert "criticals" in " ".join(defences(one(late)))
    assert "criticals" not in " ".join(defences(one(PRINTED)))


def test_an_adventures_short_block():
    creature = one(
        "Ash Hound: CR 2; Medium magical beast (fire); HD 3d10; hp 16; Init +1; Spd 40 ft.; "
        "AC 14 (touch 11, flat-footed 13); Atk +4 melee (1d6+1, bite); SQ DR 5/magic, scent; "
        "SR 12; AL N; SV Fort +3, Ref +4, Will +1; Str 13, Dex 13, Con 10, Int 2, Wis 10, Cha 6."
    )
    assert (creature.name, creature.sheet.touch, creature.by_hand) == ("Ash Hound", 11, ("SR 12",))
    assert defences(creature) == ["DR 5/magic", "immune fire", "vulnerable cold"]


def test_each_column_has_its_own_type_and_qualities():
    text = table(("Ember", "Small Fey (Fire)", "Evasion"), ("Rime", "Small Fey (Cold)", "Scent"))
    assert list(map(defences, statblocks.read(text))) == [
        ["evasion", "immune fire", "vulnerable cold"],
        ["immune cold", "vulnerable fire"],
    ]
    for creature in statblocks.read(text.replace("Evasion\t", "Evasion ")):
        assert "defences" in [gap.about for gap in creature.unread]


@pytest.mark.parametrize("size", ["Garg.", "Colossal+"])
def test_a_size_may_be_spelled_oddly(size):
    creature = one(table(("Old Ember", f"{size} Fey (Fire)", "—")))
    assert (creature.name, defences(creature)[0]) == ("Old Ember", "immune fire")


def test_prose_goes_to_the_creatures_that_it_is_about(offences):
    statblocks.read(
        table(("Newt", "Tiny Animal", "—"))
        + "Combat\nSlime (Ex): The newt's.\nBogle\nCombat\nHowl (Su): The family's.\nFen Bogle\n"
        + table(("Fen Bogle", "Small Fey", "—"), ("Fen Bogle Elder", "Small Fey", "—"))
        + "Combat\nSpell-Like Abilities: None.\nSting (Ex): Shared.\nIt goes on.\n"
        + "Fen Bogle Elder\nIt is old.\nSting (Su): The elder's.\n"
        + "Gilded Creature\nGleam (Su): A template's.\nToad\n"
        + table(("Toad", "Tiny Animal", "—"))
    )
    shared = {"Howl (Su)": "The family's.", "Spell-Like Abilities": "None."}
    assert {name: found.abilities for name, found in offences.items()} == {
        "Newt": {"Slime (Ex)": "The newt's."},
        "Fen Bogle": shared | {"Sting (Ex)": "Shared.\nIt goes on."},
        "Fen Bogle Elder": shared | {"": "It is old.", "Sting (Su)": "The elder's."},
        "Toad": {},
    }
    assert offences["Fen Bogle"].others == ("Fen Bogle Elder",)


def test_pathfinders_special_attacks_aura_and_abilities(offences):
    text = PRINTED.replace("DEFENSE", "Aura smoke (10 ft.)\nDEFENSE")
    text = text.replace("STATISTICS", "Special Attacks soot,\nsparks (1d4)\nSTATISTICS")
    statblocks.read(f"{text}SPECIAL ABILITIES\nSoot (Su) It leaves a lot of\nmarks.\n")
    found = offences["Kiln Wight"]
    assert (found.aura, found.special_attacks) == ("smoke (10 ft.)", "soot, sparks (1d4)")
    assert found.abilities == {"Soot (Su)": "It leaves a lot of marks."}
    assert found.kind == "Medium undead (fire)"


def test_a_second_row_of_attacks_is_the_full_attack():
    again = "Attack:\tClub +9 melee (1d6+4) and 2 claws +3 melee (1d3+1)\nSpecial Q"
    creature = one(MOULD.replace("Special Q", again))
    assert rolls(creature)["Claws"].startswith("1d20+3/+3 1d3+1")
    assert (bonuses(creature)["Will"], gaps(creature)) == (7, ())


def test_any_other_repeated_row_is_named():
    creature = one(MOULD.replace("Saves:", "Special Qualities:\tEvasion\nSaves:"))
    assert bonuses(creature)["Will"] == 7
    assert gaps(creature) == ("Special Qualities: only the first of two such rows was read",)


def test_a_label_may_wrap_at_its_slash():
    text = table(("Tin Guard", "Large Fey", "—"), ("Lead Guard", "Large Fey", "—"))
    wrapped = text.replace("Attack:", "Base Attack/\nGrapple:\t+3/+11\t+4/+14\nAttack:")
    assert statblocks.read(wrapped) == statblocks.read(text)


def test_subtypes_may_have_a_row_of_their_own():
    text = table(("Chief, Man", "Medium Fey (Cold)", "—"), ("Chief, Boar", "Large Fey (Fire)", "—"))
    parted = text.replace(" (Cold)\tLarge Fey ", "\tLarge Fey\n\t(Cold)\t")
    assert [each.name for each in statblocks.read(parted)] == ["Chief, Man", "Chief, Boar"]
    assert statblocks.read(parted) == statblocks.read(text)


@pytest.mark.parametrize(
    ("heading", "name"),
    [
        ("Old Soot\nCR 3\nXP 800\nVariant wight (Book of Kilns 12)", "Old Soot"),
        ("Tarn Level 4\nCR 3\nXP 800\nDwarf ranger 4", "Tarn Level 4"),
        ("Tarn\nDwarf ranger 4\nCR 3\nXP 800", "Tarn"),
    ],
)
def test_a_challenge_rating_on_a_line_of_its_own(heading, name):
    assert one(PRINTED.replace("Kiln Wight CR 6", heading)).name == name


def test_hero_labs_35_block_has_no_criticals():
    creature = one(PRINTED.replace("Melee club", "Melee weapon Greataxe"))
    assert "Greataxe" in rolls(creature)
    assert gaps(creature) == ("Criticals: the block gives none, so each weapon has 20/x2",)


def test_a_dragon_of_each_age():
    wyrmling, middle, young = statblocks.read(DRAGONS)
    assert (wyrmling.name, wyrmling.ecl) == ("Wyrmling Tin Dragon", 5)
    assert (young.name, headline(young)) == ("Young Tin Dragon", (12, "NG", 21, 126, 1))
    always = ["immune acid sleep paralyzed cold", "vulnerable fire"]
    assert [defences(each) for each in (wyrmling, middle, young)] == [
        always,
        ["DR 5/magic", *always],
        ["DR 10/magic", *always],
    ]
    attacks = {name: " ".join(roll.split()[:2]) for name, roll in rolls(young).items()}
    assert [attacks[name] for name in ("Bite", "Claws", "Wings", "Tail slap")] == [
        *("1d20+17 2d10+7", "1d20+12/+12 2d4+3", "1d20+12/+12 1d6+3", "1d20+12 2d6+10")
    ]
    assert {x.name: (x.dice, x.save, x.gives, x.rounds) for x in young.sheet.rolls if x.save} == {
        "Breath Weapon": ("5d8 electricity", "Reflex DC 20", "", ""),
        "Numbing Gas": ("", "Fortitude DC 20 negates", "paralyzed", "1d4+3"),
        "Frightful Presence": ("", "Will DC 17 negates", "shaken", "4d6"),
        "Crush": ("3d8+10 nonmagical bludgeoning", "Reflex DC 20 negates", "pinned", ""),
    }
    assert "SR 16" in young.by_hand
    assert gaps(young) == ()


def test_what_a_dragons_tables_lack_is_named():
    *_, young = statblocks.read(DRAGONS.replace(DAMAGE_BY_SIZE, "").replace("\tDR 5/magic\t—", "?"))
    assert gaps(young) == (
        "The table of abilities by age",
        "Attacks: the table of a dragon's damage by size is not in the file",
    )


@pytest.mark.parametrize("text", [NOTE, PRINTED, MOULD, DRAGONS], ids=range(4))
def test_a_damaged_block_is_refused_or_can_be_stored(text):
    rng = random.Random(os.environ.get("SHEET_FUZZ_SEED", "1"))
    seen = set()
    for _ in range(int(os.environ.get("SHEET_FUZZ_ROUNDS", "100"))):
        try:
            creatures = statblocks.read(garbled(text, rng))
        except Refusal:
            continue
        stored = msgspec.json.encode(creatures)
        assert msgspec.json.decode(stored, type=list[ImportedCreature]) == creatures
        for creature in creatures:
            seen.add(creature.sheet.defences)
            for roll in creature.sheet.rolls:
                check_named_roll(roll)
    assert len(seen) > 1, "the damage never reached the defences"
