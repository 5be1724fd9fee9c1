"""Cards end up true where Discord limits the edits of old messages."""

import re

import pytest

from tests.wire.discord_server import until
from tests.wire.rest import TOO_MANY_OLD_EDITS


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
