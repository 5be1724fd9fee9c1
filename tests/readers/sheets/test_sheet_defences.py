"""Defences, other armor classes and saves, in Hero Lab's files, Myth-Weavers' and the PDFs."""

import random

import msgspec
import pytest

from bot.model.errors import Refusal
from bot.readers.defences import read_defences
from bot.readers.named_rolls import check_named_roll
from bot.readers.sheets import collection, formats
from bot.readers.sheets.collection_model import Collection
from tests.readers.sheets.test_collection import PICTURE, PROSE, note
from tests.readers.sheets.test_damaged_files import ROUNDS, SEED, flipped, garbled
from tests.support.sheet_forms import (
    NOTES,
    beyond_pages,
    beyond_pdf,
    fillable_pdf,
    mythweavers_5e,
    mythweavers_35,
    mythweavers_pf1,
    pdf_writer,
    saved,
)
from tests.support.sheet_portfolios import (
    character,
    herolab_xml,
    portfolio,
    skill,
    specials,
    tag,
    weapon,
)
from tests.support.sheet_readings import gaps
from tests.support.sheet_stat_blocks import SRD35
from tests.support.zips import zipped

NATURAL = [
    weapon("Bite (Drake)", "+9", "1d8+4 plus poison", useradded="no"),
    weapon("Claw x2 (Drake)", "+9 x2", "1d6+4", useradded="no"),
    weapon("Unarmed Strike", "+9", "1d3+4", useradded="no"),
]
BREATH = "Breath Weapon (30 ft. cone, 6d6 fire, Reflex DC 17 half) (Su)"
VENOM = "Bite-injury; save Fort DC 15; frequency 1/round for 4 rounds; effect 1d2 Str; cure 1 save."
DRAKE = (
    specials("damagereduction", "Damage Reduction (5/magic)"),
    specials("resistances", "Energy Resistance, Cold (10)", "Spell Resistance (16)"),
    specials("attack", BREATH, ("Poison (DC 15) (Ex)", "", VENOM)),
    tag("maneuvers", tag("maneuvertype", name="Trip", cmb="+9", cmd=26), cmb="+9", cmd=22),
)


def one(data):
    (creature,) = formats.read(data)
    assert NOTES not in repr(creature)
    return creature


def hero(*more, **changes):
    return one(herolab_xml(character(more=more, **{"skills": []} | changes)))


def held(creature):
    """One against each thing, so that it does not matter how they were grouped."""
    defences = creature if isinstance(creature, tuple) else creature.sheet.defences
    return {(x.kind, what, x.amount, x.unless) for x in defences for what in x.against or [""]}


def doubts(creature):
    return sum(each.about == "defences" for each in creature.unread)


def terms(text):
    return held(read_defences(text)) if text else set()


def roll(creature, name):
    return next((each for each in creature.sheet.rolls if each.name == name), None)


def test_hero_lab_gives_the_other_armor_classes_and_the_maneuvers():
    drake = hero(*DRAKE)
    assert (drake.sheet.touch, drake.sheet.flat_footed, drake.sheet.cmd) == (12, 17, 22)
    assert roll(drake, "CMB").dice == "1d20+9"
    assert {"SR 16", "CMD 26 trip"} <= set(drake.by_hand)


@pytest.mark.parametrize(
    ("group", "listed", "expected"),
    [
        ("damagereduction", "Damage Reduction (2/-)", "DR 2/-"),
        ("damagereduction", "Damage Reduction (10/cold iron or good)", "DR 10/cold iron or good"),
        ("damagereduction", ("Stone Hide (Ex)", "3/adamantine", ""), "DR 3/adamantine"),
        ("immunities", "Immunity to Electricity", "immune electricity"),
        ("immunities", "Immune to Poison", "immune poison"),
        ("immunities", ("Divine Health (Ex)", "disease", ""), "immune disease"),
        ("immunities", "Elven Immunities - Sleep", "immune sleep"),
        ("resistances", "Damage Resistance, Acid (10)", "resist acid 10"),
        ("resistances", ("Ember Blood (Su)", "fire 5", ""), "resist fire 5"),
        ("resistances", "Bravery +2 (Ex)", ""),
        ("weaknesses", "Vulnerable to Fire", "vulnerable fire"),
        ("weaknesses", "Light Sensitivity (Ex)", ""),
        ("defensive", "Evasion (Ex)", "evasion"),
        ("otherspecials", "Improved Evasion (Ex)", "improved evasion"),
    ],
)
def test_hero_labs_defences(group, listed, expected):
    creature = hero(specials(group, listed))
    assert (held(creature), gaps(creature)) == (terms(expected), ())


