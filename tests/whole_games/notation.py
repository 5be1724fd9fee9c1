"""The little of dice notation, and of plain words, that the random moves use."""

import re
from typing import NamedTuple

# D2. Any other label, such as "Luck", says nothing.
D20_WORDS = {
    "to hit": "attack",
    "Will save": "save",
    "Reflex": "save",
    "Stealth": "check",
    "Climb": "check",
    "Arcana": "check",
    "initiative": "initiative",
}
AMOUNT_WORDS = {"damage": "damage", "healing": "healing"}


class Dice(NamedTuple):
    number: int
    sides: int
    bonus: int
    advantage: bool = False


def kind_in_words(label, has_d20):
    return AMOUNT_WORDS.get(label) or (D20_WORDS.get(label) if has_d20 else None)


def read(text):
    """Such as `2d4+2`, `3x 1d20+5`, `1d20+11/+6`, `1d20+8; 1d8+4` or `1d20+8 +2 adv`."""
    rolls = []
    for part in text.split("; "):
        pattern = r"(?:(\d)x )?(\d)d(\d+)([-+/\d]+)( \+\d)?( adv)?"
        times, number, sides, bonuses, more, advantage = re.fullmatch(pattern, part).groups()
        rolls += [
            Dice(int(number), int(sides), int(bonus) + int(more or 0), bool(advantage))
            for bonus in bonuses.split("/")
        ] * int(times or 1)
    return rolls


def written(dice):
    return f"{dice.number}d{dice.sides}{dice.bonus:+}{' adv' * dice.advantage}"


def split_name(text):
    """The name and the extras of `Longsword +2 adv`. Plain dice have no name."""
    found = re.fullmatch(r"([A-Z][a-z ]+?)((?: \+\d)?(?: adv)?)", text)
    return found.groups() if found else (None, "")
