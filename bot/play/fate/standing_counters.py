"""Answering a fumble at once, for a roll whose post said [[counter]] (P2)."""

from bot.model.creature import Creature
from bot.model.records import Opposed, Party, Roll
from bot.play.engine.turn import Turn
from bot.rules import fumbling, hit_points, standing_orders


def payer_for(turn: Turn, roller: Party) -> Creature | None:
    """B5: a companion's owner boosts and counters for it."""
    found = turn.creature(roller)
    return found and (turn.owner_of(found.key) or found)


def pay_to_counter(turn: Turn, actor: Creature) -> Opposed | None:
    if turn.rules.counter == "opposed":
        return Opposed(actor.die, *turn.spend(actor, fumbling.COUNTER_DICE))
    turn.pay(actor, fumbling.COUNTER_DICE)
    return None


def answered(turn: Turn, fumbled: Roll) -> Roll:
    """With its latest step answered, unless that is left to its roller as usual.

    The order itself never changes. It is used up for as long as its counter is on a roll, so
    undoing the fumble makes it stand again.
    """
    lead = turn.state.find(Roll, fumbled.follows) if fumbled.damage and fumbled.follows else fumbled
    order = lead and standing_orders.counter_on(lead)
    payer = order and payer_for(turn, fumbled.owner)
    if not (lead and order and payer):
        return fumbled
    # The GM may have hidden the target since the order was given.
    if lead.target is None or hit_points.hides_target(lead, turn.rules):
        return fumbled
    fumble = fumbled.steps[-1]
    opposed_by = payer.die if turn.rules.counter == "opposed" else None
    if opposed_by and turn.levels_awaited(payer):
        return fumbled
    if not standing_orders.is_worth_countering(fumbled, opposed_by):
        return fumbling.answered(fumbled, fumble, "passed", fumbled.by, by_order=True)
    lines = turn.lines_of(lead.action) if lead.action else [lead]
    given = standing_orders.answers_given(standing_orders.under(order, lead, lines))
    if any(each.answer == "countered" for each in given) or not turn.dice(payer.pool):
        return fumbled
    opposed = pay_to_counter(turn, payer)
    return fumbling.answered(fumbled, fumble, "countered", fumbled.by, opposed, by_order=True)
