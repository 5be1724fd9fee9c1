"""Whose another bot's roll is: known, asked, or corrected by a GM."""

import pytest

from tests.support.cards import labels, text
from tests.support.other_bots import post_as_bot, use_fate_dice

ROLLEM = "` 17 ` ⟵ [12] 1d20 + 5"


def check_by(name):
    return {"title": f"{name} makes a Stealth check!", "description": "1d20 (9) + 5 = `14`"}


async def rolls(table):
    return [(each["owner"]["name"], each["open"]) for each in (await table.export())["rolls"]]


@pytest.mark.parametrize(("answer", "owner"), [("Mine", "Ana"), ("The GM's", "The GM")])
async def test_a_name_that_nobody_here_has_is_asked_about(table, answer, owner):
    pick = use_fate_dice(table, table.ana, await post_as_bot(table, **check_by("An Owlbear")))
    question = await table.asked(pick, "Yours, or the GM's?")
    await table.reply(table.ana, question, answer)
    assert await rolls(table) == [(owner, True)]


async def test_a_longer_name_for_the_callers_own_character_is_theirs(table):
    await use_fate_dice(table, table.ana, await post_as_bot(table, **check_by("Ana Brightwater")))
    assert await rolls(table) == [("Ana", True)]


async def test_a_roll_that_opens_with_a_mention_is_that_members(table):
    await use_fate_dice(
        table, table.ana, await post_as_bot(table, content=f"{table.bo.mention}, {ROLLEM}")
    )
    assert await rolls(table) == [("Bo", True)]


async def test_a_gm_gives_a_roll_to_its_maker_and_can_undo_that(table):
    await table.do(table.ana, "roll", dice="1d20")
    card = await use_fate_dice(table, table.ana, await post_as_bot(table, content=ROLLEM))
    mistaken = [("Ana", False), ("Ana", True)]
    assert await rolls(table) == mistaken
    await table.refused(table.ana.click(card.response, label="Whose roll?"), "Only a GM")

    question = await table.asked(table.gm.click(card.response, label="Whose roll?"))
    await table.reply(table.gm, question, "Bo")
    assert await rolls(table) == [("Ana", True), ("Bo", True)]
    assert "Bo" in text(card) and "Ana" not in text(card)

    await table.do(table.gm, "gm undo")
    assert await rolls(table) == mistaken and "Ana" in text(card)


async def test_a_roll_with_dice_on_it_keeps_its_owner(table):
    card = await use_fate_dice(table, table.ana, await post_as_bot(table, content=ROLLEM))
    stale = table.frozen(card)
    await table.press(table.ana, card, "Add fate die")
    assert "Whose roll?" not in labels(card)
    await table.refused(table.gm.click(stale, label="Whose roll?"), "/gm undo")


@pytest.mark.parametrize(("name", "owner"), [("Borin", "Borin Ironfoot"), ("Cy Bright", "Cy")])
async def test_a_gm_picks_a_character_by_a_shorter_or_longer_name(table, name, owner):
    await table.do(table.ana, "character edit", character="Ana", name="Borin Ironfoot")
    await use_fate_dice(table, table.gm, await post_as_bot(table, **check_by(name)))
    assert await rolls(table) == [(owner, True)]


async def test_a_gm_is_asked_only_where_an_npc_may_be_meant(table):
    await table.do(table.gm, "npc add", name="Vex the Cruel", level=5, alignment="LE")
    await use_fate_dice(table, table.gm, await post_as_bot(table, **check_by("An Owlbear")))
    pick = use_fate_dice(table, table.gm, await post_as_bot(table, **check_by("Vex")))
    await table.reply(table.gm, await table.asked(pick, "Whose"), "Vex the Cruel")
    assert await rolls(table) == [("The GM", True), ("Vex the Cruel", True)]
