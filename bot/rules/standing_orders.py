"""When a post's standing orders spend a die (P2)."""

from collections.abc import Iterable
from typing import Literal

from bot.model.records import Opposed, Roll, StandingOrder, Step
from bot.rules import fumbling, rolls


def why_no_die(roll: Roll, dice: int, sides: int) -> Literal["not_needed", "out_of_reach"] | None:
    """P2: a die is added while the roll falls short, and the `dice` left could yet carry it."""
    if rolls.outcome(roll) == "success":
        return "not_needed"
    is_in_reach = (rolls.total(roll) or 0) + dice * sides >= (roll.target or 0)
    return None if is_in_reach else "out_of_reach"


def counter_on(roll: Roll) -> StandingOrder | None:
    return next((each for each in roll.orders if each.does == "counter"), None)


def under(order: StandingOrder, roll: Roll, lines: Iterable[Roll]) -> list[Roll]:
    """The rolls of the bracket that an order on `roll` followed, and their damage."""
    same = {
        each.id
        for each in lines
        if each.at == roll.at and any(x.number == order.number for x in each.orders)
    }
    return [x for x in lines if x.id in same or (x.damage and x.follows in same)]


def answers_given(ordered: Iterable[Roll]) -> list[Step]:
    return [step for roll in ordered for step in roll.steps if step.by_order]


def is_worth_countering(fumbled: Roll, opposed_by: int | None) -> bool:
    """P2: the roll falls short, and countering the fumbles that wait could turn it back.

    All of them count, since a pass on one is final and could make the others' counters useless.
    `opposed_by` is the size of the countering die, where that is rolled (F11).
    """
    best = Opposed(opposed_by, opposed_by) if opposed_by else None
    countered = fumbled
    for each in rolls.unanswered_fumbles(fumbled):
        countered = fumbling.answered(countered, each, "countered", fumbled.by, best)
    return rolls.outcome(fumbled) != "success" == rolls.outcome(countered)
