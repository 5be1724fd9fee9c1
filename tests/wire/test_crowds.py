"""Many commands at once."""

import asyncio
import re

from tests.wire.discord_server import until
from tests.wire.tables import Table, accepted, stored_interactions

# Few enough that a slow machine still answers each one within Discord's deadline.
WAVE = 50
LARGEST_FLOOD = 20_000


async def wave(send):
    return await asyncio.gather(*(send().wait() for _ in range(WAVE)))


async def test_200_simultaneous_spends_from_three_dice_give_exactly_three(bot, table):
    spends = [table.ana.slash("fate spend") for _ in range(200)]
    await asyncio.gather(*(spend.wait() for spend in spends))

    paid = {spend.id for spend in spends if not spend.reply.private}
    assert len(paid) == 3
    assert paid == {spend.id for spend in spends} & stored_interactions(bot.database)
    assert (await table.pools())["Ana"] == 0


async def test_a_burst_passes_and_a_flood_is_slowed_while_others_play(discord, table):
    other = await Table.gather(discord).start()

    def roll():
        return table.ana.slash("roll", dice="d20")

    for _ in range(1000 // WAVE):
        assert not any(sent.reply.private for sent in await wave(roll))

    for _ in range(LARGEST_FLOOD // WAVE):
        if slowed := [sent.reply for sent in await wave(roll) if sent.reply.private]:
            break
    assert slowed, "The flood was never slowed"
    assert "Slow down" in slowed[0].text

    flood = asyncio.create_task(wave(roll))
    await accepted(other.ana.slash("fate spend"))
    await accepted(table.gm.slash("fate award", to="Ana"))
    await flood


async def test_board_edits_are_coalesced_and_end_up_current(discord, table):
    board = table.board
    await until(lambda: board.pinned and "Ana" in board.text)
    before = board.edits

    # Discord takes only about one edit a second in a channel.
    discord.rest.fail(f"PATCH .*/{board.id}", 429, retry_after=1)
    await wave(lambda: table.gm.slash("fate award", to="Ana"))

    await until(lambda: re.search(rf"Ana.*\b{3 + WAVE}\b", board.text, re.DOTALL))
    assert board.edits - before <= WAVE // 2
