"""Rarer phrasings in 3.5 and Pathfinder blocks, each of which changes a number."""

import os
import random
from contextlib import suppress

import pytest

from bot.model.errors import Refusal
from bot.readers.sheets import statblocks
from tests.readers.sheets.statblocks.test_d20_defences import has, read
from tests.readers.sheets.test_damaged_files import garbled
from tests.support.bestiaries import block
from tests.support.d20_offence import FEN_WIGHTS, creature_that, doings, named
from tests.support.sheet_readings import gaps

BURST = "It bursts, dealing {} points of damage{} (Reflex DC 20 half).{}"


@pytest.mark.parametrize(
    ("said", "damage"),
    [
        (("60", " (half cold, half unholy damage)", ""), "30 plus 30 cold"),
        (("8d6", ", half acid and half fire", ""), "4d6 acid plus 4d6 fire"),
        (
            ("6d8", "", " Half of this damage is cold, and the other half is sonic."),
            "3d8 cold plus 3d8 sonic",
        ),
        (("7d6", " (half cold, half fire)", ""), ""),
        (("8d6", "", " Half the damage is fire, but the rest comes from its god."), ""),
    ],
)
def test_damage_of_two_halves_is_split_or_left_out(said, damage):
    creature = creature_that(special="burst", abilities={"Burst (Su)": BURST.format(*said)})
    assert doings(creature) == {"Burst": f"{damage} damage, " * bool(damage) + "save Reflex DC 20"}
    assert named(creature) == (() if damage else ("Burst: its damage",))


@pytest.mark.parametrize(
    ("melee", "heading", "text", "expected"),
    [
        (
            "slam +4 (1d4 plus kindle)",
            "Kindle",
            "A foe must make a DC 12 Reflex save or take 1d6 fire damage as its clothing burns.",
            "+4, 1d4, save Reflex DC 12 negates 1d6 fire, kindle",
        ),
        (
            "lash +4 touch (paralysis)",
            "Paralyzing Touch",
            "A foe must make a DC 12 Fortitude save or stand paralyzed in fear for 2 rounds.",
            "+4 touch, save Fortitude DC 12 negates, gives paralyzed for 2 rounds, paralysis",
        ),
        (
            "bite +4 (1d4)",
            "Numbness",
            "Those bitten by it must make a DC 12 Fortitude save or be dazed for 2 rounds.",
            "+4, 1d4, save Fortitude DC 12 negates, gives dazed for 2 rounds",
        ),
        (
            "thread +4 touch (1d4 Strength)",
            "Threads",
            "A foe struck by a thread must make a DC 12 Fortitude save or take 1d4 Str damage.",
            "+4 touch, save Fortitude DC 12 negates 1d4 Strength damage",
        ),
        (
            "bite +4 (1d4 plus disease)",
            "Disease",
            "Bite-injury; save Fort 12; onset immediate; frequency 1/day; effect 1d3 Dex damage.",
            "+4, 1d4, save Fortitude DC 12 negates 1d3 Dexterity damage, gives disease, disease",
        ),
    ],
)
def test_what_comes_with_a_hit(melee, heading, text, expected):
    creature = creature_that(melee, abilities={f"{heading} (Ex)": text})
    assert list(doings(creature).values()) == [expected]


def test_a_whole_first_sentence_is_read_though_another_save_follows():
    text = (
        "It spews brine, dealing 6d8 points of acid damage (Reflex DC 19 halves). "
        "A round later, each victim must make a DC 19 Fortitude save or be sickened."
    )
    creature = creature_that(special="breath weapon", abilities={"Breath Weapon (Su)": text})
    assert doings(creature) == {"Breath weapon": "6d8 acid damage, save Reflex DC 19"}
    assert named(creature) == ("Breath weapon: see its text for the rest",)


@pytest.mark.parametrize(
    ("melee", "special", "expected", "note"),
    [
        ("feelers +5 (0)", "", ["+5"], ""),
        ("bow +5 (1d6-1)/x3", "", ["+5, 1d6-1, 20/x3"], ""),
        ("beam +5 (2d6, ranged touch)", "", ["+5 touch, 2d6"], ""),
        ("tusks +5 (1d6)", "", ["+5, 1d6 piercing"], ""),
        ("spiked chain +5 (2d4)", "", ["+5, 2d4"], ""),
        ("+4 longbow +9 (1d8+4)", "", ["+9, 1d8+4"], ""),
        ("", "rend (2 slams, 2d6+4)", ["2d6+4 bludgeoning damage"], ""),
        ("", "constrict 2d6+8 or 1d4+4", [], "Constrict: its damage, which is 2d6+8 or 1d4+4"),
        (
            "slam +5 (1d6 plus 2d6 fire or 2d6 cold)",
            "",
            ["+5, 1d6, 2d6 fire or 2d6 cold"],
            "Slam: 2d6 fire or 2d6 cold",
        ),
    ],
)
def test_an_attacks_damage(melee, special, expected, note):
    creature = creature_that(melee, special)
    assert list(doings(creature).values()) == expected
    assert named(creature) == ((note,) if note else ())


@pytest.mark.parametrize(
    ("name", "text", "expected", "notes"),
    [
        (
            "Blood drain",
            "It deals 1d2 points of Con damage. When it has drained 6 points of Con, it lets go.",
            {"Blood drain": "1d2 Constitution damage"},
            (),
        ),
        ("Cling", "It hangs on and deals bite damage each round.", {}, ("Cling",)),
        ("Snap", "The item must make a DC 20 Fortitude save or break.", {}, ("Snap: its save",)),
    ],
)
def test_an_ability_that_is_no_attack(name, text, expected, notes):
    creature = creature_that(special=name.lower(), abilities={f"{name} (Ex)": text})
    assert (doings(creature), named(creature)) == (expected, notes)


