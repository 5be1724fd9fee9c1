"""Story Dice: what the highest die means (S4)."""

from typing import Literal, NamedTuple

from bot.rules.ledger import Outcome

SIDES = 4
MOST_PAID = 3


class Reading(NamedTuple):
    outcome: Outcome
    headline: str
    gm_narrates: bool = False
    consequence: Literal["negative", "positive"] | None = None


READINGS = {
    4: Reading("success", "Complete success"),
    3: Reading("mostly_success", "Mostly success", consequence="negative"),
    2: Reading("mostly_failure", "Mostly failure", consequence="positive"),
    1: Reading("failure", "Failure", gm_narrates=True),
}


def read_story(faces: tuple[int, ...]) -> Reading:
    return READINGS[max(faces)]
