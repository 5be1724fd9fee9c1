"""The weapons and natural attacks of both reference documents, and what each deals (H1, D2)."""

import re
from functools import lru_cache

from bot.model.damage import DamageType, Quality
from bot.model.damage_words import QUALITY_WORDS, TYPE_WORD
from bot.model.roll_kinds import System, is_d20

_LETTERS: dict[str, DamageType] = {"B": "bludgeoning", "P": "piercing", "S": "slashing"}
# The types in 3.5, those in 5e, and the names. A dash is one that the name does not settle.
_TABLE = """
B B: club, greatclub, mace, hammer, warhammer, maul, quarterstaff, staff, flail, sling, sap
B B: nunchaku, sai, bolas, gauntlet, unarmed strike, unarmed, fist, slam, hoof, hooves
B B: tail slap, tail, slap, wing, stamp, stomp, trample, ram, rock, boulder, constrict, crush
B B: shield bash, light shield, heavy shield
P P: spear, shortspear, longspear, javelin, dart, trident, lance, pike, ranseur, rapier, blowgun
P P: short sword, bow, shortbow, longbow, crossbow, war pick, heavy pick, light pick, starknife
P P: punching dagger, spiked chain, spiked gauntlet, spiked shield, spiked armor, armor spikes
P P: shuriken, siangham, harpoon, musket, pistol, gore, sting, stinger, tail spike, tail stinger
S S: axe, handaxe, battleaxe, greataxe, waraxe, longsword, greatsword, bastard sword, scimitar
S S: two-bladed sword, falchion, curve blade, kukri, kama, sickle, glaive, guisarme, whip
PS P: dagger
PS S: halberd, scythe, claw, foreclaw, talon, rake
BP P: morningstar
BPS P: bite
B -: tentacle, pincer
P -: horn
- P: beak
- S: rend
- -: sword, urgrosh, hooked hammer, gnome hooked hammer, tusk, pseudopod
"""


def _key(name: str) -> str:
    return re.sub("[ -]", "", name.lower())


_TYPES = {
    _key(name): dict(zip(("3.5", "5e"), letters.split(), strict=True))
    for row in _TABLE.strip().splitlines()
    for letters, names in [row.split(": ")]
    for name in names.split(", ")
}
# "Long sword" and "shortsword" are as common as the books' spellings.
_SPELLINGS = (
    re.sub("(?<=.)(?=sword|axe|bow|spear|hammer|club|star|staff|strike|pick|dagger)", " ", key)
    for key in _TYPES
)
_WRITTEN = re.findall(r"(?<=[:,] )[^,\n]+", _TABLE)
WEAPON = "|".join(
    re.sub("[ -]", "[ -]?", name)
    for name in sorted({*_SPELLINGS, *_WRITTEN}, key=len, reverse=True)
)
_NAME = re.compile(rf"\b({WEAPON})(?:e?s)?\b", re.IGNORECASE)
_TYPE = re.compile(rf"\b{TYPE_WORD}\b", re.IGNORECASE)
_ENHANCEMENT = re.compile(r"(?<![\w+/])\+([1-9][0-9]?)(?![\w/])")
# "Smite evil" is no evil weapon, so an alignment counts only by its weapon's word, such as holy.
_TELLING = [word for word in QUALITY_WORDS if word not in ("good", "evil", "lawful", "chaotic")]
_QUALITY = re.compile(rf"(?<![\w-])({'|'.join(_TELLING)})\b", re.IGNORECASE)
_EVERYDAY = {"tail", "wing", "ram", "rock", "boulder", "crush", "horn", "bow", "staff", "club"}
_EVERYDAY |= {"dart", "stamp", "slap", "rake", "hammer", "sling", "sap", "whip", "heavyshield"}
_ENHANCED: dict[Quality, int] = {"magic": 1, "epic": 6}


def is_weapon(label: str) -> bool:
    """Some of the names are everyday words, as in "tail the thief", and count only alone."""
    found = {_key(each) for each in _NAME.findall(_in_order(label))}
    return bool(found - _EVERYDAY) or _NAME.fullmatch(label.strip()) is not None


@lru_cache(maxsize=256)
def types_by_name(name: str, system: System | None) -> tuple[DamageType, ...]:
    """H1: an untyped weapon has the type that the reference documents give its name.

    A name that could mean two, as "Lightning whip" or "Bite or claw" could, has none.
    """
    listed = _NAME.findall(_in_order(name)) if is_d20(system) else ()
    found = {_TYPES[_key(each)][system or "3.5"] for each in listed}
    if len(found) != 1 or _TYPE.search(name):
        return ()
    return tuple(_LETTERS[each] for each in found.pop().strip("-"))


def _in_order(name: str) -> str:
    """The books list a spiked gauntlet as "Gauntlet, spiked"."""
    noun, comma, adjective = name.partition(", ")
    return f"{adjective} {noun}" if comma and _key(adjective + noun) in _TYPES else name


def qualities_in(words: str) -> tuple[Quality, ...]:
    return tuple(dict.fromkeys(QUALITY_WORDS[each.lower()] for each in _QUALITY.findall(words)))


@lru_cache(maxsize=256)
def qualities_by_name(name: str) -> tuple[Quality, ...]:
    """H1: a +1 in a weapon's name is magic, and a Silver dagger is silver."""
    bonus = max(map(int, _ENHANCEMENT.findall(name)), default=0)
    enhanced = [each for each, least in _ENHANCED.items() if bonus >= least]
    return tuple(dict.fromkeys((*enhanced, *qualities_in(name))))
