"""The export's `effects`: those in force, as a reader wants them."""

from bot.game import durations
from bot.game.effects import in_force
from bot.game.game import Game
from bot.model.records import Count, Effect, Name, Party, Serial, Value
from bot.words.effects import write_gives


class EffectFacts(Value, frozen=True):
    """All of it follows from `effect_records`."""

    id: Serial
    name: Name
    who: Party
    gives: str
    rounds_left: Count | None
    maker: Party
    secret: bool


def effects_in_force(game: Game, whole: Game | None = None) -> list[EffectFacts]:
    """`whole` is the game with its secrets, as rounds may count from a hidden place in an order."""
    whole = whole or game
    return [
        EffectFacts(
            each.id,
            each.name,
            game.named_now(each.who),
            write_gives(each.gives, game.rules.system),
            durations.rounds_left(whole, whole.state.by_id(Effect)[each.id]),
            game.named_now(each.maker),
            each.secret,
        )
        for each in in_force(game)
    ]
