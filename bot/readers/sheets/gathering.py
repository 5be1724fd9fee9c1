"""Gathers what a reader finds into a creature, keeping only what the bot can store and roll."""

from dataclasses import dataclass, field

from bot.model import limits
from bot.model.alignments import Alignment
from bot.model.damage import Defence
from bot.model.errors import Refusal
from bot.model.names import one_line, shorten
from bot.model.records import Sheet
from bot.readers.defences import read_defences
from bot.readers.sheets.model import Gap, ImportedCreature, Subject
from bot.readers.sheets.roll_gathering import PHRASE_LENGTH, RollGathering, fitted

_PHRASES_KEPT = 20


def ability_modifier(score: int) -> int:
    return (score - 10) // 2


@dataclass
class Gathering(RollGathering):
    """A reader sets the fields that the file gives, and adds its rolls. None is passed over."""

    name: str = ""
    level: int | None = None
    ecl: int | None = None
    alignment: Alignment | None = None
    ac: int | None = None
    max_hp: int | None = None
    initiative: int | None = None
    touch: int | None = None
    flat_footed: int | None = None
    cmd: int | None = None
    _defences: dict[Defence, None] = field(default_factory=dict)
    _by_hand: dict[str, str] = field(default_factory=dict)

    def by_hand(self, phrase: str) -> None:
        """Names something plain that no sheet holds, such as "regeneration 5" or "SR 24"."""
        phrase = shorten(one_line(phrase), PHRASE_LENGTH)
        self._by_hand.setdefault(phrase.casefold(), phrase)

    def defences(self, terms: str, printed: str = "") -> None:
        """`terms` are as `/sheet edit` takes them. Unless all can be read, `printed` is a gap."""
        try:
            self._defences |= dict.fromkeys(read_defences(terms))
        except Refusal:
            self.unread(f"The defence “{printed or terms}”", "defences")

    def creature(self) -> ImportedCreature:
        rolls = self._finished_rolls()
        defences = tuple(self._defences)
        if defences[limits.DEFENCES :]:
            self.unread(f"Defences past a sheet's {limits.DEFENCES}", "defences")
        most = limits.SHEET_NUMBER
        level = self._within("level", self.level, 1, limits.LEVEL)
        ecl = self._within("ECL", self.ecl, 1, limits.LEVEL)
        sheet = Sheet(
            self._within("AC", self.ac or None, -most, most),
            self._within("hit points", self.max_hp, 1, most),
            self._within("initiative", self.initiative, -most, most),
            rolls,
            defences=defences[: limits.DEFENCES],
            touch=self._within("AC", self.touch, -most, most),
            flat_footed=self._within("AC", self.flat_footed, -most, most),
            cmd=self._within("AC", self.cmd, -most, most),
        )
        # A missing defence changes every blow, so it is never among those that are only counted.
        unread = sorted(self._unread, key=lambda each: each.about != "defences")
        if len(unread) > _PHRASES_KEPT:
            unread[_PHRASES_KEPT:] = [Gap(f"{len(unread) - _PHRASES_KEPT} more")]
        by_hand = list(self._by_hand.values())
        if len(by_hand) > _PHRASES_KEPT:
            by_hand[_PHRASES_KEPT:] = [f"{len(by_hand) - _PHRASES_KEPT} more"]
        return ImportedCreature(
            fitted(self.name),
            self.source,
            self.system,
            level,
            ecl,
            self.alignment,
            sheet,
            tuple(unread),
            tuple(by_hand),
        )

    def _within(self, what: Subject, value: int | None, least: int, most: int) -> int | None:
        if value is None or least <= value <= most:
            return value
        self.unread(f"{what[0].upper()}{what[1:]}: {value} is out of range", what)
        return None
