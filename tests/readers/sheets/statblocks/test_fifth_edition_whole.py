"""A 5e block's defences, riders, saves and Multiattack."""

import random
import textwrap
import time

import pytest

from bot.model.errors import Refusal
from bot.readers.named_rolls import check_named_roll
from bot.readers.roll_index import roll_index
from bot.readers.sheets import statblocks
from bot.readers.typed_rolls import read_rolls
from bot.words.damage import write_defence
from tests.readers.sheets.test_damaged_files import ROUNDS, SEED, garbled
from tests.support.fifth_edition_blocks import DRAKE_2014, DRAKE_2024, DRAKES
from tests.support.sheet_readings import bonuses, gaps, headline, rolls

HEAD = """Bog Reaver
Medium monstrosity, chaotic evil
Armor Class 14
Hit Points 39 (6d8 + 12)
Speed 30 ft.
STR DEX CON INT WIS CHA
16 (+3) 13 (+1) 14 (+2) 6 (−2) 10 (+0) 9 (−1)
"""
MELEE = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) slashing damage"
RANGED = MELEE.replace("Melee", "Ranged")
WEAPONS = "bludgeoning piercing slashing"


def one(text):
    (creature,) = statblocks.read(text)
    return creature


def reaver(lines="", traits="", actions=""):
    return one(f"{HEAD}{lines}\nSenses none\nChallenge 2 (450 XP)\n{traits}\nActions\n{actions}")


def defences(creature):
    return [write_defence(each, "5e") for each in creature.sheet.defences]


def roll(creature, name):
    (found,) = (each for each in creature.sheet.rolls if each.name.partition(" (")[0] == name)
    return found


def outcome(named):
    lasting = named.rounds and f"for {named.rounds}"
    return " / ".join(filter(None, (named.save, named.gives, lasting))).replace(" save DC", "")


def routines(creature):
    return {each.name: each.dice for each in creature.sheet.rolls if each.routine}


def assert_is_the_drake(creature):
    assert defences(creature) == [
        "vulnerable cold",
        "resist acid",
        f"resist nonmagical {WEAPONS} except silver",
        "immune fire",
        "immune exhausted",
        "immune frightened",
    ]
    assert routines(creature) == {"Multiattack": "Bite, 2x Claw"}
    saves = {
        x.name.partition(" (")[0]: (x.dice, outcome(x)) for x in creature.sheet.rolls if x.save
    }
    assert saves == {
        "Dread Stare": ("", "Wisdom 15 negates / frightened / for 1 end"),
        "Fire Breath": ("6d6 fire", "Dexterity 17"),
        "Smoke Breath": ("", "Constitution 17 negates / blinded / for 1 minute"),
        "Wing Attack": ("2d6+5 bludgeoning", "Dexterity 17 negates / prone"),
    }
    assert creature.by_hand == (
        "Legendary Resistance (2/Day)",
        "Multiattack (leaves out Dread Stare)",
    )
    assert gaps(creature) == ()


@pytest.mark.parametrize("text", DRAKES.values(), ids=DRAKES)
def test_the_whole_block_in_each_layout(text):
    assert_is_the_drake(one(text))


@pytest.mark.parametrize("text", [DRAKE_2014, DRAKE_2024], ids=["2014", "2024"])
def test_the_whole_block_at_any_width(text):
    for width in (*range(24, 90), 9_999):
        assert_is_the_drake(one("\n".join(textwrap.fill(x, width) for x in text.splitlines())))
        assert_is_the_drake(one(textwrap.fill(text, width)))


def test_words_that_a_pdf_broke():
    text = DRAKE_2014
    for word in (
        "nonmagical",
        "silvered",
        "frightened",
        "Dexterity",
        "half",
        "two",
        "claws",
        " be",
    ):
        text = text.replace(word, f"{word[:2]} {word[2:]}")
    assert_is_the_drake(one(text))


