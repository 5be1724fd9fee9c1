"""Tables, sessions and seats: who is dealt what, and what survives."""

import pytest

from bot.model import limits
from tests.support.cards import labels, picks, text
from tests.support.servers import second_table

DEALT = {"Ana": 3, "Bo": 3, "Cy": 3, "GM": 6}


async def test_t1_a_session_starts_with_no_set_up(world):
    await world.refused(world.run(world.ana, "fate spend"), "/session start")
    board = await world.do(world.gm, "session start", name="The Vault")
    assert "The Vault" in text(board)
    assert {"Join", "Leave"} <= set(labels(board))
    assert await world.pools() == {"GM": 3}


async def test_t1_t2_tables_share_characters_but_no_dice(table):
    other = table.guild.create_text_channel("other")
    await table.do(table.bo, "session start", at=other)
    await table.do(table.ana, "session join", at=other)
    await table.do(table.ana, "fate spend", dice=2, at=other)
    assert await table.pools(at=other, member=table.bo) == {"Ana": 1, "GM": 4}
    assert await table.pools() == DEALT


async def test_t1_a_thread_follows_its_parent_unless_it_has_a_table(table):
    scene, own = await table.thread("scene"), await table.thread("own game")
    await table.do(table.ana, "fate spend", at=scene)
    await table.do(table.gm, "table new", at=own)
    await table.refused(table.run(table.ana, "fate spend", at=own), "No session")
    assert await table.pools() == DEALT | {"Ana": 2}


async def test_t3_only_a_gm_starts_or_ends_a_session_and_one_runs_at_a_time(table):
    await table.refused(table.run(table.gm, "session start"), "still running")
    await table.refused(table.run(table.ana, "session end"), "Only a GM")
    await table.do(table.gm, "session end")
    await table.refused(table.run(table.gm, "session end"), "No session")
    await table.refused(table.run(table.ana, "session start"), "Only a GM")


async def test_t3_a_restart_keeps_the_session_its_buttons_and_an_open_form(table):
    dee = table.member("Dana")
    form = await dee.click(table.board, label="Join")
    card = await table.do(table.ana, "roll", dice="1d20", target=15, faces=[10])
    await table.press(table.gm, card, "Fumble", faces=[4])
    battle = await table.do(table.gm, "battle start")
    claim = await table.do(table.bo, "fate claim", trigger="good")

    await table.restart()

    await table.press(table.ana, card, "Counter")
    await table.press(table.ana, card, "Add fate die", faces=[5])
    assert "rolls 15: success" in text(card)
    await table.press(table.cy, battle, "Raise AC", faces=[6])
    assert "Cy AC +6" in text(battle)
    await table.press(table.gm, claim, "Approve")
    await dee.submit_modal(form, {"name": "Dee", "level": "4", "alignment": ["LN"]})
    assert await table.pools() == {"Ana": 1, "Bo": 4, "Cy": 2, "Dee": 3, "GM": 7}


async def test_t4_g1_a_new_player_joins_through_one_form(table):
    dee = table.member("Dana")
    form = await table.press(dee, table.board, "Join")
    made = await dee.submit_modal(form, {"name": "Dee", "level": " 16", "alignment": ["CE"]})
    assert "Level 16, chaotic evil, fate die d6" in text(made)
    assert await table.pools() == DEALT | {"Dee": 3, "GM": 7}
    assert (await table.pools("story_dice"))["Dee"] == 6
    assert "Dee" in text(table.board)


async def test_the_join_form_refuses_bad_answers(table):
    dee = table.member("Dana")
    for name, level, cause in [
        ("Dee", "x", "not a whole number"),
        ("Dee", "0", "from 1"),
        ("Dee", "-3", "from 1"),
        ("\u200b", "1", "blank"),
        ("ana", "1", "Another ana"),
        ("Everyone", "1", "another name"),
    ]:
        form = await table.press(dee, table.board, "Join")
        answers = {"name": name, "level": level, "alignment": ["N"]}
        await table.refused(dee.submit_modal(form, answers), cause)


async def test_join_offers_a_menu_to_a_player_with_several_characters(world):
    await world.do(world.ana, "character create", name="Ana")
    await world.do(world.ana, "character create", name="Ada", level=6)
    board = await world.do(world.gm, "session start")
    menu = await world.press(world.ana, board, "Join")
    assert menu.response.ephemeral and set(picks(menu)) == {"Ana", "Ada"}
    assert (await world.press(world.ana, menu, "New character")).modal

    await world.do(world.ana, "character delete", character="Ana")
    await world.refused(world.ana.select(menu.response, [picks(menu)["Ana"]]), "deleted")
    await world.ana.select(menu.response, [picks(menu)["Ada"]])
    assert await world.pools() == {"Ada": 3, "GM": 4}


