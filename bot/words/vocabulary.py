"""The bot's own words, for a table that plays no d20 game (D1).

Every sentence is written once, for the d20 games, and this is the one list of what differs.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from bot.model.ledger import Changed
from bot.model.roll_kinds import System, is_d20

# In order. After a number or "save", AC and DC are what one types, and so they stay.
_IN_ANY_GAME = {
    r"1d20\+5(?![+\d]| e?adv| DC)": "2d6+1",
    r"\blongsword\b": "blaster",
    r"\+1d4 attacks saves, .* and concentration": "+1 checks, +2 damage, resist fire and skip",
    r"\bboost, armor\b": "boost, defend",
    r"\bon a save\b": "on a success",
    r"Armor Class, or AC": "Defence",
    r"(?<=\b[Aa])n AC\b": " defence",
    r"(?:^|(?<=\. ))AC\b": "Defence",
    r"(?<!\d )\bAC\b": "defence",
    r"(?:^|(?<=\. ))DC\b": "Difficulty",
    r"(?<!\d )(?<!save )\bDC\b": "difficulty",
    r"\bDCs\b": "difficulties",
}
_PATTERNS = [(re.compile(pattern), plain) for pattern, plain in _IN_ANY_GAME.items()]


def reworded(own_words: str, system: System | None) -> str:
    """Never for a user's text, which stays as it was typed."""
    return own_words if is_d20(system) else _in_any_game(own_words)


def with_own_fields(changes: Iterable[Changed], system: System | None) -> list[Changed]:
    """Changes to a sheet, whose values may be a user's words."""
    is_plain = not is_d20(system)
    return [replace(x, field="defence") if is_plain and x.field == "ac" else x for x in changes]


@lru_cache(maxsize=256)
def _in_any_game(words: str) -> str:
    for pattern, plain in _PATTERNS:
        words = pattern.sub(plain, words)
    return words
