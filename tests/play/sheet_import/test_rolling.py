"""Imported rolls have names that nobody would have typed, and must still be quick to roll."""

import pytest

from tests.support.cards import text
from tests.support.sheet_imports import bring_in
from tests.support.sheet_portfolios import character, herolab_xml, weapon
from tests.support.sheet_stat_blocks import pathfinder

WEAPONS = [
    weapon("+1 greatclub", "+16/+11", "2d8+13"),
    weapon("Mwk scimitar", "+6", "1d6"),
    weapon("Lightning Halberd, +2", "+12", "1d10+9"),
    weapon("Crossbow, heavy", "+4", "1d10"),
]


@pytest.fixture
async def armed(table):
    await bring_in(table, table.ana, herolab_xml(character("Ana", melee=WEAPONS, ranged=[])))
    return table


async def bonuses(table):
    rolls = (await table.export())["rolls"]
    return [each["total"] - table.dice.default for each in rolls if each["kind"] != "damage"]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("scimitar +2", [8]),
        ("scim +2", [8]),
        ("nature", [5]),
        ("greatclub", [16, 11]),
        ("greatclub +2", [18, 13]),
        ("+1 greatclub", [16, 11]),
        ("+1 great +2", [18, 13]),
        ("2x +1 greatclub", [16, 11, 16, 11]),
        ("greatclub single", [16]),
        ("greatclub +2 first", [18]),
        ("greatclub single +2 # charge", [18]),
        ("greatclub +2 first strike", [18, 13]),
        ("greatclub # at once", [16, 11]),
        ("greatclub # single", [16, 11]),
        ("1x greatclub", [16]),
        ("greatclub x1", [16]),
        ("halberd", [12]),
        ("Lightning Halberd, +2", [12]),
        ("halberd +2", [12]),
        ("halberd +2 +1", [13]),
        ("Lightning Halberd, +2 +2", [14]),
        ("halberd +3", [15]),
        ("Lightning Halberd, +2, Crossbow, heavy, scim", [12, 4, 6]),
        ("+1 for luck", [1]),
        ("attack +5", [5]),
    ],
)
async def test_a_roll_by_part_of_its_name(armed, typed, expected):
    await armed.do(armed.ana, "roll", dice=typed)
    assert await bonuses(armed) == expected


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("+1 g", ["+1 greatclub", "+1 greatclub single"]),
        ("great +2", ["+1 greatclub +2"]),
        ("Lightning Halberd, +2", ["Lightning Halberd, +2"]),
        ("halberd +2 adv", ["Lightning Halberd, +2 adv"]),
    ],
)
async def test_autocomplete_counts_a_weapons_own_bonus_once(armed, typed, offered):
    found = await armed.ana.autocomplete(armed.channel, "roll", "dice", typed)
    assert [each["value"] for each in found] == offered


async def test_a_gms_single_attack_is_the_first_of_a_full_attack(table):
    block = pathfinder(melee="rapier +10/+5 (1d6+3/18-20)")
    await bring_in(table, table.gm, block, into="npc")
    await table.do(table.gm, "gm attack", name="rapier", npc="Isolde Crane", on="Ana", ac=20)
    assert await bonuses(table) == [10]


async def test_a_called_check_needs_no_modifier(armed):
    check = await armed.do(armed.gm, "check", what="nature", dc=12, who="Ana")
    await armed.press(armed.ana, check, "Roll", faces=[9])
    assert "14" in text(check)


async def test_a_roll_that_was_named_by_hand_is_matched_no_more_loosely(table):
    await table.do(table.ana, "sheet add", name="Fire bolt", dice="+7", damage="2d10")
    await table.do(table.ana, "sheet add", name="Shortbow +1", dice="+8", damage="1d6")
    await table.asked(table.run(table.ana, "roll", dice="bolt +5"), "Fire bolt")
    await table.do(table.ana, "roll", dice="short +1")
    assert await bonuses(table) == [9]
