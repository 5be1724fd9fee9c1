"""What a roll comes to once fate dice have moved it (F5, F7, F10, F11, A2)."""

import re
from fractions import Fraction

from bot.rules.ledger import Outcome
from bot.rules.odds import chance_to_reach
from bot.rules.records import Roll, Step
from bot.rules.story import read_story

_DAMAGE = re.compile(r"\b(damage|dmg)\b", re.IGNORECASE)


def is_damage(label: str, target: int | None) -> bool:
    """A target means a check, such as a "save against damage"."""
    return target is None and _DAMAGE.search(label) is not None


def adjustment(roll: Roll) -> int:
    return sum(
        -sum(step.faces) if step.kind == "fumble" else sum(step.faces)
        for step in roll.steps
        if step.answer != "countered"
    )


def fate_dice_on(roll: Roll) -> int:
    return sum(len(step.faces) for step in roll.steps)


def total(roll: Roll) -> int | None:
    if roll.base is None:
        return None
    moved = roll.base + adjustment(roll)
    return max(moved, 0) if roll.damage else moved


def fails_automatically(roll: Roll) -> bool:
    return roll.natural == 1 and all(step.kind == "fumble" for step in roll.steps)


def outcome(roll: Roll) -> Outcome | None:
    if roll.story:
        return read_story(roll.story.faces).outcome
    if roll.target is None or (reached := total(roll)) is None:
        return None
    if fails_automatically(roll):
        return "failure"
    if reached >= roll.target:
        return "success"
    if roll.strike and roll.target - reached <= roll.strike.attack.near_margin:
        return "near_miss"
    return "failure"


def unanswered_fumbles(roll: Roll) -> list[Step]:
    if roll.closed:
        return []
    return [step for step in roll.steps if step.kind == "fumble" and step.answer is None]


def helper(roll: Roll) -> Step | None:
    return next((step for step in roll.steps if step.kind == "help"), None)


def rescue_chance(roll: Roll, dice: int, sides: int) -> Fraction | None:
    """The chance that these dice make a failing roll succeed. None if it is not failing."""
    reached = total(roll)
    if roll.target is None or reached is None or outcome(roll) == "success":
        return None
    return chance_to_reach(roll.target - reached, dice, sides)
