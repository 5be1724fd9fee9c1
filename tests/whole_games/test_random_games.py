"""Random games through the real cogs, compared after every move with an independent model.

To search further than CI does, give a seed and a number of games. A failure prints its game:

    RANDOM_GAMES=200 RANDOM_GAMES_SEED=7 pytest tests/whole_games/test_random_games.py
"""

import logging
import os
from collections import Counter

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.whole_games.moves import WEIGHTS
from tests.whole_games.random_fight import RandomFight, wanted_in
from tests.whole_games.random_game import OTHER_WEIGHTS, RandomGame

GAMES = int(os.environ.get("RANDOM_GAMES", "0"))
SEED = os.environ.get("RANDOM_GAMES_SEED")


def play(caplog, new_game, *, games, moves):
    """Returns how often each command and situation came up."""
    accepted = Counter()

    def machine():
        return new_game(accepted)

    run_state_machine_as_test(
        seed(SEED)(machine) if SEED else machine,
        settings=settings(
            max_examples=GAMES or games,
            stateful_step_count=moves,
            derandomize=not SEED,
            database=None,
            deadline=None,
            # Shrinking replays hundreds of games, which takes minutes.
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )
    print(accepted)
    assert not [record for record in caplog.records if record.levelno >= logging.ERROR]
    return accepted


def test_random_games_follow_the_model(caplog):
    accepted = play(caplog, RandomGame, games=5, moves=100)
    wanted = {*WEIGHTS, *OTHER_WEIGHTS, "swap", "second character", "undo blocked", "round trip"}
    assert sorted({*wanted, "system:other", "turns:blocks"} - set(accepted)) == []


@pytest.mark.parametrize("system", ["3.5", "5e"])
def test_random_fights_follow_the_model(caplog, system):
    accepted = play(caplog, lambda seen: RandomFight(seen, system), games=1, moves=200)
    assert sorted(wanted_in(system) - set(accepted)) == []
