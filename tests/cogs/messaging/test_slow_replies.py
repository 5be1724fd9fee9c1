"""Replies that come late, or that Discord turns away, still reach the right people."""

import asyncio

import pytest

from bot.store.writer import Writer
from cogs.messaging import delivery
from tests.support.cards import text
from tests.support.channels import seen_by


def was_deferred(world):
    callbacks = [each for each in world.env.http_requests if each.path.endswith("/callback")]
    return callbacks[-1].json["type"] == 5


async def test_a_late_public_reply_follows_its_private_placeholder_and_becomes_the_card(slow):
    roll = await slow.do(slow.ana, "roll", dice="1d20", faces=[11])
    (card,) = roll.followups
    assert was_deferred(slow) and roll.response is None and not card.ephemeral
    await slow.do(slow.ana, "fate spend", faces=[6])
    assert text(card).startswith("Ana rolls 17\n")


async def test_a_late_refusal_stays_private(slow):
    await slow.run(slow.ana, "fate spend", dice=9)
    assert was_deferred(slow)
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
    (roll,) = (await slow.do(slow.ana, "roll", dice="1d20", faces=[11])).followups
    card = text(roll)
    result = await slow.bo.click(roll, label="Add fate die")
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
    assert "with 2 fate dice" in text(await table.do(table.ana, "fate spend"))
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


async def test_a_request_that_outlasts_the_wait_is_deferred(table, monkeypatch):
    acknowledge, run = delivery.Delivery._acknowledge, table.env.bot.desk.referee.run
    deferred = asyncio.Event()

    async def acknowledge_and_tell(self):
        deferred.set()
        return await acknowledge(self)

    async def run_once_deferred(caller, request):
        await table.env.external_wait(deferred.wait(), reason="the deferral")
        return await run(caller, request)

    monkeypatch.setattr(delivery, "DEFER_AFTER_SECONDS", 1.5)
    monkeypatch.setattr(delivery.Delivery, "_acknowledge", acknowledge_and_tell)
    monkeypatch.setattr(table.env.bot.desk.referee, "run", run_once_deferred)
    await table.run(table.ana, "roll", dice="1d20+700", faces=[11])
    await table.env.advance_time(2)
    assert was_deferred(table) and "711" in seen_by(table, table.bo)


@pytest.mark.parametrize("landed", [False, True])
async def test_a_reply_whose_request_hangs_shows_once_within_seconds(table, monkeypatch, landed):
    respond = delivery.respond

    async def hang(*args, **kwargs):
        if landed:
            await respond(*args, **kwargs)
        await table.env.external_wait(asyncio.Event().wait(), reason="a request that hangs")

    monkeypatch.setattr(delivery, "REPLY_SECONDS", 600)
    monkeypatch.setattr(delivery, "respond", hang)
    await table.run(table.ana, "fate spend", total=700, faces=[11])
    await table.env.advance_time(601)
    assert seen_by(table, table.bo).count("711") == 1
