"""No text within the limits makes reading a roll slow. Calls are counted, as times vary."""

import cProfile

import pytest

from bot.model import limits
from tests.support.sheet_imports import bring_in
from tests.support.sheet_portfolios import character, herolab_xml, weapon

# A plain roll makes about 5,000, with the simulated server's.
MOST_CALLS = 40_000
PIECES = ["k a;", "k,", "k +1;", "blade +1;", "k a ", "on b ", "secret a "]


async def calls_made(action):
    with cProfile.Profile() as profile:
        await action
    return sum(each.callcount for each in profile.getstats())


@pytest.mark.parametrize("suggests", [False, True])
async def test_a_long_list_of_like_names_is_cheap(table, suggests):
    weapons = [weapon(f"k a{n} blade", "+5", "1d8") for n in range(limits.NAMED_ROLLS)]
    await bring_in(table, table.ana, herolab_xml(character("Ana", melee=weapons, ranged=[])))
    for piece in PIECES:
        dice = (piece * limits.TEXT_LENGTH)[: limits.TEXT_LENGTH - 1]
        if suggests:
            action = table.ana.autocomplete(table.channel, "roll", "dice", dice)
        else:
            action = table.run(table.ana, "roll", dice=dice)
        assert await calls_made(action) < MOST_CALLS, piece
