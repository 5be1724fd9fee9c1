"""Many commands at once."""

import asyncio
import re

import pytest

from bot.model.limits import COMMAND_BURST
from tests.wire import unhurried
from tests.wire.discord_server import until
from tests.wire.tables import Table, accepted, stored_interactions

WAVE = 50


async def wave(send):
    return await asyncio.gather(*(send().wait() for _ in range(WAVE)))


async def test_200_simultaneous_spends_from_three_dice_give_exactly_three(bot, table):
    spends = [table.ana.slash("fate spend") for _ in range(200)]
    await asyncio.gather(*(spend.wait() for spend in spends))

    paid = {spend.id for spend in spends if not spend.reply.private}
    assert len(paid) == 3
    assert paid == {spend.id for spend in spends} & stored_interactions(bot.database)
    assert (await table.pools())["Ana"] == 0


# With no refill, a slow machine floods as surely as a fast one.
@pytest.mark.parametrize("constants", [{unhurried.REFILL: 1 / unhurried.NEVER}], ids=["no refill"])
async def test_a_burst_passes_and_a_flood_is_slowed_while_others_play(discord, table):
    other = await Table.gather(discord).start()

    def roll():
        return table.ana.slash("roll", dice="d20")

    replies = [sent.reply for _ in range(COMMAND_BURST // WAVE + 1) for sent in await wave(roll)]
    assert not any(reply.private for reply in replies[:1000])
    assert all(reply.private and "Slow down" in reply.text for reply in replies[COMMAND_BURST:])

    flood = asyncio.create_task(wave(roll))
    await accepted(other.ana.slash("fate spend"))
    await accepted(table.gm.slash("fate award", to="Ana"))
    await flood


async def test_board_edits_are_coalesced_and_end_up_current(discord, table):
    board = table.board
    await until(lambda: board.pinned and "Ana" in board.text)

    def shows_every_award(text):
        return re.search(rf"Ana.*\b{4 + WAVE}\b", text, re.DOTALL)

    # By any route: the channel's names the board, and a token's may call it the original.
    with discord.rest.holding(f"PATCH .*/({board.id}|@original)$") as held:
        await table.award(1)
        await until(lambda: held)
        await wave(lambda: table.gm.slash("fate award", to="Ana"))
        sent = len(discord.rest.calls)
    await until(lambda: shows_every_award(board.text))

    # One edit was under way, and the very next caught up with all that came meanwhile.
    following = next(call for call in discord.rest.calls[sent:] if call.method == "PATCH")
    assert len(held) == 1
    assert shows_every_award(following.body["embeds"][0]["description"])
