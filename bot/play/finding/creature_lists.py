"""Parting a typed list of creatures into its names."""

from typing import Any

from bot.model import limits
from bot.model.errors import Refusal
from bot.model.name_index import NameIndex
from bot.play.engine.turn import Turn
from bot.play.finding import monster_kinds
from bot.play.finding.creatures import (
    ANYONE,
    could_be_named,
    is_called,
    means_the_party,
    name_indexes,
    named,
    plainly,
)
from bot.readers import creature_names
from bot.readers.creature_names import AND, AND_WORD, COMMA, NumberRange
from bot.rules.monsters import split_number


def listed(turn: Turn, text: str, *, all_known: bool = False) -> list[str]:
    """The names in a list, such as "Ana and Bo" or "Goblin 1-3, 5".

    `all_known` is for where none can be a new creature.
    """
    pieces = _between_commas(turn, text)
    # No real list has more, and each takes a search.
    if len(AND.findall(text)) <= limits.ACTION_LINES:
        pieces = [part for piece in pieces for part in _between_ands(turn, piece, all_known)]
    found: list[str] = []
    kind = ""
    for piece in pieces:
        span = creature_names.span(piece)
        kind = (span.kind or kind) if span else ""
        if not (span and kind and _stands_for_others(turn, piece, span)):
            found.append(piece)
        elif len(found) + len(span.numbers) > limits.COMBATANTS_PER_TABLE:
            raise Refusal("“{piece}” makes too many creatures. Name fewer.", piece=piece)
        else:
            kind = split_number(plainly(turn, f"{kind} {span.numbers[0]}"))[0]
            found += (f"{kind} {number}" for number in span.numbers)
    return found


def _between_commas(turn: Turn, text: str) -> list[str]:
    """A known name that itself holds a comma stays whole."""
    pieces = COMMA.split(text)
    if len(pieces) == 1:
        return list(filter(None, [text.strip()]))
    with_commas = NameIndex(
        each
        for index in (*name_indexes(turn, ANYONE), _kinds_known(turn))
        for each in index.things
        if COMMA.search(each.name)
    )
    most = max((len(COMMA.split(each.name)) for each in with_commas.things), default=1)
    found, at = [], 0
    while at < len(pieces):
        runs = (pieces[at : at + length] for length in range(most, 1, -2))
        run = next((each for each in runs if _is_run_of("".join(each), with_commas)), [pieces[at]])
        found.append("".join(run).strip())
        at += len(run) + 1
    return list(filter(None, found))


def _between_ands(turn: Turn, text: str, all_known: bool) -> list[str]:
    """Only if each is known, since a new name may have an "and" in it."""
    if not AND.search(text) or could_be_named(turn, text) or monster_kinds.saved(turn, text):
        return [text]
    parts = creature_names.between_ands(text)
    is_numbered = bool(parts) and creature_names.span(parts[0]) is not None

    def is_known(part: str) -> bool:
        if span := creature_names.span(part):
            if not span.kind:
                return is_numbered
            part = plainly(turn, f"{span.kind} {span.numbers[0]}")
        if creature_names.counted(part):
            return bool(named(turn, part))
        return could_be_named(turn, part) or is_called(turn, part) or means_the_party(turn, part)

    if parts and all(map(is_known, parts)):
        return parts
    # Then the refusal is for the one name that is wrong.
    return list(filter(None, AND_WORD.split(text))) if all_known else [text]


def _stands_for_others(turn: Turn, text: str, span: NumberRange) -> bool:
    """A range does, and so does a bare number after a numbered name. R2-3 is a name."""
    if (
        (span.kind and len(span.numbers) == 1)
        or named(turn, text)
        or monster_kinds.saved(turn, text)
    ):
        return False
    return span.is_spaced or not span.kind or could_be_named(turn, f"{span.kind} {span.numbers[0]}")


def _kinds_known(turn: Turn) -> NameIndex[Any]:
    return turn.monster_names() if turn.by_gm else turn.fighting_kinds()


def _is_run_of(text: str, index: NameIndex[Any]) -> bool:
    """Spaces around the commas make no difference."""
    if len(text) > 2 * limits.NAME_LENGTH:
        return False
    commas = len(COMMA.findall(text))
    counted = creature_names.counted(text.strip())
    alike = index.alike(text) or (index.alike(counted.name) if counted else [])
    return any(len(COMMA.findall(each.name)) == commas for each in alike)