def test_a_charge_has_the_qualities_of_its_gore():
    prose = "A stag's gore is treated as a magic weapon for the purposes of DR."
    creature = creature_that("gore +5 (1d8+3)", "powerful charge (gore, 2d8+6)", prose=prose)
    assert doings(creature)["Powerful charge"] == "+5, 2d8+6 magic piercing"


def test_a_crush_in_a_grapple_is_not_taken_for_the_slam_with_its_dice():
    abilities = {"Crush (Ex)": "It deals 1d6+2 points of damage on winning a grapple check."}
    creature = creature_that("slam +5 (1d6+2)", "crush", abilities=abilities)
    assert doings(creature) == {"Slam": "+5, 1d6+2", "Crush": "1d6+2 bludgeoning damage"}


@pytest.mark.parametrize(
    ("given", "changed"),
    [
        ({"prose": "It charges. The horn is a +2 magic weapon."}, {"Horn": "magic"}),
        (
            {"prose": "A stag's horn attack is treated as a good weapon for the purposes of DR."},
            {"Horn": "good"},
        ),
        (
            {"prose": "Any weapon a stag wields strikes as if it were a silver weapon."},
            {"Sword": "silver"},
        ),
        ({"qualities": "ki pool (4 points, magic, lawful)"}, {"Unarmed strike": "magic lawful"}),
    ],
)
def test_a_quality_of_some_attacks_alone(given, changed):
    names = ("Horn", "Hoof", "Sword", "Unarmed strike")
    creature = creature_that(" or ".join(f"{each} +5 (1d4)" for each in names), **given)
    assert doings(creature) == {x: f"+5, 1d4 {changed.get(x, '')}".strip() for x in names}


def test_columns_share_only_the_paragraphs_that_are_theirs():
    wight, chief = statblocks.read(FEN_WIGHTS)
    assert doings(wight) == {
        "Slam": "+3, 1d6+1",
        "Dread": "save Will DC 13 negates, gives shaken for 2 rounds",
    }
    assert doings(chief) == {
        "Slam": "+9, 1d6+5",
        "Dread": "save Will DC 19 negates, gives shaken for 2 rounds",
        "Wail": "2d6 sonic damage, save Fortitude DC 15",
    }
    assert ("spells" in wight.by_hand, "spells" in chief.by_hand) == (False, True)
    assert wight.unread == chief.unread == ()
    assert not any("Wail" in each for each in wight.by_hand)


NOTE = "```statblock\nname: Imp\nAC: 12\nHP: 9\nINI: +1\n{}\n```"


@pytest.mark.parametrize(
    ("text", "by_hand"),
    [
        (NOTE.format("known_spells:\n  - name: 1st\n    desc: sleep"), ("spells",)),
        (NOTE.format("spell-like_abilities:"), ()),
        (NOTE.format("hit_dice: 2d8; fast healing 2"), ("fast healing 2",)),
        (block("Imp", melee="bite +1 (1d4)\nSorcerer Spells Known (CL 2nd)"), ("spells",)),
    ],
)
def test_spells_and_healing_are_named(text, by_hand):
    (imp,) = statblocks.read(text)
    assert imp.by_hand == by_hand


@pytest.mark.parametrize(
    ("printed", "terms", "gap", "by_hand"),
    [
        ("Resist all energy 5", "resist acid cold fire lightning thunder 5", "", ()),
        ("Resist 10 to all", "", "resistance to 10 to all", ()),
        ("Resist charms, scent", "", "", ("resistance to charms",)),
        ("stubborn resistance", "", "", ("stubborn resistance",)),
        ("Immune mind-affecting effects, vermin traits", "", "", ("immune to mind-affecting",)),
    ],
)
def test_a_defence_is_read_or_named_once(printed, terms, gap, by_hand):
    creature = read(printed)
    assert has(creature, terms) and creature.by_hand == by_hand
    assert gaps(creature) == ((f"The defence “{gap}”",) if gap else ())


BOTH_GAMES = """```statblock
- name: Imp
  AC: 12
  HP: 9
  INI: +1
- name: Höb
  size: Small
  type: fey
  ac: 13
  hp: 22
  stats: [10, 14, 12, 8, 10, 8]
  damage_resistances: cold
  actions:
    - name: Club
      desc: "Melee Weapon Attack: +4 to hit, one target. Hit: 4 (1d4 + 2) bludgeoning damage."
```"""


def test_a_list_of_both_games_blocks_loses_neither():
    imp, hob = statblocks.read(BOTH_GAMES)
    assert [(x.name, x.system, x.sheet.max_hp) for x in (imp, hob)] == [
        ("Imp", "3.5", 9),
        ("Höb", "5e", 22),
    ]
    assert has(hob, "resist cold") and doings(hob) == {"Club": "+4, 1d4+2 bludgeoning"}


def test_such_a_list_when_damaged_is_refused_or_gives_numbers_that_it_prints():
    rng, creatures = random.Random(os.environ.get("SHEET_FUZZ_SEED", "1")), 0
    for _ in range(int(os.environ.get("SHEET_FUZZ_ROUNDS", "150"))):
        text = garbled(BOTH_GAMES, rng)
        with suppress(Refusal):
            for each in statblocks.read(text):
                creatures += 1
                assert str(each.sheet.max_hp or "") in text
    assert creatures, "the damage was too heavy to reach the reader"
