"""Which fumbles still wait for a counter or a pass (F11)."""

from bot.rules import keys, rolls
from bot.rules.game import Game
from bot.rules.records import Roll, Step


def waiting_fumbles(game: Game, roll: Roll) -> list[Step]:
    """Someone with no dice is asked nothing: the fumble stands, unless they gain one in time."""
    unanswered = rolls.unanswered_fumbles(roll)
    if not unanswered or roll.owner.key == keys.ANY_PLAYER.key:
        return unanswered
    owner = game.actor(roll.owner)
    # Not asking would tell the players that a hidden NPC has run out.
    if owner and owner.hidden:
        return unanswered
    return unanswered if game.dice(owner.pool if owner else roll.owner.key) else []
