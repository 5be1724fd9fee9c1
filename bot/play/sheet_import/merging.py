"""Laying a creature from a file over a sheet, without losing what was put there by hand."""

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from bot.model import limits
from bot.model.damage import ABILITIES, Defences
from bot.model.ledger import Changed, changes_between
from bot.model.records import Character, Monster, NamedRoll, Sheet
from bot.play.rolls.named_rolls import on_sheet
from bot.play.roster.sheet_changes import NUMBERS, sheet_changes
from bot.play.roster.sheets import Holder
from bot.readers.sheets.marking import as_imported
from bot.readers.sheets.model import ImportedCreature
from bot.rules.fate_dice import ecl_at, told_level
from bot.rules.kinds import roll_key

T = TypeVar("T")

_TOLD = ("level", "ecl", "alignment")
# A stat block gives these at its top, so they do not show that its skills were there.
_SENSES = ("Perception", "Listen", "Spot")


class Clash(NamedTuple):
    by_hand: NamedRoll
    in_file: NamedRoll


class Merged(NamedTuple):
    sheet: Sheet
    clashes: list[Clash]
    no_room: list[NamedRoll]


def merged_sheet(old: Sheet, new: Sheet, *, file_wins: bool = False) -> Merged:
    """Rolls from an earlier import give way to the file's. What it does not say stays."""
    by_hand = [each for each in old.rolls if not each.imported]
    clashes: list[Clash] = []
    fresh: list[NamedRoll] = []
    new = as_imported(new)
    for roll in (*on_sheet(new), *_unanswered(old, new)):
        rivals = [each for each in by_hand if _same_name(each, roll)]
        differing = [each for each in rivals if not _same_dice(each, roll)]
        clashes += [Clash(each, roll) for each in differing]
        if file_wins and differing:
            by_hand = [each for each in by_hand if each not in rivals]
        elif rivals:
            continue
        if roll.kind != "initiative":
            fresh.append(_with_typed_effect(_with_said_type(roll, old), old))
    # One that was told what it gives outlasts the file that brought it.
    told = (each for each in old.rolls if each.imported and _has_typed_effect(each))
    by_hand += [x for x in told if not any(_same_name(x, roll) for roll in fresh)]
    room = limits.NAMED_ROLLS - len(by_hand)
    if len(fresh) > room:
        fresh.sort(key=lambda each: not _has_typed_effect(each))
    numbers = {name: _either(getattr(new, name), getattr(old, name)) for name in NUMBERS}
    sheet = replace(old, rolls=(*by_hand, *fresh[:room]), **numbers)
    if new.defences or not _is_cut_short(old, new):
        sheet = _with_defences(sheet, new.defences)
    return Merged(sheet, clashes, fresh[room:])


def grouped(rolls: Iterable[NamedRoll]) -> dict[str, list[NamedRoll]]:
    """By the parts of a sheet, any of which a file may lack."""
    groups: dict[str, list[NamedRoll]] = {"attacks": [], "saves": [], "abilities": [], "skills": []}
    for each in rolls:
        groups[_group(each)].append(each)
    return groups


def updated(holder: Holder, creature: ImportedCreature, sheet: Sheet) -> Holder:
    """The name stays, as do dice, statements and wounds, which are no part of a sheet."""
    if isinstance(holder, Monster):
        return replace(holder, sheet=sheet)
    level, alignment = creature.level or holder.level, creature.alignment or holder.alignment
    # Few files give an ECL, so one that was set by hand rises with the level.
    ecl = creature.ecl or ecl_at(level, told_level(holder), holder.ecl)
    if isinstance(holder, Character):
        holder = replace(holder, untold=tuple(x for x in holder.untold if not getattr(creature, x)))
    return replace(
        holder, level=level, ecl=None if ecl == level else ecl, alignment=alignment, sheet=sheet
    )


def changes(before: Holder, after: Holder) -> tuple[Changed, ...]:
    own = {each.field: each for each in changes_between(before, after)}
    told = (own[name] for name in _TOLD if name in own)
    return (*told, *sheet_changes(before.sheet or Sheet(), after.sheet or Sheet()))


def _unanswered(old: Sheet, new: Sheet) -> list[NamedRoll]:
    earlier = [each for each in old.rolls if each.imported] if _is_cut_short(old, new) else []
    return [each for each in earlier if not any(_same_name(each, roll) for roll in new.rolls)]


def _is_cut_short(old: Sheet, new: Sheet) -> bool:
    """A file that lacks a whole part of the last one removes nothing."""
    return not _parts(each for each in old.rolls if each.imported) <= _parts(new.rolls)


def _with_defences(old: Sheet, in_file: Defences) -> Sheet:
    """One that was typed in stays, and one that was taken off stays off."""
    typed = [each for each in old.defences if each not in old.imported_defences]
    fresh = [x for x in in_file if x in old.defences or x not in old.imported_defences]
    kept = dict.fromkeys((*typed, *fresh))
    now = old.defences if kept.keys() == set(old.defences) else tuple(kept)[: limits.DEFENCES]
    return replace(old, defences=now, imported_defences=tuple(x for x in in_file if x not in typed))


def _has_typed_effect(roll: NamedRoll) -> bool:
    return roll.has_effect and not roll.gives_imported


def _with_typed_effect(in_file: NamedRoll, old: Sheet) -> NamedRoll:
    told = next((x for x in old.rolls if _has_typed_effect(x) and _same_name(x, in_file)), None)
    if told is None:
        return in_file
    # A routine only lists other rolls.
    if in_file.routine:
        return told
    return replace(in_file, gives=told.gives, rounds=told.rounds, gives_imported=False)


def _with_said_type(in_file: NamedRoll, old: Sheet) -> NamedRoll:
    """H1: its owner is asked only once what an untyped weapon deals."""
    said = (x.said_type for x in old.rolls if x.said_type and _same_name(x, in_file))
    return replace(in_file, said_type=next(said, in_file.said_type))


def _parts(rolls: Iterable[NamedRoll]) -> set[str]:
    return {_group(each) for each in rolls if each.name not in _SENSES}


def _group(roll: NamedRoll) -> str:
    if roll.kind == "check":
        return "abilities" if roll.name in ABILITIES else "skills"
    return "saves" if roll.kind == "save" else "attacks"


def _same_name(first: NamedRoll, second: NamedRoll) -> bool:
    return roll_key(first.name) == roll_key(second.name)


def _same_dice(by_hand: NamedRoll, in_file: NamedRoll) -> bool:
    aside = ("name", "effect", "imported", "said_type", "gives", "rounds", "gives_imported")
    return replace(by_hand, **{each: getattr(in_file, each) for each in aside}) == in_file


def _either(value: T | None, otherwise: T | None) -> T | None:
    return otherwise if value is None else value
