"""A new table's menu, a Join that asks only what is used, and the board's Fumble and Heal."""

import itertools
import sqlite3
from contextlib import closing

import pytest

from tests.support.cards import labels, picks, text
from tests.support.first_board import fields_of, join, set_up
from tests.support.menus import choose
from tests.support.sheet_imports import bring_in
from tests.support.sheet_stat_blocks import FIFTH_2024, SRD35

DICE = {"Both kinds of dice": (True, True), "Story Dice only": (True, False)}
DICE["Fate dice only"] = (False, True)
GAMES = {"3.5 or Pathfinder": "3.5", "5e": "5e", "another game": "other"}
STORY_ONLY = "Story Dice only, for another game"


@pytest.mark.parametrize(("dice", "game"), list(itertools.product(DICE, GAMES)))
async def test_the_menu_takes_effect_in_the_running_session_and_goes(table, dice, game):
    await table.do(table.ana, "fate spend")
    await table.restart()
    told = await choose(table.gm, table.board, f"{dice}, for {game}")
    assert f"{dice}, for {game}" in text(told.followups[0]) and not picks(table.board)
    story, fate = DICE[dice]
    rules = (await table.export())["settings"]
    assert (rules["story"], rules["fate"], rules["system"]) == (story, fate, GAMES[game])
    assert ("Ana\n2 fate dice" in text(table.board)) == fate
    assert ("6 Story Dice" in text(table.board)) == story
    await table.do(table.gm, "table settings", story=True, fate=True)
    assert await table.pools() == {"Ana": 2, "Bo": 3, "Cy": 3, "GM": 6}


async def test_only_a_gm_answers_and_only_once(table):
    stale = table.frozen(table.board)
    await table.refused(choose(table.ana, table.board, STORY_ONLY), "Only a GM")
    await choose(table.gm, table.board, "Both kinds of dice, for 3.5 or Pathfinder")
    await table.refused(choose(table.gm, stale, STORY_ONLY), "already")
    assert "5e" not in labels(await bring_in(table, table.gm, FIFTH_2024, into="monster"))


async def test_undo_takes_the_choice_back(table):
    await choose(table.gm, table.board, STORY_ONLY)
    await table.do(table.gm, "gm undo")
    assert "Ana\n3 fate dice (d20)" in text(table.board)
    await choose(table.gm, table.board, "Fate dice only, for 5e")
    assert (await table.export())["settings"]["system"] == "5e"


async def test_another_game_hears_of_one_size_of_die(table):
    told = await choose(table.gm, table.board, "Fate dice only, for another game")
    assert "fate_die" in text(told.followups[0])


async def test_a_5e_sheets_question_and_the_menu_settle_each_other(table):
    asked = await bring_in(table, table.gm, FIFTH_2024, into="monster")
    assert picks(table.board)
    await table.press(table.gm, asked, "5e")
    assert not picks(table.board)


async def test_it_is_not_on_a_later_board_or_an_older_tables(table):
    await table.env.bot.close()
    with closing(sqlite3.connect(table.path)) as database, database:
        database.execute("UPDATE tables SET offers_setup = 0")
    await table.restart()
    assert not picks(await table.do(table.gm, "session board"))
    there = table.guild.create_text_channel("second")
    assert picks(await table.do(table.gm, "session start", at=there))
    await table.do(table.gm, "session end", at=there)
    assert not picks(await table.do(table.gm, "session start", at=there))


@pytest.mark.parametrize(
    ("rules", "asked"),
    [
        ({}, "name level alignment statements file"),
        ({"fate": False}, "name statements file"),
        ({"fate": False, "system": "other"}, "name statements"),
        ({"story": False, "system": "other"}, "name level alignment"),
        ({"statement_bonus": False, "fate_die": "d6"}, "name alignment file"),
    ],
)
async def test_join_asks_only_for_what_the_table_uses(table, rules, asked):
    await table.do(table.gm, "table settings", **rules)
    assert fields_of(await table.press(table.member("Dee"), table.board, "Join")) == asked.split()


async def test_a_refused_form_comes_back_as_it_was(world):
    await set_up(world, STORY_ONLY)
    refusal = await join(world, world.ana, name="everyone", statements="Bold")
    again = await world.press(world.ana, refusal, "Edit and try again")
    assert fields_of(again) == ["name", "statements"]


@pytest.fixture
async def unfinished(world):
    """Ana and Bo joined while fate dice were off, and now they are on."""
    await set_up(world, "Story Dice only, for 3.5 or Pathfinder")
    made = await join(world, world.ana, name="Ana")
    by_command = await world.do(world.bo, "character create", name="Bo", level=12)
    assert "evel" not in text(made) and "neutral" not in text(made) + text(by_command)
    changed = await world.do(world.gm, "table settings", fate=True)
    assert "need the level and alignment of Ana and Bo" in text(changed.followups[0])
    return world


