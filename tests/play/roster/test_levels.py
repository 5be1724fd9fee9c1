"""`/gm level-up`."""

import pytest

from bot.model import limits
from tests.support.cards import text
from tests.support.erasure import forget
from tests.support.exported import level_of, levels
from tests.support.servers import add_manager, another_channel, second_table
from tests.support.transfers import restore


async def test_the_party_gains_a_level_each_in_one_entry(table):
    await table.do(table.ana, "character edit", character="Ana", ecl=5)
    card = await table.do(table.gm, "gm level-up")
    assert not card.response.ephemeral
    assert text(card) == "Level up\nAna 3 → 4 · fate die now d10\nBo 7 → 8\nCy 12 → 13"
    assert "Level 4, ECL 6" in text(await table.do(table.ana, "character list"))
    history = text(await table.do(table.bo, "history"))
    assert "Gail levelled up Ana to 4, Bo to 8 and Cy to 13" in history

    await table.do(table.gm, "gm undo")
    assert await levels(table) == {"Ana": 3, "Bo": 7, "Cy": 12}
    assert "Level 3, ECL 5" in text(await table.do(table.ana, "character list"))
    assert text(card).startswith("Undone") and "It stands" not in text(card)


async def test_only_those_named_gain_one_however_often_they_are_named(table):
    await table.do(table.gm, "gm level-up", who="an, Cy and ana")
    assert await levels(table) == {"Ana": 4, "Bo": 7, "Cy": 13}
    await table.refused(table.run(table.gm, "gm level-up", who="Ana, Zed"), "Zed")


async def test_a_table_that_alone_has_its_party_levels_it_between_sessions(table):
    await table.do(table.gm, "session end")
    await table.do(table.gm, "gm level-up")
    await table.do(table.gm, "session start")
    assert await levels(table) == {"Ana": 4, "Bo": 8, "Cy": 13}
    assert "Level 8" in text(await table.do(table.bo, "character list"))


@pytest.mark.parametrize("who", [{}, {"who": "everyone"}, {"who": "party"}])
async def test_one_whom_the_gm_only_seated_is_skipped_and_named(table, who):
    there = await second_table(table, table.ana)
    await there.do(there.gm, "session join", character="Bo")
    await there.refused(there.run(there.gm, "gm level-up", who="Ana, Bo"), "Bo also sits")
    assert "Not levelled: Bo." in text(await there.do(there.gm, "gm level-up", **who))
    assert await levels(table) == {"Ana": 4, "Bo": 7, "Cy": 12}


async def test_when_nobody_can_be_levelled_all_are_named(table):
    there = await second_table(table, table.ana, table.bo)
    await there.do(there.gm, "session end")
    await there.refused(there.run(there.gm, "gm level-up"), "Ana and Bo", "during a session")
    await there.do(there.gm, "session start", party="none")
    await there.refused(there.run(there.gm, "gm level-up"), "Nobody is seated")


async def test_one_at_the_highest_level_is_skipped_for_that_reason(table):
    await table.do(table.cy, "character edit", character="Cy", level=limits.LEVEL)
    card = text(await table.do(table.gm, "gm level-up"))
    assert "highest level already: Cy" in card and "another table" not in card
    await table.refused(table.run(table.gm, "gm level-up", who="Cy"), "highest")


async def test_manage_server_levels_characters_but_not_the_gms_npcs(table):
    manager = add_manager(table)
    await table.do(table.gm, "npc add", name="Warlord", level=5, alignment="LE")
    await table.refused(table.run(table.ana, "gm level-up", who="Ana"), "Only a GM")
    await table.refused(table.run(manager, "gm level-up", who="Warlord"), "Only a GM")
    await table.do(manager, "gm level-up")
    await table.do(table.gm, "gm level-up", who="Warlord, Ana")
    assert await levels(table) == {"Ana": 5, "Bo": 8, "Cy": 13, "Warlord": 6}


async def test_a_hidden_npc_is_levelled_alone_and_in_private(table):
    await table.do(table.gm, "npc add", name="Lurker", level=5, alignment="LE", hidden=True)
    await table.refused(table.run(table.gm, "gm level-up", who="Ana, Lurker"), "hidden")
    card = await table.do(table.gm, "gm level-up", who="Lurker")
    assert card.response.ephemeral and not card.followups
    assert await level_of(table, "Lurker") == 6
    await table.do(table.gm, "gm undo")
    seen = [*table.channel.history(viewer=table.ana), await table.do(table.ana, "history")]
    assert "Lurker" not in "".join(map(text, seen))


async def test_its_entry_outlasts_a_players_erasure_and_an_import(table):
    await table.do(table.gm, "gm level-up")
    await forget(table, table.cy)
    there = await another_channel(table)
    await restore(there, await table.download())
    history = text(await there.do(table.ana, "history", kind="character"))
    assert "Gail levelled up Ana to 4, Bo to 8 and" in history and "Cy" not in history
