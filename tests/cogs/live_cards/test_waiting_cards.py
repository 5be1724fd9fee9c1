"""A card that still waits for something follows a change of name, though its roll has closed."""

import pytest

from tests.support.cards import text
from tests.support.posting import roll_post


async def rename(table, member=None, old="Ana", **options):
    await table.do(member or table.ana, "character edit", character=old, name="Zoe", **options)


@pytest.mark.parametrize("words", ["[[story 1]]", "[[story 1]] [[story 1]]"])
async def test_a_story_card_even_of_an_earlier_session_and_after_an_undo(table, words):
    card = await roll_post(table, table.ana, words)
    await table.do(table.gm, "session end")
    await table.do(table.gm, "session start")
    await table.restart()
    await rename(table)
    assert "Zoe" in text(card) and "Ana" not in text(card)
    await table.do(table.gm, "gm undo")
    assert "Ana" in text(card) and "Zoe" not in text(card)


async def test_a_closed_check_whose_story_answer_waits(table):
    card = await table.do(table.gm, "check", what="Spot", dc=10, who="Ana")
    await table.do(table.ana, "story", dice=1, action="Spot")
    await table.do(table.gm, "session end")
    await rename(table, at=table.guild.create_text_channel("ooc"))
    assert "Zoe" in text(card) and "Ana" not in text(card)


async def test_a_closed_attack_that_waits_for_resolve(table):
    await table.do(table.gm, "npc add", name="Grukk", level=3, alignment="CE")
    card = await table.do(table.gm, "gm attack", name="Shenzi", on="Ana", ac=15, npc="Grukk")
    await table.do(table.gm, "gm close")
    await rename(table)
    assert "Zoe" in text(card)
    await table.do(table.gm, "npc edit", npc="Grukk", hidden=True)
    assert "Grukk" not in text(card)


async def test_a_request_for_a_seat(table):
    dee = table.member("Dee")
    await table.do(dee, "character create", name="Oz", at=table.guild.create_text_channel("ooc"))
    await table.do(table.gm, "table settings", roster="locked")
    card = await table.do(dee, "session join", character="Oz")
    await rename(table, dee, "Oz")
    assert "asks to play Zoe" in text(card)