@pytest.mark.parametrize(
    ("line", "read", "unread"),
    [
        ("Damage Resistance fire", ["resist fire"], []),
        ("**Resistances:** Cold, Fire", ["resist cold", "resist fire"], []),
        ("Immune: poison, sleep", ["immune poison", "immune sleep"], []),
        ("DAMAGE IMMUNITIES poison\nCONDITION IMMUNITIES —", ["immune poison"], []),
        ("Damage Immunities none", [], []),
        ("Immunities Poison; Prone\nGear Hook", ["immune poison", "immune prone"], []),
        (
            "Damage Resistances cold, bludgeoning, piercing, and slashing from nonmagical weapons",
            ["resist cold", f"resist nonmagical {WEAPONS}"],
            [],
        ),
        (
            "Damage Immunities piercing and slashing from nonmagical attacks not made with "
            "adamantine weapons",
            ["immune nonmagical piercing slashing except adamantine"],
            [],
        ),
        (
            "Damage Resistances bludgeoning, piercing, and slashing that is nonmagical",
            [f"resist nonmagical {WEAPONS}"],
            [],
        ),
        ("Damage Resistances damage from spells; cold", ["resist cold"], ["damage from spells"]),
        (
            "Damage Resistances cold, bludgeoning, piercing, and slashing from iron weapons",
            ["resist cold"],
            ["bludgeoning, piercing, and slashing from iron weapons"],
        ),
        ("Immunities Charmed (in its lair), Prone", ["immune prone"], ["charmed (in its lair)"]),
        ("Condition Immunities dazzlement, prone", ["immune prone"], ["dazzlement"]),
        (
            "Damage Resistances acid; cold, fire while in dim light",
            ["resist acid"],
            ["cold, fire while in dim light"],
        ),
        ("Damage Resistances cold, fire (in a rage)", [], ["cold, fire (in a rage)"]),
        ("Damage Resistances one of these: acid, cold", [], ["one of these: acid, cold"]),
        ("Damage Resistances acid, cold, or fire", [], ["acid, cold, or fire"]),
        ("Immunities charmed, frightened while raging", [], ["charmed, frightened while raging"]),
        (
            "Damage Resistances slashing from nonmagical attacks that aren't silvered, or bone",
            [],
            ["slashing from nonmagical attacks that aren't silvered, or bone"],
        ),
    ],
)
def test_a_line_of_defences(line, read, unread):
    creature = reaver(line)
    assert defences(creature) == read
    assert [each.partition(" ")[2].split(" ", 2)[2][:-1] for each in gaps(creature)] == unread
    assert all(each.about == "defences" for each in creature.unread)


def test_a_page_of_roll20s_compendium_has_its_defences():
    listed = (
        "AC=14/CHA=9/CON=14/Condition Immunities=Prone/DEX=13/HP=39 (6d8+12)/INT=6/Immunities=Acid/"
        "Passive Perception=10/Resistances=Cold/STR=16/Size=Medium/Type=fey/Vulnerabilities=Fire/"
        "WIS=10"
    )
    page = f"Reaver\nEdit Page Content\nActions\nHook: {MELEE}.\nAttributes\n"
    creature = one(page + listed.replace("=", "\n").replace("/", "\n"))
    assert defences(creature) == ["vulnerable fire", "resist cold", "immune acid", "immune prone"]


DODGE = "it instead takes no damage if it succeeds on the save, and only half damage if it fails."


@pytest.mark.parametrize(
    ("trait", "read", "by_hand"),
    [
        (f"Evasion. When a Dexterity save would halve damage, {DODGE}", ["evasion"], ()),
        (
            f"Avoidance. When a save would halve damage, {DODGE}",
            ["evasion"],
            ("Avoidance, on saves other than Dexterity",),
        ),
        (
            "Regeneration. It regains 5 hit points at the start of its turn.",
            [],
            ("Regeneration 5",),
        ),
        (
            "Magic Resistance. It has advantage on saving throws against spells.",
            [],
            ("Magic Resistance",),
        ),
        (
            "Damage Resistance. In mud, it has resistance to fire damage.",
            [],
            ("Damage Resistance",),
        ),
        ("Ambush. A surprised foe takes an extra 7 (2d6) damage.", [], ("Ambush (2d6)",)),
        ("Barbs. It deals an extra 2 (1d4) cold damage (included in the attack).", [], ()),
        ("Keen Nose. It has advantage on checks that rely on smell.", [], ()),
    ],
)
def test_a_trait(trait, read, by_hand):
    creature = reaver(traits=trait)
    assert (defences(creature), creature.by_hand, gaps(creature)) == (read, by_hand, ())


