"""A table is named after its channel, even one that the bot cannot view, and can be renamed."""

import pytest

from tests.support.cards import text
from tests.support.real_discord import WITHHELD, real_discord  # noqa: F401
from tests.support.transfers import restore


async def name_of(world, at=None):
    return (await world.export(at=at))["table"]["name"]


@pytest.mark.parametrize("command", ["session start", "table new"])
@pytest.mark.parametrize("restarts", [False, True])
async def test_a_table_takes_the_name_of_a_channel_that_the_bot_cannot_view(
    world, discord, command, restarts
):
    await discord.hide(world.channel)
    if restarts:
        await world.restart()
    assert world.env.bot.get_channel(world.channel.id).name == WITHHELD
    await world.do(world.gm, command)
    assert WITHHELD not in "".join(world.dump())
    assert await name_of(world) == "the-table"


async def test_linking_and_unlinking_name_a_channel_that_the_bot_cannot_view(table, discord):
    annex = table.guild.create_text_channel("annex")
    for command in ("table link", "table unlink"):
        await discord.hide(annex)
        assert "#annex" in text(await table.do(table.gm, command, at=annex))


async def test_a_table_stored_under_the_withheld_name_takes_its_channels(table):
    await table.env.bot.database.writer.execute("UPDATE tables SET name = ?", (WITHHELD,))
    await table.restart()
    await table.do(table.ana, "roll", dice="d20", at=await table.thread("Ambush"))
    assert await name_of(table) == "the-table"
    assert "d20" in text(await table.do(table.gm, "history"))
    await table.do(table.gm, "gm undo")
    assert await name_of(table) == "the-table"


async def test_a_new_name_is_in_history_and_survives_an_export_and_an_import(table):
    said = "Gail renamed the table to Sunken *Keep*"
    assert said in text(await table.do(table.gm, "table rename", name="  Sunken   *Keep* "))
    await table.restart()
    assert said in text(await table.do(table.ana, "history"))
    assert b"Sunken" in await table.download(format="markdown")
    entry = (await table.export())["ledger"][-1]
    assert (entry["kind"], entry["text"]) == ("table_rename", "Sunken *Keep*")

    copy = table.guild.create_text_channel("copy")
    await restore(table, await table.download(), at=copy)
    assert await name_of(table, copy) == "Sunken *Keep*"
    assert said in text(await table.do(table.gm, "history", at=copy))


async def test_a_new_name_can_be_undone_in_a_later_session(table):
    await table.do(table.gm, "table rename", name="Keep")
    entry = (await table.export())["ledger"][-1]["id"]
    await table.do(table.gm, "session end")
    await table.do(table.gm, "session start")
    await table.do(table.gm, "gm undo", entry=str(entry))
    assert await name_of(table) == "the-table"


async def test_only_a_gm_renames_a_table_and_only_to_something_new(table):
    lobby = table.guild.create_text_channel("lobby")
    await table.refused(table.run(table.ana, "table rename", name="Mine"), "Only a GM")
    await table.refused(table.run(table.gm, "table rename", name="the-table"), "already")
    await table.refused(table.run(table.gm, "table rename", name="\u200b"), "name")
    await table.refused(table.run(table.gm, "table rename", name="Keep", at=lobby), "no table")
