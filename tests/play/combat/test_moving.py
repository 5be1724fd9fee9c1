"""Everyone has one turn a round, wherever they are moved (B2)."""

import json

import pytest

from tests.support.cards import text, title
from tests.support.exported import hit_points
from tests.support.fights import fight
from tests.support.servers import another_server
from tests.support.transfers import restore


async def ordered(table, system="3.5"):
    """Ana 18, Bo 15, the goblins 12, Grukk 7 and Cy 3."""
    battle = await fight(table, system=system)
    await table.do(table.gm, "battle initiative", faces=[18, 15, 3, 10, 7])
    return battle


async def turns(table, count):
    """Such as "1 Ana"."""
    titles = [title(await table.do(table.gm, "battle next")) for _ in range(count)]
    said = [each.removeprefix("Battle · ").split() for each in titles]
    return ", ".join(f"{each[1]} {each[3]}" for each in said).replace("'s", "")


async def move(table, who, initiative):
    await table.do(table.gm, "battle move", who=who, initiative=initiative)


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ([("Ana", 5)], "1 Goblin, 1 Grukk, 1 Cy, 2 Bo, 2 Goblin, 2 Grukk, 2 Ana"),
        ([("Cy", 30)], "1 Cy, 1 Goblin, 1 Grukk, 2 Cy, 2 Ana"),
        ([("Cy", 30), ("Cy", 9)], "1 Goblin, 1 Cy, 1 Grukk, 2 Ana"),
        ([("Ana", 5), ("Ana", 20)], "1 Goblin, 1 Grukk, 1 Cy, 2 Ana"),
        ([("Bo", 5)], "1 Goblin, 1 Grukk, 1 Bo, 1 Cy, 2 Ana"),
        ([("Bo", 14)], "1 Goblin, 1 Grukk, 1 Cy, 2 Ana"),
        ([("Bo", 30)], "1 Goblin, 1 Grukk, 1 Cy, 2 Bo"),
        ([("Goblin 2", 30)], "1 Goblin, 1 Goblin, 1 Grukk, 1 Cy, 2 Goblin, 2 Ana"),
    ],
)
async def test_a_move_in_bos_turn(table, moves, expected):
    await ordered(table)
    assert await turns(table, 2) == "1 Ana, 1 Bo"
    for who, initiative in moves:
        await move(table, who, initiative)
    assert await turns(table, expected.count(",") + 1) == expected


async def test_one_who_has_acted_does_not_act_again_with_their_kind(table):
    await ordered(table)
    await move(table, "Goblin 2", 30)
    await turns(table, 2)
    await move(table, "Goblin 2", 12)
    await turns(table, 1)
    assert "Goblin ×2" in title(await table.do(table.gm, "battle next"))


async def test_a_newcomer_whose_place_has_gone_by_has_had_no_turn(table):
    await ordered(table)
    await turns(table, 2)
    await table.do(table.gm, "battle add", combatants="Ogre")
    await table.do(table.gm, "battle initiative", faces=[20])
    assert await turns(table, 1) == "1 Goblin"
    await move(table, "Ogre", 5)
    assert await turns(table, 3) == "1 Grukk, 1 Ogre, 1 Cy"


async def test_who_has_acted_follows_an_undo_and_an_export(table):
    await ordered(table)
    await turns(table, 3)
    await table.do(table.gm, "gm undo")
    await move(table, "Ana", 6)
    await move(table, "Bo", 5)
    file = await table.download()
    table = await another_server(table)
    await restore(table, file)
    assert await turns(table, 5) == "1 Goblin, 1 Grukk, 1 Bo, 1 Cy, 2 Goblin"


async def test_next_round_before_the_first_turn_begins_round_1(table):
    battle = await ordered(table)
    stale = table.frozen(battle)
    await table.press(table.gm, battle, "Next round")
    await table.refused(table.gm.click(stale, label="Next round"), "round 1 already")
    assert title(battle) == "Battle · Round 1 · Ana's turn"
    await table.refused(table.run(table.ana, "fate spend", roll="1"), "closed")
    await table.press(table.gm, battle, "Next round")
    assert title(battle) == "Battle · Round 2 · Ana's turn"


async def test_an_answer_about_a_fumble_moves_on_only_the_turn_that_it_was_for(table):
    await ordered(table)
    await table.do(table.gm, "gm fumble", on="Cy")
    first, second = [await table.asked(table.run(table.gm, "battle round")) for _ in range(2)]
    await table.reply(table.gm, first, "Next turn anyway")
    assert "round 1 already" in text(await table.reply(table.gm, second, "Next turn anyway"))


@pytest.mark.parametrize(
    ("system", "change", "expected"),
    [("3.5", "-40", "1 Grukk"), ("3.5", "-41", "1 Cy"), ("5e", "-40", "1 Cy")],
)
async def test_in_3_5_a_foe_at_exactly_0_keeps_its_turn(table, system, change, expected):
    await ordered(table, system)
    await turns(table, 3)
    await table.do(table.gm, "hp", who="Grukk", change=change)
    assert await turns(table, 1) == expected


@pytest.mark.parametrize("npc", [{}, {"npc": "Goblin"}, {"npc": "Goblin 2"}])
async def test_one_at_exactly_0_acts_unasked_in_the_turn_that_it_keeps(table, npc):
    await ordered(table)
    await table.do(table.gm, "hp", who="Goblin 1, Goblin 3", change="-8")
    await table.do(table.gm, "hp", who="Goblin 2", change="-7")
    attack = {"dice": "scimitar", "on": "Ana"}
    await table.asked(table.run(table.gm, "roll", npc="Goblin 2", **attack), "is down")
    await turns(table, 3)
    await table.asked(table.run(table.gm, "roll", npc="Goblin 1", **attack), "is down")
    await table.do(table.gm, "roll", faces=[15, 1], **attack, **npc)
    assert await hit_points(table, "Ana") == 27


@pytest.mark.parametrize(
    ("system", "change", "asks"), [("3.5", "-30", False), ("3.5", "-31", True), ("5e", "-30", True)]
)
async def test_a_character_in_their_own_turn_is_asked_unless_they_can_act(
    table, system, change, asks
):
    await ordered(table, system)
    await turns(table, 1)
    await table.do(table.ana, "hp", change=change)
    assert ("is down" in text(await table.run(table.ana, "roll", dice="longsword"))) == asks


async def test_an_export_that_does_not_say_who_has_acted_gives_no_second_turn(table):
    await ordered(table)
    await turns(table, 2)
    export = await table.export()
    for each in export["combatants"]:
        del each["due_round"]
    table = await another_server(table)
    await restore(table, json.dumps(export).encode())
    await move(table, "Ana", 5)
    await move(table, "Cy", 6)
    assert await turns(table, 4) == "1 Goblin, 1 Grukk, 1 Cy, 2 Bo"
