"""The ways in which later books, homebrew and joined pages put what a 5e block says."""

import random

import pytest

from bot.model.errors import Refusal
from bot.readers.named_rolls import check_named_roll
from bot.readers.sheets import statblocks
from tests.readers.sheets.statblocks.test_fifth_edition_whole import HEAD, MELEE, one, reaver, roll
from tests.readers.sheets.test_damaged_files import ROUNDS, SEED, garbled

SAVE = "Each creature must make a DC 14 Dexterity saving throw"
FIRE = "14 (4d6) fire damage"
SAVES = [
    (f"A cone, DC 14 Dexterity saving throw, {FIRE}, half on a success.", True),
    (f"{SAVE}. Those who fail take {FIRE}, and those who succeed take half.", True),
    (f"{SAVE} or take {FIRE} and be pushed. On a success it is pushed half as far.", False),
    (f"{SAVE} or take {FIRE} (half on save).", True),
    (f"{SAVE} or take {FIRE} (half if it passes).", True),
    (f"{SAVE} or take {FIRE}. A creature that saves takes half.", True),
    (f"{SAVE}, taking {FIRE} on a failure. A success halves the damage.", True),
    (f"Each creature takes {FIRE} (DC 14 Dexterity saving throw for half).", True),
    (f"Each creature takes {FIRE}, DC 14 Dex save halves.", True),
    (f"Each creature takes {FIRE}, or half as much with a successful DC 14 Dexterity save.", True),
    (f"{SAVE} or take {FIRE}. On a success it takes none, but moves at half speed.", False),
    (
        f"{SAVE} or take {FIRE}. It feeds on an amount equal to half of that, unless they succeed.",
        False,
    ),
]
FOOTERS = ["System Reference Document 5.1 344", "265\nSystem Reference Document 5.2.1"]


@pytest.mark.parametrize(("text", "is_halved"), SAVES)
def test_a_success_takes_half_only_where_the_text_says_so(text, is_halved):
    creature = reaver(actions=f"Blast. {text}")
    blast = roll(creature, "Blast")
    assert (blast.dice, blast.save) == (
        "4d6 fire",
        "Dexterity save DC 14" + " negates" * (not is_halved),
    )
    assert not creature.unread


@pytest.mark.parametrize(
    ("rest", "damage"),
    [
        (", and the target takes 5 fire damage.", "1d8+3 slashing plus 5 fire"),
        (". The target takes an extra 7 (2d6) fire damage.", "1d8+3 slashing plus 2d6 fire"),
        (" & 2 (1d4) poison damage.", "1d8+3 slashing plus 1d4 poison"),
        (". This is a magic weapon attack.", "1d8+3 magic slashing"),
    ],
)
def test_what_every_hit_adds_is_read(rest, damage):
    creature = reaver(actions=f"Claw. {MELEE}{rest}")
    assert (roll(creature, "Claw").damage, creature.unread) == (damage, ())


@pytest.mark.parametrize(
    ("rest", "named"),
    [
        (", plus 5 radiant damage if the target is a fiend.", "(5)"),
        (", or 12 slashing damage while enlarged.", "(12)"),
        (". Miss: 3 slashing damage.", "(3)"),
        (" plus 2 poison damage per round.", "(2)"),
        (". The target takes 7 (2d6) fire damage at the start of its turn.", "(2d6)"),
        (". The target takes 7 (2d6) fire damage, but only if it is undead.", "(2d6)"),
        (" plus 7 (2d6) fire damage, but only while it rages.", "(2d6)"),
        (", and the target is pushed 10 feet or knocked prone.", "(prone)"),
    ],
)
def test_what_a_hit_adds_only_sometimes_is_named(rest, named):
    creature = reaver(actions=f"Claw. {MELEE}{rest}")
    claw, (gap,) = roll(creature, "Claw"), creature.unread
    assert (claw.damage, claw.gives) == ("1d8+3 slashing", "") and named in gap.words


