"""Functions of release 1 whose work is now done elsewhere. Only `moved` may use this."""

from bot.game.game import Game
from bot.model.records import Member, Party, Roll
from bot.play.engine.turn import Turn
from bot.play.queries.history import rolls_awaiting_gm as rolls_awaiting_gm


def is_proxy(game: Game, party: Party, member: Member) -> bool:
    return game.is_proxy(party, member)


def owner_key(turn: Turn, roll: Roll) -> str:
    return turn.owner_now(roll).key
