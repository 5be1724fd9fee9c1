"""The server's characters, for GMs who share them."""

import math
from typing import NamedTuple

from bot.model.records import Character
from bot.model.spelling import spell_name
from bot.play.engine.referee import query
from bot.play.engine.turn import Turn
from bot.store import attendance

_PAGE = 20


class RosterPage(NamedTuple):
    characters: list[Character]
    # By character. One who has never played is not here.
    last_played: dict[int, int]
    number: int
    pages: int
    total: int


@query
async def page(turn: Turn, number: int = 1) -> RosterPage:
    living = [each for each in turn.server.all(Character) if not each.deleted]
    living.sort(key=lambda each: (spell_name(each.name).whole, each.id))
    pages = max(math.ceil(len(living) / _PAGE), 1)
    number = min(number, pages)
    shown = living[(number - 1) * _PAGE : number * _PAGE]
    played = await attendance.last_played(turn.store, turn.server.id, [each.id for each in shown])
    return RosterPage(shown, played, number, pages, len(living))
