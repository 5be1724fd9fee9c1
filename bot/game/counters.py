"""Which fumbles still wait for a counter or a pass (F11)."""

from bot.game.game import Game
from bot.model import keys
from bot.model.records import Roll, Step
from bot.rules import fumbling, rolls


def waiting_fumbles(game: Game, roll: Roll) -> list[Step]:
    unanswered = rolls.unanswered_fumbles(roll)
    if not unanswered or roll.owner.key == keys.ANY_PLAYER.key:
        return unanswered
    owner = game.creature(roll.owner)
    dice = game.dice(owner.pool if owner else roll.owner.key)
    is_asked = fumbling.is_asked_to_counter(dice, hidden=bool(owner and owner.hidden))
    return unanswered if is_asked else []
