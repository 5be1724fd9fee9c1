"""Ending a session asks first if that would cut anything short (T3)."""

import pytest

from tests.support.cards import text
from tests.support.harness import is_question

END = "End the session"
FUMBLE = [("ana", "roll", {"dice": "1d20"}), ("gm", "gm fumble", {})]


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ([("gm", "battle start", {})], "A battle is still running"),
        (FUMBLE, "1 fumble"),
        ([("gm", "check", {"what": "Spot"})], "1 check"),
        ([("bo", "fate claim", {"trigger": "lawful"})], "1 claim"),
        ([("gm", "gm attack", {"name": "Shenzi screech", "on": "Bo", "ac": 15})], "1 attack"),
        ([("gm", "table settings", {"pace": "post"}), ("bo", "story", {"dice": 1})], "consequence"),
    ],
)
async def test_it_says_what_is_unfinished(table, steps, words):
    for who, command, options in steps:
        await table.do(getattr(table, who), command, **options)
    await table.refused(table.run(table.ana, "session end"), "Only a GM")
    question = await table.asked(table.run(table.gm, "session end"), words)
    assert not (await table.reply(table.gm, question, END)).ephemeral
    await table.refused(table.run(table.ana, "fate spend"), "No session")


async def test_open_rolls_and_story_rolls_told_aloud_are_no_reason_to_ask(table):
    await table.do(table.ana, "roll", dice="1d20")
    for face in (1, 2):
        await table.do(table.bo, "story", dice=1, faces=[face])
    assert not is_question(await table.run(table.gm, "session end"))


async def test_an_answer_holds_only_for_what_was_asked_and_for_that_session(table):
    await table.do(table.gm, "battle start")
    first, second = [await table.asked(table.run(table.gm, "session end")) for _ in range(2)]
    await table.do(table.bo, "fate claim", trigger="lawful")
    assert "1 claim" in text(await table.reply(table.gm, first, END))
    await table.do(table.gm, "session end")
    await table.do(table.gm, "session start")
    assert "End session 2?" in text(await table.reply(table.gm, second, END))


@pytest.mark.parametrize("pace", ["live", "post"])
async def test_a_hit_from_long_ago_is_unfinished_only_by_post(table, pace):
    await table.do(table.gm, "roll", dice="1d20 attack", on="Ana", target=5, faces=[12])
    await table.asked(table.run(table.gm, "session end"), "1 hit")
    if pace == "post":
        await table.do(table.gm, "table settings", pace=pace)
    await table.env.advance_time(3600)
    assert is_question(await table.run(table.gm, "session end")) == (pace == "post")
