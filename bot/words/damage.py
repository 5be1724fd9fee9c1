"""Damage, defences and saves in words. What `write_` gives, the readers take back."""

import re
from collections.abc import Sequence

from bot.model.damage import DAMAGE_TYPES, Adjust, DamagePart, DamageType, Defence, Save, Track
from bot.model.damage_words import in_words_of
from bot.model.roll_kinds import System

ADJUSTED: dict[Adjust, str] = {
    "half": "halved",
    "none": "made none",
    "double": "doubled",
    "less": "{less} less",
    "no defences": "no defences",
}


def write_parts(parts: Sequence[DamagePart], system: System | None) -> str:
    """Such as "1d8+4 magic slashing plus 1d6 fire"."""
    written = [_part(each, system) for each in parts]
    return "".join((*written[:1], *map(_joined_on, written[1:])))


def sort_of(types: Sequence[DamageType], track: Track | None, system: System | None) -> str:
    """Such as "fire", "piercing/slashing" or "Strength". It is blank for plain damage."""
    named = "/".join(in_words_of(system, each) for each in types)
    return " ".join(filter(None, (named, track)))


def write_defence(defence: Defence, system: System | None) -> str:
    kind, unless = defence.kind, list(defence.unless)
    if nonmagical := kind != "DR" and ("magic",) in unless:
        unless.remove(("magic",))
    ways = " or ".join(" and ".join(in_words_of(system, x) for x in way) for way in unless)
    if kind == "DR":
        return f"DR {defence.amount}/{ways or '-'}"
    is_all = set(defence.against) == set(DAMAGE_TYPES)
    against = ["all"] if is_all else [in_words_of(system, each) for each in defence.against]
    words = (kind, "nonmagical" * nonmagical, *against, defence.amount, ways and f"except {ways}")
    return " ".join(map(str, filter(None, words)))


def write_save(save: Save, system: System | None) -> str:
    result = "negates" if save.negates else "half" * bool(save.damage)
    asked = f"{'poison: ' * save.is_poison}{save.what} DC {save.dc}"
    words = (asked, result, write_parts(save.damage, system))
    return " ".join(filter(None, words))


def _joined_on(part: str) -> str:
    if part.startswith("-"):
        return f" - {part[1:]}"
    return f" plus {part}" if re.match("[0-9]+[d ]", part) else f" + {part}"


def _part(part: DamagePart, system: System | None) -> str:
    words = (
        part.dice,
        "nonmagical" * part.mundane,
        *part.qualities,
        " and ".join(in_words_of(system, each) for each in part.types),
        "sneak attack" * part.sneak,
        part.track and (part.track if part.track.islower() else f"{part.track} damage"),
    )
    return " ".join(filter(None, words))
