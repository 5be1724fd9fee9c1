"""What autocomplete offers where monsters can be named. Players are offered only those fighting."""

from collections.abc import Iterable, Sequence

from bot.game import order
from bot.model import keys, names
from bot.model.bestiary import BestiaryName
from bot.model.name_index import HasName
from bot.play.bestiary import searching
from bot.play.engine.turn import Turn
from bot.play.queries import suggestions
from bot.play.queries.suggestions import MOST, Option, Ranked, TypedOptions
from bot.readers.creature_names import COMMA, counted

_MOST_PIECES = 4


async def monsters(turn: Turn, typed: TypedOptions) -> Iterable[Option]:
    return suggestions.by_name(typed, turn.monster_names().things if turn.by_gm else [])


async def removable_monsters(turn: Turn, typed: TypedOptions) -> Iterable[Option]:
    kept = turn.monster_names().things if turn.by_gm else []
    return suggestions.by_name(typed, [*kept, *await searching.by_part(turn, typed.text, MOST)])


async def arrivals(turn: Turn, typed: TypedOptions) -> Iterable[Option]:
    kept = turn.monster_names().things if turn.by_gm else []
    spare = await _in_bestiary(turn, typed.text) if turn.by_gm else []
    known = [*kept, *suggestions.creatures_known(turn), *spare]
    usual = suggestions.last_of_list(turn, typed, known, [*kept, *spare])
    whole = await _begun_earlier(turn, typed.text, kept) if turn.by_gm else {}
    # They would begin such a name twice, as in "Bear, Bear, Black".
    twice = (*whole.values(), *(each.name for each in known if whole and COMMA.search(each.name)))
    others = (each for each in usual if not each.label.endswith(twice))
    return Ranked(dict.fromkeys((*(Option(each, each) for each in whole), *others)))


async def _begun_earlier(turn: Turn, text: str, kept: Sequence[HasName]) -> dict[str, str]:
    """Lists that finish a name with a comma or a count of its own, and that name for each."""
    found: dict[str, str] = {}
    for start in (0, *(each.end() for each in COMMA.finditer(text)))[-_MOST_PIECES:]:
        tail = text[start:].lstrip()
        for begun in dict.fromkeys((tail, _after_its_count(tail))):
            if COMMA.search(begun) or counted(begun):
                known = [*kept, *await searching.by_part(turn, begun, MOST)]
                fitting = (x.name for x in known if _squeezed(x.name).startswith(_squeezed(begun)))
                found |= {text.removesuffix(begun) + name: name for name in fitting}
    return found


def _after_its_count(begun: str) -> str:
    # The mark stands for the rest of a name, so that "2 " is a count.
    some = counted(f"{begun}…")
    return some.name[:-1] if some else begun


def _squeezed(text: str) -> str:
    return names.fold(text).replace(" ", "")


async def _in_bestiary(turn: Turn, text: str) -> list[BestiaryName]:
    """Those that the last name of a list may be. The table's own game comes first."""
    last = COMMA.split(text)[-1].lstrip()
    found = await searching.by_part(turn, _after_its_count(last), 2 * MOST)
    return sorted(found, key=lambda each: each.system not in ("", turn.rules.system))


async def one_or_all(turn: Turn, typed: TypedOptions) -> Iterable[Option]:
    known = [*suggestions.packs_here(turn), *suggestions.creatures_known(turn)]
    return suggestions.last_of_list(turn, typed, known)


async def targets(turn: Turn, typed: TypedOptions) -> Iterable[Option]:
    """In a battle, those of the other side who still stand come first."""
    battle = turn.battle_in(turn.caller.channel)
    at_players = turn.by_gm and not typed.others.get("character")
    fighting = turn.combatants(battle) if battle else []
    opposed = (each for each in fighting if keys.on_players_side(each.who.key) == at_players)
    likely = [each.actor for each in order.fighters_among(turn, opposed) if not each.is_down]
    return suggestions.last_of_list(turn, typed, [*likely, *suggestions.creatures_known(turn)])
