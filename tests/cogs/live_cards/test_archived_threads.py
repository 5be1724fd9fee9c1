"""An archived thread takes no edits: the board moves to where play is, and other cards wait."""

import pytest

from tests.support.cards import labels, text
from tests.support.durations import HOUR
from tests.support.real_discord import real_discord  # noqa: F401
from tests.support.servers import second_table


@pytest.fixture
async def scene(table):
    """A thread that has the board, and a roll of Ana's."""
    thread = await table.thread("Scene")
    table.board = (await table.do(table.gm, "session board", at=thread)).response
    table.card = await table.do(table.ana, "roll", at=thread, dice="d20", label="Climb", faces=[9])
    return thread


def boards(place):
    return [message for message in place.history() if "Join" in labels(message)]


@pytest.mark.parametrize("locked", [False, True])
@pytest.mark.parametrize("since", ["just now", "an hour", "a restart", "unheard"])
async def test_the_board_moves_once_and_the_thread_is_left_alone(
    table, discord, scene, locked, since
):
    await discord.archive(scene, locked=locked, heard=since != "unheard")
    if since == "a restart":
        await table.restart()
    elif since == "an hour":
        await table.env.advance_time(HOUR)
    await table.do(table.ana, "fate spend", roll="1", faces=[1])
    (board,) = boards(table.channel)
    assert "Ana\n2 fate dice" in text(board) and board.pinned
    refused = len(discord.refused)
    assert refused <= (2 if since in ("a restart", "unheard") else 0)

    for _ in range(2):
        await table.do(table.ana, "fate spend", roll="1", faces=[1])
    (board,) = boards(table.channel)
    assert "Ana\n0 fate dice" in text(board)
    await table.do(table.gm, "session end")
    assert len(discord.refused) == refused and not boards(table.channel)


@pytest.mark.parametrize("heard", [True, False])
async def test_cards_catch_up_when_their_thread_is_reopened(table, discord, scene, heard):
    await discord.archive(scene, heard=heard)
    await table.do(table.ana, "fate spend", roll="1", faces=[5])
    assert "rolls 9" in text(table.card)
    await discord.reopen(scene, heard=heard)
    if not heard:
        await table.do(table.bo, "history", at=scene)
    assert "rolls 14" in text(table.card)
    assert "moved" in text(table.board) and not table.board.message.pinned


@pytest.mark.parametrize("shut_out_by", ["a hidden channel", "having only the commands"])
async def test_the_board_moves_to_where_the_bot_cannot_post(table, discord, shut_out_by):
    scene = await table.thread("Scene")
    annex = table.guild.create_text_channel("annex")
    await table.do(table.gm, "table link", channel=annex)
    await (discord.hide(annex) if "hidden" in shut_out_by else discord.keep_only_commands())
    await table.do(table.gm, "session board", at=scene)
    await discord.archive(scene, heard=False)
    for _ in range(2):
        await table.do(table.gm, "fate award", to="Ana", at=annex)
    (board,) = boards(annex)
    assert "Ana\n5 fate dice" in text(board)


async def test_the_board_does_not_move_to_another_table(table, discord, scene):
    elsewhere = (await second_table(table, table.ana)).channel
    await discord.archive(scene)
    before = len(boards(elsewhere))
    await table.do(table.ana, "character edit", at=elsewhere, character="Ana", level=4)
    assert len(boards(elsewhere)) == before and not boards(table.channel)
    await table.do(table.gm, "fate award", to="Bo")
    assert len(boards(table.channel)) == 1


async def test_a_secret_does_not_move_the_board(table, discord, scene):
    await discord.archive(scene)
    await table.do(table.gm, "npc add", name="Vex", level=3, alignment="CE", hidden=True)
    assert not boards(table.channel)


async def test_asking_for_the_board_posts_just_one(table, discord, scene):
    await discord.archive(scene, heard=False)
    await table.do(table.gm, "session board")
    assert len(boards(table.channel)) == 1


async def test_a_battle_in_an_archived_thread_sends_no_failing_edits(table, discord, scene):
    await table.do(table.gm, "sheet edit", who="Bo", max_hp=20)
    battle = await table.do(table.gm, "battle start", at=scene)
    await discord.archive(scene)
    for _ in range(3):
        await table.do(table.bo, "hp", change="-2")
    assert not discord.refused
    await discord.reopen(scene)
    assert "14/20" in text(battle)
