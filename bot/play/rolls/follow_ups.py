"""The rolls that follow from an attack, kept in step with its outcome (D4, D6)."""

import re
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

from msgspec.structs import replace

from bot.model import ledger, limits, names
from bot.model.entry_kinds import Kind
from bot.model.records import Attack, Party, Roll
from bot.model.roll_kinds import Role
from bot.play.engine.turn import Turn
from bot.play.rolls.open_rolls import RollEvent, add_rolls, close_surplus, record_roll
from bot.readers.attacks import damage_roll, split_extra_dice, to_hit_roll
from bot.rules import hits, rolls
from bot.rules.notation import Expression, Roller
from bot.rules.saved_attacks import roll_effect

_SAYS_DAMAGE = re.compile(r"\bdamage\b", re.IGNORECASE)


def settled(
    attack: Roll, followers: Sequence[Roll], roller: Roller, ids: Iterator[int]
) -> list[Roll]:
    """The attack and its followers as its outcome now has them. Nothing is ever rolled twice."""
    group = list(followers)

    def made(role: Role) -> Roll | None:
        return next((each for each in group if each.role == role and not each.joined), None)

    def make(role: Role, expression: Expression, label: str) -> None:
        group.append(_follower(attack, role, expression, label, roller, next(ids)))

    if attack.weapon and hits.needs_confirming(attack) and not made("confirmation"):
        make("confirmation", to_hit_roll(attack.weapon.to_hit), f"{attack.weapon.name} critical")
    counting = {
        "confirmation": hits.needs_confirming(attack),
        "hit": hits.deals_damage(attack),
        "near_miss": rolls.outcome(attack) == "near_miss",
    }
    if weapon := attack.attack:
        outcomes: tuple[tuple[Role, str, str, str], ...] = (
            ("hit", weapon.damage, weapon.effect, "effect"),
            ("near_miss", weapon.near_damage, weapon.near_effect, "near_effect"),
        )
        for role, damage, effect, field in outcomes:
            if counting[role] and damage and not made(role):
                expression = damage_roll(damage)
                make(role, expression, damage_label(weapon, expression))
            if counting[role] and effect and not getattr(attack, field):
                attack = replace(attack, **{field: roll_effect(effect, roller)})
        if hit := made("hit"):
            group[group.index(hit)] = with_critical(hit, attack, made("confirmation"), roller)
    if group and attack.action is None:
        attack = replace(attack, action=attack.id)
    return [
        attack,
        *(replace(r, action=attack.action, counts=counting[r.role or "hit"]) for r in group),
    ]


def with_critical(damage: Roll, attack: Roll, confirmation: Roll | None, roller: Roller) -> Roll:
    """Where only the table can tell whether it is confirmed, it is rolled and left uncounted."""
    is_critical, extra = hits.is_critical(attack, confirmation), damage.critical
    if extra is None and is_critical is not False and attack.weapon and attack.weapon.damage:
        whole = attack.weapon.damage
        again = whole if hits.multiplies_extra_dice(attack) else split_extra_dice(whole)[0]
        extra = hits.critical_damage(attack, damage_roll(again), roller)
    return replace(damage, critical=extra and replace(extra, counts=bool(is_critical)))


def damage_label(weapon: Attack, damage: Expression) -> str:
    words = names.one_line(f"{weapon.name} {damage.label}")
    return names.shorten(
        words if _SAYS_DAMAGE.search(words) else f"{words} damage", limits.TEXT_LENGTH
    )


async def record_move(
    turn: Turn, kind: Kind, roll: Roll, *who: Party, before: Roll | None, **facts: Any
) -> RollEvent:
    """As `record_roll`, for a change to a total, from which more may follow."""
    lines = await turn.load_action(roll)
    leader = roll.follows if roll.role == "confirmation" else roll.id
    attack = next(each for each in lines if each.id == leader)
    if attack.kind == "attack":
        followers = [each for each in lines if each.follows == attack.id]
        group = settled(attack, followers, turn.roller, count(turn.table.last_roll + 1))
        # They rest on both totals, so the moves on those are undone in order.
        for each in (attack, *(each for each in followers if each.role == "confirmation")):
            turn.relies_on(each)
        changed = [each for each in group if each not in (attack, *followers)]
        add_rolls(turn, changed)
        if len(group) > 1 + len(followers):
            others = [each for each in turn.open_rolls() if each.action != group[0].action]
            close_surplus(turn, others, len(turn.open_rolls()) - len(others))
        roll = next(each for each in group if each.id == roll.id)
        facts["facts"] = told([each for each in changed if each.id != roll.id])
    return record_roll(turn, kind, roll, *who, before=before, **facts)


def told(lines: Sequence[Roll]) -> ledger.Facts | None:
    """What an entry says of an action's other rolls."""
    summary = (
        ledger.Line(r.id, rolls.total(r), rolls.outcome(r), r.kind, r.role, r.counts, bool(r.story))
        for r in lines
    )
    return ledger.Facts(lines=tuple(summary)) if lines else None


def _follower(
    attack: Roll, role: Role, expression: Expression, label: str, roller: Roller, id: int
) -> Roll:
    rolled, confirms = expression.roll(roller), role == "confirmation"
    return Roll(
        id,
        attack.session,
        attack.at,
        attack.owner,
        attack.by,
        rolled.total,
        label=label,
        working=rolled.working,
        natural=rolled.natural if confirms else None,
        target=attack.target if confirms else None,
        secret=attack.secret,
        damage=not confirms,
        channel=attack.channel,
        card=attack.card,
        kind="attack" if confirms else "damage",
        system=attack.system,
        on=attack.victims,
        ac_bonus=attack.luck if confirms else 0,
        follows=attack.id,
        role=role,
        hurts=attack.hurts if role == "hit" else (),
        blast=role == "near_miss",
    )
