"""Hero Lab Classic's XML, as it writes it and as people save it again."""

import codecs
import re

import pytest

from bot.model import limits
from bot.model.errors import Refusal
from bot.readers.sheets import herolab
from tests.support.sheet_portfolios import (
    BLOCK,
    NOTES,
    PLAYER,
    character,
    herolab_xml,
    hound,
    old_portfolio,
    skill,
    tag,
    weapon,
)
from tests.support.sheet_readings import gaps, less_claws

SPOT = [skill("Spot", 2)]


def read_one(**changes):
    (creature,) = herolab.read(herolab_xml(character(**changes)))
    return creature


def rolls(creature, kind):
    return {each.name: each.dice for each in creature.sheet.rolls if each.kind == kind}


def attacks(creature):
    return {
        each.name: (each.dice.removeprefix("1d20"), less_claws(each.damage))
        for each in creature.sheet.rolls
        if each.kind == "attack"
    }


def test_a_character_is_read_whole():
    maren = read_one()
    assert (maren.name, maren.system, maren.alignment) == ("Maren Holt", "3.5", "NG")
    assert (maren.level, maren.ecl) == (6, None)
    assert (maren.sheet.ac, maren.sheet.max_hp, maren.sheet.initiative) == (19, 52, 2)
    assert rolls(maren, "save") == {"Fortitude": "1d20+7", "Reflex": "1d20+4", "Will": "1d20+3"}
    assert rolls(maren, "check") == {
        "Strength": "1d20+4",
        "Dexterity": "1d20+2",
        "Constitution": "1d20+2",
        "Intelligence": "1d20+0",
        "Wisdom": "1d20+1",
        "Charisma": "1d20-1",
        "Climb": "1d20+9",
        "Knowledge (nature)": "1d20+5",
        "Perception": "1d20+8",
    }
    assert attacks(maren) == {
        "Longsword": ("+11/+6", "1d8+4"),
        "Dagger": ("+10/+5", "1d4+4"),
        "Dagger (ranged)": ("+8/+3", "1d4+4"),
        "Longbow": ("+8/+3", "1d8"),
    }
    assert gaps(maren) == ("Skills that cannot be used untrained were left out (1)",)
    assert PLAYER not in repr(maren) and NOTES not in repr(maren)


def test_minions_follow_their_masters_and_keep_their_own_numbers():
    master = character(melee=[], ranged=[], minions=[hound(minions=[hound("Flea")]), hound("Ash")])
    found = herolab.read(herolab_xml(master, character("Odo")))
    assert [each.name for each in found] == ["Maren Holt", "Biscuit", "Flea", "Ash", "Odo"]
    assert attacks(found[0]) == {}
    assert (found[1].level, found[1].alignment, found[1].sheet.max_hp) == (3, "N", 19)
    assert attacks(found[1]) == {"Bite (Dog)": ("+3", "1d6+1")}


@pytest.mark.parametrize(
    ("classes", "hit_dice", "level"),
    [
        (0, "2d12+4", 2),
        (7, "7 HD; 4d8+3d10+32", 7),
        (4, "8 HD; 4d8+4d12+24", 8),
        (3, "+6", 3),
        (0, "+4", None),
        (0, "1/2d8", None),
        (10, "5d10+5", None),
    ],
)
def test_the_level_is_all_the_hit_dice(classes, hit_dice, level):
    creature = read_one(level=classes, hit_dice=hit_dice)
    assert (creature.level, creature.ecl) == (level, None)


@pytest.mark.parametrize(
    ("changes", "doubt"),
    [
        ({"templates": "Half-Wyrm +3", "skills": SPOT}, "ECL: the file does not say what “Half-"),
        ({"race": "Deep Elf", "skills": SPOT}, "ECL: the file does not say what “Deep Elf”"),
        ({"templates": "Pony +2", "level": 0, "hit_dice": "+4", "skills": SPOT}, "Level: the file"),
        ({"level": 10, "hit_dice": "5d10", "skills": []}, "Level: the file gives 10 class levels"),
        ({"race": "Half-Orc", "skills": SPOT}, ""),
        ({"templates": "Drakeling +2", "level": 0, "hit_dice": "2d12", "skills": []}, ""),
    ],
)
def test_a_doubt_about_the_level_is_named_and_no_ecl_is_guessed(changes, doubt):
    creature = read_one(**changes)
    assert creature.ecl is None
    assert [each[: len(doubt)] for each in gaps(creature)] == ([doubt] if doubt else [])


