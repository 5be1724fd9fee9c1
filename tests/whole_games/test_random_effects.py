"""Whatever is given, ended, boosted, fumbled, countered or undone, the effects in force, every
roll, hit points and the turn are those that the rules give.
"""

from tests.support.fights import each_system
from tests.whole_games.battle_game import Skipped
from tests.whole_games.effect_game import Game
from tests.whole_games.effect_model import Model
from tests.whole_games.effect_moves import MOVES, WEIGHTS
from tests.whole_games.effect_situations import WANTED, Standing, situations
from tests.whole_games.random_runs import GAMES, each_game, play_until_seen

LENGTH = 60


@each_system
@each_game
async def test_effects_follow_the_dice_and_the_turns(tmp_path, monkeypatch, caplog, system, number):

    async def one_game(world, random, seen):
        game = Game(world, random, Model(system), seen)
        monkeypatch.setattr(type(world.dice), "__call__", game.roll)
        await game.set_up()
        await make(game, "add:Mail,lasting", "add:rounds=1", "swap", "add")
        await game.start_battle()
        await make(game, "next_turn")
        game.undoable.clear()
        await play(game, WANTED[system], random)
        await make(game, "end_battle")

    await play_until_seen(tmp_path, caplog, f"{number} {system}", WANTED[system], one_game)


async def play(game, wanted, random):
    """Moves at random, and between them runs that lead to whatever has yet to come up."""
    last = game.seen["moves"] + LENGTH
    while game.seen["moves"] < last:
        missing = [run for each, run in wanted.items() if run and not game.seen[each]]
        if not (missing or GAMES):
            return
        names = random.choices(list(WEIGHTS), WEIGHTS.values(), k=8 if GAMES else 2)
        await make(game, *random.choice(missing or list(wanted.values())).split(), *names)


async def make(game, *moves):
    """Each is a move's name, perhaps with a colon and what it is given."""
    model = game.model
    for move in moves:
        name, *wishes = move.replace(":", ",").split(",")
        before, model.why = Standing.of(model), set()
        try:
            await MOVES[name](game, model, game.random, *wishes)
        except Skipped:
            continue
        model.settle()
        await game.check()
        game.seen.update({"moves", *situations(name, before, model)})
