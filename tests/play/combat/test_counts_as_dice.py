"""B1: a count may be dice."""

import pytest

from bot.model import limits
from tests.support.cards import text
from tests.support.exported import combatants, hit_points
from tests.support.fights import fight, muster

PARTY = {"Ana", "Bo", "Cy"}


def numbered(kind, count):
    return {f"{kind} {number}" for number in range(1, count + 1)}


@pytest.mark.parametrize(
    ("typed", "faces", "count"),
    [
        ("1d4 Goblin", [3], 3),
        ("d6 goblins", [5], 5),
        ("2d4+1 Goblins", [1, 2], 4),
        ("1d4 + 1 goblin", [1], 2),
        ("2D4-1x Goblin", [1, 1], 1),
        ("Goblin x1d4", [4], 4),
        ("[[1d4]] goblins", [2], 2),
        ("1d4 Goblin, 1d6 Goblin, Goblin", [2, 1], 4),
    ],
)
async def test_the_dice_say_how_many_come(table, typed, faces, count):
    await muster(table)
    await table.do(table.gm, "battle start", combatants=typed, faces=faces)
    assert await combatants(table) == PARTY | numbered("Goblin", count)
    assert await hit_points(table, f"Goblin {count}") == 7
    assert len(table.dice.rolled) == len(faces)


async def test_they_are_rolled_where_no_monster_is_saved_too(table):
    await table.do(table.gm, "battle start", combatants="1d4 Orc", faces=[2])
    await table.do(table.gm, "battle add", combatants="1d4 Orc", faces=[1])
    assert await combatants(table) == PARTY | numbered("Orc", 3)


async def test_no_die_is_rolled_before_a_question(table):
    await muster(table)
    question = await table.asked(table.run(table.gm, "battle start", combatants="1d4 Orc, 1d6 gob"))
    await table.reply(table.gm, question, "Goblin", faces=[1, 2])
    assert await combatants(table) == PARTY | {"Orc 1"} | numbered("Goblin", 2)


@pytest.mark.parametrize(
    "typed",
    [
        "1d4 Orc, Ana",
        "1d4 Orc, Goblin 2",
        "1d4 Orc, 2 Grukk",
        "1d4 Orc, 0 Goblin",
        "1d4 Grukk",
        "1d4-1 Orc",
        "1d0 Orc",
        "0d4 Orc",
        "99d99 Orc",
        "1d4+995 Goblin",
        "4d6kh3 Orc",
        "2 1d4 Orc",
        "1d4",
        "Orc 1d4",
    ],
)
async def test_no_die_is_rolled_before_a_refusal(table, typed):
    await fight(table)
    await table.refused(table.run(table.gm, "battle add", combatants=typed))


async def test_the_largest_count_has_to_fit_beside_the_party(table, monkeypatch):
    monkeypatch.setattr(limits, "COMBATANTS_PER_TABLE", 7)
    await table.refused(table.run(table.gm, "battle start", combatants="1d4+1 Orc"), "too many")
    await table.do(table.gm, "battle start", combatants="1d4 Orc", faces=[4])


async def test_the_dice_of_a_count_are_shown(table):
    card = await table.do(table.gm, "battle start", combatants="1d4+1 Orc", faces=[2])
    added = await table.do(table.gm, "battle add", combatants="1d4 Orc", faces=[1])
    assert "1d4 (2) + 1 = 3" in text(card.followups[0]) and "1d4 (1) = 1" in text(added)
    assert "1d4 (2) + 1 = 3" in text(await table.do(table.ana, "history"))


async def test_a_second_count_or_a_wish_to_hide_makes_no_name(table):
    await fight(table)
    for typed in ("3 Orc 2 Ogre", "Orc hidden", "2 Orc (secret)"):
        await table.refused(table.run(table.gm, "battle add", combatants=typed))
    await table.do(table.gm, "battle add", combatants="Orm the Hidden, 2 Level 3 Guard")
