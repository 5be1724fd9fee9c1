"""Seating someone's character gives a table no hold on it."""

import pytest

from tests.support.cards import text
from tests.support.exported import level_of, levels
from tests.support.menus import offered
from tests.support.servers import add_manager, another_channel, second_table
from tests.support.sheet_imports import attached
from tests.support.sheet_stat_blocks import pathfinder
from tests.support.transfers import restore


@pytest.fixture
async def rival(table):
    """Another table in mid-session, whose GM is a stranger to the party."""
    return await second_table(table, gm="Mallory")


async def test_a_gm_cannot_delete_a_character_whose_player_never_came(table, rival):
    dee, lobby = table.member("Dee"), table.guild.create_text_channel("lobby")
    await table.do(dee, "character create", at=lobby, name="Dara")
    await rival.do(rival.gm, "session join", character="Dara")
    await table.do(dee, "character edit", at=lobby, character="Dara", level=2)
    await table.refused(rival.run(rival.gm, "character delete", character="Dara"), "not played")
    await table.refused(rival.run(rival.gm, "character edit", character="Dara", level=3), "played")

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


CHANGES = (
    ("character edit", {"character": "Ana", "level": 9}),
    ("gm level-up", {"who": "Ana"}),
    ("sheet edit", {"who": "Ana", "ac": 12}),
    ("sheet add", {"who": "Ana", "name": "Bow", "dice": "+4"}),
    ("sheet import", {"who": "Ana", "file": attached(pathfinder())}),
)


async def cannot_change_ana(where, member, why="another table"):
    for command, options in CHANGES:
        await where.refused(where.run(member, command, **options), why)


async def test_a_gm_changes_a_shared_character_only_during_their_session(table):
    there = await second_table(table, table.ana)
    for command, options in CHANGES:
        await there.do(there.gm, command, **options)
    assert await level_of(table, "Ana") == 10
    await there.do(there.gm, "sheet edit", who="Ana", ac=13)
    await there.refused(there.run(there.gm, "character delete", character="Ana"), "another table")

    await there.do(there.gm, "session end")
    await cannot_change_ana(there, there.gm)
    await table.do(table.gm, "character edit", character="Ana", level=4)
    assert await level_of(there, "Ana") == 4


async def test_a_given_seat_carries_no_power_until_its_player_acts(table, rival):
    await rival.do(rival.gm, "session join", character="Ana")
    await rival.do(rival.gm, "roll", dice="1d20", character="Ana")
    await rival.do(rival.gm, "fate award", to="Ana")
    await rival.do(table.ana, "character edit", character="Ana", level=4)
    await rival.do(rival.gm, "session end")
    await rival.do(rival.gm, "session start")
    await cannot_change_ana(rival, rival.gm)

    await rival.do(table.ana, "roll", dice="1d20")
    await rival.do(rival.gm, "character edit", character="Ana", level=5)
    assert await level_of(table, "Ana") == 5


@pytest.mark.parametrize(
    ("command", "options"), [("session join", {"character": "Ana"}), ("gm undo", {})]
)
async def test_a_gm_cannot_bring_back_the_consent_of_one_who_left(table, command, options):
    there = await second_table(table, table.ana)
    await there.do(table.ana, "session leave")
    await cannot_change_ana(there, there.gm, "Ana")
    await there.do(there.gm, command, **options)
    await cannot_change_ana(there, there.gm)


async def test_playing_one_character_gives_no_power_over_the_players_other(table, rival):
    await rival.do(table.ana, "character create", name="Zed")
    await rival.do(rival.gm, "session join", character="Ana")
    await rival.do(table.ana, "roll", dice="1d20", character="Zed")
    await cannot_change_ana(rival, rival.gm)


async def test_manage_server_changes_anyone_from_anywhere_but_deletes_nobody(table):
    manager, lobby = add_manager(table), await another_channel(table, "lobby")
    assert await offered(lobby, manager, "character edit", "character", "an") == ["Ana"]
    assert await offered(lobby, table.bo, "character edit", "character", "an") == []
    await lobby.do(manager, "character edit", character="Ana", level=6)
    await lobby.do(manager, "sheet edit", who="Ana", ac=17)
    assert await level_of(table, "Ana") == 6
    assert "AC 17" in text(await table.do(table.ana, "sheet show"))
    await lobby.refused(lobby.run(manager, "character delete", character="Ana"), "Only Ana's")
    await lobby.refused(lobby.run(table.bo, "character edit", character="Ana", level=1), "Only")


async def test_half_a_strangers_name_is_confirmed_before_manage_server_changes_them(table):
    manager, lobby = add_manager(table), await another_channel(table, "lobby")
    await table.do(table.ana, "character edit", character="Ana", name="Anastasia")
    edit = lobby.run(manager, "character edit", character="anas", level=6)
    await lobby.reply(manager, await lobby.asked(edit, "Anastasia"), "Anastasia")
    assert await level_of(table, "Anastasia") == 6


async def test_an_imported_copy_is_its_importers_and_the_original_is_not(table):
    there, stranger = await another_channel(table), table.member("Mallory")
    await restore(there, await table.download(), stranger)
    await there.do(stranger, "gm level-up")
    assert (await level_of(there, "Ana"), await level_of(table, "Ana")) == (4, 3)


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


async def test_each_seat_is_judged_by_what_its_own_player_did(table):
    there = await second_table(table, table.ana)
    await there.do(there.gm, "session join", character="Bo")
    await there.do(table.cy, "session join")
    for _ in range(5):
        await there.do(table.cy, "roll", dice="1d20")
    assert "Not levelled: Bo." in text(await there.do(there.gm, "gm level-up"))
    assert await levels(table) == {"Ana": 4, "Bo": 7, "Cy": 13}
