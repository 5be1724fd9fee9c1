"""An imported Multiattack in play."""

import pytest

from tests.support.cards import text
from tests.support.exported import hit_points
from tests.support.sheet_imports import bring_in

HIT = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 3 (1d4 + 1) piercing damage"
EEL = f"""Sump Eel
Large monstrosity, chaotic evil
Armor Class 14
Hit Points 39 (6d8 + 12)
Speed 30 ft.
STR DEX CON INT WIS CHA
16 (+3) 13 (+1) 14 (+2) 6 (-2) 10 (+0) 9 (-1)
Actions
Multiattack. %s
Bite. {HIT}, and the target must succeed on a DC 12 Constitution saving throw or take 4 (1d8) \
poison damage.
Spear (Land Only). {HIT}.
Jolt. One creature must succeed on a DC 15 Dexterity saving throw or take 7 (2d6) lightning damage.
"""


@pytest.fixture
async def table(table):
    await table.do(table.gm, "table settings", system="5e")
    await bring_in(table, table.ana, (EEL % "").replace("Sump Eel", "Ana"))
    return table


@pytest.mark.parametrize(
    "multiattack",
    [
        "The eel makes one Bite attack and uses Jolt.",
        "The eel uses Jolt and makes one Bite attack.",
    ],
)
async def test_roll_answers_a_cards_saves_from_the_top(table, multiattack):
    await bring_in(table, table.gm, EEL % multiattack, into="monster")
    table.dice.default = 12
    card = await table.do(table.gm, "roll", dice="multiattack", npc="Sump Eel", on="Ana")
    assert text(card).count("Waiting for Ana") == 2
    await table.press(table.ana, card, "Roll", faces=[1])
    assert text(card).index("failure") < text(card).index("Waiting for Ana")


async def test_a_weapon_is_not_taken_for_the_routine_that_uses_it(table):
    multiattack = "The eel makes two Bite attacks or two Spear attacks."
    await bring_in(table, table.gm, EEL % multiattack, into="monster")
    await table.do(table.gm, "roll", dice="spear", npc="Sump Eel", on="Ana", faces=[15, 4])
    assert await hit_points(table, "Ana") == 39 - 5
