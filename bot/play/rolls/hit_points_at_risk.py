"""Whose hit points the lines of an action may move (B3)."""

from collections.abc import Sequence

from bot.model.creature import Creature
from bot.model.errors import Answer
from bot.model.messages import say
from bot.model.roll_kinds import AMOUNTS, RollKind, is_d20
from bot.play.engine.turn import Turn
from bot.play.finding.combatants import bodies_of, guards_of
from bot.play.rolls.planning import PlannedLine
from bot.rules.kinds import HELPFUL, NOT_DAMAGE, is_sort_of_damage

_MEANINGS: dict[str, RollKind | None] = {"Damage": "damage", "Healing": "healing", "Neither": None}


def at_stake(turn: Turn, line: PlannedLine) -> PlannedLine:
    """What a save's damage does is on each target's answer."""
    if line.death_save and line.owner:
        return line._replace(hurts=bodies_of(turn, [line.owner]))
    if not line.on or line.save or not (line.kind == "attack" or line.kind in AMOUNTS):
        return line
    guards = () if line.kind == "healing" else guards_of(turn, line.on)
    return line._replace(hurts=bodies_of(turn, line.on), guards=guards)


def as_meant(
    turn: Turn, lines: list[PlannedLine], roller: Creature, victims: Sequence[Creature]
) -> list[PlannedLine]:
    """Aimed dice are damage (D2), but a potion must not wound anyone without a question."""
    mortal = [each for each in victims if each.has_hit_points]
    at_friends = all(each.on_players_side for each in (roller, *victims))
    # In another game, the same dice may well be the roll to hit.
    may_hit = not is_d20(turn.rules.system)
    doubtful = [line for line in lines if mortal and _is_doubtful(line, at_friends, may_hit)]
    if not doubtful:
        return lines
    prompt = say(
        "What does {dice} do to {name}?{or_attack}",
        or_attack=say(" For a roll to hit, cancel and add the word attack.") if may_hit else "",
        dice=doubtful[0].label or doubtful[0].expression.text,
        name=mortal[0].name,
    )
    meant = turn.ask("amount", prompt, [Answer(each, each) for each in _MEANINGS])
    return [line._replace(kind=_MEANINGS[meant]) if line in doubtful else line for line in lines]


def _is_doubtful(line: PlannedLine, at_friends: bool, may_hit: bool) -> bool:
    if not (line.kind == "damage" and line.is_guess):
        return False
    if any(map(is_sort_of_damage, line.label.split())):
        return False
    if may_hit:
        return True
    words = f"{line.expression.text} {line.label}"
    return bool((at_friends and line.label) or NOT_DAMAGE.search(words) or HELPFUL.search(words))
