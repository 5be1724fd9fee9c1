"""What a card says that each of a post's standing orders did (P2)."""

from collections.abc import Sequence

from bot.game.secrecy import UNSEEN
from bot.model.records import Roll, StandingOrder
from bot.rules import rolls, standing_orders
from bot.words import amounts
from cogs.cards.lines import small
from cogs.messaging.text import escape

_MOST_ROWS = 8
_WHY_NONE = {
    "out_of_reach": "out of reach, so no die spent",
    "foe_down": "no die spent on a foe who was down",
    "no_dice": "no die left for it",
    "no_use": "no die spent, as it would change nothing",
    "not_needed": "not needed",
}
_WHY_NO_MORE = {
    "out_of_reach": ", and no more on what was out of reach",
    "foe_down": ", and no more on a foe who was down",
}


def rows(shown: Sequence[Roll]) -> list[str]:
    """A hidden NPC's are left out, as they tell of its pool."""
    ordered = [roll for roll in shown if roll.orders and roll.owner != UNSEEN]
    if not ordered:
        return []
    firsts = {(x.at, order.number): (x, order) for x in ordered[::-1] for order in x.orders}
    told = []
    for _, (roll, order) in sorted(firsts.items())[:_MOST_ROWS]:
        if order.does == "end":
            told.append(small(f"End: ended the turn{_whose(roll, shown, shown)}"))
            continue
        own = standing_orders.under(order, roll, shown)
        did = _counter(own) if order.does == "counter" else _fate(order, own)
        told.append(small(f"{_name(order, roll)}{_whose(roll, own, shown)}: {did}"))
    more = len(firsts) - len(told)
    return told + [small(f"And {amounts.plural(more, 'more order')}")] * bool(more)


def _name(order: StandingOrder, roll: Roll) -> str:
    if order.does == "fate_if_short":
        return "Fate if miss" if roll.is_attack else "Fate if fail"
    return order.does.capitalize()


def _whose(roll: Roll, own: Sequence[Roll], shown: Sequence[Roll]) -> str:
    """Only on a card that has other rolls, which it might be for."""
    others = [x for x in shown if x not in own and (roll.is_answer or not (x.follows or x.check))]
    if roll.is_answer or any(x.owner != roll.owner for x in others):
        return f" ({escape(roll.owner.name)})"
    return f" ({escape(roll.label)})" if others and roll.label else ""


def _fate(order: StandingOrder, own: Sequence[Roll]) -> str:
    done = [each for roll in own for each in roll.orders if each.number == order.number]
    added = sum(each.added for each in done)
    if not added:
        return next(why for key, why in _WHY_NONE.items() if any(x.stopped == key for x in done))
    spent = f"spent {added} {'die' if added == 1 else 'dice'}"
    given_up = (why for key, why in _WHY_NO_MORE.items() if any(x.stopped == key for x in done))
    return spent + next(given_up, "")


def _counter(own: Sequence[Roll]) -> str:
    given = standing_orders.answers_given(own)
    countered = [sum(x.faces) for x in given if x.answer == "countered"]
    passed = [sum(x.faces) for x in given if x.answer == "passed"]
    said = [f"countered a fumble of {each}" for each in countered]
    if passed:
        which = f"{len(passed)} fumbles" if passed[1:] else f"a fumble of {passed[0]}"
        said.append(f"let {which} stand")
    if not countered and any(map(rolls.unanswered_fumbles, own)):
        said.append("could not answer a fumble")
    is_ready = any(roll.live for roll in own if not roll.damage)
    return ", and ".join(said) or ("ready for a fumble" if is_ready else "not needed")
