"""What effects do to their holder, how long they last, and what they follow (E1, E3, E4)."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.model.damage import Condition, Defence
from bot.model.effects import Gives
from bot.model.records import Check, Effect, Health, Roll, Sheet
from bot.model.roll_kinds import AMOUNTS, System, is_d20
from bot.rules import blows, checks, conditions, hit_points, hits, rolls, saved_attacks
from bot.rules.conditions import ConditionRule
from bot.rules.turns import Rank

LEAST_CONCENTRATION_DC = 10


class Influence(NamedTuple):
    """An effect, or one condition of it, which goes by its own name whatever brought it."""

    name: str
    rule: ConditionRule
    secret: bool


class When(NamedTuple):
    """A turn of a battle. With no `rank` it is the start of the round."""

    round: int
    rank: Rank | None


def influences(held: Iterable[Effect], system: System) -> tuple[Influence, ...]:
    found: list[Influence] = []
    for effect in held:
        found += _influences(effect.name, effect.gives, effect.secret, system)
    return tuple(found)


@lru_cache(maxsize=512)
def _influences(name: str, gives: Gives, secret: bool, system: System) -> tuple[Influence, ...]:
    brought = ((x.capitalize(), conditions.rule_for(x, system)) for x in gives.conditions)
    return tuple(Influence(*each, secret) for each in ((name, ConditionRule(gives)), *brought))


def defences(held: Iterable[Effect], system: System) -> tuple[Defence, ...]:
    """E1: an effect can give any defence."""
    return tuple(x for each in influences(held, system) for x in each.rule.gives.defences)


def extra_hit_points(held: Iterable[Effect]) -> int:
    """E1: `hp` raises the present and the maximum while it lasts. A name counts once."""
    strongest_last = sorted(held, key=lambda each: abs(each.gives.hp))
    return sum({each.name.casefold(): each.gives.hp for each in strongest_last}.values())


def costs_turns(effect: Effect, system: System) -> bool:
    return any(each.rule.gives.skip for each in influences([effect], system))


def incapacitates(effect: Effect, system: System) -> bool:
    return any(each.rule.incapacitates for each in influences([effect], system))


def left_by_immunity(gives: Gives, immunities: Sequence[Defence]) -> tuple[Condition, ...]:
    """H5: the conditions that someone with these defences can be given."""
    return tuple(each for each in gives.conditions if not blows.is_immune(immunities, each))


def has_run_out(effect: Effect, began: When, now: When, due_round: int = 0) -> bool:
    """E3: it ends so many rounds later, just before the turn in which it began, or at its end.

    `due_round` is when that turn next comes, if known: a move can put an earlier rank after it.
    """
    if effect.rounds is None:
        return False
    last_round = began.round + effect.rounds
    if now.round != last_round:
        return now.round > last_round
    if began.rank is None or now.rank is None:
        return began.rank is None and not effect.to_turns_end
    is_past = now.rank > began.rank or due_round > now.round
    return is_past or (now.rank == began.rank and not effect.to_turns_end)


def rounds_left(effect: Effect, began: When, now: When, due_round: int = 0) -> int:
    """A round that is partly over still counts."""
    is_to_come = began.rank is not None and (now.rank is None or now.rank < began.rank)
    is_to_come &= max(due_round, began.round + 1) <= now.round
    return max((effect.rounds or 0) - (now.round - began.round) + is_to_come, 1)


def concentration_dc(damage: int) -> int:
    """E3: against 10, or half the damage if that is higher."""
    return max(LEAST_CONCENTRATION_DC, damage // 2)


def has_dropped_since(effect: Effect, health: Health, maximum: int | None) -> bool:
    """E3: whether its maker has been at 0 since it was made. Each blow has its own maximum."""
    wounds, is_since = hit_points.Wounds(health.earlier, health.earlier_temp), False
    for blow in health.blows:
        is_since |= (blow.roll or 0) > effect.after_roll or (blow.entry or 0) > effect.entry
        before, wounds = wounds, hit_points.wounds_after(wounds, [blow])
        if is_since and blow.amount and blow.most and max(before.lost, wounds.lost) >= blow.most:
            return True
    return maximum is not None and wounds.lost >= maximum


def holds(effect: Effect, lines: Sequence[Roll], called: Iterable[Check]) -> bool:
    """E4: it follows the result, whether that is a hit, a failed save or its user's own roll."""
    if effect.on_failure:
        check = next((each for each in called if follows_check(effect, each)), None)
        answer = check and checks.answers(check, lines).get(effect.who.key)
        return bool(check and check.counts and answer and checks.is_made(answer) is False)
    roll = next((each for each in lines if each.id == effect.roll), None)
    if roll is None or not roll.counts:
        return False
    if roll.is_attack:
        return bool(hits.is_hit(roll)) and not saved_attacks.awaits_gm(roll)
    return not rolls.is_failing(roll)


def follows_check(effect: Effect, check: Check) -> bool:
    is_its_rider = effect.check is None and check.follows == effect.roll
    return effect.on_failure and (check.id == effect.check or is_its_rider)


def tests_on(sheets: Iterable[Sheet], system: System) -> tuple[str, ...]:
    """A term that names any other roll would do nothing."""
    rolls = (x for sheet in sheets for x in sheet.rolls)
    if is_d20(system):
        return tuple({x.name: None for x in rolls if "d20" in x.dice})
    return tuple({x.name: None for x in rolls if x.dice and not (x.routine or x.kind in AMOUNTS)})
