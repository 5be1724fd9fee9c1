"""Answering `/odds`."""

from fractions import Fraction
from typing import NamedTuple

from bot.model import limits
from bot.model.errors import Refusal
from bot.model.messages import say
from bot.play.engine.referee import query
from bot.play.engine.turn import Turn
from bot.play.finding import actors
from bot.play.story.story_rolls import require_story
from bot.rules import story_dice
from bot.rules.odds import chance_to_reach, story_odds

_ROWS = 6
# Exact odds for more dice than this would keep other tables waiting.
MOST_DICE = 500


class StoryChances(NamedTuple):
    by_dice: dict[int, dict[int, Fraction]]


class GapChances(NamedTuple):
    gap: int
    die: int
    by_dice: dict[int, Fraction]


@query
async def odds(
    turn: Turn,
    dice: int | None = None,
    gap: int | None = None,
    die: int | None = None,
    character: str | None = None,
) -> StoryChances | GapChances:
    """With a gap, the chance that fate dice close it; otherwise the Story outcomes."""
    if gap is None:
        if die:
            turn.require_fate()
        if die or (turn.rules.fate and not turn.rules.story):
            raise Refusal.saying(
                None if turn.rules.story else say("Story Dice are off at this table."),
                say("For fate dice, give the gap: how much a roll is short by."),
            )
        require_story(turn)
        most = story_dice.dice_rolled(
            story_dice.MOST_PAID, with_statement=turn.rules.statement_bonus
        )
        if dice is not None and not 1 <= dice <= most:
            hint = (
                say("For fate dice, give the gap too.")
                if turn.rules.fate
                else say("Ask for fewer.")
            )
            raise Refusal("A Story roll has one to {most} dice. {hint}", most=most, hint=hint)
        counts = [dice] if dice else range(1, most + 1)
        return StoryChances({count: story_odds(count) for count in counts})

    turn.require_fate()
    if character:
        actor = actors.seated(turn, character)
    else:
        actor = next(iter(actors.own_actors(turn)), turn.gm())
    if not die and (actor.character or turn.by_gm):
        turn.require_die(actor)
    sides = die or (actor.die if actor.character or turn.by_gm else turn.die_at(1))
    held = turn.dice(actor.pool) if actor.character or turn.by_gm else 0
    most = min(dice or max(held, 3), MOST_DICE)
    turn.caller.charge(most // limits.DICE_PER_COMMAND)
    rows = [*range(1, min(most, _ROWS)), most]
    return GapChances(gap, sides, {count: chance_to_reach(gap, count, sides) for count in rows})
