"""Whatever is boosted, fumbled, countered, adjusted, added or undone, hit points and death saves
are those that the final dice would have given from the start.
"""

from cogs.live_cards import editor
from tests.support.fights import each_system
from tests.whole_games.battle_game import Skipped
from tests.whole_games.blow_game import Game
from tests.whole_games.blow_model import Model
from tests.whole_games.blow_moves import MOVES, WEIGHTS
from tests.whole_games.blow_situations import WANTED, Before, situations
from tests.whole_games.random_runs import GAMES, each_game, play_until_seen

LENGTH = 70


@each_system
@each_game
async def test_hit_points_follow_the_final_dice(tmp_path, monkeypatch, caplog, system, number):
    # A busy bot leaves the lesser edits out, and these games want the battle's card to be true.
    monkeypatch.setitem(editor.MOST_WAITING, "cosmetic", 500)

    async def one_game(world, random, seen):
        game = Game(world, random, Model(system), seen)
        monkeypatch.setattr(type(world.dice), "__call__", game.roll)
        await game.set_up()
        await play(game, WANTED[system], random)
        await game.check_round_trip()

    await play_until_seen(tmp_path, caplog, f"{number} {system}", WANTED[system], one_game)


async def play(game, wanted, random):
    """Moves at random, and between them runs that lead to whatever has yet to come up."""
    played = 0
    while played < LENGTH:
        missing = [each for each in wanted if not game.seen[each]]
        if not (missing or GAMES):
            return
        names = random.choices(list(WEIGHTS), WEIGHTS.values(), k=6 if GAMES else 1)
        for name in (*wanted[random.choice(missing or list(wanted))].split(), *names):
            played += await make(game, name)


async def make(game, name):
    model, before = game.model, Before.of(game.model)
    try:
        tags = await MOVES[name](game, model, game.random) or ()
    except Skipped:
        return False
    model.settle()
    game.check()
    game.seen.update({*tags, *situations(name, before, model)})
    return True
