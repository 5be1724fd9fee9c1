"""An edit goes by a token while one lasts, or by a press's answer, and only then by the channel."""

import logging

import pytest

from bot.model.records import Member
from bot.play.engine.caller import Caller
from bot.play.fate import awards
from cogs.live_cards import corrector, keeper
from cogs.messaging import tokens
from cogs.messaging.delivery import Delivery
from tests.support.cards import edits, labels, text
from tests.support.fights import arm

MINUTE = 60


async def board_is_true(table):
    shown = text(table.board)
    return shown == text(await table.do(table.gm, "session board"))


@pytest.mark.parametrize(("minutes", "route"), [(14, "webhooks"), (15, "channels")])
async def test_a_token_is_used_while_it_lasts_and_never_after(table, minutes, route):
    card = await table.do(table.ana, "roll", dice="1d20", target=15, faces=[10])
    await table.env.advance_time(minutes * MINUTE)
    with edits(table) as routes:
        await table.do(table.ana, "fate spend", faces=[7])
    assert routes == [route, route]
    assert "17" in text(card) and await board_is_true(table)


async def test_a_press_on_an_old_board_corrects_it_and_renews_its_token(table):
    await table.env.advance_time(20 * MINUTE)
    with edits(table) as routes:
        pressed = await table.press(table.ana, table.board, "Story 1d4")
    (story,) = pressed.followups
    assert routes == [] and "Ana" in text(story) and not story.ephemeral

    await table.env.advance_time(14 * MINUTE)
    with edits(table) as routes:
        await table.do(table.gm, "fate award", to="Bo")
    assert routes == ["webhooks"] and await board_is_true(table)


async def test_a_press_on_a_board_with_a_token_is_answered_first(table):
    pressed = await table.press(table.ana, table.board, "Story 1d4")
    assert pressed.response.id != table.board.id and not pressed.followups
    assert await board_is_true(table)


async def test_a_press_that_corrects_the_board_keeps_the_invitation_above_it(table):
    table.env.backend.edit_message(table.channel.id, table.board.id, {"content": "Press Join."})
    await table.restart()
    await table.press(table.ana, table.board, "Story 1d4")
    assert text(table.board).startswith("Press Join.")


async def test_a_press_renews_the_token_of_an_old_roll(table):
    card = await table.do(table.ana, "roll", dice="1d20", target=19, faces=[10])
    await table.env.advance_time(20 * MINUTE)
    await table.press(table.ana, card, "Add fate die", faces=[2])
    with edits(table) as routes:
        await table.do(table.ana, "fate spend", faces=[5])
    assert sorted(routes) == ["channels", "webhooks"] and "17" in text(card)


async def test_rolls_and_hits_on_monsters_leave_the_board_alone(table):
    await arm(table)
    await table.do(table.gm, "monster add", name="Goblin", ac=10, max_hp=50)
    await table.do(table.gm, "battle start", combatants="Goblin")
    await table.do(table.ana, "roll", dice="longsword", on="Goblin", faces=[15, 3])
    await table.restart()
    before = len(table.env.http_requests)
    await table.do(table.bo, "roll", dice="1d20")
    await table.do(table.ana, "roll", dice="longsword", on="Goblin", faces=[15, 3])
    assert not [r for r in table.env.http_requests[before:] if str(table.board.id) in r.path]
    assert await board_is_true(table)


async def test_the_boards_undo_asks_first_when_the_latest_action_is_a_roll(table):
    card = await table.do(table.ana, "roll", dice="1d20", label="Climb")
    asked = await table.press(table.gm, table.board, "Undo")
    assert asked.response.ephemeral and "Climb" in text(asked) and labels(card)
    await table.press(table.gm, asked, "Undo it")
    assert not labels(card)


@pytest.mark.parametrize(("status", "code"), [(401, 50027), (404, 10015), (404, 10008)])
async def test_a_refused_token_is_tried_once_and_the_channel_takes_over(table, status, code):
    table.env.inject_error("PATCH", "/webhooks/*", status=status, code=code, times=None)
    with edits(table) as routes:
        for _ in range(2):
            await table.do(table.gm, "fate award", to="Ana")
    assert routes == ["webhooks", "channels", "channels"] and await board_is_true(table)


