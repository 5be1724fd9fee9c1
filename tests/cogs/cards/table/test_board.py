"""The board: what it shows, its buttons, its pin, and what happens when Discord says no."""

import discord
import pytest

from tests.support.cards import labels, picks, raw_text, text


def pinned(channel):
    return [message.id for message in channel.pinned_messages()]


async def test_it_shows_every_pool_die_size_round_and_bonus(table):
    await table.do(table.gm, "npc add", name="Vex", level=16, alignment="LE")
    await table.do(table.ana, "story", dice=2)
    await table.do(table.gm, "battle start")
    await table.do(table.bo, "fate ac", faces=[4])
    await table.do(table.gm, "fate ac", npc="Goblin", faces=[9])
    await table.do(table.gm, "battle round")
    for line in (
        "The GM · party level 7\n5 fate dice (d10)",
        "round 2 · Goblin AC +9",
        "Ana\n3 fate dice (d20) · 4 Story Dice",
        "Bo · AC +4\n2 fate dice (d10) · 6 Story Dice",
        "Cy\n3 fate dice (d8)",
        "Vex (NPC)\n3 fate dice (d6)",
    ):
        assert line in text(table.board)
    await table.do(table.gm, "battle end")
    assert "AC +" not in text(table.board) and "round" not in text(table.board)


async def test_it_follows_a_level_change_made_in_another_channel(table):
    lobby = table.guild.create_text_channel("lobby")
    await table.do(table.ana, "character edit", at=lobby, character="Ana", level=17)
    assert "Ana\n3 fate dice (d6)" in text(table.board)
    assert "party level 12\n6 fate dice (d8)" in text(table.board)


@pytest.mark.parametrize(
    ("off", "gone", "kept"), [("story", "Story", "Fate"), ("fate", "Fate", "Story")]
)
async def test_a_system_that_is_off_leaves_the_board(table, off, gone, kept):
    await table.do(table.gm, "table settings", **{off: False})
    shown = text(table.board) + " ".join(labels(table.board))
    assert gone.lower() not in shown.lower() and kept in shown


@pytest.mark.parametrize("dice", [1, 2, 3])
async def test_story_buttons(table, dice):
    card = await table.press(table.bo, table.board, f"Story {dice}d4", faces=[3] * dice)
    assert card.response.id != table.board.id and "mostly a success" in text(card)
    assert (await table.pools("story_dice"))["Bo"] == 6 - dice


async def test_a_statement_is_picked_from_a_menu(table):
    menu = await table.press(table.ana, table.board, "With a statement")
    table.dice.script(1, 1, 4)
    card = await table.ana.select(menu.response, ["2:Never forgets a face"])
    assert "Free die: 4, for “Never forgets a face”" in text(card)
    assert (await table.pools("story_dice"))["Ana"] == 4
    await table.refused(table.bo.click(table.board, label="With a statement"), "no statements")


async def test_spend_goes_on_the_open_roll(table):
    roll = await table.do(table.ana, "roll", dice="1d20", target=15, faces=[10])
    await table.press(table.ana, table.board, "Spend fate die", faces=[5])
    assert text(roll).startswith("Ana rolls 15: success")
    assert "Ana\n2 fate dice" in text(table.board)


@pytest.mark.parametrize(
    ("chosen", "pools"),
    [(["Ana", "Cy"], [4, 3, 4, 8]), (["Everyone seated", "Bo"], [4, 4, 4, 9])],
)
async def test_award_then_undo(table, chosen, pools):
    menu = await table.press(table.gm, table.board, "Award")
    award = await table.gm.select(menu.response, [picks(menu)[name] for name in chosen])
    assert menu.response.ephemeral and not award.response.ephemeral
    assert list((await table.pools()).values()) == pools
    await table.press(table.gm, table.board, "Undo")
    assert list((await table.pools()).values()) == [3, 3, 3, 6]


@pytest.mark.parametrize("label", ["Award", "Undo"])
async def test_the_gms_buttons_refuse_players(table, label):
    await table.refused(table.ana.click(table.board, label=label), "Only a GM")


@pytest.mark.parametrize("label", ["Story 1d4", "With a statement", "Spend fate die", "Leave"])
async def test_players_buttons_send_an_onlooker_to_join(table, label):
    await table.refused(table.member("Dee").click(table.board, label=label), "Join")


async def test_leave_and_join(table):
    await table.press(table.bo, table.board, "Leave")
    assert "Bo\n" not in text(table.board)
    await table.press(table.bo, table.board, "Join")
    dee = table.member("Dee")
    form = await table.press(dee, table.board, "Join")
    await dee.submit_modal(form, {"name": "Di", "level": "6", "alignment": ["LG"]})
    assert "Bo\n3 fate dice" in text(table.board) and "Di\n3 fate dice (d10)" in text(table.board)


async def test_undo_on_a_board_that_is_behind_asks_first(table):
    await table.restart()  # Its interaction's token is gone, so only the channel can edit it.
    table.env.inject_error("PATCH", "/channels/*/messages/*", status=429, code=30046, times=None)
    await table.do(table.ana, "fate spend", faces=[7])
    question = await table.press(table.gm, table.board, "Undo")
    assert question.response.ephemeral and "Ana added 7" in text(question)
    assert (await table.pools())["Ana"] == 2
    stale = table.frozen(question)
    (notice,) = (await table.press(table.gm, question, "Undo it")).followups
    assert (await table.pools())["Ana"] == 3 and not labels(question)
    assert not notice.ephemeral and "Gail undid this:\n~~Ana added 7" in text(notice)
    await table.refused(table.gm.click(stale, label="Undo it"), "already")