@pytest.mark.parametrize(
    ("group", "listed"),
    [
        ("damagereduction", "Stone Hide (Ex)"),
        ("damagereduction", "Damage Reduction (2/-) while raging"),
        ("resistances", "Energy Resistance, Fire"),
    ],
)
def test_a_defence_that_hero_lab_leaves_unclear_is_named(group, listed):
    creature = hero(specials(group, listed))
    assert (held(creature), doubts(creature)) == (set(), 1)


def test_the_active_type_gives_its_games_traits():
    types = tag("types", tag("type", name="Dragon"), tag("type", name="Undead", active="yes"))
    assert terms("immune poison") <= held(hero(types))
    assert not terms("immune criticals") <= held(hero(types))
    assert terms("immune criticals") <= held(hero(types, skills=[skill("Spot", 1)]))
    assert held(hero(tag("subtypes", tag("subtype", name="Fire")))) == terms(
        "immune fire, vulnerable cold"
    )


def test_hero_labs_special_attacks_have_their_saves():
    drake = hero(*DRAKE, melee=NATURAL, ranged=[])
    assert roll(drake, "Breath weapon").save == "Reflex DC 17"
    assert "6d6 fire" in roll(drake, "Breath weapon").dice
    assert roll(drake, "Bite (Drake)").save.startswith("Fortitude DC 15 negates 1d2")
    assert "magic" in roll(drake, "Claw x2 (Drake)").damage
    assert gaps(drake) == ()


def test_an_early_releases_poison_has_only_its_dc():
    poison = ("Poison: Bite—Injury (DC 13) (Ex)", "", "A DC 20 Heal check treats it.")
    drake = hero(specials("attack", poison), melee=NATURAL)
    assert roll(drake, "Bite (Drake)").save == "Fortitude DC 13 negates"


SWORD = weapon("Sword", "+7/+2", "1d8+4", equipped="mainhand")
KNIFE = weapon("Knife", "+7", "1d4+2", equipped="offhand")


@pytest.mark.parametrize(
    ("melee", "expected"),
    [
        (NATURAL, "Bite (Drake), Claw x2 (Drake)"),
        ([KNIFE, weapon("Club", "+9", "1d6"), SWORD], "Sword, Knife"),
        ([*NATURAL, SWORD], None),
        ([*NATURAL, weapon("Rake x2", "+9 x2", "1d4", useradded="no")], None),
        ([SWORD, weapon("Heavy Shield Bash", "+9", "1d4", equipped="offhand")], None),
    ],
)
def test_hero_lab_has_a_full_attack_only_where_it_is_plain(melee, expected):
    full = roll(hero(melee=melee), "Full Attack")
    assert (full and full.dice) == expected


def test_myth_weavers_gives_the_other_armor_classes_and_the_maneuvers():
    hilde = one(mythweavers_pf1({"ACTouch": "12", "ACFlat": 17}))
    assert (hilde.sheet.touch, hilde.sheet.flat_footed, hilde.sheet.cmd) == (12, 17, 22)
    assert roll(hilde, "CMB").dice == "1d20+10"


def test_an_armor_class_that_is_in_doubt_is_named():
    hilde = one(mythweavers_35({"ACTouch": "12/14", "ACFlat": "21"}))
    assert (hilde.sheet.touch, hilde.sheet.flat_footed) == (None, None)
    assert gaps(hilde) == (
        "Touch AC: the box says “12/14”",
        "Flat-footed AC: 21 is more than the whole AC",
    )


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (mythweavers_35({"DamageRed": "5/Magic"}), "DR 5/magic"),
        (mythweavers_35({"DamageRed": "DR 2/—"}), "DR 2/-"),
        (mythweavers_35({"DamageRed": "2/-, resist fire 5"}), "DR 2/-, resist fire 5"),
        (mythweavers_35({"DamageRed": "0", "Resistances": "n/a"}), ""),
        (mythweavers_35({"Resistances": "Acid 5, cold 10"}), "resist acid 5, resist cold 10"),
        (mythweavers_35({"Feat3": "Evasion (Ex)"}), "evasion"),
        (mythweavers_35({"Feat3": "Evasion", "Featxtra2": "Improved Evasion"}), "improved evasion"),
        (mythweavers_5e({"level": 7, "__txt_features_traits": "Expertise, Evasion"}), "evasion"),
        (
            beyond_pdf({"Defenses": "Resistances - Cold, Fire \nImmunities - Magical Sleep"}),
            "resist cold fire, immune sleep",
        ),
        (beyond_pdf({"Defenses": "Vulnerabilities - Radiant"}), "vulnerable radiant"),
        (beyond_pdf({"FeaturesTraits1": "* Rage • 48\nYou have resistance to slashing."}), ""),
        (
            fillable_pdf({"ClassLevel": "Monk 7", "Features and Traits": "Ki\n-Evasion: x"}),
            "evasion",
        ),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_forms_defences(data, expected):
    creature = one(data)
    assert (held(creature), doubts(creature)) == (terms(expected), 0)


