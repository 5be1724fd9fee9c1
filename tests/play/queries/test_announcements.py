"""A table is told when one who is seated there is changed from elsewhere."""

import pytest

from tests.support.cards import labels, text
from tests.support.channels import announcements, now
from tests.support.exported import level_of
from tests.support.servers import another_channel, second_table
from tests.support.sheet_imports import bring_in
from tests.support.sheet_stat_blocks import pathfinder


@pytest.mark.parametrize(
    ("command", "options", "words"),
    [
        ("character edit", {"character": "Ana", "level": 5}, "Ana changed: level 3 → 5. By Gwen."),
        ("sheet edit", {"who": "Ana", "ac": 17}, "Ana's sheet changed: AC none → 17. By Gwen."),
        ("gm level-up", {}, "Gwen levelled up Ana to 4."),
    ],
)
async def test_each_other_table_is_told_once_and_can_undo_it(table, command, options, words):
    there = await second_table(table, table.ana)
    third = await second_table(table, table.ana, gm="Gus", name="third")
    await there.do(there.gm, command, **options)
    assert announcements(there) == []
    for where in (third, table):
        (told,) = announcements(where)
        assert text(told) == f"Changed from elsewhere\n{words}" and not where.pinged(told)

    await table.restart()
    for outsider in (table.ana, there.gm):
        await table.refused(outsider.click(told, label="Undo"), "Only a GM")
    await table.gm.click(told, label="Undo")
    assert text(now(table, told)).startswith("Undone") and not labels(now(table, told))
    assert await level_of(there, "Ana") == 3
    assert "AC 17" not in text(await table.do(table.ana, "sheet show"))
    assert (len(announcements(there)), len(announcements(third))) == (1, 2)


async def test_a_players_own_change_from_outside_any_table_is_told_too(table):
    lobby = await another_channel(table, "lobby")
    await bring_in(lobby, table.ana, pathfinder("Ana", level=5))
    await lobby.do(table.bo, "character delete", character="Bo")
    imported, deleted = announcements(table)
    assert "level 3 → 5" in text(imported) and "Bo was deleted. By Blair." in text(deleted)
    assert labels(imported) == labels(deleted) == ["Undo"]


async def test_a_table_that_they_have_left_has_it_only_in_its_history(table):
    there = await second_table(table, table.ana)
    await there.do(table.ana, "session leave")
    await table.do(table.gm, "gm level-up")
    assert announcements(there) == []
    assert "Gail levelled up Ana to 4." in text(await there.do(there.gm, "history"))


async def test_a_gm_who_only_seated_them_is_told_but_cannot_undo(table):
    there = await second_table(table)
    await there.do(there.gm, "session join", character="Ana")
    await table.do(table.gm, "gm level-up")
    (told,) = announcements(there)
    assert not labels(told)
    await there.refused(there.run(there.gm, "gm undo"), "another table")


async def test_between_sessions_it_goes_where_the_last_board_was(table):
    there = await second_table(table, table.ana)
    thread = await table.thread("Chapter one")
    await table.do(table.gm, "session board", at=thread)
    await table.do(table.gm, "session end")
    await there.do(there.gm, "gm level-up")
    assert announcements(table) == []
    await table.gm.click(thread.history()[-1], label="Undo")
    assert await level_of(table, "Ana") == 3


@pytest.mark.parametrize("taken", [False, True])
async def test_it_never_goes_to_a_channel_that_the_table_has_given_up(table, taken):
    there, annex = await second_table(table, table.ana), await another_channel(table, "annex")
    await table.do(table.gm, "table link", channel=annex.channel)
    await table.do(table.gm, "table unlink")
    if taken:
        await table.do(there.gm, "table new")
    await there.do(there.gm, "gm level-up")
    assert (len(announcements(table)), len(announcements(annex))) == (0, 1)


async def test_a_deleted_channel_is_passed_over(table):
    there, annex = await second_table(table, table.ana), await another_channel(table, "annex")
    await table.do(table.gm, "table link", channel=annex.channel)
    table.env.backend.delete_channel(table.channel.id)
    await table.env.settle()
    await there.do(there.gm, "gm level-up")
    assert len(announcements(annex)) == 1


async def test_another_tables_npc_is_no_part_of_it(table):
    there = await second_table(table, table.ana)
    await there.do(there.gm, "npc add", name="Warlord", level=5, alignment="LE")
    await there.do(there.gm, "gm level-up", who="Warlord, Ana")
    (told,) = announcements(table)
    assert text(told).endswith("Gwen levelled up Ana to 4.")
    await table.gm.click(told, label="Undo")
    assert (await level_of(there, "Warlord"), await level_of(there, "Ana")) == (6, 3)


async def test_it_makes_no_sound(table):
    there = await second_table(table, table.ana)
    await there.do(there.gm, "gm level-up")
    (told,) = announcements(table)
    assert told.flags.suppress_notifications


async def test_a_channel_that_refuses_it_is_passed_over_for_another(table):
    annex = await another_channel(table, "annex")
    await table.do(table.gm, "table link", channel=annex.channel)
    there = await second_table(table, table.ana)
    table.env.inject_error("POST", f"/channels/{table.channel.id}/messages", status=403, code=50013)
    await there.do(there.gm, "gm level-up")
    assert (len(announcements(table)), len(announcements(annex))) == (0, 1)
    assert await level_of(table, "Ana") == 4


async def test_it_reaches_a_thread_whose_parent_the_bot_has_not_cached(table):
    there, thread = await second_table(table, table.ana), await table.thread("Cellar")
    await table.do(table.gm, "session board", at=thread)
    guild = table.env.bot.get_guild(table.guild.id)
    guild._remove_channel(guild.get_channel(table.channel.id))
    await there.do(there.gm, "gm level-up")
    assert text(thread.history()[-1]).startswith("Changed from elsewhere")