async def test_a_plain_roll_changes_nothing_that_it_shows(table):
    before = raw_text(table.board), labels(table.board)
    await table.do(table.ana, "roll", dice="1d20")
    assert (raw_text(table.board), labels(table.board)) == before


async def test_a_row_says_what_it_counts_and_fits_a_phone(table):
    await table.do(table.gm, "fate award", to="Ana", dice=9)
    assert "Ana\n12 fate dice (d20) · 6 Story Dice\n" in text(table.board)
    await table.do(table.gm, "table settings", fate=False)
    assert "Ana\n6 Story Dice\n" in text(table.board)


async def test_how_to_play_is_private_and_leaves_the_board_alone(table):
    before = text(table.board)
    screen = await table.press(table.member("Dee"), table.board, "How to play")
    assert screen.response.ephemeral and text(screen).startswith("Storyfate for players")
    assert text(table.board) == before


async def test_an_ended_board_has_no_buttons_and_an_old_one_explains_itself(table):
    stale = table.frozen(table.board)
    await table.do(table.gm, "session end")
    assert not labels(table.board)
    await table.refused(table.ana.click(stale, label="Join"), "has ended")


async def test_only_the_running_sessions_board_is_pinned(table):
    assert pinned(table.channel) == [table.board.id]
    await table.do(table.gm, "session end")
    assert pinned(table.channel) == [] and "has ended" in text(table.board)
    await table.do(table.gm, "gm undo")
    assert pinned(table.channel) == [table.board.id] and "Ana\n3 fate" in text(table.board)
    await table.do(table.gm, "session end")
    await table.do(table.gm, "session start")
    await table.do(table.gm, "gm undo")
    assert pinned(table.channel) == []


async def test_a_fresh_board_takes_over_the_pin_and_the_edits(table):
    thread = await table.thread("Scene")
    fresh = (await table.do(table.ana, "session board", at=thread)).response
    await table.do(table.ana, "fate spend")
    assert (pinned(table.channel), pinned(thread)) == ([], [fresh.id])
    assert "Ana\n2 fate dice" in text(fresh)
    assert f"{thread.id}/{fresh.id}" in text(table.board) and not labels(table.board)


async def test_there_is_no_board_between_sessions(table):
    await table.do(table.gm, "session end")
    await table.refused(table.run(table.ana, "session board"), "/session start")


@pytest.mark.parametrize("known_beforehand", [True, False])
async def test_the_gm_is_told_once_that_pinning_is_not_allowed(world, known_beforehand):
    if known_beforehand:
        denied = {world.guild.me: discord.PermissionOverwrite(pin_messages=False)}
        world.channel = world.guild.create_text_channel("no-pins", overwrites=denied)
    else:
        world.env.inject_error("PUT", "*/pins/*", status=403, code=50013, times=None)
    (warning,) = (await world.do(world.gm, "session start")).followups
    assert warning.ephemeral and "Pin Messages" in text(warning)
    await world.restart()
    assert not (await world.do(world.gm, "session board")).followups


@pytest.mark.parametrize(("status", "code"), [(500, 0), (429, 30046), (400, 50083)])
async def test_a_passing_edit_failure_bothers_nobody_and_the_board_catches_up(table, status, code):
    await table.restart()
    table.env.inject_error("PATCH", f"*/messages/{table.board.id}", status=status, code=code)
    spend = await table.do(table.ana, "fate spend")
    assert not spend.followups and "Ana\n3 fate dice" in text(table.board)
    await table.do(table.bo, "fate spend")
    assert "Ana\n2 fate dice" in text(table.board)


@pytest.mark.parametrize("filler", ["W", "*", "🐉"])
async def test_forty_characters_of_the_longest_names_all_fit(world, filler):
    board = (await world.do(world.gm, "session start", name=filler * 200)).response
    for number in range(10, 50):
        name = f"{number}{filler * 48}"
        await world.do(world.member(f"P{number}"), "character create", name=name)
    await world.do(world.gm, "fate award", to="everyone", dice=100)
    await world.do(world.gm, "battle start")
    menu = await world.press(world.gm, board, "Award")
    shown = text(board)
    assert all(f"{number}{filler * 10}" in shown for number in range(10, 50))
    assert shown.count(" 103 fate (d20)") == 40 and len(picks(menu)) == 41

    def size(words):
        return len(words.encode("utf-16-le")) // 2

    recap = await world.do(world.gm, "session end")
    await world.do(world.gm, "gm undo")
    assert text(board) == shown
    for message in (board, recap.response):
        (embed,) = message.embeds
        assert size(raw_text(message)) <= 6000 and size(embed.description) <= 4096
        assert all(size(field.value) <= 1024 for field in embed.fields)


async def test_an_onlooker_gets_a_private_copy_and_moves_nothing(table):
    copy = await table.do(table.member("Dee"), "session board", at=await table.thread("Aside"))
    assert copy.response.ephemeral and text(copy) == text(table.board)
    await table.do(table.ana, "fate spend")
    assert "Ana\n2 fate dice" in text(table.board)
