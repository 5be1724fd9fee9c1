"""Hit points, and what players see of a foe's numbers (B3, B4)."""

from collections.abc import Iterable
from functools import reduce
from typing import Literal, NamedTuple

from msgspec.structs import replace

from bot.model import keys, limits
from bot.model.house_rules import HouseRules
from bot.model.records import Blow, DeathSave, Health, Roll
from bot.model.roll_kinds import System

MOST_LOST = 10**9
# Healing that makes up for any loss.
FULL = -MOST_LOST
DEATH_SAVES = 3
DEATH_SAVE_DC = 10

Condition = Literal["unhurt", "hurt", "badly hurt", "down"]


class Vitals(NamedTuple):
    hp: int
    maximum: int
    temp: int = 0

    @property
    def is_down(self) -> bool:
        return self.hp <= 0


class Wounds(NamedTuple):
    """What a run of blows comes to, with the death saves of someone who is at 0 in 5e."""

    lost: int
    temp: int = 0
    successes: int = 0
    failures: int = 0

    @property
    def is_stable(self) -> bool:
        return self.successes == DEATH_SAVES


def vitals(maximum: int, lost: int, system: System, temp: int = 0) -> Vitals:
    """B3: in 3.5 hit points can go below zero, and elsewhere they stop there."""
    return Vitals(maximum - lost if system == "3.5" else max(maximum - lost, 0), maximum, temp)


def most_lost(maximum: int | None, system: System) -> int | None:
    """B3: so there the rest of a blow is wasted, and healing starts from zero."""
    return None if system == "3.5" else maximum


def wounds_after(start: Wounds, blows: Iterable[Blow]) -> Wounds:
    """B3: each blow counts in its turn, and healing stops at the maximum."""
    return reduce(_after, blows, start)


def wounds_of(health: Health) -> Wounds:
    return wounds_after(Wounds(health.earlier, health.earlier_temp), health.blows)


def has_dropped_since(health: Health, roll: int, entry: int) -> bool:
    """E3: whether the blows leave them at 0 at any time after that roll and entry."""
    wounds, is_since, most = Wounds(health.earlier, health.earlier_temp), False, MOST_LOST
    for blow in health.blows:
        is_since = is_since or (blow.roll or 0) > roll or (blow.entry or 0) > entry
        if is_since and wounds.lost >= most:
            return True
        wounds, most = _after(wounds, blow), blow.most or MOST_LOST
    return wounds.lost >= most


def struck(health: Health, blow: Blow) -> Health:
    """B3: hit points follow an action's present result, so a change goes to its own blow."""
    blows, earlier = list(health.blows), Wounds(health.earlier, health.earlier_temp)
    causes = [(each.roll, each.entry) for each in blows]
    if (cause := (blow.roll, blow.entry)) in causes:
        known = blows[at := causes.index(cause)]
        amount = known.amount + blow.amount
        blows[at] = replace(
            known, amount=amount, failures=blow.failures, death_save=blow.death_save
        )
        now = wounds_after(earlier, blows)
    else:
        blows.append(blow)
        now = _after(Wounds(health.lost, health.temp), blow)
    if len(blows) > limits.BLOWS_KEPT:
        earlier = _after(earlier, blows.pop(0))
    return replace(
        health,
        lost=now.lost,
        temp=now.temp,
        earlier=earlier.lost,
        earlier_temp=earlier.temp,
        blows=tuple(blows),
    )


def _after(wounds: Wounds, blow: Blow) -> Wounds:
    if blow.temporary:
        return wounds._replace(temp=temporary_after(wounds.temp, blow.amount))
    if not (blow.amount or blow.death_save):
        return wounds
    most = blow.most or MOST_LOST
    lost, is_dying = min(wounds.lost, most), wounds.lost >= most
    if blow.death_save:
        return after_death_save(wounds._replace(lost=lost), blow.death_save) if is_dying else wounds
    if blow.amount < 0:
        return Wounds(max(lost + blow.amount, 0), wounds.temp)
    soaked = min(wounds.temp, blow.amount)
    hurt = Wounds(min(lost + blow.amount - soaked, most), wounds.temp - soaked)
    if not is_dying:
        return hurt
    # H9: damage at 0 is a failure, and whoever was stable begins again.
    successes = 0 if wounds.is_stable else wounds.successes
    failures = min(wounds.failures + blow.failures, DEATH_SAVES)
    return hurt._replace(successes=successes, failures=failures)


def temporary_after(held: int, amount: int) -> int:
    """H7: of two grants of temporary hit points, the higher stands. A grant is negative."""
    return max(held, min(-amount, MOST_LOST)) if amount < 0 else max(held - amount, 0)


def after_death_save(wounds: Wounds, save: DeathSave) -> Wounds:
    """H9: a natural 20 gives 1 hit point, and three successes are stable, which clears the rest."""
    if save == "revived":
        return Wounds(wounds.lost - 1, wounds.temp)
    if wounds.is_stable:
        return wounds
    if save == "success":
        after = wounds._replace(successes=wounds.successes + 1)
        return after._replace(failures=0) if after.is_stable else after
    failures = wounds.failures + (2 if save == "two failures" else 1)
    return wounds._replace(failures=min(failures, DEATH_SAVES))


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
    return roll.is_attack and not all(shows_ac(party.key, rules) for party in roll.on)


def shows_defences(key: str, rules: HouseRules) -> bool:
    """H5: a card says what a foe's defence did to a blow, unless `foe_stats` is none."""
    return shows_ac(key, rules)
