"""What a creature's blows count as against DR, beyond what a weapon's name says of itself."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from bot.model.damage import PHYSICAL_TYPES, QUALITIES, DamageType, Quality
from bot.model.damage_words import QUALITY_WORD, QUALITY_WORDS
from bot.readers.sheets.damage_types import DamageParts
from bot.readers.sheets.statblocks.d20.text import brackets
from bot.rules.weapons import qualities_by_name, types_by_name

NATURAL = re.compile(
    r"\b(?:bite|(?:fore)?claw|gore|slam|sting(?:er)?|talon|tentacle|tail|wing|hoof|hoove|pincer"
    r"|horn|tusk|butt|headbutt|ram|stamp|stomp|arm|tongue|tendril|vine|beak|mandible|pseudopod"
    r"|rake|rend|constrict|swarm|powerful charge)s?\b(?! (?:blade|spike))",
    re.IGNORECASE,
)
_ALIGNMENTS: tuple[Quality, ...] = ("good", "evil", "lawful", "chaotic")
_REDUCTION = re.compile(r"\b(?:DR|damage reduction):? ?[0-9]+ ?/([^,;]{1,60})", re.IGNORECASE)
_TREATED_AS = re.compile(
    r"(?:^|(?<=\. ))(?:An?|The|Its) [\w’' -]{0,40}?"
    rf"(?:natural (?:weapons|attacks)|(?P<limb>{NATURAL.pattern})(?: attacks?)?)"
    r"(?P<wielded>,? as well as any weapons? (?:it|s?he) wields,?)? "
    r"(?:(?:(?:is|are) treated|counts?) as (?P<words>[a-z ,-]{1,60}?) for (?:the )?purposes? of"
    r"|is an? \+[1-5] (?P<magic>magic) weapon)",
    re.MULTILINE,
)
_INFUSED = re.compile(
    r"^Any weapon [\w ]{1,30} wields [\w +]{0,40}?strikes as if it were ([a-z ,]{1,60}) weapon",
    re.MULTILINE,
)
_KI = re.compile(r"\bki (?:strike|pool) \(([^()]{1,80})\)", re.IGNORECASE)
_UNARMED = re.compile(r"\bunarmed\b|^flurry of blows$", re.IGNORECASE)
_LAUNCHER = re.compile(r"bow\b|\bsling\b", re.IGNORECASE)
# The rules type only the commonest natural attacks. The others are taken as the nearest of those.
_LIKE = {
    "bite": re.compile(r"(?:beak|mandibles?|snakes|swarm)\b", re.IGNORECASE),
    "gore": re.compile(r"(?:tusk|spine|spike|quill)s?\b", re.IGNORECASE),
    "slam": re.compile(r"(?:arm|tendril|vine|pseudopod|(?:head ?)?butt)s?\b", re.IGNORECASE),
}
# In 3.5, which a name alone goes by, these pierce and slash.
_IN_PATHFINDER: dict[str, tuple[DamageType, ...]] = {
    **dict.fromkeys(("claw", "foreclaw", "rake"), ("bludgeoning", "slashing")),
    "talon": ("slashing",),
}
_QUALITY = re.compile(rf"\b{QUALITY_WORD}")
_ENHANCEMENT = re.compile(r"(?<![\w+/])\+([1-9])(?![\w/]| Str)")
# In Pathfinder, a weapon's enhancement bonus stands in for these.
_STANDS_IN: dict[Quality, int] = {"silver": 3, "cold iron": 3, "adamantine": 4}
_STANDS_IN |= dict.fromkeys(_ALIGNMENTS, 5)
_AGAINST = {"holy": "evil", "unholy": "good", "axiomatic": "chaotic", "anarchic": "lawful"}
_POWER = re.compile(rf"\b(?:{'|'.join(_AGAINST)}|bane|vorpal|wounding|burst)\b", re.IGNORECASE)
_ENERGY = re.compile(r"\+[0-9] .{0,30}?\b(flaming|frost|shock|corrosive)\b", re.IGNORECASE)


class Blows(NamedTuple):
    natural: frozenset[Quality]
    # These count for its natural weapons too.
    wielded: frozenset[Quality]
    # Those of one natural attack, of held weapons alone, or of unarmed strikes.
    particular: Mapping[str, set[Quality]]
    is_pathfinder: bool

    def of(self, name: str, damage: DamageParts) -> DamageParts:
        """The damage of the attack with this name."""
        if not damage or damage[0].track or not set(damage[0].types) <= set(PHYSICAL_TYPES):
            return damage
        # A bow makes its arrows magic, and no more.
        stands_in = self.is_pathfinder and not _LAUNCHER.search(name)
        bonus = max(map(int, _ENHANCEMENT.findall(name)), default=0) * stands_in
        found = {*self.wielded, *(each for each, least in _STANDS_IN.items() if bonus >= least)}
        limb = NATURAL.search(name)
        found |= self.natural if limb else set()
        sort = _singular(limb[0]) if limb else "unarmed" if _UNARMED.search(name) else "held"
        found |= self.particular.get(sort, set())
        found = found - set(qualities_by_name(name)) | set(damage[0].qualities)
        qualities = tuple(each for each in QUALITIES if each in found)
        like = next((usual for usual, others in _LIKE.items() if others.match(name)), "")
        types = damage[0].types or (
            () if types_by_name(name, "3.5") else types_by_name(like, "3.5")
        )
        if self.is_pathfinder and not types and len(NATURAL.findall(name)) == 1:
            types = _IN_PATHFINDER.get(sort, ()) if types_by_name(name, "3.5") else ()
        return replace(damage[0], types=types, qualities=qualities), *damage[1:]


def read_blows(kind: str, qualities: str, prose: str, *, is_pathfinder: bool) -> Blows:
    """Both games' rules: its own DR/magic or DR/epic, and its alignment subtypes."""
    subtypes = re.findall(r"\w+", " ".join(brackets(kind)).casefold())
    wielded = {each for each in _ALIGNMENTS if each in subtypes}
    natural = _named(" ".join(_REDUCTION.findall(qualities))) & {"magic", "epic"}
    particular = {
        "held": _named(" ".join(_INFUSED.findall(prose))),
        "unarmed": _named(" ".join(_KI.findall(qualities))),
    }
    for said in _TREATED_AS.finditer(prose):
        whose = particular.setdefault(_singular(said["limb"]), set()) if said["limb"] else natural
        (wielded if said["wielded"] else whose).update(_named(said["words"] or said["magic"]))
    return Blows(frozenset(natural), frozenset(wielded), particular, is_pathfinder)


def powers(name: str, damage: DamageParts) -> list[str]:
    """What a magic weapon adds only against some foes, or that the block leaves out."""
    named = dict.fromkeys(each.lower() for each in _POWER.findall(name))
    found = [f"{x}: +2d6 against {_AGAINST[x]}" if x in _AGAINST else x for x in named]
    if len(damage) == 1 and (energy := _ENERGY.search(name)):
        found.append(f"{energy[1].lower()}: its 1d6 is not in the block")
    return found


def _singular(limb: str) -> str:
    return limb.lower().removesuffix("s")


def _named(words: str) -> set[Quality]:
    return {QUALITY_WORDS[each] for each in _QUALITY.findall(words.casefold())}
