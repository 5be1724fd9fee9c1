"""One creature's answer to a called check, however it is given (D7)."""

from typing import Any

from msgspec.structs import replace

from bot.model.creature import Creature
from bot.model.records import Check, Party, Roll
from bot.play.engine.turn import Turn
from bot.play.finding.combatants import bodies_of, join_by_rolling
from bot.play.rolls.line_rolling import roll_line
from bot.play.rolls.open_rolls import RollEvent, open_rolls, record_roll
from bot.play.rolls.planning import PlannedLine
from bot.readers.typed_rolls import TypedRoll
from bot.rules import checks
from bot.rules.kinds import roll_key

# Once so many other rolls have been made, play has moved on and only its buttons answer a check.
_FORGOTTEN_AFTER = 10


async def waited_for(turn: Turn, check: Check) -> list[Party]:
    return checks.yet_to_answer(check, await turn.load_lines(check.id))


async def awaiting(turn: Turn, actor: Creature, name: str) -> Check | None:
    """The check here that a typed roll of this name answers."""
    for check in turn.open_checks() if name else ():
        answered_by = map(roll_key, checks.rolls_called(check.what))
        is_it = check.channel == turn.caller.channel and roll_key(name) in answered_by
        if is_it and any(party.key == actor.key for party in await waited_for(turn, check)):
            since = turn.table.last_roll - max(check.id, turn.table.roll_floor)
            since -= len(turn.lines_of(check.id))
            return check if since < _FORGOTTEN_AFTER else None
    return None


async def due_for(
    turn: Turn, actor: Creature, typed: TypedRoll, lines: list[PlannedLine]
) -> Check | None:
    """The check that these typed lines answer, if they are one plain d20 of its name."""
    line = lines[0]
    if len(lines) > 1 or line.weapon or not line.expression.has_d20:
        return None
    check = await awaiting(turn, actor, typed.named.name if typed.named else line.label)
    return check if check and line.target in (None, checks.known_dc(check)) else None


def told_by(turn: Turn, check: Check, story_roll: Roll) -> Roll:
    """A Story roll as the answer."""
    return replace(story_roll, hurts=bodies_of(turn, [story_roll.owner]), **part_of(check))


def part_of(check: Check) -> dict[str, Any]:
    """The fields that put a roll on the check's card."""
    return {"action": check.id, "called": True, "channel": check.channel, "card": check.card}


def rolled(turn: Turn, id: int, check: Check, owner: Party, line: PlannedLine) -> Roll:
    line = line._replace(kind=check.kind, target=checks.known_dc(check), weapon=None)
    roll = replace(roll_line(turn, id, owner, line), **part_of(check))
    # A monster has hit points only once it is in the battle.
    join_by_rolling(turn, roll)
    return replace(roll, hurts=bodies_of(turn, [owner]))


def with_roll(turn: Turn, check: Check, actor: Creature, line: PlannedLine) -> RollEvent:
    made = rolled(turn, turn.table.last_roll + 1, check, actor.party, line)
    open_rolls(turn, [made])
    turn.relies_on(check)
    return record(turn, made)


def record(turn: Turn, made: Roll) -> RollEvent:
    return record_roll(turn, "roll", made, detail=made.working)._replace(is_new=False)