CON = "must succeed on a DC 12 Constitution saving throw"
FAILURE = "is subjected to the following effect. Constitution Saving Throw: DC 12. Failure:"


@pytest.mark.parametrize(
    ("rest", "expected", "named"),
    [
        (
            ", and the target must make a DC 12 Constitution saving throw, taking 7 (2d6) poison "
            "damage on a failed save, or half as much damage on a successful one.",
            "Constitution 12 half 2d6 poison",
            "",
        ),
        (
            f". The target {CON} or take 7 (2d6) poison damage and become poisoned for 1 hour.",
            "Constitution 12 negates 2d6 poison / poisoned / for 1 hour",
            "",
        ),
        (
            f". The target {CON} or be poisoned for 1d4 rounds. While poisoned in this way, the "
            "target is paralyzed. It can repeat the saving throw at the end of each of its turns.",
            "Constitution 12 negates / poisoned, paralyzed / for 1d4 rounds",
            "the save repeats",
        ),
        (
            f". The target {CON} or be poisoned for 1 day. If it fails by 5 or more, it is also "
            "unconscious.",
            "Constitution 12 negates / poisoned / for 24 hours",
            "a further effect (unconscious)",
        ),
        (
            f", and the target {FAILURE} The target has the Poisoned condition for 1 minute. "
            "Failure by 5 or More: It sweats. While Poisoned, it has the Stunned condition.",
            "Constitution 12 negates / poisoned / for 1 minute",
            "a further effect (stunned)",
        ),
        (
            f". If the target is a creature other than an elf or undead, it {CON} or be stunned "
            "until the start of the reaver's next turn.",
            "Constitution 12 negates / stunned / for 1",
            "not on an elf or undead",
        ),
        (
            ", and the target has the Blinded and Deafened conditions until the end of the "
            "reaver’s next turn.",
            "blinded, deafened / for 1 end",
            "",
        ),
        (
            ", and the target is stunned until the end of its next turn.",
            "stunned / for 1",
            "ends with the target's next turn",
        ),
        (", and the target is stunned until the start of its next turn.", "", "effect (stunned)"),
        (
            ", and the target is knocked prone and stunned for 1 round.",
            "stunned / for 1 round",
            "a further effect (prone)",
        ),
        (
            ". If the target is a Large or smaller creature, it is grappled (escape DC 13). Until "
            "this grapple ends, the target is restrained, and the reaver can't hook another.",
            "grappled, restrained",
            "only if Large or smaller",
        ),
        (". If the target is Small or smaller, it is knocked prone.", "", "effect (prone)"),
        (
            ". If the target is Large or smaller and the reaver moved 20 feet, it has the Prone "
            "condition.",
            "",
            "a further effect (prone)",
        ),
        (". Instead of dealing damage, the reaver can grapple the target.", "", "grapple"),
        (", and the target can't be frightened for 1 minute.", "", ""),
        (", and the target is knocked prone unless it is flying.", "", "a further effect (prone)"),
        (", and the target is knocked prone on a critical hit.", "", "a further effect (prone)"),
        (", and the target is blinded while the reaver holds on.", "", "effect (blinded)"),
        (", and the target is either blinded or deafened.", "", "effect (blinded"),
        (f". If the reaver is wet, the target {CON} or be stunned.", "", "a further save (DC 12)"),
        (f". On a critical hit, the target {CON} or be stunned.", "", "a further save (DC 12)"),
        (", or 9 (2d8) if it is a plant.", "", "its conditional damage (2d8)"),
        (f". A prone target {CON} or be stunned.", "", "a further save (DC 12)"),
        (f", and the reaver {CON} or be stunned.", "", "a further effect (stunned)"),
        (
            f", or 3 (1d6) slashing damage if it is hurt. The target {CON} or be poisoned.",
            "Constitution 12 negates / poisoned",
            "its conditional damage (1d6)",
        ),
        (
            f", and the target is grappled (escape DC 13) and {CON} or be poisoned.",
            "Constitution 12 negates / poisoned",
            "a further effect (grappled)",
        ),
        (
            f". The target {CON} or take 3 (1d6) acid damage at the start of each of its turns.",
            "Constitution 12 negates",
            "its conditional damage (1d6)",
        ),
        (
            f". The target {CON} or its hit point maximum is reduced by the damage taken.",
            "Constitution 12 negates",
            "lowers the hit point maximum",
        ),
        (
            " plus 7 (2d6) poison damage, or half of it after a successful DC 12 Constitution "
            "saving throw.",
            "",
            "a save that is not plain",
        ),
        (
            ", and the target must make a Wisdom saving throw or flee.",
            "",
            "a save that is not plain",
        ),
    ],
)
def test_what_a_hit_brings(rest, expected, named):
    creature = reaver(actions=f"Hook. {MELEE}{rest}")
    hook = roll(creature, "Hook")
    assert (hook.damage, outcome(hook)) == ("1d8+3 slashing", expected)
    said = " ".join((*gaps(creature), *creature.by_hand))
    assert named in said and bool(named) == bool(said)


