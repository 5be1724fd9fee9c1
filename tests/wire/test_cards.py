"""Cards end up true where Discord limits the edits of old messages."""

import asyncio
import re

import pytest

from tests.wire.discord_server import until
from tests.wire.interactions import TOKEN_SECONDS
from tests.wire.rate_limits import TOO_MANY_OLD_EDITS, counts_globally
from tests.wire.tables import open_tables


@pytest.mark.parametrize(
    ("times", "via"),
    [
        pytest.param(4, True, id="discord.py's last try passes"),
        pytest.param(5, True, id="its tries run out"),
        pytest.param(1, False, id="it does not try again"),
    ],
)
async def test_the_board_ends_up_true_after_too_many_edits(discord, bot, table, times, via):
    board = table.board
    await until(lambda: board.pinned and "Ana" in board.text)
    # An hour on, no token is left to edit the board with.
    for interaction in discord.rest.interactions.values():
        interaction.expire()

    discord.rest.limit_old_edits(table.channel, times=times, via=via)
    await table.award(70)

    await until(lambda: re.search(r"Ana.*\b73\b", board.text, re.DOTALL))
    assert [c.status for c in discord.rest.calls if c.code == TOO_MANY_OLD_EDITS] == [429] * times
    assert "Traceback" not in bot.log


async def test_a_token_that_discord_has_retired_early_is_tried_once(discord, bot, table):
    board = table.board
    await until(lambda: board.pinned and "Ana" in board.text)
    discord.pass_time(TOKEN_SECONDS)

    for dice, held in ((70, 73), (10, 83)):
        await table.award(dice)
        await until(lambda held=held: re.search(rf"Ana.*\b{held}\b", board.text, re.DOTALL))
    assert [call.code for call in discord.rest.calls if call.status >= 400] == [50027]


async def test_a_reply_posted_in_the_channel_is_not_edited_by_its_token(discord, bot, table):
    discord.rest.fail("/callback", 400)
    card = (await table.ana.slash("roll", dice="70")).reply
    before = card.text

    await table.ana.slash("fate spend")

    await until(lambda: card.text != before)
    assert [call.path for call in discord.rest.calls if call.status == 404] == []


async def test_a_burst_at_many_tables_is_corrected_within_the_limits(discord, bot):
    tables = await open_tables(discord, 20)
    for _ in range(8):
        await asyncio.gather(*(table.award(10) for table in tables))

    await until(lambda: all(re.search(r"Ana.*\b83\b", t.board.text, re.DOTALL) for t in tables))
    assert not [call for call in discord.rest.calls if call.status == 429]
    edits = [call.path for call in discord.rest.calls if call.method == "PATCH"]
    assert edits and not any(map(counts_globally, edits))
