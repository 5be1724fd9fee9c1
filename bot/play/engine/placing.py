"""Keeping each combatant's place in step with their initiative roll (B2)."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.game import order, places
from bot.model.records import Battle, Combatant, Roll
from bot.model.state import Change
from bot.play.engine.turn import Turn
from bot.rules import rolls, turns


async def follow(turn: Turn, changes: list[Change]) -> None:
    """A place follows its roll, even one that an undo has just given back."""
    moved, new = set(), []
    for _, _, before, after in changes:
        if isinstance(after, Combatant) and after.initiative_roll:
            moved.add(after.initiative_roll)
        elif isinstance(after, Roll) and after.kind == "initiative":
            moved.add(after.id)
            is_new = not isinstance(before, Roll) or before.owner.key != after.owner.key
            new += [after] * (is_new and after.base is not None)
    for each in turn.state.all(Combatant) if moved else ():
        id = each.initiative_roll
        if id and id in moved and (roll := await turn.fetch(Roll, id)):
            if roll in new and places.kin(turn, each.who) != places.kin(turn, turn.owner_now(roll)):
                turn.change(each, initiative=None, modifier=0, initiative_roll=None)
            else:
                turn.change(each, initiative=rolls.total(roll))
    battle = turn.battle_in(new[0].channel) if new else None
    if battle and order.keeps_track(battle, order.slots(turn, battle)):
        place(turn, battle, new)


def place(turn: Turn, battle: Battle, made: Sequence[Roll]) -> list[Roll]:
    """Each roll places its roller, and those of their kind, who have no place yet.

    Returns those that placed anyone.
    """
    by_kin = {
        order.shares_a_roll(turn, battle, turn.owner_now(roll)): roll for roll in reversed(made)
    }
    used = {}
    for actor, each, *_ in order.fighters(turn, battle, with_hidden=True) if made else ():
        roll = by_kin.get(order.shares_a_roll(turn, battle, actor.party))
        if roll and each.initiative is None and (actor.hidden or not roll.secret):
            turn.put(placed_by(each, roll))
            used[roll.id] = roll
    return list(used.values())


def placed_by(combatant: Combatant, roll: Roll) -> Combatant:
    modifier = turns.modifier_of(roll)
    return replace(
        combatant, initiative=rolls.total(roll), modifier=modifier, initiative_roll=roll.id
    )
