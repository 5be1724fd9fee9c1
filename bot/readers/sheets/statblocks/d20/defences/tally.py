"""The defences found so far, and the words that 3.5 and Pathfinder have for what they ward off."""

import re
from dataclasses import dataclass, field
from typing import Literal

from bot.model.damage import DAMAGE_TYPES, PHYSICAL_TYPES, Warded
from bot.model.damage_words import TYPE_WORD, TYPE_WORDS
from bot.readers.defences import WARDED
from bot.readers.sheets.gathering import Gathering

Verb = Literal["immune", "resist", "halve", "vulnerable"]

ENERGY: tuple[Warded, ...] = ("acid", "cold", "fire", "lightning", "thunder")
AND = re.compile(r",? (?:and|or|&) |, ?|/")
_WORDS: dict[str, tuple[Warded, ...]] = {
    **{word: warded for word, warded in WARDED.items() if word not in ("all", "everything")},
    "fear": ("shaken", "frightened", "panicked"),
    "sleep spell": ("sleep",),
    "venom": ("poison",),
    "blunt": ("bludgeoning",),
    "weapon": PHYSICAL_TYPES,
    "energy": ENERGY,
}
_IDLE = re.compile(
    r"^(?:(?:to|from|all|any|the|being|extra damage from) )+|^magic(?:al)? (?=sleep)"
    r"|(?:[ -](?:damage|effects?|attacks?|weapons?|conditions?|based))+$"
)
# With any of these, something that cannot be read would have changed a blow.
_ABOUT_DAMAGE = re.compile(
    rf"\b(?:{TYPE_WORD}|weapons?|blows|criticals?|damage|energy(?! drain))\b"
)
_SOME_AMOUNT = re.compile(r"[0-9]|(?:all|any|everything|one|choice)\b.*[0-9]")
_OTHER_DAMAGE = re.compile(
    r"\b(?:ability|score|massive|strength|dexterity|constitution|intelligence|wisdom|charisma"
    r"|str|dex|con|int|wis|cha) damage|damage to (?:[a-z]+ ){0,2}ability"
)


def warded(words: str) -> tuple[Warded, ...]:
    """One item of a list, such as "sleep effects". It is empty for what a sheet cannot hold."""
    words = _IDLE.sub("", words.strip()[:100])
    return _WORDS.get(words) or _WORDS.get(words.removesuffix("s"), ())


def is_about_damage(words: str) -> bool:
    return bool(_ABOUT_DAMAGE.search(_OTHER_DAMAGE.sub("", words)))


def types_named(words: str) -> set[Warded]:
    return {TYPE_WORDS[word] for word in re.findall(rf"\b{TYPE_WORD}\b", words)}


@dataclass
class DefenceTally:
    found: Gathering
    # What the block itself has spoken of, where a type's traits give way.
    spoken_of: set[Warded] = field(default_factory=set)
    _held: dict[tuple[Verb, int], dict[Warded, None]] = field(default_factory=dict)
    _immune_by_hand: dict[str, None] = field(default_factory=dict)

    def add(self, verb: Verb, against: tuple[Warded, ...], amount: int = 0) -> None:
        for each in against:
            self._held.setdefault((verb, amount), {})[each] = None
        self.spoken_of.update(against)

    def leave_to_the_gm(self, immunities: tuple[str, ...]) -> None:
        self._immune_by_hand |= dict.fromkeys(immunities)

    def is_immune(self, to: Warded) -> bool:
        return to in self._held.get(("immune", 0), ())

    def take(self, verb: Verb, words: str, amount: int = 0) -> None:
        """One item of a list. It is kept, or left to the GM, or named as a gap."""
        against = warded(words)
        is_damage = bool(against) and set(against) <= set(DAMAGE_TYPES)
        # No resistance of these games halves, so one with no number is incomplete.
        if against and (verb == "immune" or (is_damage and (verb == "resist") == bool(amount))):
            self.add(verb, against, amount)
            return
        lead = {"halve": "half damage from", "resist": "resistance to"}.get(verb, f"{verb} to")
        phrase = f"{lead} {words} {amount or ''}".strip()
        is_liability = bool(against) and verb == "vulnerable"
        has_amount = verb == "resist" and _SOME_AMOUNT.match(words + " 0" * bool(amount))
        if (
            is_damage
            or verb == "halve"
            or has_amount
            or (is_about_damage(words) and not is_liability)
        ):
            self.unread(phrase)
        elif verb == "immune":
            self._immune_by_hand[re.sub(r" (?:effects|attacks)$", "", words)] = None
        else:
            self.found.by_hand(phrase)

    def unread(self, printed: str) -> None:
        self.spoken_of |= types_named(printed)
        self.found.unread(f"The defence “{printed}”", "defences")

    def hand_over(self) -> None:
        for (verb, amount), against in self._held.items():
            word = "resist" if verb == "halve" else verb
            self.found.defences(f"{word} {' '.join(against)} {amount or ''}")
        if self._immune_by_hand:
            self.found.by_hand(f"immune to {', '.join(self._immune_by_hand)}")
