"""An action as its card's readers see it. A lone roll is an action of one line."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.game.game import Game
from bot.model.ledger import Outcome
from bot.model.records import Roll
from bot.rules import hit_points, hits, rolls
from bot.words.outcomes import told_outcome, verdict_on


class ActionLine(NamedTuple):
    """A roll that was asked for, with the rolls that have followed from it."""

    lead: Roll
    followers: Sequence[Roll]
    confirmation: Roll | None
    damage: Sequence[Roll]
    outcome: Outcome | None
    verdict: str


class ShownAction(NamedTuple):
    game: Game
    # Under the names that the readers may know.
    rolls: Sequence[Roll]
    lines: Sequence[ActionLine]
    for_gm: bool

    def known_target(self, roll: Roll) -> int | None:
        is_hidden = not self.for_gm and hit_points.hides_target(roll, self.game.rules)
        return None if is_hidden else roll.target


def show(game: Game, shown: Sequence[Roll], *, for_gm: bool = False) -> ShownAction:
    followers: dict[int | None, list[Roll]] = {}
    for roll in shown:
        followers.setdefault(roll.follows, []).append(roll)
    lines = [_line(lead, followers.get(lead.id, ())) for lead in followers[None]]
    return ShownAction(game, shown, lines, for_gm)


def is_one_number(roll: Roll) -> bool:
    """Whether its total is all that its card has to tell, which leaves room for each spend."""
    weapon = roll.attack
    is_blow = roll.kind == "attack" and (roll.on or (weapon and (weapon.damage or weapon.effect)))
    return roll.action is None and not is_blow


def damage_dealt(lines: Sequence[ActionLine]) -> int:
    return sum(rolls.total(roll) or 0 for line in lines for roll in line.damage)


def _line(lead: Roll, followers: Sequence[Roll]) -> ActionLine:
    confirmation, damage = None, []
    for roll in followers:
        if roll.counts and roll.damage:
            damage.append(roll)
        elif roll.counts:
            confirmation = roll
    outcome = told_outcome(lead)
    is_critical = outcome == "success" and hits.is_critical(lead, confirmation)
    said = "critical hit" if is_critical else verdict_on(lead, outcome)
    return ActionLine(lead, followers, confirmation, damage, outcome, said)
