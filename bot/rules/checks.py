"""Called checks (D7)."""

import re
from collections.abc import Iterable

from bot.model.records import Check, Party, Roll
from bot.rules import rolls

_PURPOSE = re.compile(r"^group | \(?(?:vs\.?|versus|against|to|for|half|negates)\b.*", re.I)


def rolls_called(what: str) -> list[str]:
    """The names of the rolls that answer it, best first: "Will vs fear" is answered by Will."""
    return list(dict.fromkeys((what, _PURPOSE.sub("", what).strip(" ,") or what)))


def answers(lines: Iterable[Roll]) -> dict[str, Roll]:
    """D7: each creature answers once, with the roll or with Story Dice. They are by its key."""
    return {roll.owner.key: roll for roll in lines if not roll.damage}


def yet_to_answer(check: Check, lines: Iterable[Roll]) -> list[Party]:
    answered = answers(lines)
    return [party for party in check.asked if party.key not in answered]


def known_dc(check: Check) -> int | None:
    """D7: a secret DC, and with it every verdict and chance, is hidden until the check closes."""
    return None if check.secret and not check.closed else check.dc


def is_made(answer: Roll) -> bool | None:
    """D7: a Story 3 or 4 counts as made. None while there is no DC to go by."""
    outcome = rolls.outcome(answer)
    return outcome and outcome in ("success", "mostly_success")


def damage_taken(damage: int, *, made: bool) -> int:
    """D7: a failed save takes all of the damage, and a made one half, rounded down."""
    return damage // 2 if made else damage
