"""Which players take their turns together, at a table that plays in blocks (B6)."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import replace

from bot.game import order, places
from bot.game.game import Game
from bot.game.order import Fighter, Slot
from bot.model import keys
from bot.model.records import Battle, BlockTurn
from bot.rules import turns


class NextUp(NamedTuple):
    first: Slot
    begins_round: bool
    # The last players of the round that ends, who act together with the first of the new one.
    late: Sequence[Slot] = ()


def next_up(game: Game, battle: Battle, slots: list[Slot]) -> NextUp | None:
    """None if nobody can take a turn."""
    if (coming := order.coming(game, battle, slots)) is None:
        return None
    slot, begins_round = coming
    if begins_round or game.rules.turns != "blocks" or battle.turn is None:
        return NextUp(slot, begins_round)
    rest = _from(slot, slots)
    if _players(rest) != rest:
        return NextUp(slot, False)
    anew = order.slots(game, replace(battle, turn=None, round=battle.round + 1))
    able = [each for each in anew if each.able]
    early = _players(able)
    # With no foe after them, the two rounds' turns would be the same players' twice.
    if early and len(early) < len(able) and early[-1].rank < slot.rank:
        return NextUp(early[0], True, rest)
    return NextUp(slot, False)


def beginning_with(game: Game, battle: Battle, first: Slot, late: Sequence[Slot]) -> list[Slot]:
    """Its turns in this round, with any that are being lost. Empty if one player acts alone."""
    if game.rules.turns != "blocks":
        return []
    run = _players(_from(first, order.slots(game, battle)))
    return run if sum(bool(each.able) for each in (*late, *run)) > 1 else []


def passed_within(game: Game, battle: Battle, run: Sequence[Slot]) -> list[Fighter]:
    """Foes among its places who lose this turn. What costs it them may end as the block begins."""
    slots = order.slots(game, battle, with_hidden=True) if run else []
    within = (x for x in slots if run[0].rank < x.rank < run[-1].rank and not x.is_a_characters)
    return [each for slot in within if not slot.able for each in slot.fighters]


def turn_of(slot: Slot, round: int) -> BlockTurn:
    own = slot.leader
    return BlockTurn(keys.number(own.who.key), round, own.initiative, own.modifier)


def without_delayed(game: Game, battle: Battle) -> tuple[BlockTurn, ...]:
    """B2: one who has been moved to behind someone outside the block acts there instead."""
    slots = order.slots(game, battle)
    unended = {turn: slot for slot in slots if (turn := places.unended(battle, slot.leader))}
    others = [x.rank for x in slots if x.able and not (x.is_over or x in unended.values())]
    delayed = {
        turn
        for turn, slot in unended.items()
        if turn.round == battle.round and turns.is_delayed(turns.rank_in(turn), slot.rank, others)
    }
    return tuple(each for each in battle.block if each not in delayed)


def _from(first: Slot, slots: Iterable[Slot]) -> list[Slot]:
    """The rest of the round. A foe who takes no turn parts nobody."""
    to_come = (each for each in slots if each.rank >= first.rank and not each.is_over)
    return [each for each in to_come if each.able or each.is_a_characters]


def _players(slots: Iterable[Slot]) -> list[Slot]:
    return list(takewhile(lambda each: each.is_a_characters, slots))
