"""Hit points, and what players see of a foe's numbers (B3, B4)."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from bot.model import keys, limits
from bot.model.house_rules import HouseRules
from bot.model.records import Blow, Check, Health, Roll
from bot.model.roll_kinds import System
from bot.rules import checks, hits, rolls

MOST_LOST = 10**9
# Healing that makes up for any loss.
FULL = -MOST_LOST

Condition = Literal["unhurt", "hurt", "badly hurt", "down"]


class Vitals(NamedTuple):
    hp: int
    maximum: int

    @property
    def is_down(self) -> bool:
        return self.hp <= 0


def vitals(maximum: int, lost: int, system: System) -> Vitals:
    """B3: in 3.5 hit points can go below zero, and in 5e they stop there."""
    return Vitals(maximum - lost if system == "3.5" else max(maximum - lost, 0), maximum)


def most_lost(maximum: int | None, system: System) -> int | None:
    """B3: so in 5e the rest of a blow is wasted, and healing starts from zero."""
    return maximum if system == "5e" else None


def lost_after(lost: int, blows: Iterable[Blow]) -> int:
    """B3: each blow counts in its turn, and healing stops at the maximum."""
    for blow in blows:
        if blow.amount:
            most = blow.most or MOST_LOST
            lost = min(max(min(lost, most) + blow.amount, 0), most)
    return lost


def struck(health: Health, blow: Blow) -> Health:
    """B3: hit points follow an action's present result, so a change goes to its own blow."""
    blows, earlier = list(health.blows), health.earlier
    causes = [(each.roll, each.entry) for each in blows]
    if (cause := (blow.roll, blow.entry)) in causes:
        known = blows[at := causes.index(cause)]
        blows[at] = replace(known, amount=known.amount + blow.amount)
    else:
        blows.append(blow)
    if len(blows) > limits.BLOWS_KEPT:
        earlier = lost_after(earlier, [blows.pop(0)])
    return replace(health, lost=lost_after(earlier, blows), earlier=earlier, blows=tuple(blows))


def dealt(lines: Sequence[Roll], check: Check | None = None) -> dict[tuple[int, str], int]:
    """B3: what an action takes as it stands, by the roll and the body. Healing is negative."""
    amounts = _of_saves(lines, check) if check else _of_amounts(lines)
    return {(roll.id, body): amount for roll, amount in amounts for body in roll.hurts}


def lands(amount: Roll, attack: Roll | None) -> bool:
    """B3: with no AC to go by, only damage that someone went on to type says that it hit."""
    is_unsure = attack is not None and hits.is_hit(attack) is None and not amount.joined
    return amount.counts and not is_unsure


def is_held_back(check: Check) -> bool:
    """B3: nothing is taken while the DC is secret, since that would tell who made it."""
    return checks.known_dc(check) is None


def condition(state: Vitals) -> Condition:
    """B3: the bot says "down", and rules nobody dead."""
    if state.is_down:
        return "down"
    if state.hp == state.maximum:
        return "unhurt"
    return "hurt" if 2 * state.hp > state.maximum else "badly hurt"


def shows_ac(key: str, rules: HouseRules) -> bool:
    """B4: players see a foe's AC, and so the odds of hitting it, unless `foe_stats` is none."""
    return rules.foe_stats != "none" or keys.on_players_side(key)


def health_shown(key: str, rules: HouseRules) -> Literal["numbers", "words", "only_down"]:
    """B4: they see a foe's health in words, unless `foe_stats` says all or none."""
    if rules.foe_stats == "all" or keys.on_players_side(key):
        return "numbers"
    return "words" if rules.foe_stats == "ac" else "only_down"


def hides_target(roll: Roll, rules: HouseRules) -> bool:
    """B4: whether the number that this roll has to meet is a foe's hidden AC."""
    is_attack = roll.kind == "attack" or roll.strike is not None
    return is_attack and not all(shows_ac(party.key, rules) for party in roll.victims)


def _of_amounts(lines: Sequence[Roll]) -> Iterable[tuple[Roll, int]]:
    by_id = {roll.id: roll for roll in lines}
    for roll in filter(rolls.is_amount, lines):
        if lands(roll, by_id.get(roll.follows or 0)):
            yield roll, (rolls.total(roll) or 0) * (1 if roll.damage else -1)


def _of_saves(lines: Sequence[Roll], check: Check) -> Iterable[tuple[Roll, int]]:
    damage = next((rolls.total(roll) or 0 for roll in lines if roll.damage), None)
    if damage is not None and not is_held_back(check):
        for answer in checks.answers(lines).values():
            yield answer, checks.damage_taken(damage, made=bool(checks.is_made(answer)))
