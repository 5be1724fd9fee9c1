"""A seat that the player did not take shows nothing of their sheet, and gives no power over it."""

import json

import pytest

from tests.support.cards import labels, picks, text
from tests.support.channels import announcements
from tests.support.exported import stored
from tests.support.menus import offered
from tests.support.servers import add_manager, another_channel, second_table
from tests.support.sheet_imports import attached, preview
from tests.support.sheet_stat_blocks import pathfinder
from tests.support.transfers import restore

SECRETS = ("Moonblade", "Heir to the", "4321", "8765", "987")


@pytest.fixture
async def home(world):
    """Where Dee has made Dara, who has never played."""
    lobby = await another_channel(world, "lobby")
    lobby.dee = dee = world.member("Dee")
    await lobby.do(dee, "character create", name="Dara", level=4, statements="Heir to the throne")
    await lobby.do(dee, "sheet edit", ac=4321, max_hp=8765, initiative=987)
    await lobby.do(dee, "sheet add", name="Moonblade", dice="+7", damage="1d8")
    await lobby.do(dee, "sheet add", name="Stealth", dice="+987")
    return lobby


@pytest.fixture
async def there(world, home):
    """A stranger's session, in which they have seated Dara."""
    table = await second_table(world, gm="Mallory")
    await table.do(table.gm, "session join", character="Dara")
    return table


def assert_hidden(said):
    assert not [secret for secret in SECRETS if secret in said], said


async def everything_seen(there, member):
    seen = [text(each) for each in there.channel.history()]
    for command in ("history", "character list", "server roster", "fate pool", "session board"):
        seen.append(text(await there.run(member, command)))
    for format in ("csv", "markdown"):
        seen.append((await there.download(member, format=format)).decode())
    export = await there.export(member)
    seen.append(json.dumps([export["characters"], [each["detail"] for each in export["ledger"]]]))
    return "\n".join(seen)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("sheet show", {"who": "Dara"}),
        ("sheet edit", {"who": "Dara", "ac": 1}),
        ("sheet add", {"who": "Dara", "name": "moon"}),
        ("sheet remove", {"who": "Dara", "name": "moon"}),
        ("sheet import", {"who": "Dara", "file": attached(pathfinder())}),
        ("sheet import", {"file": attached(pathfinder("Dara"))}),
        ("character edit", {"character": "Dara", "statements": "-"}),
        ("character delete", {"character": "Dara"}),
        ("gm level-up", {}),
        ("gm level-up", {"who": "Dara"}),
        ("roll", {"dice": "moon", "character": "Dara"}),
        ("story", {"dice": 1, "statement": "heir", "character": "Dara"}),
        ("hp", {"change": "-3", "who": "Dara"}),
    ],
)
async def test_the_stranger_is_refused_and_told_what_it_takes(there, command, options):
    assert_hidden(await there.refused(there.run(there.gm, command, **options), "Dara", "player"))


async def test_nothing_at_the_table_shows_the_sheet(home, there):
    gm = there.gm
    await there.do(gm, "monster add", name="Orc", ac=10, max_hp=5)
    await there.do(gm, "battle start", combatants="Orc")
    await there.do(gm, "roll", dice="1d20+3; 1d6", npc="Orc", on="Dara")
    await home.do(home.dee, "sheet edit", ac=987)
    await home.do(home.dee, "sheet add", name="Moonblade", dice="+8")
    seen = await everything_seen(there, gm) + await everything_seen(there, there.ana)
    assert_hidden(seen)
    assert "sheet closed" in seen and not announcements(there)
    await there.refused(there.run(gm, "gm undo"), "Dara")


@pytest.mark.parametrize("in_session", [True, False])
async def test_no_suggestion_shows_the_sheet(there, in_session):
    gm = there.gm
    if not in_session:
        await there.do(gm, "session end")
        await there.refused(there.run(gm, "roll", dice="Moonblade", character="Dara"))
    for command, option, others in (
        ("roll", "dice", {"character": "Dara"}),
        ("story", "statement", {"character": "Dara"}),
        ("sheet remove", "name", {"who": "Dara"}),
        ("check", "what", {}),
    ):
        assert_hidden(str(await gm.autocomplete(there.channel, command, option, "", **others)))
    assert await offered(there, gm, "sheet show", "who") == []
    assert "Update Dara" not in picks(await preview(there, gm, pathfinder()))


async def test_an_export_carries_no_sheet_into_an_import(there):
    copy = await another_channel(there, "copy")
    await restore(copy, await there.download(), there.gm)
    assert_hidden(text(await copy.do(there.gm, "sheet show", who="Dara")))