def test_a_hit_shows_on_whom_its_grapple_works_and_how_to_escape():
    rest = "If the target is Medium or smaller, it has the Grappled condition (escape DC 13)."
    hook = roll(reaver(actions=f"Hook. {MELEE}. {rest}"), "Hook")
    assert hook.effect == "only if Medium or smaller, escape DC 13"


DEX = "Each creature near must make a DC 13 Dexterity saving throw"


@pytest.mark.parametrize(
    ("text", "dice", "expected", "named"),
    [
        (
            f"{DEX}, taking 7 (2d6) fire damage plus 3 (1d6) radiant damage on a failed save, or "
            "half as much damage on a successful one.",
            "2d6 fire plus 1d6 radiant",
            "Dexterity 13",
            "",
        ),
        (
            f"{DEX}. On a failed save, a creature takes 7 (2d6) cold damage and is knocked prone. "
            "On a successful save, it takes half as much damage and isn't knocked prone.",
            "2d6 cold",
            "Dexterity 13 / prone",
            "",
        ),
        (
            f"{DEX}. A creature takes 7 (2d6) cold damage on a failed save, or half as much on a "
            "success.",
            "2d6 cold",
            "Dexterity 13",
            "",
        ),
        (
            f"{DEX} or be knocked prone and take 9 acid damage.",
            "9 acid",
            "Dexterity 13 negates / prone",
            "",
        ),
        (
            f"{DEX}, taking 7 (2d6) cold damage and falling prone on a failed save, or half as "
            "much damage on a successful one.",
            "2d6 cold",
            "Dexterity 13 / prone",
            "",
        ),
        (
            f"{DEX} or take 7 (2d6) cold damage. On a success, it takes 3 (1d6) cold damage.",
            "",
            "Dexterity 13 negates",
            "its conditional damage (2d6, 1d6)",
        ),
        (
            f"{DEX} or take 7 (2d6) cold damage (half on a save).",
            "2d6 cold",
            "Dexterity 13",
            "",
        ),
        (
            "Dexterity Saving Throw: DC 13, one creature. Failure: 7 (2d6) Acid damage. Success: "
            "The target is immune to this for 24 hours.",
            "2d6 acid",
            "Dexterity 13 negates",
            "",
        ),
        (
            "Dexterity Saving Throw: DC 13. Failure: If the target is Bloodied, it takes 7 (2d6) "
            "Acid damage.",
            "",
            "Dexterity 13 negates",
            "its conditional damage (2d6)",
        ),
        (
            "Wisdom Saving Throw: DC 13. First Failure: The target has the Restrained condition "
            "and repeats the save. Second Failure: The target has the Petrified condition.",
            "",
            "Wisdom 13 negates / restrained",
            "a further effect (petrified)",
        ),
        (
            "Wisdom Saving Throw: DC 13. Failure: The target has the Charmed condition and repeats "
            "the save each turn. After 1 minute, it succeeds automatically.",
            "",
            "Wisdom 13 negates / charmed / for 1 minute",
            "the save repeats",
        ),
        (
            f"Any creature that starts its turn near it {CON} or be poisoned until the start of "
            "its next turn.",
            "",
            "Constitution 12 negates / poisoned / for 1",
            "",
        ),
        (
            f"{DEX}, taking 7 (2d6) cold damage on a failed save, or h",
            "",
            "Dexterity 13 negates",
            "(2d6)",
        ),
        (f"{DEX} or be pushed 10 feet.", "", "Dexterity 13 negates", "what a failure does"),
        (
            "Each foe must succeed on a DC 13 Strength or Dexterity saving throw (its choice) or "
            "fall prone.",
            "",
            "Strength 13 negates / prone",
            "may save with Dexterity",
        ),
    ],
)
def test_an_action_that_asks_for_a_save(text, dice, expected, named):
    creature = reaver(actions=f"Blast (Recharge 6). {text}")
    blast = roll(creature, "Blast")
    assert (blast.dice, outcome(blast)) == (dice, expected)
    said = " ".join((*gaps(creature), *creature.by_hand))
    assert named in said and bool(named) == bool(said)


