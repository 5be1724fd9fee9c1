"""Moving a battle on by a turn or a round, when someone asks for just that (B2, F6)."""

from collections.abc import Iterable, Sequence

from bot.game import order
from bot.model.records import Battle, Roll
from bot.play.engine.turn import Turn
from bot.play.rolls import forfeits
from bot.play.table import turn_changes


def begin_round(
    turn: Turn, battle: Battle, first: order.Slot | None, late: Sequence[order.Slot] = ()
) -> Battle:
    _confirm_forfeits(turn, battle, turn_changes.closed_by_round(turn, battle), "round")
    battle = turn_changes.to_round(turn, battle, first, turn.next_entry, late=late)
    turn.record("round", *turn_changes.now_acting(turn, battle, first), total=battle.round)
    return battle


def begin_turn(turn: Turn, battle: Battle, slot: order.Slot) -> Battle:
    if battle.turn is None:
        _confirm_forfeits(turn, battle, turn_changes.placing_rolls(turn, battle), "turn")
    battle = turn_changes.to_turn(turn, battle, slot, turn.next_entry)
    turn.record("turn", *turn_changes.now_acting(turn, battle, slot), total=battle.round)
    return battle


def _confirm_forfeits(turn: Turn, battle: Battle, closing: Iterable[Roll], what: str) -> None:
    forfeits.confirm(turn, closing, _moment(battle), f"A new {what}", f"Next {what}")


def has_moved_on(turn: Turn, battle: Battle) -> bool:
    """Since the caller was asked about a fumble, so that their answer is for an earlier turn."""
    return forfeits.asked_about(turn) not in (None, _moment(battle))


def _moment(battle: Battle) -> str:
    return f"{battle.id}/{battle.round}/{battle.turn.entry if battle.turn else 0}"
