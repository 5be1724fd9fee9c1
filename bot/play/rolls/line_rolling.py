"""Rolling the lines of an action, and storing them with all that follows from them (D5)."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from bot.model.records import Party, Roll
from bot.play.engine.turn import Turn
from bot.play.rolls import called_saves, damage_types, hit_damage, joining, modifying, named_effects
from bot.play.rolls.called_saves import SaveLine
from bot.play.rolls.follow_ups import settled
from bot.play.rolls.open_rolls import (
    RollEvent,
    Wanted,
    close_surplus,
    open_rolls,
    record_roll,
    told,
)
from bot.play.rolls.planning import Join, PlannedLine
from bot.play.rolls.single_rolls import roll_line
from bot.rules import hits, rolls


class Made(NamedTuple):
    """An action's rolls, and the saves that it is yet to ask for."""

    rolls: list[Roll]
    saves: Sequence[SaveLine] = ()
    # The lines whose result may give an effect, by the number of their roll.
    gifts: Sequence[tuple[int, PlannedLine]] = ()


async def made_ready(
    turn: Turn, lines: Sequence[PlannedLine], *, secret: bool
) -> list[PlannedLine]:
    """Asks all that is left to ask about aimed lines, so that their dice can be rolled."""
    ready = await joining.planned(turn, lines, secret=secret)
    return await made_whole(turn, ready, secret=secret)


async def made_whole(
    turn: Turn, lines: Sequence[PlannedLine], *, secret: bool
) -> list[PlannedLine]:
    """As `made_ready`, once it is known what they join."""
    called_saves.confirm(turn, lines, secret=secret)
    modified = [modifying.modified(turn, line) for line in lines]
    typed = await damage_types.settled(turn, modified)
    return [named_effects.prepared(turn, line, secret=secret) for line in typed]


def roll_lines(
    turn: Turn,
    first_id: int,
    owner: Party,
    lines: Sequence[PlannedLine],
    *,
    secret: bool,
    then: Callable[[Roll], Roll] | None = None,
) -> Made:
    """Each line in order, `then` moved, with whatever follows from it straight after."""
    ids, made, saves = count(first_id), list[Roll](), list[SaveLine]()
    gifts = []
    for line in lines:
        roll = roll_line(turn, next(ids), owner, line, secret=secret) if line.has_dice else None
        if roll and then:
            roll = then(roll)
        if line.save and line.on:
            saves.append(SaveLine(line, roll.id if roll else None))
        if roll and line.gift:
            gifts.append((roll.id, line))
        if roll and line.joins:
            made.append(joined(turn, roll, line.joins))
        elif roll:
            made += settled(roll, (), turn.roller, ids) if roll.kind == "attack" else [roll]
    return Made(as_action(made), saves, gifts)


def as_action(made: list[Roll]) -> list[Roll]:
    if len(made) <= 1 or any(roll.joined for roll in made):
        return made
    return [replace(roll, action=made[0].id) for roll in made]


def joined(turn: Turn, damage: Roll, join: Join) -> Roll:
    """On an earlier action's card, and if it is an attack's, counting only while that hits."""
    first, attack = join
    if first.action is None:
        turn.change(first, action=first.id)
    turn.relies_on(first)
    damage = replace(damage, action=first.id, joined=True, card=first.card, channel=first.channel)
    if attack is None:
        return damage
    turn.relies_on(attack)
    if rolls.outcome(attack) == "near_miss":
        return replace(damage, follows=attack.id, role="near_miss", blast=True)
    damage = replace(damage, follows=attack.id, role="hit", counts=hits.deals_damage(attack))
    if confirmation := hits.confirmation_of(attack, turn.lines_of(first.id)):
        turn.relies_on(confirmation)
    return hit_damage.with_critical(damage, attack, confirmation, turn.roller)


def store(turn: Turn, made: Made, spares: Wanted | None = None) -> list[Roll]:
    """Gives the rolls as they are stored, and after them those of the saves that they called."""
    if not made.rolls:
        return []
    open_rolls(turn, made.rolls, spares)
    last = turn.table.last_roll
    for id, line in made.gifts:
        named_effects.follow_roll(turn, line, turn.state.by_id(Roll)[id])
    called_saves.call_for(turn, made.rolls, made.saves)
    if turn.table.last_roll == last:
        return made.rolls
    now = turn.state.by_id(Roll)
    later = [now[id] for id in range(last + 1, turn.table.last_roll + 1) if id in now]
    action = now[made.rolls[0].id].action
    others = [each for each in turn.open_rolls() if each.action != action]
    close_surplus(turn, others, len(turn.open_rolls()) - len(others))
    return [*(turn.state.by_id(Roll)[each.id] for each in made.rolls), *later]


def record_action(turn: Turn, stored: Sequence[Roll]) -> RollEvent:
    first, *rest = stored
    own = [roll for roll in stored if not roll.is_answer]
    victims = (party for roll in own for party in roll.on)
    facts, others = told(rest), len({roll.owner.key for roll in own}) - 1
    facts = facts and replace(facts, other_rollers=others)
    event = record_roll(
        turn, "roll", first, first.owner, *victims, detail=first.working, facts=facts
    )
    return event._replace(is_new=not first.joined)