async def test_no_die_goes_by_a_level_or_an_alignment_that_nobody_gave(unfinished):
    table = unfinished
    assert "Ana\n3 fate dice (d?)" in text(table.board) and "party level" not in text(table.board)
    assert "%" not in text(await table.do(table.ana, "roll", dice="1d20", target=15))
    await table.do(table.ana, "roll", dice="1d20")
    for member in (table.ana, table.gm):
        for label in ("Spend fate die", "Fumble"):
            await table.refused(member.click(table.board, label=label), "Ana's level")
        await table.refused(table.run(member, "odds", gap=5), "Ana's level")
    await table.refused(table.run(table.bo, "fate claim", trigger="good"), "no alignment yet")
    await table.refused(table.run(table.bo, "fate help", to="Ana"), "no alignment yet")
    await table.refused(table.run(table.gm, "gm level-up", who="Ana"), "No level yet")
    await table.do(table.bo, "fate spend")
    assert table.dice.rolled[-1] == 8


async def test_the_boards_button_asks_for_just_what_is_lacking(unfinished):
    table = unfinished
    await table.refused(table.cy.click(table.board, label="Finish character"), "No character")
    form = await table.press(table.ana, table.board, "Finish character")
    await table.ana.submit_modal(form, {"level": "1", "alignment": ["N"]})
    assert "Ana\n3 fate dice (d20)" in text(table.board) and "party level 6" in text(table.board)
    form = await table.press(table.gm, table.board, "Finish character")
    assert fields_of(form) == ["alignment"]
    assert "Lawful good" in text(await table.gm.submit_modal(form, {"alignment": ["LG"]}))
    assert "Finish character" not in labels(table.board)
    for _ in range(2):
        await table.do(table.gm, "gm undo")
    assert "Ana\n3 fate dice (d?)" in text(table.board)


async def test_a_sheet_or_one_size_of_die_does_as_well(unfinished):
    table = unfinished
    await table.do(table.gm, "table settings", fate_die="d6")
    await table.do(table.ana, "fate spend")
    await bring_in(table, table.ana, SRD35, who="Ana")
    assert (await table.export())["characters"][0]["untold"] == []


@pytest.mark.parametrize("order", ["fate", "fate if fail"])
@pytest.mark.parametrize("target", [3, 9, 90])
async def test_an_order_for_a_die_of_no_size_is_refused_before_its_roll(unfinished, order, target):
    table = unfinished
    written = await table.ana.send(table.channel, f"[[2d6 vs {target}]] [[{order}]]")
    rolling = table.ana.context_menu(table.channel, "Roll this post", written)
    await table.refused(rolling, "Ana's level")


async def test_a_standing_counter_of_no_size_leaves_the_fumble_to_be_answered(unfinished):
    table = unfinished
    await table.do(table.gm, "table settings", counter="opposed")
    await table.do(table.gm, "npc add", name="Vex", level=3, alignment="N")
    written = await table.ana.send(table.channel, "[[2d6 vs 3]] [[counter]]")
    await table.ana.context_menu(table.channel, "Roll this post", written)
    await table.do(table.gm, "fate fumble", on="Ana", npc="Vex")
    await table.do(table.ana, "character edit", character="Ana", level=12)
    await table.do(table.ana, "fate counter")
    assert table.dice.rolled == [6, 6, 20, 8]


async def test_an_ecl_sets_the_die_without_a_level(unfinished):
    table = unfinished
    await table.do(table.ana, "character edit", character="Ana", ecl=7)
    for member in (table.ana, table.gm):
        await table.press(member, table.board, "Spend fate die")
    assert table.dice.rolled == [10, 10]


async def test_the_gm_is_told_how_to_play_on_without_an_absent_players_level(unfinished):
    table = unfinished
    await table.do(table.gm, "battle start")
    await table.refused(table.ana.click(table.board, label="Heal"), "Ana's level")
    await table.refused(table.run(table.gm, "fate spend"), "/session leave")
    await table.do(table.gm, "session leave", character="Ana")
    await table.do(table.gm, "fate spend")
    assert table.dice.rolled == [8]


async def test_a_level_that_another_table_took_back_can_be_put_back_here(unfinished):
    table = unfinished
    there = table.guild.create_text_channel("second")
    await table.press(table.ana, await table.do(table.gm, "session start", at=there), "Join")
    await table.do(table.ana, "character edit", character="Ana", level=7)
    await table.do(table.gm, "gm undo", at=there)
    assert "Ana\n3 fate dice (d?)" in text(table.board)
    await table.do(table.gm, "gm undo")
    assert "Ana\n3 fate dice (d10)" in text(table.board)


