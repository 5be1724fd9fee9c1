"""Seating someone's character gives a table no hold on it."""

import pytest

from tests.harness import text
from tests.rich_game import another_channel, restore


@pytest.fixture
async def rival(table):
    """Another table in mid-session, whose GM is a stranger to the party."""
    there = await another_channel(table)
    there.gm = table.member("Mallory")
    await there.do(there.gm, "session start")
    return there


async def test_a_gm_cannot_delete_a_character_whose_player_never_came(table, rival):
    dee, lobby = table.member("Dee"), table.guild.create_text_channel("lobby")
    await table.do(dee, "character create", at=lobby, name="Dara")
    await rival.do(rival.gm, "session join", character="Dara")
    await table.do(dee, "character edit", at=lobby, character="Dara", level=2)
    await table.refused(rival.run(rival.gm, "character delete", character="Dara"), "not played")
    await rival.do(rival.gm, "character edit", character="Dara", level=3)

    await table.do(dee, "character delete", at=lobby, character="Dara")
    await table.refused(rival.run(rival.gm, "gm undo"), "not played")


async def test_a_strangers_seat_does_not_lock_out_the_real_gm(table, rival):
    await rival.do(rival.gm, "session join", character="Ana")
    await rival.do(table.ana, "session leave")
    await table.do(table.ana, "character edit", character="Ana", level=4)
    for command, options in (
        ("character edit", {"character": "Ana", "level": 9}),
        ("character delete", {"character": "Ana"}),
        ("gm undo", {}),
    ):
        await table.refused(rival.run(rival.gm, command, **options), "another table")
    for command, options in (("character edit", {"level": 9}), ("character delete", {})):
        await table.do(table.gm, command, character="Ana", **options)
        await table.do(table.gm, "gm undo")
    assert "Level 4" in text(await table.do(table.ana, "character list"))


async def test_playing_at_a_second_table_leaves_the_character_to_its_player(table, rival):
    await rival.do(rival.gm, "session join", character="Ana")
    await rival.do(table.ana, "roll", dice="1d20")
    edit = table.run(table.gm, "character edit", character="Ana", level=9)
    await table.refused(edit, "another table")


async def test_a_table_has_the_character_that_its_gm_made(table, rival):
    dee = table.member("Dee")
    await table.do(table.gm, "character create", name="Dara", player=dee)
    await rival.do(rival.gm, "session join", character="Dara")
    edit = rival.run(rival.gm, "character edit", character="Dara", level=9)
    await table.refused(edit, "another table")
    await table.do(table.gm, "character delete", character="Dara")
    assert "Dara" not in text(await table.do(dee, "character list"))


async def test_an_imported_history_is_no_proof_of_play(table):
    there, stranger = await another_channel(table), table.member("Mallory")
    await restore(there, await table.download(), stranger)
    await table.do(table.ana, "character create", name="Zed")
    await there.do(stranger, "session join", character="Zed")
    await table.refused(there.run(stranger, "character delete", character="Zed"), "not played")


async def test_undoing_a_new_characters_seat_keeps_the_character(table):
    await table.do(table.gm, "gm undo")
    assert await table.pools() == {"Ana": 3, "Bo": 3, "GM": 5}
    assert "Level 12" in text(await table.do(table.cy, "character list"))
    await table.do(table.cy, "session join")
    assert await table.pools() == {"Ana": 3, "Bo": 3, "Cy": 3, "GM": 6}
