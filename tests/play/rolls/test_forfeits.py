"""Closing or resolving a roll takes away no counter unasked (F11)."""

import pytest

from tests.support.cards import came_to, text
from tests.support.exported import hit_points, rolled
from tests.support.fights import muster

SCREECH = {"name": "Shenzi screech", "on": "Ana"}


async def fumbled(table):
    card = await table.do(table.ana, "roll", dice="1d20", faces=[12])
    await table.do(table.gm, "gm fumble", faces=[5])
    return card


@pytest.mark.parametrize("options", [{}, {"roll": "1"}])
async def test_close_asks_and_an_undo_gives_the_counter_back(table, options):
    card = await fumbled(table)
    question = await table.asked(table.run(table.gm, "gm close", **options), "fumble: Ana")
    await table.reply(table.gm, question, "Close anyway")
    await table.refused(table.run(table.ana, "fate counter"))
    await table.do(table.gm, "gm undo")
    await table.do(table.ana, "fate counter")
    assert came_to(card) == "12"


async def test_the_answer_closes_the_roll_that_was_asked_about(table):
    await fumbled(table)
    question = await table.asked(table.run(table.gm, "gm close"))
    await table.do(table.bo, "roll", dice="1d20")
    await table.reply(table.gm, question, "Close anyway")
    assert await rolled(table, "open") == [False, True]


async def test_one_with_no_die_has_no_counter_to_lose(table):
    await table.do(table.gm, "gm adjust", to="Ana", pool="fate", change=-3)
    await fumbled(table)
    await table.do(table.gm, "gm close")


async def test_resolve_asks_where_a_counter_would_change_the_outcome(table):
    await muster(table)
    card = await table.do(table.gm, "gm attack", faces=[15], **SCREECH)
    await table.do(table.ana, "fate fumble", faces=[12])
    await table.asked(table.gm.click(card.response, label="Resolve"), "fumble: The GM")
    question = await table.asked(table.run(table.gm, "gm resolve"))
    await table.do(table.gm, "gm attack", faces=[15], **SCREECH)
    await table.reply(table.gm, question, "Resolve anyway")
    assert await hit_points(table, "Ana") == 30
    assert [each["resolved"] for each in await rolled(table, "strike")] == [True, False]


async def test_resolve_does_not_ask_about_a_fumble_that_changes_nothing(table):
    await muster(table)
    await table.do(table.gm, "gm attack", faces=[18], **SCREECH)
    await table.do(table.ana, "fate fumble", faces=[1])
    await table.do(table.gm, "gm resolve", faces=[1, 1, 1])
    assert await hit_points(table, "Ana") == 26


async def test_a_resolved_attack_is_not_said_to_be_one_to_reopen(table):
    await muster(table)
    await table.do(table.gm, "gm attack", faces=[2], **SCREECH)
    await table.do(table.gm, "gm resolve")
    assert "reopen" not in text(await table.asked(table.run(table.ana, "fate fumble"), "resolved"))