@pytest.mark.parametrize("dc", ["DC equals your spell save DC", "DC 10 + PB", "DC 1 3"])
def test_a_dc_in_doubt_is_a_named_gap(dc):
    creature = reaver(actions=f"Blast. Dexterity Saving Throw: {dc}. Failure: 2d6 Fire damage.")
    assert "Blast" not in rolls(creature)
    assert gaps(creature) == ("Blast: its save is not plain",)


def test_an_effect_made_out_of_turn_lasts_through_the_turn_that_it_names():
    gaze = f"Gaze. One foe {CON} or be stunned until the start of the reaver's next turn."
    creature = reaver(actions=f"Hook. {MELEE}.\nLegendary Actions\n{gaze}")
    assert roll(creature, "Gaze").rounds == "1 end"
    assert creature.by_hand == ("Gaze (ends before the user's next turn)",)


ARMS = f"""Bite. {MELEE}.
Barbed Claw. {MELEE}.
Sling. {RANGED}.
Squeeze. Strength Saving Throw: DC 13, one creature. Failure: 7 (2d6) Bludgeoning damage.
Gulp. Strength Saving Throw: DC 13, one creature it has Grappled. Failure: 7 (2d6) Acid damage.
Wail. One foe {CON} or be deafened.
"""
CLAWS = "2x Barbed Claw"


