"""A sheet as the bot's own files hold it: a table's export, and a bestiary's."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType

from bot.model import limits, names
from bot.model.copying import copied
from bot.model.damage import DamageType, Defences
from bot.model.errors import Refusal
from bot.model.records import (
    Count,
    HitPoints,
    Multiplier,
    Name,
    NamedRoll,
    Sheet,
    Stat,
    Text,
    Threat,
    Value,
)
from bot.model.roll_kinds import RollKind, System
from bot.readers.defences import read_defences
from bot.readers.named_rolls import check_named_roll
from bot.words.damage import write_defence

# Written out, a defence can be longer than it was typed.
_Term = Annotated[str, Meta(max_length=10 * limits.DEFENCES_LENGTH)]
_Terms = Annotated[tuple[_Term, ...], Meta(max_length=limits.DEFENCES)]
_OPTIONAL = (
    "effect",
    "imported",
    "save",
    "routine",
    "said_type",
    "gives",
    "rounds",
    "gives_imported",
)


class NamedRollFacts(Value, frozen=True):
    name: Name
    kind: RollKind | None
    dice: Text
    damage: Text = ""
    threat: Threat = 20
    multiplier: Multiplier = 2
    # Only a roll from a file has these keys.
    effect: Text | UnsetType = UNSET
    imported: bool | UnsetType = UNSET
    # And these are only on a roll that has them.
    save: Text | UnsetType = UNSET
    routine: bool | UnsetType = UNSET
    said_type: DamageType | Literal["untyped"] | UnsetType = UNSET
    gives: Text | UnsetType = UNSET
    rounds: Text | UnsetType = UNSET
    gives_imported: bool | UnsetType = UNSET

    @classmethod
    def of(cls, roll: NamedRoll) -> "NamedRollFacts":
        return copied(
            cls, roll, dice=roll.dice, **{x: getattr(roll, x) or UNSET for x in _OPTIONAL}
        )

    def stored(self) -> NamedRoll:
        return copied(NamedRoll, self, id=0, to_hit=self.dice)


class SheetFacts(Value, frozen=True):
    """`hp` follows from the ledger. A monster's is the maximum, which each one starts with."""

    ac: Stat | None = None
    max_hp: HitPoints | None = None
    hp: int | None = None
    initiative: Stat | None = None
    rolls: Annotated[tuple[NamedRollFacts, ...], Meta(max_length=limits.NAMED_ROLLS)] = ()
    imported_as: Name | UnsetType = UNSET
    defences: _Terms = ()
    temp_hp: Count = 0
    touch: Stat | None = None
    flat_footed: Stat | None = None
    cmd: Stat | None = None
    imported_defences: _Terms | UnsetType = UNSET

    @classmethod
    def of(cls, sheet: Sheet, system: System, hp: int | None, temp: int = 0) -> "SheetFacts":
        return copied(
            cls,
            sheet,
            hp=hp,
            temp_hp=temp,
            rolls=tuple(map(NamedRollFacts.of, sheet.rolls)),
            imported_as=sheet.imported_as or UNSET,
            defences=_written(sheet.defences, system),
            imported_defences=_written(sheet.imported_defences, system) or UNSET,
        )

    def stored(self) -> Sheet | None:
        rolls = tuple(each.stored() for each in self.rolls)
        defences, imported = _read(self.defences), _read(self.imported_defences or ())
        whole = copied(Sheet, self, rolls=rolls, defences=defences, imported_defences=imported)
        return None if self == SheetFacts() else whole

    def fault(self, holder: str) -> str | None:
        """Anything that `/sheet` could not have saved."""
        try:
            sheet = self.stored()
        except Refusal as refusal:
            return f"{holder}'s defences cannot be read ({refusal})"
        rolls = sheet.rolls if sheet else ()
        if len({names.fold(each.name) for each in rolls}) < len(rolls):
            return f"{holder} has two named rolls of one name"
        faults = (f"{holder}'s {x.name} {fault}" for x in rolls if (fault := _fault_in(x)))
        return next(faults, None)


def _written(defences: Defences, system: System) -> tuple[str, ...]:
    return tuple(write_defence(each, system) for each in defences)


def _read(terms: tuple[str, ...]) -> Defences:
    return read_defences(";".join(terms)) if terms else ()


def _fault_in(named: NamedRoll) -> str | None:
    if named.damage and named.kind != "attack":
        return "has damage, but is no attack"
    # One whose steps have left the sheet is refused only when it is rolled.
    if named.routine and (named.kind or named.save or named.has_effect or not named.dice.strip()):
        return "is a routine, which lists other rolls and has nothing else"
    try:
        rolls = check_named_roll(named)
    except Refusal as refusal:
        return f"cannot be rolled ({refusal})"
    if named.kind and not (rolls or named.save):
        return "has a kind, but only gives an effect"
    is_damage = named.kind in (None, "damage") and not any(each.has_d20 for each in rolls)
    if named.save and not (rolls if named.kind == "attack" else is_damage):
        return "asks for a save, but is neither an attack nor damage"
    return None
