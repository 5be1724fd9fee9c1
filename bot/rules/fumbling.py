"""Fumbling the other side's roll, and countering a fumble (F10, F11)."""

from typing import Literal

from msgspec.structs import replace

from bot.model import keys
from bot.model.creature import Creature
from bot.model.records import Member, Opposed, Roll, Step
from bot.rules import gm, rolls

NoFumble = Literal["own_side", "has_fumbled", "at_zero"]

# F11: a counter costs this many dice. Nobody gets one back.
COUNTER_DICE = 1


def why_no_fumble(
    roll: Roll, actor: Creature, limit: Literal["one", "any"] = "one"
) -> NoFumble | None:
    """F10: a player lowers a roll of the GM's by one die, and the GM a player's (G3).

    With a `fumble_limit` of any they may do so again, and each die is a fumble of its own.
    """
    if not gm.are_opposed(actor.key, roll.owner.key):
        return "own_side"
    if limit == "one" and has_fumbled(roll, actor):
        return "has_fumbled"
    return "at_zero" if rolls.is_amount(roll) and rolls.total(roll) == 0 else None


def has_fumbled(roll: Roll, actor: Creature) -> bool:
    """F10: one die each per roll. NPCs that share the GM's pool share the GM's one fumble."""
    return any(keys.pool_of(step.who.key) == actor.pool for step in rolls.fumbles(roll))


def answered(
    roll: Roll,
    fumble: Step,
    how: Literal["countered", "passed"],
    by: Member,
    opposed: Opposed | None = None,
    *,
    by_order: bool = False,
) -> Roll:
    """F11: a counter is against that one fumble, and a pass lets it stand. Either is final."""
    settled = replace(fumble, answer=how, answered_by=by, opposed=opposed, by_order=by_order)
    return replace(roll, steps=tuple(settled if step is fumble else step for step in roll.steps))


def is_asked_to_counter(dice: int, *, hidden: bool) -> bool:
    """F11: someone with no dice is not asked: the fumble stands, unless they gain one in time.

    A hidden NPC always is, or the players would learn that it has run out.
    """
    return hidden or dice >= COUNTER_DICE