@pytest.mark.parametrize(
    ("text", "expected", "left_out"),
    [
        ("makes three attacks: one with its bite and two with its claws.", [f"Bite, {CLAWS}"], ""),
        ("makes two Barbed Claw attacks and one Bite attack.", [f"{CLAWS}, Bite"], ""),
        ("makes a bite attack and a claw attack.", ["Bite, Barbed Claw"], ""),
        ("makes 2 attacks with its claws.", [CLAWS], ""),
        ("can make two claw attacks.", [CLAWS], ""),
        ("attacks twice with its claws.", [CLAWS], ""),
        (
            "attacks three times: once with its bite and twice with its claws.",
            [f"Bite, {CLAWS}"],
            "",
        ),
        ("attacks with its bite and its claws.", None, ""),
        ("makes two ranged attacks.", ["2x Sling"], ""),
        ("makes two melee attacks.", ["2x Bite", CLAWS], ""),
        ("makes two claw attacks or three sling attacks.", [CLAWS, "3x Sling"], ""),
        ("makes two claw attacks, or it uses Sling twice.", [CLAWS, "2x Sling"], ""),
        ("makes two claw attacks. Alternatively, it can use Sling twice.", [CLAWS, "2x Sling"], ""),
        ("makes two attacks, using Bite or Sling in any combination.", ["2x Bite", "2x Sling"], ""),
        ("makes two Bite or Sling attacks.", ["2x Bite", "2x Sling"], ""),
        (
            "makes two attacks: one with its bite and one with its claws or two with its sling.",
            ["Bite, Barbed Claw", "2x Sling"],
            "",
        ),
        (
            "makes two attacks: one with its bite and one with its claws or one with its sling.",
            ["Bite, Barbed Claw", "Bite, Sling"],
            "",
        ),
        ("makes one Bite attack and uses Squeeze.", ["Bite, Squeeze"], ""),
        ("makes one Bite attack and uses Gulp.", ["Bite"], "Gulp"),
        ("makes one Bite attack and uses Wail.", ["Bite"], "Wail"),
        ("makes one Bite attack and can use Squeeze.", ["Bite"], "Squeeze"),
        ("makes one Bite attack and, if it can, uses Squeeze.", ["Bite"], "Squeeze"),
        ("makes one Bite attack and uses Squeeze or Gulp.", ["Bite"], "Squeeze, Gulp"),
        ("can use its Wail. It then makes two claw attacks.", [CLAWS], "Wail"),
        ("can use its Sling. It then makes two claw attacks.", [CLAWS], "Sling"),
        ("uses Squeeze. It then makes two claw attacks.", [f"Squeeze, {CLAWS}"], ""),
        ("makes two claw attacks. It also makes one bite attack.", [f"{CLAWS}, Bite"], ""),
        ("makes two claw attacks. It can also make one bite attack.", [CLAWS], "Bite"),
        ("makes two claw attacks. It can replace one attack with a Bite attack.", [CLAWS], "Bite"),
        ("makes two claw attacks and can replace one with a Bite attack.", [CLAWS], "Bite"),
        ("makes two claw attacks. If both hit, it makes one bite attack.", [CLAWS], "Bite"),
        ("makes two claw attacks, or three claw attacks if it is wet.", [CLAWS], "its other terms"),
        ("makes two melee attacks, only one of which can be a bite.", [CLAWS], "Bite"),
        ("makes three attacks: one with its bite and one with its claws.", None, ""),
        ("makes two attacks: one with its bite and one with its tail.", None, ""),
        ("makes 1d4 claw attacks.", None, ""),
        ("makes as many bite attacks as it has heads.", None, ""),
        ("makes two claw attacks for each arm.", None, ""),
    ],
)
def test_a_multiattack(text, expected, left_out):
    creature = reaver(actions=f"Multiattack. The biting reaver {text}\n{ARMS}")
    found = routines(creature)
    assert list(found.values()) == (expected or [])
    assert list(found)[:1] == ["Multiattack"] * bool(expected)
    assert creature.by_hand == (f"Multiattack (leaves out {left_out})",) * bool(left_out)
    assert gaps(creature) == ("Multiattack: it is not a plain list of attacks",) * (not expected)


def test_weapon_attacks_are_no_spells():
    bolt = MELEE.replace("Melee Weapon", "Ranged Spell")
    creature = reaver(
        actions=f"Multiattack. It makes two weapon attacks.\nBolt. {bolt}.\nRod. {MELEE}."
    )
    assert routines(creature) == {"Multiattack": "2x Rod"}


@pytest.mark.parametrize(("name", "is_read"), [("Acid breath (1/Day)", True), ("acid", False)])
def test_the_next_entrys_save_is_never_a_rider(name, is_read):
    creature = reaver(
        actions=f"Hook. {MELEE}.\n{name}. It spits. Each creature {CON} or be blinded."
    )
    assert outcome(roll(creature, "Hook")) == ""
    assert (name in rolls(creature), not gaps(creature)) == (is_read, is_read)


def test_no_form_has_the_plain_multiattack():
    text = "In toad form, it makes two bite attacks. In human form, it makes two sling attacks."
    assert routines(reaver(actions=f"Multiattack. {text}\n{ARMS}")) == {
        "Multiattack (toad form)": "2x Bite",
        "Multiattack (human form)": "2x Sling",
    }


@pytest.mark.parametrize(
    ("above", "name"),
    [
        ("## The Mire Twins\nPair of two medium fey, neutral evil", "The Mire Twins"),
        ("Old Nan\nFemale Medium fey, neutral evil", "Old Nan"),
        ("Old Nan\nClass: Witch 3\nMedium fey, neutral evil", "Old Nan"),
        ("# Old Nan\n> [!infobox]\n> ###### Main Info\n> | Small Fey | Unaligned |", "Old Nan"),
        ("# Old Nan\n## Combat Stats\nMedium fey, neutral evil", "Old Nan"),
        ("## Lore\nSeen twice last winter\n## Basic Information\nMedium fey, neutral evil", ""),
        ("## Overview\nMedium fey, neutral evil", ""),
    ],
)
def test_a_heading_or_a_part_of_the_size_line_is_no_name(above, name):
    assert one(above + HEAD[HEAD.index("\nArmor") :]).name == name


