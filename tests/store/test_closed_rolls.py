"""A card that has just closed is drawn from memory, which always agrees with the database."""

from unittest.mock import patch

import pytest

from bot.model import limits
from bot.store.store import Store
from tests.support.cards import labels, text
from tests.support.remembered import closed_rolls_checked


@pytest.mark.parametrize("dice", ["d20+5", "3x d20+5"])
async def test_closing_a_card_reads_nothing_back(table, dice):
    card = await table.do(table.ana, "roll", dice=dice)
    with patch.object(Store, "read", side_effect=AssertionError):
        await table.do(table.ana, "roll", dice=dice)
    assert "Closed: a later roll was made" in text(card) and not labels(card)


async def test_what_is_remembered_follows_reopening_undo_and_a_rename(table):
    gm, ana = table.gm, table.ana
    with closed_rolls_checked() as compared:
        first = await table.do(ana, "roll", dice="2x d20", faces=[11, 12])
        await table.do(ana, "roll", dice="2x d20")
        await table.do(gm, "gm reopen", roll="1")
        await table.do(ana, "fate spend", roll="2", faces=[7])
        await table.do(gm, "gm undo")
        await table.do(gm, "gm undo")
        await table.do(table.bo, "roll", dice="2x d20")
        await table.do(table.bo, "roll", dice="d20")
        await table.do(gm, "gm undo")
        await table.do(ana, "character edit", character="Ana", name="Anna")
        await table.do(gm, "gm reopen", roll="1")
    assert compared["rolls"] and compared["actions"]
    assert "Anna" in text(first) and "11" in text(first) and "12" in text(first)
    assert "19" not in text(first) and "Add fate die" in labels(first)


async def test_more_rolls_than_are_kept_are_read_back(table):
    most = limits.ACTION_LINES
    cards = [await table.do(x, "roll", dice=f"{most}x d20") for x in (table.ana, table.bo)]
    with closed_rolls_checked() as compared:
        await table.do(table.gm, "session end")
    assert not compared["rolls"]
    assert all(
        "Closed" in text(card) and card.response.embeds[0].description.count("**2**") == most
        for card in cards
    )
