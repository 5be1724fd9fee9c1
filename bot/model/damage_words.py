"""The one vocabulary of damage, in both systems' words, for options, posts and files (H1)."""

from collections.abc import Iterable
from typing import get_args

from bot.model.damage import DAMAGE_TYPES, QUALITIES, Ability, DamageType, Quality
from bot.model.roll_kinds import System

TYPE_WORDS: dict[str, DamageType] = {
    **{each: each for each in DAMAGE_TYPES},
    "electricity": "lightning",
    "electrical": "lightning",
    "electric": "lightning",
    "sonic": "thunder",
    "bludgeon": "bludgeoning",
}
# These mean a type only where one is expected, as in a sheet's box. In a post, "slash" is a verb.
SHORT_TYPE_WORDS: dict[str, DamageType] = {
    **dict.fromkeys(("b", "blud", "blude", "bludg", "bludge", "blunt"), "bludgeoning"),
    **dict.fromkeys(("p", "pierc", "pierce"), "piercing"),
    **dict.fromkeys(("s", "slash"), "slashing"),
    **dict.fromkeys(("necr", "necro"), "necrotic"),
    "elec": "lightning",
    "psy": "psychic",
    "rad": "radiant",
}
QUALITY_WORDS: dict[str, Quality] = {
    **{each: each for each in QUALITIES},
    "magical": "magic",
    "silvered": "silver",
    "cold-iron": "cold iron",
    "holy": "good",
    "unholy": "evil",
    "axiomatic": "lawful",
    "anarchic": "chaotic",
}
ABILITY_WORDS: dict[str, Ability] = {
    word.lower(): each for each in get_args(Ability) for word in (each, each[:3])
}
# By their first three letters.
THIRD_EDITION_SAVES = {"for": "Fortitude", "ref": "Reflex", "wil": "Will"}
_IN_THIRD_EDITION = {"lightning": "electricity", "thunder": "sonic"}


def _any_of(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(sorted(words, key=len, reverse=True))})"


# Patterns, in lower case. Cold iron is a metal, and no cold.
TYPE_WORD = rf"(?!cold[ -]iron){_any_of(TYPE_WORDS)}"
SHORT_TYPE_WORD = _any_of(SHORT_TYPE_WORDS)
QUALITY_WORD = _any_of(QUALITY_WORDS)
ABILITY_WORD = _any_of(ABILITY_WORDS)


def in_words_of(system: System | None, word: str) -> str:
    return _IN_THIRD_EDITION.get(word, word) if system == "3.5" else word
