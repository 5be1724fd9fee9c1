"""3.5's and Pathfinder's defences: as they are listed, described, and given by a type."""

import time

import pytest

from bot.readers.defences import read_defences
from bot.readers.sheets.gathering import Gathering
from bot.readers.sheets.statblocks.d20 import defences
from tests.support.sheet_readings import gaps

BODY = "immune poison sleep paralyzed stunned"
LIFELESS = f"{BODY} disease fatigued exhausted energy drained nonlethal"


def read(printed="", kind="Medium Fey", is_pathfinder=False, **abilities):
    found = Gathering("test", "3.5", "Imp")
    paragraphs = {f"{heading} (Ex)": text for heading, text in abilities.items()}
    defences.read(found, printed, kind, is_pathfinder=is_pathfinder, abilities=paragraphs)
    return found.creature()


def each_of(listed):
    return {(x.kind, one, x.amount, x.unless) for x in listed for one in x.against or [None]}


def has(creature, terms):
    return each_of(creature.sheet.defences) == each_of(read_defences(terms) if terms else ())


@pytest.mark.parametrize(
    ("printed", "terms"),
    [
        ("Damage reduction 10/cold iron or good, scent", "DR 10/cold iron or good"),
        ("damage reduction 15/epic and evil", "DR 15/epic and evil"),
        ("DR 5/-; SR 12", "DR 5/-"),
        ("Damage Reduction (2/-) (Ex)", "DR 2/-"),
        ("DR 5/bludgeoning, 10/magic", "DR 5/bludgeoning, DR 10/magic"),
        ("DR 20/magic and 5/lawful", "DR 20/magic, DR 5/lawful"),
        ("DR 15/cold iron, good, and silver", "DR 15/cold iron and good and silver"),
        ("DR 5/piercing, slashing or magic", "DR 5/piercing or slashing or magic"),
        ("immunity to acid, cold, and petrification, scent", "immune acid cold petrified"),
        ("immunity to fire, poison use, fear aura", "immune fire"),
        ("immunity to acid and cold, poison (see text)", "immune acid cold"),
        ("immunity to fire, hexes, ability damage, and poison", "immune fire poison"),
        ("immunity to sleep and charm effects", "immune sleep charmed"),
        ("immunity to fire and vulnerability to cold", "immune fire, vulnerable cold"),
        ("resistance to acid 10, cold 5, and sonic 20", "resist acid 10, cold 5, sonic 20"),
        ("resistance to cold and fire 10 spell resistance 25", "resist cold 10, fire 10"),
        ("fire resistance 20, poison immunity", "resist fire 20, immune poison"),
        ("Immune weapon damage, bleed; Resist cold 5", "immune physical bleed, resist cold 5"),
        ("Immune electricity, slashing and piercing damage", "immune lightning slashing piercing"),
        ("Immune critical hits, precision damage", "immune criticals sneak attack"),
        ("Immune fear Resist fire 5 SR 9", "immune shaken frightened panicked, resist fire 5"),
        ("Resist evasion, acid 5, cold 10", "evasion, resist acid 5, cold 10"),
        ("Defensive Abilities improved evasion, trap sense +2", "improved evasion"),
        ("Weaknesses light blindness, vulnerable to sonic, fire", "vulnerable sonic fire"),
        ("Weaknesses vulnerability to cold and fire", "vulnerable cold fire"),
        ("Half damage from slashing and piercing, scent", "resist slashing piercing"),
        ("not subject to ability drain, venom, and nonlethal damage", "immune poison nonlethal"),
        ("No discernible anatomy", "immune criticals"),
        ("Darkvision 60 ft., fire shield, dwarf traits", ""),
    ],
)
def test_a_listed_defence(printed, terms):
    creature = read(printed)
    assert has(creature, terms)
    assert bool(gaps(creature)) == ("see text" in printed)


@pytest.mark.parametrize(
    "printed",
    [
        *("DR 10/silver (in hybrid form)", "DR 15/+2", "DR 10/jade", "DR 5/magic, silver"),
        *("Immune electricity (partial)", "immunity to fire and cold while submerged"),
        *("immunity to nonmagical fire", "partial immunity to cold", "Immune fire spells"),
        *("resistance to fire", "Resist cold 10 (in water)", "double damage from fire"),
        *("DR 15/magic and piercing or slashing", "resistant to critical hits"),
        *("evasion (in light armor)", "immunities", "gloamkin traits", "gloamkin immunities"),
    ],
)
def test_a_conditional_or_unknown_defence_is_a_gap(printed):
    creature = read(printed)
    assert (creature.sheet.defences, [gap.about for gap in creature.unread]) == ((), ["defences"])


