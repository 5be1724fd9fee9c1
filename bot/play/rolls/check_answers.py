"""One creature's answer to a called check, however it is given (D7)."""

from typing import Any

from msgspec.structs import replace

from bot.model.creature import Creature
from bot.model.records import Check, Guard, Party, Roll
from bot.model.roll_kinds import AMOUNTS
from bot.play.engine.turn import Turn
from bot.play.finding.combatants import bodies_of, guards_of, join_by_rolling
from bot.play.rolls import modifying
from bot.play.rolls.check_lines import may_be_a_test
from bot.play.rolls.open_rolls import RollEvent, Wanted, open_rolls, record_roll
from bot.play.rolls.planning import PlannedLine
from bot.play.rolls.single_rolls import roll_line
from bot.readers.typed_rolls import TypedRoll
from bot.rules import checks
from bot.rules.kinds import roll_key

# Once so many other rolls have been made, play has moved on and only its buttons answer a check.
_FORGOTTEN_AFTER = 10


async def waited_for(turn: Turn, check: Check) -> list[Party]:
    return checks.yet_to_answer(check, await turn.load_lines(check.shown_on))


def called_here(turn: Turn, name: str) -> list[Check]:
    """The open checks in this channel that are for a roll of this name."""
    here = (x for x in turn.open_checks() if name and x.channel == turn.caller.channel)
    return [x for x in here if roll_key(name) in map(roll_key, checks.rolls_called(x.what))]


async def awaiting(turn: Turn, actor: Creature, name: str) -> Check | None:
    """The check here that a typed roll of this name answers."""
    for check in called_here(turn, name):
        if any(party.key == actor.key for party in await waited_for(turn, check)):
            since = turn.table.last_roll - max(check.id, turn.table.roll_floor)
            since -= len(turn.lines_of(check.shown_on))
            return check if since < _FORGOTTEN_AFTER else None
    return None


async def due_for(
    turn: Turn, actor: Creature, typed: TypedRoll, lines: list[PlannedLine]
) -> Check | None:
    """The check that these typed lines answer, if they are one plain roll of its name."""
    line = lines[0]
    if len(lines) > 1 or line.weapon or line.death_save or not may_be_a_test(turn, line.expression):
        return None
    if line.kind in AMOUNTS and not line.expression.has_d20:
        return None
    check = await awaiting(turn, actor, typed.named.name if typed.named else line.label)
    return check if check and line.target in (None, checks.known_dc(check)) else None


def told_by(turn: Turn, check: Check, story_roll: Roll) -> Roll:
    """A Story roll as the answer."""
    return _at_stake(turn, check, replace(story_roll, **part_of(check)))


def part_of(check: Check) -> dict[str, Any]:
    """The fields that put a roll on the card that shows the check."""
    place = {"action": check.shown_on, "channel": check.channel, "card": check.card}
    rider = {"follows": check.follows, "role": "rider"} if check.follows else {}
    return {"check": check.id, **place, **rider}


def rolled(turn: Turn, id: int, check: Check, owner: Party, line: PlannedLine) -> Roll:
    answer = PlannedLine(line.expression, line.label, check.kind, checks.known_dc(check))
    line = modifying.modified(
        turn, answer._replace(owner=owner, is_plain=line.is_plain), check.what
    )
    roll = replace(roll_line(turn, id, owner, line), **part_of(check))
    # A monster has hit points only once it is in the battle.
    join_by_rolling(turn, roll)
    return _at_stake(turn, check, roll)


def store(turn: Turn, check: Check, made: Roll, spares: Wanted | None = None) -> list[Roll]:
    """F6: a save that a hit calls closes nothing."""
    open_rolls(turn, [made], (lambda _: True) if check.follows else spares)
    turn.relies_on(check)
    if check.action and len(check.asked) == 1:
        turn.change(check, closed=True)
    return [made]


def with_roll(turn: Turn, check: Check, actor: Creature, line: PlannedLine) -> RollEvent:
    made = rolled(turn, turn.table.last_roll + 1, check, actor.party, line)
    store(turn, check, made)
    return record(turn, made)


def record(turn: Turn, made: Roll) -> RollEvent:
    return record_roll(turn, "roll", made, detail=made.working)._replace(is_new=False)


def _at_stake(turn: Turn, check: Check, answer: Roll) -> Roll:
    """A save that a hit calls is of whoever was hit, as they were then."""
    attack = turn.state.find(Roll, check.follows or 0)
    if attack and check.kind == "check":
        return answer
    if attack:
        turn.relies_on(attack)
        guards = (Guard(each.who, each.body, each.defences) for each in attack.guards)
        return replace(answer, hurts=attack.hurts, guards=tuple(x for x in guards if x.defences))
    owner = [answer.owner]
    return replace(answer, hurts=bodies_of(turn, owner), guards=guards_of(turn, owner))