async def test_t2_a_gm_seats_no_character_of_their_own(table):
    await table.do(table.gm, "character create", name="Pet")
    await table.refused(table.run(table.gm, "session join", character="Pet"), "seats no character")
    await table.refused(table.gm.click(table.board, label="Join"), "seats no character")
    assert await table.pools() == DEALT


async def test_t4_leaving_and_rejoining_refills_nothing(table):
    await table.do(table.ana, "fate spend", dice=2)
    await table.do(table.ana, "story", dice=3)
    await table.refused(table.ana.click(table.board, label="Join"), "seated already")
    await table.press(table.ana, table.board, "Leave")
    await table.refused(table.run(table.ana, "fate spend"), "no character seated")
    await table.press(table.ana, table.board, "Join")
    assert await table.pools() == DEALT | {"Ana": 1}
    assert (await table.pools("story_dice"))["Ana"] == 3


@pytest.mark.parametrize("first", [None, "session leave", "character delete"])
async def test_t4_swapping_character_keeps_the_counts(table, first):
    await table.do(table.ana, "character create", name="Ada", level=16)
    await table.do(table.ana, "fate spend")
    await table.do(table.ana, "story", dice=2)
    if first:
        await table.do(table.ana, first, character="Ana")
    await table.do(table.ana, "session join", character="Ada")
    pools = await table.pools()
    assert (pools["Ada"], pools.get("Ana", 0), pools["GM"]) == (2, 0, 6)
    assert (await table.pools("story_dice"))["Ada"] == 4
    await table.do(table.ana, "fate spend")
    assert table.dice.rolled[-1] == 6


async def test_t4_swapping_back_and_forth_gains_nothing(table):
    await table.do(table.ana, "character create", name="Ada")
    await table.do(table.ana, "fate spend", dice=3)
    for name in ("Ada", "Ana", "Ada"):
        await table.do(table.ana, "session join", character=name)
        await table.refused(table.run(table.ana, "fate spend"), f"{name} has no fate dice")
    assert (await table.pools())["GM"] == 6


async def test_t4_a_second_character_has_its_own_fate_dice_and_no_more_story_dice(table):
    await table.do(table.gm, "character create", name="Ada", player=table.ana)
    await table.do(table.ana, "fate spend", character="Ada")
    assert await table.pools() == DEALT | {"Ada": 2, "GM": 7}
    await table.do(table.ana, "story", dice=3)
    await table.do(table.ana, "story", dice=3, character="Ada")
    await table.refused(table.run(table.ana, "story", dice=1, character="Ada"), "no Story Dice")

    await table.do(table.ana, "character create", name="Third")
    await table.refused(table.run(table.gm, "session join", character="Third"), "two characters")


async def test_a_player_seats_and_unseats_only_their_own(table):
    await table.refused(table.run(table.ana, "session leave", character="Bo"), "not your")
    await table.do(table.gm, "session leave", character="Bo")
    await table.refused(table.run(table.ana, "session join", character="Bo"), "Only a GM")


@pytest.mark.parametrize(
    ("command", "options", "pool", "left"),
    [
        ("fate spend", {}, "fate_dice", 2),
        ("fate heal", {}, "fate_dice", 2),
        ("gm fumble", {}, "fate_dice", 2),
        ("story", {"dice": 1}, "story_dice", 5),
    ],
)
async def test_t5_a_gm_acts_for_a_character_and_both_are_named(table, command, options, pool, left):
    await table.refused(table.run(table.bo, command, character="Ana", **options), "not your")
    card = await table.do(table.gm, command, character="Ana", **options)
    assert "Ana" in text(card) and "Gail" in text(card)
    entry = (await table.export())["ledger"][-1]
    assert (entry["who"][0]["name"], entry["by"]["name"]) == ("Ana", "Gail")
    assert (await table.pools(pool))["Ana"] == left
    assert (await table.pools())["GM"] == 6