@pytest.mark.parametrize(
    ("printed", "phrases"),
    [
        ("regeneration 5 (acid or fire), fast healing 2", ["regeneration 5 (acid or fire)"]),
        ("spell resistance 24, hardness 8", ["SR 24", "hardness 8"]),
        ("Immune magic, mind-affecting effects", ["immune to magic, mind-affecting"]),
        ("vulnerability to sunlight, +2 turn resistance", ["vulnerable to sunlight"]),
        ("poison resistance +6, fire healing", ["poison resistance +6", "fire healing"]),
        ("Weaknesses light sensitivity", ["light sensitivity"]),
    ],
)
def test_what_has_no_place_is_left_to_the_gm(printed, phrases):
    creature = read(printed)
    assert list(creature.by_hand[: len(phrases)]) == phrases
    assert (creature.sheet.defences, creature.unread) == ((), ())


@pytest.mark.parametrize(
    ("kind", "third", "pathfinder"),
    [
        ("Medium Undead", f"{LIFELESS} criticals", f"{LIFELESS} bleed"),
        ("Large Construct", f"{LIFELESS} criticals", f"{LIFELESS} bleed"),
        ("Huge Plant", f"{BODY} criticals", BODY),
        ("Large Ooze", f"{BODY} criticals", None),
        ("Small Outsider (Air, Elemental)", f"{BODY} criticals", f"{BODY} criticals bleed"),
        ("Huge Dragon (Fire)", "immune sleep paralyzed fire, vulnerable cold", None),
        ("Large Giant (Cold)", "immune cold, vulnerable fire", None),
        ("Tiny Animal (Swarm)", "immune criticals, resist slashing piercing", None),
        ("Fine Vermin (Swarm)", "immune criticals physical", None),
        ("Medium Humanoid (Elf)", "immune sleep", None),
        ("Medium Outsider (Augmented Plant, Native)", "", None),
        ("Small Outsider (Devil)", "immune fire poison, resist acid 10, cold 10", None),
        (
            "Medium Fey (Incorporeal)",
            "immune criticals; immune nonmagical physical",
            "immune criticals; immune nonmagical physical; "
            "resist physical acid cold fire electricity sonic",
        ),
    ],
)
def test_each_game_gives_a_type_its_own_traits(kind, third, pathfinder):
    assert has(read(kind=kind), third)
    assert has(read(kind=kind, is_pathfinder=True), pathfinder or third)


@pytest.mark.parametrize(
    ("printed", "kind", "terms"),
    [
        ("Immune poison; Resist fire 5", "Tiny outsider (devil)", "immune poison, resist fire 5"),
        ("Immune fire", "Large fey (cold)", "immune fire cold"),
        ("Resist fire 10", "Large fey (cold)", "resist fire 10, immune cold, vulnerable fire"),
        ("plant traits", "", f"{BODY} criticals"),
        ("archon traits, immunity to acid", "", "immune acid lightning petrified"),
        ("amorphous", "", "immune criticals"),
    ],
)
def test_the_block_comes_before_its_type(printed, kind, terms):
    assert has(read(printed, kind), terms)


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("Piercing and acid attacks deal no damage to it. It divides.", "immune piercing acid"),
        ("A sludge takes only half damage from bludgeoning weapons.", "resist bludgeoning"),
        ("Sludges have thick hides, and are immune to poison and stunning.", "immune poison stun"),
        ("It can turn to steam. It is immune to fire.", ""),
        ("While frozen it takes no damage from cold.", ""),
        ("Its allies are immune to fire.", ""),
    ],
)
def test_a_qualitys_paragraph_counts_unless_it_is_conditional(text, terms):
    creature = read("hide", Hide=text, Other="It is immune to sonic.")
    assert has(creature, terms)
    assert creature.by_hand == (() if terms else ("hide",))


def test_racial_traits_are_read_from_their_list():
    found = Gathering("test", "3.5", "Imp")
    text = "They have these.\n-Small size.\n-Immunity to cold and poison. It is useful."
    paragraphs = {"Gloamkin Traits (Ex)": text}
    defences.read(found, "Gloamkin traits", "", is_pathfinder=False, abilities=paragraphs)
    assert has(found.creature(), "immune cold poison")
    assert gaps(found.creature()) == ()


@pytest.mark.parametrize(
    "piece", ["immunity to ", "a ", "fire, ", "DR 5/good, ", "(", "is immune to ", " damage", "1"]
)
def test_endless_text_is_read_quickly(piece):
    start = time.process_time()
    read(f"hide, immunity to {piece * 5_000}", Hide=piece * 1_000)
    assert time.process_time() - start < 1