@pytest.mark.parametrize(
    "data",
    [
        mythweavers_35({"DamageRed": "5"}),
        mythweavers_35({"DamageRed": "see notes"}),
        mythweavers_35({"DamageRed": "2/- (raging)"}),
        mythweavers_35({"Resistances": "fire"}),
        mythweavers_35({"Feat1": "DR 1/- while raging"}),
        mythweavers_35({"Feat1": "Level 9: Evasion"}),
        mythweavers_5e({"__txt_features_traits": "Evasion"}),
        beyond_pdf({"Defenses": "Resistances - Fire*"}),
        beyond_pdf({"Defenses": NOTES}),
        beyond_pdf(
            {
                "CLASS  LEVEL": "Barbarian 5",
                "Defenses": "Resistances - Bludgeoning, Piercing, Slashing",
            }
        ),
        fillable_pdf({"Features and Traits": f"{NOTES}, and has resistance to fire"}),
    ],
    ids=lambda _: "",
)
def test_a_defence_that_a_form_leaves_unclear_is_named(data):
    creature = one(data)
    assert (held(creature), doubts(creature)) == (set(), 1)


def test_evasion_is_found_on_any_page_of_features():
    first, last = beyond_pages({"CLASS  LEVEL": "Rogue 7"})
    pages = ({"FeaturesTraits4": "x" * 900 + f"\n* {name} • SRD"} for name in ("Luck", "Evasion"))
    assert held(one(saved(pdf_writer(first, *pages, last, acroform=False)))) == terms("evasion")


def spell(name, to_hit, damage="2d8 Radiant", **more):
    return one(
        beyond_pdf({"Wpn Name": name, "Wpn1 AtkBonus": to_hit, "Wpn1 Damage": damage} | more)
    )


@pytest.mark.parametrize(
    ("name", "to_hit", "notes", "save"),
    [
        ("Sacred Flame", "DEX 15", "", "Dexterity save DC 15 negates"),
        ("Sacred Flame", "DC 15", "", "Dexterity save DC 15 negates"),
        ("Breath Weapon (Gold)", "DC13 Con", "", "Constitution save DC 13"),
        ("Sunburst", "15 Wis", "Half on a save", "Wisdom save DC 15"),
        ("Glare", "Cha15 negates", "", "Charisma save DC 15 negates"),
    ],
)
def test_a_row_that_asks_for_a_save(name, to_hit, notes, save):
    creature = spell(name, to_hit, **{"Wpn Notes 1": notes})
    assert (roll(creature, name).dice, roll(creature, name).save) == ("2d8 radiant", save)
    assert gaps(creature) == ()


@pytest.mark.parametrize(
    "boxes",
    [
        {"Weapon1AB": "Ref 18 negates"},
        {"Weapon1Damage": "3d6 fire (Reflex DC 18 negates)"},
        {"Weapon1Special": "DC 18 Ref negates"},
    ],
)
def test_a_save_may_be_in_any_box_of_a_row_with_no_bonus(boxes):
    row = {"Weapon1": "Ember", "Weapon1AB": "", "Weapon1Damage": "3d6 fire"}
    hilde = one(mythweavers_35(row | boxes))
    ember = roll(hilde, "Ember")
    assert (ember.dice, ember.save, gaps(hilde)) == ("3d6 fire", "Reflex DC 18 negates", ())


