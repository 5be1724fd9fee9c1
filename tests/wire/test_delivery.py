"""A player finds the result of what they paid for, however the answer fares."""

import asyncio
import re

import pytest

from tests.wire import slow_disk, unhurried
from tests.wire.discord_server import until
from tests.wire.interactions import FILLER
from tests.wire.process import BotProcess
from tests.wire.tables import Table, accepted, query, stored_interactions

# Real dice cannot give this total, so it picks out the card that a test paid for.
TOTAL = "731"


def cards_showing(table, text):
    # As a whole word, since an id in a link may hold any digits.
    return [m for m in table.channel.shown if re.search(rf"\b{text}\b", m.text)]


@pytest.mark.parametrize(
    ("fault", "is_late"),
    [
        pytest.param({"status": 429, "times": 2}, False, id="brief 429s"),
        pytest.param({"status": 429, "times": 5}, False, id="429s until the retries run out"),
        pytest.param({"status": 502}, False, id="a 502"),
        pytest.param({"status": 502, "applied": True}, False, id="a 502 after the answer arrived"),
        pytest.param({"status": 429}, True, id="a 429 past the deadline"),
        pytest.param(None, True, id="an expired interaction"),
    ],
)
async def test_a_paid_result_is_shown_once_and_is_in_history(discord, bot, table, fault, is_late):
    spend = table.ana.slash("fate spend", total=int(TOTAL))
    if fault:
        discord.rest.fail(f"{spend.token}/callback", **fault)
    if is_late:
        spend.expire()
    card = await accepted(spend)

    assert "Ana added" in (await table.ana.slash("history")).reply.text
    assert (await table.pools())["Ana"] == 2
    # Stopping waits for any retry that is still under way.
    assert await bot.stop() == 0
    assert cards_showing(table, TOTAL) == [card]


async def test_an_expired_secret_or_refusal_is_not_posted(bot, table):
    before = list(table.channel.messages)
    table.ana.slash("fate spend", dice=4).expire()
    secret = table.gm.slash("roll", dice=f"d20+{TOTAL}", label="Ambush", secret=True).expire()
    await until(lambda: secret.id in stored_interactions(bot.database))
    assert await bot.stop() == 0

    shown = [m for word in (TOTAL, "Ambush", "Ana") for m in cards_showing(table, word)]
    assert set(shown) <= set(before)


@pytest.mark.parametrize("constants", [{}, {unhurried.DEFERRAL: 0}], ids=["at once", "deferred"])
async def test_an_award_from_the_menu_is_shown_to_the_table(table):
    menu = (await table.gm.click(table.board, "Award")).reply

    assert menu.private
    assert "Ana" in (await accepted(table.gm.pick(menu, "Ana"))).text
    assert (await table.pools())["Ana"] == 4


async def test_a_slow_disk_is_deferred_with_the_right_visibility(discord, tmp_path):
    async with BotProcess(discord, tmp_path, command=slow_disk.COMMAND) as bot:
        table = await Table.gather(discord).start()
        card = await accepted(table.ana.slash("roll", dice="d20", label="Climb"))
        # The bot learns which message is the card only after Discord has taken it.
        await until(
            lambda: query(bot.database, f"SELECT id FROM rolls WHERE card LIKE '%{card.id}%'")
        )
        with slow_disk.stalled(tmp_path):
            waiting = [
                click := table.ana.click(card, "Add fate die"),
                spend := table.ana.slash("fate spend", total=int(TOTAL)),
                secret := table.gm.slash("roll", dice="d20", label="Ambush", secret=True),
                refusal := table.ana.slash("fate spend", dice=4),
                refused_click := table.gm.click(card, "Add fate die"),
            ]
            await until(lambda: all(interaction.callback for interaction in waiting))
            assert click.deferred and spend.deferred and secret.deferred
        await asyncio.gather(*(interaction.wait() for interaction in waiting))

        assert not spend.reply.private and TOTAL in spend.reply.text
        assert secret.reply.private and "Ambush" in secret.reply.text
        assert not cards_showing(table, "Ambush")
        assert refusal.reply.private and refused_click.reply.private
        assert card.edits and "Climb" in card.text
        assert (await table.pools())["Ana"] == 1
        assert await bot.stop() == 0

    placeholders = [each.original for each in waiting if not each.original.deleted]
    assert not [m for m in placeholders if m.loading or m.text == FILLER]