@pytest.mark.parametrize(
    ("rest", "on_success"),
    [
        (" plus 7 (2d6) poison damage (DC 13 Constitution save for half).", "half"),
        (" plus 7 (2d6) poison damage, or half on a successful DC 13 Con saving throw.", "half"),
        (", and the target takes 7 (2d6) poison damage, DC 13 Con save halves.", "half"),
        (
            " and must succeed on a DC 13 Con save or take an extra 7 (2d6) poison damage.",
            "negates",
        ),
    ],
)
def test_a_rider_is_read_in_either_order(rest, on_success):
    creature = reaver(actions=f"Claw. {MELEE}{rest}")
    claw = roll(creature, "Claw")
    assert claw.save == f"Constitution save DC 13 {on_success} 2d6 poison"
    assert (claw.damage, creature.unread) == ("1d8+3 slashing", ())


def test_damage_that_a_success_does_not_lessen_is_named():
    text = f"{SAVE} or take {FIRE} and fall prone. On a success it takes the damage but stands."
    creature = reaver(actions=f"Blast. {text}")
    assert not roll(creature, "Blast").dice and "4d6" in creature.unread[0].words


def test_a_notes_spells_and_the_fields_that_its_plugin_rolls_by():
    creature = one("""```statblock
name: Ash Hound
ac: 15
hp: 45
stats: [17, 12, 14, 6, 13, 6]
spells:
  - At will: light
actions:
  - {name: Tail, desc: A lash., attack_bonus: 5, damage_dice: 1d6, damage_bonus: 3}
  - {name: Bite, desc: "Melee Weapon Attack: `dice: d20+7` (+7) to hit. Hit: 4 (1d8) fire damage."}
```""")
    attacks = [(x.name, x.dice, x.damage) for x in creature.sheet.rolls if x.kind == "attack"]
    assert attacks == [("Tail", "1d20+5", "1d6+3"), ("Bite", "1d20+7", "1d8 fire")]
    assert (creature.by_hand, creature.unread) == (("spells",), ())


def test_a_condition_may_be_spelt_as_in_britain():
    claw = f"Claw. {MELEE}, and the target is paralysed for 1 minute."
    assert roll(reaver(actions=claw), "Claw").gives == "paralyzed"


@pytest.mark.parametrize(
    "text",
    [
        "The reaver is immune to poison.",
        "Any damage that it takes is reduced by 3.",
        "It ignores a blow that deals less than 10 damage.",
        "Its attacks count as silvered.",
        "Its unarmed strikes are magical.",
        "It crits on a 19.",
        "It adds a d4 to every save.",
        "It takes double damage from sunlight.",
        "It attacks twice when it takes the Attack action.",
    ],
)
def test_a_trait_that_changes_a_number_is_named(text):
    assert reaver(traits=f"Knack. {text}", actions=f"Claw. {MELEE}.").by_hand == ("Knack",)


def test_all_its_spells_are_one_reminder():
    innate = "Innate Spellcasting (Psionics). It casts these by Wisdom:\nAt will: levitate"
    learned = "Spellcasting. It casts one of these (spell save DC 12):\nAt will: light"
    assert reaver(traits=innate, actions=learned).by_hand == ("spells",)


@pytest.mark.parametrize("footer", FOOTERS)
def test_a_footer_on_the_last_line_of_a_page_joins_no_names(footer):
    first = f"{HEAD}Actions\nClaw. {MELEE}.{footer}\nBite. {MELEE}.{footer}\n"
    found = statblocks.read(first + first.replace("Bog Reaver", "Fen Reaver"))
    assert [each.name for each in found] == ["Bog Reaver", "Fen Reaver"]
    assert all(roll(each, "Bite").damage == "1d8+3 slashing" for each in found)


def test_the_magic_item_around_a_block_gives_it_no_actions():
    item = f"Tin Hounds (Rare). They come in pairs.\nBaying. {SAVE} or take {FIRE}."
    creature = one(f"{HEAD}Senses none\nLanguages None\nChallenge 0 (0 XP)\n{item}")
    assert not [each for each in creature.sheet.rolls if each.save] and not creature.by_hand


def test_garbled_phrasings_give_only_what_can_be_rolled():
    chance, read = random.Random(SEED), 0
    for _ in range(ROUNDS):
        text = f"Blast. {chance.choice(SAVES)[0]}{chance.choice(FOOTERS)}\nClaw. {MELEE} & 2 fire."
        try:
            found = statblocks.read(f"{HEAD}Actions\n{garbled(text, chance)}")
        except Refusal:
            continue
        for each in (x for creature in found for x in creature.sheet.rolls if x.save):
            check_named_roll(each)
            read += 1
    assert read
