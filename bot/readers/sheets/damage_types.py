"""What the words beside a sheet's dice say of their type. Each dialect finds the words."""

import re

from msgspec.structs import replace

from bot.model.damage import ABILITIES, PHYSICAL_TYPES, DamagePart
from bot.model.damage_words import (
    QUALITY_WORD,
    QUALITY_WORDS,
    SHORT_TYPE_WORD,
    SHORT_TYPE_WORDS,
    TYPE_WORD,
    TYPE_WORDS,
)
from bot.rules.kinds import NONLETHAL

DamageParts = tuple[DamagePart, ...]

_TYPES = TYPE_WORDS | SHORT_TYPE_WORDS
# As in Hero Lab's "SP".
_RUN_TOGETHER = re.compile(r"\b[bps]{2,3}\b")
_TYPE = re.compile(rf"(?<![\w'’])(?:{TYPE_WORD}|{SHORT_TYPE_WORD})\b")
_QUALITY = re.compile(rf"(?<![\w-]){QUALITY_WORD}\b")
_ALL_OF = re.compile(r"(?!.*\bor\b).*(?:\band\b|&)")


def part_of(dice: str, words: str) -> DamagePart:
    """A choice of energies gives no type. A weapon's P/S keeps both, as its wielder may choose."""
    words = _RUN_TOGETHER.sub(lambda letters: "/".join(letters[0]), words.casefold())
    types = tuple(dict.fromkeys(_TYPES[each] for each in _TYPE.findall(words)))
    if types[1:] and not (set(types) <= set(PHYSICAL_TYPES) or _ALL_OF.match(words)):
        types = ()
    qualities = tuple(dict.fromkeys(QUALITY_WORDS[each] for each in _QUALITY.findall(words)))
    return DamagePart(dice, types, qualities, "nonlethal" if NONLETHAL.search(words) else None)


def with_type_box(parts: DamageParts, box: str) -> DamageParts:
    """A box of its own gives the weapon's type, unless the damage has said it."""
    if not parts or parts[0].types or parts[0].track in ABILITIES:
        return parts
    boxed = part_of(parts[0].dice, box)
    first, *later = parts
    qualities, track = first.qualities or boxed.qualities, first.track or boxed.track
    return replace(boxed, qualities=qualities, track=track), *later