async def test_they_are_asked_at_the_next_table_that_has_fate_dice(world):
    await set_up(world, STORY_ONLY)
    await join(world, world.ana, name="Ana")
    there = world.guild.create_text_channel("second")
    joined = await world.press(
        world.ana, await world.do(world.gm, "session start", at=there), "Join"
    )
    assert labels(joined.followups[0]) == ["Finish character"]
    await world.refused(world.run(world.ana, "fate spend", at=there), "Ana's level")


async def test_a_form_from_before_fate_dice_were_on_gives_no_level(world):
    await set_up(world, STORY_ONLY)
    form = await world.press(world.ana, world.board, "Join")
    await world.do(world.gm, "table settings", fate=True)
    assert "(d?)" in text(await world.ana.submit_modal(form, {"name": "Ana"}))


async def test_fumble_is_for_real_dice_unless_a_roll_is_open(table):
    card = await table.press(table.ana, table.board, "Fumble", faces=[7])
    assert "take 7 off" in text(card)
    await table.press(table.gm, card, "Pass")
    roll = await table.do(table.bo, "roll", dice="1d20", faces=[15])
    await table.press(table.gm, table.board, "Fumble", faces=[4])
    assert text(roll).startswith("Bo rolls 11")
    assert await table.pools() == {"Ana": 2, "Bo": 3, "Cy": 3, "GM": 5}


async def test_fumble_asks_before_a_roll_that_has_failed_already(table):
    card = await table.do(table.gm, "roll", dice="1d20 vs 15", faces=[3])
    asked = await table.asked(table.ana.click(table.board, label="Fumble"), "failed already")
    assert "take 7 off" in text(await table.reply(table.ana, asked, "A roll of real", faces=[7]))
    assert text(card).startswith("The GM rolls 3")


async def test_fumble_asks_when_a_newer_roll_is_in_a_thread(table):
    await table.do(table.bo, "roll", dice="1d20", faces=[15])
    card = await table.do(table.ana, "roll", dice="1d20", at=await table.thread("Cave"), faces=[18])
    asked = await table.asked(table.gm.click(table.board, label="Fumble"), "another channel")
    await table.reply(table.gm, asked, "#2", faces=[4])
    assert text(card).startswith("Ana rolls 14")


async def test_heal_asks_which_of_a_players_two_characters(table):
    await table.do(table.gm, "character create", name="Dee", player=table.ana)
    asked = await table.asked(table.ana.click(table.board, label="Heal"), "Who spends")
    assert "Dee heals 5" in text(await table.reply(table.ana, asked, "Dee", faces=[5]))
    await table.do(table.gm, "gm adjust", to="Ana", pool="fate", change=-3)
    assert "Dee heals 4" in text(await table.press(table.ana, table.board, "Heal", faces=[4]))


async def test_spaces_around_a_name_in_a_form_are_nothing(table):
    form = await table.press(table.gm, table.board, "Heal")
    await table.refused(table.gm.submit_modal(form, {"npc": " "}))
    form = await table.press(table.gm, table.board, "Heal")
    assert "Ogre heals" in text(await table.gm.submit_modal(form, {"npc": "Ogre "}))


async def test_heal_is_one_press_unless_someone_else_is_known_to_be_hurt(table):
    assert "7" in text(await table.press(table.ana, table.board, "Heal", faces=[7]))
    await table.do(table.bo, "sheet edit", max_hp=20)
    await table.do(table.bo, "hp", change="-9")
    asked = await table.asked(table.ana.click(table.board, label="Heal"), "Whom")
    await table.reply(table.ana, asked, "Bo", faces=[5])
    assert "16/20" in text(table.board) and (await table.pools())["Ana"] == 1


async def test_heal_in_a_battle_asks_for_the_round_and_only_once_a_round(table):
    await table.do(table.gm, "battle start")
    asked = await table.asked(table.ana.click(table.board, label="Heal"), "whole round")
    await table.reply(table.ana, asked, "Heal", faces=[5])
    await table.refused(table.ana.click(table.board, label="Heal"), "once per round")


async def test_a_gm_names_the_npc_to_heal(table):
    form = await table.press(table.gm, table.board, "Heal")
    assert "Ogre" in text(await table.gm.submit_modal(form, {"npc": "Ogre"}))
    assert (await table.pools())["GM"] == 5
    form = await table.press(table.gm, table.board, "Heal")
    await table.refused(table.gm.submit_modal(form, {"npc": "Ana"}))


async def test_the_board_says_what_its_dice_are_for_and_shrinks_for_a_crowd(table):
    assert "in place of a roll" in text(table.board) and "raise your roll" in text(table.board)
    for number in range(6):
        await table.do(table.member(f"P{number}"), "character create", name=f"Extra {number}")
    assert "Ana · 3 fate (d20) · 6 Story\n" in text(table.board)