async def test_t6_spending_more_than_the_pool_holds_is_refused_whole(table):
    await table.do(table.ana, "roll", dice="1d20")
    await table.refused(table.run(table.ana, "fate spend", dice=4), "only 3")
    await table.refused(table.run(table.ana, "fate spend", dice=4, total=9), "only 3")
    await table.refused(table.run(table.ana, "fate heal", dice=4), "only 3")
    await table.refused(table.run(table.gm, "fate spend", dice=7), "only 6")
    await table.do(table.ana, "story", dice=3)
    await table.do(table.ana, "story", dice=1)
    await table.refused(table.run(table.ana, "story", dice=3), "only 2")


@pytest.mark.parametrize("dice", [0, 3, 5])
async def test_f1_g1_the_party_returns_with_fresh_dice_and_none_carried_over(table, dice):
    await table.do(table.gm, "table settings", fate_dice=dice)
    await table.do(table.gm, "fate award", to="Ana", dice=9)
    assert (await table.pools())["Ana"] == 12
    await table.do(table.gm, "session end")
    assert set((await table.pools()).values()) == {0}
    await table.do(table.gm, "session start")
    assert await table.pools() == {"Ana": dice, "Bo": dice, "Cy": dice, "GM": 6}


async def test_g1_only_those_seated_count_at_the_start(table):
    await table.do(table.gm, "session end")
    await table.do(table.cy, "session leave")
    await table.do(table.gm, "session start")
    assert (await table.pools())["GM"] == 5
    await table.do(table.gm, "session end")
    await table.do(table.gm, "session start", party="none")
    assert (await table.pools())["GM"] == 3


async def test_g1_co_gms_share_the_pool(table):
    other = table.member("Gus")
    await table.gm.slash(table.channel, "table gm", action="add", member=other)
    await table.do(other, "fate spend", dice=2)
    await table.do(table.gm, "fate spend")
    assert (await table.pools())["GM"] == 3


async def test_g1_leaving_before_playing_takes_the_die_back(table):
    for command, held in [("leave", 5), ("join", 6), ("leave", 5), ("join", 6)]:
        await table.do(table.cy, f"session {command}")
        assert (await table.pools())["GM"] == held
    await table.do(table.gm, "fate spend", dice=6)
    for command in ("leave", "join"):
        await table.do(table.cy, f"session {command}")
        assert (await table.pools())["GM"] == 0


async def test_g1_the_die_stays_once_they_have_done_or_received_anything(table):
    await table.do(table.ana, "roll", dice="1d20")
    await table.do(table.bo, "story", dice=1)
    await table.do(table.gm, "fate award", to="Cy")
    for command in ("session leave", "session join"):
        for player in (table.ana, table.bo, table.cy):
            await table.do(player, command)
        assert (await table.pools())["GM"] == 7


@pytest.mark.parametrize("next_session", [False, True])
async def test_buttons_from_an_ended_session_say_so(table, next_session):
    roll = await table.do(table.ana, "roll", dice="1d20")
    battle = await table.do(table.gm, "battle start")
    roll, battle, board = map(table.frozen, (roll, battle, table.board))
    await table.do(table.gm, "session end")
    if next_session:
        await table.do(table.gm, "session start")
    for card, label in [(roll, "Add fate die"), (roll, "Fumble"), (battle, "Raise AC")]:
        await table.refused(table.ana.click(card, label=label), "ended")
    await table.refused(table.ana.click(board, label="Join"), "ended")


async def test_a_form_from_an_ended_session_creates_nothing(table):
    dee = table.member("Dana")
    form = await table.press(dee, table.board, "Join")
    await table.do(table.gm, "session end")
    await table.do(table.gm, "session start")
    answers = {"name": "Dee", "level": "1", "alignment": ["N"]}
    await table.refused(dee.submit_modal(form, answers), "ended")


async def test_fate_pool_shows_the_callers_dice_first_and_privately(table):
    await table.do(table.cy, "fate spend")
    card = await table.do(table.cy, "fate pool")
    assert card.response.ephemeral
    assert text(card).startswith("Your dice\nCy\n2 fate dice (d8) · 6 Story Dice")
    assert "Ana" in text(card) and "The GM" in text(card)


async def test_a_character_sits_at_only_so_many_tables_and_keeps_those_past_that(
    table, monkeypatch
):
    second = await second_table(table, table.ana)
    third = await second_table(table, gm="Gus", name="third")
    monkeypatch.setattr(limits, "TABLES_PER_CHARACTER", 1)
    await third.refused(third.run(table.ana, "session join"), "Ana has sat at 1 tables")
    await second.do(table.ana, "session leave")
    await second.do(table.ana, "session join")
    assert "Ana" in await second.pools()
