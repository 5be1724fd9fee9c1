"""Undoing a change to a character whom tables share."""

import pytest

from tests.support.cards import labels, text
from tests.support.channels import announcements, now
from tests.support.exported import level_of, levels
from tests.support.servers import second_table


@pytest.fixture
async def there(table):
    """Gwen's table, where Ana and Bo play too."""
    return await second_table(table, table.ana, table.bo)


async def last_entry_id(where):
    return str((await where.export())["ledger"][-1]["id"])


@pytest.mark.parametrize("here_first", [True, False])
@pytest.mark.parametrize(
    ("command", "options"),
    [("gm level-up", {"who": "Ana"}), ("character edit", {"character": "Ana", "level": 4})],
)
async def test_a_change_is_taken_back_once_whichever_table_is_first(
    table, there, command, options, here_first
):
    await table.do(table.gm, command, **options)
    first, second = (table, there) if here_first else (there, table)
    entry = await last_entry_id(second)
    await first.do(first.gm, "gm undo")
    await second.refused(second.run(second.gm, "gm undo", entry=entry), "taken back already")
    assert await level_of(table, "Ana") == 3

    # To the second table that undo is a change like any other.
    await second.gm.click(announcements(second)[-1], label="Undo")
    assert await level_of(table, "Ana") == 4


async def test_an_undo_cannot_wipe_out_a_later_change_from_another_table(table, there):
    await table.do(table.gm, "gm level-up")
    entry = await last_entry_id(table)
    await there.do(there.gm, "character edit", character="Ana", level=9)
    await table.refused(table.run(table.gm, "gm undo", entry=entry), "level 4 → 9")
    await table.do(table.gm, "gm undo")
    await table.do(table.gm, "gm undo")
    assert await levels(table) == {"Ana": 3, "Bo": 7, "Cy": 12}


async def test_another_tables_undo_of_a_level_up_reaches_only_those_who_play_there(table, there):
    card = await table.do(table.gm, "gm level-up")
    await there.do(there.gm, "gm undo")
    assert await levels(table) == {"Ana": 3, "Bo": 7, "Cy": 13}
    assert text(card).startswith("Level up")
    (told,) = announcements(table)
    assert "Gwen took back a level, returning Ana to 3 and Bo to 7" in text(told)


@pytest.mark.parametrize("reseated", [False, True])
async def test_one_who_has_moved_on_keeps_the_level_and_blocks_nobody(table, there, reseated):
    await there.do(table.bo, "session leave")
    if reseated:
        await there.do(there.gm, "session join", character="Bo")
    await table.do(table.gm, "gm level-up")
    (told,) = announcements(there)
    undone = await there.gm.click(told, label="Undo")
    assert await levels(table) == {"Ana": 3, "Bo": 8, "Cy": 13}
    for message in (undone, now(there, told)):
        assert "It stands for those not playing here: Bo." in text(message)
    assert "a level-up for Ana (" in text(await there.do(table.bo, "history"))


async def test_a_level_that_was_left_standing_is_not_lost_to_an_older_undo(table, there):
    await there.do(there.gm, "gm level-up", who="Bo")
    older = await last_entry_id(there)
    await there.do(table.bo, "session leave")
    await table.do(table.gm, "gm level-up")
    await there.do(there.gm, "gm undo")
    await there.do(table.bo, "session join")
    await there.refused(there.run(there.gm, "gm undo", entry=older), "reached level 9")


async def test_a_rename_may_not_clash_at_any_of_their_tables(table, there):
    await there.do(table.member("Dee"), "character create", name="Dara")
    rename = table.run(table.gm, "character edit", character="Ana", name="dara")
    await table.refused(rename, "shares their table")


@pytest.mark.parametrize("is_npc", [False, True])
async def test_nor_may_an_old_name_come_back_once_it_is_taken(table, there, is_npc):
    await table.do(table.gm, "character edit", character="Ana", name="Anya")
    (told,) = announcements(there)
    if is_npc:
        await there.do(there.gm, "npc add", name="Ana", level=1, alignment="N")
    else:
        await there.do(table.member("Dee"), "character create", name="Ana")
    await table.refused(table.run(table.gm, "gm undo"), "Another Ana")
    await there.refused(there.gm.click(told, label="Undo"), "Ana")


async def test_no_gm_brings_back_a_shared_character_whom_the_player_deleted(table, there):
    await table.do(table.ana, "character delete", character="Ana")
    (told,) = announcements(there)
    assert not labels(told)
    for where in (table, there):
        await where.refused(where.run(where.gm, "gm undo"), "another table")
