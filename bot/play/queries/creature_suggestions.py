"""What autocomplete offers where monsters can be named. Players are offered only those fighting."""

from collections.abc import Iterable

from bot.game import order
from bot.play.engine.turn import Turn
from bot.play.queries import suggestions
from bot.play.queries.suggestions import Option, TypedOptions


async def monsters(turn: Turn, typed: TypedOptions) -> Iterable[Option]:
    return suggestions.by_name(typed, turn.monster_names().things if turn.by_gm else [])


async def arrivals(turn: Turn, typed: TypedOptions) -> Iterable[Option]:
    kept = turn.monster_names().things if turn.by_gm else []
    known = [*kept, *suggestions.creatures_known(turn)]
    return suggestions.last_of_list(turn, typed, known, with_counts=bool(kept))


async def one_or_all(turn: Turn, typed: TypedOptions) -> Iterable[Option]:
    known = [*suggestions.packs_here(turn), *suggestions.creatures_known(turn)]
    return suggestions.last_of_list(turn, typed, known)


async def targets(turn: Turn, typed: TypedOptions) -> Iterable[Option]:
    """In a battle, those of the other side who still stand come first."""
    battle = turn.battle_in(turn.caller.channel)
    at_players = turn.by_gm and not typed.others.get("character")
    likely = [
        each.actor
        for each in (order.fighters(turn, battle) if battle else ())
        if each.actor.on_players_side == at_players and not each.is_down
    ]
    return suggestions.last_of_list(turn, typed, [*likely, *suggestions.creatures_known(turn)])
