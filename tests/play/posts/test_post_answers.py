"""A post whose rolls answer called checks, beside whatever else it rolls."""

import json

from tests.support.cards import came_to, text, title
from tests.support.pending import waits
from tests.support.posting import click_roll, roll_post, write
from tests.support.servers import another_server
from tests.support.transfers import restore


async def call(table, what):
    return await table.do(table.gm, "check", what=what, dc=10, who="Ana")


async def test_the_answer_goes_to_its_check_and_the_rest_is_one_action(table):
    spot = await call(table, "Spot")
    words = "[[1d20+3 Spot]], [[1d20+1 Listen]] and [[story 1 leap]]"
    card = await roll_post(table, table.ana, words, faces=[9, 5, 4])
    assert title(spot) == "Spot, DC 10: 1 of 1 made it"
    assert title(card) == "Ana rolls: 6, Story 4" and "call for Spot, with 12" in text(card)
    assert await waits(table, table.ana) == []

    # None of a post's rolls closes another.
    await table.press(table.ana, spot, "Add fate die", faces=[2])
    await table.press(table.ana, card, "Add fate die", faces=[3])
    assert [roll["total"] for roll in (await table.export())["rolls"]] == [14, 9, 4]

    there, file = await another_server(table), await table.download()
    await restore(there, file)
    assert await there.export() == json.loads(file)


async def test_two_checks_are_answered_and_undone_together(table):
    spot, listen = await call(table, "Spot"), await call(table, "Listen")
    post = await write(table, table.ana, "[[1d20 Spot]] [[story 2 Listen]]")
    await roll_post(table, table.ana, post, faces=[3, 4, 1])
    assert (title(spot)[-14:], title(listen)[-14:]) == ("0 of 1 made it", "1 of 1 made it")
    assert (await table.pools("story_dice"))["Ana"] == 4
    await table.refused(click_roll(table, table.ana, post), "rolled already")

    await table.do(table.gm, "gm undo")
    assert await waits(table, table.ana) == ["Roll Spot for Ana", "Roll Listen for Ana"]
    assert (await table.pools("story_dice"))["Ana"] == 6


async def test_a_check_is_answered_once_by_the_first_roll_of_its_name(table):
    spot = await call(table, "Spot")
    card = await roll_post(table, table.ana, "[[1d20 Spot]] [[1d20 Spot]]", faces=[2, 19])
    assert title(spot).endswith("0 of 1 made it") and came_to(card) == "19"


async def test_a_fault_later_in_the_post_leaves_the_check_unanswered(table):
    await call(table, "Spot")
    post = await write(table, table.ana, "[[1d20 Spot]] [[1d20" + " on a" * 700 + "]]")
    await table.refused(click_roll(table, table.ana, post), "Shorten it to 200")
