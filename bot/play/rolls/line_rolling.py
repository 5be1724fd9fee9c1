"""Rolling the lines of an action, and joining damage to the attack before it (D5)."""

from collections.abc import Sequence
from itertools import count

from msgspec.structs import replace

from bot.model import limits
from bot.model.records import Party, Roll
from bot.model.roll_kinds import AMOUNTS
from bot.model.spelling import spell
from bot.play.engine.turn import Turn
from bot.play.rolls.follow_ups import settled, told
from bot.play.rolls.open_rolls import RollEvent, Wanted, open_rolls, record_roll
from bot.play.rolls.planning import PlannedLine
from bot.rules import hits, rolls
from bot.rules.kinds import is_sort_of_damage


def roll_line(
    turn: Turn, id: int, owner: Party, line: PlannedLine, *, secret: bool = False
) -> Roll:
    """Not stored yet, and with nothing that may follow from it."""
    rolled, session, caller = line.expression.roll(turn.roller), turn.session, turn.caller
    return Roll(
        id,
        session.id if session else 0,
        caller.at,
        line.owner or owner,
        caller.member,
        rolled.total,
        label=line.label,
        working=rolled.working,
        # An amount cannot fail, even on a d20.
        natural=None if line.kind in AMOUNTS else rolled.natural,
        target=line.target,
        secret=secret,
        damage=line.kind == "damage",
        channel=caller.channel,
        kind=line.kind,
        system=turn.rules.system,
        on=line.on,
        ac_bonus=line.ac_bonus,
        attack=line.weapon,
        hurts=line.hurts,
    )


def roll_lines(
    turn: Turn, first_id: int, owner: Party, lines: Sequence[PlannedLine], *, secret: bool
) -> list[Roll]:
    """Each line in order, with whatever follows from it straight after."""
    ids, made = count(first_id), []
    for line in lines:
        roll = roll_line(turn, next(ids), owner, line, secret=secret)
        made += settled(roll, (), turn.roller, ids) if roll.kind == "attack" else [roll]
    return made if len(made) == 1 else [replace(each, action=first_id) for each in made]


async def open_action(turn: Turn, made: Sequence[Roll], spares: Wanted | None = None) -> RollEvent:
    """Store new rolls and write their entry. Damage joins the attack before it, if there is one."""
    joins = all(roll.damage for roll in made) and await _joined(turn, made)
    first, *rest = open_rolls(turn, joins or made, spares)
    victims = (party for roll in made for party in roll.on)
    facts, others = told(rest), len({roll.owner.key for roll in made}) - 1
    facts = facts and replace(facts, other_rollers=others)
    event = record_roll(
        turn, "roll", first, first.owner, *victims, detail=first.working, facts=facts
    )
    return event._replace(is_new=not first.joined)


async def _joined(turn: Turn, damage: Sequence[Roll]) -> list[Roll]:
    first = damage[0]

    def is_theirs(roll: Roll) -> bool:
        same_place = roll.channel == first.channel and roll.secret == first.secret
        return same_place and turn.owner_now(roll).key == first.owner.key and roll.at <= first.at

    latest = max(filter(is_theirs, turn.open_rolls()), key=lambda roll: roll.id, default=None)
    if latest is None or latest.called or not (latest.kind == "attack" or latest.action):
        return []
    lines = await turn.load_action(latest)
    made = [roll for roll in lines if roll.kind == "attack" and not roll.follows]
    asked_for = sum(roll.joined or not roll.follows for roll in lines) + len(damage)
    if not any(roll.live for roll in made) or asked_for > limits.ACTION_LINES:
        return []
    action, joined = lines[0].id, list[Roll]()
    if lines[0].action is None:
        turn.change(lines[0], action=action)
    for roll in damage:
        roll = replace(roll, action=action, joined=True, card=lines[0].card)
        own = [each for each in made if turn.owner_now(each).key == roll.owner.key]
        attack = _attack_for(roll, own, [*lines, *joined])
        if attack and _is_its_damage(roll, attack):
            turn.relies_on(attack)
            role = "near_miss" if rolls.outcome(attack) == "near_miss" else "hit"
            roll = replace(
                roll,
                follows=attack.id,
                role=role,
                on=attack.victims,
                counts=role == "near_miss" or hits.deals_damage(attack),
                hurts=roll.hurts or (attack.hurts if role == "hit" else ()),
                blast=role == "near_miss",
            )
        joined.append(roll)
    turn.relies_on(lines[0])
    return joined


def _attack_for(damage: Roll, made: Sequence[Roll], lines: Sequence[Roll]) -> Roll | None:
    """The first hit that has no damage yet, or else the last. None if it is on someone else."""
    aimed_at = [party.key for party in damage.on]
    fitting = [r for r in made if not aimed_at or aimed_at == [party.key for party in r.victims]]
    landed = list(filter(hits.deals_damage, fitting))
    served = {roll.follows for roll in lines if roll.damage}
    bare = [roll for roll in landed if roll.id not in served]
    return next(iter([*bare, *reversed(landed), *reversed(fitting)]), None)


def _is_its_damage(damage: Roll, attack: Roll) -> bool:
    """A miss must not cancel a fireball, so after one the damage has to name nothing else."""
    if damage.source:
        return False
    others = set(spell(damage.label).words.split()) - set(spell(attack.label).words.split())
    return hits.deals_damage(attack) or all(map(is_sort_of_damage, others))