@pytest.mark.parametrize("hit_dice", ["31", "many", ""])
def test_a_note_with_only_ac_hit_points_and_scores(hit_dice):
    creature = one(
        "```statblock\nlayout: Basic 5e Layout\nname: Wren\nsize: Medium\ntype: [[Humanoid]]\n"
        f"alignment: \nac: 16\nhp: 31\nhit_dice: {hit_dice}\nstats: [8, 14, 16, 17, 12, 8]\n```"
    )
    assert (creature.name, headline(creature)) == ("Wren", (None, None, 16, 31, 2))
    assert gaps(creature) == ()


def test_links_to_notes_on_the_rules_may_be_plural():
    creature = reaver(
        actions="**Club:** _Melee [[Attack Rolls]]:_ +5. _Hit:_ 7 (1d8 + 3) Cold damage.\n"
        "**Spit:** _Dexterity [[Saving Throws]]:_ DC 12. _Failure:_ 7 (2d6) Acid damage."
    )
    assert rolls(creature)["Club"] == "1d20+5 1d8+3 cold"
    assert outcome(roll(creature, "Spit")) == "Dexterity 12 negates"


@pytest.mark.parametrize("note", ["Main", "+2 racial"])
def test_a_players_own_markdown_sheet(note):
    scores = {"STR": 8, "DEX": 17, "CON": 14, "INT": 10, "WIS": 16, "CHA": 8}
    table = "".join(
        f"| **{name}** | {score} | {(score - 10) // 2:+} | {note * (score > 15)} |\n"
        for name, score in scores.items()
    )
    creature = one(
        "# Wren Tallow\n\n**Class:** Monk 3\n\n## Ability Scores\n\n"
        f"| Ability | Score | Modifier | Notes |\n| :--- | :--- | :--- | :--- |\n{table}\n"
        "## Combat\n* **Hit Points:** 24 (8 + 5 + 5 + 6 CON)\n* **Armor Class:** 16\n"
        "* **Initiative:** +3\n\n### Attacks\n* **Staff:** +5 to hit, 1d8+3 bludgeoning."
    )
    assert (creature.name, headline(creature)[2:]) == ("Wren Tallow", (16, 24, 3))
    checks = [bonus for name, bonus in bonuses(creature).items() if "save" not in name]
    assert checks == [-1, 3, 2, 0, 3, -1]
    assert rolls(creature)["Staff"] == "1d20+5 1d8+3 bludgeoning"


@pytest.mark.parametrize("layout", DRAKES)
def test_a_damaged_block_gives_only_what_can_be_rolled(layout):
    rng = random.Random(f"{SEED} {layout}")
    routines_read = 0
    for _ in range(ROUNDS):
        try:
            creatures = statblocks.read(garbled(DRAKES[layout], rng))
        except Refusal:
            continue
        for creature in creatures:
            known = roll_index(creature.sheet.rolls)
            for named in creature.sheet.rolls:
                check_named_roll(named)
                assert read_rolls(named.name, known, lambda _, found: found[0])
            routines_read += len(routines(creature))
    assert routines_read, "the damage was too heavy to reach the reader"


@pytest.mark.parametrize(
    "piece",
    [
        "Resistances (",
        "Immunities slashing, ",
        "Aa. DC 1 Con save or take a and ",
        "Multiattack. It makes one bite or bite or bite, or ",
        "Aa. +1 to hit. Hit: 1 cold damage, or 1 if it is a, and it is prone and ",
        "following ",
        "is prone, ",
    ],
)
@pytest.mark.parametrize("before", ["Senses", "Legendary Actions"])
def test_long_runs_take_little_time(piece, before):
    start = time.process_time()
    statblocks.read(DRAKE_2014.replace(before, piece * (19_000 // len(piece)) + before) * 5)
    assert time.process_time() - start < 3