def test_abilities_are_as_modified_and_a_dash_is_none():
    raging = tag(
        "attribute",
        tag("attrvalue", text="16/20", base=16, modified=20),
        tag("attrbonus", text="+3/+5", base="+3", modified="+5"),
        name="Strength",
    )
    assert rolls(read_one(abilities=[raging], skills=[]), "check") == {"Strength": "1d20+5"}
    undead = read_one(scores=(12, 10, "-", "-", 10, 10), skills=[])
    assert list(rolls(undead, "check")) == ["Strength", "Dexterity", "Wisdom", "Charisma"]


def test_skills_are_rounded_down_and_spelled_as_the_game_does():
    skills = [skill("Knowledge: The Planes", "2.5"), skill("Hide", "-1.5"), skill("Fly", "")]
    creature = read_one(skills=skills, scores=())
    assert rolls(creature, "check") == {"Knowledge (the planes)": "1d20+2", "Hide": "1d20-2"}
    assert gaps(creature) == ("Fly: the file gives no bonus",)


@pytest.mark.parametrize(
    ("to_hit", "printed", "bonuses", "damage", "effect"),
    [
        ("+6 x2", "1d4+3", "+6/+6", "1d4+3", ""),
        ("+6/+6", "3", "+6/+6", "3", ""),
        ("-1", "1d3-4", "-1", "1d3-4", ""),
        ("+9", "1d10+4 plus 1d6 fire", "+9", "1d10+4 plus 1d6 fire", ""),
        ("+9", "1d6+2 plus 1d6 fire and grab", "+9", "1d6+2 plus 1d6 fire", "grab"),
        ("+9", "1d8+1 plus 2d6 vs. evil", "+9", "1d8+1", "2d6 vs. evil"),
        ("+9", "1d8+1+2d6 vs. Undead", "+9", "1d8+1", "2d6 vs. Undead"),
        ("+9", "1d4 plus 1d4 Str", "+9", "1d4", "1d4 Str"),
        ("+9", "1d3 nonlethal", "+9", "1d3 nonlethal", ""),
        ("+9", "1d6 Con drain", "+9", "1d6 Constitution damage", "drain"),
        ("+9", "N/A", "+9", "", ""),
    ],
)
def test_attacks(to_hit, printed, bonuses, damage, effect):
    creature = read_one(melee=[weapon("Claw", to_hit, printed)], ranged=[], skills=[])
    assert attacks(creature) == {"Claw": (bonuses, damage)}
    assert creature.sheet.rolls[0].effect == effect
    assert gaps(creature) == (() if damage else ("Claw: the file gives no plain damage for it",))


@pytest.mark.parametrize(
    ("crit", "threat", "multiplier"),
    [
        ("20/x3", 20, 3),
        ("×4", 20, 4),
        ("18-20/×2", 18, 2),
        ("17-20/×3+2d10 fire", 17, 3),
        ("", 20, 2),
    ],
)
def test_criticals(crit, threat, multiplier):
    creature = read_one(melee=[weapon("Pick", "+5", "1d6", crit)], ranged=[], skills=[])
    assert (creature.sheet.rolls[0].threat, creature.sheet.rolls[0].multiplier) == (
        threat,
        multiplier,
    )
    assert bool(gaps(creature)) == ("fire" in crit)


def test_a_weapon_in_both_lists_is_thrown_once_and_repeats_are_dropped():
    axe = weapon("Axe", "+7", "1d6+3", ranged="+4")
    assert attacks(read_one(melee=[axe, axe], ranged=[axe])) == {
        "Axe": ("+7", "1d6+3"),
        "Axe (ranged)": ("+4", "1d6+3"),
    }


def test_two_handed_damage_is_not_given_to_a_throw():
    trident = weapon("Trident", "+7", "1d8+6", ranged="+4", equipped="bothhands")
    creature = read_one(melee=[trident], ranged=[], skills=[])
    assert attacks(creature) == {"Trident": ("+7", "1d8+6"), "Trident (ranged)": ("+4", "")}
    assert gaps(creature) == ("Trident (ranged): the file gives no plain damage for it",)


def test_a_double_weapons_other_end_and_missing_energy_dice_are_named():
    power = tag("itempower", name="Flaming")
    early = tag("weapon", power, name="Urgrosh", attack="+9/+4", damage="1d8+5/1d6+3", crit="20/x3")
    late = tag("weapon", power, name="Mace", attack="+9", damage="1d8+5 plus 1d6 fire", crit="×2")
    creature = read_one(melee=[early, late], ranged=[], skills=[])
    assert attacks(creature)["Urgrosh"] == ("+9/+4", "1d8+5")
    assert creature.sheet.rolls[0].effect == ""
    assert gaps(creature) == (
        "Urgrosh: its other damage, “1d6+3”, was left out",
        "Urgrosh: the file leaves out the extra dice of Flaming",
    )


