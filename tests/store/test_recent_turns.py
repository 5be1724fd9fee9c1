"""A turn's message is redrawn and retired from memory, which never outlasts an undo or erasure."""

import asyncio
from unittest.mock import patch

from bot.model.records import Notice
from bot.store import notices
from bot.store.store import Store
from tests.support.cards import labels, text
from tests.support.effects import duel_in_turns, pass_turns
from tests.support.remembered import check_recent_turns


async def test_passing_a_turn_reads_nothing_back(table):
    await duel_in_turns(table)
    bos = await pass_turns(table)
    with patch.object(Store, "read", side_effect=AssertionError):
        await pass_turns(table)
    assert text(bos) == "The turn passed to Bo." and not labels(bos)
    assert await check_recent_turns(table.env.bot.desk.referee.store) == 3


async def test_an_undo_brings_the_last_turns_message_back(table):
    await duel_in_turns(table)
    bos, ogres = await pass_turns(table), await pass_turns(table)
    await table.do(table.gm, "gm undo")
    await table.do(table.gm, "hp", who="Bo", change="-7")
    assert "Undone" in text(ogres)
    assert "Bo's turn" in text(bos) and "53/60" in text(bos)


async def test_a_retired_turn_does_not_name_someone_who_was_forgotten_during_it(table):
    await duel_in_turns(table)
    bos = await pass_turns(table)
    await table.press(table.bo, await table.run(table.bo, "privacy forget"), "Forget me")
    await pass_turns(table)
    assert text(bos).startswith("The turn passed to") and "Bo" not in text(bos)


async def test_a_read_that_a_write_overtook_is_not_remembered(table):
    store = table.env.bot.desk.referee.store
    ((id,),) = await store.read("SELECT id FROM tables")
    notice, read, written = Notice(5, 1, 1, battle=9), store.read, asyncio.Event()

    async def slow(*query):
        rows = await read(*query)
        await written.wait()
        return rows

    def about():
        return notices.about(store, id, "battle", 9, retired=False, most=50)

    with patch.object(store, "read", slow):
        early = asyncio.create_task(about())
        await asyncio.sleep(0)
        await read("SELECT 1")
        await notices.keep(store, [(id, notice)])
        written.set()
        assert await early == []
    assert await about() == [notice]