def test_a_save_in_the_notes_of_an_attack_is_named():
    hilde = one(mythweavers_35({"Weapon1Special": "On a critical, Fort DC 14 or dazed"}))
    assert gaps(hilde) == ("Longsword: the save in its notes",)


def test_a_potent_cantrip_deals_half_on_a_save():
    creature = spell("Acid Splash", "DEX 15", FeaturesTraits1="* Potent Cantrip • SRD")
    assert roll(creature, "Acid Splash").save == "Dexterity save DC 15"


@pytest.mark.parametrize(
    ("to_hit", "gap"),
    [
        ("DEX 15", "Glare: whether its Dexterity save (DC 15) is for half or for none"),
        ("DC 15", "Glare: the to-hit box says “DC 15”"),
    ],
)
def test_a_save_that_is_not_plain_leaves_only_the_damage(to_hit, gap):
    creature = spell("Glare", to_hit)
    assert (roll(creature, "Glare").save, gaps(creature)) == ("", (gap,))


@pytest.mark.parametrize("to_hit", ["+5", "Dex +5", "5 dex", "STR 6"])
def test_a_bonus_is_no_save(to_hit):
    made = roll(spell("Glare", to_hit, **{"Wpn Notes 1": "half"}), "Glare")
    assert made.save == ""


@pytest.mark.parametrize(
    ("name", "to_hit", "is_touch"),
    [
        ("Ray", "+4 ranged touch", True),
        ("Ray (touch)", "+4", True),
        ("+1 Ghost Touch Axe", "+4", False),
    ],
)
def test_a_touch_attack(name, to_hit, is_touch):
    hilde = one(mythweavers_35({"Weapon1": name, "Weapon1AB": to_hit}))
    assert roll(hilde, name).dice == ("+4 touch" if is_touch else "1d20+4")


def in_boxes(build, boxes):
    return lambda rng: build({name: garbled(text, rng) for name, text in boxes.items()})


VAULT = {"a/imp.md": note(), "b.txt": SRD35, "c.por": portfolio(), "d.png": PICTURE, "e.md": PROSE}
DRAKES_XML = herolab_xml(character(more=DRAKE, melee=NATURAL)).decode()
DAMAGED = {
    "Hero Lab's specials": lambda rng: herolab_xml(
        character(
            melee=NATURAL,
            more=[
                specials("resistances", garbled("Energy Resistance, Cold (10)", rng)),
                specials("damagereduction", garbled("Damage Reduction (5/magic)", rng)),
                specials(
                    "attack", garbled(BREATH, rng), garbled("Poison: Bite-Injury (DC 13)", rng)
                ),
            ],
        )
    ),
    "Hero Lab's XML": lambda rng: garbled(DRAKES_XML, rng).encode(),
    "Myth-Weavers": in_boxes(
        mythweavers_pf1,
        {"DamageRed": "5/magic", "Resistances": "fire 5", "ACTouch": "12", "CMB": "+3", "CMD": "9"}
        | {"Weapon1AB": "Ref 15 half", "Feat1": "Evasion (Ex)"},
    ),
    "D&D Beyond": in_boxes(
        beyond_pdf,
        {"Defenses": "Resistances - Cold, Fire\nImmunities - Disease", "Wpn1 AtkBonus": "DC 15 Dex"}
        | {"Wpn Name": "Sacred Flame", "Wpn1 Damage": "2d8 Radiant"},
    ),
    "a vault's notes": lambda rng: zipped(
        {x[0] + garbled(x, rng): garbled(VAULT[x], rng) for x in ("a/imp.md", "b.txt", "e.md")}
    ),
    "a vault's bytes": lambda rng: flipped(zipped(VAULT), rng),
}


@pytest.mark.parametrize("format", DAMAGED)
def test_a_damaged_file_is_refused_or_gives_what_can_be_stored(format):
    rng, read = random.Random(f"{SEED} {format}"), 0
    for _ in range(ROUNDS):
        try:
            found = collection.read(DAMAGED[format](rng))
        except Refusal as refusal:
            assert collection.FAILED.encode() not in msgspec.json.encode(str(refusal))
            continue
        assert msgspec.json.decode(msgspec.json.encode(found), type=Collection) == found
        for each in (roll for creature in found.creatures for roll in creature.sheet.rolls):
            check_named_roll(each)
        assert collection.FAILED not in (each.why for each in found.skipped)
        read += 1
    assert read, "the damage was too heavy to reach the reader"
