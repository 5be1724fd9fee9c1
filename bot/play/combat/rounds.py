"""Moving a battle on by a turn or a round, and the rolls that this closes (B2, F6)."""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from bot.game import open_hits, order
from bot.game.counters import waiting_fumbles
from bot.model.records import Battle, Place, Roll
from bot.play.engine.turn import Turn
from bot.play.rolls import forfeits
from bot.rules import combat, rolls


def begin_round(turn: Turn, battle: Battle, first: order.Slot | None) -> Battle:
    here = [roll for roll in turn.open_rolls() if rolls.closed_by_new_round(roll, battle.channel)]
    held = {each.id for each in open_hits.still_to_fumble(turn, here) if not each.held_over}
    _confirm_forfeits(turn, battle, [roll for roll in here if roll.id not in held], "round")
    for roll in here:
        turn.change(roll, held_over=roll.id in held, closed=None if roll.id in held else "round")
    for each in turn.combatants(battle):
        if (bonus := combat.bonus_in_new_round(each.ac_bonus, turn.rules)) != each.ac_bonus:
            turn.change(each, ac_bonus=bonus)
    return _begin(turn, replace(battle, round=battle.round + 1, turn=None), first, "round")


def begin_turn(turn: Turn, battle: Battle, slot: order.Slot) -> Battle:
    """Within a round a waiting fumble keeps its roll open, but the order must be settled first."""
    placed = {each.initiative_roll for each in turn.combatants(battle)}
    ended = order.ended_by(turn, battle, slot)
    done = {each.actor.key for each in ended}

    def is_over(roll: Roll) -> bool:
        if roll.held_over:
            return not done.isdisjoint(open_hits.targets(roll))
        return roll.id in placed or rolls.closed_by_new_turn(roll, battle.channel, turn.rules)

    over = list(filter(is_over, turn.open_rolls()))
    if battle.turn is None:
        _confirm_forfeits(turn, battle, [roll for roll in over if roll.id in placed], "turn")
    for roll in over:
        if (battle.turn is None and roll.id in placed) or not waiting_fumbles(turn, roll):
            turn.change(roll, closed="turn", held_over=False)
    return _begin(turn, battle, slot, "turn")


def _begin(
    turn: Turn, battle: Battle, slot: order.Slot | None, kind: Literal["round", "turn"]
) -> Battle:
    able, place = slot.able if slot else [], None
    if slot and able:
        for each in order.ended_by(turn, battle, slot):
            turn.change(each.combatant, due_round=battle.round + 1)
        actor, combatant = able[0].actor, able[0].combatant
        turn.relies_on(combatant)
        place = Place(turn.next_entry, actor.party, combatant.initiative, combatant.modifier)
    turn.record(kind, *(each.actor.party for each in able), total=battle.round)
    return turn.change(battle, turn=place)


def _confirm_forfeits(turn: Turn, battle: Battle, closing: Iterable[Roll], what: str) -> None:
    forfeits.confirm(turn, closing, _moment(battle), f"A new {what}", f"Next {what}")


def has_moved_on(turn: Turn, battle: Battle) -> bool:
    """Since the caller was asked about a fumble, so that their answer is for an earlier turn."""
    return forfeits.asked_about(turn) not in (None, _moment(battle))


def _moment(battle: Battle) -> str:
    return f"{battle.id}/{battle.round}/{battle.turn.entry if battle.turn else 0}"
