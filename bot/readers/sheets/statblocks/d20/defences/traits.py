"""The defences that the rules give to a type or a subtype, which a block need not spell out."""

import re
from typing import NamedTuple

from bot.model.damage import DAMAGE_TYPES, PHYSICAL_TYPES, Warded
from bot.readers.sheets.statblocks.d20.defences.tally import ENERGY, DefenceTally


class _Traits(NamedTuple):
    immune: tuple[Warded, ...] = ()
    # Each is by 10.
    resist: tuple[Warded, ...] = ()
    vulnerable: tuple[Warded, ...] = ()
    halve: tuple[Warded, ...] = ()
    # Immunities that no sheet holds.
    unmoved_by: tuple[str, ...] = ()
    by_hand: str = ""


_BODY: tuple[Warded, ...] = ("poison", "sleep", "paralyzed", "stunned")
_TIRELESS: tuple[Warded, ...] = ("disease", "fatigued", "exhausted", "energy drained")
_LIFELESS: tuple[Warded, ...] = (*_BODY, *_TIRELESS, "nonlethal")
_MIND = ("mind-affecting",)
_CONSTRUCT = _Traits(unmoved_by=(*_MIND, "ability damage", "most Fortitude effects"))
_UNDEAD = _Traits(
    unmoved_by=(*_MIND, "physical ability damage", "most Fortitude effects"),
    by_hand="negative energy heals it",
)

_IN_BOTH = {
    "dragon": _Traits(("sleep", "paralyzed")),
    "vermin": _Traits(unmoved_by=_MIND),
    "mindless": _Traits(unmoved_by=_MIND),
    "fire": _Traits(("fire",), vulnerable=("cold",)),
    "cold": _Traits(("cold",), vulnerable=("fire",)),
    "clockwork": _Traits(vulnerable=("lightning",)),
    "amorphous": _Traits(("criticals",)),
    "ooze": _Traits((*_BODY, "criticals"), unmoved_by=(*_MIND, "gazes")),
    "swarm": _Traits(
        ("criticals",), by_hand="swarm: +50% from areas, immune to spells with a set of targets"
    ),
    "troop": _Traits(by_hand="troop: +50% from areas, immune to spells with a set of targets"),
    "living construct": _Traits(
        ("poison", "sleep", "paralyzed", *_TIRELESS, "nauseated", "sickened")
    ),
    **dict.fromkeys(("elf", "elven", "half-elf", "drow"), _Traits(("sleep",))),
}
_IN_THIRD_EDITION = _IN_BOTH | {
    "construct": _CONSTRUCT._replace(immune=(*_LIFELESS, "criticals")),
    "undead": _UNDEAD._replace(immune=(*_LIFELESS, "criticals")),
    "deathless": _Traits((*_LIFELESS, "criticals"), unmoved_by=_MIND),
    "plant": _Traits((*_BODY, "criticals"), unmoved_by=_MIND),
    "elemental": _Traits((*_BODY, "criticals")),
    "incorporeal": _Traits(("criticals",), by_hand="incorporeal: 50% chance to ignore damage"),
}
_IN_PATHFINDER = _IN_BOTH | {
    "construct": _CONSTRUCT._replace(immune=(*_LIFELESS, "bleed")),
    "undead": _UNDEAD._replace(immune=(*_LIFELESS, "bleed")),
    "plant": _Traits(_BODY, unmoved_by=_MIND),
    "elemental": _Traits((*_BODY, "bleed", "criticals")),
    "incorporeal": _Traits(
        ("criticals",),
        halve=(*PHYSICAL_TYPES, *ENERGY),
        by_hand="incorporeal: ghost touch and incorporeal attacks deal full damage",
    ),
}
# Members differ, so these are only for a block that names them or lists none of its own.
_FAMILIES = {
    **dict.fromkeys(
        ("demon", "tanar'ri"), _Traits(("lightning", "poison"), ("acid", "cold", "fire"))
    ),
    **dict.fromkeys(("devil", "baatezu"), _Traits(("fire", "poison"), ("acid", "cold"))),
    "angel": _Traits(("acid", "cold", "petrified"), ("lightning", "fire")),
    "archon": _Traits(("lightning", "petrified")),
    "aeon": _Traits(("cold", "poison", "criticals"), ("lightning", "fire")),
    "azata": _Traits(("lightning", "petrified"), ("cold", "fire")),
    "daemon": _Traits(("acid", "disease", "poison"), ("cold", "lightning", "fire")),
}
_WITHOUT_DEFENCES = re.compile(
    r"\b(?:dwar[fv]|gnom|halfling|orc|goblin|kobold|human|giant|animal|fey|outsider|aberration"
    r"|beast|aquatic|air|earth|water|reptilian|shapechanger|extraplanar|native)"
)
_AUGMENTED = re.compile(r"augmented [a-z ]*")
_WORD = re.compile(r"living construct|[a-z'-]+")
_NAMES_TRAITS = re.compile(r"(.+) (?:traits|subtype|immunities)|(incorporeal|amorphous|mindless)")


def add(
    tally: DefenceTally,
    kind: str,
    qualities: list[str],
    undescribed: list[str],
    *,
    is_pathfinder: bool,
) -> None:
    known = _IN_PATHFINDER if is_pathfinder else _IN_THIRD_EDITION
    words = _WORD.findall(_AUGMENTED.sub("", kind.casefold().replace("’", "'")))
    own = set(tally.spoken_of)
    names = [x for x in words if x in known or (x in _FAMILIES and own.isdisjoint(DAMAGE_TYPES))]
    for quality in qualities:
        if named := _NAMES_TRAITS.fullmatch(quality.replace("’", "'")):
            name = named[1] or named[2]
            if name in known or name in _FAMILIES:
                names.append(name)
            elif quality in undescribed and not _WITHOUT_DEFENCES.search(name):
                tally.unread(quality)
    if "living construct" in names:
        names = [name for name in names if name != "construct"]
    for name in dict.fromkeys(names):
        _give(tally, known.get(name) or _FAMILIES[name], own)
    if "incorporeal" in names:
        tally.found.defences("immune nonmagical physical")
    if "swarm" in names and own.isdisjoint(PHYSICAL_TYPES):
        _add_swarms(tally, words)


def _give(tally: DefenceTally, traits: _Traits, own: set[Warded]) -> None:
    def unspoken(against: tuple[Warded, ...]) -> tuple[Warded, ...]:
        return tuple(each for each in against if each not in own)

    tally.add("immune", unspoken(traits.immune))
    tally.add("resist", unspoken(traits.resist), 10)
    tally.add("vulnerable", tuple(each for each in traits.vulnerable if not tally.is_immune(each)))
    tally.add("halve", traits.halve)
    tally.leave_to_the_gm(traits.unmoved_by)
    if traits.by_hand:
        tally.found.by_hand(traits.by_hand)


def _add_swarms(tally: DefenceTally, words: list[str]) -> None:
    """A swarm's size is that of the creatures in it."""
    if "tiny" in words:
        tally.add("halve", ("piercing", "slashing"))
    elif "fine" in words or "diminutive" in words or "dimin" in words:
        tally.add("immune", PHYSICAL_TYPES)
    else:
        tally.unread("swarm traits")
