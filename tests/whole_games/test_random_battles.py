"""Random battles through the real cogs: wounds, turns and secrets follow an independent model."""

from cogs.live_cards import editor
from tests.support.fights import each_system
from tests.whole_games.battle_game import Game
from tests.whole_games.battle_moves import MOVES, WEIGHTS
from tests.whole_games.battle_situations import WANTED
from tests.whole_games.random_runs import GAMES, each_game, play_until_seen

LENGTH = 120 if GAMES else 50


@each_system
@each_game
async def test_random_battles_follow_the_model(tmp_path, monkeypatch, caplog, system, number):
    # A busy bot leaves the lesser edits out, and these games want every card to be true.
    monkeypatch.setitem(editor.MOST_WAITING, "cosmetic", 500)

    async def one_game(world, random, seen):
        game = Game(world, random, seen)
        monkeypatch.setattr(type(world.dice), "__call__", game.roll)
        await game.set_up(system)
        await play(game, WANTED[system], random)

    await play_until_seen(tmp_path, caplog, f"{number} {system}", WANTED[system], one_game)


async def play(game, wanted, random):
    """Moves at random, and between them runs that lead to whatever has yet to come up."""
    played = await game.play(MOVES["start_battle"])
    while played < LENGTH:
        missing = [each for each in wanted if not game.seen[each]]
        if not (missing or GAMES):
            return
        names = random.choices(list(WEIGHTS), WEIGHTS.values(), k=6 if GAMES else 1)
        for name in (*names, *wanted[random.choice(missing or list(wanted))].split()):
            played += await game.play(MOVES[name])
