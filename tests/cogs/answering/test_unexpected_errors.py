"""A bug inside the bot is logged under a reference, and costs nobody a die."""

import logging
import re

import pytest

from cogs.cards.rolls import roll_replies
from tests.support.cards import text


def assert_reported(result, caplog):
    assert result.response.ephemeral and "Traceback" not in text(result)
    reference = re.search(r"reference: (\w{6,12})$", text(result))[1]
    (record,) = [each for each in caplog.records if each.levelno >= logging.ERROR]
    assert reference in record.getMessage() and record.exc_info


@pytest.mark.parametrize(
    ("command", "options"),
    [("fate spend", {"dice": 2}), ("fate heal", {"dice": 2}), ("story", {"dice": 2})],
)
async def test_a_failure_in_mid_action_loses_no_die(table, caplog, command, options):
    table.expects_errors = True
    before = table.dump()
    # No die has a 99, so the scripted roller raises on the second one.
    result = await table.run(table.ana, command, faces=[1, 99], **options)
    assert_reported(result, caplog)
    assert "Nothing was changed" in text(result) and table.dump() == before

    await table.do(table.ana, command, **options)
    left = (await table.pools())["Ana"] + (await table.pools("story_dice"))["Ana"]
    assert left == 7


async def test_a_failure_behind_a_button_leaves_the_card_working(table, caplog):
    table.expects_errors = True
    card = await table.do(table.ana, "roll", dice="1d20", faces=[10])
    table.dice.script(99)
    assert_reported(await table.ana.click(card.response, label="Add fate die"), caplog)
    await table.press(table.ana, card, "Add fate die", faces=[3])
    assert text(card).startswith("Ana rolls 13\n") and "with 2 fate dice" in text(card)


async def test_a_failure_after_saving_says_where_the_result_is(table, caplog, monkeypatch):
    table.expects_errors = True
    monkeypatch.setattr(roll_replies, "roll_card", None)
    result = await table.run(table.ana, "fate spend", total=10, faces=[7])
    monkeypatch.undo()
    assert_reported(result, caplog)
    assert "It was saved" in text(result)
    assert "total 17" in text(await table.do(table.ana, "history"))


async def test_a_new_table_that_cannot_be_shown_is_said_to_be_saved(world, caplog, monkeypatch):
    world.expects_errors = True
    monkeypatch.setattr("cogs.messaging.text.embed", None)
    result = await world.run(world.gm, "table new", name="Ys")
    monkeypatch.undo()
    assert_reported(result, caplog)
    assert "It was saved" in text(result)
    assert (await world.export())["table"]["name"] == "Ys"