async def test_a_token_outlasts_a_passing_fault(table, monkeypatch):
    monkeypatch.setattr(corrector, "RETRY_SECONDS", (0,))
    table.env.inject_error("PATCH", "/webhooks/*", status=503, code=0)
    with edits(table) as routes:
        await table.do(table.gm, "fate award", to="Ana")
    assert routes == ["webhooks", "webhooks"] and await board_is_true(table)


@pytest.fixture
def most_live(request, monkeypatch):
    """Name it before `table`, as the bot reads it when it starts."""
    monkeypatch.setattr(tokens, "MOST_LIVE", request.param)


@pytest.mark.parametrize("most_live", [4], indirect=True)
async def test_finished_rolls_do_not_push_out_the_boards_token(most_live, table):
    for _ in range(10):
        await table.do(table.ana, "roll", dice="1d20")
    with edits(table) as routes:
        await table.do(table.gm, "fate award", to="Bo")
    assert set(routes) == {"webhooks"}


@pytest.mark.parametrize("most_live", [2], indirect=True)
async def test_past_the_most_tokens_the_longest_unused_gives_way(most_live, table):
    for player in (table.ana, table.bo):
        await table.do(player, "roll", dice="1d20")
    with edits(table) as routes:
        await table.do(table.gm, "fate award", to="Cy")
    assert routes == ["channels"] and await board_is_true(table)


async def test_no_token_is_stored_or_logged(table, caplog):
    caplog.set_level(logging.DEBUG, "cogs")
    caplog.set_level(logging.DEBUG, "bot")
    await table.do(table.ana, "roll", dice="1d20")
    table.env.inject_error("PATCH", "/webhooks/*", status=401, code=50027)
    await table.do(table.ana, "fate spend")
    used = {r.path.split("/")[3] for r in table.env.http_requests if "/webhooks/" in r.path}
    stored = b"".join(file.read_bytes() for file in table.path.parent.glob(f"{table.path.name}*"))
    assert used and stored and "50027" in caplog.text
    assert not [token for token in used if token in caplog.text or token.encode() in stored]


async def test_a_press_that_fails_to_correct_the_board_posts_no_second_one(table):
    await table.restart()
    before = len(table.channel.history())
    table.env.inject_error("POST", "/interactions/*/callback", status=404, code=10062)
    await table.ana.click(table.board, label="Story 1d4")
    (story,) = table.channel.history()[before:]
    assert "Story roll" in text(story) and await board_is_true(table)


@pytest.mark.parametrize(("dice", "by_press"), [("d20", False), ("d20", True), ("2x d20", False)])
async def test_a_die_gained_while_a_roll_is_being_sent_can_be_added(
    table, monkeypatch, dice, by_press
):
    await table.do(table.ana, "fate spend", dice=2 if by_press else 3)
    card = by_press and await table.do(table.ana, "roll", dice="1d20")
    send, desk = Delivery.send, table.env.bot.desk

    async def overtaken(delivery, reply):
        monkeypatch.setattr(Delivery, "send", send)
        gm = Caller(table.guild.id, Member(str(table.gm.id), "Gail"), places=(table.channel.id,))
        await desk.referee.run(gm, awards.award("Ana"))
        return await send(delivery, reply)

    monkeypatch.setattr(Delivery, "send", overtaken)
    if by_press:
        await table.press(table.ana, card, "Add fate die")
    else:
        card = await table.do(table.ana, "roll", dice=dice)
    assert (await table.pools())["Ana"] == 1 and "Add fate die" in labels(card)


async def test_a_card_whose_lines_span_many_slices_is_edited_once(table, monkeypatch):
    monkeypatch.setattr(keeper, "_STEPS_AT_ONCE", 1)
    card = await table.do(table.ana, "roll", dice="20x d20")
    with edits(table) as routes:
        await table.do(table.ana, "roll", dice="d20")
    assert routes == ["webhooks"] and not labels(card)
