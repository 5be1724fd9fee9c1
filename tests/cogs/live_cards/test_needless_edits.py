"""No edit is sent that would leave its message as it is, and none is lost for that."""

from unittest.mock import patch

import pytest

from cogs.cards.combat import battles
from cogs.live_cards.looks import Looks
from cogs.messaging.reply import Reply
from tests.support.cards import edits, text
from tests.support.damage import Duel

MINUTE = 60


@pytest.fixture
async def duel(table):
    duel = await Duel.begin(table)
    await table.do(table.gm, "hp", who="Ogre 1", change="-10")
    return duel


def order(duel):
    return duel.card.embeds[0].description


async def wound(duel, change):
    with edits(duel.table) as routes:
        await duel.table.do(duel.table.gm, "hp", who="Ogre 1", change=change)
    return len(routes)


async def test_a_battle_is_edited_only_when_a_foes_word_changes(duel):
    assert await wound(duel, "-39") == 0 and "**Ogre 1** hurt" in order(duel)
    assert await wound(duel, "-1") == 1 and "**Ogre 1** badly hurt" in order(duel)
    assert await wound(duel, "-50") == 1 and "**Ogre 1** down" in order(duel)
    # In 3.5 it could still act at exactly 0.
    assert await wound(duel, "-1") == 1 and "~~Ogre 1~~ down" in order(duel)
    assert await wound(duel, "-1") == 0


async def test_the_next_wound_makes_up_for_an_edit_that_was_refused(duel):
    duel.table.env.inject_error("PATCH", "*", status=403, code=50013, times=2)
    await wound(duel, "-50")
    assert "**Ogre 1** hurt" in order(duel)
    assert await wound(duel, "-5") == 1 and "**Ogre 1** badly hurt" in order(duel)


async def test_the_next_wound_shows_what_a_secret_effect_did(duel):
    table = duel.table
    await wound(duel, "-50")
    await duel.add("Ogre", "Vigor", gives="+50 hp")
    await table.do(table.gm, "roll", npc="Ogre 1", dice="Vigor", on="Ogre 1", secret=True)
    assert "**Ogre 1** badly hurt" in order(duel)
    assert await wound(duel, "-5") == 1 and "**Ogre 1** hurt" in order(duel)


async def test_a_wound_that_changes_no_word_does_not_even_draw_the_battle(duel):
    with patch.object(battles, "battle_card", side_effect=AssertionError) as draw:
        await wound(duel, "-1")
    assert not draw.called


async def test_every_wound_shows_where_the_numbers_do(duel):
    await duel.table.do(duel.table.gm, "table settings", foe_stats="all")
    assert await wound(duel, "-1") == 1 and "89/100" in order(duel)


@pytest.mark.parametrize("minutes", [0, 20])
async def test_a_setting_leaves_alone_the_cards_that_it_does_not_change(table, minutes):
    card = await table.do(table.ana, "roll", dice="d20", target=15)
    await table.env.advance_time(minutes * MINUTE)
    with edits(table) as routes:
        await table.do(table.gm, "table settings", ac_lasts="round")
    # The board names the house rules.
    assert len(routes) == 1 and "fate die" in text(card)
    await table.do(table.gm, "table settings", fate=False)
    assert "fate die" not in text(card)


async def test_an_edit_that_failed_is_not_taken_as_shown(table):
    await table.do(table.gm, "fate award", to="Ana")
    awarded = text(table.board)
    await table.do(table.gm, "gm undo")
    table.env.inject_error("PATCH", "/webhooks/*", status=401, code=50027)
    await table.do(table.gm, "fate award", to="Ana")
    assert text(table.board) == awarded


def test_an_edit_counts_only_once_it_has_landed():
    looks, old, new = Looks(), Reply(content="old"), Reply(content="new")
    looks.note(1, old)
    ticket = looks.begin_edit(1)
    assert not (looks.shows(1, old) or looks.shows(1, new))
    looks.end_edit(1, ticket, new)
    assert looks.shows(1, new) and not looks.shows(1, old)


@pytest.mark.parametrize("begins", ["before", "during"])
@pytest.mark.parametrize("ends", ["during", "after"])
def test_nothing_is_known_of_a_message_whose_edit_crossed_a_press(begins, ends):
    looks, edit = Looks(), Reply(content="edit")
    ticket = looks.begin_edit(1) if begins == "before" else None
    with looks.pressed(1):
        ticket = ticket or looks.begin_edit(1)
        if ends == "during":
            looks.end_edit(1, ticket, edit)
        assert not looks.shows(1, edit)
    if ends == "after":
        looks.end_edit(1, ticket, edit)
    assert not looks.shows(1, edit)
