"""Replies that come late, or that Discord turns away, still reach the right people."""

import asyncio

import pytest

from bot.store.writer import Writer
from cogs.ui import delivery
from tests.harness import text


@pytest.fixture
def slow(table, monkeypatch):
    """Every request takes longer than the bot waits before deferring."""
    referee = table.env.bot.desk.referee
    run = referee.run

    async def run_slowly(caller, request):
        await asyncio.sleep(0.02 if caller.interaction_id else 0)
        return await run(caller, request)

    monkeypatch.setattr(delivery, "DEFER_AFTER_SECONDS", 0.001)
    monkeypatch.setattr(referee, "run", run_slowly)
    return table


def was_deferred(world):
    callbacks = [each for each in world.env.http_requests if each.path.endswith("/callback")]
    return callbacks[-1].json["type"] == 5


def seen_by(world, member):
    return "\n".join(map(text, world.channel.history(viewer=member)))


async def test_a_late_public_reply_fills_its_placeholder_and_becomes_the_card(slow):
    roll = await slow.do(slow.ana, "roll", dice="1d20", faces=[11])
    assert was_deferred(slow) and not roll.response.ephemeral
    await slow.do(slow.ana, "fate spend", faces=[6])
    assert text(roll).startswith("17\n")


async def test_a_late_refusal_stays_private(slow):
    result = await slow.run(slow.ana, "fate spend", dice=9)
    assert was_deferred(slow) and result.response is None
    assert "only 3" in seen_by(slow, slow.ana)
    assert "only 3" not in seen_by(slow, slow.bo)


@pytest.mark.parametrize("how", ["command", "button"])
async def test_a_late_spend_on_a_secret_roll_stays_private(slow, how):
    roll = await slow.do(slow.ana, "roll", dice="1d20+700", secret=True, faces=[11])
    slow.dice.script(6)
    if how == "command":
        await slow.run(slow.ana, "fate spend")
    else:
        await slow.ana.click(roll.response, label="Add fate die")
    assert "717" in seen_by(slow, slow.ana)
    assert "71" not in seen_by(slow, slow.bo)


async def test_a_late_refusal_of_a_press_leaves_the_card_alone(slow):
    roll = await slow.do(slow.ana, "roll", dice="1d20", faces=[11])
    card = text(roll)
    result = await slow.bo.click(roll.response, label="Add fate die")
    assert text(roll) == card
    assert result.followups[0].ephemeral and "Ana's roll" in text(result.followups[0])


async def test_a_late_fumble_still_pings(slow):
    await slow.do(slow.ana, "roll", dice="1d20")
    result = await slow.run(slow.gm, "gm fumble")
    assert [slow.pinged(message) for message in result.followups] == [{slow.ana.id}]


async def test_a_form_that_is_too_late_says_to_try_again(slow):
    result = await slow.member("Newcomer").click(slow.board, label="Join")
    assert result.followups[0].ephemeral and "Try again" in text(result.followups[0])


@pytest.mark.parametrize("secret", [False, True])
async def test_a_reply_that_discord_refuses_is_posted_only_if_public(table, secret):
    table.env.inject_error("POST", "/interactions/*/callback", status=404, code=10062)
    await table.run(table.ana, "roll", dice="1d20+700", secret=secret, faces=[11])
    assert ("711" in seen_by(table, table.bo)) != secret
    assert "711" in text(await table.do(table.ana, "history"))


async def test_closing_finishes_what_was_accepted_and_refuses_the_rest(table, monkeypatch):
    commit, closing = Writer.commit, []

    async def close_first(writer, writes):
        if not closing:
            closing.append(asyncio.create_task(table.env.bot.desk.close()))
            for _ in range(20):
                await asyncio.sleep(0)
            assert not closing[0].done()
        await commit(writer, writes)

    monkeypatch.setattr(Writer, "commit", close_first)
    assert "2 fate dice left" in text(await table.do(table.ana, "fate spend"))
    assert closing[0].done()
    await table.refused(table.run(table.ana, "fate spend"), "restarting")


async def test_a_private_reply_survives_a_dropped_connection(table, monkeypatch):
    respond, faults = delivery.respond, [ConnectionResetError()]

    async def drop_once(*args, **kwargs):
        if faults:
            raise faults.pop()
        return await respond(*args, **kwargs)

    monkeypatch.setattr(delivery, "respond", drop_once)
    assert "711" in text(await table.do(table.ana, "roll", dice="d20+709", secret=True))


async def test_a_private_reply_survives_a_defer_whose_answer_was_lost(slow, monkeypatch):
    acknowledge = delivery.Delivery._acknowledge

    async def lose_the_answer(self):
        return not await acknowledge(self)

    monkeypatch.setattr(delivery.Delivery, "_acknowledge", lose_the_answer)
    await slow.run(slow.ana, "roll", dice="d20+709", secret=True)
    assert "711" in seen_by(slow, slow.ana) and "711" not in seen_by(slow, slow.bo)
