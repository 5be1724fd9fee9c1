"""The boxes of a sheet, whatever file it came in."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from bot.model.roll_kinds import System
from bot.readers.sheets import fields

# No box of one line needs more, and so only a few patterns ever meet a long text.
_LINE_LENGTH = 200
BOX_LENGTH = 10_000
_NOT_ZERO = re.compile(r"[1-9]")
_NO_WEAPON = re.compile(r"(?:weapon ?(?:name|#?[0-9]{0,2}))?", re.IGNORECASE)
_NO_AMOUNT = re.compile(r"(?:[0-9]?d0|[-+0 /])*")


class Weapon(NamedTuple):
    name: str
    to_hit: str
    damage: str
    critical: str = ""
    type: str = ""
    notes: str = ""

    @property
    def is_unused(self) -> bool:
        """Blank, or as a template leaves it: "Weapon 3", +0 for 1d0."""
        amounts = f"{self.to_hit} {self.damage}"
        return bool(_NO_WEAPON.fullmatch(self.name) and _NO_AMOUNT.fullmatch(amounts))


class Skill(NamedTuple):
    """A row whose name is typed too."""

    name: str
    total: str
    ranks: str = ""


@dataclass(frozen=True, kw_only=True)
class Form:
    """A layout has the name of each box, with "|" between other names. `filled` has its text."""

    source: str
    system: System
    name: str
    level: str
    # Where the level has a box of its own, the classes may have their levels too.
    classes: str = ""
    ecl: str = ""
    alignment: str
    ac: str
    touch: str = ""
    flat_footed: str = ""
    cmb: str = ""
    cmd: str = ""
    hit_points: str
    initiative: str
    # The score and the modifier.
    abilities: Mapping[str, tuple[str, str]]
    saves: Mapping[str, str]
    skills: Mapping[str, str] = field(default_factory=dict)
    skill_rows: Sequence[Skill] = ()
    weapons: Sequence[Weapon]
    # By the label that a stat block would give each box's text, if it has none of its own.
    defences: Mapping[str, str] = field(default_factory=dict)
    # A program filled those in, and so the features hold no more.
    lists_every_defence: bool = False
    # All of these boxes are read, and not only the first with text.
    features: str = ""
    # These are only looked at to say that they were not read.
    more_attacks: str = ""
    spell_attack: str = ""
    temporary_scores: Mapping[str, str] = field(default_factory=dict)

    def filled(self, boxes: Mapping[str, str]) -> Self:
        def at(names: str) -> str:
            texts = (boxes.get(name, "") for name in names.split("|") if name)
            return next(filter(None, (fields.plain(text[:_LINE_LENGTH]) for text in texts)), "")

        def lines_of(names: str) -> str:
            """Such a text runs on from one box to the next."""
            texts = (boxes.get(name, "")[:BOX_LENGTH] for name in names.split("|") if name)
            lines = (fields.plain(line) for text in texts for line in text.splitlines())
            return "\n".join(filter(None, lines))

        weapons = (Weapon(*map(at, row)) for row in self.weapons)
        return replace(
            self,
            name=at(self.name),
            level=at(self.level),
            classes=at(self.classes),
            ecl=at(self.ecl),
            alignment=at(self.alignment),
            ac=at(self.ac),
            touch=at(self.touch),
            flat_footed=at(self.flat_footed),
            cmb=at(self.cmb),
            cmd=at(self.cmd),
            defences={label: lines_of(box) for label, box in self.defences.items()},
            features=lines_of(self.features),
            hit_points=at(self.hit_points),
            initiative=at(self.initiative),
            abilities={name: (at(a), at(b)) for name, (a, b) in self.abilities.items()},
            saves={name: at(box) for name, box in self.saves.items()},
            skills={name: at(box) for name, box in self.skills.items()},
            skill_rows=[Skill(*map(at, row)) for row in self.skill_rows],
            weapons=[each for each in weapons if not each.is_unused],
            more_attacks=at(self.more_attacks),
            spell_attack=at(self.spell_attack),
            temporary_scores={name: at(box) for name, box in self.temporary_scores.items()},
        )

    @property
    def is_blank(self) -> bool:
        """One that does its own sums starts with zeros, an AC of 10, and -5 for no score."""
        scores = (score for score, _ in self.abilities.values())
        return not (
            _NOT_ZERO.search(" ".join((self.level, self.classes, self.hit_points, *scores)))
            or any(_NOT_ZERO.search(each.replace("-5", "")) for each in self.saves.values())
            or any(each.name for each in self.weapons)
            or self.ac not in ("", "0", "5", "10")
        )