@pytest.mark.parametrize(
    ("damage", "letters", "expected"),
    [
        ("1d8+5 plus 1d6 fire", "B", "1d8+5 bludgeoning plus 1d6 fire"),
        ("1d4", "P/S", "1d4 piercing and slashing"),
        ("1d8", "SP", "1d8 slashing and piercing"),
        ("1d6 fire", "B", "1d6 fire"),
    ],
)
def test_a_weapon_has_the_type_that_the_file_gives(damage, letters, expected):
    creature = read_one(melee=[weapon("Zul", "+6", damage, typetext=letters)], ranged=[])
    assert attacks(creature)["Zul"] == ("+6", expected)


def test_a_flurry_is_an_attack_of_its_own():
    fist = weapon("Unarmed strike", "+6", "1d8+2", flurryattack="+5/+5")
    assert attacks(read_one(melee=[fist], ranged=[]))["Unarmed strike (flurry)"] == (
        "+5/+5",
        "1d8+2",
    )


def test_an_attack_with_no_bonus_is_damage_alone_and_is_named():
    creature = read_one(melee=[weapon("Swarm", "N/A", "2d6")], ranged=[], skills=[])
    assert rolls(creature, "damage") == {"Swarm": "2d6 bludgeoning and piercing and slashing"}
    assert gaps(creature) == ("Swarm: the file gives no plain bonus to hit",)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace("UTF-8", "UTF-16").encode(),
        lambda text: text.replace("UTF-8", "no-such-encoding").encode(),
        lambda text: f"\n\n  {text}".replace("\n", "\r\n").encode(),
        lambda text: text.partition("\n")[2].encode(),
    ],
)
def test_saving_it_again_makes_no_difference(save):
    data = herolab_xml(character("Éowa d’Ys"))
    assert herolab.read(save(data.decode())) == [read_one(name="Éowa d’Ys")]


def test_an_early_portfolio_keeps_a_minus_that_is_not_in_its_declared_encoding():
    block, changed = re.subn(r"Init [-+][0-9]+", "Init –3", BLOCK)
    (odo,) = herolab.read(old_portfolio(block))
    assert (changed, odo.sheet.initiative) == (1, -3)


def test_an_early_portfolio_is_read_from_its_text():
    (odo,) = herolab.read(old_portfolio(BLOCK))
    assert (odo.name, odo.level, odo.alignment, odo.sheet.max_hp) == ("Odo Brandt", 2, "LN", 17)
    assert odo.sheet.rolls[0].multiplier == 3


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"<root><character/></root>",
        b"<document><page/></document>",
        b"<a><document>x</document></a>",
    ],
)
def test_other_xml_is_passed_over(data):
    assert herolab.read(data) == []


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (herolab_xml()[:-200], "damaged or cut short"),
        (b'<!DOCTYPE d [<!ENTITY a "aaaa">]><document>&a;</document>', "DTD or entities"),
        (b'<!DOCTYPE d SYSTEM "missing.dtd"><document></document>', "DTD or entities"),
        (b'<document signature="Hero Lab Data"></document>', "no character's totals"),
        (old_portfolio(), "no character's totals"),
        (herolab_xml(tag("character", tag("armorclass", ac=16), name="Ann")), "For 5e, copy"),
        (herolab_xml(notice="Starfinder is a trademark."), "not for 3.5 or Pathfinder 1e"),
        (b"<document>" + b"<a/>" * 600_000, "holds too much"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_refusals(data, why):
    with pytest.raises(Refusal, match=why):
        herolab.read(data)


def test_deep_nesting_does_not_overflow_the_stack(monkeypatch):
    deep = "<a>" * 50_000 + "</a>" * 50_000
    assert read_one(minions=[deep]).name == "Maren Holt"
    start = '<character><saves><save abbr="Fort"/></saves><armorclass/><minions>'
    chain = herolab_xml(start * 1_500 + "</minions></character>" * 1_500)
    assert len(herolab.read(chain)) == 1_500
    monkeypatch.setattr(limits, "SHEET_CREATURES", 1_499)
    with pytest.raises(Refusal, match="over 1,499 creatures"):
        herolab.read(chain)


def test_a_minion_with_no_totals_is_passed_over():
    cart = b'<minions><character name="Cart"/></minions></character>'
    (maren,) = herolab.read(herolab_xml(character()).replace(b"</character>", cart))
    assert maren.name == "Maren Holt"


def test_notes_with_a_word_processors_breaks():
    data = herolab_xml(character())
    assert NOTES.encode() in data
    assert herolab.read(data.replace(NOTES.encode(), b"One\x0bTwo\x0c")) == herolab.read(data)
