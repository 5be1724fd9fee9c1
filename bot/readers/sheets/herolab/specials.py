"""Hero Lab's `special` elements, reworded as a stat block would print them."""

import re
from collections.abc import Iterator
from itertools import islice
from xml.etree.ElementTree import Element

from bot.model.damage_words import TYPE_WORD
from bot.readers.sheets import fields
from bot.readers.sheets.herolab.elements import value
from bot.readers.sheets.statblocks.d20.offence import Offence

_MOST = 100
_DESCRIPTION_LENGTH = 2_000
_TAG = re.compile(r" ?\((?:Ex|Su|Sp)\)")
# "Energy Resistance, Acid (10)" and "Construct Traits (+20 HP)".
_REWORDINGS = (
    (re.compile(r"^(?:Energy|Damage) Resistance, "), "Resistance to "),
    (re.compile(r"(?<= Traits) \(.*"), ""),
    (re.compile(r"^Elven Immunities.*"), "Elven Immunities"),
)
_SAYS_WHAT_IT_IS = re.compile(
    r"(?:immun|resistan|vulnerab)\w+ to |damage reduction|dr |spell resistance"
    r"|(?:improved )?evasion$|regenerat|fast healing|incorporeal$|[\w -]+ traits$|elven immunities",
    re.IGNORECASE,
)
_AN_ENERGY = re.compile(rf"{TYPE_WORD}\b", re.IGNORECASE)
_A_REDUCTION = re.compile(r"[0-9]+/")
_HAS_NUMBERS = re.compile(r"\bDC [0-9]|[0-9]d[0-9]")
_DC = re.compile(r"\bDC ([0-9]+)")
# "Poison: Bite-Injury (DC 13)". Both games' poisons and diseases are against Fortitude.
_AFFLICTION = re.compile(r"(Poison|Disease): ([^()]+) \(DC ([0-9]+)\)")


def kind(character: Element) -> str:
    """As in "Medium Undead (Incorporeal)". A template leaves the old type there, but inactive."""
    types = character.findall("types/type")
    active = [each for each in types if each.get("active") == "yes"] or types
    before = " ".join(map(_name, [*character.findall("size"), *active][:_MOST]))
    subtypes = map(_name, character.findall("subtypes/subtype")[:_MOST])
    return f"{before} ({', '.join(subtypes)})"


def defences(character: Element) -> str:
    return "; ".join(islice(_defences(character), _MOST))


def _defences(character: Element) -> Iterator[str]:
    for special in character.iterfind("*/special"):
        if _SAYS_WHAT_IT_IS.match(name := _name(special)):
            yield name
    for group in ("damagereduction", "immunities", "resistances", "weaknesses", "defensive"):
        for special in character.iterfind(f"{group}/special"):
            if not _SAYS_WHAT_IT_IS.match(name := _name(special)):
                yield _labelled(group, name, _name(special, "shortname") or name)


def _labelled(group: str, name: str, short: str) -> str:
    """One named for the feature that gives it, such as Divine Health, may have a plainer name."""
    if group == "damagereduction":
        return f"DR {short}" if _A_REDUCTION.match(short) else f"Damage reduction from {name}"
    if group == "immunities":
        return f"Immune {short}"
    if group == "resistances" and _AN_ENERGY.match(short):
        return f"Resist {short}"
    return f"Weaknesses {short}" if group == "weaknesses" else f"Defensive Abilities {name}"


def offence(character: Element, *, is_pathfinder: bool) -> Offence:
    listed: dict[str, list[str]] = {"attack": [], "auras": []}
    described: dict[str, str] = {}
    for group, names in listed.items():
        for special in character.findall(f"{group}/special")[:_MOST]:
            name = _name(special)
            text = fields.plain(special.findtext("description", "")[:_DESCRIPTION_LENGTH])
            if affliction := _AFFLICTION.fullmatch(name):
                described[affliction[1]] = f"{affliction[2]}; save Fort DC {affliction[3]}"
            elif _HAS_NUMBERS.search(name):
                names.append(name)
            # Most descriptions are the general rule, whose numbers are only examples.
            if set(_DC.findall(text)) == set(_DC.findall(name)) != set():
                described[affliction[1] if affliction else name.partition(" (")[0]] = text
    return Offence(
        is_pathfinder,
        special_attacks=", ".join(listed["attack"]),
        aura=", ".join(listed["auras"]),
        abilities=described,
        kind=kind(character),
        qualities=re.sub(r"\((?=[0-9])", "", defences(character)),
    )


def _name(element: Element, attribute: str = "name") -> str:
    name = _TAG.sub("", value(element, ".", attribute))
    for pattern, instead in _REWORDINGS:
        name = pattern.sub(instead, name)
    return name.replace(";", ",")
