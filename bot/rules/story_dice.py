"""Story Dice (S1–S5)."""

from typing import Literal, NamedTuple

from bot.model.house_rules import HouseRules
from bot.model.ledger import Outcome
from bot.model.records import Roll, Seat, Session, Story

SIDES = 4
MOST_PAID = 3


def dice_owed(first_seat: Seat, session: Session) -> int:
    """S1: each player is dealt Story Dice once, however many characters they seat."""
    return 0 if first_seat.story_dealt else session.story_dice


def refreshes(rules: HouseRules, *, new_adventure: bool = False) -> bool:
    """S1: whether the counts reset between two sessions. Nothing carries over a refresh."""
    return new_adventure or rules.story_refresh == "session"


def may_spend(dice: int) -> bool:
    """S2: a player spends one to three, in place of the game's usual roll."""
    return 1 <= dice <= MOST_PAID


def dice_rolled(paid: int, *, with_statement: bool) -> int:
    """S3: an action tied to a statement adds one free die."""
    return paid + with_statement


def dice_paid(story: Story) -> int:
    """S3: the free die is the last that was rolled."""
    return len(story.faces) - bool(story.statement)


class StoryResult(NamedTuple):
    outcome: Outcome
    headline: str
    gm_narrates: bool = False
    consequence: Literal["negative", "positive"] | None = None


READINGS = {
    4: StoryResult("success", "Complete success"),
    3: StoryResult("mostly_success", "Mostly a success", consequence="negative"),
    2: StoryResult("mostly_failure", "Mostly a failure", consequence="positive"),
    1: StoryResult("failure", "Failure", gm_narrates=True),
}


def read_story(faces: tuple[int, ...]) -> StoryResult:
    """S4: the highest die decides the outcome, and who narrates it."""
    return READINGS[max(faces)]


def awaits_gm(story: Story) -> bool:
    """S4: a failure is the GM's to narrate."""
    return read_story(story.faces).gm_narrates and not story.narration


def takes_fate_dice(roll: Roll) -> bool:
    """S5: fate dice never touch a Story roll."""
    return roll.story is None