async def test_the_gm_still_acts_for_them_and_counts_their_dice(home, there):
    gm = there.gm
    await there.do(gm, "roll", dice="1d20+2", character="Dara")
    await there.do(gm, "fate spend", character="Dara")
    await there.do(gm, "story", dice=2, character="Dara")
    assert (await there.pools())["Dara"] == 2 and (await there.pools("story_dice"))["Dara"] == 4

    check = await there.do(gm, "check", what="Stealth", dc=10)
    asked = await there.asked(gm.click(check.response, label="Roll"))
    form = await gm.click(asked.response, label="Dara")
    await gm.submit_modal(form, {"modifier": "+1"})
    assert (await there.last_roll())["total"] == 3
    assert "+987" in text(await home.do(home.dee, "sheet show"))
    await there.refused(there.run(gm, "sheet show", who="Dara"))


@pytest.mark.parametrize("roster", ["open", "locked"])
async def test_join_makes_the_seat_their_own_and_deals_nothing_more(home, there, roster):
    await there.do(there.gm, "table settings", roster=roster)
    pools = await there.pools()
    await there.press(home.dee, there.board, "Join")
    assert await there.pools() == pools
    assert "Moonblade" in text(await there.do(there.gm, "sheet show", who="Dara"))
    await there.refused(there.run(home.dee, "session join"), "seated already")


async def test_their_first_roll_uses_their_sheet_and_opens_it(home, there):
    await there.do(home.dee, "roll", dice="moon", faces=[10])
    assert (await there.export())["rolls"][0]["total"] == 17
    board = next(each for each in there.channel.history() if each.id == there.board.id)
    assert "8765" in text(board) and "closed" not in text(board)
    await there.do(there.gm, "gm undo")
    await there.do(there.gm, "gm level-up")


async def test_playing_another_character_there_opens_nothing(home, there):
    await there.do(there.gm, "session leave", character="Dara")
    await there.do(home.dee, "character create", name="Zed")
    await there.do(home.dee, "roll", dice="1d20")
    await there.do(there.gm, "session join", character="Dara")
    for command in ("sheet show", "sheet edit"):
        await there.refused(there.run(there.gm, command, who="Dara"), "not played")
    await there.refused(there.run(there.gm, "character delete", character="Dara"), "not played")


async def test_ending_another_characters_turn_opens_nothing(home, there):
    gm = there.gm
    await there.do(gm, "session leave", character="Dara")
    await there.do(home.dee, "character create", name="Zed")
    await there.do(gm, "session join", character="Dara")
    await there.do(gm, "battle start")
    await there.do(gm, "battle move", who="Zed", initiative=20)
    await there.do(gm, "battle next")
    assert "Dara's turn" in text(await there.do(home.dee, "battle next"))
    await there.refused(there.run(gm, "sheet show", who="Dara"), "not played")
    await there.do(home.dee, "session board")
    assert not [m for m in there.channel.history() if "8765/8765" in text(m)]


async def test_a_manager_who_levels_them_there_keeps_their_sheet(home, there):
    await there.do(add_manager(there), "gm level-up")
    assert "Moonblade" in text(await home.do(home.dee, "sheet show"))
    assert "Heir to the throne" in text(await home.do(home.dee, "character list"))


async def test_a_gm_keeps_whom_they_made_before_any_session(world):
    gm, dee = world.gm, world.member("Dee")
    await world.do(gm, "table new", name="Pregens")
    await world.do(gm, "character create", name="Dara", player=dee)
    await world.do(gm, "sheet add", who="Dara", name="Axe", dice="+5", damage="1d8")
    stranger = await second_table(world)
    await stranger.do(stranger.gm, "session join", character="Dara")
    await stranger.refused(stranger.run(stranger.gm, "sheet show", who="Dara"), "not played")

    await world.do(gm, "session start")
    await world.do(gm, "session join", character="Dara")
    await world.restart()
    await world.do(gm, "roll", dice="axe", character="Dara")
    await world.do(gm, "gm level-up")
    assert "Axe" in (await stored(world, "Dara"))["rolls"]


async def test_deleting_asks_and_says_whether_it_can_be_undone(table, home):
    question = await table.asked(
        table.run(table.ana, "character delete", character="an"), "Ana (level 3", "/gm undo"
    )
    assert labels(question) == ["Delete Ana", "Cancel"]
    assert "/gm undo" in text(await table.reply(table.ana, question, "Delete"))
    await table.do(table.gm, "gm undo")
    assert "Ana" in await table.pools()

    await home.asked(home.run(home.dee, "character delete", character="Dara"), "cannot be undone")
    await second_table(table, table.bo, name="another")
    await table.asked(table.run(table.bo, "character delete", character="Bo"), "cannot be undone")


async def test_a_yes_deletes_nobody_who_has_taken_the_name_since(table):
    question = await table.asked(table.run(table.ana, "character delete", character="Ana"))
    await table.do(table.ana, "character edit", character="Ana", name="Old")
    await table.do(table.ana, "character create", name="Ana")
    await table.asked(table.ana.click(question.response, label="Delete Ana"), "level 1")
