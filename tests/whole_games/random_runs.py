"""What the random battles, blows and effects share: how many games are played, and from what seed.

To search further than CI does, give a seed and a number of games. A failure prints its game:

    RANDOM_GAMES=50 RANDOM_GAMES_SEED=7 pytest tests/whole_games/test_random_battles.py
"""

import logging
import os
from collections import Counter
from random import Random

import pytest

from bot.store.admin.audit import audit
from tests.support.harness import open_world
from tests.support.remembered import closed_rolls_checked

GAMES = int(os.environ.get("RANDOM_GAMES", "0"))
SEED = os.environ.get("RANDOM_GAMES_SEED", "0")
# Each move reads the whole export, so several short games cost less than a long one.
MOST_GAMES = 12

each_game = pytest.mark.parametrize("number", range(GAMES or 1))


async def play_until_seen(folder, caplog, name, wanted, play):
    """CI plays until it has seen everything, so a change to the dice cannot hollow it out."""
    random, seen = Random(f"{SEED} {name}"), Counter()
    for attempt in range(1 if GAMES else MOST_GAMES):
        async with open_world(folder / f"{attempt}.db") as world:
            with closed_rolls_checked():
                await play(world, random, seen)
            assert await audit(world.env.bot.database.reader) == []
        if set(seen) >= set(wanted):
            break
    assert not [x for x in caplog.records if x.levelno >= logging.ERROR], caplog.text
    assert GAMES or set(seen) >= set(wanted), f"never came up: {set(wanted) - set(seen)}"
