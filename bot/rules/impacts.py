"""The blows that an action's rolls come to as they stand, and whose hit points each moves (B3)."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from bot.model import keys
from bot.model.damage import Save
from bot.model.records import Blow, Check, DeathSave, Guard, Roll
from bot.rules import blows, checks, hits, rolls
from bot.rules.blows import Arrival, Saved, Taken
from bot.rules.kinds import roll_key

Checks = Mapping[int | str, Check]
_UNGUARDED = Guard(keys.ANY_PLAYER)
_OF_ENDURANCE = ("fortitude", "constitution save")


class Impact(NamedTuple):
    """Damage that lands as one. Its `anchor` has the guards: the attack, the save, or itself."""

    anchor: Roll
    damage: Sequence[Roll]
    how: Arrival

    @property
    def bodies(self) -> Sequence[str]:
        """Those whose hit points it moves, or would but for their defences."""
        if not any(map(blows.wounds, self.damage)):
            return ()
        if self.anchor.is_answer:
            return self.anchor.hurts
        return list(dict.fromkeys(body for roll in self.damage for body in roll.hurts))

    def guard_of(self, body: str) -> Guard | None:
        return next((each for each in self.anchor.guards if each.body == body), None)

    def taken(self, guard: Guard | None = None) -> Taken:
        return blows.taken(self.damage, self.how, guard or _UNGUARDED)


def of_hit(attack: Roll, damage: Sequence[Roll]) -> Impact:
    """H5: all of a hit's damage is one blow, however late it was added."""
    return Impact(attack, damage, blows.of_attack(attack.swing))


def of_save(answer: Roll, damage: Roll, check: Check) -> Impact:
    saved = Saved(bool(checks.is_made(answer)), check.negates, checks.is_of_agility(check))
    return Impact(answer, [damage], Arrival(save=saved, by_save_alone=check.follows is None))


def of_amount(damage: Roll) -> Impact:
    return Impact(damage, [damage], Arrival())


def in_action(lines: Sequence[Roll], called: Checks) -> list[Impact]:
    by_id = {roll.id: roll for roll in lines}
    of_checks = {roll.check: roll for roll in lines if roll.check and roll.damage}
    found: list[Impact] = []
    of_hits: dict[int, list[Roll]] = {}
    for roll in lines:
        if roll.check:
            check, damage = called.get(roll.check), of_checks.get(roll.check)
            if check and damage and roll.is_answer and roll.counts and not is_held_back(check):
                found.append(of_save(roll, damage, check))
        elif roll.damage and lands(roll, attack := by_id.get(roll.follows or 0)):
            if attack is None or roll.role != "hit":
                found.append(of_amount(roll))
            elif attack.id in of_hits:
                of_hits[attack.id].append(roll)
            else:
                found.append(of_hit(attack, of_hits.setdefault(attack.id, [roll])))
    return found


def dealt(lines: Sequence[Roll], called: Checks) -> dict[tuple[int, str], Blow]:
    """B3: what an action takes as it stands, by the roll and the body. Healing is negative."""
    found = {
        (roll.id, body): blow
        for impact in in_action(lines, called)
        for body in impact.bodies
        for roll, blow in _blows(impact, body)
    }
    for roll in lines:
        if roll.kind == "healing":
            blow = Blow(-(rolls.total(roll) or 0), temporary=is_temporary(roll))
            found |= {(roll.id, body): blow for body in roll.hurts}
        elif roll.death_save:
            found |= {(roll.id, body): Blow(0, death_save=death_save(roll)) for body in roll.hurts}
    return found


def lands(amount: Roll, attack: Roll | None) -> bool:
    """B3: with no AC to go by, only damage that someone went on to type says that it hit."""
    is_unsure = attack is not None and hits.is_hit(attack) is None and not amount.joined
    return amount.counts and not is_unsure


def is_held_back(check: Check) -> bool:
    """B3: nothing is taken while the DC is secret, since that would tell who made it."""
    return checks.known_dc(check) is None


def is_temporary(roll: Roll) -> bool:
    return any(part.track == "temporary" for part in roll.parts)


def death_save(roll: Roll) -> DeathSave:
    """H9: a natural 20 gives 1 hit point and a natural 1 is two failures, while they stand."""
    if rolls.outcome(roll) == "success":
        return "revived" if rolls.succeeds_automatically(roll) else "success"
    return "two failures" if rolls.fails_automatically(roll) else "failure"


def calls_its_save(attack: Roll, damage: Sequence[Roll], save: Save) -> bool:
    """N1: each hit calls its save. But a hit that DR stops calls no poison save (H5)."""
    if not hits.is_hit(attack):
        return False
    guard = attack.guards[0] if attack.guards else _UNGUARDED
    if guard.adjust != "no defences" and blows.is_proof(guard.defences, save, attack.system):
        return False
    types = {each for part in save.damage for each in part.types}
    is_poison = "poison" in types or (not types and roll_key(save.what) in _OF_ENDURANCE)
    if not ((is_poison or save.is_poison) and damage and attack.guards):
        return True
    return not of_hit(attack, damage).taken(guard).is_stopped


def _blows(impact: Impact, body: str) -> Iterator[tuple[Roll, Blow]]:
    """H5: damage that joins a hit is part of that blow, and so has its place among the others."""
    anchor, guard = impact.anchor, impact.guard_of(body)
    if anchor.is_answer:
        yield anchor, Blow(impact.taken(guard).hit_points)
        return
    damage, before = [roll for roll in impact.damage if body in roll.hurts], 0
    is_critical = any(roll.critical and roll.critical.counts for roll in damage)
    if guard and guard.adjust != "no defences" and blows.is_immune(guard.defences, "criticals"):
        is_critical = False
    # A roll from before damage had parts was stored as a blow of its own.
    starts = [at for at, roll in enumerate(damage) if not (at and roll.parts)]
    for start, end in pairwise((*starts, len(damage))):
        so_far = impact._replace(damage=damage[:end]).taken(guard).hit_points
        # H9: one hit on someone at 0 is one failure, or two if it is a critical.
        yield damage[start], Blow(so_far - before, failures=0 if before else 1 + is_critical)
        before = so_far
